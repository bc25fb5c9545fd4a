//! The hands that one item of a range stands for: `AKs`, `TT+`, `A5s-A2s`, `Axs`, `AhKh`.

use super::{Card, Combo, Notation, Rank, Suit};

/// Why an item names no hands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub(super) enum Flaw {
    #[error("is not a hand or range; write the likes of AhKh, QQ+, ATs+, A5s-A2s or 15%")]
    Unknown,
    #[error("has {0} twice")]
    SameCard(Card),
    #[error("is a pair, which is neither suited nor offsuit; drop the last letter")]
    SuitedPair,
    #[error("has ends that differ in suiting; write both alike, as in A5s-A2s")]
    MixedSuiting,
    #[error("is no span; its ends need one top card (A5s-A2s) or one gap (T9s-65s, 99-22)")]
    NoSpan,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Suiting {
    Any,
    Suited,
    Offsuit,
    /// The suits of the high and the low card.
    Exact(Suit, Suit),
}

/// Two ranks, as indices, and what is asked of their suits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Shape {
    high: usize,
    low: usize,
    suiting: Suiting,
}

/// From `first` upward, `steps` shapes in all: the kicker climbs, and in a ladder the top card too.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Pattern {
    first: Shape,
    steps: usize,
    ladder: bool,
}

impl Pattern {
    /// Reads an item that has no weight.
    pub fn parse(text: &str, notation: Notation) -> Result<Pattern, Flaw> {
        if let Some((from, to)) = text.split_once('-') {
            return Pattern::span(Shape::parse(from, notation)?, Shape::parse(to, notation)?);
        }
        if let Some(lowest) = text.strip_suffix('+') {
            return Shape::parse(lowest, notation).map(Pattern::upward);
        }
        if let Some(lowest) = Shape::parse_any_kicker(text, notation) {
            return Ok(Pattern::upward(lowest));
        }
        Shape::parse(text, notation).and_then(|shape| Pattern::span(shape, shape))
    }

    fn upward(first: Shape) -> Pattern {
        let ladder = first.high == first.low;
        let ceiling = if ladder { Rank::ALL.len() } else { first.high };
        Pattern {
            first,
            steps: ceiling - first.low,
            ladder,
        }
    }

    fn span(a: Shape, b: Shape) -> Result<Pattern, Flaw> {
        let (first, last) = if a.low <= b.low { (a, b) } else { (b, a) };
        let ladder = a.high - a.low == b.high - b.low;
        if !ladder && (a.high != b.high || last.low == last.high) {
            return Err(Flaw::NoSpan);
        }
        if a.suiting != b.suiting {
            return Err(Flaw::MixedSuiting);
        }
        Ok(Pattern {
            first,
            steps: last.low - first.low + 1,
            ladder,
        })
    }

    /// For a connector below `AK`, the ladder up to `AK` that some tools mean by its `+`.
    pub fn ladder_to_ace_king(self) -> Option<String> {
        let Shape { high, low, suiting } = self.first;
        let suffix = match suiting {
            Suiting::Any => "",
            Suiting::Suited => "s",
            Suiting::Offsuit => "o",
            Suiting::Exact(..) => return None,
        };
        (high == low + 1 && high < Rank::Ace.index())
            .then(|| format!("AK{suffix}-{}{}{suffix}", Rank::ALL[high], Rank::ALL[low]))
    }

    /// Its combos; those of a pair come twice.
    pub fn combos(self) -> impl Iterator<Item = Combo> {
        (0..self.steps * 16).filter_map(move |number| {
            let step = number / 16;
            let (high_suit, low_suit) = (Suit::ALL[number / 4 % 4], Suit::ALL[number % 4]);
            let high = Rank::ALL[self.first.high + if self.ladder { step } else { 0 }];
            let low = Rank::ALL[self.first.low + step];
            let fits = match self.first.suiting {
                Suiting::Any => true,
                Suiting::Suited => high_suit == low_suit,
                Suiting::Offsuit => high_suit != low_suit,
                Suiting::Exact(a, b) => (a, b) == (high_suit, low_suit),
            };
            Combo::new(Card::new(high, high_suit), Card::new(low, low_suit)).filter(|_| fits)
        })
    }
}

impl Shape {
    fn parse(text: &str, notation: Notation) -> Result<Shape, Flaw> {
        if let Some((a, rest)) = notation.take_card(text) {
            let Some((b, "")) = notation.take_card(rest) else {
                return Err(Flaw::Unknown);
            };
            let [high, low] = Combo::new(a, b).ok_or(Flaw::SameCard(a))?.cards();
            return Ok(Shape {
                high: high.rank().index(),
                low: low.rank().index(),
                suiting: Suiting::Exact(high.suit(), low.suit()),
            });
        }
        // The Spanish ten of clubs must not pass for a pair of tens.
        if text.eq_ignore_ascii_case("10T") {
            return Err(Flaw::Unknown);
        }
        // Classes have no suit letters to mistake, so both notations write them alike.
        let (a, rest) = Notation::English.take_rank(text).ok_or(Flaw::Unknown)?;
        let (b, rest) = Notation::English.take_rank(rest).ok_or(Flaw::Unknown)?;
        let suiting = Suiting::parse(rest).ok_or(Flaw::Unknown)?;
        if a == b && suiting != Suiting::Any {
            return Err(Flaw::SuitedPair);
        }
        Ok(Shape {
            high: a.max(b).index(),
            low: a.min(b).index(),
            suiting,
        })
    }

    /// The lowest hand of `Ax`, `Axs`, `Axo` or `Ahxh`.
    fn parse_any_kicker(text: &str, notation: Notation) -> Option<Shape> {
        let (top, kicker) = text.split_once(['x', 'X'])?;
        let (high, suiting) = match notation.take_card(top) {
            Some((card, "")) => match notation.take_suit(kicker)? {
                (suit, "") => (card.rank(), Suiting::Exact(card.suit(), suit)),
                _ => return None,
            },
            _ => match Notation::English.take_rank(top)? {
                (rank, "") => (rank, Suiting::parse(kicker)?),
                _ => return None,
            },
        };
        (high > Rank::Two).then_some(Shape {
            high: high.index(),
            low: 0,
            suiting,
        })
    }
}

impl Suiting {
    fn parse(suffix: &str) -> Option<Suiting> {
        match suffix {
            "" => Some(Suiting::Any),
            "s" | "S" => Some(Suiting::Suited),
            "o" | "O" => Some(Suiting::Offsuit),
            _ => None,
        }
    }
}
