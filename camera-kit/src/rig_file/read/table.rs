//! TOML that knows where it is in the text, so that every error has a line and a column.

use std::fmt::Display;
use std::ops::Range;

use camera_core::{Error, NameKind};
use toml_edit::{Item, TableLike, Value};

use crate::choice::unknown_choice;
use crate::file_error::FileError;
use crate::spelling::known_spelling;

/// A range of bytes in the file's text, if the parser gives one.
type Span = Option<Range<usize>>;

/// An error at the start of `span`, or else at the start of the text.
pub(super) fn error_at(text: &str, span: Span, cause: impl Display) -> FileError {
    let offset = span.map_or(0, |span| span.start);
    FileError::new(cause).at(text, offset)
}

/// A float or an integer.
pub(super) fn as_number(value: &Value) -> Option<f32> {
    match value {
        Value::Float(float) => Some(*float.value() as f32),
        Value::Integer(integer) => Some(*integer.value() as f32),
        _ => None,
    }
}

/// A table, and its place in the file.
pub(super) struct Table<'a> {
    file_text: &'a str,
    table: &'a dyn TableLike,
    span: Span,
}

/// A key with its value, and its place in the file.
pub(super) struct Entry<'a> {
    file_text: &'a str,
    pub key: &'a str,
    pub item: &'a Item,
    span: Span,
}

impl<'a> Table<'a> {
    pub(super) fn root(file_text: &'a str, table: &'a dyn TableLike) -> Self {
        Self {
            file_text,
            table,
            span: None,
        }
    }

    pub(super) fn error(&self, cause: impl Display) -> FileError {
        error_at(self.file_text, self.span.clone(), cause)
    }

    /// An error at a key, or at the table if it lacks that.
    pub(super) fn error_at_key(&self, key: &str, cause: impl Display) -> FileError {
        match self.get(key) {
            Some(entry) => entry.error(cause),
            None => self.error(cause),
        }
    }

    /// An error of the rig's, at the key that it names.
    pub(super) fn locate(&self, error: Error) -> FileError {
        match &error {
            Error::Invalid { name, .. } => self.error_at_key(name, &error),
            _ => self.error(error),
        }
    }

    /// The entry under a key that must be there.
    pub(super) fn require(&self, key: &str) -> Result<Entry<'a>, FileError> {
        self.get(key)
            .ok_or_else(|| self.error(format!("`{key}` is missing")))
    }

    /// What `read` makes of the entry under a key, if there is one.
    pub(super) fn read<T>(
        &self,
        key: &str,
        read: impl FnOnce(&Entry<'a>) -> Result<T, FileError>,
    ) -> Result<Option<T>, FileError> {
        self.get(key).as_ref().map(read).transpose()
    }

    /// Letter case doesn't count in a key, unless two keys differ by nothing else.
    pub(super) fn get(&self, key: &str) -> Option<Entry<'a>> {
        let given_keys = self.table.iter().map(|(given, _)| given);
        let in_any_case = || self.table.get_key_value(known_spelling(key, given_keys));
        let (key, item) = self.table.get_key_value(key).or_else(in_any_case)?;
        Some(Entry {
            file_text: self.file_text,
            key: key.get(),
            item,
            span: key.span(),
        })
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = Entry<'a>> {
        self.table.iter().filter_map(|(key, _)| self.get(key))
    }

    /// The entries of the table under `key`, if there is one.
    pub(super) fn entries_of(&self, key: &str) -> Result<Vec<Entry<'a>>, FileError> {
        match self.get(key) {
            Some(entry) => Ok(entry.table()?.entries().collect()),
            None => Ok(Vec::new()),
        }
    }

    /// Refuses a key that isn't `known`, or that is given twice.
    pub(super) fn allow_only(&self, known: &[&str]) -> Result<(), FileError> {
        self.allow_only_or(known, |key| {
            Error::unknown(NameKind::Setting, key, known).to_string()
        })
    }

    /// The same, with the message that `unknown` gives for a key.
    pub(super) fn allow_only_or(
        &self,
        known: &[&str],
        unknown: impl Fn(&str) -> String,
    ) -> Result<(), FileError> {
        let mut seen = Vec::new();
        for entry in self.entries() {
            let Some(key) = known.iter().find(|key| key.eq_ignore_ascii_case(entry.key)) else {
                return Err(entry.error(unknown(entry.key)));
            };
            if seen.contains(&key) {
                let cause = format!("`{key}` is given twice, in different letter case");
                return Err(entry.error(cause));
            }
            seen.push(key);
        }
        Ok(())
    }
}

impl<'a> Entry<'a> {
    pub(super) fn error(&self, cause: impl Display) -> FileError {
        error_at(self.file_text, self.span.clone(), cause)
    }

    /// An error at one item of the entry's list.
    pub(super) fn item_error(&self, index: usize, cause: impl Display) -> FileError {
        match self.item.as_array().and_then(|list| list.get(index)) {
            Some(item) => error_at(self.file_text, item.span(), cause),
            None => self.error(cause),
        }
    }

    pub(super) fn must_be(&self, what: impl Display) -> FileError {
        self.error(format!("`{}` must be {what}", self.key))
    }

    pub(super) fn table(&self) -> Result<Table<'a>, FileError> {
        self.as_table().ok_or_else(|| self.must_be("a table"))
    }

    /// For an entry that may be of another kind. An error counts the lines before it, so to make and
    /// drop one for each entry would take quadratic time.
    pub(super) fn as_table(&self) -> Option<Table<'a>> {
        let table = self.item.as_table_like()?;
        Some(self.inner_table(table, self.span.clone()))
    }

    /// A list of tables, which may be headed `[[key]]` or inline.
    pub(super) fn tables(&self) -> Result<Vec<Table<'a>>, FileError> {
        let mut tables = Vec::new();
        if let Some(headed) = self.item.as_array_of_tables() {
            for table in headed {
                tables.push(self.inner_table(table, table.span()));
            }
            return Ok(tables);
        }
        let wrong_kind = || self.must_be(format!("a list of tables, each headed [[{}]]", self.key));
        for value in self.item.as_array().ok_or_else(wrong_kind)? {
            let table = value.as_inline_table().ok_or_else(wrong_kind)?;
            tables.push(self.inner_table(table, value.span()));
        }
        Ok(tables)
    }

    fn inner_table(&self, table: &'a dyn TableLike, span: Span) -> Table<'a> {
        Table {
            file_text: self.file_text,
            table,
            span,
        }
    }

    pub(super) fn text(&self) -> Result<&'a str, FileError> {
        let text = self.item.as_str();
        text.ok_or_else(|| self.must_be("a name in quotes"))
    }

    pub(super) fn texts(&self) -> Result<Vec<String>, FileError> {
        let wrong_kind = || self.must_be("a list of names in quotes");
        let list = self.item.as_array().ok_or_else(wrong_kind)?;
        list.iter()
            .map(|value| value.as_str().map(String::from).ok_or_else(wrong_kind))
            .collect()
    }

    /// A list of names, or one name alone.
    pub(super) fn names(&self) -> Result<Vec<&'a str>, FileError> {
        if let Some(name) = self.item.as_str() {
            return Ok(vec![name]);
        }
        let cause = format!("`{}` must be a list of names in quotes", self.key);
        let list = self.item.as_array().ok_or_else(|| self.error(&cause))?;
        let mut names = Vec::new();
        for (index, item) in list.iter().enumerate() {
            let name = item.as_str();
            names.push(name.ok_or_else(|| self.item_error(index, &cause))?);
        }
        Ok(names)
    }

    pub(super) fn is_empty_list(&self) -> bool {
        self.item.as_array().is_some_and(|list| list.is_empty())
    }

    pub(super) fn flag(&self) -> Result<bool, FileError> {
        let flag = self.item.as_bool();
        flag.ok_or_else(|| self.must_be("true or false"))
    }

    pub(super) fn number(&self) -> Result<f32, FileError> {
        let number = self.item.as_value().and_then(as_number);
        number.ok_or_else(|| self.must_be("a number"))
    }

    /// The value that the entry's word stands for, in any letter case.
    pub(super) fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T, FileError> {
        let given = self.text()?;
        for &(word, value) in choices {
            if word.eq_ignore_ascii_case(given) {
                return Ok(value);
            }
        }
        Err(self.error(unknown_choice(given, choices)))
    }
}
