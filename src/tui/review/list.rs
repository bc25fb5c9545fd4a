//! The hands under review, graded in the background.

use std::sync::Arc;

use ratatui::layout::Position;
use ratatui::style::Stylize;
use strum::VariantArray;

use crate::report::review;
use crate::report::stats::name;
use crate::report::{Cells, fill, left, right};
use crate::study::review::{
    Collector, Grade, HeroHand, Scrutiny, Selection, Summary, cost_of, grade_all, main_player,
    worst_of,
};
use crate::text::{counted, grouped};
use crate::tui::canvas::Canvas;
use crate::tui::commands::{CLICK, Input, Key, ROWS};
use crate::tui::histories::Problems;
use crate::tui::job::{Change, Task, Worker, apply};
use crate::tui::screen::{Message, Reply, Screen};
use crate::tui::theme::Theme;
use crate::tui::widgets::cursor::{Cursor, Targets, step_among};
use crate::tui::widgets::hand::mark;
use crate::tui::widgets::{cards, tabs};

/// The key by which a hand is sorted, from its grades if it has them yet.
type Order = fn(&HeroHand, Option<&[Grade]>) -> f64;

const ORDERS: [(&str, Order); 4] = [
    ("costliest", |_, it| it.map_or(1.0, |it| -cost_of(it))),
    ("most lost", |hand, _| hand.net()),
    ("most won", |hand, _| -hand.net()),
    ("as played", |_, _| 0.0),
];

#[derive(Clone, Copy, Default, PartialEq, strum::Display, VariantArray)]
enum View {
    #[default]
    Hands,
    #[strum(to_string = "Kinds of mistake")]
    Leaks,
    Problems,
}

/// Choosing a row gives [`Reply::Submit`].
#[derive(Default)]
pub struct List {
    pub hands: Arc<[HeroHand]>,
    /// For each hand, once it has been graded.
    pub grades: Vec<Option<Vec<Grade>>>,
    summary: Summary,
    problems: Problems,
    records: u64,
    /// The hands as they are listed, and the one of `ORDERS` that this is.
    rows: Vec<usize>,
    order: usize,
    view: View,
    hand: Cursor,
    leak: Cursor,
    problem: Cursor,
    tabs: Targets<View>,
    job: Task<List>,
}

fn read_and_grade(selection: Selection, worker: &Worker<Change<List>>) -> anyhow::Result<()> {
    let cache = selection.cache();
    let mut collector = Collector::new(selection.filter, worker.cancel());
    let progress = |read| worker.change(move |list| list.records = read);
    let problems = Problems::of_reading(&selection.path, &mut collector, progress);
    let hands = collector.into_hands(selection.player.as_deref());
    let hands: Arc<[HeroHand]> = hands.map_err(|why| problems.cause(why))?.into();
    let listed = Arc::clone(&hands);
    worker.change(|list| list.problems = problems);
    worker.change(|list| list.take_hands(listed));
    let take = |at, grades| worker.change(move |list| list.take_grades(at, grades));
    grade_all(&hands, Scrutiny::Brisk, 0, cache, &worker.cancel(), take);
    Ok(())
}

impl List {
    pub fn read(selection: Selection) -> List {
        List {
            job: Task::run(|worker| read_and_grade(selection, worker)),
            ..List::default()
        }
    }

    pub fn take_hands(&mut self, hands: Arc<[HeroHand]>) {
        (self.grades, self.rows) = (vec![None; hands.len()], (0..hands.len()).collect());
        self.hands = hands;
    }

    pub fn take_grades(&mut self, hand: usize, grades: Vec<Grade>) {
        if self.grades[hand].is_none() {
            self.summary.add(&grades);
            self.grades[hand] = Some(grades);
        }
    }

    /// Sorts again. The cursor stays on its hand, unless it is at the top.
    pub fn sort(&mut self) {
        let chosen = (self.hand.at > 0).then(|| self.rows[self.hand.at]);
        let key =
            |(hand, grades): (_, &Option<Vec<_>>)| ORDERS[self.order].1(hand, grades.as_deref());
        let keys: Vec<f64> = self.hands.iter().zip(&self.grades).map(key).collect();
        (self.rows).sort_by(|&a, &b| keys[a].total_cmp(&keys[b]).then(a.cmp(&b)));
        let row = self.rows.iter().position(|&hand| Some(hand) == chosen);
        self.hand.at = row.unwrap_or(0);
    }

    fn next_order(&mut self) {
        (self.order, self.view, self.hand.at) = ((self.order + 1) % ORDERS.len(), View::Hands, 0);
        self.sort();
    }

    /// What Enter opens: the hand under the cursor, or the costliest case of that kind of mistake, and its turn.
    pub fn opened(&mut self) -> Option<(usize, Option<usize>)> {
        let kind = match self.view {
            View::Hands => return Some((*self.rows.get(self.hand.at)?, None)),
            View::Leaks => self.summary.leaks().into_iter().nth(self.leak.at)?.kind,
            View::Problems => return None,
        };
        let grades_in = |row: usize| self.grades[self.rows[row]].iter().flatten();
        let all = (0..self.rows.len()).flat_map(|row| grades_in(row).map(move |it| (row, it)));
        let alike = all.filter(|(_, grade)| grade.is_mistake() && grade.kind() == kind);
        let (row, grade) = alike.max_by(|a, b| a.1.cost.total_cmp(&b.1.cost))?;
        self.hand.at = row;
        Some((self.rows[row], Some(grade.turn)))
    }

    /// Moves to another hand, and gives its place.
    pub fn step_hand(&mut self, key: Key) -> usize {
        self.hand.step(key, self.rows.len());
        self.rows[self.hand.at]
    }

    /// The cursor of the view on show, and how many rows that has.
    fn cursor(&mut self) -> (&mut Cursor, usize) {
        match self.view {
            View::Hands => (&mut self.hand, self.rows.len()),
            View::Leaks => (&mut self.leak, self.summary.leaks().len()),
            View::Problems => (&mut self.problem, self.problems.len()),
        }
    }

    fn step(&mut self, key: Key) {
        let (cursor, rows) = self.cursor();
        cursor.step(key, rows);
    }

    fn click(&mut self, at: Position) -> Option<Reply> {
        self.view = self.tabs.at(at).unwrap_or(self.view);
        let (cursor, _) = self.cursor();
        cursor.at = cursor.under(at)?;
        Some(Reply::Submit)
    }

    fn draw_hands(&mut self, canvas: Canvas) {
        let columns = [
            left("Hand").width(13),
            left("").only_if(canvas.width() >= 112),
            left("Seat").width(5),
            left("Cards"),
            left("").width(14).only_if(canvas.width() >= 100),
            right("Net").width(6),
            right("Cost").width(5),
            fill("Worst decision"),
        ];
        let row = |at: usize| hand_row(canvas.theme, &self.hands[at], self.grades[at].as_deref());
        (self.hand).scroll(canvas, columns, self.rows.len(), |at| row(self.rows[at]));
    }

    fn draw_leaks(&mut self, canvas: Canvas) {
        let table = review::leaks(self.summary.leaks());
        if table.rows.is_empty() {
            return canvas.notice("No mistake has been found.");
        }
        self.leak
            .table(canvas.part(0, 0, 76, canvas.height()), &table);
    }
}

fn hand_row(theme: Theme, played: &HeroHand, grades: Option<&[Grade]>) -> Cells {
    let date = played.history.date().map(|it| it.to_string());
    let mut row = cells![
        played.number().to_string(),
        theme.dim(date.unwrap_or_default()),
        played.position(),
        cards::inline(theme, played.hole),
        cards::inline(theme, played.history.hand.board().iter().copied()),
        format!("{:+.1}", played.net()),
    ];
    row.extend(match grades.map(|it| worst_of(it).zip(review::worst(it))) {
        None => cells![theme.dim("…")],
        Some(None) => cells![theme.dim("0")],
        Some(Some((worst, [cost, brief]))) => {
            cells![theme.tint(mark(worst.judgement).1, cost).bold(), brief]
        }
    });
    row
}

impl Screen for List {
    fn draw(&mut self, canvas: Canvas) -> Message {
        let (summary, frame) = (&self.summary, canvas.below(1));
        let (player, 1..) = main_player(&self.hands) else {
            canvas.notice("Reading the hands…");
            return Message::Hint(format!("{} records read…", grouped(self.records)));
        };
        canvas.inset(1, 0).line(format!(
            "{}: {}; {} of {} wrong, at {:.1} bb/100",
            name(player),
            counted(summary.hands, "hand"),
            grouped(summary.mistakes),
            counted(summary.decisions, "decision"),
            summary.cost_per_100()
        ));
        match self.view {
            View::Hands => self.draw_hands(frame.boxed("")),
            View::Leaks => self.draw_leaks(frame.boxed("")),
            View::Problems => self.problems.draw(frame.boxed(""), self.problem.at),
        }
        let rest;
        let names = View::VARIANTS.iter().map(|&it| (it, it));
        (self.tabs, rest) = tabs::views(frame.top_border(), names, self.view);
        if self.view == View::Hands {
            rest.right(canvas.theme.dim(format!(" {} ", ORDERS[self.order].0)));
        }

        let [graded, all] = [self.summary.hands, self.hands.len() as u64].map(grouped);
        match self.problems.message() {
            _ if self.is_busy() => Message::Hint(format!("{graded} of {all} hands graded…")),
            Some(problems) if self.view == View::Hands => problems,
            _ => Message::Hint("Amounts are in big blinds, and ~ marks an estimate.".to_owned()),
        }
    }

    fn commands(&mut self, input: &mut Input) -> Reply {
        commands! { input;
            "Enter", "go through it", "open a hand, or a kind of mistake at its costliest"
                => Reply::Submit,
            CLICK as at, "", "" => self.click(at),
            ROWS as key, "choose", "" => self.step(key),
            "s", "sort", "sort by cost, by chips lost or won, or as played" => self.next_order(),
            "Tab ←→ | hl Shift-Tab" as key, "view",
                "the hands, the kinds of mistake, the files' problems"
                => self.view = step_among(key, View::VARIANTS, self.view),
            "o", "other hands", "choose other hands" => Reply::Close(None),
            "Esc | q", "menu", "to the menu" => Reply::Back,
        }
    }

    fn poll(&mut self) -> Reply {
        apply(self.job.take_all(), self)
    }

    fn is_busy(&self) -> bool {
        self.job.is_running()
    }
}
