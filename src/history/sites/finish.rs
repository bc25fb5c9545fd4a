//! Plays a draft through the rules, and makes a history of it.

use arrayvec::ArrayVec;
use itertools::Itertools;

use super::draft::{Draft, DraftAction, Player, Step, Turn};
use super::money;
use super::seating::SeatMap;
use super::site::Site;
use crate::cards::Card;
use crate::game::{
    ActionKind, Amount, Chips, Event, Hand, MAX_SEATS, Next, RuleError, Seat, SeatSet, Unit,
};
use crate::history::{Currency, HandError, History, Replay, Severity, Tournament};
use crate::text::quote;

impl<'a> Draft<'a> {
    /// The history of the hand at `line` that `fill` notes in a draft. Sites differ on whether a post out of
    /// turn is dead, so if the hand does not add up with one that is, it is read again with a live one.
    pub fn finish_either(
        line: u64,
        mut fill: impl FnMut(&mut Draft<'a>),
    ) -> Result<History, HandError> {
        let mut read = |posts_are_live| {
            let mut draft = Draft::default();
            (draft.first_line, draft.line, draft.posts_are_live) = (line, line, posts_are_live);
            draft.steps.reserve(24);
            fill(&mut draft);
            (draft.players.iter().any(|it| it.dead > 0), draft.finish())
        };
        match read(false) {
            (true, Err(error)) if error.severity == Severity::Fault => read(true).1.or(Err(error)),
            (_, history) => history,
        }
    }

    /// The sites write play money with no sign, and in whole numbers. Other programs may just omit the sign.
    fn settle_currency(&mut self) {
        let is_whole = self.players.iter().all(|it| it.stack.is_multiple_of(100));
        let is_play = is_whole && !self.is_real_money;
        if self.currency == Currency::Unstated && is_play && Site::named(self.venue).is_some() {
            self.currency = Currency::Play;
        }
    }

    /// The same `error`, said of this hand.
    fn own(&self, error: HandError) -> HandError {
        let hand = Some(self.number.to_owned()).filter(|number| !number.is_empty());
        HandError { hand, ..error }
    }

    /// The hand's history, or why it has none. One that is cut off at a player's turn has no result.
    fn finish(&mut self) -> Result<History, HandError> {
        let first = self.first_line;
        // With nothing in the pot, the blinds went back because too few players stayed.
        let is_void = self.steps.is_empty() && self.pot.is_some_and(|(pot, _)| pot == 0);
        if let Some(game) = &self.other_game {
            return Err(self.own(HandError::other_game(first, game)));
        } else if self.is_cancelled || is_void {
            let cancelled = HandError::at(first, "it was cancelled, and is left out");
            return Err(self.own(cancelled.rated(Severity::Warning)));
        }
        self.settle_currency();
        // The last line of a hand that is cut off may be faulty for that reason alone.
        let is_faulty = self.is_whole || self.fault.as_ref().is_some_and(|it| it.0 != self.line);
        let played = self.fault.take().map_or_else(|| self.play(), Err);
        match played {
            Ok(history) if self.is_whole => Ok(history),
            Err((line, cause)) if is_faulty => Err(self.own(HandError::at(line, cause))),
            Ok(mut history) if matches!(history.hand.next(), Next::Act(_)) => {
                history.warnings.push(self.own(HandError::cut_off(first)));
                Ok(history)
            }
            _ => Err(self.own(HandError::cut_off(first))),
        }
    }

    fn play(&mut self) -> Result<History, (u64, String)> {
        let first_line = self.first_line;
        let table = SeatMap::lay(self).map_err(|cause| (first_line, cause))?;
        let of_the_table = |error: RuleError| (first_line, error.to_string());
        let hand = Hand::new(table.setup.clone()).map_err(of_the_table)?;
        let mut playout = DraftReplay {
            replay: Replay::new(hand),
            draft: self,
            table: &table,
            chose_to_fold: SeatSet::EMPTY,
            chosen_checks: Vec::with_capacity(16),
        };
        playout.deal_holes().map_err(of_the_table)?;
        let last_turns = playout.last_turns();
        for (at, (line, step)) in self.steps.iter().enumerate() {
            let played = match step {
                Step::Act(turn) => playout.act(*turn),
                Step::Deal(cards) => playout.deal(cards),
            };
            played.map_err(|cause| (*line, cause))?;
            if let Some(&(_, seat)) = last_turns.iter().find(|it| it.0 == at) {
                playout.replay.absent.insert(seat);
            }
        }
        let mut rake = 0;
        if self.is_whole {
            let line = self.steps.last().map_or(first_line, |(line, _)| *line);
            playout.end().map_err(|cause| (line, cause))?;
            let line = self.pot.map_or(first_line, |(_, line)| line);
            rake = money::pay(self, &table, &mut playout.replay.hand)
                .map_err(|cause| (line, cause))?;
        }

        let players = || table.players.iter().map(|&at| &self.players[at]);
        let name = |player: &Player| match player.alias.unwrap_or(player.name) {
            "" => "(unnamed)".to_owned(),
            name => name.to_owned(),
        };
        let assumed_stacks = players().filter(|it| it.stack == 0 && !it.is_all_in);
        let assumed_stacks = assumed_stacks.map(|it| {
            let name = quote(it.name);
            let cause = format!("the stack of {name} is not given, so one is assumed");
            self.own(HandError::at(first_line, cause).rated(Severity::Assumption))
        });
        let mut history = History {
            hero: self.hero().and_then(|hero| table.seat_of(hero)),
            decimals: if table.chip == 1 { 2 } else { 0 },
            currency: self.currency,
            seats: self.seats.and_then(|seats| seats.try_into().ok()),
            automatic: playout.automatic(),
            name: Some(self.number.to_owned()),
            line: first_line,
            warnings: assumed_stacks.collect(),
            rake,
            is_run_again: self.is_run_again,
            tournament: (!self.tournament.id.is_empty()).then(|| {
                Box::new(Tournament {
                    site: Site::usual_name(self.venue).to_owned(),
                    started: self.when.civil(),
                    heads: players().map(|player| player.bounty).collect(),
                    ..self.tournament.clone()
                })
            }),
            ..History::new(playout.replay.hand, players().map(name).collect())
        };
        history.note_played(self.number, &self.when);
        history.note("table", self.table);
        history.note("venue", self.venue);
        Ok(history)
    }
}

/// A draft's steps on their way through the rules.
struct DraftReplay<'a> {
    replay: Replay,
    draft: &'a Draft<'a>,
    table: &'a SeatMap,
    chose_to_fold: SeatSet,
    /// By their places among the hand's events.
    chosen_checks: Vec<usize>,
}

impl DraftReplay<'_> {
    fn player(&self, seat: Seat) -> &Player<'_> {
        &self.draft.players[self.table.players[seat.index()]]
    }

    fn name(&self, seat: Seat) -> String {
        quote(self.player(seat).name)
    }

    fn written(&self, chips: Chips) -> Amount {
        Unit::CENT.amount(Chips(chips.0.saturating_mul(self.table.chip)))
    }

    /// `error` in the history's own names and amounts.
    fn explain(&self, error: RuleError) -> String {
        match error {
            RuleError::TurnOf(seat) => format!("it is the turn of {}", self.name(seat)),
            RuleError::BelowMinimum(least) => {
                format!("the smallest bet or raise is to {}", self.written(least))
            }
            error => error.to_string(),
        }
    }

    fn deal_holes(&mut self) -> Result<(), RuleError> {
        for seat in self.table.setup.dealt().iter() {
            if let Some(hole) = self.player(seat).hole {
                self.replay.hand.deal_hole(seat, hole)?;
            }
        }
        Ok(())
    }

    /// The last step of each seat that has no part in the showdown. One with no step is absent from the start.
    fn last_turns(&mut self) -> ArrayVec<(usize, Seat), MAX_SEATS> {
        let mut turns = ArrayVec::new();
        for seat in self.replay.hand.live().iter() {
            let (at, player) = (self.table.players[seat.index()], self.player(seat));
            let acts = |it: &(u64, Step)| it.1.turn().is_some_and(|it| it.player == at);
            let is_paid = player.collected + player.cashed_out > 0;
            match self.draft.steps.iter().rposition(acts) {
                _ if is_paid || player.showed || player.mucked => {}
                Some(step) => turns.push((step, seat)),
                None => self.replay.absent.insert(seat),
            }
        }
        turns
    }

    fn deal(&mut self, cards: &[Card]) -> Result<(), String> {
        match self.replay.deal(cards) {
            // Some sites show the cards that would have come.
            Ok(()) | Err(RuleError::Over) => Ok(()),
            Err(error) => Err(self.explain(error)),
        }
    }

    fn act(&mut self, turn: Turn) -> Result<(), String> {
        let (action, is_chosen) = (turn.action, turn.is_chosen);
        let seat = (self.table.seat_of(turn.player)).ok_or("the player is not in the hand")?;
        if action == DraftAction::Fold {
            if is_chosen {
                self.chose_to_fold.insert(seat);
            }
            self.replay.fold_ahead(seat);
            return Ok(());
        } else if self.replay.has_folded_ahead(seat) {
            return Err(format!("{} has folded", self.name(seat)));
        }
        let hand = self.replay.skip_to(Some(seat));
        let (mut added, due) = (Chips(action.chips() / self.table.chip), hand.to_call(seat));
        // Some houses ask for a whole big blind where nobody who is left could match it.
        if hand.board().is_empty() && hand.bet(seat) + added <= self.table.setup.min_bet {
            added = added.min(due);
        }
        let is_called = matches!(action, DraftAction::Call(_)) && hand.min_raise(seat).is_ok();
        if hand.next() != Next::Act(seat) {
            // The rules say what is wrong with it, unless it is a check that changes nothing.
        } else if action == DraftAction::Check && added < due {
            let due = self.written(due);
            return Err(format!("cannot check: there is {due} to call"));
        } else if added < due || added > due && is_called {
            let (added, due) = (self.written(added), self.written(due));
            return Err(format!("a call costs {due} here, not {added}"));
        } else if is_chosen {
            self.chosen_checks.push(hand.events().len());
        }
        self.replay
            .add(seat, added)
            .map_err(|error| self.explain(error))
    }

    /// Brings the hand to where the pots are paid.
    fn end(&mut self) -> Result<(), String> {
        if let Next::Act(seat) = self.replay.skip_to(None).next() {
            let name = self.name(seat);
            return Err(format!("the actions end at the turn of {name}"));
        }
        for seat in self.replay.hand.live().iter() {
            let player = self.player(seat);
            let gives_up = self.replay.has_folded_ahead(seat) || player.mucked && !player.showed;
            let done = match player.hole.filter(|_| player.showed) {
                Some(hole) => self.replay.hand.show(seat, hole),
                None if gives_up && player.collected == 0 => self.replay.hand.muck(seat),
                None => Ok(()),
            };
            done.map_err(|_| RuleError::BoardIncomplete.to_string())?;
        }
        Ok(())
    }

    /// The checks and folds that the history leaves out, or that the site made for a player who was away.
    fn automatic(&self) -> Vec<usize> {
        let events = self.replay.hand.events().iter().enumerate();
        let chosen = events.filter_map(|(at, event)| match *event {
            Event::Acted(it) => Some(match it.kind {
                ActionKind::Fold => self.chose_to_fold.contains(it.seat),
                ActionKind::Check => self.chosen_checks.contains(&at),
                _ => true,
            }),
            _ => None,
        });
        chosen.positions(|is_chosen| !is_chosen).collect()
    }
}
