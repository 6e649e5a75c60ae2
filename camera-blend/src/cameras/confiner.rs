//! Moves a camera's eye to where confining zones want it, with no pop.

use camera_core::Pose;
use camera_core::glam::Vec3;

/// The hardest that it changes speed, in m/s², and its top speed, in m/s.
const MAX_ACCELERATION: f32 = 300.0;
const MAX_SPEED: f32 = 14.0;

/// Follows the confined place exactly, unless that jumps, as it does when the eye's line slips
/// past a corner. Its vectors are in the view's space, so turning doesn't count as moving.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Confiner {
    /// From the camera's own eye to the confined one.
    offset: Vec3,
    velocity: Vec3,
}

impl Confiner {
    /// Puts the eye of `pose` at once where `shift` would take it.
    pub(super) fn snap(&mut self, pose: &mut Pose, shift: Vec3) {
        self.offset = pose.rotation.conjugate() * shift;
        self.velocity = Vec3::ZERO;
        pose.position += shift;
    }

    /// Moves the eye of `pose` toward there.
    pub(super) fn follow(&mut self, pose: &mut Pose, shift: Vec3, dt: f32) {
        if shift == Vec3::ZERO && self.offset == Vec3::ZERO {
            self.velocity = Vec3::ZERO;
            return;
        }
        if dt > f32::EPSILON {
            self.advance(pose.rotation.conjugate() * shift, dt);
        }
        pose.position += pose.rotation * self.offset;
    }

    fn advance(&mut self, goal: Vec3, dt: f32) {
        let gap = goal - self.offset;
        let max_change = MAX_ACCELERATION * dt;
        // Braking at a from a speed v takes a distance v² / 2a.
        let stoppable_speed = (2.0 * MAX_ACCELERATION * gap.length()).sqrt();
        let top_speed = stoppable_speed.min(MAX_SPEED).max(max_change);

        let exact = gap / dt;
        if exact.length() <= top_speed && exact.distance(self.velocity) <= max_change {
            self.velocity = exact;
            self.offset = goal;
            return;
        }
        let change = exact.clamp_length_max(top_speed) - self.velocity;
        self.velocity += change.clamp_length_max(max_change);
        self.offset += self.velocity * dt;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const DT: f32 = 1.0 / 60.0;

    fn eye_after(confiner: &mut Confiner, shift: Vec3) -> Vec3 {
        let mut pose = Pose::default();
        confiner.follow(&mut pose, shift, DT);
        pose.position
    }

    #[test]
    fn a_place_that_moves_gently_is_followed_exactly() {
        let mut confiner = Confiner::default();
        for frame in 0..60u8 {
            let shift = Vec3::Z * f32::from(frame) * 3.0 * DT;
            assert_eq!(eye_after(&mut confiner, shift), shift);
        }
    }

    #[test]
    fn a_place_that_jumps_is_reached_within_the_limit_on_acceleration() {
        let mut confiner = Confiner::default();
        let mut eyes = vec![Vec3::ZERO; 2];
        eyes.extend((0..30).map(|_| eye_after(&mut confiner, Vec3::Z * 3.0)));
        for [first, second, third] in eyes.array_windows() {
            let acceleration = (*first - 2.0 * *second + *third) / (DT * DT);
            assert!(acceleration.length() < MAX_ACCELERATION + 0.1);
        }
        assert_eq!(eyes.last(), Some(&(Vec3::Z * 3.0)));
    }
}
