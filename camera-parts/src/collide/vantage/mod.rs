//! Choosing a bearing with room and sight, in three steps: the `survey` asks the world about one
//! bearing, the `search` picks among bearings by those numbers, and the `swing` goes there.
//! `docs/internals/framing.md` has the idea.

mod orbit;
mod search;
mod survey;
mod swing;
mod watchlist;

use camera_core::glam::Vec3;
use camera_core::parts::{ArmLayout, Carry, Draft, Part, PartType, Stage};
use camera_core::{Angles, Context, Handover, Spring, ops, smoothstep};

use crate::tools::{FramingSettings, WideningSettings};
use orbit::Orbit;
use search::Search;
use survey::{Survey, SurveyInput, wanted_free_fraction};
use swing::Swing;
use watchlist::Watchlist;

/// The arm starts at this fraction of the subject's height, so that any length of it sees the head.
const CENTRE_FRACTION: f32 = 0.86;
/// Seconds in which that point follows a crouch.
const HEIGHT_TIME: f32 = 0.12;
/// Seconds between searches. It is well under the time of a swing, and spares most frames any query.
const SEARCH_INTERVAL: f32 = 0.1;
/// Seconds after the player has steered for which an assist leaves the view where it was put.
const ASSIST_DELAY: f32 = 1.0;
/// An arm that has only this fraction of its length free shows that there are walls about.
const AMONG_WALLS: f32 = 0.8;
/// Seconds in which that knowledge fades to about a third.
const WALL_MEMORY: f32 = 4.0;
/// Metres. An arm that is less than this to one side is straight but for rounding, and is made so,
/// since the boom treats the two differently.
const CENTRED: f32 = 1e-3;
/// Seconds for which a blend to it is likely to be adding a turn of its own. Its top rate grows to
/// the full over that time.
const BLEND_IN_TIME: f32 = 1.0;
/// The fraction of that rate that it starts with.
const FIRST_RATE_FRACTION: f32 = 0.5;

camera_core::settings! {
    struct VantageSettings {
        /// How long it takes to swing to a better bearing.
        vantage_time: f32 = 0.25, Seconds, 0.05..=5.0;
    }
}

/// Swings an arm around the subject to the nearest bearing that has room, and sight of the others.
pub fn vantage() -> PartType {
    let doc = "Swings an arm around the subject to the nearest bearing that has room, and sight of the request's target. The arm then starts at the subject, so that no length of it loses the subject. List it before `boom`.";
    PartType::new::<Vantage>("vantage", doc)
}

#[derive(Clone, Default)]
struct Vantage {
    subject_height: Option<Spring<f32>>,
    swing: Option<Swing>,
    /// The eye of the view that it takes over, until its first frame.
    taken_over: Option<Vec3>,
    /// Seconds that are left of the time in which it is blended to.
    blending_in_for: f32,
    /// Radians of swing that the player has steered on from, and so made their own.
    accepted_yaw: f32,
    /// Seconds until the next search.
    until_search: f32,
    /// How lately walls have been in the way, from 0 to 1.
    clutter: f32,
    watchlist: Watchlist,
}

impl Vantage {
    fn centre(&mut self, cx: &Context) -> Vec3 {
        let height = self
            .subject_height
            .get_or_insert(Spring::new(cx.subject.height))
            .seek(cx.subject.height, HEIGHT_TIME, cx.dt);
        cx.subject.feet + cx.horizon.up() * (CENTRE_FRACTION * height)
    }

    fn note_clutter(&mut self, free_fraction: f32, dt: f32) {
        let remembered = self.clutter * ops::exp(-dt / WALL_MEMORY);
        self.clutter = remembered.max(smoothstep(1.0, AMONG_WALLS, free_fraction));
    }

    fn rate_fraction(&mut self, dt: f32) -> f32 {
        self.blending_in_for = (self.blending_in_for - dt).max(0.0);
        1.0 - (1.0 - FIRST_RATE_FRACTION) * self.blending_in_for / BLEND_IN_TIME
    }

    fn is_search_due(&mut self, dt: f32) -> bool {
        self.until_search -= dt;
        let is_due = self.until_search < 0.0;
        self.until_search = self.until_search.rem_euclid(SEARCH_INTERVAL);
        is_due
    }

    /// The bearing to start on, unless that is the wanted one: the nearest good one to the view that
    /// it takes over, or with none to the wanted one.
    fn first_bearing(&mut self, cx: &Context, input: &SurveyInput) -> Option<Angles> {
        let orbit = &input.orbit;
        let taken_over = self.taken_over.take().map(|eye| {
            let yaw = cx.horizon.angles_toward(orbit.centre - eye).yaw;
            Angles::new(yaw, orbit.wanted.pitch)
        });
        let survey = Survey::new(cx, input);
        let near = taken_over.unwrap_or(orbit.wanted);
        let faults_of =
            |bearing: Option<Angles>| survey.faults(bearing.unwrap_or(near), Angles::default());
        Search::for_cut(near).run(faults_of).or(taken_over)
    }
}

impl Part for Vantage {
    type Settings = (VantageSettings, FramingSettings, WideningSettings);
    const STAGE: Stage = Stage::Collide;

    fn start(
        &mut self,
        (_, framing, _): &Self::Settings,
        cx: &Context,
        _: &mut Draft,
        from: Option<&Handover>,
    ) {
        *self = Self::default();
        // A steered camera has that view's yaw already.
        let owns_yaw = !framing.framing_is_assist;
        if owns_yaw && cx.steering.assists && framing.others(cx).next().is_some() {
            let blends_from = from.filter(|from| !from.is_cut);
            self.taken_over = blends_from.map(|from| from.shot.pose.position);
            self.blending_in_for = blends_from.map_or(0.0, |_| BLEND_IN_TIME);
        }
    }

    fn update(
        &mut self,
        (settings, framing, lens): &Self::Settings,
        cx: &mut Context,
        draft: &mut Draft,
    ) {
        let Some(arm) = draft.arm else {
            return;
        };
        let orbit = Orbit::new(cx.horizon, self.centre(cx), draft, &arm);
        let is_search_due = self.is_search_due(cx.dt);
        self.watchlist.wait(cx.dt);
        let mut free_fraction = draft.last.boom_fraction;
        if is_search_due {
            self.watchlist.look(cx, framing);
            // The boom doesn't meet a wall that the eye has swung away from.
            if self.swing.is_some_and(|swing| swing.held().is_some()) {
                free_fraction = free_fraction.min(wanted_free_fraction(cx, &orbit));
            }
        }
        self.note_clutter(free_fraction, cx.dt);
        let input = SurveyInput {
            watchlist: self.watchlist,
            framing,
            draft,
            orbit,
            max_widening: lens.max_widening,
            clutter: self.clutter,
        };
        let wanted = orbit.wanted + Angles::new(self.accepted_yaw, 0.0);
        let is_hands_off = cx.steering.assists && cx.steering.idle >= ASSIST_DELAY;
        let may_swing = is_hands_off || !framing.framing_is_assist;

        let mut swing = match self.swing {
            Some(swing) => swing,
            None if may_swing => Swing::new(wanted, self.first_bearing(cx, &input)),
            None => Swing::new(wanted, None),
        };
        swing.turn_with_subject(cx.subject.platform_turn_rate * cx.frame.dt);
        if may_swing {
            if is_search_due {
                let survey = Survey::new(cx, &input);
                let search = Search::for_swing(swing.bearing(), wanted, swing.held());
                swing.hold(search.run(|bearing| match bearing {
                    Some(held) => survey.faults(held, Angles::default()),
                    None => survey.faults(wanted, swing.wanted_rate()),
                }));
            }
            let top_rate = framing.framing_turn_rate.to_radians() * self.rate_fraction(cx.dt);
            swing.advance(wanted, settings.vantage_time, top_rate, cx.dt);
        } else {
            swing.go_along(wanted, settings.vantage_time, cx.dt);
            self.accepted_yaw += swing.accept_yaw();
        }
        self.swing = Some(swing);

        let swung = swing.lean() + Angles::new(self.accepted_yaw, 0.0);
        draft.lean = draft.lean + orbit.view_lean(swung);
        // This warns the boom of a swing before it has gathered speed.
        draft.turn_rate = swing.planned_rate();
        draft.follows_subject = true;
        let to_view = cx.horizon.rotation(draft.view_angles()).conjugate();
        let mut offset = to_view * orbit.offset(orbit.wanted + swung);
        if offset.x.abs() < CENTRED {
            offset.x = 0.0;
        }
        draft.put_on_arm(&cx.horizon, ArmLayout::new(orbit.centre, offset));
        draft.shot.pivot = Some(orbit.centre);
    }

    fn carry(&mut self, jump: &Carry) {
        if let Some(swing) = &mut self.swing {
            swing.turn_with_subject(jump.yaw());
        }
        if jump.is_teleport() {
            self.until_search = 0.0;
            self.watchlist = Watchlist::default();
        }
    }
}
