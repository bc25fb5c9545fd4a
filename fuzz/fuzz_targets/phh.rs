//! A hand is refused clearly, or conserves chips and survives being written and read again.
#![no_main]

use railbird::unstable::game::{Chips, Next};
use railbird::unstable::history::read_hands;
use railbird::unstable::history::phh::Writer;
use railbird::unstable::store::Lines;
use railbird_fuzz::check_message;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for history in read_hands(Lines::new(bytes)) {
        let Ok(history) = history.map_err(check_message) else {
            continue;
        };
        // An unfinished hand has chips in the pot.
        if history.hand.next() != Next::Over {
            continue;
        }
        let hand = &history.hand;
        let total = |stacks: &[Chips]| stacks.iter().copied().sum::<Chips>();
        assert_eq!(total(hand.stacks()), total(&hand.setup().stacks));

        let mut writer = Writer::new(Vec::new());
        writer.write(hand, &history.players).unwrap();
        let written = writer.finish().unwrap();
        let again = read_hands(Lines::new(&written[..])).next().unwrap();
        assert_eq!(again.unwrap().hand.stacks(), hand.stacks());
    }
});
