//! Finds settings that are changed and can have no effect, by their [conditions](camera_core::Condition).

use std::collections::BTreeMap;

use camera_core::{Name, Setting, Settings, Value};

use super::{Rig, RigCamera};
use crate::authored::Override;

impl Rig {
    pub(super) fn warn_of_settings_in_vain(&self, warnings: &mut Vec<String>) {
        let mut by_camera = BTreeMap::<Name, Vec<&Override>>::new();
        for change in self.zones().flat_map(|(_, zone)| &zone.overrides) {
            by_camera.entry(change.camera).or_default().push(change);
        }
        for camera in self.cameras() {
            let of_zones = by_camera.remove(&camera.id).unwrap_or_default();
            let defaults = camera.camera_type.settings().iter();
            for ((setting, value), (_, default)) in camera.settings.iter().zip(defaults) {
                let is_driven = camera.driven().any(|(name, _)| name == setting.name());
                if (value != default || is_driven)
                    && let Some(cause) = why_in_vain(camera, setting, value, &[])
                    // A zone may bring it into play.
                    && of_zones.iter().all(|change| why_in_vain(camera, setting, value, &[change]).is_some())
                {
                    let (setting, camera) = (setting.name(), camera.name());
                    warnings.push(format!(
                        "`{setting}` of camera `{camera}` can't work, since {cause}"
                    ));
                }
            }
        }
        for (name, zone) in self.zones() {
            let together: Vec<_> = zone.overrides.iter().collect();
            for change in &zone.overrides {
                if let Some(camera) = self.find(change.camera)
                    && let Ok(setting) = camera.settings.declaration(change.setting)
                    && let Some(cause) = why_override_in_vain(camera, setting, change, &together)
                {
                    let (setting, camera) = (setting.name(), camera.name());
                    warnings.push(format!(
                        "`{camera}.{setting}` of zone `{name}` can't work, since {cause}"
                    ));
                }
            }
        }
    }
}

fn why_override_in_vain(
    camera: &RigCamera,
    setting: &Setting,
    change: &Override,
    together: &[&Override],
) -> Option<String> {
    if change.weight == 0.0 {
        return Some("its weight is 0".into());
    }
    why_in_vain(camera, setting, &change.value, together)
}

/// Why a setting has no effect under `overrides`, if that is so at each key of each of the camera's drivers too.
fn why_in_vain(
    camera: &RigCamera,
    setting: &Setting,
    value: &Value,
    overrides: &[&Override],
) -> Option<String> {
    let condition = setting.condition()?;
    let failure = |mut settings: Settings| {
        for change in overrides.iter().filter(|change| change.camera == camera.id) {
            // One that no longer fits its camera does nothing.
            let _ = settings.set(change.setting, change.value.clone());
        }
        condition.failure(value, &settings)
    };
    for (name, driven) in camera.driven() {
        for key in driven.curve.keys() {
            let mut settings = camera.settings.clone();
            settings.set(name, key.y).ok()?;
            failure(settings)?;
        }
    }
    failure(camera.settings.clone())
}
