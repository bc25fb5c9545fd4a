//! The value of a written amount, in any usual locale.

/// A greater amount is unreadable, so that no sum of amounts can overflow.
pub const MOST: u64 = 1_000_000_000_000_000;

/// The value of `text` in units of the last of `decimals` places, if it is well formed.
///
/// It holds digits, and commas, dots, apostrophes or spaces. Which mark is the decimal one needs no
/// setting: it has `decimals` digits after it, and a thousands mark has three. A typed amount may
/// have fewer decimals, but anywhere else that is a sign of a lost digit.
pub fn parse(text: &str, decimals: u8, typed: bool) -> Option<u64> {
    let decimals = usize::from(decimals);
    let fraction_fits = |digits: usize| digits == decimals || (typed && digits < decimals);
    let (whole, fraction) = match text.rfind([',', '.']) {
        Some(at) if decimals > 0 && fraction_fits(text.len() - at - 1) => {
            let (whole, mark) = (&text[..at], &text[at..=at]);
            (
                Some(whole).filter(|whole| !whole.contains(mark))?,
                &text[at + 1..],
            )
        }
        _ => (text, ""),
    };
    let digits: String = whole.chars().filter(char::is_ascii_digit).collect();
    let padded = digits.len() > 1 && digits.starts_with('0');
    if digits.is_empty() || (padded && !typed) || !is_grouped(whole) {
        return None;
    }
    format!("{digits}{fraction:0<decimals$}").parse().ok()
}

/// Whether the marks in `whole` are all alike and stand where thousands marks do.
fn is_grouped(whole: &str) -> bool {
    let Some(mark) = whole.chars().find(|c| !c.is_ascii_digit()) else {
        return true;
    };
    let groups: Vec<&str> = whole.split(mark).collect();
    let lengths: Vec<usize> = groups.iter().map(|group| group.len()).collect();
    let all_digits = groups
        .iter()
        .all(|group| group.bytes().all(|byte| byte.is_ascii_digit()));
    all_digits
        && match lengths[..] {
            // A thin space may have gone unnoticed.
            [1..=usize::MAX, ref rest @ ..] if mark == ' ' => {
                rest.iter().all(|&length| length > 0 && length % 3 == 0)
            }
            [1..=3, ref middle @ .., 3] if middle.iter().all(|&length| length == 3) => true,
            // Lakhs and crores: 12,34,567.
            [1..=2, ref middle @ .., 3] => mark == ',' && middle.iter().all(|&length| length == 2),
            _ => false,
        }
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn thousands_and_decimal_marks_are_told_apart() {
        for (text, decimals, value) in [
            ("1,420", 0, 1420),
            ("1.420", 0, 1420),
            ("1.42", 2, 142),
            ("4,52", 2, 452),
            ("1,420", 2, 142_000),
            ("1.420", 2, 142_000),
            ("1.420,50", 2, 142_050),
            ("1,420.50", 2, 142_050),
            ("1 420,50", 2, 142_050),
            ("0.05", 2, 5),
            ("10'000'000", 0, 10_000_000),
            ("12,34,567", 0, 1_234_567),
            ("0", 0, 0),
        ] {
            assert_eq!(parse(text, decimals, false), Some(value), "{text}");
        }
    }

    #[test]
    fn an_amount_that_has_lost_a_digit_has_no_value() {
        for text in [
            "",
            ",003",
            "003",
            "1,00",
            "1,",
            "4 80",
            "1,,000",
            "1,000.000",
            "1234,567",
            "99999999999999999999",
        ] {
            assert_eq!(parse(text, 0, false), None, "{text}");
        }
        for text in ["1.4", ".42", "1.", "1,420,50", "1.4 2"] {
            assert_eq!(parse(text, 2, false), None, "{text}");
        }
    }

    #[test]
    fn a_typed_amount_may_stop_short() {
        assert_eq!(parse("1.4", 2, true), Some(140));
        assert_eq!(parse("3", 2, true), Some(300));
    }
}
