//! What a viewer is asked to fit on screen, and from where.

use camera_core::glam::{Quat, Vec3};
use camera_core::{Context, Lens, ops};

/// Metres. Something with no size is shown as a ball of this radius.
const LEAST_RADIUS: f32 = 0.05;
/// The eye stands no further off than this fraction of the way to the far plane. A part of something
/// vast is more use than none of it.
const FURTHEST: f32 = 0.5;

camera_core::settings! {
    pub(super) struct FitSettings {
        /// The middle of what it fits on screen: at the start, on recentring, and whenever these settings change. With `[]` it fits the subject.
        fit_centre: Option<Vec3> = None;
        /// The size of a box there, along the level's axes.
        #[condition(Needs("fit_centre"))]
        fit_size: Vec3 = Vec3::ZERO, Metres, 0.0..=1e6, Step;
        /// The radius of a sphere there. With a box too, it rounds the box out.
        #[condition(Needs("fit_centre"))]
        fit_radius: f32 = 0.0, Metres, 0.0..=1e6, Step;
        /// The fraction of the screen that it is made to fill, if that takes the eye no further off than half of `far`.
        fit_fill: f32 = 0.8, Factor, 0.05..=1.0, Step;
    }
}

/// A view that has something just on screen.
pub(super) struct Fit {
    /// In the level's coordinates.
    pub centre: Vec3,
    /// Metres from there back to the eye.
    pub distance: f32,
}

impl FitSettings {
    /// The nearest view with this perspective lens and this rotation that holds it all.
    ///
    /// A side of the frustum leaves the eye at an angle `a` to its axis. A ball of radius `r` that is `x`
    /// to that side and `z` toward the viewer just touches it from the distance `z + x / tan a + r / sin a`.
    pub(super) fn solve(&self, cx: &Context, lens: &Lens, rotation: Quat) -> Fit {
        let up = cx.horizon.up();
        let subject = &cx.subject;
        let (centre, half_size, mut radius) = match self.fit_centre {
            Some(centre) => (centre, self.fit_size / 2.0, self.fit_radius),
            None => {
                let half_height = subject.height / 2.0;
                (
                    subject.feet - cx.origin + up * half_height,
                    Vec3::ZERO,
                    ops::hypot(half_height, subject.radius),
                )
            }
        };
        if half_size == Vec3::ZERO && radius == 0.0 {
            radius = LEAST_RADIUS;
        }

        let tangents = lens.half_extents(1.0) * self.fit_fill;
        let for_ball = (tangents * tangents + 1.0).map(f32::sqrt) / tangents * radius;
        let mut distance = 0f32;
        for corner in 0..8u8 {
            let signs = Vec3::from([1, 2, 4].map(|bit| if corner & bit == 0 { -1.0 } else { 1.0 }));
            let in_view = rotation.conjugate() * (half_size * signs);
            let to_hold = (in_view.truncate().abs() / tangents + for_ball).max_element();
            let clear_of_near_plane = radius + lens.near;
            distance = distance.max(in_view.z + to_hold.max(clear_of_near_plane));
        }
        let distance = distance.min(FURTHEST * lens.far);
        Fit { centre, distance }
    }
}
