//! The error of every file reader and writer.

use std::fmt;
use std::path::{Path, PathBuf};

/// The column of a cause that is a whole line. Real columns count from 1.
const WHOLE_LINE: usize = 0;

/// Why a file was refused: which file, where in it, and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct FileError {
    path: Option<PathBuf>,
    position: Option<Position>,
    cause: String,
}

/// A place in a text, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Position {
    line: usize,
    column: usize,
}

impl FileError {
    /// The file, unless text was parsed from memory.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The line and column, counted from 1, if the file is text and the cause has a place. The
    /// column is 0 where the cause is a whole line.
    pub fn position(&self) -> Option<(usize, usize)> {
        self.position
            .map(|Position { line, column }| (line, column))
    }

    /// What is wrong.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    pub(crate) fn new(cause: impl fmt::Display) -> Self {
        Self {
            path: None,
            position: None,
            cause: abridged(cause.to_string()),
        }
    }

    /// Places the error at a byte offset in `text`.
    pub(crate) fn at(mut self, text: &str, offset: usize) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let before_on_line = before.rsplit('\n').next().unwrap_or_default();
        self.position = Some(Position {
            line: before.matches('\n').count() + 1,
            column: before_on_line.chars().count() + 1,
        });
        self
    }

    #[cfg(feature = "csv")]
    pub(crate) fn on_line(mut self, line: usize) -> Self {
        self.position = Some(Position {
            line,
            column: WHOLE_LINE,
        });
        self
    }

    /// The error as one in this file, for bytes that were parsed from memory.
    #[must_use]
    pub fn in_file(mut self, path: &Path) -> Self {
        self.path = Some(path.into());
        self
    }

    #[cfg(any(feature = "csv", feature = "gltf"))]
    pub(crate) fn in_file_if_any(mut self, path: Option<&Path>) -> Self {
        self.path = path.map(Into::into);
        self
    }
}

/// A cause may quote the file, so the middle of a long one is left out.
pub(crate) fn abridged(text: String) -> String {
    /// Bytes that are kept at each end.
    const KEPT: usize = 500;
    if text.len() <= 3 * KEPT {
        return text;
    }
    let start = &text[..text.floor_char_boundary(KEPT)];
    let end = &text[text.floor_char_boundary(text.len() - KEPT)..];
    format!("{start}…{end}")
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let path = self.path.as_deref().map(Path::display);
        match (path, self.position()) {
            (Some(path), Some((line, WHOLE_LINE))) => write!(f, "{path}: line {line}: ")?,
            (Some(path), Some((line, column))) => {
                write!(f, "{path}, line {line}, column {column}: ")?;
            }
            (Some(path), None) => write!(f, "{path}: ")?,
            (None, Some((line, WHOLE_LINE))) => write!(f, "line {line}: ")?,
            (None, Some((line, column))) => write!(f, "line {line}, column {column}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.cause)
    }
}
