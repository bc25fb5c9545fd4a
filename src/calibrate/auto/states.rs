//! Finds squares whose looks account for a labelled count: of opponents, or of turns of the hero's.
//!
//! The label says how many seats are in the hand, and not which. But the seats look alike, so the
//! right look is one that appears, in every frame, just as often as the label says.

use itertools::iproduct;
use rayon::prelude::*;

use super::frame::{CELL_SIZES, Frame};
use crate::vision::profile::Descriptor;
use crate::vision::profile::seek::Classifier;
use crate::vision::seek::classifier::{BLOCK, CELLS, Thumbnail, distance};
use crate::vision::{Point, Rect, bounds};

/// How far a square may move, across and down: hardly, or with a panel.
const REACHES: [[u8; 2]; 2] = [[8, 8], [20, 64]];
/// How near to each other two seats may be, with each of those reaches.
const SPACINGS: [[u32; 2]; 2] = [[64, 40], [100, 100]];
/// How many looks are tried, of each size and from each model frame.
const TRIED: usize = 20;
/// At most so many pairs of model frames are tried.
const ROUNDS: usize = 3;
/// Squares that differ by more than this from a look are not worth weighing as copies of it.
const UNLIKE: f32 = 30.0;
/// Descriptors that differ by less than this are kept once.
const TWINS: f32 = 2.0;

/// Frames, each with how many of the squares say yes in it.
pub type Counts<'a> = [(&'a Frame, usize)];

/// Squares that account for the counts.
pub struct Squares {
    pub looks: Classifier,
    /// For each square, the places where it has been seen.
    pub places: Vec<Vec<[i32; 2]>>,
    /// The mean margin by which the frames are counted right, up to about 0.8.
    pub worth: f32,
    /// How many frames the sought look alone counts wrong.
    pub misses: usize,
    /// How many of the squares were in one state in every frame.
    pub unproven: usize,
}

/// A look, and the squares in which it is counted.
struct Trial {
    size: usize,
    look: Descriptor,
    negative: bool,
    reach: [u8; 2],
    squares: Vec<Point>,
    threshold: f32,
    worth: f32,
    unproven: usize,
}

/// The search for one kind of square.
struct Search<'a> {
    counts: &'a Counts<'a>,
    squares: usize,
    /// Where no square can be.
    barred: &'a [Rect],
}

/// The first `count` of `places` that are not within `spacing` of an earlier one.
fn spread(places: impl Iterator<Item = Point>, spacing: [u32; 2], count: usize) -> Vec<Point> {
    let mut kept: Vec<Point> = Vec::new();
    for at in places {
        let is_clear =
            |old: &Point| old.x.abs_diff(at.x) >= spacing[0] || old.y.abs_diff(at.y) >= spacing[1];
        if kept.iter().all(is_clear) {
            kept.push(at);
        }
        if kept.len() == count {
            break;
        }
    }
    kept
}

impl Search<'_> {
    /// How many squares have the sought look in each frame.
    fn wanted(&self, negative: bool) -> Vec<usize> {
        let each = self.counts.iter().map(|&(_, yes)| yes.min(self.squares));
        each.map(|yes| if negative { self.squares - yes } else { yes })
            .collect()
    }

    fn is_open(&self, at: Point) -> bool {
        !self.barred.iter().any(|barred| barred.contains(at))
    }

    fn thumbnail(&self, frame: usize, size: usize) -> &Thumbnail {
        &self.counts[frame].0.thumbnails[size]
    }

    /// The places whose look in frame `model` is rarer, the lower the count is.
    fn promising(&self, model: usize, size: usize, wanted: &[usize]) -> Vec<Point> {
        let frames = wanted.len() as f32;
        let mean = wanted.iter().sum::<usize>() as f32 / frames;
        let scatter: f32 = wanted.iter().map(|&it| (it as f32 - mean).powi(2)).sum();
        let promise = |at: Point| {
            let look = self.thumbnail(model, size).look(at)?;
            let (mut sum, mut squares, mut product) = (0.0, 0.0, 0.0);
            for (frame, &count) in wanted.iter().enumerate() {
                let apart = distance(&look, &self.thumbnail(frame, size).look(at)?);
                (sum, squares) = (sum + apart, squares + apart * apart);
                product += apart * (mean - count as f32);
            }
            let variance = squares - sum * sum / frames;
            let correlation = product / (variance * scatter).sqrt().max(1e-3);
            let swing = (variance / frames).sqrt();
            (correlation > 0.2 && swing > 1.5)
                .then(|| (correlation.powi(2) * swing / (swing + 8.0), at))
        };
        let whole = bounds(&self.counts[model].0.image);
        let open = whole
            .grid(2 * BLOCK as usize)
            .filter(|&at| self.is_open(at));
        let mut places: Vec<(f32, Point)> = open.filter_map(promise).collect();
        places.sort_by(|a, b| b.0.total_cmp(&a.0));
        spread(places.into_iter().map(|(_, at)| at), [24, 24], TRIED)
    }

    /// The places that have `look` in one of the `models`, the likest first.
    fn copies(&self, look: &Descriptor, size: usize, models: &[usize]) -> Vec<Point> {
        let mut found = Vec::new();
        for &model in models {
            found.extend(self.thumbnail(model, size).like(look, UNLIKE));
        }
        found.retain(|&(_, at)| self.is_open(at));
        found.sort_by(|a, b| a.0.total_cmp(&b.0));
        found.into_iter().map(|(_, at)| at).collect()
    }

    /// For each frame, how near the square at each of `places` comes to the look of `trial`, and where.
    fn nearest(&self, trial: &Trial, places: &[Point]) -> Vec<Vec<(f32, Point)>> {
        let in_frame = |frame| {
            let nearest =
                |&at| (self.thumbnail(frame, trial.size)).nearest(&trial.look, at, trial.reach);
            places.iter().map(nearest).collect()
        };
        (0..self.counts.len()).map(in_frame).collect()
    }

    /// The squares among `places`, and the threshold, by which `look` is counted most clearly.
    fn fit(&self, mut trial: Trial, places: &[Point], wanted: &[usize]) -> Option<Trial> {
        let aparts = self.nearest(&trial, places);
        let subsets =
            (0..1u32 << places.len()).filter(|set| set.count_ones() as usize == self.squares);
        for set in subsets {
            let members = || (0..places.len()).filter(|at| set >> at & 1 == 1);
            // In each frame, the threshold must lie between the last square that counts and the next.
            let bounds: Vec<[f32; 2]> = (aparts.iter().zip(wanted))
                .map(|(aparts, &count)| {
                    let mut sorted = vec![0.0];
                    sorted.extend(members().map(|at| aparts[at].0));
                    sorted.push(255.0);
                    sorted.sort_by(f32::total_cmp);
                    [sorted[count], sorted[count + 1]]
                })
                .collect();
            let least = |at: usize| aparts.iter().map(|it| it[at].0).fold(255.0, f32::min);
            let never = members().map(least).fold(0.0, f32::max);
            let thresholds = (0..14).map(|step| 3.0 * 1.25f32.powi(step));
            for threshold in thresholds.filter(|&threshold| never < threshold) {
                let margin = |[below, above]: &[f32; 2]| {
                    ((threshold - below).min(above - threshold) / (threshold + 10.0))
                        .clamp(-0.1, 0.7)
                        - 0.4 * f32::from(!(below..above).contains(&&threshold))
                };
                let worth = bounds.iter().map(margin).sum::<f32>() / bounds.len() as f32;
                if worth > trial.worth {
                    (trial.worth, trial.threshold) = (worth, threshold);
                    trial.squares = members().map(|at| places[at]).collect();
                    let is_steady = |&at: &usize| aparts.iter().all(|it| it[at].0 < threshold);
                    trial.unproven = members().filter(is_steady).count();
                }
            }
        }
        // A large square that is followed, and that seeks what is there rather than what is not,
        // is the least likely to be misled by a frame unlike these.
        trial.worth *= 1.0
            + 0.04 * trial.size as f32
            + 0.12 * f32::from(trial.reach == REACHES[1])
            + 0.08 * f32::from(!trial.negative);
        (!trial.squares.is_empty()).then_some(trial)
    }

    /// 1 or more. A seat that never changed is known only by its look, so that must be a rare one, like
    /// a card's back. The colour of a panel is found in many places that are no seat.
    fn doubt(&self, trial: &Trial, model: usize) -> f32 {
        /// How many squares, a block apart, a pattern may fill at one seat.
        const AT_A_SEAT: usize = 8;
        if trial.unproven == 0 {
            return 1.0;
        }
        let copies = self
            .thumbnail(model, trial.size)
            .like(&trial.look, trial.threshold);
        let surplus = copies.len() as f32 / (AT_A_SEAT * self.squares) as f32;
        1.0 + 0.4 * surplus.max(1.0).ln() * trial.unproven as f32 / self.squares as f32
    }

    fn trials(&self, negative: bool, size: usize, round: usize) -> Vec<Trial> {
        let wanted = self.wanted(negative);
        let mut models: Vec<usize> = (0..wanted.len()).collect();
        models.sort_by_key(|&at| (std::cmp::Reverse(wanted[at]), !self.counts[at].0.is_turn()));
        let fresh = (2 * round) % models.len();
        models.rotate_left(fresh);
        // The frames with most of the squares, and more of them if none has all.
        let has_all = wanted[models[0]] == self.squares;
        models.truncate(if has_all { 2 } else { 5 });
        let mut trials = Vec::new();
        for &model in models.iter().take(2) {
            for at in self.promising(model, size, &wanted) {
                let Some(look) = self.thumbnail(model, size).look(at) else {
                    continue;
                };
                let copies = match self.squares {
                    1 => vec![at],
                    _ => self.copies(&look, size, &models),
                };
                for (reach, spacing) in REACHES.into_iter().zip(SPACINGS) {
                    let trial = Trial {
                        size,
                        look,
                        negative,
                        reach,
                        squares: Vec::new(),
                        threshold: 0.0,
                        worth: 0.0,
                        unproven: 0,
                    };
                    let places = spread(copies.iter().copied(), spacing, self.squares + 2);
                    trials.extend(self.fit(trial, &places, &wanted).map(|mut trial| {
                        trial.worth /= self.doubt(&trial, model);
                        trial
                    }));
                }
            }
        }
        trials
    }

    /// Gathers every look of both states that the squares of `trial` have had.
    fn settle(&self, trial: &Trial) -> Squares {
        let wanted = self.wanted(trial.negative);
        let found = self.nearest(trial, &trial.squares);
        let has_look = |frame: usize, square: usize| found[frame][square].0 < trial.threshold;
        let shown = |frame: usize| (0..self.squares).filter(|&it| has_look(frame, it)).count();
        let plain: Vec<usize> = (0..wanted.len())
            .filter(|&frame| shown(frame) == wanted[frame])
            .collect();
        let places: Vec<Vec<Point>> = (0..self.squares)
            .map(|square| {
                let seen = plain.iter().filter(|&&frame| has_look(frame, square));
                let seen = seen.map(|&frame| found[frame][square].1);
                spread([trial.squares[square]].into_iter().chain(seen), [12, 12], 4)
            })
            .collect();
        let looks_at = |frame: usize, square: usize| {
            let thumbnail = self.thumbnail(frame, trial.size);
            places[square].iter().filter_map(|&at| thumbnail.look(at))
        };
        let apart = |look: &Descriptor, known: &[Descriptor]| {
            let each = known.iter().map(|other| distance(look, other));
            each.fold(255.0, f32::min)
        };
        let keep = |known: &mut Vec<Descriptor>, look: Descriptor| {
            known.extend((apart(&look, known) > TWINS).then_some(look))
        };

        let (mut sought, mut others, mut near, mut far) =
            (vec![trial.look], Vec::new(), 0.0f32, 99.0f32);
        for (&frame, square) in iproduct!(&plain, 0..self.squares) {
            if has_look(frame, square) {
                near = near.max(found[frame][square].0);
            } else {
                far = far.min(found[frame][square].0);
                looks_at(frame, square).for_each(|look| keep(&mut others, look));
            }
        }
        let near = (near + 1.0).max(0.4 * far);
        // Where too few squares have the sought look, the strangest of the rest have a rarer look
        // of that state, such as cards that are turned up.
        for frame in (0..wanted.len()).filter(|&frame| shown(frame) < wanted[frame]) {
            let strangest = |square: usize| {
                let each =
                    looks_at(frame, square).map(|look| (apart(&look, &others), square, look));
                each.max_by(|a, b| a.0.total_cmp(&b.0))
            };
            let mut rest: Vec<_> = (0..self.squares)
                .filter(|&square| !has_look(frame, square))
                .filter_map(strangest)
                .collect();
            rest.sort_by(|a, b| b.0.total_cmp(&a.0));
            let (rare, plain) = rest.split_at((wanted[frame] - shown(frame)).min(rest.len()));
            if rare
                .iter()
                .all(|(strangeness, ..)| *strangeness > 3.0 * TWINS)
            {
                rare.iter().for_each(|&(.., look)| keep(&mut sought, look));
                let known = plain
                    .iter()
                    .flat_map(|&(_, square, _)| looks_at(frame, square));
                known.for_each(|look| keep(&mut others, look));
            }
        }
        Squares {
            looks: Classifier {
                cell: CELL_SIZES[trial.size],
                reach: trial.reach,
                sought,
                others,
                limits: [near.ceil() as u8, far as u8],
                negative: trial.negative,
            },
            places: (places
                .iter()
                .map(|own| own.iter().map(|at| [at.x, at.y]).collect()))
            .collect(),
            worth: trial.worth,
            misses: wanted.len() - plain.len(),
            unproven: trial.unproven,
        }
    }
}

/// The middle of a square of `looks` whose top left is `at`.
pub fn middle(looks: &Classifier, [x, y]: [i32; 2]) -> Point {
    let half = i32::from(looks.cell) * CELLS * BLOCK / 2;
    Point::new(x + half, y + half)
}

/// Up to `most` ways, in different places, in which so many `squares` account for `counts`. The
/// best comes first. No square starts within `barred`.
pub fn find(counts: &Counts, squares: usize, barred: &[Rect], most: usize) -> Vec<Squares> {
    /// Below this worth, too many frames are counted wrong or only just right.
    const LEAST_WORTH: f32 = 0.15;
    if counts.iter().all(|(_, count)| *count == counts[0].1) {
        return Vec::new();
    }
    let search = Search {
        counts,
        squares,
        barred,
    };
    // While the best look miscounts many frames, others are taken from further frames.
    let mut trials = Vec::new();
    for round in 0..ROUNDS {
        let kinds = (0..2 * CELL_SIZES.len()).into_par_iter();
        trials.par_extend(kinds.flat_map(|kind| search.trials(kind % 2 == 1, kind / 2, round)));
        trials.retain(|trial| trial.worth >= LEAST_WORTH);
        trials.sort_by(|a, b| b.worth.total_cmp(&a.worth));
        if (trials.first()).is_some_and(|best| 6 * search.settle(best).misses <= counts.len()) {
            break;
        }
    }
    let places = spread(trials.iter().map(|trial| trial.squares[0]), [64, 64], most);
    let best = places
        .iter()
        .filter_map(|&at| trials.iter().find(|trial| trial.squares[0] == at));
    best.map(|trial| search.settle(trial)).collect()
}

#[cfg(test)]
mod tests {
    use image::{Rgb, RgbImage};

    use super::*;
    use crate::vision::labels::Label;

    #[test]
    fn a_seat_that_never_folded_is_found_by_its_cards_and_not_by_a_panel() {
        let seats = [40, 240, 440].map(|x| Rect::new(x, 60, 160, 120));
        let cards = seats.map(|seat| Rect::new(seat.x + 64, 72, 32, 40));
        let frame = |has_folded: bool| {
            let image = RgbImage::from_fn(640, 400, |x, y| {
                let at = Point::new(x as i32, y as i32);
                Rgb(match seats.iter().position(|seat| seat.contains(at)) {
                    Some(0) if has_folded => [20, 110, 60],
                    Some(seat) if cards[seat].contains(at) => [150, (y % 40 * 4) as u8, 60],
                    Some(_) => [16, 12, 36],
                    None => [20, 110, 60],
                })
            });
            Frame::scan(Label::new("frame.png"), image)
        };
        let (all, two) = (frame(false), frame(true));
        let counts = [(&all, 3), (&two, 2), (&all, 3), (&two, 2)];
        let found = find(&counts, 3, &[], 1).pop().unwrap();
        assert_eq!(found.unproven, 2);
        for cards in cards {
            let mut middles = found.places.iter().map(|it| middle(&found.looks, it[0]));
            assert!(
                middles.any(|at| cards.grown(16, 16).contains(at)),
                "{:?}",
                found.places
            );
        }
    }
}
