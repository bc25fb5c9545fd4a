//! `railbird advise`.

use std::io::{self, Write};

use anyhow::{Context, anyhow};
use serde_json::json;

use super::equity::spot::NotationArg;
use super::{Status, support};
use crate::cards::{Combo, parse_cards};
use crate::game::{Chips, Situation};
use crate::strategy::{ActionValue, Advice, Effort, Position, Question, StrategySpec, Thinking};
use crate::text::quote;

#[derive(Debug, clap::Args)]
#[command(
    after_help = "Amounts are whole chips. Opponents are taken to be sound strangers.\n\n\
    Example:\n  railbird advise AhKh --board Qh7h2c --pot 180 --to-call 60 --stack 1940"
)]
pub struct Args {
    /// Your two cards, such as AhKh
    #[arg(value_name = "HOLE", required_unless_present = "hole")]
    cards: Option<String>,
    /// Your two cards, as a flag
    #[arg(long, value_name = "CARDS", conflicts_with = "cards")]
    hole: Option<String>,
    /// The community cards
    #[arg(
        long,
        short,
        value_name = "CARDS",
        default_value = "",
        hide_default_value = true
    )]
    board: String,
    #[command(flatten)]
    notation: NotationArg,
    /// The pot, this street's bets included [default before the flop: the blinds and the raise]
    #[arg(long, value_name = "CHIPS")]
    pot: Option<u64>,
    /// What a call costs [default: nobody has bet or raised]
    #[arg(long, value_name = "CHIPS")]
    to_call: Option<u64>,
    /// What you have already put in on this street [default: your blind]
    #[arg(long, value_name = "CHIPS")]
    bet: Option<u64>,
    /// Your chips behind [default: 100 big blinds]
    #[arg(long, value_name = "CHIPS")]
    stack: Option<u64>,
    /// Each opponent's chips behind [default: they began the street level with you]
    #[arg(long, value_name = "CHIPS")]
    opponent_stack: Option<u64>,
    /// The big blind
    #[arg(long, value_name = "CHIPS", default_value_t = 20)]
    big_blind: u64,
    /// The opponents still in the hand, those yet to act included
    #[arg(long, value_name = "N", default_value_t = 1)]
    opponents: usize,
    /// The players dealt in [default: as few as fit]
    #[arg(long, value_name = "N")]
    seats: Option<usize>,
    /// Where you sit; utg, hj, co, btn, sb and bb work too
    #[arg(long, value_enum, ignore_case = true, default_value = "button")]
    position: Position,
    /// A strategy of kind "ranges" to ask
    #[arg(long, value_name = "S", default_value = "default")]
    strategy: String,
    /// Decides the run-outs that are sampled
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    fn question(&self) -> anyhow::Result<Question> {
        let text = self
            .cards
            .as_deref()
            .or(self.hole.as_deref())
            .unwrap_or_default();
        let hole = match parse_cards(text, self.notation.get()).context("hole")?[..] {
            [first, second] => Combo::new(first, second),
            _ => None,
        };
        Ok(Question {
            hole: hole
                .ok_or_else(|| anyhow!("hole: {} is not two cards, such as AhKh", quote(text)))?,
            board: parse_cards(&self.board, self.notation.get()).context("board")?,
            pot: self.pot.map(Chips),
            to_call: self.to_call.map(Chips),
            bet: self.bet.map(Chips),
            stack: self.stack.map(Chips),
            opponent_stack: self.opponent_stack.map(Chips),
            big_blind: Chips(self.big_blind),
            opponents: self.opponents,
            seats: self.seats,
            position: self.position,
        })
    }
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let situation = args.question()?.situation()?;
    let thinking = Thinking {
        seed: args.seed,
        time_limit: None,
        effort: Effort::Live,
    };
    let advice = args
        .strategy
        .parse::<StrategySpec>()?
        .build()?
        .advise(&situation, &thinking);
    let advice = advice.ok_or_else(|| {
        anyhow!(
            "strategy {} does not weigh actions; use default, or a file of kind \"ranges\"",
            quote(&args.strategy)
        )
    })?;
    if args.json {
        print_json(&situation, &advice)?;
    } else {
        print_table(&situation, &advice)?;
    }
    Ok(Status::Done)
}

fn print_json(situation: &Situation, advice: &Advice) -> io::Result<()> {
    let hundredths = |value: f64| (value * 100.0).round() / 100.0;
    let option = |option: &ActionValue| {
        json!({
            "action": option.action.kind(),
            "amount": option.added,
            "ev": hundredths(option.value),
            "folds": hundredths(option.folds),
        })
    };
    support::print_json(&json!({
        "action": advice.action.kind(),
        "amount": situation.added(advice.action),
        "equity": hundredths(advice.equity),
        "reason": advice.reason,
        "actions": advice.options.iter().map(option).collect::<Vec<_>>(),
    }))
}

fn print_table(situation: &Situation, advice: &Advice) -> io::Result<()> {
    let big_blind = situation.big_blind.unwrap_or(Chips(1)).as_f64();
    let mut stdout = io::stdout().lock();
    writeln!(
        stdout,
        "  {:8} {:>9} {:>11} {:>8} {:>9}",
        "action", "adds", "EV chips", "EV bb", "all fold"
    )?;
    for &ActionValue {
        action,
        added,
        value,
        folds,
    } in &advice.options
    {
        let mark = if action == advice.action { '>' } else { ' ' };
        let kind = action.kind();
        let folds = if added > situation.to_call {
            format!("{folds:.0}%")
        } else {
            String::new()
        };
        let row = format!(
            "{mark} {kind:8} {added:>9} {value:>+11.1} {:>+8.2} {folds:>9}",
            value / big_blind
        );
        writeln!(stdout, "{}", row.trim_end())?;
    }
    writeln!(stdout, "\n{}", advice.reason)
}
