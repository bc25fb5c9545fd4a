//! A site's hand or summary, in text, XML or CSV, is refused clearly, or has figures that are numbers.
//! Each hand can be written as PHH, and has a payoff.
#![no_main]

use railbird::unstable::history::phh::Writer;
use railbird::unstable::history::stats::Tally;
use railbird::unstable::history::{History, Outcome, Payoffs, Sink, Tournament, read_lines};
use railbird::unstable::store::Lines;
use railbird_fuzz::check_message;

#[derive(Default)]
struct Checks(Tally, Payoffs);

impl Sink for Checks {
    fn hand(&mut self, name: &str, history: History) {
        Writer::new(Vec::new()).write_history(&history).unwrap();
        self.1.note_hand(&history);
        assert!(self.1.of(&history).rake.percent.is_finite());
        self.0.hand(name, history);
    }

    fn summary(&mut self, summary: Tournament) {
        self.0.summary(summary);
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut checks = Checks::default();
    read_lines(
        "sites",
        Lines::new(bytes),
        &mut checks,
        |outcome| match outcome {
            Outcome::Read => {}
            Outcome::Warning(cause) | Outcome::Error(cause) => check_message(cause),
        },
    );
    for player in checks.0.players() {
        assert!(player.std_error.is_none_or(f64::is_finite));
    }
    for returns in checks.0.returns().0 {
        assert!(returns.roi.is_none_or(f64::is_finite));
    }
});
