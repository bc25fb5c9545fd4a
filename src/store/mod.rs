//! Versioned files in the user's data folder.
