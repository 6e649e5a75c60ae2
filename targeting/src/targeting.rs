use std::collections::VecDeque;

use camera_core::glam::{Vec2, Vec3};
use camera_core::{LookInput, Probe, Settings, Surface, World, smoothstep};

use crate::Scoring;
use crate::roster::Roster;
use crate::{Candidate, Lock, Region, Situation};

/// The most candidates whose line of sight is tried in one frame, besides the lock's.
const MOST_TRIES: usize = 3;
/// Seconds before a candidate that was out of sight is tried again.
const RETRY_TIME: f64 = 0.15;
/// The stick has flicked when it passes the second deflection, having been under the first.
const FLICK: [f32; 2] = [0.3, 0.7];

camera_core::settings! {
    struct TargetingSettings {
        /// How far from the character a target can be.
        range: f32 = 25.0, Metres, 0.1..=1e4;
        /// Keeps a lock until it is lost or flicked away from, and not only until another scores better.
        sticky: bool = false;
        /// Another must score better by this share to take the lock.
        hysteresis: f32 = 0.1, Factor, 0.0..=1.0;
        /// A target that has lost the lock can't take it back by itself for this long.
        relock_time: f32 = 0.4, Seconds, 0.0..=10.0;
        /// A lock outlasts the loss of its line of sight by this long.
        grace_time: f32 = 0.6, Seconds, 0.0..=60.0;
        /// Aim assist acts while the lock is this near the screen's centre.
        assist_angle: f32 = 6.0, Degrees, 0.1..=90.0;
        /// The share of the look input that aim assist takes away, right on the target.
        assist_slow_down: f32 = 0.5, Factor, 0.0..=1.0;
        /// How hard aim assist pulls toward the target while the stick is in use, as a share of full stick.
        assist_pull: f32 = 0.15, Factor, 0.0..=1.0;
    }
}

/// Something that happened in one frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TargetEvent {
    /// This candidate came into the volume.
    Entered(u64),
    /// It left the volume, or the game's list.
    Exited(u64),
    /// It took the lock.
    Locked(u64),
    /// It lost the lock.
    Released(u64),
}

/// One character's choice of target. It is off until activated.
#[derive(Clone, Debug)]
pub struct Targeting {
    settings: Settings,
    /// The volume's shape.
    pub region: Region,
    /// Which candidate is best.
    pub scoring: Scoring,
    active: bool,
    time: f64,
    roster: Roster,
    lock: Option<Lock>,
    /// The player flicked to the lock, so scores don't move it.
    chosen: bool,
    last_seen: f64,
    /// Who lost the lock lately, and until when that bars them. It outlasts their leaving the volume.
    released: VecDeque<(u64, f64)>,
    stick_was_out: bool,
    /// The lock's bearing from the screen's centre, in radians right and up.
    bearing: Option<Vec2>,
    events: Vec<TargetEvent>,
}

impl Default for Targeting {
    fn default() -> Self {
        let (
            region,
            scoring,
            active,
            time,
            roster,
            lock,
            chosen,
            last_seen,
            stick_was_out,
            bearing,
            events,
        ) = Default::default();
        let (settings, released) = (
            Settings::new(TargetingSettings::default()),
            VecDeque::with_capacity(32),
        );
        Self {
            settings,
            region,
            scoring,
            active,
            time,
            roster,
            lock,
            chosen,
            last_seen,
            released,
            stick_was_out,
            bearing,
            events,
        }
    }
}

impl Targeting {
    /// `range`, `sticky`, `hysteresis`, `relock_time`, `grace_time`, `assist_angle`, `assist_slow_down` and `assist_pull`.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Those settings, to change.
    pub fn settings_mut(&mut self) -> &mut Settings {
        &mut self.settings
    }
    /// Switches it on. The next update fills the list.
    pub fn activate(&mut self) {
        self.active = true;
    }

    /// Switches it off, and clears the list and the lock at once. [`events`](Self::events) then tells of that.
    pub fn deactivate(&mut self) {
        self.events.clear();
        self.move_lock(None, 0.0);
        self.roster.drop_absent(&mut self.events);
        self.released.clear();
        (self.active, self.bearing) = (false, None);
    }

    /// Whether it is on.
    pub fn is_active(&self) -> bool {
        self.active
    }

    /// The lock, if there is one.
    pub fn lock(&self) -> Option<Lock> {
        self.lock
    }

    /// The ids of those in the volume, in the order that they entered.
    pub fn candidates(&self) -> impl Iterator<Item = u64> {
        self.roster.members.iter().map(|member| member.id)
    }

    /// What happened in the last update, in order.
    pub fn events(&self) -> &[TargetEvent] {
        &self.events
    }

    /// Aim assist: the look input, slowed near the lock and pulled toward it. It never turns an untouched stick, and
    /// leaves the mouse alone.
    pub fn assist(&self, mut look: LookInput) -> LookInput {
        let settings: TargetingSettings = self.settings.read();
        if let Some(bearing) = self
            .bearing
            .map(|bearing| bearing / settings.assist_angle.to_radians())
        {
            let (near, used) = (
                smoothstep(1.0, 0.3, bearing.length()),
                smoothstep(0.2, 0.4, (look.stick + look.filtered_stick).length()),
            );
            let speed = 1.0 - settings.assist_slow_down * near;
            look.stick *= speed;
            look.filtered_stick = look.filtered_stick * speed
                + (bearing / 0.3).clamp_length_max(1.0) * (settings.assist_pull * near * used);
        }
        look
    }

    /// Runs one frame. Only solid surfaces block a line of sight. A frame with bad numbers changes nothing.
    pub fn update(&mut self, now: &Situation, world: &dyn World) {
        self.events.clear();
        if !self.active || !now.is_valid() {
            return;
        }
        let settings: TargetingSettings = self.settings.read();
        self.time += f64::from(now.dt);
        self.released.retain(|(_, until)| *until > self.time);
        self.roster
            .update(now, self.region, settings.range, &mut self.events);

        let held = self.lock.and_then(|lock| {
            let candidate = &now.candidates[self.roster.find(lock.id)?.candidate];
            self.rank(now, candidate)?;
            let point = candidate
                .lock_points()
                .min_by_key(|(index, _)| *index != lock.point)?;
            Some((candidate, lock_on(now, world, candidate, point)))
        });
        if held.is_some_and(|(_, lock)| lock.in_sight) {
            self.last_seen = self.time;
        }
        let held = held.filter(|_| self.time - self.last_seen <= f64::from(settings.grace_time));
        self.move_lock(held.map(|(_, lock)| lock), settings.relock_time);

        let deflection = now.stick.length();
        let flicked = !self.stick_was_out && deflection > FLICK[1];
        self.stick_was_out = deflection > FLICK[usize::from(!self.stick_was_out)];
        if let Some(next) = held
            .filter(|_| flicked)
            .and_then(|(_, lock)| self.next_toward(now, world, &lock))
        {
            self.move_lock(Some(next), settings.relock_time);
            self.chosen = true;
        } else if held.is_none() || !(settings.sticky || self.chosen) {
            let to_beat = held.and_then(|(candidate, _)| self.rank(now, candidate));
            let to_beat = to_beat
                .map(|(priority, score)| (priority, score - settings.hysteresis * score.abs()));
            if let Some(better) = self.challenger(now, world, to_beat) {
                self.move_lock(Some(better), settings.relock_time);
            }
        }
        let local = self
            .lock
            .filter(|lock| lock.in_sight)
            .map(|lock| now.view.pose.to_local(lock.to));
        self.bearing = local.map(|local| local.truncate().map(|across| across.atan2(-local.z)));
    }

    /// Lower is better.
    fn rank(&self, now: &Situation, candidate: &Candidate) -> Option<(i64, f32)> {
        let least = |score: &dyn Fn(Vec3) -> f32| {
            candidate
                .lock_points()
                .map(|(_, point)| score(point))
                .fold(f32::INFINITY, f32::min)
        };
        let score = match &self.scoring {
            Scoring::Nearest => least(&|point| point.distance(now.character)),
            Scoring::Centred => least(&|point| now.off_centre(point)),
            Scoring::Weighted(metres) => {
                least(&|point| point.distance(now.character) + metres * now.off_centre(point))
            }
            Scoring::Custom(score) => score.0(candidate, now),
        };
        score
            .is_finite()
            .then_some((-i64::from(candidate.priority), score))
    }

    /// The best candidate that is in sight and ranks better than `to_beat`.
    fn challenger(
        &mut self,
        now: &Situation,
        world: &dyn World,
        to_beat: Option<(i64, f32)>,
    ) -> Option<Lock> {
        for _ in 0..MOST_TRIES {
            let open = self.roster.members.iter().filter(|member| {
                member.barred_until <= self.time
                    && self.lock.is_none_or(|lock| lock.id != member.id)
            });
            let ranked = open.filter_map(|member| {
                Some((
                    self.rank(now, &now.candidates[member.candidate])?,
                    &now.candidates[member.candidate],
                ))
            });
            let eligible = ranked.filter(|(rank, candidate)| {
                to_beat.is_none_or(|to_beat| *rank < to_beat)
                    && self.released.iter().all(|(id, _)| *id != candidate.id)
            });
            let (_, best) =
                eligible.reduce(|best, other| if other.0 < best.0 { other } else { best })?;
            let central = best
                .lock_points()
                .min_by(|a, b| now.off_centre(a.1).total_cmp(&now.off_centre(b.1)))?;
            let mut tries = [central].into_iter().chain(
                best.lock_points()
                    .filter(|point| point.0 != central.0)
                    .take(MOST_TRIES),
            );
            if let Some(lock) = tries.find_map(|point| {
                Some(lock_on(now, world, best, point)).filter(|lock| lock.in_sight)
            }) {
                return Some(lock);
            }
            self.roster.find(best.id)?.barred_until = self.time + RETRY_TIME;
        }
        // Out of tries. Those already found hidden must wait their turn, or a crowd behind a wall would starve the rest.
        for member in self
            .roster
            .members
            .iter_mut()
            .filter(|member| member.barred_until > self.time)
        {
            member.barred_until = self.time + RETRY_TIME.max(2.0 * f64::from(now.dt));
        }
        None
    }

    /// The nearest lock point on screen in the stick's direction that is in sight, on this target or another.
    fn next_toward(&self, now: &Situation, world: &dyn World, lock: &Lock) -> Option<Lock> {
        let on_screen =
            |point| Some(now.view.world_to_screen(point)? * Vec2::new(now.view.lens.aspect, 1.0));
        let (from, way, mut beyond) = (on_screen(lock.to)?, now.stick.try_normalize()?, 0.0);
        for _ in 0..MOST_TRIES {
            let candidates = self
                .roster
                .members
                .iter()
                .map(|member| &now.candidates[member.candidate]);
            let points = candidates
                .filter(|candidate| self.rank(now, candidate).is_some())
                .flat_map(|candidate| candidate.lock_points().map(move |point| (candidate, point)));
            let ahead = points.filter_map(|(candidate, point)| {
                let step = on_screen(point.1)? - from;
                let cost = step.dot(way) + 2.0 * step.perp_dot(way).abs();
                (step.dot(way) > 0.5 * step.length() && cost > beyond)
                    .then_some((cost, candidate, point))
            });
            let (cost, candidate, point) = ahead.min_by(|a, b| a.0.total_cmp(&b.0))?;
            if let next @ Lock { in_sight: true, .. } = lock_on(now, world, candidate, point) {
                return Some(next);
            }
            beyond = cost;
        }
        None
    }

    fn move_lock(&mut self, next: Option<Lock>, relock_time: f32) {
        let [old, new] =
            [std::mem::replace(&mut self.lock, next), next].map(|lock| lock.map(|lock| lock.id));
        if old != new {
            self.released
                .extend(old.map(|id| (id, self.time + f64::from(relock_time))));
            self.events.extend(
                old.map(TargetEvent::Released)
                    .into_iter()
                    .chain(new.map(TargetEvent::Locked)),
            );
            (self.chosen, self.last_seen) = (false, self.time);
        }
    }
}

fn lock_on(
    now: &Situation,
    world: &dyn World,
    candidate: &Candidate,
    (point, to): (usize, Vec3),
) -> Lock {
    let in_sight = Probe::new(
        world,
        &[candidate.id, now.character_id.unwrap_or(candidate.id)],
    )
    .meeting(&[Surface::Solid])
    .is_clear(now.character, to, 0.0);
    let velocity = if candidate.velocity.length().is_finite() {
        candidate.velocity
    } else {
        Vec3::ZERO
    };
    Lock {
        id: candidate.id,
        point,
        from: now.character,
        to,
        velocity,
        in_sight,
    }
}
