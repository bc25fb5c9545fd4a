//! Starting hands by position and stack depth.

use crate::cards::HandClass;
use crate::strategy::holding;

/// The share of hands that opens with one player behind (heads-up), two (the button), and so on.
const OPENING: [f32; 9] = [0.85, 0.45, 0.29, 0.22, 0.18, 0.155, 0.135, 0.12, 0.11];

/// Whether `class` is within `width` times the opening range, against this many opponents and with
/// this many big blinds behind.
pub fn is_playable(class: HandClass, opponents: usize, depth: f32, width: f32) -> bool {
    // Suits, connections and small pairs need chips behind to be paid when they hit.
    let deep = ((depth - 15.0) / 45.0).clamp(0.0, 1.0);
    let connected = class.high().index() - class.low().index() <= 2;
    let promise = match (class.is_pair(), class.is_suited()) {
        (true, _) => 0.3,
        (_, true) if connected => 0.3,
        (_, true) => 0.7,
        _ => 1.1,
    };
    let top_share = holding::top_share(class) * (1.0 + deep * (promise - 1.0));
    top_share <= width * OPENING[opponents.clamp(1, OPENING.len()) - 1]
}
