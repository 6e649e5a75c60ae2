//! An object whose `cam` is `camera`.

use camera_blend::Rig;
use camera_core::glam::Vec3;
use camera_core::parts::Ability;
use camera_core::{Error, Horizon, Pose, Property, Registry, Settings, Value, ops};

use super::clip::required_camera;
use super::driven::{read_carried, read_driver};
use super::error::MarkupError;
use super::keys::other_properties;
use super::lookup::Objects;
use super::parts::{read_changes, read_list};
use super::settings::read_value;
use crate::camera_keys::{
    ADD_PARTS, DRIVEN, EXTENDS, PARTS, REMOVE_PARTS, TYPE, VALUES, setting_keys, unknown_key,
};
use crate::level::camera::NodeCamera;
use crate::level::object::Object;
use crate::level::property::CustomProperty;

/// The keys that are never settings.
const OWN_KEYS: [&str; 3] = [TYPE, EXTENDS, "anchor"];
/// The lists of parts, unless the camera has settings with these names.
const PART_KEYS: [&str; 3] = [PARTS, ADD_PARTS, REMOVE_PARTS];
pub(super) fn add_camera(
    object: &Object,
    objects: Objects,
    rig: &mut Rig,
    registry: &Registry,
) -> Result<(), MarkupError> {
    add_with_defaults(object, rig, registry)?;
    let base = rig.camera(&object.name)?.camera_type();
    if let Some(changed) = read_changes(object, base, registry)? {
        rig.set_camera_type(&object.name, &changed)?;
    }

    let settings = rig.settings_mut(&object.name)?;
    set_pose(settings, object.pose())?;
    if let Some(camera) = &object.camera {
        set_lens(settings, camera)?;
    }
    read_properties(object, objects, rig, registry)?;
    let settings = rig.camera(&object.name)?.settings();
    let lacks_rail = settings.get("rail") == Ok(&Value::Path(None));

    let anchor = objects.anchor_of(object)?;
    if rig
        .camera(&object.name)?
        .camera_type()
        .can(Ability::PlaysClip)
    {
        return add_own_clip(object, anchor, rig);
    }
    if object
        .camera
        .as_ref()
        .is_some_and(NodeCamera::is_orthographic)
    {
        return Err(
            "is orthographic, which only a camera that plays a clip can be, such as `animated`"
                .into(),
        );
    }
    if anchor.is_some() {
        return Err(
            "has `cam.anchor`, which only a camera that plays a clip uses, such as `animated`"
                .into(),
        );
    }
    if lacks_rail {
        return Err("needs `cam.rail`".into());
    }
    Ok(())
}

/// Adds a camera of the object's `cam.type` or `cam.parts`, or one that extends its `cam.extends`.
fn add_with_defaults(
    object: &Object,
    rig: &mut Rig,
    registry: &Registry,
) -> Result<(), MarkupError> {
    let type_name = object.text(TYPE)?;
    if let Some(base) = object.text(EXTENDS)? {
        if type_name.is_some() {
            return Err("has both `cam.type` and `cam.extends`".into());
        }
        // This only refuses `cam.parts`, which can't go with `cam.extends`.
        read_list(object, Some(rig.camera(base)?.camera_type()), registry)?;
        rig.extend_camera(&object.name, base)?;
        return Ok(());
    }
    let named = registry.get(type_name.unwrap_or_else(|| default_type(object)));
    match read_list(object, named.as_ref().ok().copied(), registry)? {
        Some(list) => rig.add_camera(&object.name, &list)?,
        None => rig.add_camera(&object.name, named?)?,
    };
    Ok(())
}

/// Reads the settings, and then the drivers and the carried values.
fn read_properties(
    object: &Object,
    objects: Objects,
    rig: &mut Rig,
    registry: &Registry,
) -> Result<(), MarkupError> {
    let setting_keys = setting_keys(rig.camera(&object.name)?.settings());
    let (settings, others): (Vec<_>, Vec<_>) = other_properties(object, &OWN_KEYS)
        .partition(|property| setting_keys.contains(&property.key.as_str()));
    for property in settings {
        read_setting(object, property, objects, rig)?;
    }
    for property in others {
        let key = property.key.as_str();
        match key.split_once('.').unwrap_or((key, "")) {
            (DRIVEN, "") => {
                let cause = "needs a setting and a key, as in `cam.driven.distance.by`";
                return Err(property.error(cause).into());
            }
            (DRIVEN, path) => read_driver(object, property, path, rig, registry)?,
            (VALUES, name) => read_carried(object, property, name, rig)?,
            _ if PART_KEYS.contains(&key) => {}
            _ => {
                let known = [&setting_keys[..], &OWN_KEYS, &PART_KEYS].concat();
                return Err(property.error(unknown_key(key, &known, registry)).into());
            }
        }
    }
    Ok(())
}

fn read_setting(
    object: &Object,
    property: &CustomProperty,
    objects: Objects,
    rig: &mut Rig,
) -> Result<(), MarkupError> {
    let settings = rig.settings_mut(&object.name)?;
    let name = settings.declaration(&property.key)?.name();
    if name != property.key && object.get(name).is_some() {
        return Err(property.other_name_for(name).into());
    }
    let value = read_value(property, objects, settings, name)?;
    settings.set(name, value)?;
    // Under an inherited driver, the value would do nothing.
    rig.stop_driving(&object.name, name)?;
    Ok(())
}

fn default_type(object: &Object) -> &'static str {
    match &object.camera {
        Some(camera) if camera.clip().duration() > 0.0 => "animated",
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
    let roll = ops::atan2(-rolled_up.x, rolled_up.y);
    Vec3::new(angles.yaw, angles.pitch, roll).map(f32::to_degrees)
}

fn set_lens(settings: &mut Settings, camera: &NodeCamera) -> Result<(), Error> {
    for &(property, value) in &camera.lens {
        match property {
            Property::FovY => set_if_declared(settings, "fov_y", value.to_degrees())?,
            Property::Near => set_plane(settings, "near", value)?,
            Property::Far => set_plane(settings, "far", value)?,
            _ => {}
        }
    }
    Ok(())
}

/// A file's clip planes may be beyond what the settings take, and are then moved to the nearest that is.
fn set_plane(settings: &mut Settings, plane: &str, metres: f32) -> Result<(), Error> {
    let range = settings.declaration(plane)?.range();
    settings.set(plane, metres.clamp(*range.start(), *range.end()))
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

/// Adds the clip that the camera plays, under the camera's name.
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
