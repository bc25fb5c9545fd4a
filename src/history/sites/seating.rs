//! Lays a draft's table: who is dealt in, in what order, and with which stacks and forced bets.

use arrayvec::ArrayVec;
use itertools::Itertools;

use super::draft::{Draft, DraftAction, MOST_LISTED, Player, Step, Turn, Verb};
use super::words::Cents;
use crate::game::{Chips, MAX_SEATS, Seat, Setup};
use crate::history::Currency;
use crate::text::quote;

/// What a player whose stack is not written is taken to have, in big blinds.
const USUAL_STACK: u64 = 100;

pub struct SeatMap {
    /// Each seat's player in the draft. The last has the button.
    pub players: ArrayVec<usize, MAX_SEATS>,
    pub setup: Setup,
    /// How many of the draft's hundredths make a chip: 1 or 100.
    pub chip: Cents,
}

impl SeatMap {
    pub fn lay(draft: &mut Draft) -> Result<SeatMap, String> {
        let mut order = clockwise(draft)?;
        let has_blinds = draft.players.iter().any(|player| player.blind > 0);
        let is_bomb_pot = !has_blinds && take_for_bomb_pot(draft);
        match has_blinds {
            true => post_empty_big_blind(draft, &order),
            false => post_unwritten_blinds(draft, &order),
        }
        // The stated button may be at an empty seat, so the blinds say who is last.
        let [small, big] = blind_posters(draft, &order);
        let first = match (small, big, order.len()) {
            (Some(small), _, 2) => 1 - small,
            (Some(first), ..) | (None, Some(first), 2) => first,
            (None, Some(big), _) if draft.button.is_none() => big,
            _ => 0,
        };
        order.rotate_left(first);

        let players = || order.iter().map(|&at| &draft.players[at]);
        let is_short =
            |player: &Player| player.is_all_in || player.paid >= player.stack && player.stack > 0;
        let big = players().find(|it| it.posted == Some(Verb::BigBlind));
        let big_blind = match big {
            Some(big) if is_short(big) && big.paid == big.ante + big.blind => {
                big.blind.max(draft.blinds[1])
            }
            Some(big) => big.blind,
            None => draft.blinds[1],
        };
        let big_blind = match big_blind {
            0 => players().map(|it| it.blind.max(it.ante)).max().unwrap_or(0),
            known => known,
        };
        let chip = chip(draft, big_blind);
        let ante = players().map(|player| player.ante).max().unwrap_or(0);
        let all_ante =
            players().all(|it| it.dead == 0 && (it.ante == ante || is_short(it) && it.ante > 0));
        let most_paid = players().map(|player| player.paid).max().unwrap_or(0);

        let mut setup = Setup {
            button: Seat(order.len() as u8 - 1),
            min_bet: Chips(big_blind / chip),
            trim_antes: all_ante,
            added: Chips(draft.added / chip),
            is_bomb_pot,
            ..Setup::default()
        };
        for (seat, player) in players().enumerate() {
            let refuse = |cause| Err(format!("{} {cause}", quote(player.name)));
            let stack = match player.stack {
                _ if player.is_all_in && player.paid < player.stack && !draft.is_capped => {
                    return refuse("is all in with chips left");
                }
                0 if player.is_all_in => player.paid,
                0 => (USUAL_STACK * big_blind).max(most_paid + big_blind),
                stack if player.paid > stack => return refuse("puts in more than their stack"),
                stack if draft.is_capped => stack.min(most_paid),
                stack => stack,
            };
            let is_big = big.is_some_and(|big| big.name == player.name);
            let blind = if is_big { big_blind } else { player.blind };
            setup.stacks.push(Chips(stack / chip));
            let own_ante = player.ante + player.dead;
            setup.antes[seat] = Chips(if all_ante { ante } else { own_ante } / chip);
            setup.blinds[seat] = Chips(blind / chip);
            // Some sites word a newcomer's post, and even a straddle, as one more big blind.
            let is_extra = player.posted == Some(Verb::BigBlind) && !is_big && blind <= big_blind;
            if player.posted == Some(Verb::Post) || is_extra {
                setup.posts.insert(Seat(seat as u8));
            }
        }
        Ok(SeatMap {
            players: order,
            setup,
            chip,
        })
    }

    pub fn seat_of(&self, player: usize) -> Option<Seat> {
        let at = self.players.iter().position(|&it| it == player);
        at.map(|at| Seat(at as u8))
    }
}

/// The places in `order` of those who post the small and the big blind.
fn blind_posters(draft: &Draft, order: &[usize]) -> [Option<usize>; 2] {
    let poster = |verb| (order.iter()).position(|&at| draft.players[at].posted == Some(verb));
    [Verb::SmallBlind, Verb::BigBlind].map(poster)
}

/// Money is counted in cents, and chips are whole unless one of the hand's amounts is not.
fn chip(draft: &Draft, big_blind: Cents) -> Cents {
    let players = draft.players.iter().flat_map(|it| {
        let (put_in, aside) = (
            [it.ante, it.dead, it.blind, it.paid],
            it.aside.unsigned_abs(),
        );
        let others = [it.stack, it.returned, it.collected, it.cashed_out, aside];
        put_in.into_iter().chain(others)
    });
    let moves = (draft.steps.iter()).filter_map(|it| Some(it.1.turn()?.action.chips()));
    let mut amounts = players.chain(moves).chain([big_blind, draft.added]);
    let is_money = matches!(draft.currency, Currency::Money(_));
    let is_whole = !is_money && amounts.all(|it| it.is_multiple_of(100));
    if is_whole { 100 } else { 1 }
}

/// Those who act before the flop, in the order of their first turns.
fn first_turns(draft: &Draft) -> impl Iterator<Item = usize> {
    let turns = draft.steps.iter().map_while(|it| it.1.turn());
    turns.map(|it| it.player).unique()
}

/// Those who are dealt in, from the button's left.
fn clockwise(draft: &Draft) -> Result<ArrayVec<usize, MAX_SEATS>, String> {
    // In a whole hand everyone who was dealt in has done something; others wait or sit out.
    let may_act = !draft.is_whole && draft.board_cards == 0;
    let is_dealt = |it: &Player| {
        it.stack > 0 && (!it.is_sitting_out || draft.currency == Currency::Tournament)
    };
    let is_in = |player: &Player| player.took_part || may_act && is_dealt(player);
    let (mut order, unseated): (ArrayVec<usize, MOST_LISTED>, _) = (0..draft.players.len())
        .filter(|&at| is_in(&draft.players[at]))
        .partition(|&at| draft.players[at].seat.is_some());
    order.sort_by_key(|&at| {
        let seat = draft.players[at].seat;
        (seat <= draft.button, seat)
    });

    if !unseated.is_empty() {
        // A round goes from the first to act to the big blind, who may never get a turn.
        let mut round: Vec<usize> = first_turns(draft).collect();
        for verb in [Verb::SmallBlind, Verb::BigBlind] {
            let poster = draft.players.iter().position(|it| it.posted == Some(verb));
            round.extend(poster.filter(|poster| !round.contains(poster)));
        }
        for player in unseated {
            let turn = round.iter().take_while(|&&it| it != player).count();
            let mut earlier = round[..turn].iter().rev().chain(round[turn..].iter().rev());
            let before = earlier.find_map(|it| order.iter().position(|seated| seated == it));
            order.insert(before.map_or(0, |at| at + 1), player);
        }
    }
    let count = order.len();
    let order = ArrayVec::try_from(&order[..]).ok().filter(|_| count >= 2);
    order.ok_or_else(|| format!("a hand has 2 to {MAX_SEATS} players, not {count}"))
}

/// Whether a cash hand with no blinds posted has no betting before the flop. At a table that has blinds, a
/// round of checks only stands for none, and is taken out.
fn take_for_bomb_pot(draft: &mut Draft) -> bool {
    let is_check = |it: &&Turn| it.action == DraftAction::Check && draft.blinds[1] > 0;
    let turns = draft.steps.iter().map_while(|it| it.1.turn());
    let checks = turns.take_while(is_check).count();
    let is_bomb_pot = draft.currency != Currency::Tournament
        && matches!(draft.steps.get(checks), Some((_, Step::Deal(_))));
    if is_bomb_pot {
        draft.steps.drain(..checks);
    }
    is_bomb_pot
}

/// A big blind who is all in on the ante posts nothing, and the others must still call a full blind.
fn post_empty_big_blind(draft: &mut Draft, order: &[usize]) {
    if let [Some(small), None] = blind_posters(draft, order)
        && let next = order[(small + 1) % order.len()]
        && (1..=draft.players[next].ante).contains(&draft.players[next].stack)
    {
        draft.put(next, Verb::BigBlind, 0);
    }
}

/// partypoker's older tournaments name the level's blinds, and not who posts them.
fn post_unwritten_blinds(draft: &mut Draft, order: &[usize]) {
    let [small, big] = draft.blinds;
    let first = first_turns(draft).next();
    let posters = match *order {
        _ if draft.currency != Currency::Tournament => return,
        [big_blind, button] => [Some(button), Some(big_blind)],
        // With the second player first to act, the small blind has left the table.
        [big_blind, next, ..] if first == Some(next) => [None, Some(big_blind)],
        _ => [Some(order[0]), Some(order[1])],
    };
    let blinds = [(Verb::SmallBlind, small), (Verb::BigBlind, big)];
    for (poster, (verb, blind)) in posters.into_iter().zip(blinds) {
        if let Some(at) = poster {
            let Player { stack, ante, .. } = draft.players[at];
            draft.put(at, verb, blind.min(stack.saturating_sub(ante)));
        }
    }
}
