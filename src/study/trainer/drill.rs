//! What a person can choose to practise.

use std::fmt;
use std::path::PathBuf;

use crate::game::notation::TypedTable;
use crate::game::{Amount, Betting, Street};
use crate::strategy::StrategySpec;
use crate::study::review::Selection;
use crate::study::solution::Terms;
use crate::text::joined;

/// A kind of pot, by the betting before the flop.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Pot {
    Any,
    SingleRaised,
    #[strum(to_string = "3-bet")]
    ThreeBet,
    #[strum(to_string = "4-bet")]
    FourBet,
    Limped,
    Multiway,
}

impl Pot {
    /// Whether that betting made one, once it is over.
    pub(super) fn is_made_by(self, preflop: &Betting) -> bool {
        match self {
            Pot::Any => true,
            Pot::Limped => preflop.raises() == 0,
            Pot::SingleRaised => preflop.raises() == 1,
            Pot::ThreeBet => preflop.raises() == 2,
            Pot::FourBet => preflop.raises() > 2,
            Pot::Multiway => preflop.live().len() > 2,
        }
    }
}

#[derive(Debug, Clone)]
pub enum Drill {
    /// Every decision of a hand, with the button going round.
    Table,
    /// The first decision when all before have folded.
    FirstIn,
    /// The big blind's answer to one raise.
    BigBlind,
    /// A decision before the flop with short stacks.
    PushOrFold,
    /// The play after the flop in such a pot.
    Pot(Pot),
    /// The play after this line. The cards that it leaves out vary.
    Line(String),
    /// The game of the solution in this file, which also plays the others and gives the grades.
    Solution(PathBuf),
    /// The decisions that review finds wrong in these hands.
    Mistakes(Box<Selection>),
}

#[derive(Debug, Clone)]
pub struct Exercise {
    pub drill: Drill,
    /// The equilibrium plays up to this street, if the spot would begin before it.
    pub street: Street,
    /// The name of the person's position, unless any will do.
    pub position: Option<String>,
    pub opponent: StrategySpec,
    /// Its amounts are in big blinds.
    pub table: TypedTable,
    pub terms: Terms,
    /// Whether close decisions are dealt more often than plain ones.
    pub favours_close: bool,
    /// Whether the person's saved ranges say what is right before the flop.
    pub by_own_ranges: bool,
    /// The source of all cards and choices.
    pub seed: u64,
}

impl Exercise {
    /// Whether the person plays the hand on after its first decision.
    pub fn is_played_out(&self) -> bool {
        matches!(
            self.drill,
            Drill::Table | Drill::Pot(_) | Drill::Line(_) | Drill::Solution(_)
        )
    }
}

/// Its name, which sittings share if they can be compared.
impl fmt::Display for Exercise {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file = |path: &PathBuf| path.file_name().unwrap_or_default().display().to_string();
        let mut words = vec![match &self.drill {
            Drill::Table => "whole hands".to_owned(),
            Drill::FirstIn => "first in".to_owned(),
            Drill::BigBlind => "big blind".to_owned(),
            Drill::PushOrFold => "push or fold".to_owned(),
            Drill::Pot(pot) => format!("{pot} pots"),
            Drill::Line(line) => line.clone(),
            Drill::Solution(path) => file(path),
            Drill::Mistakes(hands) => return write!(f, "mistakes in {}", file(&hands.path)),
        }];
        words.extend((self.street > Street::Flop).then(|| self.street.to_string()));
        words.extend(self.position.clone());
        let (table, terms) = (&self.table, &self.terms);
        if !matches!(self.drill, Drill::Solution(_)) {
            words.extend(table.seats.map(|seats| format!("{seats}max")));
            words.push(format!("{}bb", joined(&table.stacks, "/")));
            words.extend((table.big_blind_ante > Amount::ZERO).then(|| "ante".to_owned()));
            words.extend(terms.rake.map(|rake| format!("{rake}% rake")));
            let payouts = &terms.payouts.0;
            words.extend((!payouts.is_empty()).then(|| format!("for {}", joined(payouts, "/"))));
            words.extend(self.by_own_ranges.then(|| "my ranges".to_owned()));
        }
        f.pad(&words.join(", "))
    }
}
