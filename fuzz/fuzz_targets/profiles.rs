//! A profile is refused clearly or loads, whatever its numbers and names.
#![no_main]

use railbird::unstable::vision::Profile;
use railbird::unstable::vision::profile::Source;
use railbird_fuzz::{as_file, check_message};

const SHIPPED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../calibration");

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Taken as one of the shipped profiles, it finds their templates and gets as far as they do.
    let built = Source::open(as_file("profile.toml", bytes))
        .and_then(|source| Profile::build(Source::new(source.spec, SHIPPED)));
    if let Err(error) = built {
        check_message(error);
    }
});
