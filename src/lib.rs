//! Texas hold'em cards, hand ranking and equity.
//!
//! [`cards`] holds cards and weighted ranges, [`eval`] ranks hands, and [`equity`] gives each
//! player's chances. These three modules are the stable API.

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
#[allow(unused_imports)]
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
