//! Checks a hand's money against its own totals, and pays the players what the site paid them.

use super::draft::{Draft, Player};
use super::seating::SeatMap;
use super::words::Cents;
use crate::game::{Amount, Chips, Hand, MAX_SEATS, Next, Seat, Unit};
use crate::history::Currency;
use crate::text::quote;

/// Where the rake is not written, it is what is missing from the pot. No site takes more than this many
/// percent, jackpot included, so a larger gap is a line that is missing or wrong.
const MOST_RAKE: u64 = 12;

fn written(cents: Cents) -> Amount {
    Unit::CENT.amount(Chips(cents))
}

/// Money that the house adds, and leaves out of the winnings, goes to the winners of the main pot.
fn shares_of_splash(
    draft: &Draft,
    table: &SeatMap,
    hand: &Hand,
    splash: Chips,
) -> [Chips; MAX_SEATS] {
    let mut shares = [Chips::ZERO; MAX_SEATS];
    if splash == Chips::ZERO {
        return shares;
    }
    let main = hand.pots().into_iter().take(1).collect();
    let due = hand.payouts(&main, hand.board().iter().collect()).ok();
    let due = due.filter(|_| !draft.is_run_again);
    let wins = |&at: &usize| match due {
        Some(due) => due[at] > Chips::ZERO,
        None => draft.players[table.players[at]].collected > 0,
    };
    let winners: Vec<usize> = (0..table.players.len()).filter(wins).collect();
    for (place, &at) in (0..).zip(&winners) {
        shares[at] = Chips((splash.0 + place) / winners.len() as u64);
    }
    shares
}

/// Pays out `hand`, whose betting is over, and gives the rake in chips.
pub fn pay(draft: &Draft, table: &SeatMap, hand: &mut Hand) -> Result<i64, String> {
    let players = || table.players.iter().map(|&at| &draft.players[at]);
    let seats = || (0..).map(Seat).zip(players());
    let staked = |seat: Seat| hand.put_in(seat).0 * table.chip;
    let uncalled = |seat: Seat, player: &Player| player.paid.saturating_sub(staked(seat));

    // 1. What went in. An uncalled bet that is not written as returned may be among the winnings.
    let (mut pot, mut unreturned, mut collected) = (draft.added, 0, 0);
    for (seat, player) in seats() {
        let due = uncalled(seat, player);
        if player.returned > due {
            let (returned, due, name) =
                (written(player.returned), written(due), quote(player.name));
            return Err(format!(
                "{returned} is returned to {name}, whose uncalled bet is {due}"
            ));
        } else if player.collected > 0 && !hand.live().contains(seat) {
            return Err(format!("{} has folded, and yet wins", quote(player.name)));
        }
        pot += staked(seat);
        unreturned += due - player.returned;
        collected += player.collected;
    }

    // 2. What came out, which with the fees must be the same.
    let is_tournament = draft.currency == Currency::Tournament;
    let fees = draft.fees.or(is_tournament.then_some(0));
    let wins_uncalled = match fees {
        Some(fees) => collected + fees > pot || draft.wins_uncalled && draft.has_cash_out(),
        None => draft.wins_uncalled || collected > pot,
    };
    let extra = if wins_uncalled { unreturned } else { 0 };
    let is_unpaid = |fees| draft.is_splashed && collected + fees + draft.added <= pot + extra;
    let splash = fees.filter(|&it| is_unpaid(it)).map_or(0, |_| draft.added);
    let kept = (pot + extra).checked_sub(collected + splash);
    let adds_up = kept.is_some_and(|kept| match fees {
        // The house keeps the share of a player who has cashed out.
        Some(fees) => kept >= fees && (kept - fees <= draft.hidden_drop || draft.has_cash_out()),
        None => 100 * kept <= MOST_RAKE * pot + 100,
    });
    if !adds_up {
        let fees = fees.map_or(String::new(), |fees| {
            format!(" and {} is raked", written(fees))
        });
        let (pot, collected) = (written(pot + extra), written(collected));
        return Err(format!(
            "the money does not add up: {pot} goes into the pot, but {collected} is won{fees}"
        ));
    }
    let stated_fees = fees.filter(|_| draft.hidden_drop == 0);
    let rake = stated_fees.or(kept).unwrap_or(0);
    let is_pot = |stated| [pot, pot + extra].contains(&stated);
    if let Some((stated, _)) = draft.pot.filter(|it| !is_pot(it.0) && !is_pot(it.0 + rake)) {
        let (stated, pot) = (written(stated), written(pot));
        return Err(format!(
            "the money does not add up: the pot is given as {stated}, but {pot} goes into it"
        ));
    }

    // 3. With no totals to go by, the cards must bear the winners out.
    let is_by_cards = !draft.is_run_again && !draft.has_cash_out();
    if fees.is_none() && hand.next() == Next::Showdown && is_by_cards {
        let due = hand.payouts(&hand.pots(), hand.board().iter().collect());
        let is_unpaid = |(seat, it): &(Seat, &Player)| {
            it.showed && it.collected == 0 && due.is_ok_and(|due| due[seat.index()] > Chips::ZERO)
        };
        if let Some((_, player)) = seats().find(is_unpaid).filter(|_| hand.knows_live_cards()) {
            let name = quote(player.name);
            return Err(format!("{name} shows a winning hand, but wins nothing"));
        }
    }

    // 4. Each player's share, which must give the net that the history prints.
    let mut won = shares_of_splash(draft, table, hand, Chips(splash / table.chip));
    for (seat, player) in seats() {
        let unreturned = uncalled(seat, player) - player.returned;
        let own = if wins_uncalled { unreturned } else { 0 };
        let share = (player.collected + player.cashed_out).checked_sub(own);
        let share = share.and_then(|share| share.checked_add_signed(player.aside));
        let net = share.filter(|&share| share <= 2 * super::words::MOST_CENTS);
        let net = net.map(|share| share as i64 - staked(seat) as i64);
        if net.is_none() || player.stated_net.is_some_and(|stated| Some(stated) != net) {
            let name = quote(player.name);
            return Err(format!("the money of {name} does not add up"));
        }
        won[seat.index()] += Chips(share.unwrap_or(0) / table.chip);
    }
    hand.settle(won).map_err(|error| error.to_string())?;
    Ok((rake / table.chip) as i64)
}
