use glam::{Mat4, Vec2, Vec3};

use crate::{DepthRange, Frustum, Lens, Pose, Ray};

/// A view to draw from.
///
/// Screen positions run from -1 to 1 on both axes, with +X right and +Y up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct RenderCamera {
    /// The eye.
    pub pose: Pose,
    /// The projection and focus.
    pub lens: Lens,
    /// The view jumped in this frame: drop the history of motion blur, temporal anti-aliasing and Doppler shift.
    pub cut: bool,
}

impl RenderCamera {
    /// A view that is not a cut.
    pub fn new(pose: Pose, lens: Lens) -> Self {
        Self {
            pose,
            lens,
            cut: false,
        }
    }

    /// From world space to view space.
    pub fn view_matrix(&self) -> Mat4 {
        let rotation = self.pose.rotation.conjugate();
        Mat4::from_rotation_translation(rotation, rotation * -self.pose.position)
    }

    /// From view space to clip space.
    pub fn projection_matrix(&self, range: DepthRange) -> Mat4 {
        self.lens.projection(range)
    }

    /// [`view_matrix`](Self::view_matrix) as four columns, for engines with their own maths types.
    pub fn view_columns(&self) -> [[f32; 4]; 4] {
        self.view_matrix().to_cols_array_2d()
    }

    /// [`projection_matrix`](Self::projection_matrix) as four columns.
    pub fn projection_columns(&self, range: DepthRange) -> [[f32; 4]; 4] {
        self.projection_matrix(range).to_cols_array_2d()
    }

    /// The volume in view.
    pub fn frustum(&self) -> Frustum {
        Frustum::new(&self.pose, &self.lens)
    }

    /// Where a point appears, which may be off screen; `None` if it isn't in front of the eye.
    pub fn world_to_screen(&self, point: impl Into<Vec3>) -> Option<Vec2> {
        let local = self.pose.to_local(point);
        let depth = -local.z;
        let from_centre = local.truncate() + Vec2::X * self.lens.skew * local.z;
        let screen = from_centre / self.lens.half_extents(depth) - self.lens.shift;
        (depth > 0.0 && screen.is_finite()).then_some(screen)
    }

    /// The ray of everything seen at a screen position. It starts level with the eye, behind the near plane.
    pub fn screen_to_ray(&self, screen: impl Into<Vec2>) -> Ray {
        let screen = screen.into();
        let start = self.lens.unproject(screen, 0.0);
        let along = self.lens.unproject(screen, 1.0) - start;
        Ray {
            origin: self.pose.to_world(start),
            direction: self.pose.rotation * along.normalize_or(Vec3::NEG_Z),
        }
    }
}
