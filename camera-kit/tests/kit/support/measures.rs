//! What tests measure of a [`Play`]: its present view, and the smoothness of its history.

use camera_kit::glam::{Vec2, Vec3};
use camera_kit::{Pose, RenderCamera};

use super::camera_types::ON_BOARD;
use super::guard_check::is_guarded;
use super::play::{HZ, Play};

/// The change of the eye's velocity within a frame, in m/s, that counts as a pop at 60 Hz.
pub const POP: f32 = 15.0;
/// The same for the view's turn rate, in degrees a second.
pub const JOLT: f32 = 120.0;

/// Seconds for which a thin thing, or a surprise, may hide the subject.
pub const A_MOMENT: f32 = 0.25;

/// The fraction of the player's height within which the eye is so near that the player is faded out.
pub const FADED_WITHIN: f32 = 1.0 / 3.0;

/// Times the longest stretch for which something has been true, at [`HZ`].
#[derive(Default)]
pub struct Stretch {
    frames: u16,
    most_frames: u16,
}

impl Stretch {
    pub fn add_frame(&mut self, is_true: bool) {
        self.frames = if is_true { self.frames + 1 } else { 0 };
        self.most_frames = self.most_frames.max(self.frames);
    }

    /// In seconds.
    pub fn longest(&self) -> f32 {
        f32::from(self.most_frames) / HZ
    }
}

/// Times the stretches in which the player isn't [shown](Play::shows_player).
#[derive(Default)]
pub struct Blindness(Stretch);

impl Blindness {
    /// Call it once a frame.
    pub fn watch(&mut self, play: &Play) {
        self.0.add_frame(!play.shows_player());
    }

    /// In seconds.
    pub fn longest(&self) -> f32 {
        self.0.longest()
    }
}

impl Play {
    pub fn eye(&self) -> Vec3 {
        self.view().pose.position
    }

    /// From the player's feet to the eye.
    pub fn offset(&self) -> Vec3 {
        self.eye() - self.player.feet
    }

    /// From the eye to the player's head.
    pub fn distance(&self) -> f32 {
        self.eye().distance(self.player.head_or_default(self.up))
    }

    /// The gameplay view's yaw and pitch, in degrees.
    pub fn degrees(&self) -> Vec2 {
        let angles = self.cameras.angles();
        Vec2::new(angles.yaw.to_degrees(), angles.pitch.to_degrees())
    }

    /// Where a point is on the screen.
    pub fn on_screen(&self, point: impl Into<Vec3>) -> Vec2 {
        self.view()
            .world_to_screen(point)
            .expect("it is behind the eye")
    }

    /// Whether the player's head is in the picture and not occluded. A camera on board can't have
    /// it in the picture, and needs only the clear line to it.
    pub fn sees_player(&self) -> bool {
        let head = self.player.head_or_default(self.up);
        let active = self.cameras.active();
        let on_board = ON_BOARD.iter().any(|camera| active == *camera);
        let in_picture = self.view().frustum().contains(head);
        (in_picture || on_board) && !self.stage.blocked(self.eye(), head)
    }

    /// Whether the player's head, chest or hips are in the picture and not occluded, or else the eye
    /// is so near that the player is faded out. An unguarded view makes no promise about walls.
    pub fn shows_player(&self) -> bool {
        /// Fractions of the player's height.
        const BODY: [f32; 3] = [0.92, 0.7, 0.5];
        let frustum = self.view().frustum();
        let is_seen = |fraction: f32| {
            let point = self.player.feet + self.up * (fraction * self.player.height);
            let is_occluded = is_guarded(&self.cameras) && self.stage.blocked(self.eye(), point);
            frustum.contains(point) && !is_occluded
        };
        let is_faded = self.distance() < FADED_WITHIN * self.player.height;
        is_faded || self.sees_player() || BODY.into_iter().any(is_seen)
    }

    /// The view's fastest turn, in degrees a second, cuts aside.
    pub fn fastest_turn(&self) -> f32 {
        let steps = self.history.array_windows();
        let turns = steps.filter(|[_, (_, after)]| !after.cut);
        turns
            .map(|[(_, before), (dt, after)]| degrees_between(&before.pose, &after.pose) / dt)
            .fold(0.0, f32::max)
    }

    pub fn views(&self) -> impl Iterator<Item = RenderCamera> {
        self.history.iter().map(|(_, view)| *view)
    }

    /// Cuts after the first frame in the history.
    pub fn cuts(&self) -> usize {
        self.views().skip(1).filter(|view| view.cut).count()
    }

    /// The largest change in the eye's velocity from one frame to the next, in m/s, cuts aside.
    pub fn worst_pop(&self) -> f32 {
        self.worst_change_of_rate(|view| view.pose.position)
    }

    /// The same for the view's turn rate, in degrees a second.
    pub fn worst_jolt(&self) -> f32 {
        let of_forward = self.worst_change_of_rate(|view| view.pose.forward());
        let of_right = self.worst_change_of_rate(|view| view.pose.right());
        of_forward.max(of_right).to_degrees()
    }

    /// The horizon's greatest tilt, in degrees.
    pub fn worst_roll(&self) -> f32 {
        self.views()
            .map(|view| view.pose.right().dot(self.up).asin().abs().to_degrees())
            .fold(0.0, f32::max)
    }

    fn worst_change_of_rate(&self, vector_of: impl Fn(&RenderCamera) -> Vec3) -> f32 {
        assert!(self.history.len() > 2, "too few frames to judge");
        let mut worst = 0.0f32;
        for [(_, first), (second_dt, second), (third_dt, third)] in self.history.array_windows() {
            if second.cut || third.cut {
                continue;
            }
            let rate_before = (vector_of(second) - vector_of(first)) / second_dt;
            let rate_after = (vector_of(third) - vector_of(second)) / third_dt;
            worst = worst.max(rate_after.distance(rate_before));
        }
        worst
    }
}

/// Degrees between two orientations.
///
/// Unit vectors an angle θ apart are a chord of 2 sin(θ / 2) apart. Unlike the arc cosine of their
/// dot product, that stays precise for small angles.
pub fn degrees_between(a: &Pose, b: &Pose) -> f32 {
    let forward_chord = a.forward().distance(b.forward());
    let right_chord = a.right().distance(b.right());
    let chord = forward_chord.max(right_chord);
    2.0 * (chord / 2.0).min(1.0).asin().to_degrees()
}
