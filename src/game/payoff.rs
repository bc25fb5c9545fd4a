//! What the end of a hand is worth to each player: chips less rake, or a tournament's prizes.

use std::collections::HashMap;
use std::sync::Mutex;

use super::icm::Field;
use super::{Betting, Chips, MAX_SEATS, Next, Seat, SeatSet, Street};

/// A figure for each seat, by [`Seat::index`].
pub type BySeat = [f64; MAX_SEATS];

/// What is played for. The default is chips, with no rake.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Payoff {
    pub rake: Rake,
    /// With none, a player's value is their stack. Otherwise it is the sum of these.
    pub prizes: Vec<Prize>,
}

/// The house's part of each hand that sees a flop. A bet that is not called pays nothing.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Rake {
    /// Of all the pots.
    pub percent: f64,
    /// The most that it takes from one hand.
    pub cap: Option<Chips>,
}

/// A kind of prize. A new kind is a variant here with its arms in [`Prize::add_to`] and [`Payoff::among`].
#[derive(Debug, Clone, PartialEq)]
pub enum Prize {
    /// Stacks are valued by the Independent Chip Model.
    Places {
        /// What each place pays, from the first down.
        payouts: Vec<f64>,
        /// The stacks of those who are left in the tournament, and are not in the hand.
        others: Vec<Chips>,
    },
    /// What knocking each seat out pays at once. The winners of its last pot share it.
    Bounties(BySeat),
}

/// How a hand ended, as far as any prize depends on it.
#[derive(Debug, Clone, Copy, PartialEq)]
struct Outcome {
    /// Each seat's chips before the hand, which are none unless it was dealt in.
    before: [Chips; MAX_SEATS],
    /// Its chips afterwards. Rake and split pots are not rounded.
    after: BySeat,
    /// For a seat that lost all, the winners of the last pot that it was in.
    knocked_out_by: [SeatSet; MAX_SEATS],
    dealt: SeatSet,
}

/// A [`Payoff`] for the many ways in which one hand can end. Prizes are slow to work out, so it
/// remembers them.
#[derive(Debug)]
pub struct Valuer {
    payoff: Payoff,
    field: Field,
    known: Mutex<HashMap<Key, BySeat>>,
}

/// The bits of the stacks after a hand, and who knocked out whom.
type Key = ([u64; MAX_SEATS], [SeatSet; MAX_SEATS]);

impl Rake {
    fn of(self, betting: &Betting) -> f64 {
        if betting.street() == Street::Preflop && betting.next() == Next::Over {
            return 0.0;
        }
        let rake = betting.pot().as_f64() * self.percent / 100.0;
        self.cap.map_or(rake, |cap| rake.min(cap.as_f64()))
    }
}

impl Prize {
    /// Adds what each seat has won of this prize, or can expect to.
    fn add_to(&self, values: &mut BySeat, outcome: &Outcome, field: &Field) {
        let seats = outcome.dealt.iter().map(Seat::index);
        match self {
            Prize::Places { .. } => {
                let stacks = |at: usize| (outcome.before[at], outcome.after[at]);
                let (before, after): (Vec<_>, Vec<_>) = seats.clone().map(stacks).unzip();
                for (at, equity) in seats.zip(field.equities(&before, &after)) {
                    values[at] += equity;
                }
            }
            Prize::Bounties(bounties) => {
                for (bounty, winners) in bounties.iter().zip(outcome.knocked_out_by) {
                    for winner in winners.iter() {
                        values[winner.index()] += bounty / winners.len() as f64;
                    }
                }
            }
        }
    }
}

impl Payoff {
    /// A tournament that pays these `payouts`, from first place down. With none, it is for chips.
    pub fn for_places(payouts: &[f64]) -> Payoff {
        let places = (!payouts.is_empty()).then(|| Prize::Places {
            payouts: payouts.to_vec(),
            others: Vec::new(),
        });
        Payoff {
            rake: Rake::default(),
            prizes: places.into_iter().collect(),
        }
    }

    /// The same for these `seats` of `betting`, which become seat 0 and so on. The rest keep their stacks.
    pub fn among(&self, betting: &Betting, seats: &[Seat]) -> Payoff {
        let left_out = betting.dealt().iter().filter(|seat| !seats.contains(seat));
        let stacks = left_out.map(|seat| betting.stack(seat));
        let stacks: Vec<Chips> = stacks.filter(|&stack| stack > Chips::ZERO).collect();
        let prizes = self.prizes.iter().map(|prize| match prize {
            Prize::Places { payouts, others } => Prize::Places {
                payouts: payouts.clone(),
                others: [&others[..], &stacks].concat(),
            },
            Prize::Bounties(bounties) => Prize::Bounties(std::array::from_fn(|at| {
                seats.get(at).map_or(0.0, |seat| bounties[seat.index()])
            })),
        });
        Payoff {
            rake: self.rake,
            prizes: prizes.collect(),
        }
    }

    /// The payouts, and the stacks at other tables. Both are empty if no place is paid.
    pub fn places(&self) -> (&[f64], &[Chips]) {
        let places = self.prizes.iter().find_map(|prize| match prize {
            Prize::Places { payouts, others } => Some((&payouts[..], &others[..])),
            _ => None,
        });
        places.unwrap_or_default()
    }

    pub fn bounties(&self) -> Option<&BySeat> {
        self.prizes.iter().find_map(|prize| match prize {
            Prize::Bounties(bounties) => Some(bounties),
            _ => None,
        })
    }

    /// What the pot is worth: its chips, or its share of all the chips in play times all the payouts.
    pub fn pot_value(&self, betting: &Betting) -> f64 {
        let (pot, (payouts, others)) = (betting.pot().as_f64(), self.places());
        let stacks = betting.stacks().iter().chain(others).map(|it| it.as_f64());
        match self.is_for_chips() {
            true => pot,
            false => pot / (pot + stacks.sum::<f64>()) * payouts.iter().sum::<f64>(),
        }
    }

    /// About what `seat` is left with if it gives up now: the mean over who then wins.
    pub fn given_up(&self, betting: &Betting, seat: Seat) -> f64 {
        let others = betting.live().iter().filter(|&other| other != seat);
        let rank = |winner: Seat, it: Seat| (it == winner, it != seat);
        let value = |winner| self.values(betting, |it| rank(winner, it))[seat.index()];
        others.map(value).sum::<f64>() / (betting.live().len() - 1) as f64
    }

    pub fn is_for_chips(&self) -> bool {
        self.prizes.is_empty()
    }

    /// Each seat's value if `betting` goes no further. Each pot goes to those of the highest `rank`.
    pub fn values<R: Ord>(&self, betting: &Betting, rank: impl Fn(Seat) -> R) -> BySeat {
        let outcome = self.outcome(betting, rank);
        Valuer::with_chips(self, outcome.after.iter().sum()).values_of(&outcome)
    }

    fn outcome<R: Ord>(&self, betting: &Betting, rank: impl Fn(Seat) -> R) -> Outcome {
        let (rake, all) = (self.rake.of(betting), betting.pot().as_f64());
        let mut after = betting.stacks().map(Chips::as_f64);
        let mut knocked_out_by = [SeatSet::EMPTY; MAX_SEATS];
        for pot in betting.pots() {
            let best = pot.eligible.iter().map(&rank).max();
            let wins = |seat: &Seat| Some(rank(*seat)) == best;
            let winners: SeatSet = pot.eligible.iter().filter(wins).collect();
            let amount = pot.amount.as_f64();
            for winner in winners.iter() {
                after[winner.index()] += (amount - rake * (amount / all)) / winners.len() as f64;
            }
            for seat in pot.eligible.iter() {
                let is_out = after[seat.index()] == 0.0;
                knocked_out_by[seat.index()] = if is_out { winners } else { SeatSet::EMPTY };
            }
        }
        Outcome {
            before: *betting.starting_stacks(),
            after,
            knocked_out_by,
            dealt: betting.dealt(),
        }
    }
}

impl Valuer {
    /// For the hand that stands at `betting`.
    pub fn new(payoff: &Payoff, betting: &Betting) -> Valuer {
        let chips = betting.pot() + betting.stacks().iter().copied().sum();
        Valuer::with_chips(payoff, chips.as_f64())
    }

    fn with_chips(payoff: &Payoff, chips: f64) -> Valuer {
        Valuer {
            payoff: payoff.clone(),
            field: match payoff.places() {
                ([], _) => Field::default(),
                (payouts, others) => Field::new(payouts, others, chips),
            },
            known: Mutex::default(),
        }
    }

    pub fn values<R: Ord>(&self, betting: &Betting, rank: impl Fn(Seat) -> R) -> BySeat {
        self.values_of(&self.payoff.outcome(betting, rank))
    }

    fn values_of(&self, outcome: &Outcome) -> BySeat {
        if self.payoff.is_for_chips() {
            return outcome.after;
        }
        let key = (outcome.after.map(f64::to_bits), outcome.knocked_out_by);
        let mut known = self.known.lock().expect("no thread panics with the lock");
        *known.entry(key).or_insert_with(|| {
            let mut values = [0.0; MAX_SEATS];
            for prize in &self.payoff.prizes {
                prize.add_to(&mut values, outcome, &self.field);
            }
            values
        })
    }
}
