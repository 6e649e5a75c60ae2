//! Checks what is authored or asked for against the rig, before anything acts on it.

use camera_core::glam::Quat;
use camera_core::{Blend, Error, Pose, Request, Setting};

use super::Rig;
use crate::authored::{Driven, Override, Resume, Sequence, Strength, Trigger, Volume, Zone};

/// Seconds. Anything over an hour is taken for a mistake.
const LONGEST_TIME: f32 = 3600.0;

impl Rig {
    pub(crate) fn check_request(&self, request: &Request) -> Result<(), Error> {
        self.camera(request.camera)?;
        self.check_arguments(request)
    }

    /// A zone or a sequence may also name a camera that a level is expected to bring.
    fn check_authored_request(&self, request: &Request) -> Result<(), Error> {
        if !self.expects_camera(request.camera) {
            self.camera(request.camera)?;
        }
        self.check_arguments(request)
    }

    fn check_arguments(&self, request: &Request) -> Result<(), Error> {
        if let Some(clip) = request.clip {
            self.clip(clip)?;
        }
        if let Some(phase) = request.phase {
            check_fraction("phase", phase)?;
        }
        if request.anchor.is_some_and(|anchor| !anchor.is_valid()) {
            return Err(Error::invalid(
                "anchor",
                "must have a finite position and a unit rotation",
            ));
        }
        let is_finite = |point| Pose::new(point, Quat::IDENTITY).is_valid();
        if !request.target_point.is_none_or(is_finite) {
            return Err(Error::invalid("target_point", "must be finite"));
        }
        request.blend.as_ref().map_or(Ok(()), check_blend)
    }

    pub(crate) fn check_override(&self, change: &Override) -> Result<(), Error> {
        let camera = self.camera(change.camera)?;
        let declared = camera.settings().declaration(change.setting)?;
        declared.check(&change.value)?;
        if camera.inputs().is_some() && declared.name() == "cameras" {
            let cause = "can't be overridden; request another camera with the other list";
            return Err(Error::invalid("cameras", cause));
        }
        check_fraction("weight", change.weight)?;
        check_time("ease_in", change.ease_in)?;
        check_time("ease_out", change.ease_out)
    }

    pub(super) fn check_sequence(&self, sequence: &Sequence) -> Result<(), Error> {
        if sequence.shots.is_empty() {
            return Err(Error::invalid("shots", "must not be empty"));
        }
        if let Resume::Preferred(angles) = sequence.resume
            && !angles.is_finite()
        {
            return Err(Error::invalid("resume", "must have finite angles"));
        }
        for (request, seconds) in &sequence.shots {
            self.check_authored_request(request)?;
            check_time("shots", *seconds)?;
        }
        sequence.blend_out.as_ref().map_or(Ok(()), check_blend)
    }

    pub(super) fn check_zone(&self, zone: &Zone) -> Result<(), Error> {
        if let Trigger::Timer { after, every } = zone.trigger {
            check_time("after", after)?;
            check_time("every", every)?;
        }
        check_shapes(zone)?;
        if let Some(seconds) = zone.duration {
            check_time("duration", seconds)?;
        }
        if let Some(request) = &zone.request {
            self.check_authored_request(request)?;
        }
        for change in &zone.overrides {
            self.check_override(change)?;
        }
        if let Some(shake) = zone.shake {
            self.shake(shake)?;
        }
        if let Some(sequence) = zone.sequence {
            self.sequences.get(sequence)?;
        }
        Ok(())
    }
}

/// Depth and confinement both need a volume that has an inside.
fn check_shapes(zone: &Zone) -> Result<(), Error> {
    if let Strength::Depth(metres) = zone.strength {
        let is_positive = metres > 0.0 && metres.is_finite();
        let has_inside = zone.volume().is_some_and(Volume::is_convex);
        if !is_positive || !has_inside {
            let cause = "must be positive, in a zone that is a box, a sphere or convex";
            return Err(Error::invalid("depth", cause));
        }
    }
    if let Some(confinement) = &zone.confinement
        && !confinement.is_convex()
    {
        return Err(Error::invalid(
            "confine",
            "needs a box, a sphere or a convex volume",
        ));
    }
    Ok(())
}

pub(super) fn check_driven(setting: &Setting, driven: &Driven) -> Result<(), Error> {
    let default = setting.default_value();
    if default.number().is_none() {
        let cause = format!(
            "can't be driven: it is {}, and only a number can be",
            default.kind()
        );
        return Err(Error::invalid(setting.name(), cause));
    }
    if driven.by.is_empty() {
        return Err(Error::invalid("by", "must be the name of a value"));
    }
    // A curve never overshoots its keys, so it is in range if they are.
    for key in driven.curve.keys() {
        setting.check(&key.y.into())?;
    }
    check_time("lag", driven.lag)
}

pub(super) fn check_blend(blend: &Blend) -> Result<(), Error> {
    check_time("time", blend.time)
}

fn check_time(name: &str, seconds: f32) -> Result<(), Error> {
    if (0.0..=LONGEST_TIME).contains(&seconds) {
        return Ok(());
    }
    let cause = format!("must be from 0 to {LONGEST_TIME} s, not {seconds}");
    Err(Error::invalid(name, cause))
}

fn check_fraction(name: &str, fraction: f32) -> Result<(), Error> {
    if (0.0..=1.0).contains(&fraction) {
        return Ok(());
    }
    Err(Error::invalid(
        name,
        format!("must be from 0 to 1, not {fraction}"),
    ))
}
