//! The parts of a level that are animated.

use std::ops::Range;

use camera_core::{Clip, Lens, Pose};

/// A mesh that the level's animation moves or turns, such as a door or a lift. It is taken to be rigid.
#[derive(Clone, Debug)]
pub struct Mover {
    pub(super) name: String,
    pub(super) triangles: Range<usize>,
    pub(super) motion: Clip,
    /// Its node's pose in the level's triangles.
    pub(super) rest: Pose,
}

/// Metres, and as many radians. Ends of a motion that are this near make it a loop.
const SAME_POSE: f32 = 0.01;
/// Seconds for which a motion that isn't a loop waits at each end.
const PAUSE: f32 = 1.0;

impl Mover {
    /// Its node's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Which of the level's [triangles](crate::Level::triangles) it is. Those have it at rest.
    pub fn triangles(&self) -> Range<usize> {
        self.triangles.clone()
    }

    /// Seconds after which it repeats. A motion that ends where it began goes round and round. Any other waits a
    /// second, goes back, and waits again.
    pub fn period(&self) -> f32 {
        let duration = self.motion.duration();
        if self.is_loop() {
            duration
        } else {
            2.0 * (duration + PAUSE)
        }
    }

    /// What takes its triangles from rest to where they are at some time.
    pub fn displacement(&self, seconds: f32) -> Pose {
        let period = self.period();
        let mut time = seconds.rem_euclid(period);
        if !self.is_loop() {
            time = time
                .min(period - PAUSE - time)
                .clamp(0.0, self.motion.duration());
        }
        let pose = self.pose_at(time);
        let turn = (pose.rotation * self.rest.rotation.conjugate()).normalize();
        Pose::new(pose.position - turn * self.rest.position, turn)
    }

    fn is_loop(&self) -> bool {
        let [first, last] = [0.0, self.motion.duration()].map(|time| self.pose_at(time));
        first.position.distance(last.position) < SAME_POSE
            && first.rotation.angle_between(last.rotation) < SAME_POSE
    }

    fn pose_at(&self, time: f32) -> Pose {
        self.motion.sample(time, Lens::default()).pose
    }
}
