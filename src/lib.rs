//! Texas hold'em cards, hand ranking and equity.
//!
//! [`cards`] holds cards and weighted ranges, [`eval`] ranks hands, and [`equity`] gives each
//! player's chances. These three modules are the stable API.
//!
//! ```
//! use railbird::equity::{Budget, Query};
//! use railbird::eval::evaluate;
//!
//! let players = vec!["AhKh".parse()?, "QQ+,AKs:0.5".parse()?];
//! let report = Query::new(players).board("Qh7h2c".parse()?).run(&Budget::auto())?;
//! assert!(report.players[0].equity < report.players[1].equity);
//!
//! assert!(evaluate("AhKhQh7h2h".parse()?) > evaluate("QsQdQh7h2h".parse()?));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod cards;
pub mod equity;
pub mod eval;

mod analysis;
mod arena;
mod autoplay;
mod calibrate;
mod cli;
mod desktop;
mod game;
mod practice;
mod replay;
mod stats;
mod store;
mod strategy;
mod text;
mod tui;
mod vision;

/// What the binary, the tests and the benchmarks need. Unstable: any release may change it.
#[doc(hidden)]
pub mod unstable {
    macro_rules! expose {
        ($($module:ident),*) => {
            $(pub mod $module {
                pub use crate::$module::*;
            })*
        };
    }

    expose!(
        analysis, arena, autoplay, calibrate, cli, desktop, game, practice, replay, stats, store,
        strategy, text, tui, vision
    );
}
