use glam::{Vec2, Vec3};

use crate::math::{MAX_MAGNITUDE, in_range};
use crate::{NamedPoint, PointOfInterest, Role, Subject, Viewport};

/// What the player is busy with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Mode {
    /// Getting about: cameras may turn by themselves to help.
    #[default]
    Traversal,
    /// Fighting: cameras never turn by themselves, and follow more tightly.
    Combat,
}

/// The player's camera controls in one frame. +X is right and +Y is up. All of it adds together.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct LookInput {
    /// The stick as the device reports it, from -1 to 1. It is a rate: the turn grows with the frame's time.
    pub stick: Vec2,
    /// A stick whose dead zone the game has already taken out.
    pub filtered_stick: Vec2,
    /// Mouse counts since the last frame. It is a delta: the frame's time doesn't change the turn.
    pub mouse: Vec2,
    /// Wheel notches since the last frame; positive is closer.
    pub zoom: f32,
    /// Where the pointer is on the screen, for zooming toward it.
    pub cursor: Vec2,
    /// Swing behind the subject.
    pub recentre: bool,
    /// Moves the free camera along the view's right, up and back, where 1 is its usual speed.
    pub fly: Vec3,
    /// Held to look behind a vehicle.
    #[cfg_attr(feature = "serde", serde(default))]
    pub look_back: bool,
    /// Held to drag the scene along with the [`cursor`](Self::cursor).
    #[cfg_attr(feature = "serde", serde(default))]
    pub grab: bool,
    /// How far two fingers have spread since the last frame: the logarithm of the ratio of their gaps. Put the
    /// [`cursor`](Self::cursor) between them.
    #[cfg_attr(feature = "serde", serde(default))]
    pub pinch: f32,
    /// Rolls a photo, from -1 to 1. It is a rate, and positive leans the camera to the left.
    #[cfg_attr(feature = "serde", serde(default))]
    pub roll: f32,
    /// Pulls a photo's focus, from -1 to 1. It is a rate, and positive is further off.
    #[cfg_attr(feature = "serde", serde(default))]
    pub focus: f32,
}

impl LookInput {
    /// Only a [`stick`](Self::stick).
    pub fn from_stick(stick: impl Into<Vec2>) -> Self {
        Self {
            stick: stick.into(),
            ..Self::default()
        }
    }

    /// Only a [`filtered_stick`](Self::filtered_stick).
    pub fn from_filtered_stick(stick: impl Into<Vec2>) -> Self {
        Self {
            filtered_stick: stick.into(),
            ..Self::default()
        }
    }

    /// Only [`mouse`](Self::mouse) movement.
    pub fn from_mouse(counts: impl Into<Vec2>) -> Self {
        Self {
            mouse: counts.into(),
            ..Self::default()
        }
    }

    /// With [`mouse`](Self::mouse) movement too.
    #[must_use]
    pub fn with_mouse(self, counts: impl Into<Vec2>) -> Self {
        Self {
            mouse: counts.into(),
            ..self
        }
    }

    /// Whether every number is finite.
    pub fn is_valid(&self) -> bool {
        let is_finite = |axes: Vec2| in_range(axes.extend(0.0));
        is_finite(self.stick)
            && is_finite(self.filtered_stick)
            && is_finite(self.mouse)
            && is_finite(self.cursor)
            && self.zoom.abs() < MAX_MAGNITUDE
            && in_range(self.fly)
            && in_range(Vec3::new(self.pinch, self.roll, self.focus))
    }
}

/// What the game tells its cameras about one drawn frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Frame<'a> {
    /// Seconds of game time since the last frame; 0 while paused.
    pub dt: f32,
    /// Seconds on the clock since the last frame.
    pub real_dt: f32,
    /// Everyone that cameras may film.
    pub subjects: &'a [Subject],
    /// The player's camera controls.
    pub look: LookInput,
    /// Against gravity. It may change from frame to frame.
    pub up: Vec3,
    /// What the player is busy with.
    pub mode: Mode,
    /// The viewport's width over its height.
    pub aspect: f32,
    /// Scales the picture within the viewport. [`with_viewport`](Self::with_viewport) sets it for split screen.
    pub magnification: f32,
    /// Named points on the subjects.
    pub points: &'a [NamedPoint],
    /// What is worth seeing in this frame, besides what the rig has.
    pub interests: &'a [PointOfInterest],
    /// A point on the surface of the water that the subject is in or near. The surface is taken to be level.
    pub water: Option<Vec3>,
}

impl<'a> Frame<'a> {
    /// A frame of `dt` seconds in both game and real time, with no input, +Y up, in traversal, at 16:9.
    #[inline]
    pub fn new(dt: f32, subjects: &'a [Subject]) -> Self {
        Self {
            dt,
            real_dt: dt,
            subjects,
            look: LookInput::default(),
            up: Vec3::Y,
            mode: Mode::default(),
            aspect: 16.0 / 9.0,
            magnification: 1.0,
            points: &[],
            interests: &[],
            water: None,
        }
    }

    /// With look input.
    #[must_use]
    pub fn with_look(self, look: LookInput) -> Self {
        Self { look, ..self }
    }

    /// With named points on the subjects.
    #[must_use]
    pub fn with_points(self, points: &'a [NamedPoint]) -> Self {
        Self { points, ..self }
    }

    /// With points of interest, in the game's world.
    #[must_use]
    pub fn with_interests(self, interests: &'a [PointOfInterest]) -> Self {
        Self { interests, ..self }
    }

    /// With water, whose surface is level with this point. The eye keeps to the subject's side of it, and the
    /// near plane never straddles it. With waves, give their height at the last frame's eye.
    #[must_use]
    pub fn with_water(self, surface: impl Into<Vec3>) -> Self {
        Self {
            water: Some(surface.into()),
            ..self
        }
    }

    /// With real time that differs from game time.
    #[must_use]
    pub fn with_real_dt(self, real_dt: f32) -> Self {
        Self { real_dt, ..self }
    }

    /// With another up.
    #[must_use]
    pub fn with_up(self, up: impl Into<Vec3>) -> Self {
        Self {
            up: up.into(),
            ..self
        }
    }

    /// In another mode.
    #[must_use]
    pub fn with_mode(self, mode: Mode) -> Self {
        Self { mode, ..self }
    }

    /// For a viewport of another shape.
    #[must_use]
    pub fn with_aspect(self, aspect: f32) -> Self {
        Self { aspect, ..self }
    }

    /// For a viewport in a window whose own aspect ratio is `window_aspect`. The lens is fitted so that it shows as
    /// much of the world as the whole window would: a wide strip sees less up and down, and a tall one more.
    #[must_use]
    pub fn with_viewport(self, viewport: Viewport, window_aspect: f32) -> Self {
        // The area in view goes as aspect / magnification², so the square root cancels the stretch.
        let stretch = viewport.size.x / viewport.size.y;
        Self {
            aspect: window_aspect * stretch,
            magnification: stretch.sqrt(),
            ..self
        }
    }

    /// The subject with this id, if it is there and valid.
    #[inline]
    pub fn subject(&self, id: u64) -> Option<&'a Subject> {
        let subject = self.subjects.iter().find(|subject| subject.id == id)?;
        subject.is_valid().then_some(subject)
    }

    /// The valid subjects that have this role.
    pub fn subjects_in(&self, role: Role) -> impl Iterator<Item = &'a Subject> + use<'a> {
        self.subjects
            .iter()
            .filter(move |subject| subject.role == role && subject.is_valid())
    }
}
