use std::f32::consts::FRAC_PI_2;

use camera_collision::clearance;
use camera_core::glam::Vec3;
use camera_core::parts::{Carry, Draft, Part, PartType, Stage};
use camera_core::{Angles, CameraType, Context, Error, Handover, Spring, Tier, wrap_angle};
use camera_parts::tools::{PairSettings, nearest_yaw};
use camera_parts::{arm, boom, keep_in_frame, pair, tilt, vantage};

use crate::FIGHT_WIDENING;
use crate::takes::best_take;

/// Metres of the subject's facing that are added to the line between the fighters. It takes over as
/// they come together and that line loses its meaning.
const FACING_BIAS: f32 = 0.1;
/// Half the view's height is at least this fraction of the taller fighter's.
const HEIGHT_FRACTION: f32 = 0.9;
/// What being the side that the view is already on is worth, where all the room is worth 1.
const SAME_SIDE_MERIT: f32 = 0.15;
/// Radians. If its side is further round than this, as when the fighters have run past each other,
/// it takes the other. The margin over a right angle keeps it from wavering.
const CHANGE_SIDES: f32 = 1.2 * FRAC_PI_2;
/// Seconds for which it lets something pass before the subject. It is half the usual, since a blow
/// lands in that time.
const OCCLUSION_TIME: f32 = 0.12;
/// Degrees a second. From side on it has further to swing than from behind the subject.
const TURN_RATE: f32 = 250.0;

pub(crate) fn melee() -> Result<CameraType, Error> {
    let doc = "Plays the best of a move's authored paths that is clear of walls, or else frames the fighters side on.";
    let side_on = PartType::new::<SideOn>(
        "side_on",
        "Faces the line between two fighters, from far enough to see both.",
    );
    let distance_doc =
        "With no path left: the nearest that it comes. It goes further to fit both in.";
    CameraType::from_parts(
        "melee",
        doc,
        [
            pair(),
            side_on,
            tilt(),
            arm(),
            vantage(),
            boom(),
            keep_in_frame(),
            best_take(),
        ],
    )?
    .with_tier(Tier::Special)
    .with_name_for("pair_lag", "lag")?
    .with_default("pitch", -10.0)?
    .with_default("max_widening", FIGHT_WIDENING)?
    .with_default("framing_turn_rate", TURN_RATE)?
    .with_default("occlusion_time", OCCLUSION_TIME)?
    .redeclare("distance", |setting| {
        setting.with_default(0.0).with_doc(distance_doc)
    })?
    .with_name_for("clip_speed", "speed")?
    .with_name_for("clip_looped", "looped")
}

camera_core::settings! {
    struct SideOnSettings {
        /// With no path left: the room kept on screen beside the fighters.
        margin: f32 = 1.4, Metres, 0.1..=20.0;
    }
}

#[derive(Clone, Default)]
struct SideOn {
    /// From the line between the fighters to the view's yaw: a right angle, to one side or the other.
    side: f32,
    yaw: Spring<f32>,
    distance: Spring<f32>,
}

/// How the fighters stand.
struct Fight {
    /// The yaw from the subject to its opponent.
    line: f32,
    centre: Vec3,
    /// Metres from which both are in frame.
    distance: f32,
}

impl Fight {
    fn of(cx: &Context, draft: &Draft, settings: &SideOnSettings, pair: &PairSettings) -> Self {
        let [ours, theirs] = pair.points(cx);
        let facing = cx.horizon.level(cx.subject.facing).normalize_or_zero();
        let line = cx.horizon.level(theirs - ours) + facing * FACING_BIAS;

        let half_view = draft.plain_lens.half_extents(1.0);
        let tallest = cx
            .subject
            .height
            .max(cx.target.unwrap_or(cx.subject).height);
        let for_width = (ours.distance(theirs) / 2.0 + settings.margin) / half_view.x;
        let for_height = HEIGHT_FRACTION * tallest / half_view.y;
        Self {
            line: cx.horizon.angles_toward(line).yaw,
            centre: ours.midpoint(theirs),
            distance: for_width.max(for_height),
        }
    }

    /// The side with more room, or with about as much, the side that the view is already on.
    fn better_side(&self, cx: &Context, from: Option<&Handover>) -> f32 {
        let merit = |side: f32| {
            let heading = cx.horizon.heading(self.line + side);
            let wanted = self.centre - heading * self.distance;
            let reached = cx
                .probe
                .reach(self.centre, wanted, clearance(&cx.screen_lens));
            let likeness = from.map_or(0.0, |from| from.shot.pose.forward().dot(heading));
            self.centre.distance(reached) / self.distance + SAME_SIDE_MERIT * likeness
        };
        if merit(FRAC_PI_2) >= merit(-FRAC_PI_2) {
            FRAC_PI_2
        } else {
            -FRAC_PI_2
        }
    }
}

impl Part for SideOn {
    type Settings = (SideOnSettings, PairSettings);
    const STAGE: Stage = Stage::Heading;

    fn start(
        &mut self,
        (settings, pair): &Self::Settings,
        cx: &Context,
        draft: &mut Draft,
        from: Option<&Handover>,
    ) {
        let fight = Fight::of(cx, draft, settings, pair);
        self.side = fight.better_side(cx, from);
        self.yaw = Spring::new(fight.line + self.side);
        self.distance = Spring::new(fight.distance);
    }

    fn update(&mut self, (settings, pair): &Self::Settings, cx: &mut Context, draft: &mut Draft) {
        let fight = Fight::of(cx, draft, settings, pair);
        if wrap_angle(fight.line + self.side - self.yaw.value).abs() > CHANGE_SIDES {
            self.side = -self.side;
        }
        let wanted = nearest_yaw(&self.yaw, fight.line + self.side);
        let yaw = self.yaw.seek(wanted, 2.0 * pair.pair_lag, cx.dt);
        draft.face(Angles::new(yaw, draft.angles.pitch));
        draft.turn_rate.yaw = self.yaw.velocity;
        draft.least_distance = self.distance.follow(fight.distance, pair.pair_lag, cx.dt);
    }

    fn carry(&mut self, jump: &Carry) {
        self.yaw.shift(jump.yaw());
    }
}
