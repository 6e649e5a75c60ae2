//! The simulated player's body, against the level.

use camera_kit::Probe;
use camera_kit::glam::Vec3;

use super::options::Character;
use crate::score::body::usual_height;
use crate::stage::Moment;

/// The heights of the spheres that stand for the body, as fractions of its height. The legs are left
/// out, so that it can take stairs.
const SPHERE_HEIGHTS: [f32; 2] = [0.55, 0.8];
/// The room that it keeps from doors and lifts, as a ratio to its radius. It allows for smoothing.
const MOVER_CLEARANCE: f32 = 1.3;
/// The room that it needs to dash or leap past a wall, as a ratio to its radius. It may brush one.
const PASSING_CLEARANCE: f32 = 0.9;

impl Character {
    /// Its height, as a ratio to the usual one.
    pub fn size(&self) -> f32 {
        self.height / usual_height()
    }

    /// Whether any of these doors and lifts is against the body.
    pub fn is_touched(&self, movers: &Moment, feet: Vec3) -> bool {
        let clearance = f64::from(MOVER_CLEARANCE * self.radius);
        self.spheres()
            .any(|offset| movers.is_within((feet + offset).as_dvec3(), clearance))
    }

    /// Whether the body can go straight from one place of its feet to another.
    pub fn can_pass(&self, probe: &Probe, from: Vec3, to: Vec3) -> bool {
        self.spheres().all(|offset| {
            probe.is_clear(from + offset, to + offset, PASSING_CLEARANCE * self.radius)
        })
    }

    fn spheres(&self) -> impl Iterator<Item = Vec3> {
        SPHERE_HEIGHTS
            .into_iter()
            .map(|fraction| Vec3::Y * fraction * self.height)
    }
}
