//! Picks a bearing from the faults of those around the subject. It never asks the world itself.
//!
//! All costs are on one scale, where losing sight of someone is 1.

use std::f32::consts::TAU;

use camera_core::{Angles, wrap_angle};

/// Yaws that are tried in a whole turn.
const YAWS: u8 = 16;
/// Radians between them.
const YAW_STEP: f32 = TAU / YAWS as f32;
/// Radians. The pitches that are tried besides the wanted one: about level for low ceilings, and
/// two from above.
const PITCHES: [f32; 3] = [-0.1, -0.55, -1.0];
/// Radians. Pitches that are this near each other count as one.
const SAME_PITCH: f32 = 0.17;

/// The cost of any bearing but the wanted one, so that a slight fault is put up with.
const LEAVING_COST: f32 = 0.05;
/// The further cost of each radian of yaw from the wanted bearing. Half a turn costs less than
/// losing sight of someone.
const YAW_COST: f32 = 0.2;
/// The same for pitch, which changes the look of a shot a little more.
const PITCH_COST: f32 = 0.25;
/// The cost of a change of goal, which keeps it from wavering between two that are about as good.
const CHANGE_COST: f32 = 0.04;
/// The cost of each radian of swing. It is well under `YAW_COST`, or it would never go back.
const SWING_COST: f32 = 0.03;
/// The fraction of a yaw's lack of sight that is paid for swinging through it, which takes about a
/// tenth of a second.
const PASSING_SIGHT_FRACTION: f32 = 0.1;
/// The same for its lack of room. That outlasts the passing, since the boom is slow to come back out.
const PASSING_ROOM_FRACTION: f32 = 0.12;
/// Costs that differ by less than this are equal, so that rounding never picks a side.
const SAME_COST: f32 = 0.002;

/// What is wrong with one bearing.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Faults {
    /// The cost of its lack of room.
    pub room: f32,
    /// The cost of whom it doesn't show.
    pub sight: f32,
}

/// One search. Its yaws count on through whole turns from the present one, so an answer also says
/// which way round to go.
#[derive(Clone, Copy, Debug)]
pub(super) struct Search {
    present_yaw: f32,
    wanted: Angles,
    held: Option<Angles>,
    /// The eye has to swing there. If not, nothing on the way matters.
    swings: bool,
}

#[derive(Clone, Copy)]
struct Choice {
    /// `None` for the wanted bearing.
    bearing: Option<Angles>,
    cost: f32,
}

/// The walk to the left or to the right.
struct Side {
    /// Radians of yaw in each step.
    step: f32,
    /// The cost of swinging as far as it has come.
    way_cost: f32,
}

impl Search {
    /// For an eye that can be put anywhere.
    pub(super) fn for_cut(wanted: Angles) -> Self {
        Self {
            present_yaw: wanted.yaw,
            wanted,
            held: None,
            swings: false,
        }
    }

    /// For an eye that is at `present`, on its way to `held` or else to `wanted`.
    pub(super) fn for_swing(present: Angles, wanted: Angles, held: Option<Angles>) -> Self {
        let yaw = present.yaw + wrap_angle(wanted.yaw - present.yaw);
        Self {
            present_yaw: present.yaw,
            wanted: Angles::new(yaw, wanted.pitch),
            held,
            swings: true,
        }
    }

    /// The bearing to hold, or `None` if the wanted one is best. `faults_of` is asked likewise, and
    /// answers `None` for a bearing that is forbidden, or that it can't afford to look at.
    ///
    /// It walks outward from the present yaw on both sides, and adds up the cost of the way. A side
    /// ends once nothing further on could beat the best so far, so in the open it looks at one
    /// bearing.
    pub(super) fn run(
        &self,
        mut faults_of: impl FnMut(Option<Angles>) -> Option<Faults>,
    ) -> Option<Angles> {
        // The yaws are counted from the goal's, so that it is one of them.
        let goal_yaw = self.held.unwrap_or(self.wanted).yaw;
        let steps_to_goal = ((goal_yaw - self.present_yaw) / YAW_STEP).round();
        let first_yaw = goal_yaw - steps_to_goal * YAW_STEP;

        let mut best = Choice {
            bearing: self.held,
            cost: f32::INFINITY,
        };
        self.try_yaw(first_yaw, 0.0, &mut best, &mut faults_of);
        let mut sides = [YAW_STEP, -YAW_STEP].map(|step| Side {
            step,
            way_cost: 0.0,
        });
        for steps in 1..=YAWS / 2 {
            for side in &mut sides {
                let yaw = first_yaw + side.step * f32::from(steps);
                if side.way_cost + self.least_cost_beyond(yaw, side.step) >= best.cost {
                    side.way_cost = f32::INFINITY;
                    continue;
                }
                if self.swings {
                    side.way_cost += SWING_COST * YAW_STEP;
                }
                side.way_cost += self.try_yaw(yaw, side.way_cost, &mut best, &mut faults_of);
            }
        }
        best.bearing
    }

    /// Tries the pitches at one yaw, and returns the cost of swinging through it at the best one.
    fn try_yaw(
        &self,
        yaw: f32,
        way_cost: f32,
        best: &mut Choice,
        faults_of: &mut impl FnMut(Option<Angles>) -> Option<Faults>,
    ) -> f32 {
        let mut passing_cost = if self.swings { f32::INFINITY } else { 0.0 };
        for bearing in self.bearings_at(yaw) {
            let cost_if_faultless = way_cost + self.departure_cost(bearing);
            // One that can't be the best may still be the way to it.
            if cost_if_faultless >= best.cost && passing_cost < SAME_COST {
                continue;
            }
            let Some(faults) = faults_of(bearing) else {
                continue;
            };
            let cost = cost_if_faultless + faults.room + faults.sight;
            if cost < best.cost - SAME_COST {
                *best = Choice { bearing, cost };
            }
            let through_this =
                PASSING_ROOM_FRACTION * faults.room + PASSING_SIGHT_FRACTION * faults.sight;
            passing_cost = passing_cost.min(through_this);
        }
        passing_cost
    }

    /// The bearings to try at a yaw. The nearest yaw to the wanted bearing has that too, as `None`.
    fn bearings_at(&self, yaw: f32) -> impl Iterator<Item = Option<Angles>> {
        let has_wanted = (yaw - self.wanted.yaw).abs() <= YAW_STEP / 2.0;
        // With nothing held, the yaws are counted from the wanted one, so it would come twice.
        let would_repeat = has_wanted && self.held.is_none();
        let wanted_pitch = (!would_repeat).then_some(self.wanted.pitch);
        let other_pitches = PITCHES
            .into_iter()
            .filter(|pitch| (pitch - self.wanted.pitch).abs() > SAME_PITCH);
        let pitches = wanted_pitch.into_iter().chain(other_pitches);
        let to_hold = pitches.map(move |pitch| Some(Angles::new(yaw, pitch)));
        has_wanted.then_some(None).into_iter().chain(to_hold)
    }

    /// The cost of a bearing for not being the wanted one, and for not being the present goal.
    fn departure_cost(&self, bearing: Option<Angles>) -> f32 {
        let mut cost = 0.0;
        if let Some(bearing) = bearing {
            cost += LEAVING_COST;
            cost += YAW_COST * wrap_angle(bearing.yaw - self.wanted.yaw).abs();
            cost += PITCH_COST * (bearing.pitch - self.wanted.pitch).abs();
        }
        if self.swings && !self.is_goal(bearing) {
            cost += CHANGE_COST;
        }
        cost
    }

    fn is_goal(&self, bearing: Option<Angles>) -> bool {
        match (bearing, self.held) {
            (Some(bearing), Some(held)) => {
                (bearing.yaw - held.yaw).abs() < YAW_STEP / 2.0
                    && (bearing.pitch - held.pitch).abs() < SAME_PITCH
            }
            (None, None) => true,
            _ => false,
        }
    }

    /// The least departure cost of any bearing from `yaw` on, for a walk in steps of `step`.
    fn least_cost_beyond(&self, yaw: f32, step: f32) -> f32 {
        let past_wanted = (yaw - self.wanted.yaw) * step.signum();
        if past_wanted <= YAW_STEP / 2.0 {
            return 0.0;
        }
        // The walk ends half a turn from the present yaw, which may be nearer the wanted one again.
        let from_far_end = wrap_angle(self.present_yaw + TAU / 2.0 - self.wanted.yaw).abs();
        LEAVING_COST + YAW_COST * wrap_angle(past_wanted).abs().min(from_far_end)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const WANTED: Angles = Angles::new(0.0, -0.2);
    const FINE: Option<Faults> = Some(Faults {
        room: 0.0,
        sight: 0.0,
    });
    const NO_ROOM: Option<Faults> = Some(Faults {
        room: 2.0,
        sight: 0.0,
    });
    const NO_SIGHT: Option<Faults> = Some(Faults {
        room: 0.0,
        sight: 1.0,
    });

    #[test]
    fn in_the_open_it_looks_at_the_wanted_bearing_and_no_other() {
        let mut looks = 0;
        let found = Search::for_swing(WANTED, WANTED, None).run(|_| {
            looks += 1;
            FINE
        });
        assert_eq!((found, looks), (None, 1));
    }

    #[test]
    fn it_takes_the_nearest_yaw_with_sight() {
        let hidden = -0.5..1.0;
        let faults = |bearing: Option<Angles>| {
            if hidden.contains(&bearing.unwrap_or(WANTED).yaw) {
                NO_SIGHT
            } else {
                FINE
            }
        };
        let found = Search::for_swing(WANTED, WANTED, None).run(faults);
        assert_eq!(found, Some(Angles::new(-2.0 * YAW_STEP, WANTED.pitch)));
    }

    #[test]
    fn it_rises_over_what_is_low() {
        let faults = |bearing: Option<Angles>| {
            if bearing.unwrap_or(WANTED).pitch > -0.5 {
                NO_ROOM
            } else {
                FINE
            }
        };
        let found = Search::for_swing(WANTED, WANTED, None).run(faults);
        assert_eq!(found, Some(Angles::new(0.0, PITCHES[1])));
    }

    #[test]
    fn it_goes_back_once_the_wanted_bearing_is_free_unless_a_wall_is_on_the_way() {
        let held = Angles::new(4.0 * YAW_STEP, WANTED.pitch);
        let search = Search::for_swing(held, WANTED, Some(held));
        assert_eq!(search.run(|_| FINE), None);

        let wall = 0.2..1.4;
        let faults = |bearing: Option<Angles>| {
            if wall.contains(&bearing.unwrap_or(WANTED).yaw) {
                NO_ROOM
            } else {
                FINE
            }
        };
        assert_eq!(search.run(faults), Some(held));
    }

    #[test]
    fn with_no_answers_it_keeps_its_goal() {
        let held = Some(Angles::new(1.0, -0.55));
        assert_eq!(Search::for_swing(WANTED, WANTED, held).run(|_| None), held);
    }
}
