//! PHH hand histories.
