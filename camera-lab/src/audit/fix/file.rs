//! The rig file that `--fix` writes.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::Trials;
use crate::audit::options::AuditOptions;
use crate::output::unwritable;

/// The file's name in the report's folder, if no other is given.
const DEFAULT_NAME: &str = "rig.toml";

pub struct FixFile<'a> {
    path: PathBuf,
    /// The rig that was audited, which the file starts as a copy of.
    rig: Option<&'a Path>,
    level: &'a Path,
}

impl<'a> FixFile<'a> {
    /// It refuses to replace any file but the rig that is audited, and does so before the audit is played.
    pub fn asked_for(options: &'a AuditOptions) -> Result<Option<Self>> {
        let Some(given) = &options.fix else {
            return Ok(None);
        };
        let rig = options.rig.as_deref();
        let path = given
            .as_deref()
            .or(rig)
            .map_or_else(|| options.out.join(DEFAULT_NAME), Path::to_owned);
        if let Ok(existing) = path.canonicalize() {
            let is_the_rig =
                rig.is_some_and(|rig| rig.canonicalize().is_ok_and(|rig| rig == existing));
            ensure!(
                is_the_rig,
                "{}: exists already; give it as --rig to add to it, or give --fix another file",
                path.display()
            );
        }
        Ok(Some(Self {
            path,
            rig,
            level: &options.level,
        }))
    }

    /// Adds each zone that helps, after all that the rig has. Returns a line to print.
    pub fn add_zones(&self, trials: &Trials) -> Result<String> {
        let fixes: Vec<_> = trials.fixes().collect();
        if fixes.is_empty() && self.path.exists() {
            return Ok(format!(
                "No zone helps, so {} is as it was.\n",
                self.path.display()
            ));
        }
        let mut text = match self.rig {
            Some(rig) => camera_kit::read_rig_text(rig)?,
            None => format!("version = {}\n", camera_kit::RIG_VERSION),
        };
        let line_ending = if text.contains("\r\n") { "\r\n" } else { "\n" };
        let level = self.level.file_name().unwrap_or_default().to_string_lossy();
        for fix in &fixes {
            let table = format!(
                "\n# For {}: a zone that {}.\n{}",
                level.escape_debug(),
                fix.description,
                fix.text
            );
            text += &table.replace('\n', line_ending);
        }
        camera_kit::parse_rig(&text, &camera_kit::stock_registry()).with_context(|| {
            format!("{}: can't take more zones at its end", self.path.display())
        })?;
        camera_kit::replace_file(&self.path, text.as_bytes())
            .with_context(|| unwritable(&self.path))?;
        if fixes.is_empty() {
            return Ok(format!(
                "No zone helps, so {} has no new ones.\n",
                self.path.display()
            ));
        }
        Ok(format!(
            "Zones added: {}. Use them with --rig {}\n",
            fixes.len(),
            self.path.display()
        ))
    }
}
