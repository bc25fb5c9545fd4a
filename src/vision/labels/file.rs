//! Reading and updating `labels.jsonl`.

use std::collections::HashMap;
use std::io;
use std::path::{Component, Path, PathBuf};

use serde_json::Value;

use super::key::Key;
use super::label::{FILE_KEY, ImpossibleLabel, Label};
use crate::store::{Lock, StoreError, read_text, write_atomic};
use crate::text::quote;

pub use crate::store::LABELS_FILE;

/// Each line carries its own version, so that files can be joined. One with none is version 1.
const VERSION_KEY: &str = "labels_version";
const VERSION: u64 = 1;

/// Room for half a million labels.
const MAX_BYTES: u64 = 256 << 20;

#[derive(Debug, thiserror::Error)]
pub enum LabelsError {
    #[error(transparent)]
    File(#[from] StoreError),
    /// One of its lines, counting from 1.
    #[error("{}:{line}: {problem}", path.display())]
    Line {
        path: PathBuf,
        line: usize,
        problem: String,
    },
    /// A label that is true of no table.
    #[error(transparent)]
    Impossible(#[from] ImpossibleLabel),
}

#[derive(Debug, Clone)]
pub struct Labels {
    path: PathBuf,
    /// Each line as it was written, so that saving one label leaves the others untouched.
    lines: Vec<(String, Option<Label>)>,
    line_of: HashMap<String, usize>,
}

impl Labels {
    /// The labels in `folder`; none if it has no such file.
    pub fn load(folder: &Path) -> Result<Labels, LabelsError> {
        let path = folder.join(LABELS_FILE);
        let text = match read_text(&path, MAX_BYTES) {
            Err(StoreError::Read { cause, .. }) if cause.kind() == io::ErrorKind::NotFound => {
                String::new()
            }
            text => text?,
        };
        let mut labels = Labels {
            path,
            lines: Vec::new(),
            line_of: HashMap::new(),
        };
        for line in text.lines() {
            let added = labels.add_line(line);
            added.map_err(|problem| labels.error_at(labels.lines.len(), problem))?;
        }
        Ok(labels)
    }

    fn error_at(&self, index: usize, problem: String) -> LabelsError {
        LabelsError::Line {
            path: self.path.clone(),
            line: index + 1,
            problem,
        }
    }

    fn add_line(&mut self, line: &str) -> Result<(), String> {
        let json = line.trim_start_matches('\u{feff}').trim_end();
        let label = (!json.is_empty()).then(|| parse(json)).transpose()?;
        if let Some(file) = label.as_ref().map(Label::file)
            && let Some(first) = self.line_of.insert(file.to_owned(), self.lines.len())
        {
            return Err(format!(
                "{} is already labelled on line {}; keep one",
                quote(file),
                first + 1
            ));
        }
        self.lines.push((line.to_owned(), label));
        Ok(())
    }

    pub fn get(&self, file: &str) -> Option<&Label> {
        self.lines[*self.line_of.get(file)?].1.as_ref()
    }

    /// Every label, in the file's order.
    pub fn iter(&self) -> impl Iterator<Item = &Label> {
        self.lines.iter().filter_map(|(_, label)| label.as_ref())
    }

    /// Writes `label` into `folder`'s file, in place of any for the same frame.
    pub fn save(folder: &Path, label: &Label) -> Result<(), LabelsError> {
        Labels::update(folder, |labels| labels.put(label))
    }

    /// Reads `folder`'s file, lets `change` [`put`](Labels::put) labels in it, and writes it back,
    /// while no other writer can. If `change` fails, the file stays as it was.
    pub fn update<T, E: From<LabelsError>>(
        folder: &Path,
        change: impl FnOnce(&mut Labels) -> Result<T, E>,
    ) -> Result<T, E> {
        let _lock = Lock::wait(&folder.join(LABELS_FILE)).map_err(LabelsError::File)?;
        let mut labels = Labels::load(folder)?;
        let outcome = change(&mut labels)?;
        let lines = labels.lines.iter().flat_map(|(line, _)| [line, "\n"]);
        write_atomic(&labels.path, String::from_iter(lines).as_bytes())
            .map_err(LabelsError::File)?;
        Ok(outcome)
    }

    /// Takes `label` in place of any for the same frame, whose unknown keys are kept.
    pub fn put(&mut self, label: &Label) -> Result<(), LabelsError> {
        label.check()?;
        let mut fields = label.0.clone();
        if let Some(old) = self.get(label.file()) {
            for (name, value) in old.0.iter().filter(|(name, _)| Key::named(name).is_none()) {
                fields.entry(name).or_insert_with(|| value.clone());
            }
        }
        fields.insert(VERSION_KEY.to_owned(), VERSION.into());
        let line = Value::Object(fields).to_string();
        let end = self.lines.len();
        let index = self.line_of.get(label.file()).copied().unwrap_or(end);
        let saved = parse(&line).map_err(|problem| self.error_at(index, problem))?;
        self.line_of.insert(label.file().to_owned(), index);
        self.lines
            .splice(index..end.min(index + 1), [(line, Some(saved))]);
        Ok(())
    }
}

fn parse(line: &str) -> Result<Label, String> {
    let mut fields = match serde_json::from_str(line) {
        Ok(Value::Object(fields)) => fields,
        Ok(_) => return Err(format!("{} is not a JSON object", quote(line))),
        Err(error) => {
            return Err(format!(
                "not valid JSON at column {}: {}",
                error.column(),
                quote(line)
            ));
        }
    };
    match fields.get(VERSION_KEY).map(Value::as_u64) {
        None | Some(Some(1..=VERSION)) => {}
        Some(Some(version @ 1..)) => {
            return Err(format!(
                "{VERSION_KEY} {version} is newer than the {VERSION} that this railbird reads; upgrade it"
            ));
        }
        Some(_) => return Err(format!("{VERSION_KEY} must be a number from 1 up")),
    }

    let file = fields.get(FILE_KEY).and_then(Value::as_str);
    let file = file
        .ok_or("no \"file\" key names the frame")?
        .trim_start_matches("./")
        .to_owned();
    let inside = Path::new(&file)
        .components()
        .all(|part| matches!(part, Component::Normal(_)));
    if file.is_empty() || !inside {
        return Err(format!(
            "file: {} is not a name inside this folder",
            quote(&file)
        ));
    }
    for key in Key::ALL {
        if let Some(value) = fields.get_mut(key.name()) {
            *value = key
                .canonical(value)
                .ok_or_else(|| key.refusal(&value.to_string()))?;
        }
    }
    Ok(Label(fields).renamed(&file))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn folder(contents: impl AsRef<[u8]>) -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(LABELS_FILE), contents).unwrap();
        folder
    }

    #[test]
    fn files_from_other_editors_are_read() {
        let text = "\u{feff}{\"file\": \"./a.png\", \"pot\": 7.0}\r\n\r\n{\"file\": \"b.png\", \"hole\": [\"ah\", \"KD\"]}";
        let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for contents in [text.as_bytes(), &utf16] {
            let labels = Labels::load(folder(contents).path()).unwrap();
            assert_eq!(labels.get("a.png").unwrap().value(Key::Pot), Some(7));
            assert_eq!(labels.get("b.png").unwrap().text(Key::Hole), "Ah Kd");
        }
    }

    #[test]
    fn a_mistake_is_reported_with_its_line() {
        for (line, cause) in [
            (&br#"{"file": "b.png""#[..], "not valid JSON"),
            (b"[1]", "not a JSON object"),
            (br#"{"pot": 1}"#, "no \"file\""),
            (br#"{"file": "a.png"}"#, "already labelled on line 1"),
            (br#"{"file": "../b.png"}"#, "inside this folder"),
            (br#"{"file": "b.png", "pot": "12"}"#, "pot: "),
            (br#"{"file": "b.png", "board": ["Xx"]}"#, "board: "),
            (br#"{"file": "b.png", "labels_version": 2}"#, "newer"),
        ] {
            let folder = folder([b"{\"file\": \"a.png\"}\n\n", line].concat());
            let error = Labels::load(folder.path()).unwrap_err().to_string();
            assert!(
                error.contains("labels.jsonl:3: ") && error.contains(cause),
                "{error}"
            );
        }
    }

    #[test]
    fn saving_keeps_other_lines_and_unknown_keys() {
        let other = r#"{"file": "b.png",   "pot": 2}"#;
        let folder = folder(format!(
            "{}\n{other}",
            r#"{"file":"a.png","note":"mine","stack":1}"#
        ));
        for file in ["a.png", "c.png"] {
            let mut label = Label::new(file);
            label.set_text(Key::Pot, "9").unwrap();
            Labels::save(folder.path(), &label).unwrap();
        }
        let text = fs::read_to_string(folder.path().join(LABELS_FILE)).unwrap();
        assert_eq!(
            text.lines().collect::<Vec<_>>(),
            [
                r#"{"file":"a.png","pot":9,"note":"mine","labels_version":1}"#,
                other,
                r#"{"file":"c.png","pot":9,"labels_version":1}"#
            ]
        );
    }
}
