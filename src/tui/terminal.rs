//! Taking over the terminal, and giving it back however the panel ends.

use std::io::{self, BufWriter, Stdout};
use std::mem::ManuallyDrop;
use std::panic;
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, style};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::buffer::Buffer;

/// Whether the terminal is in the panel's modes. Global, because the panic hook must know.
static HELD: AtomicBool = AtomicBool::new(false);

/// Large enough for a whole frame, so that it reaches the terminal in one write and cannot tear.
const FRAME_BYTES: usize = 1 << 18;

/// The terminal in raw mode on the alternate screen, until this is dropped or any thread panics.
pub struct Guard {
    // Never dropped: ratatui's `Drop` panics on a terminal that has hung up.
    terminal: ManuallyDrop<Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
}

impl Guard {
    pub fn enter() -> io::Result<Self> {
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            let report = panic::take_hook();
            // Restore first, or the message would vanish with the alternate screen.
            panic::set_hook(Box::new(move |info| {
                restore();
                report(info);
            }));
        });

        let output = BufWriter::with_capacity(FRAME_BYTES, io::stdout());
        let guard = Self {
            terminal: ManuallyDrop::new(Terminal::new(CrosstermBackend::new(output))?),
        };
        terminal::enable_raw_mode()?;
        HELD.store(true, Ordering::SeqCst);
        execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)?;
        // The legacy Windows console has no bracketed paste.
        let _ = execute!(io::stdout(), EnableBracketedPaste);
        Ok(guard)
    }

    /// False once a panic on another thread has given the terminal back.
    pub fn is_held(&self) -> bool {
        HELD.load(Ordering::SeqCst)
    }

    /// Draws one frame, sending only the cells that changed.
    pub fn draw(&mut self, paint: impl FnOnce(&mut Buffer)) -> io::Result<()> {
        self.terminal.draw(|frame| paint(frame.buffer_mut()))?;
        Ok(())
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        restore();
    }
}

/// Each step is tried even if one fails: there is nowhere left to report a failure.
fn restore() {
    if HELD.swap(false, Ordering::SeqCst) {
        let mut out = io::stdout();
        let _ = execute!(out, DisableBracketedPaste);
        let _ = execute!(out, DisableMouseCapture);
        let _ = execute!(out, style::ResetColor, LeaveAlternateScreen, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}
