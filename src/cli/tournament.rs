//! `railbird icm`, and the flags for a tournament's antes and for what is played for.

use serde_json::json;

use super::{Status, support};
use crate::game::Amount;
use crate::game::notation::TypedTable;
use crate::solver::icm;
pub use crate::study::solution::Amounts;
use crate::study::solution::{Terms, percent};

#[derive(Debug, Clone, clap::Args)]
pub struct TournamentArgs {
    /// What each player antes
    #[arg(long, value_name = "AMOUNT")]
    pub ante: Option<Amount>,
    /// What the big blind antes for the table
    #[arg(long, value_name = "AMOUNT")]
    pub bb_ante: Option<Amount>,
}

impl TournamentArgs {
    pub fn table(&self) -> TypedTable {
        TypedTable {
            ante: self.ante.unwrap_or_default(),
            big_blind_ante: self.bb_ante.unwrap_or_default(),
            ..TypedTable::default()
        }
    }
}

#[derive(Debug, Clone, clap::Args)]
#[command(next_help_heading = "What is played for")]
pub struct PayoffArgs {
    /// Take P percent of each pot that sees a flop as rake
    #[arg(long, value_name = "P", value_parser = percent)]
    rake: Option<f64>,
    /// The most rake that a pot pays
    #[arg(long, value_name = "N", requires = "rake")]
    rake_cap: Option<Amount>,
    /// Play for a tournament's prizes: those still to be won, from first place down
    #[arg(long, value_name = "N,N,...", value_parser = Amounts::parse)]
    payouts: Option<Amounts>,
    /// The stacks of the other players who are left in the tournament; 40x25 is forty of 25
    #[arg(long, value_name = "N,N,...", value_parser = Amounts::parse, requires = "payouts")]
    others: Option<Amounts>,
    /// What knocking out each player pays at once, in the prizes' unit
    #[arg(long, value_name = "N,N,...", value_parser = Amounts::parse, requires = "payouts")]
    bounties: Option<Amounts>,
}

impl PayoffArgs {
    pub fn terms(&self) -> Terms {
        Terms {
            rake: self.rake,
            rake_cap: self.rake_cap,
            payouts: self.payouts.clone().unwrap_or_default(),
            others: self.others.clone().unwrap_or_default(),
            bounties: self.bounties.clone().unwrap_or_default(),
        }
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
    support::print("player        stack  of chips         equity  of prizes")?;
    for (number, (stack, equity)) in (1..).zip(players) {
        let (of_chips, of_prizes) = (100.0 * stack.as_f64() / chips, 100.0 * equity / pool);
        support::print(format!(
            "{number:>6} {stack:>12} {of_chips:>8.2}% {equity:>14.4} {of_prizes:>9.2}%"
        ))?;
    }
    Ok(Status::Done)
}
