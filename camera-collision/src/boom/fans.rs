use camera_core::glam::{Vec2, Vec3};
use camera_core::{Angles, Context, DebugRole};

use super::swing::{Swing, Turn};
use super::{Batch, BoomSettings, Limit};

/// Each probe's share of the fan's angle. They crowd the middle, where an obstacle is most urgent.
const SPREAD: [f32; 3] = [0.28, 0.56, 1.0];
/// The turn toward each half of the two fans.
const SIDES: [Angles; 4] = [
    Angles::new(1.0, 0.0),
    Angles::new(-1.0, 0.0),
    Angles::new(0.0, 1.0),
    Angles::new(0.0, -1.0),
];
pub(super) const PROBES: usize = SPREAD.len() * SIDES.len();

/// The horizontal and vertical fans of sweeps around the arm. Where queries are short, its probes take turns, and
/// each keeps its last answer meanwhile.
#[derive(Clone, Debug)]
pub(super) struct Fans {
    /// In rings from the middle out, each with a probe to every side. Their lengths are shares of the arm's.
    limits: [Limit; PROBES],
    next: usize,
}

impl Default for Fans {
    fn default() -> Self {
        Self {
            limits: [Limit {
                length: 1.0,
                obstacle: None,
            }; PROBES],
            next: 0,
        }
    }
}

impl Fans {
    /// Adds the sweeps of the next `count` probes.
    pub(super) fn ask(
        &mut self,
        settings: &BoomSettings,
        swing: &Swing,
        origin: Vec3,
        count: usize,
        batch: &mut Batch,
    ) {
        if count == 0 {
            *self = Self::default();
            return;
        }
        let rings = SPREAD.map(|share| Vec2::from_angle(share * settings.fan_angle.to_radians()));
        batch.extend(self.turns(count).map(|probe| {
            let (ring, side) = (rings[probe / SIDES.len()], SIDES[probe % SIDES.len()]);
            let toward = |sign: f32| {
                if sign == 0.0 {
                    Vec2::X
                } else {
                    ring.with_y(sign * ring.y)
                }
            };
            swing.sweep(
                origin,
                Turn {
                    yaw: toward(side.yaw),
                    pitch: toward(side.pitch),
                },
            )
        }));
    }

    pub(super) fn take(
        &mut self,
        cx: &mut Context,
        answers: impl ExactSizeIterator<Item = super::Answer>,
        full: f32,
    ) {
        let count = answers.len();
        for (probe, (sweep, limit)) in self.turns(count).zip(answers) {
            limit.draw(cx, &sweep, DebugRole::Free);
            self.limits[probe] = Limit {
                length: limit.length / full,
                ..limit
            };
        }
        self.next = (self.next + count) % PROBES;
    }

    pub(super) fn limit(&self, settings: &BoomSettings, full: f32) -> Limit {
        let allowed = self.limits.iter().enumerate().map(|(probe, limit)| {
            let slack = SPREAD[probe / SIDES.len()] * settings.fan_angle * settings.fan_slack;
            Limit {
                length: limit.length * full + slack,
                ..*limit
            }
        });
        allowed.fold(Limit::NONE, Limit::min)
    }

    pub(super) fn toward_room(&self) -> Angles {
        let room = |side: usize| {
            self.limits[side..]
                .iter()
                .step_by(SIDES.len())
                .map(|limit| limit.length)
                .sum::<f32>()
        };
        (0..SIDES.len()).fold(Angles::default(), |sum, side| {
            sum + SIDES[side] * (room(side) / SPREAD.len() as f32)
        })
    }

    fn turns(&self, count: usize) -> impl Iterator<Item = usize> + use<> {
        (self.next..self.next + count).map(|probe| probe % PROBES)
    }
}
