//! Folders of labelled frames.

use std::fs;

use image::RgbImage;
use railbird::unstable::practice::Theme;
use railbird::unstable::vision::labels::{Key, LABELS_FILE, Labels};
use serde_json::json;

use crate::support::{Bench, TYPED, in_repository};

fn bench() -> Bench {
    let bench = Bench::new();
    bench.tour("frames", Theme::Classic, 1, 3, &TYPED);
    bench
}

#[test]
fn json_has_one_line_a_frame_in_order() {
    let bench = Bench::new();
    let labels = bench.tour("frames", Theme::Classic, 2, 10, &Key::ALL);
    let lines = bench
        .run("replay frames --profile practice --json")
        .expect(0)
        .json();
    assert_eq!(lines.len(), labels.len());
    for (line, label) in lines.iter().zip(&labels) {
        assert_eq!(line["file"], label.file());
        for key in [
            Key::TableFound,
            Key::HeroTurn,
            Key::Hole,
            Key::Board,
            Key::Pot,
            Key::Stack,
        ] {
            assert_eq!(Some(&line[key.name()]), label.get(key), "{line}");
        }
    }
}

#[test]
fn a_difference_names_its_field_and_leaves_a_picture() {
    let bench = bench();
    bench
        .run("label frames/001.png --profile practice --set pot=7777")
        .expect(0);
    let run = bench
        .run("replay frames --profile practice --failures failed")
        .expect(1);
    assert!(
        run.out.starts_with("001.png: pot: expected 7777, got "),
        "{}",
        run.out
    );
    let pictures: Vec<_> = fs::read_dir(bench.path("failed"))
        .unwrap()
        .map(|e| e.unwrap().file_name())
        .collect();
    assert_eq!(pictures, ["001.png"]);

    let run = bench
        .run("replay frames --profile practice --json")
        .expect(1);
    assert_eq!(run.json()[1]["differences"][0]["expected"], 7777);
    assert!(run.err.contains("pot: expected 7777"));
    bench
        .run("replay frames/000.png --profile practice")
        .expect(0);
    bench
        .run("replay frames --profile practice --failures frames")
        .expect(2);
}

#[test]
fn a_missing_frame_fails_and_a_damaged_one_spares_the_rest() {
    let bench = bench();
    fs::rename(bench.path("frames/000.png"), bench.path("whole.png")).unwrap();
    let run = bench.run("replay frames --profile practice").expect(1);
    assert!(
        run.out.contains("000.png: expected, but not in the folder"),
        "{}",
        run.out
    );

    fs::write(
        bench.path("frames/000.png"),
        &fs::read(bench.path("whole.png")).unwrap()[..999],
    )
    .unwrap();
    let lines = bench
        .run("replay frames --profile practice --json")
        .expect(2)
        .json();
    assert!(lines[0]["error"].is_string() && lines[0]["table_found"].is_null());
    assert!(lines.len() > 1 && lines[1..].iter().all(|line| line["table_found"] == true));
    let run = bench
        .run("replay frames/000.png --profile practice")
        .expect(2);
    assert!(run.out.is_empty() && run.err.lines().count() == 1 && run.err.contains("000.png"));
}

#[test]
fn a_jpeg_is_read_and_a_blank_picture_has_no_table() {
    let bench = bench();
    fs::create_dir(bench.path("other")).unwrap();
    image::open(bench.path("frames/000.png"))
        .unwrap()
        .save(bench.path("other/a.JPG"))
        .unwrap();
    RgbImage::new(1100, 800)
        .save(bench.path("other/b.png"))
        .unwrap();
    let lines = bench
        .run("replay other --profile practice --json")
        .expect(0)
        .json();
    let labels = Labels::load(&bench.path("frames")).unwrap();
    assert_eq!(
        Some(&lines[0]["hole"]),
        labels.get("000.png").unwrap().get(Key::Hole)
    );
    assert_eq!(
        (&lines[1]["table_found"], &lines[1]["hole"]),
        (&json!(false), &json!(null))
    );
    assert!(lines[1]["best_score"].is_number());
}

#[test]
fn a_frame_becomes_a_case_without_replacing_another() {
    let bench = bench();
    bench.tour("more", Theme::Classic, 5, 1, &[]);
    fs::remove_file(bench.path("more").join(LABELS_FILE)).unwrap();
    for frame in ["frames/000.png", "more/000.png", "more/000.png"] {
        bench
            .run(&format!(
                "label {frame} --profile practice --into cases --yes"
            ))
            .expect(0);
    }
    let labels = Labels::load(&bench.path("cases")).unwrap();
    assert_eq!(
        labels.iter().map(|label| label.file()).collect::<Vec<_>>(),
        ["000.png", "000-2.png"]
    );
    assert!(labels.get("000-2.png").unwrap().checked() > 10);
    bench.run("replay cases --profile practice").expect(0);
}

#[test]
fn bad_input_gets_one_line() {
    let bench = bench();
    fs::create_dir(bench.path("empty")).unwrap();
    fs::create_dir(bench.path("bare")).unwrap();
    fs::copy(bench.path("frames/000.png"), bench.path("bare/a.png")).unwrap();
    for (line, cause) in [
        ("replay nowhere --profile practice", "nowhere"),
        ("replay empty --profile practice", "no PNG or JPEG"),
        ("replay frames", "--profile"),
        ("replay frames --profile nobody", "nobody"),
        (
            "replay frames --profile practice --strategy rock",
            "recording",
        ),
        ("label frames/000.png --profile practice", "no terminal"),
        (
            "label frames/000.png --profile practice --set hole=Ah",
            "two cards",
        ),
        (
            "label frames/000.png --profile practice --set colour=red",
            "hero_turn",
        ),
        ("label frames --profile practice --set pot=1", "one frame"),
        ("calibrate mark frames --out mine", "terminal"),
        (
            "calibrate learn practice --frames bare --out mine",
            "has a label",
        ),
        (
            "calibrate check practice frames/000.png --out frames/000.png",
            "did not write it",
        ),
    ] {
        let run = bench.run(line).expect(2);
        assert!(
            run.err.lines().count() == 1 && run.err.contains(cause),
            "{line}: {}",
            run.err
        );
    }
}

#[test]
fn labels_of_version_1_open() {
    let bench = Bench::new();
    fs::copy(
        in_repository("tests/data/formats/labels-1.jsonl"),
        bench.path(LABELS_FILE),
    )
    .unwrap();
    let labels = Labels::load(&bench.path("")).unwrap();
    assert_eq!(labels.get("000.png").unwrap().text(Key::Hole), "9d 7c");
    assert_eq!(labels.get("001.png").unwrap().checked(), Key::ALL.len());
}

#[test]
fn a_label_that_no_table_could_show_is_not_saved() {
    let bench = Bench::new();
    let file = bench.tour("frames", Theme::Classic, 1, 1, &[])[0]
        .file()
        .to_owned();
    for (fields, cause) in [
        ("hole=AhKd --set board=Kd2c3c", "Kd is in it twice"),
        ("opponents=10", "at most 9"),
    ] {
        let run = bench
            .run(&format!(
                "label frames/{file} --profile practice --into cases --set {fields}"
            ))
            .expect(2);
        assert!(
            run.err.contains(cause) && !bench.path("cases").exists(),
            "{}",
            run.err
        );
    }
}

#[test]
fn a_jpeg_that_is_cut_short_is_damaged() {
    let bench = Bench::new();
    let frame = crate::support::in_repository("tests/data/frames/practice/flop-check.png");
    image::open(frame)
        .unwrap()
        .save(bench.path("a.jpg"))
        .unwrap();
    bench.run("replay a.jpg --profile practice").expect(0);
    let whole = std::fs::read(bench.path("a.jpg")).unwrap();
    std::fs::write(bench.path("a.jpg"), &whole[..whole.len() * 9 / 10]).unwrap();
    let run = bench.run("replay a.jpg --profile practice").expect(2);
    assert!(run.err.contains("ends too soon"), "{}", run.err);
}

#[test]
#[cfg(target_os = "linux")]
fn a_frames_name_need_not_be_utf8() {
    let bench = Bench::new();
    let name: &std::ffi::OsStr = std::os::unix::ffi::OsStrExt::from_bytes(b"caf\xe9.png");
    let frame = crate::support::in_repository("tests/data/frames/practice/flop-check.png");
    std::fs::copy(frame, bench.path("").join(name)).unwrap();
    let lines = bench
        .run("replay . --profile practice --json")
        .expect(0)
        .json();
    assert_eq!(lines[0]["table_found"], true);
}

#[test]
fn labels_saved_at_once_are_all_kept() {
    let bench = Bench::new();
    bench.tour("frames", Theme::Classic, 1, 8, &[]);
    fs::remove_file(bench.path("frames/labels.jsonl")).unwrap();
    let at_once = |lines: Vec<String>| {
        let start = |line: &String| {
            bench
                .command(line)
                .stdout(std::process::Stdio::null())
                .spawn()
        };
        let children: Vec<_> = lines.iter().map(start).collect();
        assert!(
            children
                .into_iter()
                .all(|child| child.unwrap().wait().unwrap().success())
        );
    };
    for (into, folder) in [("", "frames"), (" --into cases", "cases")] {
        let line = |at| format!("label frames/00{at}.png --profile practice --yes{into}");
        at_once((0..8).map(line).collect());
        assert_eq!(Labels::load(&bench.path(folder)).unwrap().iter().count(), 8);
    }
    let keys = [Key::Pot, Key::Stack, Key::ToCall, Key::MinRaise];
    let line = |key: Key| {
        format!(
            "label frames/000.png --profile practice --set {}=7",
            key.name()
        )
    };
    at_once(keys.map(line).into());
    let labels = Labels::load(&bench.path("frames")).unwrap();
    assert_eq!(
        keys.map(|key| labels.get("000.png").unwrap().text(key)),
        ["7"; 4]
    );
}

#[test]
fn any_picture_is_read_the_right_way_up_and_other_files_are_named() {
    use image::ImageEncoder;
    let bench = Bench::new();
    bench.tour("frames", Theme::Classic, 1, 1, &[]);
    let frame = image::open(bench.path("frames/000.png")).unwrap();
    for name in ["a.bmp", "b.WEBP", "c.ppm", "d.qoi"] {
        frame.save(bench.path("frames").join(name)).unwrap();
    }
    let file = fs::File::create(bench.path("frames/e.jpg")).unwrap();
    let mut jpeg = image::codecs::jpeg::JpegEncoder::new_with_quality(file, 95);
    // One EXIF entry: orientation 6, which has a viewer turn the picture a quarter clockwise.
    let exif = b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0";
    jpeg.set_exif_metadata(exif.to_vec()).unwrap();
    frame.rotate270().write_with_encoder(jpeg).unwrap();
    for name in ["f.heic", "screenshot", "notes.txt"] {
        fs::write(bench.path("frames").join(name), "?").unwrap();
    }
    let run = bench
        .run("replay frames --profile practice --json")
        .expect(0);
    let lines = run.json();
    assert_eq!(lines.len(), 6);
    for line in &lines {
        assert_eq!(line["table_found"], true, "{line}");
        assert!(
            ["hole", "pot", "stack"]
                .iter()
                .all(|key| line[key] == lines[0][key]),
            "{line}"
        );
    }
    assert!(
        run.err.contains(r#"skipped "f.heic", "screenshot":"#),
        "{}",
        run.err
    );
}
