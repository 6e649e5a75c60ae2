use std::f32::consts::FRAC_PI_2;

use camera_core::glam::Vec3;
use camera_core::{
    Angles, CameraType, Context, GameCamera, Handover, Shot, Spline, Spring, Tier, Warp, wrap_angle,
};

use crate::tripod::Tripod;

camera_core::settings! {
    struct SideSettings {
        /// The path along the wall, from the screen's left to its right. With `[]` it takes the side of the subject that
        /// the view is on.
        wall: Option<Spline> = None;
        /// From the subject to the eye.
        distance: f32 = 10.0, Metres, 0.5..=200.0;
        /// It looks at this share of the subject's height.
        height: f32 = 0.9, Factor, 0.0..=10.0;
        /// Negative looks down.
        pitch: f32 = -6.0, Degrees, -80.0..=80.0;
        /// How long it takes to turn with a curved wall.
        turn_time: f32 = 0.3, Seconds, 0.0..=10.0;
    }
}

pub(super) fn side_scroll() -> CameraType {
    let doc = "Shows a wall section from the side, as a 2D game would, also along a curved wall.";
    let camera_type = CameraType::new("side_scroll", doc, Side::default())
        .with_tier(Tier::Designer)
        .with_settings(SideSettings::default());
    Tripod::equip(camera_type, |pivot| {
        (pivot.lag, pivot.combat_lag, pivot.lead, pivot.dead_zone) = (0.25, 0.25, 0.5, 0.3);
    })
}

#[derive(Clone, Debug, Default)]
struct Side {
    /// The yaw to keep if there is no wall.
    inherited: f32,
    yaw: Option<Spring<f32>>,
    /// Metres along the wall.
    along: Option<f32>,
    tripod: Tripod,
}

impl GameCamera for Side {
    fn activate(&mut self, cx: &Context, from: Option<&Handover>) {
        let present = cx
            .horizon
            .angles_of(cx.view_to_start_from(from).rotation)
            .yaw;
        let side = if wrap_angle(present - cx.facing_yaw()) < -0.01 {
            -FRAC_PI_2
        } else {
            FRAC_PI_2
        };
        *self = Self {
            inherited: cx.facing_yaw() + side,
            yaw: None,
            along: None,
            tripod: Tripod::settled(cx),
        };
    }

    fn update(&mut self, cx: &mut Context) -> Shot {
        let settings: SideSettings = cx.settings.read();
        let wanted = settings.wall.as_ref().map_or(self.inherited, |wall| {
            // Searching nearby keeps it to its own stretch where the wall doubles back.
            let reach = 2.0 + cx.motion.step.length();
            let along = wall.closest(
                cx.subject.feet - cx.origin,
                self.along
                    .map_or(0.0..=f32::MAX, |last| last - reach..=last + reach),
            );
            cx.horizon
                .angles_toward(wall.direction(*self.along.insert(along)))
                .yaw
                + FRAC_PI_2
        });
        let yaw = self.yaw.get_or_insert(Spring::new(wanted));
        yaw.follow(
            yaw.value + wrap_angle(wanted - yaw.value),
            settings.turn_time,
            cx.dt,
        );
        let (angles, turn_rate) = (
            Angles::new(yaw.value, settings.pitch.to_radians()),
            Angles::new(yaw.velocity, 0.0),
        );
        let pivot = self.tripod.follow(cx, settings.height, settings.distance);
        self.tripod
            .shoot(cx, pivot, angles, turn_rate, settings.distance)
    }

    fn warp(&mut self, warp: &Warp) {
        (self.inherited, self.yaw, self.along) = (self.inherited + warp.yaw, None, None);
        self.tripod.warp(warp);
    }

    fn shift_origin(&mut self, offset: Vec3) {
        self.tripod.shift_origin(offset);
    }
}
