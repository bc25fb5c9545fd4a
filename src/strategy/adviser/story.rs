//! A hand's events as the adviser needs them: the betting of each street, checked against the table.

use arrayvec::ArrayVec;

use crate::game::{
    ActionKind, Chips, Event, MAX_CHIPS, MAX_SEATS, Seat, SeatSet, Situation, Street, posting_order,
};
use crate::solver::preflop::{Betting, Move, Player, Round};

/// The depth assumed of a stack that has not been seen, and the most that counts, in big blinds.
const USUAL_STACK: u64 = 100;
const DEEPEST: f32 = 2000.0;

/// One street after the flop.
#[derive(Debug, Clone)]
pub struct Later {
    pub street: Street,
    /// The pot as it begins.
    pub pot: Chips,
    /// Those still in as it begins, in the order of play, with their chips.
    pub players: ArrayVec<(Seat, Chips), MAX_SEATS>,
    /// Who made the last bet of the street before.
    pub last_bettor: Option<Seat>,
    /// Each action, with the seat's total on the street after it; a fold has none.
    pub actions: Vec<(Seat, Option<Chips>)>,
}

#[derive(Debug, Clone)]
pub struct Story {
    /// The seats in the order of play before the flop, as `preflop` numbers them.
    pub order: ArrayVec<Seat, MAX_SEATS>,
    /// The largest blind, in which `preflop` counts.
    pub unit: Chips,
    pub preflop: Betting,
    pub later: Vec<Later>,
    pub live: SeatSet,
    /// By seat: the chips behind, and those bet on the last street.
    pub stacks: [Chips; MAX_SEATS],
    pub bets: [Chips; MAX_SEATS],
    pot: Chips,
}

/// Each seat's ante and blind. Both kinds go round the table, the antes first.
fn forced_bets(events: &[Event], posting: &[Seat]) -> Option<[[Chips; MAX_SEATS]; 2]> {
    let mut forced = [[Chips::ZERO; MAX_SEATS]; 2];
    let (mut kind, mut later_place) = (1, usize::MAX);
    for event in events.iter().rev() {
        if let Event::Posted { seat, amount } = *event {
            let place = posting.iter().position(|&other| other == seat)?;
            kind = if place < later_place { kind } else { 0 };
            forced[kind][seat.index()] += amount;
            later_place = place;
        }
    }
    Some(forced)
}

impl Story {
    /// The story that `events` tell, if they begin with the deal and follow the order of play.
    /// What is `seen` on the hero's turn supplies stacks that they lack.
    pub fn new(events: &[Event], seen: Option<&Situation>) -> Option<Story> {
        let Event::HandStarted {
            dealt,
            button: Some(button),
            big_blind: Some(big_blind),
            stacks: known,
        } = events.first()?
        else {
            return None;
        };
        let posting: ArrayVec<Seat, MAX_SEATS> = posting_order(*dealt, *button).collect();
        let [antes, blinds] = forced_bets(events, &posting)?;
        let unit = blinds
            .into_iter()
            .fold(*big_blind, Chips::max)
            .max(Chips(1));
        let is_full = |seat: &Seat| blinds[seat.index()] == unit;
        let last_blind = posting.iter().rposition(is_full).unwrap_or(1);
        let mut order = Some(posting).filter(|seats| seats.len() > 1)?;
        order.rotate_left(last_blind + 1);

        let mut stacks = [Chips::ZERO; MAX_SEATS];
        for &seat in &order {
            let added = events.iter().map(|event| match *event {
                Event::Acted {
                    seat: actor, added, ..
                } if actor == seat => added,
                _ => Chips::ZERO,
            });
            let (at, added) = (seat.index(), added.sum::<Chips>());
            let visible = seen.and_then(|seen| match seat == seen.hero {
                true => Some(seen.stack),
                false => seen.seats.get(at)?.stack,
            });
            let posted = known[at].map(|stack| stack.saturating_sub(antes[at] + blinds[at]));
            let usual = Chips(unit.0.saturating_mul(USUAL_STACK)).min(MAX_CHIPS);
            stacks[at] = (posted.or(visible.map(|stack| stack + added)))
                .unwrap_or(usual)
                .max(added);
        }
        let in_units = |chips: Chips| ((chips.as_f64() / unit.as_f64()) as f32).min(DEEPEST);
        let player = |seat: &Seat| {
            Player::new(
                in_units(stacks[seat.index()]),
                in_units(blinds[seat.index()]),
            )
        };
        let last = button
            .clockwise(MAX_SEATS)
            .filter(|&seat| dealt.contains(seat))
            .last();
        let start = Round::new(
            order.iter().map(player).collect(),
            order.iter().position(|&seat| Some(seat) == last)?,
            in_units(antes.into_iter().sum()),
        );
        let mut story = Story {
            preflop: Betting {
                start: start.clone(),
                moves: Vec::new(),
            },
            later: Vec::new(),
            live: *dealt,
            bets: blinds,
            pot: antes.into_iter().chain(blinds).sum(),
            order,
            unit,
            stacks,
        };

        let (mut round, mut last_bettor) = (start, None);
        for event in events {
            match *event {
                Event::Acted {
                    seat,
                    kind,
                    added,
                    street,
                    ..
                } => {
                    if seat.index() >= MAX_SEATS
                        || !story.live.contains(seat)
                        || street != story.street()
                    {
                        return None;
                    }
                    let total = story.act(seat, kind, added);
                    let is_raise = matches!(kind, ActionKind::Bet | ActionKind::Raise);
                    last_bettor = if is_raise { Some(seat) } else { last_bettor };
                    if let Some(later) = story.later.last_mut() {
                        later.actions.push((seat, total));
                        continue;
                    }
                    round.next.filter(|&next| story.order[next] == seat)?;
                    let chosen = match total {
                        None => Move::Fold,
                        Some(total) if is_raise => Move::Raise(in_units(total)),
                        Some(_) => Move::Call,
                    };
                    round = round.after(chosen);
                    story.preflop.moves.push(chosen);
                }
                Event::Dealt(ref board) => {
                    let street = Street::of_board(board.len()).filter(|_| round.next.is_none())?;
                    (street as usize == story.later.len() + 1).then_some(())?;
                    story.deal(street, *button, last_bettor.take());
                }
                _ => {}
            }
        }
        Some(story)
    }

    fn act(&mut self, seat: Seat, kind: ActionKind, added: Chips) -> Option<Chips> {
        self.stacks[seat.index()] = self.stacks[seat.index()].saturating_sub(added);
        self.bets[seat.index()] += added;
        self.pot += added;
        if kind == ActionKind::Fold {
            self.live.remove(seat);
        }
        (kind != ActionKind::Fold).then_some(self.bets[seat.index()])
    }

    fn deal(&mut self, street: Street, button: Seat, last_bettor: Option<Seat>) {
        let mut seats: [usize; MAX_SEATS] = std::array::from_fn(|seat| seat);
        seats.sort_unstable_by_key(|&seat| std::cmp::Reverse(self.bets[seat]));
        let uncalled = self.bets[seats[0]] - self.bets[seats[1]];
        self.stacks[seats[0]] += uncalled;
        (self.pot, self.bets) = (self.pot - uncalled, [Chips::ZERO; MAX_SEATS]);
        let players = button
            .clockwise(MAX_SEATS)
            .filter(|&seat| self.live.contains(seat));
        self.later.push(Later {
            street,
            pot: self.pot,
            players: players
                .map(|seat| (seat, self.stacks[seat.index()]))
                .collect(),
            last_bettor,
            actions: Vec::new(),
        });
    }

    /// The chips that an amount of `preflop` comes to.
    pub fn chips(&self, blinds: f32) -> Chips {
        let chips = (f64::from(blinds) * self.unit.as_f64()).round();
        // A float holds a large stack only roughly, and all in must not fall a chip short.
        Chips((chips * if blinds > 4.0 { 1.000_001 } else { 1.0 }) as u64)
    }

    pub fn street(&self) -> Street {
        Street::ALL[self.later.len()]
    }

    /// This story, if it leads to the hero's turn as it is `seen`. Chips in the pot that it does not
    /// explain count as antes: a few, or any number if the story is only `likely`.
    pub fn leading_to(mut self, seen: &Situation, likely: bool) -> Option<Story> {
        let (hero, unit) = (seen.hero, self.unit.as_f64());
        let level = self.bets.into_iter().max().unwrap_or_default();
        let mut owed = (level - self.bets[hero.index()]).min(seen.stack).as_f64();
        let mut is_turn = self.live.len() == usize::from(seen.opponents) + 1;
        if self.later.is_empty() {
            let round = self.preflop.rounds().pop()?;
            let actor = round.next.filter(|&actor| self.order[actor] == hero)?;
            // Short of a full blind, the rules and the solver may differ on what a call costs.
            let is_short = level < self.unit || round.depth(actor) < 1.0;
            owed = if is_short {
                seen.to_call.as_f64()
            } else {
                f64::from(round.owed(actor)) * unit
            };
            is_turn |= likely;
        }
        let (pot, surplus) = (seen.pot.as_f64(), seen.pot.as_f64() - self.pot.as_f64());
        let is_explained = likely || (-0.06 * pot..=2.5 * unit + 0.03 * pot).contains(&surplus);
        let fits = is_turn
            && is_explained
            && self.street() == seen.street()
            && self.live.contains(hero)
            && (owed - seen.to_call.as_f64()).abs() <= 0.01 * owed + 0.5;
        if self.later.is_empty() || !likely {
            self.preflop.start.antes += (surplus.max(0.0) / unit).min(DEEPEST.into()) as f32;
        }
        if let Some(later) = self.later.last_mut() {
            later.pot = seen
                .pot
                .saturating_sub(self.bets.into_iter().sum())
                .max(Chips(1));
        }
        fits.then_some(self)
    }
}
