//! Templates from labelled glyphs, some of whose labels may be mistaken.

use crate::vision::seek::shape::{Glyphs, Shape};

/// Glyphs with this score are one glyph, drawn twice.
const SAME: f32 = 0.985;

/// The templates of so many `names`. A glyph is left out unless most of its twins have its name.
pub fn taught(names: usize, glyphs: &[(char, Shape)]) -> Glyphs {
    let mut templates = Glyphs::new(names);
    for (name, shape) in glyphs {
        let by_colour = names == Glyphs::SUITS;
        let is_twin = |it: &&(char, Shape)| shape.score(&it.1, by_colour) >= SAME;
        let vote = |(other, _): &(char, Shape)| if other == name { 1 } else { -1 };
        let votes: i32 = glyphs.iter().filter(is_twin).map(vote).sum();
        if votes > 0 {
            templates.learn(*name, shape.clone());
        }
    }
    templates
}
