//! Finds what sets the size of a bet, near the action buttons: a slider, steppers, presets or a field.

use std::cmp::Reverse;

use image::RgbImage;

use super::amounts::Amounts;
use super::buttons::Caption;
use super::frame::Frame;
use super::question::{Answer, Choice};
use super::tracks::{Track, gaps};
use crate::vision::labels::Key;
use crate::vision::profile::Area;
use crate::vision::profile::seek::SLIDER_GRIP;
use crate::vision::profile::seek::Sizing;
use crate::vision::stats::median;
use crate::vision::text::blobs::{Blob, Polarity, blobs};
use crate::vision::text::words::Phrase;
use crate::vision::{Point, Rect, bounds, colour_gap};

/// The least and the most thickness of a slider's track, and its least length.
const TRACK: [u32; 3] = [3, 30, 70];
/// An edge is a change of colour by at least this much.
const EDGE: u8 = 9;
/// An edge may be hidden for this many pixels, as by a slider's thumb.
const THUMB: i32 = 28;

/// The long level edges in `area`, each one pixel high.
fn edges(image: &RgbImage, area: Rect) -> Vec<Rect> {
    let mut edges = Vec::new();
    for y in area.y.max(3)..area.bottom() - 3 {
        let at = |x: i32, y: i32| image.get_pixel(x as u32, y as u32).0;
        let is_edge = |x: i32| {
            let [above, across, below] =
                [-3, -1, 1].map(|up| colour_gap(&at(x, y + up), &at(x, y + up + 2)));
            // The shading of a button changes all the way, and an edge has an even side.
            across >= EDGE
                && above.min(below) <= across / 3
                && [y - 1, y + 1]
                    .iter()
                    .all(|&y| colour_gap(&at(x, y), &at(x - 1, y)) < EDGE)
        };
        let xs: Vec<i32> = (area.x.max(1)..area.right())
            .filter(|&x| is_edge(x))
            .collect();
        let pieces: Vec<&[i32]> = xs
            .chunk_by(|a, b| b - a <= 2)
            .filter(|piece| piece.len() >= 12)
            .collect();
        for run in pieces.chunk_by(|a, b| b[0] - a[a.len() - 1] <= THUMB) {
            let xs = run.concat();
            edges.push(Rect::between([xs[0], xs[xs.len() - 1] + 1], [y, y + 1]));
        }
    }
    edges.retain(|edge| edge.width >= TRACK[2]);
    edges
}

/// The bars in `area` that have no lettering on them, and that do not run out of it.
fn bars(frame: &Frame, area: Rect) -> Vec<Rect> {
    let edges = edges(&frame.image, area);
    let mut bars = Vec::new();
    for (at, top) in edges.iter().enumerate() {
        // Something may be drawn over one end.
        let pairs = edges[at..].iter().filter(|bottom| {
            let ends = [
                top.x.abs_diff(bottom.x),
                top.right().abs_diff(bottom.right()),
            ];
            (TRACK[0]..=TRACK[1]).contains(&top.y.abs_diff(bottom.y))
                && ends[0].min(ends[1]) <= THUMB as u32 / 2
                && ends[0].max(ends[1]) <= top.width.max(bottom.width) * 3 / 5
        });
        bars.extend(pairs.filter_map(|&bottom| Rect::around([*top, bottom])));
    }
    bars.retain(|bar| {
        let is_on = |phrase: &Phrase| {
            phrase.letters.len() > 2 && bar.grown(-THUMB, 0).contains(phrase.line.body.center())
        };
        // A track lies on one ground, unlike the gap between a panel and a button.
        let [above, below] = [bar.y - 2, bar.bottom() + 1].map(|y| {
            let x = bar.x + bar.width as i32 * 3 / 4;
            let y = y.clamp(area.y, area.bottom() - 1);
            frame.image.get_pixel(x as u32, y as u32).0
        });
        bar.width >= 8 * bar.height
            && colour_gap(&above, &below) <= 4 * EDGE
            && bar.x > area.x + 2
            && bar.right() < area.right() - 2
            && !frame.captions.iter().any(is_on)
    });
    bars
}

/// `bar` from its thumb on, if it has one at its low end: something that stands out above and below it.
fn with_thumb(image: &RgbImage, bar: Rect) -> Option<Rect> {
    let at = |x: i32, y: i32| Some(image.get_pixel_checked(x as u32, y as u32)?.0);
    let (above, below) = (bar.y - 2, bar.bottom() + 1);
    let gap = |a: (i32, i32), b: (i32, i32)| Some(colour_gap(&at(a.0, a.1)?, &at(b.0, b.1)?));
    let is_thumb = |&x: &i32| {
        let stands_out = |y: i32| gap((x, y), (bar.x + 2 * THUMB, y)) >= Some(2 * EDGE);
        let is_narrow = |y: i32| gap((x, y), (x - 2 * THUMB, y)) >= Some(2 * EDGE);
        [above, below]
            .into_iter()
            .all(|y| stands_out(y) && is_narrow(y))
    };
    let across: Vec<i32> = (bar.x - THUMB * 3 / 2..bar.x + THUMB)
        .filter(is_thumb)
        .collect();
    let thumb = across
        .chunk_by(|a, b| b - a <= 4)
        .rfind(|run| run.len() >= 6)?;
    let left = thumb[thumb.len() / 2] - SLIDER_GRIP;
    Some(Rect::between([left, bar.right()], [bar.y, bar.bottom()]))
}

/// Whether `blob` is a plus sign: ink through its middle both ways, and none toward its corners.
fn is_plus(image: &RgbImage, Blob { rect, paint }: &Blob) -> bool {
    let is_ink = |[across, down]: [u32; 2]| {
        let x = rect.x as u32 + ((rect.width - 1) * across + 5) / 10;
        let y = rect.y as u32 + ((rect.height - 1) * down + 5) / 10;
        colour_gap(&image.get_pixel(x, y).0, &paint.ground) > paint.contrast() / 3
    };
    let arms = [[5, 5], [1, 5], [9, 5], [5, 1], [5, 9]];
    let corners = [[0, 0], [1, 1], [9, 1], [1, 9], [9, 9], [10, 10]];
    4 * rect.width.abs_diff(rect.height) <= rect.height
        && arms.into_iter().all(is_ink)
        && !corners.into_iter().any(is_ink)
}

/// A plus sign in `area`, and the minus sign that is level with it.
fn steppers(frame: &Frame, area: Rect) -> Option<[Area; 2]> {
    let marks = Polarity::ALL.map(|way| blobs(&frame.image, area, way, 5..=32));
    let mut signs = (marks.iter().flatten()).filter(|it| is_plus(&frame.image, it));
    signs.find_map(|plus| {
        let (body, height) = (plus.rect, plus.rect.height);
        let left = Rect::between([area.x, body.x], [body.y - 4, body.bottom() + 4]);
        let dashes = blobs(&frame.image, left, plus.paint.polarity(), 1..=height / 2);
        let is_minus = |dash: &Rect| {
            2 * dash.width >= 3 * dash.height && (height / 3..=2 * height).contains(&dash.width)
        };
        let alike = dashes
            .iter()
            .filter(|dash| colour_gap(&dash.paint.ground, &plus.paint.ground) < 2 * EDGE);
        let minus = alike.map(|dash| dash.rect).rfind(is_minus)?;
        Some([Area(minus), Area(body)])
    })
}

/// Buttons in `area` that name a share of the pot, the least or the most.
fn presets(frame: &Frame, area: Rect) -> Vec<Area> {
    let is_preset = |phrase: &&Phrase| {
        let text = phrase.text().replace(' ', "");
        let share = text.trim_end_matches("pot").trim_end_matches(['x', '?']);
        let is_share = share
            .chars()
            .all(|c| c.is_ascii_digit() || "/.?".contains(c))
            && (share.len() < text.len() || share.contains('/'))
            && text.contains(|c: char| c.is_ascii_alphanumeric())
            && (text.len() > 1 && share.len() <= 3);
        area.contains(phrase.line.body.center())
            && (is_share || ["min", "max", "half", "halfpot"].contains(&&*text))
    };
    let named = frame.captions.iter().filter(is_preset);
    let mut found: Vec<Rect> = named.map(|phrase| phrase.line.body).collect();
    found.sort_by_key(|body| body.x);
    let is_in_row = |a: &&Rect| {
        let level = found.iter().filter(|b| gaps(**a, **b)[1] < a.height);
        level.count() > 1
    };
    found.iter().filter(is_in_row).copied().map(Area).collect()
}

/// What was found of the size of a bet.
pub struct Found {
    pub sizing: Sizing,
    /// Whether the size is the total raised to.
    pub is_total: bool,
    /// The bars that could be the slider, if there are several and none shows a thumb.
    pub sliders: Vec<Choice>,
}

/// What sets the size of a bet.
pub fn learn(frames: &[&Frame], captions: &[Caption], amounts: &Amounts) -> Option<Found> {
    let raises = |c: &&Caption| c.raises();
    let is_beside_call = |own: &Caption| captions.iter().any(|c| c.frame == own.frame && c.stays());
    let one_button = !captions.iter().filter(raises).any(is_beside_call);
    let sized: Vec<&Caption> = captions
        .iter()
        .filter(|c| raises(c) || (one_button && c.stays()))
        .collect();
    let baseline = median(sized.iter().map(|caption| caption.body().bottom()))?;
    let model = sized
        .iter()
        .find(|caption| caption.body().bottom() == baseline)?;
    let (frame, height) = (frames[model.frame], model.body().height as i32);
    let row = Rect::around(captions.iter().map(Caption::body))?;
    let area = row
        .grown(50 * height, 14 * height)
        .intersection(bounds(&frame.image))?;

    let apart = |a: Rect, b: Rect| {
        let [across, down] = gaps(a, b);
        across + 3 * down
    };
    // A thumb that is no thicker than its track cannot be told, but then a number must be beside it.
    let has_number =
        |bar| (frame.numbers.iter()).any(|it| apart(it.rect, bar) <= 6 * height as u32);
    let track = |bar| match with_thumb(&frame.image, bar) {
        Some(track) => Some((false, track)),
        None => has_number(bar).then_some((true, bar)),
    };
    let mut tracks: Vec<_> = bars(frame, area).into_iter().filter_map(track).collect();
    // The edge of a button and that of the track also make a bar, but a thicker one.
    tracks.sort_by_key(|&(is_bare, bar)| {
        let distance = apart(bar, row) / 128;
        (is_bare, distance, bar.height / 6, Reverse(bar.width))
    });
    tracks.dedup_by(|next, kept| next.1.intersection(kept.1).is_some());
    let slider = tracks.first().map(|&(_, track)| track);
    let is_in_doubt = matches!(tracks[..], [(true, _), _, ..]);
    let sliders = (tracks.iter().filter(|_| is_in_doubt)).map(|&(_, bar)| Choice {
        file: frame.label.file().to_owned(),
        answer: Answer::Slider(Area(bar)),
    });
    // What goes with a slider is close to it.
    let beside = |rows: i32| match slider {
        Some(track) => track.grown(20 * height, rows * height).intersection(area),
        None => row.grown(50 * height, 9 * height).intersection(area),
    };
    let steppers = steppers(frame, beside(3)?);
    let presets = presets(frame, beside(7)?);

    // The size is a number that is there whenever the button is, and is never short of a call.
    let on_button = |at: usize| {
        let caption = sized.iter().find(|it| it.frame == at && !it.stays())?;
        (frames[at].numbers.iter()).find(|number| caption.body().contains(number.rect.center()))
    };
    let in_caption = Track((0..frames.len()).map(on_button).collect());
    let is_size = |track: &&Track| {
        let fits = |caption: &&&Caption| {
            let size = track.0[caption.frame].and_then(|number| number.value(amounts.decimals));
            size.is_some()
                && size >= frames[caption.frame].chips(Key::ToCall)
                && (one_button || size > Some(0))
        };
        4 * sized.iter().filter(fits).count() >= 3 * sized.len()
    };
    let is_apart = |track: &&Track| {
        let middle = track.usual().rect.center();
        let mut others = (captions.iter().map(Caption::body)).chain(presets.iter().map(|it| it.0));
        area.contains(middle) && !others.any(|other| other.contains(middle))
    };
    let control = slider
        .or(steppers.map(|[_, more]| more.0))
        .unwrap_or(model.body());
    let shown = amounts.free.iter().filter(is_size).filter(is_apart);
    let shown = shown.min_by_key(|track| (!track.varies(), apart(track.area(), control)));
    let has_control = slider.is_some() || steppers.is_some();
    let size = match Some(&in_caption).filter(is_size) {
        Some(own) if has_control || shown.is_none() => own,
        _ => shown?,
    };

    // Out of turn it may be dimmed, or somewhere else.
    let on_turns = (size.0.iter().zip(frames)).map(|(&it, frame)| it.filter(|_| frame.is_turn()));
    let mut band = (*size != in_caption).then(|| Track(on_turns.collect()).band(frames, |_| false));
    if let Some((band, slider)) = band.as_mut().zip(slider)
        && (slider.x - 2 * THUMB..slider.right()).contains(&band.at.0.center().x)
        && !(band.at.0.grown(0, 2)).contains(Point::new(band.at.0.x, slider.center().y))
    {
        // A number above or below the track may travel with the thumb.
        let along = Rect::new(slider.x, band.at.0.y, slider.width, band.at.0.height);
        band.at = Area(Rect::around([band.at.0, along])?);
    }
    let is_typed = !has_control && presets.is_empty();
    let sizing = Sizing {
        baseline,
        field: (size.0[model.frame].filter(|_| is_typed && band.is_some()))
            .map(|number| Area(number.rect)),
        size: band,
        slider: slider.map(Area),
        steppers,
        presets,
        one_button: one_button && has_control,
    };
    let says_to = |phrase: &Phrase| {
        let text = phrase.text().replace(' ', "");
        let names = ["raiseto", "betto"].iter().any(|it| text.starts_with(it));
        names && area.contains(phrase.line.body.center())
    };
    let is_named = (sized.iter()).any(|it| frames[it.frame].captions.iter().any(says_to));
    Some(Found {
        sizing,
        is_total: is_named || is_total(frames, &sized, size, amounts),
        sliders: sliders.collect(),
    })
}

/// Whether `size` counts the chips that the hero has already bet on this street.
fn is_total(frames: &[&Frame], sized: &[&Caption], size: &Track, amounts: &Amounts) -> bool {
    // At rest the size is a call, or the least raise. That is a call and as much again, or a call
    // and the opening bet, which is the highest bet so far or the least size ever shown.
    let least = (0..frames.len())
        .filter_map(|at| size.0[at]?.value(amounts.decimals))
        .min();
    let vote = |caption: &&Caption| {
        let at = caption.frame;
        let shown = size.0[at]?.value(amounts.decimals)?;
        let price = frames[at].chips(Key::ToCall)?;
        let bet = match amounts.bets.first() {
            Some(own) => own.chips(at, amounts.decimals),
            // Before the flop, a price below the least bet is what a blind lacks of that.
            None if frames[at].cards(Key::Board)?.is_empty() => least?.checked_sub(price),
            None => None,
        };
        let bet = bet.filter(|&bet| bet > 0)?;
        let is_least = |added: u64| match caption.stays() {
            true => added == price,
            false => [price, price + bet, least.unwrap_or(0)]
                .iter()
                .any(|&more| more > 0 && added == price + more),
        };
        Some(i32::from(shown >= bet && is_least(shown - bet)) - i32::from(is_least(shown)))
    };
    // Where the frames do not say, it is a total, as at most clients.
    sized.iter().filter_map(vote).sum::<i32>() >= 0
}
