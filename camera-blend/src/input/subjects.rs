//! Follows subjects from frame to frame: their motion, teleports and absences.

use std::mem;

use camera_core::glam::{Quat, Vec3};
use camera_core::{
    Angles, Frame, Horizon, Motion, Probe, Spring, Subject, Warp, World, ops, wrap_angle,
};

use super::landing::{Ground, Landing};

/// The id that cameras film while the game has given no subject at all.
pub(crate) const NOBODY: u64 = u64::MAX;
/// Seconds over which velocity is averaged. Longer is calmer far from the origin, but sees walls
/// coming later.
const VELOCITY_TIME: f32 = 0.025;
/// Seconds over which acceleration is averaged.
const ACCELERATION_TIME: f32 = 0.04;
/// Seconds in which the stand-in for a subject that has gone comes to rest.
const COAST_TIME: f32 = 0.1;
/// The fraction of its radius with which a stand-in meets walls, so that it can slide past one
/// that the subject was touching.
const STAND_IN_RADIUS: f32 = 0.9;
/// Room for this many subjects is made at the start, so that frames needn't allocate.
const USUAL_SUBJECTS: usize = 4;

/// One stay of a subject in the frames. If it leaves and comes back it has a new key, so that the
/// camera that filmed its stand-in can blend to a new one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct SubjectKey(u64);

/// The last frame's horizon and this one's.
#[derive(Clone, Copy)]
pub(super) struct HorizonChange {
    pub before: Horizon,
    pub now: Horizon,
}

/// A teleport that the game has told of.
#[derive(Clone, Copy, Debug)]
struct Announced {
    id: u64,
    /// How it turns everything, if the game said.
    rotation: Option<Quat>,
}

/// A subject that some camera films.
#[derive(Clone, Debug)]
pub(crate) struct Tracked {
    key: SubjectKey,
    pub subject: Subject,
    pub motion: Motion,
    /// The game no longer gives it, and `subject` is a stand-in.
    missing: bool,
    /// It has just come back, somewhere else.
    pub respawned: bool,
    /// This frame's teleport.
    pub warp: Option<Warp>,
    /// That teleport's whole rotation, if the game gave one. `warp` has only as much of it as keeps
    /// the horizon level.
    pub portal: Option<Quat>,
    /// This frame's movement, platform included and teleport left out.
    pub moved: Vec3,
    /// That over the frame's time, or the velocity that the game gave. It isn't filtered.
    pub drawn_velocity: Vec3,
    velocity: Spring<Vec3>,
    acceleration: Spring<Vec3>,
    /// If the last frame's move was taken for a teleport, its velocity had it not been one.
    jump_velocity: Option<Vec3>,
    landing: Landing,
    /// The landing's lift in the last frame.
    lift_before: f32,
}

/// The subjects that are filmed.
#[derive(Clone, Debug)]
pub(crate) struct Subjects {
    tracked: Vec<Tracked>,
    /// The teleports that the game has told of since the last frame.
    warps_announced: Vec<Announced>,
    /// Those that it told of just before this one.
    warped: Vec<Announced>,
    next_key: u64,
}

impl Default for Subjects {
    fn default() -> Self {
        Self {
            tracked: Vec::with_capacity(USUAL_SUBJECTS),
            warps_announced: Vec::with_capacity(USUAL_SUBJECTS),
            warped: Vec::with_capacity(USUAL_SUBJECTS),
            next_key: 1,
        }
    }
}

impl Subjects {
    pub(crate) fn get(&self, key: SubjectKey) -> Option<&Tracked> {
        self.tracked.iter().find(|tracked| tracked.key == key)
    }

    /// Like [`get`](Self::get), but not the stand-in for a game that has given no subject yet.
    pub(crate) fn get_somebody(&self, key: SubjectKey) -> Option<&Tracked> {
        self.get(key).filter(|tracked| tracked.subject.id != NOBODY)
    }

    /// The latest stay of the subject with this id.
    pub(super) fn latest(&self, id: u64) -> Option<&Tracked> {
        self.tracked.iter().rfind(|known| known.subject.id == id)
    }

    pub(crate) fn is_tracking(&self, id: u64) -> bool {
        self.tracked.iter().any(|tracked| tracked.subject.id == id)
    }

    /// Says that the subject will have been teleported in the next frame.
    pub(crate) fn announce_warp(&mut self, id: u64, rotation: Option<Quat>) {
        match self.warps_announced.iter_mut().find(|known| known.id == id) {
            Some(earlier) => {
                let both = rotation.zip(earlier.rotation).map(|(new, old)| new * old);
                earlier.rotation = both.or(rotation).or(earlier.rotation);
            }
            None => self.warps_announced.push(Announced { id, rotation }),
        }
    }

    /// Whether the game said that the subject has been teleported in this frame.
    pub(crate) fn was_warped(&self, id: u64) -> bool {
        self.warped.iter().any(|warp| warp.id == id)
    }

    /// The key for a subject as it is `given` in this frame, after [`update`](Self::update).
    pub(crate) fn track(&mut self, id: u64, given: Option<&Subject>) -> SubjectKey {
        let latest = self.latest(id);
        if let Some(latest) = latest {
            let has_come_back = latest.missing && given.is_some();
            if !has_come_back {
                return latest.key;
            }
        }

        let subject = given
            .copied()
            .unwrap_or_else(|| Subject::new(id, Vec3::ZERO));
        let key = SubjectKey(self.next_key);
        let mut tracked = Tracked::new(key, subject);
        tracked.missing = given.is_none();
        tracked.respawned = latest.is_some_and(|stand_in| {
            let distance = stand_in.subject.feet.distance(subject.feet);
            self.was_warped(id) || Motion::is_teleport(distance, 0.0)
        });
        self.tracked.push(tracked);
        self.next_key += 1;
        key
    }

    pub(super) fn update(&mut self, frame: &Frame, world: &dyn World, horizons: HorizonChange) {
        self.warped.clear();
        self.warped.append(&mut self.warps_announced);
        for tracked in &mut self.tracked {
            let id = tracked.subject.id;
            tracked.warp = None;
            tracked.portal = None;
            tracked.respawned = false;
            match frame.subject(id) {
                Some(subject) if !tracked.missing => {
                    let announced = self.warped.iter().find(|warp| warp.id == id);
                    tracked.portal = announced.and_then(|warp| warp.rotation);
                    tracked.follow(subject, frame.dt, horizons, announced.is_some());
                }
                _ => tracked.coast(world, frame.dt, horizons.now.up()),
            }
            tracked.soften_landing(world, frame.dt, horizons.now.up());
        }
    }

    /// Forgets those that aren't in use.
    pub(super) fn retain(&mut self, in_use: impl Fn(SubjectKey) -> bool) {
        self.tracked.retain(|tracked| in_use(tracked.key));
    }

    pub(super) fn shift_origin(&mut self, offset: Vec3) {
        for tracked in &mut self.tracked {
            shift_subject(&mut tracked.subject, offset);
        }
    }
}

impl Tracked {
    fn new(key: SubjectKey, subject: Subject) -> Self {
        let mut motion = Motion::default();
        motion.velocity = own_velocity(&subject).unwrap_or(Vec3::ZERO);
        Self {
            key,
            subject,
            motion,
            missing: false,
            respawned: false,
            warp: None,
            portal: None,
            moved: Vec3::ZERO,
            drawn_velocity: subject.velocity.unwrap_or(subject.platform_velocity),
            velocity: Spring::new(motion.velocity),
            acceleration: Spring::default(),
            jump_velocity: None,
            landing: Landing::default(),
            lift_before: 0.0,
        }
    }

    /// The subject and its motion as cameras are given them: with the end of a long fall rounded off.
    #[inline]
    pub(crate) fn as_filmed(&self, up: Vec3) -> (Subject, Motion) {
        let mut subject = self.subject;
        let mut motion = self.motion;
        let lift = self.landing.lift();
        if lift != 0.0 || self.lift_before != 0.0 {
            shift_subject(&mut subject, up * lift);
            motion.step += up * (lift - self.lift_before);
        }
        (subject, motion)
    }

    fn soften_landing(&mut self, world: &dyn World, dt: f32, up: Vec3) {
        if self.jumped() {
            self.landing = Landing::default();
        }
        self.lift_before = self.landing.lift();
        let ground = Ground {
            world,
            subject: &self.subject,
            up,
        };
        self.landing.update(&ground, -self.motion.step.dot(up), dt);
    }

    /// Whether its cameras jump in this frame, whatever else happens.
    pub(crate) fn jumped(&self) -> bool {
        self.warp.is_some() || self.respawned
    }

    fn follow(&mut self, subject: &Subject, dt: f32, horizons: HorizonChange, warped: bool) {
        let carried = subject.platform_velocity * dt;
        self.moved = subject.feet - self.subject.feet;
        let step = self.moved - carried;
        let last_jump = self.jump_velocity.take();
        if !warped && let Some(velocity) = self.speed_that_explains(step, subject, last_jump, dt) {
            self.velocity = Spring::new(velocity);
        }
        if warped || is_unexpected(step, self.velocity.value, dt) {
            if !warped && dt > f32::EPSILON {
                self.jump_velocity = Some(step / dt);
            }
            self.teleport(subject, dt, horizons);
        }
        self.subject = *subject;
        self.motion.step = self.moved - carried;
        if dt > f32::EPSILON {
            self.drawn_velocity = subject.velocity.unwrap_or(self.moved / dt);
            let measured = own_velocity(subject).unwrap_or(self.motion.step / dt);
            self.estimate_motion(measured, VELOCITY_TIME, dt);
        }
    }

    /// The velocity of a subject that is only very fast, if its `step` looks like a teleport going
    /// by the estimate: the one that the game gives, or that of the same jump a frame before.
    fn speed_that_explains(
        &self,
        step: Vec3,
        subject: &Subject,
        last_jump: Option<Vec3>,
        dt: f32,
    ) -> Option<Vec3> {
        if !is_unexpected(step, self.velocity.value, dt) {
            return None;
        }
        let candidates = [own_velocity(subject), last_jump];
        candidates
            .into_iter()
            .flatten()
            .find(|velocity| !is_unexpected(step, *velocity, dt))
    }

    /// Splits the move to `subject` into a teleport and an ordinary step.
    fn teleport(&mut self, subject: &Subject, dt: f32, horizons: HorizonChange) {
        let old_axes = horizons.before.rotation(Angles::default());
        let turn = match self.portal {
            Some(portal) => twist(&horizons.now, portal * old_axes),
            None => {
                let yaw_before = horizons.before.angles_toward(self.subject.facing).yaw;
                wrap_angle(horizons.now.angles_toward(subject.facing).yaw - yaw_before)
            }
        };
        let new_axes = horizons.now.rotation(Angles::new(turn, 0.0));
        let rotation = new_axes * old_axes.conjugate();
        let whole_rotation = self.portal.unwrap_or(rotation);
        self.velocity.transform(|vector| whole_rotation * vector);
        self.acceleration
            .transform(|vector| whole_rotation * vector);
        // It is taken to have gone on as it was going, so the framing doesn't change.
        self.moved = self.velocity.value * dt + subject.platform_velocity * dt;
        self.warp = Some(Warp::new(
            self.subject.feet,
            subject.feet - self.moved,
            rotation,
            turn,
        ));
    }

    /// Brings a stand-in to rest, short of any wall.
    fn coast(&mut self, world: &dyn World, dt: f32, up: Vec3) {
        if !self.missing {
            self.missing = true;
            self.velocity.value += mem::take(&mut self.subject.platform_velocity);
            self.subject.velocity = None;
            self.subject.platform_turn_rate = 0.0;
        }
        self.estimate_motion(Vec3::ZERO, COAST_TIME, dt);

        let ignore = self.subject.ignored_ids();
        let core = self.subject.core(up);
        let goal = core + self.motion.velocity * dt;
        let radius = self.subject.radius * STAND_IN_RADIUS;
        self.moved = Probe::new(world, &ignore).reach(core, goal, radius) - core;
        self.motion.step = self.moved;
        shift_subject(&mut self.subject, self.moved);
    }

    fn estimate_motion(&mut self, velocity: Vec3, time: f32, dt: f32) {
        self.motion.velocity = self.velocity.seek(velocity, time, dt);
        let acceleration = self.velocity.velocity;
        self.motion.acceleration = self
            .acceleration
            .follow(acceleration, ACCELERATION_TIME, dt);
    }
}

/// The yaw of the level rotation that is nearest to `rotation`: its twist about up.
fn twist(horizon: &Horizon, rotation: Quat) -> f32 {
    let local = horizon.rotation(Angles::default()).conjugate() * rotation;
    wrap_angle(2.0 * ops::atan2(local.y, local.w))
}

/// Whether `step` is so far from what `velocity` would give that it is a teleport.
fn is_unexpected(step: Vec3, velocity: Vec3, dt: f32) -> bool {
    Motion::is_teleport(step.distance(velocity * dt), dt)
}

/// The velocity that the game gave, relative to the subject's platform.
fn own_velocity(subject: &Subject) -> Option<Vec3> {
    Some(subject.velocity? - subject.platform_velocity)
}

pub(crate) fn shift_subject(subject: &mut Subject, offset: Vec3) {
    subject.feet += offset;
    subject.head = subject.head.map(|head| head + offset);
    subject.muzzle = subject.muzzle.map(|muzzle| muzzle + offset);
}
