//! What the subcommands share: exit statuses, messages, JSON lines and Ctrl-C.

use std::ffi::c_int;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::Duration;

use clap::error::{ContextKind, ContextValue};
use indicatif::MultiProgress;
use serde::Serialize;
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::cancel::Cancel;
use crate::store;
use crate::text::{excerpt, printable};

/// How a command ended; the value is its exit status.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Done = 0,
    /// A check failed, or play ended on a fault.
    Failed = 1,
    BadInput = 2,
    Interrupted = 130,
}

impl Status {
    /// How a check ends that has `passed` or not.
    pub fn of_check(passed: bool) -> Status {
        if passed { Status::Done } else { Status::Failed }
    }

    /// How a command ends that has met so many `errors` in its input.
    pub fn of_errors(errors: u64) -> Status {
        match errors {
            0 => Status::Done,
            _ => Status::BadInput,
        }
    }

    /// This status, unless the command was `interrupted`.
    pub fn unless(self, interrupted: &Cancel) -> Status {
        match interrupted.is_cancelled() {
            true => Status::Interrupted,
            false => self,
        }
    }
}

/// The progress that is on show on standard error, which makes way for each [`note`].
pub static PROGRESS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// Prints a result on standard output, and a line end after it.
pub fn print(text: impl Display) -> io::Result<()> {
    writeln!(io::stdout(), "{text}")
}

/// Prints one harmless line of a check, which goes on when nobody reads it any more.
pub fn say(line: impl Display) -> io::Result<()> {
    despite_closed_pipe(print(printable(&line.to_string())))
}

/// Whether there is a terminal for a screen of the panel.
pub fn has_terminal() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

/// Prints one line on standard error. With that closed, there is nobody left to tell.
pub fn note(message: impl Display) {
    let line = printable(&message.to_string());
    let _ = PROGRESS.suspend(|| writeln!(io::stderr(), "{line}"));
}

/// Says that the command was interrupted, and goes on to say `how_far` it had come.
pub fn interrupted(how_far: impl Display) -> Status {
    note(format_args!("interrupted{how_far}"));
    Status::Interrupted
}

/// Prints a one-line warning.
pub fn warn(message: impl Display) {
    note(format_args!("warning: {message}"));
}

/// Prints a one-line error.
pub fn report(message: impl Display) {
    note(format_args!("error: {message}"));
}

/// Prints clap's help, version or complaint, with any input that it repeats made short and harmless.
pub fn report_usage(mut usage: clap::Error) -> Status {
    use ContextKind::{InvalidArg, InvalidSubcommand, InvalidValue};
    for kind in [InvalidValue, InvalidArg, InvalidSubcommand] {
        if let Some(ContextValue::String(input)) = usage.get(kind) {
            let safe = excerpt(input);
            if safe != *input {
                usage.insert(kind, ContextValue::String(safe));
                usage.remove(ContextKind::Suggested);
            }
        }
    }
    let _ = usage.print();
    Status::of_errors(usage.use_stderr().into())
}

/// Writes `value` as one line of JSON on standard output, and flushes it.
pub fn print_json(value: &impl Serialize) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    serde_json::to_writer(&mut stdout, value)?;
    writeln!(stdout)?;
    stdout.flush()
}

/// Whether `error` only says that the reader of standard output has gone, as `head` does.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|it| it.downcast_ref());
    causes.any(|cause: &io::Error| cause.kind() == io::ErrorKind::BrokenPipe)
}

/// Lets a check go on to its true exit status when the reader of standard output has gone.
pub fn despite_closed_pipe(written: io::Result<()>) -> io::Result<()> {
    match written {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}

/// SIGHUP, unless it is ignored, as under `nohup`.
#[cfg(unix)]
fn hang_up() -> Option<c_int> {
    // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only fills it in.
    let action = unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &raw mut action);
        action
    };
    (action.sa_sigaction != libc::SIG_IGN).then_some(libc::SIGHUP)
}

#[cfg(not(unix))]
fn hang_up() -> Option<c_int> {
    None
}

/// The signals that ask for a stop: Ctrl-C, SIGTERM and the terminal closing.
pub fn stop_signals() -> impl Iterator<Item = c_int> {
    [SIGINT, SIGTERM].into_iter().chain(hang_up())
}

/// From now on the [`stop_signals`] cancel what is returned, instead of ending the process.
pub fn catch_interrupts() -> io::Result<Cancel> {
    let interrupted = Arc::new(AtomicBool::new(false));
    for signal in stop_signals() {
        signal_hook::flag::register(signal, Arc::clone(&interrupted))?;
    }
    Ok(interrupted.into())
}

/// From now on the [`stop_signals`] end the process at once, for as long as the returned flag is set.
/// A batch sets it while it waits for input, which may be for ever and leaves nothing to print.
pub fn end_while_waiting() -> io::Result<Arc<AtomicBool>> {
    let waiting = Arc::new(AtomicBool::new(true));
    for signal in stop_signals() {
        let status = Status::Interrupted as i32;
        signal_hook::flag::register_conditional_shutdown(signal, status, Arc::clone(&waiting))?;
    }
    Ok(waiting)
}

/// From now on the [`stop_signals`] end the process at once, and leave no unfinished file.
pub fn exit_on_interrupt() -> io::Result<()> {
    let interrupted = catch_interrupts()?;
    thread::spawn(move || {
        while !interrupted.is_cancelled() {
            thread::sleep(Duration::from_millis(10));
        }
        store::exit(Status::Interrupted as i32)
    });
    Ok(())
}

/// Makes a write past `ulimit -f` fail as on a full disk, where it would kill the process in mid-record.
pub fn survive_file_size_limit() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
}

/// The ids of the arguments in `T`. clap's own group for `T` is empty if `T` flattens another struct.
pub fn arguments_of<T: clap::Args>() -> Vec<clap::Id> {
    let command = T::augment_args(clap::Command::new(""));
    let arguments = command.get_arguments();
    arguments.map(|it| it.get_id().clone()).collect()
}
