//! A user who plays some hands at the test page with the mouse, as the manual asks.

use std::path::Path;
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use railbird::unstable::game::Chips;

use crate::client::Client;

const HANDS: usize = 8;
/// A frame shows for at least this long, so that it counts as still.
const GLANCE: Duration = Duration::from_millis(320);
/// What has not been captured by then has changed too few pixels.
const PATIENCE: Duration = Duration::from_secs(2);

/// Does `change`, and waits until `calibrate capture` has added a frame of its effect to `folder`.
fn captured(folder: &Path, change: impl FnOnce()) {
    let count = || folder.read_dir().unwrap().count();
    change();
    let (before, began) = (count(), Instant::now());
    while count() == before && began.elapsed() < PATIENCE || began.elapsed() < GLANCE {
        thread::sleep(Duration::from_millis(20));
    }
}

/// Puts the pointer on the control with this `id`, and gives xdotool the rest of the `line`.
fn work(client: &Client, id: &str, line: &str) {
    let [x, y] = client.change(|_| {}).places[id];
    let mut xdotool = Command::new("xdotool");
    xdotool.args(format!("mousemove {x} {y} {line} sleep 0.05 mousemove 30 30").split(' '));
    assert!(
        xdotool
            .env("DISPLAY", &client.display.name)
            .status()
            .unwrap()
            .success()
    );
}

/// Clicks the button with this `id`, and waits until the game has gone on and the page shows that.
fn act(client: &Client, id: &str) {
    let version = || client.change(|_| {}).game.version;
    let (before, began) = (version(), Instant::now());
    work(client, id, "click 1");
    while version() == before {
        assert!(
            began.elapsed() < crate::client::PATIENCE,
            "{id} has no effect"
        );
        thread::sleep(Duration::from_millis(20));
    }
}

pub fn play(client: &Client, folder: &Path) {
    let work = |id: &str, line: &str| captured(folder, || work(client, id, line));
    let act = |id: &str| captured(folder, || act(client, id));
    let (mut hands, mut turns) = (0, 0);
    while hands < HANDS {
        let table = client.change(|_| {});
        let (turn, control, is_over) =
            (table.game.turn(), table.game.control, table.game.is_over());
        let has = |id: &str| table.places.contains_key(id);
        let (waits, can_raise) = (has("next"), has("push") || has("slider"));
        drop(table);
        hands += usize::from(is_over);
        let Some(turn) = turn else {
            match waits {
                true => act("next"),
                // Two steps at a time are quicker, and still show the others' turns.
                false => captured(folder, || {
                    drop(client.change(|table| {
                        table.game.step();
                        if !table.game.needs_a_click() && !table.game.is_over() {
                            table.game.step();
                        }
                    }));
                }),
            }
            continue;
        };
        turns += 1;
        if turn.to_call > Chips(300) || hands % 4 == 1 && turn.to_call > Chips::ZERO {
            act("fold");
        } else if turns % 4 == 0 && can_raise {
            match control {
                "field" => work(
                    "field",
                    &format!(
                        "click 1 sleep 0.1 key ctrl+a type --args 1 {}",
                        3 * turn.to_call.0 + 47
                    ),
                ),
                "steppers" | "arrows" => work("more", "click 1"),
                "menu" => work("push", "click 1"),
                "presets" => work("preset2", "click 1"),
                _ => work(
                    "slider",
                    "mousemove_relative -- -122 0 mousedown 1 sleep 0.05 mousemove_relative 24 0 sleep 0.05 mouseup 1",
                ),
            }
            act(match control {
                "one-button" => "stay",
                "menu" => "offer1",
                _ => "push",
            });
        } else {
            act("stay");
        }
    }
}
