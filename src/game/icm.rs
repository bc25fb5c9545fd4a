//! What a tournament's stacks are worth in prizes, by the Independent Chip Model.
//!
//! Malmuth and Harville give each place to one of those left, in proportion to their chips. That is
//! the order in which clocks ring, if each rings at random at the rate of its stack. So a player's
//! equity is an integral over the time at which their clock rings, which takes no sum over orders.

use super::{Chips, MAX_SEATS};

/// The integral leaves out times that are less likely than `e` to the minus this.
const TAIL: f64 = 30.0;
/// Where its variable starts, at which the time is as small as that.
const START: f64 = -3.3;

/// A point of the integral. All the chips together ring at a rate of 1.
#[derive(Debug, Clone, Copy)]
struct Point {
    time: f64,
    weight: f64,
}

impl Point {
    /// The trapezoid rule over the logarithm of time, with the early times squeezed as in Takahasi
    /// and Mori's double exponential rule. The more `places` are paid, the sharper the integrand.
    fn nth(number: usize, places: usize) -> Point {
        let step = 0.3 / (1.0 + places as f64 / 4.0).sqrt();
        let at = START + number as f64 * step;
        let squeeze = (-at).exp();
        let time = (at - squeeze).exp();
        let weight = step * time * (1.0 + squeeze);
        Point { time, weight }
    }

    /// The chance that a clock of this `rate` has rung.
    fn rung(self, rate: f64) -> f64 {
        -(-rate * self.time).exp_m1()
    }
}

/// Adds a player to `counts`, the chances that so many have rung.
fn count(counts: &mut [f64], rung: f64) {
    for count in (1..counts.len()).rev() {
        counts[count] += rung * (counts[count - 1] - counts[count]);
    }
    counts[0] *= 1.0 - rung;
}

/// The expected prize of each of `stacks` that has chips. Each point comes with the prize of a
/// player who rings then, after so many of these others.
fn integrate<'a>(
    stacks: &[f64],
    total: f64,
    points: impl Iterator<Item = (Point, &'a [f64])>,
) -> Vec<f64> {
    let rates = stacks.iter().filter(|&&stack| stack > 0.0);
    let rates: Vec<f64> = rates.map(|stack| stack / total).collect();
    let end = TAIL / rates.iter().copied().fold(1.0, f64::min);
    let mut sums = vec![0.0; rates.len()];
    let (mut rung, mut before, mut ahead) = (Vec::new(), Vec::new(), Vec::new());
    for (point, prizes) in points.take_while(|(point, _)| point.time < end) {
        let places = prizes.len().min(rates.len());
        // Row `i` has the prize to expect, from each place on, once players from `i` on are counted.
        ahead.resize((rates.len() + 1) * (places + 1), 0.0);
        ahead[rates.len() * (places + 1)..][..places].copy_from_slice(&prizes[..places]);
        rung.clear();
        rung.extend(rates.iter().map(|&rate| point.rung(rate)));
        for (player, &rung) in rung.iter().enumerate().rev() {
            let (own, next) = ahead[player * (places + 1)..].split_at_mut(places + 1);
            for place in 0..places {
                own[place] = next[place] + rung * (next[place + 1] - next[place]);
            }
        }
        before.clear();
        before.resize(places, 0.0);
        before[0] = 1.0;
        for (player, &rung) in rung.iter().enumerate() {
            let prizes = &ahead[(player + 1) * (places + 1)..];
            let prize: f64 = before.iter().zip(prizes).map(|(a, b)| a * b).sum();
            sums[player] += point.weight * rates[player] * (1.0 - rung) * prize;
            count(&mut before, rung);
        }
    }
    sums
}

/// Each player's expected prize. A player with no chips takes an even share of the last places.
pub fn equities(stacks: &[f64], payouts: &[f64]) -> Vec<f64> {
    let left = stacks.iter().filter(|&&stack| stack > 0.0).count();
    let (prizes, last_prizes) = payouts.split_at(payouts.len().min(left));
    let points = (0..).map(|number| (Point::nth(number, prizes.len()), prizes));
    let mut sums = integrate(stacks, stacks.iter().sum(), points).into_iter();
    let last_share = last_prizes.iter().sum::<f64>() / (stacks.len() - left).max(1) as f64;
    let equity = |&stack: &f64| match stack > 0.0 {
        true => sums.next().unwrap_or_default(),
        false => last_share,
    };
    stacks.iter().map(equity).collect()
}

/// The rest of a tournament, as one table sees it. The other players' stacks do not change in a
/// hand, so they are counted once, however many ways the hand can end.
#[derive(Debug, Default)]
pub(super) struct Field {
    payouts: Vec<f64>,
    others: usize,
    total: f64,
    /// Until the others have all rung or taken every prize: what a player who rings then can
    /// expect, after so many at the table.
    points: Vec<(Point, [f64; MAX_SEATS])>,
}

impl Field {
    /// The `others` beside a table that has this many `chips`.
    pub fn new(payouts: &[f64], others: &[Chips], chips: f64) -> Field {
        let total = chips + others.iter().map(|stack| stack.as_f64()).sum::<f64>();
        let rates: Vec<f64> = others.iter().map(|it| it.as_f64() / total).collect();
        let end = TAIL / rates.iter().copied().fold(1.0, f64::min);
        let mut points = Vec::new();
        loop {
            let point = Point::nth(points.len(), payouts.len());
            let mut counts = vec![0.0; payouts.len().min(others.len() + 1)];
            counts[0] = 1.0;
            (rates.iter()).for_each(|&rate| count(&mut counts, point.rung(rate)));
            let prizes = std::array::from_fn(|ahead| {
                let prizes = payouts.iter().skip(ahead);
                prizes.zip(&counts).map(|(a, b)| a * b).sum()
            });
            points.push((point, prizes));
            if point.time > end || counts.iter().sum::<f64>().ln() < -TAIL {
                return Field {
                    payouts: payouts.to_vec(),
                    others: others.len(),
                    total,
                    points,
                };
            }
        }
    }

    /// The table's equities after a hand that took its stacks from `before` to `after`. Of those
    /// who lost all, the one who began with more finishes higher.
    pub fn equities(&self, before: &[Chips], after: &[f64]) -> Vec<f64> {
        let known = self.points.iter().map(|(point, it)| (*point, &it[..]));
        let last = &self.points[self.points.len() - 1].1[..];
        let later = (self.points.len()..).map(|it| (Point::nth(it, self.payouts.len()), last));
        let later = later.take_while(|_| self.others < self.payouts.len());
        let mut sums = integrate(after, self.total, known.chain(later)).into_iter();

        let out = || (0..after.len()).filter(|&player| after[player] == 0.0);
        let left = self.others + sums.len();
        let equity = |player: usize| {
            if after[player] > 0.0 {
                return sums.next().unwrap_or_default();
            }
            let above = out().filter(|&it| before[it] > before[player]).count();
            let level = out().filter(|&it| before[it] == before[player]).count();
            let prizes = self.payouts.iter().skip(left + above).take(level);
            prizes.sum::<f64>() / level as f64
        };
        (0..after.len()).map(equity).collect()
    }
}
