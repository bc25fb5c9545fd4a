//! Narrowing a range to the made hands and draws that would carry on.

use crate::cards::{CardSet, Range};
use crate::game::{Holding, Trait};
use crate::report::{fill, right};
use crate::study::{Deal, Makeup, Saved, Share};
use crate::tui::canvas::Canvas;
use crate::tui::commands::{CLICK, Input, ROWS};
use crate::tui::screen::{Message, Reply, Screen};
use crate::tui::widgets::cursor::Cursor;
use crate::tui::widgets::{combos, percent};

pub struct TraitFilter {
    /// The combos that the board leaves. Those that other cards block are filtered like the rest,
    /// since the other cards may change.
    range: Range,
    board: CardSet,
    /// The cards that keep a combo from being dealt, and so from being counted.
    seen: CardSet,
    /// Each with whether it is ticked.
    rows: Vec<(Share, bool)>,
    cursor: Cursor,
}

impl TraitFilter {
    pub fn new(deal: &Deal, player: usize, makeup: &Makeup) -> TraitFilter {
        let board = deal.board_set();
        let range = Range::from_fn(|combo| match combo.set().intersects(board) {
            true => 0.,
            false => deal.ranges[player].weight(combo),
        });
        let holdings: Vec<_> = range.iter().map(|it| Holding::new(it.0, board)).collect();
        let row = |name| {
            let mut shares = makeup.made.iter().chain(&makeup.draws).copied();
            let all_blocked = Share {
                name,
                combos: 0.,
                percent: 0.,
            };
            let share = shares.find(|share| share.name == name);
            (share.unwrap_or(all_blocked), false)
        };
        let occurs = |&name: &Trait| holdings.iter().any(|holding| holding.has(name));
        TraitFilter {
            rows: Trait::all().filter(occurs).map(row).collect(),
            range,
            board,
            seen: deal.seen_by(player),
            cursor: Cursor::default(),
        }
    }

    /// The combos with any ticked trait; with none ticked, those with the one under the cursor.
    fn kept(&self) -> Range {
        let ticked = self.rows.iter().filter(|row| row.1);
        let mut wanted: Vec<Trait> = ticked.map(|row| row.0.name).collect();
        if wanted.is_empty() {
            wanted.push(self.rows[self.cursor.at].0.name);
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

    fn tick(&mut self, row: usize) {
        self.cursor.at = row;
        self.rows[row].1 ^= true;
    }

    fn tick_upward(&mut self) {
        let is_made = |share: Share| matches!(share.name, Trait::Made(_));
        let made = is_made(self.rows[self.cursor.at].0);
        for (share, ticked) in &mut self.rows[..=self.cursor.at] {
            *ticked |= is_made(*share) == made;
        }
    }
}

impl Screen for TraitFilter {
    fn draw(&mut self, canvas: Canvas) -> Message {
        let live = |range: &Range| combos(range.without(self.seen).fold(0., |sum, c| sum + c.1));
        let (kept, all, count) = (live(&self.kept()), live(&self.range), self.rows.len());
        let dialog = canvas.centred(40, count as i32 + 2);
        let inside = dialog.boxed(&format!("Keep {kept} of {all} combos"));
        let columns = [fill(""), right(""), right("").width(6)];
        self.cursor.scroll(inside, columns, count, |at| {
            let (share, ticked) = self.rows[at];
            let name = format!("[{}] {}", if ticked { 'x' } else { ' ' }, share.name);
            cells![name, combos(share.combos), percent(share.percent)]
        });
        Message::NONE
    }

    fn commands(&mut self, input: &mut Input) -> Reply {
        commands! { input;
            ROWS as key, "choose", "" => self.cursor.step(key, self.rows.len()),
            "Tab Shift-Tab" as key, "", "" => self.cursor.step(key, self.rows.len()),
            "Space", "tick", "" => self.tick(self.cursor.at),
            CLICK as at, "", "" => self.cursor.under(at).map(|row| self.tick(row)),
            "p", "tick this and better", "" => self.tick_upward(),
            "Enter", "keep the ticked", ""
                => Reply::Load(String::new(), Box::new(Saved::Range(self.kept()))),
            "Esc | q", "cancel", "" => Reply::Close(None),
        }
    }
}
