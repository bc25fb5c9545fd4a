//! One field of a form, and the value that it holds.

use std::path::PathBuf;

use anyhow::{Context, anyhow};

use super::path::expand_home;
use crate::game::MAX_SEATS;
use crate::study::solution::{Amounts, percent};
use crate::text::quote;
use crate::tui::commands::Key;
use crate::tui::widgets::cursor::step;
use crate::vision::profile;

pub const PATH: &str = "a path";

type Parser<T> = Box<dyn Fn(&str) -> anyhow::Result<T>>;
/// Gives options that change while the program runs, each with its name.
type Source<T> = Box<dyn Fn() -> anyhow::Result<Vec<(String, T)>>>;

/// What a field shows, whatever its type.
#[derive(Clone, Default)]
pub struct Row {
    pub label: String,
    pub hint: &'static str,
    pub options: Vec<String>,
    /// An option's name, or what was typed.
    pub text: String,
    /// What may be typed in place of an option, if anything may.
    pub entry: Option<&'static str>,
}

impl Row {
    pub fn chosen(&self) -> Option<usize> {
        self.options.iter().position(|name| *name == self.text)
    }

    pub fn step(&mut self, key: Key) {
        let next = self.chosen().map(|at| step(key, at, self.options.len()));
        self.text = self.options[next.unwrap_or(0)].clone();
    }
}

pub trait Fields {
    /// From the top down.
    fn all(&mut self) -> Vec<&mut dyn AnyField>;
}

impl<T: Clone> Fields for Field<T> {
    fn all(&mut self) -> Vec<&mut dyn AnyField> {
        vec![self]
    }
}

impl<T: Clone> Fields for Vec<Field<T>> {
    fn all(&mut self) -> Vec<&mut dyn AnyField> {
        self.iter_mut().map(|it| it as _).collect()
    }
}

/// Declares a struct of [`Fields`], which a form shows in this order.
macro_rules! fields {
    (pub struct $name:ident { $($open:vis $field:ident: $kind:ty,)* }) => {
        pub struct $name { $($open $field: $kind,)* }

        impl $crate::tui::form::Fields for $name {
            fn all(&mut self) -> Vec<&mut dyn $crate::tui::form::AnyField> {
                vec![$(&mut self.$field),*]
            }
        }
    };
}

pub trait AnyField {
    fn row(&mut self) -> &mut Row;

    /// Lists the options afresh, if they can change. A choice that is gone gives way to the first.
    fn reload(&mut self) -> anyhow::Result<()>;
}

/// A field whose value is a `T`. It starts at its first option.
pub struct Field<T> {
    row: Row,
    /// Of each of the row's options.
    values: Vec<T>,
    parse: Parser<T>,
    /// With how many of the options come before its own.
    source: Option<(usize, Source<T>)>,
}

impl<T: Clone> Field<T> {
    pub fn new(label: impl Into<String>, hint: &'static str) -> Self {
        Field {
            row: Row {
                label: label.into(),
                hint,
                ..Row::default()
            },
            values: Vec::new(),
            parse: Box::new(|_| Err(anyhow!("there is none to choose"))),
            source: None,
        }
    }

    pub fn option(mut self, name: impl ToString, value: T) -> Self {
        self.push(name.to_string(), value);
        self
    }

    /// Options, each after its name.
    pub fn named(self, options: impl IntoIterator<Item = (impl ToString, T)>) -> Self {
        let add = |field: Self, (name, value)| field.option(name, value);
        options.into_iter().fold(self, add)
    }

    /// Options that are named as they are written.
    pub fn options<V: ToString + Into<T>>(self, values: impl IntoIterator<Item = V>) -> Self {
        self.named(values.into_iter().map(|it| (it.to_string(), it.into())))
    }

    /// Takes further options from `source`, whenever the cursor comes to it.
    pub fn listing(
        mut self,
        source: impl Fn() -> anyhow::Result<Vec<(String, T)>> + 'static,
    ) -> Self {
        self.source = Some((self.values.len(), Box::new(source)));
        self
    }

    /// Also takes text, which `parse` reads.
    pub fn or_typed(mut self, parse: impl Fn(&str) -> anyhow::Result<T> + 'static) -> Self {
        (self.row.entry, self.parse) = (Some("a value"), Box::new(parse));
        self
    }

    /// Also takes a path, which Tab completes, and which may begin with `~`.
    pub fn or_path(self, parse: impl Fn(String) -> anyhow::Result<T> + 'static) -> Self {
        let mut field = self.or_typed(move |text| match text {
            "" => Err(anyhow!("choose one, or type a path")),
            path => parse(expand_home(path)),
        });
        field.row.entry = Some(PATH);
        field
    }

    pub fn starting_at(mut self, text: impl ToString) -> Self {
        self.set_text(text);
        self
    }

    pub fn set_text(&mut self, text: impl ToString) {
        self.row.text = text.to_string();
    }

    /// Shows `text`, or with none the first option.
    pub fn set_some(&mut self, text: Option<impl ToString>) {
        self.row.text = text.map_or(self.row.options[0].clone(), |it| it.to_string());
    }

    /// Chooses the option that has this `value`.
    pub fn set(&mut self, value: T)
    where
        T: PartialEq,
    {
        if let Some(at) = self.values.iter().position(|it| *it == value) {
            self.row.text = self.row.options[at].clone();
        }
    }

    /// The value, or an error that begins with the field's label.
    pub fn value(&self) -> anyhow::Result<T> {
        let text = self.row.text.trim();
        match self.row.options.iter().position(|name| name.trim() == text) {
            Some(at) => Ok(self.values[at].clone()),
            None => (self.parse)(text).with_context(|| self.row.label.to_lowercase()),
        }
    }

    fn push(&mut self, name: String, value: T) {
        if self.row.text.is_empty() {
            self.row.text.clone_from(&name);
        }
        self.row.options.push(name);
        self.values.push(value);
    }
}

impl<T: Clone> Field<Option<T>> {
    /// A field that may be left blank, or at its first option, which is called `none`.
    pub fn optional(label: impl Into<String>, hint: &'static str, none: &str) -> Self {
        Field::new(label, hint).option(none, None)
    }

    /// Also takes text, which `parse` reads unless it is blank.
    pub fn or_some(self, parse: impl Fn(&str) -> anyhow::Result<T> + 'static) -> Self {
        self.or_typed(move |text| (!text.is_empty()).then(|| parse(text)).transpose())
    }
}

impl Field<Option<String>> {
    /// Also takes any text, and offers these `examples`.
    pub fn or_text(self, examples: &[&str]) -> Self {
        let examples = examples.iter().map(|&text| text.to_owned());
        self.options(examples).or_some(|text| Ok(text.to_owned()))
    }
}

impl Field<PathBuf> {
    /// A file or a folder.
    pub fn path(label: &'static str, hint: &'static str) -> Self {
        Field::new(label, hint).or_path(|path| Ok(path.into()))
    }
}

impl Field<Option<u64>> {
    pub fn seed(hint: &'static str) -> Self {
        let parse = |text: &str| {
            (text.parse().ok()).with_context(|| format!("{} is not a whole number", quote(text)))
        };
        Field::optional("Seed", hint, "random").or_some(parse)
    }

    /// The seed that was typed, or a fresh one.
    pub fn or_random(&self) -> anyhow::Result<u64> {
        Ok(self.value()?.unwrap_or_else(|| fastrand::u64(..1_000_000)))
    }
}

impl Field<String> {
    /// A shipped profile's name, or the path of another.
    pub fn profile(hint: &'static str) -> Self {
        let shipped = Field::new("Profile", hint).options(profile::Source::shipped_names());
        shipped.or_path(Ok).starting_at("practice")
    }
}

impl Field<Amounts> {
    /// A list of amounts. An option that is no such list, such as `none`, is the empty one.
    pub fn amounts(label: &'static str, hint: &'static str, options: &[&str]) -> Self {
        let option = |text| (text, Amounts::parse(text).unwrap_or_default());
        let field = Field::new(label, hint).named(options.iter().copied().map(option));
        field.or_typed(|text| Amounts::parse(text).map_err(|why| anyhow!(why)))
    }
}

impl Field<Option<f64>> {
    pub fn rake() -> Self {
        let hint = "The percentage of each pot that the house takes.";
        Field::optional("Rake", hint, "none").or_some(|it| percent(it).map_err(|why| anyhow!(why)))
    }
}

impl Field<usize> {
    pub fn seats(hint: &'static str) -> Self {
        let sizes = 2..=MAX_SEATS;
        Field::new("Seats", hint).options(sizes).starting_at(6)
    }
}

impl<T: Clone> AnyField for Field<T> {
    fn row(&mut self) -> &mut Row {
        &mut self.row
    }

    fn reload(&mut self) -> anyhow::Result<()> {
        let Some((fixed, source)) = &self.source else {
            return Ok(());
        };
        let (fixed, listed, was_chosen) = (*fixed, source()?, self.row.chosen().is_some());
        self.row.options.truncate(fixed);
        self.values.truncate(fixed);
        for (name, value) in listed {
            self.push(name, value);
        }
        if was_chosen && self.row.chosen().is_none() {
            self.row.text = self.row.options.first().cloned().unwrap_or_default();
        }
        Ok(())
    }
}
