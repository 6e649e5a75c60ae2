//! Keeping a rectangle inside a polygon, in two dimensions. `docs/internals/confinement.md` has the idea.

use camera_core::Polygon;
use camera_core::glam::{Vec2, Vec3};

/// A rectangle that pokes out by less than this fraction of its half size is inside.
const TOLERANCE: f32 = 1e-3;
/// The most pushes that are tried. A right angle takes two, and a wedge of 30° about this many.
const MOST_PUSHES: usize = 48;
/// Metres that a point is moved inside by, so that it is on one side of the edge for certain.
const INSET: f32 = 2e-3;

/// A polygon as seen along its normal, in metres along two axes of its plane.
#[derive(Clone, Copy)]
pub(crate) struct Outline<'a> {
    corners: &'a [Vec3],
    axes: [Vec3; 2],
}

impl<'a> Outline<'a> {
    /// The first axis is as near to `rightward` as the plane allows.
    pub(crate) fn new(polygon: Polygon<'a>, rightward: Vec3) -> Self {
        let in_plane = rightward.reject_from_normalized(polygon.normal);
        let first = in_plane.normalize_or(polygon.normal.any_orthonormal_vector());
        Self {
            corners: polygon.corners,
            axes: [first, polygon.normal.cross(first)],
        }
    }

    /// Where a point of the level is, seen along the normal.
    pub(crate) fn place_of(&self, point: Vec3) -> Vec2 {
        self.flatten(point - self.corners[0])
    }

    pub(crate) fn flatten(&self, vector: Vec3) -> Vec2 {
        Vec2::from(self.axes.map(|axis| axis.dot(vector)))
    }

    pub(crate) fn unflatten(&self, vector: Vec2) -> Vec3 {
        self.axes[0] * vector.x + self.axes[1] * vector.y
    }

    /// `point` if it is inside, and otherwise the nearest place that is.
    pub(crate) fn nearest_inside(&self, point: Vec2) -> Vec2 {
        if self.contains(point) {
            return point;
        }
        let mut nearest = Vec2::INFINITY;
        for [from, to] in self.edges() {
            let (direction, length) = (to - from).normalize_and_length();
            let end_margin = (2.0 * INSET).min(length / 2.0);
            let along = (point - from)
                .dot(direction)
                .min(length - end_margin)
                .max(end_margin);
            // The second axis is the normal's cross the first, so the corners run anticlockwise and
            // the inside is to the left.
            let just_inside = from + direction * along + direction.perp() * INSET;
            if just_inside.distance(point) < nearest.distance(point) {
                nearest = just_inside;
            }
        }
        nearest
    }

    /// How far from `point`, which is inside, it is to the edge backward and forward along an axis.
    pub(crate) fn chord(&self, point: Vec2, axis: usize) -> [f32; 2] {
        let ahead = self.crossings(point, axis).filter(|offset| *offset >= 0.0);
        let behind = self.crossings(point, axis).filter(|offset| *offset < 0.0);
        let back = behind.reduce(f32::max).unwrap_or(0.0);
        [back, ahead.reduce(f32::min).unwrap_or(0.0)]
    }

    /// As near to `goal` as `start`, which is inside, gets by one axis and then the other.
    pub(crate) fn walk(&self, start: Vec2, goal: Vec2) -> Vec2 {
        let mut place = start;
        for axis in 0..2 {
            let [back, forward] = self.chord(place, axis);
            let least = (back + INSET).min(0.0);
            let most = (forward - INSET).max(0.0);
            place[axis] += (goal[axis] - place[axis]).clamp(least, most);
        }
        place
    }

    /// The centre of a rectangle, pushed until all of it is inside; `None` if it doesn't fit nearby.
    pub(crate) fn push_inside(&self, mut centre: Vec2, half_size: Vec2) -> Option<Vec2> {
        for _ in 0..MOST_PUSHES {
            // Scaled so, the rectangle is the square from -1 to 1.
            let scaled = self
                .edges()
                .map(|edge| edge.map(|end| (end - centre) / half_size));
            let pushes = scaled.filter_map(push_from_edge);
            let deepest = pushes.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
            match deepest {
                Some(push) if push.length() > TOLERANCE => centre += push * half_size,
                last => {
                    centre += last.unwrap_or_default() * half_size;
                    return self.contains(centre).then_some(centre);
                }
            }
        }
        None
    }

    /// A line from a point inside crosses the edge an odd number of times.
    fn contains(&self, point: Vec2) -> bool {
        let ahead = self.crossings(point, 0).filter(|offset| *offset >= 0.0);
        ahead.count() % 2 == 1
    }

    /// The signed distances from `point` at which a line along an axis crosses the edges.
    fn crossings(&self, point: Vec2, axis: usize) -> impl Iterator<Item = f32> {
        let other = 1 - axis;
        self.edges().filter_map(move |[from, to]| {
            let straddles = (from[other] > point[other]) != (to[other] > point[other]);
            let fraction = (point[other] - from[other]) / (to[other] - from[other]);
            straddles.then(|| from[axis] + (to[axis] - from[axis]) * fraction - point[axis])
        })
    }

    fn edges(&self) -> impl Iterator<Item = [Vec2; 2]> {
        let next_corners = self.corners.iter().cycle().skip(1);
        let ends = self.corners.iter().zip(next_corners);
        let edges = ends.map(|(from, to)| [self.place_of(*from), self.place_of(*to)]);
        edges.filter(|[from, to]| from != to)
    }
}

/// The move that takes the square from -1 to 1 off an edge; `None` if they don't overlap.
///
/// Grow the square from nothing until it touches the edge. If one of its corners touches first, the
/// edge pushes along its own normal. If not, an end of the edge has met one of the square's sides, and
/// pushes square to that.
fn push_from_edge([from, to]: [Vec2; 2]) -> Option<Vec2> {
    let mut normal = (to - from).perp().normalize_or_zero();
    if normal.dot(from) > 0.0 {
        normal = -normal;
    }
    let reach = normal.abs().element_sum();
    let distance = -normal.dot(from);
    if distance >= reach {
        return None;
    }
    let corner_at_touch = -normal.signum() * (distance / reach);
    if (corner_at_touch - from).dot(corner_at_touch - to) <= 0.0 {
        return Some(normal * (reach - distance));
    }

    let size_at = |end: Vec2| end.abs().max_element();
    let end = if size_at(from) <= size_at(to) {
        from
    } else {
        to
    };
    let axis = end.abs().max_position();
    let depth = 1.0 - size_at(end);
    (depth > 0.0).then(|| Vec2::AXES[axis] * -depth.copysign(end[axis]))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A room 20 by 10, with a shaft 6 wide that rises from its right end.
    const ELL: [[f32; 2]; 6] = [
        [0.0, 0.0],
        [20.0, 0.0],
        [20.0, 30.0],
        [14.0, 30.0],
        [14.0, 10.0],
        [0.0, 10.0],
    ];

    fn with_ell<T>(clockwise: bool, test: impl FnOnce(Outline) -> T) -> T {
        let mut corners = ELL.map(|corner| Vec2::from(corner).extend(0.0));
        if clockwise {
            corners[1..].reverse();
        }
        test(Outline::new(Polygon::new(&corners).unwrap(), Vec3::X))
    }

    fn pushed(centre: [f32; 2], half_size: [f32; 2]) -> Option<Vec2> {
        with_ell(false, |outline| {
            outline.push_inside(centre.into(), half_size.into())
        })
    }

    #[test]
    fn a_rectangle_is_pushed_out_of_a_corner_and_left_alone_in_the_open() {
        assert_eq!(pushed([1.0, 1.0], [4.0, 2.0]), Some(Vec2::new(4.0, 2.0)));
        assert_eq!(pushed([9.0, 5.0], [4.0, 2.0]), Some(Vec2::new(9.0, 5.0)));
    }

    #[test]
    fn a_corner_that_juts_in_pushes_by_the_shorter_way() {
        assert_eq!(pushed([15.0, 8.5], [2.0, 2.0]), Some(Vec2::new(15.0, 8.0)));
        assert_eq!(pushed([15.5, 9.5], [2.0, 2.0]), Some(Vec2::new(16.0, 9.5)));
    }

    #[test]
    fn a_rectangle_that_is_wider_than_the_shaft_does_not_fit_there() {
        assert_eq!(pushed([17.0, 22.0], [4.0, 2.0]), None);
    }

    #[test]
    fn any_point_is_brought_inside_whichever_way_the_corners_run() {
        for clockwise in [false, true] {
            with_ell(clockwise, |outline| {
                for step in 0..200u8 {
                    let point = Vec2::from_angle(f32::from(step)) * f32::from(step) / 4.0;
                    assert!(outline.contains(outline.nearest_inside(point)), "{point}");
                }
            });
        }
    }
}
