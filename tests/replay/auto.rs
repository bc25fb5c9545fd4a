//! `calibrate auto` on frames of the practice table. tests/browser tries it on other looks.

use railbird::unstable::calibrate::TAUGHT;
use railbird::unstable::practice::Theme;
use railbird::unstable::vision::labels::{Key, Labels};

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
