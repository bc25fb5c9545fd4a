//! Dealing a hand, and playing it up to the spot that is practised.

use std::ops::RangeInclusive;

use anyhow::Context;
use fastrand::Rng;

use super::drill::{Drill, Exercise};
use crate::adviser::{self, ActionValue, Adviser, Budget, Chart, Effort};
use crate::cancel::Cancel;
use crate::cards::{Card, CardSet, Range};
use crate::game::notation::{self, Token, TypedHand, TypedTable};
use crate::game::{Action, Amount, Hand, Next, Payoff, Seat, Spot, Street};

/// The stacks of a drill of push or fold that is given deeper ones, in big blinds.
const SHORT: RangeInclusive<u8> = 4..=10;
const DEEPEST_PUSH: f64 = 20.0;

/// A hand, and the person's seat in it.
#[derive(Debug, Clone)]
pub struct Deal {
    pub hand: Hand,
    pub hero: Seat,
    pub payoff: Payoff,
}

/// One of `items` at random, by their weights.
pub fn pick<T>(items: impl Iterator<Item = (T, f64)>, rng: &mut Rng) -> Option<T> {
    let items: Vec<_> = items.collect();
    let mut left = rng.f64() * items.iter().map(|it| it.1).sum::<f64>();
    let mut items = items.into_iter().skip_while(|it| {
        left -= it.1;
        left >= 0.0
    });
    Some(items.next()?.0)
}

pub fn commonest(options: &[ActionValue]) -> Option<Action> {
    let most = (options.iter()).max_by(|a, b| a.frequency.total_cmp(&b.frequency));
    most.map(|it| it.action)
}

fn draw(count: usize, seen: CardSet, rng: &mut Rng) -> Vec<Card> {
    let mut deck: Vec<_> = (CardSet::DECK - seen).iter().collect();
    rng.shuffle(&mut deck);
    deck.split_off(deck.len() - count)
}

impl Deal {
    fn draw(&self, count: usize, rng: &mut Rng) -> Vec<Card> {
        let (seats, board) = (self.hand.betting().dealt(), self.hand.board());
        let holes = seats.iter().flat_map(|seat| self.hand.hole(seat)).flatten();
        draw(count, holes.chain(board.iter().copied()).collect(), rng)
    }

    /// Deals each player a hand of their range, or any two cards. `None` if those clash.
    pub fn deal_holes(&mut self, ranges: &[(Seat, Range)], rng: &mut Rng) -> Option<()> {
        let board = self.hand.board().iter().collect();
        for (seat, range) in ranges {
            let hole = pick(range.without(board), rng)?.cards();
            self.hand.deal_hole(*seat, hole).ok()?;
        }
        for seat in self.hand.betting().dealt().iter() {
            if self.hand.hole(seat).is_none() {
                let hole = self.draw(2, rng).try_into().ok()?;
                self.hand.deal_hole(seat, hole).ok()?;
            }
        }
        Some(())
    }

    pub fn deal_board(&mut self, count: usize, rng: &mut Rng) {
        (self.hand.deal_board(&self.draw(count, rng))).expect("the cards are due and unseen");
    }

    /// That of the player to act.
    pub fn spot(&self) -> Option<Spot> {
        self.hand.spot_for(&self.payoff)
    }
}

/// Deals at a table, where the equilibrium plays whatever is not practised.
pub struct Dealer {
    coach: Adviser,
    pub rng: Rng,
    pub cancel: Cancel,
}

impl Dealer {
    pub fn new(seed: u64, cancel: Cancel) -> Dealer {
        Dealer {
            coach: Adviser::default(),
            rng: Rng::with_seed(seed),
            cancel,
        }
    }

    /// What the equilibrium does at the turn at which `deal` stands.
    pub fn decide(&mut self, deal: &Deal) -> Option<Action> {
        let spot = deal.spot()?;
        let budget = Budget::new(self.rng.u64(..), Effort::Quick).until(&self.cancel);
        let action = self.coach.play(&spot, None, &budget).map(|it| it.action);
        let action = action.filter(|&it| spot.allows(it));
        Some(action.unwrap_or(spot.check_or_fold()))
    }

    /// The table as it stands after any line, with no hole cards.
    pub fn set_table(&mut self, exercise: &Exercise) -> anyhow::Result<Deal> {
        let mut table = exercise.table.clone();
        if let (Drill::PushOrFold, [stack]) = (&exercise.drill, &mut table.stacks[..])
            && stack.as_f64() > DEEPEST_PUSH
        {
            *stack = Amount::new(self.rng.u8(SHORT).into()).unwrap_or(*stack);
        }
        let TypedHand { hand, unit } = match &exercise.drill {
            Drill::Line(line) => self.play_line(line, table).context("line")?,
            _ => table.play("", Chart::usual_raise)?,
        };
        Ok(Deal {
            payoff: exercise.terms.of_hand(&hand, unit)?,
            hero: Seat(0),
            hand,
        })
    }

    /// Plays `line`, with as few more cards as it needs to end at somebody's turn.
    fn play_line(&mut self, line: &str, mut table: TypedTable) -> anyhow::Result<TypedHand> {
        let mut cards = Vec::new();
        for word in notation::parse(line, table.notation)? {
            if let Token::Cards(more) = word.token {
                cards.extend(more);
            }
        }
        let own = cards.len();
        cards.extend(draw(5, cards.iter().collect(), &mut self.rng));
        let mut play = |count: usize| {
            table.board = cards[..count].to_vec();
            table.play(line, Chart::usual_raise)
        };
        let mut counts = [0, 3, 4, 5].into_iter().filter(|&it| it >= own);
        let played = counts.find_map(|it| play(it).ok());
        Ok(played.map_or_else(|| play(own.max(3)), Ok)?)
    }

    /// One try at the spot of `exercise`, for its hand `number`. `None` if the hand went another way.
    pub fn deal(&mut self, exercise: &Exercise, number: u64) -> anyhow::Result<Option<Deal>> {
        let mut deal = self.set_table(exercise)?;
        let (setup, drill) = (deal.hand.setup().clone(), &exercise.drill);
        let implied = matches!(drill, Drill::BigBlind).then_some("bb");
        let seat = |name| (setup.seat_named(name)).context(format!("this table has no {name}"));
        let wanted = exercise.position.as_deref().or(implied).map(seat);
        let (wanted, seats) = (wanted.transpose()?, setup.stacks.len() as u8);
        deal.hero = wanted.unwrap_or(Seat(match drill {
            Drill::Table => seats - 1 - ((number + 2) % u64::from(seats)) as u8,
            Drill::FirstIn => self.rng.u8(..seats - 1),
            _ => self.rng.u8(..seats),
        }));
        let ranges = match drill {
            Drill::Line(_) => adviser::ranges(&deal.hand, &deal.payoff, &self.cancel),
            _ => Vec::new(),
        };
        let dealt = (0..100).find_map(|_| {
            let mut dealt = deal.clone();
            dealt.deal_holes(&ranges, &mut self.rng).map(|()| dealt)
        });
        Ok(dealt.and_then(|deal| self.play_up_to(deal, exercise, wanted)))
    }

    fn play_up_to(
        &mut self,
        mut deal: Deal,
        exercise: &Exercise,
        wanted: Option<Seat>,
    ) -> Option<Deal> {
        let (drill, street) = match &exercise.drill {
            drill @ Drill::Pot(_) => (drill, exercise.street.max(Street::Flop)),
            drill => (drill, exercise.street),
        };
        let opener = Seat(self.rng.u8(..deal.hand.stacks().len() as u8 - 1));
        loop {
            let betting = *deal.hand.betting();
            let is_there = betting.street() >= street;
            (wanted.is_none_or(|seat| betting.active().contains(seat)) && !betting.is_over())
                .then_some(())?;
            let action = match (deal.hand.next(), drill) {
                (Next::Deal(3), Drill::Pot(pot)) if !pot.is_made_by(&betting) => return None,
                (Next::Deal(count), Drill::Pot(_) | Drill::Line(_)) => {
                    deal.deal_board(count, &mut self.rng);
                    continue;
                }
                (Next::Act(seat), Drill::Pot(_) | Drill::Line(_)) if is_there => {
                    // A line that stops within a round stops at the turn that is to be practised.
                    let is_fresh = betting.acted().is_empty() && betting.street() > Street::Preflop;
                    let active = betting.active();
                    let any = active.iter().nth(self.rng.usize(..active.len()));
                    deal.hero = wanted.or(any.filter(|_| is_fresh)).unwrap_or(seat);
                    return Some(deal);
                }
                (Next::Act(_), Drill::Pot(_) | Drill::Line(_)) => self.decide(&deal)?,
                (Next::Act(seat), _) if seat == deal.hero || matches!(drill, Drill::Table) => {
                    return Some(deal);
                }
                (Next::Act(_), Drill::PushOrFold) => self.decide(&deal)?,
                (Next::Act(seat), Drill::BigBlind) if seat == opener => {
                    self.decide(&deal).filter(|it| it.is_aggressive())?
                }
                (Next::Act(_), _) => Action::Fold,
                _ => return None,
            };
            deal.hand.act(action).ok()?;
        }
    }
}
