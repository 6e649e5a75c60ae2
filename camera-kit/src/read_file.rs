//! Reads files within a limit of size. The caller adds the path to any error.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::file_error::FileError;

/// Bytes in a mebibyte.
pub(crate) const MIB: u64 = 1 << 20;

/// Opens a regular file. Anything else, such as a device, could be read for ever.
pub(crate) fn open_file(path: &Path) -> Result<File, FileError> {
    let metadata = path.metadata().map_err(unreadable)?;
    if !metadata.is_file() {
        return Err(FileError::new("is not a regular file"));
    }
    File::open(path).map_err(unreadable)
}

/// The bytes of a regular file that has at most `max_bytes`.
pub(crate) fn read_file(path: &Path, max_bytes: u64) -> Result<Vec<u8>, FileError> {
    let file = open_file(path)?;
    let length = file.metadata().map_err(unreadable)?.len();
    check_length(length, max_bytes)?;
    let mut bytes = Vec::with_capacity(length as usize);
    file.take(length)
        .read_to_end(&mut bytes)
        .map_err(unreadable)?;
    Ok(bytes)
}

pub(crate) fn check_length(length: u64, max_bytes: u64) -> Result<(), FileError> {
    if length > max_bytes {
        let limit = max_bytes / MIB;
        let cause = format!("is over {limit} MiB, which is the limit");
        return Err(FileError::new(cause));
    }
    Ok(())
}

/// The text of a regular file that has at most `max_bytes`.
pub(crate) fn read_text(path: &Path, max_bytes: u64) -> Result<String, FileError> {
    decode_text(&read_file(path, max_bytes)?)
}

/// A file's text. It is UTF-8, or whatever its byte-order mark says.
pub(crate) fn decode_text(bytes: &[u8]) -> Result<String, FileError> {
    let (text, _, had_errors) = encoding_rs::UTF_8.decode(bytes);
    // UTF-16 with no byte-order mark can decode without an error, but is then full of nulls.
    let is_misread =
        |letter| letter == '\0' || (had_errors && letter == char::REPLACEMENT_CHARACTER);
    if let Some(offset) = text.find(is_misread) {
        let cause = "is not UTF-8 text, nor UTF-16 with a byte-order mark; save it as UTF-8";
        return Err(FileError::new(cause).at(&text, offset));
    }
    Ok(text.into_owned())
}

fn unreadable(error: std::io::Error) -> FileError {
    FileError::new(format!("can't be read: {error}"))
}
