//! An object whose `cam` is `zone`.

use camera_blend::{Firing, Override, Rig, RigCamera, Strength, Trigger, Volume, Zone};
use camera_core::parts::Ability;
use camera_core::{Blend, Name, Request, Tier};

use super::error::MarkupError;
use super::keys::{other_properties, refuse_unused, unknown_property};
use super::kind::Kind;
use super::lookup::Objects;
use super::settings::read_value;
use super::volume::{Shape, read_named_volume, read_volume};
use crate::level::object::Object;
use crate::level::property::CustomProperty;
use crate::rig_file::format::FIRINGS;

/// Any other property of a zone is an override, named `cam.CAMERA.SETTING`.
const KEYS: [&str; 18] = [
    "trigger", "after", "every", "fire", "duration", "camera", "priority", "blend", "anchor",
    "clip", "ease", "depth", "value", "face", "confine", "shake", "sequence", "stops",
];

/// `cam.face` reaches this camera if it has the settings for that, whatever its type declares.
const PLAYER_CAMERA: &str = "follow";

#[derive(Clone, Copy)]
enum TriggerKind {
    Volume(Shape),
    Timer,
    Script,
}

/// The words for `cam.trigger`.
const TRIGGERS: [(&str, TriggerKind); 6] = [
    ("box", TriggerKind::Volume(Shape::Box)),
    ("sphere", TriggerKind::Volume(Shape::Sphere)),
    ("convex", TriggerKind::Volume(Shape::Convex)),
    ("surface", TriggerKind::Volume(Shape::Surface)),
    ("timer", TriggerKind::Timer),
    ("script", TriggerKind::Script),
];

pub(super) fn add_zone(
    object: &Object,
    objects: Objects,
    rig: &mut Rig,
) -> Result<(), MarkupError> {
    let trigger = read_trigger(object)?;
    let firing = object.choice("fire", &FIRINGS)?;
    let mut zone = Zone::new(trigger).with_firing(firing.unwrap_or(Firing::Continuous));
    zone.duration = object.number("duration")?;
    zone.request = read_request(object, objects)?;
    zone.shake = object.text("shake")?.map(Name::new);
    zone.sequence = object.text("sequence")?.map(Name::new);
    if let Some(stops) = object.get("stops") {
        let other_zone = objects.of_kind_named_by(Kind::Zone, stops)?;
        zone.stops = Some(Name::new(&other_zone.name));
    }
    zone.strength = read_strength(object)?;
    if let Some(confine) = object.get("confine") {
        zone.confinement = read_confinement(confine, &zone.trigger, objects)?;
    }
    let zone = with_overrides(zone, object, objects, rig)?;

    if !matches!(zone.trigger, Trigger::Timer { .. }) {
        refuse_unused(object, &["after", "every"], "a `cam.trigger` of `timer`")?;
    }
    if zone.overrides.is_empty() {
        refuse_unused(object, &["ease", "depth", "value"], "an override to act on")?;
    }
    rig.add_zone(&object.name, zone)?;
    Ok(())
}

fn read_trigger(object: &Object) -> Result<Trigger, MarkupError> {
    let default = TriggerKind::Volume(Shape::default_for(object));
    let trigger = match object.choice("trigger", &TRIGGERS)?.unwrap_or(default) {
        TriggerKind::Volume(shape) => read_volume(object, shape)?.into(),
        TriggerKind::Timer => Trigger::Timer {
            after: object.number("after")?.unwrap_or(0.0),
            every: object.number("every")?.unwrap_or(0.0),
        },
        TriggerKind::Script => Trigger::Script,
    };
    Ok(trigger)
}

fn read_request(object: &Object, objects: Objects) -> Result<Option<Request>, MarkupError> {
    let Some(camera) = object.text("camera")? else {
        let request_keys = ["priority", "blend", "anchor", "clip"];
        refuse_unused(object, &request_keys, "`cam.camera`")?;
        return Ok(None);
    };
    let priority = object.number("priority")?.unwrap_or(0.0) as i32;
    let mut request = Request::new(camera).with_priority(Tier::Designer, priority);
    request.blend = object.number("blend")?.map(Blend::new);
    request.anchor = objects.anchor_of(object)?;
    request.clip = object.text("clip")?.map(Name::new);
    Ok(Some(request))
}

fn read_strength(object: &Object) -> Result<Strength, MarkupError> {
    match (object.number("depth")?, object.text("value")?) {
        (Some(_), Some(_)) => Err("has both `cam.depth` and `cam.value`".into()),
        (Some(metres), None) => Ok(Strength::Depth(metres)),
        (None, Some(value)) => Ok(Strength::Value(value.into())),
        (None, None) => Ok(Strength::Full),
    }
}

/// `cam.confine` is either a flag, for the zone's own volume, or the name of a `volume` object.
fn read_confinement(
    confine: &CustomProperty,
    trigger: &Trigger,
    objects: Objects,
) -> Result<Option<Volume>, MarkupError> {
    let Ok(is_confined) = confine.flag() else {
        let named = objects.of_kind_named_by(Kind::Volume, confine)?;
        return read_named_volume(named).map(Some);
    };
    if !is_confined {
        return Ok(None);
    }
    match trigger {
        Trigger::Volume(own) => Ok(Some(own.clone())),
        _ => Err(confine.error("needs a volume, or the name of one").into()),
    }
}

/// Adds the overrides from `cam.face` and each `cam.CAMERA.SETTING`, and gives them `cam.ease`.
fn with_overrides(
    mut zone: Zone,
    object: &Object,
    objects: Objects,
    rig: &Rig,
) -> Result<Zone, MarkupError> {
    if let Some(angles) = objects.facing_of(object)? {
        let cameras = objects.turned_cameras.get_or_init(|| {
            let turned = rig.cameras().filter(|camera| can_be_turned(camera));
            turned.map(|camera| camera.name().into()).collect()
        });
        if cameras.is_empty() {
            return Err(
                "has `cam.face`, and the rig has no camera that turns to a preferred angle".into(),
            );
        }
        for camera in cameras {
            zone = zone.with_preferred_angle(*camera, angles);
        }
    }
    for property in other_properties(object, &KEYS) {
        zone = zone.with_override(read_override(property, objects, rig)?);
    }
    if let Some(seconds) = object.number("ease")? {
        for each in &mut zone.overrides {
            each.ease_in = seconds;
            each.ease_out = seconds;
        }
    }
    Ok(zone)
}

/// Whether `cam.face` reaches a camera.
fn can_be_turned(camera: &RigCamera) -> bool {
    let has_settings = ["preferred_yaw", "preferred_pitch", "preferred_weight"]
        .into_iter()
        .all(|setting| camera.settings().get(setting).is_ok());
    camera.camera_type().can(Ability::TurnsToPreferredAngle)
        || (has_settings && camera.name() == PLAYER_CAMERA)
}

fn read_override(
    property: &CustomProperty,
    objects: Objects,
    rig: &Rig,
) -> Result<Override, MarkupError> {
    let Some((camera_name, setting)) = property.key.rsplit_once('.') else {
        return Err(unknown_property(property, &KEYS));
    };
    let camera = rig
        .camera(camera_name)
        .map_err(|error| property.error(error))?;
    let value = read_value(property, objects, camera.settings(), setting)?;
    Ok(Override::new(camera_name, setting, value))
}
