//! The solver screen's keys, and what it makes of its thread's news.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use super::setup::Setup;
use super::walk::{Target, Walk};
use super::worker::{Link, Origin, Request, Update};
use super::{keys, view};
use crate::solver::{Ending, Next, Progress};
use crate::study::Spot;
use crate::study::solution::{heads_up, spot_at};
use crate::text::roughly;
use crate::tui::canvas::Canvas;
use crate::tui::screen::{Key, Keys, Message, Mouse, Reply, Screen, Targets};
use crate::tui::widgets::form::{Form, Setting, expand_home};

const KEEP_RIVERS: &str = "keep them";

/// What has the keyboard.
enum Mode {
    Setup,
    Walking,
    Saving(Form),
    Opening(Form),
}

/// The solution that is on show, or on its way.
#[derive(Default)]
struct Work {
    /// The spot that it came from, and that spot's places of its two sides.
    source: Option<(Spot, [usize; 2])>,
    decimals: u32,
    /// What the solver takes. A solution from a file has none stated, and cannot be taken further.
    memory: Option<String>,
    accuracy: f64,
    solving: bool,
    progress: Option<Progress>,
    exploitability: f64,
    /// How many requests have no answer yet.
    waiting: usize,
    /// Keys that were pressed meanwhile, for the node to come.
    typed_ahead: VecDeque<Key>,
    walk: Option<Walk>,
}

pub struct SolverScreen {
    mode: Mode,
    setup: Setup,
    link: Link,
    work: Work,
    folder: PathBuf,
    said: Option<Message>,
    targets: Targets<Target>,
}

impl SolverScreen {
    /// A screen with nothing to solve yet, which saves under the folder `data`.
    pub fn new(data: Option<&Path>) -> SolverScreen {
        SolverScreen {
            mode: Mode::Setup,
            setup: Setup::new(),
            link: Link::default(),
            work: Work::default(),
            folder: data.map(|data| data.join("solutions")).unwrap_or_default(),
            said: None,
            targets: Targets::default(),
        }
    }

    /// Comes into view. Unless there is a solution to come back to, the form takes `spot`.
    pub fn show(&mut self, spot: &Spot) {
        if matches!(self.mode, Mode::Setup) && self.setup.spot != *spot {
            self.setup.take(spot.clone());
        }
    }

    /// Solves `spot` at once, or asks for the pot and stack that it lacks.
    pub fn solve(&mut self, spot: Spot) {
        self.setup.take(spot);
        (self.mode, self.said) = (Mode::Setup, None);
        if !self.setup.ask_for_money() {
            self.start_from_form();
        }
    }

    fn start_from_form(&mut self) {
        match self.setup.origin() {
            Ok(origin) => self.start(origin, Some((self.setup.spot.clone(), self.setup.seats()))),
            Err(error) => self.said = Some(Message::error(error)),
        }
    }

    fn start(&mut self, origin: Origin, source: Option<(Spot, [usize; 2])>) {
        let accuracy = if let Origin::Game(_, accuracy) = origin {
            accuracy
        } else {
            0.0
        };
        self.work = Work {
            source,
            accuracy,
            solving: true,
            ..Work::default()
        };
        self.link.restart(origin);
        self.mode = Mode::Walking;
    }

    fn ask(&mut self, request: Request) {
        self.work.waiting += 1;
        self.link.ask(request);
    }

    fn press(&mut self, target: Target) {
        if let Some(line) = self.work.walk.as_mut().and_then(|walk| walk.press(target)) {
            self.ask(Request::Show(line));
        }
    }

    /// Leaves a dialog for the solution, or for the form if there is none.
    fn close_dialog(&mut self) {
        self.mode = if self.work.walk.is_some() || self.work.solving {
            Mode::Walking
        } else {
            Mode::Setup
        };
    }

    fn open_dialog(&mut self) {
        let files = self
            .folder
            .read_dir()
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.file_name());
        let mut names: Vec<_> = files.filter_map(|name| name.into_string().ok()).collect();
        names.sort();
        let hint = "Choose a solution that was saved here, or type the path of another.";
        self.mode = Mode::Opening(Form::new(vec![
            Setting::new("File", hint, names).or_typed(),
        ]));
    }

    fn save_dialog(&mut self, walk_board: String) {
        let free = |name: &String| !self.folder.join(name).exists();
        let numbered = (2..).map(|number| format!("{walk_board}-{number}.solution"));
        let name = [format!("{walk_board}.solution")]
            .into_iter()
            .chain(numbered)
            .find(free);
        self.mode = Mode::Saving(Form::new(vec![
            Setting::new(
                "File",
                "A name alone is kept in railbird's own folder; type a path for another.",
                name,
            )
            .or_typed(),
            Setting::new(
                "Rivers",
                "Without them the file is far smaller, and each is solved again when visited.",
                [KEEP_RIVERS, "leave them out"],
            ),
        ]));
    }

    /// A name alone is in the solutions' folder.
    fn path(&self, typed: &str) -> PathBuf {
        let path = PathBuf::from(expand_home(typed));
        if path.components().count() == 1 {
            self.folder.join(path)
        } else {
            path
        }
    }

    /// Enter in a form.
    fn submit(&mut self) {
        match &self.mode {
            Mode::Saving(form) | Mode::Opening(form) if form.values() == [""] => {
                self.said = Some(Message::Warning("type the name of a file".to_owned()));
            }
            Mode::Saving(form) => {
                let [name, rivers] = form.values();
                self.ask(Request::Save(self.path(&name), rivers == KEEP_RIVERS));
                self.close_dialog();
            }
            Mode::Opening(form) => {
                let [name] = form.values();
                self.start(Origin::File(self.path(&name)), None);
            }
            _ if self.setup.ask_for_money() && heads_up(&self.setup.spot).is_ok() => {}
            _ => self.start_from_form(),
        }
    }

    fn walking_key(&mut self, key: Key) -> Reply {
        let work = &mut self.work;
        match (key, &mut work.walk) {
            (Key::Esc, _) => return Reply::Back,
            (_, Some(_)) if work.waiting > 0 && key != Key::Char('e') => {
                work.typed_ahead.push_back(key)
            }
            (Key::Char('z'), _) => self.mode = Mode::Setup,
            (Key::Char('o') | Key::Ctrl('o'), _) => self.open_dialog(),
            (_, None) => {}
            (Key::Char(' '), _) if work.memory.is_none() => {
                self.said = Some(Message::Warning(
                    "a solution from a file cannot be taken further".to_owned(),
                ));
            }
            (Key::Char(' '), _) if work.solving => self.ask(Request::Pause),
            (Key::Char(' '), _) => {
                if work.exploitability <= work.accuracy {
                    work.accuracy = work.exploitability / 2.0;
                }
                work.solving = true;
                self.ask(Request::Solve(self.work.accuracy));
            }
            (Key::Char('e'), Some(walk)) if work.waiting == 0 => {
                let (spot, seats) = work.source.clone().unwrap_or((Spot::default(), [0, 1]));
                return match spot_at(spot, seats, &walk.node, work.decimals) {
                    Ok(spot) => Reply::Calculate(Box::new(spot)),
                    Err(error) => Reply::Say(Message::error(error)),
                };
            }
            (Key::Char('s') | Key::Ctrl('s'), Some(walk)) if !walk.awaits(key) => {
                let dealt = walk
                    .node
                    .line
                    .iter()
                    .filter(|word| word.parse::<crate::cards::Card>().is_ok())
                    .count();
                let board = walk.node.board[..walk.node.board.len() - dealt]
                    .iter()
                    .map(ToString::to_string)
                    .collect();
                self.save_dialog(board);
            }
            (_, Some(walk)) => walk
                .key(key)
                .into_iter()
                .for_each(|target| self.press(target)),
        }
        Reply::Stay
    }

    fn hear(&mut self, update: Update) {
        let work = &mut self.work;
        match update {
            Update::Started { decimals, memory } => {
                (work.decimals, work.memory) = (decimals, memory)
            }
            Update::Progress(progress) => {
                let time_left = progress
                    .time_left
                    .or(work.progress.and_then(|last| last.time_left));
                work.progress = Some(Progress {
                    time_left,
                    ..progress
                });
            }
            Update::Picture(node, exploitability) => {
                work.exploitability = exploitability;
                let name = |side: usize| {
                    work.source
                        .as_ref()
                        .map(|(spot, seats)| spot.players[seats[side]].name.clone())
                };
                match &mut work.walk {
                    Some(walk) => walk.show(*node),
                    None => {
                        work.walk = Some(Walk::new(
                            *node,
                            work.decimals,
                            [0, 1].map(|side| name(side).unwrap_or_default()),
                        ))
                    }
                }
            }
            Update::Rested(ending) => {
                (work.solving, work.progress) = (false, None);
                if ending == Ending::Stalled {
                    self.said = Some(Message::Warning(
                        "more iterations no longer help".to_owned(),
                    ));
                }
            }
            Update::Answered(message) => {
                work.waiting -= 1;
                self.said = message.or(self.said.take());
            }
            Update::Failed(why) => {
                (self.work, self.mode, self.said) =
                    (Work::default(), Mode::Setup, Some(Message::Error(why)))
            }
        }
    }

    fn status(&self) -> String {
        let work = &self.work;
        let found = format!("exploitable for {:.2}% of the pot", work.exploitability);
        let memory = work.memory.as_deref().unwrap_or("…");
        match (&work.walk, work.progress) {
            (None, _) if work.source.is_none() => "Opening the solution…".to_owned(),
            (None, _) => format!("Solving in {memory} of memory…"),
            (
                Some(_),
                Some(Progress {
                    iterations,
                    time_left,
                    ..
                }),
            ) if work.solving => {
                let left = time_left
                    .map(|left| format!(", {} left", roughly(left.as_secs_f64())))
                    .unwrap_or_default();
                format!("Solving in {memory}: iteration {iterations}, {found}{left}.")
            }
            _ if work.waiting > 0 => "Working…".to_owned(),
            (Some(walk), _) if walk.node.solved_again => {
                "This river was solved again, from the ranges that reach it.".to_owned()
            }
            _ if work.memory.is_none() => format!("A saved solution, {found}."),
            _ if work.exploitability > work.accuracy => format!("Paused: {found}. Space goes on."),
            _ => format!("Solved: {found}. Space solves it further."),
        }
    }

    fn form(&self) -> Option<&Form> {
        match &self.mode {
            Mode::Setup => Some(&self.setup.form),
            Mode::Saving(form) | Mode::Opening(form) => Some(form),
            Mode::Walking => None,
        }
    }

    fn form_mut(&mut self) -> Option<&mut Form> {
        match &mut self.mode {
            Mode::Setup => Some(&mut self.setup.form),
            Mode::Saving(form) | Mode::Opening(form) => Some(form),
            Mode::Walking => None,
        }
    }
}

impl Screen for SolverScreen {
    fn draw(&mut self, canvas: &mut Canvas) {
        self.targets.clear();
        match (&mut self.mode, &mut self.work.walk) {
            (Mode::Setup, _) => {
                let introduction = match heads_up(&self.setup.spot) {
                    Ok(deal) => format!(
                        "The calculator's two ranges, on {}.",
                        deal.board
                            .iter()
                            .map(ToString::to_string)
                            .collect::<String>()
                    ),
                    Err(_) => {
                        "Type two ranges and a flop, turn or river in the calculator (F2) first."
                            .to_owned()
                    }
                };
                self.setup.form.draw(canvas, "Solver", &introduction);
            }
            (Mode::Saving(form), _) => form.draw(
                canvas,
                "Save the solution",
                "`railbird solve --open FILE` reads it too.",
            ),
            (Mode::Opening(form), _) => form.draw(
                canvas,
                "Open a solution",
                "It takes the place of the one on show.",
            ),
            (Mode::Walking, Some(walk)) => view::draw(canvas, walk, &mut self.targets),
            (Mode::Walking, None) => {
                canvas.notice("The first picture comes after a few iterations.")
            }
        }
    }

    fn key(&mut self, key: Key) -> Reply {
        self.said = None;
        let Some(form) = self.form_mut() else {
            return self.walking_key(key);
        };
        match key {
            Key::Ctrl('o') => self.open_dialog(),
            _ if form.key(key) => {}
            Key::Enter => self.submit(),
            _ if matches!(self.mode, Mode::Setup)
                && self.work.walk.is_none()
                && !self.work.solving =>
            {
                return Reply::Back;
            }
            _ => self.close_dialog(),
        }
        Reply::Stay
    }

    fn mouse(&mut self, mouse: Mouse) -> Reply {
        self.said = None;
        if let Some(form) = self.form_mut() {
            form.mouse(mouse);
        } else if let (Mouse::Press(at), 0) = (mouse, self.work.waiting) {
            self.targets
                .at(at)
                .into_iter()
                .for_each(|target| self.press(target));
        }
        Reply::Stay
    }

    fn paste(&mut self, text: &str) {
        if let Some(form) = self.form_mut() {
            form.paste(text);
        } else if self.work.walk.is_some() {
            self.ask(Request::Show(text.to_owned()));
        }
    }

    fn is_typing(&self) -> bool {
        self.form().is_some_and(Form::is_typing)
    }

    fn keys(&self) -> Keys {
        let dealing = self
            .work
            .walk
            .as_ref()
            .is_some_and(|walk| walk.node.next == Next::Card);
        match self.mode {
            Mode::Setup => keys::SETUP,
            Mode::Saving(_) => keys::SAVING,
            Mode::Opening(_) => keys::OPENING,
            Mode::Walking if dealing => keys::DEALING,
            Mode::Walking => keys::WALKING,
        }
    }

    fn help(&self) -> Keys {
        keys::HELP
    }

    fn message(&self) -> Option<Message> {
        let hint = self
            .form()
            .map_or_else(|| self.status(), |form| form.hint().to_owned());
        self.said.clone().or(Some(Message::Hint(hint)))
    }

    fn poll(&mut self) -> bool {
        let mut changed = false;
        while let Some(update) = self.link.take() {
            self.hear(update);
            changed = true;
        }
        while self.work.waiting == 0
            && let Some(key) = self.work.typed_ahead.pop_front()
        {
            self.key(key);
        }
        changed
    }

    fn is_busy(&self) -> bool {
        self.work.solving || self.work.waiting > 0
    }
}
