//! Tournament summaries, as PokerStars, GGPoker, Winamax, 888poker and Unibet write them.

use super::site::Site;
use super::words::{self, Cents, MOST_CENTS, after};
use super::{poker888, pokerstars, winamax};
use crate::history::time::LocalTime;
use crate::history::{HandError, Record, Tournament};

/// How the lines begin, in lower case, whose figures change no result.
const REMARKS: [&str; 6] = [
    "player",
    "dear ",
    "flight",
    "total ",
    "tournament finished",
    "you played",
];

/// The site of the summary that `line` opens, if it opens one.
pub fn opening(line: &str) -> Option<&str> {
    if !line.contains("Tournament ") {
        return None;
    } else if line.starts_with("Winamax Poker - Tournament summary") {
        return Some(winamax::SITE.name);
    } else if line.starts_with("***** ") && line.ends_with("Tournament Summary *****") {
        return Some(poker888::SITE.name);
    }
    let (client, rest) = line.split_once("Tournament #")?;
    rest.split_once(", ")?.0.parse::<u64>().ok()?;
    match client.trim_matches(|c| c <= ' ') {
        "" => Some(pokerstars::GGPOKER.name),
        client if client.contains(['#', ':']) => None,
        client => Site::named(client).map(|site| site.name),
    }
}

/// A summary as far as it has been read.
#[derive(Default)]
struct Summary<'a> {
    told: Tournament,
    /// Each place that is listed, with what it won.
    places: Vec<(u32, &'a str)>,
    /// What a seat in the tournament that this one qualifies for is worth.
    ticket: Option<Cents>,
    /// What a rebuy and an add-on cost.
    prices: [Cents; 2],
    /// The text that names the game, where there is any.
    game: Option<&'a str>,
}

/// The summary in the numbered `lines`, and warnings of those that have a figure and were not read.
pub fn read<'a>(
    site: &str,
    mut lines: impl Iterator<Item = (u64, &'a str)>,
) -> Vec<Result<Record, HandError>> {
    let (first, heading) = lines.next().unwrap_or_default();
    let mut summary = Summary::default();
    let (id, game) = match after(heading, "Tournament #").and_then(|it| it.split_once(", ")) {
        Some((id, game)) => (id, Some(game)),
        None => (heading.rsplit_once('(').unwrap_or_default().1, None),
    };
    (summary.told.site, summary.told.is_total) = (site.to_owned(), true);
    summary.told.id = id.split(')').next().unwrap_or_default().to_owned();
    let unread = lines.filter(|(_, line)| !summary.take(line) && line.contains(char::is_numeric));
    let mut records: Vec<_> = unread
        .map(|(number, line)| Err(HandError::unread(number, number, line)))
        .collect();
    let (game, tournament) = (game.or(summary.game), summary.finish());
    let unnumbered = "the summary has no tournament's number";
    records.push(match game.and_then(words::other_game) {
        Some(game) => return vec![Err(HandError::other_game(first, &game))],
        None if tournament.id.is_empty() => Err(HandError::at(first, unnumbered)),
        None => Ok(Record::Summary(tournament)),
    });
    records
}

impl<'a> Summary<'a> {
    fn take(&mut self, line: &'a str) -> bool {
        let (label, value) = line.split_once(':').unwrap_or((line, ""));
        let (label, told) = (label.trim().to_lowercase(), &mut self.told);
        let times = |text: &str| Cents::from(words::count(text).unwrap_or(0).min(1000));
        match &label[..] {
            "tournament id" => told.id = value.trim().to_owned(),
            "levels" => self.game = value.split(',').next().and_then(|it| it.rsplit(':').next()),
            "buy-in" => told.note_buy_in(value),
            "rebuy" | "rebuy cost" => self.prices[0] = told.sum(value).unwrap_or(0),
            "add-on" | "addon cost" => self.prices[1] = told.sum(value).unwrap_or(0),
            "your rebuys" | "your addons" => {
                told.rebuys += times(value) * self.prices[usize::from(label == "your addons")]
            }
            "registered players" => told.entrants = words::count(value),
            "total prize pool" | "prizepool" => told.pool = words::amount(value),
            _ if label.starts_with("tournament started") => {
                told.started = LocalTime::find(line).civil()
            }
            _ if label.starts_with("target tournament") => {
                self.ticket = Tournament::default().sum(value)
            }
            _ if REMARKS.iter().any(|it| label.starts_with(it)) => {}
            _ if label.starts_with("you ") => return self.own_line(line),
            _ if label.ends_with(" players") => told.entrants = words::count(line),
            _ if let Some(place) = words::number(line).filter(|_| !value.is_empty()) => {
                // `1: Ann (Peru), $5 (50%)`, or `1: Ann finished €5`.
                let parts = value.rsplit_once(" finished").or(value.rsplit_once(", "));
                let prize = parts.map_or("", |(_, prize)| prize.trim());
                self.places
                    .push((place, if prize.ends_with("),") { "" } else { prize }));
            }
            _ if let Some(what) = after(line, " performed ") => {
                told.rebuys += times(what) * self.prices[usize::from(what.contains("add"))]
            }
            // `Ann finished 7/254 and won $50`.
            _ if let Some(result) = after(line, " finished ").filter(|_| value.is_empty()) => {
                told.place = words::count(result);
                told.entrants = after(result, "/").and_then(words::count);
                told.note_prize(after(result, " won ").unwrap_or_default());
            }
            _ => return line.contains(" added to the prize") || line.contains(" to the target"),
        }
        self.told.rebuys = self.told.rebuys.min(MOST_CENTS);
        true
    }

    /// Takes in a sentence that begins with `You`.
    fn own_line(&mut self, line: &str) -> bool {
        let told = &mut self.told;
        let total = after(line, "a total of ").unwrap_or_default();
        let is_finish = line.starts_with("You finished");
        if is_finish {
            let place = line.split_once(" place").and_then(|it| words::count(it.0));
            told.place = place.or(told.place);
        }
        if let Some(prize) = line.strip_prefix("You won ") {
            told.note_prize(prize);
        } else if let Some((award, _)) = after(line, ". A ").and_then(|it| it.split_once(" award"))
        {
            told.note_prize(award);
        } else if line.contains("received a total") {
            told.note_prize(total);
            let entries = after(line, "You made ").and_then(words::count).unwrap_or(0);
            told.rebuys = Cents::from(entries.min(1000)) * told.buy_in.unwrap_or(0);
        } else if line.starts_with("You made") {
            told.rebuys = told.sum(total).unwrap_or(0);
        } else if line.starts_with("You collected") {
            told.note_bounty(total);
        } else {
            return is_finish;
        }
        true
    }

    fn finish(self) -> Tournament {
        let (mut told, ticket) = (self.told, self.ticket);
        let ticket_of = |prize: &str| ticket.filter(|_| prize.contains("qualified"));
        let value = |prize: &str| {
            let cash = words::amount(prize).filter(|_| !prize.contains("icket"));
            cash.or(ticket_of(prize)).unwrap_or(0)
        };
        let own = self.places.iter().find(|it| Some(it.0) == told.place);
        if let Some(&(_, prize)) = own.filter(|it| told.prize == 0 && it.1 != "still playing") {
            match ticket_of(prize) {
                Some(worth) => told.prize = worth,
                None => told.note_prize(prize.split(" (").next().unwrap_or_default()),
            }
        }
        // The payouts are known once all of the pool is seen to be paid, give or take the rounding.
        let paid = self.places.iter().map(|it| value(it.1));
        let mut payouts: Vec<Cents> = paid.take_while(|&prize| prize > 0).collect();
        if payouts.is_empty() && told.place == Some(1) {
            payouts.push(told.prize);
        }
        let sum = payouts.iter().fold(0, |sum, &it| it.saturating_add(sum));
        let is_from_first = self.places.first().is_none_or(|it| it.0 == 1);
        if is_from_first && told.pool.is_some_and(|pool| sum >= pool - pool / 100) {
            told.payouts = payouts;
        }
        told
    }
}
