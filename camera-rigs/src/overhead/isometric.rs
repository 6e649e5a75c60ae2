use camera_collision::Pivot;
use camera_core::glam::Vec3;
use camera_core::{Angles, CameraType, Context, GameCamera, Handover, Pose, Shot, Spring, Warp};

use super::{ZoomSettings, loose_pivot};
use crate::zoom::Zoom;

/// Radians of turning, in one push of the stick or the mouse, that ask for a step.
const PUSH: f32 = 0.25;
/// Seconds with no input that end a push.
const PUSH_ENDS: f32 = 0.1;

camera_core::settings! {
    struct IsometricSettings {
        /// The height of the view.
        size: f32 = 14.0, Metres, 0.5..=1e4, Logarithmic;
        /// The first heading: 0 faces -Z.
        yaw: f32 = 45.0, Degrees, -360.0..=360.0, Heading;
        /// Negative looks down. The default is true isometric.
        pitch: f32 = -35.264, Degrees, -89.0..=0.0;
        /// How far each push of the stick turns it.
        turn_step: f32 = 90.0, Degrees, 0.0..=180.0;
        /// How long a step takes.
        turn_time: f32 = 0.15, Seconds, 0.0..=5.0;
        /// How far back the eye is. Anything further toward the viewer is cut away.
        distance: f32 = 30.0, Metres, 1.0..=1e4;
    }
}

pub(super) fn isometric() -> CameraType {
    CameraType::new(
        "isometric",
        "Orthographic, turning in steps, with zoom.",
        Isometric::default(),
    )
    .with_settings(IsometricSettings::default())
    .with_settings(ZoomSettings::default())
    .with_settings(loose_pivot())
}

#[derive(Clone, Debug, Default)]
struct Isometric {
    pivot: Pivot,
    zoom: Zoom,
    /// Radians of steps: asked for, and shown.
    turned: (f32, Spring<f32>),
    /// Radians of the present push.
    pushed: f32,
}

impl GameCamera for Isometric {
    fn activate(&mut self, cx: &Context, _: Option<&Handover>) {
        (self.pivot, self.turned.1) = (
            Pivot::settled(cx, &cx.settings.read()),
            Spring::new(self.turned.0),
        );
    }

    fn update(&mut self, cx: &mut Context) -> Shot {
        let settings: IsometricSettings = cx.settings.read();
        self.pivot.update(cx, &cx.settings.read());
        if cx.steering.idle > PUSH_ENDS {
            self.pushed = 0.0;
        } else if self.pushed.abs() < PUSH {
            self.pushed += cx.steering.turn.yaw;
            self.turned.0 += if self.pushed.abs() >= PUSH {
                settings.turn_step.to_radians().copysign(self.pushed)
            } else {
                0.0
            };
        }
        let turned = self.turned.1.seek(self.turned.0, settings.turn_time, cx.dt);
        let rotation = cx.horizon.rotation(
            Angles::from_degrees(settings.yaw, settings.pitch) + Angles::new(turned, 0.0),
        );
        let centre = self.pivot.on_subject(cx, 0.5) + self.pivot.offset(cx);
        let lens = cx
            .lens
            .with_height(settings.size * self.zoom.update(cx, ZoomSettings::range(cx)));
        Shot::new(
            Pose::new(centre + rotation * Vec3::Z * settings.distance, rotation),
            lens,
        )
        .with_pivot(centre)
        .unguarded()
    }

    fn warp(&mut self, warp: &Warp) {
        self.pivot.warp(warp);
    }
}
