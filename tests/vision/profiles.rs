//! Profiles and pictures that cannot be used say why in one line.

use std::fs;

use railbird::unstable::game::Chips;
use railbird::unstable::vision::profile::Source;
use railbird::unstable::vision::{Profile, load_image};

const SAMPLE: &str = include_str!("../data/formats/profile-1.toml");

#[test]
fn a_mistake_is_traced_to_its_file_line_and_key() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.toml");
    let long = format!("{} = 2", "x".repeat(500));
    for (right, wrong, expected) in [
        (
            "version = 1",
            "version = 4\nnovelty = 1",
            "line 2, key version: the profile has format version 4",
        ),
        ("version = 1", "", "key version: a profile starts with"),
        ("slack = 2", "slak = 2", "line 7, key slak: unknown field"),
        (
            "slack = 2",
            "slack = \"2\"",
            "line 7, key slack: invalid type",
        ),
        ("slack = 2", "slack = 200", "line 7, key slack: it must be"),
        ("slack = 2", "slack = = 2", "line 7"),
        ("slack = 2", &long, "line 7"),
        (
            "[40, 10, 120, 18]",
            "[40, 10, 120]",
            "line 10, key table.pot.at: write [x, y",
        ),
        (
            "[40, 10, 120, 18]",
            "[90, 10, 120, 18]",
            "line 10, key table.pot: the region is not inside",
        ),
        (
            "font = \"money\"",
            "font = \"cash\"",
            "line 10, key table.pot.font: there is no \"cash\"",
        ),
        (
            "[table]",
            "[table]\ngroup = \"top\"",
            "line 10, key table.group: there is no \"top\"",
        ),
        (
            "\"bold13\"",
            "\"bold99\"",
            "line 13, key fonts.money.glyphs: cannot list \"bold99\"",
        ),
        ("#FFFFFF", "white", "line 14, key fonts.money.ink"),
        ("\"bold13\"", "\"client:glyphs\"", "needs a [client] table"),
    ] {
        fs::write(&path, SAMPLE.replace(right, wrong)).unwrap();
        let error = Profile::load(&path).unwrap_err().to_string();
        assert!(
            error.contains("mine.toml") && error.contains(expected),
            "{error}"
        );
        assert!(
            !error.contains('\n') && !error.contains(&"x".repeat(81)),
            "{error}"
        );
    }
}

#[test]
fn a_missing_client_says_how_to_point_at_it() {
    let folder = tempfile::tempdir().unwrap();
    let client = "\n[client]\nname = \"Some Poker\"\nfolders = [\"no/such/folder\"]\n";
    fs::write(
        folder.path().join("profile.toml"),
        SAMPLE.replace("\"bold13\"", "\"client:glyphs\"") + client,
    )
    .unwrap();
    let error = Profile::load(folder.path()).unwrap_err().to_string();
    assert!(
        error.contains("Some Poker is not installed") && error.contains("RAILBIRD_CLIENT_DATA"),
        "{error}"
    );
}

#[test]
fn an_unknown_name_lists_the_shipped_profiles() {
    let error = Profile::load("pokrth").unwrap_err().to_string();
    assert!(
        error.contains("\"pokrth\"") && error.contains("pokerth, practice"),
        "{error}"
    );
}

#[test]
fn shipped_profiles_are_saved_as_they_were_read() {
    let folder = tempfile::tempdir().unwrap();
    for name in Source::shipped_names() {
        let (source, path) = (Source::open(name).unwrap(), folder.path().join("copy.toml"));
        source.save(&path).unwrap();
        assert_eq!(Source::open(&path).unwrap().spec, source.spec, "{name}");
    }
}

#[test]
fn an_exported_profile_has_its_own_files() {
    let folder = tempfile::tempdir().unwrap();
    let copy = Source::open("tests/data/formats/profile-1.toml")
        .unwrap()
        .export(folder.path())
        .unwrap();
    copy.save(folder.path().join("profile.toml")).unwrap();
    assert_eq!(
        Profile::load(folder.path()).unwrap().typed_amount(Chips(5)),
        "0.05"
    );
    fs::remove_dir_all(folder.path().join("bold13")).unwrap();
    assert!(Profile::load(folder.path()).is_err());
}

#[test]
fn bad_pictures_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("frame.png");
    let png = fs::read("templates/pokerth/captions/fold.png").unwrap();
    // A header for 60000x60000 pixels, with its checksum, in front of a tiny picture's data.
    let header = b"\0\0\xea\x60\0\0\xea\x60\x08\0\0\0\0\xa5\xb9\x2a\x9e";
    let huge = [&png[..16], header, &png[33..]].concat();
    for (bytes, expected) in [
        (&huge[..], "too large: 60000x60000"),
        (&png[..png.len() / 2], "damaged"),
        (b"not a picture", "not a PNG or JPEG"),
        (b"", "not a PNG or JPEG"),
    ] {
        fs::write(&path, bytes).unwrap();
        let error = load_image(&path).unwrap_err().to_string();
        assert!(
            error.contains("frame.png") && error.contains(expected),
            "{error}"
        );
    }
    assert!(
        load_image(folder.path())
            .unwrap_err()
            .to_string()
            .contains("not a file")
    );
}
