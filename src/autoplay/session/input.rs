//! Works the pointer and keyboard, and refuses whenever the input might reach the wrong place.

use std::time::Duration;

use super::dialogs::GameChange;
use super::failure::{Failure, Halt};
use super::window::TableWindow;
use crate::autoplay::turn::Command;
use crate::desktop::{Delivery, Desktop, DesktopError, Key, Lock, Shortcut, WindowId};
use crate::history::journal::Stopped;
use crate::vision::{ControlKind, Point, Profile, Rect};

/// Keys can overtake a click, so a field is given this long to take the focus.
const FOCUS_PAUSE: Duration = Duration::from_millis(15);
/// The time for a menu or a raised window to appear.
const MENU_PAUSE: Duration = Duration::from_millis(120);
/// How often the focus is taken back for one set of keys.
const FOCUS_TRIES: u32 = 4;
/// Raising the table rests on no frame, so it can wait this long for another bot's input.
const RAISE_PATIENCE: Duration = Duration::from_millis(500);
/// A pointer this near its mark has arrived, and one this near two edges is in a corner.
const POINTER_SLACK: u32 = 2;

/// Input that a table asks for.
#[derive(Debug)]
pub enum InputRequest {
    /// Bring its window to the front, and onto the screen.
    Raise,
    /// Press these keys in this dialog.
    Answer(WindowId, Vec<Shortcut>),
    /// Carry out the state machine's command, if things are still where they were.
    Play(Command, FrameGeometry),
}

/// Where things were in the frame that a command rests on.
#[derive(Debug, Clone, Copy)]
pub struct FrameGeometry {
    pub window: Rect,
    pub table: Rect,
}

/// The program that shows a table, as far as input is concerned.
#[derive(Default)]
pub struct InputTarget {
    pub window: TableWindow,
    /// The change of game that the bot has asked for, until the hero has cards again.
    pub change: Option<GameChange>,
    /// Whether keys were kept back, as another window had the focus.
    pub keys_withheld: bool,
}

/// Watches for the user's signal to stop: the pointer in a corner of the screen.
pub struct CornerStop {
    /// Where the pointer was at the start, until it first moves: lying in a corner then is no signal.
    resting: Option<Point>,
}

impl CornerStop {
    pub fn new(desktop: &mut dyn Desktop) -> CornerStop {
        let resting = desktop.pointer().ok();
        CornerStop { resting }
    }

    pub fn is_given(&mut self, desktop: &mut dyn Desktop) -> bool {
        let Ok(pointer) = desktop.pointer() else {
            return false;
        };
        self.resting = self.resting.filter(|&resting| resting == pointer);
        let screen = desktop.screen();
        let at_edge = |at: i32, first: i32, end: i32| {
            at.abs_diff(first).min(at.abs_diff(end - 1)) <= POINTER_SLACK
        };
        self.resting.is_none()
            && at_edge(pointer.x, screen.x, screen.right())
            && at_edge(pointer.y, screen.y, screen.bottom())
    }
}

/// The pointer and keyboard, lent to one client for one request.
pub struct Input<'a> {
    pub desktop: &'a mut dyn Desktop,
    pub corner: &'a mut CornerStop,
    pub client: &'a mut InputTarget,
    pub profile: &'a Profile,
}

impl Input<'_> {
    /// Carries out `request` while no other bot may use the pointer or keyboard. Input that rests
    /// on a frame does not wait for its turn, since the frame would go stale.
    pub fn send(mut self, request: &InputRequest) -> Result<(), Failure> {
        self.desktop.take_input(match request {
            InputRequest::Raise => RAISE_PATIENCE,
            _ => Duration::ZERO,
        })?;
        let outcome = match request {
            InputRequest::Raise => self.raise(self.client.window.id()),
            InputRequest::Answer(dialog, keys) => self.answer(*dialog, keys),
            InputRequest::Play(command, at) => self.play(command, *at),
        };
        // This fails only with the display, and a click that has gone out must still be counted.
        let _ = self.desktop.unlock(Lock::Input);
        outcome
    }

    fn raise(&mut self, window: Option<WindowId>) -> Result<(), Failure> {
        Ok(window.map_or(Ok(()), |id| self.desktop.present(id))?)
    }

    fn answer(&mut self, dialog: WindowId, keys: &[Shortcut]) -> Result<(), Failure> {
        let sent = self.work_menu(Some(dialog), keys);
        if let Some(change) = &mut self.client.change {
            change.answered(dialog, self.desktop.now() + self.profile.play.max_lag);
        }
        sent
    }

    fn play(&mut self, command: &Command, at: FrameGeometry) -> Result<(), Failure> {
        let play = &self.profile.play;
        match *command {
            Command::Click(control) => {
                if control.kind == ControlKind::NewGame {
                    self.expect_dialogs()?;
                }
                self.reach(at, control.area.center())?;
                self.desktop.click()?;
                // The click has gone out, and must be counted whatever becomes of the pointer.
                let _ = self.park(at);
            }
            Command::Type(field, amount) => {
                self.reach(at, field.area.center())?;
                self.desktop.click()?;
                self.desktop.sleep(FOCUS_PAUSE);
                let table = self.check_place(at, field.area.center())?;
                let mut keys = vec![Key::SelectAll];
                keys.extend(self.profile.typed_amount(amount).chars().map(Key::Char));
                self.press(table, &keys)?;
                self.park(at)?;
            }
            Command::Drag(from, to) => {
                self.reach(at, from)?;
                let inside = to.x.clamp(at.window.x, at.window.right() - 1);
                self.desktop.drag_to(Point::new(inside, to.y))?;
                let _ = self.park(at);
            }
            Command::LeaveGame => {
                let table = self.reach(at, self.park_point(at))?;
                self.expect_dialogs()?;
                match table.filter(|_| play.close_to_leave) {
                    Some(table) => self.desktop.close(table)?,
                    None => self.work_menu(table, &play.leave_game)?,
                }
            }
            Command::Settle(_) | Command::Idle | Command::Decide(_) => {}
        }
        Ok(())
    }

    /// The bot is about to ask for the next game.
    fn expect_dialogs(&mut self) -> Result<(), Failure> {
        if self.client.window.is_network_game() {
            // The host's leaving would end the game for everyone.
            let why = "the game is over for the bot, which neither leaves a network game nor starts the next";
            return Err(Failure::Final(Halt(Stopped::GameOver, Some(why.into()))));
        }
        if !self.profile.play.dialogs.is_empty() {
            let windows = self.desktop.windows()?;
            self.client.change = Some(GameChange::new(self.desktop.now(), &windows));
        }
        Ok(())
    }

    /// Raises `window` and presses `keys` there, each after a pause for what the last one opened.
    fn work_menu(&mut self, window: Option<WindowId>, keys: &[Shortcut]) -> Result<(), Failure> {
        self.raise(window)?;
        keys.iter().try_for_each(|&key| {
            self.desktop.sleep(MENU_PAUSE);
            self.press(window, &[Key::Shortcut(key)])
        })
    }

    /// Sends `keys` to `window` and to no other, taking the focus back if another has it.
    fn press(&mut self, window: Option<WindowId>, keys: &[Key]) -> Result<(), Failure> {
        let id = window.ok_or("the table is in no window that takes keys")?;
        for tried in 0..FOCUS_TRIES {
            if self.desktop.send_keys(id, keys)? == Delivery::Sent {
                return Ok(());
            }
            if self.desktop.window(id)?.is_none() {
                break;
            }
            self.client.keys_withheld = true;
            self.desktop.present(id)?;
            self.desktop.sleep(FOCUS_PAUSE * tried);
        }
        Err("another window keeps the keyboard".into())
    }

    /// Puts the pointer on `point`, with the table on top there and where it was. Gives its window.
    fn reach(&mut self, at: FrameGeometry, point: Point) -> Result<Option<WindowId>, Failure> {
        self.check_on_top(point)?;
        self.client.window.check(self.desktop)?;
        self.desktop.move_pointer(point)?;
        self.check_place(at, point)
    }

    fn check_place(
        &mut self,
        at: FrameGeometry,
        point: Point,
    ) -> Result<Option<WindowId>, Failure> {
        if self.client.window.area(self.desktop)? != Some(at.window) {
            return Err("the window keeps moving".into());
        }
        let table = self.check_on_top(point)?;
        let pointer = self.desktop.pointer()?;
        if pointer.x.abs_diff(point.x).max(pointer.y.abs_diff(point.y)) > POINTER_SLACK {
            return Err("the pointer does not arrive on the button".into());
        }
        Ok(table)
    }

    fn check_on_top(&mut self, point: Point) -> Result<Option<WindowId>, Failure> {
        let table = self.client.window.id();
        if self.desktop.window_at(point)? != table {
            return Err("another window covers the button".into());
        }
        Ok(table)
    }

    fn park_point(&self, FrameGeometry { table, .. }: FrameGeometry) -> Point {
        let [across, down] = (self.profile.play.park).map(|percent| u32::from(percent.min(99)));
        Point::new(
            table.x + (table.width * across / 100) as i32,
            table.y + (table.height * down / 100) as i32,
        )
    }

    /// Takes the pointer off a button, so that the button is drawn plain again.
    fn park(&mut self, at: FrameGeometry) -> Result<(), DesktopError> {
        // The user may be on the way out: a pointer in a corner stays there.
        if self.corner.is_given(self.desktop) {
            return Ok(());
        }
        self.desktop.move_pointer(self.park_point(at))
    }
}
