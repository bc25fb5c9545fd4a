//! The hands under review, graded in the background.

use std::sync::Arc;

use crate::adviser::Effort;
use crate::history::stats::tables;
use crate::study::review::{
    Collector, Grade, Played, Selection, Summary, cost_of, grade_all, main_player, worst_of,
};
use crate::text::{counted, grouped};
use crate::tui::canvas::{Canvas, PLAIN};
use crate::tui::histories::{Problems, draw_views};
use crate::tui::job::{Job, Worker};
use crate::tui::screen::{Key, Message, Targets};
use crate::tui::widgets::{cards, hand::mark, window};

const ORDERS: [&str; 4] = ["costliest", "most lost", "most won", "as played"];
const VIEWS: [&str; 3] = ["Hands", "Kinds of mistake", "Problems"];

enum Update {
    Read(u64),
    Hands(Arc<[Played]>, Problems),
    Graded(usize, Vec<Grade>),
    Failed(String),
}

#[derive(Default)]
pub struct List {
    pub hands: Arc<[Played]>,
    /// For each hand, once it has been graded.
    pub grades: Vec<Option<Vec<Grade>>>,
    summary: Summary,
    problems: Problems,
    records: u64,
    /// The hands as they are listed, and the one of `ORDERS` that this is.
    rows: Vec<usize>,
    order: usize,
    view: usize,
    /// The row in each view.
    cursors: [usize; VIEWS.len()],
    job: Job<Update>,
}

fn grade(worker: &Worker<Update>, hands: Arc<[Played]>, problems: Problems) {
    worker.send(Update::Hands(Arc::clone(&hands), problems));
    grade_all(&hands, Effort::Full, 0, &worker.cancel(), |at, grades| {
        worker.send(Update::Graded(at, grades))
    });
}

impl List {
    pub fn read(
        Selection {
            path,
            player,
            filter,
        }: Selection,
    ) -> List {
        let work = move |worker: &Worker<Update>| {
            let mut collector = Collector::new(filter, worker.cancel());
            let problems = Problems::of_reading(&path, &mut collector, |read| {
                worker.send(Update::Read(read))
            });
            match collector.into_hands(player.as_deref()) {
                Ok(hands) => grade(worker, hands.into(), problems),
                Err(cause) => worker.send(Update::Failed(problems.cause(&cause))),
            }
        };
        List {
            job: Job::start(work),
            ..List::default()
        }
    }

    pub fn of(hand: Played) -> List {
        let mut list = List::default();
        list.take_hands(Arc::from([hand]));
        list
    }

    fn take_hands(&mut self, hands: Arc<[Played]>) {
        (self.grades, self.rows) = (vec![None; hands.len()], (0..hands.len()).collect());
        self.hands = hands;
    }

    pub fn take_grades(&mut self, hand: usize, grades: Vec<Grade>) {
        if self.grades[hand].is_none() {
            self.summary.add(&grades);
            self.grades[hand] = Some(grades);
        }
    }

    /// Whether anything has changed, or why there is nothing to review.
    pub fn poll(&mut self) -> Result<bool, String> {
        let mut changed = false;
        while let Some(update) = self.job.take() {
            changed = true;
            match update {
                Update::Read(records) => self.records = records,
                Update::Hands(hands, problems) => {
                    self.take_hands(hands);
                    self.problems = problems;
                }
                Update::Graded(hand, grades) => self.take_grades(hand, grades),
                Update::Failed(cause) => return Err(cause),
            }
        }
        Ok(changed)
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_running()
    }

    /// Sorts again. The cursor stays on its hand, unless it is at the top.
    pub fn sort(&mut self) {
        let chosen = self.chosen().filter(|_| self.cursors[0] > 0);
        let key = |hand: usize| match self.order {
            0 => self.grades[hand]
                .as_deref()
                .map_or(1.0, |grades| -cost_of(grades)),
            1 => self.hands[hand].net(),
            2 => -self.hands[hand].net(),
            _ => 0.0,
        };
        let keys: Vec<f64> = (0..self.hands.len()).map(key).collect();
        self.rows
            .sort_by(|&a, &b| keys[a].total_cmp(&keys[b]).then(a.cmp(&b)));
        self.cursors[0] = self
            .rows
            .iter()
            .position(|&hand| Some(hand) == chosen)
            .unwrap_or(0);
    }

    /// The hand under the cursor.
    pub fn chosen(&self) -> Option<usize> {
        self.rows.get(self.cursors[0]).copied()
    }

    /// What Enter opens: that hand, or the costliest with the kind of mistake under the cursor, and that turn.
    pub fn opened(&mut self) -> Option<(usize, Option<usize>)> {
        if self.view != 1 {
            return self
                .chosen()
                .filter(|_| self.view == 0)
                .map(|hand| (hand, None));
        }
        let kind = self.summary.leaks().into_iter().nth(self.cursors[1])?.kind;
        let all = (self.rows.iter().enumerate()).flat_map(|(row, &hand)| {
            self.grades[hand]
                .iter()
                .flatten()
                .map(move |grade| (row, grade))
        });
        let alike = all.filter(|(_, grade)| grade.is_mistake() && grade.kind() == kind);
        let (row, grade) = alike.max_by(|a, b| a.1.cost.total_cmp(&b.1.cost))?;
        self.cursors[0] = row;
        Some((self.rows[row], Some(grade.turn)))
    }

    pub fn step_hand(&mut self, key: Key) {
        key.move_cursor(&mut self.cursors[0], self.rows.len());
    }

    pub fn key(&mut self, key: Key) {
        match key.or_arrow() {
            Key::Tab | Key::Right => self.view = (self.view + 1) % VIEWS.len(),
            Key::BackTab | Key::Left => self.view = (self.view + VIEWS.len() - 1) % VIEWS.len(),
            Key::Char('s') => {
                (self.order, self.view, self.cursors[0]) = ((self.order + 1) % ORDERS.len(), 0, 0);
                self.sort();
            }
            key => {
                let rows = [
                    self.rows.len(),
                    self.summary.leaks().len(),
                    self.problems.len(),
                ];
                key.move_cursor(&mut self.cursors[self.view], rows[self.view]);
            }
        }
    }

    pub fn press(&mut self, row: usize) {
        self.cursors[self.view] = row;
    }

    pub fn message(&self) -> Message {
        let [graded, all] = [self.summary.hands, self.hands.len() as u64].map(grouped);
        match self.problems.message() {
            _ if self.hands.is_empty() => {
                Message::Hint(format!("{} records read…", grouped(self.records)))
            }
            _ if self.is_busy() => Message::Hint(format!("{graded} of {all} hands graded…")),
            Some(problems) if self.view == 0 => problems,
            _ => Message::Hint("Amounts are in big blinds, and ~ marks an estimate.".to_owned()),
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, targets: &mut Targets<usize>) {
        let (player, 1..) = main_player(&self.hands) else {
            return canvas.notice("Reading the hands…");
        };
        let (width, height, summary) = (canvas.width(), canvas.height(), &self.summary);
        let (hands, decisions) = (
            counted(summary.hands, "hand"),
            counted(summary.decisions, "decision"),
        );
        let mistakes = grouped(summary.mistakes);
        let (player, rate) = (tables::name(player), summary.cost_per_100());
        let totals =
            format!("{player}: {hands}; {mistakes} of {decisions} wrong, at {rate:.1} bb/100");
        canvas.fit(1, 0, width - 2, &totals, PLAIN);
        let inside = &mut canvas.boxed("", 0, 1, width, height - 1);
        match self.view {
            0 => self.draw_hands(inside, targets),
            1 => self.draw_kinds(inside, targets),
            _ => self.problems.draw(inside, self.cursors[2]),
        }
        let end = draw_views(&mut canvas.part(0, 1, width, 1), &VIEWS, self.view);
        if self.view == 0 && end + 14 < width {
            canvas.right(
                width - 2,
                1,
                &format!(" {} ", ORDERS[self.order]),
                canvas.theme.muted(),
            );
        }
    }

    fn draw_hands(&self, canvas: &mut Canvas, targets: &mut Targets<usize>) {
        let (theme, width) = (canvas.theme, canvas.width());
        // A wide window has room for the board and the day.
        let (board, day) = (
            if width >= 100 { 16 } else { 0 },
            if width >= 112 { 12 } else { 0 },
        );
        let (seat, cost) = (14 + day, 39 + day + board);
        for (x, heading) in [
            (0, "Hand"),
            (seat, "Seat"),
            (seat + 6, "Cards"),
            (cost + 2, "Worst decision"),
        ] {
            canvas.text(x, 0, heading, theme.muted());
        }
        canvas.right(cost - 7, 0, "Net", theme.muted());
        canvas.right(cost, 0, "Cost", theme.muted());
        for (y, row) in (1..).zip(window(
            self.cursors[0],
            self.rows.len(),
            canvas.height() - 1,
        )) {
            let (played, grades) = (
                &self.hands[self.rows[row]],
                self.grades[self.rows[row]].as_deref(),
            );
            targets.add(canvas.rect(0, y, width, 1), row);
            let style = if row == self.cursors[0] {
                theme.selected()
            } else {
                PLAIN
            };
            canvas.fit(0, y, 13, &format!("{:<13}", played.number()), style);
            if let Some(date) = played.history.date().filter(|_| day > 0) {
                canvas.text(14, y, &date.to_string(), theme.muted());
            }
            canvas.text(seat, y, played.position(), PLAIN);
            cards::inline(canvas, seat + 6, y, played.hole);
            if board > 0 {
                cards::inline(
                    canvas,
                    seat + 13,
                    y,
                    played.history.hand.board().iter().copied(),
                );
            }
            canvas.right(cost - 7, y, &format!("{:+.1}", played.net()), PLAIN);
            match grades.map(|grades| (worst_of(grades), cost_of(grades))) {
                None => _ = canvas.right(cost, y, "…", theme.muted()),
                Some((None, _)) => _ = canvas.right(cost, y, "0", theme.muted()),
                Some((Some(worst), sum)) => {
                    let (ink, sign) = (
                        theme.ink(mark(worst.verdict).1),
                        if worst.is_solved { "" } else { "~" },
                    );
                    canvas.right(
                        cost,
                        y,
                        &format!("{sign}{sum:.0$}", if sum < 10.0 { 2 } else { 1 }),
                        ink.bold(),
                    );
                    canvas.fit(cost + 2, y, width, &worst.brief(), PLAIN);
                }
            }
        }
    }

    fn draw_kinds(&self, canvas: &mut Canvas, targets: &mut Targets<usize>) {
        let (theme, width, leaks) = (canvas.theme, canvas.width().min(76), self.summary.leaks());
        if leaks.is_empty() {
            return canvas.notice("No mistake has been found.");
        }
        canvas.right(width - 9, 0, "Times", theme.muted());
        canvas.right(width, 0, "Cost", theme.muted());
        for (y, row) in (1..).zip(window(self.cursors[1], leaks.len(), canvas.height() - 1)) {
            targets.add(canvas.rect(0, y, width, 1), row);
            let style = if row == self.cursors[1] {
                theme.selected()
            } else {
                PLAIN
            };
            canvas.fit(0, y, width - 16, &leaks[row].kind, style);
            canvas.right(width - 9, y, &grouped(leaks[row].times), PLAIN);
            canvas.right(width, y, &format!("{:.2}", leaks[row].cost), PLAIN);
        }
    }
}
