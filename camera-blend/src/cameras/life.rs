/// Where an instance is in its life.
///
/// ```text
///          start           leave_stack
///   Idle --------> Live ---------------> Spent
///    ^ ^            | |                    |
///    | '--- stop ---' | retire             |
///    '----------------|----- end_frame ----'
///                     v
///                  Retiring -- leave_stack, stop --> Retired <-- retire -- Idle, Spent
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Life {
    /// It waits to be started.
    Idle,
    /// It is in the stack, or is the mask.
    Live,
    /// It has left the stack in this frame. It has had its turn, so it can't start again until the
    /// next.
    Spent,
    /// Its camera has left the rig. It runs on until it has faded out.
    Retiring,
    /// It will never run again, and its place in the pool can be taken.
    Retired,
}

impl Life {
    /// Whether it runs in every frame.
    pub(super) fn is_live(self) -> bool {
        matches!(self, Self::Live | Self::Retiring)
    }

    /// Whether it still stands for a camera of the rig.
    pub(super) fn is_in_rig(self) -> bool {
        !matches!(self, Self::Retiring | Self::Retired)
    }

    pub(super) fn start(&mut self) {
        *self = if self.is_in_rig() {
            Self::Live
        } else {
            Self::Retiring
        };
    }

    /// Stops it after its turn in this frame.
    pub(super) fn leave_stack(&mut self) {
        *self = if self.is_in_rig() {
            Self::Spent
        } else {
            Self::Retired
        };
    }

    /// Stops it before its turn in this frame.
    pub(super) fn stop(&mut self) {
        *self = if self.is_in_rig() {
            Self::Idle
        } else {
            Self::Retired
        };
    }

    pub(super) fn retire(&mut self) {
        *self = if self.is_live() {
            Self::Retiring
        } else {
            Self::Retired
        };
    }

    pub(super) fn end_frame(&mut self) {
        if *self == Self::Spent {
            *self = Self::Idle;
        }
    }
}
