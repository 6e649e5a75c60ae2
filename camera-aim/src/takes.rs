//! Choosing among a move's authored camera paths.

use camera_collision::clearance;
use camera_core::parts::{Carry, Draft, Part, PartType, Stage};
use camera_core::{Angles, Clip, Context, Handover, Pose, RenderCamera};
use camera_parts::tools::{ClipSettings, PairSettings, Playback, at_anchor};

/// Seconds between the points at which a path is tried.
const TRIAL_STEP: f32 = 0.05;
/// The most such points, which bounds the cost of a long clip.
const MOST_TRIALS: f32 = 64.0;
/// Metres around a fighter's core of which some must be in frame.
const CHEST_RADIUS: f32 = 0.3;
/// What starting like the present view is worth, where seeing the fight throughout is worth 1.
const LIKENESS_MERIT: f32 = 0.05;

camera_core::settings! {
    struct TakeSettings {
        /// The fraction of a path for which both fighters must be in sight, or it is ruled out.
        least_visible: f32 = 0.85, Factor, 0.0..=1.0;
    }
}

pub(crate) fn best_take() -> PartType {
    let doc =
        "Plays the best of the clip's takes that is clear of walls, in place of the shot so far.";
    PartType::new::<BestTake>("best_take", doc)
}

#[derive(Clone, Default)]
struct BestTake {
    playback: Option<Playback>,
    /// If not, no path was clear, and the playback only keeps the move's time.
    is_shown: bool,
    /// Where the move began, for a request with no anchor.
    anchor: Pose,
}

impl Part for BestTake {
    type Settings = (TakeSettings, ClipSettings, PairSettings);
    const STAGE: Stage = Stage::Aim;

    fn start(
        &mut self,
        (settings, ..): &Self::Settings,
        cx: &Context,
        _: &mut Draft,
        from: Option<&Handover>,
    ) {
        let facing = cx.horizon.rotation(Angles::new(cx.facing_yaw(), 0.0));
        self.anchor = cx.anchor.unwrap_or(Pose::new(cx.subject.feet, facing));
        let clear = cx
            .clips
            .iter()
            .filter_map(|clip| Some((clip, merit(settings, cx, clip, &self.anchor, from)?)));
        // Of equals, the first.
        let best = clear
            .min_by(|(_, a), (_, b)| b.total_cmp(a))
            .map(|(clip, _)| clip);
        self.is_shown = best.is_some();
        self.playback = best.or(cx.clips.first()).map(Playback::new);
    }

    fn update(&mut self, (_, clip, pair): &Self::Settings, cx: &mut Context, draft: &mut Draft) {
        let Some(playback) = &mut self.playback else {
            return;
        };
        let authored = playback.advance(cx, clip, &cx.anchor.unwrap_or(self.anchor));
        if self.is_shown {
            let [ours, theirs] = pair.points(cx);
            draft.shot = authored.with_pivot(ours.midpoint(theirs));
        } else {
            draft.shot.finished = authored.finished;
        }
    }

    fn carry(&mut self, jump: &Carry) {
        jump.point(&mut self.anchor.position);
        if let Carry::Teleport(warp) = jump {
            self.anchor.rotation = warp.rotation * self.anchor.rotation;
        }
    }
}

/// How good a path is from `anchor`; `None` if it would hit a wall or lose the fighters.
fn merit(
    settings: &TakeSettings,
    cx: &Context,
    clip: &Clip,
    anchor: &Pose,
    from: Option<&Handover>,
) -> Option<f32> {
    let trials = (clip.duration() / TRIAL_STEP)
        .ceil()
        .clamp(1.0, MOST_TRIALS);
    let view_at = |trial: u16| {
        let sample = clip.sample(clip.duration() * f32::from(trial) / trials, cx.lens);
        RenderCamera::new(at_anchor(anchor, &sample.pose), sample.lens)
    };
    let first = view_at(0).pose;
    let mut last_eye = first.position;
    let mut seen = 0.0;
    for trial in 0..=trials as u16 {
        let view = view_at(trial);
        let radius = clearance(&view.lens).max(clearance(&cx.screen_lens));
        if !cx.probe.is_clear(last_eye, view.pose.position, radius) {
            return None;
        }
        if sees_fighters(cx, &view) {
            seen += 1.0;
        }
        last_eye = view.pose.position;
    }
    let visible = seen / (trials + 1.0);
    // Of paths that show the fight equally, the one that starts nearest to the present view is
    // least jarring.
    let likeness = from.map_or(0.0, |from| from.shot.pose.forward().dot(first.forward()));
    (visible >= settings.least_visible).then_some(visible + LIKENESS_MERIT * likeness)
}

fn sees_fighters(cx: &Context, view: &RenderCamera) -> bool {
    let frustum = view.frustum();
    [cx.subject, cx.target.unwrap_or(cx.subject)]
        .iter()
        .all(|fighter| {
            let chest = fighter.core(cx.horizon.up());
            frustum.touches_sphere(chest, CHEST_RADIUS)
                && cx.probe.is_clear(chest, view.pose.position, 0.0)
        })
}
