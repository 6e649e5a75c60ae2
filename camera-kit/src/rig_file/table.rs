//! TOML that knows where it is in the text, so that every refusal has a line and a column.

use std::fmt::Display;
use std::ops::Range;

use camera_core::{Curve, Error, NameKind, Settings, Spline, Value};
use toml_edit::{Item, TableLike};

use crate::FileError;

fn number(value: &toml_edit::Value) -> Option<f32> {
    value
        .as_float()
        .map(|float| float as f32)
        .or(value.as_integer().map(|integer| integer as f32))
}

fn numbers<const N: usize>(value: &toml_edit::Value) -> Option<[f32; N]> {
    value
        .as_array()?
        .iter()
        .map(number)
        .collect::<Option<Vec<_>>>()?
        .try_into()
        .ok()
}

fn error_at(text: &str, span: &Option<Range<usize>>, cause: impl Display) -> FileError {
    FileError::new(cause).at(text, span.as_ref().map_or(0, |span| span.start))
}

/// A table that knows where it is in the text.
pub(super) struct Table<'a> {
    text: &'a str,
    table: &'a dyn TableLike,
    span: Option<Range<usize>>,
}

/// A key and its value, likewise.
pub(super) struct Entry<'a> {
    text: &'a str,
    pub key: &'a str,
    pub item: &'a Item,
    span: Option<Range<usize>>,
}

impl<'a> Table<'a> {
    pub(super) fn root(text: &'a str, table: &'a dyn TableLike) -> Self {
        Self {
            text,
            table,
            span: None,
        }
    }

    /// Sets each of `settings` that the table has. Any key but those and `other_keys` is refused.
    pub(super) fn read_settings(
        &self,
        settings: &mut Settings,
        other_keys: &[&str],
    ) -> Result<(), FileError> {
        let known: Vec<_> = settings
            .iter()
            .map(|(setting, _)| setting.name())
            .chain(other_keys.iter().copied())
            .collect();
        self.allow_only(&known)?;
        let given = known[..known.len() - other_keys.len()]
            .iter()
            .filter_map(|name| Some((*name, self.get(name)?)));
        for (name, entry) in given {
            let value =
                entry.value_like(settings.get(name).map_err(|error| entry.error(error))?)?;
            settings
                .set(name, value)
                .map_err(|error| entry.error(error))?;
        }
        Ok(())
    }

    pub(super) fn error(&self, cause: impl Display) -> FileError {
        error_at(self.text, &self.span, cause)
    }

    /// Letter case doesn't count in a key, unless two differ by nothing else.
    pub(super) fn get(&self, key: &str) -> Option<Entry<'a>> {
        let spelt = self
            .table
            .iter()
            .map(|(given, _)| given)
            .find(|given| given.eq_ignore_ascii_case(key));
        let (key, item) = self
            .table
            .get_key_value(key)
            .or_else(|| self.table.get_key_value(spelt?))?;
        Some(Entry {
            text: self.text,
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
        self.get(key).map_or(Ok(Vec::new()), |entry| {
            Ok(entry.table()?.entries().collect())
        })
    }

    pub(super) fn allow_only(&self, known: &[&str]) -> Result<(), FileError> {
        let mut given = Vec::new();
        self.entries()
            .try_for_each(|entry| match known.iter().find(|known| entry.is(known)) {
                None => Err(entry.error(Error::unknown(NameKind::Setting, entry.key, known))),
                Some(key) if given.contains(&key) => {
                    Err(entry.error(format!("`{key}` is given twice, in different letter case")))
                }
                Some(key) => {
                    given.push(key);
                    Ok(())
                }
            })
    }
}

impl<'a> Entry<'a> {
    pub(super) fn error(&self, cause: impl Display) -> FileError {
        error_at(self.text, &self.span, cause)
    }

    pub(super) fn is(&self, key: &str) -> bool {
        self.key.eq_ignore_ascii_case(key)
    }

    pub(super) fn must_be(&self, what: impl Display) -> FileError {
        self.error(format!("`{}` must be {what}", self.key))
    }

    pub(super) fn table(&self) -> Result<Table<'a>, FileError> {
        let table = self
            .item
            .as_table_like()
            .ok_or_else(|| self.must_be("a table"))?;
        Ok(Table {
            text: self.text,
            table,
            span: self.span.clone(),
        })
    }

    pub(super) fn tables(&self) -> Result<Vec<Table<'a>>, FileError> {
        let text = self.text;
        let headed = self.item.as_array_of_tables().map(|tables| {
            tables
                .iter()
                .map(|table| Table {
                    text,
                    table,
                    span: table.span(),
                })
                .collect()
        });
        let inline = |value: &'a toml_edit::Value| {
            Some(Table {
                text,
                table: value.as_inline_table()?,
                span: value.span(),
            })
        };
        (headed.or_else(|| self.item.as_array()?.iter().map(inline).collect()))
            .ok_or_else(|| self.must_be(format!("a list of tables, each headed [[{}]]", self.key)))
    }

    pub(super) fn text(&self) -> Result<&'a str, FileError> {
        self.item
            .as_str()
            .ok_or_else(|| self.must_be("a name in quotes"))
    }

    pub(super) fn texts(&self) -> Result<Vec<String>, FileError> {
        let texts = self.item.as_array().and_then(|list| {
            list.iter()
                .map(|text| Some(text.as_str()?.to_owned()))
                .collect()
        });
        texts.ok_or_else(|| self.must_be("a list of names in quotes"))
    }

    pub(super) fn flag(&self) -> Result<bool, FileError> {
        self.item
            .as_bool()
            .ok_or_else(|| self.must_be("true or false"))
    }

    pub(super) fn number(&self) -> Result<f32, FileError> {
        self.item
            .as_value()
            .and_then(number)
            .ok_or_else(|| self.must_be("a number"))
    }

    pub(super) fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T, FileError> {
        let (word, words) = (
            self.text()?,
            choices.iter().map(|(word, _)| *word).collect::<Vec<_>>(),
        );
        let unknown = || {
            format!(
                "{} (one of {})",
                Error::unknown(NameKind::Choice, word, &words),
                words.join(", ")
            )
        };
        choices
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(word))
            .map(|(_, choice)| *choice)
            .ok_or_else(|| self.error(unknown()))
    }

    /// The value, as the same kind as `like`.
    pub(super) fn value_like(&self, like: &Value) -> Result<Value, FileError> {
        let wrong_kind = || self.must_be(like.kind());
        let value = self.item.as_value().ok_or_else(wrong_kind)?;
        match like {
            Value::Flag(_) => value.as_bool().map(Value::from).ok_or_else(wrong_kind),
            Value::Vector(_) => numbers::<3>(value).map(Value::from).ok_or_else(wrong_kind),
            Value::Place(_) | Value::Path(_)
                if value.as_array().is_some_and(|list| list.is_empty()) =>
            {
                Ok(if matches!(like, Value::Place(_)) {
                    Value::Place(None)
                } else {
                    Value::Path(None)
                })
            }
            Value::Place(_) => numbers::<3>(value)
                .map(|place| Value::Place(Some(place.into())))
                .ok_or_else(wrong_kind),
            Value::Path(_) => {
                let points: Option<Vec<[f32; 3]>> = value
                    .as_array()
                    .and_then(|points| points.iter().map(numbers).collect());
                let path = Spline::new(points.ok_or_else(wrong_kind)?);
                path.map(|path| Value::Path(Some(path)))
                    .map_err(|error| self.error(format!("in `{}`, {error}", self.key)))
            }
            Value::Curve(_) => {
                let keys: Option<Vec<[f32; 2]>> = value
                    .as_array()
                    .and_then(|keys| keys.iter().map(numbers).collect());
                let curve = Curve::new(&keys.ok_or_else(wrong_kind)?);
                curve
                    .map(Value::from)
                    .map_err(|error| self.error(format!("in `{}`, {error}", self.key)))
            }
            _ => number(value).map(Value::from).ok_or_else(wrong_kind),
        }
    }
}
