//! What is played for, as a person types it.

use anyhow::{Context, ensure};

use crate::game::{Amount, Chips, Hand, Payoff, Prize, Rake, Unit, preflop_order};
use crate::solver::prizes;
use crate::text::quote;

/// Far more than any list needs, so that its reader can give the better reason.
const MOST_AMOUNTS: usize = 100_000;

/// Amounts with commas or spaces between them. `40x25` is forty of 25.
#[derive(Debug, Clone, Default)]
pub struct Amounts(pub Vec<Amount>);

impl Amounts {
    pub fn parse(text: &str) -> Result<Amounts, String> {
        let words = text.split([',', ';', ' ', '/']).filter(|it| !it.is_empty());
        let amount = |word: &str| {
            if word.len() > 1 && word.starts_with('0') && !word.contains('.') {
                let why = "seems to follow a thousands mark; write 5000, not 5,000";
                return Err(format!("{} {why}", quote(word)));
            }
            let number = word.trim_end_matches('%').trim_end_matches("bb");
            number.parse::<Amount>().map_err(|error| error.to_string())
        };
        let mut amounts = Vec::new();
        for word in words {
            let parts = word.split_once(['x', 'X', '×']);
            let (count, one) = parts.filter(|it| !it.0.is_empty()).unwrap_or(("1", word));
            let room = 1..=MOST_AMOUNTS - amounts.len();
            let Some(count) = count.parse().ok().filter(|count| room.contains(count)) else {
                return Err(format!(
                    "{} is not a count and an amount, such as 40x25, in a list of at most {MOST_AMOUNTS}",
                    quote(word)
                ));
            };
            amounts.extend(vec![amount(one)?; count]);
        }
        match amounts.is_empty() {
            true => Err("give amounts with commas between them, such as 50,30,20".into()),
            false => Ok(Amounts(amounts)),
        }
    }

    pub fn as_f64(&self) -> Vec<f64> {
        self.0.iter().map(|amount| amount.as_f64()).collect()
    }
}

/// A percentage of 0 or more, with or without its sign.
pub fn percent(text: &str) -> Result<f64, String> {
    let number = text.trim().trim_end_matches('%').parse().ok();
    let number = number.filter(|number| (0.0..f64::INFINITY).contains(number));
    number.ok_or_else(|| format!("{} is not a percentage, such as 0.5 or 20", quote(text)))
}

/// The rake, and a tournament's prizes. The default is chips, with no rake.
#[derive(Debug, Clone, Default)]
pub struct Terms {
    /// In percent.
    pub rake: Option<f64>,
    pub rake_cap: Option<Amount>,
    /// From first place down.
    pub payouts: Amounts,
    /// The stacks of those who are left in the tournament, and are not in the hand.
    pub others: Amounts,
    /// For each player in the hand.
    pub bounties: Amounts,
}

impl Terms {
    /// What would be typed for the `payoff` of so many `players`, with each `amount` of chips.
    pub fn of(payoff: &Payoff, players: usize, amount: impl Fn(Chips) -> Amount) -> Terms {
        let prizes =
            |prizes: &[f64]| Amounts(prizes.iter().filter_map(|&it| Amount::new(it)).collect());
        let (Rake { percent, cap }, (payouts, others)) = (payoff.rake, payoff.places());
        Terms {
            rake: (percent > 0.0).then_some(percent),
            rake_cap: cap.filter(|_| percent > 0.0).map(&amount),
            payouts: prizes(payouts),
            others: Amounts(others.iter().copied().map(amount).collect()),
            bounties: prizes(payoff.bounties().map_or(&[], |it| &it[..players])),
        }
    }

    /// Those of its amounts that are chips.
    pub fn chips(&self) -> impl Iterator<Item = Amount> {
        self.others.0.iter().copied().chain(self.rake_cap)
    }

    /// The payoff of `hand`, whose chips are in this `unit`. The bounties are in the order of play before
    /// the flop.
    pub fn of_hand(&self, hand: &Hand, unit: Unit) -> anyhow::Result<Payoff> {
        let order = preflop_order(hand.betting().dealt(), hand.setup().button);
        let mut payoff = self.payoff(order.len(), unit)?;
        for prize in &mut payoff.prizes {
            if let Prize::Bounties(bounties) = prize {
                let given = std::mem::take(bounties);
                (order.iter().zip(given)).for_each(|(seat, it)| bounties[seat.index()] = it);
            }
        }
        Ok(payoff)
    }

    /// The payoff for so many `players`, whose chips are in this `unit`.
    pub fn payoff(&self, players: usize, unit: Unit) -> anyhow::Result<Payoff> {
        let percent = self.rake.unwrap_or(0.0);
        ensure!(
            percent < 100.0,
            "a rake of {percent}% is not from 0 to under 100"
        );
        ensure!(
            self.rake.is_some() || self.rake_cap.is_none(),
            "a rake cap needs a rake"
        );
        let cap = self.rake_cap.map(|cap| unit.chips(cap)).transpose();
        let others = self.others.0.iter().map(|&it| Ok(unit.chips(it)?.0));
        let others: anyhow::Result<Vec<_>> = others.collect();
        let (payouts, bounties) = (self.payouts.as_f64(), self.bounties.as_f64());
        Ok(Payoff {
            rake: Rake {
                percent,
                cap: cap.context("rake cap")?,
            },
            prizes: prizes(players, &payouts, &others.context("others")?, &bounties)?,
        })
    }
}
