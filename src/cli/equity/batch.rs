//! `railbird equity --batch`: a result for each row of a file, as soon as it is known.

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::atomic::Ordering;

use anyhow::{Context, anyhow, ensure};

use super::deal::{self, DealArgs};
use super::meter::{Meter, solve};
use super::show;
use crate::cli::{Status, support};
use crate::equity::Budget;
use crate::store::{Row, Sheet, Source};
use crate::study::Deal;
use crate::text::quote;

pub fn run(path: &Path, args: &DealArgs, budget: Budget, json: bool) -> anyhow::Result<Status> {
    let waiting = support::end_while_waiting()?;
    let interrupted = support::catch_interrupts()?;

    let source = Source::open(path)?;
    let (name, size) = (&source.name, source.size);
    let mut sheet = Sheet::open(source.lines).with_context(|| name.clone())?;
    for column in sheet.ignored_columns().iter().take(8) {
        support::warn(format_args!("{name}: ignoring column {}", quote(column)));
    }
    if !json {
        print_csv(&show::csv_header())?;
    }
    // Rows that appear on a terminal are their own sign of life.
    let mut meter = (!io::stdout().is_terminal()).then(Meter::start);
    let (mut rows, mut bad) = (0u64, 0u64);
    let mut met_unnamed = false;
    while let Some(row) = sheet.next_row().with_context(|| name.clone())? {
        waiting.store(false, Ordering::SeqCst);
        rows += 1;
        let line = row.line;
        let unnamed = row
            .cells
            .iter()
            .map(|cells| &cells.unnamed)
            .find(|cell| !cell.is_empty());
        let ignored = unnamed
            .filter(|_| !std::mem::replace(&mut met_unnamed, true))
            .map(|cell| {
                format!(
                    "ignoring {}, and all else in columns with no name",
                    quote(cell)
                )
            });
        let solved = read_deal(row, args).and_then(|(deal, warnings)| {
            let spilled = (sheet.has_commas() && (1..3).contains(&deal.board.len())).then(|| {
                "the board is less than a flop; put quotes around a cell that has commas".to_owned()
            });
            for warning in warnings.iter().chain(&ignored).chain(&spilled) {
                meter.iter_mut().for_each(Meter::clear);
                support::warn(format_args!("{name}, line {line}: {warning}"));
            }
            let report = solve(&deal.query(), &budget, &interrupted)?;
            Ok((deal, report))
        });
        match solved {
            Ok((deal, report)) if json => {
                let mut result = show::json(&deal, &report);
                result["spot"] = rows.into();
                support::print_json(&result)?;
            }
            Ok((deal, report)) => print_csv(&show::csv_row(rows, &deal, &report))?,
            Err(error) => {
                bad += 1;
                meter.iter_mut().for_each(Meter::clear);
                support::report(format_args!("{name}, line {line}: {error:#}"));
            }
        }
        waiting.store(true, Ordering::SeqCst);
        if interrupted.is_cancelled() {
            drop(meter);
            support::note(format_args!(
                "interrupted; no row after line {line} was run"
            ));
            return Ok(Status::Interrupted);
        }
        let read = size.map(|size| (sheet.bytes_read() as f64 / size as f64).min(1.0));
        match (&mut meter, read) {
            (Some(meter), Some(part)) => meter.show_fraction(part, || format!("; {rows} spots")),
            (Some(meter), None) => meter.show(|| format!("{rows} spots done")),
            (None, _) => {}
        }
    }
    drop(meter);
    if rows == 0 {
        support::warn(format_args!("{name}: no spots under the header"));
    }
    if bad > 0 {
        support::note(format_args!(
            "{bad} of {rows} spots had the errors above; the others are done"
        ));
        return Ok(Status::BadInput);
    }
    Ok(Status::Done)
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

/// Writes through a buffer, as the `csv` crate's own error would hide that a pipe was closed.
fn print_csv(cells: &[String]) -> anyhow::Result<()> {
    let mut row = csv::Writer::from_writer(Vec::new());
    row.write_record(cells)?;
    Ok(io::stdout().write_all(&row.into_inner()?)?)
}
