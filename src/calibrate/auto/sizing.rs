//! Finds what sets the size of a bet, and how the client counts it.
//!
//! The user's raises prove both. Without them, the size is a number beside the buttons, and what sets it is
//! known by its look.

use itertools::Itertools;

use super::evidence::{Click, Evidence, Frame};
use super::moves::{Move, Play, caption_at, is_drag, phrase_at};
use super::prompts::{before_hover, prompt};
use super::slider;
use super::tracks::{Track, best, score};
use crate::game::ActionKind::{self, Bet, Call, Check, Raise};
use crate::game::Chips;
use crate::vision::profile::seek::{Band, Buttons, SLIDER_GRIP, Sizing};
use crate::vision::profile::{Area, PlaySettings};
use crate::vision::seek::amounts::is_same_height;
use crate::vision::seek::buttons::{Caption, is_preset};
use crate::vision::seek::colours::remember;
use crate::vision::seek::controls::moved_with;
use crate::vision::seek::words::{Number, Phrase};
use crate::vision::stats::median;
use crate::vision::{Rect, colour_gap};

/// What the size of a raise counts, the commonest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Count {
    Total,
    Added,
    OverCall,
}

/// What a turn's sizes are counted from.
#[derive(Debug, Clone, Copy, Default)]
pub struct Stakes {
    /// The hero's bet.
    pub own: Option<Chips>,
    pub price: Option<Chips>,
    pub stack: Option<Chips>,
}

impl Count {
    const ALL: [Count; 3] = [Count::Total, Count::Added, Count::OverCall];

    /// Whether a raise of `size` costs what was `paid`.
    fn explains(self, size: Chips, paid: Chips, stakes: Stakes) -> bool {
        let cost = match (self, stakes.own, stakes.price) {
            (Count::Total, Some(own), _) => size.saturating_sub(own),
            // A blind that is not shown is at most half of the least raise.
            (Count::Total, None, _) => return paid <= size && size <= paid + paid,
            (Count::Added, ..) => size,
            (Count::OverCall, _, price) => size + price.unwrap_or_default(),
        };
        paid == stakes.stack.map_or(cost, |stack| cost.min(stack))
    }

    /// Whether `size` is a usual least raise, where the least bet is `blind`.
    fn is_least(self, size: Chips, blind: Chips, stakes: Stakes) -> Option<bool> {
        let (own, price) = (stakes.own?, stakes.price?);
        let raises = [price, price + own, blind].map(|more| price + more);
        let mut raises = raises.into_iter().filter(|&it| it > price);
        (own + price > Chips::ZERO).then(|| raises.any(|it| self.explains(size, it, stakes)))
    }
}

/// What is known of the table when its sizing is sought.
pub struct Search<'a> {
    pub evidence: &'a Evidence,
    pub frames: &'a [Frame],
    pub play: &'a Play,
    pub buttons: &'a Buttons,
    /// For each frame.
    pub stakes: Vec<Stakes>,
    pub decimals: u8,
}

/// The phrases of `frame` that are level with `area` and of its height, from the left.
fn row_with(frame: &Frame, area: Rect) -> impl Iterator<Item = &Phrase> {
    let is_level = move |it: &&Phrase| {
        it.area.gaps(area)[1] == 0
            && it.area.gaps(area)[0] <= 30 * area.height
            && is_same_height(it.area.height, area.height)
    };
    (frame.scene.phrases.iter().filter(is_level)).sorted_by_key(|it| it.area.x)
}

/// The lower of two arrows beside `size`, if `more` is above its middle and so can be the upper one.
fn arrow_below(more: Rect, size: Rect) -> Option<Rect> {
    let rise = size.center().y - more.center().y;
    (rise >= size.height as i32 / 2).then(|| more.translated(0, 2 * rise))
}

impl<'a> Search<'a> {
    fn raises(&self) -> impl Iterator<Item = &'a Move> + Clone {
        (self.play.moves.iter()).filter(|it| it.kind == Raise && it.paid.is_some())
    }

    fn caption(&self, frame: usize, kinds: &[ActionKind]) -> Option<Caption<'a>> {
        let live = self.buttons.live(&self.frames[frame].scene);
        live.into_iter().find(|it| it.names(kinds))
    }

    /// How many of the user's raises cost what `size` and `count` say.
    fn proofs(&self, size: &impl Fn(usize) -> Option<Chips>, count: Count) -> i64 {
        let proves = |made: &Move| {
            let stakes = self.stakes[made.turn()];
            Some(count.explains(size(made.click.frame)?, made.paid?, stakes))
        };
        score(self.raises().filter_map(proves))[0]
    }

    /// How the client counts `size`, with the number of raises that prove it.
    fn count(&self, size: impl Fn(usize) -> Option<Chips>) -> (Count, i64) {
        let turns = || self.frames.iter().positions(Frame::is_turn);
        let blind = turns()
            .filter_map(&size)
            .filter(|&it| it > Chips::ZERO)
            .min();
        let worth = |&count: &Count| {
            let is_least = |at: usize| match self.caption(at, &[Bet, Raise]) {
                Some(_) => count.is_least(size(at)?, blind?, self.stakes[at]),
                // One button that calls or raises rests at the size of a call.
                None => Some(count.explains(size(at)?, self.stakes[at].price?, self.stakes[at])),
            };
            let is_named = self.raises().any(|it| self.says_count(it.click, count));
            let likeness = 500 * i64::from(is_named) + score(turns().filter_map(is_least))[0];
            1 + 1000 * self.proofs(&size, count) + likeness
        };
        let count = best(Count::ALL, worth).unwrap_or(Count::Total);
        (count, self.proofs(&size, count))
    }

    /// Whether the row that `click` pressed in says `Raise to` or `Raise by`, as befits `count`.
    fn says_count(&self, click: Click, count: Count) -> bool {
        let word = match count {
            Count::Total => "to",
            Count::OverCall => "by",
            Count::Added => return false,
        };
        let mut phrases = self.frames[click.frame].scene.phrases.iter();
        phrases.any(|it| {
            it.words == ["raise", word] && it.area.gaps(click.area())[1] <= it.area.height
        })
    }

    /// Whether `click` pressed the button that bets.
    fn is_on_bet(&self, click: Click) -> bool {
        caption_at(self.frames, click).is_some_and(|it| it.names(&[Bet, Raise]))
    }

    /// The number that `click` pressed.
    fn offer(&self, click: Click) -> Option<&'a Number> {
        // The amount under a button's caption is no offer of its own.
        let phrase = phrase_at(self.frames, click).filter(|_| !self.is_on_bet(click))?;
        let is_bare = (phrase.words.iter()).all(|it| ["all", "in"].contains(&it.as_str()));
        let numbers = phrase.numbers.iter().filter(|_| is_bare);
        numbers.min_by_key(|it| it.area.distance(click.area()))
    }

    /// The menu in which the user `pressed` these numbers: the like of them that came up with it.
    fn menu(&self, pressed: &[(&Move, &Number)]) -> Option<Band> {
        let opened =
            (pressed.iter()).filter(|it| it.0.gestures.iter().any(|&it| self.is_on_bet(it)));
        let model = opened.clone().next()?.1;
        let numbers = |frame: usize| {
            let phrases = self.frames[frame].scene.phrases.iter();
            (phrases.flat_map(|it| &it.numbers)).filter(|it| {
                it.lead == model.lead && is_same_height(it.area.height, model.area.height)
            })
        };
        let came_up = |&(made, _): &(&Move, &Number)| {
            let before = numbers(made.turn()).map(|it| it.area).collect_vec();
            let is_new = move |it: &&Number| before.iter().all(|was| was.distance(it.area) > 0);
            numbers(made.click.frame).filter(is_new)
        };
        let offers = opened.flat_map(came_up).collect_vec();
        let mut band = Band {
            at: Area(Rect::around(offers.iter().map(|it| it.area))?),
            height: model.area.height as u16,
            leads: vec![model.lead.clone()],
            ..Band::default()
        };
        remember(&mut band.paints, offers.iter().map(|it| it.paint.into()));
        Some(band)
    }

    /// The row or the menu of buttons that each raise at once by their number, if the user raised so.
    fn offers(&self) -> Option<(Sizing, Count)> {
        let pressed = (self.raises()).filter_map(|it| Some((it, self.offer(it.click)?)));
        let pressed = pressed.collect_vec();
        let (count, proofs) = self.count(|frame| {
            let (_, number) = pressed.iter().find(|it| it.0.click.frame == frame)?;
            number.chips(self.decimals)
        });
        let row = |(made, number): &(&Move, &Number)| {
            row_with(&self.frames[made.click.frame], number.area)
        };
        let rows = pressed.iter().flat_map(row).flat_map(|it| &it.numbers);
        let (row, menu) = (Rect::around(rows.map(|it| it.area))?, self.menu(&pressed));
        let sizing = Sizing {
            offers: menu.is_none().then_some(Area(row.grown(40, 4))),
            menu,
            ..Sizing::default()
        };
        (proofs > 0).then_some((sizing, count))
    }

    /// The size in a frame: that of its `track`, or else that in the caption of the button that `bets`.
    fn value(&self, track: Option<&Track>, frame: usize, bets: &[ActionKind]) -> Option<Chips> {
        if let Some(track) = track {
            return track.value(frame);
        }
        // A menu may have such a button of its own, or move the usual one.
        let mut raises = self.play.moves.iter().filter(|it| it.kind == Raise);
        let raise = raises.find(|it| (it.turn()..=it.click.frame).contains(&frame));
        let pressed = raise.and_then(|it| phrase_at(self.frames, Click { frame, ..it.click }));
        let number = pressed.and_then(|it| it.numbers.first());
        (number.or_else(|| self.caption(frame, bets)?.number))?.chips(self.decimals)
    }

    /// The size among the `free` tracks, or else in the caption of the button that bets, and how it is counted.
    fn size(
        &self,
        free: &[&'a Track<'a>],
        bets: &[ActionKind],
    ) -> Option<(Option<&'a Track<'a>>, Count)> {
        let turns = self.frames.iter().positions(Frame::is_turn);
        let turns = turns
            .filter(|&at| self.caption(at, bets).is_some())
            .collect_vec();
        let row = self.buttons.at.0;
        let trial = |track: Option<&'a Track<'a>>| {
            let size = |frame: usize| self.value(track, frame, bets);
            let (count, proofs) = self.count(size);
            let [there, gone] = score(turns.iter().map(|&at| size(at).is_some()));
            let distance = track.map_or(0, |it| 20 + it.area.distance(row));
            let is_likely = there >= 3 * gone && distance <= 16 * u32::from(self.buttons.height);
            let varies = track.is_none_or(|it| it.values().unique().count() > 1);
            let is_tested = self.raises().any(|it| size(it.click.frame).is_some());
            let worth = match is_tested {
                true if proofs == 0 => 0,
                false if !is_likely => 0,
                _ => {
                    1000 * (1 + proofs) + 10 * there + 200 * i64::from(varies) - i64::from(distance)
                }
            };
            (worth, track, count)
        };
        let is_on_button = |it: &Track| {
            let on = |at: usize| {
                Some(self.caption(at, &ActionKind::ALL)?.number?.area == it.numbers[at]?.area)
            };
            turns.iter().any(|&at| on(at) == Some(true))
        };
        let apart = free
            .iter()
            .filter(|it| !is_on_button(it))
            .map(|&it| Some(it));
        let (_, track, count) = best([None].into_iter().chain(apart).map(trial), |it| it.0)?;
        Some((track, count))
    }

    /// The slider in `frame` near `near`, as far as `reach` from it.
    fn slider(&self, frame: usize, near: Rect, [across, down]: [i32; 2]) -> Option<Rect> {
        let frame = &self.frames[frame];
        let image = self.evidence.image(frame)?;
        slider::find(&image, &frame.scene.phrases, near.grown(across, down), near)
    }

    /// The button that is level with the one at `more`, to its left, and of its colour.
    fn twin(&self, frame: usize, more: Rect) -> Option<Rect> {
        let scene = &self.frames[frame].scene;
        let is_minus = |it: &&Phrase| it.text.starts_with('-') && it.area.gaps(more)[1] <= 4;
        let named = (scene.phrases.iter().filter(is_minus)).min_by_key(|it| it.area.distance(more));
        let tone = |by: i32| Some(scene.thumbnail.tones(more.translated(-by, 0).grown(6, 6))?[0].0);
        let is_alike = |by: &i32| {
            tone(*by)
                .zip(tone(0))
                .is_some_and(|(a, b)| colour_gap(&a, &b) <= 12)
        };
        let beyond = (0..400)
            .step_by(4)
            .skip_while(is_alike)
            .skip_while(|by| !is_alike(by));
        let other = median(beyond.take_while(is_alike)).map(|by| more.translated(-by, 0));
        named.map(|it| it.area).or(other)
    }

    /// Adds to `sizing` what the `gesture` worked, which took the size from `before` to `after`.
    fn add_gesture(
        &self,
        sizing: &mut Sizing,
        gesture: Click,
        [before, after]: [Option<Chips>; 2],
        size: Option<Rect>,
    ) {
        let (frame, at) = (&self.frames[gesture.frame], gesture.area());
        let phrase =
            phrase_at(self.frames, gesture).filter(|it| it.area.distance(at) <= 2 * it.area.height);
        let is_step = phrase.is_some_and(|it| it.text.starts_with(['+', '-']));
        let track = || {
            self.slider(gesture.frame, at, [900, 24])
                .filter(|it| it.distance(at) <= 16)
        };
        let is_on_size =
            size.is_some_and(|it| it.gaps(at)[1] <= it.height / 2 && it.gaps(at)[0] <= it.height);
        let less = || {
            self.twin(gesture.frame, at)
                .or_else(|| arrow_below(at, size?))
        };
        if is_drag(gesture) && !is_on_size {
            // The thumb was at the low end, and the whole stack is at the other.
            let estimate = || {
                let (moved, most) = (gesture.released.x - at.x, self.stakes[gesture.frame].stack?);
                let length =
                    i64::from(moved) * most.net_of(before?) / after?.net_of(before?).max(1);
                Some(Rect::new(
                    at.x - SLIDER_GRIP,
                    at.y - 3,
                    length.clamp(60, 600) as u32,
                    7,
                ))
            };
            sizing.slider = sizing
                .slider
                .or_else(|| track().or_else(estimate).map(Area));
        } else if let Some(pressed) = phrase.filter(|it| {
            // A bare number beside a slider names its end.
            let is_size = is_preset(it) || it.words.is_empty() && track().is_none();
            !is_step && !is_on_size && is_size
        }) {
            let row =
                row_with(frame, pressed.area).filter(|it| is_preset(it) == is_preset(pressed));
            let row = row.filter(|it| is_preset(it) || it.words.is_empty());
            let row = row.filter(|it| !size.is_some_and(|size| size.contains(it.area.center())));
            sizing.presets = row.map(|it| Area(it.area)).collect();
        } else if let Some(track) = (!is_step && !is_on_size).then(track).flatten() {
            sizing.slider.get_or_insert(Area(track));
        } else if is_on_size || !is_step && self.is_typed(gesture, [before, after]) {
            sizing.field.get_or_insert(Area(at.grown(4, 4)));
        } else if let Some(less) = less().filter(|_| after > before) {
            sizing
                .steppers
                .get_or_insert([less, at].map(|it| Area(it.grown(4, 4))));
        }
    }

    /// Whether `gesture` put the caret in a field: its place is then no button, and shows the new size.
    fn is_typed(&self, gesture: Click, [before, after]: [Option<Chips>; 2]) -> bool {
        let next = self
            .evidence
            .clicks
            .iter()
            .find(|it| it.frame > gesture.frame);
        let typed = next.and_then(|it| {
            phrase_at(
                self.frames,
                Click {
                    frame: it.frame,
                    ..gesture
                },
            )
        });
        let shown = typed.and_then(|it| it.numbers.first()?.chips(self.decimals));
        before != after && shown == after
    }

    /// Adds to `sizing` what looks as if it set the `size`, in the frame at `frame`.
    fn add_by_look(&self, sizing: &mut Sizing, frame: usize, size: Option<Rect>) {
        let (row, height) = (self.buttons.at.0, i32::from(self.buttons.height));
        let near = size.map_or(row, |it| it.union(row));
        let phrases = self.frames[frame].scene.phrases.iter();
        let beside = phrases.filter(|it| it.area.distance(near) <= 7 * height as u32);
        sizing.slider = self
            .slider(frame, near, [50 * height, 10 * height])
            .map(Area);
        let more = beside
            .clone()
            .find(|it| it.text.starts_with('+'))
            .map(|it| it.area);
        sizing.steppers = more.and_then(|it| Some([Area(self.twin(frame, it)?), Area(it)]));
        let presets = beside
            .filter(|it| is_preset(it))
            .sorted_by_key(|it| it.area.x);
        sizing.presets = presets.map(|it| Area(it.area)).collect();
        sizing.presets.retain(|_| more.is_none());
        if sizing.slider.is_none() && sizing.steppers.is_none() && sizing.presets.len() < 2 {
            (sizing.field, sizing.presets) = (size.map(Area), Vec::new());
        }
    }

    fn controls(&self, free: &[&'a Track<'a>]) -> Option<(Sizing, Count)> {
        let turns = || self.frames.iter().positions(Frame::is_turn);
        let has = |at: usize, kinds: &[ActionKind]| self.caption(at, kinds).is_some();
        let one_button = !turns().any(|at| has(at, &[Bet, Raise]) && has(at, &[Check, Call]));
        let bets: &[ActionKind] = if one_button {
            &[Bet, Raise, Check, Call]
        } else {
            &[Bet, Raise]
        };
        let (size, count) = self.size(free, bets)?;
        let value = |frame: usize| self.value(size, frame, bets);
        let in_use = |at: usize| {
            self.frames[at].is_turn() || self.evidence.clicks.iter().any(|it| it.frame == at)
        };
        let mut sizing = Sizing {
            // A caret or a thumb may come near it, and it is held against the size that was set.
            size: size.map(|it| Band {
                blots: None,
                ..it.only(in_use).whole_band(self.frames, |_| false)
            }),
            one_button,
            ..Sizing::default()
        };
        // The first raise gives the places, since the controls may move from turn to turn.
        let sized = |it: &&Move| it.kind == Raise && !it.gestures.is_empty();
        for made in self.play.moves.iter().filter(sized) {
            let clicks = made
                .gestures
                .iter()
                .chain([&made.click])
                .copied()
                .collect_vec();
            let opens = |it: &Click| self.is_on_bet(*it) && !made.is_direct(self.frames);
            let pressed = caption_at(self.frames, made.click).map(|it| it.phrase);
            let confirm = pressed.or(phrase_at(self.frames, made.click));
            let mut found = Sizing::default();
            for (&gesture, next) in clicks.iter().zip(&clicks[1..]).filter(|it| !opens(it.0)) {
                let shown =
                    size.and_then(|it| it.numbers[next.frame].or(it.numbers[gesture.frame]));
                let sizes = [value(gesture.frame), value(next.frame)];
                if sizes[0] != sizes[1] || is_drag(gesture) {
                    self.add_gesture(&mut found, gesture, sizes, shown.map(|it| it.area));
                }
            }
            // A first press of the very same button was lost, and opened nothing.
            let is_in_menu = |confirm: &&Phrase| {
                let openers = made.gestures.iter().filter(|it| opens(it));
                let mut openers = openers.filter_map(|&it| caption_at(self.frames, it));
                let has_size = |click: Click| value(click.frame).is_some();
                let brings_size = !has_size(made.gestures[0]) && has_size(made.click);
                openers.any(|it| {
                    let is_same = it.phrase.words == confirm.words;
                    brings_size || !is_same || it.phrase.area.distance(confirm.area) > 0
                })
            };
            if let Some(confirm) = confirm.filter(is_in_menu) {
                let plain = before_hover(self.frames, made.click.frame, confirm).pop();
                sizing
                    .confirm
                    .get_or_insert(prompt(plain.unwrap_or(confirm), 40));
            }
            let baseline = confirm.map_or(made.click.at.y, |it| it.area.bottom());
            let middle = confirm.map(|it| it.area.center().x);
            if !sets_size(&sizing) {
                (sizing.baseline, sizing.middle) = (baseline, middle);
            }
            let aside = (sizing.middle.zip(middle)).map_or(0, |(first, now)| first - now);
            let placed = |Area(it): Area| {
                let it = confirm.map_or(it, |own| moved_with(own.area, it, aside));
                Area(it.translated(0, sizing.baseline - baseline))
            };
            sizing.field = sizing.field.or(found.field.map(placed));
            sizing.slider = sizing.slider.or(found.slider.map(placed));
            sizing.steppers = sizing.steppers.or(found.steppers.map(|it| it.map(placed)));
            if sizing.presets.len() < found.presets.len() {
                sizing.presets = found.presets.into_iter().map(placed).collect();
            }
        }
        if self.play.moves.is_empty() {
            let baselines =
                turns().filter_map(|at| Some((self.caption(at, bets)?.phrase.area.bottom(), at)));
            let (baseline, frame) = median(baselines.filter(|it| value(it.1).is_some()))?;
            sizing.baseline = baseline;
            let shown = size.and_then(|it| Some(it.numbers[frame]?.area));
            self.add_by_look(&mut sizing, frame, shown);
        }
        sizing.one_button &= sizing.slider.is_some() || sizing.steppers.is_some();
        Some((sizing, count))
    }

    /// What sets the size of a bet, among the `free` tracks. How the client counts it goes into `play`.
    pub fn find(&self, free: &[&'a Track<'a>], play: &mut PlaySettings) -> Option<Sizing> {
        let (sizing, count) = self.offers().or_else(|| self.controls(free))?;
        (play.raise_to, play.raise_by) = (count == Count::Total, count == Count::OverCall);
        Some(sizing)
    }
}

/// Whether `sizing` has any control that chooses a size.
pub fn sets_size(sizing: &Sizing) -> bool {
    let areas = [sizing.field, sizing.slider, sizing.offers];
    areas.iter().any(Option::is_some)
        || sizing.steppers.is_some()
        || sizing.menu.is_some()
        || !sizing.presets.is_empty()
}
