//! Seeding, so that an estimate does not depend on how its work is shared out.

/// The random numbers of one unit of work.
pub(super) fn unit_rng(seed: u64, unit: u64) -> fastrand::Rng {
    // Mixing twice keeps the streams of neighbouring seeds and units apart.
    let mix = |word: u64| fastrand::Rng::with_seed(word).u64(..);
    fastrand::Rng::with_seed(mix(mix(seed) ^ unit))
}
