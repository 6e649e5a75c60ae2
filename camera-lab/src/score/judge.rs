//! Judges a camera a frame at a time, from what the game did and what the camera did.

use std::f64::consts::{PI, TAU};

use camera_kit::glam::{DVec2, DVec3};
use camera_kit::{TraceRow, TrackRow};

use super::mesh::Mesh;
use super::totals::{Of, Totals};

/// The head, the chest and the hips, as shares of the subject's height.
const BODY: [f64; 3] = [1.65 / 1.8, 1.3 / 1.8, 0.5];
/// The change within one frame of the eye's velocity, in m/s, and of the view's turn rate, in radians a second.
const POP: f64 = 15.0;
const JOLT: f64 = TAU / 3.0;
/// Metres from the head.
const CRAMPED: f64 = 0.6;
/// Pops or jolts within this many seconds of each other count as one.
const ONE_EPISODE: f64 = 0.1;

/// Something that a player would notice, from the worst down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    Clip,
    Tunnel,
    Cut,
    Hidden,
    Pop,
    Jolt,
    Cramped,
}

/// What was found in one frame.
pub struct Finding {
    pub faults: Vec<Fault>,
    pub distance: f64,
}

/// Seconds since something last held.
#[derive(Clone, Copy)]
struct Since(f64);

impl Default for Since {
    fn default() -> Self {
        Self(f64::INFINITY)
    }
}

impl Since {
    fn update(&mut self, holds: bool, dt: f64) -> Self {
        self.0 = if holds { 0.0 } else { self.0 + dt };
        *self
    }

    /// With room for the rounding of times in a file.
    fn within(self, seconds: f64) -> bool {
        self.0 <= seconds + 1e-3
    }
}

/// What the next frame is compared with.
#[derive(Clone, Copy, Default)]
struct Last {
    eye: DVec3,
    forward: DVec3,
    velocity: DVec3,
    turning: DVec3,
    distance: f64,
    fov_y: f64,
    cut: bool,
}

pub struct Judge<'a> {
    mesh: &'a Mesh,
    pub totals: Totals,
    last: Option<Last>,
    shake: Since,
    other_camera: Since,
    unsettled_aim: Since,
    episodes: [Since; 2],
    hidden_for: f64,
}

impl<'a> Judge<'a> {
    pub fn new(mesh: &'a Mesh) -> Self {
        let (totals, last, shake, other_camera, unsettled_aim, episodes, hidden_for) =
            Default::default();
        Self {
            mesh,
            totals,
            last,
            shake,
            other_camera,
            unsettled_aim,
            episodes,
            hidden_for,
        }
    }

    /// `request` is the row's, or what it stands in for.
    pub fn frame(&mut self, row: &TrackRow, request: &str, view: &TraceRow) -> Finding {
        let (dt, eye, forward) = (f64::from(row.dt), view.eye, view.rotation * DVec3::NEG_Z);
        let body = BODY.map(|share| row.feet.as_dvec3() + DVec3::Y * share * f64::from(row.height));
        let (distance, due_cut) = (
            eye.distance(body[0]),
            row.event == "warp" || self.last.is_none(),
        );
        let (cut, cramped) = (view.cut || due_cut, distance < CRAMPED);
        let last = self.last.unwrap_or(Last {
            eye,
            forward,
            distance,
            fov_y: view.fov_y,
            ..Last::default()
        });
        // A frame of no time has no rates, and they stand as they were.
        let [velocity, turning] = [
            (eye - last.eye, last.velocity),
            (forward - last.forward, last.turning),
        ]
        .map(|(step, before)| if dt > 0.0 { step / dt } else { before });
        let now = Last {
            eye,
            forward,
            velocity,
            turning,
            distance,
            fov_y: view.fov_y,
            cut,
        };
        self.last = Some(now);

        let shake = self
            .shake
            .update(!["", "warp"].contains(&row.event.as_str()), dt);
        let (whole, steady) = (!cut && !last.cut, !cut && !last.cut && !shake.within(1.0));
        let seen = |point: &DVec3| {
            on_screen(view, *point).is_some_and(|at| at <= 1.0) && !self.mesh.blocks(eye, *point)
        };
        let hidden = !cramped && !body.iter().any(seen);
        let (popped, jolted) = (
            whole && velocity.distance(last.velocity) > POP,
            steady && turning.distance(last.turning) > JOLT,
        );
        self.hidden_for = if hidden { self.hidden_for + dt } else { 0.0 };
        let [pop_begins, jolt_begins] = [(0, popped), (1, jolted)].map(|(i, holds)| {
            let before = self.episodes[i];
            self.episodes[i].update(holds, dt);
            holds && !before.within(ONE_EPISODE)
        });
        let found = [
            (Fault::Clip, Of::Clips, self.clips(view)),
            (
                Fault::Tunnel,
                Of::Tunnels,
                !cut && self.mesh.blocks(last.eye, eye),
            ),
            (Fault::Cut, Of::Cuts, cut && !due_cut),
            (Fault::Hidden, Of::Hidden, hidden),
            (Fault::Pop, Of::Pops, pop_begins),
            (Fault::Jolt, Of::Jolts, jolt_begins),
            (Fault::Cramped, Of::Cramped, cramped),
        ];
        found
            .iter()
            .for_each(|(_, what, holds)| self.totals.of(*what).add_if(true, f64::from(*holds)));
        self.totals.of(Of::Step).add_if(dt > 0.0, dt);
        self.totals.of(Of::HiddenFor).add_if(true, self.hidden_for);
        self.totals.of(Of::Shake).add_if(
            shake.within(0.25),
            turning.distance(last.turning).to_degrees(),
        );
        if self.feel(row, request, view, [last, now], steady) && distance > 1.5 {
            self.totals
                .add_off_centre(on_screen(view, body[1]).unwrap_or(f64::MAX));
        }
        Finding {
            faults: found
                .into_iter()
                .filter(|(.., holds)| *holds)
                .map(|(fault, ..)| fault)
                .collect(),
            distance,
        }
    }

    /// Adds to the figures of how it handles. Returns whether it has been following for a while.
    fn feel(
        &mut self,
        row: &TrackRow,
        request: &str,
        view: &TraceRow,
        [last, now]: [Last; 2],
        steady: bool,
    ) -> bool {
        let (dt, look, hands_on) = (
            f64::from(row.dt),
            row.look.as_dvec2(),
            row.look != Default::default(),
        );
        let following = !self
            .other_camera
            .update(!request.eq_ignore_ascii_case("follow"), dt)
            .within(0.5);
        let aiming = !self
            .unsettled_aim
            .update(!request.eq_ignore_ascii_case("aim") || hands_on, dt)
            .within(1.0)
            && steady;
        let yaw = |forward: DVec3| (-forward.x).atan2(-forward.z);
        let rightward = (PI - (yaw(now.forward) - yaw(last.forward) + PI).rem_euclid(TAU)) / dt;
        let upward =
            (now.forward.y.clamp(-1.0, 1.0).asin() - last.forward.y.clamp(-1.0, 1.0).asin()) / dt;
        let roll = (view.rotation * DVec3::X)
            .y
            .atan2((view.rotation * DVec3::Y).y);
        for (what, counts, value) in [
            (Of::Distance, following, now.distance),
            (
                Of::Pumping,
                following && steady,
                (now.distance - last.distance).abs() / dt,
            ),
            (
                Of::Zooming,
                following && steady,
                (now.fov_y - last.fov_y).abs() / dt,
            ),
            (
                Of::Wander,
                following && steady && !hands_on,
                rightward.abs().to_degrees(),
            ),
            (
                Of::Tremor,
                steady,
                now.turning.distance(last.turning).to_degrees(),
            ),
            (Of::Roll, steady, roll.abs().to_degrees()),
            (
                Of::StickError,
                steady && look.x.abs() > 0.2,
                (rightward / (look.x * PI) - 1.0).abs(),
            ),
            (
                Of::PitchObeyed,
                steady && look.y.abs() > 0.2 && dt > 0.0,
                f64::from(upward * look.y.signum() > 0.1),
            ),
            (Of::AimDrift, aiming, now.turning.length().to_degrees()),
            (Of::AimDistance, aiming, now.distance),
        ] {
            self.totals.of(what).add_if(counts, value);
        }
        following
    }

    /// Whether a surface enters the pyramid between the eye and the near plane.
    fn clips(&self, view: &TraceRow) -> bool {
        let corner = half_extents(view).extend(-1.0) * view.near;
        let across = [
            [0.0, 0.0],
            [-1.0, -1.0],
            [1.0, -1.0],
            [1.0, 1.0],
            [-1.0, 1.0],
        ];
        let points =
            across.map(|[x, y]| view.eye + view.rotation * (corner * DVec3::new(x, y, 1.0)));
        let crossed = |(i, from): (usize, &DVec3)| {
            points[..i]
                .iter()
                .chain([&view.eye])
                .any(|to| self.mesh.blocks(*from, *to))
        };
        self.mesh.is_within(view.eye, 1.01 * corner.length())
            && points.iter().enumerate().any(crossed)
    }
}

pub fn half_extents(view: &TraceRow) -> DVec2 {
    DVec2::new(view.aspect, 1.0) * (view.fov_y.to_radians() / 2.0).tan()
}

/// How far a point in front of the eye is toward the screen's edge, which is 1. An orthographic trace doesn't say how
/// much it shows, so all that is in front counts as central.
fn on_screen(view: &TraceRow, point: DVec3) -> Option<f64> {
    let local = view.rotation.conjugate() * (point - view.eye);
    (local.z < 0.0).then(|| {
        if view.fov_y > 0.0 {
            (local.truncate().abs() / half_extents(view)).max_element() / -local.z
        } else {
            0.0
        }
    })
}
