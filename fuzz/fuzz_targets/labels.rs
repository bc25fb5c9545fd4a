//! A labels file is refused clearly, or has labels that agree with themselves.
#![no_main]

use railbird::unstable::vision::labels::Labels;
use railbird_fuzz::{as_file, check_message};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let path = as_file("labels.jsonl", bytes);
    match Labels::load(path.parent().unwrap()) {
        Ok(labels) => {
            for label in labels.iter() {
                assert!(label.differences(label).is_empty());
            }
        }
        Err(error) => check_message(error),
    }
});
