//! How soon the real binary draws a keystroke while it calculates, and what it costs when idle.
//!
//! Both are measured from outside, through a terminal. The first is by the clock, since waiting
//! for a core is part of what a user feels.

use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use portable_pty::{CommandBuilder, PtySize, native_pty_system};

const KEYSTROKES: usize = 200;
const KEY_TARGET: Duration = Duration::from_millis(16);
const IDLE_TARGET_PERCENT: f64 = 1.0;

struct Terminal {
    keyboard: Box<dyn Write + Send>,
    /// What the panel wrote, and when.
    output: Receiver<(Instant, Vec<u8>)>,
    parser: vt100::Parser,
}

impl Terminal {
    /// Sends `keys`, and gives the time until the screen showed `text`.
    fn press(&mut self, keys: &str, text: &str) -> Result<Duration> {
        self.output
            .try_iter()
            .for_each(|(_, bytes)| self.parser.process(&bytes));
        let pressed = Instant::now();
        self.keyboard.write_all(keys.as_bytes())?;
        loop {
            let written = self.output.recv_timeout(Duration::from_secs(60));
            let (when, bytes) =
                written.with_context(|| format!("the panel never showed {text:?}"))?;
            self.parser.process(&bytes);
            if self.parser.screen().contents().contains(text) {
                return Ok(when.saturating_duration_since(pressed));
            }
        }
    }
}

/// The CPU time of all the threads of a process, where the system tells it.
fn cpu_time(process: u32) -> Option<Duration> {
    let tasks = std::fs::read_dir(format!("/proc/{process}/task")).ok()?;
    let time = |task: std::fs::DirEntry| {
        let line = std::fs::read_to_string(task.path().join("schedstat")).ok()?;
        line.split(' ')
            .next()?
            .parse()
            .ok()
            .map(Duration::from_nanos)
    };
    tasks.map(|task| time(task.ok()?)).sum()
}

/// Prints the figures for one size of window, and says whether they are within the limits.
fn measure(cols: u16, rows: u16) -> Result<bool> {
    let pty = native_pty_system().openpty(PtySize {
        rows,
        cols,
        ..PtySize::default()
    })?;
    let data = tempfile::tempdir()?;
    let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_railbird"));
    command.env("RAILBIRD_DATA_DIR", data.path());
    command.env("COLORTERM", "truecolor");
    let mut child = pty.slave.spawn_command(command)?;
    let (mut reader, (sender, output)) = (pty.master.try_clone_reader()?, mpsc::channel());
    thread::spawn(move || {
        let mut bytes = vec![0; 1 << 16];
        while let Ok(count @ 1..) = reader.read(&mut bytes) {
            let _ = sender.send((Instant::now(), bytes[..count].to_vec()));
        }
    });
    let parser = vt100::Parser::new(rows.try_into()?, cols.try_into()?, 0);
    let mut terminal = Terminal {
        keyboard: pty.master.take_writer()?,
        output,
        parser,
    };
    terminal.press("", "Range editor")?;

    // This enumeration would take days, and each keystroke below starts it and the reasons anew.
    terminal.press("\rp120\r40\r900\rexact\r\t\t", "exact")?;
    terminal.press(
        "QQ+ vs 60% vs 50% vs 40% vs 70% vs 45% vs 80% on Qh7h2c\r",
        "enumerating",
    )?;
    terminal.press("\r,AK:0.5", "AK:0.5 ")?;
    let mut times = Vec::new();
    for stroke in 0..KEYSTROKES {
        thread::sleep(Duration::from_millis(fastrand::u64(30..90)));
        let (key, shown) = if stroke % 2 == 0 {
            ("7", "AK:0.57")
        } else {
            ("\x7f", "AK:0.5 ")
        };
        times.push(terminal.press(key, shown)?);
    }
    times.sort();
    let [median, most, worst] =
        [KEYSTROKES / 2, KEYSTROKES * 99 / 100 - 1, KEYSTROKES - 1].map(|at| times[at]);
    println!(
        "{cols}×{rows}: keystroke drawn while calculating: median {median:.1?}, 99% {most:.1?}, worst {worst:.1?} (target {KEY_TARGET:?})"
    );

    terminal.press("\x15AhKh vs QsQd on Qh7h2c\r", "every deal counted")?;
    thread::sleep(Duration::from_secs(2));
    let process = child.process_id().context("the panel has no process id")?;
    let (start, before) = (Instant::now(), cpu_time(process));
    thread::sleep(Duration::from_secs(5));
    let used = cpu_time(process)
        .zip(before)
        .map(|(after, before)| after.saturating_sub(before));
    let idle = used.map(|used| 100. * used.div_duration_f64(start.elapsed()));
    match idle {
        Some(idle) => {
            println!("{cols}×{rows}: idle: {idle:.3}% of a core (target {IDLE_TARGET_PERCENT}%)")
        }
        None => println!("{cols}×{rows}: idle: not measured, as this system has no /proc"),
    }
    terminal.keyboard.write_all(b"\x03")?;
    child.wait()?;
    Ok(most < KEY_TARGET && idle.is_none_or(|idle| idle < IDLE_TARGET_PERCENT))
}

fn main() -> Result<()> {
    let met = [measure(80, 24)?, measure(200, 56)?];
    ensure!(met == [true; 2], "a target was missed");
    Ok(())
}
