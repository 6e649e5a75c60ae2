use std::sync::Arc;

use camera_core::{Angles, Blend, Error, Name, Request, Tier};

use crate::Rig;
use crate::rig::{check_blend, check_time};

/// Where the player's camera looks after a [`Sequence`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "record", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Resume {
    /// The way that the last shot was heading, at the pitch from before.
    #[default]
    LastShot,
    /// As it did before.
    Before,
    /// At these angles.
    Preferred(Angles),
}

/// A cut-scene: timed shots, one after another.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "record", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Sequence {
    /// Each request and its seconds. Unless it says otherwise, a request is cinematic and is cut to.
    pub shots: Vec<(Request, f32)>,
    /// Where the player's camera looks afterwards.
    pub resume: Resume,
    /// The blend back to the game; the rig's table decides if `None`. Skipping always cuts.
    pub blend_out: Option<Blend>,
}

impl Sequence {
    /// With a further shot that lasts `seconds`.
    #[must_use]
    pub fn with_shot(mut self, request: impl Into<Request>, seconds: f32) -> Self {
        self.shots.push((request.into(), seconds));
        self
    }

    /// With another way to resume.
    #[must_use]
    pub fn with_resume(self, resume: Resume) -> Self {
        Self { resume, ..self }
    }

    pub(crate) fn check(&self, rig: &Rig) -> Result<(), Error> {
        if self.shots.is_empty() {
            return Err(Error::invalid("shots", "must not be empty"));
        }
        if matches!(self.resume, Resume::Preferred(angles) if !angles.is_finite()) {
            return Err(Error::invalid("resume", "must have finite angles"));
        }
        self.shots.iter().try_for_each(|(request, seconds)| {
            crate::requests::check(request, rig).and(check_time("shots", *seconds))
        })?;
        self.blend_out.as_ref().map_or(Ok(()), check_blend)
    }
}

/// A sequence as it plays.
#[derive(Clone, Debug)]
pub(crate) struct Playing {
    pub name: Name,
    pub skipped: bool,
    sequence: Arc<Sequence>,
    /// `None` until its first frame.
    time: Option<f64>,
    before: Angles,
    /// Its shots' takes count up from this, so that each starts afresh.
    first_take: u32,
}

impl Playing {
    /// One that interrupts `last` resumes as that would have.
    pub(crate) fn new(
        name: Name,
        sequence: Arc<Sequence>,
        angles: Angles,
        last: Option<&Self>,
        plays: u32,
    ) -> Self {
        let before = last.map_or(angles, |last| last.before);
        Self {
            name,
            skipped: false,
            sequence,
            time: None,
            before,
            first_take: plays.wrapping_shl(16),
        }
    }

    /// This frame's request; `None` once it is over.
    pub(crate) fn advance(&mut self, dt: f32) -> Option<Request> {
        /// Seconds. Lets a shot of a whole number of frames end on time, though the steps are rounded.
        const ROUNDING: f64 = 1e-5;
        let mut left = *self
            .time
            .insert(self.time.map_or(0.0, |time| time + f64::from(dt)))
            + ROUNDING;
        let index = self.sequence.shots.iter().position(|(_, seconds)| {
            left -= f64::from(*seconds);
            left < 0.0
        });
        let index = index.filter(|_| !self.skipped)?;
        let mut request = self.sequence.shots[index]
            .0
            .with_take(self.first_take.wrapping_add(index as u32));
        (request.tier, request.blend) = (
            request.tier.or(Some(Tier::Cinematic)),
            request.blend.or(Some(Blend::CUT)),
        );
        Some(request)
    }

    /// The angles to resume at and the blend to get there, given the angles of the last shot.
    pub(crate) fn ending(&self, last_shot: Angles) -> (Angles, Option<Blend>) {
        let angles = match self.sequence.resume {
            Resume::LastShot => Angles::new(last_shot.yaw, self.before.pitch),
            Resume::Before => self.before,
            Resume::Preferred(angles) => angles,
        };
        (
            angles,
            if self.skipped {
                Some(Blend::CUT)
            } else {
                self.sequence.blend_out
            },
        )
    }
}
