//! The whole system, through the API that a game uses.

mod cameras;
mod extending;
mod gameplay;
mod hard_cases;
mod levels;
mod manager;
mod overrides;
mod properties;
mod rig_files;
mod shake;
mod support;
