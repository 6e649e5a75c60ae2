/// Something that each end of a transition has.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ends<T> {
    /// Of the blend of all that is below.
    pub from: T,
    /// Of the camera that is fading up.
    pub to: T,
}

impl<T> Ends<T> {
    pub(super) fn map<U>(self, map: impl Fn(T) -> U) -> Ends<U> {
        Ends {
            from: map(self.from),
            to: map(self.to),
        }
    }

    pub(super) fn zip<U>(self, other: Ends<U>) -> Ends<(T, U)> {
        Ends {
            from: (self.from, other.from),
            to: (self.to, other.to),
        }
    }
}

impl<T> Ends<Option<T>> {
    /// Both ends, if both have one.
    pub(super) fn both(self) -> Option<Ends<T>> {
        Some(Ends {
            from: self.from?,
            to: self.to?,
        })
    }
}
