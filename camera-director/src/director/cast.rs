//! Whom the director films.

use camera_core::Request;

use crate::staging::Staging;

/// The ids of those at the two ends of the line of action.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Cast {
    /// `None` is the player.
    pub subject: Option<u64>,
    pub target: Option<u64>,
}

impl Cast {
    pub(super) fn of_staging(staging: &Staging) -> Self {
        Self {
            subject: Some(staging.subject.id),
            target: staging.target.map(|target| target.id),
        }
    }

    pub(super) fn of_request(request: &Request) -> Self {
        Self {
            subject: request.subject,
            target: request.target,
        }
    }

    /// Whether it names both, as a line of dialogue does. In a fight, the player goes unnamed.
    pub(super) fn is_dialogue(self) -> bool {
        self.subject.is_some() && self.target.is_some()
    }
}
