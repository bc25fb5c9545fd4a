//! Adds histories and event logs to a tally as they are read.

use std::io::BufRead;

use super::log;
use super::played::Played;
use super::tally::Tally;
use crate::game::{Next, Seat, SeatSet};
use crate::history::importer::{Covered, Sink};
use crate::history::model::History;
use crate::history::outcome::Outcome;
use crate::history::tournament::Tournament;
use crate::store::Lines;

/// The name of all of a site's anonymous opponents together.
const POOL: &str = "Anonymous";

impl Sink for Tally {
    const ONLY_RESULTS: bool = true;

    fn hand(&mut self, _: &str, history: History) {
        if let Some(tournament) = &history.tournament {
            self.tournaments.add(tournament);
        }
        let (hand, site) = (&history.hand, history.site());
        if !self.filter.admits(&history) {
            return;
        }
        let mut counted = SeatSet::from_iter(
            hand.setup()
                .dealt()
                .iter()
                .filter(|&seat| self.filter.admits_seat(&history, seat)),
        );
        if hand.next() != Next::Over {
            hand.live().iter().for_each(|seat| counted.remove(seat));
        }
        if counted.is_empty() {
            return;
        }
        self.note_time(history.instant());
        // An anonymous opponent stands apart from the pool only if they are asked for.
        let anonymous = history.anonymous();
        let name = |seat: Seat| match &history.players[seat.index()][..] {
            own if anonymous.contains(seat) && !self.follows_at(own, site) => POOL,
            own => own,
        };
        let players = Played::all(&history, |seat| self.follows_at(name(seat), site));
        let players = players.iter().filter(|(seat, _)| counted.contains(*seat));
        let named: Vec<_> = players
            .map(|(seat, played)| (name(*seat), played))
            .collect();
        self.add(site, history.currency, history.decimals, named);
    }

    fn summary(&mut self, summary: Tournament) {
        self.tournaments.add(&summary);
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
