//! Turns the `cam` properties of a level's objects into cameras, clips, shakes, sequences and zones.

mod shapes;
mod zone;

use camera_blend::{Resume, Rig, Sequence};
use camera_core::glam::Vec3;
use camera_core::{
    Blend, Clip, Error, Horizon, NameKind, Pose, Property as Animated, Registry, Request, Settings,
    Value,
};

use super::animation::Camera;
use super::object::{Object, Property};

/// The newest version of the markup, which is what an object with no `cam.version` is taken to be in.
const VERSION: f32 = 1.0;
/// What `cam` can be, in an order in which each refers only to those before it.
const KINDS: [&str; 8] = [
    "anchor", "rail", "volume", "clip", "shake", "camera", "sequence", "zone",
];
/// The properties that any object can have.
const COMMON: [&str; 4] = ["", "version", "solid", "animation"];

pub(super) fn add(objects: &[Object], rig: &mut Rig, registry: &Registry) -> Result<(), String> {
    let scene = Scene { objects };
    let marked = objects
        .iter()
        .filter(|object| object.has_markup())
        .map(|object| {
            Ok((
                kind_of(object).map_err(|cause| object.error(cause))?,
                object,
            ))
        });
    let mut marked = marked.collect::<Result<Vec<_>, String>>()?;
    // A camera may extend one of the level's that extends nothing itself.
    marked.sort_by_key(|(kind, object)| {
        (
            KINDS.iter().position(|known| known == kind),
            object.get("extends").is_some(),
        )
    });
    for (kind, object) in marked {
        let added = match kind {
            "anchor" => allow_only(object, &[])
                .and_then(|()| said(rig.add_anchor(&object.name, object.pose()))),
            "rail" => allow_only(object, &["reverse"])
                .and_then(|()| shapes::rail(&scene, object).map(drop)),
            "volume" => {
                allow_only(object, &["shape"]).and_then(|()| shapes::standalone(object).map(drop))
            }
            "clip" => scene.add_clip(object, rig),
            "shake" => scene.add_shake(object, rig),
            "camera" => scene.add_camera(object, rig, registry),
            "sequence" => scene.add_sequence(object, rig),
            _ => zone::read(&scene, object, rig)
                .and_then(|zone| said(rig.add_zone(&object.name, zone))),
        };
        added.map_err(|cause| object.error(cause))?;
    }
    Ok(())
}

fn said<T>(result: Result<T, Error>) -> Result<T, String> {
    result.map_err(|error| error.to_string())
}

fn kind_of(object: &Object) -> Result<&'static str, String> {
    if let Some(version) = object
        .number("version")?
        .filter(|version| *version > VERSION)
    {
        return Err(format!(
            "its markup is in version {version}, and this build reads up to {VERSION}; use a newer build"
        ));
    }
    object.get("").ok_or_else(|| {
        format!(
            "has markup but no `cam` to say what it is (one of {})",
            KINDS.join(", ")
        )
    })?;
    object.get("solid").map(Property::flag).transpose()?;
    object.choice("", &KINDS)
}

/// The object's properties other than the `known` ones.
fn others<'a>(object: &'a Object, known: &[&str]) -> impl Iterator<Item = &'a Property> {
    object.properties.iter().filter(|property| {
        !known
            .iter()
            .chain(&COMMON)
            .any(|known| *known == property.key)
    })
}

fn allow_only(object: &Object, known: &[&str]) -> Result<(), String> {
    others(object, known).next().map_or(Ok(()), |stray| {
        Err(stray.error(Error::unknown(NameKind::Setting, &stray.key, known)))
    })
}

fn camera_of(object: &Object) -> Result<&Camera, String> {
    object
        .camera
        .as_ref()
        .ok_or_else(|| "must be a camera object, exported with cameras included".into())
}

struct Scene<'a> {
    objects: &'a [Object],
}

impl Scene<'_> {
    /// The object that a property names, which must be of the `kind` if one is given.
    fn named_by(&self, property: &Property, kind: Option<&str>) -> Result<&Object, String> {
        let name = property.text()?;
        let unknown = || {
            property.error(Error::unknown(
                NameKind::Object,
                name,
                self.objects.iter().map(|object| &object.name),
            ))
        };
        let object = self
            .objects
            .iter()
            .find(|object| object.name == name)
            .ok_or_else(unknown)?;
        match kind.filter(|kind| object.text("") != Ok(Some(kind))) {
            Some(kind) => Err(property.error(format!("`{name}` needs `cam` set to `{kind}`"))),
            None => Ok(object),
        }
    }

    fn anchor_of(&self, object: &Object) -> Result<Option<Pose>, String> {
        object
            .get("anchor")
            .map(|property| Ok(self.named_by(property, Some("anchor"))?.pose()))
            .transpose()
    }

    /// The value for a setting. Places and paths are given as the names of objects.
    fn value(
        &self,
        property: &Property,
        settings: &Settings,
        setting: &str,
    ) -> Result<Value, String> {
        let declared = settings
            .declaration(setting)
            .map_err(|error| property.error(error))?;
        let value = match declared.default_value() {
            Value::Place(_) => Value::Place(Some(self.named_by(property, None)?.pose().position)),
            Value::Path(_) => Value::Path(Some(shapes::rail(
                self,
                self.named_by(property, Some("rail"))?,
            )?)),
            like => property.value_like(like)?,
        };
        declared
            .check(&value)
            .map_err(|error| property.error(error))
            .and(Ok(value))
    }

    fn set_all(
        &self,
        object: &Object,
        settings: &mut Settings,
        except: &[&str],
    ) -> Result<(), String> {
        others(object, except).try_for_each(|property| {
            said(settings.set(
                &property.key,
                self.value(property, settings, &property.key)?,
            ))
        })
    }

    /// The first take of a move adds them all.
    fn add_clip(&self, object: &Object, rig: &mut Rig) -> Result<(), String> {
        allow_only(object, &["move", "anchor", "focus_distance", "aperture"])?;
        let name_of =
            |take: &Object| Ok::<_, String>(take.text("move")?.unwrap_or(&take.name).to_owned());
        let take_of = |take: &Object| {
            Ok::<_, String>(
                camera_of(take)?
                    .clip()
                    .with_anchor(self.anchor_of(take)?.unwrap_or_default()),
            )
        };
        let (name, _) = (name_of(object)?, take_of(object)?);
        let takes: Vec<_> = self
            .objects
            .iter()
            .filter(|take| take.text("") == Ok(Some("clip")) && name_of(take).as_ref() == Ok(&name))
            .collect();
        if takes[0].node != object.node {
            return Ok(());
        }
        // A later take's mistake is reported in its own turn, under its own name.
        said(rig.add_clip(
            &name,
            takes.into_iter().filter_map(|take| take_of(take).ok()),
        ))
    }

    fn add_shake(&self, object: &Object, rig: &mut Rig) -> Result<(), String> {
        let settings = match object.camera.as_ref().map(Camera::clip) {
            Some(clip) if clip.duration() == 0.0 => {
                return Err("is a shake, but has no animation".into());
            }
            Some(clip) => said(rig.add_shake_clip(&object.name, clip))?,
            None => said(rig.add_shake(&object.name))?,
        };
        self.set_all(object, settings, &[])
    }

    fn add_camera(
        &self,
        object: &Object,
        rig: &mut Rig,
        registry: &Registry,
    ) -> Result<(), String> {
        let moves = object
            .camera
            .as_ref()
            .is_some_and(|camera| camera.clip().duration() > 0.0);
        let type_name = object
            .text("type")?
            .unwrap_or(if moves { "animated" } else { "fixed" });
        let settings = said(match object.text("extends")? {
            Some(_) if object.get("type").is_some() => {
                return Err("has both `cam.type` and `cam.extends`".into());
            }
            Some(base) => rig.extend_camera(&object.name, base),
            None => registry
                .get(type_name)
                .and_then(|camera_type| rig.add_camera(&object.name, camera_type)),
        })?;

        // The object's place and lens go to whichever of these settings the type has.
        let pose = object.pose();
        let (horizon, place) = (Horizon::default(), Value::Place(Some(pose.position)));
        let angles = horizon.angles_of(pose.rotation);
        let top = horizon.rotation(angles).conjugate() * pose.up();
        let degrees =
            Vec3::new(angles.yaw, angles.pitch, (-top.x).atan2(top.y)).map(f32::to_degrees);
        let lens = object
            .camera
            .iter()
            .flat_map(|camera| &camera.lens)
            .filter_map(|(property, value)| match property {
                Animated::FovY => Some(("fov_y", value.to_degrees().into())),
                Animated::Near => Some(("near", (*value).into())),
                Animated::Far => Some(("far", value.max(11.0).into())),
                _ => None,
            });
        for (setting, value) in [
            ("position", place.clone()),
            ("centre", place),
            ("angles", degrees.into()),
        ]
        .into_iter()
        .chain(lens)
        {
            if settings.get(setting).is_ok() {
                said(settings.set(setting, value))?;
            }
        }
        self.set_all(object, settings, &["type", "extends", "anchor"])?;
        let has_no_rail = settings.get("rail") == Ok(&Value::Path(None));

        let (anchor, type_name) = (
            self.anchor_of(object)?,
            said(rig.camera(&object.name))?.camera_type().name(),
        );
        let orthographic = object
            .camera
            .iter()
            .flat_map(|camera| &camera.lens)
            .any(|(property, _)| *property == Animated::HalfHeight);
        match type_name {
            "animated" => {
                let camera = camera_of(object)?;
                let clip = if orthographic {
                    camera.clip()
                } else {
                    Clip::new(camera.channels.iter().cloned())
                };
                said(rig.add_clip(&object.name, [clip.with_anchor(anchor.unwrap_or_default())]))
            }
            _ if orthographic => {
                Err("is orthographic, which only the type `animated` can be".into())
            }
            _ if anchor.is_some() => {
                Err("has `cam.anchor`, which only the type `animated` uses".into())
            }
            _ if has_no_rail => Err("needs `cam.rail`".into()),
            _ => Ok(()),
        }
    }

    /// `cam.shots` is a list such as `Wide: 2, Close: 1.5, Crane`. A shot with no time lasts as long as its clip.
    fn add_sequence(&self, object: &Object, rig: &mut Rig) -> Result<(), String> {
        allow_only(object, &["shots", "blend", "blend_out", "resume", "face"])?;
        let (shots, blend) = (
            object.get("shots").ok_or("needs `cam.shots`")?,
            object.number("blend")?.map(Blend::new),
        );
        let mut sequence = Sequence::default();
        for shot in shots
            .text()?
            .split(',')
            .map(str::trim)
            .filter(|shot| !shot.is_empty())
        {
            let timed = shot.rsplit_once(':').and_then(|(camera, seconds)| {
                Some((camera.trim(), seconds.trim().parse::<f32>().ok()?))
            });
            let camera = timed.map_or(shot, |(camera, _)| camera);
            let speed = match rig
                .camera(camera)
                .map_err(|error| shots.error(error))?
                .settings()
                .get("speed")
            {
                Ok(Value::Number(speed)) => *speed,
                _ => 1.0,
            };
            let seconds = timed.map(|(_, seconds)| seconds).or(rig
                .clip(camera)
                .ok()
                .map(|takes| takes[0].duration() / speed));
            let mut request = Request::new(camera);
            request.blend = blend;
            sequence = sequence.with_shot(
                request,
                seconds.ok_or_else(|| {
                    shots.error(format!("`{camera}` needs a time, as in `{camera}: 2`"))
                })?,
            );
        }
        sequence.blend_out = object.number("blend_out")?.map(Blend::new);
        sequence.resume = match (
            object.get("face"),
            object.choice("resume", &["last_shot", "before"])?,
        ) {
            (Some(face), _) => Resume::Preferred(self.angles_toward(object, face)?),
            (None, "before") => Resume::Before,
            _ => Resume::LastShot,
        };
        said(rig.add_sequence(&object.name, sequence))
    }

    /// From an object to the one that its property names.
    fn angles_toward(
        &self,
        object: &Object,
        property: &Property,
    ) -> Result<camera_core::Angles, String> {
        Ok(Horizon::default()
            .angles_toward(self.named_by(property, None)?.pose().position - object.pose().position))
    }
}
