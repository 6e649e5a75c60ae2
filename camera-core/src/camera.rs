use glam::{Quat, Vec3};

use crate::math::in_range;
use crate::parts::Memory;
use crate::{Angles, Context, Lens, Pose};

/// A camera behaviour. Stock cameras use nothing that a game's own can't.
///
/// Only [`update`](Self::update) is required. The type must be `Clone`, so that a manager can be saved and rewound.
/// An instance is reused from one activation to the next.
pub trait GameCamera: CloneCamera + Send + Sync {
    /// The camera is about to contribute, and [`update`](Self::update) follows in the same frame. It should be settled
    /// at once, as if it had been running all along. `from` is the view that it takes over, if there was one.
    fn activate(&mut self, cx: &Context, from: Option<&Handover>) {
        let _ = (cx, from);
    }

    /// Proposes this frame's shot. It is called once a frame while the camera contributes.
    fn update(&mut self, cx: &mut Context) -> Shot;

    /// Where the eye would be just after taking over `from`, if turned to `angles`. A camera that the player
    /// steers answers this to get [`Handover::angles`] that hold the screen's centre.
    fn eye_at(&self, cx: &Context, from: &Shot, angles: Angles) -> Option<Vec3> {
        let _ = (cx, from, angles);
        None
    }

    /// The subject was teleported. A camera that travels with it should move its state to match.
    fn warp(&mut self, warp: &Warp) {
        let _ = warp;
    }

    /// The game has moved its origin: add `offset` to every stored position.
    fn shift_origin(&mut self, offset: Vec3) {
        let _ = offset;
    }

    /// Whether [`observe`](Self::observe) should be called. It is asked once, when the camera is added.
    fn observes(&self) -> bool {
        false
    }

    /// Sees a frame in which the camera doesn't contribute, with the player as its subject.
    fn observe(&mut self, cx: &Context) {
        let _ = cx;
    }

    /// Writes what a save game should keep, such as a zoom that the player chose.
    fn save(&self, memory: &mut Memory) {
        let _ = memory;
    }

    /// Takes back what [`save`](Self::save) wrote. It is called on a new instance when a game is loaded. If the camera
    /// was on screen, it is called again between [`activate`](Self::activate) and its first update.
    fn restore(&mut self, memory: &Memory) {
        let _ = memory;
    }
}

/// Lets a boxed [`GameCamera`] be cloned. Deriving `Clone` provides it.
pub trait CloneCamera {
    /// A copy with the same state.
    fn clone_camera(&self) -> Box<dyn GameCamera>;
}

impl<T: GameCamera + Clone + 'static> CloneCamera for T {
    fn clone_camera(&self) -> Box<dyn GameCamera> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn GameCamera> {
    fn clone(&self) -> Self {
        (**self).clone_camera()
    }
}

/// Whether the guard keeps a shot out of walls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum GuardPolicy {
    /// It does.
    #[default]
    Guarded,
    /// It leaves the shot alone, and every blend to or from it.
    Unguarded,
}

/// The view that a camera proposes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Shot {
    /// The eye.
    pub pose: Pose,
    /// The lens.
    pub lens: Lens,
    /// The point that it is arranged around, usually on the subject. Blends between two shots that have one orbit.
    pub pivot: Option<Vec3>,
    /// The point on its centre line that matters. Without it, that is the first thing seen past the subject.
    pub aim_point: Option<Vec3>,
    /// Whether the guard keeps it out of walls.
    pub guard: GuardPolicy,
    /// The camera itself jumped in this frame.
    pub cut: bool,
    /// The id of the thing that holds the eye short of where the camera wants it.
    pub obstacle: Option<u64>,
    /// The camera has chosen to look over the left shoulder, or the right. `aim` takes that side from it.
    pub left_shoulder: Option<bool>,
    /// Its clip has played to the end.
    pub finished: bool,
    /// It shows the past: this many seconds of game time before it was activated.
    pub seconds_ago: Option<f32>,
}

impl Shot {
    /// A guarded shot with no pivot or aim point.
    pub fn new(pose: Pose, lens: Lens) -> Self {
        Self {
            pose,
            lens,
            ..Self::default()
        }
    }

    /// With a pivot.
    #[must_use]
    pub fn with_pivot(self, pivot: Vec3) -> Self {
        Self {
            pivot: Some(pivot),
            ..self
        }
    }

    /// With an aim point.
    #[must_use]
    pub fn with_aim_point(self, aim_point: Vec3) -> Self {
        Self {
            aim_point: Some(aim_point),
            ..self
        }
    }

    /// With the thing that is in its way, if any.
    #[must_use]
    pub fn with_obstacle(self, obstacle: Option<u64>) -> Self {
        Self { obstacle, ..self }
    }

    /// Opting out of the guard.
    #[must_use]
    pub fn unguarded(self) -> Self {
        Self {
            guard: GuardPolicy::Unguarded,
            ..self
        }
    }

    /// Whether it can be drawn from.
    pub fn is_valid(&self) -> bool {
        self.pose.is_valid()
            && self.lens.is_valid()
            && self.pivot.is_none_or(in_range)
            && self.aim_point.is_none_or(in_range)
    }
}

/// The view that a camera takes over.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Handover {
    /// The outgoing view in this frame, blends included.
    pub shot: Shot,
    /// The point at the centre of its screen.
    pub aim_point: Vec3,
    /// The angles from which the new camera has that point at its centre too, going by [`GameCamera::eye_at`]; the
    /// outgoing view's angles if it gives no answer. They include this frame's steering.
    pub angles: Angles,
    /// The player was steering the outgoing view, so its pitch is the player's choice.
    pub steered: bool,
    /// The new camera has been asked for with a cut, so it needn't start near the outgoing view.
    pub is_cut: bool,
}

impl Handover {
    /// A handover with these fields.
    pub fn new(shot: Shot, aim_point: Vec3, angles: Angles) -> Self {
        Self {
            shot,
            aim_point,
            angles,
            steered: false,
            is_cut: false,
        }
    }
}

/// The rigid move that a teleport made.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Warp {
    /// Where the subject was.
    pub from: Vec3,
    /// Where that place went.
    pub to: Vec3,
    /// Turns the old directions into the new.
    pub rotation: Quat,
    /// Radians to add to a yaw.
    pub yaw: f32,
}

impl Warp {
    /// A warp with these fields.
    pub fn new(from: Vec3, to: Vec3, rotation: Quat, yaw: f32) -> Self {
        Self {
            from,
            to,
            rotation,
            yaw,
        }
    }

    /// Where a point went.
    pub fn point(&self, point: Vec3) -> Vec3 {
        self.to + self.rotation * (point - self.from)
    }
}
