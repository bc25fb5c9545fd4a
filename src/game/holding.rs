//! What two hole cards make on a board, in the words that players use.
//!
//! Only what the hole cards add counts: on a paired board, ace-king is ace high, not a pair.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::cards::{CardSet, Combo, Rank};
use crate::eval::{Category, evaluate};
use crate::text::joined;

/// A made hand, weakest first. Every combo makes exactly one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Made {
    Nothing,
    AceHigh,
    /// Any pair below the board's second rank.
    WeakPair,
    SecondPair,
    /// A pocket pair between the board's two highest ranks.
    PocketBelowTop,
    TopPair,
    Overpair,
    /// Both hole cards pair the board.
    TwoPair,
    Trips,
    Set,
    Straight,
    Flush,
    FullHouse,
    Quads,
    StraightFlush,
}

/// A draw. A combo may have several.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Draw {
    /// A flush draw and a straight draw at once.
    Combo,
    /// A pair with a flush or straight draw.
    WithPair,
    NutFlush,
    /// Any flush draw, the nut one included.
    Flush,
    /// Two ranks complete a straight: open-ended, or a double gutshot.
    OpenEnded,
    Gutshot,
    Overcards,
    /// Both hole cards and one card of the flop share a suit.
    BackdoorFlush,
}

/// A made hand or a draw: something that the combos of a range can be counted or filtered by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trait {
    Made(Made),
    Draw(Draw),
}

impl Trait {
    /// Every trait with its name: made hands, strongest first, then draws.
    const NAMED: [(Trait, &str); 23] = [
        (Trait::Made(Made::StraightFlush), "straight flush"),
        (Trait::Made(Made::Quads), "quads"),
        (Trait::Made(Made::FullHouse), "full house"),
        (Trait::Made(Made::Flush), "flush"),
        (Trait::Made(Made::Straight), "straight"),
        (Trait::Made(Made::Set), "set"),
        (Trait::Made(Made::Trips), "trips"),
        (Trait::Made(Made::TwoPair), "two pair"),
        (Trait::Made(Made::Overpair), "overpair"),
        (Trait::Made(Made::TopPair), "top pair"),
        (Trait::Made(Made::PocketBelowTop), "pocket below top"),
        (Trait::Made(Made::SecondPair), "second pair"),
        (Trait::Made(Made::WeakPair), "weak pair"),
        (Trait::Made(Made::AceHigh), "ace high"),
        (Trait::Made(Made::Nothing), "no made hand"),
        (Trait::Draw(Draw::Combo), "combo draw"),
        (Trait::Draw(Draw::WithPair), "pair and draw"),
        (Trait::Draw(Draw::NutFlush), "nut flush draw"),
        (Trait::Draw(Draw::Flush), "flush draw"),
        (Trait::Draw(Draw::OpenEnded), "open-ended"),
        (Trait::Draw(Draw::Gutshot), "gutshot"),
        (Trait::Draw(Draw::Overcards), "two overcards"),
        (Trait::Draw(Draw::BackdoorFlush), "backdoor flush"),
    ];

    pub const COUNT: usize = Self::NAMED.len();

    /// Made hands, strongest first, then draws.
    pub fn all() -> impl Iterator<Item = Trait> {
        Self::NAMED.into_iter().map(|(kind, _)| kind)
    }

    /// The traits that `text` names. A made hand may end in `+` or `-`, for all that are better or worse too.
    pub fn named(text: &str) -> Option<Vec<Trait>> {
        let letters = |text: &str| -> String {
            let text = text.to_lowercase().replace([' ', '-', '_'], "");
            text.trim_end_matches('+').trim_end_matches('s').to_owned()
        };
        let (name, text) = (letters(text), text.trim());
        let one = |made| made..=made;
        let made = match name.as_str() {
            "pair" => Made::WeakPair..=Made::Overpair,
            "middlepair" => one(Made::SecondPair),
            "air" | "nothing" => one(Made::Nothing),
            "draw" => {
                let draws = [Draw::Flush, Draw::OpenEnded, Draw::Gutshot];
                return Some(draws.map(Trait::Draw).into());
            }
            _ => match Self::NAMED.iter().find(|it| letters(it.1) == name)?.0 {
                Trait::Made(made) => one(made),
                draw => return (!text.ends_with(['+', '-'])).then(|| vec![draw]),
            },
        };
        let is_named = |kind: &Trait| match *kind {
            Trait::Made(it) if text.ends_with('+') => it >= *made.start(),
            Trait::Made(it) if text.ends_with('-') => it <= *made.end(),
            Trait::Made(it) => made.contains(&it),
            Trait::Draw(_) => false,
        };
        Some(Trait::all().filter(is_named).collect())
    }

    /// The place in [`Trait::all`].
    pub fn index(self) -> usize {
        const BEST: usize = Made::StraightFlush as usize;
        match self {
            Trait::Made(made) => BEST - made as usize,
            Trait::Draw(draw) => BEST + 1 + draw as usize,
        }
    }
}

impl fmt::Display for Trait {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::NAMED[self.index()].1)
    }
}

impl Serialize for Trait {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A combo's made hand and draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Holding {
    pub made: Made,
    /// A bit for each trait, by [`Trait::index`].
    traits: u32,
}

impl Holding {
    /// What `hole` holds on a board of three to five other cards.
    pub fn new(hole: Combo, board: CardSet) -> Holding {
        let made = made(hole, board);
        let mut holding = Holding {
            made,
            traits: 1 << Trait::Made(made).index(),
        };
        if board.len() < 5 && made < Made::Flush {
            holding.add_draws(hole, board);
        }
        holding
    }

    /// Whether it is that made hand, or has that draw.
    pub fn has(self, kind: Trait) -> bool {
        self.traits >> kind.index() & 1 == 1
    }

    /// The [`Trait::index`] of each trait that it has.
    pub fn indices(self) -> impl Iterator<Item = usize> {
        let rest = |&bits: &u32| Some(bits & (bits - 1)).filter(|&rest| rest != 0);
        std::iter::successors(Some(self.traits), rest).map(|bits| bits.trailing_zeros() as usize)
    }

    fn add_draws(&mut self, hole: Combo, board: CardSet) {
        let (mut flush, mut nut, mut backdoor) = (false, false, false);
        for (own, shared) in hole.set().suit_masks().into_iter().zip(board.suit_masks()) {
            if own != 0 && (own | shared).count_ones() == 4 {
                flush = true;
                nut = own.ilog2() == (!shared & ALL_RANKS).ilog2();
            }
            backdoor |= board.len() == 3 && own.count_ones() == 2 && shared.count_ones() == 1;
        }
        let (own, shared) = (hole.set().rank_mask(), board.rank_mask());
        let completes =
            |rank: &u16| straight(own | shared | 1 << rank) > straight(shared | 1 << rank);
        let ends = match straight(own | shared) {
            0 => (0..13).filter(completes).count(),
            _ => 0,
        };
        let pair = (Made::WeakPair..=Made::Overpair).contains(&self.made);
        let overcards = self.made <= Made::AceHigh && own.trailing_zeros() > shared.ilog2();
        let draws = [
            (Draw::Combo, flush && ends > 0),
            (Draw::WithPair, pair && (flush || ends > 0)),
            (Draw::NutFlush, nut),
            (Draw::Flush, flush),
            (Draw::OpenEnded, ends > 1),
            (Draw::Gutshot, ends == 1),
            (Draw::Overcards, overcards),
            (Draw::BackdoorFlush, backdoor),
        ];
        for (draw, held) in draws {
            self.traits |= u32::from(held) << Trait::Draw(draw).index();
        }
    }
}

/// The made hand, then each draw that no other implies: `ace high, nut flush draw`.
impl fmt::Display for Holding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let implied = |kind: Trait| match kind {
            Trait::Draw(Draw::Combo | Draw::WithPair) => true,
            Trait::Draw(Draw::Flush) => self.has(Trait::Draw(Draw::NutFlush)),
            _ => false,
        };
        let shown = Trait::all().filter(|&kind| self.has(kind) && !implied(kind));
        f.write_str(&joined(shown, ", "))
    }
}

const ALL_RANKS: u16 = 0x1fff;

/// 0 if `ranks` hold no straight; otherwise a number that grows with the best one.
fn straight(ranks: u16) -> u32 {
    let r = ranks << 1 | ranks >> Rank::Ace.index();
    u16::BITS - (r & r >> 1 & r >> 2 & r >> 3 & r >> 4).leading_zeros()
}

/// Whether five of `ranks`, a [`CardSet::rank_mask`], are in a row.
pub fn has_straight(ranks: u16) -> bool {
    straight(ranks) != 0
}

/// The ranks that would be the fifth of a straight with four of `ranks`.
fn straight_fillers(ranks: u16) -> u16 {
    // Bit 0 is the ace playing low.
    let r = u32::from(ranks) << 1 | u32::from(ranks) >> 12;
    let (below, above) = (r << 1 & r << 2, r >> 1 & r >> 2);
    let fillers = below & below << 2
        | below & r << 3 & r >> 1
        | below & above
        | above & r >> 3 & r << 1
        | above & above >> 2;
    (fillers >> 1 & 0x1fff | (fillers & 1) << 12) as u16
}

/// What a board offers to draw to.
pub struct Draws {
    ranks: u16,
    fillers: u16,
    suit_counts: [u32; 4],
}

impl Draws {
    /// Prepares to count the outs of many hands on `board`.
    pub fn on(board: CardSet) -> Draws {
        Draws {
            ranks: board.rank_mask(),
            fillers: straight_fillers(board.rank_mask()),
            suit_counts: board.suit_masks().map(u16::count_ones),
        }
    }

    /// How many cards would give `hole` a straight or flush that the board alone would not have.
    pub fn outs(&self, hole: Combo) -> u32 {
        let [a, b] = hole
            .cards()
            .map(|card| (card.index() / 4, card.index() % 4));
        let needed = 3 - u32::from(a.1 == b.1);
        let flush_draw = (self.suit_counts[a.1] == needed) | (self.suit_counts[b.1] == needed);
        let ranks = self.ranks | 1 << a.0 | 1 << b.0;
        let fillers = straight_fillers(ranks);
        let own = if fillers & ranks == 0 {
            fillers & !self.fillers
        } else {
            0
        };
        let straight_ranks = u32::from(own != 0) + u32::from(own & own.wrapping_sub(1) != 0);
        if flush_draw {
            9 + 3 * straight_ranks
        } else {
            4 * straight_ranks
        }
    }
}

fn made(hole: Combo, board: CardSet) -> Made {
    let [high, low] = hole.cards().map(|card| 1u16 << card.rank().index());
    let unpaired = match hole.cards()[0].rank() {
        Rank::Ace => Made::AceHigh,
        _ => Made::Nothing,
    };
    let rank = evaluate(hole.set() | board);
    if board.len() == 5 && rank == evaluate(board) {
        return Made::Nothing;
    }
    let [c, d, h, s] = board.suit_masks();
    let shared = c | d | h | s;
    let paired = (high | low) & shared;
    match rank.category() {
        Category::StraightFlush => Made::StraightFlush,
        Category::FourOfAKind if c & d & h & s != 0 => unpaired,
        Category::FourOfAKind => Made::Quads,
        Category::FullHouse => Made::FullHouse,
        Category::Flush => Made::Flush,
        Category::Straight => Made::Straight,
        Category::ThreeOfAKind if high == low => Made::Set,
        Category::ThreeOfAKind if paired != 0 => Made::Trips,
        Category::ThreeOfAKind | Category::HighCard => unpaired,
        Category::TwoPair | Category::Pair => {
            let own = if high == low { high } else { paired };
            // Only the best two pairs play; one below them is counterfeited.
            let playing = top_two(own | (c | d) & (h | s) | c & d | h & s) & own;
            let top = 1 << shared.ilog2();
            let second = top_two(shared) ^ top;
            match playing {
                0 => unpaired,
                _ if playing.count_ones() == 2 => Made::TwoPair,
                _ if playing > top => Made::Overpair,
                _ if playing == top => Made::TopPair,
                _ if playing > second => Made::PocketBelowTop,
                _ if playing == second => Made::SecondPair,
                _ => Made::WeakPair,
            }
        }
    }
}

fn top_two(mut ranks: u16) -> u16 {
    while ranks.count_ones() > 2 {
        ranks &= ranks - 1;
    }
    ranks
}
