//! One known hand against two or more random ones, with almost all of the variance taken out.
//!
//! First a [`Survey`] of every class of board adds up a guess at the hero's chances, exactly. Then
//! boards are sampled only to measure by how much the guess is off, which varies little.
//!
//! On a sampled board the other cards are shuffled and paired off as in a round-robin tournament,
//! so that each two cards meet once. A round is a random deal to some 22 seats, and every choice of
//! the opponents among those seats is scored at once, from how many seats lose and how many tie.

use std::ops::AddAssign;

use super::deck::{Cards, Deck};
use super::seeds::unit_rng;
use crate::equity::survey::{Chances, Sides, Standing, Survey};

use crate::equity::Method;
use crate::equity::boards::choose;
use crate::equity::job::Job;
use crate::equity::problem::Problem;
use crate::equity::report::Outcome;
use crate::equity::showdown::Showdown;
use crate::eval::vector::Strength;
use crate::simd::{LANES, kernel};

/// The boards in a unit of sampling, and the fewest such units from which the error is sound.
const BOARDS: u64 = 4 * LANES as u64;
const FEWEST_UNITS: u64 = 4;

pub(crate) struct VsRandom<'a> {
    problem: &'a Problem,
    seed: u64,
    trials: Option<u64>,
    survey: Survey<'a>,
    /// The hero's chances in one round, by the seats that lose to the hero and those that win.
    scores: Vec<[[f32; 4]; 32]>,
}

/// The shape of the round-robin.
impl Sides<'_> {
    fn seats(&self) -> usize {
        self.cards / 2
    }

    fn rounds(&self) -> usize {
        (self.cards - 1) | 1
    }

    /// A board counts for as many trials as it has deals with no hand in common.
    fn trials_per_board(&self) -> u64 {
        (self.rounds() * (self.seats() / self.opponents.len())) as u64
    }

    fn score(&self, worse: usize, better: usize) -> [f32; 4] {
        let Some(tying) = self.seats().checked_sub(worse + better) else {
            return [0.0; 4];
        };
        let opponents = self.opponents.len();
        let mut score = [0.0; 4];
        for ties in 0..=opponents.min(tying) {
            let ways = choose(tying, ties) * choose(worse, opponents - ties);
            let share = 1.0 / (ties + 1) as f64;
            let worth = [share, f64::from(ties == 0), 1.0, ties as f64];
            score = [0, 1, 2, 3].map(|at| score[at] + ways as f64 * worth[at]);
        }
        score.map(|ways| (ways / choose(self.seats(), opponents) as f64) as f32)
    }
}

impl<'a> VsRandom<'a> {
    /// None unless the spot is of this kind.
    pub fn cost(problem: &Problem, trials: Option<u64>, precision: Option<f64>) -> Option<f64> {
        let sides = Sides::new(problem).filter(|sides| sides.opponents.len() > 1)?;
        // The guess is off by a point or so.
        let for_precision = precision.map_or(f64::INFINITY, |points| points.powi(-2));
        let for_trials = trials.map_or(f64::INFINITY, |trials| {
            (trials / sides.trials_per_board()) as f64
        });
        let boards = for_precision
            .min(for_trials)
            .max((FEWEST_UNITS * BOARDS) as f64);
        Some(5e4 + Survey::cost(problem) + 800.0 * boards)
    }

    pub fn new(problem: &'a Problem, seed: u64, trials: Option<u64>) -> Option<Self> {
        let sides = Sides::new(problem)?;
        let scores = (0..=sides.seats())
            .map(|worse| std::array::from_fn(|better| sides.score(worse, better)))
            .collect();
        Some(VsRandom {
            problem,
            seed,
            trials,
            survey: Survey::new(problem, sides),
            scores,
        })
    }
}

#[derive(Default)]
pub(crate) struct Sums {
    /// Of the guess, over all boards.
    surveyed: Chances,
    /// Of how much the guess falls short, over the sampled boards; and of its square, for equity.
    shortfall: Chances,
    squared: f64,
    /// Of how often opponents split a pot that the hero loses, and of how many of them do.
    splits: [f64; 2],
}

impl AddAssign for Sums {
    fn add_assign(&mut self, other: Sums) {
        self.surveyed += other.surveyed;
        self.shortfall += other.shortfall;
        self.squared += other.squared;
        self.splits[0] += other.splits[0];
        self.splits[1] += other.splits[1];
    }
}

impl Job for VsRandom<'_> {
    type Tally = Sums;
    const METHOD: Method = Method::MonteCarlo;

    fn units(&self) -> u128 {
        let unit = BOARDS * self.survey.sides.trials_per_board();
        let sampling = self.trials.unwrap_or(u64::MAX).div_ceil(unit);
        self.survey.units() + u128::from(sampling.max(FEWEST_UNITS))
    }

    fn work(&self, unit: u64) -> Sums {
        if u128::from(unit) < self.survey.units() {
            return Sums {
                surveyed: self.survey.work(unit),
                ..Sums::default()
            };
        }
        play(self.problem.simd, self, &mut unit_rng(self.seed, unit))
    }

    fn outcome(&self, sums: &Sums, done: u64) -> Option<Outcome> {
        let units = done
            .checked_sub(self.survey.units() as u64)
            .filter(|&units| units >= FEWEST_UNITS)?;
        let trials = (units * BOARDS).saturating_mul(self.survey.sides.trials_per_board());
        let sampled = (units * BOARDS) as f64;
        let mut hero = sums.surveyed.times(1.0 / self.survey.boards() as f64);
        hero += sums.shortfall.times(1.0 / sampled);
        let spread = (sums.squared - sums.shortfall.0[0].powi(2) / sampled).max(0.0);
        let error = (spread / (sampled * (sampled - 1.0)) + (trials as f64).powi(-2)).sqrt();

        let trials = trials.min(self.trials.unwrap_or(u64::MAX));
        let mut outcome = Outcome::new(Method::MonteCarlo, trials, self.problem.players);
        let splits = sums.splits.map(|sum| sum / sampled);
        self.survey.sides.share(&mut outcome, hero, splits, error);
        Some(outcome)
    }
}

kernel! {
    fn play<V: Lanes>(sampler: &VsRandom<'_>, rng: &mut fastrand::Rng) -> Sums {
        let VsRandom { problem, survey, scores, .. } = sampler;
        let Survey { sides, guess, .. } = survey;
        let (rounds, seats) = (sides.rounds(), sides.seats());
        let mut deck = Deck::<V>::new(problem.deck, problem.board, rng);
        let mut shuffled = [Cards::<V>::none(); 50];
        let mut cards = [[V::zero(); 2]; 45];
        let mut hands = [Strength::<V>::zero(); 22];
        let mut sums = Sums::default();

        for _ in 0..BOARDS as usize / LANES {
            deck.gather(0);
            deck.fill(&mut shuffled[..problem.deck.len()]);
            let (to_come, rest) = shuffled.split_at(problem.to_come());
            let board = deck.board(to_come);
            let [high, low] = sides.hero.cards();
            let hero = board.with([Cards::splat(high), Cards::splat(low)]).strength();
            for (card, &dealt) in cards.iter_mut().zip(rest) {
                *card = [dealt.rank, board.suited(dealt)];
            }

            let (mut all, mut scored) = (Standing::<V>::zero(), [[0.0_f32; 4]; LANES]);
            let (mut splits, mut splitting) = (V::zero(), V::zero());
            for round in 0..rounds {
                let mut standing = Standing::<V>::zero();
                let (mut up, mut down) = (round, round);
                for (seat, hand) in hands[..seats].iter_mut().enumerate() {
                    // Cards sit on a circle and pair off across it. An even deck's last card takes the one left over.
                    up = if up + 1 == rounds { 0 } else { up + 1 };
                    down = if down == 0 { rounds - 1 } else { down - 1 };
                    let (a, b) = if 2 * seat + 1 == rounds { (round, rounds) } else { (up, down) };
                    let with_first = board.hands.with(cards[a][0], cards[a][1]);
                    *hand = with_first.with(cards[b][0], cards[b][1]).strength();
                    standing.worse = standing.worse.count(hero.beats(*hand));
                    standing.better = standing.better.count(hand.beats(hero));
                }
                all.worse = all.worse + standing.worse;
                all.better = all.better + standing.better;
                let (worse, better) = (standing.worse.row(), standing.better.row());
                for (lane, sum) in scored.iter_mut().enumerate() {
                    let score =
                        scores[usize::from(worse.0[lane])][usize::from(better.0[lane] % 32)];
                    for at in 0..4 {
                        sum[at] += score[at];
                    }
                }
                let showdown = Showdown::of(&hands[..sides.opponents.len()]);
                let split = V::both(showdown.split(), showdown.best.beats(hero));
                splits = splits.count(split);
                splitting = splitting + showdown.winners.when(split);
            }

            let (worse, better, per_round) =
                (all.worse.row(), all.better.row(), 1.0 / rounds as f64);
            for (lane, &[a, b, c, d]) in scored.iter().enumerate() {
                let mut shortfall =
                    Chances([a.into(), b.into(), c.into(), d.into()]).times(per_round);
                shortfall += guess.chances(worse.0[lane], better.0[lane]).times(-1.0);
                sums.shortfall += shortfall;
                sums.squared += shortfall.0[0] * shortfall.0[0];
            }
            sums.splits[0] += f64::from(splits.sum()) * per_round;
            sums.splits[1] += f64::from(splitting.sum()) * per_round;
        }
        sums
    }
}
