//! Controls that know nothing of the rig: each shows a value, and returns it if it was changed.

mod blend;
pub(crate) mod curve;
mod number;
mod picker;
mod row;
mod value;

pub(crate) use blend::{edit_blend, edit_optional_blend};
pub(crate) use number::{rounded_to, short, suffix};
pub(crate) use picker::{Entry, Picker, word_menu};
pub(crate) use row::{labelled, number_row, seconds_row, setting_label, value_row, vector_row};
pub use value::edit_setting;
pub(crate) use value::edit_value;
