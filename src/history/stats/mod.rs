//! Results and playing style, from hand histories and from the event logs of `play`.

mod curve;
mod detail;
mod equilibrium;
mod filter;
mod log;
mod luck;
mod played;
mod player;
mod sink;
mod style;
mod tally;

pub use curve::{Curve, Winnings};
pub use detail::{Detail, Group, Grouping};
pub use filter::{Filter, FilterText};
pub use luck::pot_shares;
pub use player::{Figure, PlayerStats};
pub use style::{Habit, Rate, Style};
pub use tally::Tally;
