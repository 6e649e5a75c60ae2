//! A screenplay's states as they are run: linked by index, so that following a cue compares no strings.

use std::iter::successors;
use std::ops::Range;
use std::sync::Arc;

use camera_core::{Error, Name, NameKind};

use super::state::State;

/// Where a cue leads.
#[derive(Debug)]
struct Transition {
    cue: Name,
    to: usize,
}

#[derive(Debug)]
struct Node {
    name: Name,
    parent: Option<usize>,
    first_child: Option<usize>,
    shots: Vec<Name>,
    transitions: Vec<Transition>,
}

/// The linked states. A state is identified by its index in the list that was linked. A leaf is a state with none
/// within it, and a running screenplay is always in one.
#[derive(Clone, Debug)]
pub(crate) struct Graph {
    nodes: Arc<[Node]>,
}

impl Graph {
    /// Resolves the names in `states`. It refuses a state that is wrong in itself; `checks` looks at the whole.
    pub(super) fn link(states: &[State]) -> Result<Self, Error> {
        if states.is_empty() {
            return Err(Error::invalid("states", "must have at least one state"));
        }
        let mut nodes = Vec::with_capacity(states.len());
        for index in 0..states.len() {
            nodes.push(link_state(states, index)?);
        }
        Ok(Self {
            nodes: nodes.into(),
        })
    }

    pub(super) fn states(&self) -> Range<usize> {
        0..self.nodes.len()
    }

    pub(crate) fn find(&self, name: Name) -> Option<usize> {
        self.nodes.iter().position(|node| node.name == name)
    }

    pub(crate) fn name(&self, state: usize) -> Name {
        self.nodes[state].name
    }

    /// A state and those that it lies within, from the inside out.
    pub(crate) fn outward(&self, state: usize) -> impl Iterator<Item = usize> + Clone {
        successors(Some(state), |inner| self.nodes[*inner].parent)
    }

    /// Whether `state` is `outer` or lies within it.
    pub(super) fn is_within(&self, state: usize, outer: usize) -> bool {
        self.outward(state).any(|enclosing| enclosing == outer)
    }

    /// The leaf in which a screenplay starts.
    pub(crate) fn start(&self) -> usize {
        self.first_leaf(0)
    }

    /// The leaf that entering a state leads to.
    pub(crate) fn first_leaf(&self, mut state: usize) -> usize {
        while let Some(child) = self.nodes[state].first_child {
            state = child;
        }
        state
    }

    /// A state's own shots, and then those that it inherits.
    pub(crate) fn shots(&self, state: usize) -> impl Iterator<Item = Name> + Clone {
        self.outward(state)
            .flat_map(|enclosing| &self.nodes[enclosing].shots)
            .copied()
    }

    /// The cues that a state responds to, by itself or by inheritance.
    pub(super) fn cues(&self, state: usize) -> impl Iterator<Item = Name> {
        self.transitions(state).map(|transition| transition.cue)
    }

    /// The leaf that a cue leads to from `leaf`; `None` if it leads nowhere, or to a state that is already in effect.
    pub(crate) fn next(&self, leaf: usize, cue: Name) -> Option<usize> {
        let transition = self.transitions(leaf).find(|known| known.cue == cue)?;
        if self.is_within(leaf, transition.to) {
            return None;
        }
        Some(self.first_leaf(transition.to))
    }

    /// A state's own transitions, and then those that it inherits.
    fn transitions(&self, state: usize) -> impl Iterator<Item = &Transition> {
        self.outward(state)
            .flat_map(|enclosing| &self.nodes[enclosing].transitions)
    }
}

fn link_state(states: &[State], index: usize) -> Result<Node, Error> {
    let state = &states[index];
    if resolve(states, &state.name, state)? != index {
        return Err(Error::duplicate(NameKind::State, &state.name));
    }
    if let Some(seconds) = state.timeout
        && (!seconds.is_finite() || seconds <= 0.0)
    {
        let cause = "must have a `timeout` of more than 0 s, or none";
        return Err(Error::invalid(&state.name, cause));
    }

    let parent = match &state.within {
        Some(name) => Some(resolve(states, name, state)?),
        None => None,
    };
    let first_child = states
        .iter()
        .position(|other| other.within.as_ref() == Some(&state.name));
    let name = Name::new(&state.name);
    let shots = state.shots.iter().map(Name::from).collect();
    let mut transitions = Vec::with_capacity(state.on.len());
    for (cue, to) in &state.on {
        transitions.push(Transition {
            cue: Name::new(cue),
            to: resolve(states, to, state)?,
        });
    }
    Ok(Node {
        name,
        parent,
        first_child,
        shots,
        transitions,
    })
}

/// The index of the first state called `name`. If there is none, the error blames the state that named it.
fn resolve(states: &[State], name: &str, named_by: &State) -> Result<usize, Error> {
    if let Some(index) = states.iter().position(|state| state.name == name) {
        return Ok(index);
    }
    let known = states.iter().map(|state| &state.name);
    let unknown = Error::unknown(NameKind::State, name, known);
    Err(Error::invalid(
        &named_by.name,
        format!("names an {unknown}"),
    ))
}
