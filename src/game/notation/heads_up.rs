//! A line as it applies to a game of two players that starts after the flop.
//!
//! Both functions give the words from the game's start on, with each position's name as a
//! [`Token::InPosition`].

use super::parse::{LineError, Token, Verb, Word};
use super::play::TypedTable;
use crate::cards::{Card, CardSet};
use crate::game::{Amount, Hand, MAX_SEATS, SeatSet, Setup};

/// For `words` that start where the game does. The names that they use tell who is in position.
pub fn from_the_game(mut words: Vec<Word>) -> Result<Vec<Word>, LineError> {
    let table = TypedTable {
        seats: Some(MAX_SEATS),
        ..TypedTable::default()
    };
    let typed = table.deal(&mut words)?;
    let (setup, names) = (typed.hand.setup(), words.iter().map(|word| &word.text));
    let players = names.filter_map(|name| setup.seat_named(name)).collect();
    with_sides(words, setup, players)
}

/// For `words` that start before the flop, and come to `board`, whose cards they may leave out.
pub fn from_the_deal(mut words: Vec<Word>, board: &[Card]) -> Result<Vec<Word>, LineError> {
    // No size matters to who is left, so the stacks are deep and every raise is the smallest.
    let table = TypedTable {
        stacks: Amount::new(2000.0).into_iter().collect(),
        ..TypedTable::default()
    };
    let least = |hand: &Hand| {
        let seat = hand.betting().turn().ok()?;
        Some(hand.bet(seat) + hand.min_raise(seat).ok()?)
    };
    words.retain(|word| !matches!(word.token, Token::Depth(_)));
    let (mut typed, mut cards, mut taken) = (table.deal(&mut words)?, Vec::new(), 0);
    for mut word in words.iter().cloned() {
        if !matches!(word.token, Token::Cards(_)) {
            typed.deal_from(board)?;
        }
        if typed.hand.board().len() == board.len() {
            break;
        } else if let Token::Action(Verb::Raise | Verb::AllIn, _) = word.token {
            word.token = Token::Action(Verb::Raise, None);
        }
        typed.take(&word, &mut cards, board, least)?;
        // A name that has closed the last round belongs to the game.
        let is_name = matches!(word.token, Token::Position | Token::InPosition(_));
        taken += usize::from(!is_name || typed.hand.board().len() < board.len());
    }
    typed.fold_the_rest(None);
    typed.deal_from(board)?;
    let hand = &typed.hand;
    if hand.board().iter().collect::<CardSet>() != board.iter().collect() {
        return Err(LineError(
            "the line does not come to the game's board".to_owned(),
        ));
    } else if hand.live().len() > 2 {
        return Err(LineError(
            "the game has two players, and the line has more".to_owned(),
        ));
    }
    with_sides(words.split_off(taken), hand.setup(), hand.live())
}

fn with_sides(
    mut words: Vec<Word>,
    setup: &Setup,
    players: SeatSet,
) -> Result<Vec<Word>, LineError> {
    let order: Vec<_> = players.after(setup.button).collect();
    for word in words.iter_mut().filter(|it| it.token == Token::Position) {
        word.token = Token::InPosition(match (setup.seat_named(&word.text), &order[..]) {
            (Some(seat), &[first, last]) if seat == first || seat == last => seat == last,
            (Some(seat), [_]) if seat == setup.button => true,
            (Some(seat), [_]) if setup.posting_order().take(2).any(|it| it == seat) => false,
            (_, [_]) => return Err(word.error("name both players, or write oop or ip")),
            _ => return Err(word.error("this is not one of the game's two players")),
        });
    }
    Ok(words)
}
