//! The checks that a screenplay passes once, so that running it can't fail.

use camera_core::Error;

use super::graph::Graph;
use super::state::State;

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
    for timed in graph.states() {
        if states[timed].timeout.is_none() {
            continue;
        }
        let is_heard = graph
            .states()
            .filter(|state| graph.is_within(*state, timed))
            .flat_map(|state| graph.cues(state))
            .any(|cue| cue == "timeout");
        if !is_heard {
            let cause = "has a `timeout`, but nothing says where the cue `timeout` leads";
            return Err(Error::invalid(&states[timed].name, cause));
        }
    }
    Ok(())
}

/// The leaves that some series of cues leads to from the start, in breadth-first order.
fn reachable_leaves(states: &[State], graph: &Graph) -> Vec<usize> {
    let mut leaves = vec![graph.start()];
    let mut visited = 0;
    while let Some(&leaf) = leaves.get(visited) {
        visited += 1;
        let can_time_out = graph
            .outward(leaf)
            .any(|state| states[state].timeout.is_some());
        for cue in graph.cues(leaf) {
            if cue == "timeout" && !can_time_out {
                continue;
            }
            if let Some(next) = graph.next(leaf, cue)
                && !leaves.contains(&next)
            {
                leaves.push(next);
            }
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
    for state in graph.states() {
        if !leaves.iter().any(|leaf| graph.is_within(*leaf, state)) {
            let cause = "is a state that can't be reached: no cue leads to it";
            return Err(Error::invalid(&states[state].name, cause));
        }
    }
    Ok(())
}
