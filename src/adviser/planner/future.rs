//! The betting on later streets, reduced to one round in which the hands are already made.
//!
//! This is what gives a draw its implied odds, charges a middling hand for the bets that it will
//! face, and values position, all by how these very opponents play.

use std::array;

use arrayvec::ArrayVec;

use super::outlook::{BUCKETS, ByBucket, Split};
use crate::game::Street;
use crate::opponent::tiers::{ByTier, TIERS, dot, minus, times};
use crate::opponent::{ActionHistory, Choice, Facing, Model};

/// The hero's bets, in pots. The larger one stands for betting on more than one street.
const SIZES: [f32; 2] = [0.6, 1.6];

const MAX_CONTENDERS: usize = 3;

/// An opponent who has chips left to bet. Amounts are in big blinds.
pub struct Contender<'a> {
    pub model: &'a Model,
    pub presence: f32,
    pub river: [Split; BUCKETS],
    pub stack: f32,
    pub acts_last: bool,
    pub history: ActionHistory,
}

pub struct Future<'a> {
    pub street: Street,
    pub contenders: ArrayVec<Contender<'a>, MAX_CONTENDERS>,
    pub pot: f32,
    pub hero_stack: f32,
    pub hero_acts_last: bool,
    pub opponents: f32,
    pub dealt: f32,
    pub caution: f32,
    /// The chance of beating the opponents who are not contenders.
    pub past_the_rest: ByBucket,
}

/// For each contender, the chance that each tier has come this way.
type Reach = [ByTier; MAX_CONTENDERS];

/// The hero's value in each bucket, weighted by the chance of getting there.
struct Branch {
    /// When nobody bets or raises.
    quiet: ByBucket,
    /// When somebody does.
    raised: ByBucket,
    /// The chance of being here, and of losing if called.
    behind: ByBucket,
    /// The hands that stay quietly.
    callers: Reach,
}

impl Future<'_> {
    /// How much more the hero makes than by checking it down; below 0 if they are pushed around.
    pub fn gain(&self, chances: &ByBucket) -> f32 {
        let deepest = self
            .contenders
            .iter()
            .map(|contender| contender.stack)
            .fold(0.0, f32::max);
        let most = deepest.min(self.hero_stack);
        if most <= 0.0 {
            return 0.0;
        }
        let everyone = [[1.0; TIERS]; MAX_CONTENDERS];
        let check = self.branch(0.0, &everyone, chances);
        // Acting last, the hero bets only after the others have checked, and knows that they have.
        let (reach, mut best, before) = match self.hero_acts_last {
            true => (&check.callers, check.quiet, check.raised),
            false => (
                &everyone,
                array::from_fn(|bucket| check.quiet[bucket] + check.raised[bucket]),
                [0.0; BUCKETS],
            ),
        };
        for size in SIZES {
            let bet = (size * self.pot).min(most);
            let branch = self.branch(bet, reach, chances);
            best = array::from_fn(|bucket| {
                best[bucket].max(
                    branch.quiet[bucket] + branch.raised[bucket]
                        - self.caution * bet * branch.behind[bucket],
                )
            });
            if bet == most {
                break;
            }
        }
        let gain = |bucket: usize| {
            let beats = |rival: &Contender| {
                1.0 - rival.presence * (1.0 - dot(&rival.river[bucket].beaten, &everyone[0]))
            };
            let equity =
                self.past_the_rest[bucket] * self.contenders.iter().map(beats).product::<f32>();
            chances[bucket] * (before[bucket] + best[bucket] - equity * self.pot)
        };
        let gain: f32 = (0..BUCKETS).map(gain).sum();
        // With little behind, the chips go in on the next card, long before the hands are made.
        let waiting = if self.street == Street::River {
            1.0
        } else {
            most / (most + self.pot)
        };
        gain.min(gain * waiting)
    }

    /// The hero bets `bet`, or checks, and then calls or folds to a raise.
    fn branch(&self, bet: f32, reach: &Reach, chances: &ByBucket) -> Branch {
        let mut branch = Branch {
            quiet: [0.0; BUCKETS],
            raised: [0.0; BUCKETS],
            behind: [0.0; BUCKETS],
            callers: *reach,
        };
        let mut raisers = [[0.0; TIERS]; MAX_CONTENDERS];
        let mut raise_to = [0.0; MAX_CONTENDERS];
        for (at, rival) in self.contenders.iter().enumerate() {
            let to_call = bet.min(rival.stack);
            let facing = Facing {
                street: self.street,
                to_call,
                pot: self.pot + to_call,
                stack: rival.stack,
                bet: 0.0,
                raises: u8::from(bet > 0.0),
                opponents: self.opponents,
                dealt: self.dealt,
                history: rival.history,
                acts_last: rival.acts_last,
            };
            if bet > 0.0 {
                branch.callers[at] = times(&reach[at], &rival.model.chances(&facing, Choice::Stay));
            }
            let most = rival.stack.min(self.hero_stack);
            if most > bet {
                raisers[at] = times(
                    &branch.callers[at],
                    &rival.model.chances(&facing, Choice::Raise),
                );
                branch.callers[at] = minus(&branch.callers[at], &raisers[at]);
                let by = rival.model.postflop_size() * (self.pot + 2.0 * bet);
                raise_to[at] = (bet + by.max(bet).max(1.0)).min(most);
            }
        }

        for bucket in (0..BUCKETS).filter(|&bucket| chances[bucket] > 0.0) {
            // For each contender: the chance of being here at all, of that and no raise, and of
            // being here and no threat (gone, folding or beaten).
            let mut here = [1.0; MAX_CONTENDERS];
            let (mut quiet, mut harmless) = (here, here);
            let (mut raises, mut raises_beaten) = ([0.0; MAX_CONTENDERS], [0.0; MAX_CONTENDERS]);
            let (mut chips, mut ahead) = (self.pot + bet, 1.0);
            for (at, rival) in self.contenders.iter().enumerate() {
                let Split { all, beaten } = &rival.river[bucket];
                let chance = |split: &ByTier, hands: &ByTier| rival.presence * dot(split, hands);
                here[at] = 1.0 - rival.presence + chance(all, &reach[at]);
                (raises[at], raises_beaten[at]) =
                    (chance(all, &raisers[at]), chance(beaten, &raisers[at]));
                quiet[at] = here[at] - raises[at];
                let (calls, calls_beaten) = (
                    chance(all, &branch.callers[at]),
                    chance(beaten, &branch.callers[at]),
                );
                harmless[at] = (quiet[at] - calls + calls_beaten).max(1e-9);
                chips += bet.min(rival.stack) * calls_beaten / harmless[at];
                ahead *= (calls_beaten + raises_beaten[at]) / (calls + raises[at]).max(1e-9);
            }
            let product = |chances: [f32; MAX_CONTENDERS]| chances.iter().product::<f32>();
            branch.behind[bucket] = product(here) * (1.0 - ahead);
            branch.quiet[bucket] =
                self.past_the_rest[bucket] * product(harmless) * chips - product(quiet) * bet;

            for at in (0..self.contenders.len()).filter(|&at| raises[at] > 1e-9) {
                // This one raises first. The others are beaten as often as when they stay quiet.
                let (mut chance, mut equity) = (
                    raises[at],
                    self.past_the_rest[bucket] * raises_beaten[at] / raises[at],
                );
                for other in (0..self.contenders.len()).filter(|&other| other != at) {
                    chance *= if other < at {
                        quiet[other]
                    } else {
                        here[other]
                    };
                    equity *= (harmless[other] + raises_beaten[other]) / here[other].max(1e-9);
                }
                let call = equity * (self.pot + 2.0 * raise_to[at]) - raise_to[at];
                branch.raised[bucket] += chance * call.max(-bet);
            }
        }
        branch
    }
}
