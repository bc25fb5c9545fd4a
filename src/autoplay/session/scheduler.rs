//! Gives each table its ticks. It alone waits, and it alone works the pointer and keyboard.

use std::thread;
use std::time::Duration;

use super::failure::Halt;
use super::input::{CornerStop, Input};
use super::remote::Remote;
use super::table::{TableSession, Tick, Wait};
use crate::desktop::Desktop;
use crate::history::journal::{Stopped, Summary};

/// The longest that the bot goes without a look.
const LONGEST_WAIT: Duration = Duration::from_millis(100);
/// How often a wait for a worker thread, or for the user, is broken to look for a stop.
const STOP_CHECK: Duration = Duration::from_millis(25);

/// Plays until every table has ended, and gives their summaries in the order of their ending. Until the
/// user's stop, `tend` may add and stop tables before each round of ticks.
pub fn play_tables<'a, D: Desktop>(
    desktop: &mut D,
    mut tables: Vec<TableSession<'a, D>>,
    remote: &Remote,
    mut tend: impl FnMut(&mut D, &mut Vec<TableSession<'a, D>>),
) -> Vec<Summary> {
    let mut corner = CornerStop::new(desktop);
    let (mut summaries, mut stop) = (Vec::new(), None);
    while !tables.is_empty() {
        if stop.is_none() {
            tend(desktop, &mut tables);
        }
        tables.sort_by_key(|table| table.waiting_since().unwrap_or(Duration::MAX));
        let mut wait = Wait::Standing;
        tables.retain_mut(|table| {
            let tick = table.tick(desktop, remote);
            // The user's stop comes between reading and clicking, however long the reading took.
            stop = stop
                .or(remote.is_stopped().then_some(Stopped::Interrupted))
                .or_else(|| corner.is_given(desktop).then_some(Stopped::Corner));
            let stops = stop.is_some_and(|why| table.stop(desktop.now(), Halt(why, None)));
            wait = wait.min(match tick {
                _ if stops => Wait::NONE,
                Tick::Wait(wait) => wait,
                Tick::Input(request) => {
                    let input = Input {
                        desktop,
                        corner: &mut corner,
                        profile: &table.options.profile,
                        client: &mut table.client,
                    };
                    let outcome = input.send(&request);
                    table.sent(desktop.now(), remote, &request, outcome)
                }
                Tick::Ended(summary) => {
                    table.client.window.release(desktop);
                    summaries.push(summary);
                    wait = Wait::NONE;
                    return false;
                }
            });
            true
        });
        match wait {
            Wait::For(time) => desktop.sleep(time.min(LONGEST_WAIT)),
            Wait::Change => desktop.idle(LONGEST_WAIT),
            Wait::Standing => thread::park_timeout(STOP_CHECK),
        }
    }
    summaries
}
