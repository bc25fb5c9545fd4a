//! Narrowing a range to the made hands and draws that would carry on.

use ratatui::layout::Position;

use crate::cards::{CardSet, Range};
use crate::game::{Holding, Trait};
use crate::study::{Deal, Makeup, Share};
use crate::tui::canvas::{Canvas, PLAIN};
use crate::tui::screen::{Key, Targets};
use crate::tui::widgets::{combos, window};

pub struct Filter {
    /// The combos that the board leaves. Those that other cards block are filtered like the rest,
    /// since the other cards may change.
    range: Range,
    board: CardSet,
    /// The cards that keep a combo from being dealt, and so from being counted.
    seen: CardSet,
    /// Each with whether it is ticked.
    rows: Vec<(Share, bool)>,
    cursor: usize,
    targets: Targets<usize>,
}

impl Filter {
    /// A filter on the player's range, which has that `makeup`.
    pub fn new(deal: &Deal, player: usize, makeup: Makeup) -> Filter {
        let board = deal.board_set();
        let range = Range::from_fn(|combo| match combo.set().intersects(board) {
            true => 0.,
            false => deal.ranges[player].weight(combo),
        });
        let holdings: Vec<_> = (range.iter())
            .map(|(combo, _)| Holding::new(combo, board))
            .collect();
        let row = |name| {
            let mut shares = makeup.made.iter().chain(&makeup.draws).copied();
            let all_blocked = Share {
                name,
                combos: 0.,
                percent: 0.,
            };
            (
                shares.find(|s| s.name == name).unwrap_or(all_blocked),
                false,
            )
        };
        let occurs = |&name: &Trait| holdings.iter().any(|holding| holding.has(name));
        let rows = Trait::all().filter(occurs).map(row).collect();
        Filter {
            range,
            board,
            seen: deal.seen_by(player),
            rows,
            cursor: 0,
            targets: Targets::default(),
        }
    }

    /// The combos with any ticked trait; with none ticked, those with the one under the cursor.
    pub fn kept(&self) -> Range {
        let mut wanted: Vec<Trait> = self
            .rows
            .iter()
            .filter(|row| row.1)
            .map(|row| row.0.name)
            .collect();
        if wanted.is_empty() {
            wanted.push(self.rows[self.cursor].0.name);
        }
        let mut kept = Range::empty();
        for (combo, weight) in self.range.iter() {
            let holding = Holding::new(combo, self.board);
            if wanted.iter().any(|&kind| holding.has(kind)) {
                kept.set(combo, weight);
            }
        }
        kept
    }

    pub fn key(&mut self, key: Key) {
        match key {
            Key::Char(' ') => self.rows[self.cursor].1 ^= true,
            Key::Char('p') => {
                let is_made = |row: &(Share, bool)| matches!(row.0.name, Trait::Made(_));
                let made = is_made(&self.rows[self.cursor]);
                self.rows[..=self.cursor]
                    .iter_mut()
                    .for_each(|row| row.1 |= is_made(row) == made);
            }
            _ => key.move_cursor(&mut self.cursor, self.rows.len()),
        }
    }

    pub fn click(&mut self, at: Position) {
        if let Some(row) = self.targets.at(at) {
            self.cursor = row;
            self.key(Key::Char(' '));
        }
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        let live = |range: &Range| combos(range.without(self.seen).fold(0., |sum, c| sum + c.1));
        let title = format!(
            "Keep {} of {} combos",
            live(&self.kept()),
            live(&self.range)
        );
        let list = &mut canvas.dialog(&title, 40, self.rows.len() as i32 + 2);
        self.targets.clear();
        for (y, at) in (0..).zip(window(self.cursor, self.rows.len(), list.height())) {
            let (share, ticked) = self.rows[at];
            let line = format!(
                "[{}] {:<17}{:>7}{:>7.1}%",
                if ticked { 'x' } else { ' ' },
                share.name,
                combos(share.combos),
                share.percent
            );
            list.text(
                0,
                y,
                &line,
                if at == self.cursor {
                    list.theme.selected()
                } else {
                    PLAIN
                },
            );
            self.targets.add(list.rect(0, y, list.width(), 1), at);
        }
    }
}
