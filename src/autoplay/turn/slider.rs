//! Where to drag a slider next. Its step, its least size and its true ends are not known, and it may
//! have kept its last size, so each drag is aimed by what the earlier ones gave.

use crate::game::Chips;

/// A slider that is not at the nearest size after so many drags goes back to the best of them.
const MOST_DRAGS: usize = 7;
/// A slider may be dragged this many pixels beyond either end.
const OVERSHOOT: i32 = 24;

/// A place along the track, and the size that it gave.
type Probe = (i32, Chips);

pub struct SliderSearch {
    /// Where the thumb is taken to be at the least size, and at the `most`.
    pub ends: [i32; 2],
    pub tried: Vec<Probe>,
    /// The size before any drag.
    pub first: Chips,
    pub wanted: Chips,
    pub most: Chips,
}

impl SliderSearch {
    /// The place to drag to, unless `size` is as near as the slider comes.
    pub fn next(mut self, size: Chips) -> Option<i32> {
        let (wanted, [low, high]) = (self.wanted, self.ends);
        let miss = |size: Chips| size.0.abs_diff(wanted.0);
        // Of the places that gave one size, the furthest toward the wanted one counts.
        (self.tried).sort_by_key(|&(x, size)| (miss(size), if size < wanted { -x } else { x }));
        let Some(&(best, at_best)) = self.tried.first() else {
            return Some(match wanted {
                _ if wanted <= self.first => low - OVERSHOOT,
                _ if wanted >= self.most => high + OVERSHOOT,
                _ => low + self.pixels((low, self.first), (high, self.most)).round() as i32,
            });
        };
        let is_new = |x: &i32| self.tried.iter().all(|(known, _)| known != x);
        let back = miss(at_best) < miss(size) && self.tried.len() <= MOST_DRAGS;
        let next = self
            .aim()
            .filter(|x| is_new(x) && self.tried.len() < MOST_DRAGS);
        next.or(back.then_some(best))
    }

    /// How far the wanted size is from `probe`, on the line through that and `other`.
    fn pixels(&self, (x, size): Probe, other: Probe) -> f64 {
        let slope = f64::from(other.0 - x) / (other.1.as_f64() - size.as_f64());
        (slope * (self.wanted.as_f64() - size.as_f64())).abs()
    }

    fn aim(&self) -> Option<i32> {
        let [low, high] = self.ends;
        let probes: Vec<Probe> = (self.tried.iter())
            .map(|&(x, size)| (x.max(low), size))
            .collect();
        let (x, size) = probes[0];
        let is_short = size < self.wanted;
        if !is_short && self.tried[0].0 < low {
            return None;
        }
        let least = probes.iter().map(|it| it.1).fold(self.first, Chips::min);
        let others = probes.iter().filter(|it| (it.1 < self.wanted) != is_short);
        let beyond = others.min_by_key(|probe| probe.0.abs_diff(x));
        let ends = [(high, self.most), (low, least)];
        let mut guides = beyond.into_iter().chain(&probes).chain(&ends);
        let guide = guides.find(|probe| probe.0 != x && probe.1 != size)?;
        let way = self.pixels((x, size), *guide);

        // A size that lasts for twice the way is the nearest step. At the low end it may just be slack.
        let alike = probes.iter().filter(|probe| probe.1 == size);
        let span = f64::from(alike.map(|probe| probe.0.abs_diff(x)).max()?);
        let way = match beyond {
            _ if span >= 2.0 * way && (beyond.is_some() || size > least) => return None,
            Some(&(limit, _)) => way.min(f64::from(limit.abs_diff(x)) - 1.0),
            None => way.max(2.0 * span),
        };
        let way = Some(way.round() as i32).filter(|&way| way > 0)?;
        let next = x.saturating_add(if is_short { way } else { -way });
        // The track may be longer than it was seen to be.
        Some(next.clamp(low - OVERSHOOT, high + OVERSHOOT + (high - low).max(0)))
    }
}
