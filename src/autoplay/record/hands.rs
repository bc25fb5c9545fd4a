//! Each hand as the bot saw it, for the history beside the journal.

use crate::cards::Card;
use crate::game::{ActionKind, Chips, Event, Hand, MAX_SEATS, Next, RuleError, Seat, Setup};
use crate::history::journal::{Decided, Entry, HandResult, Line, Start, table_name};
use crate::history::{History, Thought};
use crate::vision::Reading;

/// What a player whose stack was never read is taken to have, in big blinds.
const USUAL_STACK: u64 = 100;
/// Only a stream of events that never ends a hand comes near this many.
const MOST_EVENTS: usize = 1000;

/// Follows the hands of one table.
#[derive(Debug, Default)]
pub struct Witness {
    /// How play began, and the table's name.
    start: Option<(Start, String)>,
    /// The latest reading. It comes before its events, so it may be of the open hand or of the next.
    latest: Option<Reading>,
    open: Option<Watched>,
    ended: Option<History>,
}

/// What has been seen of one hand.
#[derive(Debug, Default)]
struct Watched {
    events: Vec<Event>,
    /// Where in them each reading's own begin.
    looks: Vec<usize>,
    hero: Option<Seat>,
    holes: [Option<[Card; 2]>; MAX_SEATS],
    /// The longest that was seen. The events leave out a run-out on which nobody can bet.
    board: Vec<Card>,
    decisions: Vec<Decided>,
}

impl Witness {
    pub fn see(&mut self, reading: &Reading) {
        if let (Some(earlier), Some(hand)) = (self.latest.replace(reading.clone()), &mut self.open)
        {
            hand.see(&earlier);
            hand.looks.push(hand.events.len());
            hand.looks.dedup();
        }
    }

    pub fn observe(&mut self, event: &Event) {
        if matches!(event, Event::HandStarted { .. }) {
            self.open = Some(Watched::default());
        }
        if let Some(hand) = self
            .open
            .as_mut()
            .filter(|hand| hand.events.len() < MOST_EVENTS)
        {
            hand.events.push(event.clone());
        }
    }

    /// Takes an event, and gives the hand that it ends.
    pub fn entry(&mut self, Line { entry, table }: &Line<'_>) -> Option<&History> {
        match entry {
            // In a dry run the hands are somebody else's play.
            Entry::Start(start) if start.dry_run => {}
            Entry::Start(start) => {
                self.start = Some((start.clone(), table_name(&start.profile, *table)));
            }
            Entry::Decision(decided) => {
                (self.open.iter_mut()).for_each(|hand| hand.decisions.push(decided.clone()))
            }
            Entry::Hand(result) => return self.end(result),
            Entry::Notice { .. } | Entry::Summary(_) => {}
        }
        None
    }

    /// The open hand once the bot has made a decision in it, or else the hand that has just ended.
    pub fn so_far(&self) -> Option<History> {
        let Some(open) = &self.open else {
            return self.ended.clone();
        };
        open.history(self.start.as_ref()?, open.decisions.first()?.hand, None)
    }

    fn end(&mut self, result: &HandResult) -> Option<&History> {
        self.ended = None;
        let mut watched = self.open.take()?;
        let (start, latest) = (self.start.as_ref()?, self.latest.as_ref()?);
        let board = latest.board.clone().known().unwrap_or_default();
        if !board.is_empty() && watched.events.contains(&Event::Dealt(board)) {
            watched.see(latest);
        }
        self.ended = watched.history(start, result.hand, Some((result, latest)));
        self.ended.as_ref()
    }
}

impl Watched {
    fn see(&mut self, reading: &Reading) {
        self.hero = self.hero.or(reading.hero.value());
        let board = reading.board.clone().known().unwrap_or_default();
        if board.len() > self.board.len() {
            self.board = board.to_vec();
        }
        for (seat, (hole, view)) in (0..)
            .map(Seat)
            .zip(self.holes.iter_mut().zip(&reading.seats))
        {
            *hole = hole.or(if Some(seat) == self.hero {
                reading.hole.value()
            } else {
                view.shown
            });
        }
    }

    /// The hand as far as the rules accept what was seen. One that was joined after its blinds has none.
    /// Its `end` is the bot's result and the reading after it.
    fn history(
        &self,
        (start, table): &(Start, String),
        number: u64,
        end: Option<(&HandResult, &Reading)>,
    ) -> Option<History> {
        let (mut hand, hero) = (Hand::new(self.setup()?).ok()?, self.hero?);
        let decided_on = self.decisions.iter().find_map(|decision| decision.hole);
        hand.deal_hole(hero, decided_on.or(self.holes[hero.index()])?)
            .ok()?;
        let [sure, likely] = self.trusted(hero);
        let play_all = |hand: &mut Hand, events: &[Event]| {
            events.iter().try_for_each(|it| play(hand, it)).is_ok()
        };
        let is_sound = play_all(&mut hand, &self.events[..sure]);
        let ended = end.filter(|_| is_sound).and_then(|(result, after)| {
            let mut ended = hand.clone();
            play_all(&mut ended, &self.events[sure..likely]).then_some(())?;
            if likely == self.events.len() {
                self.run_out(&mut ended, hero);
            }
            self.show_cards(&mut ended, hero);
            conclude(ended, hero, result, after)
        });
        match ended {
            Some(ended) => hand = ended,
            None => self.show_cards(&mut hand, hero),
        }

        let name = |seat: usize| match seat == hero.index() {
            true => start.player(),
            false => format!("Seat {}", seat + 1),
        };
        let mut decisions = self.decisions.iter().peekable();
        let turns = hand.events().iter().filter_map(|event| match *event {
            Event::Acted {
                seat,
                street,
                added,
                ..
            } if seat == hero => Some((Some(street), added)),
            _ => None,
        });
        let thoughts = turns.enumerate().filter_map(|(turn, action)| {
            let decision = decisions.next_if(|it| (it.street, it.amount) == action)?;
            Some(Thought {
                turn,
                reason: decision.reason.clone(),
                options: decision.options.clone(),
            })
        });
        let mut history = History {
            hero: Some(hero),
            decimals: start.decimals,
            thoughts: thoughts.collect(),
            ..History::new(hand, (0..MAX_SEATS).map(name).collect())
        };
        history.played_now(number, table);
        Some(history)
    }

    /// How many of the events are sure, and how many stand if the stacks after the hand bear them out.
    /// Up to the hero's last decision the order of play leaves no doubt. Later, one reading may hide several
    /// bets, and the last actions are only guessed from the stacks.
    fn trusted(&self, hero: Seat) -> [usize; 2] {
        let turns = (1..)
            .zip(&self.events)
            .filter_map(|(end, event)| match *event {
                Event::Acted { seat, added, .. } if seat == hero => Some((end, added)),
                _ => None,
            });
        let decided = turns.zip(&self.decisions);
        let agreeing = decided.take_while(|((_, added), decision)| *added == decision.amount);
        let own = agreeing.last().map_or(0, |((end, _), _)| end);
        let later = self.looks.iter().copied().filter(|&at| at > own);
        let starts: Vec<usize> = [own]
            .into_iter()
            .chain(later)
            .chain([self.events.len()])
            .collect();
        let mut sure = own;
        for look in starts.windows(2) {
            let events = &self.events[look[0]..look[1]];
            let (mut moves, mut is_raised) = (0, false);
            for event in events {
                match *event {
                    Event::Acted { added, to_call, .. } if added > Chips::ZERO => {
                        (moves, is_raised) = (moves + 1, is_raised || added > to_call);
                    }
                    Event::Dealt(_) => moves += 1,
                    _ => {}
                }
            }
            if is_raised && moves > 1 {
                return [look[0]; 2];
            } else if events.iter().any(|it| matches!(it, Event::Acted { .. })) {
                sure = look[0];
            }
        }
        [sure, self.events.len()]
    }

    /// The cards that the opponents who are still in `hand` have shown.
    fn shown(&self, hand: &Hand, hero: Seat) -> Vec<(Seat, [Card; 2])> {
        let opponents = hand.live().iter().filter(|&seat| seat != hero);
        opponents
            .filter_map(|seat| Some((seat, self.holes[seat.index()]?)))
            .collect()
    }

    /// Plays `hand` to its showdown, if it had one: whoever shows cards has checked or called, and
    /// whoever does not has folded to a bet.
    fn run_out(&self, hand: &mut Hand, hero: Seat) {
        let is_shown_down = !self.shown(hand, hero).is_empty();
        let mut step = || match hand.next() {
            Next::Act(seat)
                if hand.to_call(seat) > Chips::ZERO && self.holes[seat.index()].is_none() =>
            {
                hand.fold(seat).ok()
            }
            Next::Act(seat) => hand.check_or_call(seat).ok(),
            Next::Deal(cards) => {
                let rest = self.board.get(hand.board().len()..)?;
                hand.deal_board(rest.get(..cards)?).ok()
            }
            Next::Showdown | Next::Over => None,
        };
        while is_shown_down && step().is_some() {}
    }

    fn show_cards(&self, hand: &mut Hand, hero: Seat) {
        for (seat, cards) in self.shown(hand, hero) {
            // Cards that cannot be, as one of them is on the board, were misread.
            _ = hand
                .deal_hole(seat, cards)
                .and_then(|()| hand.show(seat, cards));
        }
    }

    fn setup(&self) -> Option<Setup> {
        let [
            Event::HandStarted {
                dealt,
                button,
                big_blind,
                stacks,
            },
            Event::Posted { amount: small, .. },
            ..,
        ] = &self.events[..]
        else {
            return None;
        };
        let big = (*big_blind)?;
        let stack = |seat: u8| match dealt.contains(Seat(seat)) {
            true => stacks[usize::from(seat)].unwrap_or(Chips(USUAL_STACK * big.0)),
            false => Chips::ZERO,
        };
        let stacks: Vec<Chips> = (0..MAX_SEATS as u8).map(stack).collect();
        Some(Setup::new(&stacks, (*button)?, *small, big))
    }
}

fn play(hand: &mut Hand, event: &Event) -> Result<(), RuleError> {
    match *event {
        Event::Acted {
            seat, kind, added, ..
        } => match kind {
            ActionKind::Fold => hand.fold(seat),
            ActionKind::Check | ActionKind::Call
                if added == hand.to_call(seat) || hand.betting_over() =>
            {
                hand.check_or_call(seat)
            }
            _ => {
                let total = hand.bet(seat) + added;
                let raised = hand.raise_to(seat, total);
                raised.or_else(|error| {
                    hand.raise_by_house_rules(seat, total)
                        .then_some(())
                        .ok_or(error)
                })
            }
        },
        Event::Dealt(ref board) => {
            hand.deal_board(board.get(hand.board().len()..).unwrap_or_default())
        }
        _ => Ok(()),
    }
}

/// All that `seat` has in `reading`, its bet included.
fn chips(reading: &Reading, seat: Seat) -> Option<Chips> {
    let view = reading.seats.get(seat.index())?;
    Some(view.stack.known()? + view.bet.known()?)
}

/// Pays `hand`, and gives it if it then has the hero's `result`. Where others could bet without the
/// hero, it must also have the stacks that are seen `after` it.
fn conclude(mut hand: Hand, hero: Seat, result: &HandResult, after: &Reading) -> Option<Hand> {
    let with_chips = hand
        .live()
        .iter()
        .filter(|&it| hand.stack(it) > Chips::ZERO);
    let with_chips: Vec<Seat> = with_chips.collect();
    let saw_all = with_chips.contains(&hero) || hand.live().contains(hero) && with_chips.len() < 2;
    if hand.next() == Next::Showdown {
        pay(&mut hand, hero, result, after);
    }
    let has_stack = |seat: Seat| chips(after, seat) == Some(hand.stack(seat));
    let is_borne_out =
        hand.net(hero) == result.net && (saw_all || hand.live().iter().all(has_stack));
    (hand.next() == Next::Over && is_borne_out).then_some(hand)
}

/// Pays a showdown by the cards if all were seen, or else by the stacks `after` it, or else by the hero's `result`.
fn pay(hand: &mut Hand, hero: Seat, result: &HandResult, after: &Reading) {
    let (live, pot) = (hand.live(), hand.pot());
    if live.iter().all(|seat| hand.hole(seat).is_some()) {
        _ = hand.showdown();
        return;
    }
    let gain = |seat: Seat| Some(chips(after, seat)?.saturating_sub(hand.stack(seat)));
    let won = |each: &dyn Fn(Seat) -> Option<Chips>| {
        let won = std::array::from_fn(|seat| {
            Some(Seat(seat as u8))
                .filter(|&seat| live.contains(seat))
                .and_then(each)
                .unwrap_or_default()
        });
        // Unequal shares may hold the blinds of a later hand that passed unseen.
        let most = won.into_iter().max().unwrap_or_default();
        let is_even = |share: &Chips| *share == Chips::ZERO || most.0 - share.0 <= 1;
        (won.into_iter().sum::<Chips>() == pot && won.iter().all(is_even)).then_some(won)
    };
    let own = hand
        .put_in(hero)
        .0
        .checked_add_signed(result.net)
        .map(Chips);
    let own = own.filter(|own| {
        live.len() == 2
            && live.contains(hero)
            && [0, pot.0 / 2, pot.0.div_ceil(2), pot.0].contains(&own.0)
    });
    let by_result = |seat| own.map(|own| if seat == hero { own } else { pot - own });
    if let Some(won) = won(&gain).or_else(|| won(&by_result)) {
        _ = hand.settle(won);
    }
}
