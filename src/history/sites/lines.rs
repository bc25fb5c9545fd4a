//! The kinds of line that several sites write alike.

use arrayvec::ArrayVec;

use super::draft::{Draft, Verb, Verbs};
use super::words::{self, MOST_CENTS, after, around, around_last, past};
use crate::cards::Card;
use crate::game::Street;
use crate::history::Currency;
use crate::text::quote;

/// The verbs that every site has. One with no space before it follows the site's separator.
const SHARED_VERBS: &Verbs = &[
    ("folds", Verb::Fold),
    ("checks", Verb::Check),
    ("calls", Verb::Call),
    ("bets", Verb::Bet),
    ("raises", Verb::Bet),
    ("posts small blind", Verb::SmallBlind),
    ("posts the small blind", Verb::SmallBlind),
    ("posts big blind", Verb::BigBlind),
    ("posts the big blind", Verb::BigBlind),
    ("posts ante", Verb::Ante),
    ("posts the ante", Verb::Ante),
    ("posts bomb pot", Verb::Ante),
    ("posts straddle", Verb::Straddle),
    ("posts the straddle", Verb::Straddle),
    ("shows", Verb::Show),
    ("mucks", Verb::Muck),
    ("is sitting out", Verb::SitOut),
    (" is sitting out", Verb::SitOut),
    (" has timed out", Verb::TimeOut),
    (" has returned", Verb::ComeBack),
    (" collected", Verb::Collect),
    (" cashed out the hand for", Verb::CashOut),
];

/// How the lines that say nothing new of a hand begin, and words that only such lines have.
const REMARK_STARTS: [&str; 13] = [
    "Seat ",
    "Hand was run",
    "Game ended",
    "Main pot",
    "Side pot",
    "Creating ",
    "Trny:",
    "BombPot",
    "Total number of players",
    "--",
    "Congratulations",
    ">You have",
    "Due to current",
];
const REMARK_WORDS: [&str; 14] = [
    " said, \"",
    " the table",
    " sits out",
    " sitting out",
    "connected",
    " time bank",
    " after the button",
    " finished ",
    " the tournament",
    " bounty",
    " re-buys",
    " add-on",
    "not show",
    "Board ",
];

/// Whether `line` only stands between hands.
pub fn is_filler(line: &str) -> bool {
    !line.contains(char::is_alphabetic)
        || line.starts_with("#Game No")
        || line.starts_with("=== ") && line.ends_with(" ===")
        || line.starts_with("*********** ") && line.ends_with(" **************")
        || line.starts_with("Game #") && line.ends_with(" starts.")
}

impl<'a> Draft<'a> {
    /// Takes in `line` if it is of a kind that several sites write before the summary, and says whether it is.
    pub fn shared_line(&mut self, line: &'a str) -> bool {
        if let Some((player, verb, rest)) = self.subject(line) {
            self.act(player, verb, rest);
            return true;
        }
        self.is_seating() && (self.seat_line(line).is_some() || self.table_line(line))
            || self.street_line(line)
            || self.dealt_line(line)
            || self.uncalled_line(line)
            || self.added_line(line)
            || self.board_line(line)
    }

    /// Whether `line`, which no reader took in, is known to change nothing. During a hand, so is anything
    /// about a player that has no figure in it.
    pub fn is_remark(&self, line: &str) -> bool {
        let has_no_figure = |rest: &str| !rest.contains(|c: char| c.is_ascii_digit());
        let is_about = |name| line.strip_prefix(name).is_some_and(has_no_figure);
        REMARK_STARTS.iter().any(|start| line.starts_with(start))
            || REMARK_WORDS.iter().any(|words| line.contains(words))
            || !self.is_whole && self.players.iter().any(|player| is_about(player.name))
    }

    /// Takes in a line of a hand that ends with its `Total pot` and a summary, and says whether it could.
    pub fn usual_line(&mut self, line: &'a str) -> bool {
        match self.is_whole {
            true => self.summary_line(line),
            false => self.shared_line(line) || self.totals_line(line, "Total pot ", "|"),
        }
    }

    /// Takes the button and the table's size from a line such as `'Name' 6-max Seat #2 is the button`.
    pub fn table_line(&mut self, line: &'a str) -> bool {
        let button = line.strip_suffix(" is the button");
        let Some((table, seat)) = button.and_then(|text| around_last(text, "Seat ")) else {
            return false;
        };
        self.note_money(table.rsplit('\'').next().unwrap_or_default());
        self.button = words::number(seat.trim_start_matches('#'));
        let (name, size) = match around_last(table, "-max") {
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

    /// Seats the player of a line such as `Seat 3: Name ($10 in chips)`, if `line` is one.
    pub fn seat_line(&mut self, line: &'a str) -> Option<()> {
        let (seat, rest) = seat_and_rest(line)?;
        // A name may have brackets too, and so may a remark after the stack.
        let mut brackets = (0..rest.len())
            .rev()
            .filter(|&at| rest.as_bytes()[at] == b'(');
        let stack = brackets.find_map(|at| Some((at, words::amount(&rest[at + 1..])?)));
        let Some((at, stack)) = stack else {
            if !rest.ends_with("after the button") && !rest.ends_with("is sitting out") {
                self.refuse(format_args!("{} has no stack", quote(line)));
            }
            return Some(());
        };
        let (chips, remark) = around(&rest[at + 1..], ")").unwrap_or_default();
        let player = self.add_player(rest[..at].trim())?;
        (player.seat, player.stack) = (Some(seat), stack);
        player.is_sitting_out = remark.contains("out of hand") || remark.contains("sitting out");
        // A bounty that is shown is progressive: half is paid, and half goes on the winner's own head.
        let bounty = chips
            .strip_suffix(" bounty")
            .and_then(|it| it.rsplit_once(", "));
        if let Some(bounty) = bounty.and_then(|(_, it)| words::amount(it)) {
            player.bounty = bounty / 2;
        }
        if self.currency == Currency::Unstated {
            self.currency = words::currency(chips);
        }
        Some(())
    }

    /// Takes in a line of the summary, such as `Seat 3: Name showed [Ah Kh] and won ($4)`, if it is one.
    pub fn summary_line(&mut self, line: &'a str) -> bool {
        if !self.pays_in_summary && line.starts_with("Seat ") && !line.contains('[') {
            return true;
        }
        let about = seat_and_rest(line).and_then(|(seat, rest)| {
            let player = self.players.iter().position(|it| it.seat == Some(seat))?;
            Some((player, rest.strip_prefix(self.players[player].name)?))
        });
        let Some((player, rest)) = about else {
            return self.board_line(line);
        };
        for (word, verb) in [("showed ", Verb::Show), ("mucked ", Verb::Nothing)] {
            if let Some(cards) = after(rest, word) {
                self.reveal(player, verb, cards);
            }
        }
        if self.pays_in_summary && self.players[player].cashed_out == 0 {
            let wins = rest.match_indices(" won");
            for (at, word) in wins.chain(rest.match_indices(" collected")) {
                self.act(player, Verb::Collect, &rest[at + word.len()..]);
                self.is_whole = true;
            }
        }
        true
    }

    /// The verb that begins `text` as whole words, and what follows it.
    pub fn verb(&self, text: &'a str) -> Option<(Verb, &'a str)> {
        let separated = past(text, self.separator).unwrap_or_default();
        let firsts = [text, separated].map(|it| it.bytes().next());
        for verbs in [self.verbs, SHARED_VERBS] {
            for &(words, verb) in verbs {
                let first = words.bytes().next();
                if words.len() <= text.len()
                    && (first == firsts[0] || first == firsts[1])
                    && let is_joined = matches!(first, Some(b' ' | b':'))
                    && let Some(rest) = past(if is_joined { text } else { separated }, words)
                    && !rest.starts_with(char::is_alphanumeric)
                {
                    return Some((verb, rest));
                }
            }
        }
        None
    }

    /// The player whose name and verb begin `line`, the verb, and the rest. The longest name wins, as
    /// one player's name may be another's with a verb after it.
    pub fn subject(&self, line: &'a str) -> Option<(usize, Verb, &'a str)> {
        let (mut found, mut longest) = (None, 0);
        for (at, player) in self.players.iter().enumerate() {
            if let Some(text) = past(line, player.name)
                && player.name.len() >= longest
                && let Some((verb, rest)) = self.verb(text)
            {
                (found, longest) = (Some((at, verb, rest)), player.name.len());
            }
        }
        found
    }

    /// Takes in a line such as `Dealt to Name [Ah Kh]`, and says whether it is one.
    fn dealt_line(&mut self, line: &str) -> bool {
        let Some(rest) = line.strip_prefix("Dealt to ") else {
            return false;
        };
        if let Some((name, _)) = around_last(rest, "[")
            && self.named(rest).is_none()
            && let Some(player) = self.named(name.trim())
        {
            self.hole(player, &rest[name.len()..]);
            self.players[player].was_dealt_cards = self.players[player].hole.is_some();
        }
        true
    }

    /// Takes in the heading of a street, such as `*** TURN *** [2c 3c 4c] [Ah]`, if `line` is one.
    fn street_line(&mut self, line: &str) -> bool {
        let heading = line
            .strip_prefix("**")
            .map(|rest| rest.trim_start_matches('*'));
        let Some((heading, mut rest)) = heading.and_then(|rest| around(rest, "*")) else {
            return false;
        };
        let last_word = around_last(heading.trim_end(), " ").map_or(heading.trim_end(), |it| it.1);
        if let Some(street) = words::street(last_word).filter(|_| !heading.contains("PRE")) {
            let mut cards = ArrayVec::<Card, 10>::new();
            while let Some((more, after)) = words::cards(rest, self.is_spanish)
                && cards.try_extend_from_slice(&more).is_ok()
            {
                rest = after;
            }
            if rest.contains('[') {
                self.refuse(format_args!("{} are not cards", quote(rest.trim())));
            }
            self.deal(street, &cards);
        }
        true
    }

    /// Takes in a line such as `Uncalled bet ($1) returned to Name`, and says whether it is one.
    pub fn uncalled_line(&mut self, line: &str) -> bool {
        let rest = line.strip_prefix("Uncalled bet ");
        let Some((amount, name)) = rest.and_then(|rest| around(rest, " returned to")) else {
            return false;
        };
        let amount = self.amount(amount.strip_prefix("of ").unwrap_or(amount));
        if let Some(at) = self.seated(name.trim()) {
            self.put(at, Verb::TakeBack, amount);
        }
        true
    }

    /// Takes in money that the house adds, as in `Cash Drop to Pot : total $2`, and says whether `line` does.
    fn added_line(&mut self, line: &str) -> bool {
        let total = after(line, " to Pot")
            .and_then(|it| it.trim_start_matches([' ', ':']).strip_prefix("total"));
        let amount = total
            .or_else(|| after(line, "SPLASH dropped"))
            .filter(|_| !line.contains('"'));
        amount.is_some_and(|amount| {
            self.is_splashed = total.is_none();
            self.added = (self.added + self.amount(amount)).min(MOST_CENTS);
            true
        })
    }

    /// Deals the streets that only a line such as `Board [2c 7d Js 3h 4s]` has, and says whether it is one.
    fn board_line(&mut self, line: &str) -> bool {
        self.is_run_again |= line.starts_with("SECOND Board");
        let line = line.strip_prefix("FIRST ").unwrap_or(line);
        let Some(rest) = line.strip_prefix("Board") else {
            return false;
        };
        if self.board_cards == Street::River.board_len() {
            return true;
        }
        let board = words::cards(rest, self.is_spanish).unwrap_or_default().0;
        for street in Street::ALL {
            if (self.board_cards + 1..=board.len()).contains(&street.board_len()) {
                self.deal(street, &board[..street.board_len()]);
            }
        }
        true
    }

    /// Takes in the pot after `label` and the fees after each `mark`, as in `Total pot $9 | Rake $1`, and
    /// says whether `line` has that label.
    pub fn totals_line(&mut self, line: &str, label: &str, mark: &str) -> bool {
        let Some(text) = line.strip_prefix(label) else {
            return false;
        };
        let rests = std::iter::successors(after(text, mark), |rest| after(rest, mark));
        let parts = rests.map(|rest| around(rest, mark).map_or(rest, |it| it.0));
        // Winamax rounds a large pot to thousands.
        let is_rounded =
            words::amount_and_rest(text).is_some_and(|it| it.1.starts_with(['k', 'M']));
        if !is_rounded {
            self.pot = Some((self.amount(text), self.line));
        }
        let mut fees = 0;
        let is_fee = |it: &&str| !it.eq_ignore_ascii_case("no rake");
        for part in parts.map(str::trim).filter(is_fee) {
            let figure = part.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == ' ');
            // What is left of `Rs. 5` begins with its full stop.
            fees = (fees + self.amount(figure.trim_start_matches('.'))).min(MOST_CENTS);
        }
        (self.fees, self.is_whole) = (Some(fees), true);
        self.pays_in_summary = self.players.iter().all(|player| player.collected == 0);
        true
    }
}

pub fn seat_and_rest(line: &str) -> Option<(u32, &str)> {
    let rest = line
        .strip_prefix("Seat ")
        .or_else(|| line.strip_prefix("seat "))?;
    let (seat, rest) = around(rest, ":")?;
    Some((seat.parse().ok()?, rest.trim_start()))
}
