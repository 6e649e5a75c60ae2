use camera_core::RenderCamera;
use camera_core::glam::{Vec2, Vec3};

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

    /// Its finite lock points, with their indices.
    pub(crate) fn lock_points(&self) -> impl Iterator<Item = (usize, Vec3)> {
        let points = if self.points.is_empty() {
            std::slice::from_ref(&self.position)
        } else {
            self.points
        };
        points
            .iter()
            .copied()
            .enumerate()
            .filter(|(_, point)| point.length().is_finite() && self.position.is_finite())
    }
}

/// The shape of the volume that is attached to the view. Each reaches as far as the setting `range`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Region {
    /// Whatever is on screen.
    #[default]
    Frustum,
    /// Within this many radians of the view's centre line.
    Cone(f32),
    /// A box of this width and height, in metres.
    Box(Vec2),
}

/// What the game tells [`Targeting`](crate::Targeting) about one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Situation<'a> {
    /// Seconds since the last frame.
    pub dt: f32,
    /// The view, without shake.
    pub view: RenderCamera,
    /// Where the character sees and shoots from.
    pub character: Vec3,
    /// The character's id in the world, for lines of sight to ignore.
    pub character_id: Option<u64>,
    /// Everything that could be a target.
    pub candidates: &'a [Candidate<'a>],
    /// Only candidates whose kind has one of these bits count.
    pub kinds: u32,
    /// The look stick. A flick of it switches to the next target that way on screen.
    pub stick: Vec2,
}

impl<'a> Situation<'a> {
    /// With the stick that flicks from one target to the next.
    #[must_use]
    pub fn with_stick(self, stick: impl Into<Vec2>) -> Self {
        Self {
            stick: stick.into(),
            ..self
        }
    }

    /// A frame with the stick at rest, in which every kind counts.
    pub fn new(
        dt: f32,
        view: RenderCamera,
        character: impl Into<Vec3>,
        candidates: &'a [Candidate<'a>],
    ) -> Self {
        Self {
            dt,
            view,
            character: character.into(),
            character_id: None,
            candidates,
            kinds: u32::MAX,
            stick: Vec2::ZERO,
        }
    }

    pub(crate) fn is_valid(&self) -> bool {
        (0.0..=f32::MAX).contains(&self.dt)
            && self.view.pose.is_valid()
            && self.view.lens.is_valid()
            && self.character.length().is_finite()
    }

    /// Radians from the view's centre line.
    pub(crate) fn off_centre(&self, point: Vec3) -> f32 {
        let local = self.view.pose.to_local(point);
        local.truncate().length().atan2(-local.z)
    }

    /// Whether a point is in the region, grown by `margin` metres.
    pub(crate) fn holds(&self, region: Region, range: f32, point: Vec3, margin: f32) -> bool {
        /// Metres behind the character that still count as beside it.
        const BESIDE: f32 = 0.4;
        let local = self.view.pose.to_local(point);
        let (depth, across) = (-local.z, local.truncate().abs() - margin);
        let within = match region {
            Region::Frustum => across.cmple(self.view.lens.half_extents(depth)).all(),
            Region::Cone(half_angle) => {
                (local.truncate().length() - margin).atan2(depth) <= half_angle
            }
            Region::Box(size) => across.cmple(size / 2.0).all(),
        };
        // Someone between the eye and the character is on screen, but is not what the player is facing. That isn't so of a view
        // from afar, which has no facing to speak of.
        const AFAR: f32 = 12.0;
        let (forward, is_near) = (
            self.view.pose.forward(),
            self.view.pose.position.distance(self.character) < AFAR,
        );
        let behind = if is_near && self.view.lens.fov_y() > 0.0 {
            forward.dot(self.character - point)
        } else {
            0.0
        };
        within
            && depth > 0.0
            && behind < BESIDE + margin
            && point.distance(self.character) <= range + margin
    }
}
