use glam::Vec3;

/// A polygon has no area if twice that, over the square of its perimeter, is under this.
const SLIVER: f32 = 1e-6;

/// A polygon that has an area.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Polygon<'a> {
    /// In order.
    pub corners: &'a [Vec3],
    /// The unit vector to the side from which the corners run anticlockwise.
    pub normal: Vec3,
}

impl<'a> Polygon<'a> {
    /// `None` if it has no area.
    ///
    /// The cross products of a fan of triangles add up to twice the area along the normal, also where
    /// the polygon is concave.
    pub fn new(corners: &'a [Vec3]) -> Option<Self> {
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
    pub fn height_of(&self, point: Vec3) -> f32 {
        (point - self.corners[0]).dot(self.normal)
    }

    /// Whether any two of its edges cross, as seen along the normal.
    pub fn crosses_itself(&self) -> bool {
        let count = self.corners.len();
        let edge = |index: usize| [self.corners[index], self.corners[(index + 1) % count]];
        let straddles = |[from, to]: [Vec3; 2], ends: [Vec3; 2]| {
            let [first, second] = ends.map(|end| (to - from).cross(end - from).dot(self.normal));
            first * second < 0.0
        };
        (0..count).any(|one| {
            let mut earlier = (0..one).map(edge);
            earlier.any(|other| straddles(edge(one), other) && straddles(other, edge(one)))
        })
    }
}
