//! Reads a range: its items in order, with their weights.

use std::fmt::Display;
use std::str::FromStr;

use super::items::{self, Item};
use super::pasted::clean;
use super::pattern::{Flaw, Pattern};
use super::ranking::top_classes;
use super::weight::{band, decimal, is_tiny, own_weight, percent_weight};
use super::{Combo, Notation, Range};
use crate::text::quote;

/// A solver's export of every combo with its own weight takes about 35 KB.
const MAX_BYTES: usize = 256 * 1024;
const MAX_WARNINGS: usize = 8;
const DECIMAL_COMMA: &str =
    "seems to have a decimal comma; write a point, or a space after the comma for two items";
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
    /// | `Axs`, `Qx+` | any lower kicker; that top card or a higher one too |
    /// | `AhJ` | the ace of hearts with any jack |
    /// | `15%`, `5-15%` | the best hands, as by [`Range::top`]; a band of them |
    /// | `random` | any two cards |
    /// | `AK:0.5`, `AK:50%`, `AK@50`, `[50]AK,AQ[/50]` | a weight |
    /// | `50:AK,AQ,25:AJ` | a percentage for all the items up to the next one |
    ///
    /// Where items overlap, the last wins. A leading percentage that is the size of the rest, as in
    /// `15.8%, 22+ A2s+ A7o+`, is a summary and adds no hands. The text may be 256 KiB long.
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
        let mut items = items::split(&closed);
        if items.is_empty() {
            return Err(RangeError(
                "the range is empty; write a hand such as AhKh, a range such as QQ+, or random"
                    .into(),
            ));
        }
        items.windows(2).try_for_each(check_neighbours)?;

        items::part_prefixes(&mut items, notation);

        let mut reader = Reader::past_summary(&items, notation)?;
        if notation == Notation::English
            && items.len() == 2
            && items.iter().any(|item| item.text.ends_with(['t', 'T']))
            && items.iter().all(|i| Notation::Spanish.is_cards(i.text))
        {
            let note = "is read as English; for Spanish cards add --notation es";
            reader.warn(text, note);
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
        return Err(refuse(&both(), DECIMAL_COMMA));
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
    /// The weight of the last `50:`.
    prefix: Option<f64>,
    warnings: Vec<String>,
}

impl<'a> Reader<'a> {
    /// Reads `items`, less a first one that is only the size of the rest, to a tenth of a point.
    fn past_summary(items: &[Item<'a>], notation: Notation) -> Result<Reader<'a>, RangeError> {
        let first = items[0].text;
        let stated = first.strip_suffix('%').and_then(decimal);
        let Some(stated) = stated.filter(|_| items.len() > 1) else {
            return Reader::read_all(items, notation);
        };
        let rest = Reader::read_all(&items[1..], notation)?;
        let size = 100.0 * rest.weights.iter().sum::<f64>() / Combo::COUNT as f64;
        let gap = (size - stated).abs();
        if size > 0.0 && gap <= 0.05 {
            return Ok(rest);
        }
        let mut all = Reader::read_all(items, notation)?;
        if size > 0.0 && gap < 1.0 {
            let note = format!("adds the best hands; a summary of the rest would be {size:.1}%");
            all.warn(first, &note);
        }
        Ok(all)
    }

    fn read_all(mut items: &[Item<'a>], notation: Notation) -> Result<Reader<'a>, RangeError> {
        let mut reader = Reader {
            notation,
            weights: [0.0; Combo::COUNT],
            block: None,
            prefix: None,
            warnings: Vec::new(),
        };
        while !items.is_empty() {
            items = &items[reader.read(items)?..];
        }
        if let Some((tag, _)) = reader.block {
            let close = tag.replacen('[', "[/", 1);
            let why = format!("is never closed; end the block with {}", quote(&close));
            return Err(refuse(tag, why));
        }
        Ok(reader)
    }

    /// Reads the first item, with any that belong to it, and says how many that was.
    fn read(&mut self, items: &[Item<'a>]) -> Result<usize, RangeError> {
        let first = items[0].text;
        let next = items.get(1).map_or("", |item| item.text);
        let is = |text: &str, word: &str| text.eq_ignore_ascii_case(word);
        if let Some(percent) = items[0].prefix {
            self.start_prefix(percent)?;
        } else if let Some(after) = items.get(1).filter(|after| after.gap == ",")
            && let Some(decimals) = after.prefix.filter(|_| self.prefix.is_none())
            && first.bytes().all(|b| b.is_ascii_digit())
        {
            return Err(refuse(&format!("{first},{decimals}:"), DECIMAL_COMMA));
        }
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

    fn start_prefix(&mut self, percent: &str) -> Result<(), RangeError> {
        let written = format!("{percent}:");
        if self.block.is_some() {
            return Err(refuse(&written, "is a weight, and so has its block"));
        }
        let weight = percent_weight(percent).map_err(|why| refuse(&written, why))?;
        if is_tiny(weight) && !percent.ends_with('%') {
            self.warn(&written, "is read as a percentage; a half is 50:");
        }
        self.prefix = Some(weight);
        Ok(())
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
        let shared = self.block.map(|(_, weight)| weight).or(self.prefix);
        let weight = match (written, shared) {
            ("", shared) => shared.unwrap_or(1.0),
            (_, None) => own_weight(written).map_err(|why| refuse(item, why))?,
            (_, Some(_)) => return Err(refuse(item, "has a weight, and so has its block")),
        };
        if weight > 1.0 {
            self.warn(item, "has a weight a little above 1, which is taken as 1");
        }
        let weight = weight.min(1.0);
        if written.starts_with('@') && !written.ends_with('%') && is_tiny(weight) {
            self.warn(item, "is read as a percentage; a fraction follows a colon");
        }

        if ALL_HANDS.iter().any(|all| all.eq_ignore_ascii_case(hands)) {
            self.weights.fill(weight);
        } else if hands.ends_with('%') {
            let why = "is no share of all hands; write 15% or 5-15%, up to 100%";
            let (from, to) = band(hands).ok_or_else(|| refuse(item, why))?;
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
