//! Pot odds, and what each action is worth against the ranges as given.
//!
//! Every value assumes that no more is bet afterwards. Against a bet or raise the opponents
//! together defend just often enough to deny a pure bluff its profit, each with the top of their
//! range. Those who never fold stay in, and of the others at most one calls.

use std::fmt;

use serde::Serialize;

use super::{Amount, Deal, Field, Remark, Study, StudyError};
use crate::cards::{Combo, Range};
use crate::game::ActionKind;

/// Bets and raises, as parts of the pot after a call.
const SIZES: [(f64, &str); 3] = [(0.5, "half pot"), (1., "pot"), (2., "twice pot")];

/// The money in a spot.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Stakes {
    /// The pot, this street's bets included.
    pub pot: Amount,
    /// What a call costs; at most the pot and the stack.
    pub to_call: Amount,
    /// The most that the player can put in, and be called for.
    pub stack: Option<Amount>,
}

/// An action and its worth.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Choice {
    /// What is done.
    pub action: ActionKind,
    /// The chips that it adds.
    pub amount: Amount,
    /// The size of a bet or raise, in words.
    #[serde(skip)]
    pub size: &'static str,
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
    /// Cheapest first.
    pub actions: Vec<Choice>,
}

impl Choices {
    /// The action with the highest expected value; of equals, the cheapest.
    pub fn best(&self) -> Option<&Choice> {
        self.actions
            .iter()
            .rev()
            .max_by(|a, b| a.ev.total_cmp(&b.ev))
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
        self.decimals = amounts
            .iter()
            .map(|amount| amount.decimals())
            .fold(0, u32::max);
        let scale = f64::from(10u32.pow(self.decimals));
        for choice in &mut self.actions {
            choice.ev *= scale;
            amounts.push(&mut choice.amount);
        }
        for amount in amounts {
            amount.0 = (amount.0 * scale).round();
        }
        self
    }
}

/// `call 40`, `raise 120`.
impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let amount = self.amount;
        f.pad(&match self.action {
            ActionKind::Fold => "fold".to_owned(),
            ActionKind::Check => "check".to_owned(),
            ActionKind::Call => format!("call {amount}"),
            ActionKind::Bet => format!("bet {amount}"),
            ActionKind::Raise => format!("raise {amount}"),
            ActionKind::AllIn => format!("all-in {amount}"),
        })
    }
}

impl Stakes {
    /// The stakes, if there is a pot; an error if the amounts cannot go together.
    pub fn new(
        pot: Option<Amount>,
        to_call: Option<Amount>,
        stack: Option<Amount>,
    ) -> Result<Option<Stakes>, Remark> {
        let Some(pot) = pot else {
            let lonely = to_call.map(|_| Field::Pot.remark("give the pot too, with the bet in it"));
            return lonely.map_or(Ok(None), Err);
        };
        let to_call = to_call.unwrap_or_default();
        if pot == Amount::default() {
            Err(Field::Pot.remark("it is 0; give the pot with this street's bets in it"))
        } else if to_call > pot {
            Err(Field::Pot.remark(format!(
                "{pot} is less than the bet; count the bet in the pot"
            )))
        } else if let Some(stack) = stack.filter(|&stack| stack < to_call) {
            let why = format!("{stack} cannot call {to_call}; count only what it can match");
            Err(Field::Stack.remark(why))
        } else {
            Ok(Some(Stakes {
                pot,
                to_call,
                stack,
            }))
        }
    }

    /// The bets or raises worth showing, cheapest first.
    fn bets(&self) -> Vec<(ActionKind, Amount, &'static str)> {
        let (pot, call) = (self.pot.0, self.to_call.0);
        let steps = if self.pot.is_whole() && self.to_call.is_whole() {
            1.
        } else {
            100.
        };
        let action = if call > 0. {
            ActionKind::Raise
        } else {
            ActionKind::Bet
        };
        let sized = SIZES.into_iter().map(|(part, name)| {
            (
                action,
                Amount(((call + part * (pot + call)) * steps).round() / steps),
                name,
            )
        });
        let affordable = sized.filter(|bet| self.stack.is_none_or(|stack| bet.1 < stack));
        let all_in = self.stack.map(|stack| (ActionKind::AllIn, stack, ""));
        affordable
            .chain(all_in)
            .filter(|bet| bet.1 > self.to_call)
            .collect()
    }
}

/// An opponent's live combos with their weights and strength, strongest first.
type Ladder = Vec<(Combo, f64, f64)>;

/// One way for a bet to be called.
struct Showdown {
    /// Given that it is called.
    chance: f64,
    callers: usize,
    equity: f64,
}

impl Study<'_> {
    /// What each action is worth to the player.
    pub fn choices(&self, stakes: Stakes) -> Result<Choices, StudyError> {
        let (pot, call) = (stakes.pot.0, stakes.to_call.0);
        let equity = self.equities(self.deal)?.players[self.player].equity;
        let passive = |action, amount, equity: Option<f64>| Choice {
            action,
            amount,
            size: "",
            ev: equity.map_or(0., |equity| equity / 100. * (pot + call) - call),
            equity,
            folds: None,
            break_even_folds: None,
        };
        let mut actions = if call > 0. {
            vec![
                passive(ActionKind::Fold, Amount(0.), None),
                passive(ActionKind::Call, stakes.to_call, Some(equity)),
            ]
        } else {
            vec![passive(ActionKind::Check, Amount(0.), Some(equity))]
        };

        let ladders = self.ladders()?;
        for (action, amount, size) in stakes.bets() {
            let (folds, showdowns) = self.response(&ladders, amount.0 / (pot + amount.0))?;
            let (mut equity, mut called) = (0., -amount.0);
            for showdown in showdowns {
                let prize = pot + amount.0 + showdown.callers as f64 * (amount.0 - call);
                equity += showdown.chance * showdown.equity;
                called += showdown.chance * showdown.equity / 100. * prize;
            }
            actions.push(Choice {
                action,
                amount,
                size,
                ev: folds * pot + (1. - folds) * called,
                equity: Some(equity),
                folds: Some(100. * folds),
                break_even_folds: Some(if called < 0. {
                    100. * called / (called - pot)
                } else {
                    0.
                }),
            });
        }
        Ok(Choices {
            stakes,
            decimals: 0,
            pot_odds: (call > 0.).then(|| pot / call),
            required_equity: 100. * call / (pot + call),
            equity,
            actions,
        })
    }

    /// Each opponent's range in order of equity against a random hand, as they cannot see ours.
    fn ladders(&self) -> Result<Vec<(usize, Ladder)>, StudyError> {
        let blind = Deal {
            ranges: vec![Range::random(); 2],
            ..self.deal.clone()
        };
        let strengths = Study {
            deal: &blind,
            player: 0,
            ..*self
        }
        .strengths()?;
        let ladder = |other| {
            let rung = |(combo, weight)| Some((combo, weight, strengths.combo(combo)?));
            let mut ladder: Ladder = self.deal.live(other).filter_map(rung).collect();
            ladder.sort_by(|a, b| b.2.total_cmp(&a.2));
            (other, ladder)
        };
        Ok(self.deal.others(self.player).map(ladder).collect())
    }

    /// The chance that everyone folds to a bet that needs `bluff_needs` of folds, and the
    /// showdowns that follow if they do not.
    fn response(
        &self,
        ladders: &[(usize, Ladder)],
        bluff_needs: f64,
    ) -> Result<(f64, Vec<Showdown>), StudyError> {
        let defend = 1. - bluff_needs.powf(1. / ladders.len() as f64);
        let mut staying = vec![self.deal.ranges[self.player].clone()];
        let mut wavering = Vec::new();
        for (other, ladder) in ladders {
            match top_of(ladder, defend) {
                (calling, 1.0..) => staying.push(calling),
                (calling, share) => wavering.push((*other, calling, share)),
            }
        }
        let showdown = |chance: f64, caller: Option<&Range>| {
            let ranges: Vec<Range> = staying.iter().chain(caller).cloned().collect();
            let callers = ranges.len() - 1;
            let deal = &Deal {
                ranges,
                ..self.deal.clone()
            };
            let equity = Study { player: 0, ..*self }.equities(deal)?.players[0].equity;
            Ok(Showdown {
                chance,
                callers,
                equity,
            })
        };
        let none_joins: f64 = wavering.iter().map(|(.., share)| 1. - share).product();
        let shares: f64 = wavering.iter().map(|(.., share)| share).sum();
        let mut showdowns = Vec::new();
        let (folds, one_joins) = if staying.len() > 1 {
            showdowns.push(showdown(none_joins, None)?);
            (0., 1. - none_joins)
        } else {
            (none_joins, 1.)
        };
        for (other, calling, share) in &wavering {
            let chance = one_joins * share / shares;
            showdowns.push(match showdown(chance, Some(calling)) {
                // The others hold all of the top of this range.
                Err(StudyError::Equity(_)) => showdown(chance, Some(&self.deal.ranges[*other]))?,
                outcome => outcome?,
            });
        }
        Ok((folds, showdowns))
    }
}

/// The strongest hands that make up at least `part` of a range, and the share that they come to.
fn top_of(ladder: &Ladder, part: f64) -> (Range, f64) {
    let total: f64 = ladder.iter().map(|rung| rung.1).sum();
    let (mut top, mut kept, mut weakest) = (Range::empty(), 0., f64::MAX);
    // Combos of equal strength stay or go together, so a known hand always calls.
    for &(combo, weight, strength) in ladder {
        if kept >= part * total && strength < weakest - 1e-9 {
            break;
        }
        top.set(combo, weight);
        (kept, weakest) = (kept + weight, strength);
    }
    (top, kept / total)
}
