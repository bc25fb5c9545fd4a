//! What the review and stats screens share: the choice of hands, and what was wrong with their files.

use std::path::{Path, PathBuf};

use anyhow::{anyhow, ensure};

use super::canvas::Canvas;
use super::form::{Field, Form};
use super::screen::Message;
use crate::history::stats::FilterText;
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

fields! {
    pub struct HandFields {
        hands: Field<Source>,
        player: Field<Option<String>>,
        since: Field<Option<String>>,
        until: Field<Option<String>>,
        stakes: Field<Option<String>>,
        position: Field<Option<String>>,
        seats: Field<Option<String>>,
    }
}

/// The form of the screen with this `title`, which does the job of `purpose`.
pub fn form(title: &'static str, purpose: &str, data: Option<&Path>) -> Form<HandFields> {
    const HANDS: &str = "Type or drop a site's file or folder; Tab completes it.";
    const PLAYER: &str = "Type a name to study another player.";
    const SEATS: &str = "The size of the table. Choose one, or type a span, such as 3-5.";
    let own = |folder, maker| Source::Own(data.unwrap_or(Path::new("")).join(folder), maker);
    let filter = |label, hint| Field::optional(label, hint, "any");
    let fields = HandFields {
        hands: Field::new("Hands", HANDS)
            .option("the bot's hands", own(journal::FOLDER, "the bot"))
            .option("my training", own(trainer::FOLDER, "the trainer"))
            .or_path(|path| Ok(Source::Typed(path.into()))),
        player: Field::optional("Player", PLAYER, "the history's own").or_text(&[]),
        since: filter("Since", "Type a year, a month or a day, such as 2024-06.").or_text(&[]),
        until: filter(
            "Until",
            "Type a year, a month or a day, such as 2024-06-30.",
        )
        .or_text(&[]),
        stakes: filter("Stakes", "Type stakes, such as 0.05/0.10 or NL10.").or_text(&[]),
        position: filter("Position", "Choose one, or type several, such as sb,bb.")
            .or_text(&["utg", "hj", "co", "btn", "sb", "bb"]),
        seats: filter("Seats", SEATS).or_text(&["2", "6", "7-10"]),
    };
    let sites = crate::history::site_names();
    let introduction = format!("{purpose} It reads {sites}, PHH and OHH.");
    Form::new(title, &introduction, fields)
}

impl HandFields {
    pub fn selection(&self) -> anyhow::Result<Selection> {
        let text = |field: &Field<Option<String>>| field.value().map(Option::unwrap_or_default);
        let filter = FilterText {
            since: text(&self.since)?,
            until: text(&self.until)?,
            stakes: text(&self.stakes)?,
            position: text(&self.position)?,
            seats: text(&self.seats)?,
            ..FilterText::default()
        };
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
            filter: filter.parse().map_err(|why| anyhow!(why))?,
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
    pub fn cause(&self, otherwise: &str) -> anyhow::Error {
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

    /// Lists them, from number `first` on.
    pub fn draw(&self, canvas: Canvas, first: usize) {
        if self.count == 0 {
            return canvas.notice("Every hand was read.");
        }
        let shown = self.first.iter().skip(first).take(canvas.height() as usize);
        shown.fold(canvas, Canvas::paragraph);
    }
}
