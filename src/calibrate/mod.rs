//! Learns a profile from frames.
