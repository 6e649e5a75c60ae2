use camera_core::glam::Vec3;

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
    /// The level direction for the character to face; `None` if the target is straight above or below.
    pub fn facing(&self, up: impl Into<Vec3>) -> Option<Vec3> {
        let level = (self.to - self.from).reject_from_normalized(up.into().normalize_or(Vec3::Y));
        (level.length() > 1e-3).then(|| level.normalize())
    }

    /// The direction of a shot from `muzzle` at where the target is now. It is zero if they are in one place.
    pub fn shot_direction(&self, muzzle: impl Into<Vec3>) -> Vec3 {
        (self.to - muzzle.into()).normalize_or_zero()
    }

    /// The direction in which a shot at `speed` metres a second meets the target, if that keeps its velocity. If no
    /// shot can, it is toward where the target is now.
    pub fn led_shot_direction(&self, muzzle: impl Into<Vec3>, speed: f32) -> Vec3 {
        let span = self.to - muzzle.into();
        let receding = span.dot(self.velocity);
        let root = (receding * receding
            + (speed * speed - self.velocity.length_squared()) * span.length_squared())
        .sqrt();
        // This form of the quadratic's root holds up when the shot and the target are equally fast.
        let seconds = span.length_squared() / (root - receding);
        let lead = if seconds > 0.0 && seconds.is_finite() && speed > 0.0 {
            self.velocity * seconds
        } else {
            Vec3::ZERO
        };
        (span + lead).normalize_or_zero()
    }
}
