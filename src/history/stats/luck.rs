//! Takes the luck out of an all-in, by paying it by its equity instead of by the cards that came.

use crate::cards::{Card, CardSet, Range};
use crate::equity::{Budget, Query};
use crate::game::{Hand, MAX_SEATS, Next, SeatSet};
use crate::history::History;

/// Each of the `contenders`' exact share, from 0 to 1, of a pot on `board`. The cards of the other
/// `known` seats are out of the deck. `None` if a contender's cards are unknown.
pub fn pot_shares(
    hand: &Hand,
    contenders: SeatSet,
    known: SeatSet,
    board: &[Card],
) -> Option<[f64; MAX_SEATS]> {
    let mut shares = [0.0; MAX_SEATS];
    if contenders.len() == 1 {
        shares[contenders.iter().next()?.index()] = 1.0;
        return Some(shares);
    }
    let range = |seat| hand.combo(seat).map(Range::from);
    let others = known.iter().filter(|&seat| !contenders.contains(seat));
    let dead: CardSet = others
        .filter_map(|seat| hand.hole(seat))
        .flatten()
        .collect();
    let query = Query::new(contenders.iter().map(range).collect::<Option<_>>()?);
    let query = query.board(board.iter().collect()).dead(dead);
    let report = query.run(&Budget::exact().threads(1)).ok()?;
    for (seat, player) in contenders.iter().zip(&report.players) {
        shares[seat.index()] = player.equity / 100.0;
    }
    Some(shares)
}

/// What each seat won beyond its expectation, if the betting ended before the river with every hand known.
pub(super) fn of(history: &History) -> Option<[f64; MAX_SEATS]> {
    let (hand, contenders) = (&history.hand, history.hand.contenders());
    let last_street = hand.actions().next_back().map(|it| it.street.board_len());
    let board = hand.board().get(..last_street.unwrap_or(0))?;
    if contenders.len() < 2 || hand.next() != Next::Over || board.len() == 5 {
        return None;
    }
    let pots = hand.pots_before_mucks();
    let total: f64 = pots.iter().map(|pot| pot.amount.as_f64()).sum();
    let after_rake = 1.0 - history.rake as f64 / total.max(1.0);
    let mut luck = [0.0; MAX_SEATS];
    for seat in contenders.iter() {
        luck[seat.index()] = hand.won(seat).as_f64();
    }
    for pot in pots {
        let shares = pot_shares(hand, pot.eligible, contenders, board)?;
        for (luck, share) in luck.iter_mut().zip(shares) {
            *luck -= share * pot.amount.as_f64() * after_rake;
        }
    }
    Some(luck)
}
