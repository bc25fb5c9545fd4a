//! Equilibrium play: between two to six ranges on a flop, turn or river ([`Solver`]), and all in or fold
//! before it ([`PushFold`]); and what stacks are worth in a tournament ([`icm`]).
//!
//! ```
//! use railbird::cards::{Notation, parse_cards};
//! use railbird::solver::{Game, Goal, Plan, Side, Solver, Street};
//!
//! // The nuts or nothing, against a hand that beats only a bluff.
//! let board = parse_cards("Kd 8s 5h 3c 2d", Notation::English)?;
//! let mut game = Game::new("AA,76s".parse()?, "QQ".parse()?, &board, 100, 100)?;
//! game.bets(Street::River, &Side::BOTH, "a")?;
//!
//! let mut solver = Solver::new(Plan::new(&game)?, 0);
//! solver.solve(Goal::accuracy(0.05));
//!
//! // A bet of the pot must be called half of the time.
//! let call = &solver.node("all in")?.actions[1];
//! assert!(call.frequency.is_some_and(|percent| (percent - 50.0).abs() < 1.0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod game;
mod icm;
mod in_play;
mod line;
mod node;
mod postflop;
pub(crate) mod preflop;
mod schedule;
mod sizes;
mod solution;
mod terminal;
mod tree;

pub use crate::game::{ActionKind, Street};
pub use error::SolverError;
pub use game::{Detail, Game, MOST_PLAYERS, Side};
pub use icm::icm;
pub use node::{Branch, Contender, Next, Node, SolvedHand};
pub use postflop::{Ending, Goal, Plan, Progress, Solver};
pub use preflop::PushFold;
pub(crate) use {
    icm::prizes,
    in_play::Breadth,
    postflop::{Summary, is_by_frequency},
    sizes::StreetSizes,
    solution::{ByHand, Choice},
};
