//! The line of JSON with which a saved solution begins. Its types are the file's own, so that the
//! solver's can change.

use serde::{Deserialize, Serialize};

use anyhow::Context;

use crate::cards::Card;
use crate::game::{Action, ActionKind, Chips, Street};
use crate::solver::{Detail, Game, Side, Summary};

const STREETS: [Street; 3] = [Street::Flop, Street::Turn, Street::River];

#[derive(Serialize, Deserialize)]
pub(super) struct Header {
    board: Vec<Card>,
    /// In the order of play.
    players: Vec<Player>,
    rules: Rules,
    prizes: Prizes,
    /// The name of a depth-limited solve's detail.
    detail: Option<String>,
    /// The line and the strategy of each.
    locks: Vec<(String, String)>,
    /// The actions of a hand, each with what a bet or raise added. The tree has them all.
    #[serde(default)]
    played: Vec<(ActionKind, u64)>,
    summary: Run,
}

/// Amounts are in the smallest unit, and thresholds and the rake in percent.
#[derive(Serialize, Deserialize)]
struct Rules {
    pot: u64,
    decimals: u32,
    no_leads: bool,
    /// Version 1 has this in place of `aggressor`.
    #[serde(default, skip_serializing)]
    in_position_led: bool,
    aggressor: Option<usize>,
    add_all_in: f64,
    force_all_in: f64,
    rake: f64,
    rake_cap: Option<u64>,
}

#[derive(Default, Serialize, Deserialize)]
struct Prizes {
    payouts: Vec<f64>,
    others: Vec<u64>,
    bounties: Vec<f64>,
}

#[derive(Serialize, Deserialize)]
struct Run {
    iterations: u32,
    exploitability: f64,
    rivers: bool,
    /// Every solution of version 1 is exact.
    #[serde(default)]
    in_model: bool,
}

/// The lists of sizes are as they are typed, by street from the flop.
#[derive(Serialize, Deserialize)]
struct Player {
    range: String,
    stack: u64,
    #[serde(default)]
    side_stake: u64,
    bets: [String; 3],
    raises: [String; 3],
    #[serde(default)]
    leads: [Option<String>; 3],
    name: Option<String>,
}

/// A text that two games share only if they are the same.
pub fn fingerprint(game: &Game) -> String {
    let summary = Summary {
        iterations: 0,
        exploitability: 0.0,
        is_exact: true,
        rivers: false,
    };
    serde_json::to_string(&Header::new(game, summary)).expect("a header is JSON")
}

impl Header {
    pub fn new(game: &Game, summary: Summary) -> Header {
        let sizes = |side: Side| STREETS.map(|street| game.sizes.of(side.seat(), street));
        let player = |side: Side| Player {
            range: game.ranges[side.index()].to_string(),
            stack: game.root.stack(side.seat()).0,
            side_stake: game.root.side_stakes()[side.index()].0,
            bets: sizes(side).map(|it| it.bets.to_string()),
            raises: sizes(side).map(|it| it.raises.to_string()),
            leads: sizes(side).map(|it| it.leads.as_ref().map(ToString::to_string)),
            name: game.names.get(side.index()).cloned(),
        };
        let (payouts, others) = game.payoff.places();
        let (bounties, played) = (game.payoff.bounties(), game.sizes.played.iter());
        let bounties = bounties.map(|it| it[..game.ranges.len()].to_vec());
        Header {
            board: game.board.clone(),
            players: game.sides().into_iter().map(player).collect(),
            prizes: Prizes {
                payouts: payouts.to_vec(),
                others: others.iter().map(|stack| stack.0).collect(),
                bounties: bounties.unwrap_or_default(),
            },
            detail: game.detail.map(|detail| detail.name().to_owned()),
            rules: Rules {
                pot: game.root.pot().0,
                decimals: game.decimals,
                no_leads: game.sizes.no_leads,
                in_position_led: false,
                aggressor: game.sizes.aggressor_before.map(|seat| seat.index()),
                add_all_in: game.sizes.add_all_in,
                force_all_in: game.sizes.force_all_in,
                rake: game.payoff.rake.percent,
                rake_cap: game.payoff.rake.cap.map(|cap| cap.0),
            },
            locks: game.locks.clone(),
            played: played.map(|it| (it.kind(), it.amount().0)).collect(),
            summary: Run {
                iterations: summary.iterations,
                exploitability: summary.exploitability,
                rivers: summary.rivers,
                in_model: !summary.is_exact,
            },
        }
    }

    pub fn parse(json: &[u8], version: u64) -> serde_json::Result<Header> {
        match version {
            1 => serde_json::from_slice::<Version1>(json).map(Header::from),
            _ => serde_json::from_slice(json),
        }
    }

    pub fn summary(&self) -> Summary {
        Summary {
            iterations: self.summary.iterations,
            exploitability: self.summary.exploitability,
            rivers: self.summary.rivers,
            is_exact: !self.summary.in_model,
        }
    }

    pub fn game(&self) -> anyhow::Result<Game> {
        let ranges = self.players.iter().map(|player| player.range.parse());
        let stacks: Vec<_> = self.players.iter().map(|player| player.stack).collect();
        let (rules, prizes) = (&self.rules, &self.prizes);
        let ranges = ranges.collect::<Result<_, _>>()?;
        let mut game = Game::multiway(ranges, &self.board, rules.pot, &stacks)?;
        let stakes = self.players.iter().map(|it| Chips(it.side_stake));
        game.side_stakes(&stakes.collect::<Vec<_>>())?;
        game.prizes(&prizes.payouts, &prizes.others, &prizes.bounties)?;
        if let Some(name) = &self.detail {
            let detail = Detail::ALL.into_iter().find(|it| it.name() == name);
            game.depth_limited(detail.context("it has an unknown detail")?);
        }
        for (side, player) in game.sides().into_iter().zip(&self.players) {
            for (at, street) in STREETS.into_iter().enumerate() {
                game.bets(street, &[side], &player.bets[at])?;
                game.raises(street, &[side], &player.raises[at])?;
                if let Some(leads) = &player.leads[at] {
                    game.leads(street, &[side], leads)?;
                }
            }
            game.names.extend(player.name.clone());
        }
        if rules.no_leads {
            game.no_leads(rules.in_position_led);
        }
        if let Some(at) = rules.aggressor {
            let side = game.sides().get(at).copied();
            game.aggressor(side.context("it has an unknown aggressor")?);
        }
        let played = self.played.iter().map(|it| Action::of(it.0, Chips(it.1)));
        game.follow(&played.collect::<Vec<_>>());
        game.add_all_in(rules.add_all_in)
            .force_all_in(rules.force_all_in);
        game.rake(rules.rake, rules.rake_cap);
        (game.decimals, game.locks) = (rules.decimals, self.locks.clone());
        Ok(game)
    }
}

#[derive(Deserialize)]
struct Version1 {
    ranges: [String; 2],
    board: Vec<Card>,
    rules: Rules1,
    locks: Vec<(String, String)>,
    summary: Run,
}

#[derive(Deserialize)]
struct Rules1 {
    /// By street from the flop, then by player: the bets and the raises.
    sizes: [[[Sizes1; 2]; 2]; 3],
    stack: u64,
    #[serde(flatten)]
    rest: Rules,
}

#[derive(Deserialize)]
struct Sizes1 {
    /// Of the pot, or of the bet faced.
    millionths: Vec<u32>,
    all_in: bool,
}

impl Sizes1 {
    /// The list as it is typed, with each size as `number` gives it.
    fn text(&self, number: impl Fn(u32) -> f64) -> String {
        let number = |&size: &u32| number(size).to_string();
        let mut words: Vec<_> = self.millionths.iter().map(number).collect();
        words.extend(self.all_in.then(|| "a".to_owned()));
        words.extend(words.is_empty().then(|| "none".to_owned()));
        words.join(",")
    }
}

impl From<Version1> for Header {
    fn from(old: Version1) -> Header {
        let sizes = old.rules.sizes.each_ref();
        let percent = |size: u32| f64::from(size) / 1e4;
        // A multiple may have been rounded down to 1, which no list takes. Both give the least raise.
        let multiple = |size: u32| f64::from(size.max(1_000_001)) / 1e6;
        let player = |at: usize| Player {
            range: old.ranges[at].clone(),
            stack: old.rules.stack,
            side_stake: 0,
            bets: sizes.map(|it| it[at][0].text(percent)),
            raises: sizes.map(|it| it[at][1].text(multiple)),
            leads: Default::default(),
            name: None,
        };
        Header {
            players: (0..2).map(player).collect(),
            prizes: Prizes::default(),
            detail: None,
            board: old.board,
            rules: old.rules.rest,
            locks: old.locks,
            played: Vec::new(),
            summary: old.summary,
        }
    }
}
