//! How a profile writes keys.

use railbird::unstable::desktop::Shortcut;
use railbird::unstable::text::quote;

#[test]
fn shortcuts_read_back_and_bad_ones_are_named() {
    for text in ["ctrl+n", "alt+1", "ctrl+alt+up", "enter"] {
        assert_eq!(
            Shortcut::try_from(text.to_uppercase()).unwrap().to_string(),
            text
        );
    }
    for text in ["", "ctrl+", "super+x", "f13"] {
        assert!(
            Shortcut::try_from(text.to_owned())
                .unwrap_err()
                .contains(&quote(text))
        );
    }
}
