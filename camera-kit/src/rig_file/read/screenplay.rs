//! The `director` and `states` tables.

use camera_blend::Rig;
use camera_core::Error;
use camera_director::{Screenplay, State};

use super::cameras::camera_names;
use super::settings::read_settings;
use super::table::{Entry, Table};
use crate::file_error::FileError;
use crate::rig_file::format::STOCK_STATES;
use crate::spelling::known_spelling;

pub(super) fn read_screenplay(root: &Table, rig: &Rig) -> Result<Screenplay, FileError> {
    let director = root.get("director").map(|entry| entry.table());
    let director = director.transpose()?;
    let mut states = starting_states(director.as_ref())?;
    let entries = root.entries_of("states")?;
    read_states(&entries, &mut states)?;

    let locate = |error| locate_error(&error, root, &entries);
    let mut screenplay = Screenplay::new(states).map_err(locate)?;
    screenplay.check_shots(camera_names(rig)).map_err(locate)?;
    if let Some(director) = director {
        read_settings(&director, screenplay.editing_mut(), &[STOCK_STATES])?;
    }
    Ok(screenplay)
}

/// The states that the file's are read over: the stock ones, unless the file turns those off.
fn starting_states(director: Option<&Table>) -> Result<Vec<State>, FileError> {
    if let Some(keeps_stock) = director.and_then(|director| director.get(STOCK_STATES))
        && !keeps_stock.flag()?
    {
        return Ok(Vec::new());
    }
    Ok(Screenplay::default().states().to_vec())
}

/// Changes the stock states that the file names, in any letter case, and adds the others.
fn read_states(entries: &[Entry], states: &mut Vec<State>) -> Result<(), FileError> {
    let stock_names: Vec<_> = states.iter().map(|state| state.name.clone()).collect();
    for entry in entries {
        let name = known_spelling(entry.key, stock_names.iter().map(String::as_str));
        let state = match stock_names.iter().position(|stock| stock == name) {
            Some(index) => &mut states[index],
            None => states.push_mut(State::new(entry.key)),
        };
        read_state(&entry.table()?, state)?;
    }
    Ok(())
}

/// TOML has no null, so an empty `within` and a `timeout` of 0 stand for none.
fn read_state(table: &Table, state: &mut State) -> Result<(), FileError> {
    table.allow_only(&["within", "shots", "on", "timeout", "cuts"])?;
    for entry in table.entries() {
        match entry.key.to_ascii_lowercase().as_str() {
            "within" => {
                state.within = match entry.text()? {
                    "" => None,
                    parent => Some(parent.to_owned()),
                };
            }
            "shots" => state.shots = entry.texts()?,
            "on" => read_responses(&entry.table()?, state)?,
            "timeout" => {
                let seconds = entry.number()?;
                state.timeout = if seconds == 0.0 { None } else { Some(seconds) };
            }
            "cuts" => state.cuts = entry.flag()?,
            _ => {}
        }
    }
    Ok(())
}

/// Reads a state's `on` table. Each of its cues replaces the state's own response to that cue, and
/// an empty name only removes it. The file's responses come before those that are left.
fn read_responses(on: &Table, state: &mut State) -> Result<(), FileError> {
    let mut responses = Vec::new();
    for entry in on.entries() {
        let next_state = entry.text()?;
        state.on.retain(|(cue, _)| cue != entry.key);
        if !next_state.is_empty() {
            responses.push((entry.key.to_owned(), next_state.to_owned()));
        }
    }
    responses.append(&mut state.on);
    state.on = responses;
    Ok(())
}

/// Places an error at the state that it names. That may be a stock state which the file has made
/// unreachable without mentioning it, and then the error goes at the file's first state.
fn locate_error(error: &Error, root: &Table, states: &[Entry]) -> FileError {
    let named = match error {
        Error::Invalid { name, .. } => states.iter().find(|state| state.key == name),
        _ => None,
    };
    match named.or(states.first()) {
        Some(state) => state.error(error),
        None => root.error(error),
    }
}
