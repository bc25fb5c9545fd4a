//! The files that the sites really wrote.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use crate::histories::pokerkit;
use crate::run::{Ran, command, finish, piped};

fn run_on(words: &str, path: &Path) -> Ran {
    let mut command = command(words);
    command.arg(path);
    finish(command, "")
}

#[test]
#[ignore = "needs ../shared/sites"]
fn the_samples_of_the_later_sites_give_their_hands() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/sites");
    for (file, hands, net) in [
        ("betclic", 1, 2),
        ("coinpoker", 1, 3),
        ("ignition/cash-2021.txt", 1, 14354),
        ("ignition/tour-2021.txt", 1, 11225),
        ("ipoker/twister.xml", 4, -500),
        (
            "partypoker/fpdb/cash-USD-0.01-0.02-20100731.bigBlindIsForcedAllIn.txt",
            1,
            3,
        ),
        ("pokerstars/spanish", 1, 0),
        ("unibet", 1, 15),
    ] {
        let ran = run_on("stats --json", &root.join(file));
        let found = (
            ran.json()["hands"].clone(),
            ran.json()["players"][0]["net"].clone(),
        );
        assert_eq!(
            (found, &*ran.err),
            ((hands.into(), net.into()), ""),
            "{file}"
        );
    }
    for (file, opening) in [
        ("ignition/cash-2021-zone.txt", "Hand #"),
        ("ipoker/cash-2017.xml", "<game "),
    ] {
        let text = fs::read(root.join(file)).unwrap();
        let hands = String::from_utf8_lossy(&text).matches(opening).count();
        let ran = run_on("stats --json", &root.join(file));
        assert_eq!(
            (&ran.json()["hands"], &*ran.err),
            (&hands.into(), ""),
            "{file}"
        );
    }
}

#[test]
#[ignore = "needs ../shared/sites"]
fn real_files_give_their_known_nets() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/sites");
    let tables = ["expected.tsv", "expected-one-method.tsv"];
    let tables = tables.map(|name| fs::read_to_string(root.join(name)).unwrap());
    let mut files: BTreeMap<&str, Vec<Vec<&str>>> = BTreeMap::new();
    for row in tables.iter().flat_map(|table| table.lines().skip(1)) {
        let row: Vec<&str> = row.split('\t').collect();
        files.entry(row[0]).or_default().push(row);
    }
    assert!(files.len() > 100);
    // One player acts under two names there, of which only one has a seat.
    let two_names = "partypoker/fpdb/cash-6max-USD-0.50-1.00-201301.partial.player.names.txt";
    files.remove(two_names).unwrap();
    assert!(run_on("stats", &root.join(two_names)).err.contains("line"));
    let mut wrong = Vec::new();
    for (file, rows) in files {
        // An anonymous opponent has figures of their own only if they are asked for.
        let mut stats = command("stats --json");
        if file.starts_with("ggpoker") {
            let dealt = rows.iter().filter(|row| row[3] != "0");
            stats.args(dealt.map(|row| format!("--player={}", row[2])));
        }
        stats.arg(root.join(file));
        let stats = finish(stats, "").json();
        for row in rows {
            let players = stats["players"].as_array().unwrap().iter();
            let mut players = players.filter(|player| player["name"] == row[2]);
            let cents = players.next().map(|player| {
                let scale = if player["decimals"] == 2 { 1 } else { 100 };
                scale * player["net"].as_i64().unwrap()
            });
            let scale = if row[5] == "cent" { 1 } else { 100 };
            // A player who was not dealt in is not listed.
            if cents.unwrap_or(0) != scale * row[3].parse::<i64>().unwrap() {
                wrong.push(format!("{file}: {} has {cents:?}, not {}", row[2], row[3]));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
#[ignore = "needs ../shared/sites"]
fn real_files_keep_their_figures_as_phh() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/sites");
    let direct = run_on("stats --json", &root).json();
    let converted = piped("stats - --json", run_on("convert", &root).out).json();
    assert!(direct["hands"].as_u64() > Some(1300), "{}", direct["hands"]);
    assert_eq!(
        (&converted["errors"], &converted["hands"]),
        (&0.into(), &direct["hands"])
    );
    assert!(converted["players"] == direct["players"]);
}

#[test]
#[ignore = "needs ../shared/sites, and Python with pokerkit 0.7.7 as RAILBIRD_PYTHON or python3"]
fn pokerkit_replays_all_converted_hands_but_those_with_a_warning() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/sites");
    let converted = run_on("convert", &root);
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, &converted.out).unwrap();
    let report = pokerkit(&["--raked", file.path().to_str().unwrap()]);

    let warnings =
        (converted.err.lines()).filter(|line| line.contains("other programs will not replay it"));
    let warned = warnings.map(|line| {
        line.split_once(": hand ")
            .unwrap()
            .1
            .split_once(", line")
            .unwrap()
            .0
    });
    let warned: Vec<_> = warned.map(|number| number.trim_matches('"')).collect();
    let hands = converted.out.matches("variant = ").count();
    println!("{hands} hands, {} with a warning", warned.len());
    assert_eq!(report.lines().collect::<Vec<_>>(), warned);
    assert!(hands > 1300 && warned.len() < hands / 50);
}
