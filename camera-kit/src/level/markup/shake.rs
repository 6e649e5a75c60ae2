//! An object whose `cam` is `shake`.

use camera_blend::Rig;

use super::error::MarkupError;
use super::lookup::Objects;
use super::settings::read_settings;
use crate::level::object::Object;

/// A camera object is a shake that plays its animation. Any other object is a shake of noise.
pub(super) fn add_shake(
    object: &Object,
    objects: Objects,
    rig: &mut Rig,
) -> Result<(), MarkupError> {
    let settings = match &object.camera {
        Some(camera) => {
            let clip = camera.clip();
            if clip.duration() == 0.0 {
                return Err("is a shake, but has no animation".into());
            }
            rig.add_shake_clip(&object.name, clip)?
        }
        None => rig.add_shake(&object.name)?,
    };
    read_settings(object, objects, settings)
}
