//! The 13×13 grid of starting hands, for a terminal or a pipe.

use std::env;
use std::io::{self, IsTerminal, Write};

use crossterm::style::{Color, Stylize};

use crate::cards::{HandClass, Rank};

/// One square of the grid. Its text must say everything, as colour may be off.
pub struct Square {
    /// At most five characters.
    pub text: String,
    /// How strongly it is filled, from 0 to 1; `None` leaves it dim.
    pub fill: Option<f64>,
}

/// Whether standard output gets colour: a terminal, unless `NO_COLOR` or `CLICOLOR_FORCE` says otherwise.
fn use_colour() -> bool {
    let set = |name| env::var_os(name).filter(|value| !value.is_empty());
    let capable = io::stdout().is_terminal() && set("TERM").is_none_or(|term| term != "dumb");
    let forced = set("CLICOLOR_FORCE").is_some_and(|value| value != "0");
    #[cfg(windows)]
    let capable = capable && crossterm::ansi_support::supports_ansi();
    set("NO_COLOR").is_none() && (capable || forced)
}

/// Prints the grid in 80 columns, suited hands above the diagonal.
pub fn print(square: impl Fn(HandClass) -> Square) -> io::Result<()> {
    // Pale yellow to green, in the 256 colours that every terminal has, all legible under black.
    const FILLS: [u8; 6] = [229, 192, 155, 119, 77, 40];
    let (colour, mut out) = (use_colour(), io::stdout());
    let ranks = || Rank::ALL.into_iter().rev();
    let heading: String = ranks().map(|rank| format!("{rank:>4}  ")).collect();
    writeln!(out, " {}", heading.trim_end())?;
    let mut classes = HandClass::all();
    for rank in ranks() {
        let mut line = rank.to_string();
        for class in classes.by_ref().take(Rank::ALL.len()) {
            let Square { text, fill } = square(class);
            let text = format!(" {text:>5}");
            line += &match fill {
                _ if !colour => text,
                None => text.dim().to_string(),
                Some(fill) => {
                    let shade = (fill.clamp(0.0, 1.0) * (FILLS.len() - 1) as f64).round();
                    let shade = Color::AnsiValue(FILLS[shade as usize]);
                    text.with(Color::AnsiValue(16)).on(shade).to_string()
                }
            };
        }
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}
