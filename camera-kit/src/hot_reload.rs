//! Reads a file again whenever it changes.

use std::fmt;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use camera_blend::Rig;
use camera_core::Registry;

use crate::file_error::FileError;
#[cfg(feature = "gltf")]
use crate::level::{Level, Units};
use crate::read_file::open_file;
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
    /// The file, and the others that its last reading looked for.
    watched: Vec<Watched>,
}

/// It adds any other files that it looks for to the list.
type Loader<T> = Box<dyn Fn(&Path, &mut Vec<PathBuf>) -> Result<T, FileError> + Send + Sync>;

struct Watched {
    path: PathBuf,
    last_read: Option<FileStamp>,
    last_polled: Option<FileStamp>,
}

impl Watched {
    fn new(path: PathBuf) -> Self {
        let stamp = FileStamp::of(&path);
        Self {
            path,
            last_read: stamp,
            last_polled: stamp,
        }
    }

    /// Returns whether it is as it was at the last poll.
    fn poll(&mut self) -> bool {
        let stamp = FileStamp::of(&self.path);
        std::mem::replace(&mut self.last_polled, stamp) == stamp
    }
}

/// What tells one version of a file from the next, without reading it.
#[derive(Clone, Copy, PartialEq)]
struct FileStamp {
    modified: SystemTime,
    length: u64,
    /// A program may lock a file while it saves, and letting go changes nothing else.
    can_be_opened: bool,
}

impl FileStamp {
    /// `None` if the file isn't there.
    fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        Some(Self {
            modified: metadata.modified().ok()?,
            length: metadata.len(),
            can_be_opened: open_file(path).is_ok(),
        })
    }
}

impl HotReload<Rig> {
    /// Reads a rig file, and watches it.
    pub fn rig(path: impl Into<PathBuf>, registry: Registry) -> Result<Self, FileError> {
        let load = move |path: &Path, _: &mut Vec<PathBuf>| load_rig(path, &registry);
        Self::new(path.into(), Box::new(load))
    }
}

#[cfg(feature = "gltf")]
impl HotReload<Level> {
    /// Reads a level, and watches it and the files of its buffers.
    pub fn level(path: impl Into<PathBuf>, units: Units) -> Result<Self, FileError> {
        let load = move |path: &Path, buffers: &mut Vec<PathBuf>| {
            Level::load_noting_buffers(path, units, buffers)
        };
        Self::new(path.into(), Box::new(load))
    }
}

impl<T> HotReload<T> {
    fn new(path: PathBuf, load: Loader<T>) -> Result<Self, FileError> {
        let mut watched = vec![Watched::new(path.clone())];
        let mut others = Vec::new();
        let current = load(&path, &mut others)?;
        watched.extend(others.into_iter().map(Watched::new));
        Ok(Self {
            path,
            load,
            current,
            error: None,
            watched,
        })
    }

    /// Looks at the file, and returns whether [`current`](Self::current) has changed. A file is
    /// read once two calls in a row find it the same, so as not to catch a program in the middle of
    /// writing it.
    pub fn poll(&mut self) -> bool {
        let mut has_settled = true;
        for file in &mut self.watched {
            has_settled &= file.poll();
        }
        let has_changed = self
            .watched
            .iter()
            .any(|file| file.last_polled != file.last_read);
        if !has_settled || !has_changed {
            return false;
        }
        let mut others = Vec::new();
        let outcome = (self.load)(&self.path, &mut others);
        self.watch(others);
        match outcome {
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

    /// Notes a reading that looked for `others`. Each file counts as read as it was at the last poll, so that a
    /// change since is noticed. One that is new to the list may have been half written, and counts as unread.
    fn watch(&mut self, others: Vec<PathBuf>) {
        self.watched
            .retain(|file| file.path == self.path || others.contains(&file.path));
        for file in &mut self.watched {
            file.last_read = file.last_polled;
        }
        for path in others {
            if self.watched.iter().all(|file| file.path != path) {
                self.watched.push(Watched {
                    last_read: None,
                    ..Watched::new(path)
                });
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
