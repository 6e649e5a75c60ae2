use camera_core::glam::Vec3;
use camera_core::{
    Angles, CameraType, Context, GameCamera, Handover, Pose, RenderCamera, Shot, Spring, Sweep,
};

use super::ZoomSettings;
use crate::zoom::Zoom;

/// Metres above and below the focus within which it finds the ground.
const HIGHEST_HILL: f32 = 500.0;

camera_core::settings! {
    struct StrategySettings {
        /// From the ground that it looks at to the eye.
        distance: f32 = 22.0, Metres, 1.0..=1e4, Logarithmic;
        /// The pitch that it starts at. Negative looks down.
        rest_pitch: f32 = -50.0, Degrees, -89.0..=-10.0;
        /// How many times its distance it pans in a second, so that it feels the same at any zoom.
        pan_rate: f32 = 0.8, Hertz, 0.0..=20.0;
        /// How long it takes to rise and fall with the terrain.
        terrain_time: f32 = 0.3, Seconds, 0.0..=10.0;
        /// With `bounds_max`, the corners of the box that it stays over.
        bounds_min: Option<Vec3> = None;
        /// The opposite corner.
        bounds_max: Option<Vec3> = None;
        /// It stays this near the subject; 0 to roam free.
        tether: f32 = 0.0, Metres, 0.0..=1e5;
    }
}

pub(super) fn strategy() -> CameraType {
    let doc = "Roams free: pans by the fly input, turns, zooms to the cursor, rides the terrain and stays in bounds.";
    CameraType::new("strategy", doc, Strategy::default())
        .on_real_time()
        .with_settings(StrategySettings::default())
        .with_settings(ZoomSettings::default())
}

#[derive(Clone, Debug, Default)]
struct Strategy {
    /// The ground that it looks at.
    focus: Vec3,
    /// How far the eased focus is above that.
    above: Spring<f32>,
    angles: Angles,
    velocity: Spring<Vec3>,
    zoom: Zoom,
}

impl GameCamera for Strategy {
    fn activate(&mut self, cx: &Context, from: Option<&Handover>) {
        let yaw = cx
            .horizon
            .angles_of(cx.view_to_start_from(from).rotation)
            .yaw;
        let angles = Angles::new(
            yaw,
            cx.settings
                .read::<StrategySettings>()
                .rest_pitch
                .to_radians(),
        );
        *self = Self {
            focus: cx.subject.feet,
            angles,
            zoom: self.zoom,
            ..Self::default()
        };
    }

    fn update(&mut self, cx: &mut Context) -> Shot {
        let (settings, up): (StrategySettings, _) = (cx.settings.read(), cx.horizon.up());
        self.angles = cx.steering.apply(self.angles, -1.55..=-0.17);
        let (before, zoom) = (
            self.zoom.share(),
            self.zoom.update(cx, ZoomSettings::range(cx)),
        );
        let (rotation, distance) = (cx.horizon.rotation(self.angles), settings.distance * zoom);

        // Scaling the view about the ground under the cursor keeps that ground under it.
        let ray = RenderCamera::new(
            Pose::new(rotation * Vec3::Z * distance, rotation),
            cx.screen_lens,
        )
        .screen_to_ray(cx.frame.look.cursor);
        let under_cursor = ray.at(ray.origin.dot(up) / (-ray.direction.dot(up)).max(0.1));
        self.focus += cx.horizon.level(under_cursor) * (before / zoom - 1.0);
        let pan =
            cx.horizon.rotation(Angles::new(self.angles.yaw, 0.0)) * cx.steering.fly.with_y(0.0);
        self.focus += self
            .velocity
            .seek_and_sum(pan * (settings.pan_rate * distance), 0.1, cx.dt);
        if settings.tether > 0.0 {
            let away = cx.horizon.level(self.focus - cx.subject.feet);
            self.focus += away.clamp_length_max(settings.tether) - away;
        }
        if let Some((a, b)) = settings.bounds_min.zip(settings.bounds_max) {
            let in_level = self.focus - cx.origin;
            self.focus += cx
                .horizon
                .level(in_level.clamp(a.min(b), a.max(b)) - in_level);
        }

        // A wide sphere bridges gaps that a ray would fall into. The eye must clear the ground under itself too.
        let (radius, arm) = (0.03 * distance, rotation * Vec3::Z * distance);
        let ground_above = |point: Vec3| {
            Some(
                HIGHEST_HILL
                    - cx.probe
                        .sweep(&Sweep::new(
                            point + up * (HIGHEST_HILL + radius),
                            -up,
                            2.0 * HIGHEST_HILL,
                            radius,
                        ))?
                        .distance,
            )
        };
        let under_eye = ground_above(self.focus + arm).map(|ground| ground + 0.2 * distance);
        let climb = ground_above(self.focus)
            .into_iter()
            .chain(under_eye)
            .reduce(f32::max)
            .unwrap_or(0.0);
        self.focus += up * climb;
        self.above.shift(-climb);
        let centre = self.focus + up * self.above.follow(0.0, settings.terrain_time, cx.dt);
        Shot::new(Pose::new(centre + arm, rotation), cx.lens)
            .with_aim_point(centre)
            .unguarded()
    }

    fn shift_origin(&mut self, offset: Vec3) {
        self.focus += offset;
    }
}
