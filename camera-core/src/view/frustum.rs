use glam::{Vec2, Vec3, Vec4};

use crate::{Lens, Pose};

/// The volume that a camera sees, from its near plane to its far one, in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frustum {
    planes: [Vec4; 6],
    corners: [Vec3; 8],
}

impl Frustum {
    pub(crate) fn new(pose: &Pose, lens: &Lens) -> Self {
        let base = lens.half_extents(0.0);
        let slope = lens.half_extents(1.0) - base;
        let planes = [
            (Vec3::new(1.0, 0.0, lens.skew - slope.x), base.x),
            (Vec3::new(-1.0, 0.0, -lens.skew - slope.x), base.x),
            (Vec3::new(0.0, 1.0, -slope.y), base.y),
            (Vec3::new(0.0, -1.0, -slope.y), base.y),
            (Vec3::NEG_Z, -lens.near),
            (Vec3::Z, lens.far),
        ]
        .map(|(normal, offset)| {
            let turned = pose.rotation * normal;
            turned.extend(offset - turned.dot(pose.position)) / normal.length()
        });
        let screen = [
            Vec2::new(-1.0, -1.0),
            Vec2::new(1.0, -1.0),
            Vec2::new(1.0, 1.0),
            Vec2::new(-1.0, 1.0),
        ];
        let corners = std::array::from_fn(|i| {
            pose.to_world(lens.unproject(screen[i % 4], if i < 4 { lens.near } else { lens.far }))
        });
        Self { planes, corners }
    }

    /// Left, right, bottom, top, near and far, each a unit normal that points inward and an offset: a point `p` is
    /// inside when `plane.dot(p.extend(1.0)) >= 0`.
    pub fn planes(&self) -> [Vec4; 6] {
        self.planes
    }

    /// The near plane's corners and then the far plane's, each anticlockwise from the bottom left.
    pub fn corners(&self) -> [Vec3; 8] {
        self.corners
    }

    /// Whether the point is in view.
    pub fn contains(&self, point: impl Into<Vec3>) -> bool {
        self.touches_sphere(point, 0.0)
    }

    /// Whether the sphere may be in view. It never says no wrongly; just outside an edge it may say yes.
    pub fn touches_sphere(&self, centre: impl Into<Vec3>, radius: f32) -> bool {
        let centre = centre.into().extend(1.0);
        self.planes.iter().all(|plane| plane.dot(centre) >= -radius)
    }
}
