//! An object whose `cam` is `zone`.

use camera_blend::{Firing, Override, Rig, Strength, Trigger, Zone};
use camera_core::{Blend, Error, Name, NameKind, Request, Tier};

use super::{Scene, others, shapes};
use crate::level::object::Object;

const KEYS: [&str; 18] = [
    "trigger", "after", "every", "fire", "duration", "camera", "priority", "blend", "anchor",
    "clip", "ease", "depth", "value", "face", "confine", "shake", "sequence", "stops",
];

pub(super) fn read(scene: &Scene, object: &Object, rig: &Rig) -> Result<Zone, String> {
    let mut zone = Zone::new(trigger(object)?).with_firing(
        match object.choice("fire", &["continuous", "edge", "once"])? {
            "edge" => Firing::Edge,
            "once" => Firing::Once,
            _ => Firing::Continuous,
        },
    );
    (zone.duration, zone.request) = (object.number("duration")?, request(scene, object)?);
    (zone.shake, zone.sequence) = (
        object.text("shake")?.map(Name::new),
        object.text("sequence")?.map(Name::new),
    );
    zone.stops = object
        .get("stops")
        .map(|other| scene.named_by(other, Some("zone")))
        .transpose()?
        .map(|other| Name::new(&other.name));
    zone.strength = match (object.number("depth")?, object.text("value")?) {
        (Some(_), Some(_)) => return Err("has both `cam.depth` and `cam.value`".into()),
        (Some(metres), None) => Strength::Depth(metres),
        (None, Some(value)) => Strength::Value(value.into()),
        (None, None) => Strength::Full,
    };
    if let Some(confine) = object.get("confine") {
        zone.confinement = match confine.flag() {
            Ok(false) => None,
            Ok(true) => {
                let Trigger::Volume(own) = &zone.trigger else {
                    return Err(confine.error("needs a volume, or the name of one"));
                };
                Some(own.clone())
            }
            Err(_) => Some(shapes::standalone(
                scene.named_by(confine, Some("volume"))?,
            )?),
        };
    }

    if let Some(face) = object.get("face") {
        zone = zone.with_preferred_angle("follow", scene.angles_toward(object, face)?);
    }
    for property in others(object, &KEYS) {
        let unknown = || property.error(Error::unknown(NameKind::Setting, &property.key, KEYS));
        let (camera, setting) = property.key.rsplit_once('.').ok_or_else(unknown)?;
        let settings = rig
            .camera(camera)
            .map_err(|error| property.error(error))?
            .settings();
        zone = zone.with_override(Override::new(
            camera,
            setting,
            scene.value(property, settings, setting)?,
        ));
    }
    if let Some(seconds) = object.number("ease")? {
        zone.overrides
            .iter_mut()
            .for_each(|change| (change.ease_in, change.ease_out) = (seconds, seconds));
    }
    let timed = matches!(zone.trigger, Trigger::Timer { .. });
    for (keys, used, needs) in [
        (&["after", "every"][..], timed, "a `cam.trigger` of `timer`"),
        (
            &["ease", "depth", "value"],
            !zone.overrides.is_empty(),
            "an override to act on",
        ),
    ] {
        if let Some(idle) = keys
            .iter()
            .find_map(|key| object.get(key))
            .filter(|_| !used)
        {
            return Err(idle.error(format!("needs {needs}")));
        }
    }
    Ok(zone)
}

fn trigger(object: &Object) -> Result<Trigger, String> {
    let given = object.get("trigger").map(|_| {
        object.choice(
            "trigger",
            &["box", "sphere", "convex", "surface", "timer", "script"],
        )
    });
    Ok(match given.unwrap_or(Ok(shapes::usual_shape(object)))? {
        "timer" => Trigger::Timer {
            after: object.number("after")?.unwrap_or(0.0),
            every: object.number("every")?.unwrap_or(0.0),
        },
        "script" => Trigger::Script,
        shape => shapes::volume(object, shape)?.into(),
    })
}

fn request(scene: &Scene, object: &Object) -> Result<Option<Request>, String> {
    let Some(camera) = object.text("camera")? else {
        let stray = ["priority", "blend", "anchor", "clip"]
            .into_iter()
            .find_map(|key| object.get(key));
        return stray.map_or(Ok(None), |stray| Err(stray.error("needs `cam.camera`")));
    };
    let mut request = Request::new(camera).with_priority(
        Tier::Designer,
        object.number("priority")?.unwrap_or(0.0) as i32,
    );
    (request.blend, request.anchor) = (
        object.number("blend")?.map(Blend::new),
        scene.anchor_of(object)?,
    );
    request.clip = object.text("clip")?.map(Name::new);
    Ok(Some(request))
}
