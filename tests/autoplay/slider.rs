//! The search along a slider.

use railbird::unstable::autoplay::SliderSearch;
use railbird::unstable::game::Chips;

/// The size that a search ends at, on a slider of 2,000 to 150,000 in steps of 1,000.
fn reached(first: u64, wanted: u64) -> u64 {
    let size_at =
        |x: i32| Chips(2000 + (((x - 119).max(0) as u64 * 148 + 563) / 1126).min(148) * 1000);
    let (mut tried, mut size) = (Vec::new(), Chips(first));
    while size.0 != wanted {
        let search = SliderSearch {
            ends: [115, 1249],
            tried: tried.clone(),
            first: Chips(first),
            wanted: Chips(wanted),
            most: Chips(150_000),
        };
        let Some(x) = search.next(size) else { break };
        size = size_at(x);
        tried.push((x, size));
    }
    size.0
}

#[test]
fn the_nearest_step_is_reached_wherever_the_slider_was_left() {
    for first in [2000, 18_000, 35_000, 150_000] {
        for (wanted, nearest) in [
            (1500, 2000),
            (2200, 2000),
            (2800, 3000),
            (6300, 6000),
            (35_700, 36_000),
            (150_000, 150_000),
        ] {
            assert_eq!(reached(first, wanted), nearest, "from {first} to {wanted}");
        }
    }
}
