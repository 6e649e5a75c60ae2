use camera_core::glam::{Vec2, Vec3};
use camera_core::{Lens, soft_limit};

/// The target moves freely up to this fraction of `screen_limit`, and is then slowed, so that it
/// doesn't meet the limit with a jolt.
const LIMIT_KNEE: f32 = 0.8;
/// A point beside or behind the eye counts as this fraction of its distance ahead, which puts it
/// far off screen on its own side.
const LEAST_DEPTH_FRACTION: f32 = 0.05;

camera_core::settings! {
    /// Where the target is held on screen. The composer does that by turning, and a body with an
    /// arm by moving. A camera that has both has these settings once.
    pub struct ScreenSettings {
        /// Where the target is held on screen: -1 to 1 each way, with +Y up.
        screen_position: Vec2 = Vec2::ZERO, Factor, -1.0..=1.0;
        /// Half the width and height of the dead zone around that place. Within it the view doesn't answer.
        screen_dead_zone: Vec2 = Vec2::ZERO, Factor, 0.0..=2.0;
        /// How far the view trails a target that has left the dead zone.
        screen_lag: f32 = 0.0, Seconds, 0.0..=5.0;
        /// Whatever the lag, the target stays this near the screen's centre.
        screen_limit: Vec2 = Vec2::ONE, Factor, 0.0..=10.0;
    }
}

impl ScreenSettings {
    /// The place to hold the target at, within the limit.
    pub(super) fn home(&self) -> Vec2 {
        self.screen_position
            .clamp(-self.screen_limit, self.screen_limit)
    }

    /// The nearest place to `place` that is in the dead zone, and within the limit.
    pub(super) fn in_dead_zone(&self, place: Vec2) -> Vec2 {
        let home = self.home();
        let in_zone = place.clamp(home - self.screen_dead_zone, home + self.screen_dead_zone);
        in_zone.clamp(-self.screen_limit, self.screen_limit)
    }

    /// `place`, brought smoothly within the limit. A place in the dead zone is left alone.
    pub(super) fn limited(&self, place: Vec2) -> Vec2 {
        let dead_zone_edge = self.in_dead_zone(place).abs();
        let knee = (self.screen_limit * LIMIT_KNEE).max(dead_zone_edge);
        let on_axis = |axis: usize| {
            let from_centre = soft_limit(place[axis].abs(), knee[axis], self.screen_limit[axis]);
            from_centre.copysign(place[axis])
        };
        Vec2::new(on_axis(0), on_axis(1))
    }
}

/// Where a point in the view's space appears on screen.
pub(super) fn project(lens: &Lens, point: Vec3) -> Vec2 {
    let least_depth = (LEAST_DEPTH_FRACTION * point.length()).max(f32::EPSILON);
    let depth = (-point.z).max(least_depth);
    point.truncate() / lens.half_extents(depth) - lens.shift
}

/// How far right and up of the view's axis a point is that appears at `place`, `depth` metres ahead.
pub(super) fn unproject(lens: &Lens, place: Vec2, depth: f32) -> Vec2 {
    (place + lens.shift) * lens.half_extents(depth)
}
