//! The first screen.

use ratatui::style::Stylize;

use super::canvas::{Canvas, FILL, length};
use super::commands::{CLICK, Input, ROWS, digit};
use super::screen::{Message, Page, Reply, Screen};
use super::theme::Colour;
use super::widgets::cards::Face;
use super::widgets::cursor::Cursor;
use super::widgets::felt::Felt;
use crate::cards::{Card, Rank, Suit};
use crate::report::{fill, left};

const WIDTH: i32 = 64;

#[rustfmt::skip]
const ENTRIES: [(Page, &str, &str); 10] = [
    (Page::Calculator, "Calculator",   "equity, outs, advice and preflop charts"),
    (Page::Autoplay,   "Autoplay",     "the bot plays a table by reading its screen"),
    (Page::Replay,     "Replay",       "check screenshots against their labels"),
    (Page::Ranges,     "Range editor", "paint a range on the 13×13 grid"),
    (Page::Saved,      "Saved",        "open a named range or spot"),
    (Page::Solver,     "Solver",       "the right play for 2 to 6 ranges after the flop"),
    (Page::Review,     "Review",       "grade the hands that you have played"),
    (Page::Stats,      "Stats",        "your results and style, from hand histories"),
    (Page::Trainer,    "Trainer",      "practise, with each decision graded"),
    (Page::Calibrate,  "Calibrate",    "teach the bot a new client"),
];

#[derive(Default)]
pub struct Menu {
    cursor: Cursor,
}

impl Menu {
    fn open(&mut self, entry: usize) -> Reply {
        self.cursor.at = entry;
        Reply::Open(ENTRIES[entry].0)
    }
}

impl Screen for Menu {
    fn draw(&mut self, canvas: Canvas) -> Message {
        let theme = canvas.theme;
        self.cursor.gap = (canvas.height() >= 34).into();
        let list_rows = (1 + i32::from(self.cursor.gap)) * ENTRIES.len() as i32;
        let felt_rows = match canvas.height() - list_rows - 1 {
            ..7 => 0,
            room => room.min(11),
        };
        let middle = canvas.centred(WIDTH, felt_rows + 1 + list_rows);
        let [top, _, list] = middle.rows([length(felt_rows), FILL, length(list_rows)]);

        let broadway = Rank::ALL[Rank::Ten.index()..].iter();
        let broadway = broadway.zip(Suit::ALL.iter().rev().cycle());
        let felt = Felt {
            seats: Vec::new(),
            board: broadway
                .map(|(&rank, &suit)| Face::Up(Card::new(rank, suit)))
                .collect(),
            caption: "r a i l b i r d".to_owned(),
        };
        felt.draw(top.inset(4, 0));

        let columns = [left(""), left("").width(13), fill("")];
        self.cursor.scroll(list, columns, ENTRIES.len(), |at| {
            let (_, name, purpose) = ENTRIES[at];
            let key = theme.tint(Colour::ACCENT, format!(" {}", (at + 1) % 10));
            cells![key.bold(), name.bold(), theme.dim(purpose)]
        });
        Message::NONE
    }

    fn commands(&mut self, input: &mut Input) -> Reply {
        commands! { input;
            ROWS as key, "choose", "choose a screen" => self.cursor.step(key, ENTRIES.len()),
            "Tab Shift-Tab" as key, "", "" => self.cursor.step(key, ENTRIES.len()),
            "Enter | Space", "open", "open it; Esc comes back here, and nothing is lost"
                => self.open(self.cursor.at),
            "0-9" as key, "open at once", "" => self.open((digit(key) + 9) % 10),
            CLICK as at, "", "" => self.cursor.under(at).map(|entry| self.open(entry)),
            "q", "quit", "" => Reply::Quit,
        }
    }
}
