//! What each hand is worth where the betting before the flop ends.

use std::cell::OnceCell;
use std::cmp::Reverse;

use arrayvec::ArrayVec;

use super::matchups::{ByClass, CLASSES, ClassRange, Matchups, each};
use super::realisation::{Realisation, Standing};
use crate::game::{ActionKind, Betting, Chips, MAX_SEATS, Payoff, Rake, Seat, Valuer};

/// A figure for each player.
pub(crate) type ByPlayer<T> = ArrayVec<T, MAX_SEATS>;

/// The tables by which terminals are valued.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Model<'a> {
    pub matchups: &'a Matchups,
    pub realisation: &'a Realisation,
}

/// A [`Payoff`] in the solver's units: big blinds won since the root, or prizes.
pub(super) struct Payoffs<'a> {
    payoff: &'a Payoff,
    root: &'a Betting,
    valuer: Valuer,
}

impl<'a> Payoffs<'a> {
    pub fn new(root: &'a Betting, payoff: &'a Payoff) -> Payoffs<'a> {
        Payoffs {
            payoff,
            root,
            valuer: Valuer::new(payoff, root),
        }
    }

    /// Each player's value, if the best hands are those of the highest `rank`.
    fn of(&self, betting: &Betting, rank: impl Fn(usize) -> isize) -> ByPlayer<f32> {
        let (root, values) = (
            self.root,
            self.valuer.values(betting, |it| rank(it.index())),
        );
        let value = |seat: Seat| match self.payoff.is_for_chips() {
            true => {
                (values[seat.index()] - root.all_in_total(seat).as_f64()) / root.min_bet().as_f64()
            }
            false => values[seat.index()],
        };
        root.dealt().iter().map(|it| value(it) as f32).collect()
    }

    /// Each player's value if `player` beats so many of the `rivals`, from the first on, and then
    /// ties with the next or loses to them. The rest is averaged over a few orders of the others.
    fn beating(
        &self,
        betting: &Betting,
        player: usize,
        rivals: &[usize],
        (beaten, is_tie): (usize, bool),
    ) -> ByPlayer<f32> {
        // The chance that the next rival is also the best of those that are left.
        let is_best = 1.0 / (rivals.len() - beaten).max(1) as f32;
        let mut means: ByPlayer<f32> = self.root.dealt().iter().map(|_| 0.0).collect();
        let apart = 2 * MAX_SEATS as isize;
        for (rest, chance) in [(-apart, is_best), (apart, 1.0 - is_best)] {
            for way in [1, -1].into_iter().filter(|_| chance > 0.0) {
                let rank = |seat| match rivals.iter().position(|&it| it == seat) {
                    Some(at) if at < beaten => way * at as isize - apart,
                    Some(at) if at > beaten => way * at as isize + rest,
                    _ => isize::from(seat != player && !is_tie),
                };
                let values = means.iter_mut().zip(self.of(betting, rank));
                values.for_each(|(mean, value)| *mean += chance / 2.0 * value);
            }
        }
        means
    }
}

/// A player who is still in where the betting ends.
#[derive(Debug, Clone)]
struct Contender {
    player: usize,
    /// The other contenders, from the most chips in the pot down. The player's own chips depend only
    /// on the first whom they do not beat.
    rivals: ByPlayer<usize>,
    /// What everyone has after each of the [`outcomes`]. With betting to come, only the first and the last.
    values: Vec<ByPlayer<f32>>,
}

/// How many of so many `rivals` a hand beats in a row, and whether it ties with the next.
fn outcomes(rivals: usize, with_ties: bool) -> impl Iterator<Item = (usize, bool)> {
    let setbacks = (0..rivals).flat_map(|beaten| [(beaten, false), (beaten, true)]);
    let setbacks = setbacks.filter(move |&(_, is_tie)| with_ties || !is_tie);
    setbacks.chain([(rivals, false)])
}

/// The betting that is still to come where a flop is dealt.
#[derive(Debug, Clone)]
struct Flop {
    /// The stacks, in pots.
    depth: f32,
    /// With prizes, how many times as large the pot is taken to become, since a larger one risks more.
    growth: f32,
    /// For chips, the rake to expect on what is added to the pot, in big blinds.
    rake: f32,
}

/// An end of the betting.
#[derive(Debug, Clone)]
pub(super) struct Terminal {
    /// In the order of play after the flop.
    contenders: Vec<Contender>,
    flop: Option<Flop>,
    /// With prizes, those who have folded care how it ends, and a tie is not half a win.
    for_prizes: bool,
}

/// A player's range at a terminal, and every hand's equity against it.
pub(super) type Seen<'a> = (&'a ClassRange, &'a ByClass);

/// The stacks behind on the flop of `betting`, in pots.
pub(super) fn depth(betting: &Betting) -> f32 {
    let behind: f32 = betting.live().iter().map(|seat| betting.depth(seat)).sum();
    behind / betting.live().len() as f32 / betting.blinds(betting.pot())
}

impl Flop {
    /// That of `betting`. With prizes, the betting is played on until its pot has grown.
    fn new(betting: &mut Betting, model: Model, payoff: &Payoff) -> Flop {
        let (live, depth, pot) = (betting.live(), depth(betting), betting.pot().as_f64());
        let added = f64::from(model.realisation.growth(depth, live.len()) - 1.0) * pot;
        let mut rake = 0.0;
        if payoff.is_for_chips() {
            // What is added is taken to have an exponential distribution, of which the cap cuts the tail.
            let Rake { percent, cap } = payoff.rake;
            let room = cap.map_or(f64::MAX, |it| it.as_f64() - pot * percent / 100.0);
            let mean = (added * percent / 100.0).max(f64::MIN_POSITIVE);
            rake = -mean * (-room.max(0.0) / mean).exp_m1() / betting.min_bet().as_f64();
        } else {
            let stacks = live.iter().map(|it| betting.stack(it));
            let each = stacks.fold(Chips((added / live.len() as f64) as u64), Chips::min);
            betting.deal().expect("the flop is due");
            for seat in live.after(betting.button()) {
                betting.play(seat, ActionKind::Call, each);
            }
        }
        Flop {
            depth,
            growth: (betting.pot().as_f64() / pot) as f32,
            rake: rake as f32,
        }
    }
}

impl Terminal {
    pub fn new(&(mut betting): &Betting, model: Model, payoffs: &Payoffs) -> Terminal {
        let (live, for_prizes) = (betting.live(), !payoffs.payoff.is_for_chips());
        let goes_on = live.len() > 1 && betting.active() == live;
        let flop = goes_on.then(|| Flop::new(&mut betting, model, payoffs.payoff));
        let put_in = |at: usize| betting.starting_stacks()[at] - betting.stacks()[at];
        let contender = |player: usize| {
            let others = live.iter().map(Seat::index).filter(|&it| it != player);
            let mut rivals: ByPlayer<usize> = others.collect();
            rivals.sort_by_key(|&it| Reverse(put_in(it)));
            let is_wanted = |it: &(usize, bool)| !goes_on || it.0.is_multiple_of(rivals.len());
            let values = outcomes(rivals.len(), for_prizes && !goes_on)
                .filter(is_wanted)
                .map(|outcome| payoffs.beating(&betting, player, &rivals, outcome));
            let mut values: Vec<_> = values.collect();
            if let (Some(flop), [.., won]) = (&flop, &mut values[..]) {
                won[player] -= flop.rake;
            }
            Contender {
                values,
                player,
                rivals,
            }
        };
        let in_order = live.after(betting.button()).map(Seat::index);
        Terminal {
            contenders: in_order.map(contender).collect(),
            flop,
            for_prizes,
        }
    }

    /// Gives `add` each player's value by hand.
    #[inline(always)]
    pub fn settle<'a>(
        &self,
        model: Model,
        seen: impl Fn(usize) -> Seen<'a>,
        mut add: impl FnMut(usize, &ByClass),
    ) {
        let chances = match &self.flop {
            Some(flop) => self.shares(model, &seen, flop),
            None if self.contenders.len() == 1 => vec![vec![[1.0; CLASSES]]],
            None => self.showdown(model, &seen),
        };
        for (contender, chances) in self.contenders.iter().zip(&chances) {
            let mut sums = [0.0; CLASSES];
            for (values, chances) in contender.values.iter().zip(chances) {
                let value = values[contender.player];
                (sums.iter_mut().zip(chances)).for_each(|(sum, chance)| *sum += chance * value);
            }
            add(contender.player, &sums);
        }
        if self.for_prizes {
            let first = &self.contenders[0];
            let range = seen(first.player).0;
            let chances: Vec<f32> = chances[0].iter().map(|it| range.mean(it)).collect();
            let has_folded = |it: &usize| *it != first.player && !first.rivals.contains(it);
            for player in (0..first.values[0].len()).filter(has_folded) {
                let parts = chances.iter().zip(&first.values);
                let value = parts.map(|(chance, of)| chance * of[player]).sum();
                add(player, &[value; CLASSES]);
            }
        }
    }

    /// For each contender, each hand's chance of each of the [`outcomes`].
    fn showdown<'a>(&self, model: Model, seen: &impl Fn(usize) -> Seen<'a>) -> Vec<Vec<ByClass>> {
        let ties: [OnceCell<ByClass>; MAX_SEATS] = Default::default();
        let ties = |&it: &usize| ties[it].get_or_init(|| model.matchups.ties(seen(it).0));
        let chances = |Contender { rivals, .. }: &Contender| {
            let equities: ByPlayer<_> = rivals.iter().map(|&it| seen(it).1).collect();
            let tying = rivals.iter().filter(|_| self.for_prizes);
            chances(
                model.matchups,
                &equities,
                &tying.map(ties).collect::<ByPlayer<_>>(),
            )
        };
        self.contenders.iter().map(chances).collect()
    }

    /// For each contender, how often each hand loses the pot, and how often it wins it.
    #[inline(always)]
    fn shares<'a>(
        &self,
        model: Model,
        seen: &impl Fn(usize) -> Seen<'a>,
        flop: &Flop,
    ) -> Vec<Vec<ByClass>> {
        let players: ByPlayer<_> = self.contenders.iter().map(|it| seen(it.player)).collect();
        let (mut shares, mut total) = (Vec::with_capacity(players.len()), 0.0);
        for (place, (range, _)) in players.iter().enumerate() {
            let standing = standing(model.matchups, &players, place);
            shares.push(vec![model.realisation.shares(flop.depth, &standing); 2]);
            total += range.mean(&shares[place][0]);
        }
        // The shares come from a fit, and must add up to one pot.
        let stake = (flop.growth - 1.0) / players.len() as f32;
        for outcomes in &mut shares {
            let won = each(|at| (outcomes[0][at] / total + stake) / flop.growth);
            (outcomes[0], outcomes[1]) = (each(|at| 1.0 - won[at]), won);
        }
        shares
    }
}

/// How the hands at `place` stand among the `players`, who are in the order of play after the flop.
#[inline(always)]
pub(super) fn standing(matchups: &Matchups, players: &[Seen], place: usize) -> Standing {
    let mut equities: ByPlayer<_> = players.iter().map(|it| it.1).collect();
    equities.remove(place);
    let against_each = mean(&equities);
    Standing {
        equities: match equities.len() {
            1 => against_each,
            rivals => chances(matchups, &equities, &[])[rivals],
        },
        lead: players[place].0.mean(&against_each) - 0.5,
        players: players.len(),
        against_each,
        place,
    }
}

#[inline(always)]
fn mean(figures: &[&ByClass]) -> ByClass {
    let mut sums = [0.0; CLASSES];
    for figures in figures {
        (sums.iter_mut().zip(*figures)).for_each(|(sum, figure)| *sum += figure);
    }
    each(|at| sums[at] / figures.len() as f32)
}

/// Each hand's chance of each of the [`outcomes`], from its `equities` against each rival alone, and how
/// often it `ties` with each, if that matters.
///
/// The board is either good for a hand or bad, by as much as the hand's swing says. Given which, the
/// rivals are independent.
#[inline(always)]
fn chances(matchups: &Matchups, equities: &[&ByClass], ties: &[&ByClass]) -> Vec<ByClass> {
    if equities.len() < 2 {
        return on_a_board([1.0; CLASSES], equities.iter().map(|&&it| it), ties);
    }
    let good = mean(equities);
    let swings = matchups.swings(&good);
    let lift = |equities: &&ByClass| {
        each(|at| {
            let (won, good) = (equities[at], good[at]);
            let spread = (swings[at] * won * (1.0 - won) / (good * (1.0 - good))).sqrt();
            spread.min(won / good).min((1.0 - won) / (1.0 - good))
        })
    };
    let lifts: Vec<ByClass> = equities.iter().map(lift).collect();
    let on = |is_good: f32, chance: ByClass| {
        let lifted = (equities.iter().zip(&lifts))
            .map(|(equities, lift)| each(|at| equities[at] + lift[at] * (is_good - good[at])));
        on_a_board(chance, lifted, ties)
    };
    let both = (on(1.0, good).into_iter()).zip(on(0.0, each(|at| 1.0 - good[at])));
    both.map(|(a, b)| each(|at| a[at] + b[at])).collect()
}

/// The same on a kind of board that has this `chance`, where the rivals are independent.
#[inline(always)]
fn on_a_board(
    mut chance: ByClass,
    equities: impl Iterator<Item = ByClass>,
    ties: &[&ByClass],
) -> Vec<ByClass> {
    let mut chances = Vec::with_capacity(2 * equities.size_hint().0 + 1);
    for (rival, equity) in equities.enumerate() {
        let half_ties = ties.get(rival).map_or([0.0; CLASSES], |ties| {
            each(|at| (ties[at] / 2.0).min(equity[at]).min(1.0 - equity[at]))
        });
        chances.push(each(|at| chance[at] * (1.0 - equity[at] - half_ties[at])));
        chances.extend((!ties.is_empty()).then(|| each(|at| 2.0 * chance[at] * half_ties[at])));
        chance = each(|at| chance[at] * (equity[at] - half_ties[at]));
    }
    chances.push(chance);
    chances
}
