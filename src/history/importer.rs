//! Reads the files and folders that a person names, and hands on each hand once.

use std::collections::{HashMap, HashSet};
use std::io::BufRead;
use std::path::{Path, PathBuf};

use super::duplicates::Fingerprints;
use super::files::{Listed, files_under};
use super::model::{History, Severity};
use super::outcome::Outcome;
use super::reader::{Format, Reader};
use crate::game::Next;
use crate::store::{Lines, Source};
use crate::text::{grouped, path_excerpt};

/// The hands of a journal that the history beside it has too: the bot's net, by the table's name and
/// the hand's number.
pub type Covered = HashMap<(String, u64), i64>;

/// Where hands go as they are read.
pub trait Sink {
    /// Whether it only adds up results, which it takes from a journal too. It then needs fewer warnings.
    const ONLY_RESULTS: bool = false;

    /// A hand with a result, if only for its hero, from the file `name`.
    fn hand(&mut self, name: &str, history: History);

    /// An event log, which has no whole hands.
    fn log(&mut self, _: Lines<impl BufRead>, covered: &Covered, mut notice: impl FnMut(Outcome)) {
        if covered.is_empty() {
            notice(Outcome::Warning(Format::Log.refusal()));
        }
    }

    /// Whether no more is wanted.
    fn is_done(&self) -> bool {
        false
    }
}

/// Reads files, folders or `-` for standard input. `notice` hears of each hand, and of what is wrong.
pub fn read_files(paths: &[PathBuf], sink: &mut impl Sink, notice: impl FnMut(Outcome)) {
    let mut importer = Importer::new(sink, notice);
    let named: HashSet<&Path> = paths.iter().map(PathBuf::as_path).collect();
    for path in paths {
        match path.is_dir() {
            true => importer.folder(path),
            false => importer.file_or_pair(path, false, |other| named.contains(other)),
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
    Importer::new(sink, notice).lines(name, lines, false);
}

struct Importer<'a, S, N> {
    sink: &'a mut S,
    notice: N,
    seen: Fingerprints,
    /// Only while a journal's history is read, and then the journal.
    covered: Option<Covered>,
    /// Files that were read ahead of their turn, with their journal or their history.
    read_ahead: HashSet<PathBuf>,
}

impl<'a, S: Sink, N: FnMut(Outcome)> Importer<'a, S, N> {
    fn new(sink: &'a mut S, notice: N) -> Self {
        Importer {
            sink,
            notice,
            seen: Fingerprints::default(),
            covered: None,
            read_ahead: HashSet::new(),
        }
    }

    fn folder(&mut self, path: &Path) {
        let (mut others, mut example) = (0u64, None);
        for found in files_under(path) {
            match found {
                _ if self.sink.is_done() => return,
                Ok(Listed::Hands(file)) => self.file_or_pair(&file, true, Path::is_file),
                Ok(Listed::Other(file)) => {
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
                "passed over {}{more}; in a folder, only files named .txt, .phh, .phhs, .ohh, .json or .jsonl are read",
                path_excerpt(&example)
            )));
        }
    }

    /// Reads a file. If it is a journal or its history, and the other `is_given` too, reads both as one.
    fn file_or_pair(&mut self, path: &Path, in_folder: bool, is_given: impl Fn(&Path) -> bool) {
        let pair = ["phhs", "jsonl"].map(|extension| path.with_extension(extension));
        let other = pair
            .iter()
            .find(|it| *it != path)
            .filter(|_| pair.iter().any(|it| it == path));
        if self.read_ahead.remove(path) {
            return;
        }
        let Some(other) = other.filter(|other| is_given(other)) else {
            return self.file(path, in_folder);
        };
        self.read_ahead.insert(other.clone());
        self.covered = Some(Covered::new());
        pair.iter().for_each(|file| self.file(file, in_folder));
        self.covered = None;
    }

    fn file(&mut self, path: &Path, in_folder: bool) {
        let extension = path.extension().unwrap_or_default();
        let is_general = ["txt", "json"]
            .iter()
            .any(|it| extension.eq_ignore_ascii_case(it));
        match Source::open(path) {
            Ok(Source { name, lines, .. }) => self.lines(&name, lines, in_folder && is_general),
            Err(error) => (self.notice)(Outcome::error(error)),
        }
    }

    /// Reads a text. If it `may_be_other` than a history, it is no error that it is.
    fn lines(&mut self, name: &str, mut lines: Lines<impl BufRead>, may_be_other: bool) {
        let mut notice = |outcome: Outcome| (self.notice)(outcome.about(name));
        let unreadable = if may_be_other {
            Outcome::Warning
        } else {
            Outcome::Error
        };
        let format = match Format::of(&mut lines) {
            Ok(format @ (Format::Phh | Format::Site | Format::Ohh)) => format,
            Ok(Format::Log) => {
                return (self.sink).log(lines, &self.covered.take().unwrap_or_default(), notice);
            }
            Ok(format @ (Format::Empty | Format::Summary)) => {
                return notice(Outcome::Warning(format.refusal()));
            }
            Ok(format) => return notice(unreadable(format.refusal())),
            Err(error) => return notice(unreadable(error.to_string())),
        };
        let mut repeated = 0;
        for history in Reader::of(format, lines) {
            let history = match history {
                _ if self.sink.is_done() => break,
                Ok(history) => history,
                Err(error) if error.severity != Severity::Fault => {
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
            let needs_warning = !S::ONLY_RESULTS || self.covered.is_none();
            if is_over || !counts && needs_warning {
                let warnings = history.warnings.iter();
                let warnings =
                    warnings.filter(|it| !S::ONLY_RESULTS || it.severity != Severity::Assumption);
                warnings.for_each(|it| notice(Outcome::Warning(it.to_string())));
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
    }
}
