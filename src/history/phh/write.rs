//! Writes hands.

use std::fmt::Display;
use std::io::{self, Write};

use super::action::PhhAction;
use super::extras::{self, Extras};
use super::hand::{PhhReplay, as_in_pokerkit};
use crate::game::{ActionKind, Chips, Event, Hand, MAX_SEATS, Next, Seat, Unit};
use crate::history::{Currency, HandError, History, Severity};
use crate::text::{joined, printable};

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
        self.section(&fields(hand, names, Unit::WHOLE))
    }

    /// Adds a hand with all that is known of it.
    pub fn write_history(&mut self, history: &History) -> io::Result<()> {
        let fields = fields(&history.hand, &history.players, Unit(history.decimals));
        self.section(&(fields + &optional_fields(history)?))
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
    hand.betting().dealt().after(hand.setup().button).collect()
}

/// The fields that say when, where and for what the hand was played.
fn optional_fields(history: &History) -> io::Result<String> {
    let (hand, order) = (&history.hand, players(&history.hand));
    let mut fields = String::new();
    for (key, text) in history.fields.iter() {
        let is_bare = match key {
            "time" => text.parse::<toml::value::Datetime>().is_ok(),
            "hand" | "day" | "month" | "year" | "level" => {
                text.parse::<i64>().is_ok_and(|it| it.to_string() == text)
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
        added: Some(hand.setup().added).filter(|&added| added > Chips::ZERO),
        bomb_pot: hand.setup().is_bomb_pot.then_some(true),
        automatic: history.automatic.clone(),
        tournament: history.tournament.clone(),
        drilled: history.drilled.clone(),
        thoughts: history.thoughts.clone(),
    };
    (extras.thoughts.iter_mut()).for_each(|thought| thought.reason = printable(&thought.reason));
    let extras = toml::Value::try_from(extras).map_err(io::Error::other)?;
    Ok(format!("{fields}{} = {extras}\n", extras::KEY))
}

fn fields(hand: &Hand, names: &[impl AsRef<str>], unit: Unit) -> String {
    let (setup, order) = (hand.setup(), players(hand));
    let amount = |chips| unit.amount(chips);
    let posting: Vec<Seat> = setup.posting_order().collect();
    let blind = |seat: Seat| {
        let sign = if setup.posts.contains(seat) { "-" } else { "" };
        format!("{sign}{}", amount(setup.blinds[seat.index()]))
    };
    let name = |seat: Seat| {
        let name = names.get(seat.index()).map_or("", AsRef::as_ref);
        toml::Value::from(printable(name))
    };
    let mut fields = format!(
        "variant = 'NT'\nante_trimming_status = {}\nantes = {}\nblinds_or_straddles = {}\nmin_bet = {}\n\
         starting_stacks = {}\nactions = {}\nseats = {}\nplayers = {}\n",
        setup.trim_antes,
        list(&posting, |seat| amount(setup.antes[seat.index()])),
        list(&posting, blind),
        amount(setup.min_bet),
        list(&order, |seat| amount(setup.stacks[seat.index()])),
        list(&actions(hand, unit), |it| format!("'{it}'")),
        list(&order, |seat| seat.index() + 1),
        list(&order, name),
    );
    if hand.next() == Next::Over {
        let stacks = list(&order, |seat| amount(hand.stack(seat)));
        fields += &format!("finishing_stacks = {stacks}\n");
    }
    fields
}

fn list<I: Clone, T: Display>(items: &[I], entry: impl Fn(I) -> T) -> String {
    format!("[{}]", joined(items.iter().cloned().map(entry), ", "))
}

fn actions(hand: &Hand, unit: Unit) -> Vec<PhhAction> {
    let (setup, order) = (hand.setup(), players(hand));
    let player = |seat| Seat(order.iter().take_while(|&&other| other != seat).count() as u8);
    let hole = |seat| hand.hole(seat).into_iter().flatten().collect();
    let deal = |&seat: &Seat| PhhAction::DealHole(player(seat), hole(seat));
    let mut actions: Vec<PhhAction> = order.iter().map(deal).collect();
    if setup.is_bomb_pot {
        let has_chips = |seat: &&Seat| setup.stacks[seat.index()] > setup.antes[seat.index()];
        let checkers = order.iter().filter(has_chips);
        actions.extend(checkers.map(|&seat| PhhAction::CheckOrCall(player(seat))));
    }

    // A blind that was posted short belongs to a player who is all in, and raises no more.
    let (mut bets, mut dealt) = (setup.blinds, 0);
    let (mut betting_ends, mut shown) = (actions.len(), Vec::new());
    for event in hand.events() {
        match *event {
            Event::Acted(acted) => {
                let seat = acted.seat;
                bets[seat.index()] += acted.added;
                actions.push(match acted.kind {
                    ActionKind::Fold => PhhAction::Fold(player(seat)),
                    ActionKind::Check | ActionKind::Call => PhhAction::CheckOrCall(player(seat)),
                    _ => PhhAction::RaiseTo(player(seat), unit.amount(bets[seat.index()])),
                });
                betting_ends = actions.len();
            }
            Event::Dealt(ref board) => {
                let cards = board[dealt..].iter().copied().collect();
                actions.push(PhhAction::DealBoard(cards));
                (bets, dealt) = ([Chips::ZERO; MAX_SEATS], board.len());
            }
            Event::Showed { seat, .. } => shown.push(seat),
            _ => {}
        }
    }

    // Other readers pay a showdown only to cards that are shown, and look for them before the run-out.
    let is_unshown_winner = |&seat: &Seat| {
        hand.won(seat) > Chips::ZERO && hand.hole(seat).is_some() && !hand.shown().contains(seat)
    };
    if hand.contenders().len() > 1 {
        shown.extend(hand.live().iter().filter(is_unshown_winner));
    }
    let show = |seat| PhhAction::Show(player(seat), hand.hole(seat));
    actions.splice(betting_ends..betting_ends, shown.into_iter().map(show));
    actions.extend(hand.mucked().map(|seat| PhhAction::Muck(player(seat))));
    actions
}

/// What a `history` that was read loses as PHH, for railbird or for other programs, if anything.
pub fn portability_warning(history: &History) -> Option<HandError> {
    let boards = "it was run more than once, and only its first board is kept";
    let cause = match obstacle_to_replay(history) {
        None => history.is_run_again.then_some(boards)?.to_owned(),
        Some(cause) => {
            let cause = if history.is_run_again { boards } else { cause };
            format!("{cause}, so other programs will not replay it to its finishing stacks")
        }
    };
    Some(HandError {
        hand: history.name.clone(),
        ..HandError::at(history.line, cause).rated(Severity::Warning)
    })
}

/// Why a program that knows only PHH's own fields, and pokerkit's rules, would not come to the stacks before
/// rake, if it would not.
fn obstacle_to_replay(history: &History) -> Option<&'static str> {
    let (hand, setup) = (&history.hand, history.hand.setup());
    if hand.next() != Next::Over {
        return None;
    } else if setup.added > Chips::ZERO {
        return Some("PHH has no field for the money that the site added to the pot");
    }
    let by_pokerkit = Hand::new(as_in_pokerkit(setup).unwrap_or_else(|| setup.clone())).ok()?;
    let actions = actions(hand, Unit(history.decimals));
    let plain = match PhhReplay::play(by_pokerkit, &actions, Unit(history.decimals), |_| None) {
        Ok(plain) if plain.tolerated.is_empty() => plain.replay.hand,
        _ => return Some("its betting follows a rule that pokerkit does not have"),
    };
    let seats = || setup.dealt().iter();
    let raked = || seats().map(|seat| plain.net(seat) - hand.net(seat));
    let odd_chips = hand.pots().len() as i64;
    if seats().any(|seat| plain.put_in(seat) != hand.put_in(seat)) {
        return Some("a blind is short, and pokerkit lowers the call to it");
    }
    let differs = raked().sum::<i64>() != history.rake || raked().any(|it| it < -odd_chips);
    differs.then_some("the known cards do not give the payout, as after a cash-out")
}
