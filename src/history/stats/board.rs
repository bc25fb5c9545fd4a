//! What a board must be like to pass a filter.

use crate::cards::{Card, Notation, Rank, Texture, TextureFilter, parse_cards};

/// All must hold. Cards may be on any street; the rest is about the flop.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct BoardPattern {
    cards: Vec<Card>,
    ranks: Vec<Rank>,
    textures: Vec<TextureFilter>,
}

impl BoardPattern {
    pub const WANTED: &str = "cards such as Kh7d, ranks such as AK, or a texture such as K-high, paired, \
        monotone, two-tone, rainbow or connected";

    pub fn parse(text: &str) -> Option<BoardPattern> {
        let mut pattern = BoardPattern::default();
        for word in text.replace(" high", "-high").split_whitespace() {
            if let Ok(texture) = TextureFilter::parse(word) {
                pattern.textures.push(texture);
            } else if let Ok(cards) = parse_cards(word, Notation::English) {
                pattern.cards.extend(cards);
            } else {
                let letters = word.to_uppercase().replace("10", "T").replace('X', "");
                for letter in letters.chars() {
                    pattern.ranks.push(Rank::from_char(letter)?);
                }
            }
        }
        (pattern.ranks.len() <= 3).then_some(pattern)
    }

    /// Whether a `board` of three to five cards is so.
    pub fn fits(&self, board: &[Card]) -> bool {
        let flop = &board[..3];
        let has_enough = |rank: &Rank| {
            let wanted = self.ranks.iter().filter(|&it| it == rank).count();
            flop.iter().filter(|card| card.rank() == *rank).count() >= wanted
        };
        self.cards.iter().all(|card| board.contains(card))
            && self.ranks.iter().all(has_enough)
            && (self.textures.iter()).all(|it| it.admits(Texture::of(flop, 0)))
    }
}
