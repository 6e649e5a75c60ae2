//! Finds a file's header and its delimiter.

use camera_core::{Error, NameKind};

use super::dialect::row_reader;

/// The header is looked for in this many lines that aren't blank, as titles may come before it.
const MAX_LINES_SEARCHED: usize = 30;
const DELIMITERS: [u8; 4] = *b",;\t|";
/// A line of only these is blank: spreadsheets save an empty row as its delimiters.
const BLANKS: [char; 4] = [',', ';', '\t', ' '];

/// The columns that one kind of file has. Any others are ignored, as a game may log more.
pub(super) struct Columns {
    pub required: &'static [&'static str],
    pub optional: &'static [&'static str],
}

impl Columns {
    pub(super) fn all(&self) -> Vec<&'static str> {
        [self.required, self.optional].concat()
    }
}

pub(super) struct Header {
    /// In lower case with underscores, so `Look X` is `look_x`.
    names: Vec<String>,
    pub lines_above: usize,
    pub delimiter: u8,
}

impl Header {
    /// Tries each of the first lines with each delimiter, and takes the first try that lacks the
    /// fewest of the required columns.
    pub(super) fn find(text: &str, columns: &Columns) -> Self {
        let lines = text
            .split('\n')
            .enumerate()
            .filter(|(_, line)| !line.trim_matches(BLANKS).is_empty())
            .take(MAX_LINES_SEARCHED);
        let candidates = lines.flat_map(|(lines_above, line)| {
            DELIMITERS.map(|delimiter| Self::parse(line, lines_above, delimiter))
        });
        candidates
            .min_by_key(|header| header.missing(columns.required).len())
            .unwrap_or_else(|| Self::parse("", 0, b','))
    }

    fn parse(line: &str, lines_above: usize, delimiter: u8) -> Self {
        let first_row = row_reader(line.as_bytes(), delimiter).into_records().next();
        let cells = first_row.and_then(Result::ok).unwrap_or_default();
        let names = cells
            .iter()
            .map(|name| name.trim().to_lowercase().replace([' ', '-'], "_"))
            .collect();
        Self {
            names,
            lines_above,
            delimiter,
        }
    }

    /// The part of `text` that comes after the header's line.
    pub(super) fn text_below<'a>(&self, text: &'a str) -> &'a str {
        let lines_to_skip = self.lines_above + 1;
        let lines_then_rest = text.splitn(lines_to_skip + 1, '\n');
        lines_then_rest.last().unwrap_or_default()
    }

    pub(super) fn width(&self) -> usize {
        self.names.len()
    }

    pub(super) fn position(&self, column: &str) -> Option<usize> {
        self.names.iter().position(|name| name == column)
    }

    fn missing<'a>(&self, columns: &[&'a str]) -> Vec<&'a str> {
        let is_missing = |column: &&str| self.position(column).is_none();
        columns.iter().copied().filter(is_missing).collect()
    }

    /// Refuses a header that lacks a required column, or has a known one twice.
    pub(super) fn check(&self, columns: &Columns) -> Result<(), String> {
        if let Some(column) = self.missing(columns.required).first() {
            let required = columns.required.join(",");
            return Err(format!(
                "the header has no column `{column}`; it needs at least {required}"
            ));
        }
        let known = columns.all();
        for (index, name) in self.names.iter().enumerate() {
            if known.contains(&name.as_str()) && self.names[..index].contains(name) {
                return Err(format!("the header has the column `{name}` twice"));
            }
        }
        Ok(())
    }

    /// A warning for each unknown column that looks like a misspelling of a missing one.
    pub(super) fn warnings(&self, columns: &Columns) -> Vec<String> {
        let known = columns.all();
        let missing = self.missing(&known);
        let mut warnings = Vec::new();
        for name in &self.names {
            if known.contains(&name.as_str()) {
                continue;
            }
            let unknown = Error::unknown(NameKind::Setting, name, &missing);
            if let Error::Unknown {
                nearest: Some(nearest),
                ..
            } = unknown
            {
                warnings.push(format!(
                    "the column `{name}` is ignored; did you mean `{nearest}`?"
                ));
            }
        }
        warnings
    }
}
