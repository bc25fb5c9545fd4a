//! Reads a range: its items in order, with their weights.

use std::fmt::Display;
use std::str::FromStr;

use super::items::{self, Item};
use super::pasted::clean;
use super::pattern::{Flaw, Pattern};
use super::ranking::top_classes;
use super::{Combo, Notation, Range};
use crate::text::quote;

/// A solver's export of every combo with its own weight takes about 35 KB.
const MAX_BYTES: usize = 256 * 1024;
/// The product of ten such weights is still far from the smallest `f64`.
const MIN_WEIGHT: f64 = 1e-20;
const MAX_WARNINGS: usize = 8;
const ALL_HANDS: [&str; 8] = ["random", "any", "any2", "all", "xx", "xxxx", "*", "**"];

/// A range, and what its writer may have meant otherwise.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Parsed {
    /// Never empty.
    pub range: Range,
    /// One line each, to be shown to the writer.
    pub warnings: Vec<String>,
}

/// Text that is not a range. The message names the item at fault.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct RangeError(String);

fn refuse(item: &str, why: impl Display) -> RangeError {
    RangeError(format!("{} {why}", quote(item)))
}

impl Range {
    /// Reads items set apart by commas, semicolons, spaces or line breaks, in either case.
    ///
    /// | Item | Means |
    /// |---|---|
    /// | `AhKh`, `A♥ K♥` | one combo |
    /// | `QQ`, `AKs`, `AKo`, `AK` | a pair; suited; offsuit; both |
    /// | `TT+`, `ATs+` | that pair or better; the kicker climbs and the top card stays |
    /// | `99-22`, `A5s-A2s`, `T9s-65s` | a span of pairs, of kickers, or a ladder |
    /// | `Axs` | any lower kicker |
    /// | `15%`, `5-15%` | the best hands, as by [`Range::top`]; a band of them |
    /// | `random` | any two cards |
    /// | `AK:0.5`, `AK:50%`, `AK@50`, `[50]AK,AQ[/50]` | a weight |
    ///
    /// Where items overlap, the last wins. The text may be 256 KiB long.
    ///
    /// ```
    /// use railbird::cards::{Notation, Range};
    ///
    /// let parsed = Range::parse("TT–77, [50]AKs[/50], T9s+", Notation::English)?;
    /// assert_eq!(parsed.range.to_string(), "TT-77,AKs:0.5,T9s");
    /// assert!(parsed.warnings[0].contains("AKs-T9s"));
    ///
    /// let error = Range::parse("AA,ZZ,KK", Notation::English).unwrap_err();
    /// assert!(error.to_string().starts_with("\"ZZ\" is not a hand"));
    /// # Ok::<(), railbird::cards::RangeError>(())
    /// ```
    pub fn parse(text: &str, notation: Notation) -> Result<Parsed, RangeError> {
        if text.len() > MAX_BYTES {
            let limit = MAX_BYTES / 1024;
            return Err(refuse(text, format!("is over the limit of {limit} KiB")));
        }
        let closed = items::close_up(&clean(text));
        let items = items::split(&closed);
        if items.is_empty() {
            return Err(RangeError(
                "the range is empty; write a hand such as AhKh, a range such as QQ+, or random"
                    .into(),
            ));
        }
        items.windows(2).try_for_each(check_neighbours)?;

        let mut reader = Reader {
            notation,
            weights: [0.0; Combo::COUNT],
            block: None,
            warnings: Vec::new(),
        };
        if notation == Notation::English
            && items.len() == 2
            && items.iter().any(|item| item.text.ends_with(['t', 'T']))
            && items.iter().all(|i| Notation::Spanish.is_cards(i.text))
        {
            reader.warn(
                text,
                "is read as English; for Spanish cards add --notation es",
            );
        }
        let mut rest = items.as_slice();
        while !rest.is_empty() {
            rest = &rest[reader.read(rest)?..];
        }
        if let Some((tag, _)) = reader.block {
            let close = tag.replacen('[', "[/", 1);
            let why = format!("is never closed; end the block with {}", quote(&close));
            return Err(refuse(tag, why));
        }
        let range = Range::from_fn(|combo| reader.weights[combo.index()]);
        if range.is_empty() {
            return Err(refuse(text, "leaves no hand with any weight"));
        }
        let warnings = reader.warnings;
        Ok(Parsed { range, warnings })
    }
}

/// Reads English notation, as [`Range::parse`] does, and drops the warnings.
impl FromStr for Range {
    type Err = RangeError;

    fn from_str(text: &str) -> Result<Range, RangeError> {
        Range::parse(text, Notation::English).map(|parsed| parsed.range)
    }
}

/// Refuses two items that may as well be one: `AKs:0,55` and `AKs 50%`.
fn check_neighbours(pair: &[Item<'_>]) -> Result<(), RangeError> {
    let (before, after) = (pair[0].text, pair[1]);
    let whole = |text: &str| !text.is_empty() && text.bytes().all(|b| b.is_ascii_digit());
    let both = || format!("{before}{}{}", after.gap, after.text);
    let weight = before.rsplit_once([':', '@']).map(|(_, weight)| weight);
    let number = weight.unwrap_or(before.rsplit('-').next().unwrap_or(before));
    let is_percent = |text: &str| text.strip_suffix('%').is_some_and(whole);
    let is_hand = || Pattern::parse(after.text, Notation::English).is_ok();
    let decimals = weight.is_some() && whole(after.text) && (number == "0" || !is_hand());
    if after.gap == "," && whole(number) && (decimals || is_percent(after.text)) {
        return Err(refuse(
            &both(),
            "seems to have a decimal comma; write a point, or a space after the comma for two items",
        ));
    }
    let introduces = before.eq_ignore_ascii_case("top") || before.ends_with([']', '%']);
    let percent = after.text.strip_suffix('%').and_then(decimal);
    if percent.is_some() && !after.gap.contains([',', ';', '\n']) && !introduces {
        return Err(refuse(
            &both(),
            "is ambiguous; put a colon before a weight, or a comma before a share of all hands",
        ));
    }
    Ok(())
}

struct Reader<'a> {
    notation: Notation,
    weights: [f64; Combo::COUNT],
    /// The open `[50]` tag and its weight.
    block: Option<(&'a str, f64)>,
    warnings: Vec<String>,
}

impl<'a> Reader<'a> {
    /// Reads the first item, with any that belong to it, and says how many that was.
    fn read(&mut self, items: &[Item<'a>]) -> Result<usize, RangeError> {
        let first = items[0].text;
        let next = items.get(1).map_or("", |item| item.text);
        let is = |text: &str, word: &str| text.eq_ignore_ascii_case(word);
        if first.starts_with('[') {
            self.tag(first)?;
            Ok(1)
        } else if is(first, "top") && next.contains('%') {
            self.item(next)?;
            Ok(2)
        } else if is(first, "any") && is(next, "two") {
            self.item(first)?;
            Ok(2 + usize::from(items.get(2).is_some_and(|item| is(item.text, "cards"))))
        } else if let Some((_, "")) = self.notation.take_card(first) {
            // `Ah Kh` and `1P,13C`: the cards of one combo, apart.
            let second = next.split([':', '@']).next().unwrap_or(next);
            if !matches!(self.notation.take_card(second), Some((_, ""))) {
                return Err(match self.notation.mix_up(second) {
                    Some(advice) => refuse(second, format!("is not a card; {advice}")),
                    None if next.is_empty() => refuse(first, "is one card; a hand has two"),
                    None => {
                        let both = format!("{first}{}{next}", items[1].gap);
                        refuse(&both, "starts with one card, but no second follows")
                    }
                });
            }
            self.item(&format!("{first}{next}"))?;
            Ok(2)
        } else {
            self.item(first)?;
            Ok(1)
        }
    }

    fn tag(&mut self, tag: &'a str) -> Result<(), RangeError> {
        let inside = tag.trim_matches(['[', ']']);
        let weight = |number: &str| percent_weight(number).map_err(|why| refuse(tag, why));
        self.block = match (inside.strip_prefix('/'), self.block) {
            (None, None) => Some((tag, weight(inside)?)),
            (None, Some(_)) => return Err(refuse(tag, "opens a block inside another")),
            (Some(_), None) => return Err(refuse(tag, "closes a block that is not open")),
            (Some(number), Some((_, open))) if number.is_empty() || weight(number)? == open => None,
            (Some(_), Some(_)) => return Err(refuse(tag, "closes a block of another weight")),
        };
        if self.block.is_some_and(|(_, weight)| is_tiny(weight)) && !inside.ends_with('%') {
            self.warn(tag, "is read as a percentage; a half is [50]");
        }
        Ok(())
    }

    fn item(&mut self, item: &str) -> Result<(), RangeError> {
        let (hands, written) = item.split_at(item.find([':', '@']).unwrap_or(item.len()));
        let weight = match (written, self.block) {
            ("", block) => block.map_or(1.0, |(_, weight)| weight),
            (_, None) => own_weight(written).map_err(|why| refuse(item, why))?,
            (_, Some(_)) => return Err(refuse(item, "has a weight, and so has its block")),
        };
        if written.starts_with('@') && !written.ends_with('%') && is_tiny(weight) {
            self.warn(item, "is read as a percentage; a fraction follows a colon");
        }

        if ALL_HANDS.iter().any(|all| all.eq_ignore_ascii_case(hands)) {
            self.weights.fill(weight);
        } else if hands.ends_with('%') {
            let (from, to) = band(hands).ok_or_else(|| {
                refuse(
                    item,
                    "is no share of all hands; write 15% or 5-15%, up to 100%",
                )
            })?;
            let classes = &top_classes(to)[top_classes(from).len()..];
            self.set(classes.iter().flat_map(|class| class.combos()), weight);
        } else {
            let pattern =
                Pattern::parse(hands, self.notation).map_err(|flaw| self.explain(item, flaw))?;
            if let Some(alone) = hands.strip_suffix('+')
                && let Some(ladder) = pattern.ladder_to_ace_king()
            {
                let note = format!(
                    "is {alone} alone, as only the kicker climbs; for the connectors above it write {ladder}"
                );
                self.warn(hands, &note);
            }
            self.set(pattern.combos(), weight);
        }
        Ok(())
    }

    fn explain(&self, item: &str, flaw: Flaw) -> RangeError {
        let hands = item.split([':', '@']).next().unwrap_or(item);
        let advice = match self.notation.mix_up(hands) {
            Some(advice) => advice,
            None if flaw != Flaw::Unknown => return refuse(item, flaw),
            None if item.contains('|') => "separate its items with commas",
            None if self.notation.is_cards(hands) => "a hand has two cards",
            None if self.notation == Notation::Spanish => "write the likes of 1P,13C or QQ+",
            None => return refuse(item, flaw),
        };
        refuse(item, format!("is not a hand or range; {advice}"))
    }

    fn set(&mut self, combos: impl Iterator<Item = Combo>, weight: f64) {
        combos.for_each(|combo| self.weights[combo.index()] = weight);
    }

    fn warn(&mut self, item: &str, note: &str) {
        let warning = format!("{} {note}", quote(item));
        if self.warnings.len() < MAX_WARNINGS && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }
}

/// A number that is not negative, with an exponent as solvers export tiny weights.
fn decimal(text: &str) -> Option<f64> {
    let starts_well = text.starts_with(|c: char| c.is_ascii_digit() || c == '.');
    text.parse().ok().filter(|_| starts_well)
}

/// The bounds of `15%`, `top15%`, `5-15%` or `5%-15%`.
fn band(text: &str) -> Option<(f64, f64)> {
    let text = match text.split_at_checked(3) {
        Some((word, rest)) if word.eq_ignore_ascii_case("top") => rest,
        _ => text,
    };
    let bound = |text: &str| decimal(text.strip_suffix('%').unwrap_or(text));
    let (a, b) = text.split_once('-').unwrap_or(("0", text));
    let (a, b) = (bound(a)?, bound(b)?);
    (a.max(b) <= 100.0).then_some((a.min(b), a.max(b)))
}

const WEIGHT_ADVICE: &str = "has a bad weight; write one from 0 to 1 (:0.5) or a percentage (:50%)";

/// The weight in `:0.5`, `:50%` or `@50`.
fn own_weight(written: &str) -> Result<f64, String> {
    let (sign, number) = written.split_at(1);
    if sign == "@" || number.ends_with('%') {
        return percent_weight(number);
    }
    match decimal(number) {
        Some(percent) if percent > 1.0 && percent <= 100.0 => Err(format!(
            "has a weight above 1; write {} or {percent}%",
            hundredth(percent)
        )),
        weight => checked(weight),
    }
}

/// Whether a weight that was read as a percentage was more likely meant as a fraction.
fn is_tiny(weight: f64) -> bool {
    weight > 0.0 && weight < 0.01
}

fn percent_weight(number: &str) -> Result<f64, String> {
    checked(decimal(number.strip_suffix('%').unwrap_or(number)).map(hundredth))
}

/// Moves the decimal point, as dividing would turn 33.3 into 0.33299999999999996.
fn hundredth(percent: f64) -> f64 {
    format!("{percent}e-2").parse().unwrap_or(percent)
}

fn checked(weight: Option<f64>) -> Result<f64, String> {
    match weight {
        Some(weight) if weight == 0.0 || (MIN_WEIGHT..=1.0).contains(&weight) => Ok(weight),
        Some(weight) if weight < MIN_WEIGHT => {
            Err(format!("has a weight below {MIN_WEIGHT:e}; write 0"))
        }
        _ => Err(WEIGHT_ADVICE.into()),
    }
}
