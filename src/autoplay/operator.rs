//! Works the pointer and keyboard, and refuses whenever the input might reach the wrong place.

use std::time::Duration;

use super::window::{TableWindow, has_title};
use crate::desktop::{Desktop, DesktopError, Key, WindowId};
use crate::vision::profile::{PlaySettings, Shortcut};
use crate::vision::{Point, Rect};

/// Keys can overtake a click, so a field is given this long to take the focus.
const FOCUS_PAUSE: Duration = Duration::from_millis(15);
/// The time for a menu or a raised window to appear.
const MENU_PAUSE: Duration = Duration::from_millis(120);
/// For this long after asking for the next game, the profile's dialogs are answered.
const DIALOG_TIME: Duration = Duration::from_secs(20);
/// A pointer this near its mark has arrived, and one this near two edges is in a corner.
const POINTER_SLACK: u32 = 2;

/// Where things were in the frame that a command rests on.
#[derive(Debug, Clone, Copy)]
pub(super) struct Layout {
    pub window: Rect,
    pub table: Rect,
}

/// Why input was not sent.
#[derive(Debug)]
pub(super) enum Refusal {
    Unsafe(&'static str),
    Desktop(DesktopError),
}

impl From<DesktopError> for Refusal {
    fn from(error: DesktopError) -> Refusal {
        Refusal::Desktop(error)
    }
}

/// A change of game that is under way.
#[derive(Debug)]
struct Change {
    until: Duration,
    /// Windows that were there before, which the bot did not cause.
    bystanders: Vec<WindowId>,
    /// The dialog last answered, and when it may be answered again.
    answered: Option<(WindowId, Duration)>,
}

#[derive(Debug)]
pub(super) struct Operator {
    pub window: TableWindow,
    play: PlaySettings,
    change: Option<Change>,
    /// Where the pointer was at the start, until it first moves: lying in a corner then is no signal.
    resting: Option<Point>,
}

impl Operator {
    pub fn new<D: Desktop + ?Sized>(
        desktop: &mut D,
        window: TableWindow,
        play: PlaySettings,
    ) -> Operator {
        Operator {
            window,
            play,
            change: None,
            resting: desktop.pointer().ok(),
        }
    }

    /// Whether the user has put the pointer in a corner of the screen.
    pub fn in_corner<D: Desktop + ?Sized>(&mut self, desktop: &mut D) -> bool {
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

    /// Brings the table's window to the front, and onto the screen.
    pub fn present<D: Desktop + ?Sized>(&self, desktop: &mut D) -> Result<(), DesktopError> {
        self.window.id().map_or(Ok(()), |id| desktop.present(id))
    }

    /// Clicks the middle of `area`, and takes the pointer off it so that it is drawn plain again.
    pub fn click<D: Desktop + ?Sized>(
        &mut self,
        desktop: &mut D,
        layout: Layout,
        area: Rect,
    ) -> Result<(), Refusal> {
        self.reach(desktop, layout, area.center())?;
        desktop.click()?;
        // The click has gone out, and must be counted whatever becomes of the pointer.
        let _ = self.park(desktop, layout);
        Ok(())
    }

    /// Replaces the text of the field at `area`.
    pub fn fill<D: Desktop + ?Sized>(
        &mut self,
        desktop: &mut D,
        layout: Layout,
        area: Rect,
        text: &str,
    ) -> Result<(), Refusal> {
        self.reach(desktop, layout, area.center())?;
        desktop.click()?;
        desktop.sleep(FOCUS_PAUSE);
        self.check_place(desktop, layout, area.center())?;
        for key in [Key::SelectAll]
            .into_iter()
            .chain(text.chars().map(Key::Char))
        {
            desktop.press(key)?;
        }
        Ok(self.park(desktop, layout)?)
    }

    /// Presses the keys that leave the game.
    pub fn leave_game<D: Desktop + ?Sized>(
        &mut self,
        desktop: &mut D,
        layout: Layout,
    ) -> Result<(), Refusal> {
        let park = self.park_point(layout);
        self.reach(desktop, layout, park)?;
        self.expect_dialogs(desktop)?;
        self.present(desktop)?;
        Ok(press_all(desktop, &self.play.leave_game)?)
    }

    /// The bot is about to ask for the next game.
    pub fn expect_dialogs<D: Desktop + ?Sized>(
        &mut self,
        desktop: &mut D,
    ) -> Result<(), DesktopError> {
        if !self.play.dialogs.is_empty() {
            let bystanders = desktop.windows()?.iter().map(|window| window.id).collect();
            self.change = Some(Change {
                until: desktop.now() + DIALOG_TIME,
                bystanders,
                answered: None,
            });
        }
        Ok(())
    }

    /// The hero has cards again.
    pub fn game_began(&mut self) {
        self.change = None;
    }

    /// Answers a dialog that has come up on the way to the next game, if there is one.
    pub fn answer_dialogs<D: Desktop + ?Sized>(
        &mut self,
        desktop: &mut D,
    ) -> Result<(), DesktopError> {
        let now = desktop.now();
        let Some(change) = self.change.as_mut().filter(|change| now < change.until) else {
            return Ok(());
        };
        let mut windows = desktop.windows()?;
        let table = self.play.window.as_ref();
        windows.retain(|window| {
            !change.bystanders.contains(&window.id)
                && !table.is_some_and(|title| has_title(window, title))
        });
        // By the profile's order, since a dialog may open under the window that it blocks.
        let open = self.play.dialogs.iter().find_map(|dialog| {
            let window = windows
                .iter()
                .find(|window| has_title(window, &dialog.window))?;
            Some((dialog, window))
        });
        let Some((dialog, window)) = open else {
            return Ok(());
        };
        if change
            .answered
            .is_some_and(|(id, again)| id == window.id && now < again)
        {
            return Ok(());
        }
        desktop.present(window.id)?;
        if desktop.window_at(window.area.center())? == Some(window.id) {
            press_all(desktop, &dialog.keys)?;
            change.answered = Some((window.id, desktop.now() + self.play.max_lag));
        }
        Ok(())
    }

    /// Puts the pointer on `point`, with the table on top there and where it was.
    fn reach<D: Desktop + ?Sized>(
        &mut self,
        desktop: &mut D,
        layout: Layout,
        point: Point,
    ) -> Result<(), Refusal> {
        self.check_on_top(desktop, layout, point)?;
        desktop.move_pointer(point)?;
        self.check_place(desktop, layout, point)
    }

    fn check_place<D: Desktop + ?Sized>(
        &mut self,
        desktop: &mut D,
        layout: Layout,
        point: Point,
    ) -> Result<(), Refusal> {
        if self.window.area(desktop)? != Some(layout.window) {
            return Err(Refusal::Unsafe("the window keeps moving"));
        }
        self.check_on_top(desktop, layout, point)?;
        let pointer = desktop.pointer()?;
        if pointer.x.abs_diff(point.x).max(pointer.y.abs_diff(point.y)) > POINTER_SLACK {
            return Err(Refusal::Unsafe("the pointer does not arrive on the button"));
        }
        Ok(())
    }

    fn check_on_top<D: Desktop + ?Sized>(
        &self,
        desktop: &mut D,
        layout: Layout,
        point: Point,
    ) -> Result<(), Refusal> {
        // With no window to go by, the one that holds the middle of the table is taken for it.
        let table = match self.window.id() {
            Some(id) => Some(id),
            None => desktop.window_at(layout.table.center())?,
        };
        if desktop.window_at(point)? != table {
            return Err(Refusal::Unsafe("another window covers the button"));
        }
        Ok(())
    }

    fn park_point(&self, layout: Layout) -> Point {
        let [across, down] = self.play.park.map(|percent| u32::from(percent.min(99)));
        let table = layout.table;
        Point::new(
            table.x + (table.width * across / 100) as i32,
            table.y + (table.height * down / 100) as i32,
        )
    }

    fn park<D: Desktop + ?Sized>(
        &mut self,
        desktop: &mut D,
        layout: Layout,
    ) -> Result<(), DesktopError> {
        // The user may be on the way out: a pointer in a corner stays there.
        if self.in_corner(desktop) {
            return Ok(());
        }
        desktop.move_pointer(self.park_point(layout))
    }
}

fn press_all<D: Desktop + ?Sized>(desktop: &mut D, keys: &[Shortcut]) -> Result<(), DesktopError> {
    keys.iter().try_for_each(|&key| {
        desktop.sleep(MENU_PAUSE);
        desktop.press(Key::Shortcut(key))
    })
}
