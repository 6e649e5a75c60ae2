//! What the game tells the director.

use camera_core::Name;

use super::cast::Cast;

/// Something that has happened in the game. A name alone converts into one that leaves the cast as it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue {
    pub(super) name: Name,
    /// `None` leaves the cast as it is.
    pub(super) cast: Option<Cast>,
    /// How long the spoken line lasts, if the game knows.
    pub(super) seconds: Option<f32>,
}

impl Cue {
    /// A cue that leaves the cast as it is.
    pub fn new(name: impl Into<Name>) -> Self {
        let name: Name = name.into();
        Self::from(name)
    }

    /// The player gets about.
    pub fn explore() -> Self {
        Self::from("explore").with_cast(None, None)
    }

    /// Someone starts a line.
    pub fn speak(speaker: u64, listener: u64) -> Self {
        Self::from("speak").with_cast(Some(speaker), Some(listener))
    }

    /// The player fights someone at a distance.
    pub fn gun_fight(enemy: u64) -> Self {
        Self::from("gun_fight").with_cast(None, Some(enemy))
    }

    /// The player fights someone hand to hand.
    pub fn close_fight(enemy: u64) -> Self {
        Self::from("close_fight").with_cast(None, Some(enemy))
    }

    /// Saying whom to film from now on, where `None` is the player, and who is at the other end of the line of action.
    #[must_use]
    pub fn with_cast(self, subject: Option<u64>, target: Option<u64>) -> Self {
        Self {
            cast: Some(Cast { subject, target }),
            ..self
        }
    }

    /// Saying how long it is from now until the next speaker may start. With this the director avoids cutting to a shot
    /// that it would have to leave too soon.
    #[must_use]
    pub fn lasting(self, seconds: f32) -> Self {
        Self {
            seconds: Some(seconds),
            ..self
        }
    }
}

impl From<Name> for Cue {
    fn from(name: Name) -> Self {
        Self {
            name,
            cast: None,
            seconds: None,
        }
    }
}

impl From<&str> for Cue {
    fn from(name: &str) -> Self {
        Self::from(Name::new(name))
    }
}

impl From<&String> for Cue {
    fn from(name: &String) -> Self {
        Self::new(name)
    }
}
