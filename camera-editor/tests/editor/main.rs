//! The editor, worked with a pointer and keys as a designer would. Controls are found by their text.

mod cameras;
mod game;
mod monkey;
mod parts;
mod picture;
mod timing;
mod tuning;
mod zones;
