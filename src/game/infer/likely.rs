//! The likeliest way for a hand to have come to a turn of which only the table is known.

use std::collections::VecDeque;

use super::turn::{HeroTurn, LARGEST, with_pot, with_stacks};
use crate::game::{
    Chips, Hand, MAX_SEATS, Next, Seat, SeatSet, SeatState, Setup, Snapshot, blind_seats,
    preflop_order,
};

/// The usual open, in big blinds, and how many times the 3-bet a 4-bet is.
const OPEN: f64 = 2.5;
const FOUR_BET: f64 = 2.4;
/// The most that an open, and that a 3-bet, is taken to be, in big blinds.
const LARGEST_OPEN: f64 = 5.5;
const LARGEST_THREE_BET: f64 = 15.0;
/// A bet of three quarters of the pot, once called, makes it this many times larger.
const GROWTH: f64 = 2.5;

/// The bets and raises of a street: who, and to how much.
type Raises = VecDeque<(Seat, Chips)>;

struct FilledSnapshot<'a> {
    turn: &'a HeroTurn,
    hero: Seat,
    button: Seat,
    blinds: [Chips; 2],
    dealt: SeatSet,
    live: SeatSet,
    /// Those whose bet is seen, so that they cannot have called more.
    shown: SeatSet,
    bets: [Chips; MAX_SEATS],
    /// The chips behind. A stack that is not seen covers the hero's.
    stacks: [Option<Chips>; MAX_SEATS],
}

/// A hand that stands at `turn`. It keeps as much of `snapshot` as any order of play allows.
pub fn hand(snapshot: &Snapshot, turn: &HeroTurn) -> Hand {
    let mut table = FilledSnapshot::new(snapshot, turn);
    let hand = table.play().or_else(|| {
        table.shown = SeatSet::EMPTY;
        table.play()
    });
    let hand = hand.or_else(|| {
        // With nothing but the blinds seen, the hero is the big blind and everyone else has chips.
        let bare = Snapshot {
            hero: snapshot.hero,
            blinds: snapshot.blinds,
            ..Snapshot::default()
        };
        table = FilledSnapshot::new(&bare, turn);
        table.sit_in_big_blind();
        table.play()
    });
    let hand = hand.expect("the big blind has a turn on every street");
    let hand = with_stacks(hand, |seat| table.stacks[seat.index()]);
    match turn.board.is_empty() {
        true => with_pot(hand, turn.pot),
        false => hand,
    }
}

impl FilledSnapshot<'_> {
    fn new<'a>(snapshot: &Snapshot, turn: &'a HeroTurn) -> FilledSnapshot<'a> {
        let (hero, state) = (snapshot.hero, |seat| snapshot.seat(seat).state);
        let mut others: Vec<Seat> = hero.clockwise(MAX_SEATS).take(MAX_SEATS - 1).collect();
        // Seats that are seen to be in come first, and then those that may be.
        others.sort_by_key(|&seat| state(seat).map_or(1, |it| 2 * u8::from(!it.in_hand())));
        others.truncate(turn.opponents.max(1).into());
        let live: SeatSet = others.into_iter().chain([hero]).collect();
        let folded = (hero.clockwise(MAX_SEATS)).filter(|&it| state(it) == Some(SeatState::Folded));
        let usual = Chips(turn.stack.0 / 100 + turn.pot.0 / 100);
        let [small, big] = (snapshot.blinds).unwrap_or([Chips(usual.0.div_ceil(2)), usual]);
        let big = big.clamp(Chips(1), LARGEST);
        let mut table = FilledSnapshot {
            turn,
            hero,
            button: hero,
            blinds: [small.min(big), big],
            dealt: live.union(folded.collect()),
            live,
            shown: SeatSet::EMPTY,
            bets: [Chips::ZERO; MAX_SEATS],
            stacks: [None; MAX_SEATS],
        };
        for seat in live.iter() {
            let view = snapshot.seat(seat);
            let all_in = (view.state == Some(SeatState::AllIn)).then_some(Chips::ZERO);
            table.stacks[seat.index()] = all_in.or(view.stack).map(|it| it.min(LARGEST));
            if let Some(bet) = view.bet {
                table.bets[seat.index()] = bet.min(LARGEST);
                table.shown.insert(seat);
            }
        }
        table.stacks[hero.index()] = Some(turn.stack.clamp(Chips(1), LARGEST));
        if turn.board.is_empty() && turn.to_call < turn.stack {
            let bet = &mut table.bets[hero.index()];
            *bet = big.saturating_sub(turn.to_call).max(*bet);
        }
        // An unseen button is where the hero's bet would be their blind.
        let posted = match turn.board.is_empty() {
            true => table.bets[hero.index()],
            false => big,
        };
        let fits = |&button: &Seat| table.blind(hero, button).0.abs_diff(posted.0) <= big.0 / 5;
        table.button = (snapshot.button.or_else(|| table.dealt.iter().find(fits))).unwrap_or(hero);
        table
    }

    fn blind(&self, seat: Seat, button: Seat) -> Chips {
        let posters = blind_seats(self.dealt, button).into_iter().flatten();
        let mut blinds = posters.zip(self.blinds);
        blinds.find(|it| it.0 == seat).unwrap_or_default().1
    }

    fn sit_in_big_blind(&mut self) {
        let fits =
            |&button: &Seat| blind_seats(self.dealt, button).is_some_and(|it| it[1] == self.hero);
        self.button = self.dealt.iter().find(fits).unwrap_or(self.hero);
        if self.turn.board.is_empty() {
            self.bets[self.hero.index()] = self.blinds[1];
        }
    }

    fn chips(&self, big_blinds: f64) -> Chips {
        Chips((big_blinds * self.blinds[1].as_f64()).round() as u64)
    }

    /// Each seat's bet on this street. Somebody made the one that the hero faces, even if no seat shows it.
    fn bets(&self) -> [Chips; MAX_SEATS] {
        let (mut bets, turn) = (self.bets, self.turn);
        let others = || self.live.after(self.hero).filter(|&it| it != self.hero);
        if turn.board.is_empty() {
            for seat in self.live.iter().filter(|&it| !self.shown.contains(it)) {
                bets[seat.index()] = bets[seat.index()].max(self.blind(seat, self.button));
            }
        }
        let level = bets[self.hero.index()] + turn.to_call.min(LARGEST);
        if turn.to_call < turn.stack {
            bets = bets.map(|bet| bet.min(level));
        }
        let is_blind = turn.board.is_empty() && level <= self.blinds[1];
        let bettor = others().filter(|&it| !self.shown.contains(it)).last();
        if let Some(bettor) = bettor.or(others().last())
            && !is_blind
            && others().all(|seat| bets[seat.index()] < level)
        {
            bets[bettor.index()] = level;
        }
        bets
    }

    /// How two players, `early` and `late` in the order of play, raise each other up to `total` big blinds.
    fn raising_war(&self, early: Seat, late: Seat, total: f64) -> Raises {
        let raises = match total {
            ..1.5 => Vec::new(),
            ..=LARGEST_OPEN => vec![(early, total.max(2.0))],
            ..=LARGEST_THREE_BET => vec![(early, OPEN), (late, total)],
            _ => vec![(early, OPEN), (late, total / FOUR_BET), (early, total)],
        };
        (raises.into_iter().map(|(seat, to)| (seat, self.chips(to)))).collect()
    }

    /// The raises of the streets before this one, by which the `live` seats built the pot in the `middle`.
    fn earlier_streets(&self, live: &[Seat], middle: Chips) -> Vec<Raises> {
        let in_blinds = |chips: Chips| chips.as_f64() / self.blinds[1].as_f64();
        let folded = self.dealt.iter().filter(|&it| !self.live.contains(it));
        let dead = in_blinds(folded.map(|seat| self.blind(seat, self.button)).sum());
        let (players, betting_streets) = (live.len() as f64, self.turn.board.len() as i32 - 3);
        let share = ((in_blinds(middle) - dead) / players).max(1.0);
        let pot = |each: f64| dead + players * each;
        let can_grow = |each: &f64| pot(share) <= pot(*each) * (GROWTH + 0.6).powi(betting_streets);
        let preflop = match [OPEN, 9.0].into_iter().find(can_grow).unwrap_or(22.0) {
            usual if betting_streets > 0 && share >= usual + 1.0 => usual,
            _ => share,
        };
        let mut streets = vec![self.raising_war(live[0], live[live.len() - 1], preflop)];
        let bettor = streets[0].back().map_or(live[0], |&(seat, _)| seat);
        let growth = pot(share) / pot(preflop);
        let bets = (growth.ln() / GROWTH.ln()).ceil();
        let (bets, mut before) = (bets.min(betting_streets.into()), pot(preflop));
        for number in 0..betting_streets {
            let bet = before * (growth.powf(1.0 / bets) - 1.0) / players;
            let is_bet = f64::from(number) < bets && bet >= 1.0;
            before += if is_bet { players * bet } else { 0.0 };
            streets.push(Raises::from_iter(is_bet.then(|| (bettor, self.chips(bet)))));
        }
        streets
    }

    /// The raises before the flop that leave `bets` on the table.
    fn preflop(&self, live: &[Seat], bets: &[Chips; MAX_SEATS]) -> Raises {
        let mut raises = raises_to(bets, live, self.blinds[1]);
        // A first raise that is too large for an open was the last of several.
        if let (Some(&(first, total)), Some(&(second, _))) = (raises.front(), raises.get(1))
            && total > self.chips(LARGEST_OPEN)
        {
            let place = |seat: Seat| live.iter().position(|&other| other == seat);
            let mut opener = second;
            if place(first) < place(second) {
                let three_bet = Chips((total.as_f64() / FOUR_BET).round() as u64);
                raises.push_front((second, three_bet.max(self.chips(2.0 * OPEN - 1.0))));
                opener = first;
            }
            raises.push_front((opener, self.chips(OPEN)));
        }
        raises
    }

    /// Plays up to the hero's turn, unless the betting ends before it.
    fn play(&self) -> Option<Hand> {
        let (turn, hero, bets) = (self.turn, self.hero, self.bets());
        let mut live = preflop_order(self.dealt, self.button);
        live.retain(|&seat| self.live.contains(seat));
        let (mut streets, mut earlier) = (Vec::new(), Chips::ZERO);
        if turn.board.is_empty() {
            streets.push(self.preflop(&live, &bets));
        } else {
            let middle = turn.pot.min(LARGEST).saturating_sub(bets.into_iter().sum());
            streets = self.earlier_streets(&live, middle);
            let paid = |raises: &Raises| raises.back().map(|&(_, total)| total);
            earlier = paid(&streets[0]).unwrap_or(self.blinds[1]);
            earlier += streets[1..].iter().filter_map(paid).sum();
            live = self.live.after(self.button).collect();
            streets.push(raises_to(&bets, &live, Chips::ZERO));
        }

        let whole = |seat: Seat| Some(self.stacks[seat.index()]? + bets[seat.index()] + earlier);
        let last_seat = self.dealt.iter().chain([self.button]).max()?;
        let mut stacks = vec![Chips::ZERO; last_seat.index() + 1];
        for seat in self.dealt.iter() {
            stacks[seat.index()] = whole(seat).or(whole(hero))?;
        }
        let [small, big] = self.blinds;
        let mut hand = Hand::new(Setup::new(&stacks, self.button, small, big)).ok()?;
        loop {
            let (dealt, raises) = (hand.board().len(), &mut streets[hand.street() as usize]);
            let is_now = dealt == turn.board.len();
            let seat = match hand.next() {
                Next::Act(seat) => seat,
                Next::Deal(cards) => {
                    (hand.deal_board(turn.board.get(dealt..dealt + cards)?)).ok()?;
                    continue;
                }
                Next::Showdown | Next::Over => return None,
            };
            let called = hand.bet(seat) + hand.to_call(seat);
            if let Some((_, mut total)) = raises.pop_front_if(|it| it.0 == seat) {
                if is_now && raises.is_empty() && turn.to_call < turn.stack {
                    total = hand.bet(hero) + turn.to_call.min(LARGEST);
                }
                // A size that was seen stands, even if these rules would not have it.
                let total = total.min(hand.betting().all_in_total(seat));
                match total > called {
                    true => hand.play(seat, hand.betting().aggression(), total - hand.bet(seat)),
                    false => hand.check_or_call(seat).ok()?,
                }
            } else if is_now && seat == hero && raises.is_empty() {
                return Some(hand);
            } else {
                // Before the flop, a player who has been passed and has not matched the bet is out.
                let is_passed = turn.board.is_empty() && seat != hero && self.shown.contains(seat);
                match !self.live.contains(seat) || is_passed && bets[seat.index()] < called {
                    true => hand.fold(seat).ok()?,
                    false => hand.check_or_call(seat).ok()?,
                }
            }
        }
    }
}

/// The raises above `level` that leave `bets` on the table. Each is that of the first seat in `order` to
/// have it, from the last raiser on.
fn raises_to(bets: &[Chips; MAX_SEATS], order: &[Seat], mut level: Chips) -> Raises {
    let (mut raises, mut from) = (Raises::new(), 0);
    loop {
        let bet = |at: &usize| bets[order[*at].index()];
        let places = (0..order.len()).map(|step| (from + step) % order.len());
        let Some(at) = places.filter(|at| bet(at) > level).min_by_key(bet) else {
            return raises;
        };
        (level, from) = (bet(&at), at + 1);
        raises.push_back((order[at], level));
    }
}
