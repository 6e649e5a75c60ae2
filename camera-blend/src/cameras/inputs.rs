//! The cameras that are run for one which is made from their shots, such as `mix`.

use std::mem;

use camera_core::parts::InputSettings;
use camera_core::{Name, Shot};

use super::instance::Instance;
use crate::rig::{MAX_NESTING, Rig, RigCamera};

/// Instances of their own, apart from any in the stack. They start and stop with their user.
#[derive(Clone, Default)]
pub(super) struct Inputs {
    instances: Vec<Instance>,
    /// Their latest shots, side by side as a context needs them.
    shots: Vec<Shot>,
}

impl Inputs {
    /// Has an instance for each of the camera's inputs, and keeps those that it had.
    ///
    /// Any that the rig lacks is left out, as is one that would contain itself or nest too deep.
    pub(super) fn match_camera(&mut self, camera: &RigCamera, rig: &Rig, users: &[Name]) {
        let mut old = mem::take(&mut self.instances);
        let Some(names) = camera.inputs().filter(|_| users.len() < MAX_NESTING) else {
            self.shots.clear();
            return;
        };
        let users = [users, &[camera.id]].concat();
        let usable = names.ids().filter(|name| !users.contains(name));
        let found = usable.filter_map(|name| rig.find(name));
        for input in found.take(InputSettings::MAX_CAMERAS) {
            let is_same =
                |known: &Instance| known.is_of(input.id) && known.has_type(input.camera_type());
            let mut instance = match old.iter().position(is_same) {
                Some(index) => old.remove(index),
                None => Instance::joining(input),
            };
            instance.match_camera(input, rig, &users);
            self.instances.push(instance);
        }
        self.shots = self.instances.iter().map(|input| input.shot).collect();
    }

    /// Does something with each in turn, and takes their shots afterwards.
    pub(super) fn run(&mut self, mut each: impl FnMut(&mut Instance)) {
        for (instance, shot) in self.instances.iter_mut().zip(&mut self.shots) {
            each(instance);
            *shot = instance.shot;
        }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Instance> {
        self.instances.iter()
    }

    pub(super) fn shots(&self) -> &[Shot] {
        &self.shots
    }

    pub(super) fn any_steered(&self) -> bool {
        self.instances.iter().any(|input| input.steered)
    }
}
