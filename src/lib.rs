//! Texas hold'em cards, hand ranking, equity and equilibria.
//!
//! [`cards`] holds cards and weighted ranges, [`eval`] ranks hands, [`equity`] gives each player's
//! chances, and [`solver`] finds equilibria. These four modules are the stable API. They build without
//! the default feature, `app`, which holds the terminal and the screen.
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

// Parts of the bare library serve only the modules of the `app` feature.
#![cfg_attr(not(feature = "app"), allow(dead_code, unused_imports))]

#[warn(missing_docs)]
pub mod cards;
#[warn(missing_docs)]
pub mod equity;
#[warn(missing_docs)]
pub mod eval;
#[warn(missing_docs)]
pub mod solver;

mod cancel;
mod game;
mod simd;
mod text;

#[cfg(feature = "app")]
mod adviser;
#[cfg(feature = "app")]
mod autoplay;
#[cfg(feature = "app")]
mod calibrate;
#[cfg(feature = "app")]
mod cli;
#[cfg(feature = "app")]
mod desktop;
#[cfg(feature = "app")]
mod history;
#[cfg(feature = "app")]
mod opponent;
#[cfg(feature = "app")]
mod practice;
#[cfg(feature = "app")]
mod replay;
#[cfg(feature = "app")]
mod report;
#[cfg(feature = "app")]
mod store;
#[cfg(feature = "app")]
mod strategy;
#[cfg(feature = "app")]
mod study;
#[cfg(feature = "app")]
mod tui;
#[cfg(feature = "app")]
mod vision;

/// What the binary, the tests and the benchmarks need. Unstable: any release may change it.
#[cfg(feature = "app")]
#[doc(hidden)]
pub mod unstable {
    pub mod kernels {
        pub use crate::equity::choose::{Algorithm, run_by};
        pub use crate::equity::combos::combo_equities;
        pub use crate::eval::vector::evaluate_on;
        pub use crate::simd::{Simd, floats::Half, pixels};
    }

    pub mod tables {
        pub use crate::solver::preflop::{Table, rebuild};
    }

    macro_rules! expose {
        ($($module:ident),*) => {
            $(pub mod $module {
                pub use crate::$module::*;
            })*
        };
    }

    expose!(
        adviser, autoplay, calibrate, cancel, cli, desktop, game, history, practice, replay,
        report, store, strategy, study, text, tui, vision
    );
}
