use camera_collision::Guarded;
use camera_core::glam::Vec3;
use camera_core::{
    CameraType, Clip, DebugShapes, Error, Event, Frame, Lens, Name, RenderCamera, Screen, Settings,
};

use super::Manager;
use crate::comfort::Comfort;
use crate::{Fade, Persistent};

/// What was wrong with a frame. The manager recovers by itself on the next good one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// A time step was negative or not finite. The last good view was held.
    BadTime,
    /// The look input was not finite. The last good view was held.
    BadInput,
    /// The up vector or the aspect ratio was zero or not finite. The last good view was held.
    BadFrame,
    /// This subject had a number that was not finite. If it is the player and on screen, the last good view was held;
    /// if not, it was left out.
    BadSubject(u64),
    /// This subject is asked for but isn't in the frame. If it was being filmed, a stand-in is filmed where it
    /// last was; if not, the request was passed over.
    MissingSubject(u64),
    /// The camera on top follows a subject, and no frame has yet had one in the player's role.
    NoPlayer,
    /// This camera proposed a shot that can't be drawn. Its last good one was used, and it starts afresh.
    BadShot(Name),
}

impl std::fmt::Display for Fault {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::BadTime => write!(f, "the time step is negative or not finite"),
            Self::BadInput => write!(f, "the look input is not finite"),
            Self::BadFrame => write!(f, "the up vector or the aspect ratio is zero or not finite"),
            Self::BadSubject(id) => write!(
                f,
                "subject {id} has a number that is out of range or not finite"
            ),
            Self::MissingSubject(id) => write!(f, "subject {id} is not in the frame"),
            Self::NoPlayer => write!(f, "no subject has the player's role"),
            Self::BadShot(camera) => {
                write!(f, "camera `{camera}` proposed a shot that can't be drawn")
            }
        }
    }
}

impl std::error::Error for Fault {}

/// An entry of the blend stack.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Layer {
    /// The camera; `None` for the oldest entries of a full stack, collapsed into one.
    pub camera: Option<Name>,
    /// How far it has faded up over those below, from 0 to 1.
    pub weight: f32,
    /// Its share of the view. The shares add up to 1.
    pub share: f32,
    /// The id of what holds its eye short.
    pub obstacle: Option<u64>,
}

/// What the last frame came to.
impl Manager {
    /// The view to draw, as [`update`](Self::update) last returned it.
    pub fn view(&self) -> &RenderCamera {
        &self.out.render
    }

    /// The left and right eyes to draw, while the comfort setting `interocular` is above 0.
    pub fn eyes(&self) -> Option<[RenderCamera; 2]> {
        (self.out.render.lens.interocular > 0.0).then(|| self.out.render.eyes(self.zero_plane()))
    }

    /// Metres to the plane that appears on the screen in stereo. It stays in front of the
    /// [nearest depth](Self::set_nearest_depth), and is the near plane while that isn't known.
    pub fn zero_plane(&self) -> f32 {
        self.zero_plane.distance().max(self.out.render.lens.near)
    }

    /// The camera on top of the stack. It is `safeguard` when nothing is requested.
    pub fn active(&self) -> Name {
        self.instances.all[self.stack.top().unwrap_or_default()].name
    }

    /// While a replay is on top: the seconds of game time by which to rewind the world, from when the replay began.
    pub fn replay_time(&self) -> Option<f32> {
        self.instances.all[self.stack.top()?]
            .shot
            .seconds_ago
            .filter(|seconds| seconds.is_finite())
    }

    /// The camera that masks the stack, if one does.
    pub fn mask(&self) -> Option<Name> {
        self.mask.map(|index| self.instances.all[index].name)
    }

    /// The stack, from the top down. It never has more than eight entries.
    pub fn layers(&self) -> impl Iterator<Item = Layer> {
        self.stack.layers().scan(1.0, |left, (index, weight)| {
            let (instance, share) = (
                index.map(|index| &self.instances.all[index]),
                *left * weight,
            );
            *left -= share;
            let obstacle = instance.and_then(|instance| instance.shot.obstacle);
            Some(Layer {
                camera: instance.map(|instance| instance.name),
                weight,
                share,
                obstacle,
            })
        })
    }

    /// The persistent requests, oldest first.
    pub fn persistent(&self) -> &[Persistent] {
        &self.requests.persistent
    }

    /// A copy of a camera's settings as they are now, overrides included.
    pub fn settings(&self, camera: impl Into<Name>) -> Result<Settings, Error> {
        let mut settings = Settings::default();
        self.look_up(camera.into(), &mut settings)?;
        Ok(settings)
    }

    /// The zones and other names that override a setting, each with its weight. The last is on top.
    pub fn overrides_of(
        &self,
        camera: impl Into<Name>,
        setting: impl Into<Name>,
    ) -> impl Iterator<Item = (Name, f32)> {
        self.overrides.of(camera.into(), setting.into())
    }

    /// What happened, in order.
    pub fn events(&self) -> &[Event] {
        &self.out.events
    }

    /// What was wrong with the frame, if anything.
    pub fn fault(&self) -> Option<Fault> {
        self.out.fault
    }

    /// What the guard did; `None` if the shot opted out.
    pub fn guarded(&self) -> Option<&Guarded> {
        self.out.guarded.as_ref()
    }

    /// What to draw see-through: things between the eye and the subject, and the subject when the eye is close.
    pub fn fades(&self) -> impl Iterator<Item = Fade> {
        self.fades.iter().filter(|_| self.mask.is_none())
    }

    /// Shapes that explain the frame, once [`show_debug_shapes`](Self::show_debug_shapes) is on.
    pub fn debug_shapes(&self) -> &DebugShapes {
        &self.out.debug
    }
}

impl Screen for Manager {
    fn picture(&self) -> Option<RenderCamera> {
        let mut view = self.out.gameplay;
        view.pose.position = self
            .out
            .guarded
            .map_or(view.pose.position, |guarded| guarded.eye);
        view.cut |= self.out.guarded.is_some_and(|guarded| guarded.cut);
        (!self.placeholder).then_some(view)
    }

    fn active(&self) -> Name {
        Manager::active(self)
    }

    fn is_blending(&self) -> bool {
        self.stack.layers().nth(1).is_some()
    }

    fn look_up(&self, camera: Name, settings: &mut Settings) -> Result<&CameraType, Error> {
        let found = self.rig.camera(camera)?;
        settings.copy_from(found.settings());
        self.overrides.apply(camera, settings);
        Ok(found.camera_type())
    }

    fn clips_of(&self, camera: Name) -> &[Clip] {
        self.rig.clips.find(camera).map_or(&[], Vec::as_slice)
    }

    fn origin(&self) -> Vec3 {
        self.origin
    }

    fn as_drawn(&self, lens: Lens, frame: &Frame) -> Lens {
        self.comfort.read::<Comfort>().fit(lens, frame)
    }
}
