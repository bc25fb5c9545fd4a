//! Screenshots to calibrate from: of a window while a person plays, or of the practice table.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use image::RgbImage;

use super::{CalibrateError, write_png};
use crate::autoplay::TableWindow;
use crate::cards::{Rank, Suit};
use crate::desktop::{Desktop, DesktopError, Key};
use crate::game::{ActionKind, Chips, Seat};
use crate::practice::{Options, PracticeTable};
use crate::vision::{ControlKind, Field, Point, Reading, Rect};

/// Two captures this far apart must agree, so that no frame is caught in mid-animation.
const SETTLE: Duration = Duration::from_millis(250);
/// A change in fewer pixels than this is a caret or a clock, not a new state of the table.
const NOISE_PIXELS: usize = 150;

/// One window of a desktop, or all of its screen.
pub struct Camera {
    desktop: Box<dyn Desktop>,
    window: TableWindow,
}

impl Camera {
    /// Aims at the window with this id or part of a title; with none, at the whole screen.
    pub fn new(
        mut desktop: Box<dyn Desktop>,
        window: Option<&str>,
    ) -> Result<Camera, CalibrateError> {
        let window = TableWindow::find(&mut *desktop, None, window)?;
        Ok(Camera { desktop, window })
    }

    pub(super) fn now(&self) -> Duration {
        self.desktop.now()
    }

    fn area(&mut self) -> Result<Rect, CalibrateError> {
        let area = self.window.area(&mut *self.desktop)?;
        let on_screen = area.and_then(|area| area.intersection(self.desktop.screen()));
        on_screen.ok_or(CalibrateError::WindowGone)
    }

    pub(super) fn shoot(&mut self) -> Result<RgbImage, CalibrateError> {
        let area = self.area()?;
        Ok(self.desktop.capture(area)?.clone())
    }

    /// The pointer's place in the picture, if it is over the window.
    pub(super) fn pointer(&mut self) -> Result<Option<Point>, CalibrateError> {
        let (area, at) = (self.area()?, self.desktop.pointer()?);
        Ok(area
            .contains(at)
            .then(|| Point::new(at.x - area.x, at.y - area.y)))
    }

    /// Waits a moment, and gives the picture if it has held still and is not like `last`.
    pub fn fresh(&mut self, last: Option<&RgbImage>) -> Result<Option<RgbImage>, CalibrateError> {
        let before = self.shoot()?;
        self.desktop.sleep(SETTLE);
        let after = self.shoot()?;
        let new = alike(&before, &after) && !last.is_some_and(|last| alike(last, &after));
        Ok(new.then_some(after))
    }
}

fn alike(a: &RgbImage, b: &RgbImage) -> bool {
    let mut changed = a.pixels().zip(b.pixels()).filter(|(a, b)| a != b);
    a.dimensions() == b.dimensions() && changed.nth(NOISE_PIXELS).is_none()
}

/// A folder that frames are added to, under names that are not taken.
#[derive(Debug)]
pub struct Album {
    folder: PathBuf,
    next: usize,
}

impl Album {
    /// Adds to `folder`, which need not exist.
    pub fn new(folder: &Path) -> Album {
        Album {
            folder: folder.to_owned(),
            next: 0,
        }
    }

    /// Saves `frame`, and gives its name.
    pub fn add(&mut self, frame: &RgbImage) -> Result<String, CalibrateError> {
        loop {
            let name = format!("{:03}.png", self.next);
            self.next += 1;
            if !self.folder.join(&name).exists() {
                write_png(&self.folder.join(&name), frame)?;
                return Ok(name);
            }
        }
    }
}

/// Something that calibration needs a frame of.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Sight {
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

impl Sight {
    /// Those that a short run may well miss.
    fn needed() -> impl Iterator<Item = Sight> {
        let buttons = [ActionKind::Check, ActionKind::Bet, ActionKind::Raise];
        (buttons
            .map(ControlKind::Act)
            .map(Sight::Control)
            .into_iter())
        .chain([Sight::Board(5)])
        .chain(Rank::ALL.map(Sight::Rank))
        .chain(Suit::ALL.map(Sight::Suit))
        .chain(('0'..='9').map(Sight::Digit))
    }

    fn shown(truth: &Reading) -> impl Iterator<Item = Sight> {
        let controls = truth
            .controls
            .iter()
            .map(|control| Sight::Control(control.kind));
        let bets = truth
            .seats
            .iter()
            .enumerate()
            .filter(|(_, seat)| seat.bet.value().is_some());
        let board = truth.board.clone().value().into_iter().flatten();
        let cards = board.chain(truth.hole.value().into_iter().flatten());
        let amounts = [truth.pot, truth.stack]
            .into_iter()
            .filter_map(Field::value);
        let digits: String = amounts
            .filter(|&chips| chips > Chips::ZERO)
            .map(|chips| chips.to_string())
            .collect();
        (controls.chain(bets.map(|(seat, _)| Sight::Bet(seat))))
            .chain(cards.flat_map(|card| [Sight::Rank(card.rank()), Sight::Suit(card.suit())]))
            .chain(
                digits
                    .into_bytes()
                    .into_iter()
                    .map(|digit| Sight::Digit(digit.into())),
            )
            .chain(
                truth
                    .board
                    .as_ref()
                    .value()
                    .map(|board| Sight::Board(board.len())),
            )
            .chain(truth.button.value().map(Sight::Dealer))
            .chain((truth.hole == Field::Absent).then_some(Sight::NoHoleCards))
    }
}

/// Plays the practice table as a person would who wants to see everything once, and gives `keep`
/// each frame with what it truly shows: `turns` turns, some waits, whatever is new, and at last a
/// lost stack.
pub fn tour_practice_table(
    options: Options,
    turns: usize,
    mut keep: impl FnMut(&RgbImage, &Reading) -> Result<(), CalibrateError>,
) -> Result<(), CalibrateError> {
    let (theme, mut dice) = (options.theme, fastrand::Rng::with_seed(options.seed));
    let mut table = PracticeTable::new(Options {
        pace: Duration::from_millis(500),
        ..options
    })?;
    let (mut taken, mut seen) = (0, HashSet::new());
    loop {
        let truth = table.truth();
        let offered = |wanted: &dyn Fn(ControlKind) -> bool| {
            truth
                .controls
                .iter()
                .find(|control| wanted(control.kind))
                .copied()
        };
        let act = |kind| truth.control(ControlKind::Act(kind)).copied();
        let passive = act(ActionKind::Check).or(act(ActionKind::Call));
        let chore = offered(&|kind| matches!(kind, ControlKind::Sit(_) | ControlKind::Rebuy));
        let waiting = dice.u8(..24) == 0;

        let is_new = Sight::shown(&truth)
            .filter(|&sight| seen.insert(sight))
            .count()
            > 0;
        let toured = taken >= turns && Sight::needed().all(|sight| seen.contains(&sight));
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
            match raise.zip(offered(&|kind| kind == ControlKind::Amount)) {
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
