//! The three ways to describe a spot to `advise`: a line, a hand history, or what is on the table.

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};
use clap::ValueEnum;
use clap::builder::PossibleValue;

use crate::adviser::Chart;
use crate::cards::{Card, Combo, Range, parse_cards};
use crate::cli::equity::deal::NotationArg;
use crate::cli::tournament::{Amounts, PayoffArgs, TournamentArgs};
use crate::cli::{hands, support};
use crate::game::infer::BareSpot;
use crate::game::notation::TypedTable;
use crate::game::{Amount, Position, Spot, Unit};
use crate::history::History;
use crate::study::assume_range;
use crate::text::quote;

/// The flags that say what is on the table, which a whole hand makes needless.
const ON_THE_TABLE: [&str; 5] = ["pot", "to_call", "bet", "opponent_stack", "opponents"];

#[derive(Debug, Clone, clap::Args)]
pub struct SpotArgs {
    /// Your two cards, such as AhKh; before the flop, AKs will do
    #[arg(value_name = "HOLE")]
    cards: Option<String>,
    /// Your two cards, as a flag
    #[arg(long, value_name = "CARDS", conflicts_with = "cards")]
    hole: Option<String>,
    /// The hand so far, such as 'co r2.5 bb c; Kh7d2c: x b33%'. Amounts are in big blinds, unless
    /// --big-blind is given
    #[arg(long, value_name = "TEXT", conflicts_with_all = ON_THE_TABLE)]
    line: Option<String>,
    /// A PHH file of one hand, which stops at the turn in question
    #[arg(long, value_name = "FILE", conflicts_with_all = ON_THE_TABLE)]
    #[arg(conflicts_with_all = ["line", "board", "stack", "stacks", "big_blind", "seats", "position", "ante", "bb_ante"])]
    hand: Option<PathBuf>,
    /// The community cards
    #[arg(long, short, value_name = "CARDS")]
    board: Option<String>,
    #[command(flatten)]
    notation: NotationArg,
    /// The pot, this street's bets included [default before the flop: the blinds and the raise]
    #[arg(long, value_name = "AMOUNT")]
    pot: Option<Amount>,
    /// What a call costs [default: nobody has bet or raised]
    #[arg(long, value_name = "AMOUNT")]
    to_call: Option<Amount>,
    /// What you have already put in on this street [default: your blind]
    #[arg(long, value_name = "AMOUNT")]
    bet: Option<Amount>,
    /// Your chips behind; with a line, everyone's before the hand [default: 100 big blinds]
    #[arg(long, value_name = "AMOUNT")]
    stack: Option<Amount>,
    /// Each player's chips before the hand, from the first to act to the big blind; as with --line,
    /// in big blinds unless --big-blind is given
    #[arg(long, value_name = "N,N,...", value_parser = Amounts::parse)]
    #[arg(conflicts_with = "stack", conflicts_with_all = ON_THE_TABLE)]
    stacks: Option<Amounts>,
    /// Each opponent's chips behind [default: they began the street level with you]
    #[arg(long, value_name = "AMOUNT")]
    opponent_stack: Option<Amount>,
    /// The big blind [default without a line: 20, or 0.20 if an amount has cents]
    #[arg(long, value_name = "AMOUNT")]
    big_blind: Option<Amount>,
    /// The opponents still in the hand, those yet to act included [default: 1]
    #[arg(long, value_name = "N")]
    opponents: Option<usize>,
    /// The players dealt in [default: 6 with a line or a board, or else as few as fit]
    #[arg(long, value_name = "N")]
    seats: Option<usize>,
    /// Where you sit; utg, hj, co, btn, sb and bb work too [default: where the line ends, or the button]
    #[arg(long, value_enum, ignore_case = true)]
    position: Option<Position>,
    #[command(flatten)]
    tournament: TournamentArgs,
    /// A range at this decision, in place of the one assumed: POSITION=RANGE, hero=RANGE for what you
    /// seem to hold, or a bare RANGE for each opponent; may be repeated
    #[arg(long, value_name = "RANGE")]
    range: Vec<String>,
    #[command(flatten)]
    payoff: PayoffArgs,
}

impl ValueEnum for Position {
    fn value_variants<'a>() -> &'a [Position] {
        &Position::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let (name, aliases, help): (_, &[&str], _) = match self {
            Position::Early => ("early", &["utg"], "First to act before the flop"),
            Position::Middle => ("middle", &["hj", "mp"], "Two before the button"),
            Position::Cutoff => ("cutoff", &["co"], "One before the button"),
            Position::Button => ("button", &["btn", "ip"], "Last to act after the flop"),
            Position::SmallBlind => ("small-blind", &["sb"], "The small blind"),
            Position::BigBlind => ("big-blind", &["bb", "oop"], "The big blind"),
        };
        Some(PossibleValue::new(name).aliases(aliases).help(help))
    }
}

impl SpotArgs {
    fn hole_text(&self) -> Option<&str> {
        self.cards.as_deref().or(self.hole.as_deref())
    }

    fn hole(&self) -> anyhow::Result<Option<Combo>> {
        let Some(text) = self.hole_text() else {
            return Ok(None);
        };
        let cards = parse_cards(text, self.notation.get()).context("hole");
        // Suits do not matter before the flop, so any combo stands for a starting hand.
        if let (Err(_), Ok(range), None) = (&cards, text.parse::<Range>(), &self.board)
            && let Some((combo, _)) = range.iter().next()
            && combo.class().to_string().eq_ignore_ascii_case(text.trim())
        {
            return Ok(Some(combo));
        }
        let hole = match cards?[..] {
            [first, second] => Combo::new(first, second),
            _ => None,
        };
        hole.map(Some)
            .ok_or_else(|| anyhow!("hole: {} is not two cards, such as AhKh", quote(text)))
    }

    fn board(&self) -> anyhow::Result<Vec<Card>> {
        let text = self.board.as_deref().unwrap_or_default();
        parse_cards(text, self.notation.get()).context("board")
    }

    fn is_typed(&self) -> bool {
        self.line.is_some() || self.stacks.is_some()
    }

    fn is_bare(&self) -> bool {
        let amounts = [self.pot, self.to_call, self.bet, self.opponent_stack];
        self.opponents.is_some() || amounts.iter().any(Option::is_some)
    }

    /// Refuses the flags that a hand history leaves no room for. In a batch, clap does not see them together.
    pub fn check_for_history(&self) -> anyhow::Result<()> {
        let TournamentArgs { ante, bb_ante } = self.tournament;
        let amounts = [self.stack, self.big_blind, ante, bb_ante];
        let has_table = self.board.is_some() || self.seats.is_some() || self.position.is_some();
        let has_amounts = self.is_bare() || amounts.iter().any(Option::is_some);
        ensure!(
            !(self.is_typed() || has_table || has_amounts),
            "a hand history has its own table and betting; leave out the flags that describe them"
        );
        Ok(())
    }

    /// The spot that the arguments describe.
    pub fn spot(&self) -> anyhow::Result<Spot> {
        match (&self.hand, self.hole()?) {
            (Some(path), _) => self.only_hand(path),
            (None, None) => bail!("give your two cards, such as AhKh, or --hand"),
            (None, Some(hole)) if self.is_typed() => self.complete(self.typed(hole)?),
            (None, Some(hole)) => self.complete(self.bare(hole)?),
        }
    }

    /// The turn at which `history` stops.
    pub fn at(&self, history: History) -> anyhow::Result<Spot> {
        let mut spot = Spot::new(history.hand, self.hole()?)?;
        spot.unit = Unit(history.decimals);
        self.complete(spot)
    }

    fn only_hand(&self, path: &Path) -> anyhow::Result<Spot> {
        self.check_for_history()?;
        let (name, history) = hands::only(path, "give it as --batch")?;
        self.at(history).context(name)
    }

    fn typed(&self, hole: Combo) -> anyhow::Result<Spot> {
        ensure!(
            !self.is_bare(),
            "--line and --stacks cannot go with --pot, --to-call, --bet, --opponents or --opponent-stack"
        );
        let table = TypedTable {
            seats: self.seats,
            stacks: (self.stacks.clone()).map_or(self.stack.into_iter().collect(), |it| it.0),
            big_blind: self.big_blind,
            board: self.board()?,
            notation: self.notation.get(),
            ..self.tournament.table()
        };
        let hero = self.position.map_or("", Position::name);
        let line = format!("{} {hero}", self.line.as_deref().unwrap_or_default());
        let typed = table.play(&line, Chart::usual_raise).context("line")?;
        Ok(typed.spot(hole)?)
    }

    fn bare(&self, hole: Combo) -> anyhow::Result<Spot> {
        let table = self.tournament.table();
        let bare = BareSpot {
            board: self.board()?,
            pot: self.pot,
            to_call: self.to_call,
            bet: self.bet,
            stack: self.stack,
            opponent_stack: self.opponent_stack,
            big_blind: self.big_blind,
            antes: [table.ante, table.big_blind_ante],
            opponents: self.opponents,
            seats: self.seats,
            position: self.position,
            unit: Unit::WHOLE,
        };
        Ok(bare.spot(hole)?)
    }

    /// `spot` with the ranges and prizes that the arguments give.
    fn complete(&self, mut spot: Spot) -> anyhow::Result<Spot> {
        let (text, notation) = (self.hole_text().unwrap_or_default(), self.notation.get());
        ensure!(
            spot.board().is_empty() || parse_cards(text, notation).is_ok(),
            "hole: after the flop suits matter, so write two cards, such as AhKh"
        );
        for given in &self.range {
            let parsed = assume_range(&mut spot, given, notation).context("--range")?;
            parsed.warnings.iter().for_each(support::warn);
        }
        spot.payoff = self.payoff.terms().of_hand(spot.hand(), spot.unit)?;
        Ok(spot)
    }
}
