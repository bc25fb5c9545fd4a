//! The hands that one item of a range stands for: `AKs`, `TT+`, `A5s-A2s`, `Axs`, `Qx+`, `AhKh`, `AhJ`.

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
    /// The suits of the high and the low card; `None` is any.
    Exact(Option<Suit>, Option<Suit>),
}

/// Two ranks, as indices, and what is asked of their suits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Shape {
    high: usize,
    low: usize,
    suiting: Suiting,
}

/// How a pattern goes on from its lowest shape.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Climb {
    /// The kicker climbs, and the top card stays.
    Kicker,
    /// Both cards climb together.
    Ladder,
    /// The top card climbs, with every kicker below it.
    TopCard,
}

/// From `first` upward, `steps` steps in all.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Pattern {
    first: Shape,
    steps: usize,
    climb: Climb,
}

impl Pattern {
    /// Reads an item that has no weight.
    pub fn parse(text: &str, notation: Notation) -> Result<Pattern, Flaw> {
        let any_kicker = |text| Shape::parse_any_kicker(text, notation);
        let shape = |text| Shape::parse(text, notation);
        if let Some((from, to)) = text.split_once('-') {
            return match any_kicker(from).zip(any_kicker(to)) {
                Some((a, b)) if a.suiting != b.suiting => Err(Flaw::MixedSuiting),
                Some((a, b)) => Ok(Pattern::top_cards(a, b.high)),
                None => Pattern::span(shape(from)?, shape(to)?),
            };
        }
        match (text.strip_suffix('+'), any_kicker(text)) {
            (Some(lowest), _) => match any_kicker(lowest) {
                Some(lowest) => Ok(Pattern::top_cards(lowest, Rank::Ace.index())),
                None => shape(lowest).map(Pattern::upward),
            },
            (None, Some(only)) => Ok(Pattern::top_cards(only, only.high)),
            (None, None) => shape(text).and_then(|only| Pattern::span(only, only)),
        }
    }

    /// Every top card from that of `one` to `other`, with any lower kicker.
    fn top_cards(one: Shape, other: usize) -> Pattern {
        let high = one.high.min(other);
        Pattern {
            first: Shape { high, ..one },
            steps: one.high.abs_diff(other) + 1,
            climb: Climb::TopCard,
        }
    }

    fn upward(first: Shape) -> Pattern {
        let (ceiling, climb) = match first.high == first.low {
            true => (Rank::ALL.len(), Climb::Ladder),
            false => (first.high, Climb::Kicker),
        };
        Pattern {
            first,
            steps: ceiling - first.low,
            climb,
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
            climb: if ladder { Climb::Ladder } else { Climb::Kicker },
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
        (self.climb == Climb::Kicker && high == low + 1 && high < Rank::Ace.index())
            .then(|| format!("AK{suffix}-{}{}{suffix}", Rank::ALL[high], Rank::ALL[low]))
    }

    /// Its combos; those of a pair come twice.
    pub fn combos(self) -> impl Iterator<Item = Combo> {
        let shapes = (0..self.steps).flat_map(move |step| {
            let Shape { high, low, suiting } = self.first;
            let (high, lows) = match self.climb {
                Climb::Kicker => (high, low + step..low + step + 1),
                Climb::Ladder => (high + step, low + step..low + step + 1),
                Climb::TopCard => (high + step, 0..high + step),
            };
            lows.map(move |low| Shape { high, low, suiting })
        });
        shapes.flat_map(Shape::combos)
    }
}

impl Shape {
    fn combos(self) -> impl Iterator<Item = Combo> {
        (0..16).filter_map(move |number| {
            let high = Card::new(Rank::ALL[self.high], Suit::ALL[number / 4]);
            let low = Card::new(Rank::ALL[self.low], Suit::ALL[number % 4]);
            let has = |card: Card, suit: Option<Suit>| suit.is_none_or(|s| s == card.suit());
            let fits = match self.suiting {
                Suiting::Any => true,
                Suiting::Suited => high.suit() == low.suit(),
                Suiting::Offsuit => high.suit() != low.suit(),
                Suiting::Exact(a, b) => has(high, a) && has(low, b),
            };
            Combo::new(high, low).filter(|_| fits)
        })
    }

    fn parse(text: &str, notation: Notation) -> Result<Shape, Flaw> {
        if let Some((a, rest)) = notation.take_card(text) {
            let named = |card: Card| (card.rank().index(), Some(card.suit()));
            let (high, low) = match (notation.take_card(rest), notation.take_rank(rest)) {
                (Some((b, "")), _) => {
                    let cards = Combo::new(a, b).ok_or(Flaw::SameCard(a))?.cards();
                    cards.map(named).into()
                }
                (_, Some((rank, ""))) if rank > a.rank() => ((rank.index(), None), named(a)),
                (_, Some((rank, ""))) => (named(a), (rank.index(), None)),
                _ => return Err(Flaw::Unknown),
            };
            return Ok(Shape {
                high: high.0,
                low: low.0,
                suiting: Suiting::Exact(high.1, low.1),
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

    /// The lowest hand of `Ax`, `Axs`, `Axo`, `Ahx` or `Ahxh`.
    fn parse_any_kicker(text: &str, notation: Notation) -> Option<Shape> {
        let (top, kicker) = text.split_once(['x', 'X'])?;
        let (high, suiting) = match notation.take_card(top) {
            Some((card, "")) => {
                let suit = match notation.take_suit(kicker) {
                    Some((suit, "")) => Some(suit),
                    None if kicker.is_empty() => None,
                    _ => return None,
                };
                (card.rank(), Suiting::Exact(Some(card.suit()), suit))
            }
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
