//! What is wrong with a hand's text.

/// The cause, and the byte of the text at which it lies.
#[derive(Debug)]
pub(super) struct Fault {
    pub at: Option<usize>,
    pub cause: String,
}

impl Fault {
    pub fn general(cause: String) -> Fault {
        Fault { at: None, cause }
    }
}
