//! Makes a profile from the frames of some hands. The recognisers say what each frame shows; the user's
//! clicks and the rules of the game say what that means, as do labels where there are any.

mod anchors;
mod bets;
mod buttons;
mod calibration;
mod contenders;
mod evidence;
mod folds;
mod hero_fold;
mod indicators;
mod lighting;
mod movers;
mod moves;
mod places;
mod pot;
mod prices;
mod profile;
mod prompts;
mod rows;
mod sizing;
mod slider;
mod stacks;
mod tracks;
mod verdict;

pub use calibration::{Calibration, FOUND_FILE, MOST_FRAMES};
pub use evidence::{Evidence, TAUGHT};
pub use verdict::Verdict;
