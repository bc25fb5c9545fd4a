//! The first screen.

use super::canvas::{BOLD, Canvas, PLAIN};
use super::screen::{Key, Keys, Message, Mouse, Page, Reply, Screen, Targets};
use super::widgets::cards::Face;
use super::widgets::felt::Felt;
use crate::cards::{Card, Rank, Suit};

const ENTRIES: [(Page, &str, &str); 10] = [
    (
        Page::Calculator,
        "Calculator",
        "equity, outs, advice and preflop charts",
    ),
    (
        Page::Autoplay,
        "Autoplay",
        "the bot plays a table by reading its screen",
    ),
    (
        Page::Replay,
        "Replay",
        "check screenshots against their labels",
    ),
    (
        Page::Ranges,
        "Range editor",
        "paint a range on the 13×13 grid",
    ),
    (Page::Saved, "Saved", "open a named range or spot"),
    (
        Page::Solver,
        "Solver",
        "the right play for two ranges after the flop",
    ),
    (
        Page::Review,
        "Review",
        "grade the hands that you have played",
    ),
    (
        Page::Stats,
        "Stats",
        "your results and style, from hand histories",
    ),
    (
        Page::Trainer,
        "Trainer",
        "practise, with each decision graded",
    ),
    (Page::Calibrate, "Calibrate", "teach the bot a new client"),
];

#[derive(Default)]
pub struct Menu {
    cursor: usize,
    targets: Targets<usize>,
}

impl Screen for Menu {
    fn draw(&mut self, canvas: &mut Canvas) {
        const WIDTH: i32 = 64;
        let theme = canvas.theme;
        let spacing = 1 + i32::from(canvas.height() >= 34);
        let list_rows = spacing * ENTRIES.len() as i32;
        let table_rows = match canvas.height() - list_rows - 1 {
            ..7 => 0,
            room => room.min(11),
        };
        let left = (canvas.width() - WIDTH).max(0) / 2;
        let top = (canvas.height() - table_rows - list_rows - 1).max(0) / 2;

        let broadway = Rank::ALL[Rank::Ten.index()..]
            .iter()
            .zip(Suit::ALL.iter().rev().cycle());
        let felt = Felt {
            places: Vec::new(),
            board: broadway
                .map(|(&rank, &suit)| Face::Up(Card::new(rank, suit)))
                .collect(),
            caption: "r a i l b i r d".to_owned(),
        };
        felt.draw(&mut canvas.part(left + 4, top, WIDTH - 8, table_rows));

        self.targets.clear();
        for (at, (_, name, purpose)) in ENTRIES.into_iter().enumerate() {
            let y = top + table_rows + 1 + spacing * at as i32;
            self.targets.add(canvas.rect(left, y, WIDTH, 1), at);
            let mut row = canvas.part(left, y, WIDTH, 1);
            let styles = match at == self.cursor {
                true => [
                    theme.selected(),
                    theme.selected(),
                    theme.selected().not_bold(),
                ],
                false => [theme.accent(), BOLD, theme.muted()],
            };
            row.fill(if at == self.cursor {
                theme.selected()
            } else {
                PLAIN
            });
            row.text(1, 0, &((at + 1) % 10).to_string(), styles[0]);
            row.text(4, 0, name, styles[1]);
            row.fit(19, 0, WIDTH, purpose, styles[2]);
        }
    }

    fn key(&mut self, key: Key) -> Reply {
        match key {
            Key::Char('q') => return Reply::Quit,
            Key::Enter | Key::Char(' ') => {}
            Key::Char(digit @ '0'..='9') => self.cursor = (digit as usize - '0' as usize + 9) % 10,
            _ => {
                key.move_cursor(&mut self.cursor, ENTRIES.len());
                return Reply::Stay;
            }
        }
        Reply::Open(ENTRIES[self.cursor].0)
    }

    fn mouse(&mut self, mouse: Mouse) -> Reply {
        match mouse {
            Mouse::Press(at) if let Some(entry) = self.targets.at(at) => {
                self.cursor = entry;
                self.key(Key::Enter)
            }
            _ => Reply::Stay,
        }
    }

    fn keys(&self) -> Keys {
        &[
            ("↑↓", "choose"),
            ("Enter", "open"),
            ("0-9", "open at once"),
            ("q", "quit"),
        ]
    }

    fn help(&self) -> Keys {
        &[
            ("↑ ↓ j k", "choose a screen"),
            (
                "Enter 0-9",
                "open it; Esc comes back here, and nothing is lost",
            ),
            ("paste", "open a spot such as AhKh vs QQ+ on Qh7h2c"),
            ("q", "quit"),
        ]
    }

    fn message(&self) -> Option<Message> {
        None
    }
}
