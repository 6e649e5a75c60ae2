/// Notes a call in the journal, if one is being kept.
macro_rules! note {
    ($manager:ident, $($call:tt)+) => {
        #[cfg(feature = "record")]
        $manager.journal.note(|| $crate::manager::journal::Call::$($call)+);
    };
}

mod finish;
mod gameplay;
#[cfg(feature = "record")]
pub(crate) mod journal;
mod script;
mod status;
mod switch;
mod update;

use camera_collision::{Guard, Guarded};
use camera_core::glam::{Quat, Vec3};
use camera_core::{
    AngleLimits, Angles, DebugShapes, Error, Event, Horizon, Name, RenderCamera, Request, Settings,
    Subject, Warp, ZeroPlane,
};

use crate::comfort::Comfort;
use crate::fades::Fades;
use crate::look::Look;
use crate::overrides::Overrides;
use crate::pool::Instances;
use crate::recoil::Recoil;
use crate::requests::{self, Requests};
use crate::sequence::Playing;
use crate::shake::Shakes;
use crate::stack::Stack;
use crate::subjects::{NOBODY, Subjects};
use crate::zones::Zones;
use crate::{Override, Persistent, Rig};
pub use gameplay::Aim;
use gameplay::MoveStick;
pub use status::{Fault, Layer};

/// The cameras of one screen.
///
/// Each frame, after physics: [`request`](Self::request) the cameras that the game wants, call
/// [`update`](Self::update), and draw from what it returns. A clone is a complete snapshot: given the same calls, it
/// gives the same bits.
#[derive(Clone)]
pub struct Manager {
    rig: Rig,
    comfort: Settings,
    zones: Zones,
    sequence: Option<Playing>,
    sequences_played: u32,
    requests: Requests,
    overrides: Overrides,
    look: Look,
    subjects: Subjects,
    instances: Instances,
    stack: Stack,
    /// The instance that masks the stack.
    mask: Option<usize>,
    recoil: Recoil,
    shakes: Shakes,
    guard: Guard,
    zero_plane: ZeroPlane,
    /// The nearest depth that the renderer last reported.
    nearest_depth: f32,
    /// The sum of all shifts of the origin.
    origin: Vec3,
    fades: Fades,
    move_stick: MoveStick,
    /// `None` until the first good frame.
    horizon: Option<Horizon>,
    /// The id of the latest player.
    player: u64,
    /// The view on screen is only there because there was nothing to film yet, so the next camera cuts from it.
    placeholder: bool,
    /// Seconds of game and real time in bad frames since the last good one.
    skipped: [f32; 2],
    show_debug_shapes: bool,
    out: Output,
    #[cfg(feature = "record")]
    journal: journal::Journal,
}

/// What the last frame came to.
#[derive(Clone, Default)]
struct Output {
    render: RenderCamera,
    gameplay: RenderCamera,
    /// The gameplay view's, before recoil.
    angles: Angles,
    /// The subject of the camera on top.
    subject: Option<Subject>,
    guarded: Option<Guarded>,
    fault: Option<Fault>,
    events: Vec<Event>,
    debug: DebugShapes,
}

impl Default for Manager {
    /// A manager with an empty rig.
    fn default() -> Self {
        Self::new(Rig::default())
    }
}

impl std::fmt::Debug for Manager {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let layers: Vec<_> = self.layers().collect();
        f.debug_struct("Manager")
            .field("layers", &layers)
            .field("view", &self.out.render)
            .finish_non_exhaustive()
    }
}

impl Manager {
    /// A manager for the cameras in `rig`.
    pub fn new(rig: Rig) -> Self {
        let mut manager = Self {
            rig: Rig::default(),
            comfort: Settings::new(Comfort::default()),
            zones: Zones::default(),
            sequence: None,
            sequences_played: 0,
            requests: Requests::default(),
            overrides: Overrides::default(),
            look: Look::default(),
            subjects: Subjects::default(),
            instances: Instances::new(),
            stack: Stack::default(),
            mask: None,
            recoil: Recoil::default(),
            shakes: Shakes::default(),
            guard: Guard::default(),
            zero_plane: ZeroPlane::default(),
            nearest_depth: 0.0,
            origin: Vec3::ZERO,
            fades: Fades::default(),
            move_stick: MoveStick::default(),
            horizon: None,
            player: NOBODY,
            placeholder: true,
            skipped: [0.0; 2],
            show_debug_shapes: false,
            out: Output::default(),
            #[cfg(feature = "record")]
            journal: Default::default(),
        };
        manager.edit_rig(|empty| *empty = rig);
        manager
    }

    /// The rig, without overrides.
    pub fn rig(&self) -> &Rig {
        &self.rig
    }

    /// Changes the rig during play: adds and removes cameras, loads and unloads pieces of the level,
    /// changes settings, or replaces it whole. Running cameras
    /// keep their state, and one that is removed runs on until it has faded out.
    pub fn edit_rig<R>(&mut self, edit: impl FnOnce(&mut Rig) -> R) -> R {
        let result = edit(&mut self.rig);
        note!(
            self,
            Rig(Box::new(crate::rig::image::RigImage::of(&self.rig)))
        );
        self.instances.match_rig(&self.rig);
        self.zones.match_rig(&self.rig);
        // Room for what zones do during play, so that frames needn't allocate.
        let zones = self.zones.states.len().min(32);
        self.shakes.reserve(&self.rig);
        self.requests.persistent.reserve(zones);
        self.overrides.reserve(4 * zones);
        self.out.events.reserve(8 + zones);
        self.overrides.revision += 1;
        result
    }

    /// The player's options, which every camera obeys: `shake_scale`, `bob_scale`, `roll_scale`, `field_of_view`,
    /// `sensitivity`, `invert_x`, `invert_y`, `assists`, `blends_as_cuts` and `interocular`. They outlast changes of rig.
    pub fn comfort(&self) -> &Settings {
        &self.comfort
    }

    /// The player's options, to change.
    pub fn comfort_mut(&mut self) -> &mut Settings {
        &mut self.comfort
    }

    /// Asks for a camera in the next frame only.
    ///
    /// The highest priority wins. Among equals, a persistent request beats one made here, and a later one beats an
    /// earlier one. With no request at all, a free camera takes over where the view is.
    pub fn request(&mut self, request: impl Into<Request>) -> Result<(), Error> {
        let request = request.into();
        note!(self, Request(request));
        requests::check(&request, &self.rig)?;
        self.requests.this_frame.push(request);
        Ok(())
    }

    /// Asks for a camera until the request is abandoned. Unless it gives a tier, it is at least in the designers'.
    /// It replaces any persistent request of the same name.
    pub fn request_persistent(
        &mut self,
        name: impl Into<Name>,
        request: impl Into<Request>,
    ) -> Result<(), Error> {
        let (name, request) = (name.into(), request.into());
        note!(self, Persist(name, request));
        requests::check(&request, &self.rig)?;
        self.requests.persistent.retain(|old| old.name != name);
        self.requests.persistent.push(Persistent {
            name,
            request,
            enabled: true,
        });
        Ok(())
    }

    /// Takes a persistent request out of the running, or puts it back. It keeps its place among equals.
    pub fn enable_request(&mut self, request: impl Into<Name>, enabled: bool) -> Result<(), Error> {
        let request = request.into();
        note!(self, Enable(request, enabled));
        let index = self.requests.persistent_index(request)?;
        self.requests.persistent[index].enabled = enabled;
        Ok(())
    }

    /// Forgets a persistent request.
    pub fn abandon_request(&mut self, request: impl Into<Name>) -> Result<(), Error> {
        let request = request.into();
        note!(self, Abandon(request));
        let index = self.requests.persistent_index(request)?;
        self.requests.persistent.remove(index);
        Ok(())
    }

    /// Eases a setting toward another value until `name` is released.
    ///
    /// One name can cover several settings. It is safe to call every frame, and a new value or weight is eased to from
    /// wherever the setting is. Overrides of one setting nest, with the latest name on top.
    pub fn set_override(&mut self, name: impl Into<Name>, change: Override) -> Result<(), Error> {
        let name = name.into();
        note!(self, Override(name, change.clone()));
        self.overrides.set(&self.rig, name, change)
    }

    /// Eases out all that was set under `name`, if anything was. The settings end up exactly as they were.
    pub fn release_override(&mut self, name: impl Into<Name>) {
        let name = name.into();
        note!(self, Release(name));
        self.overrides.release(name);
    }

    /// Plays one of the rig's shakes. For noise, `strength` adds to its trauma, which is full at 1. For a clip, it is
    /// the weight of one more layer.
    pub fn shake(&mut self, name: impl Into<Name>, strength: f32) -> Result<(), Error> {
        let name = name.into();
        note!(self, Shake(name, strength));
        self.shakes.add(
            name,
            self.rig.shakes.get(name)?,
            checked_strength(strength)?,
        );
        Ok(())
    }

    /// Sends a shake out from a place. It plays when it reaches the subject, weakened by the distance.
    pub fn impulse(
        &mut self,
        shake: impl Into<Name>,
        origin: impl Into<Vec3>,
        strength: f32,
    ) -> Result<(), Error> {
        let (name, origin) = (shake.into(), origin.into());
        note!(self, Impulse(name, origin, strength));
        self.rig.shake(name)?;
        self.shakes.add_impulse(
            name,
            checked_vector("origin", origin)?,
            checked_strength(strength)?,
        );
        Ok(())
    }

    /// Kicks the aim by nearly these angles. Unlike a shake it moves the gameplay view, and then recovers exactly.
    pub fn recoil(&mut self, kick: Angles) -> Result<(), Error> {
        note!(self, Recoil(kick));
        self.recoil.kick(checked(kick)?);
        Ok(())
    }

    /// For stereo: gives the metres to the nearest thing in the latest depth buffer that has been read back. It holds
    /// until the next is given, or there is a cut.
    pub fn set_nearest_depth(&mut self, metres: f32) {
        note!(self, NearestDepth(metres));
        self.nearest_depth = metres;
        self.zero_plane.update(metres, 0.0);
    }

    /// Chooses other noise for the shakes, so that two screens don't shake alike.
    pub fn set_seed(&mut self, seed: u64) {
        note!(self, Seed(seed));
        self.shakes.seed = seed;
    }

    /// Sets the yaw and pitch of the cameras that the player steers, in the next frame. To own the angles, call it
    /// every frame and pass no look input.
    pub fn set_angles(&mut self, angles: Angles) -> Result<(), Error> {
        note!(self, SetAngles(angles));
        (self.look.set, self.look.added) = (Some(checked(angles)?), Angles::default());
        Ok(())
    }

    /// Turns them further, in the next frame.
    pub fn add_angles(&mut self, turn: Angles) -> Result<(), Error> {
        note!(self, AddAngles(turn));
        self.look.added = checked(self.look.added + turn)?;
        Ok(())
    }

    /// Limits them, until other limits are set. A view that is outside them eases in.
    pub fn limit_angles(&mut self, limits: AngleLimits) {
        note!(self, LimitAngles(limits));
        self.look.limit(limits, self.angles());
    }

    /// Says that a subject has been teleported since the last frame. Its cameras keep their framing, turning as its
    /// facing did, and the frame is a cut. A jump of over 10 m at over 150 m/s counts as one without this.
    pub fn warp(&mut self, subject: u64) {
        note!(self, Warp(subject));
        self.subjects.warped.push(subject);
    }

    /// Says that the game has added `offset` to every position in its world. Nothing moves on screen.
    pub fn shift_origin(&mut self, offset: impl Into<Vec3>) -> Result<(), Error> {
        let offset = checked_vector("offset", offset.into())?;
        note!(self, ShiftOrigin(offset));
        self.origin += offset;
        self.shakes.shift_origin(offset);
        self.instances
            .all
            .iter_mut()
            .for_each(|instance| instance.shift_origin(offset));
        self.subjects.shift_origin(offset);
        self.stack
            .warp(&Warp::new(Vec3::ZERO, offset, Quat::IDENTITY, 0.0));
        self.guard.shift_origin(offset);
        let persistent = self
            .requests
            .persistent
            .iter_mut()
            .map(|known| &mut known.request);
        let anchors = persistent
            .chain(&mut self.requests.this_frame)
            .filter_map(|request| request.anchor.as_mut());
        for pose in anchors.chain([&mut self.out.render.pose, &mut self.out.gameplay.pose]) {
            pose.position += offset;
        }
        if let Some(subject) = &mut self.out.subject {
            crate::subjects::shift(subject, offset);
        }
        Ok(())
    }

    /// Switches the gathering of [`debug_shapes`](Self::debug_shapes) on or off.
    pub fn show_debug_shapes(&mut self, on: bool) {
        self.show_debug_shapes = on;
    }
}

fn checked(angles: Angles) -> Result<Angles, Error> {
    /// Radians. Far beyond any real turn, and far below overflow.
    const LARGEST: f32 = 1e6;
    let sound = angles.yaw.abs() < LARGEST && angles.pitch.abs() < LARGEST;
    if sound {
        Ok(angles)
    } else {
        Err(Error::invalid("angles", "must be finite"))
    }
}

fn checked_vector(name: &str, vector: Vec3) -> Result<Vec3, Error> {
    let sound = camera_core::Pose::new(vector, Quat::IDENTITY).is_valid();
    if sound {
        Ok(vector)
    } else {
        Err(Error::invalid(name, "must be finite"))
    }
}

fn checked_strength(strength: f32) -> Result<f32, Error> {
    let sound = (0.0..=f32::MAX).contains(&strength);
    if sound {
        Ok(strength)
    } else {
        Err(Error::invalid(
            "strength",
            format!("must be finite and not negative, not {strength}"),
        ))
    }
}
