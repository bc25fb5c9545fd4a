//! Recorded frames through the same vision and state machine.
