//! The closed forms.
//!
//! The eye is placed by yaw, elevation and distance from the subject's head. With no roll, the head's position on
//! screen then fixes the view's rotation, and does so whatever the distance. That is what makes the rest solvable.
//!
//! The comments use these symbols:
//!
//! ```text
//!   subject's head ●───── s ────▶● target's head       s  between the heads, in world space
//!                   ╲           ╱                      a  the subject's unit ray, in view space
//!                d·a ╲         ╱ t·b                   b  the target's unit ray, in view space
//!                     ╲       ╱                        d  the distance to the subject, and t to the target
//!                        eye                           R  the rotation from view space to world space
//! ```

use std::f32::consts::PI;

use camera_core::glam::{Quat, Vec2, Vec3};
use camera_core::{Angles, Horizon, ops, wrap_angle};

use super::problem::{Problem, ray_through};
use super::setup::{MAX_PITCH, Setup};

/// Two pitches raise a vector to a given height. They differ in which way it then points, seen from above.
#[derive(Clone, Copy)]
enum Pointing {
    /// Away from the eye, as anything on screen does.
    Forward,
    /// Back toward the eye.
    Backward,
}

/// The angles of the view, with no roll, in which `in_view` points along `in_world`.
///
/// Yaw doesn't change a vector's height, so the pitch is solved first. Pitching the unit vector `v` by `p` takes it to
/// the height `hypot(v.y, v.z) · sin(p + atan2(v.y, -v.z))`, which must be the height of `in_world`'s direction. The
/// yaw is then the difference between the two headings.
fn angles_aligning(horizon: &Horizon, in_view: Vec3, in_world: Vec3, pointing: Pointing) -> Angles {
    let in_view = in_view.normalize_or(Vec3::NEG_Z);
    let wanted = horizon.angles_toward(in_world);

    let amplitude = ops::hypot(in_view.y, in_view.z).max(f32::EPSILON);
    let phase = ops::atan2(in_view.y, -in_view.z);
    let arcsine = ops::asin((ops::sin(wanted.pitch) / amplitude).clamp(-1.0, 1.0));
    let pitch_plus_phase = match pointing {
        Pointing::Forward => arcsine,
        Pointing::Backward => PI - arcsine,
    };
    let pitch = wrap_angle(pitch_plus_phase - phase).clamp(-MAX_PITCH, MAX_PITCH);

    let pitched = Quat::from_rotation_x(pitch) * in_view;
    let heading_in_view = ops::atan2(-pitched.x, -pitched.z);
    Angles::new(wanted.yaw - heading_in_view, pitch)
}

impl Problem<'_> {
    /// The angles that put the direction `to_subject` at the subject's position on screen.
    pub(crate) fn aim(&self, to_subject: Vec3) -> Angles {
        let horizon = &self.staging.horizon;
        angles_aligning(horizon, self.subject_ray, to_subject, Pointing::Forward)
    }

    /// The view's rotation, `R`, for an eye in a given direction from the head.
    pub(super) fn rotation_at(&self, yaw: f32, elevation: f32) -> Quat {
        let horizon = &self.staging.horizon;
        let to_eye = Setup::new(yaw, elevation, 1.0).offset(horizon);
        horizon.rotation(self.aim(-to_eye))
    }

    /// The distance at which the subject's height is `size` times the view's.
    ///
    /// The view's height grows with depth, and the head's depth is its distance over the length of `subject_ray`.
    pub(super) fn distance_for_size(&self, size: f32) -> f32 {
        let half_height = self.staging.lens.half_extents(1.0).y;
        self.subject_ray.length() * self.staging.subject.height / (2.0 * size * half_height)
    }

    /// Metres from the head up to the level that `level_at` asks for.
    pub(super) fn rise_to_level(&self) -> Option<f32> {
        let subject = &self.staging.subject;
        let eye_height = self.wanted.level_at? * subject.height;
        let head_height = (self.head - subject.feet).dot(self.staging.horizon.up());
        Some(eye_height - head_height)
    }

    /// The normal `n`, in view space, of the plane through the eye that holds every point at `target_x` on screen.
    ///
    /// A point `v` is there if `v.x / (-v.z · half_width) = target_x`, which is `n · v = 0`.
    fn target_plane_normal(&self) -> Option<Vec3> {
        let half_width = self.staging.lens.half_extents(1.0).x;
        Some(Vec3::new(1.0, 0.0, self.wanted.target_x? * half_width))
    }

    /// How far to back away in a given direction for the target to be at `target_x`.
    ///
    /// In view space the target is at `d·a + R⁻¹s`. That lies in the target's plane if `d = -(n · R⁻¹s) / (n · a)`.
    pub(super) fn distance_for_target(&self, yaw: f32, elevation: f32) -> Option<f32> {
        let normal = self.target_plane_normal()?;
        let subject_ray = self.subject_ray.normalize();
        let to_target_in_view = self.rotation_at(yaw, elevation).conjugate() * self.to_target?;
        let distance = -normal.dot(to_target_in_view) / normal.dot(subject_ray);
        let target_is_in_front = to_target_in_view.z + distance * subject_ray.z < 0.0;
        (distance > 0.0 && distance.is_finite() && target_is_in_front).then_some(distance)
    }

    /// The two yaws at which the target is at `target_x`, or comes nearest to it, for a given elevation and distance.
    ///
    /// The same condition is `Rn · s = -d (n · a)`. Going round the subject turns `Rn` about the vertical, so the
    /// vertical term of the dot product is constant, and the level term is the two level lengths times the cosine of
    /// the angle between the headings. Solving for that cosine gives one yaw to each side of where they are aligned.
    pub(super) fn yaws_for_target(&self, elevation: f32, distance: f32) -> Option<[f32; 2]> {
        let horizon = &self.staging.horizon;
        let up = horizon.up();
        let normal_in_view = self.target_plane_normal()?;
        let to_target = self.to_target?;
        let normal_at_zero_yaw = self.rotation_at(0.0, elevation) * normal_in_view;

        let dot_product = -distance * normal_in_view.dot(self.subject_ray.normalize());
        let vertical_term = normal_at_zero_yaw.dot(up) * to_target.dot(up);
        let level_lengths =
            horizon.level(normal_at_zero_yaw).length() * horizon.level(to_target).length();
        let cosine = (dot_product - vertical_term) / level_lengths;
        let spread = ops::acos(cosine.clamp(-1.0, 1.0));

        let aligned_yaw =
            horizon.angles_toward(to_target).yaw - horizon.angles_toward(normal_at_zero_yaw).yaw;
        Some([aligned_yaw + spread, aligned_yaw - spread])
    }

    /// The eyes at `distance` that have both heads exactly where they should be.
    ///
    /// Two positions on screen are a fixed angle apart, so the eye lies on the toric surface from which the heads
    /// subtend that angle. The distance picks a circle of it, and having no roll picks points of the circle.
    ///
    /// The target is where its ray meets the sphere of radius `|s|` about the subject's head, which is at
    /// `t = d (a · b) ± sqrt(|s|² - d² |a × b|²)`. Each root gives `s` in view space, and two rotations align that with
    /// `s` in world space. Not all four are solutions, so the caller must check them.
    pub(super) fn toric_setups(&self, distance: f32) -> Option<[Setup; 4]> {
        let horizon = &self.staging.horizon;
        let to_target = self.to_target?;
        let target_on_screen = Vec2::new(self.wanted.target_x?, self.wanted.target_y?);
        let subject_ray = self.subject_ray.normalize();
        let target_ray = ray_through(&self.staging.lens, target_on_screen).normalize();

        let chord_middle = distance * subject_ray.dot(target_ray);
        let head_to_chord = distance * subject_ray.cross(target_ray).length();
        let half_chord_squared = to_target.length_squared() - ops::squared(head_to_chord);
        let half_chord = half_chord_squared.max(0.0).sqrt();

        let setup_for = |target_distance: f32, pointing: Pointing| {
            let to_target_in_view = target_ray * target_distance - subject_ray * distance;
            let angles = angles_aligning(horizon, to_target_in_view, to_target, pointing);
            let head_to_eye = horizon.rotation(angles) * subject_ray * -distance;
            Setup::from_offset(horizon, head_to_eye)
        };
        let far = chord_middle + half_chord;
        let near = chord_middle - half_chord;
        Some([
            setup_for(far, Pointing::Forward),
            setup_for(far, Pointing::Backward),
            setup_for(near, Pointing::Forward),
            setup_for(near, Pointing::Backward),
        ])
    }
}
