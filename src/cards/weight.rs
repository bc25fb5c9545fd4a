//! The numbers in a range: weights, and shares of all hands.

/// The product of ten such weights is still far from the smallest `f64`.
const MIN_WEIGHT: f64 = 1e-20;
/// Exports that add up rounded frequencies overshoot 1 a little. Up to here, a weight is taken as 1.
const MAX_WEIGHT: f64 = 1.05;
const ADVICE: &str = "has a bad weight; write one from 0 to 1 (:0.5) or a percentage (:50%)";

/// A number that is not negative, with an exponent as solvers export tiny weights.
pub(super) fn decimal(text: &str) -> Option<f64> {
    let starts_well = text.starts_with(|c: char| c.is_ascii_digit() || c == '.');
    text.parse().ok().filter(|_| starts_well)
}

/// The number in `15` or `15%`.
pub(super) fn percent(text: &str) -> Option<f64> {
    decimal(text.strip_suffix('%').unwrap_or(text))
}

/// The bounds of `15%`, `top15%`, `5-15%` or `5%-15%`.
pub(super) fn band(text: &str) -> Option<(f64, f64)> {
    let text = match text.split_at_checked(3) {
        Some((word, rest)) if word.eq_ignore_ascii_case("top") => rest,
        _ => text,
    };
    let (a, b) = text.split_once('-').unwrap_or(("0", text));
    let (a, b) = (percent(a)?, percent(b)?);
    (a.max(b) <= 100.0).then_some((a.min(b), a.max(b)))
}

/// The weight in `:0.5`, `:50%` or `@50`. It may be a little above 1.
pub(super) fn own_weight(written: &str) -> Result<f64, String> {
    let (sign, number) = written.split_at(1);
    if sign == "@" || number.ends_with('%') {
        return percent_weight(number);
    }
    match decimal(number) {
        Some(percent) if (2.0..=100.0).contains(&percent) => Err(format!(
            "has a weight above 1; if it is a percentage, write {} or {percent}%",
            hundredth(percent)
        )),
        weight => checked(weight),
    }
}

/// The weight in `50` or `50%`. It may be a little above 1.
pub(super) fn percent_weight(number: &str) -> Result<f64, String> {
    checked(percent(number).map(hundredth))
}

/// Whether a weight that was read as a percentage was more likely meant as a fraction.
pub(super) fn is_tiny(weight: f64) -> bool {
    weight > 0.0 && weight < 0.01
}

/// Moves the decimal point, as dividing would turn 33.3 into 0.33299999999999996.
fn hundredth(percent: f64) -> f64 {
    format!("{percent}e-2").parse().unwrap_or(percent)
}

fn checked(weight: Option<f64>) -> Result<f64, String> {
    match weight {
        Some(weight) if weight == 0.0 || (MIN_WEIGHT..=MAX_WEIGHT).contains(&weight) => Ok(weight),
        Some(weight) if weight < MIN_WEIGHT => {
            Err(format!("has a weight below {MIN_WEIGHT:e}; write 0"))
        }
        _ => Err(ADVICE.into()),
    }
}
