//! A player's winnings over time.

/// Twice the dots across a graph.
const MAX_POINTS: usize = 256;

/// How many results are kept for one player, before neighbours in time are added together.
const MOST_KEPT: usize = 1 << 16;

/// The result of one hand, or of several in a row, in whole units of money.
#[derive(Debug, Clone, Copy)]
pub(super) struct TimedResult {
    /// In seconds since 1970.
    pub time: u32,
    pub hands: u32,
    pub net: f32,
    pub luck: f32,
    pub showdown_net: f32,
}

/// A player's results, which may come in any order, in bounded memory.
#[derive(Debug, Clone, Default)]
pub(super) struct Results(Vec<TimedResult>);

/// A part of a player's winnings.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Winnings {
    All,
    WithoutLuck,
    Showdown,
    NoShowdown,
}

/// A running total, at even steps of one or more hands.
#[derive(Debug, Clone)]
pub struct Curve {
    /// From before the first hand to after the last.
    pub totals: Vec<f64>,
    /// How many hands or tournaments it spans.
    pub hands: u64,
}

impl Results {
    pub fn push(&mut self, result: TimedResult) {
        if self.0.len() == MOST_KEPT {
            self.condense(MOST_KEPT / 4);
        }
        self.0.push(result);
    }

    /// Puts them in the order of time, and adds them up in at most so many even `steps`. Gives their hands.
    fn condense(&mut self, steps: usize) -> u64 {
        let hands: u64 = self.0.iter().map(|it| u64::from(it.hands)).sum();
        self.0.sort_by_key(|result| result.time);
        self.0.dedup_by(|next, step| {
            let has_room = u64::from(step.hands) < hands.div_ceil(steps as u64);
            if has_room {
                (step.hands, step.net) = (step.hands + next.hands, step.net + next.net);
                step.luck += next.luck;
                step.showdown_net += next.showdown_net;
            }
            has_room
        });
        hands
    }

    pub fn curve(&self, part: Winnings) -> Curve {
        let mut steps = self.clone();
        let hands = steps.condense(MAX_POINTS);
        let won = steps.0.iter().map(|step| match part {
            Winnings::All => step.net,
            Winnings::WithoutLuck => step.net - step.luck,
            Winnings::Showdown => step.showdown_net,
            Winnings::NoShowdown => step.net - step.showdown_net,
        });
        Curve::new(won.map(f64::from), hands)
    }
}

impl Curve {
    pub(super) fn new(won: impl Iterator<Item = f64>, hands: u64) -> Curve {
        let mut totals = vec![0.0];
        won.for_each(|won| totals.push(totals[totals.len() - 1] + won));
        Curve { totals, hands }
    }
}
