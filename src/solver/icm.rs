//! The Independent Chip Model as the library offers it, with its input checked.

use super::error::{SolverError, refuse};
use crate::game::icm::equities;
use crate::game::{Chips, MAX_SEATS, Prize};

const MOST_PLAYERS: usize = 1000;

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

/// The prizes for so many `players`, with `others` at other tables. With no `payouts` there are none.
pub(crate) fn prizes(
    players: usize,
    payouts: &[f64],
    others: &[u64],
    bounties: &[f64],
) -> Result<Vec<Prize>, SolverError> {
    if payouts.is_empty() && others.is_empty() && bounties.is_empty() {
        return Ok(Vec::new());
    } else if payouts.is_empty() {
        refuse!("other stacks and bounties count only for prizes; give the payouts too");
    } else if players + others.len() > MOST_PLAYERS {
        refuse!("a tournament may have at most {MOST_PLAYERS} players left");
    } else if others.contains(&0) {
        refuse!("a player with no chips is out; leave that stack out of the others");
    }
    check_payouts(payouts, players + others.len())?;
    let mut prizes = vec![Prize::Places {
        payouts: payouts.to_vec(),
        others: others.iter().copied().map(Chips).collect(),
    }];
    if let Some(bounty) = bounties.iter().find(|it| !(0.0..=1e18).contains(*it)) {
        refuse!("a bounty of {bounty} is not an amount");
    } else if bounties.len() == players {
        let mut by_seat = [0.0; MAX_SEATS];
        by_seat[..players].copy_from_slice(bounties);
        prizes.push(Prize::Bounties(by_seat));
    } else if !bounties.is_empty() {
        let count = bounties.len();
        refuse!("give a bounty for each of the {players} players, not {count}");
    }
    Ok(prizes)
}

fn check_payouts(payouts: &[f64], players: usize) -> Result<(), SolverError> {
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
