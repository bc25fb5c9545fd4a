//! The figures of `stats` for a spreadsheet.

use std::io::{self, Write};

use crate::history::stats::{Grouping, PlayerStats, tables};
use crate::text::cell;

const PLAYER: [&str; 11] = [
    "player",
    "currency",
    "hands",
    "net",
    "adjusted_net",
    "showdown_net",
    "no_showdown_net",
    "bb_per_100",
    "adjusted_bb_per_100",
    "std_error",
    "aggression",
];
const GROUP: [&str; 7] = [
    "hands",
    "net",
    "net_bb",
    "bb_per_100",
    "adjusted_bb_per_100",
    "vpip",
    "pfr",
];

/// An amount as the table shows it, with no mark that a spreadsheet might misread.
fn amount(units: i128, decimals: u32) -> String {
    tables::money(units, decimals).replace(['+', ','], "")
}

fn figure(figure: impl Into<Option<f64>>) -> String {
    figure.into().map_or(String::new(), |it| format!("{it:.2}"))
}

fn write_row<T: AsRef<[u8]>>(
    out: &mut impl Write,
    cells: impl IntoIterator<Item = T>,
) -> io::Result<()> {
    let mut row = csv::Writer::from_writer(Vec::new());
    row.write_record(cells)?;
    out.write_all(&row.into_inner().map_err(|error| error.into_error())?)
}

pub fn write_players(out: &mut impl Write, players: &[PlayerStats]) -> io::Result<()> {
    let keys = players.iter().take(1).flat_map(PlayerStats::figures);
    let keys = keys.flat_map(|figure| [figure.key.to_owned(), format!("{}_chances", figure.key)]);
    write_row(out, PLAYER.map(String::from).into_iter().chain(keys))?;
    for player in players {
        let who = [
            cell(player.name),
            player.currency.name().to_owned(),
            player.hands.to_string(),
        ];
        let nets = [
            player.net,
            player.adjusted_net,
            player.showdown_net,
            player.no_showdown_net,
        ];
        let rates = [
            player.bb_per_100,
            player.adjusted_bb_per_100,
            player.std_error,
            player.aggression,
        ];
        let style = player.figures().into_iter();
        let style = style.flat_map(|it| [figure(it.rate.percent()), it.rate.chances.to_string()]);
        let nets = nets.map(|net| amount(net, player.decimals));
        write_row(
            out,
            who.into_iter()
                .chain(nets)
                .chain(rates.map(figure))
                .chain(style),
        )?;
    }
    Ok(())
}

pub fn write_groups(out: &mut impl Write, players: &[PlayerStats], by: Grouping) -> io::Result<()> {
    let heading = by.heading().to_lowercase().replace(' ', "_");
    write_row(
        out,
        ["player", "currency", &heading].into_iter().chain(GROUP),
    )?;
    for player in players {
        for group in player.groups(by) {
            let figures = [
                Some(group.net_bb),
                Some(group.bb_per_100),
                Some(group.adjusted_bb_per_100),
                group.vpip,
                group.pfr,
            ];
            let (hands, net) = (group.hands.to_string(), amount(group.net, player.decimals));
            let first = [
                cell(player.name),
                player.currency.name().to_owned(),
                group.name,
                hands,
                net,
            ];
            write_row(out, first.into_iter().chain(figures.map(figure)))?;
        }
    }
    Ok(())
}
