//! Pot odds, and the adviser's answer for one player of a deal.

use std::fmt;

use serde::Serialize;

use super::{Deal, Stakes, Study, StudyError, Turn};
use crate::adviser::{ActionValue, Advice, Budget, Effort};
use crate::cards::{Combo, Range};
use crate::game::infer::BareSpot;
use crate::game::{Action, ActionKind, Amount, Chips, Position, Spot};
use crate::strategy::adviser;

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
    fn spot(&self, hole: Combo, deal: &Deal) -> Option<Spot> {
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
        let amount = |chips| Some(Amount::of_chips(chips, decimals));
        let bare = BareSpot {
            board: deal.board.clone(),
            pot: amount(pot.max(to_call + Chips(3 * u64::from(is_preflop)))),
            to_call: amount(to_call),
            stack: amount(stack),
            big_blind: amount(big_blind),
            opponents: Some(deal.ranges.len() - 1),
            position: is_preflop.then_some(Position::BigBlind),
            decimals,
            ..BareSpot::default()
        };
        bare.spot(hole).ok()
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
        let mut spot = match turn {
            Turn::Stakes(stakes) => stakes.spot(first, deal).ok_or_else(unadvised)?,
            Turn::Line(typed) => typed
                .spot(first)
                .map_err(|error| StudyError::Advice(error.to_string()))?,
        };

        // With a line, a range that is left random is the one that the line implies.
        let (is_line, dead) = (matches!(turn, Turn::Line(_)), deal.dead_set());
        let own = (spot.hero, self.player);
        let seated = spot
            .opponents_in_order()
            .into_iter()
            .zip(deal.others(self.player));
        let given = (seated.chain((hands.len() > 1).then_some(own)))
            .filter(|&(_, player)| !is_line || deal.ranges[player] != Range::random());
        let alive = |player: usize| {
            Range::from_fn(|it| {
                deal.ranges[player].weight(it) * f64::from(!it.set().intersects(dead))
            })
        };
        spot.ranges = given.map(|(seat, player)| (seat, alive(player))).collect();
        spot.dead = dead;
        let advice = self.advise(&mut spot, &hands)?;

        let shown = |chips| Amount::of_chips(chips, spot.decimals);
        let unit = shown(Chips(1)).as_f64();
        let (stakes, equity) = match turn {
            Turn::Stakes(stakes) => (*stakes, self.equities(deal)?.players[self.player].equity),
            Turn::Line(_) => {
                let (pot, to_call) = (shown(spot.pot), shown(spot.to_call));
                (
                    Stakes {
                        pot,
                        to_call,
                        stack: Some(shown(spot.stack)),
                    },
                    advice.equity.ok_or_else(unadvised)?,
                )
            }
        };
        let (pot, call) = (stakes.pot.as_f64(), stakes.to_call.as_f64());
        let choice = |option: &ActionValue| {
            let (ev, folds) = (option.value * unit, option.folds / 100.0);
            let is_raise = option.added > spot.to_call;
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
            line: spot.line(),
            stakes,
            equity,
        })
    }

    /// The mean of the advice for `hands`. It has no time limit, so a busy machine gives the same.
    fn advise(&self, spot: &mut Spot, hands: &[(Combo, f64)]) -> Result<Advice, StudyError> {
        let budget = &Budget {
            cancel: self.cancel.clone(),
            ..Budget::new(
                Study::SEED,
                if hands.len() > 1 {
                    Effort::Full
                } else {
                    Effort::Deep
                },
            )
        };
        let (mut adviser, mut all) = (adviser(), Vec::new());
        for &(hole, share) in hands.iter().take_while(|_| !self.cancel.is_cancelled()) {
            spot.hole = hole;
            all.extend(adviser.advise(spot, budget).map(|advice| (advice, share)));
        }
        let advice = Advice::mean(all, spot);
        self.carry_on()?;
        advice.ok_or_else(|| {
            StudyError::Advice("these ranges leave the player no hand to meet".into())
        })
    }
}
