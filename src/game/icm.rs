//! What a tournament's stacks are worth in prizes, by the Independent Chip Model.
//!
//! Malmuth and Harville give each place to one of those left, in proportion to their chips. That is
//! the order in which clocks ring, if each rings at random at the rate of its stack. So a player's
//! equity is an integral over the time at which their clock rings, which takes no sum over orders.

use super::Chips;

/// The integral leaves out times that are less likely than `e` to the minus this.
const TAIL: f64 = 30.0;

/// Each player's expected prize. A player with no chips takes an even share of the last places.
pub fn equities(stacks: &[f64], payouts: &[f64]) -> Vec<f64> {
    let total: f64 = stacks.iter().sum();
    let rates = stacks.iter().filter(|&&stack| stack > 0.0);
    let rates: Vec<f64> = rates.map(|stack| stack / total).collect();
    let (prizes, last_prizes) = payouts.split_at(payouts.len().min(rates.len()));
    let places = prizes.len();

    // The trapezoid rule over the logarithm of time. The more places, the sharper the integrand.
    let step = 0.3 / (1.0 + places as f64 / 4.0).sqrt();
    let end = (TAIL / rates.iter().copied().fold(1.0, f64::min)).ln();
    let mut sums = vec![0.0; rates.len()];
    // Row `i` has the prize to expect, from each place on, once players from `i` on are counted.
    let mut ahead = vec![0.0; (rates.len() + 1) * (places + 1)];
    ahead[rates.len() * (places + 1)..][..places].copy_from_slice(prizes);
    let (mut rung, mut before) = (Vec::new(), vec![0.0; places]);
    for point in 0..((end + TAIL) / step) as usize + 1 {
        let time = (end - point as f64 * step).exp();
        rung.clear();
        rung.extend(rates.iter().map(|rate| -(-rate * time).exp_m1()));
        for (player, &rung) in rung.iter().enumerate().rev() {
            let (own, next) = ahead[player * (places + 1)..].split_at_mut(places + 1);
            for place in 0..places {
                own[place] = next[place] + rung * (next[place + 1] - next[place]);
            }
        }
        // The chance that so many of the players before this one have rung.
        before.fill(0.0);
        before[0] = 1.0;
        for (player, &rung) in rung.iter().enumerate() {
            let prizes = &ahead[(player + 1) * (places + 1)..];
            let prize: f64 = before.iter().zip(prizes).map(|(a, b)| a * b).sum();
            sums[player] += step * time * rates[player] * (1.0 - rung) * prize;
            for count in (1..places).rev() {
                before[count] += rung * (before[count - 1] - before[count]);
            }
            before[0] *= 1.0 - rung;
        }
    }

    let last_share = last_prizes.iter().sum::<f64>() / (stacks.len() - rates.len()).max(1) as f64;
    let mut sums = sums.into_iter();
    let equity = |&stack: &f64| match stack > 0.0 {
        true => sums.next().unwrap_or_default(),
        false => last_share,
    };
    stacks.iter().map(equity).collect()
}

/// The equities after a hand that took the stacks from `before` to `after`. Of those who lost all,
/// the one who began with more finishes higher.
pub(super) fn after_hand(before: &[Chips], after: &[f64], payouts: &[f64]) -> Vec<f64> {
    let mut equities = equities(after, payouts);
    let is_out = |player: &usize| after[*player] == 0.0;
    let out = || (0..after.len()).filter(is_out);
    let left = after.len() - out().count();
    for player in out() {
        let above = out()
            .filter(|&other| before[other] > before[player])
            .count();
        let level = out()
            .filter(|&other| before[other] == before[player])
            .count();
        let prizes = payouts.iter().skip(left + above).take(level);
        equities[player] = prizes.sum::<f64>() / level as f64;
    }
    equities
}
