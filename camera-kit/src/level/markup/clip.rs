//! An object whose `cam` is `clip`: one take of a move.

use camera_blend::Rig;
use camera_core::Clip;

use super::error::MarkupError;
use super::keys::allow_only;
use super::kind::Kind;
use super::lookup::Objects;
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

    let takes: Vec<_> = objects
        .of_kind(Kind::Clip)
        .filter(|take| move_name(take) == Ok(name))
        .collect();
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

/// A take with no `cam.move` is a move of its own.
fn move_name(take: &Object) -> Result<&str, String> {
    Ok(take.text("move")?.unwrap_or(&take.name))
}

fn read_take(take: &Object, objects: Objects) -> Result<Clip, MarkupError> {
    let clip = required_camera(take)?.clip();
    let anchor = objects.anchor_of(take)?.unwrap_or_default();
    Ok(clip.with_anchor(anchor))
}
