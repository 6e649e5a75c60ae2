use std::f32::consts::FRAC_PI_2;

use camera_core::parts::{Carry, Draft, Memory, Part, PartType, Stage};
use camera_core::{Angles, CameraType, Context, Error, Handover, Spline, Spring, Tier, wrap_angle};
use camera_parts::tools::nearest_yaw;
use camera_parts::{arm, boom, lag, subject, tilt};

/// Metres along the wall, either way, that are searched for the subject beyond what it moved. That
/// keeps it to its own stretch where the wall doubles back.
const SEARCH: f32 = 2.0;
/// Radians. A view that is this nearly behind the subject is on neither side, and takes the usual.
const STRAIGHT_BEHIND: f32 = 0.01;

pub(crate) fn side_scroll() -> Result<CameraType, Error> {
    let doc = "Shows a wall section from the side, as a 2D game would, also along a curved wall.";
    let face_wall = PartType::new::<FaceWall>(
        "face_wall",
        "Faces a straight or curved wall, or the subject's side.",
    );
    let parts = [subject(), lag(), face_wall, tilt(), arm(), boom()];
    CameraType::from_parts("side_scroll", doc, parts)?
        .with_tier(Tier::Designer)
        .with_name_for("target_height", "height")?
        .with_default("height", 0.9)?
        .with_default("lag", 0.25)?
        .with_default("combat_lag", 0.25)?
        .with_default("lead", 0.5)?
        .with_default("dead_zone", 0.3)?
        .with_default("pitch", -6.0)?
        .with_default("distance", 10.0)
}

camera_core::settings! {
    struct WallSettings {
        /// The path along the wall, from the screen's left to its right. With `[]` it takes the side of the subject that the view is on.
        wall: Option<Spline> = None;
        /// How long it takes to turn with a curved wall.
        turn_time: f32 = 0.3, Seconds, 0.0..=10.0;
    }
}

#[derive(Clone, Default)]
struct FaceWall {
    /// The yaw to keep if there is no wall.
    inherited: f32,
    yaw: Option<Spring<f32>>,
    /// Metres along the wall.
    along: Option<f32>,
}

impl FaceWall {
    fn yaw_facing(&mut self, cx: &Context, wall: &Spline) -> f32 {
        let reach = SEARCH + cx.motion.step.length();
        let stretch = self
            .along
            .map_or(0.0..=f32::MAX, |last| last - reach..=last + reach);
        let along = wall.closest_shifted(cx.subject.feet - cx.origin_remainder, cx.origin, stretch);
        self.along = Some(along);
        cx.horizon.angles_toward(wall.direction(along)).yaw + FRAC_PI_2
    }
}

impl Part for FaceWall {
    type Settings = WallSettings;
    const STAGE: Stage = Stage::Heading;

    fn start(&mut self, _: &WallSettings, cx: &Context, draft: &mut Draft, _: Option<&Handover>) {
        let from_facing = wrap_angle(draft.angles.yaw - cx.facing_yaw());
        let side = if from_facing < -STRAIGHT_BEHIND {
            -FRAC_PI_2
        } else {
            FRAC_PI_2
        };
        *self = Self {
            inherited: cx.facing_yaw() + side,
            ..Self::default()
        };
    }

    fn update(&mut self, settings: &WallSettings, cx: &mut Context, draft: &mut Draft) {
        let wanted = match &settings.wall {
            Some(wall) => self.yaw_facing(cx, wall),
            None => self.inherited,
        };
        let yaw = self.yaw.get_or_insert(Spring::new(wanted));
        yaw.follow(nearest_yaw(yaw, wanted), settings.turn_time, cx.dt);
        draft.face(Angles::new(yaw.value, draft.angles.pitch));
        draft.turn_rate.yaw = yaw.velocity;
    }

    fn carry(&mut self, jump: &Carry) {
        if jump.is_teleport() {
            *self = Self {
                inherited: self.inherited + jump.yaw(),
                ..Self::default()
            };
        }
    }

    fn save(&self, memory: &mut Memory) {
        memory.set_number("wall.yaw", self.inherited);
    }

    fn restore(&mut self, memory: &Memory) {
        self.inherited = memory.number("wall.yaw").unwrap_or(self.inherited);
    }
}
