//! How the `csv` crate is set up for reading and for writing.

use std::borrow::Cow;
use std::io::Read;

use csv::{Reader, ReaderBuilder, Terminator, Trim, Writer};

/// A spreadsheet takes a cell that starts with one of these for a formula.
const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];
/// It takes one that starts with this for text.
const TEXT_MARK: char = '\'';

/// Ends every line with a line feed and nothing else. Only then is a reader's count of lines right
/// after each row.
pub(super) fn with_line_feeds(mut text: String) -> String {
    if text.contains('\r') {
        text = text.replace("\r\n", "\n");
        text = text.replace('\r', "\n");
    }
    text.reserve_exact(1);
    text + "\n"
}

/// A reader of rows of any length, from text that has been through [`with_line_feeds`].
pub(super) fn row_reader<R: Read>(text: R, delimiter: u8) -> Reader<R> {
    ReaderBuilder::new()
        .delimiter(delimiter)
        .terminator(Terminator::Any(b'\n'))
        .trim(Trim::All)
        .flexible(true)
        .has_headers(false)
        .from_reader(text)
}

/// Marks that are there already count too, so that a name which has one reads back with it.
fn looks_like_formula(text: &str) -> bool {
    text.trim_start_matches([TEXT_MARK, ' '])
        .starts_with(FORMULA_STARTS)
}

/// A name as a cell that no spreadsheet takes for a formula.
pub(super) fn name_to_cell(name: &str) -> Cow<'_, str> {
    if looks_like_formula(name) {
        format!("{TEXT_MARK}{name}").into()
    } else {
        name.into()
    }
}

pub(super) fn cell_to_name(cell: &str) -> &str {
    let unmarked = cell.strip_prefix(TEXT_MARK);
    unmarked
        .filter(|rest| looks_like_formula(rest))
        .unwrap_or(cell)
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
