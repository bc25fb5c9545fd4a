//! Where a game starts: who holds what, and the chips. A played hand or a line can say all of that.

use anyhow::{Context, bail, ensure};

use super::terms::Terms;
use crate::adviser::{Chart, ranges};
use crate::cancel::Cancel;
use crate::cards::{Card, Combo, Range};
use crate::game::notation::{self, Token, TypedHand, TypedTable};
use crate::game::{
    Action, ActionKind, Amount, BettingRound, Chips, Hand, Move, Payoff, Seat, Street, Unit,
};
use crate::solver::MOST_PLAYERS;
use crate::study::spelling::relative;
use crate::text::joined;

/// The weight of a player's real hand in a range that would not have it.
const LEAST_WEIGHT: f64 = 0.01;

/// The players are in the order of play.
#[derive(Debug, Clone, Default)]
pub struct Start {
    pub ranges: Vec<Range>,
    /// Each player's, if they are known.
    pub names: Vec<String>,
    /// A flop, turn or river.
    pub board: Vec<Card>,
    /// At the start of its street.
    pub pot: Amount,
    /// One for all, or one for each.
    pub stacks: Vec<Amount>,
    /// Each player's share of the side pots, which are part of the pot. It may be empty if there are none.
    pub side_stakes: Vec<Amount>,
    /// The coarsest that the game may have.
    pub unit: Unit,
    /// Who made the last bet of the street before.
    pub aggressor: Option<usize>,
    /// What is played for. Those at the table who have folded are among its others.
    pub terms: Terms,
    /// The actions that followed in a hand, each with what it added.
    pub played: Vec<(ActionKind, Amount)>,
    /// The line of the node to show first, and the hand to show there.
    pub node: String,
    pub hole: Option<Combo>,
}

/// The steps of `hand` from the start of `street` on, as the solver's lines have them.
pub(in crate::study) fn line_from(
    hand: &Hand,
    street: Street,
    amount: impl Fn(Chips) -> Amount,
) -> String {
    let word = |played: &Move| match played.action() {
        Action::Bet(_) | Action::Raise(_) => format!("b{}", amount(played.total())),
        action => action.kind().to_string(),
    };
    let round = |round: &BettingRound| {
        let card = (round.start.street() > street)
            .then(|| hand.board()[round.start.street().board_len() - 1].to_string());
        joined(card.into_iter().chain(round.moves.iter().map(word)), " ")
    };
    joined(hand.rounds()[street as usize..].iter().map(round), " ")
}

impl Start {
    /// The hand that `line` tells at `table`, from the start of `street` or else of its last. Its node is where the line ends.
    pub fn of_line(
        line: &str,
        table: &TypedTable,
        terms: &Terms,
        street: Option<Street>,
    ) -> anyhow::Result<Start> {
        let TypedHand { hand, unit } = table.play(line, Chart::usual_raise).context("line")?;
        let payoff = terms.of_hand(&hand, unit)?;
        Start::of_hand(&hand, &hand, &payoff, Some(unit), street)
    }

    /// The same for a line that leaves out its flop, which is yet to be chosen.
    pub fn before_the_flop(
        line: &str,
        mut table: TypedTable,
        terms: &Terms,
    ) -> anyhow::Result<Start> {
        let words = notation::parse(line, table.notation).context("line")?;
        if words.iter().any(|it| matches!(it.token, Token::Cards(_))) {
            bail!("line: a report tries many flops, so leave out the cards");
        }
        table.board = Card::all().take(3).collect();
        (table.play(line, Chart::usual_raise))
            .context("the line must end at a turn on the flop")?;
        Start::of_line(line, &table, terms, None)
    }

    /// `hand` from the start of `street`, or else of the one on which its `moment` stands. That is the
    /// node, if it is on that street or after it. With no `unit`, amounts are in big blinds.
    pub fn of_hand(
        hand: &Hand,
        moment: &Hand,
        payoff: &Payoff,
        unit: Option<Unit>,
        street: Option<Street>,
    ) -> anyhow::Result<Start> {
        let street = street.unwrap_or(moment.street());
        ensure!(
            street > Street::Preflop,
            "the solver starts on the flop, and this is before it; `advise` and the calculator answer there"
        );
        let moments = hand.moments();
        let moments = moments.iter().map(|it| &it.0);
        let mut all = moments.clone().chain([hand]);
        let start = all.find(|it| it.street() == street && it.betting().turn().is_ok());
        let start = start.with_context(|| format!("the hand has no betting on the {street}"))?;
        let (betting, rounds) = (start.betting(), &hand.rounds()[street as usize..]);
        let seats: Vec<_> = betting.live().after(betting.button()).collect();
        let players = seats.len();
        if players > MOST_PLAYERS {
            bail!("{players} players see the {street}, and the solver takes {MOST_PLAYERS}");
        }
        let table = betting.among(&seats, betting.pot());
        let amount = |chips: Chips| match unit {
            Some(unit) => unit.amount(chips),
            None => Unit::CENT.amount(Chips((100.0 * betting.in_blinds(chips)).round() as u64)),
        };
        let hero = moment.betting().turn().ok();
        let hole = hero.and_then(|it| hand.combo(it));
        // Those from before the flop hold on any flop.
        let undealt = moments.clone().rfind(|it| it.board().is_empty());
        let at = undealt.filter(|_| street == Street::Flop);
        let known = ranges(at.unwrap_or(start), payoff, &Cancel::NEVER);
        let range = |&seat: &Seat| {
            let (_, range) =
                (known.iter().find(|it| it.0 == seat)).context("the adviser has no ranges here")?;
            let mut range = relative(range);
            let own = hole.filter(|_| hero == Some(seat));
            for combo in own.into_iter().flat_map(|it| it.class().combos()) {
                range.set(combo, range.weight(combo).max(LEAST_WEIGHT));
            }
            Ok(range)
        };
        let moves = rounds.iter().flat_map(|round| &round.moves);
        let played = moves.map(|it| (it.action().kind(), amount(it.added)));
        let name = |&seat: &Seat| hand.setup().seat_name(seat).to_owned();
        let aggressor = rounds[0].last_aggressor;
        Ok(Start {
            ranges: seats.iter().map(range).collect::<anyhow::Result<_>>()?,
            names: seats.iter().map(name).collect(),
            board: start.board().to_vec(),
            pot: amount(betting.pot()),
            stacks: seats.iter().map(|&it| amount(betting.stack(it))).collect(),
            side_stakes: table.side_stakes().iter().map(|&it| amount(it)).collect(),
            unit: unit.unwrap_or(Unit::CENT),
            aggressor: seats.iter().position(|&it| Some(it) == aggressor),
            terms: Terms::of(&payoff.among(betting, &seats), players, amount),
            played: played.collect(),
            node: match moment.street() < street {
                true => String::new(),
                false => line_from(moment, street, amount),
            },
            hole,
        })
    }
}
