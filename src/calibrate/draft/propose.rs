//! Offering rectangles, so that most steps take one click or none.

use image::RgbImage;

use super::Draft;
use crate::calibrate::{Part, Step};
use crate::vision::picture::find;
use crate::vision::profile::Meaning;
use crate::vision::{Rect, bounds, cut};

/// How far a rectangle that was placed with one click is pulled to where its like would be.
const SNAP: i32 = 10;

impl Draft {
    /// The likeliest rectangle for `step`, going by what is marked already.
    pub fn proposal(&self, step: Step) -> Option<Rect> {
        let like = |step| self.area(step);
        let beside = |area: Rect| area.translated(area.width as i32, 0);
        like(step).or_else(|| match step {
            Step::LastCard => like(Step::FirstCard).map(beside),
            Step::BigBlind => like(Step::SmallBlind).map(beside),
            Step::Button(Meaning::Check) => like(Step::Button(Meaning::Call)),
            Step::Button(Meaning::Bet) => like(Step::Button(Meaning::Raise)),
            Step::Button(_) => like(Step::Button(Meaning::Fold)),
            Step::Seat(seat, part) => {
                // Seats differ mostly by a shift, which their stacks give away.
                let shifted = |other| {
                    let area = like(Step::Seat(other, part))?;
                    let stack = |seat| like(Step::Seat(seat, Part::Stack));
                    Some(stack(seat).zip(stack(other)).map_or(area, |(to, from)| {
                        area.translated(to.x - from.x, to.y - from.y)
                    }))
                };
                (0..seat).rev().find_map(shifted).or_else(|| match part {
                    Part::Hole(0) => like(Step::FirstCard),
                    Part::Hole(_) => like(Step::Seat(seat, Part::Hole(0))).map(beside),
                    _ => None,
                })
            }
            _ => None,
        })
    }

    /// `area`, moved a little if `frame` then looks around it as it does around its like.
    pub fn snapped(&self, step: Step, area: Rect, frame: &RgbImage) -> Rect {
        let model = match step {
            Step::LastCard | Step::Seat(_, Part::Hole(_)) => self.area(Step::FirstCard),
            Step::Seat(seat @ 1.., Part::Stack) => self.area(Step::Seat(seat - 1, Part::Stack)),
            _ => None,
        };
        let field = area.grown(2 * SNAP, 2 * SNAP);
        let Some(model) = model.filter(|_| bounds(frame).encloses(field)) else {
            return area;
        };
        let model = Rect::new(model.x, model.y, area.width, area.height).grown(SNAP, SNAP);
        match find(&cut(frame, field), &cut(frame, model)) {
            (at, 0.6..) => area.translated(at.x - SNAP, at.y - SNAP),
            _ => area,
        }
    }
}
