//! The sites that are read, and how each is recognised.

use std::sync::LazyLock;

use itertools::Itertools;

use super::site::Site;
use super::{partypoker, poker888, pokerstars, winamax, wpn};
use crate::history::model::History;

/// The first whose opening fits a line reads the hand.
const SITES: &[&Site] = &[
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
        SITES.iter().copied().find(is_called)
    }

    /// Where in `line` a hand begins, and at which site.
    pub fn opening(line: &str) -> Option<(usize, &'static Site)> {
        static SIGNS: LazyLock<Vec<&str>> =
            LazyLock::new(|| SITES.iter().map(|site| site.sign).unique().collect());
        if !SIGNS.iter().any(|sign| line.contains(sign)) || line.contains(" said, \"") {
            return None;
        }
        (SITES.iter()).find_map(|&site| Some(((site.opening)(line)?, site)))
    }
}

impl History {
    /// Where it was played, by the site's usual name if it is a known one. It is empty if none is given.
    pub fn site(&self) -> &str {
        let venue = self.field("venue").unwrap_or_default();
        Site::named(venue).map_or(venue, |site| site.name)
    }
}

/// The sites, as a list for a message.
pub fn names() -> String {
    let names = SITES.iter().map(|site| site.name).unique();
    names.sorted_by_key(|name| name.to_lowercase()).join(", ")
}

/// Whether a site's hand begins with `line`.
pub fn opens_a_hand(line: &str) -> bool {
    Site::opening(line).is_some()
}

/// Whether a tournament's summary begins with `line`.
pub fn opens_a_summary(line: &str) -> bool {
    line.starts_with("PokerStars Tournament #")
        || line.to_lowercase().contains("tournament summary")
}

/// Whether `line`, which opens no hand, looks like the opening of one in another language.
pub fn is_translated(line: &str) -> bool {
    line.contains("Hold") && line.contains('/') && SITES.iter().any(|site| line.contains(site.name))
}
