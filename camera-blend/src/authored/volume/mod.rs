//! The shapes of zones, and how far a subject is inside them.

mod hull;
mod plane;
mod shape;

use camera_core::glam::{Quat, Vec3};
use camera_core::{DebugRole, DebugShapes, Error, Pose, Ray, ops};

use hull::Hull;
use plane::TOLERANCE;
pub use shape::VolumeShape;

/// Metres to each side of a surface that count as touching it.
const SURFACE_REACH: f32 = 0.12;
/// Metres outside the bounding sphere within which depth is measured by the faces. A sharp corner's faces count as
/// touched this far beyond the sphere, and no further.
const BOUNDS_MARGIN: f32 = 1.0;

/// A region of the level.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "record", derive(serde::Serialize, serde::Deserialize))]
pub struct Volume {
    /// With `radius`, its bounding sphere. The hulls are relative to this, which keeps them precise far out.
    centre: Vec3,
    radius: f32,
    /// It is the union of these: one, or for a surface one for each triangle. With none, it is the sphere itself.
    #[cfg_attr(feature = "record", serde(rename = "parts"))]
    hulls: Vec<Hull>,
    is_surface: bool,
    #[cfg_attr(feature = "record", serde(skip))]
    shape: Option<VolumeShape>,
}

/// Two are equal if they are the same region, however they were made.
impl PartialEq for Volume {
    fn eq(&self, other: &Self) -> bool {
        self.bounds() == other.bounds()
            && self.hulls == other.hulls
            && self.is_surface == other.is_surface
    }
}

/// A subject's axis, from its feet to its crown.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Body {
    pub feet: Vec3,
    pub to_crown: Vec3,
}

impl Volume {
    /// The most points that [`convex`](Self::convex) takes, not counting repeats.
    pub const MAX_POINTS: usize = 128;

    /// A ball.
    pub fn sphere(centre: impl Into<Vec3>, radius: f32) -> Result<Self, Error> {
        let centre = centre.into();
        let has_size = radius > 0.0 && is_finite(Vec3::splat(radius));
        if !is_finite(centre) || !has_size {
            return Err(Error::invalid(
                "sphere",
                "must be finite, with a positive radius",
            ));
        }
        Ok(Self {
            centre,
            radius,
            hulls: Vec::new(),
            is_surface: false,
            shape: Some(VolumeShape::Sphere { centre, radius }),
        })
    }

    /// A box that is `size` metres along the pose's axes, and centred on it.
    pub fn cuboid(pose: Pose, size: impl Into<Vec3>) -> Result<Self, Error> {
        let size = size.into();
        if !pose.is_valid() || !is_finite(size) || size.min_element() <= 0.0 {
            return Err(Error::invalid(
                "box",
                "must be finite, with a positive size",
            ));
        }
        Ok(Self {
            centre: pose.position,
            radius: size.length() / 2.0,
            hulls: vec![Hull::cuboid(pose.rotation, size)],
            is_surface: false,
            shape: Some(VolumeShape::Box { pose, size }),
        })
    }

    /// The smallest convex region around the points, which must not all lie in one plane.
    pub fn convex(points: impl IntoIterator<Item = impl Into<Vec3>>) -> Result<Self, Error> {
        let mut corners = Vec::<Vec3>::new();
        for point in points.into_iter().map(Into::into) {
            if !corners
                .iter()
                .any(|known| known.distance(point) < TOLERANCE)
            {
                corners.push(point);
            }
            if corners.len() > Self::MAX_POINTS {
                return Err(Error::invalid(
                    "convex",
                    format!("can have at most {} corners", Self::MAX_POINTS),
                ));
            }
        }

        let mut volume = Self::bounding_sphere(&corners, "convex")?;
        volume.shape = Some(VolumeShape::Convex(corners.clone()));
        for corner in &mut corners {
            *corner -= volume.centre;
        }
        let Some(hull) = Hull::around(&corners) else {
            return Err(Error::invalid(
                "convex",
                "is flat; give it thickness, or make it a surface",
            ));
        };
        volume.hulls.push(hull);
        Ok(volume)
    }

    /// Triangles that count when a subject stands on them, touches them or passes through them.
    pub fn surface(triangles: &[[Vec3; 3]]) -> Result<Self, Error> {
        let mut volume = Self::bounding_sphere(triangles.as_flattened(), "surface")?;
        volume.radius += 2.0 * SURFACE_REACH;
        volume.is_surface = true;
        volume.shape = Some(VolumeShape::Surface(triangles.to_vec()));
        for triangle in triangles {
            let corners = triangle.map(|corner| corner - volume.centre);
            if let Some(slab) = Hull::slab(corners, SURFACE_REACH) {
                volume.hulls.push(slab);
            }
        }
        if volume.hulls.is_empty() {
            return Err(Error::invalid("surface", "has no area"));
        }
        Ok(volume)
    }

    /// What it was made from. One that was read from a recording doesn't know.
    pub fn shape(&self) -> Option<&VolumeShape> {
        self.shape.as_ref()
    }

    /// The centre and the radius of a sphere around it.
    pub fn bounds(&self) -> (Vec3, f32) {
        (self.centre, self.radius)
    }

    /// Adds its edges, or its ball, in the level's coordinates.
    pub fn draw(&self, shapes: &mut DebugShapes, role: DebugRole) {
        if self.hulls.is_empty() {
            shapes.sphere(self.centre, self.radius, role);
        }
        for hull in &self.hulls {
            hull.for_each_edge(self.radius, |from, to| {
                shapes.line(self.centre + from, self.centre + to, role);
            });
        }
    }

    /// Whether the point is in it.
    pub fn contains(&self, point: impl Into<Vec3>) -> bool {
        let body = Body {
            feet: point.into(),
            to_crown: Vec3::ZERO,
        };
        self.depth(body, |_| true) >= 0.0
    }

    /// The sphere around the points' bounding box. `name` is for the error.
    fn bounding_sphere(points: &[Vec3], name: &str) -> Result<Self, Error> {
        if points.is_empty() || !points.iter().copied().all(is_finite) {
            return Err(Error::invalid(name, "needs points, all finite"));
        }
        let low = points.iter().copied().fold(Vec3::MAX, Vec3::min);
        let high = points.iter().copied().fold(Vec3::MIN, Vec3::max);
        Ok(Self {
            centre: low.midpoint(high),
            radius: low.distance(high) / 2.0,
            hulls: Vec::new(),
            is_surface: false,
            shape: None,
        })
    }

    /// The radius of its bounding sphere, in metres.
    pub(crate) fn size(&self) -> f32 {
        self.radius
    }

    pub(crate) fn is_convex(&self) -> bool {
        !self.is_surface
    }

    /// A lower bound on the metres between the body and the volume.
    pub(crate) fn least_gap(&self, body: Body) -> f32 {
        body.feet.distance(self.centre) - body.to_crown.length() - self.radius - BOUNDS_MARGIN
    }

    /// Metres that the body reaches in, past the nearest of the faces whose normals `count`; negative outside.
    pub(crate) fn depth(&self, body: Body, counts: impl Fn(Vec3) -> bool) -> f32 {
        let feet = body.feet - self.centre;
        let in_sphere = self.radius - nearest_to_origin(feet, body.to_crown).length();
        if self.hulls.is_empty() || in_sphere < -BOUNDS_MARGIN {
            return in_sphere;
        }
        let in_hull = |hull: &Hull| {
            hull.faces()
                .iter()
                .filter(|face| counts(face.normal()))
                .map(|face| face.segment_depth(feet, body.to_crown))
                .fold(self.radius, f32::min)
        };
        self.hulls.iter().map(in_hull).fold(f32::MIN, f32::max)
    }

    /// Whether the body was in it at any moment of a straight move to where it is.
    pub(crate) fn swept_by(&self, body: Body, moved: Vec3) -> bool {
        let end = body.feet - self.centre;
        let start = end - moved;

        // The sphere is tested at the moment when the body's middle is nearest to its centre.
        let to_middle = body.to_crown / 2.0;
        let nearest_feet = nearest_to_origin(start + to_middle, moved) - to_middle;
        if nearest_to_origin(nearest_feet, body.to_crown).length() > self.radius {
            return false;
        }
        let is_swept = |hull: &Hull| hull.is_swept_by(start, end, body.to_crown);
        self.hulls.is_empty() || self.hulls.iter().any(is_swept)
    }

    /// `point`, moved inside. It stays on its line to `toward` if that is inside, which keeps the screen's centre.
    ///
    /// ```text
    /// toward                                    border    point
    ///   o------------ free ------------|-cushion-|         o
    /// ```
    ///
    /// Within the free stretch the point is left alone. All distances beyond it are squeezed into the cushion by a
    /// tanh, so that the eye slows down toward the border and doesn't stop dead.
    ///
    /// If `toward` is outside, the line starts at the nearest place inside. With a `caging` of 0 that line is then
    /// moved back to start at `toward`, so that an eye stays with a player who is walking out. The border counts
    /// as at least `least` metres along the line.
    pub(crate) fn confine(&self, point: Vec3, toward: Vec3, caging: f32, least: f32) -> Vec3 {
        /// Metres from the border at which the eye starts to slow down.
        const CUSHION: f32 = 0.3;

        let origin = self.nearest_inside(toward - self.centre);
        let start = toward.lerp(self.centre + origin, caging);
        let (direction, distance) = (point - start).normalize_and_length();
        if distance <= TOLERANCE {
            return start;
        }
        let to_border = self.exit_distance(Ray { origin, direction }).max(least);
        let cushion = CUSHION.min(to_border);
        let free = (to_border - CUSHION).max(0.0);
        if distance <= free {
            return point;
        }
        let into_cushion = cushion * ops::tanh((distance - free) / cushion.max(TOLERANCE));
        start + direction * (free + into_cushion)
    }

    /// Metres that a ray from inside goes before it leaves a convex volume. The ray is relative to the centre.
    fn exit_distance(&self, ray: Ray) -> f32 {
        if let Some(hull) = self.hulls.first() {
            return hull.exit_distance(ray);
        }
        // The larger root t of |origin + t direction|² = radius².
        let along = ray.origin.dot(ray.direction);
        let discriminant =
            ops::squared(along) - ray.origin.length_squared() + ops::squared(self.radius);
        discriminant.max(0.0).sqrt() - along
    }

    /// Moves a point, which is relative to the centre, into a convex volume.
    fn nearest_inside(&self, point: Vec3) -> Vec3 {
        /// Metres that the point ends up inside by, so that a line from it along a face isn't stopped by that face.
        const INSET: f32 = 0.05;
        /// The least ratio of the radius to the inset, so that a small volume has room for it.
        const LEAST_RADIUS_RATIO: f32 = 10.0;

        let inset = INSET.min(self.radius / LEAST_RADIUS_RATIO);
        match self.hulls.first() {
            Some(hull) => hull.push_inside(point, inset),
            None => point.clamp_length_max(self.radius - inset),
        }
    }
}

/// Whether a point is finite, and within the range that a pose's position may have.
fn is_finite(point: Vec3) -> bool {
    Pose::new(point, Quat::IDENTITY).is_valid()
}

/// The point of a line segment that is nearest to the origin.
fn nearest_to_origin(start: Vec3, span: Vec3) -> Vec3 {
    // For a segment with no length this is NaN, which fails the comparison.
    let fraction = -start.dot(span) / span.length_squared();
    if fraction > 0.0 {
        start + span * fraction.min(1.0)
    } else {
        start
    }
}
