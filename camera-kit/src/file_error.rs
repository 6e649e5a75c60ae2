use std::fmt;
use std::path::{Path, PathBuf};

/// Why a file was refused: which file, where in it, and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct FileError {
    path: Option<PathBuf>,
    position: Option<(usize, usize)>,
    cause: String,
}

impl FileError {
    /// The file, unless text was parsed from memory.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The line and column, counted from 1, if the file is text and the cause has a place.
    pub fn position(&self) -> Option<(usize, usize)> {
        self.position
    }

    /// What is wrong.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    pub(crate) fn new(cause: impl fmt::Display) -> Self {
        Self { path: None, position: None, cause: cause.to_string() }
    }

    /// At a byte offset in `text`.
    pub(crate) fn at(self, text: &str, offset: usize) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let line = before.rsplit('\n').next().unwrap_or_default();
        Self { position: Some((before.matches('\n').count() + 1, line.chars().count() + 1)), ..self }
    }

    pub(crate) fn in_file(self, path: &Path) -> Self {
        Self { path: Some(path.into()), ..self }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.path, self.position) {
            (Some(path), Some((line, column))) => write!(f, "{}, line {line}, column {column}: ", path.display())?,
            (Some(path), None) => write!(f, "{}: ", path.display())?,
            (None, Some((line, column))) => write!(f, "line {line}, column {column}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.cause)
    }
}

/// The bytes of a regular file. Anything else, such as a device, could be read for ever.
pub(crate) fn read_file(path: &Path) -> Result<Vec<u8>, FileError> {
    let unreadable = |error: std::io::Error| FileError::new(format!("can't be read: {error}"));
    if !path.metadata().map_err(unreadable)?.is_file() {
        return Err(FileError::new("is not a regular file"));
    }
    std::fs::read(path).map_err(unreadable)
}
