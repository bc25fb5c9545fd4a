//! Quotes, numbers and durations in messages and flags.

use std::time::Duration;

use railbird::unstable::text::{format_duration, grouped, parse_duration, quote};

#[test]
fn quotes_are_short_and_harmless() {
    assert_eq!(quote("a\u{1b}[2J\nb"), "\"a\u{fffd}[2J b\"");
    assert_eq!(quote(&"é".repeat(500)).chars().count(), 80 + 2);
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
        (".5s", 500),
        ("0.001h", 3600),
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
