//! One node over many boards: the flops that a spot may have, or the cards that may come next.

mod flops;
mod next_card;
mod report;

pub use flops::{Boards, FlopSolver, parse_flops};
pub use next_card::{next_card_report, solve_card};
pub use report::{Figures, Order, Report, Row, View};
