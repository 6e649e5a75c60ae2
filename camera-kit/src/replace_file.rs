use std::io::Read;
use std::path::Path;

/// Makes or replaces a file in one step, so that it is never half written. It is public only for `camera-lab`.
pub fn replace_file(path: &Path, mut contents: impl Read) -> std::io::Result<()> {
    // A link stays a link, and what it leads to changes.
    let path = path.canonicalize().unwrap_or_else(|_| path.into());
    let permissions = path.metadata().ok().map(|old| old.permissions());
    if permissions
        .as_ref()
        .is_some_and(|permissions| permissions.readonly())
    {
        return Err(std::io::Error::other("it is read-only"));
    }
    let draft = path.with_added_extension(format!("{}.tmp", std::process::id()));
    let written = std::fs::File::create(&draft).and_then(|mut file| {
        std::io::copy(&mut contents, &mut file)?;
        permissions.map_or(Ok(()), |permissions| file.set_permissions(permissions))?;
        file.sync_all()
    });
    written
        .and_then(|()| std::fs::rename(&draft, &path))
        .inspect_err(|_| drop(std::fs::remove_file(&draft)))
}
