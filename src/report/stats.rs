//! Players' results and style, as tables and as JSON.

use ratatui::style::Style;
use serde::Serialize;
use serde_json::{Map, Value};
use unicode_width::UnicodeWidthStr;

use super::{Graph, Table, left, right};
use crate::game::Unit;
use crate::history::Currency;
use crate::history::stats::{Group, Grouping, Habit, PlayerStats, Returns};
use crate::text::{cell, counted, grouped, printable};

const NAME_COLUMNS: usize = 24;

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
fn tenths(figure: Option<f64>) -> String {
    figure.map_or("-".into(), |figure| format!("{figure:.1}"))
}

fn rate(blinds: Option<f64>) -> String {
    blinds.map_or("-".into(), |blinds| format!("{blinds:+.1}"))
}

/// What a chip of the player's figures is worth.
pub fn unit(player: &PlayerStats) -> Unit {
    Unit(player.decimals)
}

/// The main figures of each of `players`, with their currencies if those differ.
pub fn players(players: &[PlayerStats]) -> Table {
    let row = |player: &PlayerStats| {
        let margin = player.interval.map(|[low, high]| (high - low) / 2.0);
        [
            name(player.name),
            grouped(player.hands),
            unit(player).signed(player.net),
            player.currency.name().to_owned(),
            rate(player.bb_per_100),
            margin.map_or("-".into(), |margin| format!("±{margin:.1}")),
            tenths(player.vpip),
            tenths(player.pfr),
            tenths(player.aggression),
            grouped(player.showdowns),
            grouped(player.showdowns_won),
        ]
    };
    let is_mixed = players.iter().any(|it| it.currency != players[0].currency);
    let currency = right("In").only_if(is_mixed);
    let first = [left("Player"), right("Hands"), right("Net"), currency];
    let rest = ["bb/100", "95%", "VPIP", "PFR", "AF", "SD", "Won"].map(right);
    Table::of(first.into_iter().chain(rest), Vec::new()).with_rows(players.iter().map(row))
}

pub fn winnings(player: &PlayerStats) -> Table {
    let without_luck = rate(player.adjusted_bb_per_100);
    let rows = [
        ("All hands", player.net, rate(player.bb_per_100)),
        ("Without all-in luck", player.adjusted_net, without_luck),
        ("With a showdown", player.showdown_net, String::new()),
        ("Without a showdown", player.no_showdown_net, String::new()),
    ];
    let rows = rows.map(|(what, net, rate)| [what.into(), unit(player).signed(net), rate]);
    Table::new(["Winnings", "Net", "bb/100"]).with_rows(rows)
}

pub fn groups(player: &PlayerStats, by: Grouping) -> Table {
    let rows = player.groups(by).into_iter().map(|group| {
        [
            group.name,
            grouped(group.hands),
            unit(player).signed(group.net),
            format!("{:+.1}", group.net_bb),
            rate(Some(group.bb_per_100)),
            rate(Some(group.adjusted_bb_per_100)),
            tenths(group.vpip),
            tenths(group.pfr),
        ]
    });
    let figures = ["Hands", "Net", "bb", "bb/100", "No luck", "VPIP", "PFR"];
    Table::new([by.heading()].into_iter().chain(figures)).with_rows(rows)
}

/// The habits of `players` beside the equilibrium's, in tables that each fit a terminal.
pub fn habits(players: &[PlayerStats]) -> [Table; 6] {
    use Habit::*;
    let parts = [
        ("Raises first in", FirstInEarly, FoldAfterLimp),
        ("Later", ThreeBet, AllIn),
        ("Before the flop", Steal, FoldToFourBet),
        ("Check-raises", CheckRaiseFlop, FoldToCheckRaise),
        ("Turn", BarrelTurn, FoldToBetTurn),
        ("River", BarrelRiver, FoldToBetRiver),
    ];
    parts.map(|(title, first, last)| {
        let part = first as usize..=last as usize;
        let habits = Habit::ALL[part.clone()].iter();
        let mut table = Table::new([title].into_iter().chain(habits.clone().map(|it| it.2)));
        for player in players {
            let rates = player.style.0[part.clone()].iter();
            let rates = rates.map(|it| tenths(it.percent()));
            table.push([name(player.name)].into_iter().chain(rates));
        }
        let usual = habits.map(|it| tenths(players[0].reference(it.1)));
        table.with_rows([["(equilibrium)".to_owned()].into_iter().chain(usual)])
    })
}

/// Each figure of a player's style that had a chance, beside the equilibrium's. One that differs from that by
/// more than two standard errors and a tenth of itself is marked high or low.
pub fn style(player: &PlayerStats) -> Table {
    let figures = player.figures().into_iter().filter_map(|figure| {
        let (percent, reference) = (figure.rate.percent()?, player.reference(figure.key));
        let chances = f64::from(figure.rate.chances);
        let remark = reference.map_or("", |usual| {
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
            remark.to_owned(),
        ])
    });
    let reference = match player.reference_seats() {
        Some(seats) => format!("Equilibrium, {seats} seats"),
        None => "Equilibrium".to_owned(),
    };
    Table::new(["Style", "%", "Times", "Chances", &reference, ""]).with_rows(figures)
}

/// What the tournaments of each currency add up to.
pub fn returns(all: &[Returns]) -> Table {
    let rows = all.iter().map(|it| {
        let in_the_money = 100.0 * it.in_the_money as f64 / it.played as f64;
        [
            it.currency.name().to_owned(),
            grouped(it.played as u64),
            money(it.buy_ins),
            money(it.prizes),
            money(it.bounties),
            Unit::CENT.signed(it.net),
            it.roi.map_or("-".into(), |roi| format!("{roi:+.1}%")),
            format!("{} ({in_the_money:.0}%)", it.in_the_money),
        ]
    });
    let headings = "Tournaments,Played,Buy-ins,Prizes,Bounties,Net,ROI,In the money";
    Table::new(headings.split(',')).with_rows(rows)
}

fn money(cents: i128) -> String {
    Unit::CENT.signed(cents).replace('+', "")
}

/// Each tournament, for a terminal or, if it `is_csv`, for a spreadsheet.
pub fn tournaments(all: &[Returns], is_csv: bool) -> Table {
    let headings = match is_csv {
        true => "day,site,tournament,currency,place,entrants,buy_in,prize,bounties,net",
        false => "Day,Site,Tournament,In,Place,Of,Buy-in,Prize,Bounties,Net",
    };
    let amount = |cents| match is_csv {
        true => csv_amount(Unit::CENT, cents),
        false => money(cents),
    };
    let mut table = Table::new(headings.split(','));
    for returns in all {
        for it in &returns.results {
            let day = it.started.map_or(String::new(), |it| it.date().to_string());
            let entrants = it.entrants.map_or(String::new(), |it| it.to_string());
            let (currency, place) = (returns.currency.name().into(), it.place.to_string());
            let mut row = vec![day, cell(&it.site), cell(&it.id), currency, place, entrants];
            row.extend([it.buy_in, it.prize, it.bounties, it.net].map(amount));
            table.push(row);
        }
    }
    table.left(1).left(2).left(3)
}

/// The running net of some tournaments in the style `curve`, with zero in `line`.
pub fn returns_graph(returns: &Returns, curve: Style, line: Style) -> Graph {
    let end = format!("tournament {}", grouped(returns.played as u64));
    Graph::winnings(&[(&returns.curve().totals, curve)], end, Unit::CENT, line)
}

/// What to say of so many tournaments whose result is not known.
pub fn without_result(count: usize) -> String {
    format!(
        "Left out for want of a buy-in or a place, or for mixed currencies: {}. Add their summaries.",
        counted(count, "tournament")
    )
}

/// An amount with no mark that a spreadsheet might misread.
fn csv_amount(unit: Unit, net: i128) -> String {
    unit.signed(net).replace(['+', ','], "")
}

fn csv_figure(figure: Option<f64>) -> String {
    figure.map_or(String::new(), |it| format!("{it:.2}"))
}

/// A row for each player, for a spreadsheet.
pub fn players_csv(players: &[PlayerStats]) -> Table {
    const HEADINGS: &str = "player,currency,hands,net,adjusted_net,showdown_net,no_showdown_net,\
        bb_per_100,adjusted_bb_per_100,std_error,aggression";
    let keys = players.iter().take(1).flat_map(PlayerStats::figures);
    let keys = keys.flat_map(|figure| [figure.key.to_owned(), format!("{}_chances", figure.key)]);
    let mut table = Table::new(HEADINGS.split(',').map(String::from).chain(keys));
    for it in players {
        let mut row = vec![cell(it.name), it.currency.name().into()];
        row.push(it.hands.to_string());
        let nets = [it.net, it.adjusted_net, it.showdown_net, it.no_showdown_net];
        row.extend(nets.map(|net| csv_amount(unit(it), net)));
        row.extend([it.bb_per_100, it.adjusted_bb_per_100, it.std_error].map(csv_figure));
        row.push(csv_figure(it.aggression));
        for rate in it.figures().into_iter().map(|figure| figure.rate) {
            row.extend([csv_figure(rate.percent()), rate.chances.to_string()]);
        }
        table.push(row);
    }
    table
}

/// A row for each group of each player, for a spreadsheet.
pub fn groups_csv(players: &[PlayerStats], by: Grouping) -> Table {
    let key = by.heading().to_lowercase().replace(' ', "_");
    let headings =
        format!("player,currency,{key},hands,net,net_bb,bb_per_100,adjusted_bb_per_100,vpip,pfr");
    let mut table = Table::new(headings.split(','));
    for player in players {
        for it in player.groups(by) {
            let mut row = vec![cell(player.name), player.currency.name().into(), it.name];
            row.extend([it.hands.to_string(), csv_amount(unit(player), it.net)]);
            let rates = [it.net_bb, it.bb_per_100, it.adjusted_bb_per_100].map(Some);
            row.extend(rates.into_iter().chain([it.vpip, it.pfr]).map(csv_figure));
            table.push(row);
        }
    }
    table
}

/// The object of `stats`. A net may be too large for a JSON [`Value`].
#[derive(Serialize)]
pub struct StatsJson<'a> {
    pub hands: u64,
    pub decimals: u32,
    pub errors: u64,
    pub players: Vec<PlayerJson<'a>>,
    pub tournaments: Vec<Returns>,
    pub tournaments_without_result: usize,
}

#[derive(Serialize)]
pub struct PlayerJson<'a> {
    #[serde(flatten)]
    figures: &'a PlayerStats<'a>,
    #[serde(flatten)]
    detail: Option<DetailJson>,
}

#[derive(Serialize)]
struct DetailJson {
    equilibrium: Map<String, Value>,
    by_position: Vec<Group>,
    by_hand: Vec<Group>,
    by_stakes: Vec<Group>,
    by_day: Vec<Group>,
    by_depth: Vec<Group>,
}

impl<'a> From<&'a PlayerStats<'a>> for PlayerJson<'a> {
    fn from(figures: &'a PlayerStats<'a>) -> PlayerJson<'a> {
        let detail = figures.detail().map(|_| {
            let keys = figures.figures().into_iter().map(|figure| figure.key);
            let usual = keys.map(|key| (key.to_owned(), figures.reference(key).into()));
            let seats = ("seats".to_owned(), figures.reference_seats().into());
            DetailJson {
                equilibrium: [seats].into_iter().chain(usual).collect(),
                by_position: figures.groups(Grouping::Position),
                by_hand: figures.groups(Grouping::Hand),
                by_stakes: figures.groups(Grouping::Stakes),
                by_day: figures.groups(Grouping::Day),
                by_depth: figures.groups(Grouping::Depth),
            }
        });
        PlayerJson { figures, detail }
    }
}
