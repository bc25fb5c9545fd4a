//! Pot odds, and the adviser's answer for one player of a deal.

use std::fmt;

use serde::Serialize;

use super::{Deal, Inquiry, Stakes, Study, StudyError, Turn};
use crate::cards::{Combo, Range};
use crate::game::{Action, ActionKind, Amount, Chips, Position};
use crate::strategy::{ActionValue, Advice, Assumptions, Effort, Scenario, StrategyFile, Thinking};

/// How many of a range's hands are asked about.
const SAMPLE: usize = 80;

/// An action and its worth.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Choice {
    /// What is done.
    pub action: ActionKind,
    /// The chips that it adds.
    pub amount: Amount,
    /// How often it is played, in percent.
    pub frequency: f64,
    /// Whether it is the one advised.
    pub advised: bool,
    /// The expected gain over folding.
    pub ev: f64,
    /// The equity at a showdown that follows, in percent.
    pub equity: Option<f64>,
    /// How often a bet or raise wins at once, in percent.
    pub folds: Option<f64>,
    /// How often it would have to, to do as well as folding, in percent.
    pub break_even_folds: Option<f64>,
}

/// The price of a call, and every action's worth.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Choices {
    /// The money.
    #[serde(flatten)]
    pub stakes: Stakes,
    /// How many of each amount's last digits are decimals.
    pub decimals: u32,
    /// The pot over the cost of a call, as in "3 to 1"; `None` if checking is free.
    pub pot_odds: Option<f64>,
    /// The equity at which a call breaks even, in percent.
    pub required_equity: f64,
    /// The player's equity, in percent.
    pub equity: f64,
    /// Whether the answer is an equilibrium's, and in a sentence where it comes from.
    pub solved: bool,
    /// See `solved`.
    pub method: String,
    /// The line that was typed, or the one that was inferred.
    pub line: String,
    /// Cheapest first.
    pub actions: Vec<Choice>,
}

impl Choices {
    /// The action that the adviser takes most often.
    pub fn best(&self) -> Option<&Choice> {
        self.actions.iter().find(|choice| choice.advised)
    }

    /// The same with every amount whole, as JSON has them: in cents, if any has decimals.
    #[must_use]
    pub fn in_smallest_unit(mut self) -> Choices {
        let Stakes {
            pot,
            to_call,
            stack,
        } = &mut self.stakes;
        let mut amounts: Vec<_> = [pot, to_call].into_iter().chain(stack).collect();
        let mut evs = Vec::new();
        for choice in &mut self.actions {
            amounts.push(&mut choice.amount);
            evs.push(&mut choice.ev);
        }
        self.decimals = Amount::common_decimals(amounts.iter().map(|amount| **amount));
        let scale = f64::from(10u32.pow(self.decimals));
        evs.into_iter().for_each(|ev| *ev *= scale);
        for amount in amounts {
            *amount = Amount::new((amount.as_f64() * scale).round()).unwrap_or_default();
        }
        self
    }
}

/// `call 40`, `raise 120`.
impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self.action {
            ActionKind::Fold | ActionKind::Check => self.action.to_string(),
            ActionKind::AllIn => format!("all-in {}", self.amount),
            action => format!("{action} {}", self.amount),
        })
    }
}

impl Stakes {
    /// The turn of `hole` at a table that these stakes suggest. It is the table of `advise`'s defaults,
    /// unless its big blind of 20 is out of scale with the pot.
    fn inquiry(&self, hole: Combo, deal: &Deal) -> Option<Inquiry> {
        let amounts = [self.pot, self.to_call].into_iter().chain(self.stack);
        let finer = if self.pot.as_f64() < 20.0 { 2 } else { 0 };
        let decimals = Amount::common_decimals(amounts).max(finer);
        let chips = |amount: Amount| amount.chips(decimals).ok();
        let (pot, to_call) = (chips(self.pot)?, chips(self.to_call)?);
        let (middle, is_preflop) = ((pot - to_call).0, deal.board.is_empty());
        let most = match to_call {
            Chips(1..) if is_preflop => (middle / 3).min(to_call.0),
            _ => middle / 3,
        };
        let big_blind = Chips(20.max(pot.0 / 100).min(most).max(1));
        let stack = self
            .stack
            .map_or(Some(Chips(100 * big_blind.0).max(pot + pot)), chips)?;
        let scenario = Scenario {
            board: deal.board.clone(),
            pot: Some(pot.max(to_call + Chips(3 * u64::from(is_preflop)))),
            to_call: Some(to_call),
            stack: Some(stack),
            opponents: deal.ranges.len() - 1,
            position: if is_preflop {
                Position::BigBlind
            } else {
                Position::Button
            },
            decimals,
            ..Scenario::new(hole, big_blind)
        };
        Some(Inquiry {
            events: Vec::new(),
            situation: scenario.at_usual_table().situation().ok()?,
            decimals,
        })
    }
}

/// Up to [`SAMPLE`] of `hands`, spread evenly by weight, each with the share that it stands for.
fn sample(hands: &[(Combo, f64)]) -> Vec<(Combo, f64)> {
    let total: f64 = hands.iter().map(|hand| hand.1).sum();
    if hands.len() <= SAMPLE {
        return hands
            .iter()
            .map(|&(combo, weight)| (combo, weight / total))
            .collect();
    }
    let (mut reached, mut picked) = (0.5, Vec::new());
    for &(combo, weight) in hands {
        reached += weight / total * SAMPLE as f64;
        let count = reached.floor();
        picked.extend((count > 0.0).then_some((combo, count / SAMPLE as f64)));
        reached -= count;
    }
    picked
}

impl Study<'_> {
    /// What the adviser makes of the player's turn; for a range, the mean over its hands.
    pub fn choices(&self, turn: &Turn) -> Result<Choices, StudyError> {
        let deal = self.deal;
        let unadvised = || StudyError::Advice("these amounts make no turn to advise on".into());
        let mut hands: Vec<_> = deal.live(self.player).collect();
        hands.sort_by_key(|(combo, _)| combo.class());
        let hands = sample(&hands);
        let first = hands.first().ok_or_else(unadvised)?.0;
        let inquiry = match turn {
            Turn::Stakes(stakes) => stakes.inquiry(first, deal).ok_or_else(unadvised)?,
            Turn::Line(typed) => Inquiry::at(&typed.hand, Some(first), typed.decimals)
                .map_err(|error| StudyError::Advice(error.to_string()))?,
        };

        // With a line, a range that is left random is the one that the line implies.
        let (is_line, dead) = (matches!(turn, Turn::Line(_)), deal.dead_set());
        let own = (inquiry.situation.hero, self.player);
        let seated = inquiry
            .opponents()
            .into_iter()
            .zip(deal.others(self.player));
        let given = (seated.chain((hands.len() > 1).then_some(own)))
            .filter(|&(_, player)| !is_line || deal.ranges[player] != Range::random());
        let alive = |player: usize| {
            Range::from_fn(|it| {
                deal.ranges[player].weight(it) * f64::from(!it.set().intersects(dead))
            })
        };
        let assumptions = Assumptions {
            ranges: given.map(|(seat, player)| (seat, alive(player))).collect(),
            payouts: Vec::new(),
        };
        let advice = self.advise(&inquiry, &assumptions, &hands)?;

        let (situation, unit) = (
            &inquiry.situation,
            Amount::of_chips(Chips(1), inquiry.decimals).as_f64(),
        );
        let shown = |chips| Amount::of_chips(chips, inquiry.decimals);
        let (stakes, equity) = match turn {
            Turn::Stakes(stakes) => (*stakes, self.equities(deal)?.players[self.player].equity),
            Turn::Line(_) => {
                let (pot, to_call) = (shown(situation.pot), shown(situation.to_call));
                (
                    Stakes {
                        pot,
                        to_call,
                        stack: Some(shown(situation.stack)),
                    },
                    advice.equity,
                )
            }
        };
        let (pot, call) = (stakes.pot.as_f64(), stakes.to_call.as_f64());
        let choice = |option: &ActionValue| {
            let (ev, folds) = (option.value * unit, option.folds / 100.0);
            let is_raise = option.added > situation.to_call;
            let unfolded = (ev - folds * pot) / (1.0 - folds).max(1e-6);
            Choice {
                action: option.action.kind(),
                amount: shown(option.added),
                frequency: option.frequency,
                advised: option.action == advice.action,
                equity: (option.action != Action::Fold)
                    .then_some(option.equity_if_called.unwrap_or(equity)),
                folds: is_raise.then_some(option.folds),
                break_even_folds: is_raise
                    .then(|| 100.0 * unfolded.min(0.0) / (unfolded.min(0.0) - pot) + 0.0),
                ev,
            }
        };
        Ok(Choices {
            actions: advice.options.iter().map(choice).collect(),
            decimals: 0,
            pot_odds: (call > 0.).then(|| pot / call),
            required_equity: 100. * call / (pot + call),
            solved: advice.basis.is_solved(),
            method: advice.basis.to_string(),
            line: inquiry.line(&advice),
            stakes,
            equity,
        })
    }

    /// The mean of the advice for `hands`. It has no time limit, so a busy machine gives the same.
    fn advise(
        &self,
        inquiry: &Inquiry,
        assumptions: &Assumptions,
        hands: &[(Combo, f64)],
    ) -> Result<Advice, StudyError> {
        let thinking = &Thinking {
            cancel: self.cancel.clone(),
            ..Thinking::new(
                Study::SEED,
                if hands.len() > 1 {
                    Effort::Full
                } else {
                    Effort::Study
                },
            )
        };
        let adviser = StrategyFile::built_in("equilibrium");
        let mut adviser = adviser.expect("it is built in").build();
        let (mut inquiry, mut all) = (inquiry.clone(), Vec::new());
        for &(hole, share) in hands.iter().take_while(|_| !self.cancel.is_cancelled()) {
            inquiry.situation.hole = hole;
            let advice = inquiry.ask(&mut *adviser, assumptions, thinking);
            all.extend(advice.map(|advice| (advice, share)));
        }
        let advice = Advice::mean(all, &inquiry.situation);
        self.carry_on()?;
        advice.ok_or_else(|| {
            StudyError::Advice("these ranges leave the player no hand to meet".into())
        })
    }
}
