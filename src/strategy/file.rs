//! Strategy files: a version, a kind, and that kind's parameters.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use toml::Spanned;

use super::adaptive::{self, Adaptive};
use super::blind::Blind;
use super::exploit::{Exploiter, Settings};
use super::response::{self, LocalBestResponse};
use super::rules::Rules;
use super::threshold::Threshold;
use super::{Parameter, Strategy};
use crate::store::{self, StoreError, Versioned};
use crate::text::quote;

macro_rules! shipped {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!("../../strategies/", $name, ".toml")))),*]
    };
}

pub(super) const BUILT_IN: &[(&str, &str)] = shipped!(
    "default",
    "equilibrium",
    "exploit",
    "threshold",
    "tight-aggressive",
    "rock",
    "caller",
    "maniac",
    "random",
    "local-best-response"
);

/// A family of strategies that differ only in their numbers.
#[derive(Debug)]
struct Kind {
    name: &'static str,
    parameters: &'static [Parameter],
    /// The built-in strategy whose values stand for those that a file leaves out.
    model: &'static str,
    build: fn(&[f64]) -> Box<dyn Strategy>,
}

static KINDS: &[Kind] = &[
    Kind {
        name: "ranges",
        parameters: Settings::ALL,
        model: "exploit",
        build: |values| Box::new(Exploiter::new(values)),
    },
    Kind {
        name: "equilibrium",
        parameters: adaptive::Settings::ALL,
        model: "default",
        build: |values| {
            let exploit = StrategyFile::built_in("exploit").expect("it is shipped");
            Box::new(Adaptive::new(values, Exploiter::new(exploit.values())))
        },
    },
    Kind {
        name: "response",
        parameters: response::Settings::ALL,
        model: "local-best-response",
        build: |values| Box::new(LocalBestResponse::new(values)),
    },
    Kind {
        name: "threshold",
        parameters: Threshold::ALL,
        model: "threshold",
        build: |values| Box::new(Threshold::new(values)),
    },
    Kind {
        name: "rules",
        parameters: Rules::ALL,
        model: "tight-aggressive",
        build: |values| Box::new(Rules::new(values)),
    },
    Kind {
        name: "dice",
        parameters: Blind::ALL,
        model: "random",
        build: |values| Box::new(Blind::new(values)),
    },
];

/// The parameters of kind `equilibrium` that files from release 213c626 have after its own. They were
/// margins for estimates, which the solver has replaced.
const RETIRED: [&str; 4] = ["caution", "bet_margin", "lead_margin", "call_margin"];

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StrategyToml {
    kind: String,
    #[serde(default)]
    parameters: BTreeMap<String, Spanned<f64>>,
}

impl Versioned for StrategyToml {
    const VERSION: u32 = 1;
}

/// A valid strategy file, with a value for every parameter of its kind.
#[derive(Debug, Clone)]
pub struct StrategyFile {
    kind: &'static Kind,
    values: Vec<f64>,
    /// Text that names every parameter, and where each one's value stands in it.
    text: String,
    places: Vec<Range<usize>>,
}

impl StrategyFile {
    pub fn parse(text: &str, path: &Path) -> Result<StrategyFile, StoreError> {
        let damaged = |cause: String| StoreError::damaged(path, cause);
        let mut layout: StrategyToml = store::parse(text, path)?;
        let is_retired = |name: &str| layout.kind == "equilibrium" && RETIRED.contains(&name);
        layout.parameters.retain(|name, _| !is_retired(name));
        let kind = KINDS.iter().find(|kind| kind.name == layout.kind);
        let kind = kind.ok_or_else(|| {
            let (given, known) = (
                quote(&layout.kind),
                KINDS.iter().map(|it| it.name).join(", "),
            );
            damaged(format!("{given} is not a kind; use one of {known}"))
        })?;

        let place = |it: &Parameter| layout.parameters.get(it.name).map(Spanned::span);
        let places: Option<Vec<_>> = kind.parameters.iter().map(place).collect();
        let mut file = match places {
            Some(places) => StrategyFile {
                kind,
                values: vec![0.0; places.len()],
                text: text.to_owned(),
                places,
            },
            None => StrategyFile::built_in(kind.model).expect("each kind has a shipped file"),
        };
        for (name, value) in &layout.parameters {
            file.set(name, *value.get_ref()).map_err(|fault| {
                let line = text[..value.span().start].split('\n').count();
                damaged(format!("line {line}: {fault}"))
            })?;
        }
        Ok(file)
    }

    /// The shipped file of this name.
    pub fn built_in(name: &str) -> Option<StrategyFile> {
        let (_, text) = BUILT_IN.iter().find(|(known, _)| *known == name)?;
        Some(StrategyFile::parse(text, Path::new(name)).expect("shipped strategies are valid"))
    }

    pub fn kind(&self) -> &'static str {
        self.kind.name
    }

    /// Its kind's parameters, in the order of [`StrategyFile::values`].
    pub fn parameters(&self) -> &'static [Parameter] {
        self.kind.parameters
    }

    pub fn values(&self) -> &[f64] {
        &self.values
    }

    /// Changes one parameter, if the kind has it and `value` is within its bounds.
    pub fn set(&mut self, name: &str, value: f64) -> Result<(), String> {
        let parameters = self.parameters();
        let index = parameters.iter().position(|known| known.name == name);
        let index = index.ok_or_else(|| {
            let known = parameters.iter().map(|known| known.name).join(", ");
            let (kind, name) = (self.kind(), quote(name));
            format!("kind \"{kind}\" has no parameter {name}; it has {known}")
        })?;
        let Parameter { min, max, .. } = parameters[index];
        if !(min..=max).contains(&value) {
            return Err(format!(
                "{name} is {value:?}; it must be from {min} to {max}"
            ));
        }
        self.values[index] = value;
        Ok(())
    }

    /// This file with other values, each brought within its bounds.
    #[must_use]
    pub fn with_values(&self, values: &[f64]) -> StrategyFile {
        let mut file = self.clone();
        for ((own, new), bounds) in file.values.iter_mut().zip(values).zip(self.parameters()) {
            *own = new.clamp(bounds.min, bounds.max);
        }
        file
    }

    /// The file's text with its present values, comments kept.
    pub fn to_toml(&self) -> String {
        let mut changes: Vec<_> = self.places.iter().zip(&self.values).collect();
        changes.sort_by_key(|(place, _)| place.start);
        let mut text = self.text.clone();
        for (place, value) in changes.into_iter().rev() {
            text.replace_range(place.clone(), &format!("{value:?}"));
        }
        text
    }

    pub fn build(&self) -> Box<dyn Strategy> {
        (self.kind.build)(&self.values)
    }
}
