//! Named ranges and spots.

use std::fs;

use railbird::cards::Range;
use railbird::unstable::study::{Kind, Saved};

use crate::driver::Driver;

/// Gives the panel a library that holds the samples of the first format.
pub fn with_samples(driver: Driver) -> Driver {
    let library = driver.data.path().join("saved");
    fs::create_dir(&library).unwrap();
    for name in ["range-button_open.toml", "spot-flush_draw.toml"] {
        fs::copy(format!("tests/data/formats/{name}"), library.join(name)).unwrap();
    }
    driver
}

#[test]
fn version_1_opens() {
    let mut driver = with_samples(Driver::new());
    driver.keys("5j\n").shows("Big blind").shows("25.56% exact");
    driver.keys("<Down>o\n").shows("22+,A2s+");
}

#[test]
fn version_2_opens() {
    let mut driver = with_samples(Driver::new());
    let name = "spot-typed_line.toml";
    fs::copy(
        format!("tests/data/formats/{name}"),
        driver.data.path().join("saved").join(name),
    )
    .unwrap();
    driver.keys("5jj\n").shows("co-open").shows("co r2.5 bb");
}

#[test]
fn replacing_and_deleting_ask_first() {
    let mut driver = with_samples(Driver::new());
    let load = |driver: &Driver| driver.library().load(Kind::Range, "button open").ok();
    let before = load(&driver);
    driver.keys("4 sButton open\n").shows("exists");
    assert_eq!(load(&driver), before);
    driver
        .keys("\n")
        .shows("saved the range")
        .keys("od")
        .shows("d again");
    assert_eq!(load(&driver), Some(Saved::Range("AA".parse().unwrap())));
    assert_eq!(load(driver.keys("d")), None);
}

#[test]
fn a_damaged_or_newer_file_is_reported_and_kept() {
    for (content, report) in [
        ("version = 1\nname = \"Flush", "line 2"),
        ("version = 3\n", "upgrade"),
    ] {
        let mut driver = with_samples(Driver::new());
        let path = driver.data.path().join("saved/spot-flush_draw.toml");
        fs::write(&path, content).unwrap();
        driver
            .keys("5j")
            .shows("Button open")
            .shows("cannot be read")
            .shows(report);
        driver
            .keys("dd\n<Esc>sFlush draw\n\n")
            .shows("choose another name");
        assert_eq!(fs::read_to_string(&path).unwrap(), content);
    }
}

#[test]
fn any_name_stays_inside_the_folder_and_comes_back() {
    let (library, range) = (Driver::new(), Saved::Range(Range::top(5.)));
    let names = [
        "../../up",
        "a b",
        "a_b",
        "CON",
        "3-bet: BTN/BB?",
        "ñandú ♠",
        &"𝒜".repeat(40),
    ];
    names
        .iter()
        .for_each(|name| library.library().save(name, &range).unwrap());
    let listed = library.library().list().unwrap();
    assert!(
        names
            .iter()
            .all(|name| listed.iter().any(|entry| entry.name == *name))
    );
    assert!(library.library().save(" ", &range).is_err());
}
