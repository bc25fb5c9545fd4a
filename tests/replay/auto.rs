//! `calibrate auto` on frames of the practice table. tests/browser tries it on other looks.

use std::fs;
use std::path::Path;
use std::time::Duration;

use image::RgbImage;
use railbird::unstable::calibrate::{Entry, FrameFolder, Happening, TAUGHT};
use railbird::unstable::desktop::{self, Desktop};
use railbird::unstable::game::{ActionKind, Chips};
use railbird::unstable::practice::{Options, PracticeTable, Theme};
use railbird::unstable::vision::labels::{Key, Labels};
use railbird::unstable::vision::{ControlKind, Rect};

use crate::support::{Bench, in_repository, run};
use crate::truth::truth;

/// How many of the frames in `fresh` the profile in `mine` reads wholly right, and of how many. None may
/// give a wrong value.
fn fresh_frames(bench: &Bench) -> (usize, usize) {
    let frames = bench.run("replay fresh --profile mine --json").json();
    let faults = frames.iter().filter_map(|it| it["differences"].as_array());
    let is_unread = |it: &serde_json::Value| it["read"].is_null() || it["field"] == "table_found";
    assert!(faults.clone().flatten().all(is_unread), "{frames:?}");
    (frames.len() - faults.count(), frames.len())
}

fn reads_fresh_frames(bench: &Bench, theme: Theme) {
    bench.tour("fresh", theme, 2, 16, &TAUGHT);
    let (right, all) = fresh_frames(bench);
    assert!(all == 16 && right >= 12, "{right} of {all}");
}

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
    reads_fresh_frames(&bench, Theme::Classic);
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

/// Plays the practice table as a user would, and saves what `calibrate capture` would see of that. The user
/// raises only if `raises`.
fn play(folder: &Path, theme: Theme, hands: u64, raises: bool) {
    let options = Options {
        theme,
        seed: 3,
        pace: Duration::from_millis(500),
        ..Options::default()
    };
    let (mut table, mut frames) = (
        PracticeTable::new(options).unwrap(),
        FrameFolder::new(folder),
    );
    let (mut last, mut turns, mut ms) = (RgbImage::default(), 0, 0);
    let mut step = |table: &mut PracticeTable, click: Option<Rect>| {
        let (area, mut happened) = (table.area(), Vec::new());
        let frame = table.capture(area).unwrap().clone();
        if frame != last {
            happened.push(Happening::Frame(frames.add(&frame).unwrap()));
            last = frame;
        }
        if let Some(at) = click.map(Rect::center) {
            let place = [at.x - area.x, at.y - area.y];
            // The client misses some clicks, which the user then repeats.
            for _ in 0..=u8::from(ms % 3500 == 0) {
                happened.extend([Happening::Press(place), Happening::Release(place)]);
            }
            table.move_pointer(at).unwrap();
            table.click().unwrap();
            table.move_pointer(area.center()).unwrap();
        }
        for what in happened {
            ms += 500;
            Entry::new(ms, what).append(folder).unwrap();
        }
    };
    while table.client.room.hero_hands < hands {
        let truth = truth(&table);
        let act = |kind| truth.control(ControlKind::Act(kind)).copied();
        let raise = act(ActionKind::Raise).or(act(ActionKind::Bet));
        let stay = act(ActionKind::Check).or(act(ActionKind::Call));
        turns += u64::from(stay.is_some());
        let is_dear = truth.to_call.value().map(|it| it.0 * 5) > truth.stack.value().map(|it| it.0);
        let button = match (
            raise.zip(truth.control(ControlKind::Amount)),
            act(ActionKind::Fold),
        ) {
            (_, Some(fold)) if turns % 9 == 0 || is_dear => Some(fold),
            (Some((raise, field)), _) if raises && turns % 5 == 1 => {
                step(&mut table, Some(field.area));
                table.client.press(desktop::Key::SelectAll);
                let size = theme.spell(raise.amount.value().unwrap() + Chips(turns));
                (size.chars()).for_each(|it| table.client.press(desktop::Key::Char(it)));
                Some(raise)
            }
            _ => stay,
        };
        step(&mut table, button.map(|it| it.area));
        table.idle(Duration::from_secs(1));
    }
}

#[test]
fn ten_hands_with_no_label_give_a_profile_that_reads_other_frames() {
    let bench = Bench::new();
    play(&bench.path("shots"), Theme::Midnight, 10, true);
    let made = bench
        .run("calibrate auto shots --out mine --seats 6")
        .expect(0);
    assert!(made.out.contains("your play: "), "{}", made.out);
    assert!(bench.path("mine/found.png").exists());
    reads_fresh_frames(&bench, Theme::Midnight);
}

#[test]
fn a_profile_does_not_pass_until_a_raise_has_been_seen_to_work() {
    let bench = Bench::new();
    play(&bench.path("shots"), Theme::Classic, 6, false);
    let made = bench
        .run("calibrate auto shots --out mine --seats 6")
        .expect(1);
    assert!(made.err.contains("missing raise: "), "{}", made.err);
}

#[test]
fn too_few_hands_and_a_window_with_no_table_get_plain_messages_and_keep_their_frames() {
    let bench = Bench::new();
    play(&bench.path("few"), Theme::Classic, 3, true);
    let few = bench
        .run("calibrate auto few --out mine --seats 6")
        .expect(1);
    assert!(few.err.contains("play about ten"), "{}", few.err);

    let mut frames = FrameFolder::new(&bench.path("blank"));
    for shade in 0..3 {
        let frame = RgbImage::from_pixel(400, 300, [60 * shade; 3].into());
        for what in [
            Happening::Frame(frames.add(&frame).unwrap()),
            Happening::Press([9, 9]),
        ] {
            Entry::new(1000 * u64::from(shade), what)
                .append(&bench.path("blank"))
                .unwrap();
        }
    }
    let blank = bench
        .run("calibrate auto blank --out none --seats 6")
        .expect(1);
    assert!(blank.err.contains("missing a poker table"), "{}", blank.err);
    assert!(bench.path("blank/002.png").exists() && !bench.path("none/profile.toml").exists());
}

#[test]
fn a_timeline_of_version_1_opens_and_a_later_or_damaged_one_is_refused() {
    let bench = Bench::new();
    bench.tour("shots", Theme::Classic, 1, 2, &[]);
    let sample = fs::read_to_string(in_repository("tests/data/formats/timeline-1.jsonl")).unwrap();
    for (text, status, message) in [
        (sample.clone(), 1, "missing a poker table"),
        (sample.replace(":1,", ":2,"), 2, "is version 2"),
        (sample.replace("press", "push"), 2, "timeline.jsonl: line 2"),
    ] {
        fs::write(bench.path("shots/timeline.jsonl"), text).unwrap();
        let made = bench
            .run("calibrate auto shots --out mine --seats 6")
            .expect(status);
        assert!(made.err.contains(message), "{}", made.err);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn half_of_a_real_clients_frames_teach_the_other_half() {
    for (client, seats) in [("clients/onlinepoker", 4), ("pokerth/frames", 10)] {
        let (bench, folder) = (Bench::new(), in_repository("../shared").join(client));
        for (label, half) in Labels::load(&folder)
            .unwrap()
            .iter()
            .zip(["shots", "fresh"].iter().cycle())
        {
            Labels::save(&bench.path(half), &label.clone().only(&TAUGHT)).unwrap();
            fs::copy(
                folder.join(label.file()),
                bench.path(half).join(label.file()),
            )
            .unwrap();
        }
        bench.run(&format!("calibrate auto shots --out mine --seats {seats}"));
        let (right, all) = fresh_frames(&bench);
        assert!(10 * right >= 9 * all, "{client}: {right} of {all}");
    }
}
