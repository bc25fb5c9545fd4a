//! Writes finished hands.

use std::fmt::Display;
use std::io::{self, Write};

use crate::cards::Card;
use crate::game::{ActionKind, Hand, Seat, Step};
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
        self.hands += 1;
        let section = format!("[{}]\n{}\n", self.hands, fields(hand, names));
        self.out.write_all(section.as_bytes())
    }

    /// Flushes what was written, and gives the output back.
    pub fn finish(mut self) -> io::Result<W> {
        self.out.flush().map(|()| self.out)
    }
}

fn fields(hand: &Hand, names: &[impl AsRef<str>]) -> String {
    let setup = hand.setup();
    let dealt = setup.dealt();
    let seats = setup.button.clockwise(setup.stacks.len());
    let order: Vec<Seat> = seats.filter(|&seat| dealt.contains(seat)).collect();
    let mut posting = order.clone();
    if posting.len() == 2 {
        posting.reverse();
    }
    let blind = |seat: Seat| {
        let sign = if setup.posts.contains(seat) { "-" } else { "" };
        format!("{sign}{}", setup.blinds[seat.index()])
    };
    let name = |seat: Seat| {
        let name = names.get(seat.index()).map_or("", AsRef::as_ref);
        toml::Value::from(printable(name))
    };
    [
        ("variant", "'NT'".to_owned()),
        ("ante_trimming_status", setup.trim_antes.to_string()),
        ("antes", list(&posting, |seat| setup.antes[seat.index()])),
        ("blinds_or_straddles", list(&posting, blind)),
        ("min_bet", setup.min_bet.to_string()),
        (
            "starting_stacks",
            list(&order, |seat| setup.stacks[seat.index()]),
        ),
        (
            "actions",
            format!("['{}']", actions(hand, &order).join("', '")),
        ),
        ("seats", list(&order, |seat| seat.index() + 1)),
        ("players", list(&order, name)),
        ("finishing_stacks", list(&order, |seat| hand.stack(seat))),
    ]
    .map(|(key, value)| format!("{key} = {value}\n"))
    .concat()
}

fn list<T: Display>(seats: &[Seat], entry: impl Fn(Seat) -> T) -> String {
    let entries: Vec<String> = seats.iter().map(|&seat| entry(seat).to_string()).collect();
    format!("[{}]", entries.join(", "))
}

fn actions(hand: &Hand, order: &[Seat]) -> Vec<String> {
    let player = |seat| order.iter().take_while(|&&other| other != seat).count() + 1;
    let cards = |cards: &[Card]| cards.iter().map(Card::to_string).collect::<String>();
    let hole = |seat| hand.hole(seat).map_or("????".into(), |hole| cards(&hole));

    // Players who are all in show before the run-out, which is where other readers look for it.
    let mut steps = hand.steps().to_vec();
    let betting = steps.iter().rposition(|s| matches!(s, Step::Acted { .. }));
    steps[betting.map_or(0, |last| last + 1)..].sort_by_key(|s| !matches!(s, Step::Showed(_)));

    let deals = (order.iter()).map(|&seat| format!("d dh p{} {}", player(seat), hole(seat)));
    let steps = steps.into_iter().map(|step| match step {
        Step::Acted { seat, kind, to } => match kind {
            ActionKind::Fold => format!("p{} f", player(seat)),
            ActionKind::Check | ActionKind::Call => format!("p{} cc", player(seat)),
            _ => format!("p{} cbr {to}", player(seat)),
        },
        Step::Dealt(street) => format!("d db {}", cards(hand.cards_of(street))),
        Step::Showed(seat) => format!("p{} sm {}", player(seat), hole(seat)),
        Step::Mucked(seat) => format!("p{} sm", player(seat)),
    });
    deals.chain(steps).collect()
}
