//! The `director` and `states` tables.

use camera_blend::Rig;
use camera_core::Error;
use camera_director::{Screenplay, State};
use toml_edit::{Array, InlineTable, Key, Value};

use super::table::{Entry, Table};
use super::write::{comment, settings};
use crate::FileError;

const STOCK_STATES: &str = "stock_states";

pub(super) fn read_screenplay(root: &Table, rig: &Rig) -> Result<Screenplay, FileError> {
    let director = root
        .get("director")
        .map(|director| director.table())
        .transpose()?;
    let keeps_stock = director
        .as_ref()
        .and_then(|director| director.get(STOCK_STATES));
    let keeps_stock = keeps_stock.map_or(Ok(true), |entry| entry.flag())?;
    let mut states = if keeps_stock {
        Screenplay::default().states().to_vec()
    } else {
        Vec::new()
    };
    let (entries, stock): (_, Vec<_>) = (
        root.entries_of("states")?,
        states.iter().map(|state| state.name.clone()).collect(),
    );
    for entry in &entries {
        let name = crate::spelling::spelt(entry.key, stock.iter().map(String::as_str));
        let state = match states.iter().position(|state| state.name == name) {
            Some(index) => &mut states[index],
            None => states.push_mut(State::new(entry.key)),
        };
        read_state(&entry.table()?, state)?;
    }

    // A state that the file has cut off may not be in the file at all.
    let placed = |error: Error| {
        let named =
            |entry: &&Entry| matches!(&error, Error::Invalid { name, .. } if name == entry.key);
        entries
            .iter()
            .find(named)
            .or(entries.first())
            .map_or_else(|| root.error(&error), |entry| entry.error(&error))
    };
    let mut screenplay = Screenplay::new(states).map_err(placed)?;
    screenplay
        .check_shots(rig.cameras().map(|camera| camera.name()))
        .map_err(placed)?;
    director.map_or(Ok(()), |director| {
        director.read_settings(screenplay.editing_mut(), &[STOCK_STATES])
    })?;
    Ok(screenplay)
}

fn read_state(table: &Table, state: &mut State) -> Result<(), FileError> {
    table.allow_only(&["within", "shots", "on", "timeout", "cuts"])?;
    for entry in table.entries() {
        match entry.key.to_ascii_lowercase().as_str() {
            "within" => {
                state.within = Some(entry.text()?.to_owned()).filter(|parent| !parent.is_empty())
            }
            "shots" => state.shots = entry.texts()?,
            "timeout" => state.timeout = Some(entry.number()?).filter(|seconds| *seconds != 0.0),
            "cuts" => state.cuts = entry.flag()?,
            _ => {
                let responses = table
                    .entries_of(entry.key)?
                    .into_iter()
                    .map(|to| Ok((to.key.into(), to.text()?.into())));
                let mut given: Vec<(String, String)> =
                    responses.collect::<Result<_, FileError>>()?;
                state
                    .on
                    .retain(|(cue, _)| given.iter().all(|(other, _)| other != cue));
                given.retain(|(_, to)| !to.is_empty());
                state.on.splice(..0, given);
            }
        }
    }
    Ok(())
}

pub(super) fn write_screenplay(screenplay: &Screenplay) -> String {
    let names = |screenplay: &Screenplay| {
        screenplay
            .states()
            .iter()
            .map(|state| state.name.clone())
            .collect::<Vec<_>>()
    };
    let stock = Screenplay::default();
    let keeps_stock = names(screenplay).starts_with(&names(&stock));
    let mut text = format!(
        "\n{}[director]\n",
        comment("The director's rules of editing.")
    );
    text += &comment(
        "Reads the states below over the stock ones. Without those, the first below is the start.",
    );
    text += &format!(
        "{STOCK_STATES} = {keeps_stock}\n{}\n",
        settings(screenplay.editing())
    );
    text += &comment(
        "The director's states. `shots` are cameras, best first. `on` gives the state that each cue leads to, or \"\" for none. A state \
         inherits both from the one that it is `within`. After `timeout` seconds, unless that is 0, it gives the cue \
         `timeout`.",
    );
    let written = screenplay.states().iter().map(|state| {
        // Of two responses to one cue, the first counts.
        let mut on = InlineTable::new();
        for (cue, to) in &state.on {
            on.get_or_insert(cue, to);
        }
        let stock = stock
            .states()
            .iter()
            .filter(|stock| keeps_stock && stock.name == state.name);
        for (cue, _) in stock.flat_map(|stock| &stock.on) {
            on.get_or_insert(cue, "");
        }
        format!(
            "[states.{}]\nwithin = {}\nshots = {}\non = {on}\ntimeout = {:?}\ncuts = {}\n",
            Key::new(&state.name),
            Value::from(state.within.as_deref().unwrap_or_default()),
            Array::from_iter(&state.shots),
            state.timeout.unwrap_or(0.0),
            state.cuts,
        )
    });
    text + &written.collect::<Vec<_>>().join("\n")
}
