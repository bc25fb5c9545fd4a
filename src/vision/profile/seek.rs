//! The `[seek]` table of a profile: where things have been seen, and what they looked like. Each is
//! sought around there in every frame. `calibrate auto` writes it, and docs/profiles.md explains it.

use serde::{Deserialize, Serialize};

use super::table::{is_default, tables};
use super::values::{Area, Colour, Descriptor};
use crate::game::ActionKind;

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
        hole: Option<Row>,
        board: Option<Row>,
        pot: Option<Band>,
        /// The sum of this street's bets.
        bets: Option<Band>,
        /// What a call costs, where that is shown apart from its caption.
        to_call: Option<Band>,
        /// The bet to match, of which the hero may have paid a part.
        to_match: Option<Band>,
        /// The seats, clockwise from the hero's.
        seats: Vec<SeatPlaces>,
        /// Those that shift up and down.
        movers: Vec<Mover>,
        /// Whether an opponent is in the hand, at the `cards` of each seat, in place of its other signs.
        in_hand: Option<Classifier>,
        /// The hero's folded cards are left as they were, so they count only on the hero's turn or by `holding`.
        folded_stay: bool,
        /// Whether the hero is in the hand, in such a client.
        holding: Option<Indicator>,
        /// Whether it is the hero's turn. Those that can be read must agree.
        turn: Vec<Indicator>,
        buttons: Option<Buttons>,
        /// What sets the size of a bet.
        sizing: Option<Sizing>,
        /// The buttons that start the next hand or game.
        prompts: Vec<Prompt>,
    }

    /// A row of cards.
    Row {
        /// All the places where its cards have been seen.
        at: Area,
        /// The width and height of one.
        card: [u16; 2],
    } optional {
        /// How much further up or down it may be.
        reach: u16,
        /// The colours of a live card's paper or back.
        papers: Vec<Colour>,
        /// A card whose colour is further than this from all of those is folded.
        fade: Option<u8>,
        /// A face that is less high than this is partly hidden,
        least_height: u16,
        /// and so is one with more of its margins in other colours, in percent.
        blot: Option<u8>,
        /// The looks of a place with no live card.
        empty: Vec<Tones>,
        /// Those of a place with a live back, which the recogniser may miss.
        full: Vec<Tones>,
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
        /// How many other numbers stand between that word and it.
        ordinal: u8,
        /// It is a stack, which has no chips where it says `All in`.
        all_in: bool,
        /// It always has a currency sign.
        sign: bool,
        /// `BB` is never joined to it. The same amount in big blinds may stand beside it.
        in_chips: bool,
        /// The most that colours stray from its paints to the left of its line, to the right, and on it.
        blots: Option<[u8; 3]>,
        /// The looks of the band when it has no number, which then means no chips.
        empty: Vec<Tones>,
    }

    /// The parts of one seat.
    SeatPlaces {} optional {
        /// An opponent's cards, which a fold takes away or fades.
        backs: Option<Row>,
        /// Those tell every fold by themselves.
        backs_suffice: bool,
        /// Where a word such as `Folded` says that it is out of the hand.
        label: Option<Area>,
        /// The contrast of its stack's digits is less than this when it is out of the hand.
        faded_stack: Option<u8>,
        /// The colours of the table around it, which show where its stack was once the player has left.
        bare: Vec<Colour>,
        /// The top left of each place where `in_hand` has been seen.
        cards: Vec<[i32; 2]>,
        stack: Option<Band>,
        /// The chips put in on this street.
        bet: Option<Band>,
    }

    /// A seat whose amounts shift with its cards. Their bands are where they are at its usual place.
    Mover {
        /// All the places where its cards have been seen.
        at: Area,
        /// The usual row of their middles.
        middle: i32,
    } optional {}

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
        /// The colours of a caption that would not respond.
        idle: Vec<[Colour; 2]>,
        /// They are live only on the hero's turn, so they tell it whatever `turn` says.
        mark_turn: bool,
        /// They are on show, if only dimmed, for as long as the hero is in the hand.
        mark_hand: bool,
        /// The actions that most turns offer. Where one is lacking, it may be hidden.
        usual: Vec<ActionKind>,
        /// A turn may have just one live caption, which checks or calls.
        checks_alone: bool,
        /// The looks of their place when it is not the hero's turn.
        empty: Vec<Tones>,
    }

    /// What sets the size of a bet.
    Sizing {
        /// The baseline of the caption of the button that bets. The controls move with it.
        baseline: i32,
    } optional {
        /// The column of that caption's middle. The controls in its row move with that.
        middle: Option<i32>,
        /// Where the size is shown, if not in the caption of the button that bets.
        size: Option<Band>,
        /// A field to type it in.
        field: Option<Area>,
        slider: Option<Area>,
        /// The buttons that lower and raise it by a step.
        steppers: Option<[Area; 2]>,
        /// Buttons that each set some size.
        presets: Vec<Area>,
        /// One button checks, calls or raises, according to the size.
        one_button: bool,
        /// The button that bets only opens a menu with these controls, and this one there confirms the size.
        confirm: Option<Prompt>,
        /// Where there are buttons that each bet at once the number that they show.
        offers: Option<Area>,
        /// The button that bets only opens a menu of such numbers.
        menu: Option<Band>,
    }

    /// A button that is known by its own caption, such as the one that starts the next hand.
    Prompt {
        /// Its caption, as it has been seen.
        at: Area,
        /// What that says. With no words, the button is known by its look.
        text: String,
        /// The colours of its ink and its ground, or else its tones.
        paint: [Colour; 2],
    } optional {
        /// How far it may have moved.
        reach: u16,
        /// What must say yes before it is pressed, if it is lit at other times too.
        when: Vec<Indicator>,
        /// The colours that it has while it would not respond.
        idle: Vec<[Colour; 2]>,
    }
}

/// Something that says how much a call costs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum Price {
    /// A live check button, with no call button, means nothing to pay.
    Check,
    /// So does one beside a call button that names no amount.
    BareCall,
    /// The number in the call button's caption.
    Caption,
    /// That number, less the hero's bet.
    CaptionTotal,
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
