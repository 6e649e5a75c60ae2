use camera_core::glam::{Quat, Vec3};
use camera_core::{
    Angles, Frame, Horizon, Motion, Probe, Spring, Subject, Warp, World, wrap_angle,
};

/// The id that cameras film while the game has given no subject at all.
pub(crate) const NOBODY: u64 = u64::MAX;
/// Seconds over which velocity is averaged. Longer is calmer far from the origin, but sees walls coming later.
const VELOCITY_TIME: f32 = 0.025;
/// Seconds over which acceleration is averaged.
const ACCELERATION_TIME: f32 = 0.04;
/// Seconds in which the stand-in for a subject that has gone comes to rest.
const COAST_TIME: f32 = 0.1;

/// One stay of a subject in the frames. If it leaves and comes back it has a new key, so that the camera that filmed
/// its stand-in can blend to a new one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Key(u64);

/// A subject that some camera films.
#[derive(Clone, Debug)]
pub(crate) struct Tracked {
    pub key: Key,
    pub subject: Subject,
    pub motion: Motion,
    /// The game no longer gives it, and `subject` is a stand-in.
    pub missing: bool,
    /// It has just come back, somewhere else.
    pub respawned: bool,
    /// This frame's teleport.
    pub warp: Option<Warp>,
    /// This frame's movement, platform included and teleport left out.
    pub moved: Vec3,
    velocity: Spring<Vec3>,
    acceleration: Spring<Vec3>,
}

/// Follows the subjects that are filmed from frame to frame.
#[derive(Clone, Debug)]
pub(crate) struct Subjects {
    tracked: Vec<Tracked>,
    /// The ids that the game has teleported since the last frame.
    pub warped: Vec<u64>,
    next_key: u64,
}

impl Default for Subjects {
    fn default() -> Self {
        Self {
            tracked: Vec::with_capacity(4),
            warped: Vec::with_capacity(4),
            next_key: 1,
        }
    }
}

impl Subjects {
    pub(crate) fn get(&self, key: Key) -> Option<&Tracked> {
        self.tracked.iter().find(|tracked| tracked.key == key)
    }

    pub(crate) fn is_tracking(&self, id: u64) -> bool {
        self.tracked.iter().any(|tracked| tracked.subject.id == id)
    }

    /// The key for a subject as it is in this frame, after [`update`](Self::update).
    pub(crate) fn track(&mut self, frame: &Frame, id: u64) -> Key {
        let given = frame.subject(id);
        let known = self
            .tracked
            .iter()
            .rfind(|known| known.subject.id == id && (given.is_none() || !known.missing));
        if let Some(known) = known {
            return known.key;
        }
        let subject = given
            .copied()
            .unwrap_or_else(|| Subject::new(id, Vec3::ZERO));
        let stand_in = self.tracked.iter().rfind(|known| known.subject.id == id);
        let respawned = stand_in.is_some_and(|old| {
            self.warped.contains(&id)
                || Motion::is_teleport(old.subject.feet.distance(subject.feet), 0.0)
        });
        let mut motion = Motion::default();
        motion.velocity = subject
            .velocity
            .map_or(Vec3::ZERO, |velocity| velocity - subject.platform_velocity);
        let (key, velocity) = (Key(self.next_key), Spring::new(motion.velocity));
        self.next_key += 1;
        let (missing, acceleration) = (given.is_none(), Spring::default());
        self.tracked.push(Tracked {
            key,
            subject,
            motion,
            missing,
            respawned,
            warp: None,
            moved: Vec3::ZERO,
            velocity,
            acceleration,
        });
        key
    }

    /// `horizons` are the last frame's and this one's.
    pub(crate) fn update(&mut self, frame: &Frame, world: &dyn World, horizons: [Horizon; 2]) {
        for tracked in &mut self.tracked {
            let id = tracked.subject.id;
            (tracked.warp, tracked.respawned) = (None, false);
            match frame.subject(id).filter(|_| !tracked.missing) {
                Some(subject) => {
                    tracked.follow(subject, frame.dt, horizons, self.warped.contains(&id))
                }
                None => tracked.coast(world, frame.dt, horizons[1].up()),
            }
        }
    }

    /// Ends the frame, and forgets those that aren't in use.
    pub(crate) fn retain(&mut self, in_use: impl Fn(Key) -> bool) {
        self.warped.clear();
        self.tracked.retain(|tracked| in_use(tracked.key));
    }

    pub(crate) fn shift_origin(&mut self, offset: Vec3) {
        for tracked in &mut self.tracked {
            shift(&mut tracked.subject, offset);
        }
    }
}

impl Tracked {
    fn follow(&mut self, subject: &Subject, dt: f32, horizons: [Horizon; 2], announced: bool) {
        let carried = subject.platform_velocity * dt;
        self.moved = subject.feet - self.subject.feet;
        let surprise = (self.moved - carried - self.velocity.value * dt).length();
        if announced || Motion::is_teleport(surprise, dt) {
            let yaws = [(horizons[0], &self.subject), (horizons[1], subject)];
            let [old, new] =
                yaws.map(|(horizon, subject)| horizon.angles_toward(subject.facing).yaw);
            let yaw = wrap_angle(new - old);
            let rotation: Quat = horizons[1].rotation(Angles::new(yaw, 0.0))
                * horizons[0].rotation(Angles::default()).conjugate();
            self.velocity.transform(|vector| rotation * vector);
            self.acceleration.transform(|vector| rotation * vector);
            // It is taken to have gone on as it was going, so the framing doesn't change.
            self.moved = self.velocity.value * dt + carried;
            self.warp = Some(Warp::new(
                self.subject.feet,
                subject.feet - self.moved,
                rotation,
                yaw,
            ));
        }
        self.subject = *subject;
        self.motion.step = self.moved - carried;
        if dt > f32::EPSILON {
            let measured = subject.velocity.map_or(self.motion.step / dt, |given| {
                given - subject.platform_velocity
            });
            self.estimate(measured, VELOCITY_TIME, dt);
        }
    }

    fn coast(&mut self, world: &dyn World, dt: f32, up: Vec3) {
        if !self.missing {
            self.velocity.value += std::mem::take(&mut self.subject.platform_velocity);
            (self.missing, self.subject.velocity) = (true, None);
        }
        self.estimate(Vec3::ZERO, COAST_TIME, dt);
        let (core, ignore) = (self.subject.core(up), [self.subject.id]);
        self.moved = Probe::new(world, &ignore).reach(
            core,
            core + self.motion.velocity * dt,
            self.subject.radius * 0.9,
        ) - core;
        self.motion.step = self.moved;
        shift(&mut self.subject, self.moved);
    }

    fn estimate(&mut self, velocity: Vec3, time: f32, dt: f32) {
        self.motion.velocity = self.velocity.seek(velocity, time, dt);
        self.motion.acceleration =
            self.acceleration
                .follow(self.velocity.velocity, ACCELERATION_TIME, dt);
    }
}

pub(crate) fn shift(subject: &mut Subject, offset: Vec3) {
    for point in [&mut subject.feet]
        .into_iter()
        .chain(&mut subject.head)
        .chain(&mut subject.muzzle)
    {
        *point += offset;
    }
}
