//! Advice before the flop, from the charts or from a solve with the real chips.

use super::advice::{ActionValue, Advice, Basis};
use super::budget::Effort;
use super::request::Request;
use crate::game::{Action, Seat};
use crate::solver::preflop::{Answer, Betting, ByClass, Care, Move, by_class, to_range};

/// How many answers are kept. Opponents repeat their sizes, and each new one takes a solve.
const KEPT: usize = 256;

#[derive(PartialEq)]
struct Question {
    betting: Betting,
    ranges: Option<Vec<ByClass>>,
    payouts: Vec<f64>,
    care: Care,
}

/// The answers that took a solve.
#[derive(Default)]
pub struct Preflop(Vec<(Question, Answer)>);

impl Preflop {
    pub fn advice(&mut self, request: &Request) -> Option<Advice> {
        // A likely line may hold calls that the pot on show has no room for.
        if request.spot.hand().pot().as_f64() > 1.06 * request.spot.pot.as_f64() {
            return None;
        }
        let played = &request.preflop;
        let place = played.turn_of(request.spot.hero)?;
        let (spot, class) = (request.spot, request.spot.hole.class().index());
        let care = match request.budget.effort {
            Effort::Quick => Care::QUICK,
            _ => Care::study(&spot.payouts),
        };
        let ranges = || -> Vec<ByClass> {
            let own = |(&seat, implied): (&Seat, ByClass)| match spot.range(seat) {
                Some(range) => by_class(|class| range.share(class) as f32),
                None => implied,
            };
            played
                .order
                .iter()
                .zip(played.betting.ranges())
                .map(own)
                .collect()
        };
        let question = Question {
            betting: played.betting.clone(),
            ranges: (!spot.ranges.is_empty()).then(ranges),
            payouts: spot.payouts.clone(),
            care: Care {
                with_values: request.with_values,
                ..care
            },
        };
        let known = self.0.iter().find(|(known, _)| *known == question);
        let answer = match known {
            Some((_, answer)) => answer.clone(),
            None => {
                let Question {
                    betting,
                    ranges,
                    payouts,
                    care,
                } = &question;
                let answer = betting.answer(ranges.as_deref(), payouts, *care, &request.cancel)?;
                if answer.page_depth.is_none() && !answer.was_cut_short {
                    self.0.drain(..self.0.len() / KEPT * KEPT / 2);
                    self.0.push((question, answer.clone()));
                }
                answer
            }
        };

        let in_prizes = !spot.payouts.is_empty();
        let (unit, bet) = (played.unit.as_f64(), spot.bet());
        let depth = played.betting.start.players[place].chips() - 0.01;
        let options = answer.choices.iter().map(|choice| {
            let action = match choice.chosen {
                Move::Fold => Action::Fold,
                Move::Call => spot.check_or_call(),
                Move::Raise(total) if total >= depth => spot.raise_by(spot.stack),
                Move::Raise(total) => spot.raise_by(played.chips(total).saturating_sub(bet)),
            };
            ActionValue {
                value: f64::from(choice.values[class]) * if in_prizes { 1.0 } else { unit },
                folds: 100.0 * f64::from(choice.folds),
                frequency: choice.shares[class].into(),
                ..ActionValue::new(spot, action)
            }
        });
        // Once somebody has entered, those who are yet to act are no part of the equity.
        let round = &played.round;
        let is_contested = round
            .live()
            .any(|it| it != place && round.players[it].entered);
        let matters = |&it: &usize| it == place || round.players[it].entered || !is_contested;
        let ranges = request.with_ranges().then(ranges).unwrap_or_default();
        let live = round
            .live()
            .filter(matters)
            .filter_map(|it| Some((played.order[it], to_range(ranges.get(it)?))));
        let basis = match answer.page_depth {
            _ if !spot.dead.is_empty() => Basis::WholeDeck,
            Some(depth) => Basis::Chart { depth },
            None if answer.was_cut_short => Basis::CutShort,
            None => Basis::Preflop,
        };
        Some(Advice {
            in_prizes,
            ..Advice::new(options.collect(), live.collect(), basis)
        })
    }
}
