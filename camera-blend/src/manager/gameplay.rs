use camera_core::glam::{Vec2, Vec3};
use camera_core::{Angles, Hit, Probe, Ray, RenderCamera, Surface, Sweep, World};

use super::Manager;
use crate::subjects::NOBODY;

/// Radians that the stick must turn for a heading that was held through a cut to be let go.
const STICK_MOVED: f32 = 0.35;
/// The deflection under which the move stick counts as let go.
const STICK_RELEASED: f32 = 0.2;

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

/// Remembers the move stick, to hold its meaning across a cut.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct MoveStick {
    last: Vec2,
    /// The stick as it was at a cut, and the yaw that it is still measured from.
    held: Option<(Vec2, f32)>,
}

impl MoveStick {
    /// The view has cut away from `yaw`, in a frame where a teleport turned the subject by `warped`.
    pub(super) fn cut(&mut self, yaw: f32, warped: f32) {
        if self.last.length() > STICK_RELEASED {
            let (stick, yaw) = self.held.unwrap_or((self.last, yaw));
            self.held = Some((stick, yaw + warped));
        }
    }

    /// A player who turns the view has taken in the new one.
    pub(super) fn let_go(&mut self) {
        self.held = None;
    }
}

/// What gameplay reads back.
impl Manager {
    /// The view for movement, aiming, targeting and audio: blended, but with no shake, guard or mask.
    pub fn gameplay_view(&self) -> &RenderCamera {
        &self.out.gameplay
    }

    /// The yaw and pitch of the gameplay view, apart from recoil, so that setting what was read changes nothing.
    pub fn angles(&self) -> Angles {
        self.out.angles
    }

    /// The level direction in the world for a move stick whose +X is right and +Y is ahead. It is as long as the
    /// stick's deflection, and at most 1.
    ///
    /// After a cut it stays as it was until the stick is moved or let go, or the player turns the view.
    pub fn move_direction(&mut self, stick: impl Into<Vec2>) -> Vec3 {
        let stick = Some(stick.into())
            .filter(|stick| stick.length().is_finite())
            .unwrap_or_default()
            .clamp_length_max(1.0);
        let unmoved = |at_cut: Vec2| {
            stick.length() > STICK_RELEASED && at_cut.angle_to(stick).abs() < STICK_MOVED
        };
        self.move_stick = MoveStick {
            last: stick,
            held: self.move_stick.held.filter(|(at_cut, _)| unmoved(*at_cut)),
        };
        let yaw = self
            .move_stick
            .held
            .map_or(self.angles().yaw, |(_, yaw)| yaw);
        self.horizon
            .unwrap_or_default()
            .rotation(Angles::new(yaw, 0.0))
            * Vec3::new(stick.x, 0.0, -stick.y)
    }

    /// What the gameplay view has under a reticle, which is `[0.0, 0.0]` at the screen's centre and 1 at its edges.
    pub fn aim(&self, world: &dyn World, reticle: impl Into<Vec2>) -> Aim {
        /// A hit this near the point, in metres, is the thing that is aimed at and not something before it.
        const SAME_SURFACE: f32 = 0.05;
        let (view, subject, up) = (
            &self.out.gameplay,
            self.out.subject,
            self.horizon.unwrap_or_default().up(),
        );
        let sight = view.screen_to_ray(
            Some(reticle.into())
                .filter(|at| at.length().is_finite())
                .unwrap_or_default(),
        );
        let core = subject.map_or(sight.origin, |subject| subject.core(up));
        let ray = Ray {
            origin: sight.at(sight.distance_abreast(core).max(0.0)),
            direction: sight.direction,
        };

        let ignore = [subject.map_or(NOBODY, |subject| subject.id)];
        let probe = Probe::new(world, &ignore).meeting(&[Surface::Solid, Surface::SeeThrough]);
        let hit = probe.sweep(&Sweep::new(ray.origin, ray.direction, view.lens.far, 0.0));
        let point = ray.at(hit.map_or(view.lens.far, |hit| hit.distance));
        let muzzle = subject.and_then(|subject| subject.muzzle).unwrap_or(core);
        let shot = Sweep::between(muzzle, point, 0.0);
        let blocked = probe
            .sweep(&shot)
            .filter(|first| first.distance < shot.distance - SAME_SURFACE);
        Aim {
            ray,
            hit,
            point,
            muzzle,
            blocked,
        }
    }
}
