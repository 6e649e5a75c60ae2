use std::collections::VecDeque;

use camera_core::glam::Vec2;
use camera_core::{LookInput, Settings, World};

use crate::flick::{self, FlickDetector};
use crate::roster::Roster;
use crate::scoring::Rank;
use crate::settings::TargetingSettings;
use crate::{Candidate, Lock, Region, Scoring, Situation, TargetEvent, assist, sight};

/// The most challengers whose line of sight is tried in one frame, so that the rays don't grow with the crowd.
const MAX_CHALLENGERS: usize = 3;
/// Seconds before a candidate that was out of sight is tried again.
const RETRY_TIME: f64 = 0.15;
/// The fewest frames that such a candidate waits while others are still untried, however long frames are.
const RETRY_FRAMES: f64 = 2.0;
/// Room for the targets that lose the lock within one `relock_time`, so that losing it allocates nothing.
const COOLDOWN_CAPACITY: usize = 32;

/// One character's choice of target. It is off until activated.
#[derive(Clone, Debug)]
pub struct Targeting {
    settings: Settings,
    /// The volume's shape.
    pub region: Region,
    /// Which candidate is best.
    pub scoring: Scoring,
    active: bool,
    /// Seconds for which it has run. The other times here are on this clock.
    time: f64,
    roster: Roster,
    lock: Option<Lock>,
    /// The player flicked to the lock, so scores don't move it.
    chosen_by_player: bool,
    /// When the lock was last in sight.
    last_seen: f64,
    cooldowns: VecDeque<Cooldown>,
    flick: FlickDetector,
    /// The lock's bearing from the screen's centre, in radians right and up, while it is in sight.
    bearing: Option<Vec2>,
    events: Vec<TargetEvent>,
}

/// A target that has lost the lock, and can't take it back by itself yet. That outlasts its leaving the volume.
#[derive(Clone, Copy, Debug)]
struct Cooldown {
    id: u64,
    until: f64,
}

/// Last frame's lock, brought up to date.
#[derive(Clone, Copy)]
struct Held<'a> {
    candidate: &'a Candidate<'a>,
    lock: Lock,
}

impl Default for Targeting {
    fn default() -> Self {
        Self {
            settings: Settings::new(TargetingSettings::default()),
            region: Region::default(),
            scoring: Scoring::default(),
            active: false,
            time: 0.0,
            roster: Roster::default(),
            lock: None,
            chosen_by_player: false,
            last_seen: 0.0,
            cooldowns: VecDeque::with_capacity(COOLDOWN_CAPACITY),
            flick: FlickDetector::default(),
            bearing: None,
            events: Vec::new(),
        }
    }
}

impl Targeting {
    /// `range`, `sticky`, `hysteresis`, `relock_time`, `grace_time`, `mouse_flick`, `assist_angle`, `assist_slow_down` and `assist_pull`.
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
        self.cooldowns.clear();
        self.active = false;
        self.bearing = None;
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
    pub fn assist(&self, look: LookInput) -> LookInput {
        match self.bearing {
            Some(bearing) => assist::apply(look, bearing, &self.settings.read()),
            None => look,
        }
    }

    /// Runs one frame. Only solid surfaces block a line of sight. A frame with bad numbers changes nothing.
    pub fn update(&mut self, situation: &Situation, world: &dyn World) {
        self.events.clear();
        if !self.active || !situation.is_valid() {
            return;
        }
        let settings: TargetingSettings = self.settings.read();
        self.time += f64::from(situation.dt);
        self.cooldowns.retain(|cooldown| cooldown.until > self.time);
        self.roster
            .update(situation, self.region, settings.range, &mut self.events);

        let held = self.refresh_lock(situation, world, settings.grace_time);
        self.move_lock(held.map(|held| held.lock), settings.relock_time);
        self.switch_target(situation, world, held, &settings);

        self.bearing = match self.lock {
            Some(lock) if lock.in_sight => Some(assist::bearing_of(lock.to, &situation.view.pose)),
            _ => None,
        };
    }

    /// The lock as it is in this frame; `None` if its target has left, is ruled out or has been occluded too long.
    fn refresh_lock<'a>(
        &mut self,
        situation: &Situation<'a>,
        world: &dyn World,
        grace_time: f32,
    ) -> Option<Held<'a>> {
        let old = self.lock?;
        let candidate = self.roster.find(old.id)?.candidate(situation);
        self.scoring.rank(situation, candidate)?;
        let same_point = candidate
            .lock_points()
            .find(|point| point.index == old.point);
        let point = same_point.or_else(|| candidate.lock_points().next())?;

        let lock = sight::lock_on(situation, world, candidate, point);
        if lock.in_sight {
            self.last_seen = self.time;
        }
        if self.time - self.last_seen > f64::from(grace_time) {
            return None;
        }
        Some(Held { candidate, lock })
    }

    /// Moves the lock to where the player flicks it, or else to a candidate that ranks better.
    fn switch_target(
        &mut self,
        situation: &Situation,
        world: &dyn World,
        held: Option<Held>,
        settings: &TargetingSettings,
    ) {
        let flick = self.flick.update(situation, settings.mouse_flick);
        let mut to_beat = None;
        if let Some(held) = held {
            if let Some(direction) = flick
                && let Some(next) = flick::next_lock(
                    situation,
                    world,
                    &self.roster,
                    &self.scoring,
                    &held.lock,
                    direction,
                )
            {
                self.move_lock(Some(next), settings.relock_time);
                self.chosen_by_player = true;
                return;
            }
            if settings.sticky || self.chosen_by_player {
                return;
            }
            let rank = self.scoring.rank(situation, held.candidate);
            to_beat = rank.map(|rank| rank.improved_by(settings.hysteresis));
        }
        if let Some(better) = self.lock_on_challenger(situation, world, to_beat) {
            self.move_lock(Some(better), settings.relock_time);
        }
    }

    /// A lock on the best candidate that is in sight and ranks better than `to_beat`.
    fn lock_on_challenger(
        &mut self,
        situation: &Situation,
        world: &dyn World,
        to_beat: Option<Rank>,
    ) -> Option<Lock> {
        for _ in 0..MAX_CHALLENGERS {
            let challenger = self.best_challenger(situation, to_beat)?;
            let central = sight::most_central_point(situation, challenger)?;
            if let Some(lock) = sight::lock_in_sight(situation, world, challenger, central) {
                return Some(lock);
            }
            self.roster.find(challenger.id)?.retry_at = self.time + RETRY_TIME;
        }

        // Out of tries. Those already found occluded must wait their turn, or a crowd behind a wall would starve the rest.
        let wait = RETRY_TIME.max(RETRY_FRAMES * f64::from(situation.dt));
        for member in &mut self.roster.members {
            if member.retry_at > self.time {
                member.retry_at = self.time + wait;
            }
        }
        None
    }

    /// The best of those that may take the lock and rank better than `to_beat`. Of equals, it is the first to have entered.
    fn best_challenger<'a>(
        &self,
        situation: &Situation<'a>,
        mut to_beat: Option<Rank>,
    ) -> Option<&'a Candidate<'a>> {
        let mut best = None;
        for member in &self.roster.members {
            let has_lock = self.lock.is_some_and(|lock| lock.id == member.id);
            if has_lock || member.retry_at > self.time {
                continue;
            }
            let candidate = member.candidate(situation);
            if let Some(rank) = self.scoring.rank(situation, candidate)
                && to_beat.is_none_or(|to_beat| rank < to_beat)
                && !self.is_cooling_down(candidate.id)
            {
                best = Some(candidate);
                to_beat = Some(rank);
            }
        }
        best
    }

    fn is_cooling_down(&self, id: u64) -> bool {
        self.cooldowns.iter().any(|cooldown| cooldown.id == id)
    }

    /// Replaces the lock. If that changes the target, it reports so and starts the old target's cooldown.
    fn move_lock(&mut self, next: Option<Lock>, relock_time: f32) {
        let old_id = self.lock.map(|lock| lock.id);
        let new_id = next.map(|lock| lock.id);
        self.lock = next;
        if old_id == new_id {
            return;
        }
        if let Some(id) = old_id {
            let until = self.time + f64::from(relock_time);
            self.cooldowns.push_back(Cooldown { id, until });
            self.events.push(TargetEvent::Released(id));
        }
        if let Some(id) = new_id {
            self.events.push(TargetEvent::Locked(id));
        }
        self.chosen_by_player = false;
        self.last_seen = self.time;
    }
}
