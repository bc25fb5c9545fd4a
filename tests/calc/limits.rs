//! What commands do when they are interrupted, or run out of disk or memory.

use std::io::Write;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use crate::outputs::{SOLVE, UNSEALED_ARENA};
use crate::run::{Scratch, command};

#[test]
fn an_interrupted_conversion_leaves_nothing() {
    for signal in ["-INT", "-TERM"] {
        let scratch = Scratch::new();
        let mut convert = scratch.within(command("convert - --out all.phhs"));
        let mut child = convert.stdin(Stdio::piped()).spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        // Hands that differ, since a repeated one is written only once.
        for table in 0..100 {
            let hands = UNSEALED_ARENA.replace("seats", &format!("table = {table}\nseats"));
            input.write_all(hands.as_bytes()).unwrap();
        }
        while scratch.files().values().all(Vec::is_empty) {
            assert_eq!(child.try_wait().unwrap(), None);
            sleep(Duration::from_millis(5));
        }
        let kill = format!("kill {signal} {}", child.id());
        Command::new("sh").args(["-c", &kill]).status().unwrap();
        let status = child.wait().unwrap();
        assert_eq!(scratch.files().len(), 0);
        assert_eq!(status.code(), Some(130));
    }
}

#[test]
fn a_full_disk_leaves_only_whole_hands_and_events() {
    for blocks in [1, 4, 9] {
        let scratch = Scratch::new();
        let play = "play --hands 12 --seed 1 --strategy caller";
        let ran = scratch.shell(&format!(
            "trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" {play}"
        ));
        assert!(ran.err.contains("cannot write"), "{}", ran.err);
        for (path, content) in scratch.files() {
            let is_history = path.extension().unwrap() == "phhs";
            let end = if is_history { "}\n\n" } else { "}\n" };
            assert!(content.ends_with(end.as_bytes()), "{path:?}");
        }
    }
}

#[test]
fn a_full_disk_leaves_the_earlier_file_and_no_other() {
    let scratch = Scratch::new();
    scratch.succeeds("arena rock rock --hands 2 --history a.phhs");
    let before = scratch.files();
    let ran =
        scratch.shell("ulimit -f 4; exec \"$0\" arena rock rock --hands 200 --history a.phhs");
    assert_eq!(ran.status, Some(2), "{}", ran.err);
    assert!(before == scratch.files());
}

#[test]
fn a_tree_beyond_a_resource_limit_is_refused() {
    let scratch = Scratch::new();
    let large = "solve 70% 70% --board Ks8d3c --pot 5 --stack 200 --flop-bets 33,75 --iterations 1";
    for (limit, flags) in [("-v", ""), ("-d", ""), ("-v", "--memory 64GB")] {
        let run = |words: &str| {
            scratch.shell(&format!(
                "ulimit {limit} 250000; exec \"$0\" {words} --threads 2 {flags}"
            ))
        };
        let refused = run(large);
        assert_eq!(refused.status, Some(2), "{}", refused.err);
        assert!(refused.err.contains("memory limit"), "{}", refused.err);
        assert_eq!(run(SOLVE).status, Some(0));
    }
}
