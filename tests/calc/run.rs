//! Runs the binary.

use std::process::Command;

use serde_json::Value;

pub struct Ran {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Ran {
    /// Each line of the output, as JSON.
    pub fn json_lines(&self) -> Vec<Value> {
        let parse = |line| serde_json::from_str(line).expect(line);
        self.out.lines().map(parse).collect()
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).expect(&self.err)
    }
}

/// The command with `words` split as a shell would.
pub fn command(words: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_railbird"));
    command.args(shell_words::split(words).unwrap());
    command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
    command
}

pub fn finish(command: Command, input: impl Into<Vec<u8>>) -> Ran {
    let mut command = assert_cmd::Command::from_std(command);
    let output = command.write_stdin(input).output().unwrap();
    Ran {
        status: output.status.code(),
        out: String::from_utf8(output.stdout).unwrap(),
        err: String::from_utf8(output.stderr).unwrap(),
    }
}

pub fn railbird(words: &str) -> Ran {
    piped(words, "")
}

pub fn piped(words: &str, input: impl Into<Vec<u8>>) -> Ran {
    finish(command(words), input)
}

#[track_caller]
pub fn assert_near(value: &Value, expected: f64, slack: f64) {
    let near = value
        .as_f64()
        .is_some_and(|v| (v - expected).abs() <= slack);
    assert!(near, "{value} is not {expected}");
}
