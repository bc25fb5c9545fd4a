//! A budget as it is typed into one field: `exact`, `2s`, `500k`, `0.05%`, or several of the last three.

use crate::equity::Budget;
use crate::text::{parse_duration, quote};

pub(super) fn parse(text: &str) -> Result<Budget, String> {
    match text.trim().to_lowercase().as_str() {
        "" | "auto" => Ok(Budget::auto()),
        "exact" => Ok(Budget::exact()),
        _ => text
            .split_whitespace()
            .try_fold(Budget::auto(), |budget, word| {
                limit(budget, word).ok_or_else(|| {
                    let forms = "auto, exact, 2s, 1min, 500k or 1M (trials), or 0.05% (error)";
                    format!("{} is none of {forms}", quote(word))
                })
            }),
    }
}

fn limit(budget: Budget, word: &str) -> Option<Budget> {
    let number = |text: &str| {
        text.parse::<f64>()
            .ok()
            .filter(|n| n.is_finite() && *n > 0.)
    };
    if word.starts_with('±') || word.ends_with('%') {
        return Some(budget.precision(number(word.trim_matches(['±', '%']))?));
    }
    let (digits, scale) = match word.char_indices().next_back()? {
        (at, 'k' | 'K') => (&word[..at], 1e3),
        (at, 'M') => (&word[..at], 1e6),
        // Minutes or millions.
        (_, 'm') => return None,
        (_, '0'..='9') if word.contains('.') => return None,
        (_, '0'..='9') => (word, 1.),
        _ => return Some(budget.time_limit(parse_duration(word).ok().filter(|d| !d.is_zero())?)),
    };
    let trials = (number(digits)? * scale).round();
    (1.0..=1e15)
        .contains(&trials)
        .then(|| budget.trials(trials as u64))
}
