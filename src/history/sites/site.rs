//! What a site's own file provides.

use super::draft::{Draft, Verbs};

/// How one site writes its hands.
pub struct Site {
    pub name: &'static str,
    /// How the names of the site, its network and its skins begin, in lower case and without spaces.
    pub aliases: &'static [&'static str],
    /// What the first line of each hand holds. Only a line that has it is searched for the opening.
    pub sign: &'static str,
    /// Where in a line a hand begins.
    pub opening: fn(&str) -> Option<usize>,
    /// Its words for what players do, beside those that sites share.
    pub verbs: &'static Verbs,
    /// What stands between a player's name and one of the shared verbs.
    pub separator: &'static str,
    /// Takes in the first line of a hand.
    pub heading: for<'a> fn(&mut Draft<'a>, &'a str),
    /// Takes in any other, and says whether it understood it.
    pub read: for<'a> fn(&mut Draft<'a>, &'a str) -> bool,
}
