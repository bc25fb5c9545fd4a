//! The limits of an equity's budget, as they are typed into a flag or the calculator's field.

use crate::equity::Budget;
use crate::text::{parse_duration, quote};

/// Reads a number of trials, such as `500000`, `500k` or `2e8`.
pub fn parse_trials(text: &str) -> Result<u64, &'static str> {
    let text = text.replace('_', "");
    let text = text.replace(['k', 'K'], "e3").replace('M', "e6");
    // 1.000 may mean a thousand, so a point needs an exponent.
    let scientific = || {
        let count: f64 = text.parse().ok().filter(|_| text.contains(['e', 'E']))?;
        (count.fract() == 0.0 && count < u64::MAX as f64).then_some(count as u64)
    };
    let count = text.parse().ok().or_else(scientific).filter(|&it| it > 0);
    count.ok_or("give a whole number above 0, such as 500000, 500k or 2e8")
}

/// Reads a standard error in points, such as `0.01` or `±0.05%`.
pub fn parse_precision(text: &str) -> Result<f64, &'static str> {
    let points = text.trim_matches(['±', '%']).parse::<f64>().ok();
    let points = points.filter(|points| points.is_finite() && *points > 0.0);
    points.ok_or("give a number of points above 0, such as 0.01")
}

/// Reads `auto`, `exact`, or any of a time, a number of trials and a standard error.
pub(super) fn parse(text: &str) -> Result<Budget, String> {
    let add = |budget, word| {
        let forms = "auto, exact, 2s, 1min, 500k or 1M (trials), or 0.05% (error)";
        limit(budget, word).ok_or_else(|| format!("{} is none of {forms}", quote(word)))
    };
    match text.trim().to_lowercase().as_str() {
        "auto" => Ok(Budget::auto()),
        "exact" => Ok(Budget::exact()),
        _ => text.split_whitespace().try_fold(Budget::auto(), add),
    }
}

fn limit(budget: Budget, word: &str) -> Option<Budget> {
    match word.chars().next_back()? {
        last if last == '%' || word.starts_with('±') => {
            Some(budget.precision(parse_precision(word).ok()?))
        }
        // Minutes or millions.
        'm' => None,
        'k' | 'K' | 'M' | '0'..='9' => Some(budget.trials(parse_trials(word).ok()?)),
        _ => Some(budget.time_limit(parse_duration(word).ok().filter(|it| !it.is_zero())?)),
    }
}
