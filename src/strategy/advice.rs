//! What the adviser may be told beyond the table, and what it answers.

use std::fmt;

use crate::cards::{Combo, Range};
use crate::game::{Action, Chips, Event, Seat, Situation};

/// What a person knows or supposes that no screen shows.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Assumptions {
    /// Ranges at this decision, in place of those that the line implies. The hero's is what the others
    /// take the hero to hold.
    pub ranges: Vec<(Seat, Range)>,
    /// A tournament's prizes, from first place down, with everyone who is left at this table.
    pub payouts: Vec<f64>,
}

impl Assumptions {
    pub(super) fn range(&self, seat: Seat) -> Option<&Range> {
        let mut given = self.ranges.iter();
        given
            .find(|(owner, _)| *owner == seat)
            .map(|(_, range)| range)
    }

    pub(super) fn weights(&self) -> impl Iterator<Item = (Seat, [f32; Combo::COUNT])> {
        let weights = |range: &Range| Combo::all().map(|combo| range.weight(combo) as f32);
        self.ranges
            .iter()
            .map(move |(seat, range)| (*seat, weights(range)))
    }
}

/// One action, how often it is played and what it is expected to bring.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ActionValue {
    /// The action.
    pub action: Action,
    /// The chips that it adds.
    pub added: Chips,
    /// Its expected value in chips or prizes, counted from now: a fold is worth 0.
    pub value: f64,
    /// How often everyone folds to it, in percent.
    pub folds: f64,
    /// For a bet or raise after the flop, the equity against the hands that do not fold, in percent.
    pub equity_if_called: Option<f64>,
    /// How often the hand plays it, in percent.
    pub frequency: f64,
}

/// Where an answer comes from.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Basis {
    /// The shipped equilibria before the flop.
    Book {
        /// The stacks that the page is for, in big blinds.
        depth: f32,
    },
    /// A solve before the flop, with the real stacks and sizes.
    Preflop,
    /// A solve with every hand and every card to come.
    Whole,
    /// A solve of this street, with the later ones played by buckets of hands.
    Lookahead,
    /// A solve that had too little time.
    CutShort,
    /// The best answer to a model of the opponents.
    Estimate,
}

impl Basis {
    /// Whether the answer is an equilibrium's.
    pub fn is_solved(self) -> bool {
        !matches!(self, Basis::CutShort | Basis::Estimate)
    }
}

impl fmt::Display for Basis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Basis::Book { depth } => {
                return write!(f, "Solved, from the chart for {depth} big blinds");
            }
            Basis::Preflop => "Solved, with these stacks and sizes",
            Basis::Whole => "Solved, with every card to come",
            Basis::Lookahead => "Solved, with later streets played by buckets of hands",
            Basis::CutShort => "Estimated, as the time ran out while solving",
            Basis::Estimate => "Estimated, against a model of the opponents",
        })
    }
}

/// What to do in a spot, and why.
#[derive(Debug, Clone, PartialEq)]
pub struct Advice {
    /// The action advised, which is one of `options`.
    pub action: Action,
    /// The actions weighed, the cheapest first.
    pub options: Vec<ActionValue>,
    /// The hero's equity against the opponents' ranges, in percent.
    pub equity: f64,
    /// A sentence or two.
    pub reason: String,
    /// Where it comes from.
    pub basis: Basis,
    /// Whether the values are in prizes and not in chips.
    pub in_prizes: bool,
    /// The ranges that it rests on. The hero's is among them if it matters.
    pub ranges: Vec<(Seat, Range)>,
    /// The hand that was inferred, if its events were missing.
    pub likely_line: Option<Vec<Event>>,
}

impl Advice {
    /// The most frequent size of the most frequent kind among `options`, with bets and raises as one kind.
    pub(super) fn usual(options: &[ActionValue], situation: &Situation) -> Option<Action> {
        let kinds =
            options.chunk_by(|a, b| a.added > situation.to_call && b.added > situation.to_call);
        let often = |kind: &[ActionValue]| kind.iter().map(|it| it.frequency).sum::<f64>();
        let kind = kinds.max_by(|a, b| often(a).total_cmp(&often(b)))?;
        Some(
            kind.iter()
                .max_by(|a, b| a.frequency.total_cmp(&b.frequency))?
                .action,
        )
    }

    /// The advice for a range, from that for each of its hands with the hand's weight.
    pub fn mean(mut all: Vec<(Advice, f64)>, situation: &Situation) -> Option<Advice> {
        let mut mean = all.first()?.0.clone();
        all.retain(|(advice, _)| advice.options.len() == mean.options.len());
        let total: f64 = all.iter().map(|(_, weight)| weight).sum();
        let over = |figure: &dyn Fn(&Advice) -> Option<f64>| {
            let parts = all
                .iter()
                .map(|(advice, weight)| Some(figure(advice)? * weight / total));
            parts.sum::<Option<f64>>()
        };
        mean.equity = over(&|advice| Some(advice.equity))?;
        for (at, option) in mean.options.iter_mut().enumerate() {
            option.value = over(&|advice| Some(advice.options[at].value))?;
            option.folds = over(&|advice| Some(advice.options[at].folds))?;
            option.frequency = over(&|advice| Some(advice.options[at].frequency))?;
            option.equity_if_called = over(&|advice| advice.options[at].equity_if_called);
        }
        mean.action = Advice::usual(&mean.options, situation)?;
        Some(mean)
    }
}
