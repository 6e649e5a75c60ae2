use crate::Name;

/// Something that happened to a screen's cameras in one frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// This camera is now on top of the stack.
    Activated(Name),
    /// A blend to this camera has begun.
    BlendBegan(Name),
    /// A blend to this camera has reached its full weight.
    BlendEnded(Name),
    /// The gameplay view jumped.
    Cut,
    /// This camera's clip has played to its end.
    ClipFinished(Name),
    /// This zone has come into effect, or has fired again.
    ZoneBegan(Name),
    /// This zone is no longer in effect.
    ZoneEnded(Name),
    /// This sequence has played to its end, or was skipped.
    SequenceEnded(Name),
}
