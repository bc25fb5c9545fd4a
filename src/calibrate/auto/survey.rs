//! From labelled frames to a profile, one kind of thing after another.

use std::collections::BTreeMap;
use std::time::Duration;

use image::buffer::ConvertBuffer;
use image::{RgbImage, RgbaImage};

use super::amounts::Amounts;
use super::frame::Frame;
use super::prompts::{Offers, prompts};
use super::question::Choice;
use super::{anchors, buttons, cards, sizing, states};
use crate::calibrate::pictures::cut;
use crate::vision::labels::{Key, Label};
use crate::vision::profile::seek::{Gauge, Price, Row, SeatPlaces, Seek, Sheet};
use crate::vision::profile::{Anchor, Spec, VERSION};
use crate::vision::seek::buttons::read_buttons;
use crate::vision::seek::cards::face_of;
use crate::vision::seek::overview::overview;
use crate::vision::seek::shape::Alphabet;
use crate::vision::seek::table::offers_a_choice;
use crate::vision::seek::{Recall, Seeker};
use crate::vision::{Point, Rect};

/// A page counts amounts up and slides cards in, so a reading must hold for longer than usual.
const SETTLE: Duration = Duration::from_millis(150);

/// A profile that is not yet written.
#[derive(Debug, Clone)]
pub struct Survey {
    /// What it says.
    pub spec: Spec,
    /// Its pictures, by their files' names.
    pub pictures: BTreeMap<String, RgbaImage>,
    /// Whether some opponent was in the hand in every frame, so that their place is a likely one only.
    pub has_unproven_seat: bool,
    /// The bars that could be the slider, if there are several and none shows a thumb.
    pub sliders: Vec<Choice>,
}

fn gauge(squares: states::Squares) -> Gauge {
    Gauge {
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
    let mut seats: Vec<Point> = [hero]
        .into_iter()
        .chain(found.places.iter().map(middle))
        .collect();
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

impl Survey {
    /// Finds all that it can in `frames`, which are labelled and of one size. `others` may show
    /// the buttons that start a hand or a game.
    pub fn of(frames: &[&Frame], others: &[Offers], seats: usize) -> Survey {
        let images: Vec<&RgbImage> = frames.iter().map(|frame| &frame.image).collect();
        let mut survey = Survey {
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
            overview: survey.keep("overview", overview(&images)),
            seats: vec![SeatPlaces::default(); seats],
            prompts: prompts(frames, others),
            ..Seek::default()
        };
        for (at, area) in anchors::find(frames).into_iter().enumerate() {
            let anchor = Anchor {
                file: survey.keep(
                    &format!("anchor-{}", at + 1),
                    cut(images[0], area).convert(),
                ),
                at: [area.x, area.y],
                ..Anchor::default()
            };
            survey.spec.anchors.push(anchor);
        }

        // 1. The cards, which also say where the hero sits.
        let cards = cards::learn(frames);
        seek.ranks = survey.sheet("ranks", &cards.deck.ranks);
        seek.suits = survey.sheet("suits", &cards.deck.suits);
        let slots = cards.hole.iter().flat_map(|row| row.layouts.concat());
        let hero = Rect::around(slots.map(|slot| face_of(&slot, Point::default())));
        (seek.hole, seek.board) = (cards.hole, cards.board);
        if cards.folded_stay {
            let holds = counts(frames, |frame| Some(frame.cards(Key::Hole)?.len() / 2));
            let found = states::find(&holds, 1, &[], 1).pop();
            // With few folds, a square that misses one of them has met the others by chance.
            let folds = holds.iter().filter(|(_, holds)| *holds == 0).count();
            seek.holding = found.filter(|it| 4 * it.misses < folds).map(gauge);
            seek.folded_stay = true;
        }

        // 2. Who is in the hand, and whose turn it is.
        let (mut middles, unproven) = find_seats(frames, &mut seek, hero).unzip();
        survey.has_unproven_seat = unproven > Some(0);
        if let (None, 2, Some(own)) = (&middles, seats, hero.map(Rect::center)) {
            let [width, height] = survey.spec.size.map(|side| side as i32);
            middles = Some(vec![own, Point::new(width - own.x, height - own.y)]);
        }
        let is_alone = |frame: &&Frame| frame.label.value(Key::Opponents) == Some(0);
        seek.never_alone = seats == 2 && !frames.iter().any(is_alone);
        let turns = states::find(
            &counts(frames, |frame| frame.turn().map(usize::from)),
            1,
            &[],
            3,
        );
        let best = turns.first().map_or(0.0, |best| best.worth);
        seek.turn = (turns
            .into_iter()
            .filter(|turn| turn.worth >= 0.85 * best)
            .map(gauge))
        .collect();

        // 3. The amounts, some of which belong to seats.
        let mut amounts = Amounts::new(frames);
        amounts.learn(&mut seek, middles.as_deref());
        seek.digits = survey.sheet("digits", &amounts.digits());
        survey.spec.decimals = amounts.decimals;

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
            (seek.sizing, survey.spec.play.raise_to) = (Some(found.sizing), found.is_total);
            survey.sliders = found.sliders;
        }
        (survey.spec.play.settle, survey.spec.play.infer_button) = (SETTLE, true);
        survey.spec.seek = Some(seek);
        survey.choose_prices(frames);
        survey
    }

    /// Keeps `picture`, and gives its file's name.
    fn keep(&mut self, name: &str, picture: RgbaImage) -> String {
        let file = format!("{name}.png");
        self.pictures.insert(file.clone(), picture);
        file
    }

    fn sheet(&mut self, name: &str, alphabet: &Alphabet) -> Option<Sheet> {
        let (names, picture) = alphabet.sheet();
        (!names.is_empty()).then(|| Sheet {
            file: self.keep(name, picture),
            names,
        })
    }

    /// What reads frames by this profile.
    pub fn seeker(&self) -> Seeker {
        let (spec, load) = (&self.spec, |file: &str| Ok(self.pictures[file].clone()));
        let seek = spec.seek.as_ref().expect("a survey seeks");
        Seeker::new(seek, spec.decimals, spec.play.raise_to, load).expect("a survey is well formed")
    }

    /// Keeps the sources of a call's price that the labels bear out.
    fn choose_prices(&mut self, frames: &[&Frame]) {
        const SOURCES: [Price; 5] = [
            Price::Check,
            Price::Caption,
            Price::Shown,
            Price::ToMatch,
            Price::Bets,
        ];
        let (mut seeker, mut tallies) = (self.seeker(), [[0; 2]; SOURCES.len()]);
        for frame in frames {
            let Some(price) = frame.chips(Key::ToCall) else {
                continue;
            };
            for (source, [right, wrong]) in SOURCES.into_iter().zip(&mut tallies) {
                seeker.spec.prices = vec![source];
                let read = seeker
                    .read(&frame.image, &mut Recall::default())
                    .map(|(reading, _)| reading);
                match Label::of("", read.as_ref()).value::<u64>(Key::ToCall) {
                    Some(read) if read == price => *right += 1,
                    Some(_) => *wrong += 1,
                    None => {}
                }
            }
        }
        let Some(seek) = &mut self.spec.seek else {
            return;
        };
        // A source that is wrong once, as all the others are, has met a mistaken label.
        let least = tallies
            .iter()
            .filter(|[right, _]| *right > 8)
            .map(|[_, wrong]| *wrong)
            .min();
        let sound = |[right, wrong]: [u32; 2]| right > 0 && wrong <= least.unwrap_or(0).min(1);
        seek.prices = (SOURCES
            .into_iter()
            .zip(tallies)
            .filter(|(_, tally)| sound(*tally))
            .map(|(source, _)| source))
        .collect();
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
