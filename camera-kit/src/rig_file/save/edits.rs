//! Saves what an editor has added, changed, renamed or removed.

use std::path::Path;

use camera_blend::Rig;
use camera_core::{NameKind, Registry};
use toml_edit::DocumentMut;

use super::rename::rename;
use super::{blends, cameras, edit_file, edited_text, tables, write_setting};
use crate::file_error::FileError;
use crate::rig_file::read::parse_rig;

/// Something that a rig file is to have as a rig has it. What the rig lacks is taken out of the file.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Edit<'a> {
    /// One setting of a camera, which may be a level's.
    Setting {
        /// The camera's name.
        camera: &'a str,
        /// The setting's name.
        setting: &'a str,
    },
    /// A camera, with its parts, settings, drivers and values. A camera that `extends` one that is
    /// removed is given all that it had from there.
    Camera(&'a str),
    /// A zone.
    Zone(&'a str),
    /// A sequence.
    Sequence(&'a str),
    /// A shake.
    Shake(&'a str),
    /// A rule for blends.
    Blend {
        /// The outgoing camera; any if `None`.
        from: Option<&'a str>,
        /// The incoming camera; any if `None`.
        to: Option<&'a str>,
    },
    /// Renames a camera, a zone, a sequence or a shake wherever the file names it, so that it keeps its
    /// place and its comments. It does nothing unless the file has the old name and lacks the new.
    /// These come before all other edits, in the order given.
    Rename {
        /// Which of those it is.
        kind: NameKind,
        /// The old name.
        from: &'a str,
        /// The new name.
        to: &'a str,
    },
}

/// Brings some of the rig file at `path` into line with `rig`.
///
/// Comments, order and all that hasn't changed stay as they are. A file that isn't there is made. The
/// file is replaced in one step, and on any error it is untouched.
///
/// ```
/// use camera_kit::editing::{Edit, save_edits};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("rig.toml");
/// let registry = camera_kit::stock_registry();
/// let mut rig = camera_kit::default_rig();
/// rig.extend_camera("far", "follow")?.set("distance", 9.0)?;
/// save_edits(&path, &rig, &[Edit::Camera("far")], &registry)?;
/// assert!(camera_kit::load_rig(&path, &registry)?.has_camera("far"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn save_edits(
    path: impl AsRef<Path>,
    rig: &Rig,
    edits: &[Edit],
    registry: &Registry,
) -> Result<(), FileError> {
    edit_file(path.as_ref(), |text| {
        apply_edits(text, rig, edits, registry)
    })
}

/// As [`save_edits`], for a rig file's text in memory. Returns the new text.
pub fn apply_edits(
    text: &str,
    rig: &Rig,
    edits: &[Edit],
    registry: &Registry,
) -> Result<String, FileError> {
    edited_text(text, registry, |document, mut old_rig| {
        if apply_renames(document, edits) {
            old_rig = parse_rig(&document.to_string(), registry)?;
        }
        // A camera's heirs must stand by themselves before they are changed.
        let is_removal =
            |edit: &&Edit| matches!(edit, Edit::Camera(name) if !rig.has_camera(*name));
        let (removals, others): (Vec<&Edit>, Vec<&Edit>) = edits.iter().partition(is_removal);
        for edit in removals.into_iter().chain(others) {
            apply(document, *edit, rig, &old_rig)?;
        }
        Ok(())
    })
}

/// Returns whether anything was renamed.
fn apply_renames(document: &mut DocumentMut, edits: &[Edit]) -> bool {
    let mut has_renamed = false;
    for edit in edits {
        if let Edit::Rename { kind, from, to } = *edit {
            has_renamed |= rename(document, kind, from, to);
        }
    }
    has_renamed
}

/// `old_rig` is what the document gave before any edit but renames.
fn apply(
    document: &mut DocumentMut,
    edit: Edit,
    rig: &Rig,
    old_rig: &Rig,
) -> Result<(), FileError> {
    match edit {
        Edit::Setting { camera, setting } => write_setting(document, rig, old_rig, camera, setting),
        Edit::Camera(name) => cameras::save_camera(document, name, rig, old_rig),
        Edit::Zone(name) => tables::save_zone(document, name, rig, old_rig),
        Edit::Sequence(name) => tables::save_sequence(document, name, rig, old_rig),
        Edit::Shake(name) => tables::save_shake(document, name, rig, old_rig),
        Edit::Blend { from, to } => blends::save_blend(document, from, to, rig, old_rig),
        Edit::Rename { .. } => Ok(()),
    }
}
