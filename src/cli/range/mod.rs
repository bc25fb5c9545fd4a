//! `railbird range`.

pub mod grid;

use serde_json::json;

use super::equity::deal::NotationArg;
use super::{Status, support};
use crate::cards::{HandClass, Range};
use crate::study::parse_range;
use crate::text::joined;
use grid::Square;

#[derive(Debug, clap::Args)]
#[command(after_help = "Example: railbird range '77+, ATs+, KQs, AJo+:0.5'")]
pub struct Args {
    /// The range, such as "QQ+,AKs", "A5s-A2s:0.5", "15%" or "btn-open"
    #[arg(required = true)]
    text: Vec<String>,
    /// Also list every combo with its weight
    #[arg(long)]
    list: bool,
    #[command(flatten)]
    notation: NotationArg,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let parsed = parse_range(&args.text.join(" "), args.notation.get())?;
    parsed.warnings.iter().for_each(support::warn);
    let range = parsed.range;
    let combos = tidy(range.combos());
    let percent = range.percent();
    let listed = || {
        let weighted = HandClass::all().flat_map(HandClass::combos);
        weighted
            .map(|combo| (combo.to_string(), range.weight(combo)))
            .filter(|&(_, weight)| weight > 0.0)
    };

    if args.json {
        let mut object = json!({"combos": combos, "range": range.to_string()});
        if args.list {
            object["weights"] = listed().collect();
        }
        support::print_json(&object)?;
        return Ok(Status::Done);
    }
    let noun = if combos == 1.0 { "combo" } else { "combos" };
    let size = format!("{combos} {noun}, {percent:.2}% of all hands");
    support::print(format!("{range}\n{size}\n"))?;
    grid::print(|class| square(class, range.share(class)))?;
    if HandClass::all().any(|class| !matches!(range.share(class), 0.0 | 1.0)) {
        support::print("\nA percentage is the part of that hand in the range.")?;
    }
    let with_weight = |(combo, weight)| format!("{combo} {weight}");
    let list = match args.list {
        true => joined(listed().map(with_weight), "\n"),
        false => expansion(&range),
    };
    support::print(format!("\n{list}"))?;
    Ok(Status::Done)
}

/// Every starting hand of the range by name, in lines that fit 80 columns.
fn expansion(range: &Range) -> String {
    let classes = HandClass::all().filter(|&class| range.share(class) > 0.0);
    let part = |class| Range::from_fn(|c| range.weight(c) * f64::from(c.class() == class));
    textwrap::fill(&joined(classes.map(part), " ").replace(',', " "), 80)
}

/// A hand that is in the range whole by its name, one that is partly in by that part.
pub fn square(class: HandClass, share: f64) -> Square {
    let text = match share {
        0.0 => ".  ".into(),
        1.0 => format!("{class:<3} "),
        _ => format!("{:.0}% ", (share * 100.0).clamp(1.0, 99.0)),
    };
    Square {
        text,
        fill: (share > 0.0).then_some(share),
    }
}

/// A sum of weights without the noise of adding them up: twelve significant digits.
fn tidy(sum: f64) -> f64 {
    format!("{sum:.11e}").parse().unwrap_or(sum)
}
