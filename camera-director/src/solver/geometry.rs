//! The closed forms.
//!
//! The eye is placed by yaw, elevation and distance from the subject's head. With no roll, the head's position on
//! screen then fixes the view's rotation, and does so whatever the distance. That is what makes the rest solvable.

use std::f32::consts::PI;

use camera_core::glam::{Quat, Vec2, Vec3};
use camera_core::{Angles, Horizon, wrap_angle};

use super::{Problem, ray_through};

/// Radians. Any steeper and a yaw would be unsteady.
pub(super) const STEEPEST: f32 = 1.5;

/// Where the eye is, as seen from the subject's head.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Setup {
    pub yaw: f32,
    pub elevation: f32,
    pub distance: f32,
}

impl Setup {
    /// Within the bounds that keep every product of it finite.
    pub(crate) fn new(yaw: f32, elevation: f32, distance: f32) -> Self {
        Self {
            yaw,
            elevation: elevation.clamp(-STEEPEST, STEEPEST),
            distance: distance.clamp(0.01, 1e4),
        }
    }

    pub(crate) fn of(horizon: &Horizon, offset: Vec3) -> Self {
        let angles = horizon.angles_toward(offset);
        Self::new(angles.yaw, angles.pitch, offset.length())
    }

    pub(crate) fn offset(&self, horizon: &Horizon) -> Vec3 {
        horizon.rotation(Angles::new(self.yaw, self.elevation)) * Vec3::NEG_Z * self.distance
    }

    pub(super) fn is_finite(&self) -> bool {
        (self.yaw + self.elevation + self.distance).is_finite()
    }
}

/// The angles that turn `local`, in view space, to point along `world`. Two pitches do: `behind` picks the one for a
/// vector that points back toward the eye.
fn turning(horizon: &Horizon, local: Vec3, world: Vec3, behind: bool) -> Angles {
    let (local, wanted) = (
        local.normalize_or(Vec3::NEG_Z),
        horizon.angles_toward(world),
    );
    let rise = (wanted.pitch.sin() / local.y.hypot(local.z).max(f32::EPSILON))
        .clamp(-1.0, 1.0)
        .asin();
    let pitch = wrap_angle(if behind { PI - rise } else { rise } - local.y.atan2(-local.z))
        .clamp(-STEEPEST, STEEPEST);
    let pitched = Quat::from_rotation_x(pitch) * local;
    Angles::new(wanted.yaw - (-pitched.x).atan2(-pitched.z), pitch)
}

impl Problem<'_> {
    /// The angles that put what lies `toward` the eye's front at the subject's position on screen.
    pub(crate) fn aim(&self, toward: Vec3) -> Angles {
        turning(&self.staging.horizon, self.ray, toward, false)
    }

    pub(super) fn rotation_at(&self, yaw: f32, elevation: f32) -> Quat {
        let horizon = &self.staging.horizon;
        horizon.rotation(self.aim(-Setup::new(yaw, elevation, 1.0).offset(horizon)))
    }

    pub(super) fn distance_for_size(&self, size: f32) -> f32 {
        self.ray.length() * self.staging.subject.height
            / (2.0 * size * self.staging.lens.half_extents(1.0).y)
    }

    /// Metres from the head up to the level that is wanted.
    pub(super) fn rise_to_level(&self) -> Option<f32> {
        let subject = &self.staging.subject;
        Some(
            self.wanted.level_at? * subject.height
                - (self.mark - subject.feet).dot(self.staging.horizon.up()),
        )
    }

    /// The normal, in view space, of the plane in which the target's head should lie.
    fn target_plane(&self) -> Option<Vec3> {
        Some(Vec3::new(
            1.0,
            0.0,
            self.wanted.target_x? * self.staging.lens.half_extents(1.0).x,
        ))
    }

    /// How far to back away in a direction for the target to be where it should across the screen.
    pub(super) fn distance_for_target(&self, yaw: f32, elevation: f32) -> Option<f32> {
        let (plane, ray) = (self.target_plane()?, self.ray.normalize());
        let span = self.rotation_at(yaw, elevation).conjugate() * self.span?;
        let distance = -plane.dot(span) / plane.dot(ray);
        (distance > 0.0 && distance.is_finite() && span.z + distance * ray.z < 0.0)
            .then_some(distance)
    }

    /// The two yaws at which it is there, or that come nearest, from a given distance.
    pub(super) fn yaws_for_target(&self, elevation: f32, distance: f32) -> Option<[f32; 2]> {
        let (horizon, plane, span) = (&self.staging.horizon, self.target_plane()?, self.span?);
        let (normal, up) = (self.rotation_at(0.0, elevation) * plane, horizon.up());
        let needed = -distance * plane.dot(self.ray.normalize()) - normal.dot(up) * span.dot(up);
        let spread = (needed / (horizon.level(normal).length() * horizon.level(span).length()))
            .clamp(-1.0, 1.0)
            .acos();
        let middle = horizon.angles_toward(span).yaw - horizon.angles_toward(normal).yaw;
        Some([middle + spread, middle - spread])
    }

    /// The eyes at `distance` that have both heads exactly where they should be.
    ///
    /// Two positions on screen are a fixed angle apart, so the eye lies on the toric surface from which the heads
    /// subtend that angle. The distance picks a circle of it, and having no roll picks points of the circle.
    pub(super) fn toric(&self, distance: f32) -> Option<[Setup; 4]> {
        let (horizon, span, first) = (&self.staging.horizon, self.span?, self.ray.normalize());
        let position = Vec2::new(self.wanted.target_x?, self.wanted.target_y?);
        let second = ray_through(&self.staging.lens, position).normalize();
        let half_chord = (span.length_squared()
            - (distance * first.cross(second).length()).powi(2))
        .max(0.0)
        .sqrt();
        Some(
            [(1.0, false), (1.0, true), (-1.0, false), (-1.0, true)].map(|(root, behind)| {
                let in_view =
                    second * (distance * first.dot(second) + root * half_chord) - first * distance;
                Setup::of(
                    horizon,
                    horizon.rotation(turning(horizon, in_view, span, behind)) * first * -distance,
                )
            }),
        )
    }
}
