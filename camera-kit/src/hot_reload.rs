//! Reads a file again whenever it changes.

use std::fmt;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use camera_blend::Rig;
use camera_core::Registry;

use crate::file_error::FileError;
#[cfg(feature = "gltf")]
use crate::level::{Level, Units};
use crate::rig_file::load_rig;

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
    last_read: Option<FileStamp>,
    last_polled: Option<FileStamp>,
}

type Loader<T> = Box<dyn Fn(&Path) -> Result<T, FileError> + Send + Sync>;

/// What tells one version of a file from the next, without reading it.
#[derive(Clone, Copy, PartialEq)]
struct FileStamp {
    modified: SystemTime,
    length: u64,
}

impl FileStamp {
    /// `None` if the file isn't there.
    fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        Some(Self {
            modified: metadata.modified().ok()?,
            length: metadata.len(),
        })
    }
}

impl HotReload<Rig> {
    /// Reads a rig file, and watches it.
    pub fn rig(path: impl Into<PathBuf>, registry: Registry) -> Result<Self, FileError> {
        let load = move |path: &Path| load_rig(path, &registry);
        Self::new(path.into(), Box::new(load))
    }
}

#[cfg(feature = "gltf")]
impl HotReload<Level> {
    /// Reads a level, and watches it. Of a `.gltf` file it watches that alone, and not its buffers.
    pub fn level(path: impl Into<PathBuf>, units: Units) -> Result<Self, FileError> {
        let load = move |path: &Path| Level::load_in(path, units);
        Self::new(path.into(), Box::new(load))
    }
}

impl<T> HotReload<T> {
    fn new(path: PathBuf, load: Loader<T>) -> Result<Self, FileError> {
        let stamp = FileStamp::of(&path);
        let current = load(&path)?;
        Ok(Self {
            path,
            load,
            current,
            error: None,
            last_read: stamp,
            last_polled: stamp,
        })
    }

    /// Looks at the file, and returns whether [`current`](Self::current) has changed. A file is
    /// read once two calls in a row find it the same, so as not to catch a program in the middle of
    /// writing it.
    pub fn poll(&mut self) -> bool {
        let stamp = FileStamp::of(&self.path);
        let has_settled = stamp == self.last_polled;
        self.last_polled = stamp;
        if !has_settled || stamp == self.last_read {
            return false;
        }

        self.last_read = stamp;
        match (self.load)(&self.path) {
            Ok(loaded) => {
                self.current = loaded;
                self.error = None;
                true
            }
            Err(error) => {
                self.error = Some(error);
                false
            }
        }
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

impl<T> fmt::Debug for HotReload<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("HotReload")
            .field("path", &self.path)
            .field("error", &self.error)
            .finish_non_exhaustive()
    }
}
