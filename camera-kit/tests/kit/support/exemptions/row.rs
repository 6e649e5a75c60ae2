//! What a row of the table says.

use Cameras::{AllBut, Named};
use Relief::Skip;

pub struct Exemption {
    pub cameras: Cameras,
    pub relief: Relief,
    pub reason: &'static str,
}

/// Names of camera types, separated by spaces.
pub enum Cameras {
    Named(&'static str),
    /// Only for a case about a feature that few types have, since it spares new types too.
    AllBut(&'static str),
}

/// What the types are spared.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Relief {
    /// The whole case.
    SkipCase,
    /// The checks of these names.
    Skip(&'static [&'static str]),
    /// The check of this name has this limit instead of its own.
    Loosen(&'static str, f32),
    /// The case makes this change to its set-up.
    Change(&'static str),
}

impl Cameras {
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        let (Named(names) | AllBut(names)) = *self;
        names.split_whitespace()
    }

    pub fn include(&self, camera: &str) -> bool {
        let is_named = self.names().any(|name| name == camera);
        match self {
            Named(_) => is_named,
            AllBut(_) => !is_named,
        }
    }
}

// The rows that many cases have.

pub(super) const fn left_behind(
    cameras: &'static str,
    checks: &'static [&'static str],
) -> Exemption {
    Exemption {
        cameras: Named(cameras),
        relief: Skip(checks),
        reason: "They don't travel with the subject",
    }
}

pub(super) const fn unguarded(cameras: &'static str, checks: &'static [&'static str]) -> Exemption {
    Exemption {
        cameras: Named(cameras),
        relief: Skip(checks),
        reason: "They are unguarded, and go through walls",
    }
}

pub(super) const fn turns_by_itself(checks: &'static [&'static str]) -> Exemption {
    Exemption {
        cameras: Named("orbit"),
        relief: Skip(checks),
        reason: "It turns by itself",
    }
}

pub(super) const fn baseline(checks: &'static [&'static str]) -> Exemption {
    Exemption {
        cameras: Named("spring_arm"),
        relief: Skip(checks),
        reason: "It is the baseline, which snaps in",
    }
}

pub(super) const fn ignores_subject(checks: &'static [&'static str]) -> Exemption {
    Exemption {
        cameras: Named("fly"),
        relief: Skip(checks),
        reason: "It ignores the subject",
    }
}
