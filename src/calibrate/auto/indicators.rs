//! Finds small squares that have one look in some frames and never in others, such as a border that
//! lights up on the hero's turn.

use itertools::Itertools;

use super::evidence::Frame;
use crate::vision::profile::Descriptor;
use crate::vision::profile::seek::{Classifier, Indicator};
use crate::vision::seek::classifier::{BLOCK, distance};
use crate::vision::stats::{percentile, thinned};
use crate::vision::{Point, Rect};

/// The most frames of each kind that are compared, and the fewest that rule out chance.
const COMPARED: [usize; 2] = [24, 3];
/// The least by which the two looks must differ.
const LEAST_GAP: u8 = 10;
/// So many squares are kept, at least so many pixels apart.
const KEPT: (usize, u32) = (3, 28);

/// The squares that tell the `yes` frames from the `no` frames, best within a few hundred pixels of `near`.
pub fn find(yes: &[&Frame], no: &[&Frame], near: Rect) -> Vec<Indicator> {
    let mut kept: Vec<(i64, Indicator)> = Vec::new();
    for (worth, next) in ranked(yes, no, near) {
        let square = |it: &Indicator| it.looks.square(&it.at);
        let is_apart = (kept.iter()).all(|it| square(&it.1).distance(square(&next)) >= KEPT.1);
        let is_as_good = kept.first().is_none_or(|best| 2 * worth >= best.0);
        if is_apart && is_as_good && kept.len() < KEPT.0 {
            kept.push((worth, next));
        }
    }
    kept.into_iter().map(|it| it.1).collect()
}

/// Every such square with its worth, the best first.
pub fn ranked(yes: &[&Frame], no: &[&Frame], near: Rect) -> Vec<(i64, Indicator)> {
    if yes.len().min(no.len()) < COMPARED[1] {
        return Vec::new();
    }
    let looks = |frames: &[&Frame], at: Point| -> Option<Vec<Descriptor>> {
        let each = thinned(frames, COMPARED[0]);
        each.map(|it| it.scene.thumbnail.look(at)).collect()
    };
    let trial = |at: Point| {
        let (sought, others) = (looks(yes, at)?, looks(no, at)?);
        let usual = sought[sought.len() / 2];
        let apart = |all: &[Descriptor], percent| {
            percentile(all.iter().map(|it| distance(it, &usual) as u8), percent)
        };
        // One frame in ten may have been taken for the wrong kind.
        let (spread, gap) = (apart(&sought, 90)?, apart(&others, 10)?);
        let square = Rect::new(at.x, at.y, 1, 1);
        let worth = i64::from(gap) - 2 * i64::from(spread) - i64::from(square.distance(near) / 16);
        let others = others
            .into_iter()
            .filter(|it| distance(it, &usual) as u8 >= gap);
        let looks = Classifier {
            cell: 1,
            reach: [0, 0],
            sought: vec![usual],
            others: others.dedup_by(|a, b| distance(a, b) < 2.0).collect(),
            limits: [spread + (gap.saturating_sub(spread)) / 3, gap],
            negative: false,
        };
        let at = vec![[at.x, at.y]];
        (gap >= LEAST_GAP.max(spread.saturating_mul(2))).then_some((worth, Indicator { at, looks }))
    };
    let found = near.grown(600, 600).grid(BLOCK as usize).filter_map(trial);
    found.sorted_by_key(|it| -it.0).collect()
}
