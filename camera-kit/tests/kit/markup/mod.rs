//! Levels marked up in Blender.

mod animation;
mod nodes;
mod studio;
