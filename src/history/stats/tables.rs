//! Figures as rows of text, for a terminal. Each table begins with its headings.

use unicode_width::UnicodeWidthStr;

use super::detail::{Group, Grouping};
use super::player::PlayerStats;
use crate::history::currency::Currency;
use crate::text::{grouped, printable};

const NAME_COLUMNS: usize = 24;

/// Rows of cells. The first column names the row, and the others are figures.
pub type Table = Vec<Vec<String>>;

/// `+1,204.50`, from units of the last of `decimals`.
pub fn money(units: i128, decimals: u32) -> String {
    let sign = ["-", "", "+"][(units.signum() + 1) as usize];
    let (size, one) = (units.abs(), 10i128.pow(decimals));
    let whole = grouped(size / one);
    match decimals as usize {
        0 => format!("{sign}{whole}"),
        places => format!("{sign}{whole}.{:0places$}", size % one),
    }
}

/// A player's name, harmless and short.
pub fn name(name: &str) -> String {
    let mut name = printable(name);
    if name.width() > NAME_COLUMNS {
        name = name.chars().take(NAME_COLUMNS).collect();
        while name.width() >= NAME_COLUMNS {
            name.pop();
        }
        name.push('…');
    }
    name
}

/// The player's name, with the currency if it is known.
pub fn title(player: &PlayerStats) -> String {
    match player.currency {
        Currency::Unstated => name(player.name),
        currency => format!("{}, in {currency}", name(player.name)),
    }
}

/// A figure to one decimal, or a dash if there is none.
pub fn tenths(figure: Option<f64>) -> String {
    figure.map_or("-".into(), |figure| format!("{figure:.1}"))
}

fn rate(blinds: Option<f64>) -> String {
    blinds.map_or("-".into(), |blinds| format!("{blinds:+.1}"))
}

fn headed<const N: usize>(headings: [&str; N], rows: impl Iterator<Item = [String; N]>) -> Table {
    [headings.map(String::from)]
        .into_iter()
        .chain(rows)
        .map(Vec::from)
        .collect()
}

/// The main figures of each of `players`.
pub fn players<'a>(players: impl Iterator<Item = &'a PlayerStats<'a>>) -> Table {
    let row = |player: &PlayerStats| {
        let margin = player.interval.map(|[low, high]| (high - low) / 2.0);
        [
            name(player.name),
            grouped(player.hands),
            money(player.net, player.decimals),
            rate(player.bb_per_100),
            margin.map_or("-".into(), |margin| format!("±{margin:.1}")),
            tenths(player.vpip),
            tenths(player.pfr),
            tenths(player.aggression),
            grouped(player.showdowns),
            grouped(player.showdowns_won),
        ]
    };
    let headings = [
        "Player", "Hands", "Net", "bb/100", "95%", "VPIP", "PFR", "AF", "SD", "Won",
    ];
    headed(headings, players.map(row))
}

/// The parts of a player's winnings.
pub fn winnings(player: &PlayerStats) -> Table {
    let rows = [
        ("All hands", player.net, rate(player.bb_per_100)),
        (
            "Without all-in luck",
            player.adjusted_net,
            rate(player.adjusted_bb_per_100),
        ),
        ("With a showdown", player.showdown_net, String::new()),
        ("Without a showdown", player.no_showdown_net, String::new()),
    ];
    let rows = rows.map(|(what, net, rate)| [what.into(), money(net, player.decimals), rate]);
    headed(["Winnings", "Net", "bb/100"], rows.into_iter())
}

/// The results of `groups`, which are a player's `by` that grouping.
pub fn groups(by: Grouping, groups: &[Group], decimals: u32) -> Table {
    let row = |group: &Group| {
        [
            group.name.clone(),
            grouped(group.hands),
            money(group.net, decimals),
            format!("{:+.1}", group.net_bb),
            rate(Some(group.bb_per_100)),
            rate(Some(group.adjusted_bb_per_100)),
            tenths(group.vpip),
            tenths(group.pfr),
        ]
    };
    let headings = [
        by.heading(),
        "Hands",
        "Net",
        "bb",
        "bb/100",
        "No luck",
        "VPIP",
        "PFR",
    ];
    headed(headings, groups.iter().map(row))
}

/// Each figure of a player's style that had a chance, beside the equilibrium's. One that differs from that by
/// more than two standard errors and a tenth of itself is marked high or low.
pub fn style(player: &PlayerStats) -> Table {
    let figures = player.figures().into_iter().filter_map(|figure| {
        let (percent, reference) = (figure.rate.percent()?, player.reference(figure.key));
        let chances = f64::from(figure.rate.chances);
        let verdict = reference.map_or("", |usual| {
            let luck = 2.0 * (usual.max(2.0) * (100.0 - usual).max(2.0) / chances).sqrt();
            match percent - usual {
                gap if gap.abs() <= luck.max(usual / 10.0).max(2.0) || chances < 20.0 => "",
                0.0.. => "high",
                _ => "low",
            }
        });
        Some([
            figure.description.to_owned(),
            format!("{percent:.1}"),
            grouped(figure.rate.times),
            grouped(figure.rate.chances),
            tenths(reference),
            verdict.to_owned(),
        ])
    });
    let reference = player.reference_seats().map_or("Equilibrium".into(), |it| {
        format!("Equilibrium, {it} seats")
    });
    headed(["Style", "%", "Times", "Chances", &reference, ""], figures)
}

/// The rows with their columns lined up.
pub fn lines(table: &[Vec<String>]) -> Vec<String> {
    let width = |column: usize| {
        table
            .iter()
            .map(|row| row[column].width())
            .max()
            .unwrap_or(0)
    };
    let widths: Vec<usize> = (0..table.first().map_or(0, Vec::len)).map(width).collect();
    let line = |row: &Vec<String>| {
        let mut line = format!("{}{:2$}", row[0], "", widths[0] - row[0].width());
        for (cell, width) in row.iter().zip(&widths).skip(1) {
            line += &format!("  {:1$}{cell}", "", width - cell.width());
        }
        line.trim_end().to_owned()
    };
    table.iter().map(line).collect()
}
