//! Finding and doubting, on frames of the practice table, whose true state is known.

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use image::imageops::FilterType;
use image::{Rgb, RgbImage};
use railbird::unstable::desktop::Desktop;
use railbird::unstable::game::ActionKind;
use railbird::unstable::practice::{Options, PracticeTable};
use railbird::unstable::vision::labels::Label;
use railbird::unstable::vision::{
    ControlKind, Field, Profile, Reader, Reading, Rect, markup, markup_not_found,
};

use crate::frames::{covered, cut, dimmed, noise, pasted, read, scaled, smudged};
use crate::truth::truth;

static PROFILE: LazyLock<Arc<Profile>> =
    LazyLock::new(|| Arc::new(Profile::load("practice").unwrap()));

/// The first frame whose true state is `wanted`, and its reading.
fn frame_where(wanted: fn(&Reading) -> bool) -> (RgbImage, Reading) {
    let options = Options {
        seats: 6,
        seed: 3,
        pace: Duration::from_millis(700),
        ..Options::default()
    };
    let mut table = PracticeTable::new(options).unwrap();
    for _ in 0..10_000 {
        let truth = truth(&table);
        if wanted(&truth) {
            let frame = table.capture(table.area()).unwrap().clone();
            let reading = read(&PROFILE, &frame).unwrap();
            assert_eq!(
                (&reading.board, reading.hole, reading.pot),
                (&truth.board, truth.hole, truth.pot)
            );
            return (frame, reading);
        }
        table.sleep(Duration::from_millis(200));
    }
    panic!("the table never came to that state");
}

fn hero_turn() -> (RgbImage, Reading) {
    frame_where(|truth| truth.hero_turn == Field::Value(true))
}

fn label(reading: &Reading) -> Label {
    Label::of("frame", Some(reading))
}

#[test]
fn a_table_reads_the_same_at_any_scale_place_and_brightness() {
    let (frame, reading) = hero_turn();
    let fold = |reading: &Reading| {
        reading
            .control(ControlKind::Act(ActionKind::Fold))
            .unwrap()
            .area
    };
    for (scale, filter, light) in [
        (1.0, FilterType::Nearest, 0.92),
        (1.25, FilterType::Triangle, 1.0),
        (1.37, FilterType::CatmullRom, 1.0),
        (1.5, FilterType::Nearest, 0.92),
        (2.0, FilterType::Lanczos3, 1.0),
    ] {
        let shown = dimmed(&scaled(&frame, scale, filter), light);
        let seen = read(
            &PROFILE,
            &pasted(
                &noise(shown.width() + 90, shown.height() + 70),
                &shown,
                37,
                53,
            ),
        )
        .unwrap();
        assert_eq!(label(&seen), label(&reading), "{scale}");
        let (click, button) = (fold(&seen).center(), fold(&reading).center());
        let off = |seen: i32, offset: i32, drawn: i32| {
            ((seen - offset) as f32 - drawn as f32 * scale).abs()
        };
        assert!(
            off(click.x, 37, button.x).max(off(click.y, 53, button.y)) <= 2.0,
            "{scale}"
        );
    }
}

#[test]
fn wallpaper_changes_nothing_and_is_no_table() {
    let (frame, reading) = hero_turn();
    let plain = |level| RgbImage::from_pixel(1100, 780, Rgb([level; 3]));
    for wallpaper in [plain(0), plain(255), noise(1100, 780)] {
        assert_eq!(
            label(&read(&PROFILE, &pasted(&wallpaper, &frame, 61, 29)).unwrap()),
            label(&reading)
        );
        let part = cut(&wallpaper, Rect::new(0, 0, 500, 300));
        let miss = Reader::new(PROFILE.clone()).locate(&part).unwrap_err();
        assert!(
            miss.best_score < 0.4 && miss.to_string().contains("best score"),
            "{miss}"
        );
        assert_ne!(markup_not_found(&part, &miss), part);
    }
    for (width, height) in [(0, 0), (1, 1), (17, 900), (900, 17)] {
        assert!(read(&PROFILE, &noise(width, height)).is_none());
    }
}

#[test]
fn a_table_that_has_moved_is_not_read_until_it_is_found_again() {
    let (frame, reading) = hero_turn();
    let desktop = |x| pasted(&RgbImage::new(1100, 780), &frame, x, 20);
    let mut reader = Reader::new(PROFILE.clone());
    let placement = reader.locate(&desktop(30)).unwrap();
    assert!(reader.read(&desktop(30), &placement).is_some());
    assert_eq!(reader.read(&desktop(33), &placement), None);
    assert_eq!(
        reader.locate(&desktop(33)).unwrap().bounds(),
        placement.translated(3, 0).bounds()
    );
    assert_eq!(
        label(
            &reader
                .read(&desktop(33), &placement.translated(3, 0))
                .unwrap()
        ),
        label(&reading)
    );
}

#[test]
fn a_region_that_is_covered_or_blurred_gives_no_wrong_value() {
    let (frame, reading) = hero_turn();
    // One reader throughout, so that its memory of the clean frame is tried too.
    let mut reader = Reader::new(PROFILE.clone());
    let placement = reader.locate(&frame).unwrap();
    let inspection = reader.inspect(&frame, &placement);
    assert_ne!(markup(&frame, &inspection), frame);
    for region in inspection
        .regions
        .iter()
        .filter(|region| !["", "empty", "anchor"].contains(&region.text.as_str()))
    {
        for spoilt in [
            covered(&frame, region.area, [200, 200, 205]),
            smudged(&frame, region.area, 3.0),
        ] {
            let seen = reader.inspect(&spoilt, &placement);
            let now = seen
                .regions
                .iter()
                .find(|other| other.name == region.name)
                .unwrap();
            assert!(
                !now.is_readable() || now.text == region.text || now.text.is_empty(),
                "{now:?}"
            );
            let differences = label(&reading)
                .without_unreadable()
                .differences(&label(&seen.reading));
            // A button that cannot be read is left out of the live ones, so that it is not clicked.
            let mut values = differences
                .iter()
                .filter(|difference| difference.field != "live_buttons");
            assert!(
                !values.any(|difference| difference.is_wrong_value()),
                "{}: {differences:?}",
                region.name
            );
            assert!(
                seen.reading
                    .controls
                    .iter()
                    .all(|control| reading.control(control.kind).is_some())
            );
        }
    }
}

#[test]
fn a_repeated_card_or_a_short_board_is_unreadable() {
    let (frame, _) = frame_where(|truth| {
        truth
            .board
            .as_ref()
            .value()
            .is_some_and(|board| board.len() == 3)
    });
    let slot = |index: usize| PROFILE.spec().table.board[index].0;
    let moved = |from, to| pasted(&frame, &cut(&frame, slot(from)), slot(to).x, slot(to).y);
    for (from, to) in [(0, 1), (4, 2), (4, 0), (2, 4)] {
        assert_eq!(
            read(&PROFILE, &moved(from, to)).unwrap().board,
            Field::Unreadable,
            "{from} to {to}"
        );
    }
}

#[test]
fn fields_that_contradict_each_other_have_no_value() {
    let (frame, reading) = frame_where(|truth| truth.to_call.value().is_some_and(|c| c.0 > 0));
    let seats = &PROFILE.spec().seats;
    let hero = &seats[reading.hero.value().unwrap().index()];
    let bare = image::open("templates/practice/bare.png")
        .unwrap()
        .into_rgb8();
    let put =
        |part: &RgbImage, at: Rect| read(&PROFILE, &pasted(&frame, part, at.x, at.y)).unwrap();

    let cards = hero.cards.unwrap().0;
    let no_cards = put(&cut(&bare, cards), cards);
    assert_eq!(
        (no_cards.hole, no_cards.hero_turn),
        (Field::Unreadable, Field::Unreadable)
    );
    assert!(
        no_cards
            .control(ControlKind::Act(ActionKind::Call))
            .is_none()
    );

    // The small blind's "$10", in place of a stack that can pay for a raise.
    let blind = PROFILE.spec().table.small_blind.as_ref().unwrap().at.0;
    let short = put(
        &cut(&frame, blind.grown(-10, 0)),
        hero.stack.as_ref().unwrap().at.0.translated(38, 0),
    );
    assert_eq!(
        [short.stack, short.to_call, short.min_raise],
        [Field::Unreadable; 3]
    );
}
