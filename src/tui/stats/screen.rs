//! The stats screen's keys.

use std::path::Path;

use super::report::{PLAYERS, Report, VIEWS};
use crate::history::Currency;
use crate::history::stats::Tally;
use crate::study::review::Selection;
use crate::text::grouped;
use crate::tui::canvas::Canvas;
use crate::tui::histories::{Chooser, Problems};
use crate::tui::job::{Job, Worker};
use crate::tui::screen::{Key, Keys, Message, Mouse, Reply, Screen};

enum Update {
    Read(u64),
    Done(Result<Box<Report>, String>),
}

pub struct StatsScreen {
    chooser: Chooser,
    /// What is on show or being read; `None` at the form.
    selection: Option<Selection>,
    report: Option<Box<Report>>,
    records: u64,
    view: usize,
    cursor: usize,
    job: Job<Update>,
    failure: Option<String>,
}

impl StatsScreen {
    pub fn new(data: Option<&Path>) -> StatsScreen {
        StatsScreen {
            chooser: Chooser::new(data),
            selection: None,
            report: None,
            records: 0,
            view: 0,
            cursor: 0,
            job: Job::default(),
            failure: None,
        }
    }

    fn read(&mut self, selection: Selection, currency: Option<Currency>) {
        (self.selection, self.report) = (Some(selection.clone()), None);
        (self.records, self.view, self.cursor) = (0, 0, 0);
        self.job = Job::start(move |worker: &Worker<Update>| {
            let Selection {
                path,
                player,
                filter,
            } = selection;
            let mut tally = Tally::new(filter, player.as_slice());
            tally.stop = worker.cancel();
            let problems =
                Problems::of_reading(&path, &mut tally, |read| worker.send(Update::Read(read)));
            let report = Report::new(&tally, player.as_deref(), currency, problems);
            worker.send(Update::Done(report.map(Box::new)));
        });
    }
}

impl Screen for StatsScreen {
    fn draw(&mut self, canvas: &mut Canvas) {
        match (&self.selection, &self.report) {
            (_, Some(report)) => report.draw(canvas, self.view, self.cursor),
            (Some(_), None) => canvas.notice(&format!("{} records read…", grouped(self.records))),
            (None, None) => self.chooser.form.draw(
                canvas,
                "Stats",
                "Adds up results and playing style. It reads PokerStars, GGPoker, Winamax, 888poker, partypoker, WPN, PHH and OHH.",
            ),
        }
    }

    fn key(&mut self, key: Key) -> Reply {
        self.failure = None;
        let Some(selection) = self.selection.clone() else {
            match key {
                _ if self.chooser.form.key(key) => {}
                Key::Enter => match self.chooser.selection() {
                    Ok(selection) => self.read(selection, None),
                    Err(cause) => self.failure = Some(cause),
                },
                _ => return Reply::Back,
            }
            return Reply::Stay;
        };
        match (key.or_arrow(), &self.report) {
            (Key::Esc | Key::Char('q'), _) => return Reply::Back,
            (Key::Char('o'), _) => (self.selection, self.report, self.job) = Default::default(),
            (Key::Char('r'), _) => return Reply::Review(Box::new(selection)),
            (Key::Tab | Key::Right, _) => {
                (self.view, self.cursor) = ((self.view + 1) % VIEWS.len(), 0)
            }
            (Key::BackTab | Key::Left, _) => {
                (self.view, self.cursor) = ((self.view + VIEWS.len() - 1) % VIEWS.len(), 0)
            }
            (Key::Enter, Some(report)) if self.view == PLAYERS => {
                let (name, currency) = report.players[self.cursor].clone();
                self.read(
                    Selection {
                        player: Some(name),
                        ..selection
                    },
                    Some(currency),
                );
            }
            (key, Some(report)) => key.move_cursor(&mut self.cursor, report.rows(self.view)),
            (_, None) => {}
        }
        Reply::Stay
    }

    fn mouse(&mut self, mouse: Mouse) -> Reply {
        if self.selection.is_none() {
            self.chooser.form.mouse(mouse);
        }
        Reply::Stay
    }

    fn paste(&mut self, text: &str) {
        if self.selection.is_none() {
            self.chooser.form.paste(text);
        }
    }

    fn is_typing(&self) -> bool {
        self.chooser.form.is_typing()
    }

    fn keys(&self) -> Keys {
        match self.selection {
            None => self.chooser.form.keys(),
            Some(_) => &[
                ("←→", "view"),
                ("↑↓", "row"),
                ("r", "review these hands"),
                ("o", "other hands"),
                ("Esc", "menu"),
            ],
        }
    }

    fn help(&self) -> Keys {
        &[
            ("← → Tab", "another view"),
            ("↑ ↓", "another row"),
            ("Enter", "under Players, study that player"),
            ("r", "grade these hands in the review screen"),
            ("o", "choose other hands or filters"),
            ("Esc", "to the menu"),
        ]
    }

    fn message(&self) -> Option<Message> {
        let hint = |text: &str| Some(Message::Hint(text.to_owned()));
        match (&self.failure, &self.selection, VIEWS[self.view]) {
            (Some(failure), ..) => Some(Message::error(failure)),
            (_, None, _) => hint(self.chooser.form.hint()),
            (.., "Winnings" | "Problems") => self
                .report
                .as_ref()?
                .problems
                .message()
                .filter(|_| self.view == 0),
            (.., "Style") => {
                hint("High and low mark a gap from the equilibrium that luck does not explain.")
            }
            (.., "Players") => hint("Enter studies the player. Each currency is counted apart."),
            _ => hint("No luck is bb/100 with each all-in paid by its equity."),
        }
    }

    fn poll(&mut self) -> bool {
        let mut changed = false;
        while let Some(update) = self.job.take() {
            changed = true;
            match update {
                Update::Read(records) => self.records = records,
                Update::Done(Ok(report)) => self.report = Some(report),
                Update::Done(Err(cause)) => (self.selection, self.failure) = (None, Some(cause)),
            }
        }
        changed
    }

    fn is_busy(&self) -> bool {
        self.job.is_running()
    }
}
