//! Drives a manager from the rows of a track, as a game would.

use camera_blend::Manager;
use camera_core::parts::Ability;
use camera_core::{Error, Frame, Horizon, LookInput, Name, Request, Role, Subject, World};

use crate::sheet::TrackRow;
use crate::spelling::known_spelling;

impl TrackRow {
    /// Does what a game would do in this frame, with `id` for its subject, and shows `then` the
    /// frame afterwards.
    pub fn play(
        &self,
        cameras: &mut Manager,
        world: &dyn World,
        id: u64,
        then: impl FnOnce(&Manager, &Frame),
    ) -> Result<(), Error> {
        let player = self.player(id);
        let other = self.other_actor(id.wrapping_add(1));
        self.request_camera(cameras, other.map(|other| other.id))?;
        self.send_event(cameras, id)?;

        let subjects: &[Subject] = match other {
            Some(other) => &[player, other],
            None => &[player],
        };
        let mut look = LookInput::from_filtered_stick(self.look);
        look.mouse = self.mouse;
        let frame = Frame::new(self.dt, subjects).with_look(look);
        cameras.update(&frame, world);
        then(cameras, &frame);
        match cameras.fault() {
            Some(fault) => Err(Error::invalid("frame", format!("was refused: {fault}"))),
            None => Ok(()),
        }
    }

    fn player(&self, id: u64) -> Subject {
        let mut player = Subject::new(id, self.feet)
            .with_facing(Horizon::default().heading(self.facing))
            .with_size(self.height, self.radius);
        player.grounded = self.grounded;
        player
    }

    /// The second actor faces the player.
    fn other_actor(&self, id: u64) -> Option<Subject> {
        let feet = self.other?;
        let actor = Subject::new(id, feet)
            .with_role(Role::Target)
            .with_facing(self.feet - feet);
        Some(actor)
    }

    fn request_camera(&self, cameras: &mut Manager, other_id: Option<u64>) -> Result<(), Error> {
        let rig = cameras.rig();
        let camera_names = rig.cameras().map(|camera| camera.name());
        let camera = rig.camera(known_spelling(&self.request, camera_names))?;
        let mut request = Request::new(camera.name());
        // Any other camera's request would change for nothing whenever the actor came or went.
        if camera.camera_type().can(Ability::FilmsTwo) {
            request.target = other_id;
        }
        if camera.camera_type().masks() {
            // The game's own camera goes on under a debug camera.
            cameras.request(Self::DEFAULT_CAMERA)?;
        }
        cameras.request(request)?;
        Ok(())
    }

    fn send_event(&self, cameras: &mut Manager, player_id: u64) -> Result<(), Error> {
        match self.event.as_str() {
            "" => {}
            Self::WARP_EVENT => cameras.warp(player_id),
            shake => {
                let shake_names = cameras.rig().shakes().map(|(name, _)| name);
                let shake = Name::new(known_spelling(shake, shake_names));
                cameras.shake(shake, 1.0).map_err(|error| {
                    let cause = format!("must be empty, `warp` or a shake: {error}");
                    Error::invalid("event", cause)
                })?;
            }
        }
        Ok(())
    }
}
