use std::fmt;
use std::fs::File;
use std::io::Read;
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

    /// The line and column, counted from 1, if the file is text and the cause has a place. The column is 0 where the
    /// cause is a whole line.
    pub fn position(&self) -> Option<(usize, usize)> {
        self.position
    }

    /// What is wrong.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    pub(crate) fn new(cause: impl fmt::Display) -> Self {
        Self {
            path: None,
            position: None,
            cause: cause.to_string(),
        }
    }

    /// At a byte offset in `text`.
    pub(crate) fn at(self, text: &str, offset: usize) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let line = before.rsplit('\n').next().unwrap_or_default();
        Self {
            position: Some((before.matches('\n').count() + 1, line.chars().count() + 1)),
            ..self
        }
    }

    #[cfg(feature = "csv")]
    pub(crate) fn on_line(self, line: usize) -> Self {
        Self {
            position: Some((line, 0)),
            ..self
        }
    }

    pub(crate) fn in_file(self, path: &Path) -> Self {
        Self {
            path: Some(path.into()),
            ..self
        }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.path, self.position) {
            (Some(path), Some((line, 0))) => write!(f, "{}: line {line}: ", path.display())?,
            (Some(path), Some((line, column))) => {
                write!(f, "{}, line {line}, column {column}: ", path.display())?
            }
            (Some(path), None) => write!(f, "{}: ", path.display())?,
            (None, Some((line, column))) => write!(f, "line {line}, column {column}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.cause)
    }
}

fn unreadable(error: std::io::Error) -> FileError {
    FileError::new(format!("can't be read: {error}"))
}

/// Opens a regular file. Anything else, such as a device, could be read for ever.
pub(crate) fn open_file(path: &Path) -> Result<File, FileError> {
    if !path.metadata().map_err(unreadable)?.is_file() {
        return Err(FileError::new("is not a regular file"));
    }
    File::open(path).map_err(unreadable)
}

/// The bytes of a regular file that has at most `largest`.
pub(crate) fn read_file(path: &Path, largest: u64) -> Result<Vec<u8>, FileError> {
    let file = open_file(path)?;
    let (length, mut bytes) = (file.metadata().map_err(unreadable)?.len(), Vec::new());
    if length > largest {
        return Err(FileError::new(format!(
            "is over {} MiB, which is the limit",
            largest >> 20
        )));
    }
    file.take(length)
        .read_to_end(&mut bytes)
        .map_err(unreadable)
        .and(Ok(bytes))
}

/// The text of such a file: UTF-8, or whatever its byte-order mark says.
pub(crate) fn read_text(path: &Path, largest: u64) -> Result<String, FileError> {
    let bytes = read_file(path, largest)?;
    let (text, _, broken) = encoding_rs::UTF_8.decode(&bytes);
    match text.find(|letter| letter == '\0' || (broken && letter == char::REPLACEMENT_CHARACTER)) {
        Some(offset) => Err(FileError::new(
            "is not UTF-8 text, nor UTF-16 with a byte-order mark; save it as UTF-8",
        )
        .at(&text, offset)),
        None => Ok(text.into_owned()),
    }
}
