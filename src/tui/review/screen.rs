//! The review screen's keys, and its work on the hand that is open.

use std::path::Path;

use super::hand::Walk;
use super::list::List;
use crate::adviser::Effort;
use crate::game::Hand;
use crate::study::Spot;
use crate::study::review::{Grade, Grader, Played, Selection, calculator_spot, solver_spot};
use crate::tui::canvas::Canvas;
use crate::tui::histories::Chooser;
use crate::tui::job::{Job, Worker};
use crate::tui::screen::{Key, Keys, Message, Mouse, Reply, Screen, Targets};

/// Makes a spot of a decision.
type Reopen = fn(&Hand, &mut Grader) -> Result<Spot, &'static str>;

pub struct ReviewScreen {
    chooser: Chooser,
    list: Option<List>,
    walk: Option<Walk>,
    /// Grades the open hand ahead of its turn.
    grading: Job<(usize, Vec<Grade>)>,
    /// Works out the ranges for the calculator or the solver.
    reopening: Job<Reply>,
    failure: Option<String>,
    targets: Targets<usize>,
}

impl ReviewScreen {
    pub fn new(data: Option<&Path>) -> ReviewScreen {
        ReviewScreen {
            chooser: Chooser::new(data),
            list: None,
            walk: None,
            grading: Job::default(),
            reopening: Job::default(),
            failure: None,
            targets: Targets::default(),
        }
    }

    fn show(&mut self, list: Option<List>) {
        (self.list, self.walk, self.failure) = (list, None, None);
        (self.grading, self.reopening) = Default::default();
    }

    pub fn read(&mut self, selection: Selection) {
        self.show(Some(List::read(selection)));
    }

    /// Shows one hand at the hero's `turn`.
    pub fn open(&mut self, hand: Played, turn: usize) {
        self.show(Some(List::of(hand)));
        self.walk_through(0, Some(turn));
    }

    /// What a key asked of the panel, once that is ready.
    pub fn late_reply(&mut self) -> Option<Reply> {
        self.reopening.take()
    }

    fn walk_through(&mut self, hand: usize, turn: Option<usize>) {
        let Some(list) = &self.list else { return };
        let played = list.hands[hand].clone();
        let walk = self.walk.insert(Walk::new(hand, played.clone(), turn));
        match &list.grades[hand] {
            Some(grades) => walk.take_grades(grades),
            None => {
                self.grading = Job::start(move |worker| {
                    let grades = played.grade(&mut Grader::new(Effort::Full, worker.cancel()));
                    grades
                        .into_iter()
                        .for_each(|grades| worker.send((hand, grades)));
                });
            }
        }
    }

    fn reopen(&mut self, make: Reopen, reply: fn(Box<Spot>) -> Reply) -> Reply {
        let Some(hand) = self.walk.as_ref().and_then(Walk::decision).cloned() else {
            return Reply::warn("the player made no decision in this hand");
        };
        self.reopening = Job::start(move |worker: &Worker<Reply>| {
            let spot = make(&hand, &mut Grader::new(Effort::Full, worker.cancel()));
            worker.send(spot.map_or_else(Reply::warn, |spot| reply(Box::new(spot))));
        });
        Reply::Stay
    }

    fn hand_key(&mut self, key: Key) -> Reply {
        let (Some(list), Some(walk)) = (&mut self.list, &mut self.walk) else {
            return Reply::Stay;
        };
        match key.or_arrow() {
            Key::Esc | Key::Char('q') => {
                self.walk = None;
                list.sort();
            }
            Key::Right | Key::Char(' ') => walk.step(1),
            Key::Left => walk.step(-1),
            Key::Home => walk.go_to(0),
            Key::End => walk.go_to(usize::MAX),
            Key::Char('n') | Key::Tab => walk.step_decision(true),
            Key::Char('N') | Key::BackTab => walk.step_decision(false),
            Key::Char('c') => return self.reopen(calculator_spot, Reply::Calculate),
            Key::Char('g') => return self.reopen(solver_spot, Reply::Solve),
            key @ (Key::Up | Key::Down) => {
                list.step_hand(key);
                (list.chosen().into_iter()).for_each(|hand| self.walk_through(hand, None));
            }
            _ => {}
        }
        Reply::Stay
    }
}

impl Screen for ReviewScreen {
    fn draw(&mut self, canvas: &mut Canvas) {
        self.targets.clear();
        match (&self.list, &self.walk) {
            (Some(list), Some(walk)) => walk.draw(canvas, list.grades[walk.index].as_deref(), &mut self.targets),
            (Some(list), None) => list.draw(canvas, &mut self.targets),
            (None, _) => self.chooser.form.draw(
                canvas,
                "Review",
                "Grades each decision in hands that have been played. It reads PokerStars, GGPoker, Winamax, 888poker, partypoker, WPN, PHH and OHH.",
            ),
        }
    }

    fn key(&mut self, key: Key) -> Reply {
        (self.failure, self.reopening) = Default::default();
        match (&mut self.list, key) {
            _ if self.walk.is_some() => return self.hand_key(key),
            (None, _) if self.chooser.form.key(key) => {}
            (None, Key::Enter) => match self.chooser.selection() {
                Ok(selection) => self.read(selection),
                Err(cause) => self.failure = Some(cause),
            },
            (None, _) | (_, Key::Esc | Key::Char('q')) => return Reply::Back,
            (Some(_), Key::Char('o')) => self.show(None),
            (Some(list), Key::Enter) => {
                (list.opened().into_iter()).for_each(|(hand, turn)| self.walk_through(hand, turn))
            }
            (Some(list), key) => list.key(key),
        }
        Reply::Stay
    }

    fn mouse(&mut self, mouse: Mouse) -> Reply {
        let pressed = if let Mouse::Press(at) = mouse {
            self.targets.at(at)
        } else {
            None
        };
        match (&mut self.list, &mut self.walk, pressed) {
            (None, ..) => self.chooser.form.mouse(mouse),
            (_, Some(walk), Some(step)) => walk.go_to(step),
            (Some(list), None, Some(row)) => {
                list.press(row);
                return self.key(Key::Enter);
            }
            _ => {}
        }
        Reply::Stay
    }

    fn paste(&mut self, text: &str) {
        if self.list.is_none() {
            self.chooser.form.paste(text);
        }
    }

    fn is_typing(&self) -> bool {
        self.chooser.form.is_typing()
    }

    fn keys(&self) -> Keys {
        match (&self.list, &self.walk) {
            (None, _) => self.chooser.form.keys(),
            (_, None) => &[
                ("Enter", "go through it"),
                ("↑↓", "choose"),
                ("s", "sort"),
                ("Tab", "view"),
                ("o", "other hands"),
                ("Esc", "menu"),
            ],
            (_, Some(_)) => &[
                ("←→", "step"),
                ("n", "next decision"),
                ("↑↓", "hand"),
                ("c", "calculator"),
                ("g", "solver"),
                ("Esc", "list"),
            ],
        }
    }

    fn help(&self) -> Keys {
        &[
            (
                "Enter",
                "open a hand, or a kind of mistake at its costliest",
            ),
            ("s", "sort by cost, by chips lost or won, or as played"),
            (
                "Tab",
                "the hands, the kinds of mistake, the files' problems",
            ),
            ("o", "choose other hands"),
            ("← → Home End", "in a hand: step through it"),
            ("n N", "the next decision, or the one before"),
            ("↑ ↓", "another hand"),
            ("c g", "open the decision in the calculator, or the solver"),
            ("✓ ? ✗", "no mistake; under half a big blind; more"),
            ("Esc", "back to the list, and then to the menu"),
        ]
    }

    fn message(&self) -> Option<Message> {
        Some(match (&self.failure, &self.list) {
            (Some(failure), _) => Message::error(failure),
            (_, None) => Message::Hint(self.chooser.form.hint().to_owned()),
            _ if self.reopening.is_running() => Message::Hint("Working out the ranges…".to_owned()),
            _ if self.walk.is_some() => {
                Message::Hint("Amounts are in big blinds. EV is the gain over folding.".to_owned())
            }
            (_, Some(list)) => list.message(),
        })
    }

    fn poll(&mut self) -> bool {
        let Some(list) = &mut self.list else {
            return false;
        };
        let graded = self
            .grading
            .take()
            .map(|(hand, grades)| list.take_grades(hand, grades));
        let changed = match list.poll() {
            Ok(changed) => changed || graded.is_some(),
            Err(cause) => {
                self.show(None);
                self.failure = Some(cause);
                return true;
            }
        };
        match &mut self.walk {
            Some(walk) => list.grades[walk.index]
                .iter()
                .for_each(|grades| walk.take_grades(grades)),
            None if changed => list.sort(),
            None => {}
        }
        changed
    }

    fn is_busy(&self) -> bool {
        self.list.as_ref().is_some_and(List::is_busy)
            || self.grading.is_running()
            || self.reopening.is_running()
    }
}
