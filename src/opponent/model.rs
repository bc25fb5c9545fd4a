//! One opponent's habits: for any spot, how likely each tier of hands is to fold, call or raise.

use std::array;

use super::belief::{Belief, Features, Learning};
use super::priors::{self, CurvePrior};
use super::tiers::{ByTier, STRENGTHS, TIERS, dot, minus, times, total};
use crate::game::Street;
use crate::history::stats::Rate;

/// The bet sizes, in pots, that part small from medium, large and huge.
pub const SIZE_BOUNDS: [f32; 3] = [0.55, 1.6, 4.0];

/// How blurred a threshold is even when known: players do not rank hands quite as the tiers do.
const BLUR: f32 = 0.22;

/// What a player faces on their turn. Amounts are in big blinds.
#[derive(Debug, Clone, Copy)]
pub struct Facing {
    pub street: Street,
    /// Capped at the stack.
    pub to_call: f32,
    pub pot: f32,
    pub stack: f32,
    /// Their chips already in on this street.
    pub bet: f32,
    /// The bets and raises on this street so far.
    pub raises: u8,
    pub opponents: f32,
    pub dealt: f32,
    pub history: ActionHistory,
    pub acts_last: bool,
}

/// What a player has done so far in a hand.
#[derive(Debug, Clone, Copy, Default)]
pub struct ActionHistory {
    /// Their latest action was a bet or raise.
    pub aggressor: bool,
    /// They have put chips in by choice; after the flop, only what came since then counts.
    pub invested: bool,
}

/// A yes-or-no choice. A turn is a chain of them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Choice {
    /// Facing a bet, not to fold.
    Stay,
    /// Staying in, to bet or raise.
    Raise,
    /// Having gone past the bounds before it, to go past this one of [`SIZE_BOUNDS`].
    Exceed(usize),
}

impl Facing {
    /// The most that the player can add beyond a call, in pots.
    pub fn largest_raise(&self) -> f32 {
        (self.stack - self.to_call) / (self.pot + self.to_call)
    }

    /// The choices that make a bet or raise one of `pots`, each with its answer.
    pub fn bounds_exceeded(&self, pots: f32) -> impl Iterator<Item = (Choice, bool)> {
        let within_stack = SIZE_BOUNDS.partition_point(|&bound| bound <= self.largest_raise());
        let class = SIZE_BOUNDS.partition_point(|&bound| bound <= pots);
        (0..within_stack.min(class + 1)).map(move |bound| (Choice::Exceed(bound), bound < class))
    }

    /// The rows of the tables in `priors` name these.
    fn features(&self, choice: Choice) -> Features {
        let flag = f32::from;
        let preflop = self.street == Street::Preflop;
        let facing = self.to_call > 0.0;
        let at_stake = self.stack + (self.pot - self.to_call) / 2.0;
        let commitment = (self.to_call / at_stake).min(1.0).sqrt();
        let price = self.to_call / (self.pot + self.to_call);
        // From 0 at the odds of a three-quarter pot bet, to 1 when a call costs next to nothing.
        let bargain = flag(facing) * (1.0 - price / 0.3).max(0.0);
        let bargain_or = |holds| match choice {
            Choice::Stay => bargain,
            _ => flag(holds),
        };
        let in_pots = || (self.to_call / (self.pot - self.to_call).max(0.5)).clamp(0.15, 30.0);
        let pot = || (self.pot - self.to_call).clamp(1.0, 200.0).ln() - 1.8;
        match choice {
            Choice::Exceed(bound) => [
                1.0,
                flag(bound == 0),
                flag(bound == 1),
                flag(bound == 2),
                flag(preflop && bound == 0),
                flag(preflop && bound == 1),
                flag(preflop && bound == 2),
                flag(self.raises > 0),
                pot(),
                flag(bound > 0) * (self.largest_raise().clamp(1.0, 50.0).ln() - 2.5),
                flag(self.street == Street::River),
                flag(preflop) * (1.0 - self.stack / 20.0).max(0.0),
            ],
            _ if preflop => [
                1.0,
                flag(self.raises > 0),
                flag(self.raises > 1),
                (self.bet + self.to_call).clamp(1.0, 200.0).ln(),
                commitment,
                flag(facing) * (price - 0.3),
                self.opponents.max(1.0).ln(),
                (self.dealt / 2.0).max(1.0).ln(),
                flag(self.history.aggressor),
                flag(self.history.invested),
                bargain_or(!facing),
                (self.stack / 100.0).clamp(0.05, 1.0).ln(),
            ],
            _ => [
                1.0,
                flag(self.street == Street::Turn),
                flag(self.street == Street::River),
                bargain_or(facing),
                flag(self.raises > 1),
                if facing { in_pots().ln() } else { 0.0 },
                commitment,
                pot(),
                self.opponents.max(1.0).ln(),
                flag(self.history.aggressor),
                flag(self.history.invested),
                flag(self.acts_last),
            ],
        }
    }
}

/// The chance of a "yes" by strength: a floor for weak hands (bluffs, loose calls), rising around a
/// threshold to a ceiling for strong ones (short of 1 for a trapper).
#[derive(Clone)]
struct Curve {
    threshold: Belief,
    floor: Belief,
    ceiling: Belief,
}

/// Each tier's chance of the answer that was given, from its `chances` of a "yes".
pub fn answered(yes: bool, chances: ByTier) -> ByTier {
    if yes {
        chances
    } else {
        minus(&[1.0; TIERS], &chances)
    }
}

/// A probability that stops short of certainty, so that no action empties a range.
fn chance(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds.clamp(-7.0, 7.0)).exp())
}

/// For each tier, how far it is above `threshold`, from 0 to 1.
#[inline]
fn above(threshold: f32, blur: f32) -> ByTier {
    let (strengths, scale) = (&*STRENGTHS, 1.0 / (32.0 * blur));
    array::from_fn(|tier| {
        // (1 + x/32)^32 stands in for e^x, because it vectorises.
        let mut power = (1.0 + (threshold - strengths[tier]) * scale).clamp(0.5, 2.0);
        for _ in 0..5 {
            power *= power;
        }
        1.0 / (1.0 + power)
    })
}

impl Curve {
    fn new(prior: &'static CurvePrior) -> Curve {
        Curve {
            threshold: Belief::new(&prior.threshold),
            floor: Belief::new(&prior.floor),
            ceiling: Belief::new(&prior.ceiling),
        }
    }

    /// Doubt about the threshold blurs it: a Gaussian of variance 3 is like a logistic of scale 1.
    fn blur(&self, facing: &Features) -> f32 {
        (BLUR * BLUR + self.threshold.variance(facing) / 3.0).sqrt()
    }

    fn chances(&self, facing: &Features, value: impl Fn(&Belief, &Features) -> f32) -> ByTier {
        let floor = chance(value(&self.floor, facing));
        let ceiling = chance(value(&self.ceiling, facing));
        above(value(&self.threshold, facing), self.blur(facing))
            .map(|high| floor + (ceiling - floor) * high)
    }

    fn learn(&mut self, facing: &Features, yes: bool, range: &ByTier, learning: Learning) {
        let likelihood = |floor: f32, ceiling: f32, strong: f32| {
            let chance = floor + (ceiling - floor) * strong;
            if yes { chance } else { 1.0 - chance }
        };
        let strong_share = |threshold, blur| dot(range, &above(threshold, blur)) / total(range);
        let floor = chance(self.floor.mean(facing));
        let ceiling = chance(self.ceiling.mean(facing));
        let strong = strong_share(self.threshold.mean(facing), self.blur(facing));
        self.threshold.update(facing, learning, |at| {
            likelihood(floor, ceiling, strong_share(at, BLUR))
        });
        self.floor.update(facing, learning, |at| {
            likelihood(chance(at), ceiling, strong)
        });
        self.ceiling
            .update(facing, learning, |at| likelihood(floor, chance(at), strong));
    }
}

/// How one opponent has played so far. A share is in percent, and `None` until there was a chance.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct OpponentStats {
    /// Hands in which they had a choice to make before the flop.
    pub hands: u32,
    /// The share of those in which they put chips in by choice (VPIP).
    pub looseness: Option<f64>,
    /// The share of their actions that were bets or raises.
    pub aggression: Option<f64>,
    /// The share of bets after the flop to which they folded.
    pub folding: Option<f64>,
}

/// A running geometric mean of bet sizes, in pots.
#[derive(Debug, Clone, Copy)]
struct Size {
    pots: f32,
    weight: f32,
}

impl Size {
    fn learn(&mut self, pots: f32) {
        self.weight = (self.weight + 1.0).min(50.0);
        self.pots *= (pots / self.pots).powf(1.0 / self.weight);
    }
}

#[derive(Clone)]
pub struct Model {
    /// In the order of [`Model::curve`].
    curves: [Curve; 5],
    /// Before and after the flop, the usual size of a small, medium, large and huge bet.
    sizes: [[Size; 4]; 2],
    postflop_size: Size,
    pub looseness: Rate,
    pub aggression: Rate,
    pub folding: Rate,
}

impl Default for Model {
    fn default() -> Model {
        use priors::{POSTFLOP_RAISE, POSTFLOP_STAY, PREFLOP_RAISE, PREFLOP_STAY, SIZE};
        let size = |pots| Size { pots, weight: 1.0 };
        Model {
            curves: [
                &PREFLOP_STAY,
                &PREFLOP_RAISE,
                &POSTFLOP_STAY,
                &POSTFLOP_RAISE,
                &SIZE,
            ]
            .map(Curve::new),
            sizes: [[0.42, 0.85, 2.4, 12.0].map(size); 2],
            postflop_size: size(0.65),
            looseness: Rate::default(),
            aggression: Rate::default(),
            folding: Rate::default(),
        }
    }
}

impl Model {
    fn curve(street: Street, choice: Choice) -> usize {
        let postflop = 2 * usize::from(street != Street::Preflop);
        match choice {
            Choice::Stay => postflop,
            Choice::Raise => postflop + 1,
            Choice::Exceed(_) => 4,
        }
    }

    /// Each tier's chance of saying yes to `choice`, to act on.
    pub fn chances(&self, facing: &Facing, choice: Choice) -> ByTier {
        self.curves[Model::curve(facing.street, choice)]
            .chances(&facing.features(choice), Belief::trusted)
    }

    /// Each tier's chance of a fold if there is a bet, of a check or call, and of each of `raises`, in pots.
    pub fn actions(&self, facing: &Facing, raises: &[f32]) -> Vec<ByTier> {
        let (mut actions, mut stays) = (Vec::new(), [1.0; TIERS]);
        if facing.to_call > 0.0 {
            stays = self.chances(facing, Choice::Stay);
            actions.push(minus(&[1.0; TIERS], &stays));
        }
        let raising = times(&stays, &self.chances(facing, Choice::Raise));
        let calls = minus(&stays, &raising);
        actions.push(if raises.is_empty() { stays } else { calls });

        // The sizes on offer share the raises, each by the chance of its class.
        let class = |pots: f32| SIZE_BOUNDS.partition_point(|&bound| bound <= pots);
        let of_size = |&pots: &f32| {
            let alike = raises.iter().filter(|&&it| class(it) == class(pots));
            let mut chances = [1.0 / alike.count() as f32; TIERS];
            for (bound, yes) in facing.bounds_exceeded(pots) {
                chances = times(&chances, &answered(yes, self.chances(facing, bound)));
            }
            chances
        };
        let sizes: Vec<ByTier> = raises.iter().map(of_size).collect();
        let scale: ByTier =
            array::from_fn(|tier| raising[tier] / sizes.iter().map(|it| it[tier]).sum::<f32>());
        actions.extend(sizes.iter().map(|size| times(size, &scale)));
        actions
    }

    /// Each tier's chance of saying yes to `choice`, on the evidence alone, to learn from.
    pub fn evident_chances(&self, facing: &Facing, choice: Choice) -> ByTier {
        self.curves[Model::curve(facing.street, choice)]
            .chances(&facing.features(choice), Belief::mean)
    }

    /// Learns from one choice, made with a hand from `range`.
    pub fn learn(
        &mut self,
        facing: &Facing,
        choice: Choice,
        yes: bool,
        range: &ByTier,
        learning: Learning,
    ) {
        let curve = &mut self.curves[Model::curve(facing.street, choice)];
        curve.learn(&facing.features(choice), yes, range, learning);
    }

    /// Learns from a bet or raise of `pots` beyond the call.
    pub fn learn_size(&mut self, street: Street, pots: f32) {
        let pots = pots.clamp(0.02, 100.0);
        let class = SIZE_BOUNDS.partition_point(|&bound| bound <= pots);
        self.sizes[usize::from(street != Street::Preflop)][class].learn(pots);
        if street != Street::Preflop {
            self.postflop_size.learn(pots);
        }
    }

    /// The usual size, in pots, of a bet that exceeds `class` of the [`SIZE_BOUNDS`].
    pub fn size(&self, street: Street, class: usize) -> f32 {
        self.sizes[usize::from(street != Street::Preflop)][class].pots
    }

    /// The usual size, in pots, of any bet after the flop.
    pub fn postflop_size(&self) -> f32 {
        self.postflop_size.pots
    }

    /// From 1 for a stranger toward 0 for a player often seen to face a bet after the flop.
    pub fn unfamiliarity(&self) -> f32 {
        1.0 / (1.0 + self.folding.chances as f32 / 30.0)
    }

    pub fn stats(&self) -> OpponentStats {
        OpponentStats {
            hands: self.looseness.chances,
            looseness: self.looseness.percent(),
            aggression: self.aggression.percent(),
            folding: self.folding.percent(),
        }
    }
}
