//! Situations that players and programmers have reported against other camera systems.

mod blends;
mod collision;
mod control;
mod input;
mod space;
mod time;
