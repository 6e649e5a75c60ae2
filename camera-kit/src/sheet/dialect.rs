//! How the `csv` crate is set up for reading and for writing.

use std::io::Cursor;

use csv::{Reader, ReaderBuilder, Terminator, Trim, Writer};

pub(super) type RowReader = Reader<Cursor<String>>;

/// Ends every line with a line feed and nothing else. Only then is a [`RowReader`]'s count of lines
/// right after each row.
pub(super) fn with_line_feeds(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n") + "\n"
}

/// A reader of rows of any length, from text that has been through [`with_line_feeds`].
pub(super) fn row_reader(text: &str, delimiter: u8) -> RowReader {
    ReaderBuilder::new()
        .delimiter(delimiter)
        .terminator(Terminator::Any(b'\n'))
        .trim(Trim::All)
        .flexible(true)
        .has_headers(false)
        .from_reader(Cursor::new(text.to_owned()))
}

/// Cells as one row, with no line ending. A cell is quoted if it holds a comma, a quote, a line feed
/// or a carriage return.
pub(super) fn format_row(cells: &[String]) -> Option<String> {
    let mut writer = Writer::from_writer(Vec::new());
    writer.write_record(cells).ok()?;
    let mut row = writer.into_inner().ok()?;
    let _line_feed = row.pop();
    String::from_utf8(row).ok()
}
