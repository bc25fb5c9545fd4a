//! What can be made to go wrong between the table and the bot, and what decides when.

use std::time::Duration;

use fastrand::Rng;

use railbird::unstable::practice::layout::WINDOW;
use railbird::unstable::vision::{Point, Rect};

/// The longest that the table takes to show the effect of a click. Its profiles say so.
pub const MAX_LAG: Duration = Duration::from_secs(2);

/// A way in which a desktop lets a bot down.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    /// The game takes a click and goes on, while the window stays as it was, buttons and all.
    Lag,
    /// A click does nothing.
    SwallowedClick,
    /// A few captures show the window as it was before its last change.
    StaleFrame,
    /// A capture is part old and part new.
    TornFrame,
    /// Another window covers some of the table, and takes the clicks there.
    PopUp,
    /// The window jumps.
    Move,
    /// A capture fails.
    CaptureError,
    /// The check before the hero's turn becomes a bet, so Check becomes Call in the same place.
    LateBet,
}

impl Fault {
    /// Every kind.
    pub const ALL: [Fault; 8] = {
        use Fault::*;
        [
            Lag,
            SwallowedClick,
            StaleFrame,
            TornFrame,
            PopUp,
            Move,
            CaptureError,
            LateBet,
        ]
    };
}

/// The chance of each [`Fault`], each time that it could strike. By default there is none.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Faults([f64; Fault::ALL.len()]);

impl Faults {
    /// Every fault, so often that most hands meet several.
    pub const ALL: Faults = Faults([0.15, 0.08, 0.03, 0.03, 0.003, 0.002, 0.02, 0.2]);

    /// These faults, with `fault` at this `chance` from 0 to 1.
    #[must_use]
    pub const fn with(mut self, fault: Fault, chance: f64) -> Faults {
        self.0[fault as usize] = chance;
        self
    }
}

/// Decides when faults strike, with random numbers apart from the game's.
#[derive(Debug)]
pub struct FaultInjector {
    faults: Faults,
    rng: Rng,
}

impl FaultInjector {
    pub fn new(faults: Faults, seed: u64) -> FaultInjector {
        let rng = Rng::with_seed(!seed);
        FaultInjector { faults, rng }
    }

    pub fn strikes(&mut self, fault: Fault) -> bool {
        self.rng.f64() < self.faults.0[fault as usize]
    }

    pub fn lag(&mut self) -> Duration {
        // The limit itself is the case that a bot most easily gets wrong.
        MAX_LAG.mul_f64((self.rng.f64() * 1.2).min(1.0))
    }

    /// How many captures in a row are stale.
    pub fn staleness(&mut self) -> u8 {
        self.rng.u8(1..=3)
    }

    /// The row of a tear, and whether the new picture is the one above it.
    pub fn tear(&mut self) -> (i32, bool) {
        (self.rng.i32(1..WINDOW.bottom()), self.rng.bool())
    }

    /// A place on `screen` for the whole window.
    pub fn origin(&mut self, screen: Rect) -> Point {
        let x = self.rng.i32(0..=screen.right() - WINDOW.right());
        Point::new(x, self.rng.i32(0..=screen.bottom() - WINDOW.bottom()))
    }

    /// A pop-up's place over `window`, and how long it stays: now and then, longer than a turn.
    pub fn pop_up(&mut self, window: Rect) -> (Rect, Duration) {
        let (width, height) = (self.rng.u32(200..520), self.rng.u32(90..280));
        let x = self.rng.i32(window.x..window.right()) - width as i32 / 2;
        let y = self.rng.i32(window.y..window.bottom()) - height as i32 / 2;
        let longest = if self.rng.u8(..10) == 0 { 20_000 } else { 3000 };
        let stay = Duration::from_millis(self.rng.u64(100..longest));
        (Rect::new(x, y, width, height), stay)
    }
}
