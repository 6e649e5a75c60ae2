use camera_core::glam::Vec3;

/// Something that can be locked on to, as it is in this frame. One that is dead or gone is simply left out.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Candidate<'a> {
    /// The game's own id. Lines of sight ignore whatever has this id in the world.
    pub id: u64,
    /// Its middle. One that isn't finite is left out.
    pub position: Vec3,
    /// Metres a second, for leading shots.
    pub velocity: Vec3,
    /// Bits that the game chooses, such as one for enemies and one for switches.
    pub kind: u32,
    /// Any candidate beats all those of a lower priority, whatever their scores.
    pub priority: i32,
    /// The places on a large target that can be locked. With none, it is `position`.
    pub points: &'a [Vec3],
}

/// A place on a candidate that can be locked.
#[derive(Clone, Copy)]
pub(crate) struct LockPoint {
    /// Which of the candidate's points it is.
    pub index: usize,
    pub position: Vec3,
}

impl Candidate<'_> {
    /// A still candidate of kind 1 and priority 0.
    pub fn new(id: u64, position: impl Into<Vec3>) -> Self {
        Self {
            id,
            position: position.into(),
            velocity: Vec3::ZERO,
            kind: 1,
            priority: 0,
            points: &[],
        }
    }

    /// Moving, so that shots can lead it.
    #[must_use]
    pub fn with_velocity(self, velocity: impl Into<Vec3>) -> Self {
        Self {
            velocity: velocity.into(),
            ..self
        }
    }

    /// Its finite lock points. It has none if its own position isn't finite.
    pub(crate) fn lock_points(&self) -> impl Iterator<Item = LockPoint> {
        let points = if self.points.is_empty() {
            std::slice::from_ref(&self.position)
        } else {
            self.points
        };
        points
            .iter()
            .copied()
            .enumerate()
            .map(|(index, position)| LockPoint { index, position })
            .filter(|point| point.position.length().is_finite() && self.position.is_finite())
    }
}
