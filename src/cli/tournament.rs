//! `railbird icm`, and the flags that describe a tournament's table.

use std::io::{self, Write};

use serde_json::json;

use super::{Status, support};
use crate::game::Amount;
use crate::game::notation::TypedTable;
use crate::solver::icm;
use crate::text::quote;

/// Amounts with commas or spaces between them.
#[derive(Debug, Clone, Default)]
pub struct Amounts(pub Vec<Amount>);

impl Amounts {
    pub fn parse(text: &str) -> Result<Amounts, String> {
        let words = text
            .split([',', ';', ' ', '/'])
            .filter(|word| !word.is_empty());
        let amount = |word: &str| {
            if word.len() > 1 && word.starts_with('0') && !word.contains('.') {
                return Err(format!(
                    "{} seems to follow a thousands mark; write 5000, not 5,000",
                    quote(word)
                ));
            }
            let number = word.trim_end_matches('%').trim_end_matches("bb");
            number.parse::<Amount>().map_err(|error| error.to_string())
        };
        let amounts: Vec<Amount> = words.map(amount).collect::<Result<_, _>>()?;
        match amounts.is_empty() {
            true => Err("give amounts with commas between them, such as 50,30,20".into()),
            false => Ok(Amounts(amounts)),
        }
    }

    pub fn as_f64(&self) -> Vec<f64> {
        self.0.iter().map(|amount| amount.as_f64()).collect()
    }
}

#[derive(Debug, Clone, clap::Args)]
pub struct TournamentArgs {
    /// What each player antes
    #[arg(long, value_name = "AMOUNT")]
    pub ante: Option<Amount>,
    /// What the big blind antes for the table
    #[arg(long, value_name = "AMOUNT")]
    pub bb_ante: Option<Amount>,
    /// Play for a tournament's prizes, from first place down; everyone who is left is at this table
    #[arg(long, value_name = "N,N,...", value_parser = Amounts::parse)]
    payouts: Option<Amounts>,
}

impl TournamentArgs {
    /// A table with these antes.
    pub fn table(&self) -> TypedTable {
        TypedTable {
            ante: self.ante.unwrap_or_default(),
            big_blind_ante: self.bb_ante.unwrap_or_default(),
            ..TypedTable::default()
        }
    }

    /// The prizes for so many `players`, or none.
    pub fn payouts(&self, players: usize) -> anyhow::Result<Vec<f64>> {
        let Some(payouts) = self.payouts.as_ref().map(Amounts::as_f64) else {
            return Ok(Vec::new());
        };
        anyhow::Context::context(crate::solver::check_payouts(&payouts, players), "--payouts")?;
        Ok(payouts)
    }
}

#[derive(Debug, clap::Args)]
#[command(after_help = "Example: railbird icm --stacks 5000,3000,2000 --payouts 50,30,20")]
pub struct Args {
    /// The chips of each player who is left
    #[arg(long, value_name = "N,N,...", value_parser = Amounts::parse)]
    stacks: Amounts,
    /// The prizes still to be won, from first place down
    #[arg(long, value_name = "N,N,...", value_parser = Amounts::parse)]
    payouts: Amounts,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let (stacks, payouts) = (args.stacks.as_f64(), args.payouts.as_f64());
    let equities = icm(&stacks, &payouts)?;
    let players = args.stacks.0.iter().zip(&equities);
    if args.json {
        let player = |(stack, equity): (&Amount, &f64)| json!({"stack": stack, "equity": (equity * 1e6).round() / 1e6});
        support::print_json(&json!({"players": players.map(player).collect::<Vec<_>>()}))?;
        return Ok(Status::Done);
    }
    let (chips, pool): (f64, f64) = (stacks.iter().sum(), payouts.iter().sum());
    let mut out = io::stdout().lock();
    writeln!(
        out,
        "player {:>12} {:>9} {:>14} {:>10}",
        "stack", "of chips", "equity", "of prizes"
    )?;
    for (number, (stack, equity)) in (1..).zip(players) {
        let (of_chips, of_prizes) = (100.0 * stack.as_f64() / chips, 100.0 * equity / pool);
        writeln!(
            out,
            "{number:>6} {stack:>12} {of_chips:>8.2}% {equity:>14.4} {of_prizes:>9.2}%"
        )?;
    }
    Ok(Status::Done)
}
