//! `railbird equity --batch`: a result for each row of a file, as soon as it is known.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use anyhow::{Context, anyhow, ensure};

use super::deal::{self, DealArgs};
use crate::cli::batch::Batch;
use crate::cli::meter::{Meter, solve};
use crate::cli::support::{self, Status, warn};
use crate::equity::Budget;
use crate::report::{equity, write_csv_row};
use crate::store::{Row, Sheet, Source};
use crate::study::Deal;
use crate::text::quote;

pub fn run(path: &Path, args: &DealArgs, budget: Budget, json: bool) -> anyhow::Result<Status> {
    let mut batch = Batch::start()?;
    let Source { name, size, lines } = Source::open(path)?;
    let mut sheet = Sheet::open(lines).with_context(|| name.clone())?;
    for column in sheet.ignored_columns().iter().take(8) {
        warn(format_args!("{name}: ignoring column {}", quote(column)));
    }
    if !json {
        write_csv_row(&mut io::stdout(), equity::csv_header())?;
    }
    // Rows that appear on a terminal are their own sign of life.
    let mut meter = (!io::stdout().is_terminal()).then(Meter::start);
    let (interrupted, mut met_unnamed) = (batch.interrupted.clone(), false);
    while let Some(row) = sheet.next_row().with_context(|| name.clone())? {
        let (line, place) = (row.line, format!("{name}, line {}", row.line));
        if let Ok(cells) = &row.cells
            && !cells.unnamed.is_empty()
            && !std::mem::replace(&mut met_unnamed, true)
        {
            let cell = quote(&cells.unnamed);
            warn(format_args!(
                "{place}: ignoring {cell}, and all else in columns with no name"
            ));
        }
        batch.spot(&place, |number, out| {
            let (deal, mut warnings) = read_deal(row, args)?;
            if sheet.has_commas() && (1..3).contains(&deal.board.len()) {
                let advice = "put quotes around a cell that has commas";
                warnings.push(format!("the board is less than a flop; {advice}"));
            }
            (warnings.iter()).for_each(|it| warn(format_args!("{place}: {it}")));
            let report = solve(&deal.query(), &budget, &interrupted)?;
            if !json {
                return Ok(write_csv_row(out, equity::csv_row(number, &deal, &report))?);
            }
            let mut result = equity::json(&deal, &report);
            result["spot"] = number.into();
            Ok(writeln!(out, "{result}")?)
        })?;
        if interrupted.is_cancelled() {
            let how_far = format!("; no row after line {line} was run");
            return Ok(support::interrupted(how_far));
        }
        let read = size.map(|size| (sheet.bytes_read() as f64 / size as f64).min(1.0));
        match (&mut meter, read, batch.count) {
            (Some(meter), Some(it), rows) => meter.show_fraction(it, || format!("; {rows} spots")),
            (Some(meter), None, rows) => meter.show(|| format!("{rows} spots done")),
            (None, ..) => {}
        }
    }
    if batch.count == 0 {
        warn(format_args!("{name}: no spots under the header"));
    }
    Ok(batch.finish())
}

fn read_deal(row: Row, args: &DealArgs) -> anyhow::Result<(Deal, Vec<String>)> {
    let cells = row.cells.map_err(anyhow::Error::msg)?;
    ensure!(
        !cells.players.is_empty(),
        "players: the cell is empty; write the likes of AhKh|QQ+"
    );
    let opponents = match cells.opponents.as_str() {
        "" => args.opponents,
        // Data frames write a column of whole numbers that has gaps as 2.0.
        text => (text.strip_suffix(".0").unwrap_or(text).parse())
            .map_err(|_| anyhow!("opponents: {} is not a whole number", quote(text)))?,
    };
    let players: Vec<&str> = cells.players.split('|').collect();
    ensure!(
        players.len() > 1 || opponents > 0,
        "players: {} is one player; separate 2 to 10 with bars, as in AhKh|QQ+, and quote the cell if it has commas",
        quote(&cells.players)
    );
    let notation = args.notation.get();
    deal::read(&players, opponents, [&cells.board, &cells.dead], notation)
}
