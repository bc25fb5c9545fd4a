//! Advice before the flop, from the book or from a solve with the real chips.

use super::story::Story;
use super::verdict::{Ask, Verdict};
use crate::game::{Action, Seat};
use crate::solver::preflop::{Answer, Betting, ByClass, Care, Move, by_class, to_range};
use crate::strategy::{ActionValue, Basis, Effort};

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
    pub fn verdict(&mut self, story: &Story, ask: &Ask) -> Option<Verdict> {
        let (situation, class) = (ask.situation, ask.situation.hole.class().index());
        let care = match ask.thinking.effort {
            Effort::Quick => Care::QUICK,
            _ => Care::study(&ask.assumptions.payouts),
        };
        let ranges = || -> Vec<ByClass> {
            let own = |(&seat, implied): (&Seat, ByClass)| match ask.assumptions.range(seat) {
                Some(range) => by_class(|class| range.share(class) as f32),
                None => implied,
            };
            story
                .order
                .iter()
                .zip(story.preflop.ranges())
                .map(own)
                .collect()
        };
        let question = Question {
            betting: story.preflop.clone(),
            ranges: (!ask.assumptions.ranges.is_empty()).then(ranges),
            payouts: ask.assumptions.payouts.clone(),
            care: Care {
                with_values: ask.with_values,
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
                let answer = betting.answer(ranges.as_deref(), payouts, *care, ask.cancel)?;
                if answer.page_depth.is_none() && !answer.was_cut_short {
                    self.0.drain(..self.0.len() / KEPT * KEPT / 2);
                    self.0.push((question, answer.clone()));
                }
                answer
            }
        };

        let in_prizes = !ask.assumptions.payouts.is_empty();
        let (unit, bet) = (story.unit.as_f64(), story.bets[situation.hero.index()]);
        let place = story
            .order
            .iter()
            .position(|&seat| seat == situation.hero)?;
        let depth = story.preflop.start.players[place].chips() - 0.01;
        let options = answer.choices.iter().map(|choice| {
            let action = match choice.chosen {
                Move::Fold => Action::Fold,
                Move::Call => situation.check_or_call(),
                Move::Raise(total) if total >= depth => situation.raise_by(situation.stack),
                Move::Raise(total) => situation.raise_by(story.chips(total).saturating_sub(bet)),
            };
            ActionValue {
                action,
                added: situation.added(action),
                value: f64::from(choice.values[class]) * if in_prizes { 1.0 } else { unit },
                folds: 100.0 * f64::from(choice.folds),
                equity_if_called: None,
                frequency: choice.shares[class].into(),
            }
        });
        // Once somebody has entered, those who are yet to act are no part of the equity.
        let round = story.preflop.rounds().pop()?;
        let is_contested = round
            .live()
            .any(|it| it != place && round.players[it].entered);
        let matters = |&it: &usize| it == place || round.players[it].entered || !is_contested;
        let ranges = ask.with_ranges().then(ranges).unwrap_or_default();
        let live = round
            .live()
            .filter(matters)
            .filter_map(|it| Some((story.order[it], to_range(ranges.get(it)?))));
        Some(Verdict {
            options: options.collect(),
            ranges: live.collect(),
            basis: match answer.page_depth {
                Some(depth) => Basis::Book { depth },
                None if answer.was_cut_short => Basis::CutShort,
                None => Basis::Preflop,
            },
            in_prizes,
        })
    }
}
