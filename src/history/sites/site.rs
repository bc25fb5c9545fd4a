//! What a site's own file provides.

use super::draft::{Draft, Verbs};

/// How one site writes its hands.
pub struct Site {
    pub name: &'static str,
    /// How the names of the site, its network and its skins begin, in lower case and without spaces.
    pub aliases: &'static [&'static str],
    /// What the first line of each hand holds. Sites share these, so that most lines need few searches.
    pub sign: &'static str,
    /// Where in a line a hand begins.
    pub opening: fn(&str) -> Option<usize>,
    /// Its words for what players do, beside those that sites share.
    pub verbs: &'static Verbs,
    /// What stands between a player's name and one of the shared verbs.
    pub separator: &'static str,
    /// Takes in one line of a hand, and says whether it understood it. The first is the opening.
    pub read: for<'a> fn(&mut Draft<'a>, &'a str) -> bool,
}
