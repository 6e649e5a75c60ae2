use std::f32::consts::FRAC_PI_2;

use camera_core::parts::{Carry, Draft, Part, PartType, Stage};
use camera_core::{Angles, CameraType, Context, Error, Handover, Spring, wrap_angle};
use camera_parts::tools::nearest_yaw;
use camera_parts::{arm, boom, lag, steer, subject};

/// Seconds in which it turns with a ledge that goes around a corner.
const CORNER_TIME: f32 = 0.3;
/// Metres a second along the ledge at which it leads in full.
const SHIMMY_SPEED: f32 = 1.0;

pub(crate) fn edge() -> Result<CameraType, Error> {
    let doc = "For hanging from the wall that the subject or the anchor faces: stays on the open side and leads along it.";
    let ledge = PartType::new::<Ledge>("ledge", "Keeps the yaw facing a wall, and leads along it.");
    CameraType::from_parts(
        "edge",
        doc,
        [subject(), lag(), steer(), ledge, arm(), boom()],
    )?
    .with_name_for("target_height", "height")?
    .with_default("height", 0.8)?
    .with_default("lag", 0.2)?
    .with_default("combat_lag", 0.2)?
    .with_default("lead", 0.5)?
    .with_default("jump_height", 0.0)?
    .with_default("rest_pitch", 0.0)?
    .with_default("min_pitch", -60.0)?
    .with_default("distance", 3.5)
}

camera_core::settings! {
    struct LedgeSettings {
        /// The furthest that it turns from facing the wall. Under 90, it stays on the open side.
        yaw_reach: f32 = 65.0, Degrees, 0.0..=89.0;
        /// How far it turns to look along the ledge, the way that the subject is going.
        lead_angle: f32 = 25.0, Degrees, 0.0..=89.0;
        /// How long that turn takes.
        #[condition(Needs("lead_angle"))]
        lead_time: f32 = 0.5, Seconds, 0.0..=10.0;
    }
}

#[derive(Clone, Default)]
struct Ledge {
    /// The yaw that faces the wall.
    wall: Spring<f32>,
    /// Radians that it has turned along the ledge.
    lead: Spring<f32>,
}

impl Part for Ledge {
    type Settings = LedgeSettings;
    const STAGE: Stage = Stage::Heading;

    fn start(
        &mut self,
        _: &LedgeSettings,
        cx: &Context,
        draft: &mut Draft,
        from: Option<&Handover>,
    ) {
        self.wall = Spring::new(wall_yaw(cx));
        self.lead = Spring::default();
        if from.is_none() {
            draft.turn(Angles::new(self.wall.value - cx.facing_yaw(), 0.0));
        }
    }

    fn update(&mut self, settings: &LedgeSettings, cx: &mut Context, draft: &mut Draft) {
        let own_yaw_before = self.wall.value + self.lead.value;
        let players_yaw = wrap_angle(draft.last.angles.yaw - own_yaw_before);
        let wall = self
            .wall
            .seek(nearest_yaw(&self.wall, wall_yaw(cx)), CORNER_TIME, cx.dt);

        // The lead gives way as the player's own turn nears the limit, so the sum never meets it
        // with a jolt.
        let reach = settings.yaw_reach.to_radians();
        let within_reach = |yaw: f32| yaw.clamp(-reach, reach);
        let wanted =
            within_reach(players_yaw + full_lead(settings, cx, wall)) - within_reach(players_yaw);
        let lead = self.lead.seek(wanted, settings.lead_time, cx.dt);

        draft.turn(Angles::new(wall + lead - own_yaw_before, 0.0));
        draft.angles.yaw = wall + within_reach(wrap_angle(draft.angles.yaw - wall));
        draft.turn_rate.yaw += self.wall.velocity + self.lead.velocity;
    }

    fn carry(&mut self, jump: &Carry) {
        self.wall.shift(jump.yaw());
    }
}

fn wall_yaw(cx: &Context) -> f32 {
    cx.anchor.map_or(cx.facing_yaw(), |anchor| {
        cx.horizon.angles_of(anchor.rotation).yaw
    })
}

/// Radians that it would turn the way that the subject is going along the wall.
fn full_lead(settings: &LedgeSettings, cx: &Context, wall: f32) -> f32 {
    if !cx.steering.assists {
        return 0.0;
    }
    let leftward = cx.motion.velocity.dot(cx.horizon.heading(wall + FRAC_PI_2));
    (leftward / SHIMMY_SPEED).clamp(-1.0, 1.0) * settings.lead_angle.to_radians()
}
