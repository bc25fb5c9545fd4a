//! A profile with its templates loaded.

use std::fmt::Display;
use std::path::Path;

use crate::game::Chips;
use crate::vision::locate::{AnchorTemplate, Anchors};
use crate::vision::matchers::background::Background;
use crate::vision::matchers::deck::Deck;
use crate::vision::matchers::font::Font;
use crate::vision::matchers::marks::MarkTemplates;
use crate::vision::profile::layout::Layout;
use crate::vision::profile::{Meaning, Mistake, PlaySettings, ProfileError, Source, Spec};
use crate::vision::seek::Seeker;

/// A client's layout with its templates, ready to read frames.
#[derive(Debug)]
pub struct Profile {
    pub play: PlaySettings,
    pub(super) spec: Spec,
    pub(super) layout: Layout,
    pub(super) anchor_templates: Vec<AnchorTemplate>,
    pub(super) background: Background,
    pub(super) decks: Vec<Deck>,
    pub(super) fonts: Vec<Font>,
    /// By `MarkKind`.
    pub(super) marks: [MarkTemplates; 5],
    /// What reads the table in place of its regions, if its parts are sought.
    pub(super) seeker: Option<Seeker>,
}

impl Profile {
    /// Loads a shipped profile by name, a TOML file, or a folder with a `profile.toml`.
    pub fn load(name_or_path: impl AsRef<Path>) -> Result<Profile, ProfileError> {
        Profile::build(Source::open(name_or_path)?)
    }

    /// Checks `source` and loads its templates. What it has no templates for is unreadable.
    pub fn build(source: Source) -> Result<Profile, ProfileError> {
        Profile::assemble(&source).map_err(|mistake| source.explain(&mistake))
    }

    fn assemble(source: &Source) -> Result<Profile, Mistake> {
        let spec = &source.spec;
        let marks = |name, set| MarkTemplates::load(source, name, set);
        let seeker = |seek| Seeker::new(spec, seek, |file| source.picture(file, None));
        Ok(Profile {
            play: spec.play.clone(),
            layout: Layout::new(spec)?,
            anchor_templates: (0..spec.anchors.len())
                .map(|index| AnchorTemplate::load(source, index))
                .collect::<Result<_, _>>()?,
            background: Background::load(source)?,
            decks: (spec.decks.iter().enumerate())
                .map(|(index, deck)| Deck::load(source, &format!("decks[{index}]"), deck))
                .collect::<Result<_, _>>()?,
            fonts: (spec.fonts.iter())
                .map(|(name, font)| Font::load(source, &format!("fonts.{name}"), font))
                .collect::<Result<_, _>>()?,
            marks: [
                marks("cards", &spec.marks.cards)?,
                marks("dealer", &spec.marks.dealer)?,
                marks("actions", &spec.marks.actions)?,
                marks("hero", &spec.marks.hero)?,
                marks("buttons", &spec.marks.buttons)?,
            ],
            seeker: spec.seek.as_ref().map(seeker).transpose()?,
            spec: spec.clone(),
        })
    }

    pub(super) fn anchors(&self) -> Anchors<'_> {
        Anchors {
            spec: &self.spec,
            templates: &self.anchor_templates,
        }
    }

    pub fn name(&self) -> &str {
        &self.spec.name
    }

    pub fn spec(&self) -> &Spec {
        &self.spec
    }

    /// Why a table cannot be found or read, with what to do if the profile is not for this copy of its client.
    pub fn with_advice(&self, fault: impl Display) -> String {
        let Some(client) = &self.spec.client else {
            return fault.to_string();
        };
        let name = &client.name;
        format!(
            "{fault}; if this {name} is of another version than the profile's, or has other fonts, make a profile for it with `railbird calibrate auto`"
        )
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
