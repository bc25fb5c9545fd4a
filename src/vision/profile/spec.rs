//! A profile as it is written in TOML. docs/profiles.md explains each key.
//!
//! Places are in pixels of the table at 100% and at its `size`, from its top left.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::PlaySettings;
use super::seek::Seek;
use super::table::{is_default, tables};
use super::values::{Area, Colour};
use crate::cards::Card;
use crate::game::{ActionKind, Seat};
use crate::vision::Rect;

/// The newest format that this release reads, and the one that it writes.
pub const VERSION: u32 = 3;

tables! {
    /// A whole profile.
    Spec {
        /// The format's [`VERSION`].
        version: u32,
        /// What the profile is called in messages.
        name: String,
        size: [u32; 2],
    } optional {
        /// The largest size, for a window in which `groups` move apart as it grows.
        max_size: Option<[u32; 2]>,
        /// The smallest size, for a window that can also shrink.
        min_size: Option<[u32; 2]>,
        /// The folder that file names start from, itself relative to the profile's folder.
        templates: Option<String>,
        /// The hero's seat, for a client that always shows the hero in one place.
        hero: Option<Seat>,
        /// Digits after the decimal mark: 2 where `$1.42` is 142 chips.
        decimals: u8,
        /// The decimal mark that is typed is a comma. Reading takes either mark.
        decimal_comma: bool,
        /// How many pixels a region may be off; 4 if not given.
        slack: Option<u8>,
        /// Colours that an empty region may have. With no felt or backdrop, any flat one will do.
        felt: Vec<Colour>,
        /// Pictures of the table with nothing on it; clear pixels say nothing.
        backdrops: Vec<Backdrop>,
        /// Where the installed client keeps the files named `client:PATH`.
        client: Option<Client>,
        play: PlaySettings,
        /// How parts of the table move as its window grows.
        groups: BTreeMap<String, Group>,
        /// Unchanging pictures by which the table is found, the most distinctive first.
        anchors: Vec<Anchor>,
        /// The regions that belong to no seat.
        table: Table,
        /// The seats, clockwise.
        seats: Vec<SeatSpec>,
        /// Everything that is clicked, except free seats.
        buttons: Vec<Button>,
        /// The field that takes the size of a bet.
        amount_field: Option<AmountField>,
        /// The fonts that [`Text`] regions name.
        fonts: BTreeMap<String, FontSpec>,
        /// The decks that the client may be using.
        decks: Vec<DeckSpec>,
        /// The pictures of everything that is neither a card's face nor a number.
        marks: Marks,
        /// What `calibrate auto` found. It takes the place of all regions, fonts, decks and marks.
        seek: Option<Seek>,
    }

    /// An installed client whose own art supplies templates.
    Client {
        /// Its name, for messages.
        name: String,
        /// The usual places of its data folder; RAILBIRD_CLIENT_DATA overrides them.
        folders: Vec<String>,
    }

    /// How far a group moves as the window grows: `[growth, shift]` points, joined by straight lines
    /// that start from `[0, 0]`. The first line goes on backwards for a window that has shrunk.
    Group {} optional {
        /// Rightwards, with the width.
        x: Vec<[u32; 2]>,
        /// Downwards, with the height.
        y: Vec<[u32; 2]>,
        /// How far across and down it may be from there. It is then found by its own anchors.
        reach: [u8; 2],
    }

    /// A picture of the empty table, or of a part of it.
    Backdrop {
        file: String,
    } optional {
        /// Its top left.
        at: [i32; 2],
    }

    /// A picture that is always in one place.
    Anchor {
        /// The PNG; clear pixels are ignored.
        file: String,
        /// The top left of the picture, after `crop`.
        at: [i32; 2],
    } optional {
        /// The part of the file to use.
        crop: Option<Area>,
        /// Makes the file a mask, white on black, of lettering in one of these colours.
        ink: Vec<Colour>,
        /// The group that it moves with.
        group: Option<String>,
        /// The picture also appears elsewhere, so it only confirms what another anchor found.
        confirms: bool,
        /// The picture is plain, or comes and goes, so it is sought only if the others leave the
        /// window's size in doubt.
        spare: bool,
    }

    /// A region that holds one number.
    Text {
        /// Room for the longest number.
        at: Area,
        /// A key of `fonts`.
        font: String,
    } optional {
        /// The text is centred in the region, so one that is not has lost a digit.
        centred: bool,
        /// The client always shows it, so a blank region is unreadable and not absent.
        always: bool,
        /// The group that it moves with, if not that of the table, seat or button that it is in.
        group: Option<String>,
    }

    /// The regions that belong to no seat.
    Table {} optional {
        /// The group that they move with.
        group: Option<String>,
        /// The five community cards, each from its top left corner.
        board: Vec<Area>,
        pot: Option<Text>,
        /// The pot leaves out this street's bets, which are then added to it.
        pot_excludes_bets: bool,
        /// The sum of this street's bets.
        bets: Option<Text>,
        small_blind: Option<Text>,
        big_blind: Option<Text>,
        game_number: Option<Text>,
        hand_number: Option<Text>,
    }

    /// The regions of one seat.
    SeatSpec {} optional {
        /// The group that they move with.
        group: Option<String>,
        /// Its two cards when face up, each from its top left corner.
        hole: Option<[Area; 2]>,
        /// Where one of `marks.cards` shows that it holds cards face down.
        cards: Option<Area>,
        stack: Option<Text>,
        /// The chips put in on this street.
        bet: Option<Text>,
        /// Where one of `marks.dealer` shows.
        dealer: Option<Area>,
        /// Where one of `marks.actions` names its latest action.
        action: Option<Area>,
        /// Where one of `marks.hero` shows that the hero sits here.
        hero: Option<Area>,
        /// The button, one of `marks.buttons` meaning `sit`, that takes the seat if it is free.
        sit: Option<Area>,
    }

    /// A place where a button appears.
    Button {
        /// The button; its middle is clicked.
        at: Area,
        /// The `marks.buttons` that can appear here, such as check and call.
        shows: Vec<Meaning>,
    } optional {
        /// Where the marks are sought, if not in all of the button.
        caption: Option<Area>,
        /// The amount written on it.
        amount: Option<Text>,
        /// The group that it moves with.
        group: Option<String>,
    }

    /// The field that takes the size of a bet.
    AmountField {
        /// The field; its middle is clicked.
        at: Area,
    } optional {
        /// What is typed in it.
        amount: Option<Text>,
        /// The group that it moves with.
        group: Option<String>,
    }

    /// Glyphs of one size, and the colours that they are written in.
    FontSpec {} optional {
        /// A folder of masks, white on black, all cut from the same rows of a line: `0.png` to
        /// `9.png`, `comma`, `dot`, `apostrophe` and `currency`. `all_in` stands for no chips.
        /// Any other name is a word that may stand beside a number. `7-2.png` is a second 7.
        glyphs: Option<String>,
        /// Such folders for the sizes or faces that the client uses on other systems.
        other_glyphs: Vec<String>,
        ink: Vec<Colour>,
        /// Every amount, except a typed one, has its currency sign; one without is unreadable.
        currency: bool,
    }

    /// A deck: where a card shows its rank and suit, and what they look like.
    DeckSpec {
        /// What it is called in reports.
        name: String,
        /// The part of a card that holds its rank, from the card's top left.
        rank: Area,
        /// The part that holds its suit.
        suit: Area,
    } optional {
        /// A folder of crops of those parts: `rank_2.png` to `rank_A.png`, in any suit's colour,
        /// and `suit_c.png` to `suit_s.png`. `rank_T-2.png` is a second ten.
        glyphs: Option<String>,
        /// Whole cards to crop instead: a file name with `{card}` (`Ah`) or `{n}` (0 to 51) in it.
        faces: Option<String>,
        /// For `{n}`, the order of the suits, such as `dhsc`; each runs from 2 to ace.
        suit_order: Option<String>,
        /// The colours of a folded card's paper, if they are known: none if the client never fades one.
        faded: Option<Vec<Colour>>,
    }

    /// The pictures sought in each kind of region.
    Marks {} optional {
        /// In a seat's `cards`: `back`.
        cards: MarkSet,
        /// In a seat's `dealer`: `dealer`.
        dealer: MarkSet,
        /// In a seat's `action`: `fold` to `all_in`.
        actions: MarkSet,
        /// In a seat's `hero`: `hero`.
        hero: MarkSet,
        /// On `buttons` and in a seat's `sit`.
        buttons: MarkSet,
    }

    /// Pictures that compete for a region.
    MarkSet {} optional {
        /// A region that is like none of them counts as empty, and not as unreadable.
        lenient: bool,
        /// The pictures; several may have one meaning.
        pictures: Vec<Mark>,
    }

    /// A picture and what it means. It is sought anywhere in its region.
    Mark {
        means: Meaning,
        /// The PNG; clear pixels are ignored.
        file: String,
    } optional {
        /// The part of the file to use.
        crop: Option<Area>,
        /// Makes the file a mask, white on black, of lettering in one of these colours.
        ink: Vec<Colour>,
        /// Colours in which that lettering is a pre-action or disabled button.
        idle_ink: Vec<Colour>,
    }
}

/// What a [`Mark`] says.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default, Serialize, Deserialize,
)]
#[serde(rename_all = "snake_case")]
pub enum Meaning {
    /// A look of the region that says nothing: an empty slot, a blank or a pre-action button.
    #[default]
    Nothing,
    Back,
    Dealer,
    Hero,
    Fold,
    Check,
    Call,
    Bet,
    Raise,
    AllIn,
    NewGame,
    Rebuy,
    Leave,
    Sit,
}

impl Meaning {
    pub fn action(self) -> Option<ActionKind> {
        Some(match self {
            Meaning::Fold => ActionKind::Fold,
            Meaning::Check => ActionKind::Check,
            Meaning::Call => ActionKind::Call,
            Meaning::Bet => ActionKind::Bet,
            Meaning::Raise => ActionKind::Raise,
            Meaning::AllIn => ActionKind::AllIn,
            _ => return None,
        })
    }
}

impl Spec {
    /// All of the table, at its `size`.
    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.size[0], self.size[1])
    }

    /// How many pixels a region may be off.
    pub fn slack(&self) -> i32 {
        self.slack.map_or(4, i32::from)
    }

    /// By how much the window may differ from `size` along `axis` (0 is x).
    pub(crate) fn growths(&self, axis: usize) -> RangeInclusive<i32> {
        let growth = |size: Option<[u32; 2]>| {
            size.unwrap_or(self.size)[axis] as i32 - self.size[axis] as i32
        };
        growth(self.min_size)..=growth(self.max_size)
    }
}

impl Group {
    /// Whether it has to be found, as the window's size does not say exactly where it is.
    pub(crate) fn floats(&self) -> bool {
        self.reach != [0, 0]
    }

    /// How far the group has moved along `axis` (0 is x) when the window has grown by `growth`.
    pub(crate) fn shift(&self, axis: usize, growth: i32) -> i32 {
        let mut from = [0.0; 2];
        for to in [&self.x, &self.y][axis] {
            let to = to.map(|value| value as f32);
            if growth as f32 <= to[0] && from[0] < to[0] {
                let along = (growth as f32 - from[0]) / (to[0] - from[0]);
                return (from[1] + along * (to[1] - from[1]) + 0.501).floor() as i32;
            }
            from = to;
        }
        from[1] as i32
    }
}

impl DeckSpec {
    /// The file with the whole of `card`, if the deck has such files.
    pub(crate) fn face_file(&self, card: Card) -> Option<String> {
        let order = self.suit_order.as_deref().unwrap_or("cdhs");
        let number = order.find(card.suit().to_char())? * 13 + card.rank().index();
        let named = self.faces.as_ref()?.replace("{card}", &card.to_string());
        Some(named.replace("{n}", &number.to_string()))
    }
}
