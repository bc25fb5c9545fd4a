//! Remembers the adviser's answers between reviews, so that only new decisions are solved.
//!
//! Each build of the program has a file of its own, and removes those of others. A line is a checksum, the
//! fingerprint of a question and the advice. Any that is damaged is passed over, and so solved again.

use std::collections::HashMap;
use std::fmt::Debug;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use serde::Deserialize;

use crate::adviser::Advice;
use crate::history::fingerprint;
use crate::store::append_private;

const FOLDER: &str = "grades";
const EXTENSION: &str = "cache";
/// A larger file is begun afresh. This holds some 400,000 decisions.
const MOST_BYTES: u64 = 256 << 20;

/// The advice that earlier reviews were given. The default has none, and keeps none.
#[derive(Debug, Default)]
pub struct Cache {
    known: HashMap<u64, Box<str>>,
    file: Option<File>,
}

impl Cache {
    /// The cache in the `data` folder.
    pub fn open(data: &Path) -> io::Result<Cache> {
        let (folder, program) = (data.join(FOLDER), std::env::current_exe()?.metadata()?);
        let version = env!("CARGO_PKG_VERSION");
        let build = fingerprint((version, program.len(), program.modified()?));
        let path = folder.join(format!("{build:016x}.{EXTENSION}"));
        fs::create_dir_all(&folder)?;
        for entry in fs::read_dir(&folder)?.flatten() {
            let (other, is_full) = (entry.path(), entry.metadata()?.len() > MOST_BYTES);
            if other.extension() == Some(EXTENSION.as_ref()) && (other != path || is_full) {
                // One that is still in use goes another time.
                let _ = fs::remove_file(other);
            }
        }
        let file = Some(append_private(&path)?);
        let entry = |line: &[u8]| {
            let (checksum, rest) = str::from_utf8(line).ok()?.split_once(' ')?;
            let (question, advice) = rest.split_once(' ')?;
            (checksum.parse() == Ok(fingerprint(rest)))
                .then_some((question.parse().ok()?, advice.into()))
        };
        let text = fs::read(&path)?;
        let known = text.split(|&it| it == b'\n').filter_map(entry).collect();
        Ok(Cache { known, file })
    }

    /// The advice for a `question`, which must hold all that it depends on. If it is new, `advise` gives it.
    pub(super) fn advice(
        &self,
        question: impl Debug,
        advise: impl FnOnce() -> Option<Advice>,
    ) -> Option<Advice> {
        let Some(mut file) = self.file.as_ref() else {
            return advise();
        };
        let question = fingerprint(format!("{question:?}"));
        let read = |text| Advice::deserialize(toml::de::ValueDeserializer::parse(text).ok()?).ok();
        if let Some(advice) = self.known.get(&question).and_then(|text| read(text)) {
            return Some(advice);
        }
        let advice = advise()?;
        if let Ok(value) = toml::Value::try_from(&advice) {
            let rest = format!("{question} {value}");
            // It is one write, so that threads and other reviews add whole lines. A full disk only costs time.
            let _ = file.write_all(format!("\n{} {rest}", fingerprint(&rest[..])).as_bytes());
        }
        Some(advice)
    }
}
