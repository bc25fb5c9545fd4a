//! Whole files: read as editors save them.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::StoreError;
use crate::text::excerpt;

/// `bytes` without a byte-order mark, and as UTF-8 if the mark said UTF-16. Other bytes pass unchanged.
pub fn decoded(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(bytes)
}

/// What is wrong with some JSON, short and harmless. It leaves out the place, which counts only within that text.
pub fn json_cause(error: &serde_json::Error) -> String {
    let message = error.to_string();
    excerpt(message.split(" at line ").next().unwrap_or(&message))
}

/// The text of a file of at most `max_bytes`, in UTF-8 or marked UTF-16.
pub fn read_text(path: &Path, max_bytes: u64) -> Result<String, StoreError> {
    let damaged = |cause: String| StoreError::damaged(path, cause);
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| decoded(file).take(max_bytes + 1).read_to_end(&mut bytes))
        .map_err(StoreError::reading(path))?;
    if bytes.len() as u64 > max_bytes {
        let limit = max_bytes / 1024;
        return Err(damaged(format!(
            "the file is over the limit of {limit} KiB"
        )));
    }
    String::from_utf8(bytes).map_err(|error| {
        let good = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        let line = good.split(|&byte| byte == b'\n').count();
        damaged(format!("line {line} is not UTF-8 text; save it as UTF-8"))
    })
}
