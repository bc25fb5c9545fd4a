//! Picks the number of a band from those that a frame shows.

use itertools::Itertools;

use super::colours::{Paint, SAME_LOOK, SAME_SURFACE, is_among};
use super::scene::Scene;
use super::words::{Number, resembles};
use crate::game::Chips;
use crate::vision::profile::Colour;
use crate::vision::profile::seek::Band;
use crate::vision::{Rect, colour_gap};

/// How far a number that a word names is followed up or down, beyond where it has been seen.
const FOLLOWED: i32 = 40;

/// The words before amounts that are no stacks.
pub const NO_STACKS: [&str; 11] = [
    "in", "allin", "call", "calls", "raise", "raises", "to", "bet", "bets", "pot", "blind",
];

/// Why a band with no number cannot be read: it has never been seen empty, or not like this.
pub const NO_NUMBER: &str = "it shows neither a number of the usual size nor a known empty look";

/// What a band shows: an amount with its place and score, none, or why it cannot be read.
pub type Shown = Result<Option<(Chips, Rect, f32)>, &'static str>;

/// Whether lettering of `height` is of the `usual` size.
pub fn is_same_height(height: u32, usual: u32) -> bool {
    height.abs_diff(usual) <= (usual / 4).max(3)
}

impl Band {
    fn is_named(&self) -> bool {
        !self.leads.is_empty() && self.leads.iter().all(|lead| lead.len() > 2)
    }

    /// Where the middle of the number is, as a rule.
    pub(super) fn home(&self) -> Rect {
        let height = i32::from(self.height);
        self.at.0.grown(height, height / 3)
    }

    /// Where it may be.
    fn reach(&self) -> Rect {
        match self.is_named() {
            true => self.home().grown(3 * i32::from(self.height), FOLLOWED),
            // A seat's lines move up as another appears below them.
            false if self.all_in => self.home().grown(0, self.height.into()),
            false => self.home(),
        }
    }

    /// Where the middle of its line may be.
    pub(super) fn area(&self) -> Rect {
        let longest = if self.leads == [""] { 2 } else { 10 };
        self.reach().grown(longest * i32::from(self.height), 2)
    }

    fn fits(&self, number: &Number) -> bool {
        let has_ink = || (self.paints.iter()).any(|&it| number.paint.has_ink_of(it.into()));
        // Where it moves up and down, another number may come to stand in its place.
        let is_steady = self.at.0.height <= 2 * u32::from(self.height);
        let is_at_home = self.home().contains(number.area.center());
        let is_bare_stack = self.all_in && number.lead.is_empty();
        let takes_any_lead = match self.all_in {
            true => {
                (self.leads.is_empty() || is_at_home) && !NO_STACKS.contains(&number.lead.as_str())
            }
            false => self.leads.is_empty(),
        };
        let has_lead = takes_any_lead || self.leads.iter().any(|it| resembles(&number.lead, it));
        self.reach().contains(number.area.center())
            && is_same_height(number.area.height, self.height.into())
            && number.ordinal == self.ordinal
            && (number.has_sign || !self.sign)
            && !(self.in_chips && number.is_blinds)
            && has_lead
            && (is_at_home && (is_steady || is_bare_stack) || has_ink())
    }

    /// The numbers of a menu that fills it, if that is open.
    pub fn menu<'a>(&self, scene: &'a Scene) -> Option<Vec<&'a Number>> {
        let all = scene.phrases.iter().flat_map(|it| &it.numbers);
        let own = all.filter(|it| self.fits(it) && it.paint.nearest(&self.paints) <= SAME_SURFACE);
        Some(own.collect::<Vec<_>>()).filter(|it| it.len() > 1)
    }

    /// The one number of `scene` that is its own.
    pub fn number<'a>(&self, scene: &'a Scene) -> Result<Option<&'a Number>, &'static str> {
        let mut numbers: Vec<&Number> = scene.numbers().filter(|it| self.fits(it)).collect();
        let preferences: [&dyn Fn(&&Number) -> bool; 3] = [
            &|it| self.home().contains(it.area.center()),
            &|it| it.paint.nearest(&self.paints) <= SAME_SURFACE,
            &|it| self.at.0.contains(it.area.center()),
        ];
        for is_preferred in preferences {
            if numbers.iter().any(is_preferred) {
                numbers.retain(is_preferred);
            }
        }
        match numbers.iter().map(|it| it.chips(2)).all_equal() {
            true => Ok(numbers.pop()),
            false => Err("two numbers are where one should be"),
        }
    }

    /// Whether it has no number, and the look that it then has.
    pub fn read(&self, scene: &Scene, decimals: u8) -> Shown {
        let Some(number) = self.number(scene)? else {
            return self.read_blank(scene);
        };
        let is_like = |&known: &[Colour; 2]| {
            let (known, seen) = (Paint::from(known), number.paint);
            colour_gap(&known.ground, &seen.ground) <= SAME_SURFACE
                && seen.contrast() >= known.contrast() / 4
        };
        if !self.paints.iter().any(is_like)
            || (self.blots.iter().flatten().zip(number.blots)).any(|(&usual, seen)| seen > usual)
        {
            return Err("something may cover a part of the number");
        }
        let chips = number
            .chips(decimals)
            .ok_or("a digit or a mark is in doubt")?;
        Ok(Some((chips, number.area, number.confidence)))
    }

    fn read_blank(&self, scene: &Scene) -> Shown {
        if scene.is_adrift(self.at.0) {
            return Err("it shifts with cards that are not there");
        }
        let there = scene.phrases.iter();
        for phrase in there.filter(|it| self.at.0.intersection(it.area).is_some()) {
            if self.all_in && resembles(&phrase.words.concat(), "allin") {
                return Ok(Some((Chips::ZERO, phrase.area, 1.0)));
            }
            // What is left of a number may have lost its sign or its word, or be no number at all.
            let is_named = |word: &String| self.leads.iter().any(|it| resembles(word, it));
            let is_alike =
                (self.paints.iter()).any(|&it| phrase.paint.gap(it.into()) <= SAME_SURFACE);
            let has_digit = phrase.text.contains(|it: char| it.is_ascii_digit());
            if phrase.words.iter().any(is_named)
                || is_alike && (has_digit || phrase.words.is_empty())
            {
                return Err("its lettering cannot be read");
            }
        }
        match scene.thumbnail.tones(self.at.0) {
            Some(seen) if is_among(seen, &self.empty, SAME_LOOK) => Ok(None),
            _ => Err(NO_NUMBER),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vision::profile::Area;

    #[test]
    fn a_stack_that_shifts_is_told_from_the_lines_that_come_to_its_place() {
        let band = Band {
            at: Area(Rect::new(40, 40, 60, 50)),
            height: 10,
            all_in: true,
            in_chips: true,
            ..Band::default()
        };
        let read = |lines: &[(&str, [i32; 2])]| {
            let scene = Scene::of_lines(lines);
            band.number(&scene).map(|it| Some(it?.chips(0)?.0))
        };
        let (stack, bet) = (("$980", [50, 42]), ("Bet: $20", [40, 60]));
        assert_eq!(read(&[stack, bet]), Ok(Some(980)));
        assert_eq!(read(&[bet]), Ok(None));
        assert_eq!(read(&[stack, ("$980", [50, 76])]), Ok(Some(980)));
        assert_eq!(read(&[("98BB", [50, 42])]), Ok(None));
        assert!(read(&[stack, ("$20", [50, 76])]).is_err());
    }
}
