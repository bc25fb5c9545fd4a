//! Templates from labelled glyphs, some of whose labels may be mistaken.

use crate::vision::seek::shape::{Alphabet, Shape};

/// Glyphs with this score are one glyph, drawn twice.
const SAME: f32 = 0.985;

/// An alphabet of so many `names`. A glyph is left out unless most of its twins have its name.
pub fn taught(names: usize, glyphs: &[(char, Shape)]) -> Alphabet {
    let mut alphabet = Alphabet::new(names);
    for (name, shape) in glyphs {
        let by_colour = names == Alphabet::SUITS;
        let twins = glyphs
            .iter()
            .filter(|(_, other)| shape.score(other, by_colour) >= SAME);
        let votes: i32 = twins
            .map(|(other, _)| if other == name { 1 } else { -1 })
            .sum();
        if votes > 0 {
            alphabet.learn(*name, shape.clone());
        }
    }
    alphabet
}
