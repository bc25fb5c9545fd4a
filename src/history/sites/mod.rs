//! The hand histories that poker sites write, and Open Hand History.
//!
//! A site is a row of `SITES`, and a file that knows its words and notes what they say in a `draft`, with
//! the help of the `lines` that sites share. From there on all are alike: `seating` lays the table, `finish`
//! plays the hand through the rules, and `money` checks the payout against the hand's own totals.

mod draft;
mod finish;
mod lines;
mod money;
mod ohh;
mod partypoker;
mod poker888;
mod pokerstars;
mod seating;
mod split;
mod winamax;
mod words;
mod wpn;

use draft::{Draft, Verbs};
pub(super) use ohh::Objects;
pub(super) use split::Texts;

/// How one site writes its hands.
pub(super) struct Site {
    pub name: &'static str,
    /// How the names of the site, its network and its skins begin, in lower case and without spaces.
    aliases: &'static [&'static str],
    /// Where in a line a hand begins.
    opening: fn(&str) -> Option<usize>,
    /// Its words for what players do, beside those that sites share.
    verbs: &'static Verbs,
    /// What stands between a player's name and one of the shared verbs.
    separator: &'static str,
    /// Takes in one line of a hand, and says whether it understood it. The first is the opening.
    read: for<'a> fn(&mut Draft<'a>, &'a str) -> bool,
}

/// The first whose opening fits a line reads the hand.
const SITES: [&Site; 8] = [
    &pokerstars::COINPOKER,
    &pokerstars::GGPOKER,
    &winamax::SITE,
    &partypoker::SITE,
    &poker888::SITE,
    &wpn::OLDER,
    &pokerstars::SITE,
    &wpn::SITE,
];

impl Site {
    /// The site that a history calls `venue`.
    pub fn named(venue: &str) -> Option<&'static Site> {
        let venue = venue.to_lowercase().replace([' ', '-'], "");
        let is_called = |site: &&Site| site.aliases.iter().any(|it| venue.starts_with(it));
        SITES.into_iter().find(is_called)
    }

    /// Where in `line` a hand begins, and at which site.
    fn opening(line: &str) -> Option<(usize, &'static Site)> {
        let may_open = line.contains('#') || line.contains("*****") || line.contains(" at: ");
        if !may_open || line.contains(" said, \"") {
            return None;
        }
        (SITES.into_iter()).find_map(|site| Some(((site.opening)(line)?, site)))
    }
}

/// The sites, as a list for a message.
pub(super) fn names() -> String {
    let mut names = SITES.map(|site| site.name).to_vec();
    names.sort_unstable_by_key(|name| name.to_lowercase());
    names.dedup();
    names.join(", ")
}

/// Whether a site's hand begins with `line`.
pub fn opens_a_hand(line: &str) -> bool {
    Site::opening(line).is_some()
}

/// Whether a tournament's summary begins with `line`.
pub(super) fn opens_a_summary(line: &str) -> bool {
    line.starts_with("PokerStars Tournament #")
        || line.to_lowercase().contains("tournament summary")
}

/// Whether `line`, which opens no hand, looks like the opening of one in another language.
pub(super) fn is_translated(line: &str) -> bool {
    line.contains("Hold") && line.contains('/') && SITES.iter().any(|site| line.contains(site.name))
}
