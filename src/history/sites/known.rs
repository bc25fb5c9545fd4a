//! The sites that are read and those that are not, and how each is recognised.

use itertools::Itertools;

use super::language::Language;
use super::site::Site;
use super::{
    betclic, ignition, ipoker, partypoker, poker888, pokerstars, summary, unibet, winamax, wpn,
};
use crate::game::{Seat, SeatSet};
use crate::history::History;

/// The first whose opening fits a line reads the hand. At each, no two hands have one number.
const SITES: &[&Site] = &[
    &pokerstars::COINPOKER,
    &pokerstars::GGPOKER,
    &ignition::SITE,
    &unibet::SITE,
    &betclic::SITE,
    &winamax::SITE,
    &partypoker::SITE,
    &poker888::SITE,
    &wpn::OLDER,
    &pokerstars::SITE,
    &wpn::SITE,
    &ipoker::SITE,
];

/// How a line begins that only a site which is not read writes, and that site.
const UNREAD: [(&str, &str); 15] = [
    ("Stage #", "Absolute Poker"),
    ("***** Betfair Poker Hand", "Betfair"),
    ("BetOnline Poker Game #", "BetOnline"),
    ("<HISTORY ID", "Boss Media"),
    ("Hand#", "Cake Poker"),
    ("Game # ", "Entraction"),
    ("<SESSION ", "Everest Poker"),
    ("Everleaf Gaming Game #", "Everleaf"),
    ("Full Tilt Poker ", "Full Tilt"),
    ("FullTiltPoker Game #", "Full Tilt"),
    ("<description type", "Merge"),
    ("<Game hhversion", "Microgaming"),
    ("***** History for hand", "OnGame"),
    ("Starting Hand #", "PKR"),
    ("PokerTracker 3 Tournament", "PokerTracker"),
];

impl Site {
    pub fn named(venue: &str) -> Option<&'static Site> {
        let mut sites = SITES.iter().copied();
        sites.clone().find(|site| site.name == venue).or_else(|| {
            let venue = venue.to_lowercase().replace([' ', '-'], "");
            sites.find(|site| site.aliases.iter().any(|it| venue.starts_with(it)))
        })
    }

    /// The usual name of `venue`, if it is a known site, and otherwise its own.
    pub fn usual_name(venue: &str) -> &str {
        Site::named(venue).map_or(venue, |site| site.name)
    }

    /// Where in `line` a hand begins, and at which site.
    pub fn opening(line: &str) -> Option<(usize, &'static Site)> {
        // A search is slow, and most lines lack one of a sign's letters.
        let bit = |byte: u8| 1u64 << (byte % 64);
        let held = line.bytes().fold(0, |held, byte| held | bit(byte));
        let has = |sign: &str| sign.bytes().all(|it| held & bit(it) != 0) && line.contains(sign);
        let mut signed = SITES.iter().filter(|site| has(site.sign));
        let opening = signed.find_map(|&site| Some(((site.opening)(line)?, site)));
        opening.filter(|_| !line.contains(" said, \"") && unread_site(line).is_none())
    }
}

impl History {
    /// Where it was played, by the site's usual name if it is a known one. It is empty if none is given.
    pub fn site(&self) -> &str {
        Site::usual_name(self.field("venue").unwrap_or_default())
    }

    /// The seats whose players the site hides, by names that are theirs for only a while.
    pub fn anonymous(&self) -> SeatSet {
        let site = self.site();
        let may_disguise = [pokerstars::GGPOKER.name, pokerstars::COINPOKER.name].contains(&site);
        // A history with real names has the hero's too.
        let hides_all = site == ignition::SITE.name
            || may_disguise && self.players.iter().any(|it| it == "Hero");
        let is_hidden = |&seat: &Seat| {
            let name = &self.players[seat.index()];
            let is_code = || may_disguise && u64::from_str_radix(name, 16).is_ok();
            name != "Hero" && self.hero != Some(seat) && (hides_all || is_code())
        };
        let dealt = self.hand.betting().dealt();
        dealt.iter().filter(is_hidden).collect()
    }
}

/// The sites, as a list for a message.
pub fn names() -> String {
    let names = SITES.iter().map(|site| site.name).unique();
    let names = names.chain(["PokerNow"]);
    names.sorted_by_key(|name| name.to_lowercase()).join(", ")
}

/// Whether a site's hand or summary begins with `line`.
pub fn opens_a_record(line: &str) -> bool {
    Site::opening(line).is_some()
        || Language::of(line).is_some()
        || summary::opening(line).is_some()
}

fn unread_site(line: &str) -> Option<&'static str> {
    let site = UNREAD.iter().find(|(sign, _)| line.starts_with(sign));
    site.map(|(_, name)| *name)
}

/// Why the hand that begins with `line` is not read, if it is known to be another site's or in another language.
pub fn why_unread(line: &str) -> Option<String> {
    if let Some(site) = unread_site(line) {
        return Some(format!("this is from {site}, whose files are not read"));
    }
    let site = SITES.iter().find(|site| line.contains(site.name))?.name;
    (line.contains("Hold") && line.contains('/') && !opens_a_record(line)).then(|| {
        format!(
            "these hands from {site} are in a language that is not read; set the client to write \
             its hand histories in English"
        )
    })
}
