use camera_core::{Angles, Blend, Request};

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
}
