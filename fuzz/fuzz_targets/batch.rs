//! Any bytes give rows in the order of their lines, or a clear refusal.
#![no_main]

use std::io::BufReader;

use railbird::unstable::store::{Lines, Sheet, decoded};
use railbird_fuzz::check_message;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // A small buffer makes line ends straddle its refills.
    let lines = Lines::new(BufReader::with_capacity(7, decoded(bytes)));
    let mut sheet = match Sheet::open(lines) {
        Ok(sheet) => sheet,
        Err(error) => return check_message(error),
    };
    let mut last_line = 1;
    while let Ok(Some(row)) = sheet.next_row().map_err(check_message) {
        assert!(row.line > last_line && row.line <= bytes.len() as u64);
        last_line = row.line;
    }
});
