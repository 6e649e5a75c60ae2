//! Reads a CSV file a row at a time, and its cells by the names of their columns.

use std::fmt::Display;
use std::io::{Cursor, Read, Take};
use std::path::{Path, PathBuf};

use csv::{Reader, StringRecord};

use super::dialect::{row_reader, with_line_feeds};
use super::header::{Columns, Header};
use super::number::{MAX_COORDINATE, NumberParser};
use crate::file_error::FileError;
use crate::read_file::{MIB, check_length, decode_text, read_text};

/// Ten hours of play at 60 frames a second is half of this.
const MAX_BYTES: u64 = 512 * MIB;
/// A row takes many times its own size to parse.
const MAX_ROW_BYTES: u64 = MIB;

pub(super) struct SheetReader {
    path: Option<PathBuf>,
    header: Header,
    warnings: Vec<String>,
    /// Reads the text below the header.
    rows: Reader<Take<Cursor<String>>>,
    /// The row that was read last.
    row: StringRecord,
    numbers: NumberParser,
}

impl SheetReader {
    pub(super) fn open(path: &Path, columns: &Columns) -> Result<Self, FileError> {
        let mut sheet = read_text(path, MAX_BYTES)
            .and_then(|text| Self::from_text(text, columns))
            .map_err(|error| error.in_file(path))?;
        sheet.path = Some(path.into());
        Ok(sheet)
    }

    pub(super) fn from_bytes(bytes: &[u8], columns: &Columns) -> Result<Self, FileError> {
        check_length(bytes.len() as u64, MAX_BYTES)?;
        Self::from_text(decode_text(bytes)?, columns)
    }

    fn from_text(text: String, columns: &Columns) -> Result<Self, FileError> {
        let text = with_line_feeds(text);
        let mut lines = text.split('\n');
        if let Some(index) = lines.position(|line| line.len() as u64 > MAX_ROW_BYTES) {
            return Err(FileError::new(too_long()).on_line(index + 1));
        }
        let header = Header::find(&text, columns);
        if let Err(cause) = header.check(columns) {
            return Err(FileError::new(cause).on_line(header.lines_above + 1));
        }
        let start = text.len() - header.text_below(&text).len();
        let mut below_header = Cursor::new(text);
        below_header.set_position(start as u64);
        Ok(Self {
            path: None,
            warnings: header.warnings(columns),
            rows: row_reader(below_header.take(0), header.delimiter),
            row: StringRecord::new(),
            numbers: NumberParser::new(header.delimiter),
            header,
        })
    }

    pub(super) fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Columns that are ignored and look like misspellings.
    pub(super) fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Moves to the next row that isn't blank. Returns whether there is one.
    pub(super) fn advance(&mut self) -> Result<bool, FileError> {
        while self.read_row()? {
            let width = self.width_of_row();
            let header_width = self.header.width();
            if width > header_width {
                let cause = format!("has {width} cells, and the header has {header_width}");
                return Err(self.error(cause));
            }
            if width > 0 {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn read_row(&mut self) -> Result<bool, FileError> {
        // Quotes can make one row of many lines. The slack is for blank lines, and for reading ahead.
        self.rows.get_mut().set_limit(16 * MAX_ROW_BYTES);
        let read = self.rows.read_record(&mut self.row);
        if self.rows.get_ref().limit() == 0 {
            return Err(self.error(format!("{}; is a quote left open above?", too_long())));
        }
        read.map_err(|error| FileError::new(error).in_file_if_any(self.path()))
    }

    /// The number of cells in the row, without the empty ones at its end.
    fn width_of_row(&self) -> usize {
        let empty_at_end = self.row.iter().rev().take_while(|cell| cell.is_empty());
        self.row.len() - empty_at_end.count()
    }

    /// An error on the line of the row that was read last, or before any, on the header's.
    pub(super) fn error(&self, cause: impl Display) -> FileError {
        // `rows` starts after the header and stands on the line after the last row, so its count
        // from 1 includes the header's line.
        let line = self.header.lines_above + self.rows.position().line() as usize;
        FileError::new(cause)
            .on_line(line)
            .in_file_if_any(self.path())
    }

    /// Empty if the file or the row has no such column.
    pub(super) fn text(&self, column: &str) -> &str {
        cell(&self.header, &self.row, column)
    }

    /// A number from `-max` to `max`, or `None` if the cell is empty or there is no such column.
    pub(super) fn optional_number(
        &mut self,
        column: &str,
        max: f64,
    ) -> Result<Option<f64>, FileError> {
        let cell = cell(&self.header, &self.row, column);
        if cell.is_empty() {
            return Ok(None);
        }
        match self.numbers.parse(cell, column, max) {
            Ok(number) => Ok(Some(number)),
            Err(cause) => Err(self.error(cause)),
        }
    }

    /// `true` or `false` in any letter case, or a number; `None` if the cell is empty.
    pub(super) fn optional_flag(&mut self, column: &str) -> Result<Option<bool>, FileError> {
        if let Ok(flag) = self.text(column).to_lowercase().parse() {
            return Ok(Some(flag));
        }
        let number = self.optional_number(column, 1.0)?;
        Ok(number.map(|number| number != 0.0))
    }

    /// A number from `-max` to `max`.
    pub(super) fn number(&mut self, column: &str, max: f64) -> Result<f64, FileError> {
        self.optional_number(column, max)?
            .ok_or_else(|| self.error(format!("`{column}` is missing")))
    }

    /// The parts of a vector or a quaternion.
    pub(super) fn coordinates<const N: usize>(
        &mut self,
        columns: [&str; N],
    ) -> Result<[f64; N], FileError> {
        let mut coordinates = [0.0; N];
        for (coordinate, column) in coordinates.iter_mut().zip(columns) {
            *coordinate = self.number(column, MAX_COORDINATE)?;
        }
        Ok(coordinates)
    }
}

fn too_long() -> String {
    format!(
        "the row is over {} MiB, which is the limit",
        MAX_ROW_BYTES / MIB
    )
}

fn cell<'a>(header: &Header, row: &'a StringRecord, column: &str) -> &'a str {
    let cell = header.position(column).and_then(|index| row.get(index));
    cell.unwrap_or_default().trim()
}
