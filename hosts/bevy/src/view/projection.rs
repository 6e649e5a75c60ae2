//! A lens as one of Bevy's projections.

use bevy::camera::{CameraProjection, ScalingMode, SubCameraView};
use bevy::math::Vec3A;
use bevy::prelude::*;
use camera_kit::{DepthRange, Lens, Pose, RenderCamera};

use crate::{Cameras, WorldScale};

/// The custom projection of a lens that is none of Bevy's own: one that is part of the way from perspective to
/// orthographic, or a perspective one with a shift.
#[derive(Clone, Copy, Debug)]
pub struct LensProjection {
    lens: Lens,
    units_per_metre: f32,
}

impl LensProjection {
    /// In metres.
    pub fn lens(&self) -> &Lens {
        &self.lens
    }
}

impl CameraProjection for LensProjection {
    fn get_clip_from_view(&self) -> Mat4 {
        let view = RenderCamera::new(Pose::default(), self.lens);
        let mut matrix =
            Mat4::from_cols_array_2d(&view.projection_columns(DepthRange::ReversedInfinite));
        // Dividing a point by the scale comes to the same as multiplying its w.
        matrix.w_axis *= self.units_per_metre;
        matrix
    }

    /// The whole view's matrix, and then one that stretches the part over all of clip space.
    fn get_clip_from_view_for_sub(&self, part: &SubCameraView) -> Mat4 {
        let full_size = part.full_size.as_vec2();
        let size = part.size.as_vec2();
        let mut whole = *self;
        whole.update(full_size.x, full_size.y);

        // The offset is from the top left, and clip space has +Y up.
        let centre = ((part.offset + size / 2.0) / full_size * 2.0 - 1.0) * Vec2::new(1.0, -1.0);
        let stretch = Mat4::from_scale((full_size / size).extend(1.0));
        stretch * Mat4::from_translation(-centre.extend(0.0)) * whole.get_clip_from_view()
    }

    fn update(&mut self, width: f32, height: f32) {
        self.lens.aspect = width / height;
    }

    fn far(&self) -> f32 {
        self.lens.far * self.units_per_metre
    }

    fn get_frustum_corners(&self, z_near: f32, z_far: f32) -> [Vec3A; 8] {
        /// The order that Bevy's shadow cascades expect, on each plane.
        const CORNERS: [[f32; 2]; 4] = [[1.0, -1.0], [1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0]];
        std::array::from_fn(|index| {
            let z = if index < CORNERS.len() { z_near } else { z_far };
            let half_size = self.lens.half_extents(z.abs() / self.units_per_metre);
            let on_screen = self.lens.shift + camera_kit::glam::Vec2::from(CORNERS[index % 4]);
            let corner = on_screen * half_size * self.units_per_metre;
            Vec3A::new(corner.x, corner.y, z)
        })
    }
}

/// The width over the height of what a camera draws to, if that is known and has an area.
pub(crate) fn aspect_of(camera: Option<&Camera>, projection: &Projection) -> Option<f32> {
    let aspect = match (camera.and_then(Camera::physical_viewport_size), projection) {
        (Some(size), _) => size.x as f32 / size.y as f32,
        (None, Projection::Perspective(lens)) => lens.aspect_ratio,
        (None, Projection::Orthographic(lens)) => lens.area.width() / lens.area.height(),
        (None, Projection::Custom(_)) => return None,
    };
    (aspect.is_finite() && aspect > 0.0).then_some(aspect)
}

pub(super) fn project(
    mut screens: Query<(&Cameras, &mut Projection, Has<Camera2d>)>,
    scale: Res<WorldScale>,
) {
    let units_per_metre = scale.units_per_metre();
    for (cameras, mut projection, is_2d) in &mut screens {
        let lens = cameras.manager.view().lens;
        let is_plain_perspective =
            lens.half_extents(0.0).y == 0.0 && lens.shift.length_squared() == 0.0;
        // Bevy's own are used where they can be: its depth of field and its sprite picking know no other.
        *projection = if lens.fov_y() == 0.0 {
            orthographic(&lens, units_per_metre, is_2d).into()
        } else if is_plain_perspective {
            perspective(&lens, units_per_metre).into()
        } else {
            Projection::custom(LensProjection {
                lens,
                units_per_metre,
            })
        };
    }
}

fn perspective(lens: &Lens, units_per_metre: f32) -> PerspectiveProjection {
    let near = lens.near * units_per_metre;
    PerspectiveProjection {
        fov: lens.fov_y(),
        aspect_ratio: lens.aspect,
        near,
        far: lens.far * units_per_metre,
        near_clip_plane: Vec4::new(0.0, 0.0, -1.0, -near),
    }
}

fn orthographic(lens: &Lens, units_per_metre: f32, is_2d: bool) -> OrthographicProjection {
    let half_size = Vec2::from(lens.half_extents(0.0).to_array()) * units_per_metre;
    let shift = Vec2::from(lens.shift.to_array());
    let far = lens.far * units_per_metre;
    OrthographicProjection {
        // A sprite's z only says what it is drawn over, so none is too near.
        near: if is_2d {
            -far
        } else {
            lens.near * units_per_metre
        },
        far,
        viewport_origin: (1.0 - shift) / 2.0,
        scaling_mode: ScalingMode::FixedVertical {
            viewport_height: 2.0 * half_size.y,
        },
        area: Rect::from_center_half_size(shift * half_size, half_size),
        ..OrthographicProjection::default_3d()
    }
}
