//! A range is refused clearly, or has a canonical form that reads back the same.
#![no_main]

use railbird::cards::{Notation, Range};
use railbird_fuzz::check_message;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for notation in [Notation::English, Notation::Spanish] {
        match Range::parse(text, notation) {
            Ok(parsed) => {
                parsed.warnings.iter().for_each(check_message);
                assert_eq!(parsed.range.to_string().parse(), Ok(parsed.range));
            }
            Err(error) => check_message(error),
        }
    }
});
