//! From actions to ranges during a hand, and from a finished hand to habits.

use super::belief::Learning;
use super::model::Model;
use super::notes::{Deed, Notes, Turn};
use super::tiers::{ByTier, PREFLOP_SHARES, TIERS, Weights, minus, normalized, possible, times};
use crate::cards::{CardSet, Combo};
use crate::eval::evaluate;
use crate::game::{Seat, Street};

/// How likely a hand that beats every one shown is to have gone unseen all the same.
const UNSEEN_WINNER: f32 = 0.1;

fn answered(yes: bool, chances: ByTier) -> ByTier {
    if yes {
        chances
    } else {
        minus(&[1.0; TIERS], &chances)
    }
}

/// Narrows `range` by how likely each tier was to do what was done, street by street.
fn narrow(range: &mut Weights, notes: &Notes, evidence: impl Iterator<Item = (Street, ByTier)>) {
    let mut by_street: [Option<ByTier>; 4] = [None; 4];
    for (street, likelihood) in evidence {
        let so_far = &mut by_street[street as usize];
        let joint = times(&so_far.unwrap_or([1.0; TIERS]), &likelihood);
        // Only ratios matter. Rescaling keeps a long raising war from underflowing.
        let most = joint
            .iter()
            .fold(f32::MIN_POSITIVE, |most, &chance| most.max(chance));
        *so_far = Some(joint.map(|chance| (chance / most).max(1e-5)));
    }
    for (street, likelihood) in Street::ALL.into_iter().zip(by_street) {
        if let Some(likelihood) = likelihood
            && let Some(tiers) = notes.tiers(street)
        {
            tiers.narrow(range, &likelihood);
        }
    }
}

/// The part of `range` with which a player of `model` takes these `turns`.
pub fn range_after(turns: &[Turn], model: &Model, notes: &Notes, mut range: Weights) -> Weights {
    let evidence = turns.iter().flat_map(|turn| {
        turn.choices().into_iter().map(|(choice, yes)| {
            (
                turn.spot.street,
                answered(yes, model.chances(&turn.spot, choice)),
            )
        })
    });
    narrow(&mut range, notes, evidence);
    range
}

/// What the end of the hand says of the cards in `seat`, apart from its actions.
fn revealed(seat: Seat, notes: &Notes) -> Weights {
    let board: CardSet = notes.board.iter().collect();
    let fits = |hole: &Combo| !hole.set().intersects(board);
    if let Some(hole) = notes.seats[seat.index()].shown.filter(fits) {
        let mut range = [0.0; Combo::COUNT];
        range[hole.index()] = 1.0;
        return range;
    }
    let mut range = possible(board);
    // Learning from shown winners but not from mucked losers would make everyone look honest.
    if board.len() == 5 && !notes.folded.contains(seat) {
        let shown = notes
            .seats
            .iter()
            .filter_map(|other| other.shown.filter(fits));
        if let Some(best) = shown.map(|hole| evaluate(hole.set() | board)).max() {
            for combo in Combo::all().iter().filter(|combo| fits(combo)) {
                if evaluate(combo.set() | board) > best {
                    range[combo.index()] = UNSEEN_WINNER;
                }
            }
        }
    }
    range
}

/// Teaches `model` the finished hand of `seat`.
pub fn learn(model: &mut Model, seat: Seat, notes: &Notes, learning: Learning) {
    let turns: Vec<Turn> = notes.turns(seat).collect();
    if turns.is_empty() {
        return;
    }
    count(model, &turns);
    let mut choices = Vec::new();
    for turn in &turns {
        for (choice, yes) in turn.choices() {
            let likelihood = answered(yes, model.evident_chances(&turn.spot, choice));
            choices.push((&turn.spot, choice, yes, likelihood));
        }
    }
    let evidence = || {
        choices
            .iter()
            .map(|&(spot, .., likelihood)| (spot.street, likelihood))
    };
    // Most hands are folded before the flop, and those need no work combo by combo.
    let folded_early = turns.len() <= 3
        && turns
            .last()
            .is_some_and(|turn| turn.spot.street == Street::Preflop && turn.deed == Deed::Folded);
    let range = (!folded_early).then(|| {
        let mut range = revealed(seat, notes);
        narrow(&mut range, notes, evidence());
        range
    });

    for same_street in choices.chunk_by(|a, b| a.0.street == b.0.street) {
        let shares = match range
            .as_ref()
            .map(|range| (range, notes.tiers(same_street[0].0.street)))
        {
            None => normalized(
                &evidence().fold(*PREFLOP_SHARES, |shares, (_, likelihood)| {
                    times(&shares, &likelihood)
                }),
            ),
            Some((range, Some(tiers))) => tiers.shares(range),
            Some((_, None)) => continue,
        };
        for &(spot, choice, yes, likelihood) in same_street {
            // A choice is judged against the range that all the *other* evidence leaves.
            let otherwise = std::array::from_fn(|tier| shares[tier] / likelihood[tier]);
            model.learn(spot, choice, yes, &otherwise, learning);
        }
    }
}

/// Updates the plain counts.
fn count(model: &mut Model, turns: &[Turn]) {
    let mut played = None;
    for &Turn { spot, deed } in turns {
        let raised = matches!(deed, Deed::Raised(_));
        model.aggression.count(raised);
        if let Deed::Raised(pots) = deed {
            model.learn_size(spot.street, pots);
        }
        if spot.street == Street::Preflop {
            *played.get_or_insert(false) |= raised || (spot.to_call > 0.0 && deed != Deed::Folded);
        } else if spot.to_call > 0.0 {
            model.folding.count(deed == Deed::Folded);
        }
    }
    if let Some(played) = played {
        model.looseness.count(played);
    }
}
