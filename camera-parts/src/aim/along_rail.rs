use camera_core::glam::{Vec2, Vec3};
use camera_core::parts::{Carry, Draft, Part, PartType, RailPosition, Stage};
use camera_core::{Context, Curve, Spline, Spring, wrap_angle};

use crate::tools::{curve, to_angles, to_vector};

camera_core::settings! {
    struct AlongRailSettings {
        /// How far its turning trails the rail's bends.
        rail_turn_lag: f32 = 0.2, Seconds, 0.0..=10.0;
        /// For each fraction of the way along the rail, the roll. Positive leans to the left.
        #[axes("along", "roll")]
        rail_roll: Curve = Curve::constant(0.0), Degrees, -360.0..=360.0;
        /// Points to look at in turn. With `[]` it only looks along the rail.
        rail_look_at: Option<Spline> = None;
        /// For each fraction of the way along the rail, how far through those points it is: 0 is the first and 1 the last.
        #[axes("along", "through")]
        rail_look_keys: Curve = curve(&[[0.0, 0.0], [1.0, 1.0]]), Factor, 0.0..=1.0;
        /// For each fraction of the way along the rail, how much it looks at them and not along the rail.
        #[axes("along", "weight")]
        rail_look_weight: Curve = Curve::constant(1.0), Factor, 0.0..=1.0;
    }
}

impl AlongRailSettings {
    /// The point to look at from this fraction of the rail, in the level's coordinates.
    fn look_at(&self, fraction: f32) -> Option<Vec3> {
        let points = self.rail_look_at.as_ref()?;
        let last_index = (points.points().len() - 1) as f32;
        let index = self.rail_look_keys.at(fraction) * last_index;
        Some(points.at(points.distance_to_point(index)))
    }
}

/// Looks along the rail, with keys for roll and for points to look at.
pub fn along_rail() -> PartType {
    let doc = "Looks along the rail, with keys for roll and for points to look at. With no rail it does nothing.";
    PartType::new::<AlongRail>("along_rail", doc)
}

#[derive(Clone, Default)]
struct AlongRail {
    /// Yaw and pitch. The yaw counts on through whole turns.
    angles: Option<Spring<Vec2>>,
    /// Radians of yaw from the rail's direction to the point, counted on likewise so that a part
    /// weight keeps to one side.
    to_point: f32,
}

impl AlongRail {
    fn wanted(
        &mut self,
        settings: &AlongRailSettings,
        cx: &Context,
        eye: Vec3,
        rail: RailPosition,
    ) -> Vec2 {
        let ahead = to_vector(cx.horizon.angles_toward(rail.direction));
        let Some(point) = settings.look_at(rail.fraction) else {
            return ahead;
        };
        let at_point = cx.horizon.angles_toward(cx.in_world(point) - eye);
        self.to_point += wrap_angle(at_point.yaw - ahead.x - self.to_point);
        let weight = settings.rail_look_weight.at(rail.fraction);
        if weight == 0.0 || weight == 1.0 {
            self.to_point = wrap_angle(self.to_point);
        }
        ahead + Vec2::new(self.to_point, at_point.pitch - ahead.y) * weight
    }
}

impl Part for AlongRail {
    type Settings = AlongRailSettings;
    const STAGE: Stage = Stage::Aim;

    fn update(&mut self, settings: &AlongRailSettings, cx: &mut Context, draft: &mut Draft) {
        let Some(rail) = draft.rail else {
            return;
        };
        let mut wanted = self.wanted(settings, cx, draft.shot.pose.position, rail);
        let angles = self.angles.get_or_insert(Spring::new(wanted));
        wanted.x = angles.value.x + wrap_angle(wanted.x - angles.value.x);
        angles.follow(wanted, settings.rail_turn_lag, cx.dt);
        draft.shot.pose.rotation = cx.horizon.rotation(to_angles(angles.value));
        draft.roll += settings.rail_roll.at(rail.fraction).to_radians();
    }

    fn carry(&mut self, jump: &Carry) {
        if jump.is_teleport() {
            *self = Self::default();
        }
    }
}
