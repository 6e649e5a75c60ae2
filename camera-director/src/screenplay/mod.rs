//! Which shots suit which situations, as data.

mod checks;
mod editing;
mod graph;
mod state;
mod stock;

use std::collections::BTreeSet;
use std::sync::Arc;

use camera_core::{Error, Name, NameKind, Settings};

pub(crate) use editing::Editing;
use graph::Graph;
pub use state::State;

/// A hierarchical state machine that says which shots to use when, and the settings of the editing rules.
///
/// The default one covers exploration, conversation, gun fights and close fights.
#[derive(Clone, Debug)]
pub struct Screenplay {
    states: Arc<[State]>,
    graph: Graph,
    editing: Settings,
}

impl Default for Screenplay {
    fn default() -> Self {
        Self::new(stock::states()).expect("the stock states are sound")
    }
}

impl PartialEq for Screenplay {
    fn eq(&self, other: &Self) -> bool {
        self.states == other.states && self.editing == other.editing
    }
}

impl Screenplay {
    /// A screenplay that starts in the first of `states`.
    ///
    /// It is refused, by name, if a state is named twice, names one that isn't there, lies within itself, can't be
    /// reached, or has no shot to use.
    pub fn new(states: impl IntoIterator<Item = State>) -> Result<Self, Error> {
        let states: Arc<[State]> = states.into_iter().collect();
        let graph = Graph::link(&states)?;
        checks::check(&states, &graph)?;
        Ok(Self {
            states,
            graph,
            editing: Settings::new(Editing::default()),
        })
    }

    /// Its states, in the order given.
    pub fn states(&self) -> &[State] {
        &self.states
    }

    /// The settings of the editing rules.
    pub fn editing(&self) -> &Settings {
        &self.editing
    }

    /// The settings of the editing rules, to change.
    pub fn editing_mut(&mut self) -> &mut Settings {
        &mut self.editing
    }

    /// Whether every shot is one of these `cameras`, and if not, which isn't.
    pub fn check_shots<'a>(&self, cameras: impl IntoIterator<Item = &'a str>) -> Result<(), Error> {
        let cameras: BTreeSet<_> = cameras.into_iter().collect();
        self.check_each_shot(|shot| {
            if cameras.contains(&shot) {
                Ok(())
            } else {
                Err(Error::unknown(NameKind::Camera, shot, &cameras))
            }
        })
    }

    pub(crate) fn graph(&self) -> &Graph {
        &self.graph
    }

    /// Passes every shot to `check`, and adds the state's name to its first error.
    pub(crate) fn check_each_shot(
        &self,
        mut check: impl FnMut(&str) -> Result<(), Error>,
    ) -> Result<(), Error> {
        for state in self.states() {
            for shot in &state.shots {
                if let Err(error) = check(shot) {
                    let cause = format!("has as a shot an {error}");
                    return Err(Error::invalid(&state.name, cause));
                }
            }
        }
        Ok(())
    }

    /// Refuses a cue that no state responds to. The error suggests the nearest cue that is known.
    pub(crate) fn check_cue(&self, cue: Name) -> Result<(), Error> {
        if self.known_cues().any(|known| cue == known) {
            Ok(())
        } else {
            Err(Error::unknown(NameKind::Cue, cue, self.known_cues()))
        }
    }

    fn known_cues(&self) -> impl Iterator<Item = &str> {
        let responses = self.states.iter().flat_map(|state| &state.on);
        responses.map(|(cue, _)| cue.as_str())
    }
}
