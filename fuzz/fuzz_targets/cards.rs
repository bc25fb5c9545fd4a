//! A list of cards is refused clearly, or prints as text that reads back the same.
#![no_main]

use railbird::cards::{Card, Notation, parse_cards};
use railbird_fuzz::check_message;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for notation in [Notation::English, Notation::Spanish] {
        match parse_cards(text, notation) {
            Ok(cards) => {
                let printed: String = cards.iter().map(Card::to_string).collect();
                assert_eq!(parse_cards(&printed, Notation::English), Ok(cards));
            }
            Err(error) => check_message(error),
        }
    }
    if let Err(error) = text.parse::<Card>() {
        check_message(error);
    }
});
