use std::f32::consts::TAU;

use camera_collision::{Pivot, PivotSettings, clearance, reachable};
use camera_core::glam::Vec3;
use camera_core::{
    Angles, CameraType, Context, GameCamera, Handover, Pose, Shot, Spring, Warp, smoothstep,
};

use crate::rush::{Rush, RushSettings};

camera_core::settings! {
    struct EyesSettings {
        /// The eyes' share of the subject's height, unless the subject says where its head is.
        height: f32 = 0.92, Factor, 0.0..=10.0;
        /// How far the head bobs with each step.
        bob: f32 = 0.0, Metres, 0.0..=0.3;
        /// The length of a step.
        step_length: f32 = 1.3, Metres, 0.1..=10.0;
    }
}

pub(crate) fn first_person() -> CameraType {
    let mut pivot = PivotSettings::default();
    (
        pivot.lag,
        pivot.combat_lag,
        pivot.vertical_lag,
        pivot.dead_zone,
        pivot.lead,
        pivot.jump_height,
    ) = (0.0, 0.0, 0.04, 0.0, 0.0, 0.0);
    CameraType::new(
        "first_person",
        "At the eyes. Turn the body by the view's yaw, and only the head by its pitch.",
        Eyes::default(),
    )
    .with_settings(EyesSettings::default())
    .with_settings(RushSettings {
        full_speed: 12.0,
        speed_fov: 0.0,
        ..RushSettings::default()
    })
    .with_settings(pivot)
}

#[derive(Clone, Debug, Default)]
struct Eyes {
    angles: Angles,
    pivot: Pivot,
    /// The share of a step that has been walked, and how much it is walking.
    phase: f32,
    walking: Spring<f32>,
    rush: Rush,
}

fn eyes(cx: &Context, pivot: &Pivot) -> Vec3 {
    cx.subject.head.unwrap_or_else(|| {
        pivot.on_subject(cx, cx.settings.read::<EyesSettings>().height) + pivot.offset(cx)
    })
}

impl GameCamera for Eyes {
    fn activate(&mut self, cx: &Context, from: Option<&Handover>) {
        let angles = from.map_or(Angles::new(cx.facing_yaw(), 0.0), |from| from.angles);
        *self = Self {
            angles,
            pivot: Pivot::settled(cx, &cx.settings.read()),
            ..Self::default()
        };
    }

    fn update(&mut self, cx: &mut Context) -> Shot {
        let settings: EyesSettings = cx.settings.read();
        self.rush.apply(cx);
        self.pivot.update(cx, &cx.settings.read());
        self.angles = cx.steering.apply(self.angles, f32::MIN..=f32::MAX);
        self.phase =
            (self.phase + cx.horizon.level(cx.motion.step).length() / settings.step_length).fract();
        let pace = if cx.subject.grounded == Some(false) {
            0.0
        } else {
            smoothstep(0.0, 3.0, cx.horizon.level(cx.motion.velocity).length())
        };
        let bob = (TAU * self.phase).sin()
            * settings.bob
            * cx.bob_scale
            * self.walking.seek(pace, 0.1, cx.dt);
        let eye = reachable(
            cx,
            eyes(cx, &self.pivot) + cx.horizon.up() * bob,
            clearance(&cx.screen_lens) + 0.02,
        );
        Shot::new(Pose::new(eye, cx.horizon.rotation(self.angles)), cx.lens).with_pivot(eye)
    }

    fn eye_at(&self, cx: &Context, _: &Shot, _: Angles) -> Option<Vec3> {
        Some(eyes(cx, &Pivot::settled(cx, &cx.settings.read())))
    }

    fn warp(&mut self, warp: &Warp) {
        self.angles.yaw += warp.yaw;
        self.pivot.warp(warp);
    }
}
