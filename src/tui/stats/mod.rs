//! The stats screen: a player's results and style, as `railbird stats` gives them.

mod pages;

use std::path::Path;

use super::canvas::Canvas;
use super::commands::{CLICK, Input, ROWS};
use super::form::Launcher;
use super::histories::{self, HandFields, Problems};
use super::job::{Task, apply};
use super::screen::{Message, Reply, Screen};
use super::widgets::cursor::{Cursor, Targets, step_among};
use super::widgets::tabs;
use crate::history::Currency;
use crate::history::stats::Tally;
use crate::report::stats;
use crate::study::review::Selection;
use crate::text::grouped;
use pages::{Pages, View};

pub type StatsScreen = Launcher<HandFields, Stats>;

pub fn screen(data: Option<&Path>) -> StatsScreen {
    let form = histories::form("Stats", "Adds up results and playing style.", data);
    Launcher::new(form, |fields| Ok(Stats::read(fields.selection()?, None)))
}

pub struct Stats {
    selection: Selection,
    pages: Option<Pages>,
    records: u64,
    view: View,
    cursor: Cursor,
    tabs: Targets<View>,
    job: Task<Stats>,
}

impl Stats {
    fn read(selection: Selection, currency: Option<Currency>) -> Stats {
        Stats {
            selection: selection.clone(),
            pages: None,
            records: 0,
            view: View::Winnings,
            cursor: Cursor::default(),
            tabs: Targets::default(),
            job: Task::<Stats>::run(move |worker| {
                let player = selection.player;
                let mut tally = Tally::new(selection.filter, player.as_slice());
                tally.stop = worker.cancel();
                let progress = |read| worker.change(move |stats| stats.records = read);
                let problems = Problems::of_reading(&selection.path, &mut tally, progress);
                let pages = Pages::new(&tally, player.as_deref(), currency, problems)?;
                worker.change(|stats| {
                    if pages.players.is_empty() {
                        stats.view = View::Tournaments;
                    }
                    stats.pages = Some(pages);
                });
                Ok(())
            }),
        }
    }

    fn show(&mut self, view: View) {
        (self.view, self.cursor) = (view, Cursor::default());
    }

    fn study_player(&mut self) -> Option<()> {
        let (name, currency) = self.pages.as_ref()?.players.get(self.cursor.at)?.clone();
        let mut selection = self.selection.clone();
        selection.player = Some(name);
        *self = Stats::read(selection, Some(currency));
        Some(())
    }
}

impl Screen for Stats {
    fn draw(&mut self, canvas: Canvas) -> Message {
        let Some(pages) = &self.pages else {
            canvas.notice(&format!("{} records read…", grouped(self.records)));
            return Message::NONE;
        };
        canvas.inset(1, 0).line(&*pages.title);
        let frame = canvas.below(1);
        pages.draw(frame.boxed(""), self.view, &mut self.cursor);
        let names = pages.views().into_iter().map(|it| (it, format!("{it:?}")));
        self.tabs = tabs::views(frame.top_border(), names, self.view).0;
        let hint = match self.view {
            View::Winnings => return pages.problems.message().unwrap_or(Message::NONE),
            View::Tournaments if pages.unknown > 0 => &stats::without_result(pages.unknown),
            View::Tournaments | View::Problems => "",
            View::Style => {
                "High and low mark a gap from the equilibrium that luck does not explain."
            }
            View::Players => "Enter studies the player. Each currency is counted apart.",
            _ => "No luck is bb/100 with each all-in paid by its equity.",
        };
        Message::Hint(hint.to_owned())
    }

    fn commands(&mut self, input: &mut Input) -> Reply {
        let rows = self.pages.as_ref().map_or(0, |it| it.rows(self.view));
        let views = (self.pages.as_ref()).map_or(vec![self.view], Pages::views);
        commands! { input;
            "←→ Tab | hl Shift-Tab" as key, "view", "another view"
                => self.show(step_among(key, &views, self.view)),
            CLICK as at, "", "" => self.tabs.at(at).map(|view| self.show(view)),
            ROWS as key, "row", "another row" => self.cursor.step(key, rows),
            "Enter", "study the player", "", if self.view == View::Players => self.study_player(),
            "r", "review these hands", "grade these hands in the review screen"
                => Reply::Review(Box::new(self.selection.clone())),
            "t", "", "drill the mistakes in these hands"
                => Reply::Drill(Box::new(self.selection.clone())),
            "o", "other hands", "choose other hands or filters" => Reply::Close(None),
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
