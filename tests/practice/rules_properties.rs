//! What holds in every hand, however odd the table and the play.

use proptest::prelude::*;
use railbird::cards::Card;
use railbird::unstable::game::{Action, Chips, Hand, MAX_SEATS, Next, Seat, Setup};

fn setups() -> impl Strategy<Value = Setup> {
    let stack = prop_oneof![1 => Just(0), 3 => 1..25u64, 6 => 25..400u64];
    let stacks = prop::collection::vec(stack, 2..=MAX_SEATS);
    let extras = (0..4u8, 0..8u64, any::<bool>(), any::<bool>());
    (stacks, 0..MAX_SEATS, extras).prop_filter_map(
        "two players",
        |(stacks, button, (antes, ante, trim_antes, straddle))| {
            let stacks: Vec<Chips> = stacks.into_iter().map(Chips).collect();
            let button = Seat((button % stacks.len()) as u8);
            let mut setup = Setup::new(&stacks, button, Chips(5), Chips(10));
            setup.trim_antes = trim_antes;
            for (order, seat) in setup.posting_order().enumerate() {
                if antes == 0 || (antes, order) == (1, 1) {
                    setup.antes[seat.index()] = Chips(ante);
                }
                if straddle && order == 2 {
                    setup.blinds[seat.index()] = Chips(20);
                }
            }
            (setup.dealt().len() >= 2).then_some(setup)
        },
    )
}

fn any_action(dice: &mut fastrand::Rng) -> Action {
    let size = Chips(match dice.u8(..10) {
        0 => u64::MAX,
        1..4 => dice.u64(..450),
        _ => dice.u64(..45),
    });
    match dice.u8(..12) {
        0 => Action::Fold,
        1 => Action::AllIn,
        2..5 => Action::Check,
        5..8 => Action::Call,
        8..10 => Action::Bet(size),
        _ => Action::Raise(size),
    }
}

/// Plays random actions, legal or not, and gives `inspect` the hand before and after each.
fn play(setup: Setup, seed: u64, mut inspect: impl FnMut(&Hand, Action, bool, &Hand)) -> Hand {
    let mut dice = fastrand::Rng::with_seed(seed);
    let mut deck: Vec<Card> = Card::all().collect();
    dice.shuffle(&mut deck);
    let mut draw = |count: usize| deck.split_off(deck.len() - count);
    let mut hand = Hand::new(setup).unwrap();
    for seat in hand.live().iter() {
        hand.deal_hole(seat, draw(2).try_into().unwrap()).unwrap();
    }
    loop {
        match hand.next() {
            Next::Act(_) => {
                let (before, action) = (hand.clone(), any_action(&mut dice));
                let accepted = hand.act(action).is_ok();
                inspect(&before, action, accepted, &hand);
            }
            Next::Deal(count) => hand.deal_board(&draw(count)).unwrap(),
            Next::Showdown => hand.showdown().unwrap(),
            Next::Over => return hand,
        }
    }
}

/// The rules of a betting round said another way: as a list of who faced which bet.
#[derive(Default)]
struct Referee {
    board: Option<usize>,
    /// Each size that the bet has had, from the blind on.
    levels: Vec<u64>,
    /// The size at which each seat last acted.
    acted_at: [Option<u64>; MAX_SEATS],
}

impl Referee {
    fn allows(&mut self, hand: &Hand, seat: Seat, action: Action) -> bool {
        if self.board != Some(hand.board().len()) {
            let blind = hand.setup().blinds.iter().max().unwrap().0;
            *self = Referee::default();
            self.board = Some(hand.board().len());
            self.levels = vec![if hand.board().is_empty() { blind } else { 0 }];
        }
        let level = *self.levels.last().unwrap();
        let full = self
            .levels
            .windows(2)
            .map(|l| l[1] - l[0])
            .fold(10, u64::max);
        let reach = |seat: Seat| (hand.bet(seat) + hand.stack(seat)).0;
        let (bet, most) = (hand.bet(seat).0, reach(seat));
        let raises_to = |to: u64| {
            self.acted_at[seat.index()].is_none_or(|then| level >= then + full)
                && hand
                    .live()
                    .iter()
                    .any(|other| other != seat && reach(other) > level)
                && (level < to && to <= most)
                && (to >= level + full || to == most)
        };
        match action {
            Action::Fold => true,
            Action::Check => bet == level,
            Action::Call => bet < level,
            Action::Bet(added) => level == 0 && raises_to(added.0),
            Action::Raise(added) => level > 0 && raises_to(added.0.saturating_add(bet)),
            Action::AllIn => (bet + hand.to_call(seat).0 == most) || raises_to(most),
        }
    }

    fn note(&mut self, seat: Seat, to: u64) {
        let level = to.max(*self.levels.last().unwrap());
        self.levels.push(level);
        self.acted_at[seat.index()] = Some(level);
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(5000))]

    #[test]
    fn chips_are_conserved(setup in setups(), seed: u64) {
        let total: Chips = setup.stacks.iter().copied().sum();
        let on_table = |hand: &Hand| hand.pot() + hand.stacks().iter().copied().sum();
        let hand = play(setup.clone(), seed, |_, _, _, hand| {
            assert_eq!(on_table(hand), total);
            // Once they are paid, the pots are remembered as they were.
            let paid: Chips = setup.dealt().iter().map(|seat| hand.won(seat)).sum();
            assert_eq!(hand.pots().iter().map(|pot| pot.amount).sum::<Chips>(), hand.pot() + paid);
        });
        prop_assert_eq!((hand.pot(), on_table(&hand)), (Chips::ZERO, total));
        for seat in setup.dealt().iter().filter(|_| setup.antes == [Chips::ZERO; MAX_SEATS]) {
            // Nobody wins more from a player than they had themselves.
            let own = setup.stacks[seat.index()];
            prop_assert!(hand.stack(seat) <= setup.stacks.iter().map(|&s| s.min(own)).sum());
            prop_assert!(hand.live().contains(seat) || hand.won(seat) == Chips::ZERO);
        }
    }

    #[test]
    fn exactly_the_legal_actions_are_accepted(setup in setups(), seed: u64) {
        let mut referee = Referee::default();
        play(setup, seed, |before, action, accepted, after| {
            let turn = before.spot().unwrap();
            assert_eq!(accepted, referee.allows(before, turn.hero, action), "{action:?} {turn:?}");
            assert_eq!(accepted, turn.allows(action), "{action:?} {turn:?}");
            if accepted {
                referee.note(turn.hero, (before.bet(turn.hero) + turn.added(action)).0);
            } else {
                assert_eq!(format!("{before:?}"), format!("{after:?}"));
            }
        });
    }
}
