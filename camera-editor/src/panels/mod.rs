//! The three panels: the blend stack on the left, the inspector on the right, the timeline below.

mod curve;
mod driven;
mod inspector;
mod part_list;
mod sections;
mod setting_row;
mod stack;
mod timeline;
mod widgets;

pub(crate) use inspector::Inspector;
pub(crate) use stack::stack;
pub(crate) use timeline::timeline;
pub use widgets::edit_setting;
