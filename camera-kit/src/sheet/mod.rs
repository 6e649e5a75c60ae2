//! CSV files as people and spreadsheets save them: tracks of what a game did, and traces of what a
//! camera did.

mod dialect;
mod header;
mod number;
mod reader;
mod trace;
mod track;
mod track_row;

pub use trace::{Trace, TraceRow};
pub use track::Track;
pub use track_row::TrackRow;
