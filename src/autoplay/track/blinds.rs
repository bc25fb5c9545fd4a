//! The dealer button and the blinds, at a client that shows neither but as bets.

use super::fields::{board_size, dealt_seats, is_hero_turn};
use crate::game::{Chips, Seat, blind_seats};
use crate::vision::Reading;

/// The button and the blinds of the hand that `reading` is the first of, from those of the hand before.
pub fn infer(
    reading: &Reading,
    last_button: Option<Seat>,
    last_blinds: Option<[Chips; 2]>,
) -> (Option<Seat>, Option<[Chips; 2]>) {
    let dealt = dealt_seats(reading);
    let bet = |seat: Seat| reading.seats[seat.index()].bet.known();
    let posts = |button: Seat| {
        let [small, big] = blind_seats(dealt, button).filter(|_| board_size(reading) == Some(0))?;
        Some([bet(small)?, bet(big)?])
    };
    // With nothing else in the pot, two bets are the blinds. Between two players, though, the
    // big blind and a least raise look just like them.
    let is_fresh = |&[small, big]: &[Chips; 2]| {
        let may_be_raised = dealt.len() == 2
            && is_hero_turn(reading)
            && last_blinds.is_some_and(|[_, known]| known == small);
        reading.pot.value() == Some(small + big)
            && small < big
            && big.0 <= 3 * small.0
            && !may_be_raised
    };
    let fresh = (dealt.iter()).find_map(|button| Some((button, posts(button).filter(is_fresh)?)));
    if let Some((button, blinds)) = fresh {
        return (Some(button), Some(blinds));
    }
    // The small blind acts late, so its bet is the last to change. Once it has, the button has moved on by one.
    let by_small_blind = dealt.iter().find(|&button| {
        posts(button).is_some_and(|[small, big]| match last_blinds {
            Some([known, _]) => small == known,
            None => {
                small > Chips::ZERO
                    && big == small + small
                    && dealt.len() > 2
                    && bet(button) == Some(Chips::ZERO)
            }
        })
    });
    let moved_on = || dealt.after(last_button?).next();
    let blinds = last_blinds.or_else(|| posts(by_small_blind?));
    (by_small_blind.or_else(moved_on), blinds)
}
