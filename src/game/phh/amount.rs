//! Amounts as histories write them, which may have decimals.

use crate::game::Chips;

/// The most decimals that count. Beyond them lies only floating-point noise.
pub const MAX_DECIMALS: u32 = 6;
/// The most chips in a stack or a bet, which a float still holds exactly.
pub(super) const MAX_CHIPS: u64 = 1_000_000_000_000_000;

/// A number of millionths.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Amount(u128);

impl Amount {
    /// `None` unless `value` is finite and not negative.
    pub fn new(value: f64) -> Option<Amount> {
        let one = 10u128.pow(MAX_DECIMALS);
        let fraction = (value.fract() * one as f64).round() as u128;
        (value.is_finite() && value >= 0.0)
            .then(|| Amount(u128::from(value as u64) * one + fraction))
    }

    /// How many decimals it needs: none, or at least those of a cent.
    pub fn decimals(self) -> u32 {
        let fits = |&decimals: &u32| self.0.is_multiple_of(10u128.pow(MAX_DECIMALS - decimals));
        let mut candidates = [0].into_iter().chain(2..MAX_DECIMALS);
        candidates.find(fits).unwrap_or(MAX_DECIMALS)
    }

    /// The amount in units of the last of `decimals`, unless that is over [`MAX_CHIPS`].
    pub fn chips(self, decimals: u32) -> Result<Chips, &'static str> {
        match u64::try_from(self.0 / 10u128.pow(MAX_DECIMALS - decimals)) {
            Ok(chips @ ..=MAX_CHIPS) => Ok(Chips(chips)),
            _ => Err("the amount is over the limit of 10^15 of the smallest unit"),
        }
    }
}
