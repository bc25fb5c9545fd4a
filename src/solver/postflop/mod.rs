//! The postflop solver. `docs/methods.md` describes the method.

mod game;
mod inspect;
mod kernels;
mod lock;
mod lookahead;
mod node;
mod pass;
mod plan;
mod program;
mod route;
mod runout;
mod schedule;
mod sizes;
mod solver;
mod state;
mod street;
mod suits;
mod tables;
mod tree;
mod weights;

pub use game::{Game, Side};
pub use node::{Branch, Contender, Next, Node, SolvedHand};
pub use plan::Plan;
pub use solver::{Ending, Goal, Progress, Solver};
pub(crate) use street::{Method, Prompt, StreetSolution};
pub(crate) use {game::Rules, lookahead::Lookahead, sizes::Wager, weights::Summary};
