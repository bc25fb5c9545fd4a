//! What a tournament's stacks are worth in prizes, by the Independent Chip Model.
//!
//! Malmuth and Harville give each place to one of those left, in proportion to their chips. That is
//! the order in which clocks ring, if each rings at random at the rate of its stack. So a player's
//! equity is an integral over the time at which their clock rings, which takes no sum over orders.

use super::error::{SolverError, refuse};

const MOST_PLAYERS: usize = 1000;
/// The integral leaves out times that are less likely than `e` to the minus this.
const TAIL: f64 = 30.0;

/// Each player's expected prize. `payouts` are for first place, second place and so on; a player
/// with no chips takes an even share of the last places.
///
/// ```
/// let equities = railbird::solver::icm(&[5000.0, 3000.0, 2000.0], &[50.0, 30.0, 20.0])?;
/// assert!((equities[0] - 38.3929).abs() < 1e-4);
/// # Ok::<(), railbird::solver::SolverError>(())
/// ```
pub fn icm(stacks: &[f64], payouts: &[f64]) -> Result<Vec<f64>, SolverError> {
    let players = stacks.len();
    if !(2..=MOST_PLAYERS).contains(&players) {
        refuse!("give the stacks of 2 to {MOST_PLAYERS} players, not {players}");
    }
    if let Some(stack) = stacks.iter().find(|it| !(0.0..=1e18).contains(*it)) {
        refuse!("a stack of {stack} is not an amount of chips");
    }
    if stacks.iter().all(|&stack| stack == 0.0) {
        refuse!("no player has any chips");
    }
    check_payouts(payouts, players)?;
    Ok(equities(stacks, payouts))
}

pub(crate) fn check_payouts(payouts: &[f64], players: usize) -> Result<(), SolverError> {
    if let Some(prize) = payouts.iter().find(|it| !(0.0..=1e18).contains(*it)) {
        refuse!("a payout of {prize} is not an amount");
    }
    if payouts.iter().all(|&prize| prize == 0.0) {
        refuse!("no place is paid; give the payouts from first place down");
    }
    if payouts.iter().skip(players).any(|&prize| prize > 0.0) {
        let places = payouts.len();
        refuse!(
            "{places} places are paid but {players} players are left; give only the prizes still to be won"
        );
    }
    if let Some(at) = payouts.windows(2).position(|pair| pair[0] < pair[1]) {
        refuse!(
            "place {} pays more than place {}; give the payouts from first place down",
            at + 2,
            at + 1
        );
    }
    Ok(())
}

fn equities(stacks: &[f64], payouts: &[f64]) -> Vec<f64> {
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
pub(crate) fn after_hand(before: &[f64], after: &[f64], payouts: &[f64]) -> Vec<f64> {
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
