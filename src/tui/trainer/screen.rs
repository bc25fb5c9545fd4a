//! The trainer's form and keys.

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};

use super::sitting::{Sitting, Stage};
use super::view;
use crate::game::{ActionKind, Position};
use crate::strategy::StrategySpec;
use crate::study::review::Taken;
use crate::study::trainer::{Drill, Lesson};
use crate::text::quote;
use crate::tui::canvas::Canvas;
use crate::tui::screen::{Key, Keys, Message, Mouse, Reply, Screen, Targets};
use crate::tui::widgets::form::{Form, Setting, expand_home, seed, seed_setting};

/// The stacks that a lesson may have, in big blinds.
const STACKS: std::ops::RangeInclusive<u64> = 5..=1000;

pub struct TrainerScreen {
    data: Option<PathBuf>,
    form: Form,
    sitting: Option<Sitting>,
    /// Which of the ranges is shown with a grade.
    range: usize,
    failure: Option<String>,
    targets: Targets<usize>,
}

impl TrainerScreen {
    pub fn new(data: Option<&Path>) -> TrainerScreen {
        let opponents = StrategySpec::built_in_names();
        let form = Form::new(vec![
            Setting::new(
                "Practise",
                "Whole hands, or one kind of spot again and again.",
                Drill::ALL,
            ),
            Setting::new(
                "Position",
                "Where you sit when you practise being first in.",
                ["any", "UTG", "HJ", "CO", "BTN", "SB"],
            ),
            Setting::new(
                "Opponents",
                "A built-in player, or type FILE.toml or exec:COMMAND.",
                opponents,
            )
            .or_typed()
            .starting_at("equilibrium"),
            Setting::new("Seats", "The size of the table.", 2..=10).starting_at(6),
            Setting::new(
                "Stacks",
                "In big blinds; choose or type. Push or fold has 4 to 10.",
                [20, 40, 100, 200],
            )
            .or_text()
            .starting_at(100),
            seed_setting("Type a number to be dealt the same cards again."),
        ]);
        TrainerScreen {
            data: data.map(Path::to_owned),
            form,
            sitting: None,
            range: 0,
            failure: None,
            targets: Targets::default(),
        }
    }

    fn lesson(&self) -> anyhow::Result<Lesson> {
        let [drill, position, opponent, seats, stack, typed_seed] = self.form.values();
        let opponent: StrategySpec = expand_home(&opponent).parse().context("opponents")?;
        let (least, most) = STACKS.into_inner();
        Ok(Lesson {
            drill: match Drill::ALL.into_iter().find(|it| it.to_string() == drill) {
                Some(Drill::FirstIn(_)) => Drill::FirstIn(Position::named(&position)),
                drill => drill.unwrap_or(Drill::Table),
            },
            opponent: opponent.silenced(),
            seats: seats.parse()?,
            stack: (stack.parse().ok().filter(|stack| STACKS.contains(stack))).ok_or_else(
                || {
                    anyhow!(
                        "stacks: {} is not a whole number from {least} to {most}",
                        quote(&stack)
                    )
                },
            )?,
            seed: seed(&typed_seed)?,
        })
    }
}

impl Screen for TrainerScreen {
    fn draw(&mut self, canvas: &mut Canvas) {
        self.targets.clear();
        match &self.sitting {
            Some(sitting) => view::draw(canvas, sitting, self.range, &mut self.targets),
            None => self.form.draw(
                canvas,
                "Trainer",
                "Play, and have each decision graded against the equilibrium. The hands are saved, so that Stats and Review show your progress.",
            ),
        }
    }

    fn key(&mut self, key: Key) -> Reply {
        self.failure = None;
        let Some(sitting) = &mut self.sitting else {
            match key {
                _ if self.form.key(key) => {}
                Key::Enter => match self.lesson() {
                    Ok(lesson) => self.sitting = Some(Sitting::start(lesson, self.data.clone())),
                    Err(error) => self.failure = Some(format!("{error:#}")),
                },
                _ => return Reply::Back,
            }
            return Reply::Stay;
        };
        let is_choosing = matches!(sitting.stage, Stage::Choosing(_));
        match key {
            Key::Esc | Key::Char('q') => return Reply::Back,
            Key::Char('o') => self.sitting = None,
            Key::Tab => self.range += 1,
            Key::Enter | Key::Char(' ') => sitting.go_on(),
            Key::Char(key @ ('1'..='9' | 'f' | 'c' | 'x' | 'b' | 'r' | 'a')) if is_choosing => {
                let is_wanted = |at: usize, choice: &Taken| match key {
                    'f' => choice.kind == ActionKind::Fold,
                    'x' => choice.kind == ActionKind::Check,
                    'c' => matches!(choice.kind, ActionKind::Check | ActionKind::Call),
                    'b' | 'r' => choice.is_aggressive(),
                    'a' => choice.kind == ActionKind::AllIn,
                    digit => digit.to_digit(10) == Some(at as u32 + 1),
                };
                self.range = 0;
                if !sitting.choose(is_wanted) {
                    return Reply::warn("that is not one of the choices here");
                }
            }
            _ => {}
        }
        Reply::Stay
    }

    fn mouse(&mut self, mouse: Mouse) -> Reply {
        match (&mut self.sitting, mouse) {
            (None, _) => self.form.mouse(mouse),
            (Some(sitting), Mouse::Press(at)) => match self.targets.at(at) {
                Some(pressed) => _ = sitting.choose(|at, _| at == pressed),
                None => sitting.go_on(),
            },
            _ => {}
        }
        Reply::Stay
    }

    fn paste(&mut self, text: &str) {
        if self.sitting.is_none() {
            self.form.paste(text);
        }
    }

    fn is_typing(&self) -> bool {
        self.form.is_typing()
    }

    fn keys(&self) -> Keys {
        match self.sitting.as_ref().map(|sitting| &sitting.stage) {
            None => self.form.keys(),
            Some(Stage::Graded(..)) => &[
                ("Enter", "go on"),
                ("Tab", "another range"),
                ("o", "other practice"),
                ("Esc", "menu"),
            ],
            Some(Stage::Ended(_)) => &[
                ("Enter", "next hand"),
                ("o", "other practice"),
                ("Esc", "menu"),
            ],
            Some(_) => &[
                ("1-9", "act"),
                ("f", "fold"),
                ("c", "check or call"),
                ("r", "bet or raise"),
                ("a", "all in"),
                ("o", "other practice"),
                ("Esc", "menu"),
            ],
        }
    }

    fn help(&self) -> Keys {
        &[
            ("1-9", "take that action; so does a click on it"),
            ("f c a", "fold, check or call, all in"),
            ("r b", "the smallest bet or raise on offer"),
            ("Enter Space", "after a grade or a result, go on"),
            ("Tab", "beside a grade, the next player's range"),
            ("o", "choose other practice"),
            ("Esc", "to the menu; the hand waits"),
        ]
    }

    fn message(&self) -> Option<Message> {
        Some(match (&self.failure, &self.sitting) {
            (Some(failure), _) => Message::error(failure),
            (_, None) => Message::Hint(self.form.hint().to_owned()),
            (
                _,
                Some(Sitting {
                    unsaved: Some(cause),
                    ..
                }),
            ) => Message::Warning(cause.clone()),
            (
                _,
                Some(Sitting {
                    drill,
                    summary,
                    net,
                    ..
                }),
            ) => {
                let (right, all, cost) = (
                    summary.decisions - summary.mistakes,
                    summary.decisions,
                    summary.cost,
                );
                let won = if *drill == Drill::Table {
                    format!(" · won {net:+.1} bb")
                } else {
                    String::new()
                };
                Message::Hint(format!(
                    "{drill} · {right} of {all} right · cost {cost:.2} bb{won}"
                ))
            }
        })
    }

    fn poll(&mut self) -> bool {
        let polled = self.sitting.as_mut().map_or(Ok(false), Sitting::poll);
        polled.unwrap_or_else(|cause| {
            (self.failure, self.sitting) = (Some(cause), None);
            true
        })
    }

    fn is_busy(&self) -> bool {
        self.sitting.as_ref().is_some_and(Sitting::is_waiting)
    }
}
