//! Programs as players, well behaved and not.

use std::fs;

use serde_json::Value;

use crate::{json, run_in, stderr};

/// Plays a shell script against the maniac. Gives its result, the warnings, and what it wrote to `log`.
fn play(script: &str, flags: &str) -> (Value, String, String) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("my bot.sh"), script).unwrap();
    let output = run_in(
        folder.path(),
        &format!("arena \"exec:sh 'my bot.sh'\" maniac --seed 1 --json {flags}"),
    );
    let log = fs::read_to_string(folder.path().join("log")).unwrap_or_default();
    (json(&output)["players"][0].clone(), stderr(&output), log)
}

fn answering(answer: &str) -> String {
    format!("while read -r line; do echo \"$line\" >> log; echo '{answer}'; done")
}

#[test]
fn a_program_is_asked_and_obeyed() {
    let (result, warnings, log) = play(
        &answering(r#"{"action": "fold"}"#),
        "--hands 40 --threads 1",
    );
    assert_eq!(
        (&result["bb_per_100"], &result["faults"], &*warnings),
        (&(-75.0).into(), &0.into(), "")
    );
    let first: Value = serde_json::from_str(log.lines().next().unwrap()).unwrap();
    let expected = serde_json::json!({
        "street": "preflop", "board": [], "pot": 30, "to_call": 10, "stack": 1990, "big_blind": 20,
        "min_raise": 30, "opponents": 1, "legal": ["fold", "call", "raise", "all_in"],
    });
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(&first[key], value, "{key}");
    }
    assert_eq!(first["hole"].as_array().unwrap().len(), 2);
}

#[test]
fn a_bad_answer_is_a_fault() {
    for (answer, cause) in [
        ("fold", "is not of the form"),
        (r#"{"action": "check"}"#, "not in `legal`"),
        (r#"{"action": "raise"}"#, "needs an amount"),
        (r#"{"action": "raise", "amount": -60}"#, "needs an amount"),
        (
            r#"{"action": "raise", "amount": 21}"#,
            "less than `min_raise`",
        ),
        (
            r#"{"action": "raise", "amount": 1e30}"#,
            "more than `stack`",
        ),
    ] {
        let (result, warnings, _) = play(&answering(answer), "--hands 10");
        assert_eq!(
            (&result["bb_per_100"], &result["faults"]),
            (&(-75.0).into(), &10.into()),
            "{answer}"
        );
        assert!(warnings.contains(cause), "{warnings}");
    }
}

#[test]
fn a_program_that_hangs_dies_or_floods_cannot_hold_up_the_arena() {
    for (script, limit, cause) in [
        ("sleep 600", "50ms", "no answer within 50ms"),
        ("exit 3", "20s", "ended without answering"),
        (
            "while :; do printf '%01000d' 0; done 2>&-",
            "20s",
            "over 64 KB",
        ),
    ] {
        let (result, warnings, _) = play(script, &format!("--hands 20000 --time-limit {limit}"));
        assert_eq!(result["faults"], 20000, "{script}");
        assert!(warnings.contains(cause), "{warnings}");
    }
}

#[test]
fn a_program_that_crashes_now_and_then_is_started_again() {
    let (result, ..) = play(
        r#"read -r line; echo '{"action": "fold"}'"#,
        "--hands 20 --threads 1",
    );
    assert_eq!(result["faults"], 10);
}

#[test]
fn chatter_does_not_put_answers_out_of_step() {
    let script = r#"echo hello
while read -r line; do
    echo thinking
    case $line in
    *'"fold","check"'*) echo '{"action": "check"}' ;;
    *) echo '{"action": "call"}' ;;
    esac
done"#;
    assert_eq!(play(script, "--hands 20").0["faults"], 0);
}

#[test]
fn what_was_printed_before_a_question_is_no_answer_to_it() {
    let script = |first: &str, before: &str, answer: &str| {
        format!(
            r#"{first}
while read -r line; do
    {before}
    case $line in *'"fold","check"'*) a=check ;; *) a=call ;; esac
    {answer}
done"#
        )
    };
    let once = r#"printf '{"action": "%s"}\n' $a"#;
    let (clean, ..) = play(&script("", "", once), "--hands 40");
    assert_eq!(clean["faults"], 0);
    let (log, fold) = (r#"echo '{"ready": true}'"#, r#"echo '{"action": "fold"}'"#);
    let mut noisy = vec![
        script(log, log, once),
        script("", "", &format!("{once} fold")),
    ];
    if cfg!(target_os = "linux") {
        noisy.push(script(fold, "", &format!("{once}; {fold}")));
    }
    for script in noisy {
        assert_eq!(play(&script, "--hands 40").0, clean, "{script}");
    }
}

#[test]
fn a_stop_ends_a_program_that_is_thinking() {
    for line in [
        "play --seed 1 --strategy",
        "arena --hands 9 --time-limit 1h maniac",
    ] {
        let folder = tempfile::tempdir().unwrap();
        let script = "read -r line; echo asked >&2; kill -TERM $PPID; sleep 5; echo alive >&2";
        fs::write(folder.path().join("bot.sh"), script).unwrap();
        // The output is whole only once every program that shares it has ended.
        let output = run_in(folder.path(), &format!("{line} \"exec:sh bot.sh\""));
        let said = stderr(&output);
        assert_eq!(output.status.code(), Some(130), "{said}");
        assert!(said.contains("asked") && !said.contains("alive"), "{said}");
    }
}
