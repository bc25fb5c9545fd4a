//! The flags that sort, filter and group a report over boards, and its printing.

use std::io;

use anyhow::Context;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::cards::{Texture, TextureFilter};
use crate::cli::meter::Meter;
use crate::cli::support;
use crate::report::boards;
use crate::study::boards::{Report, View};

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "A report over boards")]
pub struct ViewArgs {
    /// Only boards like this, as in paired,two-tone or A-high,K-high,disconnected
    #[arg(long, visible_alias = "filter", value_name = "TEXTURES", value_parser = TextureFilter::parse)]
    only: Option<TextureFilter>,
    /// Give the means of the boards that are alike in this
    #[arg(long, value_name = "PART")]
    #[arg(value_parser = PossibleValuesParser::new(Texture::PARTS.map(|it| it.0)).map(part))]
    group_by: Option<usize>,
    /// Sort from the most down by bets, an action such as x, ev, equity, or a player's as in ev-ip
    #[arg(long, value_name = "KEY")]
    sort: Option<String>,
    /// Sort from the least up
    #[arg(long)]
    reverse: bool,
}

fn part(name: String) -> usize {
    Texture::PARTS.iter().take_while(|it| it.0 != name).count()
}

impl ViewArgs {
    /// The view of `report`, which loses the boards that it leaves out.
    pub fn view(&self, report: &mut Report) -> anyhow::Result<View> {
        let order = self.sort.as_ref().map(|name| report.order(name));
        let view = View {
            filter: self.only.clone().unwrap_or_default(),
            group_by: self.group_by,
            order: order.transpose().context("--sort")?.unwrap_or_default(),
            is_reversed: self.reverse,
        };
        report.keep(&view).context("--only")?;
        Ok(view)
    }
}

/// Shows how far `report` has come, of which so many rows were `known` at the start.
pub fn progress(meter: &mut Meter, report: &Report, known: usize) {
    let (done, all) = (report.done(), report.rows.len());
    let fraction = (done - known) as f64 / (all - known) as f64;
    meter.show_fraction(fraction, || format!(", {done} of {all} boards"));
}

pub fn print(report: &Report, view: &View, json: bool, csv: bool) -> io::Result<()> {
    match (json, csv) {
        (true, _) => support::print_json(&boards::json(report, view)),
        (_, true) => boards::sheet(report, view).write_csv(&mut io::stdout()),
        _ => support::print(boards::text(report, view)),
    }
}
