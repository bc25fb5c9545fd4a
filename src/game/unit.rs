//! What one chip is worth at a table.

use serde::Serialize;

use super::{Amount, AmountError, Chips};
use crate::text::grouped;

/// What one chip is worth, as the decimals that amounts are written with: with 2, a chip is a cent.
///
/// A finer unit is the greater. In JSON it is the number of decimals.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(transparent)]
pub struct Unit(pub u32);

impl Unit {
    pub const WHOLE: Unit = Unit(0);
    /// Cents, or hundredths of a big blind.
    pub const CENT: Unit = Unit(2);

    /// The coarsest unit in which all of `amounts` are whole.
    pub fn common(amounts: impl IntoIterator<Item = Amount>) -> Unit {
        Unit(amounts.into_iter().map(Amount::decimals).fold(0, u32::max))
    }

    /// The chips that make 1: 100 for cents.
    pub fn scale(self) -> f64 {
        f64::from(10u32.pow(self.0))
    }

    /// What `chips` come to, which prints as `1.42`.
    pub fn amount(self, chips: Chips) -> Amount {
        Amount::of_chips(chips, self.0)
    }

    pub fn chips(self, amount: Amount) -> Result<Chips, AmountError> {
        amount.chips(self.0)
    }

    /// A gain or a loss of so many chips, as `+1,204.50`.
    pub fn signed(self, net: impl Into<i128>) -> String {
        let (net, one) = (net.into(), 10i128.pow(self.0));
        let sign = ["-", "", "+"][(net.signum() + 1) as usize];
        let whole = grouped(net.abs() / one);
        match self.0 as usize {
            0 => format!("{sign}{whole}"),
            places => format!("{sign}{whole}.{:0places$}", net.abs() % one),
        }
    }
}
