//! Writes a file atomically.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// Makes or replaces a file in one step, so that it is never half written. A file that is replaced
/// keeps its permissions.
///
/// It is public only for `camera-lab`.
pub fn replace_file(path: &Path, mut contents: impl Read) -> io::Result<()> {
    // A symbolic link stays a link, and the file that it leads to changes.
    let path = path.canonicalize().unwrap_or_else(|_| path.into());
    let old_permissions = path.metadata().ok().map(|old| old.permissions());
    if old_permissions.as_ref().is_some_and(|old| old.readonly()) {
        return Err(io::Error::other("it is read-only"));
    }

    // A rename is atomic only within one file system, so the draft goes in the same folder.
    // `File::create_new` gives it the permissions of any new file, where `tempfile`'s own
    // constructors would make it private to its owner.
    let folder = path.parent().unwrap_or(&path);
    let mut draft = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    let file = draft.as_file_mut();
    io::copy(&mut contents, file)?;
    if let Some(permissions) = old_permissions {
        file.set_permissions(permissions)?;
    }
    file.sync_all()?;
    draft.into_temp_path().persist(&path)?;
    Ok(())
}
