//! The states in which the eye travels: clear, sliding and going around.

use camera_core::glam::Vec3;
use camera_core::{Probe, Spring, Sweep};

use super::brake::braked;
use super::interface::GuardInput;
use super::sphere::{MARGIN, Sphere};
use super::state::Eye;
use super::tether::{Detour, Tether};

/// Seconds in which an eye that was held back catches up: the damping time of its lag.
const CATCH_UP_TIME: f32 = 0.07;
/// The same in a flick, which is abrupt already, and would take the subject out of the picture.
const FLICK_CATCH_UP_TIME: f32 = 0.01;
/// Metres. Damping never quite ends, so a lag shorter than this is dropped.
const NEGLIGIBLE_LAG: f32 = MARGIN / 10.0;
/// The hardest that the guard accelerates an eye that was held back, in m/s².
const MAX_ACCELERATION: f32 = 450.0;
/// The fastest that the guard takes the eye around an obstacle, in m/s on top of the subject's
/// own speed that way.
const DETOUR_SPEED: f32 = 25.0;
/// The fraction of the radius that must stay clear along the chord of a slide. With the whole
/// radius, no slide around a corner would pass.
const CHORD_RADIUS_FRACTION: f32 = 0.25;

/// The clear state: moves an eye that has no lag straight to the goal, with one batch of two
/// sweeps. `None` if anything is in the eye's way or close ahead of it, or between the goal and the
/// subject.
pub(super) fn go_straight(probe: &Probe, last: &Eye, input: &GuardInput) -> Option<Eye> {
    let sphere = Sphere::new(input.goal(), input.lens);
    let sweeps = [
        Sweep::between(last.sphere.centre, sphere.centre, sphere.radius),
        Sweep::between(input.subject, sphere.centre, sphere.radius),
    ];
    let mut hits = [None; 2];
    probe.sweep_batch(&sweeps, &mut hits);
    if hits.iter().any(Option::is_some) {
        return None;
    }
    if braked(probe, last, sphere.centre, input) != sphere.centre {
        return None;
    }
    let step = sphere.centre - last.sphere.centre;
    Some(Eye {
        sphere,
        velocity: velocity_after(last.velocity, step, input),
        lag: Spring::default(),
        left_behind_for: 0.0,
    })
}

/// Where a frame's travel begins.
#[derive(Clone, Copy)]
pub(super) struct Start {
    pub eye: Eye,
    /// Where the eye was before it was pushed out of anything.
    unpushed: Vec3,
}

/// The last eye, taken along by the subject's platform and freed from whatever has moved onto it
/// since. `None` if it has been crushed. The tether rides the platform if the eye does.
pub(super) fn find_start(
    probe: &Probe,
    last: &Eye,
    tether: &mut Tether,
    input: &GuardInput,
) -> Option<Start> {
    let mut centre = last.sphere.centre;
    if rides_platform(probe, centre, tether, input) {
        centre += input.carried;
        tether.shift(input.carried);
    }
    let was_squeezed = last.sphere.lens.near < input.lens.near;
    let sphere = if was_squeezed {
        Sphere::regrow(probe, centre, input.lens)?
    } else {
        Sphere::fit(probe, centre, input.lens)?
    };
    Some(Start {
        eye: Eye { sphere, ..*last },
        unpushed: centre,
    })
}

fn rides_platform(probe: &Probe, eye: Vec3, tether: &Tether, input: &GuardInput) -> bool {
    if input.carried == Vec3::ZERO {
        return false;
    }
    let carried_eye = eye + input.carried;
    if probe.is_clear(eye, carried_eye, 0.0) {
        return true;
    }
    // A surface between the two places is either fixed, and stops the eye, or the platform's own,
    // and has passed over the eye. It is the platform's if the eye has just lost sight of the
    // subject, and would have kept it by riding along.
    tether.is_straight()
        && !probe.is_clear(input.subject, eye, 0.0)
        && probe.is_clear(input.subject, carried_eye, 0.0)
}

/// One frame's move of an eye that may meet obstacles.
pub(super) struct Travel<'a> {
    probe: &'a Probe<'a>,
    input: &'a GuardInput,
    start: Eye,
    unpushed: Vec3,
    /// The start's lag, after this frame's damping.
    damped_lag: Spring<Vec3>,
}

impl<'a> Travel<'a> {
    pub(super) fn new(probe: &'a Probe<'a>, start: Start, input: &'a GuardInput) -> Self {
        let mut damped_lag = start.eye.lag;
        damped_lag.seek(Vec3::ZERO, catch_up_time(input), input.dt);
        if damped_lag.value.length() < NEGLIGIBLE_LAG {
            damped_lag = Spring::default();
        }
        Self {
            probe,
            input,
            start: start.eye,
            unpushed: start.unpushed,
            damped_lag,
        }
    }

    /// The way along the tether, if the eye was held back, can't go straight, and would gain by it.
    pub(super) fn find_detour(&self, tether: &Tether) -> Option<Detour> {
        if !self.is_catching_up() {
            return None;
        }
        let subject = tether.subject()?;
        let Sphere { centre, radius, .. } = self.start.sphere;
        // Shake is left out, so that it doesn't change the route from frame to frame.
        let wanted = self.input.eye;
        if self.probe.is_clear(centre, wanted, radius) {
            return None;
        }
        let end = self.probe.reach(subject, wanted, radius);
        // Only a leashed eye may settle for a place on the subject's side of a wall.
        if end != wanted && !self.input.leashed {
            return None;
        }
        if self.probe.is_clear(centre, end, radius - MARGIN) {
            return None;
        }
        Some(tether.detour(self.probe, centre, end, radius))
    }

    /// The sliding state: heads straight for the goal, plus the lag that is left.
    pub(super) fn slide(&self) -> Eye {
        let mut target = self.damped_goal();
        // An eye that was not held back moves as its camera does, however abruptly.
        if self.is_catching_up() {
            target = self.limit_acceleration(target);
        }
        self.move_toward(target)
    }

    /// The going-around state: heads for the detour's waypoint, and slows as the end comes near.
    pub(super) fn go_around(&self, detour: Detour) -> Eye {
        let from = self.start.sphere.centre;
        let top_speed = if self.input.is_flicked {
            f32::MAX
        } else {
            DETOUR_SPEED * pace(self.input)
        };
        let way = (detour.waypoint - from).normalize_or_zero();
        let keeping_up = self.input.subject_velocity.dot(way).max(0.0);
        let speed = keeping_up + (detour.length / catch_up_time(self.input)).min(top_speed);
        let step = (detour.waypoint - from).clamp_length_max(speed * self.input.dt);
        self.move_toward(self.limit_acceleration(from + step))
    }

    /// Whether the eye was held back, and has time in this frame to make some of that up.
    fn is_catching_up(&self) -> bool {
        self.damped_lag.value != Vec3::ZERO && self.input.dt > 0.0
    }

    /// Where damping alone would put the eye.
    fn damped_goal(&self) -> Vec3 {
        self.input.goal() + self.damped_lag.value
    }

    /// The nearest point to `target` that the eye can get to within [`MAX_ACCELERATION`].
    fn limit_acceleration(&self, target: Vec3) -> Vec3 {
        let dt = self.input.dt;
        let from = self.start.sphere.centre;
        let change = (target - from) / dt - self.start.velocity;
        let max_change = MAX_ACCELERATION * pace(self.input) * dt;
        if change.length() > max_change && !self.input.is_flicked {
            let velocity = self.start.velocity + change.clamp_length_max(max_change);
            from + velocity * dt
        } else {
            target
        }
    }

    /// Moves the eye as near to `target` as the world allows, and measures how far behind that is.
    fn move_toward(&self, target: Vec3) -> Eye {
        let dt = self.input.dt;
        let start = &self.start;
        let target = braked(self.probe, start, target, self.input);
        let mut centre = collide_and_slide(self.probe, &start.sphere, target);
        // The player sees a push and a slide as one move, which must not cut a corner either.
        let was_pushed = self.unpushed != start.sphere.centre;
        if was_pushed && crosses(self.probe, self.unpushed, centre) {
            centre = start.sphere.centre;
        }

        // An eye that didn't go where damping would have put it restarts the damping from there.
        let mut lag = self.damped_lag;
        if centre != self.damped_goal() {
            lag.value = centre - self.input.goal();
            if dt > 0.0 {
                lag.velocity = (lag.value - start.lag.value) / dt;
            }
        }
        let left_behind_for = if lag.value.length() > start.sphere.diameter() {
            start.left_behind_for + dt
        } else {
            0.0
        };
        Eye {
            sphere: start.sphere.moved_to(centre),
            velocity: velocity_after(start.velocity, centre - start.sphere.centre, self.input),
            lag,
            left_behind_for,
        }
    }
}

/// What the limits on catching up are scaled by: the subject's size, or its speed if it is so fast
/// that a snag would leave the eye far behind.
fn pace(input: &GuardInput) -> f32 {
    let for_speed = input.subject_velocity.length() / DETOUR_SPEED;
    input.speed_scale.max(for_speed)
}

fn catch_up_time(input: &GuardInput) -> f32 {
    if input.is_flicked {
        FLICK_CATCH_UP_TIME
    } else {
        CATCH_UP_TIME
    }
}

/// Whether there is a surface between two points. A first point that is inside something has to
/// come out, so that doesn't count.
fn crosses(probe: &Probe, from: Vec3, to: Vec3) -> bool {
    let hit = probe.sweep(&Sweep::between(from, to, 0.0));
    hit.is_some_and(|hit| !hit.started_inside)
}

/// Where the sphere's centre ends up when it heads for `target`.
fn collide_and_slide(probe: &Probe, sphere: &Sphere, target: Vec3) -> Vec3 {
    let end = probe.slide(sphere.centre, target, sphere.radius);
    // The player sees the chord of a slide, which may cut the corner that the slide went around.
    let chord_radius = sphere.radius * CHORD_RADIUS_FRACTION;
    if end == target || probe.is_clear(sphere.centre, end, chord_radius) {
        end
    } else {
        probe.reach(sphere.centre, target, sphere.radius)
    }
}

/// The eye's velocity after a step. Its speed grows by no more than [`MAX_ACCELERATION`] allows: a
/// camera that snaps has no real momentum, and braking from such a speed would fling the eye away.
fn velocity_after(before: Vec3, step: Vec3, input: &GuardInput) -> Vec3 {
    let dt = input.dt;
    if dt > 0.0 {
        let gain = MAX_ACCELERATION * pace(input) * dt;
        (step / dt).clamp_length_max(before.length() + gain)
    } else {
        before
    }
}
