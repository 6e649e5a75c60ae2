//! A screenplay as it runs.

use camera_core::Name;

use crate::screenplay::{Screenplay, State};

/// A screenplay, and the innermost state that it is in.
#[derive(Clone, Debug)]
pub(super) struct Machine {
    pub screenplay: Screenplay,
    state: usize,
    /// Seconds that the state has been on screen; `None` until a shot has been chosen for it.
    pub shown_for: Option<f32>,
}

impl Machine {
    /// At the start of `screenplay`.
    pub(super) fn new(screenplay: Screenplay) -> Self {
        Self {
            state: screenplay.graph().start(),
            screenplay,
            shown_for: None,
        }
    }

    /// In the state with this name if there is one, and otherwise at the start.
    pub(super) fn resuming(screenplay: Screenplay, state_name: Name) -> Self {
        let mut machine = Self::new(screenplay);
        let graph = machine.screenplay.graph();
        if let Some(state) = graph.find(state_name) {
            machine.state = graph.first_leaf(state);
        }
        machine
    }

    /// Follows a cue, and returns whether the state changed.
    pub(super) fn cue(&mut self, cue: Name) -> bool {
        let Some(next) = self.screenplay.graph().next(self.state, cue) else {
            return false;
        };
        self.state = next;
        self.shown_for = None;
        true
    }

    pub(super) fn advance(&mut self, dt: f32) {
        if let Some(seconds) = &mut self.shown_for {
            *seconds = (*seconds + dt).min(f32::MAX);
        }
    }

    pub(super) fn state_name(&self) -> Name {
        self.screenplay.graph().name(self.state)
    }

    /// The state's shots, best first.
    pub(super) fn shots(&self) -> impl Iterator<Item = Name> + Clone {
        self.screenplay.graph().shots(self.state)
    }

    pub(super) fn allows_cuts(&self) -> bool {
        self.states_in_effect().all(|state| state.cuts)
    }

    /// Whether a shot has been chosen since the state was entered.
    pub(super) fn is_shown(&self) -> bool {
        self.shown_for.is_some()
    }

    /// Whether the innermost timeout has run out.
    pub(super) fn has_timed_out(&self) -> bool {
        let Some(timeout) = self.states_in_effect().find_map(|state| state.timeout) else {
            return false;
        };
        self.shown_for.is_some_and(|seconds| seconds >= timeout)
    }

    /// The state, and then each that it lies within.
    pub(super) fn states_in_effect(&self) -> impl Iterator<Item = &State> {
        let states = self.screenplay.states();
        let indices = self.screenplay.graph().outward(self.state);
        indices.map(|index| &states[index])
    }
}
