//! CSV files as people and spreadsheets save them.

mod trace;
mod track;

use std::fmt::Display;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use camera_core::{Error, NameKind};
use csv::StringRecord;

use crate::FileError;
use crate::file_error::read_text;
pub use trace::{Trace, TraceRow};
pub use track::{Track, TrackRow};

/// Bytes. Ten hours of play at 60 frames a second is half of this.
const LARGEST: u64 = 512 << 20;
/// The header is looked for in this many lines that aren't blank.
const MOST_TITLES: usize = 30;
const DELIMITERS: [u8; 4] = *b",;\t|";

/// A table with a header, read a row at a time.
struct Sheet {
    path: PathBuf,
    rows: csv::Reader<Cursor<String>>,
    /// The header's names, in lower case, and the lines above it.
    header: Vec<String>,
    titles: usize,
    delimiter: u8,
    /// The decimal mark, once a number has had one.
    mark: Option<char>,
    row: StringRecord,
    warnings: Vec<String>,
}

fn reader(text: String, delimiter: u8) -> csv::Reader<Cursor<String>> {
    let mut builder = csv::ReaderBuilder::new();
    // With every row ended by a line feed and nothing else, the reader's count of lines is right after each one.
    builder
        .delimiter(delimiter)
        .terminator(csv::Terminator::Any(b'\n'))
        .trim(csv::Trim::All);
    builder
        .flexible(true)
        .has_headers(false)
        .from_reader(Cursor::new(text))
}

/// `Look X` is `look_x`.
fn names(line: &str, delimiter: u8) -> Vec<String> {
    let cells = reader(line.into(), delimiter)
        .into_records()
        .next()
        .and_then(Result::ok)
        .unwrap_or_default();
    cells
        .iter()
        .map(|name| name.trim().to_lowercase().replace([' ', '-'], "_"))
        .collect()
}

impl Sheet {
    /// The first `required` of `columns` must be there. Other columns are let be, as a game may log more.
    fn open(path: &Path, columns: &[&str], required: usize) -> Result<Self, FileError> {
        let text = read_text(path, LARGEST)
            .map_err(|error| error.in_file(path))?
            .replace("\r\n", "\n")
            .replace('\r', "\n")
            + "\n";
        let missing = |header: &[String]| {
            columns[..required]
                .iter()
                .filter(|column| !header.iter().any(|name| name == *column))
                .count()
        };
        let lines = text
            .split('\n')
            .enumerate()
            .filter(|(_, line)| !line.trim_matches([',', ';', '\t', ' ']).is_empty());
        let tries = lines.take(MOST_TITLES).flat_map(|(titles, line)| {
            DELIMITERS.map(|delimiter| (titles, delimiter, names(line, delimiter)))
        });
        let (titles, delimiter, header) = tries
            .min_by_key(|(.., header)| missing(header))
            .unwrap_or((0, b',', Vec::new()));
        let rows = reader(
            text.splitn(titles + 2, '\n')
                .last()
                .unwrap_or_default()
                .into(),
            delimiter,
        );
        let (mark, row, warnings) = Default::default();
        let mut sheet = Self {
            path: path.into(),
            rows,
            header,
            titles,
            delimiter,
            mark,
            row,
            warnings,
        };
        sheet.check_header(columns, required).and(Ok(sheet))
    }

    fn check_header(&mut self, columns: &[&str], required: usize) -> Result<(), FileError> {
        let missing: Vec<_> = columns
            .iter()
            .filter(|column| !self.header.iter().any(|name| name == *column))
            .collect();
        if let Some(column) = columns[..required]
            .iter()
            .find(|column| missing.contains(column))
        {
            return Err(self.error(format!(
                "the header has no column `{column}`; it needs at least {}",
                columns[..required].join(",")
            )));
        }
        for (index, name) in self.header.iter().enumerate() {
            if columns.contains(&name.as_str()) {
                if self.header[..index].contains(name) {
                    return Err(self.error(format!("the header has the column `{name}` twice")));
                }
            } else if let Error::Unknown {
                nearest: Some(nearest),
                ..
            } = Error::unknown(NameKind::Setting, name, &missing)
            {
                self.warnings.push(format!(
                    "the column `{name}` is ignored; did you mean `{nearest}`?"
                ));
            }
        }
        Ok(())
    }

    /// Moves to the next row that isn't blank. Returns whether there is one.
    fn advance(&mut self) -> Result<bool, FileError> {
        while self
            .rows
            .read_record(&mut self.row)
            .map_err(|error| FileError::new(error).in_file(&self.path))?
        {
            match self
                .row
                .iter()
                .enumerate()
                .filter(|(_, cell)| !cell.is_empty())
                .last()
                .map(|(last, _)| last + 1)
            {
                Some(filled) if filled > self.header.len() => {
                    return Err(self.error(format!(
                        "has {filled} cells, and the header has {}",
                        self.header.len()
                    )));
                }
                Some(_) => return Ok(true),
                None => {}
            }
        }
        Ok(false)
    }

    /// The present row's line, or before the first, the header's.
    fn line(&self) -> usize {
        self.titles + self.rows.position().line() as usize
    }

    fn error(&self, cause: impl Display) -> FileError {
        FileError::new(cause)
            .on_line(self.line())
            .in_file(&self.path)
    }

    fn text(&self, column: &str) -> &str {
        self.header
            .iter()
            .position(|name| name == column)
            .and_then(|index| self.row.get(index))
            .unwrap_or_default()
            .trim()
    }

    /// `None` if the cell is empty or there is no such column.
    fn optional(&mut self, column: &str, largest: f64) -> Result<Option<f64>, FileError> {
        let cell = self.text(column);
        let mark = cell.chars().find(|letter| ['.', ','].contains(letter));
        let parsed = if mark == Some(',') || !cell.is_ascii() {
            cell.replace(',', ".").replace('−', "-").parse::<f64>()
        } else {
            cell.parse()
        };
        // Among commas, `1,234` may be a thousand and more. So it may beside `0.5`, and so may `1.234` beside `0,5`.
        let may_be_thousands = mark == Some(',')
            && self.delimiter == b','
            && self.mark.is_none()
            && cell.rsplit(',').next().is_some_and(|end| end.len() == 3)
            && !cell.trim_start_matches('-').starts_with('0');
        let cause = match parsed {
            _ if cell.is_empty() => return Ok(None),
            Ok(_) if may_be_thousands || mark.zip(self.mark).is_some_and(|(a, b)| a != b) => {
                format!(
                    "`{column}` is `{cell}`, whose mark may be for decimals or for thousands; use one decimal mark throughout, and no other"
                )
            }
            Ok(number) if number.abs() <= largest => {
                self.mark = mark.or(self.mark);
                return Ok(Some(number));
            }
            Ok(number) if number.is_finite() => {
                format!("`{column}` must be from -{largest} to {largest}, not {cell}")
            }
            _ => format!("`{column}` must be a finite number, not `{cell}`"),
        };
        Err(self.error(cause))
    }

    fn number(&mut self, column: &str, largest: f64) -> Result<f64, FileError> {
        self.optional(column, largest)?
            .ok_or_else(|| self.error(format!("`{column}` is missing")))
    }

    fn numbers<const N: usize>(&mut self, columns: [&str; N]) -> Result<[f64; N], FileError> {
        let mut numbers = [0.0; N];
        for (number, column) in numbers.iter_mut().zip(columns) {
            *number = self.number(column, FURTHEST)?;
        }
        Ok(numbers)
    }
}

/// Metres, or radians. Single precision can't place a camera this far out.
const FURTHEST: f64 = 1e8;
/// Seconds.
const LATEST: f64 = 1e15;
