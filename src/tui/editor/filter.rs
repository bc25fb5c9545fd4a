//! Narrowing a range to the made hands and draws that would carry on.

use ratatui::layout::Position;

use crate::analysis::{Deal, Holding, Makeup, Share, Trait};
use crate::cards::{CardSet, Range};
use crate::tui::canvas::{Canvas, PLAIN};
use crate::tui::screen::{Key, Targets};
use crate::tui::widgets::{combos, window};

pub struct Filter {
    /// The combos that can be dealt.
    range: Range,
    board: CardSet,
    /// Each with whether it is ticked.
    rows: Vec<(Share, bool)>,
    cursor: usize,
    targets: Targets<usize>,
}

impl Filter {
    /// A filter on the player's range, which has that `makeup`.
    pub fn new(deal: &Deal, player: usize, makeup: Makeup) -> Filter {
        let mut range = Range::empty();
        deal.live(player)
            .for_each(|(combo, weight)| range.set(combo, weight));
        let rows = makeup
            .made
            .into_iter()
            .chain(makeup.draws)
            .map(|share| (share, false))
            .collect();
        Filter {
            range,
            board: deal.board_set(),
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
            _ => {
                self.cursor = key
                    .or_arrow()
                    .step(self.cursor, self.rows.len())
                    .unwrap_or(self.cursor)
            }
        }
    }

    pub fn click(&mut self, at: Position) {
        if let Some(row) = self.targets.at(at) {
            self.cursor = row;
            self.key(Key::Char(' '));
        }
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        let title = format!(
            "Keep {} of {} combos",
            combos(self.kept().combos()),
            combos(self.range.combos())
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
