//! Chooses where around the subject the eye goes next. It sees the world only as the loss in each direction.
//!
//! The places are the shot's *home*, where its settings put it, and a grid of *detours* around the subject. Each costs:
//!
//! ```text
//! how far it strays from home  +  the loss there  +  the further loss on the way, for as long as that takes
//! ```
//!
//! The first term needs no queries, and the others are never negative. So places are tried in order of the first, until
//! that alone is more than the best total. With nothing in the way, only home is tried.

use std::f32::consts::TAU;

use arrayvec::ArrayVec;
use camera_core::{ops, wrap_angle};

use super::outlook::{Prospect, TARGET_LOSS};
use crate::solver::Setup;

/// The grid's yaws. They are 15° apart, which is less than a metre at a fight's distance.
const COLUMNS: usize = 24;
const COLUMN_ANGLE: f32 = TAU / COLUMNS as f32;
/// The grid's rows, in degrees above home: level with it, over a head, over a crowd, and under a low ceiling.
const RISES: [f32; 4] = [0.0, 18.0, 40.0, -8.0];
const ROWS: usize = RISES.len();
/// Home, and then in each row the grid's yaws and the trail's.
const MAX_PLACES: usize = 1 + ROWS * (COLUMNS + 1);

/// What any detour costs, so that the eye goes home when that is as good.
const DETOUR_COST: f32 = 0.02;
/// The cost for the square of the radians gone round: half the loss of the target for a right angle.
const SWING_COST: f32 = 0.2;
/// The same for radians of rise, which changes a shot a little less.
const RISE_COST: f32 = 0.15;
/// The cost of each radian from the place that was chosen last, so that the eye doesn't dither between two.
const CHANGE_COST: f32 = 0.14;
/// The cost of what a shot does only to save its subject, and never just to show the target.
pub(super) const LAST_RESORT_COST: f32 = 1.1 * TARGET_LOSS;

/// Seconds that a choice is made for. The way counts for the part of this that it takes.
const HORIZON: f32 = 0.8;
/// The most of it that the way counts for, so that a long way to a good place is still better than a bad place.
const MAX_WAY_FRACTION: f32 = 0.8;
/// After this many seconds of missing someone, leaving costs half as much. So the eye does leave a nook in the end, even if
/// it must squeeze past the subject.
const PATIENCE_TIME: f32 = 0.33;

/// What the planner chooses among. Angles are in radians.
pub(super) struct Options {
    pub home: Setup,
    /// The yaw of the line of action, and the side of it that the shot is on.
    pub line_yaw: f32,
    pub side: f32,
    /// Home's yaw, if the shot were on the other side.
    pub mirrored_yaw: f32,
    pub crossing_cost: f32,
    /// Beyond this far round from home, a detour is a last resort.
    pub swing: f32,
    /// The way that the subject came. In a passage it may be the only one with room, and fall between the grid's yaws.
    pub trail_yaw: Option<f32>,
    /// Where the eye is, and the loss there.
    pub eye: Setup,
    pub loss_at_eye: f32,
    /// Where it is going. The grid starts at this yaw, so it stays still while the choice does.
    pub chosen: Setup,
    /// Radians a second at which it can go round.
    pub turn_rate: f32,
    /// Seconds that it has put up with missing someone. The longer that is, the more a good place is worth a bad way.
    pub endured: f32,
    /// The cost of a detour to straight in front of the subject, from where the target is easily lost.
    pub front_cost: f32,
}

/// A direction from the subject's head.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pub yaw: f32,
    pub is_home: bool,
    pub crosses_line: bool,
    row: usize,
    /// `None` if it is off the grid.
    column: Option<usize>,
    /// What it costs to stray so far from home.
    cost: f32,
}

impl Place {
    /// Radians above home.
    pub(super) fn rise(&self) -> f32 {
        RISES[self.row].to_radians()
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    pub place: Place,
    pub prospect: Prospect,
}

/// What a direction offers; `None` once the frame can't afford to find out.
pub(super) type Look<'a> = &'a dyn Fn(Setup) -> Option<Prospect>;

/// The place that costs least, of those that could be afforded.
pub(super) fn plan(options: &Options, look: Look) -> Option<Plan> {
    let mut grid = Grid {
        options,
        look,
        known: [[None; COLUMNS]; ROWS],
    };
    let mut best = None;
    let mut least_cost = f32::INFINITY;
    for place in options.places() {
        if place.cost >= least_cost {
            break;
        }
        let Some(prospect) = grid.prospect_at(&place) else {
            break;
        };
        let cost_there = place.cost + prospect.loss;
        let Some(way_cost) = grid.cost_of_way(&place, prospect.loss, least_cost - cost_there)
        else {
            break;
        };
        if cost_there + way_cost < least_cost {
            least_cost = cost_there + way_cost;
            best = Some(Plan { place, prospect });
        }
    }
    best
}

impl Options {
    /// Every place, from the one that strays least.
    fn places(&self) -> ArrayVec<Place, MAX_PLACES> {
        let mut places = ArrayVec::new();
        places.push(Place {
            yaw: self.home.yaw,
            is_home: true,
            crosses_line: false,
            row: 0,
            column: None,
            cost: 0.0,
        });
        for row in 0..ROWS {
            for column in 0..COLUMNS {
                places.push(self.detour(self.yaw_of(column), row, Some(column)));
            }
            if let Some(yaw) = self.trail_yaw {
                places.push(self.detour(yaw, row, None));
            }
        }
        places.sort_unstable_by(|a: &Place, b| a.cost.total_cmp(&b.cost));
        places
    }

    fn detour(&self, yaw: f32, row: usize, column: Option<usize>) -> Place {
        let crosses_line = ops::sin(yaw - self.line_yaw) * self.side < 0.0;
        let home_yaw = if crosses_line {
            self.mirrored_yaw
        } else {
            self.home.yaw
        };
        let swing = wrap_angle(yaw - home_yaw).abs();
        let rise = RISES[row].to_radians();
        let change = Way::between(self.chosen, self.setup(yaw, row)).angle();

        let mut cost = DETOUR_COST
            + SWING_COST * ops::squared(swing)
            + RISE_COST * ops::squared(rise)
            + CHANGE_COST * change * self.patience();
        // From 0 behind the subject, through a quarter side on, to 1 on the line to the target.
        let frontness = ops::squared(ops::squared(ops::cos((yaw - self.line_yaw) / 2.0)));
        cost += self.front_cost * frontness;
        if crosses_line {
            cost += self.crossing_cost;
        }
        if swing > self.swing {
            cost += LAST_RESORT_COST;
        }
        Place {
            yaw,
            is_home: false,
            crosses_line,
            row,
            column,
            cost,
        }
    }

    /// The fraction that counts of what it costs to leave the chosen place.
    fn patience(&self) -> f32 {
        1.0 / (1.0 + self.endured / PATIENCE_TIME)
    }

    fn setup(&self, yaw: f32, row: usize) -> Setup {
        let elevation = self.home.elevation + RISES[row].to_radians();
        Setup::new(yaw, elevation, self.home.distance)
    }

    fn yaw_of(&self, column: usize) -> f32 {
        wrap_angle(self.chosen.yaw + column as f32 * COLUMN_ANGLE)
    }

    fn nearest_column(&self, yaw: f32) -> usize {
        let columns = (yaw - self.chosen.yaw) / COLUMN_ANGLE;
        (columns.round() as isize).rem_euclid(COLUMNS as isize) as usize
    }

    fn nearest_row(&self, elevation: f32) -> usize {
        let rise = (elevation - self.home.elevation).to_degrees();
        let error = |row: &usize| (RISES[*row] - rise).abs();
        (0..ROWS)
            .min_by(|a, b| error(a).total_cmp(&error(b)))
            .unwrap_or(0)
    }
}

/// The short way from one direction to another, in radians.
struct Way {
    turn: f32,
    climb: f32,
}

impl Way {
    fn between(from: Setup, to: Setup) -> Self {
        Self {
            turn: wrap_angle(to.yaw - from.yaw),
            climb: to.elevation - from.elevation,
        }
    }

    fn angle(&self) -> f32 {
        ops::hypot(self.turn, self.climb)
    }
}

/// Looks along each of the grid's directions once at most.
struct Grid<'a> {
    options: &'a Options,
    look: Look<'a>,
    known: [[Option<Prospect>; COLUMNS]; ROWS],
}

impl Grid<'_> {
    fn prospect_at(&mut self, place: &Place) -> Option<Prospect> {
        match place.column {
            Some(column) => self.cell(place.row, column),
            None => (self.look)(self.options.setup(place.yaw, place.row)),
        }
    }

    fn cell(&mut self, row: usize, column: usize) -> Option<Prospect> {
        let known = &mut self.known[row][column];
        if known.is_none() {
            *known = (self.look)(self.options.setup(self.options.yaw_of(column), row));
        }
        *known
    }

    /// How much more is lost on the way to a place than at the place. It stops counting at `to_beat`.
    fn cost_of_way(&mut self, place: &Place, loss_there: f32, to_beat: f32) -> Option<f32> {
        let options = self.options;
        let way = Way::between(options.eye, options.setup(place.yaw, place.row));
        let seconds = way.angle() / options.turn_rate;
        let steps = (way.angle() / COLUMN_ANGLE).round().max(1.0);
        let step_weight = options.patience() * (seconds / HORIZON).min(MAX_WAY_FRACTION) / steps;
        let cost_of_step = |loss: f32| step_weight * (loss - loss_there).max(0.0);

        let mut cost = cost_of_step(options.loss_at_eye);
        for step in 1..steps as usize {
            if cost >= to_beat {
                break;
            }
            let fraction = step as f32 / steps;
            let row = options.nearest_row(options.eye.elevation + way.climb * fraction);
            let column = options.nearest_column(options.eye.yaw + way.turn * fraction);
            cost += cost_of_step(self.cell(row, column)?.loss);
        }
        Some(cost)
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;
    use crate::staging::LEFT;

    /// A side-on shot, at home a right angle from the line.
    fn side_on() -> Options {
        let home = Setup::new(90f32.to_radians(), 0.0, 3.0);
        Options {
            home,
            line_yaw: 0.0,
            side: LEFT,
            mirrored_yaw: -home.yaw,
            crossing_cost: LAST_RESORT_COST,
            swing: 80f32.to_radians(),
            trail_yaw: None,
            eye: home,
            loss_at_eye: 0.0,
            chosen: home,
            turn_rate: 2.0,
            endured: 0.0,
            front_cost: 0.0,
        }
    }

    /// The yaw that is chosen, in whole degrees, where each yaw in whole degrees has this loss.
    fn chosen_yaw(mut options: Options, loss: impl Fn(i32) -> f32) -> i32 {
        let degrees = |yaw: f32| yaw.to_degrees().round() as i32;
        options.loss_at_eye = loss(degrees(options.eye.yaw));
        let look = |setup: Setup| {
            let loss = loss(degrees(setup.yaw));
            Some(Prospect {
                loss,
                closeness: 1.0,
            })
        };
        degrees(plan(&options, &look).unwrap().place.yaw)
    }

    #[test]
    fn with_nothing_in_the_way_only_home_is_looked_at() {
        let looks = Cell::new(0);
        let look = |_| {
            looks.set(looks.get() + 1);
            Some(Prospect {
                loss: 0.0,
                closeness: 1.0,
            })
        };
        assert!(plan(&side_on(), &look).unwrap().place.is_home);
        assert_eq!(looks.get(), 1);
    }

    #[test]
    fn a_clear_way_is_worth_going_further_round_for() {
        let loss = |yaw| match yaw {
            105 => CRAMPED,
            46..=119 => TARGET_LOSS,
            _ => 0.0,
        };
        assert_eq!(chosen_yaw(side_on(), loss), 45);
    }

    /// More than any loss of the target.
    const CRAMPED: f32 = 3.0;

    #[test]
    fn a_talk_crosses_the_line_for_its_subject_and_not_for_its_target() {
        let on_this_side =
            |loss: f32| move |yaw: i32| if yaw >= 0 || yaw == -180 { loss } else { 0.0 };
        assert_eq!(chosen_yaw(side_on(), on_this_side(TARGET_LOSS)), 90);

        let mut near_the_line = side_on();
        near_the_line.eye.yaw = 15f32.to_radians();
        assert!(chosen_yaw(near_the_line, on_this_side(CRAMPED)) < 0);
    }

    #[test]
    fn a_passage_between_the_grids_yaws_is_found_by_the_trail() {
        let mut options = side_on();
        options.trail_yaw = Some(127f32.to_radians());
        assert_eq!(
            chosen_yaw(options, |yaw| if yaw == 127 { 0.0 } else { CRAMPED }),
            127
        );
    }
}
