/// Something that a camera type can do, which others need to know. Nothing goes by a type's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ability {
    /// The player owns its angles. It takes over the aim of the view before it, and zones confine
    /// it. A [`GameCamera`](crate::GameCamera) that answers `eye_at` is taken to be steered too.
    Steered,
    /// It frames the request's target as well as its subject.
    FilmsTwo,
    /// Its whole view is an authored clip.
    PlaysClip,
    /// It needs a rail or a clip to show anything of its own.
    NeedsAuthoredData,
    /// It turns to `preferred_yaw` and `preferred_pitch`, by `preferred_weight`.
    TurnsToPreferredAngle,
    /// The centre of its screen is a reticle, so whatever is there is held as it comes and goes.
    Aims,
    /// It has nothing to show until there is a subject, though its shots have no pivot.
    NeedsSubject,
    /// The player turns it left and right, though it isn't [`Steered`](Self::Steered).
    TakesYaw,
    /// The player can turn it away from its own angles for a while.
    LooksAround,
    /// It is made from the shots of the rig's cameras that its
    /// [`InputSettings`](crate::parts::InputSettings) name, and finds them in
    /// [`Context::inputs`](crate::Context::inputs).
    UsesCameras,
    /// Zones confine it, though it isn't [`Steered`](Self::Steered).
    Confined,
}

/// A set of abilities.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Abilities(u32);

impl Abilities {
    pub(crate) fn with(self, ability: Ability) -> Self {
        Self(self.0 | Self::bit(ability))
    }

    pub(crate) fn has(self, ability: Ability) -> bool {
        self.0 & Self::bit(ability) != 0
    }

    fn bit(ability: Ability) -> u32 {
        1 << ability as u32
    }
}
