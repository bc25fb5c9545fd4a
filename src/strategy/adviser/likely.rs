//! The likeliest way for a hand to have come to a turn of which only the table is known.

use std::collections::VecDeque;

use crate::game::{
    Action, Chips, Event, Hand, MAX_CHIPS, MAX_SEATS, Next, Seat, Setup, Situation, Street,
    blind_seats, preflop_order,
};
use crate::strategy::exploit::Survey;
use crate::strategy::table;

/// The usual open, in big blinds, and how many times the 3-bet a 4-bet is.
const OPEN: f64 = 2.5;
const FOUR_BET: f64 = 2.4;
/// The most that an open, and that a 3-bet, is taken to be.
const LARGEST_OPEN: f64 = 5.5;
const LARGEST_THREE_BET: f64 = 15.0;
/// A bet of three quarters of the pot, once called, makes it this many times larger.
const GROWTH: f64 = 2.5;

/// The bets and raises of a street: who, and to how many big blinds.
type Raises = VecDeque<(Seat, f64)>;

/// How two players, `early` and `late` in the order of play, raise each other up to `total`.
fn war(early: Seat, late: Seat, total: f64) -> Raises {
    match total {
        ..1.5 => Raises::new(),
        ..=LARGEST_OPEN => [(early, total)].into(),
        ..=LARGEST_THREE_BET => [(early, OPEN), (late, total)].into(),
        _ => [(early, OPEN), (late, total / FOUR_BET), (early, total)].into(),
    }
}

/// The raises of the streets before this one, by which each of the `live` seats put in `share`.
fn earlier_streets(street: Street, live: &[Seat], share: f64, dead: f64) -> Vec<Raises> {
    let (players, betting_streets) = (live.len() as f64, street as i32 - 1);
    let pot = |each: f64| dead + players * each;
    let can_grow = |each: &f64| pot(share) <= pot(*each) * (GROWTH + 0.6).powi(betting_streets);
    let preflop = [OPEN, 9.0, 22.0].into_iter().find(can_grow).unwrap_or(22.0);
    let preflop = if betting_streets == 0 || share < preflop + 1.0 {
        share
    } else {
        preflop
    };
    let mut streets = vec![war(live[0], live[live.len() - 1], preflop)];
    let bettor = streets[0].back().map_or(live[0], |&(seat, _)| seat);
    let growth = pot(share) / pot(preflop);
    let bets = (growth.ln() / GROWTH.ln())
        .ceil()
        .min(betting_streets.into());
    let mut before = pot(preflop);
    for number in 0..betting_streets {
        let bet = before * (growth.powf(1.0 / bets) - 1.0) / players;
        let is_bet = f64::from(number) < bets && bet >= 1.0;
        before += if is_bet { players * bet } else { 0.0 };
        streets.push(is_bet.then_some((bettor, bet)).into_iter().collect());
    }
    streets
}

/// The raises that leave `bets` on the table. Each is that of the first seat in `order` to have it,
/// from the last raiser on.
fn this_street(order: &[Seat], bets: &[f64; MAX_SEATS], mut level: f64) -> Raises {
    let (mut raises, mut from) = (Raises::new(), 0);
    loop {
        let places = (0..order.len()).map(|step| (from + step) % order.len());
        let above = places.filter(|&at| bets[order[at].index()] > level * 1.001);
        let bet = |at: &usize| bets[order[*at].index()];
        let Some(at) = above.min_by(|a, b| bet(a).total_cmp(&bet(b))) else {
            return raises;
        };
        (level, from) = (bet(&at), at + 1);
        raises.push_back((order[at], level));
    }
}

/// The button, or where it would be for the hero to have posted what they have.
fn button(situation: &Situation, survey: &Survey) -> Option<Seat> {
    let posts = |button: Seat| match blind_seats(survey.seats, button) {
        Some([small, _]) if small == situation.hero => 0.5,
        Some([_, big]) if big == situation.hero => 1.0,
        _ => 0.0,
    };
    let posted = if situation.board.is_empty() {
        survey.hero_bet
    } else {
        1.0
    };
    let mut seats = survey.seats.iter();
    (situation.button)
        .or_else(|| seats.find(|&seat| (posts(seat) - posted).abs() < 0.2))
        .or(Some(situation.hero))
}

/// The events of a hand that leads to `situation`, unless no order of play does.
pub fn events(situation: &Situation, survey: &Survey) -> Option<Vec<Event>> {
    let (hero, street, big_blind) = (
        situation.hero,
        situation.street(),
        table::big_blind(situation),
    );
    let button = button(situation, survey)?;
    let (mut bets, mut behind) = ([0.0; MAX_SEATS], [None; MAX_SEATS]);
    bets[hero.index()] = survey.hero_bet.into();
    behind[hero.index()] = Some(situation.stack.as_f64() / big_blind.as_f64());
    for opponent in &survey.opponents {
        bets[opponent.seat.index()] = opponent.bet.into();
        behind[opponent.seat.index()] = Some(opponent.stack.into());
    }
    let is_live = |seat: &Seat| behind[seat.index()].is_some();
    let seats = preflop_order(survey.seats, button);
    let blinds = seats.iter().rev().zip([1.0, 0.5]);
    let dead: f64 = blinds
        .filter(|(seat, _)| !is_live(seat))
        .map(|(_, blind)| blind)
        .sum();
    let live: Vec<Seat> = seats.iter().copied().filter(is_live).collect();

    let mut share = 0.0;
    let mut streets = if street == Street::Preflop {
        let mut raises = this_street(&live, &bets, 1.0);
        // A first raise that is too large for an open was the last of several.
        if let (Some(&(first, total)), Some(&(second, _))) = (raises.front(), raises.get(1))
            && total > LARGEST_OPEN
        {
            let place = |seat: Seat| live.iter().position(|&other| other == seat);
            raises.push_front(match place(second) < place(first) {
                true => (second, OPEN),
                false => (second, (total / FOUR_BET).max(2.0 * OPEN - 1.0)),
            });
            if place(first) < place(second) {
                raises.push_front((first, OPEN));
            }
        }
        vec![raises]
    } else {
        let middle = f64::from(survey.pot) - bets.iter().sum::<f64>();
        share = ((middle - dead) / live.len() as f64).max(1.0);
        let mut streets = earlier_streets(street, &live, share, dead);
        let paid = |raises: &Raises| raises.back().map(|&(_, total)| total);
        share =
            paid(&streets[0]).unwrap_or(1.0) + streets[1..].iter().filter_map(paid).sum::<f64>();
        let order: Vec<Seat> = button.clockwise(MAX_SEATS).filter(is_live).collect();
        streets.push(this_street(&order, &bets, 0.0));
        streets
    };

    let chips = |blinds: f64| Chips((blinds * big_blind.as_f64()).round() as u64).min(MAX_CHIPS);
    let mut stacks = [Chips::ZERO; MAX_SEATS];
    for seat in survey.seats.iter() {
        let like = if is_live(&seat) { seat } else { hero }.index();
        stacks[seat.index()] = chips(behind[like]? + bets[like] + share);
    }
    let small_blind = situation
        .small_blind
        .unwrap_or(Chips(big_blind.0.div_ceil(2)));
    let mut hand = Hand::new(Setup::new(&stacks, button, small_blind, big_blind)).ok()?;
    loop {
        let (is_now, dealt) = (hand.street() == street, hand.board().len());
        let raises = streets.get_mut(hand.street() as usize)?;
        match hand.next() {
            Next::Deal(cards) => hand
                .deal_board(situation.board.get(dealt..dealt + cards)?)
                .ok()?,
            Next::Act(seat) if raises.front().is_some_and(|&(raiser, _)| raiser == seat) => {
                let total = chips(raises.pop_front()?.1).min(hand.bet(seat) + hand.stack(seat));
                let least = hand.bet(seat) + hand.min_raise(seat).ok()?;
                // A size that was seen stands, even if these rules would not have it.
                if !(is_now && hand.raise_by_house_rules(seat, total)) {
                    hand.raise_to(seat, total.max(least)).ok()?;
                }
            }
            Next::Act(seat) if is_now && seat == hero && raises.is_empty() => {
                return Some(hand.events().to_vec());
            }
            Next::Act(seat) => {
                let matches =
                    chips(bets[seat.index()] * 1.001) >= hand.bet(seat) + hand.to_call(seat);
                match is_live(&seat) && (!is_now || matches) {
                    true => hand.check_or_call(seat).ok()?,
                    false => hand.act(Action::Fold).ok()?,
                }
            }
            Next::Showdown | Next::Over => return None,
        }
    }
}
