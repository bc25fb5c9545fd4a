//! Grades the decisions of hands that have been played.
//!
//! `hands` picks the hands and their hero, `grader` asks the adviser, `grade` holds one action against
//! its answer, and `summary` adds the grades up.

mod cache;
mod grade;
mod grader;
mod hands;
mod reopen;
mod summary;

pub use cache::Cache;
pub use grade::{Grade, Judgement};
pub use grader::{Grader, Scrutiny};
pub use hands::{Collector, HeroHand, Selection, Step, grade_all, main_player};
pub use reopen::calculator_spot;
pub use summary::{Leak, Summary, cost_of, worst_of};
