//! A solution on disk: the line `railbird solution 2`, and then one gzip stream, which holds the
//! header's line and the bytes of the strategies.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, ErrorKind, Read, Write};
use std::path::Path;

use anyhow::ensure;
use flate2::Compression;
use flate2::bufread::GzDecoder;
use flate2::write::GzEncoder;

use super::header::Header;
use super::memory::excess;
use crate::solver::{Plan, Solver, Summary};
use crate::store::{self, Author, Output, Seal, StoreError};
use crate::text::{excerpt, path_excerpt};

const SIGNATURE: &str = "railbird solution ";
const VERSION: u32 = 2;
/// Room for hundreds of locks, each with a weight for every combo.
const MOST_HEADER_BYTES: u64 = 64 << 20;

/// Whether the file is a whole solution that this release can read, with nothing added to it.
fn is_solution(path: &Path) -> bool {
    let is_whole = || -> io::Result<bool> {
        let mut file = BufReader::new(File::open(path)?);
        if read_version(&mut file)?.is_none_or(|version| version > VERSION.into()) {
            return Ok(false);
        }
        io::copy(&mut GzDecoder::new(&mut file), &mut io::sink())?;
        Ok(file.fill_buf()?.is_empty())
    };
    is_whole().unwrap_or(false)
}

pub fn claim(path: &Path, force: bool) -> Result<Output, StoreError> {
    let author = Author {
        recognises: is_solution,
        ..Author::new("solve --save", Seal::None)
    };
    Output::claim(path, author, force)
}

/// Writes the solution, all or nothing. Without `rivers` the file is a small part of the size, and a
/// river is solved again when it is visited.
pub fn save(solver: &mut Solver, output: &Output, rivers: bool) -> Result<(), StoreError> {
    let summary = solver.summary(rivers);
    let header = Header::new(solver.game(), summary);
    let mut file = output.begin()?;
    let mut write = || {
        writeln!(file, "{SIGNATURE}{VERSION}")?;
        let mut out = BufWriter::new(GzEncoder::new(&mut file, Compression::fast()));
        serde_json::to_writer(&mut out, &header)?;
        writeln!(out)?;
        solver.write_weights(summary, &mut out)?;
        let packer = out.into_inner().map_err(|error| error.into_error())?;
        packer.finish().map(drop)
    };
    write().map_err(StoreError::writing(output.path()))?;
    file.finish()
}

type Strategies = BufReader<GzDecoder<BufReader<File>>>;

/// Reads a file up to its strategies, unless they would take more than `limit` bytes of memory.
fn begin(path: &Path, threads: usize, limit: u64) -> anyhow::Result<(Plan, Summary, Strategies)> {
    let unreadable = |cause| unreadable(path, cause);
    let mut file = BufReader::new(File::open(path).map_err(unreadable)?);
    let version = read_version(&mut file).map_err(unreadable)?;
    let foreign = || StoreError::damaged(path, "it is not a solution that railbird saved");
    let version = version.ok_or_else(foreign)?;
    store::check_version(path, version, VERSION)?;
    let mut input = BufReader::new(GzDecoder::new(file));
    let (plan, summary) = read_header(&mut input, version).map_err(unreadable)?;
    let (needed, name) = (summary.memory(&plan, threads), path_excerpt(path));
    ensure!(needed <= limit, "{name} {}", excess(needed, "", limit));
    Ok((plan, summary, input))
}

/// The plan of a file that is whole and fits in `limit` bytes, of which this takes none.
pub fn check(path: &Path, threads: usize, limit: u64) -> anyhow::Result<Plan> {
    let (plan, _, mut input) = begin(path, threads, limit)?;
    io::copy(&mut input, &mut io::sink()).map_err(|cause| unreadable(path, cause))?;
    Ok(plan)
}

pub fn open(path: &Path, threads: usize, limit: u64) -> anyhow::Result<Solver> {
    let unreadable = |cause| unreadable(path, cause);
    let (plan, summary, mut input) = begin(path, threads, limit)?;
    let solver = Solver::read_weights(plan, summary, threads, &mut input).map_err(unreadable)?;
    // Reading to the end is what tests the checksum.
    match input.fill_buf().map_err(unreadable)? {
        [] => Ok(solver),
        _ => Err(unreadable(invalid("it goes on past its last strategy")).into()),
    }
}

fn unreadable(path: &Path, cause: io::Error) -> StoreError {
    match cause.kind() {
        ErrorKind::UnexpectedEof => StoreError::damaged(path, "the solution is cut short"),
        ErrorKind::InvalidData | ErrorKind::InvalidInput => {
            let cause = excerpt(&cause.to_string());
            StoreError::damaged(path, format!("the solution is damaged: {cause}"))
        }
        _ => StoreError::reading(path)(cause),
    }
}

fn read_version(file: &mut impl BufRead) -> io::Result<Option<u64>> {
    let first = line(file, 64)?;
    let number = first.strip_prefix(SIGNATURE.as_bytes());
    Ok(number.and_then(|number| str::from_utf8(number).ok()?.trim().parse().ok()))
}

fn line(input: &mut impl BufRead, most: u64) -> io::Result<Vec<u8>> {
    let mut line = Vec::new();
    input.take(most).read_until(b'\n', &mut line)?;
    Ok(line)
}

fn invalid(cause: impl ToString) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, cause.to_string())
}

fn read_header(input: &mut impl BufRead, version: u64) -> io::Result<(Plan, Summary)> {
    let header = Header::parse(&line(input, MOST_HEADER_BYTES)?, version)?;
    let plan = Plan::new(&header.game().map_err(invalid)?).map_err(invalid)?;
    Ok((plan, header.summary()))
}
