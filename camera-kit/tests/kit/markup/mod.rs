//! Levels marked up in Blender.

mod animation;
mod nodes;
mod placing;
mod studio;
