//! A site's hand is refused clearly, or has figures that are numbers and can be written as PHH.
#![no_main]

use railbird::unstable::game::Next;
use railbird::unstable::history::phh::Writer;
use railbird::unstable::history::stats::Tally;
use railbird::unstable::history::{Reader, Sink};
use railbird::unstable::store::Lines;
use railbird_fuzz::check_message;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut tally = Tally::default();
    for history in Reader::new(Lines::new(bytes)) {
        let Ok(history) = history.map_err(check_message) else {
            continue;
        };
        if history.hand.next() == Next::Over {
            Writer::new(Vec::new()).write_history(&history).unwrap();
            tally.hand("sites", history);
        }
    }
    for player in tally.players() {
        assert!(player.std_error.is_none_or(f64::is_finite));
    }
});
