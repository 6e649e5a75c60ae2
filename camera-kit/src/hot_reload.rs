use std::path::{Path, PathBuf};
use std::time::SystemTime;

use camera_blend::Rig;
use camera_core::Registry;

use crate::FileError;

/// What a file held when it was last good, read again whenever it changes.
///
/// ```no_run
/// use camera_kit::{HotReload, Manager};
///
/// let mut rig = HotReload::rig("rig.toml", camera_kit::stock_registry())?;
/// let mut cameras = Manager::new(rig.current().clone());
///
/// // Each frame. Running cameras keep their state, and the level keeps its markup.
/// if rig.poll() {
///     cameras.edit_rig(|old| old.reload(rig.current()));
/// }
/// if let Some(error) = rig.error() {
///     eprintln!("{error}");
/// }
/// # Ok::<(), camera_kit::FileError>(())
/// ```
pub struct HotReload<T> {
    path: PathBuf,
    load: Loader<T>,
    current: T,
    error: Option<FileError>,
    /// The file as it was when last read, and when last polled.
    read: Stamp,
    polled: Stamp,
}

type Loader<T> = Box<dyn Fn(&Path) -> Result<T, FileError> + Send + Sync>;

/// A file's time and length; `None` if it isn't there.
type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

impl HotReload<Rig> {
    /// Reads a rig file, and watches it.
    pub fn rig(path: impl Into<PathBuf>, registry: Registry) -> Result<Self, FileError> {
        Self::new(
            path.into(),
            Box::new(move |path| crate::load_rig(path, &registry)),
        )
    }
}

#[cfg(feature = "gltf")]
impl HotReload<crate::Level> {
    /// Reads a level, and watches it. Of a `.gltf` file it watches that alone, and not its buffers.
    pub fn level(path: impl Into<PathBuf>, units: crate::Units) -> Result<Self, FileError> {
        Self::new(
            path.into(),
            Box::new(move |path| crate::Level::load_in(path, units)),
        )
    }
}

impl<T> HotReload<T> {
    fn new(path: PathBuf, load: Loader<T>) -> Result<Self, FileError> {
        let read = stamp(&path);
        Ok(Self {
            current: load(&path)?,
            path,
            load,
            error: None,
            read,
            polled: read,
        })
    }

    /// Looks at the file, and returns whether [`current`](Self::current) has changed. A file is read once two calls
    /// in a row find it the same, so as not to catch a program in the middle of writing it.
    pub fn poll(&mut self) -> bool {
        let now = stamp(&self.path);
        if std::mem::replace(&mut self.polled, now) != now
            || std::mem::replace(&mut self.read, now) == now
        {
            return false;
        }
        self.error = (self.load)(&self.path)
            .map(|loaded| self.current = loaded)
            .err();
        self.error.is_none()
    }

    /// What the file held when it was last good.
    pub fn current(&self) -> &T {
        &self.current
    }

    /// What is wrong with the file as it is now.
    pub fn error(&self) -> Option<&FileError> {
        self.error.as_ref()
    }
}

impl<T> std::fmt::Debug for HotReload<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("HotReload")
            .field("path", &self.path)
            .field("error", &self.error)
            .finish_non_exhaustive()
    }
}
