use std::fs;

use railbird::unstable::store::{self, Lock, StoreError, Versioned};
use serde::{Deserialize, Serialize};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Note {
    seats: u8,
}

impl Versioned for Note {
    const VERSION: u32 = 2;
}

#[test]
fn a_saved_file_loads_and_leaves_nothing_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new/note.toml");
    assert_eq!(store::load::<Note>(&path).unwrap(), None);
    for seats in [6, 9] {
        assert_eq!(
            store::save(&Lock::wait(&path).unwrap(), &Note { seats }).unwrap(),
            None
        );
        assert_eq!(store::load(&path).unwrap(), Some(Note { seats }));
    }
    assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 1);
}

#[test]
fn files_load_as_windows_editors_save_them() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("note.toml");
    let text = "\u{feff}version = 1\r\nseats = 3\r\n";
    let utf16 = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes().to_vec(), utf16] {
        fs::write(&path, bytes).unwrap();
        assert_eq!(store::load(&path).unwrap(), Some(Note { seats: 3 }));
    }
}

#[test]
fn a_newer_file_is_neither_read_nor_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("note.toml");
    let text = "version = 3\ntables = 4\n";
    fs::write(&path, text).unwrap();
    let message = store::load::<Note>(&path).unwrap_err().to_string();
    assert!(message.contains("is version 3"), "{message}");
    let saved = store::save(&Lock::wait(&path).unwrap(), &Note { seats: 6 });
    assert!(matches!(saved, Err(StoreError::Newer { .. })));
    assert_eq!(fs::read_to_string(&path).unwrap(), text);
}

#[test]
fn every_damaged_file_is_reported_and_kept() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("note.toml");
    let damage: [(&[u8], &str); 4] = [
        (b"version = 2\n\nseats = 900", "line 3"),
        (b"version = 2\nseats = [", "line 2"),
        (b"version = 2\n\xff", "line 2 is not UTF-8"),
        (b"", "version = 2"),
    ];
    let kept = damage.map(|(bytes, cause)| {
        fs::write(&path, bytes).unwrap();
        let message = store::load::<Note>(&path).unwrap_err().to_string();
        assert!(
            message.contains("note.toml") && message.contains(cause),
            "{message}"
        );
        (
            store::save(&Lock::wait(&path).unwrap(), &Note { seats: 6 }).unwrap(),
            bytes,
        )
    });
    for (copy, bytes) in kept {
        assert_eq!(fs::read(copy.unwrap()).unwrap(), bytes);
    }
}

#[test]
fn writers_at_once_lose_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new/count.txt");
    let add_one = || {
        let lock = Lock::wait(&path).unwrap();
        let text = fs::read_to_string(lock.path()).unwrap_or_default();
        store::write_atomic(lock.path(), (text + "x").as_bytes()).unwrap();
    };
    std::thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| (0..20).for_each(|_| add_one()));
        }
    });
    assert_eq!(fs::read_to_string(&path).unwrap().len(), 160);
}

#[test]
fn a_locked_file_is_refused_to_others_until_it_is_let_go() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("note.toml");
    let lock = Lock::take(&path).unwrap();
    let message = Lock::take(&path).unwrap_err().to_string();
    assert!(message.contains("another railbird is writing"), "{message}");
    drop(lock);
    Lock::wait(&path).unwrap();
}
