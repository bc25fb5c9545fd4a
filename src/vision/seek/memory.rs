//! What earlier frames of a sought table add to the next.

use itertools::chain;

use super::roll::Roll;
use super::scanner::Scanner;
use crate::vision::{Field, Reading};

/// A turn that is unreadable for so many frames is scanned afresh.
const DOUBTED_FRAMES: u32 = 3;

/// What is kept of a sought table from one frame to the next.
#[derive(Debug, Clone, Default)]
pub struct Memory {
    pub(super) scanner: Option<Scanner>,
    pub(super) roll: Roll,
    /// The latest reading that may be of a turn and lacks something, and for how many frames it has lasted.
    lacking: Option<(Reading, u32)>,
}

impl Memory {
    /// Has the next frame scanned afresh if a turn stays unreadable. What the recognisers missed while it
    /// was being drawn is otherwise not sought again.
    pub(super) fn doubt(&mut self, reading: &Reading, has_bet: bool) {
        let own_bet = reading.seats.first().filter(|_| has_bet).map(|it| it.bet);
        let mut amounts = chain(own_bet, reading.controls.iter().map(|it| it.amount));
        let is_whole = reading.is_whole_turn() && amounts.all(|it| it != Field::Unreadable);
        let earlier = self.lacking.take().filter(|it| it.0 == *reading);
        if is_whole || reading.hero_turn == Field::Value(false) {
            return;
        }
        let frames = earlier.map_or(1, |it| it.1.saturating_add(1));
        self.lacking = Some((reading.clone(), frames));
        if let Some(scanner) = self.scanner.as_mut().filter(|_| frames == DOUBTED_FRAMES) {
            scanner.forget();
        }
    }
}
