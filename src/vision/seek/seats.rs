//! Whether a seat is in the hand, by the signs of a fold that its client has.

use super::amounts::NO_NUMBER;
use super::colours::{SAME_LOOK, SAME_STATE, is_among, least_gap};
use super::scene::Scene;
use super::words::resembles;
use crate::game::Chips;
use crate::vision::profile::Colour;
use crate::vision::profile::seek::{Row, SeatPlaces, Tones};
use crate::vision::{Rect, colour_gap};

/// What a seat says when it has no part in the hand.
const OUT_OF_HAND: [&str; 11] = [
    "fold",
    "folds",
    "folded",
    "out",
    "bust",
    "busted",
    "eliminated",
    "gepasst",
    "passt",
    "retirado",
    "retira",
];
/// A stack's contrast must be further than this from the line between live and faded.
const DOUBT: u8 = 4;
/// A colour this near to one around a seat is the table's, and no cover.
pub const BARE: u8 = 4;

/// Where `scene` says of some player that they are out of the hand.
pub fn fold_labels(scene: &Scene) -> impl Iterator<Item = Rect> {
    let says_so = |word: &String| OUT_OF_HAND.iter().any(|it| resembles(word, it));
    let labels = (scene.phrases.iter()).filter(move |it| it.words.iter().any(says_so));
    labels.filter(|it| it.words.len() <= 3).map(|it| it.area)
}

impl SeatPlaces {
    /// Whether any sign of a fold is known for it.
    pub fn shows_folds(&self) -> bool {
        self.backs.is_some() || self.label.is_some() || self.faded_stack.is_some()
    }

    /// Whether its label or its faded stack say that it is out of the hand; `None` if that cannot be seen.
    pub fn is_marked_out(&self, scene: &Scene, decimals: u8) -> Option<bool> {
        let is_own = |it: Rect| self.label.is_some_and(|own| own.0.contains(it.center()));
        if fold_labels(scene).any(is_own) {
            return Some(true);
        }
        let Some((band, faded)) = self.stack.as_ref().zip(self.faded_stack) else {
            return Some(false);
        };
        match band.number(scene).ok()? {
            Some(number) => Some(number.paint.contrast())
                .filter(|contrast| contrast.abs_diff(faded) > DOUBT)
                .map(|contrast| contrast < faded),
            // A seat with no stack at all is all in, or has been left.
            None => Some(band.read(scene, decimals).ok()?.is_none()),
        }
    }

    /// Whether its lines have closed up for want of a bet, so that its stack stands where that would.
    pub fn has_closed_up(&self, scene: &Scene, decimals: u8) -> bool {
        let Some((bet, stack)) = self.bet.as_ref().zip(self.stack.as_ref()) else {
            return false;
        };
        let middle = bet.at.0.grown(0, -(bet.at.0.height as i32 - 1) / 2);
        let shown = stack.read(scene, decimals).ok().flatten();
        shown.is_some_and(|(_, area, _)| area.intersection(middle).is_some())
            && bet.read(scene, decimals) == Err(NO_NUMBER)
    }

    fn is_bare(&self, tone: Colour, tolerance: u8) -> bool {
        (self.bare.iter()).any(|it| colour_gap(&it.0, &tone.0) <= tolerance)
    }

    /// Whether there are cards in the `row` of its backs, if that can be seen.
    fn has_backs(&self, row: &Row, scene: &Scene, decimals: u8) -> Option<bool> {
        if row.live(scene).next().is_some() {
            return Some(true);
        }
        let tones = row.tones(scene, &[]).collect::<Option<Vec<_>>>()?;
        let is_back = |&&seen: &&Tones| {
            let [full, empty] = [&row.full, &row.empty].map(|it| least_gap(seen, it));
            full <= SAME_STATE && 2 * full + BARE < empty && !self.is_bare(seen[0], BARE)
        };
        let backs = tones.iter().filter(is_back).count();
        if backs == 0 && tones.iter().all(|&it| is_among(it, &row.empty, SAME_LOOK)) {
            return Some(false);
        }
        match self.stack.as_ref()?.read(scene, decimals).ok()??.0 {
            // A seat that has gone bust may have a look that no fold has.
            Chips::ZERO => {
                let is_bare = tones.iter().all(|it| self.is_bare(it[0], SAME_LOOK));
                (is_bare && row.cards(scene).next().is_none()).then_some(false)
            }
            _ => (backs > 1).then_some(true),
        }
    }

    /// Whether the bare table shows where its stack and its cards have been.
    pub fn is_vacant(&self, scene: &Scene) -> bool {
        let is_table = |tone: &Colour| self.is_bare(*tone, BARE);
        let is_bare = |area: Rect| {
            let tones = scene.thumbnail.tones(area.grown(4, 4));
            tones.is_some_and(|it| it.iter().all(is_table))
                && (scene.phrases.iter()).all(|it| it.area.intersection(area).is_none())
        };
        let has_no_cards = |row: &Row| {
            let is_empty = row.is_empty(scene, &[]) || is_bare(row.at.0);
            is_empty && row.cards(scene).next().is_none()
        };
        self.stack.as_ref().is_some_and(|band| is_bare(band.at.0))
            && self.backs.iter().all(has_no_cards)
    }

    /// Whether an opponent who sits here is in the hand, if that can be seen.
    pub fn is_in_hand(&self, scene: &Scene, decimals: u8) -> Option<bool> {
        if self.is_vacant(scene) {
            return Some(false);
        }
        let is_out = self.is_marked_out(scene, decimals);
        let has_cards = match &self.backs {
            Some(row) => self.has_backs(row, scene, decimals),
            // With no cards to go by, a seat is seen to be uncovered by its stack.
            None => {
                (self.stack.as_ref().filter(|_| self.shows_folds())).and_then(|band| {
                    match band.read(scene, decimals).ok()? {
                        // A seat that has closed up around no chips may have no cards either.
                        Some((Chips::ZERO, at, _)) if !band.home().contains(at.center()) => None,
                        stack => Some(stack.is_some()),
                    }
                })
            }
        };
        match (is_out, has_cards) {
            (Some(true), _) | (_, Some(false)) => Some(false),
            (Some(false), Some(true)) => Some(true),
            (None, Some(true)) if self.backs_suffice => Some(true),
            _ => None,
        }
    }
}
