//! Naming a strategy: a built-in name, a `.toml` file, or `exec:COMMAND`.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use super::exec::Program;
use super::file::BUILT_IN;
use super::{Strategy, StrategyFile};
use crate::store::{self, StoreError};
use crate::text::quote;

/// Far beyond any strategy file; it keeps a device or a video from being read whole.
const MAX_FILE_BYTES: u64 = 1 << 20;

#[derive(Debug, thiserror::Error)]
pub enum StrategyError {
    #[error(transparent)]
    File(#[from] StoreError),
    #[error("strategy {}: {cause}", quote(.name))]
    Invalid { name: String, cause: String },
}

/// A strategy as the user names it, from which any number of players can be built.
#[derive(Debug, Clone)]
pub struct StrategySpec {
    name: String,
    source: Source,
}

#[derive(Debug, Clone)]
enum Source {
    File(StrategyFile),
    Program(Program),
}

impl StrategySpec {
    /// The names of the built-in strategies, the strongest first, and last the one for measuring.
    pub fn built_in_names() -> Vec<&'static str> {
        BUILT_IN.iter().map(|(name, _)| *name).collect()
    }

    pub fn from_file(name: impl Into<String>, file: StrategyFile) -> StrategySpec {
        StrategySpec {
            name: name.into(),
            source: Source::File(file),
        }
    }

    /// Its parameters; a program has none.
    pub fn file(&self) -> Option<&StrategyFile> {
        match &self.source {
            Source::File(file) => Some(file),
            Source::Program(_) => None,
        }
    }

    /// Its parameters, unless its name is enough to find them again.
    pub fn own_file(&self) -> Option<&StrategyFile> {
        let is_named = |(name, _): &(&str, _)| name.eq_ignore_ascii_case(&self.name);
        self.file().filter(|_| !BUILT_IN.iter().any(is_named))
    }

    /// This strategy with one parameter changed, such as a threshold's `gap` or `all_in_gap`.
    pub fn with_parameter(mut self, name: &str, value: f64) -> Result<StrategySpec, StrategyError> {
        let changed = match &mut self.source {
            Source::File(file) => file.set(name, value),
            Source::Program(_) => Err(format!("a program has no parameter {}", quote(name))),
        };
        changed.map_err(|cause| self.error(cause))?;
        self.name = format!("{} {name}={value}", self.name);
        Ok(self)
    }

    /// This strategy with a program's standard error discarded, for when it would spoil the screen.
    #[must_use]
    pub fn silenced(mut self) -> StrategySpec {
        if let Source::Program(program) = &mut self.source {
            program.silenced = true;
        }
        self
    }

    /// A fresh player. For `exec:`, this starts the program.
    pub fn build(&self) -> Result<Box<dyn Strategy>, StrategyError> {
        match &self.source {
            Source::File(file) => Ok(file.build()),
            Source::Program(program) => match program.seat() {
                Ok(player) => Ok(Box::new(player)),
                Err(cause) => Err(self.error(cause)),
            },
        }
    }

    fn error(&self, cause: String) -> StrategyError {
        StrategyError::Invalid {
            name: self.name.clone(),
            cause,
        }
    }
}

impl FromStr for StrategySpec {
    type Err = StrategyError;

    fn from_str(text: &str) -> Result<StrategySpec, StrategyError> {
        let path = Path::new(text);
        let is_toml = (path.extension()).is_some_and(|end| end.eq_ignore_ascii_case("toml"));
        let source = if let Some(command) = text.strip_prefix("exec:") {
            Program::parse(command).map(Source::Program)
        } else if let Some(file) = StrategyFile::built_in(&text.to_ascii_lowercase()) {
            Ok(Source::File(file))
        } else if is_toml {
            let text = store::read_text(path, MAX_FILE_BYTES)?;
            Ok(Source::File(StrategyFile::parse(&text, path)?))
        } else {
            Err(format!(
                "unknown; use {}, a .toml file or exec:COMMAND",
                StrategySpec::built_in_names().join(", ")
            ))
        };
        let name = text.to_owned();
        match source {
            Ok(source) => Ok(StrategySpec { name, source }),
            Err(cause) => Err(StrategyError::Invalid { name, cause }),
        }
    }
}

impl fmt::Display for StrategySpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}
