//! A zip is read, or refused clearly.
#![no_main]

use railbird::unstable::history::stats::Tally;
use railbird::unstable::history::{Outcome, read_files};
use railbird_fuzz::{as_file, check_message};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let paths = [as_file("hands.zip", bytes)];
    read_files(&paths, &mut Tally::default(), |outcome| match outcome {
        Outcome::Read => {}
        Outcome::Warning(cause) | Outcome::Error(cause) => check_message(cause),
    });
});
