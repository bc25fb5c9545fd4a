//! Writes a range in its canonical, compact form.

use std::fmt;

use super::{Combo, HandClass, Range, Rank};
use crate::text::joined;

/// Neighbouring classes of one weight, by the rank that varies among them.
#[derive(Clone, Copy, PartialEq)]
struct Run {
    top: Rank,
    bottom: Rank,
    weight: f64,
}

/// The weight that all combos of a class share, if they do.
fn even_weight(range: &Range, class: HandClass) -> Option<f64> {
    let mut weights = class.combos().map(|combo| range.weight(combo));
    let first = weights.next()?;
    weights.all(|weight| weight == first).then_some(first)
}

/// The runs among the classes that `ranks` lead to, highest first.
fn runs(range: &Range, ranks: &[Rank], class: impl Fn(Rank) -> HandClass) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    for &rank in ranks.iter().rev() {
        let Some(weight) = even_weight(range, class(rank)).filter(|&weight| weight > 0.0) else {
            continue;
        };
        match runs.last_mut() {
            Some(run) if run.weight == weight && run.bottom.index() == rank.index() + 1 => {
                run.bottom = rank;
            }
            _ => runs.push(Run {
                top: rank,
                bottom: rank,
                weight,
            }),
        }
    }
    runs
}

impl Run {
    /// The item for this run, where `ceiling` is the rank that a `+` climbs to.
    fn item(self, ceiling: Rank, name: impl Fn(Rank) -> String) -> (String, f64) {
        let text = if self.top == self.bottom {
            name(self.top)
        } else if self.top == ceiling {
            name(self.bottom) + "+"
        } else {
            format!("{}-{}", name(self.top), name(self.bottom))
        };
        (text, self.weight)
    }
}

/// Pairs, then hands of both suitings, suited hands, offsuit hands, and last the odd combos.
fn items(range: &Range) -> Vec<(String, f64)> {
    let mut weighted = range.iter();
    match weighted.next() {
        Some((combo, weight)) if range.len() == 1 => return vec![(combo.to_string(), weight)],
        Some((_, weight)) if range.len() == Combo::COUNT && weighted.all(|(_, w)| w == weight) => {
            return vec![("random".into(), weight)];
        }
        _ => {}
    }

    let pairs = runs(range, &Rank::ALL, |rank| HandClass::new(rank, rank, false));
    let mut items: Vec<_> = pairs
        .into_iter()
        .map(|run| run.item(Rank::Ace, |rank| format!("{rank}{rank}")))
        .collect();
    let (mut suited_items, mut offsuit_items) = (Vec::new(), Vec::new());
    for &high in Rank::ALL[1..].iter().rev() {
        let kickers = &Rank::ALL[..high.index()];
        let [suited, offsuit] =
            [true, false].map(|suited| runs(range, kickers, |k| HandClass::new(high, k, suited)));
        let item = |run: &Run, suffix: &str| {
            run.item(kickers[kickers.len() - 1], |k| format!("{high}{k}{suffix}"))
        };
        for run in &suited {
            if offsuit.contains(run) {
                items.push(item(run, ""));
            } else {
                suited_items.push(item(run, "s"));
            }
        }
        let unmatched = offsuit.iter().filter(|run| !suited.contains(run));
        offsuit_items.extend(unmatched.map(|run| item(run, "o")));
    }
    items.extend(suited_items.into_iter().chain(offsuit_items));

    let uneven = HandClass::all().filter(|&class| even_weight(range, class).is_none());
    let odd = uneven.flat_map(HandClass::combos);
    let odd = odd.map(|combo| (combo.to_string(), range.weight(combo)));
    items.extend(odd.filter(|&(_, weight)| weight > 0.0));
    items
}

/// The canonical form, such as `QQ+,AK,A5s-A2s:0.5`: equal ranges print alike, and parse back.
impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let weighted = |(hands, weight): (String, f64)| match weight {
            1.0 => hands,
            _ => format!("{hands}:{weight}"),
        };
        f.pad(&joined(items(self).into_iter().map(weighted), ","))
    }
}
