//! `calibrate auto` on frames of the practice table. tests/browser tries it on other looks.

use ab_glyph::{Font, FontRef};
use image::{Rgb, RgbImage};
use railbird::unstable::calibrate::{TAUGHT, TrainingSet};
use railbird::unstable::practice::Theme;
use railbird::unstable::replay::FrameSet;
use railbird::unstable::vision::labels::{Key, Labels};
use railbird::unstable::vision::profile::Source;
use railbird::unstable::vision::seek::buttons::read_prompt;
use railbird::unstable::vision::{Rect, load_image};

use crate::support::{Bench, in_repository, run};

#[test]
fn a_profile_is_made_from_labels_alone_and_reads_other_frames() {
    let bench = Bench::new();
    bench.tour("shots", Theme::Classic, 1, 20, &TAUGHT);
    let made = bench
        .run("calibrate auto shots --out mine --seats 6")
        .expect(0);
    assert!(
        made.out.contains("20 of 20 labelled right")
            && made.out.contains("left out of the learning: 20")
    );
    bench.tour("fresh", Theme::Classic, 2, 16, &TAUGHT);
    let frames = bench.run("replay fresh --profile mine --json").json();
    let faults = || {
        frames
            .iter()
            .filter_map(|frame| frame["differences"].as_array())
    };
    assert!(frames.len() == 16 && faults().count() <= 4, "{frames:?}");
    assert!(
        faults().flatten().all(|it| it["read"].is_null()),
        "{frames:?}"
    );
}

#[test]
fn labels_that_nothing_explains_fail_and_are_named() {
    let bench = Bench::new();
    for (at, mut label) in bench
        .tour("shots", Theme::Classic, 1, 5, &TAUGHT)
        .into_iter()
        .enumerate()
    {
        label
            .set_text(Key::Pot, &(77_001 + 13 * at).to_string())
            .unwrap();
        Labels::save(&bench.path("shots"), &label).unwrap();
    }
    let made = bench
        .run("calibrate auto shots --out mine --seats 6")
        .expect(1);
    assert!(made.err.contains("missing pot"), "{}", made.err);
    let few = bench
        .run("calibrate auto shots --out mine --seats 2")
        .expect(2);
    assert!(few.err.contains("--seats"), "{}", few.err);
}

#[test]
fn a_profile_of_version_2_reads_its_frame() {
    let sample = in_repository("tests/data/formats/profile-2");
    let mut replay = Bench::new().command("replay frames --profile .");
    let ran = run({
        replay.current_dir(sample);
        replay
    });
    assert!(ran.expect(0).out.contains("1 of 1 labelled right"));
}

#[test]
fn hole_cards_may_be_labelled_in_either_order() {
    let bench = Bench::new();
    let labels = bench.tour("shots", Theme::Classic, 1, 12, &TAUGHT);
    for mut label in labels.into_iter().step_by(2) {
        let hole: Vec<String> = label.value(Key::Hole).unwrap();
        if let [left, right] = &hole[..] {
            label
                .set_text(Key::Hole, &format!("{right} {left}"))
                .unwrap();
            Labels::save(&bench.path("shots"), &label).unwrap();
        }
    }
    let made = bench.run("calibrate auto shots --out mine --seats 6");
    assert!(
        !made.out.contains("hole:") && made.out.contains("wrote"),
        "{}",
        made.out
    );
    assert!(!made.err.contains("hole"), "{}", made.err);
}

/// Draws an orange button with `caption` over `area`.
fn draw_button(image: &mut RgbImage, area: Rect, caption: &str) {
    let font = FontRef::try_from_slice(dejavu::sans::bold()).unwrap();
    let mut paint = |x: u32, y: u32, ink: f32| {
        image.put_pixel(
            x,
            y,
            Rgb([230.0, 140.0, 30.0].map(|it| (it * (1.0 - ink)) as u8)),
        );
    };
    for (x, y) in (area.x..area.right()).flat_map(|x| (area.y..area.bottom()).map(move |y| (x, y)))
    {
        paint(x as u32, y as u32, 0.0);
    }
    let mut left = area.x as f32 + 24.0;
    for letter in caption.chars() {
        let glyph =
            (font.glyph_id(letter)).with_scale_and_position(24.0, (left, area.y as f32 + 36.0));
        let outline = font.outline_glyph(glyph).unwrap();
        let bounds = outline.px_bounds();
        outline.draw(|x, y, ink| paint(bounds.min.x as u32 + x, bounds.min.y as u32 + y, ink));
        left += bounds.width() + 2.0;
    }
}

#[test]
fn a_button_in_unknown_words_is_proposed_and_once_picked_is_kept() {
    let (bench, button) = (Bench::new(), Rect::new(300, 200, 170, 56));
    let labels = bench.tour("shots", Theme::Classic, 1, 6, &TAUGHT);
    let mut image = load_image(&bench.path("shots").join(labels[0].file())).unwrap();
    draw_button(&mut image, button, "Suivante");
    image.save(bench.path("shots/between.png")).unwrap();

    let training_set = TrainingSet::new(&FrameSet::open(&bench.path("shots")).unwrap(), 6).unwrap();
    let mut verdict = training_set.write(&bench.path("mine"), None).unwrap();
    let mut choices = verdict.questions.iter().flat_map(|it| &it.choices);
    let choice = choices.find(|it| it.file == "between.png" && button.contains(it.area().center()));
    verdict.settle(&choice.unwrap().clone()).unwrap();
    assert!(!verdict.wanting.concat().contains("next hand"));

    training_set.write(&bench.path("mine"), None).unwrap();
    let seek = Source::open(bench.path("mine")).unwrap().spec.seek.unwrap();
    let [only] = &seek.prompts[..] else {
        panic!("{:?}", seek.prompts);
    };
    assert!(read_prompt(&image, only).is_some_and(|found| button.contains(found.center())));
}
