//! Finds and reads lettering in any font, with nothing taught: blobs of ink, the lines that they
//! form, and the characters in those.

pub mod blobs;
pub mod lines;
pub mod network;
pub mod recogniser;
pub mod strip;
pub mod words;
