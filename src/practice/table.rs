//! The practice table as a desktop: a screen, a pointer, a virtual clock, and faults.

use std::time::Duration;

use image::RgbImage;

use super::art::Screen;
use super::audit::{Hit, Incident, Record};
use super::client::Client;
use super::faults::{Fault, FaultInjector, MAX_LAG};
use super::layout::{LOGO, WINDOW};
use super::options::{Options, PracticeError};
use super::scene::Scene;
use super::truth::Picture;
use crate::desktop::{Delivery, Desktop, DesktopError, Key, Window, WindowId};
use crate::vision::{ControlKind, Point, Reading, Rect};

/// The title of the table's window.
pub const WINDOW_TITLE: &str = "railbird practice table";

const SCREEN: Rect = Rect::new(0, 0, 1280, 900);
const TABLE_ID: WindowId = WindowId(1);
const POP_UP_ID: WindowId = WindowId(2);
/// A turn is long enough to retry this many swallowed clicks, so no more are swallowed.
const MOST_SWALLOWED: u8 = 2;
/// The quiet between two pop-ups, so that they never add up to a table lost for good.
const POP_UP_GAP: Duration = Duration::from_secs(5);

/// A poker client with computer opponents, which a bot plays as it would any other.
///
/// Time passes only in [`Desktop::sleep`] and [`Desktop::idle`], so a game depends on the seed
/// and on what the hero does, and never on the speed of the machine.
pub struct PracticeTable {
    client: Client,
    /// What the window shows, which is behind the game until `lag_ends`.
    shown: Scene,
    /// What it showed before that.
    previous: Scene,
    /// When `previous` gets too old to be shown: staleness and lag together stay within the limit.
    previous_ends: Duration,
    lag_began: Option<Duration>,
    lag_ends: Duration,
    stale_frames: u8,
    /// The last turn in which clicks were swallowed, and how many.
    swallowed: (u64, u8),
    pop_up: Option<Rect>,
    pop_up_ends: Duration,
    origin: Point,
    pointer: Point,
    injector: FaultInjector,
    /// Made at the first capture, since a simulation on readings needs no pixels.
    screen: Option<Screen>,
}

/// The rows of one capture: the first of those below a tear, and which of the parts are old.
#[derive(Debug, Clone, Copy, Default)]
struct Exposure {
    tear: i32,
    old: [bool; 2],
}

impl Exposure {
    fn of<'a>(self, new: &'a Scene, old: &'a Scene, cover: Option<Rect>) -> Picture<'a> {
        let [upper, lower] = self.old.map(|is_old| if is_old { old } else { new });
        Picture {
            upper,
            lower,
            tear: self.tear,
            cover,
        }
    }
}

impl PracticeTable {
    /// Opens a table, and deals its first hand.
    pub fn new(options: Options) -> Result<PracticeTable, PracticeError> {
        let client = Client::new(&options)?;
        Ok(PracticeTable {
            shown: client.scene.clone(),
            previous: client.scene.clone(),
            client,
            previous_ends: Duration::ZERO,
            lag_began: None,
            lag_ends: Duration::ZERO,
            stale_frames: 0,
            swallowed: (0, 0),
            pop_up: None,
            pop_up_ends: Duration::ZERO,
            origin: Point::new(128, 90),
            pointer: SCREEN.center(),
            injector: FaultInjector::new(options.faults, options.seed),
            screen: None,
        })
    }

    /// Where the table's window is on the screen.
    pub fn area(&self) -> Rect {
        WINDOW.translated(self.origin.x, self.origin.y)
    }

    /// The true state, as a perfect eye would read it on a faultless screen. It is for tests: the
    /// bot sees only pixels.
    pub fn truth(&self) -> Reading {
        Picture::of(&self.client.scene).reading(self.client.theme, self.origin)
    }

    /// What a perfect eye would read on a capture of `area`, faults and all, with nothing drawn;
    /// `None` if it would not find the table there.
    pub fn perfect_look(&mut self, area: Rect) -> Result<Option<Reading>, DesktopError> {
        let exposure = self.expose()?;
        let picture = exposure.of(&self.shown, &self.previous, self.cover());
        let found = area.intersection(self.area()) == Some(self.area()) && !picture.hides(LOGO);
        Ok(found.then(|| picture.reading(self.client.theme, self.origin)))
    }

    /// How many hands the hero has been dealt.
    pub fn hero_hands(&self) -> u64 {
        self.client.room.hero_hands
    }

    /// The hero's true winnings, the hand in play aside.
    pub fn hero_net(&self) -> i64 {
        self.client.room.hero_net()
    }

    /// The log since the last call; empty unless [`Options::audited`].
    pub fn take_log(&mut self) -> Vec<Record> {
        let log = self.client.log.as_mut();
        log.map(std::mem::take).unwrap_or_default()
    }

    /// The pop-up, in the window's coordinates.
    fn cover(&self) -> Option<Rect> {
        let Point { x, y } = self.origin;
        self.pop_up.map(|area| area.translated(-x, -y))
    }

    fn is_lagging(&self) -> bool {
        self.client.now < self.lag_ends
    }

    fn refresh(&mut self) {
        if !self.is_lagging() && self.shown != self.client.scene {
            self.previous = std::mem::replace(&mut self.shown, self.client.scene.clone());
            self.previous_ends = self.lag_began.take().unwrap_or(self.client.now) + MAX_LAG;
        }
    }

    fn strikes(&mut self, fault: Fault) -> bool {
        let strikes = self.injector.strikes(fault);
        if strikes {
            self.client.note(Incident::Fault(fault));
        }
        strikes
    }

    /// The faults that a bot can notice by asking where the windows are.
    fn disturb_windows(&mut self) {
        if self.strikes(Fault::Move) {
            self.origin = self.injector.origin(SCREEN);
        }
        if self.client.now >= self.pop_up_ends + POP_UP_GAP && self.strikes(Fault::PopUp) {
            let (area, stay) = self.injector.pop_up(self.area());
            (self.pop_up, self.pop_up_ends) = (Some(area), self.client.now + stay);
        }
    }

    /// Brings about the faults of one capture.
    fn expose(&mut self) -> Result<Exposure, DesktopError> {
        self.disturb_windows();
        // Only here, and with no old picture left to show, so that every later capture has the bet.
        // After a swallowed click it would look just like a check that was taken, and then bet into.
        let clicked = self.swallowed.0 == self.client.room.turns && self.swallowed.1 > 0;
        if !clicked
            && !self.is_lagging()
            && self.injector.strikes(Fault::LateBet)
            && self.client.room.turn_check_into_bet(self.client.now)
        {
            self.client.note(Incident::Fault(Fault::LateBet));
            self.client.catch_up();
            self.refresh();
            self.previous = self.shown.clone();
        }
        if self.strikes(Fault::CaptureError) {
            return Err(DesktopError::Passing("the capture failed".to_owned()));
        }
        if self.stale_frames == 0 && self.strikes(Fault::StaleFrame) {
            self.stale_frames = self.injector.staleness();
        }
        if self.client.now > self.previous_ends {
            self.previous = self.shown.clone();
        }
        let mut exposure = Exposure::default();
        if self.stale_frames > 0 {
            self.stale_frames -= 1;
            exposure.old = [true; 2];
        } else if self.strikes(Fault::TornFrame) {
            let (tear, new_above) = self.injector.tear();
            (exposure.tear, exposure.old) = (tear, [!new_above, new_above]);
        }
        Ok(exposure)
    }

    /// Presses and releases a key in the table's window.
    pub fn press(&mut self, key: Key) -> Result<(), DesktopError> {
        self.client.press(key);
        self.refresh();
        Ok(())
    }

    fn swallows(&mut self) -> bool {
        let turn = self.client.room.turns;
        if self.swallowed.0 != turn {
            self.swallowed = (turn, 0);
        }
        let swallows = self.swallowed.1 < MOST_SWALLOWED && self.strikes(Fault::SwallowedClick);
        self.swallowed.1 += u8::from(swallows);
        swallows
    }

    /// When the screen next changes by itself.
    fn next_change(&self) -> Duration {
        let ends = [self.lag_ends, self.pop_up_ends].into_iter();
        ends.filter(|&end| end > self.client.now)
            .fold(self.client.next_change(), Duration::min)
    }
}

impl Desktop for PracticeTable {
    fn now(&self) -> Duration {
        self.client.now
    }

    fn sleep(&mut self, duration: Duration) {
        let until = self.client.now.saturating_add(duration);
        while self.client.now < until {
            let change = self.next_change();
            let next = change.min(until);
            if self.pop_up.is_some() {
                self.client.covered += next - self.client.now;
            }
            self.client.now = next;
            if next == change {
                self.pop_up = self.pop_up.filter(|_| next < self.pop_up_ends);
                self.client.catch_up();
                self.refresh();
            }
        }
    }

    fn idle(&mut self, at_most: Duration) {
        self.sleep(at_most.min(self.next_change() - self.client.now));
    }

    fn screen(&self) -> Rect {
        SCREEN
    }

    fn windows(&mut self) -> Result<Vec<Window>, DesktopError> {
        let window = |id, title: &str, area| Window {
            id,
            title: title.to_owned(),
            area,
            program: id.0,
            parent: None,
        };
        let pop_up = self.pop_up.map(|area| window(POP_UP_ID, "Updates", area));
        let table = window(TABLE_ID, WINDOW_TITLE, self.area());
        Ok(pop_up.into_iter().chain([table]).collect())
    }

    fn present(&mut self, _id: WindowId) -> Result<(), DesktopError> {
        // The window is always wholly on the screen, and a pop-up is always on top.
        Ok(())
    }

    fn capture(&mut self, area: Rect) -> Result<&RgbImage, DesktopError> {
        if area.intersection(SCREEN) != Some(area) {
            let why = "the area to capture is not on the screen";
            return Err(DesktopError::Passing(why.to_owned()));
        }
        let exposure = self.expose()?;
        let picture = exposure.of(&self.shown, &self.previous, self.cover());
        let theme = self.client.theme;
        let screen = self.screen.get_or_insert_with(|| Screen::new(theme));
        Ok(screen.capture(&picture, area.translated(-self.origin.x, -self.origin.y)))
    }

    fn pointer(&mut self) -> Result<Point, DesktopError> {
        Ok(self.pointer)
    }

    fn move_pointer(&mut self, point: Point) -> Result<(), DesktopError> {
        let x = point.x.clamp(0, SCREEN.right() - 1);
        self.pointer = Point::new(x, point.y.clamp(0, SCREEN.bottom() - 1));
        self.disturb_windows();
        Ok(())
    }

    fn click(&mut self) -> Result<(), DesktopError> {
        let Point { x, y } = self.pointer;
        let hit = match self.pop_up {
            Some(area) if area.contains(self.pointer) => Hit::PopUp,
            _ => self
                .client
                .hit(Point::new(x - self.origin.x, y - self.origin.y)),
        };
        let (doubled, swallowed) = (self.is_lagging(), self.swallows());
        self.client.note(Incident::Click {
            hit,
            doubled,
            swallowed,
        });
        if !swallowed {
            let is_button = matches!(hit, Hit::Control(kind) if kind != ControlKind::Amount);
            if is_button && !doubled && self.strikes(Fault::Lag) {
                self.lag_began = Some(self.client.now);
                self.lag_ends = self.client.now + self.injector.lag();
            }
            self.client.click(hit);
            self.refresh();
        }
        Ok(())
    }

    fn send_keys(&mut self, _id: WindowId, keys: &[Key]) -> Result<Delivery, DesktopError> {
        // A pop-up never takes the focus.
        keys.iter().try_for_each(|&key| self.press(key))?;
        Ok(Delivery::Sent)
    }
}
