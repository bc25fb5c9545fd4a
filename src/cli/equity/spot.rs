//! The arguments that describe a spot, for every command that takes one.

use anyhow::{Context, ensure};

use crate::cards::{Card, Notation, Range, parse_cards};
use crate::cli::support;
use crate::equity::{EquityError, Query};
use crate::text::quote;

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
enum Language {
    En,
    Es,
}

#[derive(Debug, clap::Args)]
pub struct NotationArg {
    /// How cards are written: AhTc, or in Spanish 1C,10T
    #[arg(long, default_value = "en", ignore_case = true)]
    notation: Language,
}

impl NotationArg {
    pub fn get(&self) -> Notation {
        match self.notation {
            Language::En => Notation::English,
            Language::Es => Notation::Spanish,
        }
    }
}

#[derive(Debug, clap::Args)]
pub struct SpotArgs {
    /// A hand (AhKh) or a range ("QQ+,AKs", 15%, random) for each player
    #[arg(value_name = "PLAYER")]
    pub players: Vec<String>,
    /// Add this many random hands
    #[arg(
        long,
        short = 'n',
        value_name = "N",
        default_value_t = 0,
        hide_default_value = true
    )]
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

impl SpotArgs {
    /// Reads the spot, and prints any warnings about it.
    pub fn read(&self) -> anyhow::Result<Spot> {
        let texts: Vec<&str> = self.players.iter().flat_map(|p| p.split('|')).collect();
        for cut in texts.iter().rev().skip(1).filter(|t| t.ends_with(',')) {
            support::warn(format_args!(
                "{} ends in a comma, but what follows is another player; quote a range that has spaces",
                quote(cut)
            ));
        }
        let [board, dead] = [&self.board, &self.dead].map(|cards| cards.as_deref().unwrap_or(""));
        let spot = Spot::read(&texts, self.opponents, board, dead, self.notation.get())?;
        spot.warnings.iter().for_each(support::warn);
        Ok(spot)
    }
}

/// A spot as the user gave it. Whether it can be dealt is for [`Query::run`] to say.
#[derive(Debug)]
pub struct Spot {
    pub players: Vec<Range>,
    pub board: Vec<Card>,
    pub dead: Vec<Card>,
    pub warnings: Vec<String>,
}

impl Spot {
    pub fn read(
        texts: &[&str],
        opponents: usize,
        board: &str,
        dead: &str,
        notation: Notation,
    ) -> anyhow::Result<Spot> {
        let count = texts.len().saturating_add(opponents);
        ensure!(count <= Query::MAX_PLAYERS, EquityError::PlayerCount(count));
        let (mut players, mut warnings) = (Vec::new(), Vec::new());
        for (number, text) in (1..).zip(texts) {
            let parsed =
                Range::parse(text, notation).with_context(|| format!("player {number}"))?;
            let named = |warning| format!("player {number}: {warning}");
            warnings.extend(parsed.warnings.into_iter().map(named));
            players.push(parsed.range);
        }
        players.resize_with(count, Range::random);
        let spot = Spot {
            players,
            board: parse_cards(board, notation).context("board")?,
            dead: parse_cards(dead, notation).context("dead cards")?,
            warnings,
        };
        ensure!(
            count >= 2,
            "{}; add a hand or range, or --opponents N",
            EquityError::PlayerCount(count)
        );
        Ok(spot)
    }

    pub fn query(&self) -> Query {
        Query::new(self.players.clone())
            .board(self.board.iter().collect())
            .dead(self.dead.iter().collect())
    }
}
