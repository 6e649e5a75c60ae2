//! Zip archives.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

const PLAIN: u32 = 0o644;
const EXECUTABLE: u32 = 0o755;

pub struct Archive {
    path: PathBuf,
    writer: ZipWriter<File>,
}

impl Archive {
    pub fn create(path: PathBuf) -> Result<Self> {
        std::fs::create_dir_all(path.parent().unwrap_or(&path))?;
        let file =
            File::create(&path).with_context(|| format!("{} can't be written", path.display()))?;
        Ok(Self {
            path,
            writer: ZipWriter::new(file),
        })
    }

    pub fn add_file(&mut self, name: &str, source: &Path) -> Result<()> {
        self.add(name, source, PLAIN)
    }

    pub fn add_program(&mut self, name: &str, source: &Path) -> Result<()> {
        self.add(name, source, EXECUTABLE)
    }

    /// Adds all that is in a folder, with `prefix` before each name. Python's caches are left out.
    pub fn add_folder(&mut self, prefix: &str, folder: &Path) -> Result<()> {
        let mut entries = std::fs::read_dir(folder)?.collect::<Result<Vec<_>, _>>()?;
        entries.sort_by_key(std::fs::DirEntry::file_name);
        for entry in entries
            .iter()
            .filter(|entry| entry.file_name() != "__pycache__")
        {
            let name = format!("{prefix}{}", entry.file_name().display());
            if entry.path().is_dir() {
                self.add_folder(&format!("{name}/"), &entry.path())?;
            } else {
                self.add_file(&name, &entry.path())?;
            }
        }
        Ok(())
    }

    /// Returns its path.
    pub fn finish(self) -> Result<PathBuf> {
        self.writer.finish()?;
        Ok(self.path)
    }

    fn add(&mut self, name: &str, source: &Path, permissions: u32) -> Result<()> {
        let mut file =
            File::open(source).with_context(|| format!("{} can't be read", source.display()))?;
        self.writer.start_file(
            name,
            SimpleFileOptions::default().unix_permissions(permissions),
        )?;
        std::io::copy(&mut file, &mut self.writer)?;
        Ok(())
    }
}
