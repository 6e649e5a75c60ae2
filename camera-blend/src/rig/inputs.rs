//! Checks the cameras that are made from others, such as `mix`.

use camera_core::parts::{Ability, InputSettings, Names};
use camera_core::{Error, Name};

use super::{Rig, RigCamera};

/// The most cameras that can be made from each other in a chain. Each runs all of its inputs, so
/// the cost grows as a power of this.
pub(crate) const MAX_NESTING: usize = 3;

impl RigCamera {
    /// The cameras that it is made from, if it is of such a type.
    pub(crate) fn inputs(&self) -> Option<Names> {
        let uses_cameras = self.camera_type.can(Ability::UsesCameras);
        uses_cameras.then(|| self.settings.read::<InputSettings>().cameras)
    }
}

impl Rig {
    /// Checks the list of a camera that is made from others. It is refused if it is empty or too
    /// long, names a camera that is neither here nor [expected](Self::expect_camera), contains itself,
    /// or nests more than three deep. The manager runs such a camera with whatever is usable.
    pub fn check_inputs(&self, camera: impl Into<Name>) -> Result<(), Error> {
        let camera = self.camera(camera)?;
        let Some(names) = camera.inputs() else {
            return Ok(());
        };
        let count = names.iter().count();
        if !(1..=InputSettings::MAX_CAMERAS).contains(&count) {
            let most = InputSettings::MAX_CAMERAS;
            let cause = format!("must name from 1 to {most} cameras, not {count}");
            return Err(Error::invalid("cameras", cause));
        }
        for name in names.iter() {
            self.known_camera(name)?;
        }
        self.check_nesting(camera, &[])
    }

    /// `users` are the cameras that `camera` is part of, outermost first.
    fn check_nesting(&self, camera: &RigCamera, users: &[&str]) -> Result<(), Error> {
        let Some(names) = camera.inputs() else {
            return Ok(());
        };
        let chain = [users, &[camera.name()]].concat();
        let refuse = |fault: &str| {
            let cause = format!("{fault}: `{}`", chain.join("` has `"));
            Err(Error::invalid("cameras", cause))
        };
        if users.contains(&camera.name()) {
            return refuse("has a camera that contains itself");
        }
        if chain.len() > MAX_NESTING {
            return refuse(&format!("nests more than {MAX_NESTING} deep"));
        }
        for input in names.ids().filter_map(|name| self.find(name)) {
            self.check_nesting(input, &chain)?;
        }
        Ok(())
    }
}
