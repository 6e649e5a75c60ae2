//! The inputs of one frame's decisions.

use camera_core::{Frame, Probe, RenderCamera, Screen, Subject};

use crate::screenplay::Editing;
use crate::sight::shows;
use crate::staging::Staging;

/// What the director has to go on in one frame.
pub(super) struct Situation<'a> {
    pub frame: &'a Frame<'a>,
    pub screen: &'a dyn Screen,
    pub probe: Probe<'a>,
    pub staging: Staging<'a>,
    /// The view on screen; `None` before anything has been filmed, and just after a teleport.
    pub picture: Option<RenderCamera>,
    pub editing: &'a Editing,
    /// The line that is being spoken has had the cue `emphasis`.
    pub is_emphatic: bool,
}

impl Situation<'_> {
    pub(super) fn shows(&self, view: &RenderCamera, someone: &Subject) -> bool {
        shows(&self.staging, &self.probe, view, someone)
    }

    /// Whether a view shows all who might speak next.
    pub(super) fn shows_everyone(&self, view: &RenderCamera) -> bool {
        self.participants().all(|someone| self.shows(view, someone))
    }

    /// The subject, the target and the company.
    pub(super) fn participants(&self) -> impl Iterator<Item = &Subject> {
        self.staging.participants(self.editing.company)
    }
}
