use camera_core::glam::Vec3;
use camera_core::parts::{Ability, Carry, Draft, InputSettings, Part, PartType, Stage};
use camera_core::{Context, Handover, Pose, RenderCamera, Shot, Surface, ops};

use super::inputs::{lens_for, with_no_inputs};

/// The fractions of the subject's height at which it is looked for.
const BODY: [f32; 3] = [0.92, 0.7, 0.4];
/// Seconds between looks at the views. Each costs three rays a camera.
const REVIEW_INTERVAL: f32 = 0.05;
/// Seconds since the last look input within which the player is taken to be turning the view.
const HANDS_ON_TIME: f32 = 0.5;
/// The most that a view loses for showing the subject at the wrong size, where seeing all of it is 1.
const SIZE_COST: f32 = 0.3;
/// The logarithm of the ratio of sizes at which it loses about three quarters of that: three times.
const WRONG_SIZE: f32 = 1.1;

camera_core::settings! {
    struct BestViewSettings {
        /// It keeps each camera for at least this long.
        least_time: f32 = 1.0, Seconds, 0.0..=600.0;
        /// Another camera must score this much better to take over. Seeing all of the subject scores 1.
        margin: f32 = 0.15, Factor, 0.0..=1.0;
        /// It must stay that much better for this long, so that a passing pole changes nothing.
        patience: f32 = 0.2, Seconds, 0.0..=60.0;
        /// The fraction of the screen's height that the subject fills in the best view; 0 for any.
        best_size: f32 = 0.35, Factor, 0.0..=2.0;
    }
}

/// Shows whichever of several cameras sees the subject best.
pub fn best_view() -> PartType {
    let doc = "Cuts to whichever of several of the rig's cameras has the best clear view of the subject. Of equals it takes the first.";
    PartType::new::<BestView>("best_view", doc).with_ability(Ability::UsesCameras)
}

#[derive(Clone, Default)]
struct BestView {
    chosen: usize,
    /// Seconds since it was chosen.
    shown_for: f32,
    /// The camera that was better by the margin at the last review.
    challenger: Option<usize>,
    /// Seconds for which some camera has been.
    challenged_for: f32,
    until_review: f32,
    /// The subject has jumped, and the view with it, so the choice is made afresh.
    was_teleported: bool,
    inherited: Pose,
}

/// Up to 1 for a clear view of all of the subject at the best size, and 0 or less for no view.
fn score(settings: &BestViewSettings, cx: &Context, shot: &Shot) -> f32 {
    let subject = &cx.subject;
    let frustum = RenderCamera::new(shot.pose, shot.lens).frustum();
    let probe = cx.probe.meeting(&[Surface::Solid]);
    let is_seen =
        |point: &Vec3| frustum.contains(*point) && probe.is_clear(*point, shot.pose.position, 0.0);
    let points = BODY.map(|fraction| subject.feet + cx.horizon.up() * (fraction * subject.height));
    let seen = points.into_iter().filter(is_seen).count() as f32 / BODY.len() as f32;
    if seen == 0.0 || settings.best_size == 0.0 {
        return seen;
    }
    let distance = shot.pose.position.distance(subject.core(cx.horizon.up()));
    let size = subject.height / (2.0 * shot.lens.half_extents(distance).y);
    let wrongness = ops::ln(size / settings.best_size).abs() / WRONG_SIZE;
    seen - SIZE_COST * ops::tanh(wrongness)
}

/// The camera that beats the `chosen` one by the most, if any does by the margin. While the player is
/// turning the view, it is left only for having lost the subject.
fn better_than(chosen: usize, settings: &BestViewSettings, cx: &Context) -> Option<usize> {
    let present = score(settings, cx, cx.inputs.get(chosen)?);
    if cx.steering.idle < HANDS_ON_TIME && present > 0.0 {
        return None;
    }
    let mut to_beat = present + settings.margin;
    let mut best = None;
    for (index, shot) in cx.inputs.iter().enumerate() {
        // Nothing scores over 1, so a good view costs no look at the others.
        if index != chosen && to_beat < 1.0 {
            let score = score(settings, cx, shot);
            if score > to_beat {
                to_beat = score;
                best = Some(index);
            }
        }
    }
    best
}

impl BestView {
    fn choose(&mut self, index: usize) {
        self.chosen = index;
        self.shown_for = 0.0;
        self.challenger = None;
        self.challenged_for = 0.0;
    }

    fn choose_afresh(&mut self, settings: &BestViewSettings, cx: &Context) {
        self.choose(better_than(0, settings, cx).unwrap_or(0));
    }

    /// Returns whether it has changed to another camera.
    fn review(&mut self, settings: &BestViewSettings, cx: &Context) -> bool {
        if std::mem::take(&mut self.was_teleported) || self.chosen >= cx.inputs.len() {
            self.choose_afresh(settings, cx);
            return true;
        }
        self.shown_for += cx.dt;
        self.challenged_for = self.challenger.map_or(0.0, |_| self.challenged_for + cx.dt);
        self.until_review -= cx.dt;
        if self.until_review >= 0.0 {
            return false;
        }
        self.until_review = self.until_review.rem_euclid(REVIEW_INTERVAL);
        self.challenger = better_than(self.chosen, settings, cx);
        let is_time =
            self.shown_for >= settings.least_time && self.challenged_for >= settings.patience;
        let Some(winner) = self.challenger.filter(|_| is_time) else {
            return false;
        };
        self.choose(winner);
        true
    }
}

impl Part for BestView {
    type Settings = (InputSettings, BestViewSettings);
    const STAGE: Stage = Stage::Body;

    fn start(
        &mut self,
        (_, settings): &Self::Settings,
        cx: &Context,
        _: &mut Draft,
        from: Option<&Handover>,
    ) {
        *self = Self {
            inherited: with_no_inputs(cx, from),
            ..Self::default()
        };
        self.choose_afresh(settings, cx);
    }

    fn update(&mut self, (_, settings): &Self::Settings, cx: &mut Context, draft: &mut Draft) {
        if cx.inputs.is_empty() {
            draft.put_at(self.inherited);
            return;
        }
        let has_changed = self.review(settings, cx);
        let shot = &cx.inputs[self.chosen];
        draft.shot = *shot;
        draft.shot.lens = lens_for(cx, shot);
        draft.shot.cut |= has_changed;
        self.inherited = shot.pose;
    }

    fn carry(&mut self, jump: &Carry) {
        self.was_teleported |= jump.is_teleport();
        jump.place(&mut self.inherited.position);
    }
}
