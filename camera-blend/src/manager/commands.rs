//! What game code tells the cameras between frames.

use camera_core::glam::{Quat, Vec3};
use camera_core::{AngleLimits, Angles, Error, Name, Pose, Request};

use super::Manager;
use crate::authored::Override;

/// Requests and overrides.
impl Manager {
    /// Asks for a camera in the next frame only.
    ///
    /// The highest priority wins. Among equals, a persistent request beats one made here, and a later one beats an
    /// earlier one. With no request at all, a free camera takes over where the view is.
    pub fn request(&mut self, request: impl Into<Request>) -> Result<(), Error> {
        let request = request.into();
        note!(self, Request(request));
        self.rig.check_request(&request)?;
        self.select.requests.add(request);
        Ok(())
    }

    /// Asks for a camera until the request is abandoned. Unless it gives a tier, it is at least in
    /// the designers'. It replaces any persistent request of the same name.
    pub fn request_persistent(
        &mut self,
        name: impl Into<Name>,
        request: impl Into<Request>,
    ) -> Result<(), Error> {
        let name = name.into();
        let request = request.into();
        note!(self, Persist(name, request));
        self.rig.check_request(&request)?;
        self.select.requests.persist(name, request);
        Ok(())
    }

    /// Takes a persistent request out of the running, or puts it back. It keeps its place among equals.
    pub fn enable_request(&mut self, request: impl Into<Name>, enabled: bool) -> Result<(), Error> {
        let request = request.into();
        note!(self, Enable(request, enabled));
        self.select.requests.persistent_mut(request)?.enabled = enabled;
        Ok(())
    }

    /// Forgets a persistent request.
    pub fn abandon_request(&mut self, request: impl Into<Name>) -> Result<(), Error> {
        let request = request.into();
        note!(self, Abandon(request));
        self.select.requests.abandon(request)
    }

    /// Eases a setting toward another value until `name` is released.
    ///
    /// One name can cover several settings. It is safe to call every frame, and a new value or weight is eased to from
    /// wherever the setting is. Overrides of one setting nest, with the latest name on top.
    pub fn set_override(&mut self, name: impl Into<Name>, change: Override) -> Result<(), Error> {
        let name = name.into();
        note!(self, Override(name, change.clone()));
        self.select.overrides.set(&self.rig, name, change)
    }

    /// Eases out all that was set under `name`, if anything was. The settings end up exactly as they were.
    pub fn release_override(&mut self, name: impl Into<Name>) {
        let name = name.into();
        note!(self, Release(name));
        self.select.overrides.release(name);
    }
}

/// Effects.
impl Manager {
    /// Plays one of the rig's shakes. For noise, `strength` adds to its trauma, which is full at 1. For a clip, it is
    /// the weight of one more layer.
    pub fn shake(&mut self, name: impl Into<Name>, strength: f32) -> Result<(), Error> {
        let name = name.into();
        note!(self, Shake(name, strength));
        let shake = self.rig.shakes.get(name)?;
        check_strength(strength)?;
        self.output.shakes.add(name, shake, strength);
        Ok(())
    }

    /// Sends a shake out from a place. It plays when it reaches the subject, weakened by the
    /// distance.
    pub fn impulse(
        &mut self,
        shake: impl Into<Name>,
        origin: impl Into<Vec3>,
        strength: f32,
    ) -> Result<(), Error> {
        let name = shake.into();
        let origin = origin.into();
        note!(self, Impulse(name, origin, strength));
        self.rig.shake(name)?;
        check_vector("origin", origin)?;
        check_strength(strength)?;
        self.output.shakes.add_impulse(name, origin, strength);
        Ok(())
    }

    /// Kicks the aim by nearly these angles. Unlike a shake it moves the gameplay view, and then recovers exactly.
    pub fn recoil(&mut self, kick: Angles) -> Result<(), Error> {
        note!(self, Recoil(kick));
        check_angles(kick)?;
        self.blend.recoil.kick(kick);
        Ok(())
    }

    /// For stereo: gives the metres to the nearest thing in the latest depth buffer that has been read back. It holds
    /// until the next is given, or there is a cut.
    pub fn set_nearest_depth(&mut self, metres: f32) {
        note!(self, NearestDepth(metres));
        self.output.stereo.set_nearest_depth(metres);
    }

    /// Chooses other noise for the shakes, so that two screens don't shake alike.
    pub fn set_seed(&mut self, seed: u64) {
        note!(self, Seed(seed));
        self.output.shakes.seed = seed;
    }

    /// Switches the gathering of [`debug_shapes`](Self::debug_shapes) on or off.
    pub fn show_debug_shapes(&mut self, on: bool) {
        self.report.gathers_debug_shapes = on;
    }
}

/// The player's angles, and changes to the game's world.
impl Manager {
    /// Sets the yaw and pitch of the cameras that the player steers, in the next frame. To own the angles, call it
    /// every frame and pass no look input.
    pub fn set_angles(&mut self, angles: Angles) -> Result<(), Error> {
        note!(self, SetAngles(angles));
        check_angles(angles)?;
        self.input.look.set = Some(angles);
        self.input.look.added = Angles::default();
        Ok(())
    }

    /// Turns them further, in the next frame.
    pub fn add_angles(&mut self, turn: Angles) -> Result<(), Error> {
        note!(self, AddAngles(turn));
        let added = self.input.look.added + turn;
        check_angles(added)?;
        self.input.look.added = added;
        Ok(())
    }

    /// Limits them, until other limits are set. A view that is outside them eases in.
    pub fn limit_angles(&mut self, limits: AngleLimits) {
        note!(self, LimitAngles(limits));
        self.input.look.limit(limits, self.blend.angles);
    }

    /// Says that a subject has been teleported since the last frame. Its cameras keep their framing, turning as its
    /// facing did, and the frame is a cut. A jump of over 10 m at over 150 m/s counts as one without this.
    pub fn warp(&mut self, subject: u64) {
        note!(self, Warp(subject));
        self.input.subjects.announce_warp(subject, None);
    }

    /// Says that a subject has gone through a portal since the last frame, in at `entry` and out at `exit`: what was
    /// in some place relative to the one is now there relative to the other. They can lie any way, such as on a wall
    /// and on a floor.
    ///
    /// The frame is a cut to the same picture of the subject. If the view is then on its side, it rights itself.
    pub fn warp_through(&mut self, subject: u64, entry: Pose, exit: Pose) -> Result<(), Error> {
        note!(self, WarpThrough(subject, entry, exit));
        if !entry.is_valid() || !exit.is_valid() {
            let cause = "must have a finite position and a unit rotation at each end";
            return Err(Error::invalid("portal", cause));
        }
        // The subject's new place gives the translation.
        let rotation = (exit.rotation * entry.rotation.conjugate()).normalize();
        self.input.subjects.announce_warp(subject, Some(rotation));
        Ok(())
    }

    /// Says that the game has added `offset` to every position in its world. Nothing moves on screen.
    pub fn shift_origin(&mut self, offset: impl Into<Vec3>) -> Result<(), Error> {
        let offset = offset.into();
        check_vector("offset", offset)?;
        note!(self, ShiftOrigin(offset));
        self.input.shift_origin(offset);
        self.select.requests.shift_origin(offset);
        self.cameras.shift_origin(offset);
        self.blend.shift_origin(offset);
        self.output.shift_origin(offset);
        Ok(())
    }
}

fn check_angles(angles: Angles) -> Result<(), Error> {
    /// Radians. Far beyond any real turn, and far below overflow.
    const LARGEST: f32 = 1e6;
    if angles.yaw.abs() < LARGEST && angles.pitch.abs() < LARGEST {
        return Ok(());
    }
    Err(Error::invalid("angles", "must be finite"))
}

fn check_vector(name: &str, vector: Vec3) -> Result<(), Error> {
    if Pose::new(vector, Quat::IDENTITY).is_valid() {
        return Ok(());
    }
    Err(Error::invalid(name, "must be finite"))
}

fn check_strength(strength: f32) -> Result<(), Error> {
    if (0.0..=f32::MAX).contains(&strength) {
        return Ok(());
    }
    let cause = format!("must be finite and not negative, not {strength}");
    Err(Error::invalid("strength", cause))
}
