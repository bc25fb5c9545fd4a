//! The bets and raises that a player may choose from.

use serde::{Deserialize, Serialize};

use crate::solver::error::{SolverError, refuse};
use crate::text::quote;

/// Sizes are kept in millionths, so that a half chip always rounds up.
const ONE: u64 = 1_000_000;
/// The most pots that a bet may be, and the greatest multiple of a raise.
const LARGEST: f64 = 1000.0;
/// The most sizes in one list.
const MOST: usize = 29;
/// Those sizes, a fold, a call and an all-in that a threshold adds.
pub(super) const MOST_ACTIONS: usize = MOST + 3;

/// A list of sizes: percentages of the pot for bets, or multiples of the bet faced for raises.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Sizes {
    /// Millionths of the pot, or of the bet faced.
    millionths: Vec<u32>,
    all_in: bool,
}

/// What a list of sizes is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wager {
    Bet,
    Raise,
}

impl Wager {
    /// The sign that may follow a size, and the number that stands for the whole pot or bet.
    fn unit(self) -> (char, f64) {
        match self {
            Wager::Bet => ('%', 100.0),
            Wager::Raise => ('x', 1.0),
        }
    }

    /// Reads one size, such as `33`, `33%` or `2.5x`, into millionths.
    pub(super) fn parse(self, word: &str) -> Result<u32, SolverError> {
        let (sign, whole) = self.unit();
        let digits = word.strip_suffix([sign, sign.to_ascii_uppercase()]);
        let number = digits.unwrap_or(word).parse::<f64>().ok();
        let word = quote(word);
        let Some(size) = number.filter(|n| n.is_finite()).map(|n| n / whole) else {
            match self {
                Wager::Bet => refuse!(
                    "{word} is not a bet size; write percentages of the pot such as 33,75, a for all in, or none"
                ),
                Wager::Raise => refuse!(
                    "{word} is not a raise size; write multiples of the bet such as 2.5,4, a for all in, or none"
                ),
            }
        };
        match self {
            Wager::Bet if size < 0.01 => refuse!(
                "a bet of {word} is under 1% of the pot; sizes are percentages, so half the pot is 50"
            ),
            Wager::Raise if size <= 1.0 => refuse!(
                "a raise of {word} is no more than the bet; sizes are multiples of it, such as 2.5"
            ),
            _ if size > LARGEST => {
                refuse!(
                    "{word} is over {}{sign}; write a for all in",
                    LARGEST * whole
                )
            }
            _ => Ok((size * ONE as f64).round() as u32),
        }
    }
}

/// `millionths` of `amount`, rounded half up.
pub(super) fn part_of(amount: u64, millionths: u32) -> u64 {
    let exact = u128::from(amount) * u128::from(millionths);
    ((exact + u128::from(ONE / 2)) / u128::from(ONE)) as u64
}

impl Sizes {
    /// Reads a list such as `33,75,a`, or `none`.
    pub(crate) fn parse(wager: Wager, text: &str) -> Result<Sizes, SolverError> {
        let is_gap = |c: char| c == ',' || c == ';' || c.is_whitespace();
        let words: Vec<_> = text.split(is_gap).filter(|word| !word.is_empty()).collect();
        let mut sizes = Sizes::default();
        match words[..] {
            [] => refuse!("no size is given; write none for no size"),
            [word] if word.eq_ignore_ascii_case("none") => return Ok(sizes),
            _ if words.len() > MOST => refuse!("a list may have at most {MOST} sizes"),
            _ => {}
        }
        for word in words {
            match word.to_ascii_lowercase().as_str() {
                "a" | "allin" | "all-in" | "all_in" => sizes.all_in = true,
                "none" => refuse!("none cannot stand beside other sizes"),
                _ => sizes.millionths.push(wager.parse(word)?),
            }
        }
        Ok(sizes)
    }

    /// Each size's part of `amount`, with `u64::MAX` for all in.
    pub(super) fn of(&self, amount: u64) -> impl Iterator<Item = u64> {
        let parts = self
            .millionths
            .iter()
            .map(move |&size| part_of(amount, size));
        parts.chain(self.all_in.then_some(u64::MAX))
    }

    pub(crate) fn len(&self) -> usize {
        self.millionths.len() + usize::from(self.all_in)
    }

    /// The list as [`Sizes::parse`] reads it.
    pub(crate) fn text(&self, wager: Wager) -> String {
        let number = |&size| (f64::from(size) / (ONE as f64 / wager.unit().1)).to_string();
        let mut words: Vec<_> = self.millionths.iter().map(number).collect();
        words.extend(self.all_in.then(|| "a".to_owned()));
        words.extend(words.is_empty().then(|| "none".to_owned()));
        words.join(",")
    }
}
