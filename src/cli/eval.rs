//! `railbird eval`.

use anyhow::ensure;
use serde_json::json;

use super::equity::deal::NotationArg;
use super::{Status, support};
use crate::cards::{CardSet, parse_cards};
use crate::eval::{best_five, evaluate};
use crate::text::joined;

#[derive(Debug, clap::Args)]
#[command(after_help = "Example: railbird eval AhKh Qh7h2c 9h")]
pub struct Args {
    /// Five to seven cards
    #[arg(required = true)]
    cards: Vec<String>,
    #[command(flatten)]
    notation: NotationArg,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let cards = parse_cards(&args.cards.join(" "), args.notation.get())?;
    let count = cards.len();
    ensure!(
        (5..=7).contains(&count),
        "a hand is made from 5 to 7 cards, not {count}; give the hole cards and the board"
    );
    let set: CardSet = cards.iter().collect();
    let (rank, best) = (evaluate(set), best_five(set));
    if args.json {
        support::print_json(&json!({
            "category": rank.category().to_string(),
            "hand": rank.to_string(),
            "best_five": best,
        }))?;
    } else {
        support::print(format!("{rank}: {}", joined(best, " ")))?;
    }
    Ok(Status::Done)
}
