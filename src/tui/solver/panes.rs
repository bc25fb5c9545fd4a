//! The views of one player's hands at a node.

use ratatui::text::Span;

use super::browser::{Browser, Pane};
use super::mixes;
use crate::cards::{Card, HandClass, Rank, Suit};
use crate::game::Trait;
use crate::report::{Cells, Column, Table, fill, left, right};
use crate::solver::{Next, Node, SolvedHand};
use crate::study::solution::{Mix, by_class, by_trait, money};
use crate::tui::canvas::{BOLD, Canvas, FILL, PLAIN, length};
use crate::tui::theme::{Colour, Theme};
use crate::tui::widgets::cards::{self, Face, Size};
use crate::tui::widgets::cursor::Targets;
use crate::tui::widgets::grid::{Cell, HeatScale, grid};
use crate::tui::widgets::{combos, percent};

/// The 13×13 grid, coloured by each starting hand's mix of actions, EV or equity.
pub fn hands_grid(canvas: Canvas, browser: &Browser, node: &Node) -> Targets<HandClass> {
    let (theme, mixes) = (canvas.theme, by_class(node, browser.side));
    // A prize is far more than a pot, so there the hands are compared with the worst of them.
    let evs = mixes.iter().flatten().map(|mix| mix.ev);
    let worst = evs.fold(f64::MAX, f64::min);
    let (zero, pot) = (node.pot_in_prizes).map_or((0.0, node.pot as f64), |pot| (worst, pot));
    let heat = |mix: &Mix| match browser.pane {
        Pane::Ev => (100.0 * (mix.ev - zero) / pot).round() + 0.0,
        _ => mix.equity,
    };
    let scale = HeatScale::spanning(mixes.iter().flatten().map(heat));
    let share = |class: HandClass| {
        (mixes[class.index()].as_ref()).map_or(0.0, |mix| mix.combos / class.combo_count() as f64)
    };
    let fullest = HandClass::all().map(share).fold(0.0, f64::max);
    grid(canvas, |class| {
        let mut cell = match &mixes[class.index()] {
            None if theme == Theme::Mono => Cell {
                figure: "· ".to_owned(),
                figure_first: true,
                ..Cell::plain(PLAIN)
            },
            None => Cell::plain(theme.muted()),
            Some(mix) if matches!(browser.pane, Pane::Ev | Pane::Equity) => Cell {
                figure_first: true,
                ..Cell::heat(theme, heat(mix), scale)
            },
            Some(mix) if mix.frequencies.is_empty() => Cell::weight(theme, share(class)),
            Some(mix) => strategy_cell(theme, node, &mix.frequencies, share(class) / fullest),
        };
        if class == browser.hand {
            (cell.mark, cell.style) = ('◀', cell.style.bold());
        }
        cell
    })
}

/// A hand that plays with these `frequencies`, and comes here `reach` times as often as the commonest.
fn strategy_cell(theme: Theme, node: &Node, frequencies: &[f64], reach: f64) -> Cell {
    let actions = || frequencies.iter().copied().enumerate();
    let (main, most) = (actions().max_by(|a, b| a.1.total_cmp(&b.1))).unwrap_or_default();
    Cell {
        stripes: (actions().map(|(at, share)| (share, mixes::style(theme, node, at)))).collect(),
        figure: format!("{most:.0}"),
        mark: match theme {
            Theme::Mono => "¹²³⁴⁵⁶⁷⁸⁹".chars().nth(main).unwrap_or('⁺'),
            // A low block marks a hand that is here less than half as much as others.
            _ => "▁▂▃".chars().nth((6.0 * reach) as usize).unwrap_or(' '),
        },
        ..Cell::plain(PLAIN)
    }
}

/// The cards that may come.
pub fn deck(canvas: Canvas, browser: &Browser) -> Targets<Card> {
    let size = match canvas.width() >= Size::SMALL.span(13) {
        true => Size::SMALL,
        false => Size::CHIP,
    };
    let pitch = size.1 + i32::from(canvas.height() >= 4 * size.1 + 6);
    let middle = canvas.centred(canvas.width(), 4 * pitch + 2);
    let advice = "Type a card, click one, or use the arrows and Enter.";
    middle.centre(canvas.theme.dim(advice));
    let deck = middle.below(2).centred(size.span(13) + 1, 4 * pitch);
    let mut targets = Targets::default();
    for (row, suit) in (0..).zip(Suit::ALL.into_iter().rev()) {
        for (column, rank) in (0..).zip(Rank::ALL.into_iter().rev()) {
            let (card, x, y) = (Card::new(rank, suit), column * (size.0 + 1), row * pitch);
            if !browser.node.board.contains(&card) {
                cards::draw(deck.part(x, y, size.0, size.1), Face::Up(card));
                targets.add(deck.part(x, y, size.0, size.1), card);
            }
            if card == browser.card {
                deck.put(x + size.0, y, "◀", canvas.theme.accent());
            }
        }
    }
    targets
}

fn combos_of(browser: &Browser) -> impl Iterator<Item = &SolvedHand> {
    let hands = &browser.node.players[browser.side.index()].hands;
    (hands.iter().rev()).filter(|hand| hand.combo.class() == browser.hand)
}

pub fn ev(browser: &Browser, ev: impl Into<Option<f64>>) -> String {
    money(ev, &browser.node, browser.decimals)
}

/// The hand under the cursor in a line.
pub fn hand_title(browser: &Browser) -> String {
    let hand = browser.hand;
    match &by_class(&browser.node, browser.side)[hand.index()] {
        Some(mix) => {
            let (count, equity, ev) = (combos(mix.combos), mix.equity, ev(browser, mix.ev));
            format!("{hand}: {count} combos, equity {equity:.1}%, EV {ev}")
        }
        None if combos_of(browser).next().is_some() => format!("{hand} does not come here"),
        None => format!("{hand} is not in the range"),
    }
}

/// Each combo of that hand with its mix and EV, in columns.
pub fn combo_bars(canvas: Canvas, browser: &Browser) {
    let (rows, count) = (canvas.height().max(1), combos_of(browser).count() as i32);
    let pitch = (canvas.width() + 2) / ((count + rows - 1) / rows).max(2);
    for (at, hand) in (0..).zip(combos_of(browser)) {
        let row = canvas.part(at / rows * pitch, at % rows, pitch - 2, 1);
        let [combo, mix, value] = row.columns([length(6), FILL, length(7)]);
        combo.line(cards::inline(canvas.theme, hand.combo.cards()));
        mixes::bar(mix, &browser.node, &hand.frequencies);
        if hand.frequencies.is_empty() {
            mix.line(canvas.theme.dim(format!("{:.2}", hand.weight)));
        }
        value.right(ev(browser, hand.ev));
    }
}

/// A column for each action of the player on show, headed by its word and a `suffix`.
fn action_columns(theme: Theme, browser: &Browser, suffix: &str) -> Vec<Column> {
    let node = &browser.node;
    let column = |at: usize| {
        let heading = format!("{:>4}{suffix}", node.actions[at].word);
        right(Span::styled(heading, mixes::style(theme, node, at)))
    };
    match node.next == Next::Action(browser.side) {
        true => (0..node.actions.len()).map(column).collect(),
        false => Vec::new(),
    }
}

fn frequency(percent: f64) -> Span<'static> {
    let style = if percent >= 50.0 { BOLD } else { PLAIN };
    Span::styled(format!("{percent:.0}%"), style)
}

/// Each combo of the hand under the cursor: each action's frequency and EV, and its own figures where there is room.
pub fn combo_table(canvas: Canvas, browser: &Browser) {
    let theme = canvas.theme;
    let table = |is_whole: bool| {
        let row = |hand: &SolvedHand| {
            let combo = cards::inline(theme, hand.combo.cards());
            let weight = format!("{:.2}", hand.weight);
            let mut row = cells![combo, weight, percent(hand.equity), ev(browser, hand.ev)];
            for (at, &percent) in hand.frequencies.iter().enumerate() {
                let ev = format!(" {:>5}", ev(browser, hand.action_evs.get(at).copied()));
                row.push(spans![frequency(percent), theme.dim(ev)]);
            }
            row
        };
        let mut columns = vec![left("")];
        columns.extend(["weight", "equity", "EV"].map(|it| right(it).only_if(is_whole)));
        columns.extend(action_columns(theme, browser, ", EV"));
        Table::of(columns, combos_of(browser).map(row).collect())
    };
    let wide = Some(table(true)).filter(|table| canvas.fits(table));
    canvas.table(&wide.unwrap_or_else(|| table(false)));
}

/// How each made hand and draw plays. Returns the first row that it could scroll to.
pub fn made_hands(canvas: Canvas, browser: &Browser) -> usize {
    let (theme, traits) = (canvas.theme, by_trait(&browser.node, browser.side));
    let room = (canvas.height() - 1).max(1) as usize;
    let first = browser.scroll.min(traits.len().saturating_sub(room));
    let row = |(kind, mix): &(Trait, Mix)| {
        let name = match kind {
            Trait::Draw(_) => theme.tint(Colour::GOOD, kind),
            Trait::Made(_) => kind.to_string().into(),
        };
        let (chance, equity) = (percent(mix.chance), percent(mix.equity));
        let mut row = cells![name, chance, equity, ev(browser, mix.ev)];
        row.extend(mix.frequencies.iter().map(|&it| frequency(it).into()));
        row
    };
    let rows: Vec<Cells> = traits[first..].iter().map(row).collect();
    let more = (rows.len() > room).then_some("↓ for more");
    let more = left(Span::styled(more.unwrap_or(""), theme.accent())).width(16);
    let figures = [more, right("range"), right("equity"), right("EV")];
    // Where the actions' figures have no room, their bar alone has to tell.
    let actions = action_columns(theme, browser, "");
    let mut table = Table::of([&figures[..], &actions].concat(), rows);
    let fits = canvas.fits(&table);
    let actions = actions.into_iter().map(|column| column.only_if(fits));
    table.columns = figures.into_iter().chain(actions).collect();
    table.columns.push(fill("").width(6));
    if let Some(bars) = canvas.table(&table).pop() {
        for (y, (_, mix)) in (0..).zip(&traits[first..]) {
            mixes::bar(bars.row(y), &browser.node, &mix.frequencies);
        }
    }
    first
}
