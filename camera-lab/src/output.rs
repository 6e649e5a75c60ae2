//! Output files that a failed command leaves as they were.

use std::fs::File;
use std::io::{Seek, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

/// Puts a finished draft in place. A regular file is replaced in one step, and anything else, such as `/dev/stdout`, is
/// written to.
pub fn save(draft: File, path: &Path) -> Result<()> {
    copy(draft, path).with_context(|| format!("{}: can't be written", path.display()))
}

fn copy(mut draft: File, path: &Path) -> Result<()> {
    draft.rewind()?;
    let Some(old) = path.symlink_metadata().ok().filter(|old| old.is_file()) else {
        // Standard output may itself be a file that is being added to.
        let appends = path.starts_with("/dev");
        let mut out = File::options().write(true).create(true).append(appends).truncate(!appends).open(path)?;
        return std::io::copy(&mut draft, &mut out).map(drop).map_err(Into::into);
    };
    ensure!(!old.permissions().readonly(), "it is read-only");
    let mut new = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(Path::new("")))?;
    std::io::copy(&mut draft, &mut new)?;
    new.flush()?;
    new.as_file().set_permissions(old.permissions())?;
    new.persist(path)?;
    Ok(())
}

pub fn refuse_to_overwrite<'a>(out: &Path, inputs: impl IntoIterator<Item = &'a Path>) -> Result<()> {
    inputs.into_iter().try_for_each(|input| {
        let same = input.canonicalize().is_ok_and(|input| out.canonicalize().is_ok_and(|out| out == input));
        ensure!(!same, "{}: the output would overwrite this input; give another --out", input.display());
        Ok(())
    })
}
