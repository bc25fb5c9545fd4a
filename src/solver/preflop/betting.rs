//! The real moves of a hand, laid over the book: where they lead in it, and the ranges that they imply.

use std::sync::LazyLock;

use super::book::page;
use super::ending::ByPlayer;
use super::matchups::{ByClass, CLASSES, COMBOS, Held, MATCHUPS, by_class, each};
use super::round::{CLOSE, Move, Round};
use super::tree::{NodeId, Tree};

/// A raise that risks `x` times the book's is made with the best `x` to the minus this of its hands.
/// That takes the button's opening range to about TT+ and AQ+ for an open of 100 big blinds.
const TIGHTENING: f32 = 0.55;
/// How much a rule of thumb counts beside the book, for a raise and for a call. Players limp and call
/// in many places where the book seldom does, and then with far more than its few hands.
const DOUBT: f32 = 0.004;
const DOUBT_OF_A_CALL: f32 = 0.05;

/// The classes from the best down, by their equity against the best quarter of all hands.
static ORDER: LazyLock<Vec<usize>> = LazyLock::new(|| {
    let quarter = Held::new(by_class(|class| f32::from(class.top_share() < 0.25)));
    let equities = MATCHUPS.equities(&quarter);
    let mut order: Vec<_> = (0..CLASSES).collect();
    order.sort_by(|&a, &b| equities[b].total_cmp(&equities[a]));
    order
});

/// How much of each class is among the best `share` of `range`.
fn best(range: &ByClass, share: f32) -> ByClass {
    let mut left = share * Held::new(*range).combos;
    let mut kept = [0.0; CLASSES];
    for &class in ORDER.iter() {
        let combos = range[class] * COMBOS[class];
        kept[class] = (left / combos.max(1e-9)).clamp(0.0, 1.0);
        left -= combos;
    }
    kept
}

/// How often an ordinary player makes a move that the book does not have, such as a limp.
fn rule_of_thumb(round: &Round, actor: usize, chosen: Move) -> ByClass {
    let (player, raises) = (round.players[actor], round.raises.min(3));
    let is_priced_in = player.entered || actor + 1 == round.players.len();
    let loose = if round.players.len() == 2 { 2.2 } else { 1.0 };
    let top = |share: f32| best(&[1.0; CLASSES], share * loose);
    let raising = top([0.16, 0.06, 0.03, 0.02][raises]);
    let staying = match raises {
        _ if round.owed(actor) < CLOSE => [1.0; CLASSES],
        0 => top(if is_priced_in || actor + 2 == round.players.len() {
            0.65
        } else {
            0.45
        }),
        1 => top(if is_priced_in { 0.36 } else { 0.2 }),
        2 => top(0.1),
        _ => top(0.04),
    };
    match chosen {
        Move::Raise(_) => raising,
        _ if round.depth(actor) < round.level + CLOSE => staying,
        _ => each(|class| staying[class] - 0.75 * raising[class]),
    }
}

/// The betting before the flop of one hand.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Betting {
    pub start: Round,
    /// Every player's in turn, folds included.
    pub moves: Vec<Move>,
}

/// The decision in the book that is most like a real one.
#[derive(Debug, Clone)]
pub(crate) struct Bookmark {
    pub tree: &'static Tree,
    /// The nodes from the root to the decision.
    pub way: Vec<NodeId>,
    /// The round there, as the book has it.
    pub round: Round,
    /// The greatest ratio between a real raise and the book's.
    pub apart: f32,
}

fn ratio(a: f32, b: f32) -> f32 {
    a.max(b) / a.min(b)
}

impl Bookmark {
    pub fn node(&self) -> NodeId {
        self.way.last().copied().unwrap_or_default()
    }

    /// The book's move that is most like `chosen`, which is made in the real `round`.
    pub fn like(&self, round: &Round, chosen: Move) -> Option<NodeId> {
        let mut children = self.tree.nodes[self.node()].children.clone();
        let Move::Raise(total) = chosen else {
            return children.find(|&child| self.tree.nodes[child].last == chosen);
        };
        let is_all_in = total > round.depth(round.next?) - CLOSE;
        let raises = children.filter_map(|child| match self.tree.nodes[child].last {
            Move::Raise(known) => Some((
                child,
                ratio(known, total) - f32::from(is_all_in) * known * 1e3,
            )),
            _ => None,
        });
        Some(raises.min_by(|a, b| a.1.total_cmp(&b.1))?.0)
    }

    /// Each of the page's players' ranges here.
    pub fn ranges(&self) -> Vec<ByClass> {
        let mut ranges = vec![[1.0; CLASSES]; self.round.players.len()];
        for step in self.way.windows(2) {
            let (actor, shares) = (
                self.tree.nodes[step[0]].actor,
                &self.tree.nodes[step[1]].shares,
            );
            let range = &mut ranges[actor.unwrap_or_default()];
            *range = each(|class| range[class] * shares[class]);
        }
        ranges
    }
}

impl Betting {
    /// The round before each move, and after the last.
    pub fn rounds(&self) -> Vec<Round> {
        let mut rounds = vec![self.start.clone()];
        for (at, &chosen) in self.moves.iter().enumerate() {
            rounds.push(rounds[at].after(chosen));
        }
        rounds
    }

    /// The book's decision for the last of `rounds`, unless the moves up to there have left the book.
    pub fn bookmark(&self, rounds: &[Round]) -> Option<Bookmark> {
        let now = rounds.last()?;
        let (actor, moves) = (now.next?, &self.moves[..rounds.len() - 1]);
        let entry = moves
            .iter()
            .position(|&it| it != Move::Fold)
            .unwrap_or(moves.len());
        let first = rounds[entry].next?;
        let players = Some(now.players.len() - first).filter(|&players| players > 1)?;
        let entrants = now
            .live()
            .filter(|&it| it != actor && now.players[it].entered);
        let rival = entrants.map(|it| now.players[it].chips()).reduce(f32::max);
        let depth = now.depth(actor).min(rival.unwrap_or(f32::MAX));
        let tree = page(players, now.is_heads_up(), depth, now.antes);
        let mut mark = Bookmark {
            tree,
            way: vec![0],
            round: tree.root.clone(),
            apart: 1.0,
        };
        let is_turn_of = |mark: &Bookmark, round: &Round| {
            tree.nodes[mark.node()].actor.map(|it| it + first) == round.next
        };
        for (round, &chosen) in rounds.iter().zip(moves).skip(entry) {
            if !is_turn_of(&mark, round) && chosen == Move::Fold {
                continue;
            }
            let child = mark
                .like(round, chosen)
                .filter(|_| is_turn_of(&mark, round))?;
            if let (Move::Raise(real), Move::Raise(known)) = (chosen, tree.nodes[child].last) {
                mark.apart = mark.apart.max(ratio(real.min(depth), known));
            }
            mark.round = tree.round_at(&mark.round, child);
            mark.way.push(child);
        }
        is_turn_of(&mark, now).then_some(mark)
    }

    /// Each player's range after the moves, with a greatest weight of 1.
    pub fn ranges(&self) -> ByPlayer<ByClass> {
        let rounds = self.rounds();
        let mut ranges: ByPlayer<_> = self.start.players.iter().map(|_| [1.0; CLASSES]).collect();
        for (at, (round, &chosen)) in rounds.iter().zip(&self.moves).enumerate() {
            let Some(actor) = round.next.filter(|_| chosen != Move::Fold) else {
                continue;
            };
            let (range, rule) = (ranges[actor], rule_of_thumb(round, actor, chosen));
            let mut shares = rule;
            // What the book, or a rule of thumb, takes the move to cost.
            let mut usual = [2.5 + round.entrants() as f32, 12.0, 25.0, 100.0][round.raises.min(3)];
            if chosen == Move::Call {
                usual = [1.0, 5.0, 14.0, 100.0][round.raises.min(3)];
            }
            if let Some(mark) = self.bookmark(&rounds[..=at])
                && let Some(child) = mark.like(round, chosen)
            {
                let known = &mark.tree.nodes[child].shares;
                let doubt = if chosen == Move::Call {
                    DOUBT_OF_A_CALL
                } else {
                    DOUBT
                };
                shares = each(|class| known[class] + doubt * rule[class]);
                usual = mark.tree.round_at(&mark.round, child).level;
            }
            let mut range = each(|class| range[class] * shares[class]);
            let risk = rounds[at + 1].players[actor].bet.min(round.depth(actor));
            if risk > 1.2 * usual {
                let kept = best(&range, (risk / usual).powf(-TIGHTENING));
                range = each(|class| range[class] * (kept[class] + DOUBT));
            }
            let most = range.iter().copied().fold(0.0, f32::max);
            if most > 1e-6 {
                ranges[actor] = range.map(|weight| weight / most);
            }
        }
        ranges
    }
}
