//! A blend in the subject's own space, which keeps the subject in the picture.
//!
//! Each shot has the subject at some point `p` of its view's space. The view turns as in any blend,
//! `p` is mixed, and the eye goes wherever that puts it:
//!
//! ```text
//! eye = subject - rotation * lerp(p_from, p_to)
//! ```
//!
//! So the eye's bearing and elevation swing with the view. A frustum is convex, so a subject that
//! is on screen at both ends is on screen throughout, and no nearer than in the nearer shot.
//! Nothing is measured as an angle from the subject, so passing overhead is nothing special.

use camera_core::glam::{Quat, Vec3};
use camera_core::{RenderCamera, Shot, Subject, ops};

use super::transition::Scene;

/// If the logarithms of two distances differ by less than this, they are mixed in a straight line.
const SAME_DISTANCE: f32 = 1e-2;

#[derive(Clone, Copy, Debug)]
pub(super) struct AroundSubject {
    /// Metres from the subject's feet to the point that is held. It is kept, so that a crouch is no
    /// jump.
    height: f32,
    /// The logarithm of the ratio of the last distance to the first.
    log_ratio: f32,
}

impl AroundSubject {
    /// `None` unless both shots have the subject on screen.
    pub(super) fn new(scene: &Scene, subject: &Subject) -> Option<Self> {
        let point = subject.core(scene.horizon.up());
        let shows_subject = |shot: &Shot| {
            let frustum = RenderCamera::new(shot.pose, shot.lens).frustum();
            frustum.touches_sphere(point, subject.height / 2.0)
        };
        if !shows_subject(scene.shots.from) || !shows_subject(scene.shots.to) {
            return None;
        }
        // An eye in the subject's head would take for ever to leave it at an even ratio.
        let distances = scene
            .shots
            .map(|shot| shot.pose.position.distance(point).max(subject.height));
        Some(Self {
            height: point.distance(subject.feet),
            log_ratio: ops::ln(distances.to / distances.from),
        })
    }

    /// The eye for a view that has been turned to `rotation`.
    pub(super) fn eye(&self, scene: &Scene, rotation: Quat, weight: f32) -> Vec3 {
        let point = scene.feet + scene.horizon.up() * self.height;
        let in_view = scene.shots.map(|shot| shot.pose.to_local(point));
        point - rotation * in_view.from.lerp(in_view.to, self.even_zoom(weight))
    }

    /// The fraction of the way at which the distance has changed by `weight` of its logarithm, so
    /// that the subject grows at an even rate. With the ratio r, d₀ rʷ = d₀ + f (r - 1) d₀.
    fn even_zoom(&self, weight: f32) -> f32 {
        if self.log_ratio.abs() < SAME_DISTANCE {
            return weight;
        }
        ops::exp_m1(self.log_ratio * weight) / ops::exp_m1(self.log_ratio)
    }
}
