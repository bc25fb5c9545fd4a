//! Plays a table by sight.
