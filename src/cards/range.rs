//! A weighted set of combos.

use super::{CardSet, Combo, HandClass};

/// The combos that a player may hold, each with a weight from 0 to 1.
#[derive(Debug, Clone, PartialEq)]
pub struct Range {
    /// Sorted by combo, with no weight of 0, so that one hand costs one entry.
    entries: Vec<(Combo, f64)>,
}

impl Range {
    /// No combo at all.
    pub fn empty() -> Range {
        Range {
            entries: Vec::new(),
        }
    }

    /// Any two cards.
    pub fn random() -> Range {
        Range::from_fn(|_| 1.0)
    }

    /// The range that gives each combo `weight(combo)`, brought within 0 to 1.
    pub fn from_fn(mut weight: impl FnMut(Combo) -> f64) -> Range {
        let mut entries = Vec::with_capacity(Combo::COUNT);
        let weighted = Combo::all()
            .iter()
            .map(|&combo| (combo, weight(combo).clamp(0.0, 1.0)));
        entries.extend(weighted.filter(|&(_, weight)| weight > 0.0));
        Range { entries }
    }

    /// The weight of `combo`; 0 if it is not in the range.
    pub fn weight(&self, combo: Combo) -> f64 {
        self.find(combo).map_or(0.0, |at| self.entries[at].1)
    }

    /// Gives `combo` a weight, brought within 0 to 1. A weight of 0 removes it.
    pub fn set(&mut self, combo: Combo, weight: f64) {
        match (self.find(combo), weight > 0.0) {
            (Ok(at), true) => self.entries[at].1 = weight.min(1.0),
            (Ok(at), false) => drop(self.entries.remove(at)),
            (Err(at), true) => self.entries.insert(at, (combo, weight.min(1.0))),
            (Err(_), false) => {}
        }
    }

    /// Each combo that has weight, with that weight, in order of [`Combo::index`].
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Combo, f64)> + Clone + '_ {
        self.entries.iter().copied()
    }

    /// How many combos have weight.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether no combo has weight.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The sum of the weights.
    pub fn combos(&self) -> f64 {
        self.iter().fold(0.0, |sum, (_, weight)| sum + weight)
    }

    /// The share of all hands that it holds, in percent.
    pub(crate) fn percent(&self) -> f64 {
        100.0 * self.combos() / Combo::COUNT as f64
    }

    /// The one combo of a range that is a known hand.
    pub(crate) fn only_combo(&self) -> Option<Combo> {
        match self.entries[..] {
            [(combo, _)] => Some(combo),
            _ => None,
        }
    }

    /// The combos that hold none of `cards`.
    pub(crate) fn without(&self, cards: CardSet) -> impl Iterator<Item = (Combo, f64)> + '_ {
        (self.iter()).filter(move |(combo, _)| !combo.set().intersects(cards))
    }

    /// The part of `class` that is in the range: the mean weight of its combos.
    pub(crate) fn share(&self, class: HandClass) -> f64 {
        class.combos().map(|combo| self.weight(combo)).sum::<f64>() / class.combo_count() as f64
    }

    fn find(&self, combo: Combo) -> Result<usize, usize> {
        self.entries
            .binary_search_by_key(&combo, |&(combo, _)| combo)
    }
}

impl From<Combo> for Range {
    fn from(combo: Combo) -> Range {
        Range {
            entries: vec![(combo, 1.0)],
        }
    }
}
