//! A profile's text and layout are accepted or refused clearly, whatever its numbers and names.
#![no_main]

use railbird::unstable::vision::Profile;
use railbird::unstable::vision::profile::Source;
use railbird_fuzz::{as_file, check_message};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let built = Source::open(as_file("profile.toml", bytes)).and_then(|mut source| {
        // Building stops at the first template, as decoding them all takes far longer than parsing.
        (source.spec.templates, source.spec.client) = (Some("absent".into()), None);
        Profile::build(source)
    });
    if let Err(error) = built {
        check_message(error);
    }
});
