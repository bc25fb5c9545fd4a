//! The `[seek]` table of a profile: where things have been seen, and what they looked like. Each is
//! sought around there in every frame. `calibrate auto` writes it, and docs/profiles.md explains it.

use serde::{Deserialize, Serialize};

use super::table::{is_default, tables};
use super::values::{Area, Colour, Descriptor};

tables! {
    /// A table whose parts are sought.
    Seek {
        /// A tiny picture of the whole table, clear where it changes.
        overview: String,
    } optional {
        /// The pot leaves out this street's bets, which are then added to it.
        pot_excludes_bets: bool,
        /// What says how much a call costs.
        prices: Vec<Price>,
        /// The client's ranks.
        ranks: Option<Sheet>,
        /// Its suits.
        suits: Option<Sheet>,
        /// Its digits.
        digits: Option<Sheet>,
        /// The hero's cards.
        hole: Option<Row>,
        /// The community cards.
        board: Option<Row>,
        /// The pot.
        pot: Option<Band>,
        /// The sum of this street's bets.
        bets: Option<Band>,
        /// What a call costs, where that is shown apart from its caption.
        to_call: Option<Band>,
        /// The bet to match, of which the hero may have paid a part.
        to_match: Option<Band>,
        /// The seats, clockwise from the hero's.
        seats: Vec<SeatPlaces>,
        /// Whether an opponent is in the hand. It is read at the `cards` of each seat.
        in_hand: Option<Classifier>,
        /// The only opponent was in the hand in every frame, so there was no `in_hand` to learn.
        never_alone: bool,
        /// The hero's folded cards are left as they were, so they count only on the hero's turn or by `holding`.
        folded_stay: bool,
        /// Whether the hero is in the hand, in such a client.
        holding: Option<Indicator>,
        /// Whether it is the hero's turn. Those that can be read must agree.
        turn: Vec<Indicator>,
        /// The action buttons.
        buttons: Option<Buttons>,
        /// What sets the size of a bet.
        sizing: Option<Sizing>,
        /// The buttons that start the next hand or game.
        prompts: Vec<Prompt>,
    }

    /// Templates side by side in one picture.
    Sheet {
        /// The PNG.
        file: String,
        /// A character for each template, from the left.
        names: String,
    }

    /// A row of cards.
    Row {
        /// For each number of cards that the row can have, their places from the left.
        layouts: Vec<Vec<Slot>>,
        /// How far up or down the row may have moved.
        reach: u16,
    } optional {
        /// The ranks are lighter than their paper.
        light: bool,
        /// The colours of a live card's paper. With none, any will do.
        papers: Vec<Colour>,
        /// The looks of a place with no live card.
        empty: Vec<Tones>,
    }

    /// The place of one card.
    Slot {
        /// Its rank.
        rank: Area,
        /// Its suit, when the rank is there.
        suit: Area,
    } optional {
        /// How many degrees it is turned clockwise.
        tilt: i8,
        /// The suit runs into something else, so just this much of it is matched.
        clipped: bool,
    }

    /// Where one number is written.
    Band {
        /// All the places where it has been seen.
        at: Area,
        /// The height of its digits.
        height: u16,
        /// The colours of its ink and its ground.
        paints: Vec<[Colour; 2]>,
    } optional {
        /// The words that stand before it; an empty one stands for none. With none, any may.
        leads: Vec<String>,
        /// It always has a currency sign.
        sign: bool,
        /// Its line always has plain ground to the left, and to the right.
        clear: [bool; 2],
        /// The looks of the band when it has no number, which then means no chips.
        empty: Vec<Tones>,
    }

    /// The parts of one seat.
    SeatPlaces {} optional {
        /// The top left of each place where `in_hand` has been seen.
        cards: Vec<[i32; 2]>,
        /// The chips behind.
        stack: Option<Band>,
        /// The chips put in on this street.
        bet: Option<Band>,
    }

    /// Tells the two states of a square apart by its descriptors.
    Classifier {
        /// The side of a cell, in fours of pixels.
        cell: u8,
        /// How far the square may have moved, across and down.
        reach: [u8; 2],
        /// The descriptor that is sought within that reach, and then rarer ones of the same state.
        sought: Vec<Descriptor>,
        /// The descriptors of the other state.
        others: Vec<Descriptor>,
        /// The most that the sought one differs from itself, and the least from the others.
        limits: [u8; 2],
    } optional {
        /// The sought one means no.
        negative: bool,
    }

    /// A square of the table that says yes or no.
    Indicator {
        /// The top left of each place where it has been seen.
        at: Vec<[i32; 2]>,
        /// What it says, by how it looks.
        looks: Classifier,
    }

    /// The action buttons, which are known by their captions.
    Buttons {
        /// Where captions are sought.
        at: Area,
        /// The height of their capitals.
        height: u16,
        /// The colours of a live caption's ink and ground.
        paints: Vec<[Colour; 2]>,
    } optional {
        /// They are live only on the hero's turn, so they tell it whatever `turn` says.
        mark_turn: bool,
    }

    /// What sets the size of a bet.
    Sizing {
        /// The baseline of the caption of the button that bets. The controls move with it.
        baseline: i32,
    } optional {
        /// Where the size is shown, if not in the caption of the button that bets.
        size: Option<Band>,
        /// A field to type it in.
        field: Option<Area>,
        /// The track of a slider.
        slider: Option<Area>,
        /// The buttons that lower and raise it by a step.
        steppers: Option<[Area; 2]>,
        /// Buttons that each set some size.
        presets: Vec<Area>,
        /// One button checks, calls or raises, according to the size.
        one_button: bool,
    }

    /// A button that starts the next hand or game.
    Prompt {
        /// Its caption, as it has been seen.
        at: Area,
        /// What that says.
        text: String,
        /// The colours of its ink and its ground.
        paint: [Colour; 2],
    }
}

/// Something that says how much a call costs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum Price {
    /// A live check button, with no call button, means nothing to pay.
    Check,
    /// The number in the call button's caption.
    Caption,
    /// The band `to_call`.
    Shown,
    /// The band `to_match`, less the hero's bet.
    ToMatch,
    /// The highest bet, less the hero's.
    Bets,
}

/// Two colours that sum up an area: that of its middling pixels, and that of its brighter ones.
pub type Tones = [Colour; 2];

/// A slider's thumb rests this many pixels inside the low end of its track.
pub const SLIDER_GRIP: i32 = 7;

impl Row {
    /// The places of every layout.
    pub(crate) fn slots(&self) -> impl Iterator<Item = &Slot> {
        self.layouts.iter().flatten()
    }
}

impl Seek {
    /// The names of its pictures.
    pub(super) fn files(&mut self) -> impl Iterator<Item = &mut String> {
        let sheets = [&mut self.ranks, &mut self.suits, &mut self.digits];
        let sheets = sheets.into_iter().flatten().map(|sheet| &mut sheet.file);
        sheets.chain([&mut self.overview])
    }
}
