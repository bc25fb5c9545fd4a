//! What is assumed of a stranger: a sound player, who bluffs now and then and defends about as
//! often as a bet's size demands.
//!
//! Each row is one feature of a spot, in the order of `Facing::features`. Its pairs are the mean and
//! the standard deviation of that feature's effect on a curve's threshold, floor and ceiling.
//! A threshold of 0 admits the better half of all hands, 1.4 the best 20% and 3 the best 5%. Floor
//! and ceiling are log-odds: -3 is 5%, -1.7 is 15% and 1.1 is 75%.

use super::belief::{FEATURES, Prior};

pub struct CurvePrior {
    pub threshold: Prior,
    pub floor: Prior,
    pub ceiling: Prior,
}

const fn columns(rows: [[(f32, f32); 3]; FEATURES]) -> CurvePrior {
    let blank = [(0.0, 0.0); FEATURES];
    let mut prior = CurvePrior {
        threshold: blank,
        floor: blank,
        ceiling: blank,
    };
    let mut row = 0;
    while row < FEATURES {
        [prior.threshold[row], prior.floor[row], prior.ceiling[row]] = rows[row];
        row += 1;
    }
    prior
}

#[rustfmt::skip]
pub static PREFLOP_STAY: CurvePrior = columns([
    [(-0.9, 1.2),  (-4.0, 1.5), (4.5, 1.2)],  // always
    [(-0.4, 0.7),  (0.0, 0.6),  (0.0, 0.4)],  // the pot is raised
    [(-0.1, 0.4), (0.0, 0.5),  (0.0, 0.3)],  // and reraised
    [(0.65, 0.35), (-0.4, 0.4), (0.0, 0.2)],  // the bet in big blinds (log)
    [(0.5, 0.7),   (0.0, 0.6),  (0.0, 0.3)],  // the share of the stack to call (root)
    [(2.0, 1.5),   (0.0, 0.8),  (0.0, 0.3)],  // the pot odds
    [(0.4, 0.3),   (0.0, 0.2),  (0.0, 0.1)],  // the players still in (log)
    [(0.75, 0.5),  (0.0, 0.3),  (0.0, 0.1)],  // the players dealt in (log)
    [(-0.1, 0.5), (0.0, 0.8),  (0.0, 0.3)],  // they raised before
    [(-0.3, 0.6),  (0.5, 0.8),  (0.0, 0.3)],  // they put chips in by choice before
    [(-2.5, 1.0), (1.0, 1.2),   (0.0, 0.1)],  // the call is a bargain
    [(0.0, 0.2),   (0.0, 0.1),  (0.0, 0.1)],  // the depth of the stack (log)
]);

#[rustfmt::skip]
pub static PREFLOP_RAISE: CurvePrior = columns([
    [(0.4, 1.3),  (-3.8, 1.5), (1.5, 1.2)],  // always
    [(0.9, 0.9),  (-0.3, 0.9), (0.0, 0.6)],  // the pot is raised
    [(0.8, 0.5),  (-0.8, 0.6), (0.0, 0.6)],  // and reraised
    [(0.5, 0.4),  (-0.2, 0.4), (0.0, 0.3)],  // the bet in big blinds (log)
    [(0.0, 0.6),  (0.0, 0.5),  (0.0, 0.5)],  // the share of the stack to call (root)
    [(0.0, 0.8),  (0.0, 0.5),  (0.0, 0.3)],  // the pot odds
    [(0.35, 0.3), (-0.2, 0.2), (0.0, 0.1)],  // the players still in (log)
    [(0.5, 0.5),  (0.0, 0.3),  (0.0, 0.2)],  // the players dealt in (log)
    [(0.0, 0.5),  (0.0, 0.7),  (0.0, 0.5)],  // they raised before
    [(0.2, 0.5),  (0.0, 0.7),  (0.0, 1.0)],  // they put chips in by choice before
    [(1.2, 0.8),  (0.0, 0.6),  (0.0, 0.5)],  // checking is free
    [(0.2, 0.2),  (0.0, 0.2),  (0.0, 0.2)],  // the depth of the stack (log)
]);

#[rustfmt::skip]
pub static POSTFLOP_STAY: CurvePrior = columns([
    [(0.2, 1.0),  (-3.3, 1.5), (4.5, 1.2)],  // always
    [(0.1, 0.3),  (0.0, 0.4),  (0.0, 0.2)],  // the turn
    [(0.15, 0.4), (-0.4, 0.6), (0.0, 0.2)],  // the river
    [(-1.6, 0.9), (1.2, 1.2),  (0.0, 0.1)],  // the call is a bargain
    [(0.3, 0.5),  (0.0, 0.7),  (0.0, 0.3)],  // facing a raise
    [(0.5, 0.35), (-0.4, 0.4), (0.0, 0.1)],  // the bet in pots (log)
    [(0.3, 0.7),  (0.0, 0.6),  (0.0, 0.3)],  // the share of the stack to call (root)
    [(0.1, 0.15), (0.0, 0.2),  (0.0, 0.1)],  // the pot in big blinds (log)
    [(0.35, 0.35),(0.0, 0.3),  (0.0, 0.1)],  // the players still in (log)
    [(-0.1, 0.3), (0.0, 0.6),  (0.0, 0.2)],  // their last action was a bet or raise
    [(0.0, 0.4),  (0.3, 0.7),  (0.0, 0.2)],  // they put chips in since the flop
    [(0.0, 0.25), (0.0, 0.3),  (0.0, 0.1)],  // they act last
]);

#[rustfmt::skip]
pub static POSTFLOP_RAISE: CurvePrior = columns([
    [(1.0, 1.0),  (-2.4, 1.4), (1.0, 1.1)],  // always
    [(0.0, 0.3),  (-0.1, 0.5), (0.0, 0.6)],  // the turn
    [(0.1, 0.4),  (-0.2, 0.6), (0.3, 0.8)],  // the river
    [(1.4, 0.8),  (-1.3, 1.0), (-0.3, 0.9)], // facing a bet
    [(0.6, 0.6),  (-0.5, 0.7), (0.0, 0.6)],  // facing a raise
    [(0.25, 0.3), (-0.2, 0.3), (0.0, 0.2)],  // the bet in pots (log)
    [(0.0, 0.6),  (0.0, 0.5),  (0.0, 0.5)],  // the share of the stack to call (root)
    [(0.2, 0.25), (-0.1, 0.25),(0.0, 0.2)],  // the pot in big blinds (log)
    [(0.35, 0.35),(-0.6, 0.5), (0.0, 0.2)],  // the players still in (log)
    [(-0.2, 0.4), (0.7, 0.9),  (0.3, 0.5)],  // their last action was a bet or raise
    [(0.1, 0.3),  (-0.2, 0.6), (0.0, 0.4)],  // they put chips in since the flop
    [(-0.2, 0.3), (0.3, 0.6),  (0.4, 0.6)],  // they act last
]);

#[rustfmt::skip]
pub static SIZE: CurvePrior = columns([
    [(1.6, 0.8),  (0.0, 1.2),  (0.6, 1.2)],  // always
    [(0.0, 0.6),  (0.0, 1.2),  (0.0, 1.2)],  // past small
    [(1.0, 0.8),  (-3.4, 1.4), (-2.0, 1.4)], // past medium
    [(1.4, 0.8),  (-1.4, 1.4), (-0.4, 1.4)], // past large
    [(0.0, 0.6),  (0.8, 1.2),  (0.6, 1.2)],  // past small, before the flop
    [(0.0, 0.6),  (-0.4, 1.2), (0.0, 1.2)],  // past medium, before the flop
    [(0.0, 0.6),  (-0.4, 1.2), (0.0, 1.2)],  // past large, before the flop
    [(0.0, 0.5),  (0.0, 0.7),  (0.0, 0.7)],  // it is a raise
    [(0.0, 0.4),  (0.0, 0.5),  (0.0, 0.5)],  // the pot in big blinds (log)
    [(0.5, 0.3),  (-0.8, 0.4), (-0.5, 0.4)], // past medium or large: the stack in pots (log)
    [(0.0, 0.3),  (0.0, 0.5),  (0.0, 0.5)],  // the river
    [(-1.0, 0.8), (3.0, 1.2),  (2.0, 1.2)],  // before the flop with a short stack
]);
