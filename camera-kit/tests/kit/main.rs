//! The whole system, through the API that a game uses.

mod cameras;
mod clips;
mod combat;
mod comfort;
mod damaged_files;
mod director;
mod extending;
mod gameplay;
mod genres;
mod hard_cases;
mod levels;
mod manager;
mod markup;
mod overrides;
mod placed;
mod properties;
mod recording;
mod rig_files;
mod saving;
mod sequences;
mod settings_page;
mod shake;
mod soak;
mod stored_files;
mod support;
mod zones;
