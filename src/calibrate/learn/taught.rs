//! Where learned templates go, and the report on them.

/// The folder of a profile that learning fills, and may empty again.
pub const LEARNED: &str = "learned/";

/// What became of one deck or font.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Taught {
    /// Such as `deck default` or `font pot`.
    pub name: String,
    /// Where its glyphs came from.
    pub origin: String,
    /// The glyphs that it still lacks.
    pub lacks: Vec<String>,
    /// The labels that would teach them.
    pub remedy: String,
}
