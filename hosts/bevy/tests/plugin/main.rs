//! The plugin in Bevy apps with no window, on avian, on rapier and on bare meshes.

#[macro_use]
mod engines;
mod game;
mod judge;

mod collision;
mod controls;
mod fixed_step;
mod markup;
mod reflection;
mod requests;
mod rig_assets;
mod screens;
mod shapes;
mod subjects;
mod surfaces;
mod view;
mod zones;
