//! Numbers with either a decimal point or a decimal comma.

/// The largest time, in seconds either side of 0. It leaves room for a clock's timestamps.
pub(super) const MAX_TIME: f64 = 1e15;
/// The largest coordinate in metres, or angle in radians. Single precision can't place a camera
/// this far out.
pub(super) const MAX_COORDINATE: f64 = 1e8;

/// Parses the numbers of one file, and holds them all to one decimal mark.
pub(super) struct NumberParser {
    delimiter: u8,
    /// The file's decimal mark, once a number has had one.
    decimal_mark: Option<char>,
}

impl NumberParser {
    pub(super) fn new(delimiter: u8) -> Self {
        Self {
            delimiter,
            decimal_mark: None,
        }
    }

    /// Parses a number from `-max` to `max`. `column` is for the error.
    pub(super) fn parse(&mut self, cell: &str, column: &str, max: f64) -> Result<f64, String> {
        let not_finite = || format!("`{column}` must be a finite number, not `{cell}`");
        let mark = cell.chars().find(|letter| matches!(letter, '.' | ','));
        let parsed = if mark == Some(',') || !cell.is_ascii() {
            // Spreadsheets may also write Unicode's minus sign.
            cell.replace(',', ".").replace('−', "-").parse()
        } else {
            cell.parse()
        };
        let number: f64 = parsed.map_err(|_| not_finite())?;

        if mark.is_some_and(|mark| self.may_separate_thousands(mark, cell)) {
            return Err(format!(
                "`{column}` is `{cell}`, whose mark may be for decimals or for thousands; \
                 use one decimal mark throughout, and no other"
            ));
        }
        if !number.is_finite() {
            return Err(not_finite());
        }
        if number.abs() > max {
            return Err(format!(
                "`{column}` must be from -{max} to {max}, not {cell}"
            ));
        }
        if mark.is_some() {
            self.decimal_mark = mark;
        }
        Ok(number)
    }

    /// Whether `mark`, the first point or comma in `cell`, could be a thousands separator.
    fn may_separate_thousands(&self, mark: char, cell: &str) -> bool {
        if let Some(decimal_mark) = self.decimal_mark {
            // After `0.5`, `1,234` may be over a thousand, and so may `1.234` after `0,5`.
            return mark != decimal_mark;
        }
        // In a file that is delimited by commas, `1,234` is in doubt even with no number before it.
        let has_three_digits_after = cell.rsplit(',').next().is_some_and(|end| end.len() == 3);
        let starts_with_zero = cell.trim_start_matches('-').starts_with('0');
        mark == ',' && self.delimiter == b',' && has_three_digits_after && !starts_with_zero
    }
}
