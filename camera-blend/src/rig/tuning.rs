//! Changes to cameras that come with a level, made where the level's own file can't be written.

use camera_core::{CameraType, Error, Name, Value};

use super::Rig;

/// A value that is laid over a level's own for one setting of one of its cameras.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tuning {
    /// The camera's name.
    pub camera: String,
    /// The type that it is meant for. It is ignored if the level's camera has another, or lacks the
    /// setting's part.
    pub camera_type: &'static str,
    /// The setting's name.
    pub setting: &'static str,
    /// The value.
    pub value: Value,
}

impl Tuning {
    /// Whether a camera of this type can take it.
    pub(super) fn fits(&self, camera_type: &CameraType) -> bool {
        let declared = camera_type.settings().declaration(self.setting);
        camera_type.name() == self.camera_type
            && declared.is_ok_and(|setting| setting.check(&self.value).is_ok())
    }
}

/// A camera that has tunings.
#[derive(Clone, Debug)]
pub(super) struct Tuned {
    /// What they were checked against.
    camera_type: CameraType,
    count: usize,
}

impl Rig {
    /// Changes a setting of a camera whenever a [piece of the level](Self::load_piece) brings it from now on.
    pub fn tune_level_camera(
        &mut self,
        camera: &str,
        of: &CameraType,
        setting: &str,
        value: Value,
    ) -> Result<(), Error> {
        let declared = of.settings().declaration(setting)?;
        declared.check(&value)?;
        let tuned = self.tuned.get_or_add(camera, None, || Tuned {
            camera_type: of.clone(),
            count: 0,
        });
        // A camera's tunings are usually the last ones, so the search for them is short.
        let mut first = self.tunings.len();
        for _ in 0..tuned.count {
            let earlier = &self.tunings[..first];
            first = earlier
                .iter()
                .rposition(|old| old.camera == camera)
                .unwrap_or(0);
        }
        let is_superseded = |old: &mut Tuning| {
            old.camera == camera && (old.setting == declared.name() || !old.fits(of))
        };
        tuned.count -= self.tunings.extract_if(first.., is_superseded).count();
        tuned.count += 1;
        tuned.camera_type = of.clone();
        self.tunings.push(Tuning {
            camera: camera.into(),
            camera_type: of.name(),
            setting: declared.name(),
            value,
        });
        Ok(())
    }

    /// All such changes.
    pub fn tunings(&self) -> &[Tuning] {
        &self.tunings
    }

    /// The type, with its parts, that a camera's [tunings](Self::tunings) are meant for, if it has any.
    pub fn tuned_type(&self, camera: impl Into<Name>) -> Option<&CameraType> {
        Some(&self.tuned.find(camera.into())?.camera_type)
    }

    /// The piece of the level that a camera came with, if any.
    pub fn piece_of(&self, camera: impl Into<Name>) -> Option<Name> {
        self.cameras.piece_of(camera.into())
    }

    /// Applies the tunings to the cameras that came with a piece.
    pub(super) fn apply_tunings(&mut self, piece: Name) {
        for tuning in &self.tunings {
            let id = Name::new(&tuning.camera);
            if self.cameras.piece_of(id) == Some(piece)
                && let Ok(camera) = self.cameras.get_mut(id)
                && tuning.fits(&camera.camera_type)
            {
                // `fits` has checked it.
                let _ = camera.settings.set(tuning.setting, tuning.value.clone());
            }
        }
    }
}
