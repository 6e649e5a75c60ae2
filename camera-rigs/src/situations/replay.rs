use std::collections::VecDeque;

use camera_collision::{Arm, Boom, BoomSettings};
use camera_core::glam::Vec3;
use camera_core::{
    Angles, CameraType, Context, GameCamera, Handover, Motion, Pose, Shot, Spring, Tier,
};

/// Seconds between the moments that are kept, and how many are: 20 s in all.
const INTERVAL: f64 = 1.0 / 30.0;
const CAPACITY: usize = 600;
/// This many subjects of each frame are kept: the player, and then the first others.
const SUBJECTS: usize = 4;
/// Radians from one angle to the next. It is far over the 30° that a cut needs, and never comes round exactly.
const NEXT_ANGLE: f32 = 2.4;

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

pub(crate) fn replay() -> CameraType {
    let doc = "Films the last seconds again from other angles or by hand, and says which moment the game should show.";
    CameraType::new("replay", doc, Replay::default())
        .on_real_time()
        .with_tier(Tier::Special)
        .with_settings(ReplaySettings::default())
        .with_settings(BoomSettings::default())
}

/// A time, and where some subjects' cores were.
type Moment = (f64, [Option<(u64, Vec3)>; SUBJECTS]);

#[derive(Clone, Debug, Default)]
struct Replay {
    ring: VecDeque<Moment>,
    /// Game time, which stands still while it plays.
    now: f64,
    played: f32,
    angles: Angles,
    angle_number: u32,
    by_hand: bool,
    height: Option<Spring<f32>>,
    boom: Boom,
}

impl Replay {
    /// The subject's core, easing down and up as it crouches.
    fn eased_core(&mut self, cx: &Context) -> Vec3 {
        const CROUCH_TIME: f32 = 0.12;
        let mut subject = cx.subject;
        subject.height = self.height.get_or_insert(Spring::new(subject.height)).seek(
            subject.height,
            CROUCH_TIME,
            cx.dt,
        );
        subject.core(cx.horizon.up())
    }

    fn core_at(&self, cx: &Context, present: Vec3, time: f64) -> Vec3 {
        let present = (self.now, present);
        let find = |index: usize| {
            let (time, subjects) = self.ring.get(index)?;
            Some((
                *time,
                subjects
                    .iter()
                    .flatten()
                    .find(|(id, _)| *id == cx.subject.id)?
                    .1,
            ))
        };
        let next = self.ring.partition_point(|(kept, _)| *kept <= time);
        let after = find(next).unwrap_or(present);
        let before = next.checked_sub(1).and_then(find).unwrap_or(after);
        before.1
            + (after.1 - before.1)
                * ((time - before.0) / (after.0 - before.0).max(1e-6)).clamp(0.0, 1.0) as f32
    }
}

impl GameCamera for Replay {
    fn observes(&self) -> bool {
        true
    }

    fn observe(&mut self, cx: &Context) {
        self.now += f64::from(cx.frame.dt);
        let core = self.eased_core(cx);
        if self
            .ring
            .back()
            .is_none_or(|(last, _)| self.now - last >= INTERVAL)
        {
            self.ring.reserve(CAPACITY - self.ring.len());
            if self.ring.len() == CAPACITY {
                self.ring.pop_front();
            }
            let others = cx
                .frame
                .subjects
                .iter()
                .filter(|subject| subject.is_valid() && subject.id != cx.subject.id);
            let mut cores = [(cx.subject.id, core)]
                .into_iter()
                .chain(others.map(|other| (other.id, other.core(cx.horizon.up()))));
            self.ring
                .push_back((self.now, std::array::from_fn(|_| cores.next())));
        }
    }

    fn activate(&mut self, cx: &Context, _: Option<&Handover>) {
        (self.played, self.angle_number, self.by_hand, self.boom) = Default::default();
        self.angles = Angles::new(cx.facing_yaw() + NEXT_ANGLE, -0.25);
    }

    fn update(&mut self, cx: &mut Context) -> Shot {
        let settings: ReplaySettings = cx.settings.read();
        let length = settings.length.min(
            self.ring
                .front()
                .map_or(0.0, |(first, _)| (self.now - first) as f32),
        );
        self.played = cx
            .phase
            .map_or(self.played + settings.speed * cx.dt, |phase| phase * length)
            .min(length);
        self.by_hand |= cx.steering.turn != Angles::default();
        let due = if settings.shot_length > 0.0 {
            (0.999 * self.played / settings.shot_length) as u32
        } else {
            0
        };
        let cut = !self.by_hand && std::mem::replace(&mut self.angle_number, due) != due;
        self.angles = cx.steering.apply(
            self.angles + Angles::new(if cut { NEXT_ANGLE } else { 0.0 }, 0.0),
            -1.4..=1.0,
        );

        let (ago, boom): (_, BoomSettings) = (length - self.played, cx.settings.read());
        let present = self.eased_core(cx);
        let [core, soon] =
            [0.0, 0.1].map(|later| self.core_at(cx, present, self.now - f64::from(ago) + later));
        // The boom looks ahead along the recording, and not along what the paused subject was doing.
        cx.motion = Motion::default();
        cx.motion.velocity = (soon - core) * (10.0 * settings.speed);
        if cut {
            self.boom = Boom::default();
        }
        let mut arm = Arm::new(
            cx.probe
                .push_out(core, Boom::radius(cx, &boom))
                .unwrap_or(core),
            self.angles,
            Vec3::Z * settings.distance,
        );
        arm.turn_rate = cx.steering.rate;
        let eye = self.boom.update(cx, &boom, &arm).eye;
        let mut shot = Shot::new(Pose::new(eye, cx.horizon.rotation(self.angles)), cx.lens)
            .with_aim_point(core);
        (shot.cut, shot.finished, shot.seconds_ago) = (cut, ago <= 0.0, Some(ago));
        shot
    }

    fn shift_origin(&mut self, offset: Vec3) {
        self.boom.shift_origin(offset);
        self.ring
            .iter_mut()
            .flat_map(|(_, subjects)| subjects)
            .flatten()
            .for_each(|(_, core)| *core += offset);
    }
}
