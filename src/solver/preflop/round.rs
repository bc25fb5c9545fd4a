//! The betting before the flop, and the few moves that the solver considers. Amounts are in big blinds.

use arrayvec::ArrayVec;

use crate::game::MAX_SEATS;

/// Amounts this close are the same.
pub(crate) const CLOSE: f32 = 1e-3;
/// With no more than this, a player who is first in goes all in or folds.
const PUSH_OR_FOLD: f32 = 10.5;
/// A raise to this share of the stack commits the rest, and so is all in.
const COMMITTED: f32 = 0.36;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Player {
    pub behind: f32,
    pub bet: f32,
    pub folded: bool,
    /// Whether they have put chips in by choice.
    pub entered: bool,
    acted: bool,
    raised: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Move {
    Fold,
    /// A check too.
    Call,
    /// To this total.
    Raise(f32),
}

/// Which moves a tree has.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Menu {
    pub push_or_fold: bool,
    /// Once so many have put chips in by choice, the rest fold.
    pub most_entrants: usize,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Round {
    /// In the order of play, so the blinds come last.
    pub players: ArrayVec<Player, MAX_SEATS>,
    /// Who acts last after the flop.
    pub button: usize,
    pub antes: f32,
    /// The bet to match.
    pub level: f32,
    last_raise: f32,
    pub raises: usize,
    pub aggressor: Option<usize>,
    pub next: Option<usize>,
}

impl Player {
    pub fn new(behind: f32, bet: f32) -> Player {
        Player {
            behind,
            bet,
            folded: false,
            entered: false,
            acted: false,
            raised: false,
        }
    }

    pub fn chips(&self) -> f32 {
        self.behind + self.bet
    }

    pub fn can_bet(&self) -> bool {
        !self.folded && self.behind > CLOSE
    }
}

impl Round {
    /// The round once `players` have posted their blinds.
    pub fn new(players: ArrayVec<Player, MAX_SEATS>, button: usize, antes: f32) -> Round {
        let mut round = Round {
            level: 1.0,
            last_raise: 1.0,
            raises: 0,
            aggressor: None,
            next: None,
            players,
            button,
            antes,
        };
        round.pass_turn(round.players.len() - 1);
        round
    }

    /// A round with ordinary blinds. Two `stacks` are the blinds of a larger table, unless it is `heads_up`.
    pub fn with_blinds(stacks: &[f32], heads_up: bool, antes: f32) -> Round {
        let blinds = stacks
            .iter()
            .rev()
            .zip([1.0, 0.5].into_iter().chain([0.0; MAX_SEATS]));
        let player =
            |(&stack, blind): (&f32, f32)| Player::new((stack - blind).max(0.0), stack.min(blind));
        let mut players: ArrayVec<_, MAX_SEATS> = blinds.map(player).collect();
        players.reverse();
        let button = stacks
            .len()
            .checked_sub(3)
            .unwrap_or(usize::from(!heads_up));
        Round::new(players, button, antes)
    }

    pub fn live(&self) -> impl Iterator<Item = usize> + Clone + '_ {
        (0..self.players.len()).filter(|&player| !self.players[player].folded)
    }

    pub fn entrants(&self) -> usize {
        self.players.iter().filter(|player| player.entered).count()
    }

    pub fn pot(&self) -> f32 {
        self.antes + self.players.iter().map(|player| player.bet).sum::<f32>()
    }

    pub fn is_heads_up(&self) -> bool {
        self.players.len() == 2 && self.button == 0
    }

    /// How many act before `player` after the flop, those who fold included.
    pub fn place(&self, player: usize) -> usize {
        (player + self.players.len() - self.button - 1) % self.players.len()
    }

    pub fn owed(&self, player: usize) -> f32 {
        let others = self.live().filter(|&other| other != player);
        // A short blind need not be made up to its full size for nobody.
        let matched = others
            .map(|other| self.players[other].chips())
            .fold(0.0, f32::max);
        let own = self.players[player];
        (self.level.min(matched) - own.bet).clamp(0.0, own.behind)
    }

    /// The most that `player` can bet and have matched.
    pub fn depth(&self, player: usize) -> f32 {
        let others = self.live().filter(|&other| other != player);
        let deepest = others
            .map(|other| self.players[other].chips())
            .fold(0.0, f32::max);
        deepest.min(self.players[player].chips())
    }

    /// The round after the move of the player to act.
    #[must_use]
    pub fn after(&self, chosen: Move) -> Round {
        let mut round = self.clone();
        let Some(actor) = self.next else {
            return round;
        };
        let player = &mut round.players[actor];
        let added = match chosen {
            Move::Fold => 0.0,
            Move::Call => self.owed(actor),
            Move::Raise(total) => (total - player.bet).clamp(0.0, player.behind),
        };
        (player.behind, player.bet) = (player.behind - added, player.bet + added);
        (player.acted, player.folded) = (true, chosen == Move::Fold);
        player.entered |= added > CLOSE;
        if player.bet > self.level + CLOSE {
            player.raised = true;
            round.last_raise = self.last_raise.max(player.bet - self.level);
            (round.level, round.raises) = (player.bet, self.raises + 1);
            round.aggressor = Some(actor);
        }
        round.pass_turn(actor);
        round
    }

    fn pass_turn(&mut self, last: usize) {
        let count = self.players.len();
        let alone = self
            .players
            .iter()
            .filter(|player| player.can_bet())
            .count()
            < 2;
        let has_choice = |&at: &usize| {
            let player = self.players[at];
            player.can_bet() && (self.owed(at) > CLOSE || !player.acted && !alone)
        };
        let next = (1..=count)
            .map(|step| (last + step) % count)
            .find(has_choice);
        self.next = next.filter(|_| self.live().count() > 1);
    }

    /// The others who have chosen to put in the bet that `actor` faces.
    fn in_pot(&self, actor: usize) -> impl Iterator<Item = usize> {
        self.live().filter(move |&other| {
            let player = self.players[other];
            other != actor && player.entered && player.bet > self.level - CLOSE
        })
    }

    /// The usual total for a raise by `actor`.
    fn usual_raise(&self, actor: usize) -> f32 {
        let (depth, is_small_blind) = (self.depth(actor), actor + 2 == self.players.len());
        let in_pot = self.in_pot(actor).count() as f32;
        let acts_last = self
            .in_pot(actor)
            .all(|it| self.place(it) < self.place(actor));
        let [deep, short] = match (self.raises, acts_last) {
            (0, _) if in_pot > 0.0 => [2.5 + in_pot, 2.0 + in_pot],
            (0, _) if is_small_blind && !self.is_heads_up() => [3.5, 2.75],
            (0, _) if actor == self.button => [2.5, 2.0],
            (0, _) => [2.25, 2.0],
            (1, true) => [2.3 + in_pot, 1.8 + in_pot],
            (1, false) => [3.5 + in_pot, 2.5 + in_pot],
            (_, true) => [2.2, 2.0],
            (_, false) => [2.5, 2.2],
        };
        let times = if depth > 45.0 { deep } else { short };
        // Against a large open, the usual multiple would be far more than the pot.
        let total =
            (times * self.level).min(self.level + 1.4 * (self.pot() + self.owed(actor)) + 1.0);
        ((4.0 * total).round() / 4.0).max(self.level + self.last_raise)
    }

    /// The moves of the player to act: a fold, a call, and raises with all in last. One who is `asked`
    /// gets a call wherever the rules allow it.
    pub fn moves(&self, menu: Menu, asked: bool) -> ArrayVec<Move, 4> {
        let mut moves = ArrayVec::new();
        let Some(actor) = self.next else {
            return moves;
        };
        let (player, owed, depth) = (self.players[actor], self.owed(actor), self.depth(actor));
        moves.extend((owed > CLOSE).then_some(Move::Fold));
        let has_limped = player.entered && player.bet < 1.0 + CLOSE;
        let is_crowded = !player.entered && self.entrants() >= menu.most_entrants
            || self.raises > 0 && !player.raised && self.in_pot(actor).count() > 2
            || self.raises > 1 && has_limped;
        if owed > CLOSE && is_crowded && !asked {
            return moves;
        }
        let can_raise = depth > self.level + CLOSE;
        let is_first_in = self.entrants() == 0;
        let may_call = match self.raises {
            _ if owed <= CLOSE || !can_raise => true,
            _ if menu.push_or_fold => false,
            0 => !is_first_in || actor + 2 == self.players.len() && depth > 6.5,
            1 => true,
            _ => player.entered || asked || self.level > COMMITTED * depth,
        };
        moves.extend(may_call.then_some(Move::Call));
        if can_raise && (asked || !has_limped || self.live().count() == 2) {
            let usual = self.usual_raise(actor);
            let is_sized = !menu.push_or_fold
                && usual < COMMITTED * depth
                && (!is_first_in || depth > PUSH_OR_FOLD)
                && (asked
                    || self.raises < 2
                    || self.live().count() == 2
                    || self.raises == 2 && (player.raised || !player.entered));
            moves.extend(is_sized.then_some(Move::Raise(usual)));
            let pots = if self.raises < 2 { 8.0 } else { 5.0 };
            if !is_sized || depth <= pots * (self.pot() + owed) + CLOSE {
                moves.push(Move::Raise(player.chips()));
            }
        }
        moves
    }
}
