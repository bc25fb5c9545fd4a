//! Finds the buttons that act, by their captions.

use image::RgbImage;
use itertools::Itertools;

use super::frame::{Frame, captions_of};
use crate::game::ActionKind;
use crate::vision::Rect;
use crate::vision::labels::Key;
use crate::vision::profile::Area;
use crate::vision::profile::seek::Buttons;
use crate::vision::seek::buttons::actions;
use crate::vision::seek::colours::{remember, written};
use crate::vision::stats::median;
use crate::vision::text::blobs::Paint;
use crate::vision::text::words::Phrase;

/// A caption, on one of the hero's turns, of an action that was open then.
#[derive(Debug, Clone, Copy)]
pub struct Caption<'a> {
    /// The frame's place among those given.
    pub frame: usize,
    pub kind: ActionKind,
    pub phrase: &'a Phrase,
}

impl Caption<'_> {
    pub fn body(&self) -> Rect {
        self.phrase.line.body
    }

    fn paint(&self) -> Paint {
        self.phrase.line.paint
    }

    /// Whether it checks or calls.
    pub fn stays(&self) -> bool {
        matches!(self.kind, ActionKind::Check | ActionKind::Call)
    }

    /// Whether it bets or raises.
    pub fn raises(&self) -> bool {
        matches!(self.kind, ActionKind::Bet | ActionKind::Raise)
    }

    /// Whether `other` is of its size, and within so many of its heights across and down.
    fn is_near(&self, other: &Caption, [across, down]: [u32; 2]) -> bool {
        let (a, b) = (self.body(), other.body());
        4 * a.height.abs_diff(b.height) <= a.height + 2
            && a.center().x.abs_diff(b.center().x) <= across * a.height
            && a.center().y.abs_diff(b.center().y) <= down * a.height
    }
}

/// The captions of the action buttons, as opposed to the same words in a log or on a seat.
pub fn captions<'a>(frames: &[&'a Frame]) -> Vec<Caption<'a>> {
    let mut all = Vec::new();
    for (at, frame) in frames.iter().enumerate().filter(|it| it.1.is_turn()) {
        let is_free = frame.chips(Key::ToCall).map(|price| price == 0);
        for phrase in &frame.captions {
            let open = actions(phrase).into_iter().filter(|kind| match kind {
                ActionKind::Check => is_free != Some(false),
                ActionKind::Call | ActionKind::Fold => is_free != Some(true),
                _ => true,
            });
            all.extend(open.map(|kind| Caption {
                frame: at,
                kind,
                phrase,
            }));
        }
    }
    let turns_with = |fits: &dyn Fn(&Caption) -> bool| {
        let turns = all.iter().filter(|c| fits(c)).map(|c| c.frame);
        turns.dedup().count()
    };
    // Every turn has a button that checks or calls, and it stays about where it is.
    let worth =
        |seed: &&Caption| turns_with(&|other| other.stays() && seed.is_near(other, [14, 2]));
    let staying = all.iter().filter(|c| c.stays());
    let Some(seed) = staying.max_by_key(|c| (worth(c), c.body().height)) else {
        return Vec::new();
    };
    let is_button = |own: &&Caption| {
        let is_due = |frame: &&&Frame| {
            let is_free = frame.chips(Key::ToCall) == Some(0);
            frame.is_turn() && [ActionKind::Fold, ActionKind::Call].contains(&own.kind) != is_free
        };
        let often = turns_with(&|other| {
            other.kind == own.kind && own.is_near(other, [4, 1]) && is_due(&&frames[other.frame])
        });
        // "Bet: 20" on a seat is no button, if the row has one that bets.
        let row_raises = || turns_with(&|other| other.raises() && seed.is_near(other, [60, 1])) > 1;
        seed.is_near(own, [60, 1])
            || (seed.is_near(own, [60, 12])
                && !(own.raises() && row_raises())
                && 4 * often >= 3 * frames.iter().filter(is_due).count().max(2))
    };
    let mut found: Vec<Caption> = all.iter().filter(is_button).copied().collect();
    // A raise that is not open may be there, dimmed.
    let brightest = found.clone();
    found.retain(|own| {
        let twins = brightest.iter().filter(|other| other.kind == own.kind);
        let most = twins.map(|it| it.paint().contrast()).max().unwrap_or(0);
        own.stays() || u32::from(own.paint().contrast()) * 10 >= u32::from(most) * 7
    });
    found
}

/// Whether `image` has a caption that checks or calls, as it does on the hero's turn.
pub fn has_action(image: &RgbImage) -> bool {
    let mut named = captions_of(image).into_iter().flat_map(|it| actions(&it));
    named.any(|kind| matches!(kind, ActionKind::Check | ActionKind::Call))
}

/// The band that holds `captions`.
pub fn buttons(captions: &[Caption]) -> Option<Buttons> {
    let height = median(captions.iter().map(|caption| caption.body().height))?;
    let area = Rect::around(captions.iter().map(Caption::body))?;
    let mut paints = Vec::new();
    remember(&mut paints, captions.iter().map(|it| written(it.paint())));
    Some(Buttons {
        at: Area(area.grown(6 * height as i32, 2 * height as i32)),
        height: height as u16,
        paints,
        mark_turn: false,
    })
}
