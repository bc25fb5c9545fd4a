//! A saved solution as the dealer, the opponents and the judge of a drill.

use std::path::Path;

use anyhow::ensure;
use fastrand::Rng;

use super::dealer::{Deal, commonest, pick};
use crate::adviser::{ActionValue, Advice, Basis};
use crate::game::{Action, ActionKind, Chips, Hand, Move, Next, Payoff, Seat, Setup, Street, Unit};
use crate::solver::{Branch, Side, Solver};
use crate::study::solution::{self, line_from, memory_limit, names};

pub struct Solved {
    solver: Solver,
    /// The person's seat, unless any will do.
    seat: Option<Seat>,
}

impl Solved {
    /// `position` is the name of the player whom the person plays.
    pub fn open(path: &Path, position: Option<&str>) -> anyhow::Result<Solved> {
        let solver = solution::open(path, 0, memory_limit(None, 0)?)?;
        let (game, names) = (solver.game(), names(solver.game()));
        ensure!(
            game.root.active() == game.root.live(),
            "a player of this solution is all in from the start, and the trainer's table has no room for that"
        );
        let is_named = |side: &Side, name: &str| {
            name.eq_ignore_ascii_case(&names[side.index()])
                || name.eq_ignore_ascii_case(&side.to_string())
        };
        let seat = position.and_then(|name| game.sides().into_iter().find(|it| is_named(it, name)));
        ensure!(
            seat.is_some() == position.is_some(),
            "position: this solution has {}",
            names.join(" and ")
        );
        Ok(Solved {
            seat: seat.map(Side::seat),
            solver,
        })
    }

    pub fn payoff(&self) -> &Payoff {
        &self.solver.game().payoff
    }

    /// The steps from the solution's start to where `hand` stands.
    pub fn line(&self, hand: &Hand) -> String {
        let game = self.solver.game();
        line_from(hand, game.street(), |it| Unit(game.decimals).amount(it))
    }

    /// One try at a hand that has come to `street`. The pot is in the middle as a bomb pot's is, and an amount
    /// of 1 counts as a big blind.
    pub fn deal(&mut self, street: Street, rng: &mut Rng) -> Option<Deal> {
        let game = self.solver.game();
        let (root, players) = (game.root, game.ranges.len());
        let big_blind = Chips(10u64.pow(game.decimals));
        let stacks = &root.stacks()[..players];
        let setup = Setup {
            blinds: Default::default(),
            added: root.pot(),
            is_bomb_pot: true,
            ..Setup::new(stacks, root.button(), Chips::ZERO, big_blind)
        };
        let mut deal = Deal {
            hand: Hand::new(setup).ok()?,
            hero: self.seat.unwrap_or(Seat(rng.u8(..players as u8))),
            payoff: game.payoff.clone(),
        };
        while deal.hand.board().len() < game.board.len() {
            let undealt = &game.board[deal.hand.board().len()..];
            match deal.hand.next() {
                Next::Deal(count) => deal.hand.deal_board(&undealt[..count]).ok()?,
                _ => deal.hand.act(Action::Check).ok()?,
            }
        }
        let ranges: Vec<_> = (0..).map(Seat).zip(game.ranges.clone()).collect();
        deal.deal_holes(&ranges, rng)?;
        while deal.hand.street() < street {
            match deal.hand.next() {
                Next::Deal(count) => deal.deal_board(count, rng),
                _ => {
                    let it = self.decide(&deal, rng)?;
                    deal.hand.play(it.seat, it.kind, it.added)
                }
            }
        }
        Some(deal)
    }

    /// What the solution does at the turn at which `deal` stands.
    pub fn decide(&mut self, deal: &Deal, rng: &mut Rng) -> Option<Move> {
        let (options, betting) = (self.advise(deal)?.options, *deal.hand.betting());
        let action = pick(options.iter().map(|it| (it.action, it.frequency)), rng)?;
        Some(Move::new(betting, betting.turn().ok()?, action))
    }

    /// What it says of that turn, unless the hand cannot be there.
    pub fn advise(&mut self, deal: &Deal) -> Option<Advice> {
        let (spot, node) = (deal.spot()?, self.solver.node(&self.line(&deal.hand)).ok()?);
        let hand = (node.players[spot.hero.index()].hands.iter())
            .find(|it| it.combo == spot.hole && it.ev.is_some())?;
        let given_up = match node.actions[0].kind {
            ActionKind::Fold => hand.action_evs[0],
            _ => {
                f64::from(node.pot_in_prizes.is_some())
                    * deal.payoff.given_up(deal.hand.betting(), spot.hero)
            }
        };
        let option = |(at, branch): (usize, &Branch)| ActionValue {
            value: hand.action_evs[at] - given_up,
            // Less than this is left over from early iterations.
            frequency: hand.frequencies[at] * f64::from(hand.frequencies[at] >= 1.0),
            ..ActionValue::new(&spot, Action::of(branch.kind, Chips(branch.amount)))
        };
        let options = node.actions.iter().enumerate().map(option).collect();
        let sides = node.sides().into_iter();
        let live = sides.filter(|it| !node.players[it.index()].has_folded);
        let ranges = live.map(|it| (it.seat(), node.range(it))).collect();
        let basis = match self.solver.is_exact() {
            true => Basis::Whole,
            false => Basis::DepthLimited,
        };
        let mut advice = Advice::new(options, ranges, basis);
        advice.action = commonest(&advice.options)?;
        let (pot, equity) = (node.pot_in_prizes.unwrap_or(node.pot as f64), hand.equity?);
        advice.error = Some(self.solver.exploitability() / 100.0 * pot);
        (advice.equity, advice.in_prizes) = (Some(equity), node.pot_in_prizes.is_some());
        advice.reason = format!("The saved solution gives this hand {equity:.0}% equity.");
        Some(advice)
    }
}
