//! Telling PokerTH's windows apart by their titles, in all of its languages.

use std::collections::HashMap;
use std::fs;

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

#[test]
fn a_copy_of_the_first_pokerth_profile_gets_todays_titles_and_keeps_its_own_changes() {
    let folder = TempDir::new().unwrap();
    let load = |play: &str| {
        let file = folder.path().join("mine.toml");
        let rest = include_str!("../data/formats/profile-1.toml");
        fs::write(&file, format!("{rest}\n{play}")).unwrap();
        Profile::load(file).unwrap().play
    };
    let today = Source::open("pokerth").unwrap().spec.play;
    assert_eq!(load(FIRST_PLAY), today);

    let changed = load(&FIRST_PLAY.replace("alt+v", "alt+a").replace("1200ms", "2s"));
    assert_eq!(changed.network_titles, today.network_titles);
    assert_eq!(changed.leave_game[0].to_string(), "alt+a");
    assert_eq!(
        (changed.max_lag.as_secs(), changed.close_to_leave),
        (2, false)
    );

    let other = load(&FIRST_PLAY.replace("Texas Holdem Engine", "Home game"));
    assert!(other.network_titles.is_empty() && other.translations.is_empty());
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
    let play = Source::open("pokerth").unwrap().spec.play;
    let has = |title: &str, parts: Vec<&String>| {
        (parts.iter()).any(|part| title.to_lowercase().contains(&part.to_lowercase()))
    };
    let is_table = |title: &str| has(title, play.titles().collect());
    let is_network = |title: &str| has(title, play.network_titles.iter().collect());
    let keys = |title: &str| {
        let dialog = (play.dialogs.iter()).find(|dialog| has(title, dialog.titles().collect()));
        dialog.map(|dialog| dialog.keys[0].to_string())
    };
    let mut languages = 0;
    for entry in fs::read_dir("/usr/share/games/pokerth/translations").unwrap() {
        let entry = entry.unwrap();
        if !entry.file_name().to_string_lossy().starts_with("pokerth_") {
            continue;
        }
        languages += 1;
        let messages = messages(&fs::read(entry.path()).unwrap());
        let title = |context: &str, source: &str| {
            let translation = messages.get(&(context.to_owned(), source.to_owned()));
            translation
                .map_or(source, String::as_str)
                .replace("%1", "1.1.2")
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
