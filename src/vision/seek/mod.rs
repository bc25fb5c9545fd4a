//! Reads a table whose parts move. The recognisers say what a frame shows, and the profile says which
//! of that is the pot, a stack or a button.

pub mod amounts;
mod blots;
pub mod buttons;
pub mod cards;
pub mod classifier;
pub mod colours;
pub mod controls;
mod follower;
mod memory;
pub mod movers;
pub mod overview;
mod parts;
mod roll;
pub mod scanner;
pub mod scene;
pub mod seats;
mod table;
pub mod words;

pub use memory::Memory;
pub use parts::Seeker;
