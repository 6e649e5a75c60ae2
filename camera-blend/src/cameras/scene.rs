//! What an instance is given to run with.

use camera_core::glam::Vec3;
use camera_core::parts::PointOfInterest;
use camera_core::{Angles, Name, Pose, Role, Shot, Subject};

use crate::input::{Controls, NOBODY, SubjectKey, Tick};
use crate::save::SavedCamera;
use crate::select::{Selection, Wanted};

/// Metres within which two anchors are the same. A shift of the origin rounds the game's copy and
/// ours differently.
const SAME_POSITION: f32 = 0.005;
/// The same for each number of their quaternions.
const SAME_ROTATION: f32 = 1e-4;

/// What all cameras share in one frame.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub tick: &'a Tick<'a>,
    pub selection: &'a Selection<'a>,
    pub controls: Controls,
    pub interests: &'a [PointOfInterest],
}

/// What a camera that starts is handed.
#[derive(Clone, Copy)]
pub(super) struct Takeover<'a> {
    /// The view before it, if there is one to start from.
    pub from: Option<&'a Shot>,
    /// The player was steering that view.
    pub steered: bool,
    /// It is known already that there will be no blend.
    pub is_cut: bool,
    /// That view had a reticle.
    pub aimed: bool,
    /// The angles that a sequence hands back.
    pub resume: Option<Angles>,
    /// What it remembers, if it was on screen in a save game that has just been loaded.
    pub saved: Option<&'a SavedCamera>,
}

impl<'a> Takeover<'a> {
    /// Of a view, and nothing more.
    pub(super) fn of(view: &'a Shot) -> Self {
        Self {
            from: Some(view),
            steered: false,
            is_cut: false,
            aimed: false,
            resume: None,
            saved: None,
        }
    }
}

/// What a request asks of its camera.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Arguments {
    pub subject: SubjectKey,
    /// `None` also if only a point is filmed.
    pub target: Option<SubjectKey>,
    pub target_id: Option<u64>,
    pub target_point: Option<Vec3>,
    pub anchor: Option<Pose>,
    pub anchor_moves: bool,
    pub clip: Option<Name>,
    pub take: u32,
    pub phase: Option<f32>,
}

impl Arguments {
    pub(super) fn of(wanted: &Wanted) -> Self {
        Self {
            subject: wanted.subject,
            target: wanted.target,
            target_id: wanted.request.target,
            target_point: wanted.request.target_point,
            anchor: wanted.request.anchor,
            anchor_moves: wanted.request.anchor_moves,
            clip: wanted.request.clip,
            take: wanted.request.take,
            phase: wanted.request.phase,
        }
    }

    pub(super) fn filming(subject: SubjectKey) -> Self {
        Self {
            subject,
            ..Self::default()
        }
    }

    pub(crate) fn has_target(&self) -> bool {
        self.target.is_some() || self.target_point.is_some()
    }

    /// The second subject as a camera has it. For a point, that is someone like `subject` with their
    /// chest there, so that every camera that films two can film a point.
    pub(super) fn target_as_filmed(&self, tick: &Tick, subject: &Subject) -> Option<Subject> {
        /// The fraction of a body's height at which its chest is.
        const CHEST: f32 = 0.7;
        let Some(point) = self.target_point else {
            return Some(tick.subjects.get(self.target?)?.subject);
        };
        let feet = point - tick.horizon.up() * (CHEST * subject.height);
        let stand_in = Subject::new(self.target_id.unwrap_or(NOBODY), feet)
            .with_role(Role::Target)
            .with_size(subject.height, subject.radius)
            .with_facing(subject.feet - feet);
        Some(stand_in)
    }

    pub(super) fn shift_origin(&mut self, offset: Vec3) {
        if let Some(anchor) = &mut self.anchor {
            anchor.position += offset;
        }
        if let Some(point) = &mut self.target_point {
            *point += offset;
        }
    }

    /// Whether one instance can serve both. The phase, a target point and an anchor that moves are free to change.
    pub(super) fn matches(&self, other: &Self) -> bool {
        self.subject == other.subject
            && self.target == other.target
            && self.target_id == other.target_id
            && self.target_point.is_some() == other.target_point.is_some()
            && self.clip == other.clip
            && self.take == other.take
            && (self.has_same_anchor(other) || (self.anchor_moves && other.anchor_moves))
    }

    fn has_same_anchor(&self, other: &Self) -> bool {
        match (self.anchor, other.anchor) {
            (Some(a), Some(b)) => {
                a.position.abs_diff_eq(b.position, SAME_POSITION)
                    && a.rotation.abs_diff_eq(b.rotation, SAME_ROTATION)
            }
            (None, None) => true,
            _ => false,
        }
    }
}
