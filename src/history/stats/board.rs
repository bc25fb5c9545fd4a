//! What a board must be like to pass a filter.

use itertools::Itertools;

use crate::cards::{Card, Notation, Rank, parse_cards};

/// All must hold. Only cards may be on any street; the rest are about the flop.
#[derive(Debug, Clone, PartialEq)]
pub struct BoardPattern(Vec<Feature>);

#[derive(Debug, Clone, PartialEq)]
enum Feature {
    Cards(Vec<Card>),
    Ranks(Vec<Rank>),
    High(Rank),
    Suits(usize),
    Paired(bool),
    /// Whether two hole cards can make a straight.
    Connected(bool),
}

impl Feature {
    fn parse(word: &str) -> Option<Feature> {
        let ranks = |text: &str| -> Option<Vec<Rank>> {
            let letters = text.to_uppercase().replace("10", "T").replace('X', "");
            letters.chars().map(Rank::from_char).collect()
        };
        Some(match word {
            "monotone" => Feature::Suits(1),
            "twotone" => Feature::Suits(2),
            "rainbow" => Feature::Suits(3),
            "paired" | "unpaired" => Feature::Paired(word == "paired"),
            "connected" | "disconnected" => Feature::Connected(word == "connected"),
            _ if let Some(rank) = word.strip_suffix("high") => {
                Feature::High(ranks(rank)?.into_iter().exactly_one().ok()?)
            }
            _ if let Ok(cards) = parse_cards(word, Notation::English) => Feature::Cards(cards),
            _ => Feature::Ranks(ranks(word).filter(|it| it.len() <= 3)?),
        })
    }

    fn fits(&self, board: &[Card]) -> bool {
        let ranks = || board.iter().take(3).map(|card| card.rank());
        match self {
            Feature::Cards(cards) => cards.iter().all(|card| board.contains(card)),
            Feature::Ranks(wanted) => wanted.iter().all(|&rank| {
                ranks().filter(|&it| it == rank).count()
                    >= wanted.iter().filter(|&&it| it == rank).count()
            }),
            Feature::High(rank) => ranks().max() == Some(*rank),
            Feature::Suits(count) => {
                board.iter().take(3).map(|it| it.suit()).unique().count() == *count
            }
            Feature::Paired(is_paired) => ranks().all_unique() != *is_paired,
            Feature::Connected(is_connected) => {
                let high = ranks().fold(0u32, |bits, rank| bits | 2 << rank as u32);
                let with_low_ace = high | high >> 13;
                (0..10).any(|low| (with_low_ace >> low & 0b11111).count_ones() == 3)
                    == *is_connected
            }
        }
    }
}

impl BoardPattern {
    pub const WANTED: &str = "cards such as Kh7d, ranks such as AK, K-high, paired, unpaired, monotone, \
        two-tone, rainbow, connected or disconnected";

    pub fn parse(text: &str) -> Option<BoardPattern> {
        let text = text
            .to_lowercase()
            .replace('-', "")
            .replace(" high", "high");
        let features = text.split_whitespace().map(Feature::parse);
        features.collect::<Option<_>>().map(BoardPattern)
    }

    pub fn fits(&self, board: &[Card]) -> bool {
        self.0.iter().all(|feature| feature.fits(board))
    }
}
