//! What movement and weapons read back.

use camera_core::glam::{Vec2, Vec3};
use camera_core::{Angles, Hit, Probe, Ray, RenderCamera, Surface, Sweep, World};

use super::Manager;
use crate::input::DrawnWorld;

/// A hit this near the point, in metres, is the thing that is aimed at and not something before it.
const SAME_SURFACE: f32 = 0.05;

/// What lies under the reticle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Aim {
    /// The line of sight. It starts level with the subject, so nothing behind the subject's back is hit.
    pub ray: Ray,
    /// The first thing on it, within the lens's far plane. Characters and foliage count; camera blockers don't.
    pub hit: Option<Hit>,
    /// Where that is, or else the end of the ray. Shoot from `muzzle` at this.
    pub point: Vec3,
    /// The subject's muzzle, or else its chest.
    pub muzzle: Vec3,
    /// What a shot from the muzzle would hit before it got to the point.
    pub blocked: Option<Hit>,
}

/// What gameplay reads back.
impl Manager {
    /// The view for movement, aiming, targeting and audio: blended, but with no shake, guard or mask.
    pub fn gameplay_view(&self) -> &RenderCamera {
        &self.blend.view
    }

    /// The yaw and pitch of the gameplay view, apart from recoil, so that setting what was read changes nothing.
    pub fn angles(&self) -> Angles {
        self.blend.angles
    }

    /// The level direction in the world for a move stick whose +X is right and +Y is ahead. It is as long as the
    /// stick's deflection, and at most 1.
    ///
    /// Through a cut, or a blend to or from a camera that the player doesn't steer, it stays as it
    /// was until the stick is moved or let go, or the player turns the view.
    pub fn move_direction(&mut self, stick: impl Into<Vec2>) -> Vec3 {
        let stick = finite_or_zero(stick.into()).clamp_length_max(1.0);
        let yaw = self.blend.move_stick.yaw_for(stick, self.blend.angles.yaw);
        let horizon = self.input.horizon.unwrap_or_default();
        horizon.rotation(Angles::new(yaw, 0.0)) * Vec3::new(stick.x, 0.0, -stick.y)
    }

    /// What the gameplay view has under a reticle, which is `[0.0, 0.0]` at the screen's centre and 1 at its edges.
    pub fn aim(&self, world: &dyn World, reticle: impl Into<Vec2>) -> Aim {
        let view = self.gameplay_view();
        let subject = self.output.subject;
        let up = self.input.horizon.unwrap_or_default().up();
        let world = DrawnWorld {
            world,
            lead: self.input.platform_lead,
        };
        let ignored = subject.map(|subject| subject.ignored_ids());
        let probe = Probe::new(world.get(), ignored.as_deref().unwrap_or_default())
            .meeting(&[Surface::Solid, Surface::SeeThrough]);

        let sight = view.screen_to_ray(finite_or_zero(reticle.into()));
        let core = subject.map_or(sight.origin, |subject| subject.core(up));
        let ray = Ray {
            origin: sight.at(sight.distance_abreast(core).max(0.0)),
            direction: sight.direction,
        };
        let hit = probe.sweep(&Sweep::new(ray.origin, ray.direction, view.lens.far, 0.0));
        let point = ray.at(hit.map_or(view.lens.far, |hit| hit.distance));

        let muzzle = subject.and_then(|subject| subject.muzzle).unwrap_or(core);
        let line_of_fire = Sweep::between(muzzle, point, 0.0);
        let blocked = probe
            .sweep(&line_of_fire)
            .filter(|first| first.distance < line_of_fire.distance - SAME_SURFACE);
        Aim {
            ray,
            hit,
            point,
            muzzle,
            blocked,
        }
    }
}

fn finite_or_zero(vector: Vec2) -> Vec2 {
    if vector.length().is_finite() {
        vector
    } else {
        Vec2::ZERO
    }
}
