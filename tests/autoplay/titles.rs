//! Telling PokerTH's windows apart by their titles, in all of its languages.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use railbird::unstable::autoplay::{has_title, is_network_game};
use railbird::unstable::desktop::{Rect, Window, WindowId};
use railbird::unstable::vision::Profile;
use railbird::unstable::vision::profile::Source;
use tempfile::TempDir;

/// The `[play]` table of the first released `pokerth` profile.
pub const FIRST_PLAY: &str = r#"[play]
window = "Texas Holdem Engine"
max_lag = "1200ms"
settle = "30ms"
leave_game = ["alt+v", "up", "enter"]
dialogs = [{ window = "Start Local Game", keys = ["enter"] }, { window = "PokerTH", keys = ["ctrl+n"] }]
"#;

fn titled(title: &str) -> Window {
    Window {
        id: WindowId(1),
        title: title.to_owned(),
        area: Rect::default(),
        program: 1,
        parent: None,
    }
}

#[test]
fn a_copy_of_the_first_pokerth_profile_opens_as_it_was_written() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("mine.toml");
    let rest = include_str!("../data/formats/profile-1.toml");
    fs::write(&file, format!("{rest}\n{FIRST_PLAY}")).unwrap();
    let written = toml::from_str(FIRST_PLAY.strip_prefix("[play]").unwrap()).unwrap();
    assert_eq!(Profile::load(file).unwrap().play, written);
}

#[test]
fn tables_and_network_games_are_known_in_any_version() {
    let play = Source::open("pokerth").unwrap().spec.play;
    let kind = |title: &str| {
        let window = titled(title);
        (
            has_title(&window, play.titles()),
            is_network_game(&window, &[]),
        )
    };
    for version in ["1.1.2", "2.0.6", "2.1", "2.2-rc1", "10.0 beta 2"] {
        for table in [
            format!("PokerTH {version} - Le moteur de Texas Holdem Open-Source"),
            format!("PokerTH {version}- An t-einnsean Open-Source Texas Holdem"),
            format!("PokertTH {version} - De Open-Source Texas Hold'em-simulator"),
        ] {
            assert_eq!(kind(&table), (true, false), "{table}");
            assert_eq!(kind(&format!("Friday - {table}")), (true, true), "{table}");
        }
        for other in [
            format!("PokerTH {version}"),
            format!("PokerTH {version} is out - Firefox"),
        ] {
            assert_eq!(kind(&other), (false, false), "{other}");
        }
    }
}

#[test]
fn a_profile_adds_its_own_signs_of_a_network_game() {
    let own = ["Online".to_owned()];
    for (title, expected) in [
        ("Home game (online)", true),
        ("Friday - PokerTH 2.0.6 - Texas Holdem", true),
        ("Home game", false),
    ] {
        assert_eq!(is_network_game(&titled(title), &own), expected, "{title}");
    }
}

/// The translations in a Qt `.qm` file, by context and source text.
fn messages(file: &[u8]) -> HashMap<(String, String), String> {
    fn field<'a>(bytes: &mut &'a [u8]) -> &'a [u8] {
        let length = i32::from_be_bytes(bytes[..4].try_into().unwrap()).max(0) as usize;
        let (field, rest) = bytes[4..].split_at(length);
        *bytes = rest;
        field
    }
    let mut sections = &file[16..];
    let mut records = loop {
        let tag = *sections.split_off_first().unwrap();
        let section = field(&mut sections);
        if tag == 0x69 {
            break section;
        }
    };
    let (mut found, mut fields) = (HashMap::new(), HashMap::<u8, &[u8]>::new());
    while let Some(&tag) = records.split_off_first() {
        if tag != 1 {
            fields.insert(tag, field(&mut records));
            continue;
        }
        let text = |tag| String::from_utf8_lossy(fields[&tag]).into_owned();
        let units = fields[&3].as_chunks().0.iter();
        let units: Vec<u16> = units.map(|&unit| u16::from_be_bytes(unit)).collect();
        found.insert((text(7), text(6)), String::from_utf16_lossy(&units));
    }
    found.retain(|_, translation| !translation.is_empty());
    found
}

#[test]
#[ignore = "needs PokerTH"]
fn every_installed_translation_is_known() {
    check_translations(Path::new("/usr/share/games/pokerth"), "1.1.2");
}

#[test]
#[ignore = "needs PokerTH 2 in RAILBIRD_POKERTH2"]
fn every_translation_of_pokerth_2_is_known() {
    let root = std::env::var("RAILBIRD_POKERTH2").unwrap();
    check_translations(&Path::new(&root).join("usr/share/games/pokerth"), "2.0.6");
}

fn check_translations(data: &Path, version: &str) {
    let play = Source::open("pokerth").unwrap().spec.play;
    let is_table = |title: &str| has_title(&titled(title), play.titles());
    let is_network = |title: &str| is_network_game(&titled(title), &[]);
    let keys = |title: &str| {
        let dialog =
            (play.dialogs.iter()).find(|dialog| has_title(&titled(title), dialog.titles()));
        dialog.map(|dialog| dialog.keys[0].to_string())
    };
    let mut languages = 0;
    for entry in fs::read_dir(data.join("translations")).unwrap() {
        let entry = entry.unwrap();
        let name = entry.file_name().into_string().unwrap();
        if !name.starts_with("pokerth_") || name.contains("START_HERE") {
            continue;
        }
        languages += 1;
        let messages = messages(&fs::read(entry.path()).unwrap());
        let title = |context: &str, source: &str| {
            let translation = messages.get(&(context.to_owned(), source.to_owned()));
            translation
                .map_or(source, String::as_str)
                .replace("%1", version)
        };
        let table = title(
            "gameTableImpl",
            "PokerTH %1 - The Open-Source Texas Holdem Engine",
        );
        assert!(is_table(&table) && !is_network(&table), "{table}");
        for name in ["Friday", "", &table] {
            let network = format!("{name} - {table}");
            assert!(is_table(&network) && is_network(&network), "{network}");
        }
        let start = title("startWindowImpl", "PokerTH %1");
        let settings = title("newGameDialog", "Start Local Game");
        for (title, key) in [(start, "ctrl+n"), (settings, "enter")] {
            assert!(!is_table(&title), "{title}");
            assert_eq!(keys(&title).as_deref(), Some(key), "{title}");
        }
        let german = entry.file_name() == "pokerth_de.qm";
        assert!(!german || table.contains("Die Open-Source"), "{table}");
    }
    assert_eq!(languages, 28);
}
