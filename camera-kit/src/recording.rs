//! A manager's journal in a file: a line that gives the version, and then pieces, each with its length and checksum.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use camera_blend::{Manager, Playback, Played};
use camera_core::Registry;

use crate::FileError;
use crate::file_error::open_file;

const MAGIC: &str = "camera-kit recording ";
/// The newest version of the recording format, and the one that a [`Recorder`] writes.
pub const RECORDING_VERSION: u32 = 1;

/// Streams all that a manager is given to a file, the world's answers included, so that a camera bug can be
/// [replayed](replay) anywhere with no game and no level.
///
/// ```no_run
/// # let mut cameras = camera_kit::Manager::default();
/// let mut recorder = camera_kit::Recorder::start("bug.camrec", &mut cameras)?;
/// // Each frame, after the manager's update:
/// recorder.write(&mut cameras)?;
/// // And at the end:
/// recorder.finish(&mut cameras)?;
/// # Ok::<(), camera_kit::FileError>(())
/// ```
#[derive(Debug)]
pub struct Recorder {
    path: PathBuf,
    file: File,
}

impl Recorder {
    /// Starts a new file; it never replaces one. See [`Manager::start_journal`] for what starting does to the view.
    pub fn start(path: impl Into<PathBuf>, manager: &mut Manager) -> Result<Self, FileError> {
        let path = path.into();
        let file = File::create_new(&path)
            .and_then(|mut file| writeln!(file, "{MAGIC}{RECORDING_VERSION}").and(Ok(file)));
        let file =
            file.map_err(|error| FileError::new(format!("can't be made: {error}")).in_file(&path))?;
        manager.start_journal();
        Ok(Self { path, file })
    }

    /// Hands what has happened since the last call to the system, so a crash of the game loses no more than that.
    /// After an error the manager is no longer recorded.
    pub fn write(&mut self, manager: &mut Manager) -> Result<(), FileError> {
        let refuse = |cause: String| FileError::new(cause).in_file(&self.path);
        let piece = manager.take_journal().ok_or_else(|| {
            refuse("ends here: the manager has been replaced, or has stopped its journal".into())
        })?;
        let head = [piece.len() as u32, crc32fast::hash(&piece)].map(u32::to_le_bytes);
        let written = self.file.write_all(&[head.as_flattened(), &piece].concat());
        written
            .map_err(|error| refuse(format!("can't be written: {error}")))
            .inspect_err(|_| manager.stop_journal())
    }

    /// Writes the rest, and stops the manager's journal.
    pub fn finish(mut self, manager: &mut Manager) -> Result<(), FileError> {
        self.write(manager).inspect(|()| manager.stop_journal())
    }

    /// The file.
    pub fn path(&self) -> &Path {
        &self.path
    }
}

/// Plays a recording, and shows `each` its frames. `registry` has the types that the game used.
///
/// A file that is cut short or damaged plays as far as it is whole. Returns warnings of that, and of
/// [divergence](Playback::divergence).
pub fn replay(
    path: impl AsRef<Path>,
    registry: Registry,
    mut each: impl FnMut(Played),
) -> Result<Vec<String>, FileError> {
    let (path, mut playback, mut frames) = (path.as_ref(), Playback::new(registry), 0u64);
    let mut play = || {
        let mut file = BufReader::new(open_file(path)?);
        check_version(&mut file)?;
        let mut warnings = Vec::new();
        while !file.fill_buf().is_ok_and(<[u8]>::is_empty) {
            let counted = |played: Played| {
                frames += 1;
                each(played);
            };
            if let Err(fault) = next_piece(&mut file)
                .and_then(|piece| playback.play(&piece, counted).or(Err("is damaged")))
            {
                warnings.push(format!("it {fault} after {frames} frames"));
                break;
            }
        }
        warnings.extend(
            playback
                .divergence()
                .map(|why| format!("{why}, so from there on the views are the recorded ones")),
        );
        Ok(warnings)
    };
    play().map_err(|error: FileError| error.in_file(path))
}

fn check_version(file: &mut impl BufRead) -> Result<(), FileError> {
    let mut line = Vec::new();
    let read = file.take(64).read_until(b'\n', &mut line).ok();
    let version = read.and_then(|_| {
        str::from_utf8(&line)
            .ok()?
            .strip_prefix(MAGIC)?
            .strip_suffix('\n')?
            .parse()
            .ok()
    });
    match version {
        Some(1..=RECORDING_VERSION) => Ok(()),
        Some(newer @ 1..) => Err(FileError::new(format!(
            "is in format version {newer}, and this build reads up to {RECORDING_VERSION}; use a newer build"
        ))),
        _ => Err(FileError::new("is not a camera recording")),
    }
}

fn next_piece(file: &mut impl Read) -> Result<Vec<u8>, &'static str> {
    const SHORT: &str = "is cut short";
    let (mut head, mut piece) = ([[0; 4]; 2], Vec::new());
    file.read_exact(head.as_flattened_mut()).or(Err(SHORT))?;
    let [length, checksum] = head.map(u32::from_le_bytes);
    // It grows only as bytes arrive, so a false length costs no more than the file.
    file.take(length.into())
        .read_to_end(&mut piece)
        .ok()
        .filter(|read| *read == length as usize)
        .ok_or(SHORT)?;
    if crc32fast::hash(&piece) == checksum {
        Ok(piece)
    } else {
        Err("is damaged")
    }
}
