use camera_core::glam::Vec3;
use camera_core::{Name, Request};

/// The target that is locked, as it is in this frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lock {
    /// The candidate's id.
    pub id: u64,
    /// Which of its lock points; 0 if it has none.
    pub point: usize,
    /// The beam's near end: the character.
    pub from: Vec3,
    /// The beam's far end: the lock point.
    pub to: Vec3,
    /// The target's metres a second.
    pub velocity: Vec3,
    /// Whether it is in sight. A lock outlasts that by the grace time.
    pub in_sight: bool,
}

impl Lock {
    /// A request for a camera, such as `lock_on`, to film the lock point. Make it in every frame. The view blends
    /// when the lock moves to another target or another point.
    pub fn request(&self, camera: impl Into<Name>) -> Request {
        Request::new(camera)
            .with_target(self.id)
            .with_target_point(self.to)
            .with_take(self.point as u32)
    }

    /// The level direction for the character to face; `None` if the target is straight above or below.
    pub fn facing(&self, up: impl Into<Vec3>) -> Option<Vec3> {
        /// Metres. A shorter level offset has no reliable direction.
        const SHORTEST: f32 = 1e-3;
        let up = up.into().normalize_or(Vec3::Y);
        let level = (self.to - self.from).reject_from_normalized(up);
        (level.length() > SHORTEST).then(|| level.normalize())
    }

    /// The direction of a shot from `muzzle` at where the target is now. It is zero if they are in one place.
    pub fn shot_direction(&self, muzzle: impl Into<Vec3>) -> Vec3 {
        (self.to - muzzle.into()).normalize_or_zero()
    }

    /// The direction in which a shot at `speed` metres a second meets the target, if that keeps its velocity. If no
    /// shot can, it is toward where the target is now.
    pub fn led_shot_direction(&self, muzzle: impl Into<Vec3>, speed: f32) -> Vec3 {
        let span = self.to - muzzle.into();
        let seconds = time_to_intercept(span, self.velocity, speed);
        let lead = if seconds > 0.0 && seconds.is_finite() && speed > 0.0 {
            self.velocity * seconds
        } else {
            Vec3::ZERO
        };
        (span + lead).normalize_or_zero()
    }
}

/// Seconds until a shot at `speed` meets a target that is `span` away and moves at `velocity`. If they never meet, it
/// is negative or not finite.
///
/// They meet when `|span + velocity t| = speed t`. With `receding = span · velocity` and
/// `advantage = speed² - |velocity|²`, squaring gives `advantage t² - 2 receding t - |span|² = 0`, whose first
/// positive root is
///
/// ```text
/// t = |span|² / (sqrt(receding² + advantage |span|²) - receding)
/// ```
///
/// The usual form of the root divides by `advantage`. This one holds up when the shot and the target are equally fast.
fn time_to_intercept(span: Vec3, velocity: Vec3, speed: f32) -> f32 {
    let receding = span.dot(velocity);
    let advantage = speed * speed - velocity.length_squared();
    let discriminant = receding * receding + advantage * span.length_squared();
    span.length_squared() / (discriminant.sqrt() - receding)
}
