//! The first screen.

use ratatui::style::Stylize;

use super::canvas::{Canvas, FILL, length};
use super::commands::{CLICK, Input, ROWS};
use super::screen::{Message, Page, Reply, Screen};
use super::theme::Colour;
use super::tools::TOOLS;
use super::widgets::cards::Face;
use super::widgets::cursor::Cursor;
use super::widgets::felt::Felt;
use crate::cards::{Card, Rank, Suit};
use crate::report::{fill, left};

const WIDTH: i32 = 64;

/// A key, where it leads, its name and its purpose.
type Entry = (char, Page, &'static str, &'static str);

#[rustfmt::skip]
const SCREENS: [Entry; 11] = [
    ('1', Page::Calculator, "Calculator",   "equity, outs, advice and preflop charts"),
    ('2', Page::Autoplay,   "Autoplay",     "the bot plays a table by reading its screen"),
    ('3', Page::Replay,     "Replay",       "check screenshots against their labels"),
    ('4', Page::Ranges,     "Range editor", "paint a range on the 13×13 grid"),
    ('5', Page::Saved,      "Saved",        "open a named range or spot"),
    ('6', Page::Solver,     "Solver",       "the right play after the flop, and locks"),
    ('7', Page::Review,     "Review",       "grade the hands that you have played"),
    ('8', Page::Stats,      "Stats",        "your results and style, from hand histories"),
    ('9', Page::Trainer,    "Trainer",      "drill any spot, with each decision graded"),
    ('0', Page::Calibrate,  "Calibrate",    "teach the bot a new client"),
    ('f', Page::Flops,      "Flop report",  "one spot solved on many flops"),
];

fn entries() -> Vec<Entry> {
    let tools = TOOLS.iter().enumerate();
    let tools = tools.map(|(at, tool)| (tool.key, Page::Tool(at), tool.name, tool.purpose));
    SCREENS.into_iter().chain(tools).collect()
}

#[derive(Default)]
pub struct Menu {
    cursor: Cursor,
}

impl Menu {
    fn open(&mut self, entry: usize) -> Reply {
        self.cursor.at = entry;
        Reply::Open(entries()[entry].1)
    }
}

impl Screen for Menu {
    fn draw(&mut self, canvas: Canvas) -> Message {
        let theme = canvas.theme;
        self.cursor.gap = (canvas.height() >= 48).into();
        let list_rows = (1 + i32::from(self.cursor.gap)) * entries().len() as i32;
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
        self.cursor.scroll(list, columns, entries().len(), |at| {
            let (key, _, name, purpose) = entries()[at];
            let key = theme.tint(Colour::ACCENT, format!(" {key}"));
            cells![key.bold(), name.bold(), theme.dim(purpose)]
        });
        Message::NONE
    }

    fn commands(&mut self, input: &mut Input) -> Reply {
        commands! { input;
            ROWS as key, "choose", "choose a screen" => self.cursor.step(key, entries().len()),
            "Tab Shift-Tab" as key, "", "" => self.cursor.step(key, entries().len()),
            "Enter | Space", "open", "open it; Esc comes back here, and nothing is lost"
                => self.open(self.cursor.at),
            "0-9 fipatcd" as key, "open at once", "open the screen with that key"
                => entries().iter().position(|it| key.is_char(it.0)).map(|entry| self.open(entry)),
            CLICK as at, "", "" => self.cursor.under(at).map(|entry| self.open(entry)),
            "q", "quit", "" => Reply::Quit,
        }
    }
}
