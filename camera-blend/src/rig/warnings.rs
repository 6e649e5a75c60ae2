//! Finds what is allowed in a rig, but probably a mistake.

use camera_core::{Error, Name, NameKind, Value};

use super::{Rig, RigCamera};
use crate::authored::Driven;

impl Rig {
    /// What is valid but likely to bother players, a sentence each: shakes that are large or very fast, limits
    /// that are the wrong way round, values that look like slips for built-in ones, settings that can have no effect
    /// unless the game overrides another, and tunings that no longer fit their level's camera.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        for (name, shake) in self.shakes.iter() {
            for warning in shake.warnings() {
                warnings.push(format!("shake `{name}` {warning}"));
            }
        }
        for camera in self.cameras() {
            warn_of_crossed_limits(camera, &mut warnings);
            warn_of_misspelt_values(camera, &mut warnings);
            // A stock camera that nobody has asked for may well have lost its inputs.
            if !camera.gives_way()
                && let Err(error) = self.check_inputs(camera.id)
            {
                warnings.push(format!("in camera `{}`, {error}", camera.name()));
            }
        }
        self.warn_of_ignored_tunings(&mut warnings);
        self.warn_of_settings_in_vain(&mut warnings);
        warnings
    }

    fn warn_of_ignored_tunings(&self, warnings: &mut Vec<String>) {
        for tuning in &self.tunings {
            let Some(camera) = self.find(Name::new(&tuning.camera)) else {
                continue;
            };
            let actual_type = camera.camera_type.name();
            let is_driven = camera
                .driven()
                .any(|(setting, _)| setting == tuning.setting);
            let cause = if actual_type != tuning.camera_type {
                format!(
                    "it is for the type `{}`, not `{actual_type}`",
                    tuning.camera_type
                )
            } else if !tuning.fits(&camera.camera_type) {
                "it is for a part that the level's camera lacks".to_owned()
            } else if is_driven {
                "the level drives that setting".to_owned()
            } else {
                continue;
            };
            warnings.push(format!(
                "`{}` of `{}` is ignored: {cause}",
                tuning.setting, tuning.camera
            ));
        }
    }
}

/// Limits are paired by their names: `min_pitch` goes with `max_pitch`.
fn warn_of_crossed_limits(camera: &RigCamera, warnings: &mut Vec<String>) {
    for (setting, value) in camera.settings().iter() {
        let Some(quantity) = setting.name().strip_prefix("min_") else {
            continue;
        };
        if let Value::Number(min) = value
            && let Ok(Value::Number(max)) = camera.settings().get(&format!("max_{quantity}"))
            && min > max
        {
            warnings.push(format!(
                "camera `{}` has a `min_{quantity}` over its `max_{quantity}`",
                camera.name()
            ));
        }
    }
}

/// A setting can be driven by any name, as the game may set it, so a slip can't be refused.
fn warn_of_misspelt_values(camera: &RigCamera, warnings: &mut Vec<String>) {
    for (setting, driven) in camera.driven() {
        let built_in = Driven::BUILT_IN.iter().map(|(name, _)| name);
        if driven.built_in().is_none()
            && let Error::Unknown {
                nearest: Some(nearest),
                ..
            } = Error::unknown(NameKind::Setting, &driven.by, built_in)
        {
            warnings.push(format!(
                "`{setting}` of camera `{}` is driven by `{}`, which is 0 until the game sets it; did you mean `{nearest}`?",
                camera.name(),
                driven.by
            ));
        }
    }
}
