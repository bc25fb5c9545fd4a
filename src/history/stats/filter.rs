//! Which hands count.

use std::ops::RangeInclusive;

use jiff::civil::Date;

use super::board::BoardPattern;
use super::line::LinePattern;
use crate::cards::{Notation, Range};
use crate::game::{
    Acted, ActionKind, Amount, Chips, MAX_SEATS, Seat, SeatSet, Street, place_name, place_named,
};
use crate::history::sites::Site;
use crate::history::{Currency, History, time};
use crate::text::quote;

/// Each filter's name as a flag and in a form, what it keeps, and values to choose from.
#[rustfmt::skip]
pub const FILTERS: [(&str, &str, &str, &[&str]); 15] = [
    ("since", "Since", "Hands from a year, month or day on, as in 2024-06", &[]),
    ("until", "Until", "Hands up to the end of a year, month or day, as in 2024-06-30", &[]),
    ("stakes", "Stakes", "These stakes, as in 0.05/0.10, 0.10 or NL10", &[]),
    ("position", "Position", "These positions, as in sb,bb or utg+1; ip and oop are on the flop",
        &["utg", "hj", "co", "btn", "sb", "bb", "ip", "oop"]),
    ("seats", "Seats", "Tables of these sizes, as in 6 or 3-5", &["2", "6", "7-10"]),
    ("pot", "Pot", "Flops seen in these pots: limped, raised, 3bet or 4bet", &POTS),
    ("line", "Line", "Your actions on each street, as in \"3bet; flop: check-fold\"",
        &["flop: cbet", "flop: x f", "flop: x r", "river: c"]),
    ("against", "Against", "Pots with an opponent in one of these positions, as in co,btn",
        &["utg", "hj", "co", "btn", "sb", "bb"]),
    ("flop-players", "On the flop", "Flops seen by so many players, you among them, as in 2 or 3+", &["2", "3+"]),
    ("depth", "Depth", "Effective stacks in big blinds, as in 20-39 or 150+", &["0-19", "20-49", "50-119", "120+"]),
    ("hole", "Hole cards", "Hole cards in this range, as in TT+,AQs+", &[]),
    ("board", "Board", "Flops seen that are like this, as in \"K-high rainbow\", AK or Kh7d",
        &["paired", "monotone", "rainbow", "connected", "A-high"]),
    ("dealt", "Dealt in", "Hands with so many players dealt in, as in 2 or 4-6", &[]),
    ("currency", "Currency", "These currencies, as in USD, or play, tournament or chips", &["tournament"]),
    ("site", "Site", "These sites, as in GGPoker", &[]),
];

/// The kinds of pot, by the raises before the flop. The last has any more too.
const POTS: [&str; 4] = ["limped", "raised", "3bet", "4bet"];

type Spans = Vec<RangeInclusive<usize>>;

/// What a hand must be like to count. By default, all do. A list lets any of its items through, or if empty, all.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Filter {
    since: Option<Date>,
    until: Option<Date>,
    currencies: Vec<Currency>,
    sites: Vec<String>,
    stakes: Vec<Amount>,
    seats: Spans,
    dealt: Spans,
    player: PlayerFilter,
}

/// What a hand must be like for one of its players.
#[derive(Debug, Clone, Default, PartialEq)]
struct PlayerFilter {
    positions: Vec<&'static str>,
    depths: Spans,
    holes: Vec<Range>,
    lines: Vec<LinePattern>,
    against: Vec<&'static str>,
    /// These four need the player to see the flop.
    acts_last: Vec<bool>,
    pots: Vec<usize>,
    flop_players: Spans,
    boards: Vec<BoardPattern>,
}

fn list<T>(text: &str, wanted: &str, read: impl Fn(&str) -> Option<T>) -> Result<Vec<T>, String> {
    let items = text.split(',').map(str::trim).filter(|it| !it.is_empty());
    let read = |item| read(item).ok_or_else(|| format!("{} is not {wanted}", quote(item)));
    items.map(read).collect()
}

/// `6`, `2-6` or `3+`, within `bounds`.
fn span(text: &str, bounds: RangeInclusive<usize>) -> Option<RangeInclusive<usize>> {
    let text = text.replace("max", "").replace("bb", "");
    let text = text.trim_end_matches('-');
    let (least, most) = match text.strip_suffix('+') {
        Some(least) => (least.parse().ok()?, *bounds.end()),
        None => {
            let (least, most) = text.split_once('-').unwrap_or((text, text));
            (least.parse().ok()?, most.parse().ok()?)
        }
    };
    (least <= most && bounds.contains(&least) && bounds.contains(&most)).then_some(least..=most)
}

/// The big blind of `0.05/0.10`, of `0.10`, or of `NL10`, which names a hundred of them.
fn big_blind(text: &str) -> Option<Amount> {
    let lower = text.to_lowercase();
    match lower.strip_prefix("nl").or(lower.strip_suffix("nl")) {
        Some(buy_in) => Amount::new(buy_in.parse::<f64>().ok()? / 100.0),
        None => text.rsplit('/').next()?.parse().ok(),
    }
}

fn pot(text: &str) -> Option<usize> {
    let name = text.to_lowercase().replace(['-', ' ', '+'], "");
    let name = match name.trim_end_matches("pot") {
        "limp" => "limped",
        "srp" | "singleraised" => "raised",
        name => name,
    };
    POTS.iter().position(|&it| it == name)
}

fn position(name: &str) -> Option<&'static str> {
    Some(place_name(place_named(name, MAX_SEATS)??, MAX_SEATS))
}

fn any<T>(items: &[T], fits: impl Fn(&T) -> bool) -> bool {
    items.is_empty() || items.iter().any(fits)
}

fn within(spans: &Spans, size: usize) -> bool {
    any(spans, |span| span.contains(&size))
}

impl Filter {
    /// Adds the `text` of the filter with this `name` in [`FILTERS`], or says which is wrong and why.
    pub fn add(&mut self, name: &str, text: &str) -> Result<(), String> {
        self.read(name, text)
            .map_err(|cause| format!("{name}: {cause}"))?;
        match self.since.zip(self.until) {
            Some((since, until)) if since > until => {
                Err(format!("since: {since} is after {until}"))
            }
            _ => Ok(()),
        }
    }

    fn read(&mut self, name: &str, text: &str) -> Result<(), String> {
        const RELATIVE: [&str; 2] = ["IP", "OOP"];
        const POSITIONS: &str = "utg, utg+1 to utg+3, lj, hj, co, btn, sb or bb";
        let sizes = || {
            let wanted = "a number from 2 to 10, or a span such as 2-6";
            list(text, wanted, |it| span(it, 2..=MAX_SEATS))
        };
        let days = || {
            let wanted = "a date such as 2024-06-30, 2024-06 or 2024";
            time::days(text).ok_or_else(|| format!("{} is not {wanted}", quote(text)))
        };
        let player = &mut self.player;
        match name {
            _ if text.trim().is_empty() => {}
            "since" => self.since = Some(*days()?.start()),
            "until" => self.until = Some(*days()?.end()),
            "stakes" => {
                let wanted = "stakes such as 0.05/0.10, 0.10 or NL10";
                self.stakes.extend(list(text, wanted, big_blind)?)
            }
            "seats" => self.seats.extend(sizes()?),
            "dealt" => self.dealt.extend(sizes()?),
            "flop-players" => player.flop_players.extend(sizes()?),
            "site" => {
                let site = |it: &str| Some(Site::usual_name(it).to_owned());
                self.sites.extend(list(text, "a site", site)?)
            }
            "currency" => {
                let is_code =
                    |it: &Currency| !matches!(it, Currency::Money(code) if code.len() > 5);
                let wanted = "a code such as USD, or play, tournament or chips";
                let currency = |it: &str| Currency::named(it).filter(is_code);
                self.currencies.extend(list(text, wanted, currency)?)
            }
            "position" => {
                let wanted = format!("ip, oop, {POSITIONS}");
                let relative =
                    |it: &str| (RELATIVE.into_iter()).find(|name| it.eq_ignore_ascii_case(name));
                for name in list(text, &wanted, |it| relative(it).or(position(it)))? {
                    match name {
                        "IP" | "OOP" => player.acts_last.push(name == "IP"),
                        _ => player.positions.push(name),
                    }
                }
            }
            "against" => player.against.extend(list(text, POSITIONS, position)?),
            "pot" => player
                .pots
                .extend(list(text, "limped, raised, 3bet or 4bet", pot)?),
            "depth" => {
                let wanted = "a span of big blinds such as 20-39 or 150+";
                player
                    .depths
                    .extend(list(text, wanted, |it| span(it, 0..=usize::MAX))?)
            }
            "hole" => {
                let parsed = Range::parse(text, Notation::English).map_err(|it| it.to_string());
                player.holes.push(parsed?.range)
            }
            "board" => player
                .boards
                .extend(list(text, BoardPattern::WANTED, BoardPattern::parse)?),
            "line" => player
                .lines
                .push(LinePattern::parse(text).map_err(|it| it.0)?),
            _ => return Err("there is no such filter".into()),
        }
        Ok(())
    }

    /// Whether it lets everything through.
    pub fn is_open(&self) -> bool {
        *self == Filter::default()
    }

    /// Whether play at a `site` on a `date` counts. With no date, it fails any test of that.
    pub(super) fn admits_play(&self, site: &str, date: Option<Date>) -> bool {
        (self.since).is_none_or(|since| date.is_some_and(|date| date >= since))
            && (self.until).is_none_or(|until| date.is_some_and(|date| date <= until))
            && any(&self.sites, |it| it.eq_ignore_ascii_case(site))
    }

    /// Whether tournaments for this `currency` count, which they cannot if only some of their hands do.
    pub(super) fn admits_tournaments(&self, currency: Currency) -> bool {
        let is_for_hands = self.stakes.len() + self.seats.len() + self.dealt.len() > 0;
        !is_for_hands
            && self.player == PlayerFilter::default()
            && any(&self.currencies, |&it| {
                it == currency || it == Currency::Tournament
            })
    }

    pub fn admits(&self, history: &History) -> bool {
        let dealt = history.hand.betting().dealt().len();
        let is_dated = self.since.or(self.until).is_some();
        self.admits_play(history.site(), is_dated.then(|| history.date()).flatten())
            && any(&self.stakes, |&it| it == history.stakes())
            && within(&self.seats, history.seats.map_or(dealt, usize::from))
            && within(&self.dealt, dealt)
            && any(&self.currencies, |&it| it == history.currency)
    }

    pub fn admits_seat(&self, history: &History, seat: Seat) -> bool {
        let (wanted, hand) = (&self.player, &history.hand);
        let is_faced = |name: &&str| {
            let mut others = history.contestants().iter().filter(|&other| other != seat);
            history.contestants().contains(seat)
                && others.any(|it| history.position_name(it) == *name)
        };
        any(&wanted.positions, |&it| it == history.position_name(seat))
            && any(&wanted.depths, |it| it.contains(&history.depth(seat)))
            && any(&wanted.holes, |range| {
                hand.combo(seat).is_some_and(|it| range.weight(it) > 0.0)
            })
            && wanted.admits_flop(history, seat)
            && any(&wanted.against, is_faced)
            && any(&wanted.lines, |line| line.fits(history, seat))
    }

    /// Whether the hand counts for its hero. One with no hero fails any test of a player.
    pub fn admits_hero(&self, history: &History) -> bool {
        let fits = history.hero.map(|hero| self.admits_seat(history, hero));
        self.admits(history) && fits.unwrap_or(self.player == PlayerFilter::default())
    }
}

impl PlayerFilter {
    fn admits_flop(&self, history: &History, seat: Seat) -> bool {
        if self.acts_last.len() + self.pots.len() + self.flop_players.len() + self.boards.len() == 0
        {
            return true;
        }
        let (hand, players) = (&history.hand, history.contestants());
        let is_last = || players.after(hand.setup().button).last() == Some(seat);
        !hand.board().is_empty()
            && players.contains(seat)
            && any(&self.acts_last, |&it| it == is_last())
            && any(&self.pots, |&it| {
                it == history.raises_before_the_flop().min(POTS.len() - 1)
            })
            && within(&self.flop_players, players.len())
            && any(&self.boards, |it| it.fits(hand.board()))
    }
}

impl History {
    /// The whole big blinds of the stack in `seat`, or of the deepest other if that is shorter.
    pub(super) fn depth(&self, seat: Seat) -> usize {
        let stacks = &self.hand.setup().stacks;
        let others = self.hand.betting().dealt().iter().filter(|&it| it != seat);
        let deepest = others.map(|it| stacks[it.index()]).max();
        let effective = stacks[seat.index()].min(deepest.unwrap_or_default());
        self.in_blinds(effective.as_f64()) as usize
    }

    fn preflop(&self) -> impl Iterator<Item = &Acted> {
        (self.hand.actions()).take_while(|it| it.street == Street::Preflop)
    }

    fn raises_before_the_flop(&self) -> usize {
        let is_raise = |kind| matches!(kind, ActionKind::Bet | ActionKind::Raise);
        self.preflop().filter(|it| is_raise(it.kind)).count()
    }

    /// Those who saw the flop. With no flop, those who called, raised or posted a blind.
    fn contestants(&self) -> SeatSet {
        let (setup, has_flop) = (self.hand.setup(), !self.hand.board().is_empty());
        let is_in = |seat: &Seat| has_flop || setup.blinds[seat.index()] > Chips::ZERO;
        let mut seats: SeatSet = self.hand.betting().dealt().iter().filter(is_in).collect();
        for &Acted { seat, kind, .. } in self.preflop() {
            match kind {
                ActionKind::Fold if has_flop => seats.remove(seat),
                ActionKind::Fold => {}
                _ => seats.insert(seat),
            }
        }
        seats
    }
}
