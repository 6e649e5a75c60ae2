//! An object whose `cam` is `camera`.

use camera_blend::Rig;
use camera_core::glam::Vec3;
use camera_core::{Error, Horizon, Pose, Property, Registry, Settings, Value};

use super::clip::required_camera;
use super::error::MarkupError;
use super::lookup::Objects;
use super::settings::read_settings;
use crate::level::camera::NodeCamera;
use crate::level::object::Object;

/// The type that plays a clip.
const ANIMATED: &str = "animated";
/// Metres. The `far` setting takes no less, so a nearer far plane in a file is moved out to this.
const MIN_FAR: f32 = 11.0;

pub(super) fn add_camera(
    object: &Object,
    objects: Objects,
    rig: &mut Rig,
    registry: &Registry,
) -> Result<(), MarkupError> {
    let settings = add_with_defaults(object, rig, registry)?;
    set_pose(settings, object.pose())?;
    if let Some(camera) = &object.camera {
        set_lens(settings, camera)?;
    }
    read_settings(object, objects, settings, &["type", "extends", "anchor"])?;
    let lacks_rail = settings.get("rail") == Ok(&Value::Path(None));

    let anchor = objects.anchor_of(object)?;
    if rig.camera(&object.name)?.camera_type().name() == ANIMATED {
        return add_own_clip(object, anchor, rig);
    }
    if object
        .camera
        .as_ref()
        .is_some_and(NodeCamera::is_orthographic)
    {
        return Err("is orthographic, which only the type `animated` can be".into());
    }
    if anchor.is_some() {
        return Err("has `cam.anchor`, which only the type `animated` uses".into());
    }
    if lacks_rail {
        return Err("needs `cam.rail`".into());
    }
    Ok(())
}

/// Adds a camera of the object's `cam.type`, or one that extends its `cam.extends`.
fn add_with_defaults<'a>(
    object: &Object,
    rig: &'a mut Rig,
    registry: &Registry,
) -> Result<&'a mut Settings, MarkupError> {
    let type_name = object.text("type")?;
    if let Some(base) = object.text("extends")? {
        if type_name.is_some() {
            return Err("has both `cam.type` and `cam.extends`".into());
        }
        return Ok(rig.extend_camera(&object.name, base)?);
    }
    let camera_type = registry.get(type_name.unwrap_or_else(|| default_type(object)))?;
    Ok(rig.add_camera(&object.name, camera_type)?)
}

fn default_type(object: &Object) -> &'static str {
    match &object.camera {
        Some(camera) if camera.clip().duration() > 0.0 => ANIMATED,
        _ => "fixed",
    }
}

fn set_pose(settings: &mut Settings, pose: Pose) -> Result<(), Error> {
    let place = Value::Place(Some(pose.position));
    set_if_declared(settings, "position", place.clone())?;
    set_if_declared(settings, "centre", place)?;
    set_if_declared(settings, "angles", yaw_pitch_roll_degrees(pose))
}

fn yaw_pitch_roll_degrees(pose: Pose) -> Vec3 {
    let horizon = Horizon::default();
    let angles = horizon.angles_of(pose.rotation);
    // With the yaw and the pitch undone, the roll is how far the pose's up leans from +Y.
    let rolled_up = horizon.rotation(angles).conjugate() * pose.up();
    let roll = (-rolled_up.x).atan2(rolled_up.y);
    Vec3::new(angles.yaw, angles.pitch, roll).map(f32::to_degrees)
}

fn set_lens(settings: &mut Settings, camera: &NodeCamera) -> Result<(), Error> {
    for &(property, value) in &camera.lens {
        match property {
            Property::FovY => set_if_declared(settings, "fov_y", value.to_degrees())?,
            Property::Near => set_if_declared(settings, "near", value)?,
            Property::Far => set_if_declared(settings, "far", value.max(MIN_FAR))?,
            _ => {}
        }
    }
    Ok(())
}

/// Each type has only some of the settings that an object's pose and lens can give.
fn set_if_declared(
    settings: &mut Settings,
    setting: &str,
    value: impl Into<Value>,
) -> Result<(), Error> {
    if settings.get(setting).is_ok() {
        settings.set(setting, value)?;
    }
    Ok(())
}

/// Adds the clip that an `animated` camera plays, under the camera's name.
fn add_own_clip(object: &Object, anchor: Option<Pose>, rig: &mut Rig) -> Result<(), MarkupError> {
    let camera = required_camera(object)?;
    // A perspective lens is in the camera's settings, where it can be tuned. An orthographic one
    // has no settings, so the clip carries it.
    let clip = if camera.is_orthographic() {
        camera.clip()
    } else {
        camera.clip_without_still_lens()
    };
    rig.add_clip(&object.name, [clip.with_anchor(anchor.unwrap_or_default())])?;
    Ok(())
}
