//! The region that the `confine` parts share.

use camera_core::Spline;
use camera_core::glam::Vec3;

/// A polygon has no area if twice that, over the square of its perimeter, is under this.
const SLIVER: f32 = 1e-6;

camera_core::settings! {
    pub(crate) struct ConfineSettings {
        /// The corners of a flat polygon, in order. It may be concave, and lie any way. One with no area is ignored.
        confine_polygon: Option<Spline> = None;
        /// With `confine_max`, the corners of a box.
        confine_min: Option<Vec3> = None;
        /// The opposite corner.
        confine_max: Option<Vec3> = None;
        /// How long it takes to move when the nearest place inside jumps, as at a corner or in a doorway.
        confine_time: f32 = 0.3, Seconds, 0.01..=10.0;
    }
}

/// A polygon that has an area, in the level's coordinates.
#[derive(Clone, Copy)]
pub(crate) struct Polygon<'a> {
    pub corners: &'a [Vec3],
    /// A unit vector, to either side.
    pub normal: Vec3,
}

impl<'a> Polygon<'a> {
    /// `None` if it has no area.
    ///
    /// The cross products of a fan of triangles add up to twice the area along the normal, also where
    /// the polygon is concave.
    pub(crate) fn new(corners: &'a [Vec3]) -> Option<Self> {
        let first = *corners.first()?;
        let mut twice_area = Vec3::ZERO;
        let mut perimeter = 0.0;
        for [from, to] in corners.array_windows() {
            twice_area += (from - first).cross(to - first);
            perimeter += from.distance(*to);
        }
        let has_area = twice_area.length() > SLIVER * perimeter * perimeter;
        let normal = twice_area.try_normalize().filter(|_| has_area)?;
        Some(Self { corners, normal })
    }

    /// Metres from its plane to a point, along the normal.
    pub(crate) fn height_of(&self, point: Vec3) -> f32 {
        (point - self.corners[0]).dot(self.normal)
    }
}

impl ConfineSettings {
    pub(crate) fn polygon(&self) -> Option<Polygon<'_>> {
        Polygon::new(self.confine_polygon.as_ref()?.points())
    }

    /// The box's lowest and highest corners.
    pub(crate) fn bounds(&self) -> Option<[Vec3; 2]> {
        let (a, b) = self.confine_min.zip(self.confine_max)?;
        Some([a.min(b), a.max(b)])
    }
}
