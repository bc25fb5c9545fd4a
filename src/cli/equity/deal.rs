//! The arguments that describe a deal, for every command that takes one.

use anyhow::{Context, ensure};

use crate::cards::{Notation, Range, parse_cards};
use crate::cli::support;
use crate::equity::{EquityError, Query};
use crate::study::{Deal, parse_range};
use crate::text::quote;

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
enum Language {
    En,
    Es,
}

#[derive(Debug, Clone, clap::Args)]
pub struct NotationArg {
    /// How cards are written: AhTc, or in Spanish 1C,10T [default: en]
    #[arg(long, ignore_case = true)]
    notation: Option<Language>,
}

impl NotationArg {
    pub fn get(&self) -> Notation {
        match self.notation {
            None | Some(Language::En) => Notation::English,
            Some(Language::Es) => Notation::Spanish,
        }
    }
}

#[derive(Debug, clap::Args)]
pub struct DealArgs {
    /// A hand (AhKh) or a range ("QQ+,AKs", 15%, random) for each player
    #[arg(value_name = "PLAYER")]
    pub players: Vec<String>,
    /// Add this many random hands
    #[arg(long, short = 'n', value_name = "N")]
    #[arg(default_value_t = 0, hide_default_value = true)]
    pub opponents: usize,
    /// The board so far, up to five cards
    #[arg(long, short, value_name = "CARDS")]
    board: Option<String>,
    /// Cards that nobody can be dealt
    #[arg(long, short, value_name = "CARDS")]
    dead: Option<String>,
    #[command(flatten)]
    pub notation: NotationArg,
}

impl DealArgs {
    /// Reads the deal, and prints any warnings about it.
    pub fn read(&self) -> anyhow::Result<Deal> {
        let texts: Vec<&str> = self.players.iter().flat_map(|p| p.split('|')).collect();
        for cut in texts.iter().rev().skip(1).filter(|t| t.ends_with(',')) {
            support::warn(format_args!(
                "{} ends in a comma, but what follows is another player; quote a range that has spaces",
                quote(cut)
            ));
        }
        let cards = [&self.board, &self.dead].map(|cards| cards.as_deref().unwrap_or(""));
        let (deal, warnings) = read(&texts, self.opponents, cards, self.notation.get())?;
        warnings.iter().for_each(support::warn);
        Ok(deal)
    }
}

/// Reads a deal as the user gave it, with any warnings. Whether it can be dealt is for
/// [`Query::run`] to say.
pub fn read(
    texts: &[&str],
    opponents: usize,
    [board, dead]: [&str; 2],
    notation: Notation,
) -> anyhow::Result<(Deal, Vec<String>)> {
    let count = texts.len().saturating_add(opponents);
    ensure!(count <= Query::MAX_PLAYERS, EquityError::PlayerCount(count));
    let (mut ranges, mut warnings) = (Vec::new(), Vec::new());
    for (number, text) in (1..).zip(texts) {
        let parsed = parse_range(text, notation).with_context(|| format!("player {number}"))?;
        let named = |warning| format!("player {number}: {warning}");
        warnings.extend(parsed.warnings.into_iter().map(named));
        ranges.push(parsed.range);
    }
    ranges.resize_with(count, Range::random);
    let deal = Deal {
        ranges,
        board: parse_cards(board, notation).context("board")?,
        dead: parse_cards(dead, notation).context("dead cards")?,
    };
    ensure!(
        count >= 2,
        "{}; add a hand or range, or --opponents N",
        EquityError::PlayerCount(count)
    );
    Ok((deal, warnings))
}
