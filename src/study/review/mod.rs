//! Grades the decisions of hands that have been played.
//!
//! `hands` picks the hands and their hero, `grade` holds one action against the adviser's answer, and
//! `summary` adds the grades up.

mod grade;
mod hands;
mod reopen;
mod summary;
mod unweighed;

pub use grade::{Grade, Grader, Judgement};
pub use hands::{Collector, HeroHand, Selection, Step, grade_all, main_player};
pub use reopen::calculator_spot;
pub use summary::{Leak, Summary, cost_of, worst_of};
