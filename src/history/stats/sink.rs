//! Adds histories and event logs to a tally as they are read.

use std::io::BufRead;

use arrayvec::ArrayVec;

use super::log;
use super::played::Played;
use super::tally::Tally;
use crate::game::{MAX_SEATS, Next, Seat, SeatSet};
use crate::history::{Covered, History, Outcome, Sink, Tournament};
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
        let is_unfinished = |seat| hand.next() != Next::Over && hand.live().contains(seat);
        let counts = |&seat: &Seat| !is_unfinished(seat) && self.filter.admits_seat(&history, seat);
        let counted: SeatSet = hand.betting().dealt().iter().filter(counts).collect();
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
        let named = |seat| (seat, name(seat), self.follows_at(name(seat), site));
        let named: ArrayVec<_, MAX_SEATS> = counted.iter().map(named).collect();
        let played = Played::by_seat(&history);
        let players = (named.iter()).map(|&(seat, name, follows)| (name, played(seat, follows)));
        self.add(site, history.currency, history.decimals, players);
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
