//! A line as it applies to a game of so many `players` that starts after the flop.
//!
//! Both functions give the words from the game's start on, with each position's name as a
//! [`Token::Player`].

use super::parse::{LineError, Token, Verb, Word};
use super::play::TypedTable;
use crate::cards::{Card, CardSet};
use crate::game::{Amount, Hand, MAX_SEATS, SeatSet, Setup};

/// For `words` that start where the game does. The names that they use tell the order of play.
pub fn from_the_game(mut words: Vec<Word>, players: usize) -> Result<Vec<Word>, LineError> {
    let table = TypedTable {
        seats: Some(MAX_SEATS),
        ..TypedTable::default()
    };
    let typed = table.deal(&mut words)?;
    let (setup, names) = (typed.hand.setup(), words.iter().map(|word| &word.text));
    let named = names.filter_map(|name| setup.seat_named(name)).collect();
    with_places(words, setup, named, players)
}

/// For `words` that start before the flop, and come to `board`, whose cards they may leave out.
pub fn from_the_deal(
    mut words: Vec<Word>,
    players: usize,
    board: &[Card],
) -> Result<Vec<Word>, LineError> {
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
        let cause = "the line does not come to the game's board";
        return Err(LineError(cause.to_owned()));
    } else if hand.live().len() != players {
        let is_more = hand.live().len() > players;
        let how_many = if is_more { "more" } else { "fewer" };
        let cause = format!("the game has {players} players, and the line has {how_many}");
        return Err(LineError(cause));
    }
    with_places(words.split_off(taken), hand.setup(), hand.live(), players)
}

fn with_places(
    mut words: Vec<Word>,
    setup: &Setup,
    seats: SeatSet,
    players: usize,
) -> Result<Vec<Word>, LineError> {
    let order: Vec<_> = seats.after(setup.button).collect();
    let is_blind = |seat| setup.posting_order().take(2).any(|it| it == seat);
    for word in words.iter_mut().filter(|it| it.token == Token::Position) {
        let seat = setup.seat_named(&word.text);
        let place = order.iter().position(|&it| Some(it) == seat);
        word.token = Token::Player(match place {
            Some(place) if order.len() == players => place,
            Some(_) if order.len() < players && seat == Some(setup.button) => players - 1,
            Some(_) if order.len() == 1 && players == 2 && seat.is_some_and(is_blind) => 0,
            Some(_) if order.len() < players => {
                let all = if players == 2 { "both" } else { "all the" };
                return Err(word.error(format!("name {all} players, or write oop or ip")));
            }
            _ => return Err(word.error(format!("this is not one of the game's {players} players"))),
        });
    }
    Ok(words)
}
