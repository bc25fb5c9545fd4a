//! Reads the files and folders that a person names, and hands on each hand once.

use std::collections::{HashMap, HashSet};
use std::io::BufRead;
use std::path::{Path, PathBuf};

use super::files::{Found, files_under};
use super::model::History;
use super::outcome::Outcome;
use super::reader::{Format, Reader};
use super::seen::Seen;
use crate::game::Next;
use crate::store::{Lines, Source};
use crate::text::{grouped, path_excerpt};

/// The hands of a journal that the history beside it has too: the bot's net, by the table's name and
/// the hand's number.
pub type Covered = HashMap<(String, u64), i64>;

/// Where hands go as they are read.
pub trait Sink {
    /// Whether it takes results from a journal, so that a hand which lacks its own needs no warning.
    const READS_LOGS: bool = false;

    /// A hand with a result, if only for its hero, from the file `name`.
    fn hand(&mut self, name: &str, history: History);

    /// An event log, which has no whole hands.
    fn log(&mut self, _: Lines<impl BufRead>, covered: &Covered, mut notice: impl FnMut(Outcome)) {
        if covered.is_empty() {
            notice(Outcome::Warning(
                Format::Log.refusal().unwrap_or_default().to_owned(),
            ));
        }
    }

    /// Whether no more is wanted.
    fn is_done(&self) -> bool {
        false
    }
}

/// Reads files, folders or `-` for standard input. `notice` hears of each hand, and of what is wrong.
pub fn read_files(paths: &[PathBuf], sink: &mut impl Sink, notice: impl FnMut(Outcome)) {
    let mut intake = Intake::new(sink, notice);
    let named: HashSet<&Path> = paths.iter().map(PathBuf::as_path).collect();
    for path in paths {
        match path.is_dir() {
            true => intake.folder(path),
            false => _ = intake.file_or_pair(path, false, |other| named.contains(other)),
        }
    }
}

/// Reads one text that is called `name`.
pub fn read_lines(
    name: &str,
    lines: Lines<impl BufRead>,
    sink: &mut impl Sink,
    notice: impl FnMut(Outcome),
) {
    Intake::new(sink, notice).lines(name, lines, |_| true);
}

struct Intake<'a, S, N> {
    sink: &'a mut S,
    notice: N,
    seen: Seen,
    /// Only while a journal's history is read, and then the journal.
    covered: Option<Covered>,
    /// Files that were read ahead of their turn, with their journal or their history.
    read_ahead: HashSet<PathBuf>,
}

impl<'a, S: Sink, N: FnMut(Outcome)> Intake<'a, S, N> {
    fn new(sink: &'a mut S, notice: N) -> Self {
        Intake {
            sink,
            notice,
            seen: Seen::default(),
            covered: None,
            read_ahead: HashSet::new(),
        }
    }

    fn folder(&mut self, path: &Path) {
        let (mut others, mut example) = (0u64, None);
        for found in files_under(path) {
            match found {
                _ if self.sink.is_done() => return,
                Ok(Found::Hands(file)) if self.file_or_pair(&file, true, Path::is_file) => {}
                Ok(Found::Hands(file) | Found::Other(file)) => {
                    others += 1;
                    example.get_or_insert(file);
                }
                Err(error) => {
                    (self.notice)(Outcome::Error(format!("cannot list a folder: {error}")))
                }
            }
        }
        if let Some(example) = example {
            let more = match others - 1 {
                0 => String::new(),
                more => format!(" and {} more", grouped(more)),
            };
            (self.notice)(Outcome::Warning(format!(
                "passed over {}{more}; in a folder, only histories and logs named .txt, .phh, .phhs, .ohh, .json or .jsonl are read",
                path_excerpt(&example)
            )));
        }
    }

    /// Reads a file. If it is a journal or its history, and the other `is_given` too, reads both as one.
    fn file_or_pair(
        &mut self,
        path: &Path,
        in_folder: bool,
        is_given: impl Fn(&Path) -> bool,
    ) -> bool {
        let pair = ["phhs", "jsonl"].map(|extension| path.with_extension(extension));
        let other = pair
            .iter()
            .find(|it| *it != path)
            .filter(|_| pair.iter().any(|it| it == path));
        if self.read_ahead.remove(path) {
            return true;
        }
        let Some(other) = other.filter(|other| is_given(other)) else {
            return self.file(path, in_folder);
        };
        self.read_ahead.insert(other.clone());
        self.covered = Some(Covered::new());
        pair.iter().for_each(|file| _ = self.file(file, in_folder));
        self.covered = None;
        true
    }

    /// Reads a file, unless it was only found in a folder and is some other text.
    fn file(&mut self, path: &Path, in_folder: bool) -> bool {
        let extension = path.extension().unwrap_or_default();
        let may_be_other = in_folder
            && ["txt", "json"]
                .iter()
                .any(|it| extension.eq_ignore_ascii_case(it));
        let is_wanted = |format| !may_be_other || matches!(format, Format::Site | Format::Ohh);
        match Source::open(path) {
            Ok(Source { name, lines, .. }) => self.lines(&name, lines, is_wanted),
            Err(error) => {
                (self.notice)(Outcome::error(error));
                true
            }
        }
    }

    fn lines(
        &mut self,
        name: &str,
        mut lines: Lines<impl BufRead>,
        is_wanted: impl Fn(Format) -> bool,
    ) -> bool {
        let mut notice = |outcome: Outcome| (self.notice)(outcome.about(name));
        let format = match Format::of(&mut lines) {
            Ok(format) if is_wanted(format) => format,
            Err(error) if is_wanted(Format::Unknown) => {
                notice(Outcome::error(error));
                return true;
            }
            _ => return false,
        };
        if format == Format::Log {
            (self.sink).log(lines, &self.covered.take().unwrap_or_default(), notice);
            return true;
        } else if let (Format::Empty | Format::Summary, Some(why)) = (format, format.refusal()) {
            notice(Outcome::Warning(why.to_owned()));
            return true;
        }
        let mut repeated = 0;
        for history in Reader::of(format, lines) {
            let history = match history {
                _ if self.sink.is_done() => break,
                Ok(history) => history,
                Err(error) if error.is_harmless => {
                    notice(Outcome::Read);
                    notice(Outcome::Warning(error.to_string()));
                    continue;
                }
                Err(error) => {
                    notice(Outcome::error(error));
                    continue;
                }
            };
            notice(Outcome::Read);
            // Where the bot did not see a hand to its end, its journal still has the result.
            let is_over = history.hand.next() == Next::Over;
            let counts = is_over || history.ends_with_a_fold();
            let needs_warning = !S::READS_LOGS || self.covered.is_none();
            if is_over || !counts && needs_warning {
                (history.warnings.iter()).for_each(|it| notice(Outcome::Warning(it.to_string())));
            }
            if !counts {
                continue;
            }
            let number = history.field("hand").and_then(|number| number.parse().ok());
            if let (Some(covered), Some(number), Some(hero)) =
                (&mut self.covered, number, history.hero)
            {
                let table = history.field("table").unwrap_or_default().to_owned();
                covered.insert((table, number), history.hand.net(hero));
            }
            match self.seen.is_new_hand(&history) {
                true => self.sink.hand(name, history),
                false => repeated += 1,
            }
        }
        if repeated > 0 {
            notice(Outcome::repeated(repeated));
        }
        true
    }
}
