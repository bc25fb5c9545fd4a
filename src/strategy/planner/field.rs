//! The opponents as they stand on the hero's turn: the situation and the notes reconciled, with
//! the actions that were missed worked out from the chips that they left behind.

use super::model::{Conduct, Spot};
use super::notes::{Deed, Notes, Turn};
use crate::game::{MAX_SEATS, Seat, SeatSet, SeatState, SeatView, Situation, Street};

/// Amounts within this many big blinds are the same.
pub const EPSILON: f32 = 0.004;

/// An opponent still in the hand. Amounts are in big blinds.
pub struct Opponent {
    pub seat: Seat,
    pub stack: f32,
    pub bet: f32,
    /// Whether they get a turn even if the hero only checks or calls.
    pub pending: bool,
    pub acts_last: bool,
    pub conduct: Conduct,
    /// What they were seen to do, then what they must have done.
    pub turns: Vec<Turn>,
}

/// The state of the betting. Amounts are in big blinds.
pub struct Field {
    /// In the order of play after the hero.
    pub opponents: Vec<Opponent>,
    /// The part of the pot that the hero can win.
    pub pot: f32,
    pub hero_bet: f32,
    /// The bet to match.
    pub level: f32,
    pub raises: u8,
    pub dealt: usize,
}

fn view(situation: &Situation, seat: Seat) -> SeatView {
    situation
        .seats
        .get(seat.index())
        .copied()
        .unwrap_or_default()
}

/// The seats seen to be in the hand, made up to the right number with the likeliest others.
fn live_seats(situation: &Situation, notes: &Notes) -> SeatSet {
    let others = || situation.hero.clockwise(MAX_SEATS).take(MAX_SEATS - 1);
    let state = |seat| view(situation, seat).state;
    let mut live: SeatSet = others()
        .filter(|&seat| state(seat).is_some_and(SeatState::in_hand))
        .collect();
    let mut rest: Vec<Seat> = others().filter(|&seat| !live.contains(seat)).collect();
    rest.sort_by_key(|&seat| {
        let notes_doubt = (notes.folded.contains(seat), !notes.dealt.contains(seat));
        let spent = notes.seats[seat.index()].spent;
        (state(seat).is_some(), notes_doubt, std::cmp::Reverse(spent))
    });
    let missing = usize::from(situation.opponents.max(1)).saturating_sub(live.len());
    rest.into_iter()
        .take(missing)
        .for_each(|seat| live.insert(seat));
    live
}

/// The seats of the small and the big blind.
fn blinds(button: Seat, dealt: SeatSet) -> Option<[Seat; 2]> {
    let mut order = button
        .clockwise(MAX_SEATS)
        .filter(|&seat| dealt.contains(seat));
    let (first, second) = (order.next()?, order.next()?);
    Some(if dealt.len() == 2 {
        [second, first]
    } else {
        [first, second]
    })
}

impl Field {
    pub fn new(situation: &Situation, notes: &Notes) -> Field {
        let (hero, street) = (situation.hero, situation.street());
        let preflop = street == Street::Preflop;
        let live = live_seats(situation, notes);
        let players: SeatSet = live.iter().chain([hero]).collect();
        let seated = (0..MAX_SEATS as u8).map(Seat).filter(|&seat| {
            let folded = view(situation, seat).state == Some(SeatState::Folded);
            players.contains(seat)
                || notes.dealt.contains(seat)
                || (folded && notes.dealt.len() < 2)
        });
        let dealt: SeatSet = seated.collect();
        let blinds = notes
            .button
            .filter(|_| preflop)
            .and_then(|button| blinds(button, dealt));
        let noted_bet = |seat: Seat| {
            let blind = match blinds {
                Some([small, _]) if seat == small => 0.5,
                Some([_, big]) if seat == big => 1.0,
                _ => 0.0,
            };
            let bet = notes.in_blinds(notes.seats[seat.index()].bet);
            if bet > 0.0 { bet } else { blind }
        };
        let bet = |seat| {
            view(situation, seat)
                .bet
                .map_or(noted_bet(seat), |bet| notes.in_blinds(bet))
        };

        let (to_call, stack) = (
            notes.in_blinds(situation.to_call),
            notes.in_blinds(situation.stack),
        );
        let least = if preflop && to_call < stack {
            1.0 - to_call
        } else {
            0.0
        };
        let hero_bet = bet(hero).max(least);
        let level = hero_bet + to_call;
        let beyond_reach = |seat| (bet(seat) - hero_bet - stack).max(0.0);
        let pot = notes.in_blinds(situation.pot) - live.iter().map(beyond_reach).sum::<f32>();

        let order = hero
            .clockwise(MAX_SEATS)
            .filter(|&seat| live.contains(seat));
        let mut opponents: Vec<Opponent> = order
            .map(|seat| {
                let seen = view(situation, seat);
                let all_in = seen
                    .state
                    .map_or(notes.is_all_in(seat), |state| state == SeatState::AllIn);
                let covers_hero = (stack + hero_bet - bet(seat)).max(0.0);
                Opponent {
                    seat,
                    stack: if all_in {
                        0.0
                    } else {
                        seen.stack
                            .map_or(covers_hero, |stack| notes.in_blinds(stack))
                    },
                    bet: bet(seat).min(level),
                    pending: false,
                    acts_last: notes.acts_last(seat, players),
                    conduct: notes.seats[seat.index()].conduct,
                    turns: notes.turns(seat).collect(),
                }
            })
            .collect();
        // Somebody made the bet that the hero faces, even if no seat shows it.
        if opponents
            .iter()
            .all(|opponent| opponent.bet < level - EPSILON)
        {
            let unseen = |opponent: &&mut Opponent| view(situation, opponent.seat).bet.is_none();
            match opponents.iter_mut().rev().find(unseen) {
                Some(bettor) => bettor.bet = level,
                None if preflop && level <= 1.0 + EPSILON => {}
                None => opponents.last_mut().expect("there is an opponent").bet = level,
            }
        }

        let mut field = Field {
            opponents,
            pot: pot.max(to_call).max(EPSILON),
            hero_bet,
            level,
            raises: notes.raises,
            dealt: dealt.len(),
        };
        field.infer_earlier_streets(street, notes);
        field.infer_this_street(situation, notes, noted_bet);
        field
    }

    fn spot(&self, opponent: &Opponent, street: Street, to_call: f32, pot: f32) -> Spot {
        Spot {
            street,
            to_call,
            pot: pot.max(to_call).max(1.0),
            stack: opponent.stack + opponent.bet + to_call,
            bet: 0.0,
            raises: self.raises,
            opponents: self.opponents.len() as f32,
            dealt: self.dealt as f32,
            conduct: opponent.conduct,
            acts_last: opponent.acts_last,
        }
    }

    /// Explains chips in the middle that no event accounts for as calls on streets gone by.
    fn infer_earlier_streets(&mut self, street: Street, notes: &Notes) {
        /// A bet of two thirds of the pot, called, makes it this many times larger.
        const GROWTH: f32 = 2.3;
        let players = self.opponents.len() as f32 + 1.0;
        let bets = self.hero_bet
            + self
                .opponents
                .iter()
                .map(|opponent| opponent.bet)
                .sum::<f32>();
        let noted: f32 = notes
            .seats
            .iter()
            .map(|seat| notes.in_blinds(seat.spent - seat.bet))
            .sum();
        let unexplained = (self.pot - bets - noted).max(0.0) / players;

        for index in 0..self.opponents.len() {
            let (mut share, mut pot) = (unexplained, self.pot - bets);
            for &earlier in Street::ALL[..street as usize].iter().rev() {
                let opponent = &self.opponents[index];
                let seen = opponent
                    .turns
                    .iter()
                    .any(|turn| turn.spot.street == earlier);
                let price = match earlier {
                    Street::Preflop if seen => share,
                    Street::Preflop => share.max(1.0),
                    _ if seen && share > 0.0 && pot - share * players > 1.0 => share,
                    _ => (share - 2.5).min(share * (1.0 - 1.0 / GROWTH)),
                };
                if price < 1.0 {
                    continue;
                }
                (share, pot) = (share - price, pot - price * players);
                let mut spot = self.spot(opponent, earlier, price, pot + price);
                spot.raises = u8::from(earlier != Street::Preflop || price > 1.5);
                if earlier == Street::Preflop {
                    // Half of the price stands for a blind or a bet of their own, made unseen.
                    (spot.bet, spot.to_call, spot.pot) = (price / 2.0, price / 2.0, 1.5 * price);
                }
                self.opponents[index].turns.push(Turn {
                    spot,
                    deed: Deed::Stayed,
                });
            }
        }
    }

    /// Explains each bet that is larger than its events say, and finds who is still to act.
    fn infer_this_street(
        &mut self,
        situation: &Situation,
        notes: &Notes,
        noted_bet: impl Fn(Seat) -> f32,
    ) {
        let street = situation.street();
        let preflop = street == Street::Preflop;
        let noted = self
            .opponents
            .iter()
            .map(|opponent| noted_bet(opponent.seat));
        let mut level = noted.fold(self.hero_bet.max(f32::from(preflop)), f32::max);
        let unseen = |opponent: &Opponent| (opponent.bet - noted_bet(opponent.seat)).max(0.0);
        let mut pot = self.pot - self.opponents.iter().map(unseen).sum::<f32>();
        self.raises = self
            .raises
            .max(u8::from(level > f32::from(preflop) + EPSILON));
        // After the flop, those from the hero round to the button have yet to speak.
        let distance = |seat: Seat| (seat.index() + MAX_SEATS - situation.hero.index()) % MAX_SEATS;
        let behind = |seat| {
            notes
                .button
                .is_none_or(|button| distance(seat) <= distance(button))
        };

        for index in 0..self.opponents.len() {
            let opponent = &self.opponents[index];
            let (before, added) = (noted_bet(opponent.seat), unseen(opponent));
            let mut acted = notes.seats[opponent.seat.index()].acted;
            let checked = !preflop && !acted && !behind(opponent.seat) && opponent.stack > 0.0;
            if added > EPSILON || checked {
                let to_call = (level - before).min(added).max(0.0);
                let spot = Spot {
                    bet: before,
                    stack: opponent.stack + added,
                    ..self.spot(opponent, street, to_call, pot)
                };
                let raised = opponent.bet > level + EPSILON;
                let deed = match raised {
                    true => Deed::Raised((added - to_call) / (spot.pot + to_call)),
                    false => Deed::Matched,
                };
                (level, pot, acted) = (level.max(opponent.bet), pot + added, true);
                self.raises = self.raises.saturating_add(u8::from(raised));
                let opponent = &mut self.opponents[index];
                opponent.turns.push(Turn { spot, deed });
                opponent.conduct.aggressor = raised;
                opponent.conduct.invested |= added > EPSILON;
            }
            let opponent = &mut self.opponents[index];
            opponent.pending =
                opponent.stack > 0.0 && (opponent.bet < self.level - EPSILON || !acted);
        }
    }
}
