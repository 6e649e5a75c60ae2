//! The rules of editing that compare two views: what is a jump cut, and how long a move takes.

use camera_core::{Blend, BlendCurve, RenderCamera};

use super::situation::Situation;
use crate::screenplay::Editing;
use crate::sight::in_frame;

/// The ratio by which a cut must exceed a rule's threshold, as the actors move between the two frames of the cut.
const SAFETY_RATIO: f32 = 1.08;
/// The screen coordinate within which an actor who is in sight is surely counted by the audience.
const SURELY_IN_FRAME: f32 = 0.85;
/// The screen coordinate of a head beyond which no part of its actor is likely to show.
const POSSIBLY_IN_FRAME: f32 = 1.25;

/// The metres of travel that the setting `move_time` is for.
const USUAL_TRAVEL: f32 = 3.0;
/// The radians of turn that it is for.
const USUAL_TURN: f32 = 1.6;
/// Metres of travel below which a move is mostly a turn, and can be hurried.
const SHORT_TRAVEL: f32 = USUAL_TRAVEL / 3.0;
/// The fraction by which each radian of turn lengthens the path. The eye goes round the subject, not straight.
const ARC_PER_RADIAN: f32 = 0.2;
/// The ratio to the usual speed that a long move may reach. Faster would be a blur.
const MAX_SPEED_RATIO: f32 = 2.0;
/// The longest that a move takes, over `move_time`.
const MAX_TIME_RATIO: f32 = 4.0;

/// Whether two views are so alike that a cut between them would look like a glitch.
pub(super) fn is_jump_cut(situation: &Situation, from: &RenderCamera, to: &RenderCamera) -> bool {
    let differs_enough = changes_angle(situation.editing, from, to)
        || changes_size(situation, from, to)
        || changes_head_count(situation, from, to);
    !differs_enough
}

fn changes_angle(editing: &Editing, from: &RenderCamera, to: &RenderCamera) -> bool {
    turn_between(from, to) >= SAFETY_RATIO * editing.least_angle.to_radians()
}

/// Whether both views show the subject, at sizes that differ enough.
fn changes_size(situation: &Situation, from: &RenderCamera, to: &RenderCamera) -> bool {
    let head = situation.staging.subject_head();
    let half_height_at_head = |view: &RenderCamera| {
        let depth = -view.pose.to_local(head).z;
        view.lens.half_extents(depth).y
    };
    let before = half_height_at_head(from);
    let after = half_height_at_head(to);
    let least_ratio = SAFETY_RATIO * situation.editing.least_size_change;
    let is_resized = before.max(after) >= least_ratio * before.min(after);

    let limit = 1.0 / SAFETY_RATIO;
    is_resized && in_frame(from, head, limit) && in_frame(to, head, limit)
}

fn changes_head_count(situation: &Situation, from: &RenderCamera, to: &RenderCamera) -> bool {
    let before = HeadCount::of(situation, from);
    let after = HeadCount::of(situation, to);
    before.at_least > after.at_most || after.at_least > before.at_most
}

/// How many actors a view shows. It is a range, as someone who is hidden or at the edge might be counted either way.
struct HeadCount {
    at_least: usize,
    at_most: usize,
}

impl HeadCount {
    fn of(situation: &Situation, view: &RenderCamera) -> Self {
        let staging = &situation.staging;
        let surely_seen = situation
            .participants()
            .filter(|someone| in_frame(view, staging.head_of(someone), SURELY_IN_FRAME))
            .filter(|someone| situation.shows(view, someone));
        let possibly_seen = staging
            .everyone
            .iter()
            .filter(|someone| in_frame(view, staging.head_of(someone), POSSIBLY_IN_FRAME));
        Self {
            at_least: surely_seen.count(),
            at_most: possibly_seen.count(),
        }
    }
}

/// The blend for a move. A long one takes longer, so that it neither accelerates harder nor becomes a blur.
pub(super) fn blend_for_move(
    editing: &Editing,
    from: &RenderCamera,
    to: &RenderCamera,
    hurried: bool,
) -> Blend {
    let travel = from.pose.position.distance(to.pose.position);
    let turn = turn_between(from, to);
    let path_ratio = travel * (1.0 + ARC_PER_RADIAN * turn) / USUAL_TRAVEL;

    // Each of these is a time over `move_time`. At a given acceleration, time goes as the square root of the path.
    let for_acceleration = path_ratio.sqrt();
    let for_speed = path_ratio / MAX_SPEED_RATIO;
    let for_turn = turn / USUAL_TURN;
    let time_ratio = for_acceleration.max(for_speed).max(for_turn);
    let seconds = editing.move_time * time_ratio.clamp(1.0, MAX_TIME_RATIO);

    if hurried && travel < SHORT_TRAVEL {
        Blend::new(seconds / 2.0).with_curve(BlendCurve::Quick)
    } else {
        Blend::new(seconds)
    }
}

/// Radians between the directions in which two views look.
fn turn_between(from: &RenderCamera, to: &RenderCamera) -> f32 {
    from.pose.forward().angle_between(to.pose.forward())
}
