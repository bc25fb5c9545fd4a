//! Adds histories and event logs to a tally as they are read.

use std::io::BufRead;

use super::log;
use super::played::Played;
use super::tally::Tally;
use crate::game::Next;
use crate::history::importer::{Covered, Sink};
use crate::history::model::History;
use crate::history::outcome::Outcome;
use crate::store::Lines;

impl Sink for Tally {
    const ONLY_RESULTS: bool = true;

    fn hand(&mut self, _: &str, history: History) {
        if !self.filter.admits(&history) {
            return;
        }
        self.note_time(history.instant());
        let site = history.site();
        let mut players = Played::all(&history, |name| self.follows_at(name, site));
        players.retain(|(seat, _)| self.filter.admits_seat(&history, *seat));
        let hand = &history.hand;
        players.retain(|(seat, _)| hand.next() == Next::Over || !hand.live().contains(*seat));
        let named =
            (players.iter()).map(|(seat, played)| (&history.players[seat.index()][..], played));
        if !players.is_empty() {
            self.add(site, history.currency, history.decimals, named);
        }
    }

    fn log(
        &mut self,
        lines: Lines<impl BufRead>,
        covered: &Covered,
        mut notice: impl FnMut(Outcome),
    ) {
        if self.filter.is_open() {
            log::read(self, lines, covered, notice);
        } else if covered.is_empty() {
            notice(Outcome::Read);
            notice(Outcome::Warning(
                "an event log cannot be filtered, and is left out".into(),
            ));
        }
    }

    fn is_done(&self) -> bool {
        self.stop.is_cancelled()
    }
}
