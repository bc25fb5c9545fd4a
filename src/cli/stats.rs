//! `railbird stats`.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::ensure;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::equity::meter::Meter;
use super::{Status, support};
use crate::stats::{Files, Outcome, PlayerStats, Tally};
use crate::store::Source;
use crate::text::{grouped, printable, quote};

/// How many players the table lists, unless they are asked for.
const LISTED: usize = 50;
const NAME_COLUMNS: usize = 24;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  railbird stats histories/ --player Pluribus
  railbird play --hands 500 --json | railbird stats -")]
pub struct Args {
    /// PHH histories (.phh, .phhs), event logs of play (.jsonl), folders of them, or - for
    /// standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Show and graph only this player; may be repeated
    #[arg(long = "player", short, value_name = "NAME")]
    players: Vec<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Json<'a> {
    hands: u64,
    decimals: u32,
    errors: u64,
    players: &'a [PlayerStats<'a>],
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let mut reading = Reading {
        meter: Meter::start(),
        pieces: 0,
        errors: 0,
    };
    let mut tally = Tally::default();
    for path in &args.files {
        reading.path(path, &mut tally);
    }
    reading.meter.clear();
    let errors = reading.errors;
    if reading.pieces == 0 {
        ensure!(
            errors > 0,
            "found no hands; give .phh, .phhs or .jsonl files"
        );
        return Ok(Status::BadInput);
    }

    let mut players = tally.players();
    let same = |a: &str, b: &str| a.to_lowercase() == b.to_lowercase();
    for wanted in &args.players {
        ensure!(
            players.iter().any(|player| same(player.name, wanted)),
            "no player {} in these hands; leave out --player to see the names",
            quote(wanted)
        );
    }
    let chosen = !args.players.is_empty();
    players.retain(|player| !chosen || args.players.iter().any(|name| same(player.name, name)));
    if args.json {
        support::print_json(&Json {
            hands: tally.hands(),
            decimals: tally.decimals(),
            errors,
            players: &players,
        })?;
    } else {
        write_report(&mut io::stdout().lock(), &tally, &players, chosen)?;
    }
    Ok(if errors > 0 {
        Status::BadInput
    } else {
        Status::Done
    })
}

/// Goes through files, reporting what is wrong with them as it is met.
struct Reading {
    meter: Meter,
    /// Hands of histories and lines of logs that were counted.
    pieces: u64,
    errors: u64,
}

impl Reading {
    fn path(&mut self, path: &Path, tally: &mut Tally) {
        if !path.is_dir() {
            return self.file(path, tally);
        }
        let unlisted = |path: &Path, error| format!("cannot list {}: {error}", path.display());
        match Files::under(path) {
            Ok(files) => files.for_each(|found| match found {
                Ok(file) => self.file(&file, tally),
                Err((folder, error)) => self.fail(unlisted(&folder, error)),
            }),
            Err(error) => self.fail(unlisted(path, error)),
        }
    }

    fn file(&mut self, path: &Path, tally: &mut Tally) {
        let Source { name, lines, .. } = match Source::open(path) {
            Ok(source) => source,
            Err(error) => return self.fail(error),
        };
        tally.read(lines, |outcome| match outcome {
            Outcome::Counted => {
                self.pieces += 1;
                let pieces = self.pieces;
                (self.meter).show(|| format!("{} records read, now in {name}", grouped(pieces)));
            }
            Outcome::Warning(cause) => {
                self.meter.clear();
                support::warn(format_args!("{name}: {cause}"));
            }
            Outcome::Error(cause) => self.fail(format_args!("{name}: {cause}")),
        });
    }

    fn fail(&mut self, message: impl Display) {
        self.errors += 1;
        self.meter.clear();
        support::report(message);
    }
}

/// `+1,204.50`, from units of the last of `decimals`.
fn money(units: i128, decimals: u32) -> String {
    let sign = ["-", "", "+"][(units.signum() + 1) as usize];
    let (size, one) = (units.abs(), 10i128.pow(decimals));
    let whole = grouped(size / one);
    match decimals as usize {
        0 => format!("{sign}{whole}"),
        places => format!("{sign}{whole}.{:0places$}", size % one),
    }
}

fn cells(player: &PlayerStats, decimals: u32) -> [String; 10] {
    let or_dash = |text: Option<String>| text.unwrap_or_else(|| "-".into());
    let mut name = printable(player.name);
    if name.width() > NAME_COLUMNS {
        name = name.chars().take(NAME_COLUMNS).collect();
        while name.width() >= NAME_COLUMNS {
            name.pop();
        }
        name.push('…');
    }
    let margin = player.interval.map(|[low, high]| (high - low) / 2.0);
    [
        name,
        grouped(player.hands),
        money(player.net, decimals),
        or_dash(player.bb_per_100.map(|rate| format!("{rate:+.1}"))),
        or_dash(margin.map(|margin| format!("±{margin:.1}"))),
        format!("{:.1}", player.vpip),
        format!("{:.1}", player.pfr),
        or_dash(player.aggression.map(|factor| format!("{factor:.1}"))),
        grouped(player.showdowns),
        grouped(player.showdowns_won),
    ]
}

fn write_report(
    out: &mut impl Write,
    tally: &Tally,
    players: &[PlayerStats],
    chosen: bool,
) -> io::Result<()> {
    let noun = if tally.hands() == 1 { "hand" } else { "hands" };
    writeln!(out, "{} {noun}\n", grouped(tally.hands()))?;
    let heading = [
        "Player", "Hands", "Net", "bb/100", "95%", "VPIP", "PFR", "AF", "SD", "Won",
    ];
    let listed = if chosen { players.len() } else { LISTED };
    let mut rows = vec![heading.map(String::from)];
    rows.extend(
        players
            .iter()
            .take(listed)
            .map(|p| cells(p, tally.decimals())),
    );
    let widths = rows.iter().fold([0; 10], |widths, row| {
        std::array::from_fn(|column| widths[column].max(row[column].width()))
    });
    for row in &rows {
        write!(out, "{}{:2$}", row[0], "", widths[0] - row[0].width())?;
        for (cell, width) in row.iter().zip(widths).skip(1) {
            write!(out, "  {cell:>width$}")?;
        }
        writeln!(out)?;
    }
    if players.len() > listed {
        let more = players.len() - listed;
        writeln!(out, "… and {more} with fewer hands; see --player or --json")?;
    }
    writeln!(
        out,
        "\nVPIP, PFR: % of hands with a preflop call or raise, and with a raise.\n\
         AF: postflop bets and raises for each call. SD: showdowns, and those won."
    )?;

    let graphed = if chosen { players.len() } else { 1 };
    for player in players.iter().take(graphed).filter(|p| p.curve.moves()) {
        writeln!(out, "\nWinnings of {:.80}", printable(player.name))?;
        let one = f64::from(10u32.pow(tally.decimals()));
        let label = |amount: f64| money((amount * one).round() as i128, tally.decimals());
        for line in player.curve.graph(64, 10, label) {
            writeln!(out, "{line}")?;
        }
    }
    Ok(())
}
