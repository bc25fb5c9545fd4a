//! What the calculator tells its user about keys and fields.

use crate::study::Field;
use crate::tui::screen::Keys;

pub const MOVING: Keys = &[
    ("↑↓", "field"),
    ("←→", "view"),
    ("+-", "player"),
    ("b", "board"),
    ("Space", "deal"),
    ("u", "undo"),
    ("e", "range grid"),
    ("p", "pot"),
    ("g", "solve"),
    ("Enter", "edit"),
    ("n", "name"),
    ("s", "save"),
    ("o", "open"),
    ("z", "zoom"),
    ("c", "clear"),
    ("Esc", "menu"),
    ("i", "line"),
];

pub const TYPING: Keys = &[
    ("Enter", "done"),
    ("Tab ↑↓", "another field"),
    ("←→", "cursor"),
    ("Ctrl-U", "erase"),
    ("Ctrl-Z", "undo"),
    ("Esc", "stop typing"),
];

pub const HELP: Keys = &[
    (
        "type",
        "replace the field: AhKh, QQ+,AKs:0.5, 15%; blank is random",
    ),
    (
        "paste",
        "a field, or a spot: AhKh vs QQ+ vs random on Qh7h2c",
    ),
    (
        "Enter Del",
        "edit the field's text, as for a name like btn-open; clear it",
    ),
    (
        "↑ ↓ Tab",
        "another field; the views explain the last player chosen",
    ),
    (
        "b d p i",
        "go to the board, the dead cards, the pot, the line",
    ),
    ("+ - n", "add, remove, name a player"),
    (
        "Space",
        "deal a random flop, turn or river; then a new flop",
    ),
    ("u y", "undo, redo"),
    ("e", "edit the player's range on the 13×13 grid"),
    (
        "← →",
        "table, hands made, next card, distribution, odds, heat map",
    ),
    (
        "z g",
        "give the view the whole window; send the spot to the solver",
    ),
    ("s o", "save the spot; open a saved spot or range"),
    ("l", "English or Spanish cards (Ah or 1C)"),
    ("c", "clear the spot"),
    ("Esc", "back to the menu, where q quits; here, q is a queen"),
];

pub fn notation(spanish: bool) -> &'static str {
    match spanish {
        true => "Spanish cards: ranks 1 to 13, suits C T D P (hearts, clubs, diamonds, spades)",
        false => "English cards: ranks A K Q J T 9 to 2, suits c d h s",
    }
}

pub fn hint(field: Field, spanish: bool) -> &'static str {
    match (field, spanish) {
        (Field::Player(_), false) => {
            "Type a hand (AhKh) or a range (QQ+,AKs or 15%). Blank is a random hand."
        }
        (Field::Player(_), true) => {
            "Type a hand (1C,13C) or a range (QQ+,AKs or 15%). Blank is a random hand."
        }
        (Field::Board, false) => "Type up to five cards (Qh7h2c), or let Space deal them.",
        (Field::Board, true) => "Type up to five cards (12C,7C,2T), or let Space deal them.",
        (Field::Dead, _) => "Type any cards known to be out of play.",
        (Field::Pot, _) => {
            "Type the pot, with this street's bets in it, for odds and expected values."
        }
        (Field::ToCall, _) => "Type what a call costs. Blank means that checking is free.",
        (Field::Stack, _) => {
            "Type the effective stack, to cap bets and see the all-in. It may stay blank."
        }
        (Field::Line, _) => {
            "Press Enter and type the hand in big blinds: co r2.5 bb c; Kh7d2c: x b33%"
        }
        (Field::Budget, _) => {
            "Type auto, exact, a time (2s), trials (500k, 10M) or an error (0.05%)."
        }
    }
}
