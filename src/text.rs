//! Text on its way to and from people: safe quoting, and durations such as `50ms`.

use std::fmt::Display;
use std::path::Path;
use std::time::Duration;

/// The most characters of input that an error repeats.
const QUOTE_LIMIT: usize = 80;

/// Whether a terminal would act on `c`, or reorder text for it, instead of showing it.
pub fn is_control(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{200e}' | '\u{200f}')
}

/// `text` with each control character made harmless, so that it can go to a terminal.
pub fn printable(text: &str) -> String {
    let shown = |c: char| match c {
        '\n' | '\r' | '\t' => ' ',
        c if is_control(c) => char::REPLACEMENT_CHARACTER,
        c => c,
    };
    text.chars().map(shown).collect()
}

/// `text` for a cell of a CSV file: printable, and never taken for a formula.
pub fn cell(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{}", if is_formula { "'" } else { "" }, printable(text))
}

/// `input` as an error message may repeat it: printable, and at most 80 characters of it.
pub fn excerpt(input: &str) -> String {
    let mut head: String = input.chars().take(QUOTE_LIMIT + 1).collect();
    if head.chars().count() > QUOTE_LIMIT {
        head = head.chars().take(QUOTE_LIMIT - 1).chain(['…']).collect();
    }
    printable(&head)
}

/// A path as an error message may repeat it: printable, and at most its last 80 characters.
pub fn path_excerpt(path: &Path) -> String {
    let name = printable(&path.to_string_lossy());
    match name.chars().count().saturating_sub(QUOTE_LIMIT) {
        0 => name,
        surplus => ['…']
            .into_iter()
            .chain(name.chars().skip(surplus + 1))
            .collect(),
    }
}

/// The [`excerpt`] of `input` in double quotes.
pub fn quote(input: &str) -> String {
    format!("\"{}\"", excerpt(input))
}

/// A number with its thousands marked: `1,712,304`.
pub fn grouped(number: impl Into<i128>) -> String {
    let number = number.into();
    let mut text = number.unsigned_abs().to_string();
    for at in (1..text.len()).rev().skip(2).step_by(3) {
        text.insert(at, ',');
    }
    if number < 0 { format!("-{text}") } else { text }
}

/// `count` with its `noun`: `1 hand`, `1,204 hands`.
pub fn counted(count: impl TryInto<i128>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(i128::MAX);
    format!(
        "{} {noun}{}",
        grouped(count),
        if count == 1 { "" } else { "s" }
    )
}

/// `items` with `separator` between them.
pub fn joined(items: impl IntoIterator<Item: Display>, separator: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    items.join(separator)
}

/// `2.5`, `33` or `0.04`: so many big blinds, as briefly as tells them apart.
pub fn blinds(amount: f64) -> String {
    let text = format!("{amount:.0$}", if amount.abs() < 9.995 { 2 } else { 1 });
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error(
    "{0} is not a duration of up to a year; write a number and a unit, such as 50ms, 8s, 10m or 2h"
)]
pub struct DurationError(String);

/// Reads `50ms`, `1.5s`, `10m`, `2h` or a sum such as `1h30m`. A bare number has no unit and is refused.
pub fn parse_duration(text: &str) -> Result<Duration, DurationError> {
    const YEAR_SECONDS: f64 = 366.0 * 86_400.0;
    // humantime gets only the units, since it refuses numbers such as `.5` and `0.30000000000000004`.
    let term = |chars: &[char]| {
        let term = String::from_iter(chars).to_lowercase();
        let (number, unit) = term.split_at(term.find(char::is_alphabetic)?);
        let unit = humantime::parse_duration(&format!("1{unit}")).ok()?;
        let number: f64 = number.trim().parse().ok()?;
        number
            .is_sign_positive()
            .then_some(number * unit.as_secs_f64())
    };
    let chars: Vec<char> = text.trim().chars().collect();
    let terms = chars.chunk_by(|a, b| !a.is_alphabetic() || b.is_alphabetic());
    match terms.map(term).sum() {
        Some(seconds @ ..=YEAR_SECONDS) if !chars.is_empty() => {
            Ok(Duration::from_nanos((seconds * 1e9).round() as u64))
        }
        _ => Err(DurationError(quote(text))),
    }
}

/// Writes a duration so that [`parse_duration`] reads it back to the millisecond.
pub fn format_duration(duration: Duration) -> String {
    humantime::format_duration(Duration::from_millis(duration.as_millis() as u64)).to_string()
}

/// A guess at how long something takes: `about 3 min`.
pub fn roughly(seconds: f64) -> String {
    const YEAR: f64 = 365.25 * 86_400.0;
    if !seconds.is_finite() {
        return "unknown time".into();
    }
    if seconds > 1000.0 * YEAR {
        return "over 1000 years".into();
    }
    let units = [
        (YEAR, "years"),
        (86_400.0, "days"),
        (3_600.0, "h"),
        (60.0, "min"),
    ];
    let fitting = units.into_iter().find(|(size, _)| seconds >= 2.0 * size);
    let (size, unit) = fitting.unwrap_or((1.0, "s"));
    format!("about {:.0} {unit}", (seconds / size).max(1.0))
}
