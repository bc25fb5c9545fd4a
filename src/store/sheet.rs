//! Reads the rows of a batch file, as spreadsheets and people save it.
//!
//! The `csv` crate would not do: it keeps a quote that follows a space as text, counts no lines
//! that end in a bare CR, and lets one stray quote swallow every row after it.

use std::io::{self, BufRead};

use anyhow::{bail, ensure};

use super::{Lines, MAX_LINE_BYTES};
use crate::cards::Range;
use crate::text::quote;

/// Ten ranges, each with every combo weighted, take a third of this.
const MAX_ROW_BYTES: usize = MAX_LINE_BYTES;
/// Enough for a cell that lists every combo on a line of its own.
const MAX_ROW_LINES: usize = 1500;
const MAX_TITLE_LINES: u64 = 1000;
const NO_HEADER: &str =
    "no header row; the table needs a column named players, and may have board and dead";

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Cells {
    /// Hands or ranges, with bars between them.
    pub players: String,
    pub board: String,
    pub dead: String,
    /// How many random hands join the players.
    pub opponents: String,
    /// The first text in a column that has no name.
    pub unnamed: String,
}

/// A row under the header.
#[derive(Debug)]
pub struct Row {
    /// The line of the file on which it starts, from 1.
    pub line: u64,
    /// Its cells, or why they cannot be told apart.
    pub cells: Result<Cells, &'static str>,
}

/// Where each column is.
#[derive(Debug, Default)]
struct Header {
    separator: char,
    width: usize,
    players: usize,
    board: Option<usize>,
    dead: Option<usize>,
    opponents: Option<usize>,
    ignored: Vec<String>,
    unnamed: Vec<usize>,
}

impl Header {
    /// The header that `line` is, if it has a column of players.
    fn detect(line: &str) -> anyhow::Result<Option<Header>> {
        let line = line.to_lowercase();
        if !line.contains("player") {
            return Ok(None);
        }
        // With one column any separator fits; the tab comes last and wins, as ranges have none.
        let candidates = [',', ';', '\t'].into_iter().filter_map(|separator| {
            let mut cells = Splitter::new(separator);
            let names = (cells.feed(&line) == Fed::Complete).then_some(cells.cells)?;
            let players = names.iter().position(|n| n == "players" || n == "player")?;
            Some((separator, names, players))
        });
        let Some((separator, names, players)) = candidates.max_by_key(|(_, names, _)| names.len())
        else {
            return Ok(None);
        };
        let mut header = Header {
            separator,
            width: names.len(),
            players,
            ..Header::default()
        };
        for (at, name) in names.iter().enumerate() {
            let stem = name.strip_suffix("cards").unwrap_or(name);
            let repeated = match stem.trim_end_matches([' ', '_', '-']) {
                "" => {
                    header.unnamed.push(at);
                    false
                }
                "players" | "player" => at != players,
                "board" => header.board.replace(at).is_some(),
                "dead" => header.dead.replace(at).is_some(),
                "opponents" => header.opponents.replace(at).is_some(),
                _ => {
                    header.ignored.push(name.clone());
                    false
                }
            };
            ensure!(!repeated, "the header has two columns {}", quote(name));
        }
        Ok(Some(header))
    }

    fn pick(&self, mut cells: Vec<String>) -> Result<Cells, &'static str> {
        // Surplus cells that are blank are harmless, unless a range may have spilled over.
        let spilled = || cells[self.players + 1].parse::<Range>().is_ok();
        if cells.len() > self.width
            && (cells[self.width..].iter().any(|cell| !cell.is_empty()) || spilled())
        {
            return Err(
                "more cells than the header has; put quotes around a cell that holds the separator",
            );
        }
        let mut take = |column: Option<usize>| {
            let cell = column.and_then(|at| cells.get_mut(at));
            cell.map(std::mem::take).unwrap_or_default()
        };
        Ok(Cells {
            players: take(Some(self.players)),
            board: take(self.board),
            dead: take(self.dead),
            opponents: take(self.opponents),
            unnamed: (self.unnamed.iter().map(|&at| take(Some(at))))
                .find(|cell| !cell.is_empty())
                .unwrap_or_default(),
        })
    }
}

/// The rows of a CSV or TSV file, one at a time.
#[derive(Debug)]
pub struct Sheet<R> {
    lines: Lines<R>,
    header: Header,
}

impl<R: BufRead> Sheet<R> {
    /// Reads up to the header row, past any title.
    pub fn open(mut lines: Lines<R>) -> anyhow::Result<Sheet<R>> {
        let mut blank = true;
        while let Some(line) = lines.next_line()?
            && lines.number() <= MAX_TITLE_LINES
        {
            ensure!(
                !line.starts_with("PK\u{3}\u{4}"),
                "this is a workbook; save its sheet as CSV"
            );
            if let Some(header) = Header::detect(&line)? {
                return Ok(Sheet { lines, header });
            }
            blank &= line.trim().is_empty();
        }
        ensure!(!blank, "the file is empty");
        bail!(NO_HEADER)
    }

    pub fn ignored_columns(&self) -> &[String] {
        &self.header.ignored
    }

    /// Whether commas part the cells, as they also may cards and hands.
    pub fn has_commas(&self) -> bool {
        self.header.separator == ','
    }

    pub fn bytes_read(&self) -> u64 {
        self.lines.bytes_read()
    }

    /// The next row that is not blank or a comment.
    pub fn next_row(&mut self) -> anyhow::Result<Option<Row>> {
        while let Some(text) = self.lines.next_line()? {
            let line = self.lines.number();
            // Only a hash and a space is a comment: #REF! and #N/A are a spreadsheet's errors.
            if text.starts_with("# ") || text.starts_with("```") {
                continue;
            }
            // Files joined end to end repeat their header.
            if let Some(header) = Header::detect(&text)? {
                self.header = header;
                continue;
            }
            let cells = self.split(&text)?;
            if !matches!(&cells, Ok(cells) if cells.iter().all(String::is_empty)) {
                let cells = cells.and_then(|cells| self.header.pick(cells));
                return Ok(Some(Row { line, cells }));
            }
        }
        Ok(None)
    }

    /// Splits the row that starts with `first`, reading on while a quoted cell is open.
    fn split(&mut self, first: &str) -> io::Result<Result<Vec<String>, &'static str>> {
        if first.len() > MAX_ROW_BYTES {
            return Ok(Err("the row is over the limit of 1 MiB"));
        }
        let mut splitter = Splitter::new(self.header.separator);
        let mut fed = splitter.feed(first);
        let (mut further, mut bytes) = (Vec::new(), first.len());
        while fed == Fed::Open && further.len() < MAX_ROW_LINES && bytes <= MAX_ROW_BYTES {
            let Some(line) = self.lines.next_line()? else {
                break;
            };
            fed = splitter.feed(&line);
            bytes += line.len();
            further.push(line);
        }
        if fed == Fed::Complete && bytes <= MAX_ROW_BYTES {
            return Ok(Ok(splitter.cells));
        }
        self.lines.put_back(further);
        Ok(Err("a quote is not closed at the end of its cell"))
    }
}

#[derive(Debug, PartialEq, Eq)]
enum Fed {
    Complete,
    /// A quoted cell goes on in the next line.
    Open,
    /// Text follows a closing quote.
    Broken,
}

/// Splits one row into trimmed cells.
struct Splitter {
    separator: char,
    cells: Vec<String>,
    /// The quoted cell being read.
    open: Option<String>,
}

impl Splitter {
    fn new(separator: char) -> Splitter {
        Splitter {
            separator,
            cells: Vec::new(),
            open: None,
        }
    }

    fn feed(&mut self, mut rest: &str) -> Fed {
        let separator = self.separator;
        let padding = |c: char| (c.is_whitespace() || c == '\u{feff}') && c != separator;
        loop {
            let cell = match self.open.take() {
                Some(mut cell) => {
                    let Some((inside, after)) = rest.split_once('"') else {
                        self.open = Some(cell + rest + "\n");
                        return Fed::Open;
                    };
                    cell.push_str(inside);
                    if let Some(after) = after.strip_prefix('"') {
                        (self.open, rest) = (Some(cell + "\""), after);
                        continue;
                    }
                    rest = after.trim_start_matches(padding);
                    cell
                }
                None => {
                    rest = rest.trim_start_matches(padding);
                    if let Some(inside) = rest.strip_prefix('"') {
                        (self.open, rest) = (Some(String::new()), inside);
                        continue;
                    }
                    let (cell, after) = rest.split_at(rest.find(separator).unwrap_or(rest.len()));
                    rest = after;
                    cell.to_owned()
                }
            };
            self.cells.push(cell.trim().to_owned());
            match rest.strip_prefix(separator) {
                Some(after) => rest = after,
                None if rest.is_empty() => return Fed::Complete,
                None => return Fed::Broken,
            }
        }
    }
}
