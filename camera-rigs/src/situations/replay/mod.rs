//! It isn't a list of parts: it watches the game while it is idle, which parts don't.

mod crew;
mod history;

use std::ops::RangeInclusive;

use camera_collision::{Arm, Boom, BoomSettings};
use camera_core::glam::Vec3;
use camera_core::parts::Ability;
use camera_core::{Angles, CameraType, Context, GameCamera, Handover, Motion, Pose, Shot, Tier};

use crew::{Crew, CrewSettings, Playhead};
use history::History;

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

pub(crate) fn replay(crew: Option<Box<dyn GameCamera>>) -> CameraType {
    let doc = "Films the last seconds again from other angles or by hand, and says which moment the game should show.";
    let has_crew = crew.is_some();
    let prototype = Replay {
        crew: crew.map(Crew::new),
        ..Replay::default()
    };
    let replay = CameraType::new("replay", doc, prototype)
        .on_real_time()
        .with_tier(Tier::Special)
        .with_ability(Ability::NeedsSubject)
        .with_settings(ReplaySettings::default())
        .with_settings(BoomSettings::default());
    if has_crew {
        replay.with_settings(CrewSettings::default())
    } else {
        replay
    }
}

#[derive(Clone, Default)]
struct Replay {
    history: History,
    /// Seconds of the recording so far.
    played: f32,
    angles: Angles,
    shot_number: u32,
    by_hand: bool,
    boom: Boom,
    crew: Option<Crew>,
}

impl Replay {
    /// Cuts to the next angle if one is due, and returns whether it did.
    fn cut_if_due(&mut self, settings: &ReplaySettings) -> bool {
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

    /// The crew's shot, if it is to film. The player can take over from that view.
    fn film_by_crew(&mut self, cx: &mut Context, playhead: &Playhead) -> Option<Shot> {
        let crew = self.crew.as_mut()?;
        if self.by_hand || !cx.settings.read::<CrewSettings>().directed {
            return None;
        }
        let shot = crew.film(cx, &self.history, playhead);
        self.angles = cx.horizon.angles_of(shot.pose.rotation);
        Some(shot)
    }

    /// A shot from the end of its own boom.
    fn film(&mut self, cx: &mut Context, settings: &ReplaySettings, playhead: &Playhead) -> Shot {
        let boom: BoomSettings = cx.settings.read();
        let was_directed = self.crew.as_mut().is_some_and(Crew::stop);
        let cut = self.cut_if_due(settings) || was_directed;
        self.angles = cx.steering.apply(self.angles, PITCHES);

        // The boom looks ahead along the recording, and not along what the paused subject was doing.
        let core = playhead.subject.core;
        let mut motion = Motion::default();
        motion.velocity = playhead.velocity * settings.speed;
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
        shot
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
        if let Some(crew) = &mut self.crew {
            crew.stop();
        }
        self.boom = Boom::default();
        self.angles = Angles::new(cx.facing_yaw() + NEXT_ANGLE, FIRST_PITCH);
    }

    fn update(&mut self, cx: &mut Context) -> Shot {
        let settings: ReplaySettings = cx.settings.read();
        let length = settings.length.min(self.history.length());
        let played = cx
            .phase
            .map_or(self.played + settings.speed * cx.dt, |phase| phase * length);
        self.played = played.min(length);
        self.by_hand |= cx.steering.turn != Angles::default();

        let ago = length - self.played;
        let time = self.history.now - f64::from(ago);
        let present = self.history.present(cx);
        let subject = self.history.at(present, time);
        let soon = self.history.at(present, time + VELOCITY_SPAN);
        let playhead = Playhead {
            time,
            subject,
            velocity: (soon.core - subject.core) / VELOCITY_SPAN as f32,
        };

        let directed = self.film_by_crew(cx, &playhead);
        let mut shot = directed.unwrap_or_else(|| self.film(cx, &settings, &playhead));
        shot.finished = ago <= 0.0;
        shot.seconds_ago = Some(ago);
        shot
    }

    fn shift_origin(&mut self, offset: Vec3) {
        self.boom.shift_origin(offset);
        self.history.shift_origin(offset);
        if let Some(crew) = &mut self.crew {
            crew.shift_origin(offset);
        }
    }
}
