//! The bot at a table that is covered, frozen or a network game.

use std::path::Path;
use std::time::Duration;

use image::{Rgb, RgbImage};
use railbird::unstable::autoplay::{
    Mode, PlayOptions, Remote, StartError, Tables, WindowError, play,
};
use railbird::unstable::calibrate::WindowCapture;
use railbird::unstable::desktop::{
    BLANK, Capture, Delivery, Desktop, DesktopError, Key, Point, Rect, Viewport, Window, WindowId,
};
use railbird::unstable::history::journal::{Stopped, Summary};
use railbird::unstable::practice::Options;
use railbird::unstable::vision::{Field, Profile};
use tempfile::TempDir;

use crate::audit::{Hit, Incident, Record};
use crate::faulty::FaultyTable;
use crate::harness::{Game, Level, Transcript};
use crate::table::open;

const SECRET: Rgb<u8> = Rgb([1, 2, 254]);
const OTHER: WindowId = WindowId(9);
const NETWORK_TITLE: &str = "Friday - PokerTH 2.1 - Die Open-Source Texas Holdem Engine";

#[derive(Debug, Clone, Copy, PartialEq)]
enum Trouble {
    /// A window over this part of the table, and whether it stays on top.
    Cover(Rect, bool),
    Freeze,
}

enum Input {
    Click(Point),
    Keys(Vec<Key>),
}

/// A practice table with one spell of trouble, in which its game and its clock stand still.
struct Troubled {
    table: FaultyTable,
    title: Option<&'static str>,
    /// The trouble, how long it lasts, and how many inputs come before it in the hero's first turn.
    planned: Option<(Trouble, Duration, usize)>,
    trouble: Option<(Trouble, Duration)>,
    /// False for a cover that has closed, and whose pixels are still there.
    lists_cover: bool,
    /// How many times longer than asked each wait is.
    haste: u32,
    now: Duration,
    inputs: usize,
    queue: Vec<Input>,
    frame: RgbImage,
}

impl Troubled {
    fn new(planned: Option<(Trouble, u64, usize)>) -> Troubled {
        Troubled {
            table: open(Options::default()),
            title: None,
            planned: planned.map(|(it, seconds, after)| (it, Duration::from_secs(seconds), after)),
            trouble: None,
            lists_cover: true,
            haste: 1,
            now: Duration::ZERO,
            inputs: 0,
            queue: Vec::new(),
            frame: RgbImage::default(),
        }
    }

    fn begin_if_due(&mut self) {
        let on_turn = self.table.truth().hero_turn == Field::Value(true);
        if let Some((trouble, time, _)) = self.planned.take_if(|it| on_turn && it.2 == self.inputs)
        {
            self.trouble = Some((trouble, self.now + time));
        }
    }

    fn cover(&self) -> Option<Rect> {
        let (Trouble::Cover(part, _), _) = self.trouble? else {
            return None;
        };
        Some(part.translated(self.table.area().x, self.table.area().y))
    }

    fn is_stopped(&self) -> bool {
        matches!(self.trouble, Some((Trouble::Freeze, _)))
    }

    fn send(&mut self, input: Input) {
        self.begin_if_due();
        self.inputs += 1;
        self.queue.push(input);
        self.deliver();
    }

    fn deliver(&mut self) {
        if self.is_stopped() {
            return;
        }
        let pointer = self.table.pointer().unwrap();
        for input in self.queue.drain(..) {
            match input {
                Input::Click(at) => self.table.move_pointer(at).and(self.table.click()).unwrap(),
                Input::Keys(keys) => keys.iter().for_each(|&it| self.table.press(it).unwrap()),
            }
        }
        self.table.move_pointer(pointer).unwrap();
    }

    fn play(&mut self, options: &PlayOptions) -> Result<Summary, StartError> {
        play(
            self,
            options,
            &Remote::default(),
            &mut Transcript::default(),
        )
    }

    /// The hero's actions, and every click that was not on a live control.
    fn actions(&mut self) -> Vec<Incident> {
        let incidents = self.table.take_log().into_iter();
        let incidents = incidents.map(|Record { incident, .. }| incident);
        let is_plain = |it: &Incident| {
            matches!(
                it,
                Incident::Click {
                    hit: Hit::Control(_),
                    ..
                }
            )
        };
        incidents.filter(|it| !is_plain(it)).collect()
    }
}

impl Desktop for Troubled {
    fn now(&self) -> Duration {
        self.now
    }

    fn sleep(&mut self, duration: Duration) {
        self.now += duration * self.haste;
        if self.trouble.is_none() {
            self.table.sleep(duration);
        }
        self.trouble = self.trouble.filter(|&(_, end)| self.now < end);
        self.deliver();
        if matches!(self.planned, Some((Trouble::Cover(..), ..))) {
            self.begin_if_due();
        }
    }

    fn screen(&self) -> Rect {
        self.table.screen()
    }

    fn windows(&mut self) -> Result<Vec<Window>, DesktopError> {
        let mut table = self.table.windows()?.remove(0);
        table.title = self.title.map_or(table.title, str::to_owned);
        let cover = self
            .cover()
            .filter(|_| self.lists_cover)
            .map(|area| Window {
                id: OTHER,
                title: "Mail".to_owned(),
                area,
                program: OTHER.0,
                parent: None,
            });
        Ok(cover.into_iter().chain([table]).collect())
    }

    fn is_frozen(&mut self, _: WindowId) -> Result<bool, DesktopError> {
        Ok(self.is_stopped())
    }

    fn present(&mut self, _: WindowId) -> Result<(), DesktopError> {
        (self.trouble).take_if(|it| matches!(it.0, Trouble::Cover(_, false)));
        Ok(())
    }

    /// All that is not the table shows [`SECRET`].
    fn capture(&mut self, area: Rect) -> Result<&RgbImage, DesktopError> {
        self.frame.clone_from(self.table.capture(area)?);
        let cover = self.cover().and_then(|it| it.intersection(area));
        for part in area.without(self.table.area()).chain(cover) {
            let secret = RgbImage::from_pixel(part.width, part.height, SECRET);
            let (x, y) = (part.x - area.x, part.y - area.y);
            image::imageops::replace(&mut self.frame, &secret, x.into(), y.into());
        }
        Ok(&self.frame)
    }

    fn pointer(&mut self) -> Result<Point, DesktopError> {
        self.table.pointer()
    }

    fn move_pointer(&mut self, point: Point) -> Result<(), DesktopError> {
        self.table.move_pointer(point)
    }

    fn click(&mut self) -> Result<(), DesktopError> {
        let at = self.table.pointer()?;
        assert!(!self.cover().is_some_and(|cover| cover.contains(at)));
        self.send(Input::Click(at));
        Ok(())
    }

    fn send_keys(&mut self, _: WindowId, keys: &[Key]) -> Result<Delivery, DesktopError> {
        self.send(Input::Keys(keys.to_vec()));
        Ok(Delivery::Sent)
    }
}

/// Two hands, whose first turn is a raise.
fn options(has_window: bool) -> PlayOptions {
    let mut game = Game::new(Options::default(), Level::Pixels, 2);
    game.strategy = "maniac";
    let mut profile = Profile::load("practice").unwrap();
    profile.play.window = profile.play.window.filter(|_| has_window);
    PlayOptions {
        profile: profile.into(),
        ..game.options()
    }
}

fn assert_no_difference(troubles: impl IntoIterator<Item = (Trouble, u64, usize)>) {
    let options = options(true);
    let actions = |planned| {
        let mut desktop = Troubled::new(planned);
        let summary = desktop.play(&options).unwrap();
        assert_eq!(summary.stopped, Stopped::Hands, "{planned:?}");
        assert_eq!(desktop.planned, None);
        desktop.actions()
    };
    let usual = actions(None);
    for trouble in troubles {
        assert!(actions(Some(trouble)) == usual, "{trouble:?}");
    }
}

/// The top, middle and bottom of the table.
fn thirds() -> [Rect; 3] {
    let Rect { width, height, .. } = Troubled::new(None).table.area();
    [0, 1, 2].map(|at| Rect::new(100, (at * height / 3) as i32, width - 100, height / 3))
}

#[test]
fn a_cover_is_lifted_or_waited_out() {
    let lifted = thirds().map(|part| (Trouble::Cover(part, false), 3600, 0));
    let waited_out = thirds().map(|part| (Trouble::Cover(part, true), 20, 0));
    assert_no_difference(lifted.into_iter().chain(waited_out.into_iter().skip(1)));
}

#[test]
fn a_freeze_is_waited_out_before_the_typing_and_before_the_click() {
    assert_no_difference([0, 1, 2].map(|inputs| (Trouble::Freeze, 20, inputs)));
}

#[test]
fn a_client_that_stays_frozen_ends_play_with_one_click_sent() {
    let mut desktop = Troubled::new(Some((Trouble::Freeze, 3600, 2)));
    let summary = desktop.play(&options(true)).unwrap();
    assert_eq!(
        (summary.stopped, desktop.queue.len()),
        (Stopped::NoEffect, 1)
    );
    assert_eq!(desktop.now.as_secs(), 30 + desktop.table.now().as_secs());
}

fn pictures(folder: &Path) -> Vec<RgbImage> {
    let files = walkdir::WalkDir::new(folder)
        .into_iter()
        .map(Result::unwrap);
    let files = files.filter(|it| it.path().extension().is_some_and(|it| it == "png"));
    files
        .map(|it| image::open(it.path()).unwrap().into_rgb8())
        .collect()
}

fn is_blanked(picture: &RgbImage) -> bool {
    assert!(picture.pixels().all(|pixel| *pixel != SECRET));
    picture.pixels().any(|pixel| *pixel == BLANK)
}

#[test]
fn nothing_of_another_window_is_saved() {
    let corner = Rect::new(-20, -20, 40, 40);
    for has_window in [true, false] {
        for (part, stopped) in [(thirds()[1], Stopped::TableLost), (corner, Stopped::Hands)] {
            let folder = TempDir::new().unwrap();
            let mut options = options(has_window);
            options.record = Some((folder.path().to_owned(), u64::MAX));
            let mut desktop = Troubled::new(Some((Trouble::Cover(part, true), 40, 0)));
            assert_eq!(desktop.play(&options).unwrap().stopped, stopped);
            let saved = pictures(folder.path());
            assert!(saved.iter().filter(|it| is_blanked(it)).count() > 0);
        }
    }
}

#[test]
fn a_screen_on_which_no_table_is_found_is_not_saved() {
    let (folder, mut options) = (TempDir::new().unwrap(), options(false));
    options.record = Some((folder.path().to_owned(), u64::MAX));
    let mut desktop = Troubled::new(None);
    let all = Trouble::Cover(Rect::new(0, 0, 2000, 2000), true);
    desktop.trouble = Some((all, Duration::MAX));
    // Searches are slow, and two or three are enough.
    desktop.haste = 400;
    assert_eq!(desktop.play(&options).unwrap().stopped, Stopped::TableLost);
    assert!(pictures(folder.path()).is_empty());
}

#[test]
fn calibration_captures_nothing_of_another_window() {
    let mut desktop = Troubled::new(None);
    desktop.trouble = Some((Trouble::Cover(thirds()[1], true), Duration::MAX));
    let mut capture = WindowCapture::new(Box::new(desktop), "practice").unwrap();
    assert!(is_blanked(&capture.shoot().unwrap()));
}

#[test]
fn what_a_cover_leaves_behind_is_not_saved_until_the_client_draws_again() {
    let (mut desktop, mut capture) = (Troubled::new(None), Capture::default());
    let (id, area) = (desktop.windows().unwrap()[0].id, desktop.table.area());
    let mut shows_blank = |desktop: &mut Troubled| {
        let viewport = Viewport::new(desktop, Some(id), area).unwrap();
        capture.take(desktop, &viewport, area).unwrap();
        is_blanked(capture.own().unwrap())
    };
    desktop.trouble = Some((Trouble::Cover(thirds()[1], true), Duration::MAX));
    assert!(shows_blank(&mut desktop));
    desktop.lists_cover = false;
    assert!(shows_blank(&mut desktop));
    desktop.trouble = None;
    assert!(!shows_blank(&mut desktop));
}

#[test]
fn a_network_game_is_refused_under_any_profile() {
    for (pick, mode) in [
        (None, Mode::Play),
        (None, Mode::Watch),
        (Some("Friday"), Mode::Play),
    ] {
        let mut desktop = Troubled::new(None);
        desktop.title = Some(NETWORK_TITLE);
        let mut options = PlayOptions {
            mode,
            tables: Tables::Named(pick.into_iter().map(str::to_owned).collect()),
            ..options(false)
        };
        let refusal = desktop.play(&options).unwrap_err();
        assert!(matches!(
            refusal,
            StartError::Window(WindowError::NetworkGame(_))
        ));
        assert!(!refusal.is_fault() && desktop.inputs == 0);
        (options.private_game, options.mode) = (true, Mode::Play);
        assert_eq!(desktop.play(&options).unwrap().stopped, Stopped::Hands);
    }
}
