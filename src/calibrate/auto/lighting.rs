//! Tells the paints of lit buttons from those of dimmed ones, by when the client shows each.

use itertools::Itertools;

use super::evidence::Frame;
use super::tracks::score;
use crate::vision::Rect;
use crate::vision::seek::buttons::captions;
use crate::vision::seek::colours::{Paint, SAME_STATE};

/// A paint that turns show so many times as often as waits is no dim one. Many clients are slow to dim.
pub const MORE_OFTEN: f32 = 1.4;
/// One that they show so many times as often tells a turn.
const FAR_MORE_OFTEN: f32 = 4.0;

/// The paints of the captions in a row of buttons.
pub struct Lighting {
    row: Rect,
    /// Those of the hero's turns and those of the waits, each with the number of such frames.
    turns: (usize, Vec<Paint>),
    waits: (usize, Vec<Paint>),
}

/// How many of `paints` are like `paint`.
pub fn count_alike(paints: impl Iterator<Item = Paint>, paint: Paint) -> usize {
    paints.filter(|it| it.gap(paint) <= SAME_STATE).count()
}

fn paints_in(frame: &Frame, row: Rect) -> impl Iterator<Item = Paint> {
    let phrases = captions(&frame.scene).map(|it| it.phrase);
    (phrases.filter(move |it| row.distance(it.area) == 0)).map(|it| it.paint)
}

impl Lighting {
    /// That of the captions which touch `row`.
    pub fn of(frames: &[Frame], row: Rect) -> Lighting {
        let [turns, waits] = [true, false].map(|is_turn| {
            let own = frames.iter().filter(|it| it.facts.turn == Some(is_turn));
            let paints = own.clone().flat_map(|it| paints_in(it, row));
            (own.count(), paints.collect_vec())
        });
        Lighting { row, turns, waits }
    }

    /// Whether `paint` is on show over `times` as often on a turn as in a wait.
    pub fn is_of_turns(&self, paint: Paint, times: f32) -> bool {
        let [turns, waits] = [&self.turns, &self.waits];
        let count = |among: &[Paint]| count_alike(among.iter().copied(), paint);
        times * ((count(&waits.1) * turns.0) as f32) < (count(&turns.1) * waits.0) as f32
    }

    /// How many captions are lit in `frame`.
    fn lit(&self, frame: &Frame) -> usize {
        let paints = paints_in(frame, self.row);
        paints
            .filter(|&it| self.is_of_turns(it, FAR_MORE_OFTEN))
            .count()
    }

    /// The waits among `frames`, but for those in which the row has yet to be dimmed.
    pub fn dim_waits<'a>(&self, frames: &'a [Frame]) -> impl Iterator<Item = &'a Frame> {
        (frames.iter()).filter(|it| it.facts.turn == Some(false) && self.lit(it) == 0)
    }

    /// The paints that buttons have while they wait, if on many of the turns in `frames` they have others.
    pub fn dim_paints(&self, frames: &[Frame]) -> Vec<Paint> {
        // The pointer lights the button that it is on, so one alone tells nothing.
        let lit = frames.iter().filter(|it| it.is_turn() && self.lit(it) > 1);
        let light_up = 4 * lit.count() > self.turns.0;
        let waits = self.dim_waits(frames);
        let waiting = waits.flat_map(|it| paints_in(it, self.row)).collect_vec();
        let is_usual = |paint| count_alike(waiting.iter().copied(), paint) > 2;
        let is_dim = |&it: &Paint| light_up && !self.is_of_turns(it, MORE_OFTEN) && is_usual(it);
        waiting.iter().copied().filter(is_dim).collect()
    }
}

/// Whether `frame` is of a turn, but was captured before the `dim` buttons in `row` lit up.
pub fn is_early(frame: &Frame, row: Rect, dim: &[Paint]) -> bool {
    let is_dim = |paint| count_alike(dim.iter().copied(), paint) > 0;
    let [idle, lit] = score(paints_in(frame, row).map(is_dim));
    frame.is_turn() && frame.label.is_none() && idle > 0 && lit < 2
}
