use std::mem;
use std::ops::RangeInclusive;

use camera_collision::{Guard, GuardInput};
use camera_core::glam::{Quat, Vec3};
use camera_core::parts::{Carry, Draft, Memory, Part, PartType, Stage};
use camera_core::{
    Angles, CameraType, Context, Error, Handover, Pose, RenderCamera, Shot, Spring, Sweep,
};
use camera_parts::{player_zoom, unguarded};

use super::wide_zoom;

/// Metres above and below the focus within which it finds the ground.
const HIGHEST_HILL: f32 = 500.0;
/// Radians. It never looks quite straight down, nor so level that the cursor misses the ground.
const PITCHES: RangeInclusive<f32> = -1.55..=-0.17;
/// The sine of the shallowest angle at which the cursor's ray is taken to meet the ground.
const SHALLOWEST_CURSOR: f32 = 0.1;
/// Seconds in which panning gets up to speed, and stops.
const PAN_TIME: f32 = 0.1;
/// The radius of the sphere that finds the ground, as a fraction of the distance. It bridges gaps
/// that a ray would fall into.
const GROUND_PROBE_FRACTION: f32 = 0.03;
/// The eye clears the ground under itself by this fraction of the distance.
const EYE_CLEARANCE_FRACTION: f32 = 0.2;
/// Seconds ahead at which it looks for the ground under the eye.
const FORESIGHT: [f32; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];
/// How many times its distance it climbs or sinks in a second, at most.
const CLIMB_RATE: f32 = 2.5;

pub(crate) fn strategy() -> Result<CameraType, Error> {
    let doc = "Roams free: pans by the fly input, turns, zooms to the cursor, rides the terrain and stays in bounds.";
    let survey = PartType::new::<Survey>(
        "survey",
        "Lets the player turn a view that always looks down.",
    );
    let roam = PartType::new::<Roam>("roam", "Pans over the terrain, free of any subject.");
    let parts = [survey, player_zoom(), roam, unguarded()];
    Ok(CameraType::from_parts("strategy", doc, parts)?
        .with_settings(wide_zoom())
        .on_real_time())
}

camera_core::settings! {
    struct SurveySettings {
        /// The pitch that it starts at. Negative looks down.
        rest_pitch: f32 = -50.0, Degrees, -89.0..=-10.0;
    }
}

#[derive(Clone, Default)]
struct Survey;

impl Part for Survey {
    type Settings = SurveySettings;
    const STAGE: Stage = Stage::Heading;

    fn start(
        &mut self,
        settings: &SurveySettings,
        _: &Context,
        draft: &mut Draft,
        _: Option<&Handover>,
    ) {
        draft.angles.pitch = settings.rest_pitch.to_radians();
    }

    fn update(&mut self, _: &SurveySettings, cx: &mut Context, draft: &mut Draft) {
        draft.face(cx.steering.apply(draft.angles, PITCHES));
    }
}

camera_core::settings! {
    struct RoamSettings {
        /// From the ground that it looks at to the eye.
        distance: f32 = 22.0, Metres, 1.0..=1e4, Logarithmic;
        /// How many times its distance it pans in a second, so that it feels the same at any zoom.
        pan_rate: f32 = 0.8, Hertz, 0.0..=20.0;
        /// How long it takes to rise and fall with the terrain.
        terrain_time: f32 = 0.3, Seconds, 0.0..=10.0;
        /// With `bounds_max`, the corners of the box that it stays over.
        #[condition(Needs("bounds_max"))]
        bounds_min: Option<Vec3> = None;
        /// The opposite corner.
        #[condition(Needs("bounds_min"))]
        bounds_max: Option<Vec3> = None;
        /// It stays this near the subject; 0 to roam free.
        tether: f32 = 0.0, Metres, 0.0..=1e5;
    }
}

#[derive(Clone, Default)]
struct Roam {
    /// The ground that it looks at.
    focus: Vec3,
    /// How far the damped focus is above that.
    above: Spring<f32>,
    /// How far that damping's goal is above it. This makes a ramp of a cliff.
    ramp: f32,
    /// It has had a frame, in which it settled on the ground at once.
    has_landed: bool,
    guard: Guard,
    velocity: Spring<Vec3>,
    last_scale: f32,
    /// The yaw that the subject's teleports have added to the draft's, which a free view must not
    /// turn by.
    turned_by_teleport: f32,
}

impl Roam {
    /// Scaling the view about the ground under the cursor keeps that ground under it.
    fn zoom_to_cursor(&mut self, cx: &Context, from_focus: Pose, scale: f32) {
        let up = cx.horizon.up();
        let ray = RenderCamera::new(from_focus, cx.screen_lens).screen_to_ray(cx.frame.look.cursor);
        let descent = (-ray.direction.dot(up)).max(SHALLOWEST_CURSOR);
        let under_cursor = ray.at(ray.origin.dot(up) / descent);
        self.focus += cx.horizon.level(under_cursor) * (self.last_scale / scale - 1.0);
        self.last_scale = scale;
    }

    fn stay_in_bounds(&mut self, settings: &RoamSettings, cx: &Context) {
        if settings.tether > 0.0 {
            let away = cx.horizon.level(self.focus - cx.subject.feet);
            self.focus += away.clamp_length_max(settings.tether) - away;
        }
        if let Some((a, b)) = settings.bounds_min.zip(settings.bounds_max) {
            let in_level = self.focus - cx.origin;
            let inside = in_level.clamp(a.min(b), a.max(b));
            self.focus += cx.horizon.level(inside - in_level);
        }
    }

    /// Puts the focus on the ground, or higher if the eye needs that now or soon, and returns it
    /// damped.
    fn ride_terrain(&mut self, settings: &RoamSettings, cx: &Context, arm: Vec3) -> Vec3 {
        let up = cx.horizon.up();
        let distance = arm.length();
        let radius = GROUND_PROBE_FRACTION * distance;
        let mut climb = ground_above(cx, self.focus, radius);

        let mut eye_before = self.focus + arm;
        for time in FORESIGHT {
            let turn = Quat::from_axis_angle(up, cx.steering.rate.yaw * time);
            let eye = self.focus + self.velocity.value * time + turn * arm;
            let step = eye.distance(eye_before);
            if time > 0.0 && step < radius {
                continue;
            }
            // The sphere is wide enough to miss nothing since the last one.
            let ground = ground_above(cx, eye.midpoint(eye_before), radius + step / 2.0);
            let for_eye = ground.map(|ground| ground + EYE_CLEARANCE_FRACTION * distance);
            climb = climb.into_iter().chain(for_eye).reduce(f32::max);
            eye_before = eye;
        }

        let climb = climb.unwrap_or(0.0);
        self.focus += up * climb;
        if mem::replace(&mut self.has_landed, true) {
            self.above.shift(-climb);
            self.ramp -= climb;
        }
        let longest_step = CLIMB_RATE * distance * cx.dt;
        self.ramp -= self.ramp.clamp(-longest_step, longest_step);
        self.focus + up * self.above.follow(self.ramp, settings.terrain_time, cx.dt)
    }

    /// Stops the eye at a cliff that the player has turned into faster than it could climb.
    fn keep_out_of_cliffs(&mut self, cx: &Context, shot: &mut Shot) {
        let eye = shot.pose.position;
        let mut input = GuardInput::new(eye, cx.screen_lens, eye, cx.dt);
        input.leashed = false;
        let guarded = self.guard.update(&cx.probe, &input);
        shot.pose.position = guarded.eye;
        shot.cut |= guarded.cut;
    }
}

/// How far the highest ground within `radius` of `point` is above it.
fn ground_above(cx: &Context, point: Vec3, radius: f32) -> Option<f32> {
    let up = cx.horizon.up();
    let start = point + up * (HIGHEST_HILL + radius);
    let down = Sweep::new(start, -up, 2.0 * HIGHEST_HILL, radius);
    Some(HIGHEST_HILL - cx.probe.sweep(&down)?.distance)
}

impl Part for Roam {
    type Settings = RoamSettings;
    const STAGE: Stage = Stage::Body;

    fn start(&mut self, _: &RoamSettings, cx: &Context, draft: &mut Draft, _: Option<&Handover>) {
        *self = Self {
            focus: cx.subject.feet,
            last_scale: draft.distance_scale,
            ..Self::default()
        };
    }

    fn update(&mut self, settings: &RoamSettings, cx: &mut Context, draft: &mut Draft) {
        draft.angles.yaw -= mem::take(&mut self.turned_by_teleport);
        let rotation = cx.horizon.rotation(draft.view_angles());
        let distance = draft.distance(settings.distance);
        let arm = rotation * Vec3::Z * distance;
        self.zoom_to_cursor(cx, Pose::new(arm, rotation), draft.distance_scale);

        let level = cx.horizon.rotation(Angles::new(draft.angles.yaw, 0.0));
        let wanted = level * cx.steering.fly.with_y(0.0) * (settings.pan_rate * distance);
        self.focus += self.velocity.seek_and_sum(wanted, PAN_TIME, cx.dt);
        self.stay_in_bounds(settings, cx);

        let centre = self.ride_terrain(settings, cx, arm);
        draft.retarget(centre);
        draft.follows_subject = false;
        draft.shot.pose = Pose::new(centre + arm, rotation);
        draft.shot.aim_point = Some(centre);
        self.keep_out_of_cliffs(cx, &mut draft.shot);
    }

    fn carry(&mut self, jump: &Carry) {
        jump.place(&mut self.focus);
        if let Carry::OriginShift(offset) = jump {
            self.guard.shift_origin(*offset);
        }
        self.turned_by_teleport += jump.yaw();
    }

    fn save(&self, memory: &mut Memory) {
        memory.set_place("roam.focus", self.focus);
    }

    fn restore(&mut self, memory: &Memory) {
        self.focus = memory.place("roam.focus").unwrap_or(self.focus);
    }
}
