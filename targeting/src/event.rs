/// Something that happened in one frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TargetEvent {
    /// This candidate came into the volume.
    Entered(u64),
    /// It left the volume, or the game's list.
    Exited(u64),
    /// It took the lock.
    Locked(u64),
    /// It lost the lock.
    Released(u64),
}
