//! How a client looks and behaves.

mod error;
mod files;
pub(super) mod layout;
mod play;
mod source;
mod spec;
mod values;

use std::path::Path;

pub(super) use error::Mistake;
pub use error::ProfileError;
pub(super) use files::{Files, cropped};
pub use play::{Dialog, KeyName, PlaySettings, Shortcut};
pub use source::{PROFILE_FILE, Source};
pub use spec::{
    AmountField, Anchor, Backdrop, Button, Client, DeckSpec, FontSpec, Group, Mark, MarkSet, Marks,
    Meaning, SeatSpec, Spec, Table, Text, VERSION,
};
pub use values::{Area, Colour};

use super::bare::Bare;
use super::deck::Deck;
use super::font::Font;
use super::locate::Landmark;
use super::marks::MarkTemplates;
use crate::game::Chips;
use layout::Layout;

/// A client's layout with its templates, ready to read frames.
#[derive(Debug)]
pub struct Profile {
    /// How the client behaves when it is played.
    pub play: PlaySettings,
    pub(super) spec: Spec,
    pub(super) layout: Layout,
    pub(super) landmarks: Vec<Landmark>,
    pub(super) bare: Bare,
    pub(super) decks: Vec<Deck>,
    pub(super) fonts: Vec<Font>,
    /// By [`layout::MarkKind`].
    pub(super) marks: [MarkTemplates; 5],
}

impl Profile {
    /// Loads a shipped profile by name, a TOML file, or a folder with a `profile.toml`.
    pub fn load(name_or_path: impl AsRef<Path>) -> Result<Profile, ProfileError> {
        Profile::build(Source::open(name_or_path)?)
    }

    /// Checks `source` and loads its templates. What it has no templates for is unreadable.
    pub fn build(source: Source) -> Result<Profile, ProfileError> {
        Profile::assemble(&source.spec, &source.files()).map_err(|mistake| source.explain(&mistake))
    }

    fn assemble(spec: &Spec, files: &Files) -> Result<Profile, Mistake> {
        let marks = |name, set| MarkTemplates::load(files, name, set);
        Ok(Profile {
            play: spec.play.clone(),
            layout: Layout::new(spec)?,
            landmarks: (0..spec.anchors.len())
                .map(|index| Landmark::load(files, spec, index))
                .collect::<Result<_, _>>()?,
            bare: Bare::load(files, spec)?,
            decks: (spec.decks.iter().enumerate())
                .map(|(index, deck)| Deck::load(files, &format!("decks[{index}]"), deck))
                .collect::<Result<_, _>>()?,
            fonts: (spec.fonts.iter())
                .map(|(name, font)| Font::load(files, &format!("fonts.{name}"), font))
                .collect::<Result<_, _>>()?,
            marks: [
                marks("cards", &spec.marks.cards)?,
                marks("dealer", &spec.marks.dealer)?,
                marks("actions", &spec.marks.actions)?,
                marks("hero", &spec.marks.hero)?,
                marks("buttons", &spec.marks.buttons)?,
            ],
            spec: spec.clone(),
        })
    }

    /// The names of the profiles in the binary.
    pub fn shipped_names() -> Vec<&'static str> {
        Source::shipped_names()
    }

    /// What the profile is called.
    pub fn name(&self) -> &str {
        &self.spec.name
    }

    /// What the profile says.
    pub fn spec(&self) -> &Spec {
        &self.spec
    }

    /// Whether the client has a button that leaves the seat.
    pub fn can_leave(&self) -> bool {
        self.spec
            .buttons
            .iter()
            .any(|button| button.shows.contains(&Meaning::Leave))
    }

    /// How many of an amount's last digits are decimals.
    pub fn decimals(&self) -> u32 {
        self.spec.decimals.into()
    }

    /// What to type for `amount`: `142`, `1.42` or `1,42`.
    pub fn typed_amount(&self, amount: Chips) -> String {
        let decimals = usize::from(self.spec.decimals);
        let mut digits = format!("{:0width$}", amount.0, width = decimals + 1);
        if decimals > 0 {
            digits.insert(
                digits.len() - decimals,
                if self.spec.decimal_comma { ',' } else { '.' },
            );
        }
        digits
    }
}
