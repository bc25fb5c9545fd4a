//! A tour of the practice table that shows everything that calibration needs a frame of.

use std::collections::HashSet;
use std::time::Duration;

use image::RgbImage;

use super::{Options, PracticeTable};
use crate::cards::{Rank, Suit};
use crate::desktop::{Desktop, DesktopError, Key};
use crate::game::{ActionKind, Chips, Seat};
use crate::vision::{ControlKind, Field, Reading, Rect};

/// Something that calibration needs a frame of.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Feature {
    Control(ControlKind),
    Board(usize),
    NoHoleCards,
    Dealer(Seat),
    Bet(usize),
    Rank(Rank),
    Suit(Suit),
    /// In the pot or the hero's stack, which a user labels.
    Digit(char),
}

impl Feature {
    /// Those that a short run may well miss.
    fn needed() -> Vec<Feature> {
        let buttons = [ActionKind::Check, ActionKind::Bet, ActionKind::Raise];
        let mut features = vec![Feature::Board(5)];
        features.extend(buttons.map(ControlKind::Act).map(Feature::Control));
        features.extend(Rank::ALL.map(Feature::Rank));
        features.extend(Suit::ALL.map(Feature::Suit));
        features.extend(('0'..='9').map(Feature::Digit));
        features
    }

    fn shown(truth: &Reading) -> Vec<Feature> {
        let mut features = Vec::from_iter(truth.button.value().map(Feature::Dealer));
        features.extend(truth.controls.iter().map(|it| Feature::Control(it.kind)));
        for (at, seat) in truth.seats.iter().enumerate() {
            features.extend(seat.bet.value().map(|_| Feature::Bet(at)));
        }
        let (board, hole) = (truth.board.clone().value(), truth.hole.value());
        features.extend(board.as_ref().map(|board| Feature::Board(board.len())));
        features.extend((truth.hole == Field::Absent).then_some(Feature::NoHoleCards));
        for card in (board.into_iter().flatten()).chain(hole.into_iter().flatten()) {
            features.extend([Feature::Rank(card.rank()), Feature::Suit(card.suit())]);
        }
        for amount in [truth.pot, truth.stack] {
            if let Field::Value(Chips(chips @ 1..)) = amount {
                features.extend(chips.to_string().chars().map(Feature::Digit));
            }
        }
        features
    }
}

/// Plays the practice table as a person would who wants to see everything once, and gives `keep`
/// each frame with what it truly shows: `turns` turns, some waits, whatever is new, and at last a
/// lost stack.
pub fn tour(
    options: Options,
    turns: usize,
    mut keep: impl FnMut(&RgbImage, &Reading) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let (theme, mut dice) = (options.theme, fastrand::Rng::with_seed(options.seed));
    let mut table = PracticeTable::new(Options {
        pace: Duration::from_millis(500),
        ..options
    })?;
    let (mut taken, mut seen) = (0, HashSet::new());
    loop {
        let truth = table.truth();
        let act = |kind| truth.control(ControlKind::Act(kind)).copied();
        let passive = act(ActionKind::Check).or(act(ActionKind::Call));
        let mut controls = truth.controls.iter();
        let chore = controls.find(|it| matches!(it.kind, ControlKind::Sit(_) | ControlKind::Rebuy));
        let waiting = dice.u8(..24) == 0;

        let known = seen.len();
        seen.extend(Feature::shown(&truth));
        let is_new = seen.len() > known;
        let toured = taken >= turns && Feature::needed().iter().all(|it| seen.contains(it));
        if is_new || taken < turns && (passive.is_some() || waiting) {
            let area = table.area();
            keep(table.capture(area)?, &truth)?;
        }

        if let Some(chore) = chore {
            if chore.kind == ControlKind::Rebuy && toured {
                return Ok(());
            }
            press(&mut table, chore.area)?;
        } else if let Some(passive) = passive {
            taken += 1;
            let raise = act(ActionKind::Raise).or(act(ActionKind::Bet));
            match raise.zip(truth.control(ControlKind::Amount)) {
                _ if toured => press(&mut table, act(ActionKind::AllIn).unwrap_or(passive).area)?,
                // An odd amount now and then brings every digit onto the table.
                Some((raise, field)) if dice.u8(..5) == 0 => {
                    let amount = raise.amount.value().unwrap_or_default() + Chips(dice.u64(1..10));
                    press(&mut table, field.area)?;
                    table.press(Key::SelectAll)?;
                    theme
                        .spell(amount)
                        .chars()
                        .try_for_each(|c| table.press(Key::Char(c)))?;
                    press(&mut table, raise.area)?;
                }
                _ => {
                    let fold = act(ActionKind::Fold).filter(|_| dice.u8(..6) == 0);
                    press(&mut table, fold.unwrap_or(passive).area)?;
                }
            }
        }
        table.idle(Duration::from_secs(1));
    }
}

/// Clicks, and takes the pointer away so that nothing stays lit under it.
fn press(table: &mut PracticeTable, area: Rect) -> Result<(), DesktopError> {
    table.move_pointer(area.center())?;
    table.click()?;
    table.move_pointer(table.area().center())
}
