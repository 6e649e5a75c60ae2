use camera_core::parts::{Carry, Draft, Part, PartType, Stage};
use camera_core::{CameraType, Context, Error, Spring, ops};
use camera_parts::tools::{SpeedEffect, SpeedSettings};
use camera_parts::{arm, boom, lag, recentre, speed_fov, steer, subject};

/// The sideways acceleration, in m/s², at which it has most of its roll.
const HARD_TURN: f32 = 15.0;

pub(crate) fn swing() -> Result<CameraType, Error> {
    let doc = "For speed on a rope: leads along the velocity, pulls back and widens with speed, and rolls into the arc.";
    let pull_back = PartType::new::<PullBack>("pull_back", "Keeps further off with speed.");
    let bank = PartType::new::<Bank>("bank", "Rolls into an arc.");
    let parts = [
        subject(),
        lag(),
        steer(),
        recentre(),
        pull_back,
        arm(),
        boom(),
        speed_fov(),
        bank,
    ];
    CameraType::from_parts("swing", doc, parts)?
        .with_name_for("target_height", "height")?
        .with_default("height", 0.9)?
        .with_default("lag", 0.1)?
        .with_default("combat_lag", 0.1)?
        .with_default("vertical_lag", 0.04)?
        .with_default("lead", 0.16)?
        .with_default("jump_height", 0.0)?
        .with_default("rest_pitch", -8.6)?
        .with_default("min_pitch", -80.2)?
        .with_default("max_pitch", 68.8)?
        .with_default("distance", 4.5)
}

camera_core::settings! {
    struct PullBackSettings {
        /// How much further back it is at full speed.
        speed_distance: f32 = 3.0, Metres, 0.0..=100.0;
    }
}

#[derive(Clone, Default)]
struct PullBack {
    effect: SpeedEffect,
}

impl Part for PullBack {
    type Settings = (PullBackSettings, SpeedSettings);
    const STAGE: Stage = Stage::Heading;

    fn update(&mut self, (settings, speed): &Self::Settings, cx: &mut Context, draft: &mut Draft) {
        draft.extra_distance += self.effect.update(cx, speed) * settings.speed_distance;
    }

    fn carry(&mut self, _: &Carry) {}
}

camera_core::settings! {
    struct BankSettings {
        /// The furthest that it rolls into an arc.
        roll: f32 = 10.0, Degrees, 0.0..=45.0;
        /// How long the roll takes to respond.
        #[condition(Needs("roll"))]
        roll_time: f32 = 0.3, Seconds, 0.0..=10.0;
    }
}

#[derive(Clone, Default)]
struct Bank {
    roll: Spring<f32>,
}

impl Part for Bank {
    type Settings = BankSettings;
    const STAGE: Stage = Stage::Lens;

    fn update(&mut self, settings: &BankSettings, cx: &mut Context, draft: &mut Draft) {
        let rightward = cx.motion.acceleration.dot(draft.shot.pose.right());
        let wanted = -ops::tanh(rightward / HARD_TURN) * settings.roll.to_radians();
        draft.roll += self.roll.seek(wanted, settings.roll_time, cx.dt);
    }

    fn carry(&mut self, _: &Carry) {}
}
