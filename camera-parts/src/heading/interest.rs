use camera_core::glam::{Vec2, Vec3};
use camera_core::parts::{Carry, Draft, Part, PartType, PointOfInterest, Stage};
use camera_core::{Context, DebugRole, Spring, smoothstep, wrap_angle};

use super::{RATE_TIME, freedom_to_turn, rate_time};
use crate::tools::to_angles;

/// A point draws in full within this fraction of its range.
const FULL_WITHIN: f32 = 0.5;
/// Its draw fades over this last fraction of `interest_angle`.
const ANGLE_FADE: f32 = 0.25;
/// Level metres. A point that is nearer than this has no bearing to speak of, and its draw fades.
const OVERHEAD: f32 = 2.0;

camera_core::settings! {
    struct InterestSettings {
        /// Scales the draw of every point of interest.
        interest_weight: f32 = 1.0, Factor, 0.0..=1.0;
        /// How long it takes to turn to a point of full weight.
        interest_time: f32 = 1.0, Seconds, 0.3..=60.0;
        /// Seconds after the player lets go before points draw it again.
        interest_delay: f32 = 1.5, Seconds, 0.0..=60.0;
        /// Points that are further than this to either side of the view don't draw it.
        interest_angle: f32 = 120.0, Degrees, 1.0..=180.0;
        /// The furthest that it looks up or down for a point, from its usual pitch.
        interest_pitch: f32 = 25.0, Degrees, 0.0..=90.0;
    }
}

/// Points of interest draw the view, and yield to the player.
pub fn interest() -> PartType {
    let doc = "Points of interest draw a steered view, by their weight and distance. It yields to the player, and rests in combat.";
    PartType::new::<Interest>("interest", doc)
}

#[derive(Clone, Default)]
struct Interest {
    /// Yaw and pitch, in radians a second.
    rate: Spring<Vec2>,
}

impl Part for Interest {
    type Settings = InterestSettings;
    const STAGE: Stage = Stage::Heading;

    fn update(&mut self, settings: &InterestSettings, cx: &mut Context, draft: &mut Draft) {
        let in_level = cx
            .interests
            .iter()
            .map(|point| (point, point.position + cx.origin));
        let in_frame = cx
            .frame
            .interests
            .iter()
            .map(|point| (point, point.position));
        let mut total_weight = 0.0;
        let mut weighted_turn = Vec2::ZERO;
        for (point, position) in in_level
            .chain(in_frame)
            .filter(|(point, _)| point.is_valid())
        {
            let Some(draw) = draw_of(settings, cx, draft, point, position) else {
                continue;
            };
            total_weight += draw.weight;
            weighted_turn += draw.turn * draw.weight;
            cx.debug.line(draft.target, position, DebugRole::Pivot);
        }

        // The view heads for the points' weighted mean, and no faster than for one of full weight.
        let gap = weighted_turn / total_weight.max(1.0);
        let time = settings.interest_time.max(2.0 * RATE_TIME);
        let freedom = freedom_to_turn(cx, settings.interest_delay);
        let wanted = gap * (settings.interest_weight * freedom / time);
        let turn = self.rate.seek_and_sum(wanted, rate_time(freedom), cx.dt);
        draft.turn(to_angles(turn));
        draft.turn_rate = draft.turn_rate + to_angles(self.rate.value);
    }

    fn carry(&mut self, _: &Carry) {}
}

/// What one point asks of the view.
struct Draw {
    weight: f32,
    /// The yaw and pitch that would bring it in line with the target.
    turn: Vec2,
}

fn draw_of(
    settings: &InterestSettings,
    cx: &Context,
    draft: &Draft,
    point: &PointOfInterest,
    position: Vec3,
) -> Option<Draw> {
    let toward = position - draft.target;
    let nearness = smoothstep(point.range, FULL_WITHIN * point.range, toward.length());
    if nearness == 0.0 {
        return None;
    }
    let wanted = cx.horizon.angles_toward(toward);
    let yaw = wrap_angle(wanted.yaw - draft.angles.yaw);
    let most_pitch = settings.interest_pitch.to_radians();
    let pitch = wanted
        .pitch
        .clamp(draft.rest_pitch - most_pitch, draft.rest_pitch + most_pitch);

    let widest = settings.interest_angle.to_radians();
    let in_front = smoothstep(widest, widest * (1.0 - ANGLE_FADE), yaw.abs());
    let has_bearing = smoothstep(0.0, OVERHEAD, cx.horizon.level(toward).length());
    Some(Draw {
        weight: point.weight * nearness * in_front * has_bearing,
        turn: Vec2::new(yaw, pitch - draft.angles.pitch),
    })
}
