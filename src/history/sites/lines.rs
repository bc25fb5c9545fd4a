//! The kinds of line that several sites write alike.

use arrayvec::ArrayVec;

use super::draft::{Draft, Verb, Verbs};
use super::words::{self, MOST_CENTS};
use crate::cards::Card;
use crate::game::Street;
use crate::history::currency::Currency;
use crate::text::quote;

impl<'a> Draft<'a> {
    /// Takes the button and the table's size from a line such as `'Name' 6-max Seat #2 is the button`.
    pub fn table_line(&mut self, line: &'a str) -> bool {
        let button = line.strip_suffix(" is the button");
        let Some((table, seat)) = button.and_then(|text| text.rsplit_once("Seat ")) else {
            return false;
        };
        self.button = words::number(seat.trim_start_matches('#'));
        let (name, size) = match table.rsplit_once("-max") {
            Some((before, _)) => before.rsplit_once(' ').unwrap_or(("", before)),
            None => (table, ""),
        };
        self.seats = words::number(size).or(self.seats);
        if let Some((_, quoted)) = name.split_once('\'') {
            self.table = quoted.rsplit_once('\'').map_or(quoted, |(name, _)| name);
        } else if !name.is_empty() && self.table.is_empty() {
            self.table = name.trim();
        }
        true
    }

    /// Seats the player of a line such as `Seat 3: Name ($10 in chips)`, and gives the stack's text.
    pub fn seat_line(&mut self, line: &'a str) -> Option<&'a str> {
        let (seat, rest) = seat_and_rest(line)?;
        // A name may have brackets too, and so may a remark after the stack.
        let stack = (rest.rmatch_indices('('))
            .find_map(|(at, _)| Some((at, words::amount(&rest[at + 1..])?)));
        let Some((at, stack)) = stack else {
            if !rest.ends_with("after the button") && !rest.ends_with("is sitting out") {
                self.refuse(format_args!("{} has no stack", quote(line)));
            }
            return Some("");
        };
        let (chips, remark) = rest[at + 1..].split_once(')').unwrap_or_default();
        let player = self.add_player(rest[..at].trim())?;
        let player = &mut self.players[player];
        (player.seat, player.stack) = (Some(seat), stack);
        player.is_sitting_out = remark.contains("out of hand")
            || remark.contains("sitting out") && self.currency != Currency::Tournament;
        Some(chips)
    }

    /// The player of a summary's line such as `Seat 3: Name folded`, and what it says of them.
    pub fn summed_up(&self, line: &'a str) -> Option<(usize, &'a str)> {
        let (seat, rest) = seat_and_rest(line)?;
        let player = self.players.iter().position(|it| it.seat == Some(seat))?;
        Some((player, rest.strip_prefix(self.players[player].name)?))
    }

    /// The player whose name and verb begin `line`, the verb, and the rest. The longest name wins, as
    /// one player's name may be another's with a verb after it.
    pub fn subject(&self, line: &'a str, verbs: &Verbs) -> Option<(usize, Verb, &'a str)> {
        let clauses = self.players.iter().enumerate().filter_map(|(at, player)| {
            let (verb, rest) = verb_and_rest(line.strip_prefix(player.name)?, verbs)?;
            Some((at, verb, rest))
        });
        clauses.max_by_key(|&(at, ..)| self.players[at].name.len())
    }

    /// Takes in `line` if it is a player's name and one of `verbs`, and says whether it is.
    pub fn action_line(&mut self, line: &'a str, verbs: &Verbs) -> bool {
        let clause = self.subject(line, verbs);
        clause.is_some_and(|(player, verb, rest)| {
            self.act(player, verb, rest);
            true
        })
    }

    /// Takes in a line such as `Dealt to Name [Ah Kh]`, and says whether it is one.
    pub fn dealt_line(&mut self, line: &str) -> bool {
        let Some(rest) = line.strip_prefix("Dealt to ") else {
            return false;
        };
        if self.named(rest).is_none()
            && let Some(at) = rest.rfind('[')
            && let Some(player) = self.named(rest[..at].trim())
        {
            self.hole(player, &rest[at..]);
            self.players[player].was_dealt_cards = self.players[player].hole.is_some();
        }
        true
    }

    /// Takes in the heading of a street, such as `*** TURN *** [2c 3c 4c] [Ah]`, if `line` is one.
    pub fn street_line(&mut self, line: &str) -> bool {
        let heading = line
            .strip_prefix("**")
            .map(|rest| rest.trim_start_matches('*'));
        let Some((heading, mut rest)) = heading.and_then(|rest| rest.split_once('*')) else {
            return false;
        };
        let last_word = heading.trim_end().rsplit(' ').next().unwrap_or_default();
        let streets = [
            ("flop", Street::Flop),
            ("turn", Street::Turn),
            ("river", Street::River),
        ];
        if let Some((_, street)) = streets
            .iter()
            .find(|it| last_word.eq_ignore_ascii_case(it.0))
        {
            let mut cards = ArrayVec::<Card, 10>::new();
            while let Some((more, after)) = words::cards(rest, self.is_spanish)
                && cards.try_extend_from_slice(&more).is_ok()
            {
                rest = after;
            }
            if rest.contains('[') {
                self.refuse(format_args!("{} are not cards", quote(rest.trim())));
            }
            self.deal(*street, &cards);
        }
        true
    }

    /// Takes in a line such as `Uncalled bet ($1) returned to Name`, and says whether it is one.
    pub fn uncalled_line(&mut self, line: &str) -> bool {
        let rest = line.strip_prefix("Uncalled bet ");
        let Some((amount, name)) = rest.and_then(|rest| rest.split_once(" returned to")) else {
            return false;
        };
        let amount = self.amount(amount);
        match self.named(name.trim()) {
            Some(at) => {
                let player = &mut self.players[at];
                player.returned = (player.returned + amount).min(MOST_CENTS);
            }
            None => self.refuse(format_args!("{} is not at the table", quote(name.trim()))),
        }
        true
    }

    /// Takes the pot from the start of `text`, and the fees from its further `parts`, such as `Rake $1`.
    pub fn totals<'t>(&mut self, text: &str, parts: impl Iterator<Item = &'t str>) {
        // Winamax rounds a large pot to thousands.
        let is_rounded =
            words::amount_and_rest(text).is_some_and(|it| it.1.starts_with(['k', 'M']));
        if !is_rounded {
            self.pot = Some((self.amount(text), self.line));
        }
        let mut fees = 0;
        for part in parts
            .map(str::trim)
            .filter(|it| !it.eq_ignore_ascii_case("no rake"))
        {
            let figure = part.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == ' ');
            // What is left of `Rs. 5` begins with its full stop.
            fees = (fees + self.amount(figure.trim_start_matches('.'))).min(MOST_CENTS);
        }
        (self.fees, self.is_whole) = (Some(fees), true);
    }
}

fn seat_and_rest(line: &str) -> Option<(u32, &str)> {
    let rest = line
        .strip_prefix("Seat ")
        .or_else(|| line.strip_prefix("seat "))?;
    let (seat, rest) = rest.split_once(':')?;
    Some((seat.parse().ok()?, rest.trim_start()))
}

/// The one of `verbs` that begins `text` as whole words, and what follows it.
pub fn verb_and_rest<'a>(text: &'a str, verbs: &Verbs) -> Option<(Verb, &'a str)> {
    verbs.iter().find_map(|&(words, verb)| {
        let rest = text.strip_prefix(words)?;
        (!rest.starts_with(char::is_alphanumeric)).then_some((verb, rest))
    })
}
