use camera_core::{Angles, Name, Request, wrap_angle};

use super::overrides::Override;
use super::volume::Volume;

/// What sets a [`Zone`] off. A script can always do so too, with [`Manager::fire_zone`](crate::Manager::fire_zone).
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "record", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Trigger {
    /// Any part of the player's height is in the volume or on the surface. The game can
    /// [choose another subject](crate::Manager::set_subject_of_zones).
    Volume(Volume),
    /// Game time since the zone was added or last enabled.
    Timer {
        /// Seconds until it first goes off.
        after: f32,
        /// Seconds between the times after that; 0 for none.
        every: f32,
    },
    /// Nothing but a script.
    Script,
}

/// How a [`Zone`] answers its trigger.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "record", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Firing {
    /// It is in effect for as long as the trigger holds.
    #[default]
    Continuous,
    /// It fires each time that the trigger starts to hold, and stays in effect for its duration or until stopped.
    Edge,
    /// Like `Edge`, the first time only.
    Once,
}

/// What scales the weight of a [`Zone`]'s overrides.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "record", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Strength {
    /// Nothing: they ease in and out by time alone.
    #[default]
    Full,
    /// How far the player is in from the volume's sides. It is full after this many metres.
    Depth(f32),
    /// A number from 0 to 1 that the game gives to [`Manager::set_value`](crate::Manager::set_value).
    Value(Name),
}

/// A trigger, and what it does to the cameras. Its positions are the level's, whatever the game does to its origin.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "record", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Zone {
    /// What sets it off.
    pub trigger: Trigger,
    /// How it answers.
    pub firing: Firing,
    /// Seconds for which it stays in effect after it fires. With `None`, one that isn't continuous stays until stopped.
    pub duration: Option<f32>,
    /// A persistent request, while it is in effect.
    pub request: Option<Request>,
    /// Overrides, while it is in effect. Those of a zone that began later are on top, or if together, a smaller one.
    pub overrides: Vec<Override>,
    /// What scales them.
    pub strength: Strength,
    /// The eye of a camera that the player steers is kept in this, while it is in effect. It can't be a surface.
    pub confinement: Option<Volume>,
    /// A shake to play when it fires.
    pub shake: Option<Name>,
    /// A sequence to play when it fires.
    pub sequence: Option<Name>,
    /// Another zone to stop when it fires.
    pub stops: Option<Name>,
}

impl Zone {
    /// A continuous zone that does nothing but report events.
    pub fn new(trigger: impl Into<Trigger>) -> Self {
        Self {
            trigger: trigger.into(),
            firing: Firing::default(),
            duration: None,
            request: None,
            overrides: Vec::new(),
            strength: Strength::default(),
            confinement: None,
            shake: None,
            sequence: None,
            stops: None,
        }
    }

    /// With another way of firing.
    #[must_use]
    pub fn with_firing(self, firing: Firing) -> Self {
        Self { firing, ..self }
    }

    /// Staying in effect for so many seconds after it fires.
    #[must_use]
    pub fn with_duration(self, seconds: f32) -> Self {
        Self {
            duration: Some(seconds),
            ..self
        }
    }

    /// Requesting a camera.
    #[must_use]
    pub fn with_request(self, request: impl Into<Request>) -> Self {
        Self {
            request: Some(request.into()),
            ..self
        }
    }

    /// With a further override.
    #[must_use]
    pub fn with_override(mut self, change: Override) -> Self {
        self.overrides.push(change);
        self
    }

    /// With the overrides that turn a camera of the `follow` type to a preferred angle.
    #[must_use]
    pub fn with_preferred_angle(self, camera: impl Into<Name>, angles: Angles) -> Self {
        /// Degrees up or down: the most that the `preferred_pitch` setting takes.
        const STEEPEST: f32 = 89.0;
        let camera = camera.into();
        let yaw = wrap_angle(angles.yaw).to_degrees();
        let pitch = angles.pitch.to_degrees().clamp(-STEEPEST, STEEPEST);
        self.with_override(Override::new(camera, "preferred_yaw", yaw))
            .with_override(Override::new(camera, "preferred_pitch", pitch))
            .with_override(Override::new(camera, "preferred_weight", 1.0))
    }

    /// Whether it is in effect for just as long as its trigger holds.
    ///
    /// A timer holds for ever once it has gone off, so one with a duration goes by that instead.
    pub(crate) fn is_continuous(&self) -> bool {
        let is_timer = matches!(self.trigger, Trigger::Timer { .. });
        let goes_by_duration = is_timer && self.duration.is_some();
        self.firing == Firing::Continuous && !goes_by_duration
    }

    pub(crate) fn volume(&self) -> Option<&Volume> {
        if let Trigger::Volume(volume) = &self.trigger {
            Some(volume)
        } else {
            None
        }
    }
}

impl From<Volume> for Trigger {
    fn from(volume: Volume) -> Self {
        Self::Volume(volume)
    }
}
