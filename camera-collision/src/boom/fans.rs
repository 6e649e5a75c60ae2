use camera_core::{Angles, Context, DebugRole};

use super::{Arm, BoomSettings, Limit};

/// Each probe's share of the fan's angle. They crowd the middle, where an obstacle is most urgent.
const SPREAD: [f32; 3] = [0.28, 0.56, 1.0];
/// The turn toward each half of the two fans.
const SIDES: [Angles; 4] =
    [Angles::new(1.0, 0.0), Angles::new(-1.0, 0.0), Angles::new(0.0, 1.0), Angles::new(0.0, -1.0)];
const PROBES: usize = SPREAD.len() * SIDES.len();

/// The horizontal and vertical fans of sweeps around the arm.
pub(super) struct Fans {
    limits: [Limit; PROBES],
}

impl Fans {
    pub(super) fn cast(cx: &mut Context, settings: &BoomSettings, arm: &Arm, radius: f32) -> Self {
        if settings.fan_angle == 0.0 {
            return Self { limits: [Limit { length: arm.offset.length(), obstacle: None }; PROBES] };
        }
        let sweeps: [_; PROBES] = std::array::from_fn(|i| {
            let turn = SIDES[i / SPREAD.len()] * (SPREAD[i % SPREAD.len()] * settings.fan_angle.to_radians());
            arm.sweep(&cx.horizon, arm.origin, turn, radius)
        });
        let hits = cx.probe.sweep_batch(&sweeps);
        let limits = std::array::from_fn(|i| Limit::of(&sweeps[i], hits[i]));
        for (limit, sweep) in limits.iter().zip(&sweeps) {
            limit.draw(cx, sweep, DebugRole::Free);
        }
        Self { limits }
    }

    pub(super) fn limit(&self, settings: &BoomSettings) -> Limit {
        let slack = SPREAD.iter().cycle().map(|share| share * settings.fan_angle * settings.fan_slack);
        let unlimited = Limit { length: f32::INFINITY, obstacle: None };
        self.limits.iter().zip(slack).fold(unlimited, |least, (limit, slack)| least.min(limit.plus(slack)))
    }

    pub(super) fn toward_room(&self, full: f32) -> Angles {
        let room = |side: &[Limit]| side.iter().map(|limit| limit.length).sum::<f32>() / (full * side.len() as f32);
        self.limits.chunks(SPREAD.len()).zip(SIDES).fold(Angles::default(), |sum, (side, turn)| sum + turn * room(side))
    }
}
