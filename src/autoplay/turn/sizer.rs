//! Sets the size of a bet with whatever the client has, and reads it back after every move.

use std::time::Duration;

use super::command::Command;
use super::slider::SliderSearch;
use crate::game::Chips;
use crate::vision::profile::seek::SLIDER_GRIP;
use crate::vision::{Control, ControlKind, Point, Reading};

/// The least time that a move gets to show, before the search goes on as if it had changed nothing.
const SHOWING_LIMIT: Duration = Duration::from_millis(500);

/// A slider shows other sizes on its way, so one counts only once it has stayed for this long.
const DRAG_REST: Duration = Duration::from_millis(150);

/// How many pixels further a slider is dragged when its size cannot be read.
const NUDGE: i32 = 2;

/// What the size of a bet needs next.
pub enum SizingStep {
    /// Nothing: the client shows this, which is as near as it goes.
    Set(Chips),
    Move(Command),
    /// Another look, for the last move to show.
    Look,
    /// No size can be read, or nothing sets one.
    Stuck,
}

/// The search for one size. All amounts are as the client shows them.
#[derive(Debug, Clone, Default)]
pub struct BetSizer {
    wanted: Chips,
    /// The size of all in.
    most: Chips,
    /// Each move so far, with the size that it gave.
    tried: Vec<(Command, Chips)>,
    /// The size before any move, and at the last look.
    first: Option<Chips>,
    seen: Option<Chips>,
    /// When the size last changed.
    changed_at: Duration,
    /// The move that has yet to show, and when it went out.
    pending: Option<(Command, Duration)>,
    /// The longest that a move has taken to show.
    slowest: Duration,
    /// When the latest move went out, if it or an earlier one has seemed to change nothing.
    unproved_since: Option<Duration>,
    /// The size that the search ended at.
    set: Option<Chips>,
}

/// Whether anything in `reading` sets the size of a bet freely, or nearly so.
pub fn is_adjustable(reading: &Reading) -> bool {
    let kinds = [ControlKind::Amount, ControlKind::Slider, ControlKind::More];
    kinds.iter().any(|&kind| reading.control(kind).is_some())
}

fn presets(reading: &Reading) -> impl Iterator<Item = &Control> {
    (reading.controls.iter()).filter(|it| matches!(it.kind, ControlKind::Preset(_)))
}

/// The size that `button` would bet, if it and all that set the size agree.
pub fn shown(reading: &Reading, button: Option<&Control>) -> Option<Chips> {
    let setters = reading.controls.iter().filter(|it| it.kind.sets_size());
    let mut sizes = setters.chain(button).filter_map(|it| it.amount.value());
    let size = sizes.next()?;
    sizes.all(|other| other == size).then_some(size)
}

fn kind_of(command: &Command) -> Option<ControlKind> {
    match command {
        Command::Click(control) => Some(control.kind),
        _ => None,
    }
}

/// A step that shows late would change the size under the click, and one that changes nothing is rare.
fn showing_limit(command: &Command) -> Duration {
    match kind_of(command) {
        Some(ControlKind::Less | ControlKind::More) => 3 * SHOWING_LIMIT,
        _ => SHOWING_LIMIT,
    }
}

impl BetSizer {
    pub fn new(wanted: Chips, most: Chips) -> BetSizer {
        BetSizer {
            wanted,
            most,
            ..BetSizer::default()
        }
    }

    /// The move that the last [`SizingStep`] asked for has gone out.
    pub fn sent(&mut self, now: Duration, command: &Command) {
        self.pending = Some((command.clone(), now));
        self.unproved_since = self.unproved_since.map(|_| now);
    }

    /// The move that has yet to show is taken no sooner than `now`.
    pub fn postpone(&mut self, now: Duration) {
        if let Some((_, sent)) = &mut self.pending {
            *sent = now;
        }
        self.unproved_since = self.unproved_since.map(|_| now);
    }

    /// Whether a client with this `lag` may have yet to show a move. It would take that before the click.
    pub fn may_lag(&self, now: Duration, lag: Duration) -> bool {
        self.unproved_since.is_some_and(|sent| now < sent + lag)
    }

    /// The time that a further move should be given to show, by how long the earlier ones took.
    pub fn move_time(&self) -> Duration {
        2 * self.slowest
    }

    pub fn has_moved(&self) -> bool {
        self.pending.is_some() || !self.tried.is_empty()
    }

    pub fn preset_sizes(&self) -> impl Iterator<Item = Chips> {
        let is_preset =
            |it: &&(Command, Chips)| matches!(kind_of(&it.0), Some(ControlKind::Preset(_)));
        self.tried.iter().filter(is_preset).map(|&(_, size)| size)
    }

    fn miss(&self, size: Chips) -> u64 {
        size.0.abs_diff(self.wanted.0)
    }

    /// What to do at a client that shows this `size`, and that may take `lag` to show its first move.
    pub fn next(
        &mut self,
        now: Duration,
        lag: Duration,
        reading: &Reading,
        size: Option<Chips>,
    ) -> SizingStep {
        let earlier = std::mem::replace(&mut self.seen, size);
        if earlier != size {
            self.changed_at = now;
        }
        if matches!(self.pending, Some((Command::Drag(..), _))) && now < self.changed_at + DRAG_REST
        {
            return SizingStep::Look;
        }
        let usual = match self.tried[..] {
            [] => lag,
            _ => lag.min(self.move_time()),
        };
        let is_late =
            |(command, at): &(Command, Duration)| now >= *at + showing_limit(command).max(usual);

        if let Some(&menu) = reading.control(ControlKind::Menu) {
            // A second click might shut the menu again.
            return self.repeat_after(now, 3 * SHOWING_LIMIT, Command::Click(menu));
        }
        (self.pending).take_if(|it| kind_of(&it.0) == Some(ControlKind::Menu));
        if size == Some(self.wanted) {
            return SizingStep::Set(self.wanted);
        }
        if let Some(&field) = reading.control(ControlKind::Amount) {
            // A caret may spoil the number until it blinks off, and typing starts it afresh.
            let limit = SHOWING_LIMIT * if size.is_some() { 1 } else { 3 };
            return self.repeat_after(now, limit, Command::Type(field, self.wanted));
        }
        let Some(size) = size else {
            // A number that cannot be read stays so, but the one beside it on a slider may be clear.
            return match &self.pending {
                Some((Command::Drag(from, to), at)) if now >= *at + SHOWING_LIMIT => {
                    SizingStep::Move(Command::Drag(*from, Point::new(to.x + NUDGE, to.y)))
                }
                _ => SizingStep::Stuck,
            };
        };
        let before = (self.tried.last()).map_or(*self.first.get_or_insert(size), |it| it.1);
        let has_shown = size != before && earlier == Some(size);
        if let Some((command, sent)) = self.pending.take_if(|it| has_shown || is_late(it)) {
            match has_shown {
                true => self.slowest = self.slowest.max(now.saturating_sub(sent)),
                false => self.unproved_since = Some(sent),
            }
            self.tried.push((command, size));
        }
        if self.pending.is_some() {
            return SizingStep::Look;
        }
        if let Some(late) = self.tried.last_mut() {
            late.1 = size;
        }
        let search = || {
            let coarse = match reading.control(ControlKind::Slider) {
                Some(slider) => self.drag(slider, size),
                None => self.preset(reading, size),
            };
            coarse
                .filter(|_| self.steps().count() == 0)
                .or_else(|| self.step(reading, size))
        };
        match search().filter(|_| self.set != Some(size)) {
            Some(command) => SizingStep::Move(command),
            None => SizingStep::Set(*self.set.insert(size)),
        }
    }

    /// Makes a move, unless the last one has had less than `limit` to show.
    fn repeat_after(&self, now: Duration, limit: Duration, command: Command) -> SizingStep {
        match self.pending.as_ref().is_none_or(|it| now >= it.1 + limit) {
            true => SizingStep::Move(command),
            false => SizingStep::Look,
        }
    }

    /// The next drag. It always starts at the low end, since a page may draw something over the rest of the track.
    fn drag(&self, slider: &Control, size: Chips) -> Option<Command> {
        let (track, y) = (slider.area, slider.area.center().y);
        let place = |(command, size): &(Command, Chips)| match command {
            Command::Drag(_, to) => Some((to.x, *size)),
            _ => None,
        };
        let search = SliderSearch {
            ends: [track.x + SLIDER_GRIP, track.right() - SLIDER_GRIP],
            tried: self.tried.iter().filter_map(place).collect(),
            first: self.first?,
            wanted: self.wanted,
            most: self.most,
        };
        let from = Point::new(search.ends[0], y);
        Some(Command::Drag(from, Point::new(search.next(size)?, y)))
    }

    /// Whether `size` will do, once there is no time to come nearer.
    pub fn is_close(&self, size: Chips) -> bool {
        self.miss(size) <= self.wanted.0 / 4
    }

    pub fn is_short(&self, size: Chips) -> bool {
        size <= self.wanted
    }

    /// Each preset in turn, and then the one that came nearest.
    fn preset(&self, reading: &Reading, size: Chips) -> Option<Command> {
        let gave = |preset: &Control| {
            let mut tries = (self.tried.iter()).filter(|it| kind_of(&it.0) == Some(preset.kind));
            Some((tries.next()?.1, tries.count()))
        };
        let nearest = || {
            let each = presets(reading).filter_map(|it| Some((it, gave(it)?)));
            let (preset, (its, again)) = each.min_by_key(|(_, (its, _))| self.miss(*its))?;
            (again == 0 && self.miss(its) < self.miss(size)).then_some(preset)
        };
        // The size at rest is the least, and no preset need lead back to it.
        let is_least = self.tried.is_empty() && self.wanted.0 <= size.0 + size.0 / 8;
        let untried = presets(reading).find(|it| gave(it).is_none());
        (untried.or_else(nearest).filter(|_| !is_least)).map(|&it| Command::Click(it))
    }

    fn steps(&self) -> impl Iterator<Item = ControlKind> {
        let kinds = self.tried.iter().filter_map(|it| kind_of(&it.0));
        kinds.filter(|kind| matches!(kind, ControlKind::Less | ControlKind::More))
    }

    /// A step toward the wanted size, until one changes nothing or passes it. That may be taken back.
    fn step(&self, reading: &Reading, size: Chips) -> Option<Command> {
        let toward = if size < self.wanted {
            ControlKind::More
        } else {
            ControlKind::Less
        };
        let before = (self.tried.iter().nth_back(1).map(|it| it.1)).or(self.first)?;
        let is_due = match (self.steps().next(), self.steps().last()) {
            (Some(first), Some(last)) if first != last || before == size => false,
            (_, Some(last)) if last != toward => self.miss(before) < self.miss(size),
            _ => true,
        };
        (reading.control(toward).filter(|_| is_due)).map(|&it| Command::Click(it))
    }
}
