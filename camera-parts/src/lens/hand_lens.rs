use camera_core::parts::{Carry, Draft, Memory, Part, PartType, Stage};
use camera_core::{Context, Spring, ops, wrap_angle};

use super::WIDEST_FOV;
use crate::tools::{PlayerZoom, ZoomSettings};

/// Seconds in which rolling starts and stops.
const ROLL_RATE_TIME: f32 = 0.1;
/// Seconds in which the horizon comes level when the player asks.
const LEVELLING_TIME: f32 = 0.15;

camera_core::settings! {
    struct HandLensSettings {
        /// How fast the player can roll it.
        roll_rate: f32 = 45.0, DegreesPerSecond, 0.0..=360.0;
        /// How many times a second the player can double the distance that is in focus.
        focus_rate: f32 = 1.5, Hertz, 0.0..=20.0;
    }
}

/// Gives the player the zoom, the roll and the focus.
pub fn hand_lens() -> PartType {
    let doc = "Gives the player the zoom, the roll and the focus. The target is in focus until the player pulls it. Recentring undoes the roll and the pull.";
    PartType::new::<HandLens>("hand_lens", doc)
}

#[derive(Clone, Default)]
struct HandLens {
    zoom: PlayerZoom,
    /// Radians a second.
    roll_rate: Spring<f32>,
    /// The radians that the player has chosen.
    roll: f32,
    /// What is left of a roll that has been undone.
    levelling: Spring<f32>,
    /// The metres that the player has pulled the focus to.
    focus: Option<f32>,
}

impl HandLens {
    fn roll(&mut self, settings: &HandLensSettings, cx: &Context) -> f32 {
        let wanted_rate = cx.steering.roll * settings.roll_rate.to_radians();
        self.roll = wrap_angle(
            self.roll
                + self
                    .roll_rate
                    .seek_and_sum(wanted_rate, ROLL_RATE_TIME, cx.dt),
        );
        if cx.steering.recentre {
            self.levelling.value += std::mem::take(&mut self.roll);
        }
        self.roll + self.levelling.seek(0.0, LEVELLING_TIME, cx.dt)
    }

    /// Metres to the plane that is in focus.
    fn focus(&mut self, settings: &HandLensSettings, cx: &Context, draft: &Draft) -> f32 {
        if cx.steering.recentre {
            self.focus = None;
        }
        let to_target = draft.target.distance(draft.shot.pose.position);
        let depth = -draft.shot.pose.to_local(draft.target).z;
        let on_target = if depth > 0.0 { depth } else { to_target };
        let doublings = cx.steering.focus * settings.focus_rate * cx.dt;
        let pulled = self.focus.unwrap_or(on_target) * ops::exp2(doublings);
        let distance = pulled.min(cx.lens.far).max(cx.lens.near);
        if doublings != 0.0 {
            self.focus = Some(distance);
        }
        distance
    }
}

impl Part for HandLens {
    type Settings = (HandLensSettings, ZoomSettings);
    const STAGE: Stage = Stage::Lens;

    fn update(&mut self, (settings, zoom): &Self::Settings, cx: &mut Context, draft: &mut Draft) {
        draft.roll += self.roll(settings, cx);
        draft.shot.lens.focus_distance = self.focus(settings, cx, draft);
        let scale = self.zoom.update(cx, zoom.min_zoom..=zoom.max_zoom);
        let lens = &mut draft.shot.lens;
        *lens = lens.zoomed(1.0 / scale);
        if lens.fov_y() > WIDEST_FOV {
            *lens = lens.with_fov_y(WIDEST_FOV);
        }
    }

    fn carry(&mut self, _: &Carry) {}

    fn save(&self, memory: &mut Memory) {
        self.zoom.save(memory);
        memory.set_number("hand_lens.roll", self.roll);
        if let Some(focus) = self.focus {
            memory.set_number("hand_lens.focus", focus);
        }
    }

    fn restore(&mut self, memory: &Memory) {
        self.zoom.restore(memory);
        self.roll = memory.number("hand_lens.roll").unwrap_or(0.0);
        self.focus = memory.number("hand_lens.focus");
    }
}
