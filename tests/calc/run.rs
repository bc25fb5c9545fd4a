//! Runs the binary.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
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
    command.env(
        "RAILBIRD_DATA_DIR",
        concat!(env!("CARGO_TARGET_TMPDIR"), "/data"),
    );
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

/// A folder to run commands in, with a data folder of its own.
pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Scratch {
        Scratch(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// Every file, hidden or not, with its content.
    pub fn files(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let entries = walkdir::WalkDir::new(self.0.path()).into_iter().flatten();
        let files = entries.filter(|entry| entry.file_type().is_file());
        let read = |path: PathBuf| Some((path.clone(), fs::read(path).ok()?));
        files.filter_map(|file| read(file.into_path())).collect()
    }

    pub fn within(&self, mut command: Command) -> Command {
        command.current_dir(self.0.path());
        command.env("RAILBIRD_DATA_DIR", self.path("data"));
        command
    }

    pub fn run(&self, words: &str) -> Ran {
        finish(self.within(command(words)), "")
    }

    /// Runs a shell's `script`, in which `$0` is the binary.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Ran {
        let mut shell = Command::new("sh");
        shell.args(["-c", script, env!("CARGO_BIN_EXE_railbird")]);
        finish(self.within(shell), "")
    }

    #[track_caller]
    pub fn succeeds(&self, words: &str) {
        let ran = self.run(words);
        assert_eq!(ran.status, Some(0), "{words}: {}", ran.err);
    }

    /// The command must fail with one error that names `cause`, before it does or changes anything.
    #[track_caller]
    pub fn refuses(&self, words: &str, cause: &str) {
        let (before, ran) = (self.files(), self.run(words));
        assert_eq!(
            (ran.status, &*ran.out),
            (Some(2), ""),
            "{words}: {}",
            ran.err
        );
        let is_named = ran.err.starts_with("error: ") && ran.err.contains(cause);
        assert!(is_named, "{words}: {}", ran.err);
        assert!(before == self.files(), "{words} changed a file");
    }
}
