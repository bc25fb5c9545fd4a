//! What the review and stats screens share: the choice of hands, and what was wrong with their files.

use std::path::{Path, PathBuf};

use super::canvas::{Canvas, PLAIN};
use super::screen::Message;
use super::widgets::form::{Form, Setting, expand_home};
use crate::history::journal::FOLDER as JOURNALS;
use crate::history::stats::FilterText;
use crate::history::{Outcome, Sink, read_files};
use crate::study::review::Selection;
use crate::study::trainer;
use crate::text::grouped;

const BOT: &str = "the bot's hands";
const TRAINED: &str = "my training";
const OWN: &str = "the history's own";
const ANY: &str = "any";
/// Files with more problems than this have only so many listed.
const MOST_PROBLEMS: usize = 500;

/// The form that makes a [`Selection`].
pub struct Chooser {
    pub form: Form,
    data: PathBuf,
}

impl Chooser {
    pub fn new(data: Option<&Path>) -> Chooser {
        let filter = |label, hint, options: &[&str]| {
            Setting::new(label, hint, [ANY].iter().chain(options)).or_text()
        };
        let form = Form::new(vec![
            Setting::new(
                "Hands",
                "Type or drop a site's file or folder; Tab completes it.",
                [BOT, TRAINED],
            )
            .or_typed(),
            Setting::new("Player", "Type a name to study another player.", [OWN]).or_text(),
            filter(
                "Since",
                "Type a year, a month or a day, such as 2024-06.",
                &[],
            ),
            filter(
                "Until",
                "Type a year, a month or a day, such as 2024-06-30.",
                &[],
            ),
            filter("Stakes", "Type stakes, such as 0.05/0.10 or NL10.", &[]),
            filter(
                "Position",
                "Choose one, or type several, such as sb,bb.",
                &["utg", "hj", "co", "btn", "sb", "bb"],
            ),
            filter(
                "Seats",
                "The size of the table. Choose one, or type a span, such as 3-5.",
                &["2", "6", "7-10"],
            ),
        ]);
        Chooser {
            form,
            data: data.map(Path::to_owned).unwrap_or_default(),
        }
    }

    pub fn selection(&self) -> Result<Selection, String> {
        let values = self.form.values().map(|value| {
            if value == ANY || value == OWN {
                String::new()
            } else {
                value
            }
        });
        let [hands, player, since, until, stakes, position, seats] = values;
        let own = |folder: &str, maker: &str| {
            let missing =
                || format!("{maker} has saved no hands yet; type the path of a hand history");
            Some(self.data.join(folder))
                .filter(|path| path.is_dir())
                .ok_or_else(missing)
        };
        let filter = FilterText {
            since,
            until,
            stakes,
            position,
            seats,
            ..FilterText::default()
        };
        Ok(Selection {
            path: match &hands[..] {
                BOT => own(JOURNALS, "the bot")?,
                TRAINED => own(trainer::FOLDER, "the trainer")?,
                "" => return Err("type the path of a hand history".to_owned()),
                path => expand_home(path).into(),
            },
            player: Some(player).filter(|name| !name.is_empty()),
            filter: filter.parse()?,
        })
    }
}

/// The errors and warnings of a reading.
#[derive(Debug, Default)]
pub struct Problems {
    count: u64,
    first: Vec<String>,
}

impl Problems {
    /// Reads `path` into `sink`, and from time to time tells `progress` how many records it has read.
    pub fn of_reading(path: &Path, sink: &mut impl Sink, progress: impl Fn(u64)) -> Problems {
        let (mut problems, mut records) = (Problems::default(), 0u64);
        read_files(&[path.to_owned()], sink, |outcome| match outcome {
            Outcome::Read => {
                records += 1;
                if records.is_multiple_of(2000) {
                    progress(records);
                }
            }
            Outcome::Warning(cause) | Outcome::Error(cause) => {
                problems.count += 1;
                if problems.first.len() < MOST_PROBLEMS {
                    problems.first.push(cause);
                }
            }
        });
        problems
    }

    /// Why nothing came of the reading: its first problem, if it had one, and `otherwise`.
    pub fn cause(&self, otherwise: &str) -> String {
        self.first.first().map_or(otherwise.to_owned(), |first| {
            format!("{otherwise}; {first}")
        })
    }

    pub fn len(&self) -> usize {
        self.first.len()
    }

    pub fn message(&self) -> Option<Message> {
        let noun = if self.count == 1 {
            "problem"
        } else {
            "problems"
        };
        let text = format!(
            "The files had {} {noun}; Tab leads to the list.",
            grouped(self.count)
        );
        (self.count > 0).then_some(Message::Warning(text))
    }

    /// Lists them, from number `first` on.
    pub fn draw(&self, canvas: &mut Canvas, first: usize) {
        if self.count == 0 {
            return canvas.notice("Every hand was read.");
        }
        let shown = self.first.iter().skip(first).take(canvas.height() as usize);
        shown.fold(0, |y, problem| canvas.paragraph(y, problem, PLAIN));
    }
}

/// Names the `views` on the canvas's first row, with the one on show picked out.
pub fn draw_views(canvas: &mut Canvas, views: &[&str], shown: usize) -> i32 {
    views.iter().enumerate().fold(2, |x, (at, name)| {
        let style = if at == shown {
            canvas.theme.selected()
        } else {
            canvas.theme.muted()
        };
        canvas.text(x, 0, &format!(" {name} "), style)
    })
}
