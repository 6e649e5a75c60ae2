//! What the game gives in each frame.

use camera_kit::targeting::Targeting;
use camera_kit::{Frame, LookInput, Mode, Role, Subject};

use crate::cameras::{CkCameras, with_screen_and_world};
use crate::pointers::{Growing, Output, for_each_sized, read_sized, read_sized_or_default};
use crate::space::{CkQuat, CkVec2, CkVec3, Space, given, set_if};
use crate::status::{CK_ERROR_FRAME, CkStatus, Failure, Outcome, choose};
use crate::view::CkView;

/// The one that this screen follows.
pub const CK_ROLE_PLAYER: u32 = 0;
/// A threat, or something to aim at.
pub const CK_ROLE_TARGET: u32 = 1;
/// Anyone else worth filming.
pub const CK_ROLE_ACTOR: u32 = 2;

const ROLES: [Role; 3] = [Role::Player, Role::Target, Role::Actor];

/// The subject's `velocity` is set even if it is zero. Otherwise it is estimated.
pub const CK_SUBJECT_HAS_VELOCITY: u32 = 1;
/// Its `head` is set even if it is zero.
pub const CK_SUBJECT_HAS_HEAD: u32 = 2;
/// Its `muzzle` is set even if it is zero.
pub const CK_SUBJECT_HAS_MUZZLE: u32 = 4;
/// Its `rotation` is set even if it is zero.
pub const CK_SUBJECT_HAS_ROTATION: u32 = 8;
/// Its `weight` is set even if it is zero.
pub const CK_SUBJECT_HAS_WEIGHT: u32 = 16;
/// Its `also_ignored` is set even if it is zero.
pub const CK_SUBJECT_HAS_ALSO_IGNORED: u32 = 32;
/// It is known to stand on something. With neither this nor the next, cameras probe for the ground.
pub const CK_SUBJECT_GROUNDED: u32 = 64;
/// It is known to be in the air.
pub const CK_SUBJECT_AIRBORNE: u32 = 128;

/// Someone or something that cameras film, as it is drawn in this frame.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct CkSubject {
    pub size: u32,
    /// Any of `CK_SUBJECT_`.
    pub flags: u32,
    /// Stays the same from frame to frame. Its cameras ignore whatever has this id in the world.
    pub id: u64,
    /// One more id for them to ignore, such as its mount's.
    pub also_ignored: u64,
    /// One of `CK_ROLE_`.
    pub role: u32,
    /// The bottom of its body.
    pub feet: CkVec3,
    /// The direction that it faces; ahead by default.
    pub facing: CkVec3,
    /// From feet to crown; 1.8 m by default.
    pub height: f32,
    /// From its axis to its side; 0.35 m by default.
    pub radius: f32,
    /// Units a second, its platform's motion included.
    pub velocity: CkVec3,
    /// Where its eyes are, if not near the top of its body.
    pub head: CkVec3,
    /// Where its shots come from, if not its chest.
    pub muzzle: CkVec3,
    /// How a vehicle or a craft lies, roll included. It stands in for `facing`.
    pub rotation: CkQuat,
    /// Units a second of the lift or the vehicle that carries it. Cameras ride along with no lag.
    pub platform_velocity: CkVec3,
    /// Radians a second at which that turns to the left.
    pub platform_turn_rate: f32,
    /// How much it counts in a group shot: 0 leaves it out, and from 1 up it is kept wholly in frame.
    pub weight: f32,
    /// Leave it at zero.
    pub reserved: u32,
}

// SAFETY: it starts with its size, and has only numbers and pointers.
unsafe impl Growing for CkSubject {}

/// The player asks for the view behind the subject.
pub const CK_LOOK_RECENTRE: u32 = 1;
/// Held to look behind a vehicle.
pub const CK_LOOK_BACK: u32 = 2;
/// Held to drag the scene along with the cursor.
pub const CK_LOOK_GRAB: u32 = 4;

/// The player's camera controls in one frame. All of it adds together.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct CkLook {
    pub size: u32,
    /// Any of `CK_LOOK_`.
    pub flags: u32,
    /// The stick as the device reports it, from -1 to 1.
    pub stick: CkVec2,
    /// A stick whose dead zone the game has already taken out.
    pub filtered_stick: CkVec2,
    /// Mouse counts since the last frame, with +Y up.
    pub mouse: CkVec2,
    /// Where the pointer is on the screen, for zooming toward it.
    pub cursor: CkVec2,
    /// Wheel notches since the last frame; positive is closer.
    pub zoom: f32,
    /// The logarithm of the ratio by which two fingers have spread since the last frame.
    pub pinch: f32,
    /// Moves a free camera along the view's right, up and back, whatever the world's axes. 1 is its usual speed.
    pub fly: CkVec3,
    /// Rolls a photo to the left, from -1 to 1.
    pub roll: f32,
    /// Pulls a photo's focus further off, from -1 to 1.
    pub focus: f32,
}

// SAFETY: it starts with its size, and has only numbers and pointers.
unsafe impl Growing for CkLook {}

/// The player is fighting: cameras never turn by themselves, and follow more tightly.
pub const CK_FRAME_COMBAT: u32 = 1;
/// The frame's `water` is set even if it is zero.
pub const CK_FRAME_HAS_WATER: u32 = 2;
/// Slows the look input near targeting's lock, and pulls it toward that.
pub const CK_FRAME_AIM_ASSIST: u32 = 4;

/// What the game tells its cameras about one drawn frame.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct CkFrame {
    pub size: u32,
    /// Any of `CK_FRAME_`.
    pub flags: u32,
    /// Seconds of game time since the last frame; 0 while paused.
    pub dt: f32,
    /// Seconds on the clock since the last frame; `dt` by default.
    pub real_dt: f32,
    /// The viewport's width over its height; 16:9 by default.
    pub aspect: f32,
    /// Against gravity, if that isn't the world's up.
    pub up: CkVec3,
    /// A point on the level surface of the water that the subject is in or near.
    pub water: CkVec3,
    pub subject_count: u32,
    /// Everyone that cameras may film. The first player is the default subject of every request.
    pub subjects: *const CkSubject,
    /// May be null.
    pub look: *const CkLook,
}

// SAFETY: it starts with its size, and has only numbers and pointers.
unsafe impl Growing for CkFrame {}

/// Kept from frame to frame, so that a frame allocates nothing.
#[derive(Default)]
pub(crate) struct FrameBuffers {
    subjects: Vec<Subject>,
}

impl CkSubject {
    pub(crate) fn to_subject(self, space: &Space) -> Outcome<Subject> {
        let has = |flag| self.flags & flag != 0;
        let mut subject = Subject::new(self.id, space.vector_in(self.feet));
        subject.role = choose("role", self.role, &ROLES)?;
        if let Some(rotation) = set_if(has(CK_SUBJECT_HAS_ROTATION), self.rotation) {
            subject = subject.with_rotation(space.rotation_in(rotation));
        } else if self.facing != CkVec3::default() {
            subject.facing = space.direction_in(self.facing);
        }
        subject.height = given(space.length_in(self.height)).unwrap_or(subject.height);
        subject.radius = given(space.length_in(self.radius)).unwrap_or(subject.radius);
        subject.velocity = set_if(has(CK_SUBJECT_HAS_VELOCITY), self.velocity)
            .map(|velocity| space.vector_in(velocity));
        subject.head =
            set_if(has(CK_SUBJECT_HAS_HEAD), self.head).map(|head| space.vector_in(head));
        subject.muzzle =
            set_if(has(CK_SUBJECT_HAS_MUZZLE), self.muzzle).map(|muzzle| space.vector_in(muzzle));
        subject.grounded =
            has(CK_SUBJECT_GROUNDED | CK_SUBJECT_AIRBORNE).then(|| has(CK_SUBJECT_GROUNDED));
        subject.platform_velocity = space.vector_in(self.platform_velocity);
        subject.platform_turn_rate = self.platform_turn_rate;
        subject.weight = set_if(has(CK_SUBJECT_HAS_WEIGHT), self.weight).unwrap_or(subject.weight);
        if let Some(id) = set_if(has(CK_SUBJECT_HAS_ALSO_IGNORED), self.also_ignored) {
            subject = subject.ignoring([id]);
        }
        Ok(subject)
    }
}

impl From<CkLook> for LookInput {
    fn from(given: CkLook) -> Self {
        let mut look = Self::from_stick(given.stick);
        look.filtered_stick = given.filtered_stick.into();
        look.mouse = given.mouse.into();
        look.cursor = given.cursor.into();
        look.zoom = given.zoom;
        look.pinch = given.pinch;
        look.fly = given.fly.into();
        look.roll = given.roll;
        look.focus = given.focus;
        look.recentre = given.flags & CK_LOOK_RECENTRE != 0;
        look.look_back = given.flags & CK_LOOK_BACK != 0;
        look.grab = given.flags & CK_LOOK_GRAB != 0;
        look
    }
}

impl FrameBuffers {
    pub(crate) unsafe fn read(
        &mut self,
        pointer: *const CkFrame,
        space: &Space,
        targeting: &Targeting,
    ) -> Outcome<Frame<'_>> {
        let raw = read_sized("frame", pointer)?;
        self.subjects.clear();
        for_each_sized("subjects", raw.subjects, raw.subject_count, |subject| {
            self.subjects.push(subject.to_subject(space)?);
            Ok(())
        })?;

        let mut frame = Frame::new(raw.dt, &self.subjects);
        frame.look = read_sized_or_default("look", raw.look)?.into();
        if raw.flags & CK_FRAME_AIM_ASSIST != 0 {
            frame.look = targeting.assist(frame.look);
        }
        frame.real_dt = given(raw.real_dt).unwrap_or(raw.dt);
        frame.aspect = given(raw.aspect).unwrap_or(frame.aspect);
        if raw.up != CkVec3::default() {
            frame.up = space.direction_in(raw.up);
        }
        if raw.flags & CK_FRAME_COMBAT != 0 {
            frame.mode = Mode::Combat;
        }
        let water = set_if(raw.flags & CK_FRAME_HAS_WATER != 0, raw.water);
        frame.water = water.map(|surface| space.vector_in(surface));
        Ok(frame)
    }
}

/// Runs one frame, after physics and this frame's requests, and gives the view to draw. The view is also filled in with `CK_ERROR_FRAME`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ck_update(
    cameras: CkCameras,
    frame: *const CkFrame,
    view: *mut CkView,
) -> CkStatus {
    with_screen_and_world(cameras, |screen, world| {
        let view = Output::new("view", view)?;
        let frame = screen
            .frame_buffers
            .read(frame, &screen.space, &screen.targeting)?;
        if let Some(director) = &mut screen.director
            && let Some(request) = director.direct(&frame, world, &screen.manager)
        {
            screen.manager.request(request)?;
        }
        let drawn = screen.manager.update(&frame, world);
        view.fill(CkView::of(&drawn, screen));
        match screen.manager.fault() {
            Some(fault) => Err(Failure::new(CK_ERROR_FRAME, fault)),
            None => Ok(()),
        }
    })
}
