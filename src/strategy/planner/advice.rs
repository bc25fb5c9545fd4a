//! A decision laid out for a person: each action's value, and the reason for the one chosen.

use super::tiers::Weights;
use super::{Analysis, Planner, Rule};
use crate::cards::Range;
use crate::equity::{Budget, Query};
use crate::game::{Action, Chips, Situation};
use crate::strategy::{Thinking, table};

/// Enough for a standard error of about 0.15 points.
const EQUITY_TRIALS: u64 = 100_000;

/// One legal action and what it is expected to bring.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ActionValue {
    /// The action.
    pub action: Action,
    /// The chips that it adds.
    pub added: Chips,
    /// Its expected value in chips, counted from now: a fold is worth 0.
    pub value: f64,
    /// How often everyone folds to it, in percent.
    pub folds: f64,
}

/// What to do in a spot, and why.
#[derive(Debug, Clone, PartialEq)]
pub struct Advice {
    /// The action advised, which is one of `options`.
    pub action: Action,
    /// The legal actions, with several sizes of bet or raise, the cheapest first.
    pub options: Vec<ActionValue>,
    /// The hero's equity against the opponents' ranges, in percent.
    pub equity: f64,
    /// A sentence or two.
    pub reason: String,
}

fn to_range(weights: &Weights) -> Range {
    let most = weights
        .iter()
        .fold(f32::MIN_POSITIVE, |most, &weight| most.max(weight));
    Range::from_fn(|combo| f64::from(weights[combo.index()] / most))
}

fn equity(situation: &Situation, ranges: &[Range], thinking: &Thinking) -> Option<f64> {
    let players = [Range::from(situation.hole)]
        .into_iter()
        .chain(ranges.iter().cloned());
    let mut budget = Budget::auto()
        .trials(EQUITY_TRIALS)
        .seed(thinking.seed)
        .threads(1);
    if let Some(limit) = thinking.time_limit {
        if limit.is_zero() {
            return None;
        }
        budget = budget.time_limit(limit / 2);
    }
    let report = Query::new(players.collect())
        .board(table::board(situation))
        .run(&budget);
    Some(report.ok()?.players[0].equity)
}

impl Planner {
    pub(super) fn explain(
        &self,
        situation: &Situation,
        analysis: &Analysis,
        action: Action,
        rule: Option<Rule>,
        thinking: &Thinking,
    ) -> Advice {
        let big_blind = self.notes.big_blind().unwrap_or(Chips(1)).as_f64();
        let options: Vec<_> = (analysis.options.iter())
            .map(|&(action, prospect)| ActionValue {
                action,
                added: situation.added(action),
                value: f64::from(prospect.value) * big_blind,
                folds: f64::from(prospect.folds) * 100.0,
            })
            .collect();
        let ranges: Vec<_> = analysis.ranges.iter().map(to_range).collect();
        let equity =
            equity(situation, &ranges, thinking).unwrap_or(f64::from(analysis.equity) * 100.0);

        let class = situation.hole.class();
        let reason = match rule {
            Some(Rule::OffTheChart) => format!(
                "{class} is too weak to play against {} opponents.",
                ranges.len()
            ),
            Some(Rule::Equilibrium(Action::Fold)) => {
                format!("With stacks this short, the push-or-fold solution folds {class}.")
            }
            Some(Rule::Equilibrium(_)) => format!(
                "With stacks this short, the push-or-fold solution goes all in with {class}."
            ),
            None => {
                let whose = if ranges.len() == 1 {
                    "the opponent's range"
                } else {
                    "the opponents' ranges"
                };
                format!(
                    "{equity:.0}% equity against {whose}{}",
                    verdict(situation, analysis, action, equity)
                )
            }
        };
        Advice {
            action,
            options,
            equity,
            reason,
        }
    }
}

/// The rest of a reason that begins with the equity.
fn verdict(situation: &Situation, analysis: &Analysis, action: Action, equity: f64) -> String {
    let needed = 100.0 * f64::from(analysis.pot_odds);
    if situation.added(action) > situation.to_call {
        let chosen = analysis.options.iter().find(|option| option.0 == action);
        let prospect = chosen.map(|option| option.1).unwrap_or_default();
        let purpose = match prospect.equity * (f32::from(situation.opponents.max(1)) + 1.0) {
            1.0.. => "For value",
            0.5.. => "To take the pot now or outplay a call",
            _ => "A bluff",
        };
        let (folds, called) = (prospect.folds * 100.0, prospect.equity * 100.0);
        return format!(
            ". {purpose}: {folds:.0}% to win at once, and {called:.0}% equity if called."
        );
    }
    match action {
        Action::Check if analysis.options.len() == 1 => {
            ". Nobody has chips left to bet.".to_owned()
        }
        Action::Check if equity > 70.0 => {
            ". Checking lets weaker hands bet or catch up.".to_owned()
        }
        Action::Check => ". No bet gains more than a free check.".to_owned(),
        Action::Fold if equity < needed => {
            format!(", short of the {needed:.0}% that the pot odds ask.")
        }
        Action::Fold => format!(
            " meets the pot odds of {needed:.0}%, but by too little for the doubt in that, and for any betting to come."
        ),
        _ if equity >= needed => {
            format!(" meets the pot odds of {needed:.0}%, and raising gains no more.")
        }
        _ => format!(
            " is short of the pot odds of {needed:.0}%, but folds and later bets make up for it."
        ),
    }
}
