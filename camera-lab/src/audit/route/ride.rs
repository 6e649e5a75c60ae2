//! A ride on a lift, or on anything else that moves and can be stood on.

use camera_kit::TrackRow;
use camera_kit::glam::Vec3;

use super::path::standing;
use super::{FRAME_RATE, Planner, time_of};
use crate::audit::ground::floors::{self, MIN_NORMAL_Y, Winding};
use crate::stage::MovingSolid;

/// A ride lasts for the lift's period, but for at least and at most this many seconds.
const MIN_SECONDS: f32 = 5.0;
const MAX_SECONDS: f32 = 120.0;

pub struct Ride {
    /// The index of the mover.
    mover: usize,
    /// Where the character stands on it, at a time of 0.
    feet: Vec3,
}

impl Ride {
    /// `None` unless the middle of the mover has a floor with room to stand, all through its period.
    pub fn on(planner: Planner, mover: usize) -> Option<Self> {
        let lift = &planner.stage.movers[mover];
        let [min, max] = lift.solid.bounds();
        if (max - min).x.min((max - min).z) < 2.0 * planner.character.radius {
            return None;
        }
        let middle = lift.motion.displacement(0.0).to_world(min.midpoint(max));
        let above = middle + Vec3::Y * min.distance(max);
        let floors = floors::floors_under(&lift.at(0.0), above, Winding::Trusted);
        floors
            .into_iter()
            .map(|feet| Self { mover, feet })
            .find(|ride| ride.is_safe(planner))
    }

    pub fn rows(&self, planner: Planner) -> Vec<TrackRow> {
        let lift = &planner.stage.movers[self.mover];
        let seconds = lift.motion.period().clamp(MIN_SECONDS, MAX_SECONDS);
        let row = |frame: usize| {
            let time = time_of(frame) as f32;
            let mut row = standing(frame, self.feet_at(lift, time), planner.character);
            row.level_time = Some(time);
            row.grounded = Some(true);
            row
        };
        (0..seconds as usize * FRAME_RATE).map(row).collect()
    }

    fn feet_at(&self, lift: &MovingSolid, seconds: f32) -> Vec3 {
        let at_rest = lift.motion.displacement(0.0).to_local(self.feet);
        lift.motion.displacement(seconds).to_world(at_rest)
    }

    fn is_safe(&self, planner: Planner) -> bool {
        let lift = &planner.stage.movers[self.mover];
        floors::sample_times(lift).all(|seconds| {
            let is_upright = lift.motion.displacement(seconds).up().y >= MIN_NORMAL_Y;
            let level = planner.stage.at(Some(seconds));
            is_upright && floors::has_room(&level, &planner.character, self.feet_at(lift, seconds))
        })
    }
}
