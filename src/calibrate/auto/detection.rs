//! From labelled frames to a profile, one kind of thing after another.

use std::collections::BTreeMap;
use std::time::Duration;

use image::buffer::ConvertBuffer;
use image::{RgbImage, RgbaImage};
use strum::VariantArray;

use super::amounts::Amounts;
use super::frame::Frame;
use super::prompts::{Offers, prompts};
use super::question::Choice;
use super::{anchors, buttons, cards, sizing, states};
use crate::vision::labels::Key;
use crate::vision::profile::seek::{Indicator, Price, Row, SeatPlaces, Seek, Sheet};
use crate::vision::profile::{Anchor, Spec, VERSION};
use crate::vision::seek::buttons::read_buttons;
use crate::vision::seek::cards::faces_of;
use crate::vision::seek::overview::overview;
use crate::vision::seek::shape::Glyphs;
use crate::vision::seek::table::offers_a_choice;
use crate::vision::seek::{Cache, Seeker};
use crate::vision::{Point, Rect, cut};

/// A page counts amounts up and slides cards in, so a reading must hold for longer than usual.
const SETTLE: Duration = Duration::from_millis(150);

/// A profile that is not yet written.
#[derive(Debug, Clone)]
pub struct Detection {
    /// What it says.
    pub spec: Spec,
    /// Its pictures, by their files' names.
    pub pictures: BTreeMap<String, RgbaImage>,
    /// Whether some opponent was in the hand in every frame, so that their place is a likely one only.
    pub has_unproven_seat: bool,
    /// The bars that could be the slider, if there are several and none shows a thumb.
    pub sliders: Vec<Choice>,
}

fn indicator(squares: states::Squares) -> Indicator {
    Indicator {
        at: squares.places.concat(),
        looks: squares.looks,
    }
}

/// The frames of which `count` says something, with what it says.
fn counts<'a>(frames: &[&'a Frame], count: fn(&Frame) -> Option<usize>) -> Vec<(&'a Frame, usize)> {
    frames
        .iter()
        .filter_map(|&frame| Some((frame, count(frame)?)))
        .collect()
}

/// About all that the cards of `row` cover, by the distance from each to the next.
fn extent(row: &Row) -> Option<Rect> {
    let slots = row.layouts.last()?;
    let pitch = slots.get(1)?.rank.0.x.abs_diff(slots[0].rank.0.x);
    let cards = slots.iter().map(|slot| {
        let Rect { x, y, height, .. } = slot.rank.0;
        Rect::new(x, y, pitch, pitch * 4 / 3).grown(height as i32 / 2, height as i32 / 2)
    });
    Rect::around(cards)
}

/// Finds the opponents' cards, and orders the seats clockwise from `hero`. Gives their middles, and how
/// many were never seen to fold.
fn find_seats(
    frames: &[&Frame],
    seek: &mut Seek,
    hero: Option<Rect>,
) -> Option<(Vec<Point>, usize)> {
    let counted = counts(frames, |frame| frame.label.value(Key::Opponents));
    // The board fills as the players drop out, and so could pass for their seats.
    let cards =
        (hero.map(|it| it.grown(24, 24)).into_iter()).chain(seek.board.as_ref().and_then(extent));
    let barred: Vec<Rect> = cards.map(|it| it.translated(-16, -16)).collect();
    let mut found = states::find(&counted, seek.seats.len() - 1, &barred, 1).pop()?;
    let hero = hero.unwrap_or_default().center();
    let middle = |places: &Vec<[i32; 2]>| states::middle(&found.looks, places[0]);
    let mut seats = vec![hero];
    seats.extend(found.places.iter().map(middle));
    let whole = Rect::around(seats.iter().map(|at| Rect::new(at.x, at.y, 1, 1)))?.center();
    let bearing = |at: Point| ((at.y - whole.y) as f32).atan2((at.x - whole.x) as f32);
    let turned =
        |at: Point| ((bearing(at) - bearing(hero)).rem_euclid(std::f32::consts::TAU) * 1e3) as u32;
    seats[1..].sort_by_key(|&at| turned(at));
    found.places.sort_by_key(|places| turned(middle(places)));
    for (seat, places) in seek.seats[1..].iter_mut().zip(found.places) {
        seat.cards = places;
    }
    seek.in_hand = Some(found.looks);
    Some((seats, found.unproven))
}

impl Detection {
    /// Finds all that it can in `frames`, which are labelled and of one size. `others` may show
    /// the buttons that start a hand or a game.
    pub fn of(frames: &[&Frame], others: &[Offers], seats: usize) -> Detection {
        let images: Vec<&RgbImage> = frames.iter().map(|frame| &frame.image).collect();
        let mut detection = Detection {
            spec: Spec {
                version: VERSION,
                size: images[0].dimensions().into(),
                ..Spec::default()
            },
            pictures: BTreeMap::new(),
            has_unproven_seat: false,
            sliders: Vec::new(),
        };
        let mut seek = Seek {
            overview: detection.keep("overview", overview(&images)),
            seats: vec![SeatPlaces::default(); seats],
            prompts: prompts(frames, others),
            ..Seek::default()
        };
        for (at, area) in anchors::find(frames).into_iter().enumerate() {
            let picture = cut(images[0], area).convert();
            let anchor = Anchor {
                file: detection.keep(&format!("anchor-{}", at + 1), picture),
                at: [area.x, area.y],
                ..Anchor::default()
            };
            detection.spec.anchors.push(anchor);
        }

        // 1. The cards, which also say where the hero sits.
        let cards = cards::learn(frames);
        seek.ranks = detection.sheet("ranks", &cards.deck.ranks);
        seek.suits = detection.sheet("suits", &cards.deck.suits);
        let hero = cards.hole.as_ref().map(faces_of);
        (seek.hole, seek.board) = (cards.hole, cards.board);
        if cards.folded_stay {
            let holds = counts(frames, |frame| Some(frame.cards(Key::Hole)?.len() / 2));
            let found = states::find(&holds, 1, &[], 1).pop();
            // With few folds, a square that misses one of them has met the others by chance.
            let folds = holds.iter().filter(|(_, holds)| *holds == 0).count();
            seek.holding = found.filter(|it| 4 * it.misses < folds).map(indicator);
            seek.folded_stay = true;
        }

        // 2. Who is in the hand, and whose turn it is.
        let (mut middles, unproven) = find_seats(frames, &mut seek, hero).unzip();
        detection.has_unproven_seat = unproven > Some(0);
        if let (None, 2, Some(own)) = (&middles, seats, hero.map(Rect::center)) {
            let [width, height] = detection.spec.size.map(|side| side as i32);
            middles = Some(vec![own, Point::new(width - own.x, height - own.y)]);
        }
        let is_alone = |frame: &&Frame| frame.label.value(Key::Opponents) == Some(0);
        seek.never_alone = seats == 2 && !frames.iter().any(is_alone);
        let turns = counts(frames, |frame| frame.turn().map(usize::from));
        let mut turns = states::find(&turns, 1, &[], 3);
        let best = turns.first().map_or(0.0, |best| best.worth);
        turns.retain(|turn| turn.worth >= 0.85 * best);
        seek.turn = turns.into_iter().map(indicator).collect();

        // 3. The amounts, some of which belong to seats.
        let mut amounts = Amounts::new(frames);
        amounts.learn(&mut seek, middles.as_deref());
        seek.digits = detection.sheet("digits", &amounts.digits());
        detection.spec.decimals = amounts.decimals;

        // 4. The controls.
        let captions = buttons::captions(frames);
        seek.buttons = buttons::buttons(&captions);
        if let Some(buttons) = &mut seek.buttons {
            let digits = amounts.digits();
            let mut waits = frames.iter().filter(|frame| frame.turn() == Some(false));
            buttons.mark_turn = !seek.turn.is_empty()
                && !waits.any(|it| offers_a_choice(&read_buttons(&it.image, buttons, &digits, 0)));
        }
        if let Some(found) = sizing::learn(frames, &captions, &amounts) {
            (seek.sizing, detection.spec.play.raise_to) = (Some(found.sizing), found.is_total);
            detection.sliders = found.sliders;
        }
        (detection.spec.play.settle, detection.spec.play.infer_button) = (SETTLE, true);
        detection.spec.seek = Some(seek);
        detection.choose_prices(frames);
        detection
    }

    /// Keeps `picture`, and gives its file's name.
    fn keep(&mut self, name: &str, picture: RgbaImage) -> String {
        let file = format!("{name}.png");
        self.pictures.insert(file.clone(), picture);
        file
    }

    fn sheet(&mut self, name: &str, templates: &Glyphs) -> Option<Sheet> {
        let (names, picture) = templates.sheet();
        (!names.is_empty()).then(|| Sheet {
            file: self.keep(name, picture),
            names,
        })
    }

    /// What reads frames by this profile.
    pub fn seeker(&self) -> Seeker {
        let (spec, load) = (&self.spec, |file: &str| Ok(self.pictures[file].clone()));
        let seek = spec.seek.as_ref().expect("a detection seeks");
        Seeker::new(spec, seek, load).expect("a detection is well formed")
    }

    /// Keeps the sources of a call's price that the labels bear out.
    fn choose_prices(&mut self, frames: &[&Frame]) {
        const SOURCES: &[Price] = Price::VARIANTS;
        let (mut seeker, mut tallies) = (self.seeker(), [[0; 2]; SOURCES.len()]);
        for frame in frames {
            let Some(price) = frame.chips(Key::ToCall) else {
                continue;
            };
            for (&source, [right, wrong]) in SOURCES.iter().zip(&mut tallies) {
                seeker.spec.prices = vec![source];
                let read = seeker.read(&frame.image, &mut Cache::default());
                match read.and_then(|it| it.reading.to_call.value()) {
                    Some(read) if read.0 == price => *right += 1,
                    Some(_) => *wrong += 1,
                    None => {}
                }
            }
        }
        let Some(seek) = &mut self.spec.seek else {
            return;
        };
        // A source that is wrong once, as all the others are, has met a mistaken label.
        let proved = tallies.iter().filter(|[right, _]| *right > 8);
        let least = proved.map(|[_, wrong]| *wrong).min();
        let sound = |[right, wrong]: [u32; 2]| right > 0 && wrong <= least.unwrap_or(0).min(1);
        seek.prices = SOURCES.to_vec();
        seek.prices.retain(|&it| sound(tallies[it as usize]));
        let right = |source: Price| tallies[source as usize][0];
        // A number that only happens to be the highest bet, as in a log, is not needed beside the bets.
        if right(Price::Bets) >= right(Price::ToMatch) && seek.prices.contains(&Price::Bets) {
            seek.prices.retain(|&source| source != Price::ToMatch);
        }
        // The number in a caption is found as a band too, which adds nothing.
        if seek.prices.contains(&Price::Caption) {
            seek.prices.retain(|&source| source != Price::Shown);
        }
        seek.to_call
            .take_if(|_| !seek.prices.contains(&Price::Shown));
        seek.to_match
            .take_if(|_| !seek.prices.contains(&Price::ToMatch));
    }
}
