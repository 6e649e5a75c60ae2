//! Mixes the shots of other cameras.
//!
//! Two shots that look toward the target are mixed in the target's space, as a blend is: the view
//! turns, the target's place in the view's space is mixed, and the eye goes wherever that puts it. So
//! the eye swings around the target, which stays on screen.

use camera_collision::{Arm, Boom, BoomSettings, reachable};
use camera_core::glam::{Quat, Vec3};
use camera_core::parts::{Ability, Carry, Draft, InputSettings, Part, PartType, Stage};
use camera_core::{
    Angles, Context, GuardPolicy, Handover, Horizon, Pose, Shot, ops, smoothstep, wrap_angle,
};

use super::inputs::{lens_for, with_no_inputs};

/// A shot looks toward the target if the cosine of the angle to it is over the first of these, and
/// doesn't if it is under the second. Those are about 55° and 85°.
const TOWARD: f32 = 0.57;
const BESIDE: f32 = 0.09;
/// Within this weight of either shot, the boom lets go, so that each end is that shot exactly.
const BOOM_FADE: f32 = 0.1;

camera_core::settings! {
    struct MixSettings {
        /// 0 is the first of the cameras and 1 the last, with any others evenly between. Drive it by a value.
        weight: f32 = 0.5, Factor, 0.0..=1.0;
    }
}

/// Mixes other cameras by a weight.
pub fn mix() -> PartType {
    let doc = "Mixes two or more of the rig's cameras by a weight. Between two that look toward the target, the eye swings around it and keeps clear of walls.";
    PartType::new::<Mix>("mix", doc).with_ability(Ability::UsesCameras)
}

#[derive(Clone, Default)]
struct Mix {
    /// For each shot, the radians of yaw to the next, counted on through ±180° so that one side is kept.
    turns: [f32; InputSettings::MAX_CAMERAS],
    boom: Boom,
    inherited: Pose,
}

/// A rotation as its twist about up and the rest. Unlike Euler angles, this holds up when it looks
/// straight down.
fn yaw_and_tilt(horizon: &Horizon, shot: &Shot) -> (f32, Quat) {
    let local = horizon.rotation(Angles::default()).conjugate() * shot.pose.rotation;
    let yaw = 2.0 * ops::atan2(local.y, local.w);
    (yaw, Quat::from_rotation_y(-yaw) * local)
}

/// Two neighbouring shots, and how far it is from the one to the other.
struct Pair<'a> {
    from: &'a Shot,
    to: &'a Shot,
    turn: f32,
    weight: f32,
}

impl Pair<'_> {
    /// From 0 if either shot looks away from the target, to 1 if both look toward it.
    fn shared_interest(&self, target: Vec3) -> f32 {
        let interest = |shot: &Shot| {
            let direction = (target - shot.pose.position).normalize_or(shot.pose.forward());
            smoothstep(BESIDE, TOWARD, direction.dot(shot.pose.forward()))
        };
        interest(self.from).min(interest(self.to))
    }

    fn mixed(&self, horizon: &Horizon, target: Vec3) -> Shot {
        let Self {
            from, to, weight, ..
        } = *self;
        let (yaw, first_tilt) = yaw_and_tilt(horizon, from);
        let (_, last_tilt) = yaw_and_tilt(horizon, to);
        let heading = horizon.rotation(Angles::new(yaw + self.turn * weight, 0.0));
        let rotation = (heading * first_tilt.slerp(last_tilt, weight)).normalize();

        // Both are from the target, which keeps them precise far from the origin.
        let straight = (from.pose.position - target).lerp(to.pose.position - target, weight);
        let around = -(rotation
            * from
                .pose
                .to_local(target)
                .lerp(to.pose.to_local(target), weight));
        let eye = target + straight.lerp(around, self.shared_interest(target));

        let mut shot = Shot::new(Pose::new(eye, rotation), from.lens.lerp(to.lens, weight));
        shot.pivot = match (from.pivot, to.pivot) {
            (Some(first), Some(last)) => Some(first + (last - first) * weight),
            (first, last) => first.or(last),
        };
        if from.guard != GuardPolicy::Guarded || to.guard != GuardPolicy::Guarded {
            shot = shot.unguarded();
        }
        shot.cut = from.cut || to.cut;
        shot
    }
}

impl Mix {
    /// The two shots that `weight` lies between. With only one, both are that.
    fn pair<'a>(&mut self, cx: &Context<'a>, weight: f32) -> Option<Pair<'a>> {
        for (turn, [from, to]) in self.turns.iter_mut().zip(cx.inputs.array_windows()) {
            let [from_yaw, to_yaw] = [from, to].map(|shot| yaw_and_tilt(&cx.horizon, shot).0);
            *turn += wrap_angle(to_yaw - from_yaw - *turn);
        }
        let last = cx.inputs.len().min(self.turns.len()).checked_sub(1)?;
        let place = weight * last as f32;
        let index = (place as usize).min(last);
        // Only the pair in use needs to keep its side. The others go back to the short way round.
        for (other, turn) in self.turns.iter_mut().enumerate() {
            if other != index || place.fract() == 0.0 {
                *turn = wrap_angle(*turn);
            }
        }
        Some(Pair {
            from: &cx.inputs[index],
            to: &cx.inputs[(index + 1).min(last)],
            turn: self.turns[index],
            weight: place - index as f32,
        })
    }

    /// Slides the eye toward the target where a wall is between them, by `weight` of the way needed.
    fn keep_clear(
        &mut self,
        settings: &BoomSettings,
        cx: &mut Context,
        target: Vec3,
        shot: &mut Shot,
        weight: f32,
    ) {
        if weight == 0.0 || shot.cut {
            self.boom = Boom::default();
        }
        if weight == 0.0 {
            return;
        }
        let start = reachable(cx, target, Boom::radius(cx, settings));
        let line = start - shot.pose.position;
        let mut arm = Arm::new(
            start,
            cx.horizon.angles_toward(line),
            Vec3::Z * line.length(),
        );
        arm.is_flicked = cx.steering.is_flick;
        let reach = self.boom.update(cx, settings, &arm);
        shot.pose.position += (reach.eye - shot.pose.position) * weight;
        shot.obstacle = reach.obstacle;
    }
}

impl Part for Mix {
    type Settings = (InputSettings, MixSettings, BoomSettings);
    const STAGE: Stage = Stage::Body;

    fn start(&mut self, _: &Self::Settings, cx: &Context, _: &mut Draft, from: Option<&Handover>) {
        *self = Self {
            inherited: with_no_inputs(cx, from),
            ..Self::default()
        };
    }

    fn update(
        &mut self,
        (_, settings, boom): &Self::Settings,
        cx: &mut Context,
        draft: &mut Draft,
    ) {
        let Some(pair) = self.pair(cx, settings.weight) else {
            draft.put_at(self.inherited);
            return;
        };
        let target = draft.damped_target();
        let mut shot = if pair.weight == 0.0 {
            *pair.from
        } else {
            pair.mixed(&cx.horizon, target)
        };
        let between = smoothstep(0.0, BOOM_FADE, pair.weight.min(1.0 - pair.weight));
        let is_guarded = f32::from(shot.guard == GuardPolicy::Guarded);
        self.keep_clear(
            boom,
            cx,
            target,
            &mut shot,
            between * is_guarded * pair.shared_interest(target),
        );
        shot.lens = lens_for(cx, &shot);
        self.inherited = shot.pose;
        draft.shot = shot;
    }

    fn carry(&mut self, jump: &Carry) {
        self.boom.carry(jump);
        jump.place(&mut self.inherited.position);
    }
}
