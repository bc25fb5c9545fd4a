//! Finds what says how much a call costs.

use std::iter::zip;

use itertools::Itertools;
use strum::VariantArray;

use super::evidence::Frame;
use super::tracks::{Track, best, is_sound, score};
use crate::game::Chips;
use crate::vision::profile::seek::{Band, Price};
use crate::vision::seek::Seeker;

/// The band among `free` that shows each known price, with the hero's `own` bet added to it.
fn band(frames: &[Frame], free: &[&Track], own: impl Fn(usize) -> Option<Chips>) -> Option<Band> {
    let totals = frames.iter().enumerate();
    let totals = totals.filter_map(|(at, it)| Some((at, it.facts.to_call? + own(at)?)));
    let totals = totals.collect_vec();
    let fit = |track: &Track| {
        let trials = totals.iter().map(|&(at, total)| (track.chips(at), total));
        let telling = trials.filter(|&it| it != (Some(Chips::ZERO), Chips::ZERO));
        score(telling.map(|(shown, total)| shown == Some(total)))
    };
    let sound = free.iter().filter(|it| is_sound(fit(it)));
    let track = best(sound, |it| fit(it)[0])?;
    Some(track.band(frames, |at| totals.contains(&(at, Chips::ZERO))))
}

/// Gives `seeker` the sources of a call's price that the frames bear out. `own` is the hero's bet.
pub fn learn(frames: &[Frame], free: &[&Track], own: Option<&Track>, seeker: &mut Seeker) {
    seeker.spec.to_call = band(frames, free, |_| Some(Chips::ZERO));
    seeker.spec.to_match = band(frames, free, |at| own?.chips(at));
    let seats = seeker.spec.seats.clone();
    let mut by = |&source: &Price| {
        // Each is tried alone, and a reading holds every price against the bets.
        (seeker.spec.prices, seeker.spec.seats) = (vec![source], seats.clone());
        let others = seeker.spec.seats[1..].iter_mut();
        (others.filter(|_| source != Price::Bets)).for_each(|it| it.bet = None);
        let read = |frame: &Frame| frame.read(seeker).reading.to_call.value();
        frames
            .iter()
            .map(|it| it.is_turn().then(|| read(it))?)
            .collect_vec()
    };
    let read = Price::VARIANTS.iter().map(&mut by).collect_vec();
    let fit = |source: Price, prices: &[Option<Chips>]| {
        let both = zip(&read[source as usize], prices).filter_map(|(read, price)| read.zip(*price));
        let is_only_free = matches!(source, Price::Check | Price::BareCall);
        let telling = both.filter(|&(read, price)| is_only_free || read + price > Chips::ZERO);
        score(telling.map(|(read, price)| read == price))
    };
    let mut known = frames.iter().map(|it| it.facts.to_call).collect_vec();
    // Bets that are ever at odds with a proved caption have been misplaced, or are not all shown.
    let [proofs, slips] = fit(Price::Caption, &known);
    let is_at_odds =
        proofs > 1 && slips == 0 && fit(Price::Bets, &read[Price::Caption as usize])[1] > 0;
    if is_sound(fit(Price::Bets, &known)) {
        // The bets then give the price on the turns where the user did not call.
        zip(&mut known, &read[Price::Bets as usize]).for_each(|(it, owed)| *it = it.or(*owed));
    }
    let right = |source: Price| {
        let score = fit(source, &known);
        // What a call button names is its price, unless the clicks are much against that.
        let is_likely = source == Price::Caption && score[0] > 3 * score[1];
        if is_sound(score) || score[1] == 0 || is_likely {
            score[0]
        } else {
            0
        }
    };
    let (caption, total, bets) = (
        right(Price::Caption),
        right(Price::CaptionTotal),
        right(Price::Bets),
    );
    let is_kept = |&source: &Price| match source {
        // While the hero has no bet the two are alike.
        Price::Caption => caption >= total,
        Price::CaptionTotal => total > caption,
        // A number elsewhere may only happen to agree, as in a log.
        Price::Shown | Price::ToMatch => right(source) > caption.max(total).max(bets),
        Price::Bets => !is_at_odds,
        // A call that names no amount says something only where the others do.
        Price::BareCall => caption.max(total) > 0 && right(source) > right(Price::Check),
        Price::Check => true,
    };
    let seek = &mut seeker.spec;
    seek.seats = seats;
    if is_at_odds && (!seek.pot_excludes_bets || seek.bets.is_some()) {
        seek.seats[1..].iter_mut().for_each(|it| it.bet = None);
    }
    seek.prices = (Price::VARIANTS.iter().copied().filter(|&it| right(it) > 0))
        .filter(is_kept)
        .collect();
    let worse = match right(Price::Shown) >= right(Price::ToMatch) {
        true => Price::ToMatch,
        false => Price::Shown,
    };
    seek.prices.retain(|&it| it != worse);
    (seek.to_call).take_if(|_| !seek.prices.contains(&Price::Shown));
    (seek.to_match).take_if(|_| !seek.prices.contains(&Price::ToMatch));
}
