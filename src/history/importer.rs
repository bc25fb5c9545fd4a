//! Reads the files and folders that a person names, and hands on each hand once.

use std::collections::{HashMap, HashSet};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use super::archive::Archive;
use super::duplicates::Fingerprints;
use super::files::{EXTENSIONS, extension, files_under, summaries_beside};
use super::model::{HandError, History, Record, Severity};
use super::outcome::Outcome;
use super::reader::Format;
use super::sites::buy_in_of_file;
use super::tournament::Tournament;
use crate::game::Next;
use crate::store::{Lines, Source, decoded};
use crate::text::{counted, grouped, joined, path_excerpt};

/// The hands of a journal that the history beside it has too: the bot's net, by the table's name and
/// the hand's number.
pub type Covered = HashMap<(String, u64), i64>;

/// Where hands go as they are read.
pub trait Sink {
    /// Whether it only adds up results, which it takes from a journal too. It then needs fewer warnings.
    const ONLY_RESULTS: bool = false;

    /// A hand with a result, if only for its hero, from the file `name`.
    fn hand(&mut self, name: &str, history: History);

    fn summary(&mut self, _: Tournament) {}

    /// An event log, which has no whole hands.
    fn log(&mut self, _: Lines<impl BufRead>, covered: &Covered, mut notice: impl FnMut(Outcome)) {
        if covered.is_empty() {
            notice(Outcome::Warning(Format::Log.refusal()));
        }
    }

    fn is_done(&self) -> bool {
        false
    }
}

/// Reads files, folders, zips or `-` for standard input. `notice` hears of each hand, and of what is wrong.
pub fn read_files(paths: &[PathBuf], sink: &mut impl Sink, notice: impl FnMut(Outcome)) {
    let mut importer = Importer::new(sink, notice);
    let named: HashSet<&Path> = paths.iter().map(PathBuf::as_path).collect();
    for path in paths {
        match path.is_dir() {
            true => importer.folder(path),
            false => importer.file_or_pair(path, false, |other| named.contains(other)),
        }
        let summaries = summaries_beside(path).filter(|it| !named.contains(&**it));
        summaries.for_each(|summary| importer.file(&summary, true));
    }
}

pub fn read_lines(
    name: &str,
    lines: Lines<impl BufRead>,
    sink: &mut impl Sink,
    notice: impl FnMut(Outcome),
) {
    Importer::new(sink, notice).lines(Path::new(name), name, lines, false);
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
        let mut others = Vec::new();
        for found in files_under(path) {
            match found {
                _ if self.sink.is_done() => return,
                Ok(file) if extension(&file).is_none() => others.push(file),
                Ok(file) => self.file_or_pair(&file, true, Path::is_file),
                Err(error) => {
                    (self.notice)(Outcome::Error(format!("cannot list a folder: {error}")))
                }
            }
        }
        self.pass_over(&others);
    }

    fn zip(&mut self, path: &Path) {
        let refusal = |path: &Path, error| format!("cannot read {}: {error}", path_excerpt(path));
        let mut archive = match Archive::open(path) {
            Ok(archive) => archive,
            Err(error) => return (self.notice)(Outcome::Error(refusal(path, error))),
        };
        let mut others = Vec::new();
        for (inner, index, size) in std::mem::take(&mut archive.files) {
            let file = path.join(inner);
            match (extension(&file), archive.read(index, size)) {
                _ if self.sink.is_done() => return,
                (None, _) => others.push(file),
                (_, Err(error)) => (self.notice)(Outcome::Error(refusal(&file, error))),
                (Some((_, is_general)), Ok(bytes)) => {
                    let lines = Lines::new(BufReader::new(decoded(bytes)));
                    self.lines(&file, &path_excerpt(&file), lines, is_general);
                }
            }
        }
        self.pass_over(&others);
    }

    fn pass_over(&mut self, others: &[PathBuf]) {
        let more = match others.len() {
            0 => return,
            1 => String::new(),
            all => format!(" and {} more", grouped(all as u64 - 1)),
        };
        (self.notice)(Outcome::Warning(format!(
            "passed over {}{more}; in a folder or a zip, only files named .{} are read",
            path_excerpt(&others[0]),
            joined(EXTENSIONS.map(|it| it.0), ", .")
        )));
    }

    /// Reads a file. If it is a journal or its history, and the other `is_given` too, reads both as one.
    fn file_or_pair(&mut self, path: &Path, in_folder: bool, is_given: impl Fn(&Path) -> bool) {
        if self.read_ahead.remove(path) {
            return;
        }
        let pair = ["phhs", "jsonl"].map(|extension| path.with_extension(extension));
        let other = (pair.iter().position(|it| it == path)).map(|at| &pair[1 - at]);
        let Some(other) = other.filter(|other| is_given(other)) else {
            return self.file(path, in_folder);
        };
        self.read_ahead.insert(other.clone());
        self.covered = Some(Covered::new());
        pair.iter().for_each(|file| self.file(file, in_folder));
        self.covered = None;
    }

    fn file(&mut self, path: &Path, in_folder: bool) {
        let (extension, is_general) = extension(path).unwrap_or_default();
        match Source::open(path) {
            Ok(_) if extension == "zip" => self.zip(path),
            Ok(Source { name, lines, .. }) => {
                self.lines(path, &name, lines, in_folder && is_general)
            }
            Err(error) => (self.notice)(Outcome::error(error)),
        }
    }

    /// Reads a text. If it `may_be_other` than a history, it is no error that it is.
    fn lines(
        &mut self,
        path: &Path,
        name: &str,
        mut lines: Lines<impl BufRead>,
        may_be_other: bool,
    ) {
        let mut notice = |outcome: Outcome| (self.notice)(outcome.about(name));
        let unreadable = match may_be_other {
            true => Outcome::Warning,
            false => Outcome::Error,
        };
        let format = match Format::of(&mut lines) {
            Ok(Format::Log) => {
                return (self.sink).log(lines, &self.covered.take().unwrap_or_default(), notice);
            }
            Ok(Format::Empty) => return notice(Outcome::Warning(Format::Empty.refusal())),
            Ok(format @ (Format::Unknown | Format::Foreign(_))) => {
                return notice(unreadable(format.refusal()));
            }
            Ok(format) => format,
            Err(error) => return notice(unreadable(error.to_string())),
        };
        let (mut repeated, mut other_games) = (0, Vec::<(HandError, u64)>::new());
        for record in format.records(lines, true) {
            let mut history = match record {
                _ if self.sink.is_done() => break,
                Ok(Record::Hand(history)) => history,
                Ok(Record::Summary(summary)) => {
                    notice(Outcome::Read);
                    self.sink.summary(summary);
                    continue;
                }
                Err(error) if error.severity == Severity::OtherGame => {
                    let mut latest = other_games.iter_mut().rev().take(20);
                    match latest.find(|it| it.0.cause == error.cause) {
                        Some((_, more)) => *more += 1,
                        None => other_games.push((error, 0)),
                    }
                    continue;
                }
                Err(error) if !error.is_fault() => {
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
            if let Some(tournament) = &mut history.tournament {
                buy_in_of_file(tournament, path);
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
        for (first, more) in other_games {
            notice(Outcome::Error(match more {
                0 => first.to_string(),
                _ => format!("{first}, here and in {}", counted(more, "more hand")),
            }));
        }
        if repeated > 0 {
            notice(Outcome::repeated(repeated));
        }
    }
}
