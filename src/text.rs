//! Text on its way to and from people: safe quoting, and durations such as `50ms`.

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

/// Text that is not a duration.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error(
    "{0} is not a duration of up to a year; write a number and a unit, such as 50ms, 8s, 10m or 2h"
)]
pub struct DurationError(String);

/// Reads `50ms`, `1.5s`, `10m`, `2h` or a sum such as `1h30m`. A bare number has no unit and is refused.
pub fn parse_duration(text: &str) -> Result<Duration, DurationError> {
    const YEAR_SECONDS: f64 = 366.0 * 86_400.0;
    let error = || DurationError(quote(text));
    let mut rest = text.trim();
    let mut seconds = 0.0;
    loop {
        let digits = rest.find(|c: char| !c.is_ascii_digit() && c != '.');
        let (number, tail) = rest.split_at(digits.ok_or_else(error)?);
        let tail = tail.trim_start();
        let (unit, tail) = tail.split_at(
            tail.find(|c: char| !c.is_alphabetic())
                .unwrap_or(tail.len()),
        );
        let unit_seconds = match unit.to_lowercase().as_str() {
            "us" | "µs" => 1e-6,
            "ms" => 1e-3,
            "s" | "sec" => 1.0,
            "m" | "min" => 60.0,
            "h" => 3_600.0,
            "d" => 86_400.0,
            _ => return Err(error()),
        };
        seconds += number.parse::<f64>().map_err(|_| error())? * unit_seconds;
        rest = tail.trim_start();
        if seconds > YEAR_SECONDS {
            return Err(error());
        }
        if rest.is_empty() {
            return Ok(Duration::from_nanos((seconds * 1e9).round() as u64));
        }
    }
}

/// Writes a duration so that [`parse_duration`] reads it back to the millisecond.
pub fn format_duration(duration: Duration) -> String {
    let ms = duration.as_millis();
    let units = [(3_600_000, "h"), (60_000, "m"), (1_000, "s")];
    match units
        .iter()
        .find(|(size, _)| ms > 0 && ms.is_multiple_of(*size))
    {
        Some((size, unit)) => format!("{}{unit}", ms / size),
        None => format!("{ms}ms"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_are_short_and_harmless() {
        assert_eq!(quote("a\u{1b}[2J\nb"), "\"a\u{fffd}[2J b\"");
        assert_eq!(quote(&"é".repeat(500)).chars().count(), QUOTE_LIMIT + 2);
    }

    #[test]
    fn thousands_are_grouped() {
        assert_eq!(
            [0, 999, -1000, 1_712_304].map(grouped),
            ["0", "999", "-1,000", "1,712,304"]
        );
    }

    #[test]
    fn durations_need_a_unit() {
        for (text, ms) in [
            ("50ms", 50),
            ("1.5 s", 1500),
            ("2H", 7_200_000),
            ("1m30s", 90_000),
        ] {
            let duration = parse_duration(text).unwrap();
            assert_eq!(duration, Duration::from_millis(ms));
            assert_eq!(parse_duration(&format_duration(duration)), Ok(duration));
        }
        for text in [
            "",
            "8",
            "s",
            "-1s",
            "1.2.3s",
            "1e400s",
            "9999999999999999999999h",
            "1s2",
        ] {
            assert!(parse_duration(text).is_err(), "{text}");
        }
    }
}
