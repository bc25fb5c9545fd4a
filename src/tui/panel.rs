//! The panel: every screen, the tabs above them, and the ways from one to another.

use std::path::Path;

use ratatui::style::Stylize;
use ratatui::text::Span;

use super::autoplay::{self, Autoplay};
use super::calculator::Calculator;
use super::calibrate::{self, CalibrateScreen, Wizard};
use super::canvas::Canvas;
use super::commands::{CLICK, Input, Key, PASTE};
use super::menu::Menu;
use super::replay::{self, ReplayScreen};
use super::review::{self, Review, ReviewScreen};
use super::screen::{Message, Page, Reply, Screen};
use super::solver::SolverScreen;
use super::solver::flops::{self, FlopsScreen};
use super::stats::{self, StatsScreen};
use super::theme::Colour;
use super::tools::{TOOLS, Tool, ToolScreen};
use super::trainer::{self, TrainerScreen};
use super::widgets::cursor::Targets;
use super::widgets::tabs;
use crate::calibrate::Calibration;
use crate::study::Library;

/// The screens along the top, from F2 on.
const TABS: [(Page, &str); 7] = [
    (Page::Calculator, "Calculator"),
    (Page::Autoplay, "Autoplay"),
    (Page::Replay, "Replay"),
    (Page::Solver, "Solver"),
    (Page::Review, "Review"),
    (Page::Stats, "Stats"),
    (Page::Trainer, "Trainer"),
];

/// The columns in which the tabs have room beside the name.
const ROOMY: i32 = 104;

pub struct Panel {
    page: Page,
    menu: Menu,
    calculator: Calculator,
    autoplay: Autoplay,
    replay: ReplayScreen,
    solver: SolverScreen,
    flops: FlopsScreen,
    review: ReviewScreen,
    stats: StatsScreen,
    trainer: TrainerScreen,
    calibration: CalibrateScreen,
    tools: Vec<ToolScreen>,
    tabs: Targets<Page>,
}

impl Panel {
    /// A panel at its menu, which keeps its files in the folder `data`.
    pub fn new(data: Option<&Path>) -> Panel {
        Panel {
            page: Page::Menu,
            menu: Menu::default(),
            calculator: Calculator::new(Library::within(data)),
            autoplay: autoplay::screen(data),
            replay: replay::screen(data),
            solver: SolverScreen::new(data),
            flops: flops::screen(data),
            review: review::screen(data),
            stats: stats::screen(data),
            trainer: trainer::screen(data),
            calibration: calibrate::screen(data),
            tools: TOOLS.iter().map(Tool::screen).collect(),
            tabs: Targets::default(),
        }
    }

    /// Goes straight to capturing a client's window.
    pub fn calibrate(&mut self, calibration: Calibration) {
        self.calibration.session = Some(Wizard::begin(calibration));
        self.page = Page::Calibrate;
    }

    fn screen(&mut self, page: Page) -> &mut dyn Screen {
        match page {
            Page::Menu => &mut self.menu,
            Page::Calculator | Page::Ranges | Page::Saved => &mut self.calculator,
            Page::Autoplay => &mut self.autoplay,
            Page::Replay => &mut self.replay,
            Page::Solver => &mut self.solver,
            Page::Flops => &mut self.flops,
            Page::Review => &mut self.review,
            Page::Stats => &mut self.stats,
            Page::Trainer => &mut self.trainer,
            Page::Calibrate => &mut self.calibration,
            Page::Tool(at) => &mut self.tools[at],
        }
    }

    /// Carries out a reply that leads to another screen, and passes any other on.
    fn follow(&mut self, reply: Reply) -> Reply {
        match reply {
            Reply::Back => self.open(Page::Menu),
            Reply::Open(page) => self.open(page),
            Reply::Solve(spot) => {
                self.solver.solve(*spot);
                self.page = Page::Solver;
            }
            Reply::Game(setup) => {
                self.solver.solve_game(*setup);
                self.page = Page::Solver;
            }
            Reply::Review(selection) => {
                self.review.session = Some(Review::read(*selection));
                self.page = Page::Review;
            }
            Reply::Drill(selection) => {
                trainer::drill(&mut self.trainer, selection);
                self.page = Page::Trainer;
            }
            Reply::Decision(hand, turn) => {
                self.review.session = Some(Review::of_decision(*hand, turn));
                self.page = Page::Review;
            }
            Reply::Watch(profile) => {
                self.autoplay.watch(&profile);
                self.page = Page::Autoplay;
            }
            Reply::Calculate(spot) => {
                self.calculator.replace(*spot);
                self.open(Page::Calculator);
                return Reply::done("these are the ranges at that decision; u undoes it");
            }
            other => return other,
        }
        Reply::Redraw
    }

    fn open(&mut self, page: Page) {
        self.page = page;
        match page {
            Page::Calculator | Page::Ranges | Page::Saved => {
                self.calculator.show(page);
                self.page = Page::Calculator;
            }
            Page::Solver => self.solver.show(self.calculator.spot()),
            Page::Flops if self.flops.form.fields.spot != *self.calculator.spot() => {
                self.flops.form.take(self.calculator.spot().clone())
            }
            Page::Calibrate => self.calibration.show(),
            _ => {}
        }
    }

    fn open_tab(&mut self, key: Key) {
        if let Key::F(number @ 2..) = key {
            self.open(TABS[usize::from(number) - 2].0);
        }
    }

    fn draw_tabs(&mut self, row: Canvas) {
        let (theme, is_roomy) = (row.theme, row.width() >= ROOMY);
        // The tabs need all of a narrow window, except in the menu, which lists them.
        let is_named = is_roomy || self.page == Page::Menu;
        let gap = if is_roomy { " " } else { "" };
        let brand = if is_named { "♠ railbird " } else { "♠" };
        let tab = |(number, (page, name))| {
            let name = match format!("{name}{gap}") {
                name if page == Page::Autoplay && self.autoplay.is_busy() => {
                    theme.tint(Colour::GOOD, name).bold()
                }
                name => theme.dim(name),
            };
            let key = theme.tint(Colour::ACCENT, format!("{gap}F{number} "));
            (page, spans![key, name])
        };
        let mut titles = vec![(Page::Menu, Span::raw(brand).bold().into())];
        if is_roomy || !is_named {
            titles.extend((2..).zip(TABS).map(tab));
        }
        let shown = Some(self.page).filter(|&page| page != Page::Menu);
        let rest;
        (self.tabs, rest) = tabs::draw(row.indent(1), titles, shown, theme.selected(), " ");
        if self.autoplay.is_busy() && rest.width() >= 14 {
            rest.right(theme.tint(Colour::GOOD, "● bot seated "));
        }
    }
}

impl Screen for Panel {
    fn draw(&mut self, canvas: Canvas) -> Message {
        self.draw_tabs(canvas.row(0));
        self.screen(self.page).draw(canvas.below(1))
    }

    fn commands(&mut self, input: &mut Input) -> Reply {
        // A click on a tab is not the screen's, so it is looked for first.
        let tab = input.peek(&CLICK).and_then(|at| self.tabs.at(at));
        let reply = match tab {
            Some(page) => Reply::Open(page),
            None => self.screen(self.page).commands(input),
        };
        let reply = reply.or(commands! { input;
            PASTE, "", "open a spot such as AhKh vs QQ+ on Qh7h2c", if self.page == Page::Menu => {
                self.open(Page::Calculator);
                self.calculator.commands(input.again())
            },
            "F2-F8" as key, "", "the screens along the top" => self.open_tab(key),
        });
        self.follow(reply)
    }

    fn poll(&mut self) -> Reply {
        let mut shown = Reply::Stay;
        let others = [Page::Flops, Page::Calibrate]
            .into_iter()
            .chain((0..TOOLS.len()).map(Page::Tool));
        for page in TABS.map(|tab| tab.0).into_iter().chain(others) {
            let screen = self.screen(page);
            let (was_busy, reply) = (screen.is_busy(), screen.poll());
            if was_busy != screen.is_busy() {
                shown = shown.or(Reply::Redraw);
            }
            if page == self.page {
                shown = reply.or(shown);
            }
        }
        self.follow(shown)
    }

    fn is_busy(&self) -> bool {
        self.calculator.is_busy()
            || self.autoplay.is_busy()
            || self.replay.is_busy()
            || self.solver.is_busy()
            || self.flops.is_busy()
            || self.review.is_busy()
            || self.stats.is_busy()
            || self.trainer.is_busy()
            || self.calibration.is_busy()
            || self.tools.iter().any(ToolScreen::is_busy)
    }
}
