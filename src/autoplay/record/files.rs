//! Writing that a kill or a full disk cannot garble.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use image::RgbImage;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use serde::Serialize;

/// `error`, saying which file it is about.
pub fn about(path: &Path, error: io::Error) -> io::Error {
    let message = format!("cannot write {}: {error}", path.display());
    io::Error::new(error.kind(), message)
}

/// A file of JSON lines. Each goes out in one write, so a kill can cut only the last.
#[derive(Debug)]
pub struct JsonLines {
    file: File,
    pub path: PathBuf,
}

impl JsonLines {
    /// Makes the file and its folder; a file that exists is an error.
    pub fn create(folder: &Path, name: &str) -> io::Result<JsonLines> {
        let path = folder.join(name);
        let file = fs::create_dir_all(folder).and_then(|()| File::create_new(&path));
        let file = file.map_err(|error| about(&path, error))?;
        Ok(JsonLines { file, path })
    }

    /// Appends `value`, and gives the bytes written.
    pub fn append(&mut self, value: &impl Serialize) -> io::Result<u64> {
        let mut line = serde_json::to_vec(value)?;
        line.push(b'\n');
        let written = self.file.write_all(&line);
        written.map_err(|error| about(&self.path, error))?;
        Ok(line.len() as u64)
    }
}

pub fn encode_png(frame: &RgbImage) -> io::Result<Vec<u8>> {
    let mut png = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut png, CompressionType::Fast, FilterType::Sub);
    frame
        .write_with_encoder(encoder)
        .map_err(io::Error::other)?;
    Ok(png)
}

/// Writes a file whole or not at all. Unlike `store`, it does not hold up play to wait for the disk.
pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let partial = path.with_extension("partial");
    let written = fs::write(&partial, bytes).and_then(|()| fs::rename(&partial, path));
    written.map_err(|error| {
        let _ = fs::remove_file(&partial);
        about(path, error)
    })
}
