//! A range in words that a person can take in.

use crate::cards::{Card, CardSet, Range};
use crate::game::{Draw, Holding, Made, Trait};
use crate::study::relative;
use crate::text::joined;

/// A starting hand is listed if it is there this often beside the commonest, and from the second as there *at times*.
const OFTEN: [f64; 2] = [0.5, 0.1];
/// A kind of hand that makes up a smaller percentage is left out.
const LEAST_SHARE: f64 = 2.0;

/// Before the flop, its starting hands by how often it has them. After it, its made hands and draws.
pub fn in_words(range: &Range, board: &[Card]) -> String {
    if let Some(hand) = range.only_combo() {
        return hand.to_string();
    } else if board.is_empty() {
        let by_class = relative(&Range::from_fn(|it| range.share(it.class())));
        let hands = |least: f64, most: f64| {
            Range::from_fn(|it| f64::from((least..most).contains(&by_class.weight(it))))
        };
        let (often, at_times) = (hands(OFTEN[0], 2.0), hands(OFTEN[1], OFTEN[0]));
        let parts = [("", often), ("at times ", at_times)];
        let parts = parts.iter().filter(|it| !it.1.is_empty());
        let parts = parts.map(|(words, hands)| format!("{words}{hands}").replace(',', ", "));
        return joined(parts, "; ");
    }
    let board: CardSet = board.iter().collect();
    let holding = |(combo, weight)| (Holding::new(combo, board), weight);
    let hands: Vec<_> = range.without(board).map(holding).collect();
    let all: f64 = hands.iter().map(|it| it.1).sum();
    let share = |name: String, has: &dyn Fn(Holding) -> bool| {
        let weights = hands.iter().filter(|it| has(it.0)).map(|it| it.1);
        let percent = 100.0 * weights.sum::<f64>() / all;
        (percent >= LEAST_SHARE).then(|| format!("{name} {percent:.0}%"))
    };
    let is_listed = |kind: &Trait| match *kind {
        Trait::Made(made) => made < Made::TwoPair,
        Trait::Draw(draw) => matches!(draw, Draw::Flush | Draw::OpenEnded | Draw::Gutshot),
    };
    let strong = share("two pair+".to_owned(), &|it| it.made >= Made::TwoPair);
    let others = Trait::all()
        .filter(is_listed)
        .filter_map(|kind| share(kind.to_string(), &|it| it.has(kind)));
    joined(strong.into_iter().chain(others), ", ")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cards::{Notation, parse_cards};

    #[test]
    fn small_weights_are_read_against_the_commonest_hand() {
        let range: Range = "AA:0.01,88-55:0.04,32o:0.001".parse().unwrap();
        assert_eq!(in_words(&range, &[]), "88-55; at times AA");
        let board = parse_cards("8s4d2c", Notation::English).unwrap();
        assert_eq!(
            in_words(&range, &board),
            "two pair+ 13%, overpair 7%, pocket below top 79%"
        );
    }
}
