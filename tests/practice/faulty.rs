//! The practice table's client on a desktop that has faults, and that logs what the hero does.

use std::time::Duration;

use image::{Rgb, RgbImage, imageops};
use railbird::unstable::desktop::{Delivery, Desktop, DesktopError, Key, Window, WindowId};
use railbird::unstable::game::{ActionKind, Chips, Event};
use railbird::unstable::practice::art::{Painter, copy};
use railbird::unstable::practice::layout::{LOGO, SCREEN, WINDOW};
use railbird::unstable::practice::{
    Cause, Client, Face, Options, PracticeError, Scene, WINDOW_TITLE,
};
use railbird::unstable::vision::{ControlKind, Point, Reading, Rect};

use crate::audit::{Hit, Incident, Record};
use crate::injector::{Fault, FaultInjector, Faults, MAX_LAG};
use crate::truth::{ORIGIN, Picture};

const WALLPAPER: Rgb<u8> = Rgb([0x5C, 0x7A, 0x8C]);
const POP_UP: Rgb<u8> = Rgb([0xE9, 0xE9, 0xEC]);
const TABLE_ID: WindowId = WindowId(1);
const POP_UP_ID: WindowId = WindowId(2);
/// A turn is long enough to retry this many swallowed clicks, so no more are swallowed.
const MOST_SWALLOWED: u8 = 2;
/// The quiet between two pop-ups, so that they never add up to a table lost for good.
const POP_UP_GAP: Duration = Duration::from_secs(5);

pub struct FaultyTable {
    client: Client,
    log: Vec<Record>,
    /// The hero's latest turn, and for how much of it the table has been covered.
    covered: (u64, Duration),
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
    painter: Option<Painter>,
    frame: RgbImage,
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

impl FaultyTable {
    /// Opens a table, and deals its first hand.
    pub fn new(options: Options, faults: Faults) -> Result<FaultyTable, PracticeError> {
        let mut client = Client::new(&options)?;
        client.log = Some(Vec::new());
        Ok(FaultyTable {
            shown: client.scene.clone(),
            previous: client.scene.clone(),
            covered: (client.room.turns, Duration::ZERO),
            client,
            log: Vec::new(),
            previous_ends: Duration::ZERO,
            lag_began: None,
            lag_ends: Duration::ZERO,
            stale_frames: 0,
            swallowed: (0, 0),
            pop_up: None,
            pop_up_ends: Duration::ZERO,
            origin: ORIGIN,
            pointer: SCREEN.center(),
            injector: FaultInjector::new(faults, options.seed),
            painter: None,
            frame: RgbImage::default(),
        })
    }

    /// Where the table's window is on the screen.
    pub fn area(&self) -> Rect {
        WINDOW.translated(self.origin.x, self.origin.y)
    }

    /// The true state, as a perfect eye would read it on a faultless screen.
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

    /// The log since the last call.
    pub fn take_log(&mut self) -> Vec<Record> {
        std::mem::take(&mut self.log)
    }

    fn note(&mut self, incident: Incident) {
        let (at, hand) = (self.client.now, self.client.room.number);
        self.log.push(Record { at, hand, incident });
    }

    /// Logs the hero's actions that the client has played since the last call.
    fn note_actions(&mut self) {
        for played in self.client.log.replace(Vec::new()).unwrap() {
            let (added, cause) = (played.turn.added(played.action), played.cause);
            let before = Picture::of(&played.offered).reading(self.client.theme, Point::default());
            let acted = Incident::Acted {
                action: match added == played.turn.stack {
                    true => ActionKind::AllIn,
                    false => played.action.kind(),
                },
                added,
                cause,
                before: Box::new(before),
            };
            let timed_out = (cause == Cause::Clock).then_some(Incident::TimedOut {
                covered: self.covered.1,
            });
            let (at, hand) = (self.client.now, played.offered.hand);
            let incidents = timed_out.into_iter().chain([acted]);
            self.log
                .extend(incidents.map(|incident| Record { at, hand, incident }));
        }
        if self.covered.0 != self.client.room.turns {
            self.covered = (self.client.room.turns, Duration::ZERO);
        }
    }

    /// Takes back the check that gave the hero a free turn, and makes it a bet, if there was one.
    fn turn_check_into_bet(&mut self) -> bool {
        let room = &mut self.client.room;
        let Some(hand) = room.hand.as_ref().filter(|_| room.is_hero_turn()) else {
            return false;
        };
        let Some((before, Event::Acted(last))) = hand.moments().pop() else {
            return false;
        };
        if last.kind != ActionKind::Check {
            return false;
        }
        let bettor = before.spot().unwrap();
        let bet = bettor.raise_by(Chips(bettor.pot.0 / 2));
        if bet.kind() == ActionKind::Check {
            return false;
        }
        room.hand = Some(before);
        room.act(self.client.now, bet);
        true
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
        self.note_actions();
        if !self.is_lagging() && self.shown != self.client.scene {
            self.previous = std::mem::replace(&mut self.shown, self.client.scene.clone());
            self.previous_ends = self.lag_began.take().unwrap_or(self.client.now) + MAX_LAG;
        }
    }

    fn strikes(&mut self, fault: Fault) -> bool {
        let strikes = self.injector.strikes(fault);
        if strikes {
            self.note(Incident::Fault(fault));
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
            && self.turn_check_into_bet()
        {
            self.note(Incident::Fault(Fault::LateBet));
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

impl Desktop for FaultyTable {
    fn now(&self) -> Duration {
        self.client.now
    }

    fn sleep(&mut self, duration: Duration) {
        let until = self.client.now.saturating_add(duration);
        while self.client.now < until {
            let change = self.next_change();
            let next = change.min(until);
            if self.pop_up.is_some() {
                self.covered.1 += next - self.client.now;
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
        let (theme, window) = (self.client.theme, self.area());
        let painter = self.painter.get_or_insert_with(|| Painter::new(theme));
        if area == window && picture.tear == 0 && picture.cover.is_none() {
            return Ok(painter.paint(picture.lower));
        }
        self.frame = RgbImage::from_pixel(area.width, area.height, WALLPAPER);
        let (across, tear) = ([window.x, window.right()], window.y + picture.tear);
        for (scene, rows) in [
            (picture.upper, [window.y, tear]),
            (picture.lower, [tear, window.bottom()]),
        ] {
            if let Some(part) = Rect::between(across, rows).intersection(area) {
                let from = part.translated(-window.x, -window.y);
                let to = Point::new(part.x - area.x, part.y - area.y);
                copy(painter.paint(scene), from, &mut self.frame, to);
            }
        }
        if let Some(cover) = self.pop_up {
            let pop_up = RgbImage::from_pixel(cover.width, cover.height, POP_UP);
            let (x, y) = (cover.x - area.x, cover.y - area.y);
            imageops::replace(&mut self.frame, &pop_up, x.into(), y.into());
        }
        Ok(&self.frame)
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
        let is_covered = self.pop_up.is_some_and(|area| area.contains(self.pointer));
        let point = Point::new(x - self.origin.x, y - self.origin.y);
        let target = self.client.scene.target_at(point).filter(|_| !is_covered);
        let hit = match target {
            Some(Face::Live(kind)) => Hit::Control(kind),
            Some(Face::Ahead(pre_action, _)) => Hit::PreAction(pre_action),
            None if is_covered => Hit::PopUp,
            None => Hit::Nothing,
        };
        let (doubled, swallowed) = (self.is_lagging(), self.swallows());
        self.note(Incident::Click {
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
            self.client.click(target);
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
