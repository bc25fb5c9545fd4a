//! The real binary, in a terminal.

use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::{env, thread};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use railbird::unstable::tui::Guard;
use tempfile::TempDir;

use crate::driver::PATIENCE;

struct Terminal {
    master: Box<dyn MasterPty + Send>,
    child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
    /// The line discipline before the program started.
    modes: String,
    _data: TempDir,
}

impl Terminal {
    fn run(mut command: CommandBuilder) -> Terminal {
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let modes = format!("{:?}", pty.master.get_termios().unwrap().local_flags);
        let data = TempDir::new().unwrap();
        command.env("RAILBIRD_DATA_DIR", data.path());
        command.env("TERM", "xterm-256color");
        let child = pty.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, output)) =
            (pty.master.try_clone_reader().unwrap(), mpsc::channel());
        thread::spawn(move || {
            let mut bytes = [0; 8192];
            while let Ok(count @ 1..) = reader.read(&mut bytes) {
                let _ = sender.send(bytes[..count].to_vec());
            }
        });
        let keyboard = pty.master.take_writer().unwrap();
        let parser = vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0);
        Terminal {
            master: pty.master,
            child,
            keyboard,
            output,
            parser,
            modes,
            _data: data,
        }
    }

    fn panel() -> Terminal {
        let mut terminal = Terminal::run(CommandBuilder::new(env!("CARGO_BIN_EXE_railbird")));
        terminal.shows("Range editor");
        assert!(terminal.parser.screen().alternate_screen());
        terminal
    }

    fn keys(&mut self, keys: &str) -> &mut Terminal {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    fn shows(&mut self, text: &str) -> &mut Terminal {
        while !self.parser.screen().contents().contains(text) {
            let bytes = self.output.recv_timeout(PATIENCE);
            let bytes = bytes
                .unwrap_or_else(|_| panic!("no {text:?} in\n{}", self.parser.screen().contents()));
            self.parser.process(&bytes);
        }
        self
    }

    /// Waits for the program to end, checks that it left the terminal as it was, and gives its status.
    fn restored(&mut self) -> u32 {
        while let Ok(bytes) = self.output.recv_timeout(PATIENCE) {
            self.parser.process(&bytes);
        }
        let screen = self.parser.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(
            format!("{:?}", self.master.get_termios().unwrap().local_flags),
            self.modes
        );
        self.child.wait().unwrap().exit_code()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = self.child.kill();
        }
    }
}

#[test]
fn a_new_user_gets_an_equity_in_14_keys_and_quits() {
    let keys = "\rahkh\r+bqh7h2c";
    assert_eq!(keys.len(), 14);
    let mut terminal = Terminal::panel();
    terminal
        .keys(keys)
        .shows("Villain 2")
        .shows("nut flush draw")
        .shows(" 59.");
    terminal
        .keys("?")
        .shows("undo, redo")
        .keys("x\r\x1b")
        .shows("Range editor");
    assert_eq!(terminal.keys("q").restored(), 0);
}

#[test]
fn the_bot_plays_after_2_keys_and_ctrl_c_ends_it() {
    let mut terminal = Terminal::panel();
    terminal
        .keys("2\r")
        .shows("playing")
        .keys("++++")
        .shows(" ms ");
    assert_eq!(terminal.keys("\x03").restored(), 130);
}

#[test]
fn sigterm_restores_the_terminal() {
    let mut terminal = Terminal::panel();
    let id = terminal
        .keys("\r")
        .shows("Budget")
        .child
        .process_id()
        .unwrap();
    // SAFETY: `kill` has no memory to misuse, and the process is our child, not yet waited for.
    assert_eq!(unsafe { libc::kill(id as i32, libc::SIGTERM) }, 0);
    assert_eq!(terminal.restored(), 130);
}

/// Runs itself again in a terminal, where it takes the terminal over and panics on another thread.
#[test]
fn a_panic_restores_the_terminal_and_is_seen() {
    const INSIDE: &str = "RAILBIRD_TEST_PANIC";
    if env::var_os(INSIDE).is_some() {
        // Forgotten, so that only the panic hook can do the restoring.
        std::mem::forget(Guard::enter().unwrap());
        thread::spawn(|| panic!("on purpose")).join().unwrap_err();
        std::process::exit(7);
    }
    let mut command = CommandBuilder::new(env::current_exe().unwrap());
    command.args(["--nocapture", "a_panic_restores_the_terminal"]);
    command.env(INSIDE, "1");
    command.env("RUST_BACKTRACE", "0");
    let mut terminal = Terminal::run(command);
    assert_eq!(terminal.restored(), 7);
    terminal.shows("on purpose");
}

#[test]
fn a_job_of_the_command_line_runs_from_the_menu() {
    let mut terminal = Terminal::panel();
    terminal.keys("i").shows("Payouts");
    terminal.keys("\r").shows("38.3929");
    terminal.keys("z").shows("Payouts");
    terminal.keys("many\r").shows("It did not succeed");
}
