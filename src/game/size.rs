//! The ways to state the size of a bet or raise, in a line and in a solver's list of sizes.

use std::fmt;

use super::{Amount, AmountError, Betting, Chips, Seat};

/// The size of a bet or raise. A new kind is a variant here, with an arm in each function of this file.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum BetSize {
    /// The player's total on the street, in the table's own unit: `12.5`.
    Plain(Amount),
    /// That total in big blinds: `2.5bb`.
    Blinds(f64),
    /// A percentage of the pot once the bet is called, on top of that bet: `33%`, or `pot`.
    Percent(f64),
    /// A multiple of the bet faced: `3x`.
    Times(f64),
    AllIn,
}

/// `amount` times `factor`, which counts to six decimals, so that a half chip always rounds up.
fn times(amount: Chips, factor: f64) -> Chips {
    const ONE: u128 = 1_000_000;
    let millionths = (factor * ONE as f64).round() as u64;
    let chips = (u128::from(amount.0) * u128::from(millionths) + ONE / 2) / ONE;
    Chips(chips.min(u128::from(u64::MAX / 2)) as u64)
}

impl BetSize {
    /// Reads a size that is in lower case.
    pub fn parse(text: &str) -> Option<BetSize> {
        let number = |suffix| {
            let number = text.strip_suffix(suffix)?.parse::<f64>().ok();
            number.filter(|number| (0.0..f64::INFINITY).contains(number))
        };
        match text {
            "pot" => Some(BetSize::Percent(100.0)),
            "a" | "allin" | "all-in" | "all_in" => Some(BetSize::AllIn),
            _ => (number("bb").map(BetSize::Blinds))
                .or_else(|| number("%").map(BetSize::Percent))
                .or_else(|| number("x").map(BetSize::Times))
                .or_else(|| text.parse().ok().map(BetSize::Plain)),
        }
    }

    /// The total on the street that it stands for when `seat` is to act, whether or not the rules
    /// allow that. A chip is the last of an amount's `decimals`.
    pub fn total(self, betting: &Betting, seat: Seat, decimals: u32) -> Result<Chips, AmountError> {
        let to_call = betting.to_call(seat);
        let faced = betting.bet(seat) + to_call;
        Ok(match self {
            BetSize::Plain(amount) => amount.chips(decimals)?,
            BetSize::Blinds(blinds) => times(betting.min_bet(), blinds),
            BetSize::Percent(percent) => faced + times(betting.pot() + to_call, percent / 100.0),
            BetSize::Times(multiple) => times(faced, multiple),
            BetSize::AllIn => betting.all_in_total(seat),
        })
    }
}

impl fmt::Display for BetSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            BetSize::Plain(amount) => write!(f, "{amount}"),
            BetSize::Blinds(blinds) => write!(f, "{blinds}bb"),
            BetSize::Percent(percent) => write!(f, "{percent}%"),
            BetSize::Times(multiple) => write!(f, "{multiple}x"),
            BetSize::AllIn => f.write_str("a"),
        }
    }
}
