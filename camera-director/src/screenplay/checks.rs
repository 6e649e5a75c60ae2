//! The checks that a screenplay passes once, so that running it can't fail.

use camera_core::{Error, Name};

use super::graph::Graph;
use super::state::State;

const TIMEOUT: Name = Name::new("timeout");

/// Refuses, by name, the first state that would keep the screenplay from running as written.
pub(super) fn check(states: &[State], graph: &Graph) -> Result<(), Error> {
    // First, because the other checks would never end on a circle of states.
    check_nesting(states, graph)?;
    check_timeouts(states, graph)?;
    let leaves = reachable_leaves(states, graph);
    check_shots(states, graph, &leaves)?;
    check_all_are_reached(states, graph, &leaves)
}

fn check_nesting(states: &[State], graph: &Graph) -> Result<(), Error> {
    for state in graph.states() {
        // A chain of parents that is longer than the list of states has gone round in a circle.
        if graph.outward(state).nth(states.len()).is_some() {
            let cause = "is within a state that, in the end, is within itself";
            return Err(Error::invalid(&states[state].name, cause));
        }
    }
    Ok(())
}

/// A state's timeout must be heard by that state, by one around it or by one within it.
fn check_timeouts(states: &[State], graph: &Graph) -> Result<(), Error> {
    let listeners = graph
        .states()
        .filter(|state| graph.response(*state, TIMEOUT).is_some());
    let is_heard = with_those_around(listeners, graph);
    for timed in graph.states() {
        if states[timed].timeout.is_some() && !is_heard[timed] {
            let cause = "has a `timeout`, but nothing says where the cue `timeout` leads";
            return Err(Error::invalid(&states[timed].name, cause));
        }
    }
    Ok(())
}

/// For each state, whether it is one of `inner` or around one.
fn with_those_around(inner: impl Iterator<Item = usize>, graph: &Graph) -> Vec<bool> {
    let mut is_marked = vec![false; graph.states().len()];
    for state in inner.flat_map(|state| graph.outward(state)) {
        is_marked[state] = true;
    }
    is_marked
}

/// The leaves that some series of cues leads to from the start, in breadth-first order.
fn reachable_leaves(states: &[State], graph: &Graph) -> Vec<usize> {
    let mut leaves = vec![graph.start()];
    let mut is_reached = vec![false; states.len()];
    is_reached[graph.start()] = true;
    // Thousands of leaves may inherit one state's transitions, so each is dropped once it has led
    // where it can.
    let mut untried: Vec<_> = graph
        .states()
        .map(|state| graph.own_transitions(state).clone())
        .collect();
    let mut visited = 0;
    while let Some(&leaf) = leaves.get(visited) {
        visited += 1;
        let can_time_out = graph
            .outward(leaf)
            .any(|state| states[state].timeout.is_some());
        for state in graph.outward(leaf) {
            untried[state].retain(|&cue, to| {
                if (cue != TIMEOUT || can_time_out)
                    && let Some(next) = graph.next(leaf, cue)
                    && !std::mem::replace(&mut is_reached[next], true)
                {
                    leaves.push(next);
                }
                !is_reached[graph.first_leaf(*to)]
            });
        }
    }
    leaves
}

fn check_shots(states: &[State], graph: &Graph, leaves: &[usize]) -> Result<(), Error> {
    for &leaf in leaves {
        if graph.shots(leaf).next().is_none() {
            let cause = "has no shots, and nor has any state that it is within";
            return Err(Error::invalid(&states[leaf].name, cause));
        }
    }
    Ok(())
}

fn check_all_are_reached(states: &[State], graph: &Graph, leaves: &[usize]) -> Result<(), Error> {
    let is_reached = with_those_around(leaves.iter().copied(), graph);
    for state in graph.states() {
        if !is_reached[state] {
            let cause = "is a state that can't be reached: no cue leads to it";
            return Err(Error::invalid(&states[state].name, cause));
        }
    }
    Ok(())
}
