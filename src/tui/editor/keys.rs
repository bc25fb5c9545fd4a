//! What the range editor tells its user about keys.

use crate::tui::screen::Keys;

pub const GRID: Keys = &[
    ("←↓↑→", "move"),
    ("Space", "paint"),
    ("0-9", "weight"),
    ("+-", "top %"),
    ("m", "heat map"),
    ("Tab", "suits"),
    ("Enter", "done"),
    ("p", "and better"),
    ("f", "filter"),
    ("c", "clear"),
    ("u", "undo"),
    ("s", "save"),
    ("o", "open"),
];

pub const FILTER: Keys = &[
    ("↑↓", "choose"),
    ("Space", "tick"),
    ("p", "tick this and better"),
    ("Enter", "keep the ticked"),
    ("Esc", "cancel"),
];

pub const HELP: Keys = &[
    ("arrows hjkl", "move"),
    (
        "Space",
        "paint the hand with the brush's weight, or erase it",
    ),
    ("mouse", "click or drag over hands, combos or the slider"),
    ("p", "paint the hand and those above it, as in TT+ or ATs+"),
    ("1-9 0", "paint with a weight of 10% to 90%, or 100%"),
    ("w", "set the brush to 75%, 50%, 25% or 100%"),
    ("Tab", "choose one combo of the hand, to paint it alone"),
    ("+ - ] [", "take the top x% of hands, in steps of 1 or 5"),
    (
        "m",
        "colour by weight, by the range's equity, by every hand's",
    ),
    ("f", "keep only some made hands and draws on this board"),
    ("a c i", "take all; clear; invert"),
    ("u y", "undo, redo"),
    (
        "s o paste",
        "save the range; open a saved one; take a pasted one",
    ),
    (
        "Enter Esc",
        "use the range; an empty one means a random hand",
    ),
];
