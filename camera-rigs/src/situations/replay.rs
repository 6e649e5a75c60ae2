//! It isn't a list of parts: it watches the game while it is idle, which parts don't.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use camera_collision::{Arm, Boom, BoomSettings};
use camera_core::glam::Vec3;
use camera_core::parts::Ability;
use camera_core::{
    Angles, CameraType, Context, Error, GameCamera, Handover, Motion, Pose, Shot, Spring, Tier,
};

/// Seconds between the moments that are kept.
const INTERVAL: f64 = 1.0 / 30.0;
/// How many are: 20 s in all.
const CAPACITY: usize = 600;
/// This many subjects of each frame are kept: the player, and then the first others.
const SUBJECTS: usize = 4;
/// Radians from one angle to the next. It is far over the 30° that a cut needs, and never comes
/// round exactly.
const NEXT_ANGLE: f32 = 2.4;
/// Radians of pitch: at the start, and at most.
const FIRST_PITCH: f32 = -0.25;
const PITCHES: RangeInclusive<f32> = -1.4..=1.0;
/// Just under 1, so that a replay of a whole number of shots doesn't cut on its last frame.
const NOT_QUITE: f32 = 0.999;
/// Seconds of the recording over which the subject's velocity is measured.
const VELOCITY_SPAN: f64 = 0.1;

camera_core::settings! {
    struct ReplaySettings {
        /// How many of the last seconds it plays.
        length: f32 = 6.0, Seconds, 0.1..=20.0;
        /// How fast it plays: 0 is paused. The request's phase scrubs.
        speed: f32 = 1.0, Factor, 0.0..=10.0;
        /// It cuts to another angle after this much of the recording, until the player turns it; 0 for never.
        shot_length: f32 = 2.0, Seconds, 0.0..=20.0;
        /// From the subject to the eye.
        distance: f32 = 5.0, Metres, 0.5..=200.0;
    }
}

pub(crate) fn replay() -> Result<CameraType, Error> {
    let doc = "Films the last seconds again from other angles or by hand, and says which moment the game should show.";
    Ok(CameraType::new("replay", doc, Replay::default())
        .on_real_time()
        .with_tier(Tier::Special)
        .with_ability(Ability::NeedsSubject)
        .with_settings(ReplaySettings::default())
        .with_settings(BoomSettings::default()))
}

/// Where a subject's core was.
#[derive(Clone, Copy, Debug)]
struct Sighting {
    id: u64,
    core: Vec3,
}

#[derive(Clone, Copy, Debug)]
struct Moment {
    time: f64,
    sightings: [Option<Sighting>; SUBJECTS],
}

/// The last seconds of the game.
#[derive(Clone, Debug, Default)]
struct History {
    moments: VecDeque<Moment>,
    /// Game time, which stands still while the replay plays.
    now: f64,
    height: Option<Spring<f32>>,
}

impl History {
    fn record(&mut self, cx: &Context) {
        self.now += f64::from(cx.frame.dt);
        let player = Sighting {
            id: cx.subject.id,
            core: self.present_core(cx),
        };
        if self
            .moments
            .back()
            .is_some_and(|last| self.now - last.time < INTERVAL)
        {
            return;
        }
        self.make_room();
        if self.moments.len() == CAPACITY {
            self.moments.pop_front();
        }
        let others = cx
            .frame
            .subjects
            .iter()
            .filter(|other| other.is_valid() && other.id != player.id);
        let others = others.map(|other| Sighting {
            id: other.id,
            core: other.core(cx.horizon.up()),
        });
        let mut sightings = [player].into_iter().chain(others);
        self.moments.push_back(Moment {
            time: self.now,
            sightings: std::array::from_fn(|_| sightings.next()),
        });
    }

    /// Allocates all that it will need. A new or cloned history has no room to spare.
    fn make_room(&mut self) {
        self.moments.reserve(CAPACITY - self.moments.len());
    }

    /// The subject's core, easing down and up as it crouches.
    fn present_core(&mut self, cx: &Context) -> Vec3 {
        let crouch_time = camera_collision::PivotSettings::default().crouch_time;
        let mut subject = cx.subject;
        let height = self.height.get_or_insert(Spring::new(subject.height));
        subject.height = height.seek(subject.height, crouch_time, cx.dt);
        subject.core(cx.horizon.up())
    }

    /// Seconds that it holds.
    fn length(&self) -> f32 {
        self.moments
            .front()
            .map_or(0.0, |first| (self.now - first.time) as f32)
    }

    /// Where the subject with this id was at a time. After the last moment it heads for `present`.
    fn core_at(&self, id: u64, present: Vec3, time: f64) -> Vec3 {
        let find = |index: usize| {
            let moment = self.moments.get(index)?;
            let sighting = moment
                .sightings
                .iter()
                .flatten()
                .find(|sighting| sighting.id == id)?;
            Some((moment.time, sighting.core))
        };
        let next = self.moments.partition_point(|moment| moment.time <= time);
        let (time_after, after) = find(next).unwrap_or((self.now, present));
        let (time_before, before) = next
            .checked_sub(1)
            .and_then(find)
            .unwrap_or((time_after, after));
        if time_after <= time_before {
            return after;
        }
        let fraction = ((time - time_before) / (time_after - time_before)).clamp(0.0, 1.0);
        before + (after - before) * fraction as f32
    }
}

#[derive(Clone, Debug, Default)]
struct Replay {
    history: History,
    /// Seconds of the recording so far.
    played: f32,
    angles: Angles,
    shot_number: u32,
    by_hand: bool,
    boom: Boom,
}

impl Replay {
    /// Cuts to the next angle if one is due, and returns whether it did.
    fn cut_if_due(&mut self, cx: &Context, settings: &ReplaySettings) -> bool {
        self.by_hand |= cx.steering.turn != Angles::default();
        let due = if settings.shot_length > 0.0 {
            (NOT_QUITE * self.played / settings.shot_length) as u32
        } else {
            0
        };
        if self.by_hand || due == self.shot_number {
            return false;
        }
        self.shot_number = due;
        self.angles.yaw += NEXT_ANGLE;
        self.boom = Boom::default();
        true
    }
}

impl GameCamera for Replay {
    fn observes(&self) -> bool {
        true
    }

    fn observe(&mut self, cx: &Context) {
        self.history.record(cx);
    }

    fn activate(&mut self, cx: &Context, _: Option<&Handover>) {
        self.history.make_room();
        self.played = 0.0;
        self.shot_number = 0;
        self.by_hand = false;
        self.boom = Boom::default();
        self.angles = Angles::new(cx.facing_yaw() + NEXT_ANGLE, FIRST_PITCH);
    }

    fn update(&mut self, cx: &mut Context) -> Shot {
        let settings: ReplaySettings = cx.settings.read();
        let boom: BoomSettings = cx.settings.read();
        let length = settings.length.min(self.history.length());
        let played = cx
            .phase
            .map_or(self.played + settings.speed * cx.dt, |phase| phase * length);
        self.played = played.min(length);
        let cut = self.cut_if_due(cx, &settings);
        self.angles = cx.steering.apply(self.angles, PITCHES);

        let ago = length - self.played;
        let time = self.history.now - f64::from(ago);
        let present = self.history.present_core(cx);
        let core = self.history.core_at(cx.subject.id, present, time);
        let soon = self
            .history
            .core_at(cx.subject.id, present, time + VELOCITY_SPAN);

        // The boom looks ahead along the recording, and not along what the paused subject was doing.
        let mut motion = Motion::default();
        motion.velocity = (soon - core) * (settings.speed / VELOCITY_SPAN as f32);
        let start = cx
            .probe
            .push_out(core, Boom::radius(cx, &boom))
            .unwrap_or(core);
        let mut arm = Arm::new(start, self.angles, Vec3::Z * settings.distance);
        arm.turn_rate = cx.steering.rate;
        arm.motion = Some(motion);
        let eye = self.boom.update(cx, &boom, &arm).eye;

        let mut shot = Shot::new(Pose::new(eye, cx.horizon.rotation(self.angles)), cx.lens)
            .with_aim_point(core);
        shot.cut = cut;
        shot.finished = ago <= 0.0;
        shot.seconds_ago = Some(ago);
        shot
    }

    fn shift_origin(&mut self, offset: Vec3) {
        self.boom.shift_origin(offset);
        for moment in &mut self.history.moments {
            for sighting in moment.sightings.iter_mut().flatten() {
                sighting.core += offset;
            }
        }
    }
}
