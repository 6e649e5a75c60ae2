//! States as they are run: checked once, and linked by index.

use camera_core::{Error, Name, NameKind};

use super::{Screenplay, State};

#[derive(Debug)]
pub(super) struct Node {
    name: Name,
    parent: Option<usize>,
    first_child: Option<usize>,
    shots: Vec<Name>,
    on: Vec<(Name, usize)>,
}

/// A state and those that it lies within, from the inside out.
fn outward(nodes: &[Node], state: usize) -> impl Iterator<Item = usize> + Clone {
    std::iter::successors(Some(state), |state| nodes[*state].parent)
}

fn entered(nodes: &[Node], state: usize) -> usize {
    std::iter::successors(Some(state), |state| nodes[*state].first_child)
        .last()
        .unwrap_or(state)
}

/// Where a cue leads from an innermost state, if anywhere else.
fn next(nodes: &[Node], state: usize, cue: Name) -> Option<usize> {
    let (_, to) = outward(nodes, state)
        .flat_map(|state| &nodes[state].on)
        .find(|(known, _)| *known == cue)?;
    outward(nodes, state)
        .all(|state| state != *to)
        .then(|| entered(nodes, *to))
}

pub(super) fn build(states: &[State]) -> Result<Vec<Node>, Error> {
    if states.is_empty() {
        return Err(Error::invalid("states", "must have at least one state"));
    }
    let nodes = states
        .iter()
        .enumerate()
        .map(|(i, state)| link(states, i, state))
        .collect::<Result<Vec<_>, _>>()?;
    let refuse = |state: usize, cause: &str| Err(Error::invalid(&states[state].name, cause));
    if let Some(state) =
        (0..nodes.len()).find(|state| outward(&nodes, *state).nth(nodes.len()).is_some())
    {
        return refuse(
            state,
            "is within a state that, in the end, is within itself",
        );
    }
    let hears_timeout = |state: usize| nodes[state].on.iter().any(|(cue, _)| *cue == "timeout");
    for timed in (0..nodes.len()).filter(|state| states[*state].timeout.is_some()) {
        let inner =
            (0..nodes.len()).filter(|state| outward(&nodes, *state).any(|outer| outer == timed));
        if !inner.chain(outward(&nodes, timed)).any(hears_timeout) {
            return refuse(
                timed,
                "has a `timeout`, but nothing says where the cue `timeout` leads",
            );
        }
    }
    let mut reached = vec![entered(&nodes, 0)];
    for i in 0.. {
        let Some(&state) = reached.get(i) else { break };
        if outward(&nodes, state).all(|state| nodes[state].shots.is_empty()) {
            return refuse(
                state,
                "has no shots, and nor has any state that it is within",
            );
        }
        let times_out = outward(&nodes, state).any(|state| states[state].timeout.is_some());
        let cues = outward(&nodes, state)
            .flat_map(|state| &nodes[state].on)
            .map(|(cue, _)| *cue);
        for to in cues
            .filter(|cue| times_out || *cue != "timeout")
            .filter_map(|cue| next(&nodes, state, cue))
        {
            if !reached.contains(&to) {
                reached.push(to);
            }
        }
    }
    let in_use: Vec<_> = reached
        .iter()
        .flat_map(|state| outward(&nodes, *state))
        .collect();
    match (0..nodes.len()).find(|state| !in_use.contains(state)) {
        Some(state) => refuse(
            state,
            "is a state that can't be reached: no cue leads to it",
        ),
        None => Ok(nodes),
    }
}

fn link(states: &[State], index: usize, state: &State) -> Result<Node, Error> {
    let find = |name: &str| {
        let unknown = || {
            Error::unknown(
                NameKind::State,
                name,
                states.iter().map(|known| &known.name),
            )
        };
        let found = states.iter().position(|known| known.name == name);
        found.ok_or_else(|| Error::invalid(&state.name, format!("names an {}", unknown())))
    };
    if find(&state.name)? != index {
        return Err(Error::duplicate(NameKind::State, &state.name));
    }
    if state
        .timeout
        .is_some_and(|seconds| !seconds.is_finite() || seconds <= 0.0)
    {
        return Err(Error::invalid(
            &state.name,
            "must have a `timeout` of more than 0 s, or none",
        ));
    }
    Ok(Node {
        name: Name::new(&state.name),
        parent: state.within.as_deref().map(find).transpose()?,
        first_child: states
            .iter()
            .position(|other| other.within.as_ref() == Some(&state.name)),
        shots: state.shots.iter().map(Name::from).collect(),
        on: state
            .on
            .iter()
            .map(|(cue, to)| Ok((Name::new(cue), find(to)?)))
            .collect::<Result<_, Error>>()?,
    })
}

/// A screenplay, and the innermost state that it is in.
#[derive(Clone, Debug)]
pub(crate) struct Machine {
    pub screenplay: Screenplay,
    state: usize,
    /// Seconds that it has been on screen; `None` until a shot has been chosen for it.
    pub shown_for: Option<f32>,
}

impl Machine {
    /// In the state with this name if there is one, and otherwise at the start.
    pub(crate) fn new(screenplay: Screenplay, state: Option<Name>) -> Self {
        let named = screenplay
            .nodes
            .iter()
            .position(|node| Some(node.name) == state);
        Self {
            state: entered(&screenplay.nodes, named.unwrap_or(0)),
            screenplay,
            shown_for: None,
        }
    }

    /// Returns whether the state changed.
    pub(crate) fn cue(&mut self, cue: Name) -> bool {
        next(&self.screenplay.nodes, self.state, cue)
            .inspect(|to| (self.state, self.shown_for) = (*to, None))
            .is_some()
    }

    pub(crate) fn name(&self) -> Name {
        self.screenplay.nodes[self.state].name
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.in_effect().map(|state| state.name.as_str())
    }

    pub(crate) fn shots(&self) -> impl Iterator<Item = Name> + Clone {
        let nodes = &self.screenplay.nodes;
        outward(nodes, self.state)
            .flat_map(|state| &nodes[state].shots)
            .copied()
    }

    pub(crate) fn cuts(&self) -> bool {
        self.in_effect().all(|state| state.cuts)
    }

    pub(crate) fn has_timed_out(&self) -> bool {
        self.in_effect()
            .find_map(|state| state.timeout)
            .zip(self.shown_for)
            .is_some_and(|(most, shown)| shown >= most)
    }

    fn in_effect(&self) -> impl Iterator<Item = &State> {
        outward(&self.screenplay.nodes, self.state).map(|state| &self.screenplay.states[state])
    }
}
