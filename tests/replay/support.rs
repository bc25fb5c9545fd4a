//! Practice frames with their true labels, and a way to run the binary.

use std::path::{Path, PathBuf};
use std::process::Command;

use railbird::unstable::calibrate::FrameFolder;
use railbird::unstable::practice::{Options, Theme};
use railbird::unstable::vision::labels::{Key, Label, Labels};
use serde_json::Value;

use crate::truth::tour;

/// The fields that docs/calibration.md asks a user to type.
pub const TYPED: [Key; 4] = [Key::Hole, Key::Board, Key::Pot, Key::Stack];

/// As many as `calibrate capture` plays.
pub const TURNS: usize = 24;

pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    #[track_caller]
    pub fn expect(self, status: i32) -> Run {
        assert_eq!(self.status, status, "{}{}", self.out, self.err);
        self
    }

    pub fn json(&self) -> Vec<Value> {
        self.out
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }
}

/// A temporary working folder.
pub struct Bench(tempfile::TempDir);

impl Bench {
    pub fn new() -> Bench {
        Bench(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_railbird"));
        command.args(line.split(' ')).current_dir(self.0.path());
        command.env("RAILBIRD_DATA_DIR", self.path("data"));
        command
    }

    pub fn run(&self, line: &str) -> Run {
        run(self.command(line))
    }

    /// Fills `folder` with the first `frames` of a tour of the practice table, labelled in `keys` from its true state.
    pub fn tour(
        &self,
        folder: &str,
        theme: Theme,
        seed: u64,
        frames: usize,
        keys: &[Key],
    ) -> Vec<Label> {
        let (folder, mut labels) = (self.path(folder), Vec::new());
        let mut saved = FrameFolder::new(&folder);
        tour(
            Options {
                theme,
                seed,
                ..Options::default()
            },
            TURNS,
            |frame, truth| {
                if labels.len() == frames {
                    return Ok(());
                }
                let label = Label::of(&saved.add(frame)?, Some(truth))
                    .without_unreadable()
                    .only(keys);
                Labels::save(&folder, &label).unwrap();
                labels.push(label);
                Ok(())
            },
        )
        .unwrap();
        labels
    }
}

pub fn run(mut command: Command) -> Run {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}
