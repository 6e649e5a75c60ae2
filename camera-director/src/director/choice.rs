//! Choosing the next shot, and between a cut and a move.

use camera_core::glam::Vec3;
use camera_core::{Name, RenderCamera};

use super::audition::{Auditions, Candidate, Placement};
use super::notes::{Edit, Reason, Refusal, Refusals};
use super::rules::is_jump_cut;
use super::situation::Situation;
use crate::solver::{Relaxed, any_view};
use crate::staging::{LEFT, RIGHT};

/// Metres of open space behind the subject beyond which more makes no difference.
const FULLY_OPEN: f32 = 30.0;
/// Metres. Two sides that differ by less open space than this are as good as each other.
const OPENNESS_TOLERANCE: f32 = 1.0;

/// The terms on which a shot is looked for.
pub(super) struct Brief<'a> {
    pub situation: &'a Situation<'a>,
    pub reason: Reason,
    /// The view on screen won't do, so something must be chosen.
    pub urgent: bool,
    /// The side of the line of action to keep to, once anything has been filmed.
    pub side: Option<f32>,
    /// What rules out any cut just now.
    pub cut_ban: Option<Refusal>,
    /// The next speaker may start before the next cut is allowed.
    pub speech_is_short: bool,
    pub on_screen: Option<OnScreen>,
}

/// The shot that the director is asking for at present.
#[derive(Clone, Copy)]
pub(super) struct OnScreen {
    pub camera: Name,
    /// It still works, and so may stay if it is the best.
    pub may_stay: bool,
    /// It has the present subject and target already.
    pub has_same_cast: bool,
    /// It is as tight as the line calls for.
    pub has_same_emphasis: bool,
}

/// A shot, and the way to get to it.
#[derive(Clone, Copy)]
pub(super) struct Proposal {
    pub candidate: Candidate,
    pub edit: Edit,
}

pub(super) enum Choice {
    Change(Proposal),
    /// The shot on screen turns to the subject from where it is, until a cut is allowed.
    Turn(Candidate),
    /// The shot starts at the eye on screen, and finds its own way from there.
    TakeOver(Candidate),
    /// The shot on screen is the best there is.
    Stay,
    /// No shot is worth changing to.
    Nothing,
}

/// How bad it is to use a shot in spite of an objection, from least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Severity {
    TooBrief,
    TargetHidden,
    JumpCut,
    CrossesLine,
    Unusable,
}

impl Severity {
    fn of(objection: Refusal) -> Self {
        match objection {
            Refusal::TooBrief => Self::TooBrief,
            Refusal::TargetHidden => Self::TargetHidden,
            Refusal::JumpCut => Self::JumpCut,
            Refusal::CrossesLine => Self::CrossesLine,
            _ => Self::Unusable,
        }
    }
}

/// The least bad of the shots that have been refused.
#[derive(Clone, Copy)]
struct Fallback {
    proposal: Proposal,
    severity: Severity,
}

impl Brief<'_> {
    /// The first of `shots` with nothing wrong on this side of the line; then the least wrong; then the same across it.
    /// Those that are passed over are added to `refused`.
    pub(super) fn choose(
        &self,
        shots: impl Iterator<Item = Name> + Clone,
        auditions: &mut Auditions,
        refused: &mut Refusals,
    ) -> Choice {
        if let Some(turned) = self.turn_in_place(auditions) {
            return Choice::Turn(turned);
        }
        if let Some(candidate) = self.take_over_in_place(shots.clone().next(), auditions) {
            if self.is_on_screen_already(&candidate) {
                return Choice::Stay;
            }
            return Choice::TakeOver(candidate);
        }
        let first_side = self.side.unwrap_or_else(|| self.side_with_a_view());
        let mut fallback: Option<Fallback> = None;
        'sides: for side in [first_side, -first_side] {
            let is_across = self.side.is_some_and(|kept| kept != side);
            for camera in shots.clone() {
                if is_across && fallback.is_some_and(|best| best.severity < Severity::CrossesLine) {
                    break 'sides;
                }
                let placement = Placement::OnSide(side);
                let Some(candidate) = auditions.hold(self.situation, camera, placement, &any_view)
                else {
                    note_refusal(refused, camera, Refusal::Missing);
                    continue;
                };
                if self.is_on_screen_already(&candidate) {
                    return Choice::Stay;
                }
                let proposal = self.propose(candidate, side, auditions);
                let Some(objection) = self.objection(&proposal) else {
                    return Choice::Change(proposal);
                };
                note_refusal(refused, camera, objection);
                let severity = Severity::of(objection);
                if fallback.is_none_or(|best| severity < best.severity) {
                    fallback = Some(Fallback { proposal, severity });
                }
            }
        }
        match fallback {
            Some(Fallback { proposal, severity }) if self.will_put_up_with(severity) => {
                refused.retain(|(camera, _)| *camera != proposal.candidate.camera);
                Choice::Change(proposal)
            }
            _ => Choice::Nothing,
        }
    }

    /// Leaving a view that works is only worth a visible move across the line, to a shot with nothing else wrong.
    fn will_put_up_with(&self, severity: Severity) -> bool {
        self.urgent || (severity == Severity::CrossesLine && self.reason != Reason::Obstruction)
    }

    /// The shot on screen turned to the subject, if a change can't wait and it is too soon to cut.
    fn turn_in_place(&self, auditions: &mut Auditions) -> Option<Candidate> {
        if !self.urgent || self.cut_ban != Some(Refusal::TooSoon) {
            return None;
        }
        let camera = self.on_screen?.camera;
        let placement = Placement::AtEye(self.situation.picture?.pose.position);
        let turned = auditions.hold(self.situation, camera, placement, &any_view)?;
        (turned.is_solved() && turned.sees_subject()).then_some(turned)
    }

    /// A fight's shot, started at the eye on screen, if that is clear of walls on the way to the subject.
    ///
    /// A blend to the shot's best place would take a second or more, on a path that sees nothing of the enemy. The
    /// shot itself goes round by way of places that do.
    fn take_over_in_place(
        &self,
        camera: Option<Name>,
        auditions: &mut Auditions,
    ) -> Option<Candidate> {
        if self.cut_ban != Some(Refusal::NoCuts) {
            return None;
        }
        let situation = self.situation;
        let eye = situation.picture?.pose.position;
        let candidate = auditions.hold(situation, camera?, Placement::AtEye(eye), &any_view)?;
        let has_clear_line = situation
            .probe
            .is_clear(situation.staging.subject_head(), eye, 0.0);
        // What it gives up at the start says nothing of where it is going.
        let relaxed = Relaxed::default();
        (candidate.finds_its_way && has_clear_line).then_some(Candidate {
            relaxed,
            ..candidate
        })
    }

    /// The side from which more of the place lies behind the subject.
    fn side_with_a_view(&self) -> f32 {
        let staging = &self.situation.staging;
        let head = staging.subject_head();
        let open_space = |direction: Vec3| {
            let far_point = head + direction * FULLY_OPEN;
            let reached = self.situation.probe.reach(head, far_point, 0.0);
            reached.distance(head)
        };
        let to_left = open_space(staging.left());
        let to_right = open_space(-staging.left());
        // An eye on the left looks toward the right.
        if to_right > to_left + OPENNESS_TOLERANCE {
            LEFT
        } else {
            RIGHT
        }
    }

    /// Whether the shot on screen can stay in place of a candidate.
    fn is_on_screen_already(&self, candidate: &Candidate) -> bool {
        let Some(on_screen) = self.on_screen else {
            return false;
        };
        if !on_screen.may_stay || on_screen.camera != candidate.camera {
            return false;
        }
        if candidate.is_wide {
            self.picture_serves_as(&candidate.view)
        } else {
            on_screen.has_same_cast && on_screen.has_same_emphasis
        }
    }

    /// Whether the view on screen shows everyone, and is about as wide as `wide_view`.
    fn picture_serves_as(&self, wide_view: &RenderCamera) -> bool {
        let situation = self.situation;
        let Some(picture) = &situation.picture else {
            return false;
        };
        let half_height_at_subject = |view: &RenderCamera| {
            let distance = view.pose.position.distance(situation.staging.subject.feet);
            view.lens.half_extents(distance).y
        };
        let next_size_up = half_height_at_subject(picture) * situation.editing.least_size_change;
        situation.shows_everyone(picture) && next_size_up > half_height_at_subject(wide_view)
    }

    /// Cuts to a candidate if the rules allow, and otherwise moves.
    ///
    /// A shot that is too like the one on screen is moved to if there is time and a clear way, and otherwise placed anew.
    fn propose(&self, candidate: Candidate, side: f32, auditions: &mut Auditions) -> Proposal {
        let Some(rule) = self.rule_against_cut(&candidate.view) else {
            return Proposal {
                candidate,
                edit: Edit::Cut,
            };
        };
        if rule == Refusal::JumpCut
            && candidate.is_solved()
            && !self.can_drift_to(&candidate)
            && let Some(elsewhere) = self.place_for_a_cut(candidate.camera, side, auditions)
        {
            return Proposal {
                candidate: elsewhere,
                edit: Edit::Cut,
            };
        }
        Proposal {
            candidate,
            edit: Edit::Move(rule),
        }
    }

    /// A shot placed where it can be cut to, if it sees the subject and the target from there.
    fn place_for_a_cut(
        &self,
        camera: Name,
        side: f32,
        auditions: &mut Auditions,
    ) -> Option<Candidate> {
        let can_cut_to = |view: &RenderCamera| self.rule_against_cut(view).is_none();
        let placement = Placement::OnSide(side);
        let candidate = auditions.hold(self.situation, camera, placement, &can_cut_to)?;
        candidate.flaw.is_none().then_some(candidate)
    }

    /// The rule that a cut to a view would break.
    fn rule_against_cut(&self, to: &RenderCamera) -> Option<Refusal> {
        let from = self.situation.picture?;
        let new_side = self.situation.staging.side_of(to.pose.position);
        if self.side != Some(new_side) {
            Some(Refusal::CrossesLine)
        } else if self.cut_ban.is_some() {
            self.cut_ban
        } else if is_jump_cut(self.situation, &from, to) {
            Some(Refusal::JumpCut)
        } else {
            None
        }
    }

    /// Whether there is time to move to a candidate, and a clear straight way.
    fn can_drift_to(&self, candidate: &Candidate) -> bool {
        if self.urgent || self.reason == Reason::Obstruction {
            return false;
        }
        let Some(picture) = self.situation.picture else {
            return false;
        };
        let from = picture.pose.position;
        let to = candidate.view.pose.position;
        let radius = picture.lens.near_radius();
        self.situation.probe.is_clear(from, to, radius)
    }

    /// What is wrong with a proposal. What the shot fails to see comes before what is wrong with the edit.
    fn objection(&self, proposal: &Proposal) -> Option<Refusal> {
        let to_view = self.objection_to_view(&proposal.candidate);
        let to_edit = self.objection_to_edit(proposal);
        to_view.or(to_edit)
    }

    fn objection_to_view(&self, candidate: &Candidate) -> Option<Refusal> {
        if !candidate.sees_subject() {
            return Some(Refusal::Hidden);
        }
        // A wide shot that misses one of the cast still sets the scene.
        if candidate.flaw.is_some() && !candidate.is_wide {
            return candidate.flaw;
        }
        let is_no_better = self.reason == Reason::Obstruction && candidate.loses_subject_soon;
        is_no_better.then_some(Refusal::Hidden)
    }

    fn objection_to_edit(&self, proposal: &Proposal) -> Option<Refusal> {
        let candidate = &proposal.candidate;
        if proposal.edit == Edit::Move(Refusal::CrossesLine) {
            Some(Refusal::CrossesLine)
        } else if proposal.edit == Edit::Move(Refusal::JumpCut) && !self.can_drift_to(candidate) {
            Some(Refusal::JumpCut)
        } else if self.speech_is_short && !self.situation.shows_everyone(&candidate.view) {
            Some(Refusal::TooBrief)
        } else {
            None
        }
    }
}

/// Adds a refusal to the list, unless it is there already or the list is full.
fn note_refusal(refused: &mut Refusals, camera: Name, refusal: Refusal) {
    let entry = (camera, refusal);
    if !refused.contains(&entry) && !refused.is_full() {
        refused.push(entry);
    }
}
