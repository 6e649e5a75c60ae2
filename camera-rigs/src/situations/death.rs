use std::f32::consts::TAU;

use camera_collision::{clearance, reachable};
use camera_core::glam::Vec3;
use camera_core::{
    Angles, CameraType, Context, GameCamera, Handover, Pose, Shot, Spring, Tier, Warp,
};

/// The bearings that are tried for a view of the body.
const BEARINGS: u8 = 12;
/// Seconds for which the body may be out of sight before it looks for another view.
const PATIENCE: f32 = 0.5;

camera_core::settings! {
    struct DeathSettings {
        /// From the body to the eye, where there is room.
        distance: f32 = 4.5, Metres, 0.5..=50.0;
        /// The pitch that it would like. Under a low ceiling it takes a shallower one.
        pitch: f32 = -45.0, Degrees, -80.0..=0.0;
        /// How long it takes to drift there.
        settle_time: f32 = 0.9, Seconds, 0.0..=20.0;
        /// How far its turning trails the body.
        lag: f32 = 0.25, Seconds, 0.0..=5.0;
    }
}

pub(crate) fn death() -> CameraType {
    CameraType::new(
        "death",
        "Lets go of the subject and settles on a clear view of the body.",
        Death::default(),
    )
    .with_tier(Tier::Special)
    .with_settings(DeathSettings::default())
}

#[derive(Clone, Debug, Default)]
struct Death {
    /// Where the eye is settling.
    perch: Vec3,
    /// From there to the eye. As an offset it stays precise far from the origin.
    drift: Spring<Vec3>,
    /// From the body to where it looks, likewise.
    trail: Spring<Vec3>,
    hidden_for: f32,
}

/// Low on the subject, where a fallen body is.
fn body(cx: &Context) -> Vec3 {
    cx.subject.feet + cx.horizon.up() * cx.subject.radius.max(0.3).min(cx.subject.height)
}

/// The roomiest place from which the body is seen, favouring those that are near `eye` and easy to get to.
fn perch(cx: &Context, eye: Vec3) -> Vec3 {
    let settings: DeathSettings = cx.settings.read();
    let radius = clearance(&cx.screen_lens) + 0.05;
    let start = reachable(cx, body(cx), radius);
    let present = cx.horizon.angles_toward(start - eye).yaw;
    let tries = (0..BEARINGS).flat_map(|i| {
        [1.0, 0.4].map(|steepness| (TAU * f32::from(i) / f32::from(BEARINGS), steepness))
    });
    let merits = tries.map(|(turn, steepness)| {
        let back = cx.horizon.rotation(Angles::new(
            present + turn,
            steepness * settings.pitch.to_radians(),
        )) * Vec3::Z;
        let place = cx
            .probe
            .reach(start, start + back * settings.distance, radius);
        let easy = f32::from(cx.probe.is_clear(eye, place, 0.0));
        (
            place,
            place.distance(start) / settings.distance
                + 0.15 * turn.cos()
                + 0.15 * steepness
                + 0.3 * easy,
        )
    });
    merits
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .map_or(eye, |(place, _)| place)
}

impl GameCamera for Death {
    fn activate(&mut self, cx: &Context, from: Option<&Handover>) {
        let view = cx.view_to_start_from(from);
        let perch = perch(cx, view.position);
        let drift = Spring::new(if from.is_some() {
            view.position - perch
        } else {
            Vec3::ZERO
        });
        *self = Self {
            perch,
            drift,
            trail: Spring::default(),
            hidden_for: 0.0,
        };
    }

    fn update(&mut self, cx: &mut Context) -> Shot {
        let (settings, body): (DeathSettings, _) = (cx.settings.read(), body(cx));
        self.hidden_for = if cx.probe.is_clear(self.perch, body, 0.0) {
            0.0
        } else {
            self.hidden_for + cx.dt
        };
        if self.hidden_for > PATIENCE {
            let next = perch(cx, self.perch + self.drift.value);
            self.drift.value += self.perch - next;
            (self.perch, self.hidden_for) = (next, 0.0);
        }
        self.trail.shift(-cx.motion.step);
        let (eye, look_at) = (
            self.perch + self.drift.seek(Vec3::ZERO, settings.settle_time, cx.dt),
            body + self.trail.follow(Vec3::ZERO, settings.lag, cx.dt),
        );
        Shot::new(Pose::looking_at(eye, look_at, cx.horizon.up()), cx.lens)
            .with_pivot(look_at)
            .with_aim_point(look_at)
    }

    fn warp(&mut self, warp: &Warp) {
        self.perch = warp.point(self.perch);
        self.drift.transform(|vector| warp.rotation * vector);
        self.trail.transform(|vector| warp.rotation * vector);
    }

    fn shift_origin(&mut self, offset: Vec3) {
        self.perch += offset;
    }
}
