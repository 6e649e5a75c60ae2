//! An object whose `cam` is `clip`: one take of a move.

use camera_blend::Rig;
use camera_core::Clip;

use super::error::MarkupError;
use super::keys::allow_only;
use super::lookup::{Objects, move_name};
use crate::level::camera::NodeCamera;
use crate::level::object::Object;

/// Checks a take. The first take of a move adds the move, with all its takes.
pub(super) fn add_clip(
    object: &Object,
    objects: Objects,
    rig: &mut Rig,
) -> Result<(), MarkupError> {
    allow_only(object, &["move", "anchor", "focus_distance", "aperture"])?;
    let name = move_name(object)?;
    read_take(object, objects)?;

    let takes = objects.takes_of(name);
    let is_first_take = takes[0].node == object.node;
    if is_first_take {
        // A later take's mistake is reported in its own turn, under its own name.
        let clips = takes
            .iter()
            .filter_map(|take| read_take(take, objects).ok());
        rig.add_clip(name, clips)?;
    }
    Ok(())
}

/// The camera of an object that must have one.
pub(super) fn required_camera(object: &Object) -> Result<&NodeCamera, MarkupError> {
    let camera = object.camera.as_ref();
    camera.ok_or_else(|| "must be a camera object, exported with cameras included".into())
}

fn read_take(take: &Object, objects: Objects) -> Result<Clip, MarkupError> {
    let clip = required_camera(take)?.clip();
    let anchor = objects.anchor_of(take)?.unwrap_or_default();
    Ok(clip.with_anchor(anchor))
}
