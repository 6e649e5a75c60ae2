use camera_core::{Angles, Error, Name, Request};

use super::Volume;
use crate::rig::check_time;
use crate::{Override, Rig};

/// What sets a [`Zone`] off. A script can always do so too, with [`Manager::fire_zone`](crate::Manager::fire_zone).
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "record", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Trigger {
    /// Any part of the player's height is in the volume or on the surface.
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
        let (firing, duration, request, overrides, strength, confinement, shake, sequence, stops) =
            Default::default();
        Self {
            trigger: trigger.into(),
            firing,
            duration,
            request,
            overrides,
            strength,
            confinement,
            shake,
            sequence,
            stops,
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
        let (camera, yaw) = (
            camera.into(),
            camera_core::wrap_angle(angles.yaw).to_degrees(),
        );
        let settings = [
            ("preferred_yaw", yaw),
            (
                "preferred_pitch",
                angles.pitch.to_degrees().clamp(-89.0, 89.0),
            ),
            ("preferred_weight", 1.0),
        ];
        settings.into_iter().fold(self, |zone, (setting, value)| {
            zone.with_override(Override::new(camera, setting, value))
        })
    }

    /// A timer holds for ever once it has gone off, so one with a duration goes by that instead.
    pub(super) fn is_continuous(&self) -> bool {
        self.firing == Firing::Continuous
            && !(matches!(self.trigger, Trigger::Timer { .. }) && self.duration.is_some())
    }

    pub(super) fn volume(&self) -> Option<&Volume> {
        if let Trigger::Volume(volume) = &self.trigger {
            Some(volume)
        } else {
            None
        }
    }

    pub(crate) fn check(&self, rig: &Rig) -> Result<(), Error> {
        if let Trigger::Timer { after, every } = self.trigger {
            check_time("after", after).and(check_time("every", every))?;
        }
        if matches!(self.strength, Strength::Depth(metres) if !(metres > 0.0 && metres.is_finite() && self.volume().is_some_and(Volume::is_convex)))
        {
            return Err(Error::invalid(
                "depth",
                "must be positive, in a zone that is a box, a sphere or convex",
            ));
        }
        if self
            .confinement
            .as_ref()
            .is_some_and(|volume| !volume.is_convex())
        {
            return Err(Error::invalid(
                "confine",
                "needs a box, a sphere or a convex volume",
            ));
        }
        self.duration
            .map_or(Ok(()), |seconds| check_time("duration", seconds))?;
        self.request
            .as_ref()
            .map_or(Ok(()), |request| crate::requests::check(request, rig))?;
        self.overrides
            .iter()
            .try_for_each(|change| change.check(rig))?;
        self.shake.map(|name| rig.shake(name)).transpose()?;
        self.sequence
            .map(|name| rig.sequences.get(name))
            .transpose()
            .map(drop)
    }
}

impl From<Volume> for Trigger {
    fn from(volume: Volume) -> Self {
        Self::Volume(volume)
    }
}
