//! What the review and stats screens share: the choice of hands, and what was wrong with their files.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, ensure};

use super::canvas::Canvas;
use super::form::{AnyField, Field, Fields, Form};
use super::screen::Message;
use crate::history::stats::{FILTERS, Filter};
use crate::history::{Outcome, Sink, journal, read_files};
use crate::study::review::Selection;
use crate::study::trainer;
use crate::text::counted;

/// Files with more problems than this have only so many listed.
const MOST_PROBLEMS: usize = 500;

#[derive(Clone)]
enum Source {
    /// A folder of railbird's own, and who fills it.
    Own(PathBuf, &'static str),
    Typed(PathBuf),
}

pub struct HandFields {
    data: Option<PathBuf>,
    hands: Field<Source>,
    player: Field<Option<String>>,
    /// One for each of [`FILTERS`].
    filters: [Field<Option<String>>; FILTERS.len()],
}

impl Fields for HandFields {
    fn all(&mut self) -> Vec<&mut dyn AnyField> {
        let filters = self.filters.iter_mut().flat_map(Field::all);
        let first: [&mut dyn AnyField; 2] = [&mut self.hands, &mut self.player];
        first.into_iter().chain(filters).collect()
    }
}

/// The form of the screen with this `title`, which does the job of `purpose`.
pub fn form(title: &'static str, purpose: &str, data: Option<&Path>) -> Form<HandFields> {
    const HANDS: &str = "Type or drop a site's file, folder or zip; Tab completes it.";
    const PLAYER: &str = "Type a name to study another player.";
    let own = |folder, maker| Source::Own(data.unwrap_or(Path::new("")).join(folder), maker);
    let fields = HandFields {
        data: data.map(Path::to_owned),
        hands: Field::new("Hands", HANDS)
            .option("the bot's hands", own(journal::FOLDER, "the bot"))
            .option("my training", own(trainer::FOLDER, "the trainer"))
            .or_path(|path| Ok(Source::Typed(path.into()))),
        player: Field::optional("Player", PLAYER, "the history's own").or_text(&[]),
        filters: FILTERS.map(|(_, label, hint, examples)| {
            Field::optional(label, hint, "any").or_text(examples)
        }),
    };
    let sites = crate::history::site_names();
    let introduction = format!("{purpose} It reads {sites}, PHH and OHH.");
    Form::new(title, &introduction, fields)
}

impl HandFields {
    pub fn selection(&self) -> anyhow::Result<Selection> {
        let mut filter = Filter::default();
        for ((name, ..), field) in FILTERS.iter().zip(&self.filters) {
            let added = filter.add(name, &field.value()?.unwrap_or_default());
            added.map_err(|why| anyhow!(why))?;
        }
        let path = match self.hands.value()? {
            Source::Own(folder, maker) => {
                let advice = "type the path of a hand history";
                ensure!(folder.is_dir(), "{maker} has saved no hands yet; {advice}");
                folder
            }
            Source::Typed(path) => path,
        };
        Ok(Selection {
            path,
            player: self.player.value()?,
            filter,
            data: self.data.clone(),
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
    pub fn cause(&self, otherwise: impl Display) -> anyhow::Error {
        let first = self.first.first().map(|first| format!("; {first}"));
        anyhow!("{otherwise}{}", first.unwrap_or_default())
    }

    pub fn len(&self) -> usize {
        self.first.len()
    }

    pub fn message(&self) -> Option<Message> {
        let problems = counted(self.count, "problem");
        let text = format!("The files had {problems}; Tab leads to the list.");
        (self.count > 0).then_some(Message::Warning(text))
    }

    pub fn draw(&self, canvas: Canvas, first: usize) {
        if self.count == 0 {
            return canvas.notice("Every hand was read.");
        }
        let shown = self.first.iter().skip(first).take(canvas.height() as usize);
        shown.fold(canvas, Canvas::paragraph);
    }
}
