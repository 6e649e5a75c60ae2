//! The controls of editors and model viewers.
//!
//! Each gesture picks the point under the cursor, and then moves the eye so that this point stays
//! where it should be on screen. Nothing ever turns to look at the point, so picking is no jump.

mod fit;

use std::ops::RangeInclusive;

use camera_core::glam::Vec3;
use camera_core::parts::{Ability, Carry, Draft, Memory, Part, PartType, Stage};
use camera_core::{
    Angles, Context, DebugRole, Handover, Pose, Probe, RenderCamera, Spring, Surface, Sweep, ops,
};

use crate::tools::PlayerZoom;
use fit::FitSettings;

/// Radians of pitch. It stops just short of the vertical, where the yaw would be lost.
const PITCHES: RangeInclusive<f32> = -1.56..=1.56;
/// Seconds with no turning that end an orbit, so that the next one picks another point.
const ORBIT_ENDS: f32 = 0.25;
/// The ratios by which the wheel can scale the distance in all. The settings stop it far sooner.
const ANY_ZOOM: RangeInclusive<f32> = 1e-18..=1e18;
/// The size of the debug sphere at the picked point, as a fraction of its distance.
const MARKER_FRACTION: f32 = 0.01;

camera_core::settings! {
    struct InspectSettings {
        /// The nearest that zooming comes to what is under the cursor.
        zoom_nearest: f32 = 0.2, Metres, 0.001..=1e4, Logarithmic;
        /// The furthest that zooming goes from it.
        zoom_furthest: f32 = 500.0, Metres, 0.1..=1e6, Logarithmic;
        /// How long it takes to fly to a view that fits something.
        fit_time: f32 = 0.25, Seconds, 0.0..=10.0;
    }
}

/// Orbits, pans and zooms by what is under the cursor.
pub fn inspect() -> PartType {
    let doc = "Orbits about the point under the cursor, drags it along, zooms and pinches toward it, and fits a box or a sphere on screen.";
    PartType::new::<Inspect>("inspect", doc).with_ability(Ability::LooksAround)
}

/// Its points are in the level's coordinates.
#[derive(Clone, Default)]
struct Inspect {
    eye: Vec3,
    angles: Angles,
    /// Metres ahead of the eye at which the cursor finds a point, where nothing is under it.
    depth: f32,
    orbited: Option<Vec3>,
    grabbed: Option<Vec3>,
    /// The point that the last step of the wheel was toward.
    zoomed_to: Vec3,
    wheel: PlayerZoom,
    /// What it last fitted.
    fitted: FitSettings,
    /// From where a fit is taking the eye to where it is.
    flight: Spring<Vec3>,
}

impl Inspect {
    fn view(&self, cx: &Context) -> RenderCamera {
        let pose = Pose::new(
            self.eye + self.flight.value,
            cx.horizon.rotation(self.angles),
        );
        RenderCamera::new(pose, cx.screen_lens)
    }

    /// The point under the cursor that is `depth` metres ahead.
    fn under_cursor(&self, cx: &Context, depth: f32) -> Vec3 {
        let view = self.view(cx);
        let ray = view.screen_to_ray(cx.frame.look.cursor);
        ray.at(depth / ray.direction.dot(view.pose.forward()))
    }

    fn depth_of(&self, cx: &Context, point: Vec3) -> f32 {
        (-self.view(cx).pose.to_local(point).z).max(cx.lens.near)
    }

    /// Starts a gesture at whatever is under the cursor, the subject included. That ends any flight.
    fn pick(&mut self, cx: &Context) -> Vec3 {
        self.eye += std::mem::take(&mut self.flight).value;
        let ray = self.view(cx).screen_to_ray(cx.frame.look.cursor);
        let probe =
            Probe::new(cx.probe.world(), &[]).meeting(&[Surface::Solid, Surface::SeeThrough]);
        let hit = probe.sweep(&Sweep::new(
            ray.origin + cx.origin,
            ray.direction,
            cx.lens.far,
            0.0,
        ));
        if let Some(hit) = hit.filter(|hit| !hit.started_inside) {
            self.depth = self.depth_of(cx, ray.at(hit.distance));
        }
        self.under_cursor(cx, self.depth)
    }

    fn fit(&mut self, settings: &FitSettings, cx: &Context, draft: &Draft) {
        let rotation = cx.horizon.rotation(self.angles);
        let fit = settings.solve(cx, &draft.plain_lens, rotation);
        let eye = fit.centre + rotation * Vec3::Z * fit.distance;
        self.flight.value += self.eye - eye;
        self.eye = eye;
        self.depth = fit.distance;
        self.fitted = settings.clone();
        self.orbited = None;
        self.wheel = PlayerZoom::default();
    }

    /// Turns the eye and the view together about the picked point, which so keeps its place on screen.
    fn orbit(&mut self, cx: &Context) {
        if cx.steering.idle > ORBIT_ENDS || cx.steering.grab {
            self.orbited = None;
        }
        let angles = cx.steering.apply(self.angles, PITCHES);
        if angles == self.angles || cx.steering.grab {
            return;
        }
        let centre = self.orbited.unwrap_or_else(|| self.pick(cx));
        let turn = cx.horizon.rotation(angles) * cx.horizon.rotation(self.angles).conjugate();
        self.eye = centre + turn * (self.eye - centre);
        self.angles = angles;
        self.orbited = Some(centre);
    }

    /// Moves the eye across the view, so that the grabbed point is under the cursor.
    fn drag(&mut self, cx: &Context) {
        if !cx.steering.grab {
            self.grabbed = None;
            return;
        }
        let point = self.grabbed.unwrap_or_else(|| self.pick(cx));
        self.eye += point - self.under_cursor(cx, self.depth_of(cx, point));
        self.grabbed = Some(point);
    }

    /// Moves the eye along its line to the picked point, which so keeps its place on screen.
    fn zoom(&mut self, settings: &InspectSettings, cx: &Context) {
        if cx.steering.zoom != 0.0 || cx.steering.pinch != 0.0 {
            self.zoomed_to = self.grabbed.unwrap_or_else(|| self.pick(cx));
        }
        let scale_before = self.wheel.scale();
        let by_wheel = self.wheel.update_without_pinch(cx, ANY_ZOOM) / scale_before;
        let ratio = by_wheel * ops::exp(-cx.steering.pinch);
        let (direction, distance) = (self.eye - self.zoomed_to).normalize_and_length();
        if ratio == 1.0 || distance == 0.0 {
            return;
        }
        // An eye that is outside the limits already may stay there.
        let nearest = settings.zoom_nearest.min(distance);
        let furthest = settings.zoom_furthest.max(distance);
        let wanted = (distance * ratio).min(furthest).max(nearest);
        self.eye += direction * (wanted - distance);
        self.depth = self.depth_of(cx, self.zoomed_to);
    }
}

impl Part for Inspect {
    type Settings = (InspectSettings, FitSettings);
    const STAGE: Stage = Stage::Body;

    fn start(
        &mut self,
        (_, fit): &Self::Settings,
        cx: &Context,
        draft: &mut Draft,
        from: Option<&Handover>,
    ) {
        let angles = cx.horizon.angles_of(cx.view_to_start_from(from).rotation);
        *self = Self {
            angles: cx.steering.clamp(angles, PITCHES),
            ..Self::default()
        };
        self.fit(fit, cx, draft);
        self.flight = Spring::default();
    }

    fn update(&mut self, (settings, fit): &Self::Settings, cx: &mut Context, draft: &mut Draft) {
        if cx.steering.recentre || *fit != self.fitted {
            self.fit(fit, cx, draft);
        }
        self.orbit(cx);
        self.drag(cx);
        self.zoom(settings, cx);
        self.flight.seek(Vec3::ZERO, settings.fit_time, cx.dt);

        let mut pose = self.view(cx).pose;
        pose.position = cx.in_world(pose.position);
        let centre = pose.to_world(Vec3::NEG_Z * self.depth);
        draft.face(self.angles);
        draft.retarget(centre);
        draft.follows_subject = false;
        draft.shot.pose = pose;
        draft.shot.aim_point = Some(centre);
        if let Some(point) = self.orbited.or(self.grabbed) {
            cx.debug.sphere(
                point + cx.origin,
                MARKER_FRACTION * self.depth,
                DebugRole::Pivot,
            );
        }
    }

    fn carry(&mut self, _: &Carry) {}

    fn save(&self, memory: &mut Memory) {
        // The eye is in the level's coordinates, so it must not follow a shift of the origin as a place would.
        memory.set_vector("inspect.eye", self.eye);
        memory.set_number("inspect.depth", self.depth);
        memory.set_angles("inspect.angles", self.angles);
    }

    fn restore(&mut self, memory: &Memory) {
        self.eye = memory.vector("inspect.eye").unwrap_or(self.eye);
        self.depth = memory.number("inspect.depth").unwrap_or(self.depth);
        self.angles = memory.angles("inspect.angles").unwrap_or(self.angles);
    }
}
