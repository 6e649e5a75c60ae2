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
        Self {
            planes: world_planes(pose, lens),
            corners: world_corners(pose, lens),
        }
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

/// At the depth `d = -z`, the view is centred on `x = skew d` and reaches `base + slope d` to each side. So a point in
/// view space is inside the left plane if `x >= skew d - (base + slope d)`, which is `x + (skew - slope) z + base >= 0`.
/// The other sides are alike, and the top and bottom have no skew.
fn world_planes(pose: &Pose, lens: &Lens) -> [Vec4; 6] {
    let to_world = |view_normal: Vec3, view_offset: f32| {
        let normal = pose.rotation * view_normal;
        let offset = view_offset - normal.dot(pose.position);
        normal.extend(offset) / view_normal.length()
    };
    let base = lens.half_extents(0.0);
    let slope = lens.half_extents(1.0) - base;
    // A shift brings the left and bottom edges in, and takes the right and top ones out.
    let low_base = base * (1.0 - lens.shift);
    let low_slope = slope * (1.0 - lens.shift);
    let high_base = base * (1.0 + lens.shift);
    let high_slope = slope * (1.0 + lens.shift);
    let left = to_world(Vec3::new(1.0, 0.0, lens.skew - low_slope.x), low_base.x);
    let right = to_world(Vec3::new(-1.0, 0.0, -lens.skew - high_slope.x), high_base.x);
    let bottom = to_world(Vec3::new(0.0, 1.0, -low_slope.y), low_base.y);
    let top = to_world(Vec3::new(0.0, -1.0, -high_slope.y), high_base.y);
    let near = to_world(Vec3::NEG_Z, -lens.near);
    let far = to_world(Vec3::Z, lens.far);
    [left, right, bottom, top, near, far]
}

fn world_corners(pose: &Pose, lens: &Lens) -> [Vec3; 8] {
    const SCREEN_CORNERS: [Vec2; 4] = [
        Vec2::new(-1.0, -1.0),
        Vec2::new(1.0, -1.0),
        Vec2::new(1.0, 1.0),
        Vec2::new(-1.0, 1.0),
    ];
    let at_depth =
        |depth| SCREEN_CORNERS.map(|corner| pose.to_world(lens.unproject(corner, depth)));
    let mut corners = [Vec3::ZERO; 8];
    corners[..4].copy_from_slice(&at_depth(lens.near));
    corners[4..].copy_from_slice(&at_depth(lens.far));
    corners
}
