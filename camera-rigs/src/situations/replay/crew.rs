//! Has another camera film the recording, as if it were happening now.

use camera_core::glam::Vec3;
use camera_core::{Context, GameCamera, Motion, Role, Shot, Subject};

use super::history::{History, SUBJECTS, Sighting};

/// Seconds. A longer step of the recording in one frame, or any step back, is scrubbing.
const LONGEST_STEP: f32 = 0.5;
/// Metres within which a target that the request doesn't name is part of the scene.
const FIGHT_RANGE: f32 = 15.0;

camera_core::settings! {
    pub(super) struct CrewSettings {
        /// The director films it, until the player turns the view. It shows the request's target too, or else the nearest.
        directed: bool = false;
    }
}

/// The moment that is shown.
pub(super) struct Playhead {
    pub time: f64,
    pub subject: Sighting,
    /// The subject's, in metres for each second of the recording.
    pub velocity: Vec3,
}

#[derive(Clone)]
pub(super) struct Crew {
    camera: Box<dyn GameCamera>,
    /// The last frame that it filmed; `None` if it is to start afresh.
    last: Option<Filmed>,
}

#[derive(Clone, Copy)]
struct Filmed {
    time: f64,
    feet: Vec3,
    target: Option<u64>,
}

impl Crew {
    pub(super) fn new(camera: Box<dyn GameCamera>) -> Self {
        Self { camera, last: None }
    }

    /// Returns whether it was filming.
    pub(super) fn stop(&mut self) -> bool {
        self.last.take().is_some()
    }

    pub(super) fn shift_origin(&mut self, offset: Vec3) {
        self.camera.shift_origin(offset);
        if let Some(last) = &mut self.last {
            last.feet += offset;
        }
    }

    pub(super) fn film(
        &mut self,
        cx: &mut Context,
        history: &History,
        playhead: &Playhead,
    ) -> Shot {
        let up = cx.horizon.up();
        let subject = playhead.subject.to_subject(up).with_role(Role::Player);
        let mut room = [subject; SUBJECTS + 1];
        let mut count = 1;
        for other in history
            .everyone_at(playhead.time)
            .filter(|other| other.id != subject.id)
        {
            room[count] = other.to_subject(up);
            count += 1;
        }
        let everyone = &room[..count];

        let was_filming = self.last.is_some();
        let last = self
            .last
            .filter(|last| plays_on(last, playhead.time, &subject));
        let dt = last.map_or(0.0, |last| (playhead.time - last.time) as f32);
        let wanted_target = cx
            .target
            .map(|target| target.id)
            .or(last.and_then(|last| last.target));
        let target = target_among(everyone, wanted_target);
        self.last = Some(Filmed {
            time: playhead.time,
            feet: subject.feet,
            target: target.map(|target| target.id),
        });

        let mut frame = *cx.frame;
        frame.subjects = everyone;
        frame.dt = dt;
        frame.real_dt = dt;
        let mut past = Context::new(&frame, subject, cx.settings, cx.probe, cx.debug);
        past.horizon = cx.horizon;
        past.origin = cx.origin;
        past.screen_lens = cx.screen_lens;
        past.target = target;
        past.motion.velocity = playhead.velocity;
        past.motion.step = last.map_or(Vec3::ZERO, |last| subject.feet - last.feet);
        if last.is_none() {
            self.camera.activate(&past, None);
        }
        let mut shot = self.camera.update(&mut past);
        shot.cut |= was_filming && last.is_none();
        // With a pivot, the guard would keep the eye in sight of where the subject is now.
        shot.pivot = None;
        shot.with_aim_point(playhead.subject.core)
    }
}

/// Whether a moment follows on from the last one, with no scrubbing or teleport between.
fn plays_on(last: &Filmed, time: f64, subject: &Subject) -> bool {
    let step = (time - last.time) as f32;
    (0.0..LONGEST_STEP).contains(&step)
        && !Motion::is_teleport(subject.feet.distance(last.feet), step)
}

/// The one with this id, or else the nearest target to the first of `everyone`.
fn target_among(everyone: &[Subject], id: Option<u64>) -> Option<Subject> {
    let (subject, others) = everyone.split_first()?;
    let distance = |other: &Subject| other.feet.distance(subject.feet);
    let threats = others
        .iter()
        .filter(|other| other.role == Role::Target && distance(other) < FIGHT_RANGE);
    let nearest = threats.min_by(|a, b| distance(a).total_cmp(&distance(b)));
    others
        .iter()
        .find(|other| Some(other.id) == id)
        .or(nearest)
        .copied()
}
