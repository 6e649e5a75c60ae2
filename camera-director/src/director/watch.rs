//! What the director notices of the actors and the eye from frame to frame.

use arrayvec::ArrayVec;
use camera_core::glam::Vec3;
use camera_core::{Motion, RenderCamera, Spring, Subject};

use crate::staging::Staging;
use crate::trail::Trail;

/// Slower than this many of its own heights a second, an actor is standing.
const STANDING_SPEED: f32 = 0.2;
/// Seconds over which velocities are averaged.
const VELOCITY_TIME: f32 = 0.06;
/// An actor leaves the scene at this many times the distance at which it joins, so that one who hovers at the edge
/// arrives only once.
const LEAVING_RATIO: f32 = 2.0;
/// The most actors who are tracked. The list is fixed in size so that a frame allocates nothing.
const MAX_ACTORS: usize = 16;

#[derive(Clone, Copy, Debug)]
struct Actor {
    id: u64,
    feet: Vec3,
    /// Relative to what it stands on.
    velocity: Spring<Vec3>,
}

impl Actor {
    /// Catches up with this frame's subject, and returns whether that was a teleport.
    fn follow(&mut self, latest: &Subject, dt: f32) -> bool {
        let step = latest.feet - self.feet;
        self.feet = latest.feet;
        if Motion::is_teleport(step.length(), dt) {
            return true;
        }
        if dt > f32::EPSILON {
            let velocity = latest.velocity.unwrap_or(step / dt) - latest.platform_velocity;
            self.velocity.seek(velocity, VELOCITY_TIME, dt);
        }
        false
    }
}

/// The eye of the view on screen.
#[derive(Clone, Copy, Debug)]
pub(super) struct Eye {
    pub position: Vec3,
    /// Relative to what the subject stands on.
    pub velocity: Vec3,
}

/// What changed in a frame.
pub(super) struct SceneChanges {
    pub subject_teleported: bool,
    pub someone_arrived: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Watch {
    /// Those who are part of the scene.
    actors: ArrayVec<Actor, MAX_ACTORS>,
    subject_id: Option<u64>,
    pub trail: Trail,
    /// The subject's level velocity, relative to what it stands on.
    pub velocity: Vec3,
    /// Metres that the subject has gone in this shot since it last stood.
    pub travelled: f32,
    /// Seconds that the subject has been standing.
    pub stood_for: f32,
    pub eye: Option<Eye>,
}

impl Watch {
    /// Takes in a frame. Anyone within `reach` metres of the subject is part of the scene.
    pub(super) fn update(
        &mut self,
        staging: &Staging,
        picture: Option<&RenderCamera>,
        reach: f32,
        dt: f32,
    ) -> SceneChanges {
        let subject_teleported = self.follow_actors(staging, reach, dt);
        let someone_arrived = self.admit_newcomers(staging, reach);

        let subject_id = Some(staging.subject.id);
        if self.subject_id != subject_id || subject_teleported {
            self.subject_id = subject_id;
            self.trail = Trail::default();
            self.travelled = 0.0;
            self.stood_for = 0.0;
        }
        self.follow_subject(staging, dt);
        self.eye = picture.map(|view| self.eye_of(view, &staging.subject, dt));

        SceneChanges {
            subject_teleported,
            someone_arrived,
        }
    }

    pub(super) fn shift_origin(&mut self, offset: Vec3) {
        for actor in &mut self.actors {
            actor.feet += offset;
        }
        self.trail.shift(offset);
        if let Some(eye) = &mut self.eye {
            eye.position += offset;
        }
    }

    /// Updates the known actors and forgets those who have left. Returns whether the subject was teleported.
    fn follow_actors(&mut self, staging: &Staging, reach: f32, dt: f32) -> bool {
        let subject = &staging.subject;
        let mut subject_teleported = false;
        self.actors.retain(|actor| {
            let is_this_actor = |someone: &&Subject| someone.id == actor.id && someone.is_valid();
            let Some(latest) = staging.everyone.iter().find(is_this_actor) else {
                return false;
            };
            let teleported = actor.follow(latest, dt);
            if teleported && actor.id == subject.id {
                subject_teleported = true;
            }
            let is_near = latest.feet.distance(subject.feet) <= LEAVING_RATIO * reach;
            let is_target = staging.target.is_some_and(|target| target.id == actor.id);
            is_near || is_target
        });
        subject_teleported
    }

    /// Starts to track those who have joined the scene, and returns whether there were any.
    fn admit_newcomers(&mut self, staging: &Staging, reach: f32) -> bool {
        let mut someone_arrived = false;
        for someone in staging.participants(reach) {
            if self.actor(someone.id).is_none() && !self.actors.is_full() {
                self.actors.push(Actor {
                    id: someone.id,
                    feet: someone.feet,
                    velocity: Spring::default(),
                });
                someone_arrived = true;
            }
        }
        someone_arrived
    }

    fn follow_subject(&mut self, staging: &Staging, dt: f32) {
        let subject = &staging.subject;
        self.trail.shift(subject.platform_velocity * dt);
        self.trail.extend(staging.subject_head(), subject.height);

        let actor = self.actor(subject.id);
        let velocity = actor.map_or(Vec3::ZERO, |actor| actor.velocity.value);
        self.velocity = staging.horizon.level(velocity);

        let speed = self.velocity.length();
        if speed > STANDING_SPEED * subject.height {
            self.travelled += speed * dt;
            self.stood_for = 0.0;
        } else {
            self.travelled = 0.0;
            self.stood_for += dt;
        }
    }

    /// Where its velocity can't be measured, as across a cut, the eye is taken to travel with the subject.
    fn eye_of(&self, view: &RenderCamera, subject: &Subject, dt: f32) -> Eye {
        let position = view.pose.position;
        let velocity = match self.eye {
            Some(last) if !view.cut && dt > f32::EPSILON => {
                (position - last.position) / dt - subject.platform_velocity
            }
            _ => self.velocity,
        };
        Eye { position, velocity }
    }

    fn actor(&self, id: u64) -> Option<&Actor> {
        self.actors.iter().find(|actor| actor.id == id)
    }
}
