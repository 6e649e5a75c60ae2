//! An object whose `cam` is `sequence`.

use camera_blend::{Resume, Rig, Sequence};
use camera_core::{Blend, Request, Value};

use super::error::MarkupError;
use super::keys::allow_only;
use super::lookup::Objects;
use crate::level::object::Object;
use crate::rig_file::format::RESUMES;

/// `cam.shots` is a list such as `Wide: 2, Close: 1.5, Crane`.
pub(super) fn add_sequence(
    object: &Object,
    objects: Objects,
    rig: &mut Rig,
) -> Result<(), MarkupError> {
    allow_only(object, &["shots", "blend", "blend_out", "resume", "face"])?;
    let shots = object.get("shots").ok_or("needs `cam.shots`")?;
    let blend = object.number("blend")?.map(Blend::new);

    let mut sequence = Sequence::default();
    for text in shots.text()?.split(',').map(str::trim) {
        if text.is_empty() {
            continue;
        }
        let shot = ListedShot::parse(text);
        let duration = shot.duration(rig).map_err(|cause| shots.error(cause))?;
        let mut request = Request::new(shot.camera);
        request.blend = blend;
        sequence = sequence.with_shot(request, duration);
    }

    sequence.blend_out = object.number("blend_out")?.map(Blend::new);
    let resume = object.choice("resume", &RESUMES)?;
    sequence.resume = match objects.facing_of(object)? {
        Some(angles) => Resume::Preferred(angles),
        None => resume.unwrap_or(Resume::LastShot),
    };
    rig.add_sequence(&object.name, sequence)?;
    Ok(())
}

/// One item of `cam.shots`.
struct ListedShot<'a> {
    camera: &'a str,
    seconds: Option<f32>,
}

impl<'a> ListedShot<'a> {
    /// A colon that isn't followed by a number is part of the camera's name.
    fn parse(text: &'a str) -> Self {
        if let Some((camera, seconds)) = text.rsplit_once(':')
            && let Ok(seconds) = seconds.trim().parse()
        {
            return Self {
                camera: camera.trim(),
                seconds: Some(seconds),
            };
        }
        Self {
            camera: text,
            seconds: None,
        }
    }

    /// Seconds. A shot with no time lasts as long as its camera takes to play its clip.
    fn duration(&self, rig: &Rig) -> Result<f32, MarkupError> {
        let name = self.camera;
        let camera = rig.camera(name)?;
        if let Some(seconds) = self.seconds {
            return Ok(seconds);
        }
        let Ok(takes) = rig.clip(name) else {
            return Err(format!("`{name}` needs a time, as in `{name}: 2`").into());
        };
        let speed = match camera.settings().get("speed") {
            Ok(Value::Number(speed)) => *speed,
            _ => 1.0,
        };
        Ok(takes[0].duration() / speed)
    }
}
