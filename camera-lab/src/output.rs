//! Output files that a failed command leaves as they were.

use std::fs::File;
use std::io::{self, Seek};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

/// The context for any failure to write `path`, or a draft of it.
pub fn unwritable(path: &Path) -> String {
    format!("{}: can't be written", path.display())
}

/// Puts a finished draft in place. A regular file is replaced in one step, and anything else, such
/// as `/dev/stdout`, is appended to.
pub fn save(draft: File, path: &Path) -> Result<()> {
    copy(draft, path).with_context(|| unwritable(path))
}

/// Writes files into a folder, and replaces none until all are whole.
pub fn save_together(folder: &Path, files: &[(PathBuf, String)]) -> Result<()> {
    let drafts = tempfile::tempdir_in(folder).with_context(|| unwritable(folder))?;
    let draft_path = |index: usize| drafts.path().join(index.to_string());
    for (index, (path, text)) in files.iter().enumerate() {
        let is_in_the_way = path
            .metadata()
            .is_ok_and(|old| old.is_dir() || old.permissions().readonly());
        ensure!(
            !is_in_the_way,
            "{}: it is a folder, or read-only",
            unwritable(path)
        );
        std::fs::write(draft_path(index), text).with_context(|| unwritable(path))?;
    }
    for (index, (path, _)) in files.iter().enumerate() {
        std::fs::rename(draft_path(index), path).with_context(|| unwritable(path))?;
    }
    Ok(())
}

fn copy(mut draft: File, path: &Path) -> io::Result<()> {
    draft.rewind()?;
    if is_stream(path) {
        let mut stream = File::options().append(true).open(path)?;
        io::copy(&mut draft, &mut stream)?;
        Ok(())
    } else {
        camera_kit::replace_file(path, draft)
    }
}

fn is_stream(path: &Path) -> bool {
    // Devices go by name, since standard output may itself be a regular file that is being added to.
    let is_device = path.starts_with("/dev") && !path.starts_with("/dev/shm");
    is_device || path.metadata().is_ok_and(|existing| !existing.is_file())
}

pub fn refuse_to_overwrite<'a>(
    out: &Path,
    inputs: impl IntoIterator<Item = &'a Path>,
) -> Result<()> {
    let Ok(out) = out.canonicalize() else {
        // An output that doesn't exist yet can't be an input.
        return Ok(());
    };
    for input in inputs {
        let is_same_file = input.canonicalize().is_ok_and(|input| input == out);
        ensure!(
            !is_same_file,
            "{}: the output would overwrite this input; give another --out",
            input.display()
        );
    }
    Ok(())
}
