//! Line-ups: one [`Kind`] for each player, weighed by all the deals that it stands for.

use std::ops::Range;

use arrayvec::ArrayVec;

use super::kinds::{Kind, Weights, joint_weight};
use crate::equity::Query;
use crate::equity::boards::{Pass, Stock};
use crate::equity::problem::{Hole, Problem};

type PerSeat<T> = ArrayVec<T, { Query::MAX_PLAYERS }>;

/// What the line-ups of a pass are made from.
pub(in crate::equity) struct Seating {
    /// Each seat's group, with those of a group together. Random hands come last, where they are cheapest to weigh.
    pub seats: Vec<usize>,
    /// By group.
    pub kinds: Vec<Vec<Kind>>,
    /// How many line-ups are numbered, and how many are listed once the order within a group is ignored.
    pub lineups: u128,
    pub listed: f64,
    /// The cost of listing one.
    pub lineup_cost: f64,
}

impl Seating {
    pub fn new(problem: &Problem, pass: &Pass) -> Seating {
        let groups = problem.groups.iter();
        let mut seats: Vec<usize> = (groups.clone().enumerate())
            .flat_map(|(at, group)| group.players.iter().map(move |_| at))
            .collect();
        seats.sort_by_key(|&group| match &problem.groups[group].holding {
            Hole::Known(_) => 0,
            Hole::Weighted(combos) => combos.len(),
            Hole::Random => usize::MAX,
        });
        let kinds: Vec<_> = (groups.clone().map(|group| Kind::all(&group.holding, pass))).collect();
        let listed = groups
            .zip(&kinds)
            .map(|(group, kinds)| multisets(kinds.len(), group.players.len()));
        let ranges = problem.ranges().count() as i32;
        Seating {
            lineups: seats.iter().map(|&it| kinds[it].len() as u128).product(),
            listed: listed.product(),
            lineup_cost: 15.0 + 5.0 * seats.len() as f64 + 8.0 * 2.5_f64.powi(ranges - 1),
            seats,
            kinds,
        }
    }
}

/// The number of ways to give each of `players` one of `kinds`, whoever gets which.
pub(super) fn multisets(kinds: usize, players: usize) -> f64 {
    (0..players)
        .map(|before| (kinds + before) as f64 / (before + 1) as f64)
        .product()
}

pub(in crate::equity) struct Lineup {
    pub weight: f64,
    /// What the hands leave for the board.
    pub stock: Stock,
    pub taken: u16,
    /// The most cards of the pass's suit in one hand.
    pub most_suited: u8,
}

/// The different hands that some line-ups hold, so that each is ranked once.
pub(in crate::equity) struct Distinct<'a> {
    pub kinds: Vec<&'a Kind>,
    places: [u16; Kind::IDS],
}

impl<'a> Distinct<'a> {
    fn new() -> Self {
        Distinct {
            kinds: Vec::new(),
            places: [u16::MAX; Kind::IDS],
        }
    }

    pub fn place_of(&self, id: usize) -> u16 {
        self.places[id]
    }

    #[inline]
    fn place(&mut self, id: usize, kind: &'a Kind) -> u16 {
        if self.places[id] == u16::MAX {
            self.places[id] = self.kinds.len() as u16;
            self.kinds.push(kind);
        }
        self.places[id]
    }
}

/// A stretch of a pass's line-ups. They are numbered as an odometer counts, with a wheel for each seat.
pub(in crate::equity) struct Lineups<'a> {
    pub list: Vec<Lineup>,
    /// For each line-up and seat, the hand's place in `unsuited` and in `suited`.
    pub hands: Vec<[u16; 2]>,
    pub unsuited: Distinct<'a>,
    pub suited: Distinct<'a>,
}

impl<'a> Lineups<'a> {
    pub fn new(pass: &Pass, seating: &'a Seating, numbers: Range<u128>) -> Self {
        let Seating { kinds, seats, .. } = seating;
        let wheels = |mut number: u128| {
            let mut digits = [0; Query::MAX_PLAYERS];
            for (digit, &group) in digits.iter_mut().zip(seats).rev() {
                let size = kinds[group].len() as u128;
                (*digit, number) = ((number % size) as usize, number / size);
            }
            digits
        };
        let most = (numbers.end - numbers.start) as usize;
        let mut walk = Walk {
            pass,
            kinds,
            seats,
            first: wheels(numbers.start),
            last: wheels(numbers.end - 1),
            fewest_suited: (0..2)
                .find(|&cards| pass.blocks(cards.into()) > 0)
                .unwrap_or(2),
            dealt: PerSeat::new(),
            places: PerSeat::new(),
            found: Lineups {
                list: Vec::with_capacity(most),
                hands: Vec::with_capacity(most * seats.len()),
                unsuited: Distinct::new(),
                suited: Distinct::new(),
            },
        };
        let none_dealt = Partial {
            lineup: Lineup {
                weight: 1.0,
                stock: pass.stock,
                taken: 0,
                most_suited: 0,
            },
            orders: pass.copies,
            touched: 0,
            previous: 0,
            repeats: 0.0,
            at_first: true,
            at_last: true,
        };
        walk.seat(&none_dealt);
        walk.found
    }
}

struct Walk<'a, 'w> {
    pass: &'w Pass,
    kinds: &'a [Vec<Kind>],
    seats: &'w [usize],
    first: [usize; Query::MAX_PLAYERS],
    last: [usize; Query::MAX_PLAYERS],
    /// The fewest suited cards with which a hand can make a flush in this pass, if it matters.
    fewest_suited: u8,
    dealt: PerSeat<&'a Kind>,
    places: PerSeat<[u16; 2]>,
    found: Lineups<'a>,
}

/// The line-up of the seats so far.
struct Partial {
    lineup: Lineup,
    /// A group's kinds are only listed in rising order, each list standing for this many.
    orders: f64,
    /// The cards of every rank that was dealt offsuit.
    touched: u64,
    /// The last seat's kind, and how many seats of its group have it.
    previous: usize,
    repeats: f64,
    /// Whether the wheels so far are those of the stretch's first line-up, and of its last.
    at_first: bool,
    at_last: bool,
}

impl Walk<'_, '_> {
    fn seat(&mut self, before: &Partial) {
        let seat = self.dealt.len();
        let (group, so_far) = (self.seats[seat], &before.lineup);
        let (kinds, is_last) = (&self.kinds[group], seat + 1 == self.seats.len());
        let twins = self.seats[..seat].iter().filter(|&&it| it == group).count();
        let from = if before.at_first { self.first[seat] } else { 0 };
        let from = from.max(if twins > 0 { before.previous } else { 0 });
        let to = match before.at_last {
            true => self.last[seat] + 1,
            false => kinds.len(),
        };

        for (index, kind) in kinds.iter().enumerate().take(to).skip(from) {
            let choices = kind.choices(&so_far.stock);
            let most_suited = so_far.most_suited.max(kind.suited_cards());
            let idle = is_last && most_suited < self.fewest_suited;
            if idle || choices == 0 || kind.takes_suited & so_far.taken != 0 {
                continue;
            }
            self.dealt.push(kind);
            let weight = match &kind.weights {
                Weights::Even(each) => so_far.weight * each * f64::from(choices),
                Weights::Uneven(combos) if kind.offsuit_ranks() & before.touched == 0 => {
                    so_far.weight * combos.iter().map(|&(_, weight)| weight).sum::<f64>()
                }
                Weights::Uneven(_) => joint_weight(&self.dealt, self.pass.stock),
            };
            if weight > 0.0 {
                let is_repeat = twins > 0 && index == before.previous;
                let repeats = if is_repeat { before.repeats + 1.0 } else { 1.0 };
                let orders = before.orders * (twins + 1) as f64 / repeats;
                let lineup = Lineup {
                    weight,
                    stock: kind.take(so_far.stock),
                    taken: so_far.taken | kind.takes_suited,
                    most_suited,
                };
                let found = &mut self.found;
                let places = [
                    found.unsuited.place(kind.ranks_id(), kind),
                    found.suited.place(kind.id(), kind),
                ];
                if is_last {
                    let weight = weight * orders;
                    found.list.push(Lineup { weight, ..lineup });
                    self.places
                        .iter()
                        .for_each(|&earlier| found.hands.push(earlier));
                    found.hands.push(places);
                } else {
                    self.places.push(places);
                    self.seat(&Partial {
                        lineup,
                        orders,
                        touched: before.touched | kind.offsuit_ranks(),
                        previous: index,
                        repeats,
                        at_first: before.at_first && index == self.first[seat],
                        at_last: before.at_last && index == self.last[seat],
                    });
                    self.places.pop();
                }
            }
            self.dealt.pop();
        }
    }
}
