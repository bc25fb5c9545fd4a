//! Results and playing style, from hand histories and from the event logs of `play`.

mod board;
mod curve;
mod detail;
mod equilibrium;
mod filter;
mod line;
mod log;
mod luck;
mod played;
mod player;
mod returns;
mod sink;
mod style;
mod tally;

pub use curve::{Curve, Winnings};
pub use detail::{Detail, Group, Grouping};
pub use filter::{FILTERS, Filter};
pub use luck::pot_shares;
pub use player::{Figure, PlayerStats};
pub use returns::Returns;
pub use style::{Habit, Rate, Style};
pub use tally::Tally;
