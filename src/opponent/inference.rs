//! From actions to ranges during a hand, and from a finished hand to tendencies.

use std::ops::RangeBounds;

use super::belief::Learning;
use super::model::{ActionHistory, Facing, Model, answered};
use super::observed::{Observation, Observed, Response};
use super::tiers::{ByTier, PREFLOP_SHARES, TIERS, Tiers, Weights, normalized, possible, times};
use crate::cards::{CardSet, Combo};
use crate::eval::evaluate;
use crate::game::{BettingRound, Board, Hand, MAX_SEATS, Seat, Spot, Street};

/// How likely a hand that beats every one shown is to have gone unseen all the same.
const UNSEEN_WINNER: f32 = 0.1;

/// A model of each seat, and the hand in which they are followed.
pub struct Opponents {
    models: Vec<Model>,
    observed: Observed,
}

impl Default for Opponents {
    /// A table of strangers.
    fn default() -> Opponents {
        Opponents {
            models: vec![Model::default(); MAX_SEATS],
            observed: Observed::default(),
        }
    }
}

impl Opponents {
    /// Turns to the hand with this `board` and these `rounds`.
    pub fn see(&mut self, board: &Board, rounds: &[BettingRound]) {
        self.observed.see(board, rounds);
    }

    /// The same for a `spot`. If its hand is only a likely one, who bet and who checked on earlier streets
    /// is no evidence.
    pub fn see_evidence(&mut self, spot: &Spot) {
        self.see(spot.board(), &spot.hand().rounds());
        if spot.is_inferred {
            self.observed.doubt_before(spot.street());
        }
    }

    /// Learns from a finished `hand` how all but the `hero` play.
    pub fn learn(&mut self, hand: &Hand, hero: Option<Seat>, learning: Learning) {
        self.see(hand.board(), &hand.rounds());
        for seat in hand.betting().dealt().iter().filter(|&it| Some(it) != hero) {
            let model = &mut self.models[seat.index()];
            learn(model, seat, hand, &self.observed, learning);
        }
    }

    /// Takes the player in `seat` for a stranger again.
    pub fn forget(&mut self, seat: Seat) {
        self.models[seat.index()] = Model::default();
    }

    pub fn model(&self, seat: Seat) -> &Model {
        &self.models[seat.index()]
    }

    pub fn history(&self, seat: Seat) -> ActionHistory {
        self.observed.histories[seat.index()]
    }

    pub fn tiers(&self, street: Street) -> &Tiers {
        self.observed.tiers(street)
    }

    /// The part of `range` with which `seat` does what it did on these `streets`.
    pub fn narrowed(
        &self,
        seat: Seat,
        streets: impl RangeBounds<Street>,
        mut range: Weights,
    ) -> Weights {
        let turns = (self.observed.turns(seat)).filter(|it| streets.contains(&it.facing.street));
        let evidence = turns.flat_map(|turn| {
            turn.choices().into_iter().map(|(choice, yes)| {
                let chances = self.model(seat).chances(&turn.facing, choice);
                (turn.facing.street, answered(yes, chances))
            })
        });
        narrow(&mut range, &self.observed, evidence);
        range
    }

    /// How often each combo folds if it faces a bet, checks or calls, and bets each of `raises`, which are
    /// in pots, if `seat` follows its model for a `share` of the time.
    pub fn frequencies(
        &self,
        seat: Seat,
        facing: &Facing,
        raises: &[f32],
        share: f32,
    ) -> Vec<Weights> {
        let by_combo = |chances: ByTier| {
            let mut weights = [share; Combo::COUNT];
            self.tiers(facing.street).narrow(&mut weights, &chances);
            weights
        };
        let actions = self.model(seat).actions(facing, raises);
        actions.into_iter().map(by_combo).collect()
    }
}

/// Narrows `range` by how likely each tier was to do what was done, street by street.
fn narrow(
    range: &mut Weights,
    observed: &Observed,
    evidence: impl Iterator<Item = (Street, ByTier)>,
) {
    let mut by_street: [Option<ByTier>; 4] = [None; 4];
    for (street, likelihood) in evidence {
        let so_far = &mut by_street[street as usize];
        let joint = times(&so_far.unwrap_or([1.0; TIERS]), &likelihood);
        // Only ratios matter. Rescaling keeps a long raising war from underflowing.
        let most = joint.into_iter().fold(f32::MIN_POSITIVE, f32::max);
        *so_far = Some(joint.map(|chance| (chance / most).max(1e-5)));
    }
    for (street, likelihood) in Street::ALL.into_iter().zip(by_street) {
        if let Some(likelihood) = likelihood {
            observed.tiers(street).narrow(range, &likelihood);
        }
    }
}

/// What the end of the hand says of the cards in `seat`, apart from its actions.
fn revealed(seat: Seat, hand: &Hand) -> Weights {
    let board: CardSet = hand.board().iter().collect();
    if let Some(hole) = hand.combo(seat) {
        let mut range = [0.0; Combo::COUNT];
        range[hole.index()] = 1.0;
        return range;
    }
    let mut range = possible(board);
    // Learning from shown winners but not from mucked losers would make everyone look honest.
    if board.len() == 5 && hand.live().contains(seat) {
        let shown = hand.shown().iter().filter_map(|it| hand.combo(it));
        if let Some(best) = shown.map(|hole| evaluate(hole.set() | board)).max() {
            for combo in Combo::without(board) {
                if evaluate(combo.set() | board) > best {
                    range[combo.index()] = UNSEEN_WINNER;
                }
            }
        }
    }
    range
}

fn learn(model: &mut Model, seat: Seat, hand: &Hand, observed: &Observed, learning: Learning) {
    let turns: Vec<Observation> = observed.turns(seat).copied().collect();
    if turns.is_empty() {
        return;
    }
    count(model, &turns);
    let mut choices = Vec::new();
    for turn in &turns {
        for (choice, yes) in turn.choices() {
            let likelihood = answered(yes, model.evident_chances(&turn.facing, choice));
            choices.push((&turn.facing, choice, yes, likelihood));
        }
    }
    let evidence = || (choices.iter()).map(|&(facing, .., likelihood)| (facing.street, likelihood));
    // Most hands are folded before the flop, and those need no work combo by combo.
    let folded_early = turns.len() <= 3
        && turns.last().is_some_and(|turn| {
            turn.facing.street == Street::Preflop && turn.response == Response::Folded
        });
    let range = (!folded_early).then(|| {
        let mut range = revealed(seat, hand);
        narrow(&mut range, observed, evidence());
        range
    });

    for same_street in choices.chunk_by(|a, b| a.0.street == b.0.street) {
        let shares = match &range {
            None => normalized(&evidence().fold(*PREFLOP_SHARES, |all, it| times(&all, &it.1))),
            Some(range) => observed.tiers(same_street[0].0.street).shares(range),
        };
        for &(facing, choice, yes, likelihood) in same_street {
            // A choice is judged against the range that all the *other* evidence leaves.
            let otherwise = std::array::from_fn(|tier| shares[tier] / likelihood[tier]);
            model.learn(facing, choice, yes, &otherwise, learning);
        }
    }
}

/// Updates the plain counts.
fn count(model: &mut Model, turns: &[Observation]) {
    let mut played = None;
    for turn in turns {
        let (facing, response) = (turn.facing, turn.response);
        let raised = matches!(response, Response::Raised(_));
        model.aggression.count(raised);
        if let Response::Raised(pots) = response {
            model.learn_size(facing.street, pots);
        }
        if facing.street == Street::Preflop {
            *played.get_or_insert(false) |=
                raised || (facing.to_call > 0.0 && response != Response::Folded);
        } else if facing.to_call > 0.0 {
            model.folding.count(response == Response::Folded);
        }
    }
    if let Some(played) = played {
        model.looseness.count(played);
    }
}
