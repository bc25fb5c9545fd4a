//! A filter is refused clearly, or can be put to a hand.
#![no_main]

use railbird::unstable::history::read_hands;
use railbird::unstable::history::stats::{FILTERS, Filter};
use railbird::unstable::store::Lines;
use railbird_fuzz::check_message;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let hand = include_bytes!("../../tests/data/sites/pokerstars.txt");
    let history = read_hands(Lines::new(&hand[..])).next().unwrap().unwrap();
    for (name, ..) in FILTERS {
        let mut filter = Filter::default();
        match filter.add(name, text) {
            Ok(()) => _ = filter.admits_hero(&history),
            Err(cause) => check_message(cause),
        }
    }
});
