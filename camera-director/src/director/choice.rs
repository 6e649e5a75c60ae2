//! Choosing the next shot, and between a cut and a move.

use camera_core::{Name, RenderCamera};

use super::Editing;
use super::audition::{Auditions, Candidate, Place, Set};
use super::notes::{Edit, Reason, Refusal, Refusals};

/// The terms on which a shot is looked for.
pub(super) struct Brief<'a> {
    pub set: &'a Set<'a>,
    pub editing: &'a Editing,
    pub reason: Reason,
    /// The side of the line of action to keep to, once anything has been filmed.
    pub side: Option<f32>,
    /// The view on screen won't do, so something must be chosen.
    pub urgent: bool,
    /// What rules out any cut just now.
    pub no_cut: Option<Refusal>,
    /// The next speaker may start before the next cut is allowed.
    pub line_is_short: bool,
    pub on_screen: Option<Name>,
    /// It may stay, if it is the best. It films the present cast already, or doesn't.
    pub may_stay: Option<bool>,
}

pub(super) enum Choice {
    Change(Candidate, Edit),
    /// The shot on screen turns to the subject from where it is, until a cut is allowed.
    Turn(Candidate),
    /// The shot on screen is the best there is.
    Stay,
    Nothing,
}

impl Brief<'_> {
    /// The first of `shots` with nothing wrong on this side of the line; then the least wrong; then the same across it.
    pub(super) fn choose(
        &self,
        shots: impl Iterator<Item = Name> + Clone,
        auditions: &mut Auditions,
        refused: &mut Refusals,
    ) -> Choice {
        if let Some(turned) = self.turn_in_place(auditions) {
            return Choice::Turn(turned);
        }
        let side = self.side.unwrap_or_else(|| self.side_with_a_view());
        let mut fallback = None::<(u8, Candidate, Edit)>;
        for (side, camera) in [side, -side]
            .into_iter()
            .flat_map(|side| shots.clone().map(move |camera| (side, camera)))
        {
            let across = self.side.is_some_and(|kept| kept != side);
            if across && fallback.is_some_and(|(rank, ..)| rank < rank_of(Refusal::CrossesLine)) {
                break;
            }

            let mut refuse = |refusal| {
                if !refused.contains(&(camera, refusal)) && !refused.is_full() {
                    refused.push((camera, refusal));
                }
            };
            let Some(candidate) = auditions.hold(self.set, camera, Place::Side(side), &|_| true)
            else {
                refuse(Refusal::Missing);
                continue;
            };
            let stays = |same_cast| {
                self.on_screen == Some(camera)
                    && if candidate.wide {
                        self.picture_does_for(&candidate.view)
                    } else {
                        same_cast
                    }
            };
            if self.may_stay.is_some_and(stays) {
                return Choice::Stay;
            }
            let (candidate, edit) = self.edit_to(candidate, side, auditions);
            let Some(objection) = self.objection(&candidate, edit) else {
                return Choice::Change(candidate, edit);
            };
            refuse(objection);
            if fallback.is_none_or(|(rank, ..)| rank_of(objection) < rank) {
                fallback = Some((rank_of(objection), candidate, edit));
            }
        }
        // Leaving a view that works is only worth a visible move across the line, to a shot with nothing else wrong.
        let worth_it = |rank: u8| {
            self.urgent
                || (rank == rank_of(Refusal::CrossesLine) && self.reason != Reason::Obstruction)
        };
        fallback.filter(|(rank, ..)| worth_it(*rank)).map_or(
            Choice::Nothing,
            |(_, candidate, edit)| {
                refused.retain(|(camera, _)| *camera != candidate.camera);
                Choice::Change(candidate, edit)
            },
        )
    }

    /// The side from which more of the place lies behind the subject.
    fn side_with_a_view(&self) -> f32 {
        /// Metres beyond which more makes no difference.
        const OPEN: f32 = 30.0;
        let (staging, head) = (
            &self.set.staging,
            self.set.staging.head_of(&self.set.staging.subject),
        );
        let left = staging
            .horizon
            .up()
            .cross(staging.line())
            .normalize_or_zero();
        let [to_left, to_right] = [left, -left].map(|way| {
            self.set
                .probe
                .reach(head, head + way * OPEN, 0.0)
                .distance(head)
        });
        if to_right > to_left + 1.0 { 1.0 } else { -1.0 }
    }

    fn turn_in_place(&self, auditions: &mut Auditions) -> Option<Candidate> {
        let camera = self
            .on_screen
            .filter(|_| self.urgent && self.no_cut == Some(Refusal::TooSoon))?;
        let turned = auditions.hold(
            self.set,
            camera,
            Place::At(self.set.picture?.pose.position),
            &|_| true,
        )?;
        (turned.anchor.is_some() && turned.flaw != Some(Refusal::Hidden)).then_some(turned)
    }

    /// Whether the view on screen shows everyone, and is about as wide as `wide`.
    fn picture_does_for(&self, wide: &RenderCamera) -> bool {
        let span = |view: &RenderCamera| {
            view.lens
                .half_extents(view.pose.position.distance(self.set.staging.subject.feet))
                .y
        };
        let does = |view| {
            self.shows_everyone(&view) && span(&view) * self.editing.least_size_change > span(wide)
        };
        self.set.picture.is_some_and(does)
    }

    fn shows_everyone(&self, view: &RenderCamera) -> bool {
        self.editing
            .shows_everyone(&self.set.staging, &self.set.probe, view)
    }

    /// The rule that a cut to a view would break.
    fn against_cut(&self, to: &RenderCamera) -> Option<Refusal> {
        let (from, staging) = (self.set.picture?, &self.set.staging);
        let crosses = self.side != Some(staging.side_of(to.pose.position));
        (crosses.then_some(Refusal::CrossesLine).or(self.no_cut)).or_else(|| {
            self.editing
                .is_jump_cut(staging, &self.set.probe, [&from, to])
                .then_some(Refusal::JumpCut)
        })
    }

    /// A shot that is too like the one on screen is moved to if there is time and a clear way, and otherwise placed anew.
    fn edit_to(
        &self,
        candidate: Candidate,
        side: f32,
        auditions: &mut Auditions,
    ) -> (Candidate, Edit) {
        let Some(rule) = self.against_cut(&candidate.view) else {
            return (candidate, Edit::Cut);
        };
        if rule == Refusal::JumpCut && candidate.anchor.is_some() && !self.can_drift_to(&candidate)
        {
            let other = auditions.hold(self.set, candidate.camera, Place::Side(side), &|view| {
                self.against_cut(view).is_none()
            });
            if let Some(other) = other.filter(|other| other.flaw.is_none()) {
                return (other, Edit::Cut);
            }
        }
        (candidate, Edit::Move(rule))
    }

    fn can_drift_to(&self, candidate: &Candidate) -> bool {
        let clear = |from: RenderCamera| {
            self.set.probe.is_clear(
                from.pose.position,
                candidate.view.pose.position,
                from.lens.near_radius(),
            )
        };
        !self.urgent && self.reason != Reason::Obstruction && self.set.picture.is_some_and(clear)
    }

    fn objection(&self, candidate: &Candidate, edit: Edit) -> Option<Refusal> {
        let no_better = self.reason == Reason::Obstruction && candidate.fleeting;
        // A wide shot that misses one of the cast still sets the scene.
        let flaw = candidate
            .flaw
            .filter(|flaw| *flaw == Refusal::Hidden || !candidate.wide);
        flaw.or(no_better.then_some(Refusal::Hidden))
            .or(match edit {
                Edit::Move(Refusal::CrossesLine) => Some(Refusal::CrossesLine),
                Edit::Move(Refusal::JumpCut) if !self.can_drift_to(candidate) => {
                    Some(Refusal::JumpCut)
                }
                _ if self.line_is_short && !self.shows_everyone(&candidate.view) => {
                    Some(Refusal::TooBrief)
                }
                _ => None,
            })
    }
}

/// How bad it is to use a shot in spite of an objection.
fn rank_of(objection: Refusal) -> u8 {
    match objection {
        Refusal::TooBrief => 0,
        Refusal::TargetHidden => 1,
        Refusal::JumpCut => 2,
        Refusal::CrossesLine => 3,
        _ => 4,
    }
}
