//! Saved solutions.

use std::fs;
use std::io::{BufRead, Read};
use std::path::Path;

use flate2::read::GzDecoder;
use railbird::solver::{Detail, Goal, Solver};
use railbird::unstable::study::solution::{claim, open, save};

use crate::multiway::NARROW;
use crate::run::{assert_near, railbird};
use crate::{assert_close, game, multiway, solved};

fn flop() -> Solver {
    let mut game = game(
        ["TT+,AQs+", "99-77,KQs,65s:0.3"],
        "Qh9h4h",
        100,
        300,
        &[["50", "a"], ["none"; 2], ["50", "a"]],
    );
    solved(
        game.rake(2.0, None).lock("b c 2h x x 3h b", "fold=rest"),
        Goal::accuracy(0.0).iterations(12),
    )
}

fn reopened(solver: &mut Solver, path: &Path, rivers: bool) -> Solver {
    save(solver, &claim(path, false).unwrap(), rivers).unwrap();
    open(path, 0, u64::MAX).unwrap()
}

#[test]
fn a_reopened_solution_has_the_same_nodes_and_without_rivers_solves_them_again() {
    let folder = tempfile::tempdir().unwrap();
    let (whole, small) = (folder.path().join("whole"), folder.path().join("small"));
    let mut solver = flop();
    let mut again = reopened(&mut solver, &whole, true);
    assert_eq!(
        (again.exploitability(), again.iterations()),
        (solver.exploitability(), 12)
    );
    for line in [
        "",
        "b",
        "x b c",
        "x b c Ks",
        "b c 9d x x 2c b",
        "b a c 2d 2s",
        "b f",
    ] {
        assert!(again.node(line) == solver.node(line), "{line}");
    }

    let mut light = reopened(&mut again, &small, false);
    // A solution that has no rivers can be saved again.
    let mut light = reopened(&mut light, &small, true);
    assert!(fs::metadata(&small).unwrap().len() * 10 < fs::metadata(&whole).unwrap().len());
    for line in ["", "b", "x b c Ks x", "b c 9d x x", "b a c 2d 2s"] {
        let (before, after) = (solver.node(line).unwrap(), light.node(line).unwrap());
        assert!(before.actions == after.actions && !after.solved_again);
        for (before, after) in before.players.iter().zip(&after.players) {
            assert_close(after.ev, before.ev.unwrap(), 1e-3);
        }
    }
    let line = "b c 9d x x 2c";
    let (before, after) = (solver.node(line).unwrap(), light.node(line).unwrap());
    assert!(after.solved_again && (&after.line, after.pot) == (&before.line, before.pot));
    assert_close(
        after.players[0].equity,
        before.players[0].equity.unwrap(),
        1e-3,
    );
    assert_eq!(
        light.node("bets, calls; 2h").unwrap().line,
        light.node("b c 2h").unwrap().line
    );
    assert_close(
        light.node("b c 2h x x 3h b").unwrap().actions[0].frequency,
        100.0,
        0.01,
    );
}

/// What the gzip stream after the first line holds, if it is sound.
fn contents(mut file: &[u8]) -> Option<Vec<u8>> {
    file.skip_until(b'\n').unwrap();
    let mut contents = Vec::new();
    GzDecoder::new(file).read_to_end(&mut contents).ok()?;
    Some(contents)
}

#[test]
fn a_damaged_file_gives_a_clear_error() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("turn.solution");
    let good = fs::read("tests/data/formats/turn-1.solution").unwrap();
    let refusal = |bytes: &[u8]| {
        fs::write(&path, bytes).unwrap();
        open(&path, 1, 1 << 30)
            .map(drop)
            .expect_err("it opened")
            .to_string()
    };
    assert!(refusal(b"").contains("not a solution"));
    assert!(refusal(b"version = 1\n").contains("not a solution"));
    assert!(refusal(b"railbird solution 3\n").contains("upgrade railbird"));
    // The gzip header's date and system are not checked, and change nothing.
    for at in (30..good.len())
        .step_by(good.len() / 60)
        .chain(good.len() - 8..good.len())
    {
        let mut flipped = good.clone();
        flipped[at] ^= 0x10;
        // A flip may only point a back-reference at another copy of the same bytes.
        if contents(&flipped) == contents(&good) {
            flipped[at] = !good[at];
        }
        for error in [refusal(&good[..at]), refusal(&flipped)] {
            assert!(
                error.contains("turn.solution: the solution is"),
                "{at}: {error}"
            );
        }
    }
}

#[test]
fn games_of_several_players_reopen_with_their_prizes_and_their_values() {
    let folder = tempfile::tempdir().unwrap();
    let mut exact = multiway(
        &NARROW[..3],
        "Qh9h4h2c",
        100,
        &[300, 60, 150],
        &[["50", "none"]; 2],
    );
    exact
        .rake(3.0, Some(5))
        .prizes(&[50.0, 30.0], &[200], &[1.0, 2.0, 3.0])
        .unwrap();
    let mut limited = exact.clone();
    limited.depth_limited(Detail::Coarse);
    for (game, rivers, slack) in [
        (&exact, true, 0.0),
        (&exact, false, 1e-4),
        (&limited, true, 0.1),
    ] {
        let mut solver = solved(game, Goal::accuracy(0.0).iterations(4));
        let mut again = reopened(&mut solver, &folder.path().join("turn"), rivers);
        assert_eq!(again.is_exact(), solver.is_exact());
        let (before, after) = (solver.node("b").unwrap(), again.node("b").unwrap());
        assert_eq!(before.actions, after.actions);
        for (before, after) in before.players.iter().zip(&after.players) {
            assert_close(after.ev, before.ev.unwrap(), slack);
            assert_close(after.hands[0].ev, before.hands[0].ev.unwrap(), 1e-4);
        }
    }
}

#[test]
fn version_2_files_open() {
    let open = "solve --open tests/data/formats/three-way-2.solution --json";
    let root = railbird(open).json();
    assert_eq!(
        (&root["exact"], &root["next"]),
        (&false.into(), &"p1".into())
    );
    assert_near(&root["players"][2]["ev"], 18.0407, 0.001);
    let river = railbird(&format!("{open} --node 'b f c 3d'")).json();
    assert_eq!(
        (&river["solved_again"], &river["players"][1]["folded"]),
        (&true.into(), &true.into())
    );
}

#[test]
fn version_1_files_open() {
    for (file, solved_again) in [
        ("turn-1.solution", false),
        ("turn-without-rivers-1.solution", true),
    ] {
        let node = |line: &str| {
            railbird(&format!(
                "solve --open tests/data/formats/{file} --json --node '{line}'"
            ))
            .json()
        };
        let root = node("");
        assert_eq!(
            (&root["decision_nodes"], &root["pot"]),
            (&16.into(), &550.into())
        );
        assert_near(&root["players"][0]["ev"], 380.6473, 0.001);
        assert_near(&node("b")["actions"][0]["frequency"], 64.5671, 0.001);
        assert_eq!(node("b c 2h")["solved_again"], solved_again);
    }
}
