//! Plays a draft through the rules, and makes a history of it.

use super::draft::{Draft, Fault, Move, Player, Step};
use super::money;
use super::seating::Table;
use crate::game::{Action, Amount, Chips, Hand, Next, RuleError, Seat, SeatSet};
use crate::history::model::{HandError, History};
use crate::text::quote;

const CUT_OFF: &str = "it has no result, as its text stops before the hand does";

impl Draft<'_> {
    /// The hand's history, or why it has none. One that is cut off at a player's turn has no result.
    pub fn finish(mut self) -> Result<History, HandError> {
        let hand = Some(self.number.to_owned()).filter(|number| !number.is_empty());
        let first_line = self.first_line;
        let error = |line, cause: &str, is_harmless| HandError {
            hand: hand.clone(),
            line,
            cause: cause.to_owned(),
            is_harmless,
        };
        // With nothing in the pot, the blinds went back because too few players stayed.
        let is_void = self.steps.is_empty() && self.pot.is_some_and(|(pot, _)| pot == 0);
        if self.is_other_game {
            return Err(error(
                first_line,
                "the game is not no-limit Texas hold'em",
                false,
            ));
        } else if self.is_cancelled || is_void {
            return Err(error(first_line, "it was cancelled, and is left out", true));
        }
        let played = match self.fault.take() {
            Some(fault) => Err(fault),
            None => self.play(),
        };
        match played {
            Ok(history) if self.is_whole => Ok(history),
            Err(Fault { line, cause }) if self.is_whole => Err(error(line, &cause, false)),
            Ok(mut history) if matches!(history.hand.next(), Next::Act(_)) => {
                history.warnings.push(error(first_line, CUT_OFF, true));
                Ok(history)
            }
            _ => Err(error(first_line, CUT_OFF, true)),
        }
    }

    fn play(&mut self) -> Result<History, Fault> {
        let first_line = self.first_line;
        let general = |cause: String| Fault {
            line: first_line,
            cause,
        };
        let table = Table::lay(self).map_err(general)?;
        let mut replay = Replay {
            hand: Hand::new(table.setup.clone()).map_err(|error| general(error.to_string()))?,
            draft: self,
            table: &table,
            gone: SeatSet::EMPTY,
        };
        replay.deal_holes().map_err(general)?;
        for (at, (line, step)) in self.steps.iter().enumerate() {
            let played = replay.step(step, &self.steps[at..]);
            played.map_err(|cause| Fault { line: *line, cause })?;
        }
        let mut rake = 0;
        if self.is_whole {
            let line = self.steps.last().map_or(first_line, |(line, _)| *line);
            replay.end().map_err(|cause| Fault { line, cause })?;
            rake = money::pay(self, &table, &mut replay.hand).map_err(|cause| Fault {
                line: self.pot.map_or(first_line, |(_, line)| line),
                cause,
            })?;
        }

        let players = || table.players.iter().map(|&at| &self.players[at]);
        let name = |player: &Player| match player.name {
            "" => "(unnamed)".to_owned(),
            name => name.to_owned(),
        };
        // A history that was gathered by watching may have everyone's cards, and then has no hero.
        let is_alone = players().filter(|it| it.was_dealt_cards).count() == 1;
        let hero = players().position(|it| it.was_dealt_cards && (is_alone || it.name == "Hero"));
        let mut history = History {
            hero: hero.map(|seat| Seat(seat as u8)),
            decimals: if table.chip == 1 { 2 } else { 0 },
            currency: self.currency,
            seats: self.seats.and_then(|seats| seats.try_into().ok()),
            name: Some(self.number.to_owned()),
            line: first_line,
            rake,
            ..History::new(replay.hand, players().map(name).collect())
        };
        history.note_when(self.number, self.time.take(), self.date);
        let places = [("table", self.table), ("venue", self.site)].into_iter();
        let places = places.filter(|(_, name)| !name.is_empty());
        (history.occasion).extend(places.map(|(key, name)| (key, name.to_owned())));
        Ok(history)
    }
}

struct Replay<'a> {
    hand: Hand,
    draft: &'a Draft<'a>,
    table: &'a Table,
    /// Those who folded out of turn, which the rules are told when their turn comes.
    gone: SeatSet,
}

impl Replay<'_> {
    fn player(&self, seat: Seat) -> &Player<'_> {
        &self.draft.players[self.table.players[seat.index()]]
    }

    fn written(&self, chips: Chips) -> Amount {
        Amount::of_chips(Chips(chips.0.saturating_mul(self.table.chip)), 2)
    }

    /// `error` in the history's own names and amounts.
    fn explain(&self, error: RuleError) -> String {
        match error {
            RuleError::TurnOf(seat) => {
                format!("it is the turn of {}", quote(self.player(seat).name))
            }
            RuleError::CheckFacingBet(due) => {
                format!("cannot check: there is {} to call", self.written(due))
            }
            RuleError::BelowMinimum(least) => {
                format!("the smallest bet or raise is to {}", self.written(least))
            }
            error => error.to_string(),
        }
    }

    fn deal_holes(&mut self) -> Result<(), String> {
        for seat in self.table.setup.dealt().iter() {
            if let Some(hole) = self.player(seat).hole {
                (self.hand.deal_hole(seat, hole)).map_err(|error| error.to_string())?;
            }
        }
        Ok(())
    }

    /// Plays the turns that the history leaves out before that of `actor`, or to the end of the round:
    /// the folds of those who have left, and free checks.
    fn skip_to(&mut self, actor: Option<Seat>, to_come: &[(u64, Step)]) {
        while let Next::Act(seat) = self.hand.next()
            && Some(seat) != actor
        {
            let (at, player) = (self.table.players[seat.index()], self.player(seat));
            let acts = |(_, step): &(u64, Step)| matches!(step, Step::Act(who, _) if *who == at);
            let stays =
                player.collected > 0 || player.showed || player.mucked || to_come.iter().any(acts);
            let action = match stays && !self.gone.contains(seat) {
                true => Action::Check,
                false => Action::Fold,
            };
            if self.hand.act(action).is_err() {
                return;
            }
        }
    }

    fn step(&mut self, step: &Step, to_come: &[(u64, Step)]) -> Result<(), String> {
        let (player, step) = match step {
            Step::Act(player, step) => (*player, step),
            Step::Deal(cards) => {
                self.skip_to(None, to_come);
                // Some sites show the cards that would have come.
                return match self.hand.deal_board(cards) {
                    Ok(()) | Err(RuleError::Over) => Ok(()),
                    Err(error) => Err(self.explain(error)),
                };
            }
        };
        let seat = self
            .table
            .seat_of(player)
            .ok_or("the player is not in the hand")?;
        if *step == Move::Fold {
            self.gone.insert(seat);
            while let Next::Act(seat) = self.hand.next()
                && self.gone.contains(seat)
                && self.hand.act(Action::Fold).is_ok()
            {}
            return Ok(());
        }
        if self.gone.contains(seat) {
            return Err(format!("{} has folded", quote(self.player(seat).name)));
        }
        self.skip_to(Some(seat), to_come);
        let (added, due) = (
            Chips(step.chips() / self.table.chip),
            self.hand.to_call(seat),
        );
        let total = self.hand.bet(seat) + added;
        // Some houses ask for a whole big blind where nobody who is left could match it.
        let fills_blind = self.hand.board().is_empty() && total <= self.table.setup.min_bet;
        let played = if added == due || added > due && fills_blind {
            self.hand.check_or_call(seat)
        } else if self.hand.next() != Next::Act(seat) {
            self.hand.raise_to(seat, total)
        } else if *step == Move::Check {
            Err(RuleError::CheckFacingBet(due))
        } else if added < due || matches!(step, Move::Call(_)) && self.hand.min_raise(seat).is_ok()
        {
            let (added, due) = (self.written(added), self.written(due));
            return Err(format!("a call costs {due} here, not {added}"));
        } else {
            let raised = self.hand.raise_to(seat, total);
            raised.or_else(|error| {
                self.hand
                    .raise_by_house_rules(seat, total)
                    .then_some(())
                    .ok_or(error)
            })
        };
        played.map_err(|error| self.explain(error))
    }

    /// Brings the hand to where the pots are paid.
    fn end(&mut self) -> Result<(), String> {
        self.skip_to(None, &[]);
        if let Next::Act(seat) = self.hand.next() {
            return Err(format!(
                "the actions end at the turn of {}",
                quote(self.player(seat).name)
            ));
        }
        for seat in self.hand.live().iter() {
            let player = self.player(seat);
            let gives_up = self.gone.contains(seat) || player.mucked && !player.showed;
            let done = match player.hole.filter(|_| player.showed) {
                Some(hole) => self.hand.show(seat, hole),
                None if gives_up && player.collected == 0 => self.hand.muck(seat),
                None => Ok(()),
            };
            done.map_err(|_| RuleError::BoardIncomplete.to_string())?;
        }
        Ok(())
    }
}
