//! The replay regression suite: frames of the practice table, labelled from its true state.
//! RAILBIRD_BLESS=1 takes them afresh, and the manual's pictures too.

use std::path::{Path, PathBuf};
use std::time::Duration;

use assert_cmd::cargo::cargo_bin_cmd;
use railbird::unstable::desktop::Desktop;
use railbird::unstable::game::{Chips, SeatState};
use railbird::unstable::practice::{Arrival, Options, Theme};
use railbird::unstable::vision::labels::{Label, Labels};
use railbird::unstable::vision::{ControlKind, Field, Reading};

use crate::faulty::FaultyTable;
use crate::profiles::{assert_current, is_blessing};
use crate::table::{open, play_until};

fn board(truth: &Reading) -> usize {
    truth.board.as_ref().value().map_or(0, |board| board.len())
}

fn faces_bet(truth: &Reading) -> bool {
    truth.to_call.value() > Some(Chips::ZERO) && truth.min_raise.value().is_some()
}

fn is_crowded(truth: &Reading) -> bool {
    let bets = truth.seats.iter().filter_map(|seat| seat.bet.value());
    faces_bet(truth) && board(truth) == 4 && bets.count() >= 2 && truth.opponents.value() >= Some(3)
}

/// A frame's name, how many seats its table has, and how to know it.
type Moment = (&'static str, usize, fn(&Reading) -> bool);

const MOMENTS: [Moment; 9] = [
    ("free-seat", 9, |t| !t.controls.is_empty()),
    ("pre-action", 6, |t| {
        t.hole.value().is_some() && t.controls.is_empty()
    }),
    ("preflop-heads-up", 2, |t| board(t) == 0 && faces_bet(t)),
    ("flop-check", 4, |t| {
        board(t) == 3 && t.to_call == Field::Value(Chips::ZERO)
    }),
    ("turn-crowded", 10, is_crowded),
    ("river-bet", 6, |t| board(t) == 5 && faces_bet(t)),
    ("call-is-all-in", 3, |t| {
        t.to_call.value().is_some() && t.to_call == t.stack
    }),
    ("showdown", 8, |t| {
        let busted = t
            .seats
            .iter()
            .any(|seat| seat.state == Field::Value(SeatState::AllIn));
        board(t) == 5 && t.pot == Field::Absent && busted
    }),
    ("rebuy", 5, |t| t.control(ControlKind::Rebuy).is_some()),
];

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn table_at(theme: Theme, seed: u64, (name, seats, has_come): Moment) -> FaultyTable {
    let mut table = open(Options {
        seats,
        seed,
        theme,
        pace: Duration::from_millis(500),
        arrival: if name == "free-seat" {
            Arrival::Full
        } else {
            Arrival::Seated
        },
    });
    play_until(&mut table, has_come);
    table
}

fn take_frames(theme: Theme, folder: &Path) {
    for (seed, moment) in (10 * theme as u64..).zip(MOMENTS) {
        let (mut table, file) = (table_at(theme, seed, moment), format!("{}.png", moment.0));
        assert_current(&folder.join(&file), table.capture(table.area()).unwrap());
        let label = Label::of(&file, Some(&table.truth())).without_unreadable();
        Labels::save(folder, &label).unwrap();
    }
    let seats = [6, 10][theme as usize];
    let mut table = table_at(theme, 1, ("manual", seats, is_crowded));
    table.sleep(Duration::from_secs(5));
    let picture = in_repository(&format!("docs/images/{}.png", theme.profile_name()));
    assert_current(&picture, table.capture(table.area()).unwrap());
}

#[test]
fn the_committed_frames_replay_to_their_labels() {
    for theme in Theme::ALL {
        let folder = in_repository("tests/data/frames").join(theme.profile_name());
        if is_blessing() {
            take_frames(theme, &folder);
        }
        assert_eq!(Labels::load(&folder).unwrap().iter().count(), MOMENTS.len());
        let mut replay = cargo_bin_cmd!("railbird");
        replay
            .arg("replay")
            .arg(&folder)
            .args(["--json", "--profile", theme.profile_name()]);
        let output = replay.assert().success().get_output().stdout.clone();
        assert_eq!(
            String::from_utf8(output).unwrap().lines().count(),
            MOMENTS.len()
        );
    }
}
