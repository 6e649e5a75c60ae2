//! The guard: a state machine that moves a sphere around the eye. `docs/internals/guard.md` has the
//! idea, the table of states and the invariants.
//!
//! Every transition is in `Guard::next_state`. The states are in `state`, and what the guard does
//! in each is in `travel` and `cut`.

mod brake;
mod cut;
mod interface;
mod sphere;
mod state;
#[cfg(test)]
mod tests;
mod tether;
mod travel;

use camera_core::glam::Vec3;
use camera_core::{DebugRole, DebugShapes, Probe};

pub use interface::{GuardInput, Guarded};
use sphere::Sphere;
pub use sphere::{clearance, lens_that_fits};
use state::State;
use tether::Tether;
use travel::Travel;

/// The last word on collision: no surface is between the eye and the near plane, and the eye
/// crosses none unless the frame is a cut.
///
/// It moves a sphere that holds the near plane from where the eye was to where it is wanted. If
/// that way is clear, the eye is exactly where it is wanted. If not, it slides along the obstacle,
/// then goes around it by way of the subject, and as a last resort cuts. It never turns the view.
#[derive(Clone, Debug, Default)]
pub struct Guard {
    state: State,
    tether: Tether,
}

impl Guard {
    /// Decides where the eye is in this frame. The first frame of a new guard counts as a cut.
    pub fn update(&mut self, probe: &Probe, input: &GuardInput) -> Guarded {
        self.state = self.next_state(probe, input);
        self.state.answer(input)
    }

    /// Runs one frame, and returns the state that it ends in. The first rule that applies wins.
    fn next_state(&mut self, probe: &Probe, input: &GuardInput) -> State {
        let previous = &self.state;
        let tether = &mut self.tether;

        // 1. In the usual frame the eye was at its goal, and nothing is in the way.
        if let State::Clear(last) | State::Cut { eye: last, .. } = previous
            && !last.has_lag()
            && !input.cut
            && input.carried == Vec3::ZERO
            && let Some(eye) = travel::go_straight(probe, last, input)
        {
            tether.straighten(input.subject);
            return State::Clear(eye);
        }

        let input = &with_room_to_follow(probe, input);

        // 2. With nowhere to travel from, the eye jumps.
        let start = match previous.eye() {
            Some(last) if !input.cut => travel::find_start(probe, last, tether, input),
            _ => None,
        };
        let Some(start) = start else {
            return match cut::destination(probe, input) {
                Some(destination) => cut::jump(probe, previous, destination, tether, input),
                None => cut::leave_unguarded(previous, tether, input),
            };
        };

        // 3. Otherwise it travels: around the obstacle if it must and can, or else straight.
        let travel = Travel::new(probe, start, input);
        let detour = travel.find_detour(tether);
        let eye = match detour {
            Some(detour) => travel.go_around(detour),
            None => travel.slide(),
        };

        // 4. If that has left it behind for too long, it jumps after all.
        if let Some(destination) = cut::destination_if_overdue(probe, &eye, tether, input) {
            return cut::jump(probe, previous, destination, tether, input);
        }

        // 5. The move stands.
        let Sphere { centre, radius, .. } = eye.sphere;
        tether.update(
            probe,
            start.eye.sphere.centre,
            centre,
            input.subject,
            radius,
        );
        if !eye.has_lag() {
            State::Clear(eye)
        } else if detour.is_some() {
            State::GoingAround(eye)
        } else {
            State::Sliding(eye)
        }
    }

    /// Whether it knows a clear way from the eye to the subject.
    pub fn has_way_to_subject(&self) -> bool {
        !self.tether.is_lost()
    }

    /// Moves with the origin.
    pub fn shift_origin(&mut self, offset: Vec3) {
        self.state.shift(offset);
        self.tether.shift(offset);
    }

    /// Shows its sphere and its way to the subject.
    pub fn draw(&self, shapes: &mut DebugShapes) {
        let Some(eye) = self.state.eye() else {
            return;
        };
        shapes.sphere(eye.sphere.centre, eye.sphere.radius, DebugRole::Guard);
        let mut from = eye.sphere.centre;
        for &to in self.tether.points() {
            shapes.line(from, to, DebugRole::Guard);
            from = to;
        }
    }
}

/// The input with a lens that fits where the eye must be able to go: to the subject if it is
/// leashed, and otherwise to its goal.
fn with_room_to_follow(probe: &Probe, input: &GuardInput) -> GuardInput {
    let mut fitted = *input;
    let tightest = if input.leashed {
        input.subject
    } else {
        input.eye
    };
    fitted.lens = lens_that_fits(probe, tightest, input.lens);
    fitted
}
