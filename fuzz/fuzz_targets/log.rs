//! Any event log gives figures that are numbers, and so are its graphs.
#![no_main]

use railbird::unstable::history::stats::{Tally, Winnings};
use railbird::unstable::history::{Outcome, read_lines};
use railbird::unstable::store::Lines;
use railbird_fuzz::check_message;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut tally = Tally::default();
    read_lines(
        "log",
        Lines::new(bytes),
        &mut tally,
        |outcome| match outcome {
            Outcome::Read => {}
            Outcome::Warning(message) | Outcome::Error(message) => check_message(message),
        },
    );
    for player in tally.players() {
        assert!(
            player.vpip.is_none_or(|it| (0.0..=100.0).contains(&it)) && player.pfr <= player.vpip
        );
        assert!(player.std_error.is_none_or(f64::is_finite));
        assert!(
            player
                .curve(Winnings::All)
                .totals()
                .iter()
                .all(|it| it.is_finite())
        );
    }
});
