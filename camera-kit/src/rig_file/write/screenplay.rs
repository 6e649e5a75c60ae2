//! The `director` and `states` tables.

use camera_director::{Screenplay, State};
use toml_edit::{Array, InlineTable, Key, Value};

use super::text::{comment, settings_text};
use crate::rig_file::format::STOCK_STATES;

pub(super) fn screenplay_text(screenplay: &Screenplay) -> String {
    let stock = Screenplay::default();
    let keeps_stock = state_names(screenplay).starts_with(&state_names(&stock));
    let stock_states = if keeps_stock { stock.states() } else { &[] };

    let mut text = String::from("\n");
    text += &comment("The director's rules of editing.");
    text += "[director]\n";
    text += &comment(
        "Reads the states below over the stock ones. Without those, the first below is the start.",
    );
    text += &format!("{STOCK_STATES} = {keeps_stock}\n");
    text += &settings_text(screenplay.editing());

    text += "\n";
    text += &comment(
        "The director's states. `shots` are cameras, best first. `on` gives the state that each \
         cue leads to, or \"\" for none. A state inherits both from the one that it is `within`. \
         After `timeout` seconds, unless that is 0, it gives the cue `timeout`.",
    );
    let states: Vec<_> = screenplay
        .states()
        .iter()
        .map(|state| state_text(state, stock_states))
        .collect();
    text += &states.join("\n");
    text
}

fn state_names(screenplay: &Screenplay) -> Vec<&str> {
    let states = screenplay.states().iter();
    states.map(|state| state.name.as_str()).collect()
}

/// `stock_states` are those that the file will be read over.
fn state_text(state: &State, stock_states: &[State]) -> String {
    let parent = state.within.as_deref().unwrap_or_default();
    let mut text = format!("[states.{}]\n", Key::new(&state.name));
    text += &format!("within = {}\n", Value::from(parent));
    text += &format!("shots = {}\n", Array::from_iter(&state.shots));
    text += &format!("on = {}\n", responses(state, stock_states));
    text += &format!("timeout = {:?}\n", state.timeout.unwrap_or(0.0));
    text += &format!("cuts = {}\n", state.cuts);
    text
}

fn responses(state: &State, stock_states: &[State]) -> InlineTable {
    let mut on = InlineTable::new();
    // Of two responses to one cue, the first counts.
    for (cue, next_state) in &state.on {
        on.get_or_insert(cue, next_state);
    }
    // A stock response that the state lacks would come back on reading, unless it is written empty.
    if let Some(stock) = stock_states.iter().find(|stock| stock.name == state.name) {
        for (cue, _) in &stock.on {
            on.get_or_insert(cue, "");
        }
    }
    on
}
