//! What the lines of a hand or a summary say of a tournament's money.

use super::draft::Draft;
use super::words::{self, Cents, MOST_CENTS, after};
use crate::history::{Currency, Tournament};

impl Tournament {
    /// The sum of the likes of `$9 + $1` or `€9/€1 EUR`, whose currency must be that of the other amounts.
    pub(super) fn sum(&mut self, text: &str) -> Option<Cents> {
        let parts = text.split(['+', '/']).filter_map(words::first_amount);
        let sum = parts.reduce(|sum, part| (sum + part).min(MOST_CENTS))?;
        match words::currency(text) {
            _ if sum == 0 => {}
            Currency::Unstated if self.currency != Currency::Unstated => {}
            Currency::Unstated => self.currency = Currency::Play,
            currency => self.note_currency(currency),
        }
        Some(sum)
    }

    pub(super) fn note_buy_in(&mut self, text: &str) {
        // The last is Russian, saved as Windows-1251.
        let is_free = ["Free", "Gratuit", "Бесплатно", "Áåñïëàòíî"].map(|it| text.contains(it));
        self.buy_in = self.sum(text).or(is_free.contains(&true).then_some(0));
    }

    /// Takes in a prize, which may be a ticket whose value is not given.
    pub(super) fn note_prize(&mut self, text: &str) {
        let (text, bounty) = text.split_once("Bounty ").unwrap_or((text, ""));
        let is_money =
            words::currency(text) != Currency::Unstated || !text.contains(char::is_alphabetic);
        match is_money.then(|| self.sum(text)).flatten() {
            Some(prize) => self.prize = prize,
            None => self.has_ticket = text.contains(char::is_alphabetic),
        }
        self.note_bounty(bounty);
    }

    pub(super) fn note_bounty(&mut self, text: &str) {
        self.bounties = (self.bounties + self.sum(text).unwrap_or(0)).min(MOST_CENTS);
    }
}

impl Draft<'_> {
    /// Notes that the hand is from a tournament, whose number begins `text`.
    pub fn note_tournament(&mut self, text: &str) {
        let id = text.trim_start().split([' ', ',', ')']).next();
        self.currency = Currency::Tournament;
        self.tournament.id = id.unwrap_or_default().to_owned();
    }

    /// Takes in `line` if it gives a player's place, prize, bounty or rebuy, and says whether it does.
    pub fn prize_line(&mut self, line: &str) -> bool {
        const VERBS: [&str; 4] = [" finished ", " wins ", " re-buys ", " takes the add-on "];
        let clause = self.players.iter().enumerate().find_map(|(at, player)| {
            let rest = line.strip_prefix(player.name);
            let rest = rest.or_else(|| line.strip_prefix("Player ")?.strip_prefix(player.name))?;
            (VERBS.iter()).find_map(|&verb| Some((at, verb, rest.strip_prefix(verb)?)))
        });
        let Some((player, verb, rest)) = clause else {
            return false;
        };
        let mut other = Tournament::default();
        let tournament = match self.hero() == Some(player) {
            true => &mut self.tournament,
            false => &mut other,
        };
        let (what, reason) = rest.split_once(" for ").unwrap_or((rest, ""));
        let prize = [" received ", " receives ", " and wins "].map(|word| after(rest, word));
        match verb {
            " wins " if reason.contains("eliminati") => tournament.note_bounty(what),
            " wins " if !rest.starts_with("the tournament") => return false,
            " wins " | " finished " => {
                tournament.place = (verb == " wins ").then_some(1).or(words::count(rest));
                tournament.note_prize(prize.into_iter().flatten().next().unwrap_or_default());
            }
            _ => tournament.rebuys = tournament.sum(reason).unwrap_or(0),
        }
        true
    }
}
