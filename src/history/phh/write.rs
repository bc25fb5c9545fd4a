//! Writes hands.

use std::fmt::Display;
use std::io::{self, Write};

use super::extras::{self, Extras};
use crate::cards::Card;
use crate::game::{ActionKind, Amount, Chips, Event, Hand, MAX_SEATS, Next, Seat};
use crate::history::currency::Currency;
use crate::history::model::History;
use crate::text::printable;

/// Writes a `.phhs` file, with its hands numbered from 1.
#[derive(Debug)]
pub struct Writer<W> {
    out: W,
    hands: u64,
}

impl<W: Write> Writer<W> {
    /// Writes to `out`, with one call for each hand.
    pub fn new(out: W) -> Writer<W> {
        Writer { out, hands: 0 }
    }

    /// Adds a finished hand. `names` go by seat; a seat beyond them has no name.
    pub fn write(&mut self, hand: &Hand, names: &[impl AsRef<str>]) -> io::Result<()> {
        self.section(&fields(hand, names, 0))
    }

    /// Adds a hand with all that is known of it.
    pub fn write_history(&mut self, history: &History) -> io::Result<()> {
        let fields = fields(&history.hand, &history.players, history.decimals);
        self.section(&(fields + &particulars(history)?))
    }

    fn section(&mut self, fields: &str) -> io::Result<()> {
        self.hands += 1;
        let section = format!("[{}]\n{fields}\n", self.hands);
        self.out.write_all(section.as_bytes())
    }

    /// Flushes what was written, and gives the output back.
    pub fn finish(mut self) -> io::Result<W> {
        self.out.flush().map(|()| self.out)
    }
}

/// The seats of `p1`, `p2` and so on.
fn players(hand: &Hand) -> Vec<Seat> {
    let (setup, dealt) = (hand.setup(), hand.setup().dealt());
    let seats = setup.button.clockwise(setup.stacks.len());
    seats.filter(|&seat| dealt.contains(seat)).collect()
}

/// The fields that say when, where and for what the hand was played.
fn particulars(history: &History) -> io::Result<String> {
    let (hand, order) = (&history.hand, players(&history.hand));
    let mut fields = String::new();
    for (key, text) in &history.occasion {
        let is_bare = match *key {
            "time" => text.parse::<toml::value::Datetime>().is_ok(),
            "hand" | "day" | "month" | "year" => {
                text.parse::<i64>().is_ok_and(|it| it.to_string() == *text)
            }
            _ => false,
        };
        let quoted = toml::Value::from(printable(text)).to_string();
        fields += &format!("{key} = {}\n", if is_bare { text } else { &quoted });
    }
    if let Some(seats) = history.seats {
        fields += &format!("seat_count = {seats}\n");
    }
    if let Currency::Money(_) = history.currency {
        fields += &format!("currency = '{}'\n", history.currency);
    }
    let is_chips = matches!(history.currency, Currency::Play | Currency::Tournament);
    let hero = order.iter().position(|&seat| Some(seat) == history.hero);
    let mut extras = Extras {
        version: extras::VERSION,
        decimals: history.decimals,
        chips: is_chips.then(|| history.currency.name().to_owned()),
        hero: hero.map(|at| Seat(at as u8)),
        won: (hand.next() == Next::Over)
            .then(|| order.iter().map(|&seat| hand.won(seat)).collect()),
        rake: Some(history.rake).filter(|&rake| rake != 0),
        drilled: history.drilled.clone(),
        thoughts: history.thoughts.clone(),
    };
    (extras.thoughts.iter_mut()).for_each(|thought| thought.reason = printable(&thought.reason));
    let extras = toml::Value::try_from(extras).map_err(io::Error::other)?;
    Ok(format!("{fields}{} = {extras}\n", extras::KEY))
}

fn fields(hand: &Hand, names: &[impl AsRef<str>], decimals: u32) -> String {
    let (setup, order) = (hand.setup(), players(hand));
    let amount = |chips| Amount::of_chips(chips, decimals);
    let posting: Vec<Seat> = setup.posting_order().collect();
    let blind = |seat: Seat| {
        let sign = if setup.posts.contains(seat) { "-" } else { "" };
        format!("{sign}{}", amount(setup.blinds[seat.index()]))
    };
    let name = |seat: Seat| {
        let name = names.get(seat.index()).map_or("", AsRef::as_ref);
        toml::Value::from(printable(name))
    };
    [
        ("variant", "'NT'".to_owned()),
        ("ante_trimming_status", setup.trim_antes.to_string()),
        (
            "antes",
            list(&posting, |seat| amount(setup.antes[seat.index()])),
        ),
        ("blinds_or_straddles", list(&posting, blind)),
        ("min_bet", amount(setup.min_bet).to_string()),
        (
            "starting_stacks",
            list(&order, |seat| amount(setup.stacks[seat.index()])),
        ),
        (
            "actions",
            format!("['{}']", actions(hand, &order, decimals).join("', '")),
        ),
        ("seats", list(&order, |seat| seat.index() + 1)),
        ("players", list(&order, name)),
        (
            "finishing_stacks",
            list(&order, |seat| amount(hand.stack(seat))),
        ),
    ]
    .into_iter()
    .filter(|(key, _)| *key != "finishing_stacks" || hand.next() == Next::Over)
    .map(|(key, value)| format!("{key} = {value}\n"))
    .collect()
}

fn list<T: Display>(seats: &[Seat], entry: impl Fn(Seat) -> T) -> String {
    let entries: Vec<String> = seats.iter().map(|&seat| entry(seat).to_string()).collect();
    format!("[{}]", entries.join(", "))
}

fn actions(hand: &Hand, order: &[Seat], decimals: u32) -> Vec<String> {
    let player = |seat| order.iter().take_while(|&&other| other != seat).count() + 1;
    let cards = |cards: &[Card]| cards.iter().map(Card::to_string).collect::<String>();
    let hole = |seat| hand.hole(seat).map_or("????".into(), |hole| cards(&hole));

    // Players who are all in show before the run-out, which is where other readers look for it.
    let mut events: Vec<&Event> = hand.events().iter().collect();
    let betting = events
        .iter()
        .rposition(|e| matches!(e, Event::Acted { .. }));
    events[betting.map_or(0, |last| last + 1)..]
        .sort_by_key(|event| !matches!(event, Event::Showed { .. }));

    let deal = |&seat: &Seat| format!("d dh p{} {}", player(seat), hole(seat));
    let mut actions: Vec<String> = order.iter().map(deal).collect();
    // A blind that was posted short belongs to a player who is all in, and raises no more.
    let (mut bets, mut dealt) = (hand.setup().blinds, 0);
    for event in events {
        actions.push(match *event {
            Event::Acted {
                seat, kind, added, ..
            } => {
                bets[seat.index()] += added;
                match kind {
                    ActionKind::Fold => format!("p{} f", player(seat)),
                    ActionKind::Check | ActionKind::Call => format!("p{} cc", player(seat)),
                    _ => format!(
                        "p{} cbr {}",
                        player(seat),
                        Amount::of_chips(bets[seat.index()], decimals)
                    ),
                }
            }
            Event::Dealt(ref board) => {
                let street = cards(&board[dealt..]);
                (bets, dealt) = ([Chips::ZERO; MAX_SEATS], board.len());
                format!("d db {street}")
            }
            Event::Showed { seat, .. } => format!("p{} sm {}", player(seat), hole(seat)),
            _ => continue,
        });
    }
    actions.extend(hand.mucked().map(|seat| format!("p{} sm", player(seat))));
    actions
}
