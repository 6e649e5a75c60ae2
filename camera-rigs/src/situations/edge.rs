use camera_core::glam::Vec3;
use camera_core::{
    Angles, CameraType, Context, GameCamera, Handover, Shot, Spring, Warp, wrap_angle,
};

use crate::tripod::Tripod;

/// Seconds in which it turns with a ledge that goes around a corner.
const CORNER_TIME: f32 = 0.3;
/// Metres a second along the ledge at which it leads in full.
const SHIMMY_SPEED: f32 = 1.0;

camera_core::settings! {
    struct EdgeSettings {
        /// From the subject to the eye.
        distance: f32 = 3.5, Metres, 0.1..=50.0;
        /// The pivot's share of the subject's height.
        height: f32 = 0.8, Factor, 0.0..=10.0;
        /// The furthest that it turns from facing the wall. Under 90, it stays on the open side.
        yaw_reach: f32 = 65.0, Degrees, 0.0..=89.0;
        /// How far it turns to look along the ledge, the way that the subject is going.
        lead_angle: f32 = 25.0, Degrees, 0.0..=89.0;
        /// How long that turn takes.
        lead_time: f32 = 0.5, Seconds, 0.0..=10.0;
        /// The furthest that it looks down.
        min_pitch: f32 = -60.0, Degrees, -89.0..=89.0;
        /// The furthest that it looks up.
        max_pitch: f32 = 50.0, Degrees, -89.0..=89.0;
    }
}

pub(crate) fn edge() -> CameraType {
    let doc = "For hanging from the wall that the subject or the anchor faces: stays on the open side and leads along it.";
    Tripod::equip(
        CameraType::new("edge", doc, Edge::default()).with_settings(EdgeSettings::default()),
        |pivot| {
            (pivot.lag, pivot.combat_lag, pivot.lead, pivot.jump_height) = (0.2, 0.2, 0.5, 0.0);
        },
    )
}

#[derive(Clone, Debug, Default)]
struct Edge {
    /// The yaw that faces the wall.
    wall: Spring<f32>,
    /// The player's angles, with the yaw measured from the wall's.
    chosen: Angles,
    lead: Spring<f32>,
    tripod: Tripod,
}

fn wall_yaw(cx: &Context) -> f32 {
    cx.anchor.map_or(cx.facing_yaw(), |anchor| {
        cx.horizon.angles_of(anchor.rotation).yaw
    })
}

impl GameCamera for Edge {
    fn activate(&mut self, cx: &Context, from: Option<&Handover>) {
        let wall = wall_yaw(cx);
        let chosen = from.map_or(Angles::default(), |from| {
            Angles::new(wrap_angle(from.angles.yaw - wall), from.angles.pitch)
        });
        *self = Self {
            wall: Spring::new(wall),
            chosen,
            tripod: Tripod::settled(cx),
            ..Self::default()
        };
    }

    fn update(&mut self, cx: &mut Context) -> Shot {
        let settings: EdgeSettings = cx.settings.read();
        let wall = self.wall.seek(
            self.wall.value + wrap_angle(wall_yaw(cx) - self.wall.value),
            CORNER_TIME,
            cx.dt,
        );
        let reach = settings.yaw_reach.to_radians();

        // The lead gives way as the player's own turn nears the limit, so the sum never meets it with a jolt.
        let leftward = cx
            .motion
            .velocity
            .dot(cx.horizon.heading(wall + std::f32::consts::FRAC_PI_2))
            / SHIMMY_SPEED;
        let wanted = if cx.steering.assists {
            leftward.clamp(-1.0, 1.0) * settings.lead_angle.to_radians()
        } else {
            0.0
        };
        let wanted =
            (self.chosen.yaw + wanted).clamp(-reach, reach) - self.chosen.yaw.clamp(-reach, reach);
        let lead = self.lead.seek(wanted, settings.lead_time, cx.dt);
        let pitches = settings.min_pitch.to_radians()..=settings.max_pitch.to_radians();
        let steered = cx
            .steering
            .apply(self.chosen + Angles::new(wall + lead, 0.0), pitches);
        let from_wall = wrap_angle(steered.yaw - wall).clamp(-reach, reach);
        self.chosen = Angles::new(from_wall - lead, steered.pitch);

        let angles = Angles::new(wall + from_wall, steered.pitch);
        let (pivot, turn_rate) = (
            self.tripod.follow(cx, settings.height, settings.distance),
            Angles::new(self.wall.velocity + self.lead.velocity, 0.0),
        );
        self.tripod.shoot(
            cx,
            pivot,
            angles,
            turn_rate + cx.steering.rate,
            settings.distance,
        )
    }

    fn warp(&mut self, warp: &Warp) {
        self.wall.shift(warp.yaw);
        self.tripod.warp(warp);
    }

    fn shift_origin(&mut self, offset: Vec3) {
        self.tripod.shift_origin(offset);
    }
}
