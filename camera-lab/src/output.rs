//! Output files that a failed command leaves as they were.

use std::fs::File;
use std::io::{self, Seek};
use std::path::Path;

use anyhow::{Context, Result, ensure};

/// Puts a finished draft in place. A regular file is replaced in one step, and anything else, such
/// as `/dev/stdout`, is appended to.
pub fn save(draft: File, path: &Path) -> Result<()> {
    copy(draft, path).with_context(|| format!("{}: can't be written", path.display()))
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
