//! Ranges by name, such as `btn-open` or `bb-call-btn`, from the equilibria before the flop.

use std::fmt::Display;

use anyhow::{anyhow, ensure};

use crate::adviser::{Chart, Effort};
use crate::cards::{CardSet, Notation, Parsed, Range};
use crate::game::ActionKind::{self, AllIn, Call, Check, Raise};
use crate::game::notation::{TypedHand, TypedTable};
use crate::game::{MAX_SEATS, Payoff, Spot, place_named};
use crate::text::{joined, quote};

const RAISES: &[ActionKind] = &[Raise, AllIn];
/// More names than this in one range are no person's.
const MOST_NAMES: usize = 20;

/// Each kind of name: its word, the line that leads to the decision, and the actions that count.
/// In a line, `0` is the player named first, and `1` and `2` are those named after the word.
const KINDS: [(&str, &str, &[ActionKind]); 19] = [
    ("open", "0", RAISES),
    ("limp", "0", &[Call]),
    ("shove", "0", &[AllIn]),
    ("call", "1 r 0", &[Call]),
    ("3bet", "1 r 0", RAISES),
    ("shove", "1 r 0", &[AllIn]),
    ("defend", "1 r 0", &[Call, Raise, AllIn]),
    ("call3bet", "0 r 1 r 0", &[Call]),
    ("4bet", "0 r 1 r 0", RAISES),
    ("call4bet", "1 r 0 r 1 r 0", &[Call]),
    ("5bet", "1 r 0 r 1 r 0", RAISES),
    ("callshove", "1 a 0", &[Call, AllIn]),
    ("iso", "1 c 0", RAISES),
    ("overlimp", "1 c 0", &[Call, Check]),
    ("check", "1 c 0", &[Check]),
    ("squeeze", "1 r 2 c 0", RAISES),
    ("overcall", "1 r 2 c 0", &[Call]),
    ("cold4bet", "1 r 2 r 0", RAISES),
    ("callsqueeze", "0 r 1 c 2 r 0", &[Call]),
];

fn refusal(input: &str, why: impl Display) -> anyhow::Error {
    anyhow!("{} {why}", quote(input))
}

/// A decision before the flop, and the part of it that a name picks.
#[derive(Debug, Clone)]
pub struct Named {
    /// The hand, which stands at the decision.
    pub typed: TypedHand,
    /// The kinds of action that count.
    pub actions: &'static [ActionKind],
}

fn is_position(word: &str) -> bool {
    place_named(word, MAX_SEATS).is_some()
}

impl Named {
    /// Whether `text` is meant as a name: it begins with a position and a hyphen.
    pub fn is_name(text: &str) -> bool {
        matches!(text.trim().split_once('-'), Some((first, _)) if is_position(first))
    }

    /// The words that may follow a name's position.
    pub fn kinds() -> String {
        let mut words: Vec<_> = KINDS.iter().map(|kind| kind.0).collect();
        words.remove(2);
        words.join(", ")
    }

    /// What `name` stands for at `table`. A name may end in a table of its own, as in `co-open-20bb-ante-9max`.
    pub fn find(name: &str, table: &TypedTable) -> anyhow::Result<Named> {
        let wrong = |why: String| refusal(name, why);
        let lower = name.trim().to_lowercase();
        let mut parts = lower.split('-').filter(|part| *part != "vs");
        let [first, word] = [parts.next(), parts.next()].map(Option::unwrap_or_default);
        let (mut players, terms): (Vec<_>, Vec<_>) = parts.partition(|part| is_position(part));
        players.insert(0, first);
        let needs =
            |line: &str| 1 + usize::from(line.contains('1')) + usize::from(line.contains('2'));
        let mut kinds = KINDS.iter().filter(|kind| kind.0 == word).peekable();
        let Some(&&(_, example, _)) = kinds.peek().filter(|_| is_position(first)) else {
            let advice = format!("write a position and then one of {}", Named::kinds());
            return Err(wrong(format!("is no range's name; {advice}")));
        };
        let Some((_, line, actions)) = kinds.find(|kind| needs(kind.1) == players.len()) else {
            let others = ["", "-co", "-hj-co"][needs(example) - 1];
            let why = "names the wrong number of players; write the likes of";
            return Err(wrong(format!("{why} btn-{word}{others}")));
        };
        let player = |word: &'static str| word.parse().map_or(word, |at: usize| players[at]);
        let line = joined(terms.into_iter().chain(line.split(' ').map(player)), " ");
        let typed = table.play(&line, Chart::usual_raise);
        let typed = typed.map_err(|why| wrong(format!("cannot happen: {why}")))?;
        if typed.hand.betting().turn().is_err() || !typed.hand.board().is_empty() {
            return Err(wrong("is no decision before the flop".into()));
        }
        Ok(Named { typed, actions })
    }

    /// The hands that take the action named, for chips.
    pub fn range(&self) -> Range {
        let chart = Chart::at(&self.typed.hand, &Payoff::default(), Effort::Full);
        chart.map_or_else(Range::empty, |chart| chart.range(self.actions))
    }
}

/// Reads a range as [`Range::parse`] does, where any item may also be a name, with a weight or without.
pub fn parse_range(text: &str, notation: Notation) -> anyhow::Result<Parsed> {
    let is_gap = |c: char| c.is_whitespace() || ",;".contains(c);
    let (mut spelt, mut names) = (String::new(), 0);
    for piece in text.split_inclusive(is_gap) {
        let item = piece.trim_end_matches(is_gap);
        if !Named::is_name(item) {
            spelt += piece;
            continue;
        }
        names += 1;
        ensure!(names <= MOST_NAMES, "a range may have {MOST_NAMES} names");
        let (name, weight) = item.split_at(item.find([':', '@']).unwrap_or(item.len()));
        let all = format!("random{weight}").parse::<Range>();
        let all = all.map_err(|_| refusal(item, "has a weight that is not from 0 to 1"))?;
        let named = Named::find(name, &TypedTable::default())?.range();
        let why = "is empty: the equilibrium never does that";
        ensure!(!named.is_empty(), refusal(name, why));
        let weighted = Range::from_fn(|combo| named.weight(combo) * all.weight(combo));
        spelt += &format!("{weighted},");
    }
    Ok(Range::parse(&spelt, notation)?)
}

/// Gives `spot` the range of `text`: `POSITION=RANGE`, `hero=RANGE`, or a bare range for each opponent.
pub fn assume_range(spot: &mut Spot, text: &str, notation: Notation) -> anyhow::Result<Parsed> {
    let (setup, live) = (spot.hand().setup(), spot.hand().live());
    let (seats, text) = match text.split_once('=').map(|(name, text)| (name.trim(), text)) {
        None => (spot.opponents_in_order(), text),
        Some((name, text)) if name.eq_ignore_ascii_case("hero") => (vec![spot.hero], text),
        Some((name, text)) => {
            let Some(seat) = setup.seat_named(name).filter(|&seat| live.contains(seat)) else {
                let others = spot.opponents_in_order().into_iter();
                let names = joined(others.map(|seat| setup.seat_name(seat)), ", ");
                let why = format!("is not in the hand; name hero or {names}");
                return Err(refusal(name, why));
            };
            (vec![seat], text)
        }
    };
    let parsed = parse_range(text, notation)?;
    for seat in seats {
        let mut seen = CardSet::from_iter(spot.board());
        if seat != spot.hero {
            seen |= spot.hole.set();
        }
        ensure!(
            parsed.range.without(seen).next().is_some(),
            "every hand of {} uses one of your cards or the board's",
            quote(text)
        );
        spot.ranges.push((seat, parsed.range.clone()));
    }
    Ok(parsed)
}
