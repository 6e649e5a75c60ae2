//! The request that the director is making.

use camera_core::{Blend, BlendPath, Name, Request, Tier};

use super::cast::Cast;
use super::choice::Proposal;
use super::notes::{Edit, Notes, Reason, Refusal, Refusals};
use super::rules::blend_for_move;
use super::situation::Situation;
use crate::solver::Relaxed;

/// Seconds of blend to a shot that starts from the view on screen. Only the lens and the eye's motion have to change,
/// and only the new shot knows the way round the walls.
const TAKE_OVER_TIME: f32 = 0.2;

/// The shot that is being asked for.
#[derive(Clone, Debug)]
pub(super) struct Take {
    pub request: Request,
    /// The subject and target that it was last found to suit. A wide shot can suit others than its request's.
    pub suits: Cast,
    /// It only turned to the subject, and is there until a cut is allowed.
    pub is_makeshift: bool,
    /// It was placed for a line with emphasis.
    pub is_emphatic: bool,
    pub notes: Notes,
}

/// A change of shot that has been decided on.
pub(super) struct ShotChange {
    pub proposal: Proposal,
    pub is_makeshift: bool,
    /// A short move takes half the usual time.
    pub is_hurried: bool,
    /// The new shot starts from the view on screen.
    pub starts_in_place: bool,
    pub state: Name,
    pub reason: Reason,
    pub refused: Refusals,
}

impl Take {
    /// The take that follows `previous` by a change of shot.
    pub(super) fn after(
        previous: Option<&Self>,
        situation: &Situation,
        change: ShotChange,
    ) -> Self {
        let candidate = change.proposal.candidate;
        let cast = Cast::of_staging(&situation.staging);
        let number = number_of(previous).wrapping_add(1);
        let mut request = request_for(candidate.camera, cast, number);
        request.blend = Some(blend_for(situation, &change));
        request.anchor = candidate.anchor;
        // The take's number tells shots apart, so the anchor needn't, and can shift with the origin.
        request.anchor_moves = true;
        Self {
            request,
            suits: cast,
            is_makeshift: change.is_makeshift,
            is_emphatic: situation.is_emphatic,
            notes: Notes {
                state: change.state,
                shot: candidate.camera,
                reason: change.reason,
                edit: change.proposal.edit,
                relaxed: candidate.relaxed,
                refused: change.refused,
            },
        }
    }

    /// The take to ask for while another request is winning. The director can't know when its own will win again, so
    /// this has no anchor, and the shot places itself from the view at that time.
    pub(super) fn standing_by(
        previous: Option<&Self>,
        shot: Name,
        cast: Cast,
        state: Name,
    ) -> Self {
        let mut number = number_of(previous);
        if previous.is_some_and(|take| !take.is_standing_by()) {
            number = number.wrapping_add(1);
        }
        Self {
            request: request_for(shot, cast, number),
            suits: cast,
            is_makeshift: false,
            is_emphatic: false,
            notes: Notes {
                state,
                shot,
                reason: Reason::Overruled,
                edit: Edit::Move(Refusal::NoCuts),
                relaxed: Relaxed::default(),
                refused: Refusals::new(),
            },
        }
    }

    pub(super) fn is_standing_by(&self) -> bool {
        self.notes.reason == Reason::Overruled
    }

    /// Whether the solver placed it, and so found that it sees the subject if any place does.
    pub(super) fn is_solved(&self) -> bool {
        self.request.anchor.is_some()
    }
}

fn number_of(take: Option<&Take>) -> u32 {
    take.map_or(0, |take| take.request.take)
}

fn request_for(camera: Name, cast: Cast, take_number: u32) -> Request {
    // A cut that the guard or the manager made would know nothing of the rules.
    let mut request = Request::new(camera)
        .with_take(take_number)
        .with_priority(Tier::Designer, 0)
        .avoiding_cuts();
    request.subject = cast.subject;
    request.target = cast.target;
    request
}

fn blend_for(situation: &Situation, change: &ShotChange) -> Blend {
    let proposal = &change.proposal;
    let mut blend = match &situation.picture {
        Some(_) if change.starts_in_place => Blend::new(TAKE_OVER_TIME),
        Some(picture) if proposal.edit != Edit::Cut => {
            let to = &proposal.candidate.view;
            blend_for_move(situation.editing, picture, to, change.is_hurried)
        }
        _ => Blend::CUT,
    };
    blend.path = if change.is_makeshift {
        BlendPath::Straight
    } else {
        BlendPath::Orbit
    };
    blend
}
