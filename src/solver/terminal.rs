//! What the players win and lose where their hand ends.
//!
//! A *gain* is counted from the start of the first street: in chips, or in prizes over what a split
//! of the starting pot would leave the player.

use std::collections::HashMap;
use std::sync::OnceLock;

use arrayvec::ArrayVec;

use super::game::MOST_PLAYERS;
use super::tree::{Kind, NodeId, Tree};
use crate::game::{Action, Betting, BySeat, Payoff, Seat, Valuer};

pub(super) const MOST_OPPONENTS: usize = MOST_PLAYERS - 1;

/// The chips at one node.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Terminal {
    /// In a linear game: what the action that leads here puts at risk, and what each player takes
    /// by winning here.
    pub cost: f64,
    pub prizes: [f64; 2],
    /// In any other, after a fold or at a showdown: the number of its outcome.
    pub outcome: usize,
}

/// What one outcome gains one player, the hero.
#[derive(Debug, Clone, Default)]
pub(super) struct Stakes {
    /// The opponents who show down, by their place among the hero's opponents.
    pub rivals: ArrayVec<usize, MOST_OPPONENTS>,
    /// The gain is a sum of products, with a factor for each rival: the reach of all their hands,
    /// of those that do not beat the hero's, or of those that lose to it. These are the products'
    /// coefficients, with the first rival's factor changing fastest. A hero who has folded has one.
    pub terms: Vec<f32>,
    /// With prizes a loser cares who wins. This is added if each rival has the best hand of all.
    pub if_best: ArrayVec<f32, MOST_OPPONENTS>,
    /// With three players, the whole gain, by the ranks of the hero and of each opponent.
    pub by_ranks: [[[f32; 3]; 3]; 3],
}

#[derive(Debug)]
pub(super) struct Terminals {
    /// Whether two players play for chips. A split is then half a win, and a pass can count values
    /// from folding, which is quicker.
    pub is_linear: bool,
    pub for_chips: bool,
    pub nodes: Vec<Terminal>,
    /// Many lines end with the same chips. Their stakes are worked out when they are first needed.
    outcomes: Vec<(Betting, [OnceLock<Box<Stakes>>; MOST_PLAYERS])>,
    root: Betting,
    valuer: Valuer,
    start: BySeat,
}

impl Terminals {
    /// Those of `tree`, in the linear form if the game allows it and it is `wanted`.
    pub fn new(tree: &Tree, payoff: &Payoff, wanted: bool) -> Terminals {
        let (root, for_chips) = (tree.root, payoff.is_for_chips());
        let valuer = Valuer::new(payoff, &root);
        let mut terminals = Terminals {
            is_linear: wanted && for_chips && root.dealt().len() == 2,
            for_chips,
            nodes: vec![Terminal::default(); tree.len()],
            outcomes: Vec::new(),
            root,
            start: match for_chips {
                true => std::array::from_fn(|at| root.all_in_total(Seat(at as u8)).as_f64()),
                false => valuer.values(&root, |_| ()),
            },
            valuer,
        };
        let mut numbers = HashMap::new();
        tree.walk(|id, betting, _| {
            let is_end = matches!(tree[id].kind, Kind::Fold(_) | Kind::Showdown);
            if terminals.is_linear {
                terminals.price(tree, id, betting);
            } else if is_end || for_chips && tree[id].action == Action::Fold {
                let number = numbers.entry((*betting.stacks(), betting.live()));
                terminals.nodes[id].outcome = *number.or_insert_with(|| {
                    terminals.outcomes.push((*betting, Default::default()));
                    terminals.outcomes.len() - 1
                });
            }
            true
        });
        terminals
    }

    /// Fills in the linear form at node `id`, and the costs of its actions.
    fn price(&mut self, tree: &Tree, id: NodeId, betting: &Betting) {
        let prize = |end: &Betting, seat: usize| {
            let won = self.valuer.values(end, |it| it.index() == seat)[seat] - self.start[seat];
            won + self.at_risk(self.spent(betting, seat))
        };
        let first = tree[id].children.start;
        match tree[id].kind {
            // After a fold the bets have been taken in, so its prize is found at the node before.
            Kind::Decision(_) if tree[first].action == Action::Fold => {
                let folded = tree.step(betting, first);
                self.nodes[first].prizes = [0, 1].map(|seat| prize(&folded, seat));
            }
            Kind::Showdown => self.nodes[id].prizes = [0, 1].map(|seat| prize(betting, seat)),
            _ => {}
        }
        if let Some(seat) = tree.actor(id) {
            let spent = self.spent(betting, seat.index());
            for child in tree[id].children.clone() {
                let after = self.at_risk(spent + tree[child].added.as_f64());
                self.nodes[child].cost = after - self.at_risk(spent);
            }
        }
    }

    /// The chips that `seat` has put in since the first street began.
    pub fn spent(&self, betting: &Betting, seat: usize) -> f64 {
        (self.root.all_in_total(Seat(seat as u8)) - betting.stacks()[seat]).as_f64()
    }

    /// As much of `chips` as both of two players have.
    fn at_risk(&self, chips: f64) -> f64 {
        chips.min(self.start[0]).min(self.start[1])
    }

    /// Whether passes go on for `seat` at a node. They stop once a player for chips has folded.
    pub fn concerns(&self, tree: &Tree, id: NodeId, seat: usize) -> bool {
        !self.for_chips || tree[id].live.contains(Seat(seat as u8))
    }

    /// By how much a pass's value at node `id` exceeds the gain of `seat`, who has `spent` so much.
    pub fn sunk(&self, tree: &Tree, id: NodeId, seat: usize, spent: f64) -> f64 {
        match self.is_linear {
            true => self.at_risk(spent),
            false => spent * f64::from(!self.concerns(tree, id, seat)),
        }
    }

    /// What a gain of `seat`'s is shown as, once they have `spent` so much.
    pub fn ev(&self, seat: usize, gain: f64, spent: f64) -> f64 {
        gain + if self.for_chips {
            spent
        } else {
            self.start[seat]
        }
    }

    /// About the most by which the hand can change what each player has, with prizes.
    pub fn swings(&self) -> BySeat {
        let (mut all_in, players) = (self.root, self.root.dealt().len());
        while all_in.turn().is_ok() {
            all_in = all_in.after(Action::AllIn);
        }
        let mut swings = BySeat::default();
        for turn in 0..players {
            let values = (self.valuer).values(&all_in, |seat| (seat.index() + turn) % players);
            for (seat, swing) in swings.iter_mut().enumerate() {
                *swing = swing.max((values[seat] - self.start[seat]).abs());
            }
        }
        swings
    }

    pub fn outcomes(&self) -> usize {
        self.outcomes.len()
    }

    /// The bytes that these take, about.
    pub fn memory(&self) -> usize {
        let players = self.root.dealt().len();
        let stakes = players * (size_of::<Stakes>() + 4 * 3usize.pow(players as u32 - 1));
        size_of_val(&self.nodes[..]) + size_of_val(&self.outcomes[..]) + self.outcomes() * stakes
    }

    /// Each seat's gain by an `outcome`, if the best hands have the highest `rank`.
    pub fn gains<R: Ord>(&self, outcome: usize, rank: impl Fn(usize) -> R) -> BySeat {
        let values = (self.valuer).values(&self.outcomes[outcome].0, |seat| rank(seat.index()));
        std::array::from_fn(|seat| values[seat] - self.start[seat])
    }

    pub fn stakes(&self, outcome: usize, hero: usize) -> &Stakes {
        self.outcomes[outcome].1[hero].get_or_init(|| Box::new(self.find_stakes(outcome, hero)))
    }

    fn find_stakes(&self, outcome: usize, hero: usize) -> Stakes {
        let live = self.outcomes[outcome].0.live();
        let is_in = live.contains(Seat(hero as u8));
        let place = |seat: usize| seat - usize::from(seat > hero);
        let mut stakes = Stakes::default();
        if live.len() > 1 && (is_in || !self.for_chips) {
            let rivals = live.iter().map(Seat::index).filter(|&seat| seat != hero);
            stakes.rivals.extend(rivals.map(place));
        }
        let count = stakes.rivals.len();

        // A digit of `standing` is 0 if its rival beats the hero, 1 if they tie, and else 2. The
        // rivals on each side of the hero take turns at being the best of them.
        let rank = |standing: usize, turn: usize, rival: usize| match standing
            / 3usize.pow(rival as u32)
            % 3
        {
            1 => (1, 0),
            digit => (2 - digit, count - (rival + count - turn) % count),
        };
        let gain = |standing: usize, turn: usize| {
            let rank = |seat: usize| {
                let is_theirs = |&it: &usize| seat != hero && it == place(seat);
                let rival = stakes.rivals.iter().position(is_theirs);
                rival.map_or((1, 0), |rival| rank(standing, turn, rival))
            };
            self.gains(outcome, rank)[hero]
        };
        let turns = if self.for_chips { 1 } else { count.max(1) };
        let losses: Vec<f64> = (0..turns).map(|turn| gain(0, turn)).collect();
        let usual_loss = losses.iter().sum::<f64>() / turns as f64;
        let term = |standing: usize| {
            let rest = |turn: usize| {
                let ranks = (0..count).map(|rival| (rank(standing, turn, rival), rival));
                let winner = ranks.max().filter(|((side, _), _)| *side == 2 && turns > 1);
                gain(standing, turn) - winner.map_or(0.0, |(_, rival)| losses[rival] - usual_loss)
            };
            (0..turns).map(rest).sum::<f64>() / turns as f64
        };
        let factors = if is_in { count as u32 } else { 0 };
        let mut terms: Vec<f64> = (0..3usize.pow(factors)).map(term).collect();
        for stride in (0..factors).map(|rival| 3usize.pow(rival)) {
            for at in (0..terms.len()).rev().filter(|at| at / stride % 3 > 0) {
                terms[at] -= terms[at - stride];
            }
        }
        stakes.terms = terms.into_iter().map(|term| term as f32).collect();
        let if_best = losses.iter().map(|loss| (loss - usual_loss) as f32);
        stakes.if_best.extend(if_best.filter(|_| turns > 1));

        if self.root.dealt().len() == 3 {
            let gains = stakes.by_ranks.as_flattened_mut().as_flattened_mut();
            for (at, gain) in gains.iter_mut().enumerate() {
                let rank = |seat: usize| match seat == hero {
                    true => at / 9,
                    false => [at / 3 % 3, at % 3][place(seat)],
                };
                *gain = self.gains(outcome, rank)[hero] as f32;
            }
        }
        stakes
    }
}
