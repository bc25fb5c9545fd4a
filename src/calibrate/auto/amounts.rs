//! Finds the numbers that explain the labelled amounts: alone, or in sums with the seats' bets.

use itertools::Itertools;

use super::frame::Frame;
use super::templates::taught;
use super::tracks::{Track, is_same_style, tracks};
use crate::vision::Point;
use crate::vision::labels::Key;
use crate::vision::profile::seek::{Band, Seek};
use crate::vision::seek::shape::{Glyphs, Shape};
use crate::vision::stats::best_of;
use crate::vision::text::words::resembles;

/// An explanation of a labelled amount must hold in this share of the frames.
const MOSTLY: f32 = 0.75;

/// The numbers of a table, and what is known of them so far.
pub struct Amounts<'a> {
    frames: &'a [&'a Frame],
    /// Those that have not been explained.
    pub free: Vec<Track<'a>>,
    pub decimals: u8,
    /// Each seat's, if they were found.
    pub bets: Vec<Track<'a>>,
    digits: Vec<(char, Shape)>,
}

/// A cost, and the seats that are filled, each with its track.
type Filling = (i64, Vec<(usize, usize)>);

/// The one track for each seat that together lie nearest to the seats.
fn seated<'a>(tracks: &[&Track<'a>], seats: &[Point]) -> Option<Vec<Track<'a>>> {
    // For each set of seats, the cheapest way to fill it from the tracks so far.
    let mut best: Vec<Option<Filling>> = vec![None; 1 << seats.len()];
    best[0] = Some((0, Vec::new()));
    for (index, track) in tracks.iter().enumerate() {
        let middle = track.area().center();
        for filled in (0..best.len()).rev() {
            let Some((cost, taken)) = best[filled].clone() else {
                continue;
            };
            for at in (0..seats.len()).filter(|at| filled >> at & 1 == 0) {
                let (across, down) = (middle.x - seats[at].x, middle.y - seats[at].y);
                let cost = cost + i64::from(across).pow(2) + i64::from(down).pow(2);
                let entry = &mut best[filled | 1 << at];
                if entry.as_ref().is_none_or(|(least, _)| cost < *least) {
                    *entry = Some((cost, [&taken[..], &[(at, index)]].concat()));
                }
            }
        }
    }
    let (_, mut taken) = best.pop()??;
    taken.sort_unstable();
    Some(taken.iter().map(|it| tracks[it.1].clone()).collect())
}

/// For each way of lettering among `tracks`, one of them for each seat.
fn families<'a>(tracks: &[&Track<'a>], seats: &[Point]) -> Vec<Vec<Track<'a>>> {
    let mut families = Vec::new();
    for model in tracks.iter().map(|track| track.usual()) {
        for least in [1, 3] {
            let is_kin = |track: &&Track| {
                let usual = track.usual();
                is_same_style(usual, model)
                    && resembles(&usual.lead, &model.lead)
                    && usual.has_sign == model.has_sign
                    && track.numbers().count() >= least
            };
            let kin: Vec<&Track> = tracks.iter().copied().filter(is_kin).collect();
            families.extend(seated(&kin, seats).filter(|family| !families.contains(family)));
        }
    }
    families
}

impl<'a> Amounts<'a> {
    pub fn new(frames: &'a [&'a Frame]) -> Amounts<'a> {
        let mut amounts = Amounts {
            frames,
            free: tracks(frames),
            decimals: 0,
            bets: Vec::new(),
            digits: Vec::new(),
        };
        let mut best = (0.0, 0);
        for decimals in 0..=2 {
            amounts.decimals = decimals;
            let share = amounts.best_share(amounts.labelled(Key::Stack));
            if share > best.0 {
                best = (share, decimals);
            }
        }
        amounts.decimals = best.1;
        amounts
    }

    /// Of the frames for which `wanted` has a value, the share for which `found` has the same.
    fn share(
        &self,
        wanted: impl Fn(usize) -> Option<u64>,
        found: impl Fn(usize) -> Option<u64>,
    ) -> f32 {
        let known = || (0..self.frames.len()).filter_map(|at| Some((at, wanted(at)?)));
        let right = known().filter(|&(at, value)| found(at) == Some(value));
        // Showing nothing explains only zeros.
        let (right, proved) = right.fold((0, false), |(count, proved), (_, value)| {
            (count + 1, proved || value > 0)
        });
        f32::from(proved) * right as f32 / known().count().max(1) as f32
    }

    /// The track that most often has the `wanted` value, and how often.
    fn best(&self, wanted: impl Fn(usize) -> Option<u64>) -> Option<(f32, usize)> {
        let worth = |track: &Track| {
            let share = self.share(&wanted, |at| track.chips(at, self.decimals));
            (share, track.usual().rect.height)
        };
        let each = self.free.iter().map(worth).zip(0..);
        let ((share, _), index) =
            each.max_by(|(a, _), (b, _)| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)))?;
        Some((share, index))
    }

    /// How often that track has it.
    fn best_share(&self, wanted: impl Fn(usize) -> Option<u64>) -> f32 {
        self.best(wanted).map_or(0.0, |best| best.0)
    }

    /// What each frame's label says of `key`.
    fn labelled(&self, key: Key) -> impl Fn(usize) -> Option<u64> + Copy + use<'a> {
        let frames = self.frames;
        move |at| frames[at].chips(key)
    }

    /// The band of the number that has the `wanted` values, if one has. Its digits are learned.
    fn band(&mut self, wanted: impl Fn(usize) -> Option<u64>) -> Option<(Band, Track<'a>)> {
        let (_, index) = self.best(&wanted).filter(|(share, _)| *share >= MOSTLY)?;
        let (mut track, decimals) = (self.free[index].clone(), self.decimals);
        let height = track.usual().rect.height as i32;
        let around = track.area().grown(3 * height, 2 * height);
        for (at, frame) in self.frames.iter().enumerate() {
            let Some(value) = wanted(at) else {
                continue;
            };
            // In another colour, as when a seat has faded, it was taken for another number.
            let mut others = frame.numbers.iter();
            track.0[at] = track.0[at].or(others.find(|number| {
                around.contains(number.rect.center())
                    && number.value(decimals) == Some(value)
                    && value > 0
            }));
            let Some(number) = track.0[at].filter(|number| !number.is_rounded) else {
                continue;
            };
            let spelt = format!("{value:0width$}", width = usize::from(decimals) + 1);
            let pairs = || number.digits.iter().zip(spelt.chars());
            // One doubtful digit may be the recogniser's fault. A sure one is the label's.
            let misread: Vec<f32> = (pairs().filter(|(digit, name)| digit.letter.class != *name))
                .map(|(digit, _)| digit.letter.chance)
                .collect();
            if spelt.len() == number.digits.len() && matches!(misread[..], [] | [..0.9]) {
                let shapes = pairs().filter_map(|(digit, name)| {
                    Some((name, Shape::of(&frame.image, digit.blob?, 0)))
                });
                self.digits.extend(shapes);
            }
        }
        Some((track.band(self.frames, |at| wanted(at) == Some(0)), track))
    }

    /// The same, and the number is then explained.
    fn take(&mut self, wanted: impl Fn(usize) -> Option<u64>) -> Option<Band> {
        let (band, track) = self.band(wanted)?;
        self.forget(&[track]);
        Some(band)
    }

    fn forget(&mut self, explained: &[Track]) {
        let shares =
            |a: &Track, b: &Track| a.0.iter().zip(&b.0).any(|(a, b)| a.is_some() && a == b);
        self.free
            .retain(|track| !explained.iter().any(|known| shares(track, known)));
    }

    fn sum(&self, tracks: &[Track], at: usize) -> Option<u64> {
        tracks.iter().map(|it| it.chips(at, self.decimals)).sum()
    }

    /// The numbers that change or stay at 0, and are hardly ever more than the pot.
    fn could_be_bets(&self) -> Vec<&Track<'a>> {
        let fits = |track: &&Track| {
            let values = || (0..self.frames.len()).map(|at| (at, track.chips(at, self.decimals)));
            let pot = self.labelled(Key::Pot);
            let over = values().filter(|&(at, chips)| pot(at).is_some() && chips > pot(at));
            let first = track.chips(0, self.decimals);
            5 * over.count() <= track.numbers().count()
                && (first == Some(0) || values().any(|(_, chips)| chips != first))
        };
        self.free.iter().filter(fits).collect()
    }

    /// The seats' bets, the hero's first, that best explain the price of a call, and the pot too
    /// if no number does so alone.
    fn find_bets(&self, seats: &[Point], has_pot: bool) -> Option<Vec<Track<'a>>> {
        let [pot, stack, price] = [Key::Pot, Key::Stack, Key::ToCall].map(|it| self.labelled(it));
        let small = self.could_be_bets();
        let mut options = families(&small, seats);
        // The hero's may be lettered in its own way.
        for others in families(&small, &seats[1..]) {
            let own = small
                .iter()
                .filter(|track| track.numbers().count() > 1 && !others.contains(track));
            options.extend(own.map(|&own| [&[own.clone()][..], &others].concat()));
        }
        let worth = |bets: &[Track]| {
            let owed = |at: usize| {
                let each = bets.iter().map(|bet| bet.chips(at, self.decimals));
                let each: Vec<u64> = each.collect::<Option<_>>()?;
                let owed = each.iter().max()? - each[0];
                Some(stack(at).map_or(owed, |stack| owed.min(stack)))
            };
            let calls = self.share(price, owed);
            if has_pot || calls < 0.5 {
                return calls;
            }
            let rest = |at: usize| pot(at)?.checked_sub(self.sum(bets, at)?);
            (calls + self.best_share(rest)) / 2.0
        };
        let best = best_of(options, |bets| worth(bets))?;
        (best.score >= 0.85).then_some(best.value)
    }

    /// The opponents' stacks, with which the chips at the table most often add up to one sum.
    fn find_stacks(&self, seats: &[Point]) -> Option<Vec<Track<'a>>> {
        let (own, pot) = (self.labelled(Key::Stack), self.labelled(Key::Pot));
        let often = |track: &&Track| 3 * track.numbers().count() >= self.frames.len();
        let worth = |stacks: &Vec<Track>| {
            let total = |at: usize| {
                let shown = stacks.iter().map(|stack| stack.0[at]?.value(self.decimals));
                Some(shown.sum::<Option<u64>>()? + own(at)? + pot(at)?)
            };
            let totals = (0..self.frames.len()).filter_map(total).counts();
            let same = totals.into_values().max();
            same.filter(|&same| same >= 3 && stacks.iter().any(Track::varies))
        };
        let options = families(&self.free.iter().filter(often).collect_vec(), seats);
        let sound = options.into_iter().filter(|stacks| worth(stacks).is_some());
        sound.max_by_key(worth)
    }

    /// Fills in every amount of `seek`. `seats` are the middles of the seats, if they are known.
    pub fn learn(&mut self, seek: &mut Seek, seats: Option<&[Point]>) {
        let frames = self.frames;
        seek.seats[0].stack = self.take(self.labelled(Key::Stack));
        // A pot that leaves out the bets is still right in the frames that have none.
        let alone = self.best_share(self.labelled(Key::Pot));
        if alone > 0.93 {
            seek.pot = self.take(self.labelled(Key::Pot));
        }
        let bets = seats.and_then(|seats| self.find_bets(seats, seek.pot.is_some()));
        self.bets = bets.unwrap_or_default();
        for (seat, bet) in seek.seats.iter_mut().zip(&self.bets) {
            seat.bet = Some(bet.band(frames, |_| true));
        }
        let bets = self.bets.clone();
        self.forget(&bets);
        if seek.pot.is_none() {
            self.learn_divided_pot(seek, alone);
        }
        if let Some(stacks) = seats.and_then(|seats| self.find_stacks(&seats[1..])) {
            for (seat, stack) in seek.seats[1..].iter_mut().zip(&stacks) {
                seat.stack = Some(stack.band(frames, |_| false));
            }
            self.forget(&stacks);
        }
        // These may be the size of a bet as well, and so stay free.
        let price = |at: usize| frames[at].chips(Key::ToCall).filter(|&price| price > 0);
        seek.to_call = self.band(price).map(|(band, _)| band);
        if let (Some(own), None) = (bets.first(), &seek.to_call) {
            let decimals = self.decimals;
            let highest = |at: usize| Some(price(at)? + own.chips(at, decimals)?);
            seek.to_match = self.band(highest).map(|(band, _)| band);
        }
    }

    /// Finds a pot that leaves out the seats' bets, or a total of them, unless some number explains
    /// more frames `alone`.
    fn learn_divided_pot(&mut self, seek: &mut Seek, alone: f32) {
        let (frames, pot) = (self.frames, self.labelled(Key::Pot));
        let totals = self.could_be_bets().into_iter().map(|it| vec![it.clone()]);
        let options = totals.chain((!self.bets.is_empty()).then(|| self.bets.clone()));
        let rests = options.map(|bets| {
            let rest = |at: usize| Some(pot(at)?.wrapping_sub(self.sum(&bets, at)?));
            let rests: Vec<Option<u64>> = (0..frames.len()).map(rest).collect();
            (self.best_share(|at| rests[at]), bets, rests)
        });
        match rests.max_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((share, bets, rests)) if share > alone && share >= 0.9 => {
                seek.pot = self.take(|at| rests[at]);
                seek.pot_excludes_bets = true;
                if let [total] = &bets[..] {
                    seek.bets = Some(total.band(frames, |_| true));
                }
            }
            _ => {
                // A number that is short of the label in several frames leaves something out.
                let Some((_, index)) = self.best(pot) else {
                    return;
                };
                let shown = |at: usize| self.free[index].0[at]?.value(self.decimals);
                let short =
                    (0..frames.len()).filter(|&at| shown(at).is_some() && shown(at) < pot(at));
                if short.count() <= 2 {
                    seek.pot = self.take(pot);
                }
            }
        }
    }

    /// The digits of every amount that a label vouches for.
    pub fn digits(&self) -> Glyphs {
        taught(Glyphs::DIGITS, &self.digits)
    }
}
