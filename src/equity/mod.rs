//! Each player's chances.
//!
//! A [`Query`] says who holds what, a [`Budget`] how much work it is worth, and the [`Report`]
//! gives each player's equity with its standard error, in percent.
//!
//! ```
//! use railbird::cards::{Card, Combo, Range};
//! use railbird::equity::{Budget, Method, Query};
//!
//! let card = |text: &str| text.parse::<Card>().unwrap();
//! let hero = Range::from(Combo::new(card("Ah"), card("Kh")).unwrap());
//! let flop = ["Qh", "7h", "2c"].map(card).into_iter().collect();
//! let query = Query::new(vec![hero, Range::random()]).board(flop);
//!
//! let exact = query.run(&Budget::auto())?;
//! assert_eq!(exact.method, Method::Exact);
//! assert!((exact.players[0].equity - 72.682982).abs() < 1e-6);
//!
//! let sampled = query.run(&Budget::auto().trials(10_000).seed(7))?;
//! let hero = sampled.players[0];
//! assert!((hero.equity - 72.682982).abs() < 4.0 * hero.std_error);
//! # Ok::<(), railbird::equity::EquityError>(())
//! ```

mod boards;
mod budget;
pub(crate) mod choose;
pub(crate) mod combos;
mod exact;
pub(crate) mod feasible;
mod job;
mod problem;
mod query;
mod report;
mod sample;
mod showdown;
mod survey;

pub use budget::Budget;
pub use query::{EquityError, Place, Query};
pub use report::{Method, PlayerEquity, Progress, Report};
