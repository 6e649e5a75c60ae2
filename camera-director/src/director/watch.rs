//! What the director notices of the actors.

use arrayvec::ArrayVec;
use camera_core::glam::Vec3;
use camera_core::{Motion, Probe, RenderCamera, Spring, Subject, Surface};

use crate::Staging;
use crate::sight::in_frame;
use crate::trail::Trail;

/// Slower than this many of its own heights a second, an actor is standing.
const STANDING: f32 = 0.2;

/// Seconds over which velocities are averaged.
const VELOCITY_TIME: f32 = 0.06;

#[derive(Clone, Copy, Debug)]
struct Actor {
    id: u64,
    feet: Vec3,
    velocity: Spring<Vec3>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Watch {
    /// Those who are part of the scene.
    actors: ArrayVec<Actor, 16>,
    subject: Option<u64>,
    pub trail: Trail,
    pub velocity: Vec3,
    /// Metres that the subject has gone in this shot since it last stood.
    pub travelled: f32,
    pub stood_for: f32,
    /// Where the eye was, and how fast it moves.
    eye: Option<(Vec3, Vec3)>,
    /// For each pair of ids, lower first, the side of their line that they were last shown from. The latest is last.
    sides: ArrayVec<([u64; 2], f32), 16>,
}

/// What changed in a frame.
pub(super) struct News {
    pub teleported: bool,
    pub newcomer: bool,
}

/// The subject's and the target's ids in order, and -1 if that reverses their line.
fn pair_of(staging: &Staging) -> Option<([u64; 2], f32)> {
    let (a, b) = (staging.subject.id, staging.target?.id);
    Some(if a < b { ([a, b], 1.0) } else { ([b, a], -1.0) })
}

impl Watch {
    pub(super) fn update(
        &mut self,
        staging: &Staging,
        picture: Option<&RenderCamera>,
        reach: f32,
        dt: f32,
    ) -> News {
        let subject = &staging.subject;
        let mut news = News {
            teleported: false,
            newcomer: false,
        };
        self.actors.retain(|actor| {
            let Some(now) = staging
                .everyone
                .iter()
                .find(|now| now.id == actor.id && now.is_valid())
            else {
                return false;
            };
            let step = now.feet - actor.feet;
            if Motion::is_teleport(step.length(), dt) {
                news.teleported |= now.id == subject.id;
            } else if dt > f32::EPSILON {
                actor.velocity.seek(
                    now.velocity.unwrap_or(step / dt) - now.platform_velocity,
                    VELOCITY_TIME,
                    dt,
                );
            }
            actor.feet = now.feet;
            // Twice the reach, so that someone who hovers at its edge arrives only once.
            now.feet.distance(subject.feet) <= 2.0 * reach
                || staging.target.is_some_and(|target| target.id == now.id)
        });
        for Subject { id, feet, .. } in [subject]
            .into_iter()
            .chain(&staging.target)
            .chain(staging.company(reach))
        {
            if self.actors.iter().all(|known| known.id != *id) {
                news.newcomer |= self
                    .actors
                    .try_push(Actor {
                        id: *id,
                        feet: *feet,
                        velocity: Spring::default(),
                    })
                    .is_ok();
            }
        }
        if self.subject.replace(subject.id) != Some(subject.id) || news.teleported {
            (self.trail, self.travelled, self.stood_for) = Default::default();
        }
        self.trail.shift(subject.platform_velocity * dt);
        self.trail.extend(staging.head_of(subject), subject.height);
        let tracked = self.actors.iter().find(|actor| actor.id == subject.id);
        self.velocity = staging
            .horizon
            .level(tracked.map_or(Vec3::ZERO, |actor| actor.velocity.value));
        (self.travelled, self.stood_for) = if self.velocity.length() > STANDING * subject.height {
            (self.travelled + self.velocity.length() * dt, 0.0)
        } else {
            (0.0, self.stood_for + dt)
        };
        self.eye = picture.map(|view| {
            let last = self.eye.filter(|_| !view.cut && dt > f32::EPSILON);
            let eye = view.pose.position;
            (
                eye,
                last.map_or(self.velocity, |(last, _)| {
                    (eye - last) / dt - subject.platform_velocity
                }),
            )
        });
        self.note_side(staging, picture);
        news
    }

    /// The side of the line of action that the audience knows these two from. A shot of others since doesn't change it.
    pub(super) fn side(&self, staging: &Staging, picture: Option<&RenderCamera>) -> Option<f32> {
        let known = pair_of(staging).and_then(|(pair, sign)| {
            Some(sign * self.sides.iter().find(|(known, _)| *known == pair)?.1)
        });
        picture.map(|view| known.unwrap_or(staging.side_of(view.pose.position)))
    }

    fn note_side(&mut self, staging: &Staging, picture: Option<&RenderCamera>) {
        let showing = picture.filter(|view| in_frame(view, staging.head_of(&staging.subject), 1.0));
        if let Some(((pair, sign), view)) = pair_of(staging).zip(showing) {
            self.sides.retain(|(known, _)| *known != pair);
            if self.sides.is_full() {
                self.sides.remove(0);
            }
            self.sides
                .push((pair, sign * staging.side_of(view.pose.position)));
        }
    }

    /// The lines of sight over the next `seconds`, as the subject and the eye go on as they are, and a radius that
    /// fills the gaps between them. Together they are the volume that must stay clear.
    pub(super) fn swept_volume(
        &self,
        staging: &Staging,
        probe: &Probe,
        seconds: f32,
    ) -> Option<([[Vec3; 2]; 4], f32)> {
        let ((eye, eye_velocity), head) = (
            self.eye.filter(|_| self.stood_for == 0.0)?,
            staging.head_of(&staging.subject),
        );
        let body = 0.6 * staging.subject.radius;
        let way =
            probe
                .meeting(&[Surface::Solid])
                .reach(head, head + self.velocity * seconds, body)
                - head;
        let time = way.length() / self.velocity.length().max(f32::EPSILON);
        let lines = [0.25, 0.5, 0.75, 1.0].map(|t| [eye + eye_velocity * time * t, head + way * t]);
        Some((lines, (way.length() / 8.0).min(0.6 * body)))
    }

    pub(super) fn shift_origin(&mut self, offset: Vec3) {
        self.actors
            .iter_mut()
            .for_each(|actor| actor.feet += offset);
        self.trail.shift(offset);
        self.eye = self.eye.map(|(eye, velocity)| (eye + offset, velocity));
    }
}
