//! Output files that a failed command leaves as they were.

use std::fs::File;
use std::io::Seek;
use std::path::Path;

use anyhow::{Context, Result, ensure};

/// Puts a finished draft in place. A regular file is replaced in one step, and anything else, such as `/dev/stdout`, is
/// written to.
pub fn save(draft: File, path: &Path) -> Result<()> {
    copy(draft, path).with_context(|| format!("{}: can't be written", path.display()))
}

fn copy(mut draft: File, path: &Path) -> std::io::Result<()> {
    draft.rewind()?;
    // Standard output may itself be a file that is being added to.
    if path.starts_with("/dev") && !path.starts_with("/dev/shm")
        || path.metadata().is_ok_and(|old| !old.is_file())
    {
        return std::io::copy(&mut draft, &mut File::options().append(true).open(path)?).map(drop);
    }
    camera_kit::replace_file(path, draft)
}

pub fn refuse_to_overwrite<'a>(
    out: &Path,
    inputs: impl IntoIterator<Item = &'a Path>,
) -> Result<()> {
    inputs.into_iter().try_for_each(|input| {
        let same = input
            .canonicalize()
            .is_ok_and(|input| out.canonicalize().is_ok_and(|out| out == input));
        ensure!(
            !same,
            "{}: the output would overwrite this input; give another --out",
            input.display()
        );
        Ok(())
    })
}
