//! A manager's journal in a file.
//!
//! The file starts with a line that gives the version. Chunks of the journal follow, each after its
//! length and its CRC-32, which are little-endian `u32`s.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use camera_blend::{Manager, Playback, Played};
use camera_core::Registry;

use crate::file_error::FileError;
use crate::read_file::open_file;

/// The first line, up to the version.
const MAGIC: &str = "camera-kit recording ";
/// Bytes that are searched for the end of the first line. Another kind of file may have none.
const MAX_FIRST_LINE: u64 = 64;
/// The newest version of the recording format, and the one that a [`Recorder`] writes.
pub const RECORDING_VERSION: u32 = 1;

/// Streams all that a manager is given to a file, the world's answers included, so that a camera
/// bug can be [replayed](replay) anywhere with no game and no level. Dropping it stops the recording.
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
    stream: StreamRecorder<File>,
}

impl Recorder {
    /// Starts a new file; it never replaces one. See [`Manager::start_journal`] for what starting
    /// does to the view.
    pub fn start(path: impl Into<PathBuf>, manager: &mut Manager) -> Result<Self, FileError> {
        let path = path.into();
        let stream = File::create_new(&path)
            .map_err(|error| FileError::new(format!("can't be made: {error}")))
            .and_then(|file| StreamRecorder::start(file, manager))
            .map_err(|error| error.in_file(&path))?;
        Ok(Self { path, stream })
    }

    /// Hands what has happened since the last call to the system, so a crash of the game loses no
    /// more than that. After an error the manager is no longer recorded.
    pub fn write(&mut self, manager: &mut Manager) -> Result<(), FileError> {
        let written = self.stream.write(manager);
        written.map_err(|error| error.in_file(&self.path))
    }

    /// Writes the rest, and stops the manager's journal.
    pub fn finish(self, manager: &mut Manager) -> Result<(), FileError> {
        let finished = self.stream.finish(manager);
        finished
            .map(drop)
            .map_err(|error| error.in_file(&self.path))
    }

    /// The file.
    pub fn path(&self) -> &Path {
        &self.path
    }
}

/// A [`Recorder`] for any writer, such as a `Vec<u8>` or a socket.
#[derive(Debug)]
pub struct StreamRecorder<W> {
    writer: W,
    /// Dropping it stops the manager's journal.
    _keeper: Arc<()>,
}

impl<W: Write> StreamRecorder<W> {
    /// Writes the start of a recording. See [`Manager::start_journal`] for what starting does to the view.
    pub fn start(mut writer: W, manager: &mut Manager) -> Result<Self, FileError> {
        writeln!(writer, "{MAGIC}{RECORDING_VERSION}").map_err(unwritable)?;
        manager.start_journal();
        let keeper = Arc::new(());
        manager.keep_journal_while(&keeper);
        Ok(Self {
            writer,
            _keeper: keeper,
        })
    }

    /// Writes and flushes what has happened since the last call. After an error the manager is no longer recorded.
    pub fn write(&mut self, manager: &mut Manager) -> Result<(), FileError> {
        let Some(chunk) = manager.take_journal() else {
            let cause = "ends here: the manager has been replaced, or has stopped its journal";
            return Err(FileError::new(cause));
        };
        if let Err(error) = write_chunk(&mut self.writer, &chunk) {
            manager.stop_journal();
            return Err(unwritable(error));
        }
        Ok(())
    }

    /// Writes the rest, stops the manager's journal, and gives the writer back.
    pub fn finish(mut self, manager: &mut Manager) -> Result<W, FileError> {
        self.write(manager)?;
        manager.stop_journal();
        Ok(self.writer)
    }
}

fn unwritable(error: io::Error) -> FileError {
    FileError::new(format!("can't be written: {error}"))
}

/// Plays a recording, and shows `each` its frames. `registry` has the types that the game used.
///
/// A file that is cut short or damaged plays as far as it is whole. Returns warnings of that, and
/// of [divergence](Playback::divergence).
pub fn replay(
    path: impl AsRef<Path>,
    registry: Registry,
    each: impl FnMut(Played),
) -> Result<Vec<String>, FileError> {
    let path = path.as_ref();
    open_file(path)
        .and_then(|file| replay_from(file, registry, each))
        .map_err(|error| error.in_file(path))
}

/// As [`replay`], from any reader, such as a slice of bytes.
pub fn replay_from(
    reader: impl Read,
    registry: Registry,
    mut each: impl FnMut(Played),
) -> Result<Vec<String>, FileError> {
    let mut file = BufReader::new(reader);
    check_version(&mut file)?;
    let mut playback = Playback::new(registry);
    let mut frames = 0u64;
    let outcome = play_chunks(&mut file, &mut playback, |played| {
        frames += 1;
        each(played);
    });

    let mut warnings = Vec::new();
    if let Err(fault) = outcome {
        warnings.push(format!("it {fault} after {frames} frames"));
    }
    if let Some(why) = playback.divergence() {
        warnings.push(format!(
            "{why}, so from there on the views are the recorded ones"
        ));
    }
    Ok(warnings)
}

/// Why a chunk can't be played.
#[derive(Debug, thiserror::Error)]
enum ChunkFault {
    #[error("is cut short")]
    CutShort,
    #[error("is damaged")]
    Damaged,
}

fn write_chunk(file: &mut impl Write, chunk: &[u8]) -> io::Result<()> {
    let length = (chunk.len() as u32).to_le_bytes();
    let checksum = crc32fast::hash(chunk).to_le_bytes();
    file.write_all(&[&length, &checksum, chunk].concat())?;
    file.flush()
}

/// Reads a recording up to its first chunk.
fn check_version(file: &mut impl BufRead) -> Result<(), FileError> {
    match read_version(file) {
        None | Some(0) => Err(FileError::new("is not a camera recording")),
        Some(1..=RECORDING_VERSION) => Ok(()),
        Some(newer) => Err(FileError::new(format!(
            "is in format version {newer}, and this build reads up to {RECORDING_VERSION}; \
             use a newer build"
        ))),
    }
}

fn read_version(file: &mut impl BufRead) -> Option<u32> {
    let mut line = String::new();
    file.take(MAX_FIRST_LINE).read_line(&mut line).ok()?;
    let version = line.strip_prefix(MAGIC)?.strip_suffix('\n')?;
    version.parse().ok()
}

/// Plays up to the end of the file, or the first chunk that isn't whole.
fn play_chunks(
    file: &mut impl BufRead,
    playback: &mut Playback,
    mut each: impl FnMut(Played),
) -> Result<(), ChunkFault> {
    while !is_at_end(file) {
        let chunk = read_chunk(file)?;
        playback
            .play(&chunk, &mut each)
            .map_err(|_| ChunkFault::Damaged)?;
    }
    Ok(())
}

fn is_at_end(file: &mut impl BufRead) -> bool {
    file.fill_buf().is_ok_and(|rest| rest.is_empty())
}

fn read_chunk(file: &mut impl Read) -> Result<Vec<u8>, ChunkFault> {
    let length = read_u32(file)?;
    let checksum = read_u32(file)?;
    // The buffer grows only as bytes arrive, so a false length costs no more memory than the file.
    let mut chunk = Vec::new();
    let read = file.take(length.into()).read_to_end(&mut chunk);
    if read.is_err() || chunk.len() != length as usize {
        return Err(ChunkFault::CutShort);
    }
    if crc32fast::hash(&chunk) != checksum {
        return Err(ChunkFault::Damaged);
    }
    Ok(chunk)
}

fn read_u32(file: &mut impl Read) -> Result<u32, ChunkFault> {
    let mut bytes = [0; 4];
    file.read_exact(&mut bytes)
        .map_err(|_| ChunkFault::CutShort)?;
    Ok(u32::from_le_bytes(bytes))
}
