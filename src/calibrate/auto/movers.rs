//! Finds the seats whose amounts shift up and down with their cards.

use itertools::Itertools;

use super::evidence::Frame;
use super::tracks::{is_sound, score};
use crate::vision::Rect;
use crate::vision::profile::Area;
use crate::vision::profile::seek::Mover;
use crate::vision::seek::movers::is_amount_beside;
use crate::vision::stats::median;

/// That of the seat whose cards are in `area`, if it nearly always has cards, and its amounts keep their
/// distance from those as they move.
fn mover(frames: &[Frame], area: Rect) -> Option<Mover> {
    let mut mover = Mover {
        at: Area(area),
        middle: 0,
    };
    let seen = (frames.iter()).filter_map(|it| Some((it, mover.cards(&it.scene)?)));
    let seen = seen.collect_vec();
    let known = frames.iter().filter(|it| it.is_known());
    if 10 * seen.iter().filter(|it| it.0.is_known()).count() < 9 * known.count() {
        return None;
    }
    mover.middle = median(seen.iter().map(|it| it.1.center().y))?;
    let offsets = |&(frame, cards): &(&Frame, Rect)| {
        let amounts = (frame.scene.phrases.iter()).filter(|it| is_amount_beside(it, cards));
        let each = amounts.flat_map(|it| &it.numbers);
        each.map(|it| it.area.y - cards.center().y).collect_vec()
    };
    // A shift that no turn has seen may be that of cards on their way.
    (seen.iter()).find(|it| it.0.is_known() && mover.shift(it.1).is_some())?;
    let (moved, still): (Vec<_>, Vec<_>) = seen.iter().partition(|it| mover.shift(it.1).is_some());
    let usual = still.into_iter().flat_map(offsets).collect_vec();
    let is_usual = |offset: i32| usual.iter().any(|it| it.abs_diff(offset) <= 3);
    is_sound(score(moved.into_iter().flat_map(offsets).map(is_usual))).then_some(mover)
}

/// The movers among the seats whose cards are in `areas`.
pub fn find(frames: &[Frame], areas: impl Iterator<Item = Rect>) -> Vec<Mover> {
    areas.filter_map(|area| mover(frames, area)).collect()
}
