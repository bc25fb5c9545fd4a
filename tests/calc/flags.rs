//! A flag that cannot take effect is refused.

use crate::outputs::SOLVE;
use crate::run::Scratch;

#[test]
fn a_saved_solution_takes_no_flag_of_a_game() {
    let scratch = Scratch::new();
    scratch.succeeds(&format!("{SOLVE} --save a"));
    for flags in [
        "AA QQ",
        "--board Kd8s3h",
        "--pot 5",
        "--river-bets 50",
        "--rake 5",
        "--rake-cap 5",
        "--no-leads",
        "--notation es",
        "--hand b",
    ] {
        scratch.refuses(&format!("solve --open a {flags}"), "cannot be used with");
    }
}

#[test]
fn a_flag_that_another_would_overrule_is_refused() {
    let scratch = Scratch::new();
    scratch.refuses(&format!("{SOLVE} --turn-bets 50"), "--turn-bets");
    for (words, flag) in [
        ("analyze --spot mine --to-call 5", "--to-call"),
        ("analyze --spot mine --stack 5", "--stack"),
        ("analyze --spot mine --notation es", "--notation"),
        ("calibrate capture shots --window a --seats 3", "--seats"),
        ("play --hands 1 --private-game", "--private-game"),
        ("play --hands 1 --dry-run --stop-win 5 --bank", "--bank"),
    ] {
        scratch.refuses(words, flag);
    }
}
