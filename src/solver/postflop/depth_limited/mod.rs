//! The later streets of a depth-limited game.
//!
//! The first street is played with the real hands. The later ones are played out too, with bets and
//! raises, but by buckets of hands on kinds of card. A vector has a lane for each of sixteen kinds
//! of next card, and a bucket takes the place of a block of hands.

mod buckets;
mod clusters;
mod later;
mod strengths;

pub(super) use buckets::Buckets;
pub(super) use later::Later;
