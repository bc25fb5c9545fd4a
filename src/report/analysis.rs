//! What explains one player's equity, as text and as JSON.

use serde_json::{Map, Value, json};

use super::{Table, advice, fill, right};
use crate::cards::{Card, HandClass, Rank, Suit};
use crate::study::{Distribution, Makeup, NextCards, Odds, Strengths, Study, StudyError, Turn};
use crate::text::joined;

pub struct Findings {
    makeup: Makeup,
    next_cards: Option<NextCards>,
    odds: Option<Odds>,
    strengths: Strengths,
    /// The player's and then the rival's, each with whose it is.
    distributions: [(usize, Distribution); 2],
}

impl Findings {
    pub fn new(study: Study, turn: Option<Turn>) -> Result<Findings, StudyError> {
        let (ranges, rival) = (&study.deal.ranges, study.deal.rival(study.player));
        let (strengths, rivals) = (study.strengths()?, study.of(rival).strengths()?);
        Ok(Findings {
            makeup: study.makeup()?,
            next_cards: study.next_cards()?,
            odds: turn.map(|turn| study.odds(&turn)).transpose()?,
            distributions: [
                (study.player, strengths.distribution(&ranges[study.player])),
                (rival, rivals.distribution(&ranges[rival])),
            ],
            strengths,
        })
    }

    /// Adds the keys of `analyze` to the object of `equity`.
    pub fn add_json(&self, output: &mut Value) {
        output["hands"] = json!(self.makeup);
        output["next_card"] = json!(self.next_cards);
        output["odds"] = json!(self.odds.as_ref().map(advice::odds_json));
        let distributions = self.distributions.iter().map(|(player, distribution)| {
            json!({"player": player + 1, "quarters": distribution.quarters(), "combos": distribution.combos})
        });
        output["distributions"] = distributions.collect();
        let equity = |class: HandClass| (class.to_string(), json!(self.strengths.class(class)));
        let equities: Map<_, _> = HandClass::all().map(equity).collect();
        output["heat_map"] = json!({"exact": self.strengths.exact, "equity": equities});
    }

    pub fn text(&self) -> String {
        let mut paragraphs = vec![makeup(self.distributions[0].0, &self.makeup).to_string()];
        paragraphs.extend(self.next_cards.as_ref().map(next_cards));
        let name = |player| format!("  player {}", player + 1);
        paragraphs.push(quarters(&self.distributions, name).to_string());
        paragraphs.extend(self.odds.as_ref().map(|odds| {
            let table = advice::actions(&odds.spot, &odds.advice, Some(odds.equity), false);
            let method = textwrap::fill(&advice::method(&odds.spot, &odds.advice), 78);
            let method = textwrap::indent(&method, "  ");
            format!("{}\n{table}\n{method}", advice::price(odds))
        }));
        paragraphs.join("\n\n")
    }
}

/// How much of each player's range has how much equity. `name` names a player.
pub fn quarters(distributions: &[(usize, Distribution)], name: impl Fn(usize) -> String) -> Table {
    let rows = distributions.iter().map(|(player, distribution)| {
        let [a, b, c, d] = distribution.quarters().map(|it| format!("{it:.0}%"));
        [name(*player), a, b, c, d]
    });
    let quarters = ["<25", "25-50", "50-75", ">75"].map(|heading| right(heading).width(6));
    let columns = [fill("Range with equity")].into_iter().chain(quarters);
    Table::of(columns, Vec::new()).with_rows(rows)
}

fn makeup(player: usize, makeup: &Makeup) -> Table {
    let title = match makeup.over_all_flops {
        true => format!("Player {} on the average flop", player + 1),
        false => format!("Player {} on this board", player + 1),
    };
    let rows = makeup.made.iter().chain(&makeup.draws).map(|it| {
        let (percent, combos) = (format!("{:.2}%", it.percent), format!("{:.2}", it.combos));
        [format!("  {}", it.name), percent, combos]
    });
    Table::new([&title, "Share", "Combos"]).with_rows(rows)
}

fn next_cards(next: &NextCards) -> String {
    let ranks = || Rank::ALL.into_iter().rev();
    let cell = |card: Card| match next.cards.iter().find(|next| next.card == card) {
        Some(next) => format!("{:.0}{}", next.equity, if next.out { '*' } else { ' ' }),
        None => ". ".to_owned(),
    };
    let mut table = Table::unheaded(1 + Rank::ALL.len());
    let headings = ranks().map(|it| format!("{it} "));
    table.push([String::new()].into_iter().chain(headings));
    for suit in Suit::ALL.into_iter().rev() {
        let cells = ranks().map(|rank| cell(Card::new(rank, suit)));
        table.push([suit.to_string()].into_iter().chain(cells));
    }
    let (share, cards) = (next.out_percent, joined(next.out_cards(), " "));
    let outs = match next.outs {
        0 => "No outs".to_owned(),
        count => format!("Outs: {count} ({share:.1}%): {cards}"),
    };
    format!("Equity after each next card; * marks an out\n{table}\n{outs}")
}
