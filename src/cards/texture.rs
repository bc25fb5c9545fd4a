//! What a board is like, in the words that players use.

use super::{Card, CardSet, Rank};
use crate::text::{joined, quote};

const HIGH_CARDS: [&str; 13] = [
    "A-high", "K-high", "Q-high", "J-high", "T-high", "9-high", "8-high", "7-high", "6-high",
    "5-high", "4-high", "3-high", "2-high",
];

/// A board's word for each of the [`Texture::PARTS`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Texture(pub [&'static str; 4]);

impl Texture {
    /// Each part's name, and its words in their order.
    pub const PARTS: [(&str, &[&str]); 4] = [
        ("high", &HIGH_CARDS),
        ("pairing", &["unpaired", "paired", "two-pair", "trips"]),
        (
            "suits",
            &[
                "rainbow",
                "two-tone",
                "monotone",
                "three-flush",
                "four-flush",
            ],
        ),
        (
            "connectedness",
            &[
                "disconnected",
                "semi-connected",
                "connected",
                "four-straight",
            ],
        ),
    ];

    /// That of three to five cards. Its high card is the highest of those from number `first` on.
    ///
    /// On a connected board a straight can be held, and on a semi-connected one an open-ended draw.
    pub fn of(board: &[Card], first: usize) -> Texture {
        let cards: CardSet = board.iter().collect();
        let high = board[first..].iter().map(|card| card.rank().index()).max();
        let of_rank = |card: &Card| board.iter().filter(|it| it.rank() == card.rank()).count();
        let pairing = match board.iter().map(of_rank).max() {
            Some(3..) => 3,
            _ => board.len() - cards.rank_mask().count_ones() as usize,
        };
        let suits = match cards.suit_masks().map(u16::count_ones).into_iter().max() {
            Some(3) if board.len() == 3 => 2,
            Some(3) => 3,
            Some(4..) => 4,
            most => usize::from(most == Some(2)),
        };
        // The ace is at both ends, and no draw that holds it is open-ended.
        let ranks = cards.rank_mask() << 1 | cards.rank_mask() >> Rank::Ace.index();
        let most = |lows: std::ops::Range<u32>, run: u16| {
            lows.map(|low| (ranks >> low & run).count_ones()).max()
        };
        let connectedness = match most(0..10, 0b11111) {
            Some(4..) => 3,
            Some(3) => 2,
            _ => usize::from(most(1..10, 0b1111) > Some(1)),
        };
        let high = Rank::Ace.index() - high.unwrap_or(0);
        let places = [high, pairing, suits, connectedness];
        let word = |part: usize| Texture::PARTS[part].1[places[part]];
        Texture(std::array::from_fn(word))
    }
}

/// Some words of textures. Of each part that it has words for, a board must have one.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct TextureFilter(pub [Vec<&'static str>; 4]);

impl TextureFilter {
    /// Reads the likes of `paired,A-high,K-high`.
    pub fn parse(text: &str) -> Result<TextureFilter, String> {
        let plain = |word: &str| word.to_lowercase().replace(['-', '_', ' '], "");
        let mut filter = TextureFilter::default();
        for typed in text.split([',', ';']).filter(|it| !it.trim().is_empty()) {
            let find =
                |words: &[&'static str]| words.iter().copied().find(|it| plain(it) == plain(typed));
            let mut parts = Texture::PARTS.iter().enumerate();
            let found = parts.find_map(|(part, (_, words))| Some((part, find(words)?)));
            let Some((part, word)) = found else {
                let words = Texture::PARTS[1..].iter().map(|it| it.1.join(", "));
                let (typed, words) = (quote(typed), joined(words, ", "));
                return Err(format!(
                    "{typed} is no texture; write A-high to 2-high, {words}"
                ));
            };
            filter.0[part].push(word);
        }
        Ok(filter)
    }

    pub fn admits(&self, texture: Texture) -> bool {
        (self.0.iter().zip(texture.0))
            .all(|(words, word)| words.is_empty() || words.contains(&word))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cards::{Notation, parse_cards};

    #[test]
    fn boards_have_the_words_that_players_give_them() {
        for (board, first, words) in [
            ("Ks8d3c", 0, "K-high unpaired rainbow disconnected"),
            ("As5s3d", 0, "A-high unpaired two-tone connected"),
            ("AsKd7c", 0, "A-high unpaired rainbow disconnected"),
            ("Th7h2h", 0, "T-high unpaired monotone semi-connected"),
            ("9s9d9c", 0, "9-high trips rainbow disconnected"),
            ("Js9s9dJd8s", 4, "8-high two-pair three-flush connected"),
            ("Js9s8sTs", 3, "T-high unpaired four-flush four-straight"),
        ] {
            let texture = Texture::of(&parse_cards(board, Notation::English).unwrap(), first);
            assert_eq!(texture.0.join(" "), words, "{board}");
        }
    }
}
