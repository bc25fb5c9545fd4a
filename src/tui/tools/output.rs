//! A command of railbird's in a process of its own, and what it prints.

use std::io::{self, BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use anyhow::Context;

use crate::tui::canvas::{Canvas, width, wrap};
use crate::tui::commands::{Input, ROWS};
use crate::tui::job::Job;
use crate::tui::screen::{Message, Reply, Screen};
use crate::tui::widgets::cursor::step;

/// Only so many of the last lines are kept.
const MOST_LINES: usize = 5000;

/// Dropping it stops the command.
pub struct Output {
    /// The command, as it would be typed.
    typed: String,
    child: Child,
    lines: Vec<String>,
    /// The first row on show, unless it follows the last; and the greatest that it can be.
    first: Option<usize>,
    last_first: usize,
    job: Job<String>,
}

impl Output {
    pub fn run(words: Vec<String>) -> anyhow::Result<Output> {
        let ((reader, writer), mut command) = (io::pipe()?, Command::new(std::env::current_exe()?));
        command.args(&words).env("NO_COLOR", "1");
        command.stdin(Stdio::null()).stdout(writer.try_clone()?);
        let child = command.stderr(writer).spawn();
        Ok(Output {
            typed: format!("railbird {}", shell_words::join(words)),
            child: child.context("cannot run the command")?,
            lines: Vec::new(),
            first: Some(0),
            last_first: 0,
            job: Job::start(|worker| {
                (BufReader::new(reader).lines().map_while(Result::ok))
                    .for_each(|line| worker.send(line))
            }),
        })
    }

    /// Does what Ctrl-C would, so that the command gives its result so far and leaves no unfinished file.
    fn stop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            // SAFETY: the child has not been waited for, so its id is still its own.
            #[cfg(unix)]
            let _ = unsafe { libc::kill(self.child.id() as libc::pid_t, libc::SIGINT) };
            #[cfg(not(unix))]
            let _ = self.child.kill();
        }
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        self.stop();
    }
}

impl Screen for Output {
    fn draw(&mut self, canvas: Canvas) -> Message {
        let rows = |line: &String| match width(line) > canvas.width() {
            true => wrap(line, canvas.width()),
            false => vec![line.clone()],
        };
        let rows: Vec<_> = self.lines.iter().flat_map(rows).collect();
        self.last_first = rows.len().saturating_sub(canvas.height() as usize);
        let first = self.first.filter(|_| !self.job.is_running());
        let first = first.unwrap_or(usize::MAX).min(self.last_first);
        for (y, row) in (0..canvas.height()).zip(&rows[first..]) {
            canvas.row(y).line(row.as_str());
        }
        let is_cut = first < self.last_first;
        let more = if is_cut { "↓ for more. " } else { "" };
        match self.child.try_wait().ok().flatten() {
            _ if self.job.is_running() => Message::Hint(format!("Running {}…", self.typed)),
            Some(status) if !status.success() => {
                Message::Warning(format!("{more}It did not succeed: {}", self.typed))
            }
            _ => Message::Hint(format!("{more}Done: {}", self.typed)),
        }
    }

    fn commands(&mut self, input: &mut Input) -> Reply {
        let first = self.first.unwrap_or(self.last_first).min(self.last_first);
        commands! { input;
            ROWS as key, "scroll", "" => self.first = Some(step(key, first, self.last_first + 1)),
            "Space", "stop", "stop, with the result so far", if self.job.is_running() => self.stop(),
            "z | Enter", "settings", "back to the form" => Reply::Close(None),
            "Esc", "menu", "back to the menu; the command goes on" => Reply::Back,
        }
    }

    fn poll(&mut self) -> Reply {
        let (was_running, lines) = (self.job.is_running(), self.job.take_all());
        let has_changed = !lines.is_empty() || was_running != self.job.is_running();
        // After a run that showed its progress, the result is at the end.
        if self.lines.len() > 1 && lines.is_empty() && self.job.is_running() {
            self.first = None;
        }
        self.lines.extend(lines);
        self.lines
            .drain(..self.lines.len().saturating_sub(MOST_LINES));
        has_changed.then_some(Reply::Redraw).into()
    }

    fn is_busy(&self) -> bool {
        self.job.is_running()
    }
}
