//! Rounds off the end of a long fall.
//!
//! A subject that falls fast must be followed closely to stay on screen, and then stops dead. So
//! cameras are given a stand-in that brakes evenly, and reaches the ground just as it comes to
//! rest. From a speed v at a height h that takes a deceleration a = v² / 2h. The stand-in is
//! furthest above the subject as that lands, by h / 4.

use camera_core::glam::Vec3;
use camera_core::{Probe, Spring, Subject, Sweep, World};

/// Metres a second. A slower fall stays within a camera's own damping.
const FAST_FALL: f32 = 10.0;
/// Metres. Ground that is nearer than this is a stair or a slope that the subject is running down.
const OPEN_AIR: f32 = 0.5;
/// Seconds in the open air that make it a fall.
const SHORTEST_FALL: f32 = 0.1;
/// The hardest that the stand-in plans to brake, in m/s².
const DECELERATION: f32 = 300.0;
/// Seconds in which it rejoins a subject that didn't land where it was expected to.
const REJOIN_TIME: f32 = 0.2;
/// Metres, and metres a second, within which it has rejoined.
const REJOINED: f32 = 1e-4;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Landing {
    /// Metres from the subject up to the stand-in.
    lift: Spring<f32>,
    /// How fast the subject fell in the last frame, in m/s.
    fall_speed: f32,
    /// Seconds for which it has been falling with no ground near.
    in_open_air_for: f32,
    braking: Option<Braking>,
}

#[derive(Clone, Copy, Debug)]
struct Braking {
    speed: f32,
    deceleration: f32,
    /// Metres that the subject can fall before it has clearly missed the ground.
    fall_left: f32,
}

impl Landing {
    pub(super) fn lift(&self) -> f32 {
        self.lift.value
    }

    /// Takes a frame in which the subject has come down by `fall` metres.
    pub(super) fn update(&mut self, ground: &Ground, fall: f32, dt: f32) {
        if dt <= f32::EPSILON {
            return;
        }
        if self.braking.is_none() && self.fall_speed > FAST_FALL / 2.0 {
            self.watch_for_ground(ground, fall, dt);
        } else {
            self.in_open_air_for = 0.0;
        }
        self.fall_speed = fall / dt;

        match self.braking {
            Some(braking) => self.brake(braking, fall, dt),
            None => self.rejoin(dt),
        }
    }

    /// Starts to brake if after this frame it would be too late.
    fn watch_for_ground(&mut self, ground: &Ground, fall: f32, dt: f32) {
        let speed = self.fall_speed;
        let braking_distance = speed * speed / (2.0 * DECELERATION);
        let Some(to_ground) = ground.within(braking_distance.max(OPEN_AIR)) else {
            self.in_open_air_for += dt;
            return;
        };
        let is_fast_fall = speed > FAST_FALL && self.in_open_air_for > SHORTEST_FALL;
        if !is_fast_fall {
            self.in_open_air_for = 0.0;
        } else if to_ground <= braking_distance {
            let height = to_ground + fall + self.lift.value;
            // Ground that comes as a surprise is overshot, as in any hard landing.
            let height = height.max(braking_distance / 2.0);
            self.braking = Some(Braking {
                speed,
                deceleration: speed * speed / (2.0 * height),
                fall_left: height + ground.subject.radius,
            });
        }
    }

    fn brake(&mut self, mut braking: Braking, fall: f32, dt: f32) {
        let time_left = braking.speed / braking.deceleration;
        let time = dt.min(time_left);
        let travel = time * (braking.speed - braking.deceleration * time / 2.0);
        braking.speed -= braking.deceleration * time;
        braking.fall_left -= fall;

        self.lift.value += fall - travel;
        self.lift.velocity = fall / dt - braking.speed;
        let goes_on = time_left > dt && braking.fall_left > 0.0;
        self.braking = goes_on.then_some(braking);
        if time_left <= dt && braking.fall_left > 0.0 {
            self.lift.velocity = 0.0;
        }
    }

    fn rejoin(&mut self, dt: f32) {
        self.lift.seek(0.0, REJOIN_TIME, dt);
        if self.lift.value.abs() < REJOINED && self.lift.velocity.abs() < REJOINED {
            self.lift = Spring::default();
        }
    }
}

/// What is under a subject.
pub(super) struct Ground<'a> {
    pub world: &'a dyn World,
    pub subject: &'a Subject,
    pub up: Vec3,
}

impl Ground<'_> {
    /// Metres from the subject's feet down to the ground, if that is within `reach`.
    fn within(&self, reach: f32) -> Option<f32> {
        // It is thinner than the subject, so that a wall beside the subject isn't taken for ground.
        let radius = self.subject.radius / 2.0;
        let start = self.subject.feet + self.up * (2.0 * radius);
        let down = Sweep::new(start, -self.up, radius + reach, radius);
        let hit = Probe::new(self.world, &self.subject.ignored_ids()).sweep(&down)?;
        Some(hit.distance - radius)
    }
}
