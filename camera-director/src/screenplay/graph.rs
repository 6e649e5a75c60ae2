//! A screenplay's states as they are run: linked by index, so that following a cue compares no strings.

use std::collections::BTreeMap;
use std::iter::successors;
use std::ops::Range;
use std::sync::Arc;

use camera_core::{Error, Name, NameKind};

use super::state::State;

/// The index of the first state with each name.
type Indices<'a> = BTreeMap<&'a str, usize>;

#[derive(Debug)]
struct Node {
    name: Name,
    parent: Option<usize>,
    first_child: Option<usize>,
    shots: Vec<Name>,
    /// The state that each cue leads to.
    transitions: BTreeMap<Name, usize>,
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
        let mut indices = Indices::new();
        for (index, state) in states.iter().enumerate() {
            if *indices.entry(&state.name).or_insert(index) != index {
                return Err(Error::duplicate(NameKind::State, &state.name));
            }
        }
        let mut nodes = Vec::with_capacity(states.len());
        for state in states {
            nodes.push(link_state(state, &indices)?);
        }
        for index in 0..nodes.len() {
            if let Some(parent) = nodes[index].parent {
                nodes[parent].first_child.get_or_insert(index);
            }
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

    /// A state's own cues, each with the state that it leads to.
    pub(super) fn own_transitions(&self, state: usize) -> &BTreeMap<Name, usize> {
        &self.nodes[state].transitions
    }

    /// The state that a cue leads to from `state`, by its own response or else one that it inherits.
    pub(super) fn response(&self, state: usize, cue: Name) -> Option<usize> {
        self.outward(state)
            .find_map(|enclosing| self.nodes[enclosing].transitions.get(&cue).copied())
    }

    /// The leaf that a cue leads to from `leaf`; `None` if it leads nowhere, or to a state that is already in effect.
    pub(crate) fn next(&self, leaf: usize, cue: Name) -> Option<usize> {
        let to = self.response(leaf, cue)?;
        (!self.is_within(leaf, to)).then(|| self.first_leaf(to))
    }
}

/// It has no child yet.
fn link_state(state: &State, indices: &Indices) -> Result<Node, Error> {
    if let Some(seconds) = state.timeout
        && (!seconds.is_finite() || seconds <= 0.0)
    {
        let cause = "must have a `timeout` of more than 0 s, or none";
        return Err(Error::invalid(&state.name, cause));
    }
    let parent = match &state.within {
        Some(name) => Some(resolve(indices, name, state)?),
        None => None,
    };
    let mut transitions = BTreeMap::new();
    for (cue, to) in &state.on {
        // Of two responses to one cue, the first counts.
        let to = resolve(indices, to, state)?;
        transitions.entry(Name::new(cue)).or_insert(to);
    }
    Ok(Node {
        name: Name::new(&state.name),
        parent,
        first_child: None,
        shots: state.shots.iter().map(Name::from).collect(),
        transitions,
    })
}

/// The index of the state called `name`. If there is none, the error blames the state that named it.
fn resolve(indices: &Indices, name: &str, named_by: &State) -> Result<usize, Error> {
    indices.get(name).copied().ok_or_else(|| {
        let unknown = Error::unknown(NameKind::State, name, indices.keys());
        Error::invalid(&named_by.name, format!("names an {unknown}"))
    })
}
