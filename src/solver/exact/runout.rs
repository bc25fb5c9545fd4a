//! Each board that can come, with the hands that it leaves in order of strength.

use rayon::prelude::*;

use super::suits::Symmetry;
use crate::cards::{Card, CardSet, Combo};
use crate::eval::evaluate;
use crate::simd::floats::WIDTH;
use crate::solver::game::Side;

/// The card index of the hands that fill a last block. No real hand has it.
const NO_CARD: u8 = 63;

/// A hand's place in the lists that a pass needs. A place just past a list's end stands for none.
#[derive(Debug, Clone, Copy)]
pub(super) struct Slot {
    pub cards: [u8; 2],
    /// Its place on the street before; on the first board, its own.
    pub parent: u16,
    /// The place of the same two cards among the opponent's hands.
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
    /// The places that have no twin.
    pub unmatched: Vec<u16>,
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
    /// The chance of the last card, and of those that it stands for, once both hands are known.
    pub chance: f32,
    pub hands: [Hands; 2],
    /// Where each run of hands ends in the two lists. A run's hands tie, or are all one player's.
    pub runs: Vec<[u16; 2]>,
    pub next: Vec<Runout>,
}

impl Runout {
    /// The first board, on which each side may hold its `combos`.
    pub fn new(cards: CardSet, symmetry: Symmetry, combos: &[Vec<Combo>; 2]) -> Runout {
        let mut root = Runout::after([&combos[0], &combos[1]], cards, symmetry, 1.0);
        for hands in &mut root.hands {
            for (place, slot) in hands.blocks.as_flattened_mut().iter_mut().enumerate() {
                slot.parent = place as u16;
            }
        }
        root
    }

    fn after(before: [&[Combo]; 2], cards: CardSet, symmetry: Symmetry, chance: f32) -> Runout {
        let river = cards.len() == 5;
        // Each key is a hand's strength above its place on the street before.
        let keys = before.map(|combos| {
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
        let mut hands = [0, 1].map(|side| blocks_of(&keys[side], before[side]));
        for side in [0, 1] {
            let twins = hands[1 - side].places();
            let none = hands[1 - side].slots().len() as u16;
            let Hands {
                blocks, unmatched, ..
            } = &mut hands[side];
            for (place, slot) in (0..).zip(blocks.as_flattened_mut()) {
                slot.twin = slot.combo().map_or(none, |combo| twins[combo.index()]);
                unmatched.extend((slot.twin == none).then_some(place));
            }
            unmatched.shrink_to_fit();
        }
        let mut next = Vec::new();
        if !river {
            let combos = hands
                .each_ref()
                .map(|hands| hands.combos().collect::<Vec<_>>());
            let unseen = (52 - 4 - cards.len()) as f32;
            let deal = |&(card, count): &(Card, usize)| {
                let (before, symmetry) = ([&combos[0][..], &combos[1]], symmetry.keeping(card));
                Runout::after(before, cards.with(card), symmetry, count as f32 / unseen)
            };
            let deals: Vec<_> = symmetry.deals(cards).collect();
            next = deals.par_iter().map(deal).collect();
            for hands in &mut hands {
                hands.alike = alike(hands, &symmetry);
            }
        }
        Runout {
            cards,
            symmetry,
            chance,
            hands,
            runs: runs(&keys),
            next,
        }
    }

    pub fn hands(&self, side: Side) -> &Hands {
        &self.hands[side.index()]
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

fn runs(keys: &[Vec<u64>; 2]) -> Vec<[u16; 2]> {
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
