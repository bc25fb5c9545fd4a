//! The betting rules, case by case.

use railbird::cards::{Card, Notation, parse_cards};
use railbird::unstable::game::Action::{self, AllIn, Bet, Call, Check, Fold, Raise};
use railbird::unstable::game::{ActionKind, Chips, Hand, Next, RuleError, Seat, Setup};

fn cards(text: &str) -> Vec<Card> {
    parse_cards(text, Notation::English).unwrap()
}

/// The button is at the last seat.
fn setup(stacks: &[u64], [small, big]: [u64; 2]) -> Setup {
    let stacks: Vec<Chips> = stacks.iter().copied().map(Chips).collect();
    let button = Seat(stacks.len() as u8 - 1);
    Setup::new(&stacks, button, Chips(small), Chips(big))
}

fn deal(setup: Setup, holes: &str) -> Hand {
    let mut hand = Hand::new(setup).unwrap();
    for (seat, &hole) in (0..).zip(cards(holes).as_chunks().0) {
        hand.deal_hole(Seat(seat), hole).unwrap();
    }
    hand
}

fn start(stacks: &[u64], blinds: [u64; 2]) -> Hand {
    deal(
        setup(stacks, blinds),
        &"AcAdKcKdQcQdJcJd"[..4 * stacks.len()],
    )
}

fn play(hand: &mut Hand, actions: &[Action]) {
    for &action in actions {
        hand.act(action).unwrap();
    }
}

/// Checks the hand down on `board`, up to the showdown.
fn run_out(hand: &mut Hand, board: &str) {
    loop {
        match hand.next() {
            Next::Act(_) => hand.act(Check).unwrap(),
            Next::Deal(n) => hand
                .deal_board(&cards(board)[hand.board().len()..][..n])
                .unwrap(),
            Next::Showdown | Next::Over => return,
        }
    }
}

fn finish(mut hand: Hand, board: &str) -> Vec<u64> {
    run_out(&mut hand, board);
    if hand.next() != Next::Over {
        hand.showdown().unwrap();
    }
    hand.stacks().iter().map(|chips| chips.0).collect()
}

fn legal(hand: &Hand) -> Vec<ActionKind> {
    hand.spot().unwrap().legal.iter().collect()
}

const BLANKS: &str = "2h7s9h3s4h";

#[test]
fn a_short_all_in_does_not_reopen_raising() {
    let mut hand = start(&[19, 200, 16, 200], [1, 2]);
    play(&mut hand, &[AllIn, Call, AllIn, Call]);
    assert_eq!(hand.next(), Next::Act(Seat(3)));
    assert_eq!(legal(&hand), [ActionKind::Fold, ActionKind::Call]);
    assert_eq!(hand.act(Raise(Chips(50))), Err(RuleError::NotReopened));
    assert_eq!(hand.act(AllIn), Err(RuleError::NotReopened));
}

#[test]
fn short_all_ins_that_add_up_to_a_raise_reopen_it() {
    let mut hand = start(&[18, 200, 200, 14], [1, 2]);
    play(&mut hand, &[Raise(Chips(10)), AllIn, AllIn, Call]);
    assert_eq!(hand.min_raise(Seat(2)), Ok(Chips(16)));
}

#[test]
fn a_player_who_checked_cannot_raise_a_short_opening_all_in() {
    let mut hand = start(&[200, 15, 200], [5, 10]);
    play(&mut hand, &[Call, Call, Check]);
    hand.deal_board(&cards("2h7s9h")).unwrap();
    play(&mut hand, &[Check, AllIn]);
    assert_eq!(hand.min_raise(Seat(2)), Ok(Chips(15)));
    play(&mut hand, &[Call]);
    assert_eq!(legal(&hand), [ActionKind::Fold, ActionKind::Call]);
}

#[test]
fn a_raise_is_at_least_the_last_one() {
    let mut hand = start(&[500, 500, 500], [5, 10]);
    assert_eq!(
        hand.act(Raise(Chips(19))),
        Err(RuleError::BelowMinimum(Chips(20)))
    );
    play(&mut hand, &[Raise(Chips(35))]);
    assert_eq!(
        hand.raise_to(Seat(0), Chips(59)),
        Err(RuleError::BelowMinimum(Chips(60)))
    );
    assert_eq!(
        hand.raise_to(Seat(0), Chips(501)),
        Err(RuleError::AboveStack(Chips(500)))
    );
    assert_eq!(
        hand.raise_to(Seat(1), Chips(60)),
        Err(RuleError::TurnOf(Seat(0)))
    );
    hand.raise_to(Seat(0), Chips(60)).unwrap();
}

#[test]
fn side_pots_go_to_those_who_paid_into_them() {
    let mut hand = start(&[50, 100, 200], [1, 2]);
    play(&mut hand, &[AllIn, AllIn, AllIn]);
    assert_eq!(finish(hand, BLANKS), [150, 100, 100]);
}

#[test]
fn heads_up_the_button_posts_the_small_blind_and_acts_first_only_preflop() {
    let mut hand = start(&[100, 100], [1, 2]);
    assert_eq!(
        (hand.next(), hand.bet(Seat(1))),
        (Next::Act(Seat(1)), Chips(1))
    );
    play(&mut hand, &[Call, Check]);
    hand.deal_board(&cards("2h7s9h")).unwrap();
    assert_eq!(hand.next(), Next::Act(Seat(0)));
}

#[test]
fn a_bet_that_nobody_calls_is_returned() {
    let mut hand = start(&[100, 100], [1, 2]);
    play(&mut hand, &[Call, Check]);
    hand.deal_board(&cards("2h7s9h")).unwrap();
    play(&mut hand, &[Bet(Chips(50)), Fold]);
    assert_eq!((hand.won(Seat(0)), hand.net(Seat(0))), (Chips(4), 2));
}

#[test]
fn odd_chips_go_one_each_from_the_button_on() {
    let mut hand = start(&[100, 100, 100, 100], [2, 3]);
    play(&mut hand, &[Call, Call, Fold, Check]);
    assert_eq!(finish(hand, "AsKsQsJsTs"), [98, 101, 101, 100]);
}

#[test]
fn each_side_pot_is_split_by_itself() {
    let mut hand = deal(
        setup(&[100, 100, 11, 11, 14], [1, 2]),
        "AcAdAhAsKcKdQcQdJcJd",
    );
    play(&mut hand, &[AllIn, AllIn, AllIn, Call, Call]);
    // The pots are 55, 9 and 172, whether the losers show or muck.
    assert_eq!(finish(hand.clone(), BLANKS)[..2], [119, 117]);
    run_out(&mut hand, BLANKS);
    (2..5).for_each(|seat| hand.muck(Seat(seat)).unwrap());
    assert_eq!(finish(hand, BLANKS)[..2], [119, 117]);
}

#[test]
fn a_short_big_blind_leaves_the_full_blind_to_call() {
    let mut hand = start(&[100, 3, 100], [5, 10]);
    assert_eq!(hand.to_call(Seat(2)), Chips(10));
    play(&mut hand, &[Fold]);
    // The small blind covers the only other player already.
    assert_eq!(hand.next(), Next::Deal(3));
    assert_eq!(finish(hand, BLANKS), [103, 0, 100]);
}

#[test]
fn the_first_turn_follows_a_straddle_but_not_a_post() {
    let mut straddled = setup(&[100, 100, 100, 100], [1, 2]);
    straddled.blinds[2] = Chips(4);
    let mut posted = straddled.clone();
    posted.posts.insert(Seat(2));
    assert_eq!(deal(straddled, "").next(), Next::Act(Seat(3)));
    assert_eq!(deal(posted, "").next(), Next::Act(Seat(2)));
}

#[test]
fn a_short_stack_wins_whole_antes_only_if_they_are_not_trimmed() {
    for (trim_antes, stacks) in [(true, [6, 102, 94]), (false, [14, 94, 94])] {
        let mut table = setup(&[2, 100, 100], [1, 2]);
        table.antes[..3].fill(Chips(6));
        table.trim_antes = trim_antes;
        let mut hand = deal(table, "AcAdKcKdQcQd");
        play(&mut hand, &[Fold]);
        assert_eq!(finish(hand, BLANKS), stacks);
    }
}

#[test]
fn a_side_pot_that_all_muck_goes_to_the_last_of_them() {
    let mut hand = start(&[50, 100, 100], [1, 2]);
    play(&mut hand, &[AllIn, AllIn, AllIn]);
    run_out(&mut hand, BLANKS);
    hand.muck(Seat(1)).unwrap();
    hand.muck(Seat(2)).unwrap();
    assert_eq!(finish(hand, BLANKS), [150, 0, 100]);
}

#[test]
fn unknown_cards_lose_to_shown_ones_and_cannot_win_a_contest() {
    let mut hand = deal(setup(&[100, 100], [1, 2]), "");
    let hole = cards("5c6d").try_into().unwrap();
    assert_eq!(hand.show(Seat(1), hole), Err(RuleError::StillBetting));
    play(&mut hand, &[AllIn, Call]);
    run_out(&mut hand, BLANKS);
    assert_eq!(hand.showdown(), Err(RuleError::NoCardsKnown));
    hand.show(Seat(1), hole).unwrap();
    assert_eq!(finish(hand, BLANKS), [0, 200]);
}

#[test]
fn a_card_is_dealt_only_once() {
    let mut hand = start(&[100, 100], [1, 2]);
    play(&mut hand, &[Call, Check]);
    let flop = cards("2h7sAc");
    assert_eq!(hand.deal_board(&flop), Err(RuleError::CardTwice(flop[2])));
    hand.deal_board(&cards("2h7s9h")).unwrap();
}

#[test]
fn an_impossible_table_is_refused() {
    for table in [
        setup(&[100, 0], [1, 2]),
        setup(&[100, 100], [0, 0]),
        setup(&[u64::MAX, 100], [1, 2]),
    ] {
        assert!(matches!(Hand::new(table), Err(RuleError::Setup(_))));
    }
}
