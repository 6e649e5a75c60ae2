use glam::{BVec3, Quat, Vec2, Vec3};

use crate::{AngleLimits, Angles, Context, Horizon, Lens, Pose, Shot};

/// A shot in the making. Each [`Part`](crate::parts::Part) edits it in turn, and it starts afresh in every
/// frame.
///
/// The fields are in the order of the stages that mostly write them. Angles are in radians.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Draft {
    /// The point that is filmed. It starts as the subject's core.
    pub target: Vec3,
    /// From there to where damping has left the camera's idea of it.
    pub damping: Vec3,
    /// How much of `target` is an offset that turns with the view. Parts that follow the target's
    /// movement leave it out, or turning would feed back on itself.
    pub turning_offset: Vec3,
    /// The level's axes along which a part holds the target, so that [`damp`](Self::damp) leaves
    /// them alone.
    pub locked_axes: BVec3,
    /// The target is on or beside the subject, and travels with it. If not, it is a place in the
    /// level.
    pub follows_subject: bool,
    /// The fraction of the subject's height at which the target is; 0 if it doesn't go by that.
    pub height_fraction: f32,
    /// The subject's height in metres, damped if a part damps it.
    pub subject_height: f32,
    /// How fast the damped target climbs, in metres a second.
    pub climb_rate: f32,

    /// The angles that the eye is placed by. Unlike the rest they last from frame to frame, and
    /// start as those of the view that is taken over. Change them with [`face`](Self::face) and
    /// [`turn`](Self::turn).
    pub angles: Angles,
    /// Added to those for this frame only.
    pub lean: Angles,
    /// How fast they turn, in radians a second, for parts that look ahead.
    pub turn_rate: Angles,
    /// Radians by which the player can still pitch them down. Looking ahead stops there.
    pub room_to_pitch_down: f32,
    /// The same, upward.
    pub room_to_pitch_up: f32,
    /// The player is turning them too fast for anything to ease after them.
    pub is_flicked: bool,
    /// What the game and the designer allow them to be.
    pub limits: AngleLimits,
    /// The pitch that they return to.
    pub rest_pitch: f32,
    /// A part has chosen them, so a body that has angles of its own gives those up.
    pub has_heading: bool,

    /// Scales the distance that the body keeps.
    pub distance_scale: f32,
    /// Metres added to that distance.
    pub extra_distance: f32,
    /// Metres that the distance is at least.
    pub least_distance: f32,
    /// Moves the eye from where the arm would have it: right, up and back.
    pub eye_offset: Vec3,
    /// The arm that the eye is on, if it is on one.
    pub arm: Option<ArmLayout>,
    /// Where the eye is on its rail, if it is on one.
    pub rail: Option<RailPosition>,
    /// The body has put the target at its place on screen, so there is no need to turn for that.
    pub is_composed: bool,
    /// A dead zone for the composer, where that is wider than its own.
    pub least_dead_zone: Vec2,

    /// The fraction of the arm that walls leave in use.
    pub boom_fraction: f32,
    /// The way to turn to find more room, from -1 to 1 on each axis.
    pub toward_room: Angles,
    /// A wall holds the eye back.
    pub against_wall: bool,

    /// How far confinement has moved the eye.
    pub confined_by: Vec3,
    /// Turns the finished picture about its centre line, anticlockwise as seen from behind.
    pub roll: f32,
    /// The result. Its rotation follows the angles until the aim stage.
    pub shot: Shot,
    /// The lens as it would be drawn if no part changed it. The context's `screen_lens` has the
    /// last frame's changes in it.
    pub plain_lens: Lens,
    /// What the last frame came to, for a part that needs the result of a later one.
    pub last: LastDraft,
}

/// Where an arm puts the eye if nothing is in the way.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ArmLayout {
    /// Where it starts.
    pub start: Vec3,
    /// From there to its elbow, in the view's space: +X is right, +Y up and +Z back.
    pub shoulder: Vec3,
    /// From the elbow to the eye, likewise.
    pub offset: Vec3,
}

impl ArmLayout {
    /// An arm with no elbow.
    #[inline]
    pub fn new(start: Vec3, offset: Vec3) -> Self {
        Self {
            start,
            shoulder: Vec3::ZERO,
            offset,
        }
    }
}

/// How far the eye has come along a rail.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RailPosition {
    /// From 0 at the start to 1 at the end.
    pub fraction: f32,
    /// The unit direction in which the rail runs there.
    pub direction: Vec3,
}

impl RailPosition {
    /// A position from its fields.
    pub fn new(fraction: f32, direction: Vec3) -> Self {
        Self {
            fraction,
            direction,
        }
    }
}

/// What a [`Draft`] came to in the last frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LastDraft {
    /// Its angles.
    pub angles: Angles,
    /// Metres of arm if nothing were in the way; 0 with no arm, and in the first frame.
    pub arm_length: f32,
    /// The fraction of that which was in use.
    pub boom_fraction: f32,
    /// The way to turn to find more room.
    pub toward_room: Angles,
    /// A wall held the eye back.
    pub against_wall: bool,
    /// How far confinement moved the eye.
    pub confined_by: Vec3,
}

impl Default for LastDraft {
    fn default() -> Self {
        Self {
            angles: Angles::default(),
            arm_length: 0.0,
            boom_fraction: 1.0,
            toward_room: Angles::default(),
            against_wall: false,
            confined_by: Vec3::ZERO,
        }
    }
}

impl Draft {
    /// A draft that no part has edited yet: the eye is at the subject's core. Make one to test a
    /// part alone.
    #[inline]
    pub fn new(cx: &Context, last: LastDraft) -> Self {
        let core = cx.subject.core(cx.horizon.up());
        Self {
            target: core,
            damping: Vec3::ZERO,
            turning_offset: Vec3::ZERO,
            locked_axes: BVec3::FALSE,
            follows_subject: true,
            height_fraction: 0.0,
            subject_height: cx.subject.height,
            climb_rate: 0.0,
            angles: last.angles,
            lean: Angles::default(),
            turn_rate: Angles::default(),
            room_to_pitch_down: f32::INFINITY,
            room_to_pitch_up: f32::INFINITY,
            is_flicked: false,
            limits: AngleLimits::default(),
            rest_pitch: 0.0,
            has_heading: false,
            distance_scale: 1.0,
            extra_distance: 0.0,
            least_distance: 0.0,
            eye_offset: Vec3::ZERO,
            arm: None,
            rail: None,
            is_composed: false,
            least_dead_zone: Vec2::ZERO,
            boom_fraction: 1.0,
            toward_room: Angles::default(),
            against_wall: false,
            confined_by: Vec3::ZERO,
            roll: 0.0,
            shot: Shot::new(Pose::new(core, Quat::IDENTITY), cx.lens),
            plain_lens: cx.screen_lens,
            last,
        }
    }

    /// The target as damping has it.
    #[inline]
    pub fn damped_target(&self) -> Vec3 {
        self.target + self.damping
    }

    /// Adds to the damping, except along axes that are locked.
    #[inline]
    pub fn damp(&mut self, offset: Vec3) {
        self.damping += self.unlocked(offset);
    }

    /// `vector`, without what it has along axes that are locked.
    #[inline]
    pub fn unlocked(&self, vector: Vec3) -> Vec3 {
        Vec3::select(self.locked_axes, Vec3::ZERO, vector)
    }

    /// Films another point, which isn't damped or locked, and doesn't go by the subject's height.
    pub fn retarget(&mut self, point: Vec3) {
        self.target = point;
        self.damping = Vec3::ZERO;
        self.turning_offset = Vec3::ZERO;
        self.locked_axes = BVec3::FALSE;
        self.height_fraction = 0.0;
    }

    /// Sets the angles, whatever the limits.
    #[inline]
    pub fn face(&mut self, angles: Angles) {
        self.angles = angles;
        self.has_heading = true;
    }

    /// Turns the angles, as far as the limits allow.
    #[inline]
    pub fn turn(&mut self, by: Angles) {
        self.angles = self.limits.clamp(self.angles + by);
    }

    /// The angles with this frame's lean.
    #[inline]
    pub fn view_angles(&self) -> Angles {
        self.angles + self.lean
    }

    /// The distance for a body to keep, if its own setting is `distance`.
    #[inline]
    pub fn distance(&self, distance: f32) -> f32 {
        (distance * self.distance_scale + self.extra_distance).max(self.least_distance)
    }

    /// Puts the eye at the end of an arm, looking along the angles. Call it again after changing
    /// either.
    #[inline]
    pub fn put_on_arm(&mut self, horizon: &Horizon, arm: ArmLayout) {
        let rotation = horizon.rotation(self.view_angles());
        self.shot.pose = Pose::new(arm.start + rotation * (arm.shoulder + arm.offset), rotation);
        self.arm = Some(arm);
    }

    /// Puts the eye at a pose. It keeps the angles in place of the pose's own, if a part has chosen
    /// them.
    pub fn put_at(&mut self, pose: Pose) {
        self.shot.pose.position = pose.position;
        if !self.has_heading {
            self.shot.pose.rotation = pose.rotation;
        }
    }

    pub(super) fn outcome(&self) -> LastDraft {
        LastDraft {
            angles: self.angles,
            arm_length: self.arm.map_or(0.0, |arm| arm.offset.length()),
            boom_fraction: self.boom_fraction,
            toward_room: self.toward_room,
            against_wall: self.against_wall,
            confined_by: self.confined_by,
        }
    }
}
