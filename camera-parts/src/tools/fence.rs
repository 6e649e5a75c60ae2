//! Moves a rectangle about inside a polygon, with no jump. `docs/internals/confinement.md` has the idea.

use camera_core::Spring;
use camera_core::glam::{Vec2, Vec3};

use super::outline::Outline;

/// A rectangle that doesn't fit is tried again at this fraction of its size, so many times.
const SHRINK_RATIO: f32 = 0.85;
const MOST_SHRINKS: usize = 24;
/// The least fraction of its size that a rectangle is shrunk to, so that it can be divided by.
const LEAST_FIT: f32 = 1e-3;
/// The target may be this much further from the centre than the rectangle's edge, for rounding.
const COVER_SLACK: f32 = 1.01;
/// A goal that slides along an edge is never faster than the place that is wanted. One that moves
/// more than this many times as far has jumped.
const JUMP_RATIO: f32 = 1.5;
/// The fraction of the way to the picture's edge from which the target may be about to leave it. The
/// rest of the way is the time that the picture has to get round a corner.
const NEAR_THE_EDGE: f32 = 1.0 / 3.0;
/// A rectangle that pokes out by less than this fraction of its size has come inside.
const ARRIVED: f32 = 1e-3;

/// What is to be kept inside in one frame. Its vectors are in the outline's plane.
pub(crate) struct FenceInput {
    /// What is filmed. It chooses among the polygon's rooms.
    pub target: Vec2,
    /// Where the rectangle's centre would be with no polygon.
    pub wanted: Vec2,
    pub half_size: Vec2,
    /// The rectangle is a picture, and must cover the target.
    pub shows_target: bool,
    /// Seconds in which a jump is made up.
    pub time: f32,
    pub dt: f32,
}

/// A new one settles at once.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Fence {
    state: Option<State>,
}

/// Its places are vectors from the polygon's first corner, since the outline's axes turn with the view.
#[derive(Clone, Copy, Debug)]
struct State {
    wanted: Vec3,
    goal: Vec3,
    /// How far the goal last took the rectangle with it. It goes on so through a jump.
    step: Vec3,
    /// From the goal to where the rectangle is.
    gap: Spring<Vec3>,
    /// All of the rectangle was inside.
    was_inside: bool,
}

impl Fence {
    /// Returns how far to move the rectangle from where it is wanted.
    pub(crate) fn update(&mut self, outline: &Outline, input: &FenceInput) -> Vec3 {
        let (goal, fits) = best_place(outline, input);
        let wanted = outline.unflatten(input.wanted);
        let goal = outline.unflatten(goal);
        let state = self.state.get_or_insert(State {
            wanted,
            goal,
            step: Vec3::ZERO,
            gap: Spring::default(),
            was_inside: fits,
        });
        let goal_step = goal - state.goal;
        let longest_step = JUMP_RATIO * wanted.distance(state.wanted);
        state.step = if goal_step.length() <= longest_step {
            goal_step
        } else {
            state.step.clamp_length_max(longest_step)
        };
        state.gap.value -= goal_step - state.step;
        state.wanted = wanted;
        state.goal = goal;
        state.gap.seek(Vec3::ZERO, input.time, input.dt);
        if fits {
            state.slide(outline, input.half_size);
        } else {
            state.was_inside = false;
        }
        goal + state.gap.value - wanted
    }
}

impl State {
    /// Has a rectangle that is inside stay so on its way to the goal: it slides round corners, and
    /// doesn't cut them. One that isn't yet inside is left to get there.
    fn slide(&mut self, outline: &Outline, half_size: Vec2) {
        let on_the_way = outline.flatten(self.goal + self.gap.value);
        let Some(inside) = outline.push_inside(on_the_way, half_size) else {
            self.was_inside = false;
            return;
        };
        let push = outline.unflatten(inside - on_the_way);
        self.was_inside |= push.length() < ARRIVED * half_size.length();
        if self.was_inside {
            self.gap.value += push;
            let normal = push.normalize_or_zero();
            self.gap.velocity -= normal * self.gap.velocity.dot(normal).min(0.0);
            // The way that it has been refused is made along the wall instead. The goal is flush with
            // the corner, so the spring alone would never quite get it round.
            let along_wall = self.gap.value.reject_from_normalized(normal);
            self.gap.value -= along_wall.clamp_length_max(push.length());
        }
    }
}

/// The nearest centre to the wanted one at which the rectangle is inside, and whether all of it fits.
///
/// Where all of it won't fit, it is first cut down to the room through the target along each axis. That
/// centres it in a small room or a corridor. In a wedge it is then shrunk further.
fn best_place(outline: &Outline, input: &FenceInput) -> (Vec2, bool) {
    let target = outline.nearest_inside(input.target);
    let start = outline.walk(target, input.wanted);
    let is_in_view_from = |centre: Vec2| {
        (target - centre)
            .abs()
            .cmple(input.half_size * COVER_SLACK)
            .all()
    };
    let covers =
        |centre: Vec2| !input.shows_target || is_in_view_from(centre) || !is_in_view_from(start);

    let whole = outline.push_inside(start, input.half_size);
    let is_held_back = |centre: &Vec2| *centre != start;
    let ahead = whole
        .filter(is_held_back)
        .and_then(|centre| round_the_corner(outline, input, target, centre));
    if let Some(centre) = ahead
        .into_iter()
        .chain(whole)
        .find(|centre| covers(*centre))
    {
        return (centre, true);
    }
    let half_room = Vec2::from([0, 1].map(|axis| {
        let [back, forward] = outline.chord(target, axis);
        (forward - back) / 2.0
    }));
    let mut fit = (half_room / input.half_size).clamp(Vec2::splat(LEAST_FIT), Vec2::ONE);
    for _ in 0..MOST_SHRINKS {
        let found = outline.push_inside(start, input.half_size * fit);
        if let Some(centre) = found.filter(|centre| covers(*centre)) {
            return (centre, fit == Vec2::ONE);
        }
        fit *= SHRINK_RATIO;
    }
    (start, false)
}

/// Another place for a picture at `centre`, if the target is near its edge and there is more of the
/// polygon that way. A corner that juts in would otherwise hold it back until the target had left it.
fn round_the_corner(
    outline: &Outline,
    input: &FenceInput,
    target: Vec2,
    centre: Vec2,
) -> Option<Vec2> {
    let place = (target - centre) / input.half_size;
    let axis = place.abs().max_position();
    if !input.shows_target || place[axis].abs() < NEAR_THE_EDGE {
        return None;
    }
    let mut beyond = target;
    beyond[axis] = centre[axis] + input.half_size[axis].copysign(place[axis]);
    let other = outline.push_inside(outline.walk(target, beyond), input.half_size)?;
    let gain = (other - centre)[axis] * place[axis].signum();
    (gain > NEAR_THE_EDGE * input.half_size[axis]).then_some(other)
}
