//! What a frame has to tell the game, apart from the view. Every stage adds to it.

use camera_core::{DebugShapes, Event, Name};

/// What was wrong with a frame. The manager recovers by itself on the next good one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// A time step was negative or not finite. The last good view was held.
    BadTime,
    /// The look input was not finite. The last good view was held.
    BadInput,
    /// The up vector or the aspect ratio was zero or not finite, or the water was not finite. The last good view was held.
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
            Self::BadFrame => write!(
                f,
                "the up vector, the aspect ratio or the water is not usable"
            ),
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

impl Fault {
    /// Of the faults in one frame, the game is told of the one that is highest here.
    fn precedence(self) -> u8 {
        match self {
            Self::BadTime => 6,
            Self::BadInput => 5,
            Self::BadFrame => 4,
            Self::BadShot(_) => 3,
            Self::BadSubject(_) => 2,
            Self::MissingSubject(_) => 1,
            Self::NoPlayer => 0,
        }
    }
}

/// One frame's fault, events and debug shapes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Report {
    fault: Option<Fault>,
    pub events: Vec<Event>,
    pub debug: DebugShapes,
    pub gathers_debug_shapes: bool,
}

impl Report {
    /// Empties it for a new frame.
    pub(crate) fn restart(&mut self) -> &mut Self {
        self.fault = None;
        self.events.clear();
        self.debug.restart(self.gathers_debug_shapes);
        self
    }

    /// Keeps `fault` if it takes precedence over those so far. Of several subjects the first is
    /// named, and of several cameras the last.
    pub(crate) fn add_fault(&mut self, fault: Fault) {
        let replaces = match (self.fault, fault) {
            (None, _) | (Some(Fault::BadShot(_)), Fault::BadShot(_)) => true,
            (Some(kept), _) => fault.precedence() > kept.precedence(),
        };
        if replaces {
            self.fault = Some(fault);
        }
    }

    pub(crate) fn fault(&self) -> Option<Fault> {
        self.fault
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reported(faults: &[Fault]) -> Option<Fault> {
        let mut report = Report::default();
        for fault in faults {
            report.add_fault(*fault);
        }
        report.fault()
    }

    #[test]
    fn the_graver_fault_is_kept_in_whichever_order_they_come() {
        let rising = [
            Fault::NoPlayer,
            Fault::MissingSubject(1),
            Fault::BadSubject(2),
            Fault::BadShot("follow".into()),
            Fault::BadFrame,
            Fault::BadInput,
            Fault::BadTime,
        ];
        for [lesser, graver] in rising.array_windows().copied() {
            assert_eq!(reported(&[lesser, graver]), Some(graver));
            assert_eq!(reported(&[graver, lesser]), Some(graver));
        }
    }

    #[test]
    fn of_two_missing_subjects_the_first_is_named() {
        let faults = [Fault::MissingSubject(1), Fault::MissingSubject(2)];
        assert_eq!(reported(&faults), Some(Fault::MissingSubject(1)));
    }
}
