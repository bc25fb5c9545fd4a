//! What the solver's screen tells its user about keys.

use crate::tui::screen::Keys;

pub const SETUP: Keys = &[
    ("Enter", "solve"),
    ("↑↓", "setting"),
    ("←→", "choose"),
    ("type", "a value"),
    ("Ctrl-O", "open a solution"),
    ("Esc", "back"),
];

pub const SAVING: Keys = &[
    ("Enter", "save"),
    ("↑↓", "setting"),
    ("←→", "choose"),
    ("type", "a name or path"),
    ("Esc", "cancel"),
];

pub const OPENING: Keys = &[
    ("Enter", "open"),
    ("←→", "choose"),
    ("type", "a path"),
    ("Tab", "complete it"),
    ("Esc", "cancel"),
];

pub const DEALING: Keys = &[
    ("type", "a card"),
    ("Enter", "deal"),
    ("Bksp", "back"),
    ("Tab", "view"),
    ("p", "player"),
    ("e", "ranges to calculator"),
    ("z", "sizes"),
    ("s", "save"),
    ("o", "open"),
    ("Esc", "menu"),
];

pub const WALKING: Keys = &[
    ("1-9", "take an action"),
    ("Bksp", "back"),
    ("arrows", "hand"),
    ("Tab", "view"),
    ("p", "player"),
    ("e", "ranges to calculator"),
    ("z", "sizes"),
    ("s", "save"),
    ("o", "open"),
    ("Esc", "menu"),
];

pub const HELP: Keys = &[
    (
        "1-9",
        "take that action; or f, x, c, b, r and a by its name",
    ),
    ("Qh", "deal that card, where one comes; or arrows and Enter"),
    ("Bksp u Home", "one step back; back to the start"),
    ("paste", "go to a line, such as x b33% c Qh"),
    ("arrows", "choose a starting hand, to see its combos"),
    ("Tab", "strategy, EV, equity, combos, made hands and draws"),
    ("p", "the other player's hands"),
    ("e", "send the ranges at this node to the calculator"),
    ("Space", "pause; go on; solve further"),
    ("z", "change the sizes, or who acts first"),
    ("s o", "save the solution; open a saved one"),
    (
        "click",
        "an action, a card, a hand, a view or a step of the line",
    ),
    ("Esc", "back to the menu; the solving goes on"),
];
