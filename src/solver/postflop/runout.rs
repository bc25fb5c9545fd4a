//! Each board that can come, with the hands that it leaves in order of strength.

use arrayvec::ArrayVec;
use rayon::prelude::*;

use super::suits::Symmetry;
use crate::cards::{Card, CardSet, Combo};
use crate::eval::evaluate;
use crate::simd::floats::WIDTH;
use crate::solver::game::MOST_PLAYERS;

/// The card index of the hands that fill a last block. No real hand has it.
const NO_CARD: u8 = 63;

/// A hand's place in the lists that a pass needs. A place just past a list's end stands for none.
#[derive(Debug, Clone, Copy)]
pub(super) struct Slot {
    pub cards: [u8; 2],
    /// Its place on the street before; on the first board, its own.
    pub parent: u16,
    /// In a linear game, the place of the same two cards among the opponent's hands.
    pub twin: u16,
}

impl Slot {
    pub fn combo(self) -> Option<Combo> {
        let [high, low] = self.cards.map(|card| Card::from_index(card.into()));
        Combo::new(high?, low?)
    }
}

/// One player's hands on a board, weakest first, in blocks of a vector's width.
#[derive(Debug, Clone, Default)]
pub(super) struct Hands {
    pub blocks: Vec<[Slot; WIDTH]>,
    /// The hands that are equal under the board's symmetry, where there are several.
    pub alike: Vec<Vec<u16>>,
    /// In a linear game, the places that have no twin.
    pub unmatched: Vec<u16>,
    /// In any other: the strength of each real hand, and by seat each place's twin.
    pub strengths: Vec<u32>,
    pub twins: Vec<Vec<u16>>,
}

impl Hands {
    pub fn slots(&self) -> &[Slot] {
        self.blocks.as_flattened()
    }

    /// The real hands, whose places count from 0.
    pub fn combos(&self) -> impl Iterator<Item = Combo> {
        self.slots().iter().map_while(|slot| slot.combo())
    }

    /// How many rows a buffer needs that has one for each place, and one for none.
    pub fn rows(&self) -> usize {
        self.slots().len() + 1
    }

    /// The place of each combo, by its index.
    pub fn places(&self) -> [u16; Combo::COUNT] {
        let mut places = [self.slots().len() as u16; Combo::COUNT];
        for (place, combo) in self.combos().enumerate() {
            places[combo.index()] = place as u16;
        }
        places
    }
}

/// A board, and those that follow it.
#[derive(Debug, Clone)]
pub(super) struct Runout {
    pub cards: CardSet,
    pub symmetry: Symmetry,
    /// The chance of the last card, and of those that it stands for, once all hands are known.
    pub chance: f32,
    /// By seat.
    pub hands: ArrayVec<Hands, MOST_PLAYERS>,
    /// In a linear game, where each run of hands ends in the two lists. A run's hands tie, or are
    /// all one player's.
    pub runs: Vec<[u16; 2]>,
    pub next: Vec<Runout>,
}

/// Which boards to make, and for which kernels.
#[derive(Debug, Clone, Copy)]
pub(super) struct Dealing {
    pub is_linear: bool,
    /// Whether any board follows the first.
    pub goes_on: bool,
    pub dead: CardSet,
}

impl Runout {
    /// The first board, on which each seat may hold its `combos`.
    pub fn new(cards: CardSet, symmetry: Symmetry, combos: &[Vec<Combo>], how: Dealing) -> Runout {
        let mut root = Runout::after(combos, cards, symmetry, 1.0, how);
        for hands in &mut root.hands {
            for (place, slot) in hands.blocks.as_flattened_mut().iter_mut().enumerate() {
                slot.parent = place as u16;
            }
        }
        root
    }

    fn after(
        before: &[Vec<Combo>],
        cards: CardSet,
        symmetry: Symmetry,
        chance: f32,
        how: Dealing,
    ) -> Runout {
        let river = cards.len() == 5;
        // Each key is a hand's strength above its place on the street before.
        let keys = before.iter().map(|combos| {
            let mut keys = Vec::with_capacity(combos.len());
            for (place, combo) in combos.iter().enumerate() {
                if !combo.set().intersects(cards) {
                    let strength = if river {
                        evaluate(cards | combo.set()).0
                    } else {
                        0
                    };
                    keys.push(u64::from(strength) << 16 | place as u64);
                }
            }
            keys.sort_unstable();
            keys
        });
        let keys: Vec<_> = keys.collect();
        let lists = keys.iter().zip(before);
        let mut hands: ArrayVec<_, _> = lists.map(|(keys, it)| blocks_of(keys, it)).collect();
        let places: Vec<_> = hands.iter().map(Hands::places).collect();
        let nones: Vec<_> = hands.iter().map(|it| it.slots().len() as u16).collect();
        let twin = |slot: &Slot, seat: usize| {
            (slot.combo()).map_or(nones[seat], |combo| places[seat][combo.index()])
        };
        for (seat, hands) in hands.iter_mut().enumerate() {
            if how.is_linear {
                for (place, slot) in (0..).zip(hands.blocks.as_flattened_mut()) {
                    slot.twin = twin(slot, 1 - seat);
                    (hands.unmatched).extend((slot.twin == nones[1 - seat]).then_some(place));
                }
                hands.unmatched.shrink_to_fit();
            } else {
                let twins = |other| hands.slots().iter().map(|it| twin(it, other)).collect();
                hands.twins = (0..before.len()).map(twins).collect();
                hands.strengths = keys[seat].iter().map(|key| (key >> 16) as u32).collect();
            }
            if !river {
                hands.alike = alike(hands, &symmetry);
            }
        }
        let mut next = Vec::new();
        if !river && how.goes_on {
            let combos: Vec<_> = hands.iter().map(|it| it.combos().collect()).collect();
            let unseen = (52 - 2 * before.len() - cards.len() - how.dead.len()) as f32;
            let deal = |&(card, count): &(Card, usize)| {
                let (symmetry, chance) = (symmetry.keeping(card), count as f32 / unseen);
                Runout::after(&combos, cards.with(card), symmetry, chance, how)
            };
            let deals: Vec<_> = symmetry.deals(cards | how.dead).collect();
            next = deals.par_iter().map(deal).collect();
        }
        Runout {
            cards,
            symmetry,
            chance,
            hands,
            runs: if how.is_linear { runs(&keys) } else { vec![] },
            next,
        }
    }

    /// Which of the next boards has `card`, which must stand for its kind.
    pub fn place_of(&self, card: Card) -> usize {
        let place = self.next.iter().position(|next| next.cards.contains(card));
        place.expect("each lowest card of its kind is dealt")
    }
}

fn blocks_of(keys: &[u64], before: &[Combo]) -> Hands {
    let parent = before.len().next_multiple_of(WIDTH) as u16;
    let filler = Slot {
        cards: [NO_CARD; 2],
        parent,
        twin: 0,
    };
    let mut blocks = vec![[filler; WIDTH]; keys.len().div_ceil(WIDTH)];
    for (slot, &key) in blocks.as_flattened_mut().iter_mut().zip(keys) {
        slot.parent = key as u16;
        slot.cards = before[usize::from(slot.parent)]
            .cards()
            .map(|card| card.index() as u8);
    }
    Hands {
        blocks,
        ..Hands::default()
    }
}

fn runs(keys: &[Vec<u64>]) -> Vec<[u16; 2]> {
    let (mut runs, mut ends, mut holders) = (Vec::new(), [0, 0], [true, true]);
    let strength = |side: usize, place: usize| keys[side].get(place).map(|key| key >> 16);
    while let Some(lowest) = [0, 1]
        .into_iter()
        .filter_map(|side| strength(side, ends[side]))
        .min()
    {
        let holds = [0, 1].map(|side| strength(side, ends[side]) == Some(lowest));
        for (side, end) in ends.iter_mut().enumerate() {
            while strength(side, *end) == Some(lowest) {
                *end += 1;
            }
        }
        if holds == holders && holds != [true, true] {
            runs.pop();
        }
        runs.push(ends.map(|end| end as u16));
        holders = holds;
    }
    runs
}

fn alike(hands: &Hands, symmetry: &Symmetry) -> Vec<Vec<u16>> {
    let places = hands.places();
    let images = |combo: Combo| {
        let image =
            |permutation: &super::suits::SuitPermutation| places[permutation.combo(combo).index()];
        let mut images: Vec<u16> = symmetry.0.iter().map(image).collect();
        images.sort_unstable();
        images.dedup();
        (images.len() > 1 && images[0] == places[combo.index()]).then_some(images)
    };
    hands.combos().filter_map(images).collect()
}
