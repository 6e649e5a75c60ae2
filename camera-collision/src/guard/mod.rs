mod tether;

use camera_core::glam::Vec3;
use camera_core::{DebugRole, DebugShapes, Lens, Probe, Spring, Sweep};

use tether::Tether;

/// Metres added to the lens's own radius, for rounding and for engines whose sweeps are a little off.
const MARGIN: f32 = 0.01;
/// Seconds in which an eye that was held back catches up.
const CATCH_UP_TIME: f32 = 0.07;
/// The hardest that it accelerates an eye that was held back, in m/s².
const MOST_ACCELERATION: f32 = 400.0;
/// The fastest that it takes the eye around an obstacle, in m/s.
const DETOUR_SPEED: f32 = 14.0;
/// Seconds that the eye may be left behind before a cut, with no known way on and with one.
const PATIENCE: [f32; 2] = [0.35, 1.5];
/// Where the lens doesn't fit, the near plane is brought in by these factors until it does.
const NEAR_SCALES: [f32; 4] = [1.0, 0.5, 0.25, 0.1];

/// The radius of the sphere around the eye that the [`Guard`] keeps clear for this lens, in metres.
pub fn clearance(lens: &Lens) -> f32 {
    lens.near_radius() + MARGIN
}

/// The lens, with its near plane brought in if there is no room for it at `point`. A camera that follows a subject
/// into a narrow passage keeps room for this lens, as the guard does.
pub fn lens_that_fits(probe: &Probe, point: Vec3, lens: Lens) -> Lens {
    Place::fit(probe, point, &lens).map_or(lens, |place| with_near_scaled(lens, place.near_scale))
}

/// What the [`Guard`] is asked in one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GuardInput {
    /// Where the eye is wanted, before shake.
    pub eye: Vec3,
    /// What shake adds to that.
    pub shake: Vec3,
    /// The lens, which sets the radius.
    pub lens: Lens,
    /// A point in the open inside the subject, such as [`Subject::core`](camera_core::Subject::core).
    pub subject: Vec3,
    /// Seconds since the last frame.
    pub dt: f32,
    /// Metres that the subject's platform moved in this frame.
    pub carried: Vec3,
    /// The view jumps in this frame anyway, so the eye needn't travel.
    pub cut: bool,
    /// The shot is arranged around the subject, so an eye that is wanted beyond a wall may come toward the subject.
    pub leashed: bool,
    /// Wait with the subject hidden rather than cut.
    pub avoid_cuts: bool,
}

impl GuardInput {
    /// A leashed eye with no shake, cut or platform.
    pub fn new(eye: Vec3, lens: Lens, subject: Vec3, dt: f32) -> Self {
        let (shake, carried) = (Vec3::ZERO, Vec3::ZERO);
        Self {
            eye,
            shake,
            lens,
            subject,
            dt,
            carried,
            cut: false,
            leashed: true,
            avoid_cuts: false,
        }
    }
}

/// The [`Guard`]'s answer.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Guarded {
    /// Where to put the eye, shake included.
    pub eye: Vec3,
    /// The lens to use. It differs only where there is no room for the one given: its near plane is nearer, and
    /// its eyes closer together.
    pub lens: Lens,
    /// How far the guard moved the eye from where it was wanted.
    pub moved: Vec3,
    /// The guard found no way to travel, and made the eye jump.
    pub cut: bool,
    /// Not even a tenth of the lens fits at the eye or at the subject, so the view may be in a wall.
    pub no_room: bool,
}

/// The last word on collision: no surface is between the eye and the near plane, and the eye crosses none unless the
/// frame is a cut.
///
/// It moves a sphere that holds the near plane from where the eye was to where it is wanted. If that way is clear, the
/// eye is exactly where it is wanted. If not, it slides along the obstacle, then goes around it by way of the subject,
/// and as a last resort cuts. It never turns the view.
#[derive(Clone, Debug, Default)]
pub struct Guard {
    last: Option<Place>,
    velocity: Vec3,
    /// From where the eye is wanted to where it is.
    lag: Spring<Vec3>,
    left_behind_for: f32,
    tether: Tether,
}

/// A clear sphere.
#[derive(Clone, Copy, Debug)]
struct Place {
    eye: Vec3,
    radius: f32,
    near_scale: f32,
}

impl Place {
    /// The largest sphere that fits at or beside `point`.
    fn fit(probe: &Probe, point: Vec3, lens: &Lens) -> Option<Self> {
        NEAR_SCALES.into_iter().find_map(|near_scale| {
            let radius = clearance(&with_near_scaled(*lens, near_scale));
            Some(Self {
                eye: probe.push_out(point, radius)?,
                radius,
                near_scale,
            })
        })
    }

    /// Where the eye goes when it may jump.
    fn after_cut(probe: &Probe, input: &GuardInput) -> Option<Self> {
        let from_subject = || {
            let start = Self::fit(probe, input.subject, &input.lens)?;
            Some(Self {
                eye: probe.reach(start.eye, input.eye, start.radius),
                ..start
            })
        };
        let in_place = || Self::fit(probe, input.eye, &input.lens);
        let place = if input.leashed {
            from_subject().or_else(in_place)
        } else {
            in_place().or_else(from_subject)
        }?;
        Some(Self {
            eye: probe.slide(place.eye, place.eye + input.shake, place.radius),
            ..place
        })
    }
}

fn with_near_scaled(mut lens: Lens, scale: f32) -> Lens {
    (lens.near, lens.interocular) = (lens.near * scale, lens.interocular * scale);
    lens
}

impl Guard {
    /// Decides where the eye is in this frame. The first frame of a new guard counts as a cut.
    pub fn update(&mut self, probe: &Probe, input: &GuardInput) -> Guarded {
        let wanted = input.eye + input.shake;
        if self.goes_straight(probe, input) {
            return Guarded {
                eye: wanted,
                lens: input.lens,
                moved: Vec3::ZERO,
                cut: false,
                no_room: false,
            };
        }
        // The eye must be able to follow the subject wherever that has gone.
        let input = &GuardInput {
            lens: if input.leashed {
                lens_that_fits(probe, input.subject, input.lens)
            } else {
                input.lens
            },
            ..*input
        };
        let start = self
            .last
            .filter(|_| !input.cut)
            .and_then(|last| self.start(probe, last, input));
        let travelled = start.map(|start| (start, self.travel(probe, start, input)));
        let jump = match travelled {
            Some((_, here)) => self.give_up(probe, here, input),
            None => Place::after_cut(probe, input),
        };
        let place = jump.or(travelled.map(|(_, here)| here));
        let eye = place.map_or(wanted, |place| place.eye);
        let jumped = jump.is_some() || place.is_none();
        if jumped {
            self.lag = Spring::new(eye - wanted);
            (self.velocity, self.left_behind_for) = (Vec3::ZERO, 0.0);
            self.tether = Tether::default();
        }
        if let Some(place) = place {
            let before = travelled
                .filter(|_| !jumped)
                .map_or(eye, |(start, _)| start.eye);
            self.tether
                .update(probe, before, eye, input.subject, place.radius);
        }
        // A new guard has no last eye, but moving the one that it is given is still a jump.
        let cut = jumped
            && !input.cut
            && (self.last.is_some() || eye.distance(wanted) > clearance(&input.lens));
        self.last = place;
        let lens = with_near_scaled(input.lens, place.map_or(1.0, |place| place.near_scale));
        Guarded {
            eye,
            lens,
            moved: eye - wanted,
            cut,
            no_room: place.is_none(),
        }
    }

    /// Whether it knows a clear way from the eye to the subject.
    pub fn has_way_to_subject(&self) -> bool {
        !self.tether.points().is_empty()
    }

    /// Moves with the origin.
    pub fn shift_origin(&mut self, offset: Vec3) {
        if let Some(last) = &mut self.last {
            last.eye += offset;
        }
        self.tether.shift(offset);
    }

    /// Shows its sphere and its way to the subject.
    pub fn draw(&self, shapes: &mut DebugShapes) {
        let Some(Place { eye, radius, .. }) = self.last else {
            return;
        };
        shapes.sphere(eye, radius, DebugRole::Guard);
        self.tether.points().iter().fold(eye, |from, to| {
            shapes.line(from, *to, DebugRole::Guard);
            *to
        });
    }

    /// Settles the usual frame, in which nothing is in the eye's way or between it and the subject, with one batch.
    fn goes_straight(&mut self, probe: &Probe, input: &GuardInput) -> bool {
        let at_ease = !input.cut && input.carried == Vec3::ZERO && self.lag == Spring::default();
        let Some(last) = self.last.filter(|_| at_ease) else {
            return false;
        };
        let (eye, radius) = (input.eye + input.shake, clearance(&input.lens));
        let ways = [
            Sweep::between(last.eye, eye, radius),
            Sweep::between(input.subject, eye, radius),
        ];
        let mut hits = [None; 2];
        probe.sweep_batch(&ways, &mut hits);
        let clear = hits.iter().all(Option::is_none);
        if clear {
            self.note_step(eye - last.eye, input.dt);
            (self.last, self.left_behind_for) = (
                Some(Place {
                    eye,
                    radius,
                    near_scale: 1.0,
                }),
                0.0,
            );
            self.tether.straighten(input.subject);
        }
        clear
    }

    fn note_step(&mut self, step: Vec3, dt: f32) {
        if dt > 0.0 {
            // A camera that snaps has no momentum to speak of, and braking from such a speed would fling the eye away.
            self.velocity =
                (step / dt).clamp_length_max(self.velocity.length() + MOST_ACCELERATION * dt);
        }
    }

    /// The last eye, taken along by the subject's platform and freed from whatever has moved onto it since.
    fn start(&mut self, probe: &Probe, last: Place, input: &GuardInput) -> Option<Place> {
        let carried = last.eye + input.carried;
        // A surface between the two places is either fixed, and stops the eye, or the platform's own, and has passed over
        // it. It is the platform's if the eye has lost sight of the subject, and would have kept it by riding along.
        let overtaken = || {
            self.tether.points().len() == 1
                && !probe.is_clear(input.subject, last.eye, 0.0)
                && probe.is_clear(input.subject, carried, 0.0)
        };
        let rides =
            input.carried != Vec3::ZERO && (probe.is_clear(last.eye, carried, 0.0) || overtaken());
        if rides {
            self.tether.shift(input.carried);
        }
        Place::fit(probe, if rides { carried } else { last.eye }, &input.lens)
    }

    fn travel(&mut self, probe: &Probe, start: Place, input: &GuardInput) -> Place {
        let (wanted, dt, lag_before) = (input.eye + input.shake, input.dt, self.lag.value);
        if self.lag.seek(Vec3::ZERO, CATCH_UP_TIME, dt).length() < MARGIN / 10.0 {
            self.lag = Spring::default();
        }
        let eased = wanted + self.lag.value;
        let mut goal = eased;
        if self.lag.value != Vec3::ZERO && dt > 0.0 {
            if let Some((toward, remaining)) = self.detour(probe, start, input) {
                let step = (remaining / CATCH_UP_TIME).min(DETOUR_SPEED) * dt;
                goal = start.eye + (toward - start.eye).clamp_length_max(step);
            }
            let change = (goal - start.eye) / dt - self.velocity;
            if change.length() > MOST_ACCELERATION * dt {
                goal = start.eye
                    + (self.velocity + change.clamp_length_max(MOST_ACCELERATION * dt)) * dt;
            }
        }
        let mut eye = probe.slide(start.eye, goal, start.radius);
        // What is drawn is the chord of a slide, which may cut the corner that the slide went around.
        if eye != goal && !probe.is_clear(start.eye, eye, start.radius / 4.0) {
            eye = probe.reach(start.eye, goal, start.radius);
        }
        if eye != eased {
            self.lag.value = eye - wanted;
        }
        self.note_step(eye - start.eye, dt);
        if dt > 0.0 && eye != eased {
            self.lag.velocity = (self.lag.value - lag_before) / dt;
        }
        Place { eye, ..start }
    }

    /// If the straight way is blocked and another is known: the point to head for, and the metres left to go.
    fn detour(&self, probe: &Probe, start: Place, input: &GuardInput) -> Option<(Vec3, f32)> {
        let subject = *self.tether.points().last()?;
        if probe.is_clear(start.eye, input.eye, start.radius) {
            return None;
        }
        let end = probe.reach(subject, input.eye, start.radius);
        if (end != input.eye && !input.leashed)
            || probe.is_clear(start.eye, end, start.radius - MARGIN)
        {
            return None;
        }
        Some(self.tether.way(probe, start.eye, end, start.radius))
    }

    /// Where to cut to, once the eye has been left behind for too long.
    fn give_up(&mut self, probe: &Probe, here: Place, input: &GuardInput) -> Option<Place> {
        let left_behind = self.lag.value.length() > 2.0 * here.radius;
        self.left_behind_for = if left_behind {
            self.left_behind_for + input.dt
        } else {
            0.0
        };
        if input.avoid_cuts
            || self.left_behind_for <= PATIENCE[usize::from(self.has_way_to_subject())]
        {
            return None;
        }
        // An eye that is wanted inside a wall is behind for good, and a cut would bring it no nearer.
        Place::after_cut(probe, input).filter(|there| {
            // It can also stick at the mouth of a gap that it would only just fit.
            let stuck = self.left_behind_for > PATIENCE[1]
                && here.eye.distance(there.eye) > 2.0 * here.radius;
            stuck || !probe.is_clear(here.eye, there.eye, there.radius.max(here.radius) - MARGIN)
        })
    }
}
