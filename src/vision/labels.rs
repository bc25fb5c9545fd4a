//! What a frame is known to show.
