//! What the director chose, and why.

use std::fmt;

use arrayvec::ArrayVec;
use camera_core::Name;

use crate::solver::Relaxed;

/// The most refusals that are kept. The list is fixed in size so that looking for a shot allocates nothing.
const MAX_REFUSALS: usize = 16;

/// Why the director changed shot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// It had none.
    Opening,
    /// This cue changed the state or the cast.
    Cue(Name),
    /// The subject was hidden or out of frame.
    Hidden,
    /// Something was about to hide the subject.
    Obstruction,
    /// Another request is winning. The director stands by with its state's first shot.
    Overruled,
}

/// How the director got to a shot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edit {
    /// By a cut.
    Cut,
    /// By moving, because a cut would have broken this rule.
    Move(Refusal),
}

/// What is wrong with a shot, or with cutting to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refusal {
    /// The rig no longer has the camera.
    Missing,
    /// It has no view of the subject.
    Hidden,
    /// It has no view of the target.
    TargetHidden,
    /// Someone whom it leaves out may speak before it could be cut from.
    TooBrief,
    /// It is too like the view on screen.
    JumpCut,
    /// It is on the other side of the line of action.
    CrossesLine,
    /// The last cut was too recent.
    TooSoon,
    /// The state allows no cuts.
    NoCuts,
}

/// The shot that the director is asking for, and why. It displays as a few lines for a debug overlay.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Notes {
    /// The state that the shot was chosen in.
    pub state: Name,
    /// The camera.
    pub shot: Name,
    /// Why there was a change.
    pub reason: Reason,
    /// How it was made.
    pub edit: Edit,
    /// What the shot gave up.
    pub relaxed: Relaxed,
    pub(super) refused: Refusals,
}

pub(super) type Refusals = ArrayVec<(Name, Refusal), MAX_REFUSALS>;

impl Notes {
    /// The shots that were passed over when the director last looked for one, whether or not it found any.
    pub fn refused(&self) -> &[(Name, Refusal)] {
        &self.refused
    }
}

impl fmt::Display for Notes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} in {}: {}", self.shot, self.state, self.reason)?;
        if self.reason != Reason::Overruled {
            match self.edit {
                Edit::Cut => write!(f, "\ncut")?,
                Edit::Move(rule) => write!(f, "\nmoved: {rule}")?,
            }
        }
        if !self.relaxed.is_empty() {
            write!(f, "\nrelaxed {}", self.relaxed)?;
        }
        for (shot, refusal) in &self.refused {
            write!(f, "\nrefused {shot}: {refusal}")?;
        }
        Ok(())
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Opening => f.write_str("the opening shot"),
            Self::Cue(cue) => write!(f, "on the cue `{cue}`"),
            Self::Hidden => f.write_str("the subject was out of sight"),
            Self::Obstruction => f.write_str("the subject was about to be hidden"),
            Self::Overruled => f.write_str("standing by under another request"),
        }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Missing => "it is not in the rig",
            Self::Hidden => "no view of the subject",
            Self::TargetHidden => "no view of the target",
            Self::TooBrief => "the line is too short for it",
            Self::JumpCut => "it would be a jump cut",
            Self::CrossesLine => "it crosses the line",
            Self::TooSoon => "too soon after the last cut",
            Self::NoCuts => "no cuts in this state",
        })
    }
}
