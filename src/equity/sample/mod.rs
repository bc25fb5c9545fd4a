//! Monte Carlo: whole deals for any spot, or a far sharper estimate for one hand against random ones.

mod dealer;
mod deals;
mod deck;
mod field;

mod tilt;

pub(super) use deals::Deals;
pub(super) use field::Field;

/// The random numbers of one unit of work.
fn unit_rng(seed: u64, unit: u64) -> fastrand::Rng {
    // Mixing twice keeps the streams of neighbouring seeds and units apart.
    let mix = |word: u64| fastrand::Rng::with_seed(word).u64(..);
    fastrand::Rng::with_seed(mix(mix(seed) ^ unit))
}
