//! The world as it is at drawing time, for a subject that rides a platform.
//!
//! Under a fixed step the game draws everything part of a step behind its colliders. On a train at
//! 30 m/s that is up to half a metre, and different in every frame.

use camera_core::glam::Vec3;
use camera_core::{Filter, Hit, Overlap, Subject, Sweep, World};

/// The most sweeps that are moved and passed on at once.
const BATCH: usize = 24;
/// A subject's speed along its platform's way counts as at least this fraction of the platform's.
/// One that walks against a conveyor goes nowhere, which says nothing of the step's length.
const LEAST_PACE: f32 = 0.5;

/// From where the subject's platform is drawn to where its colliders are. `velocity` is the
/// subject's, platform included.
///
/// The subject is `to_colliders` behind its own collider. Along the platform's way, that over its
/// velocity is the time by which drawing trails physics.
pub(super) fn platform_lead(subject: &Subject, velocity: Vec3) -> Vec3 {
    let (way, speed) = subject.platform_velocity.normalize_and_length();
    if speed == 0.0 {
        return Vec3::ZERO;
    }
    let pace = (velocity.dot(way) / speed).max(LEAST_PACE);
    way * (subject.to_colliders.dot(way) / pace).max(0.0)
}

/// A world whose colliders are all `lead` further on than they are drawn.
#[derive(Clone, Copy)]
pub(crate) struct DrawnWorld<'a> {
    pub world: &'a dyn World,
    pub lead: Vec3,
}

impl DrawnWorld<'_> {
    /// The world to ask.
    #[inline]
    pub(crate) fn get(&self) -> &dyn World {
        if self.lead == Vec3::ZERO {
            self.world
        } else {
            self
        }
    }

    fn moved(&self, mut sweep: Sweep) -> Sweep {
        sweep.origin += self.lead;
        sweep
    }
}

impl World for DrawnWorld<'_> {
    fn sweep(&self, sweep: &Sweep, filter: &Filter) -> Option<Hit> {
        self.world.sweep(&self.moved(*sweep), filter)
    }

    fn overlap(&self, centre: Vec3, radius: f32, filter: &Filter) -> Option<Overlap> {
        self.world.overlap(centre + self.lead, radius, filter)
    }

    fn sweep_batch(&self, sweeps: &[Sweep], filter: &Filter, hits: &mut [Option<Hit>]) {
        for (sweeps, hits) in sweeps.chunks(BATCH).zip(hits.chunks_mut(BATCH)) {
            let moved: arrayvec::ArrayVec<_, BATCH> =
                sweeps.iter().map(|sweep| self.moved(*sweep)).collect();
            self.world.sweep_batch(&moved, filter, hits);
        }
    }

    fn spare_queries(&self) -> usize {
        self.world.spare_queries()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PLATFORM: Vec3 = Vec3::new(30.0, 0.0, 0.0);
    /// Seconds by which drawing trails physics.
    const BEHIND: f32 = 0.01;

    fn lead_when_walking(walk: Vec3) -> Vec3 {
        let mut subject = Subject::new(1, Vec3::ZERO);
        subject.platform_velocity = PLATFORM;
        subject.to_colliders = (PLATFORM + walk) * BEHIND;
        platform_lead(&subject, PLATFORM + walk)
    }

    #[test]
    fn the_lead_is_the_platforms_own_however_the_subject_walks() {
        for walk in [Vec3::ZERO, Vec3::X * 5.0, Vec3::new(-5.0, 3.0, 2.0)] {
            assert!(lead_when_walking(walk).abs_diff_eq(PLATFORM * BEHIND, 1e-6));
        }
    }

    #[test]
    fn a_subject_that_goes_nowhere_or_backward_gives_no_lead() {
        assert_eq!(lead_when_walking(-PLATFORM), Vec3::ZERO);
        assert_eq!(lead_when_walking(-2.0 * PLATFORM), Vec3::ZERO);
    }
}
