use camera_core::glam::{Vec3, Vec4};
use camera_core::{DebugRole, DebugShapes, Error, Pose};

/// Metres to each side of a surface that count as touching it.
const SURFACE_REACH: f32 = 0.12;
/// Metres by which a point may stray outside a face, and the face still be one of the hull's.
const FLAT: f32 = 1e-3;

/// A region of the level.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "record", derive(serde::Serialize, serde::Deserialize))]
pub struct Volume {
    /// With `radius`, a sphere around it all. The planes are relative to this, which keeps them precise far out.
    centre: Vec3,
    radius: f32,
    /// The convex parts, each as planes whose normals point inward. With none, it is the sphere itself.
    parts: Vec<Vec<Vec4>>,
    is_surface: bool,
}

/// A subject's axis, from its feet to its crown.
#[derive(Clone, Copy, Debug)]
pub(super) struct Body {
    pub feet: Vec3,
    pub to_crown: Vec3,
}

impl Volume {
    /// The most points that [`convex`](Self::convex) takes, not counting repeats.
    pub const MAX_POINTS: usize = 128;

    /// A ball.
    pub fn sphere(centre: impl Into<Vec3>, radius: f32) -> Result<Self, Error> {
        let centre = centre.into();
        let sound = is_finite(centre) && radius > 0.0 && is_finite(Vec3::splat(radius));
        sound
            .then_some(Self {
                centre,
                radius,
                parts: Vec::new(),
                is_surface: false,
            })
            .ok_or_else(|| Error::invalid("sphere", "must be finite, with a positive radius"))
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
        let faces = (0..3).flat_map(|axis| {
            [1.0, -1.0]
                .map(|side| (pose.rotation * Vec3::AXES[axis] * side).extend(size[axis] / 2.0))
        });
        Ok(Self {
            centre: pose.position,
            radius: size.length() / 2.0,
            parts: vec![faces.collect()],
            is_surface: false,
        })
    }

    /// The smallest convex region around the points, which must not all lie in one plane.
    pub fn convex(points: impl IntoIterator<Item = impl Into<Vec3>>) -> Result<Self, Error> {
        let mut corners = Vec::<Vec3>::new();
        for point in points.into_iter().map(Into::into) {
            if !corners.iter().any(|known| known.distance(point) < FLAT) {
                corners.push(point);
            }
            if corners.len() > Self::MAX_POINTS {
                return Err(Error::invalid(
                    "convex",
                    format!("can have at most {} corners", Self::MAX_POINTS),
                ));
            }
        }
        let mut volume = Self::around(&corners, "convex")?;
        corners
            .iter_mut()
            .for_each(|corner| *corner -= volume.centre);
        // There are few enough corners to try every three of them as a face.
        let mut planes = Vec::<Vec4>::new();
        for (i, a) in corners.iter().enumerate() {
            for (j, b) in corners[..i].iter().enumerate() {
                let normals = corners[..j]
                    .iter()
                    .filter_map(|c| (b - a).cross(c - a).try_normalize());
                for plane in normals
                    .flat_map(|normal| [normal, -normal])
                    .map(|normal| plane(normal, *a))
                {
                    let is_face = corners.iter().all(|corner| gap(&plane, *corner) > -FLAT);
                    if is_face && !planes.iter().any(|known| known.abs_diff_eq(plane, FLAT)) {
                        planes.push(plane);
                    }
                }
            }
        }
        if planes.len() < 4
            || planes
                .iter()
                .any(|plane| corners.iter().all(|corner| gap(plane, *corner) < FLAT))
        {
            return Err(Error::invalid(
                "convex",
                "is flat; give it thickness, or make it a surface",
            ));
        }
        volume.parts.push(planes);
        Ok(volume)
    }

    /// Triangles that count when a subject stands on them, touches them or passes through them.
    pub fn surface(triangles: &[[Vec3; 3]]) -> Result<Self, Error> {
        let mut volume = Self::around(triangles.as_flattened(), "surface")?;
        (volume.radius, volume.is_surface) = (volume.radius + 2.0 * SURFACE_REACH, true);
        volume.parts.extend(triangles.iter().filter_map(|triangle| {
            let [a, b, c] = triangle.map(|corner| corner - volume.centre);
            let normal = (b - a).cross(c - a).try_normalize()?;
            let sides = [(a, b), (b, c), (c, a)]
                .map(|(from, to)| plane(normal.cross(to - from).normalize_or_zero(), from));
            // Without these, the margin around a sliver would reach far beyond its sharp corners.
            let bounds = Vec3::AXES
                .map(|axis| [plane(axis, a.min(b).min(c)), plane(-axis, a.max(b).max(c))]);
            let padded = [plane(normal, a), plane(-normal, a)]
                .into_iter()
                .chain(bounds.into_iter().flatten());
            Some(
                padded
                    .map(|plane| plane + Vec4::W * SURFACE_REACH)
                    .chain(sides.map(|side| side + Vec4::W * FLAT))
                    .collect(),
            )
        }));
        if volume.parts.is_empty() {
            Err(Error::invalid("surface", "has no area"))
        } else {
            Ok(volume)
        }
    }

    /// Adds its edges, or its ball, in the level's coordinates.
    pub fn draw(&self, shapes: &mut DebugShapes, role: DebugRole) {
        if self.parts.is_empty() {
            shapes.sphere(self.centre, self.radius, role);
        }
        for planes in &self.parts {
            let pairs = planes
                .iter()
                .enumerate()
                .flat_map(|(i, a)| planes[..i].iter().map(move |b| (*a, *b)));
            for [from, to] in pairs.filter_map(|(a, b)| edge(a, b, planes, self.radius)) {
                shapes.line(self.centre + from, self.centre + to, role);
            }
        }
    }

    /// Whether the point is in it.
    pub fn contains(&self, point: impl Into<Vec3>) -> bool {
        self.depth(
            Body {
                feet: point.into(),
                to_crown: Vec3::ZERO,
            },
            |_| true,
        ) >= 0.0
    }

    fn around(points: &[Vec3], name: &str) -> Result<Self, Error> {
        if points.is_empty() || !points.iter().copied().all(is_finite) {
            return Err(Error::invalid(name, "needs points, all finite"));
        }
        let (low, high) = points
            .iter()
            .fold((Vec3::MAX, Vec3::MIN), |(low, high), point| {
                (low.min(*point), high.max(*point))
            });
        Ok(Self {
            centre: low.midpoint(high),
            radius: low.distance(high) / 2.0,
            parts: Vec::new(),
            is_surface: false,
        })
    }

    pub(super) fn size(&self) -> f32 {
        self.radius
    }

    pub(super) fn is_convex(&self) -> bool {
        !self.is_surface
    }

    /// Metres that the body is outside it by, or fewer.
    pub(super) fn least_gap(&self, body: Body) -> f32 {
        // A sharp corner's faces count as touched up to a metre beyond the sphere: see `depth`.
        body.feet.distance(self.centre) - body.to_crown.length() - self.radius - 1.0
    }

    /// Metres that the body reaches in, past the nearest of the faces whose normals `count`; negative outside.
    pub(super) fn depth(&self, body: Body, counts: impl Fn(Vec3) -> bool) -> f32 {
        let feet = body.feet - self.centre;
        let in_sphere = self.radius - nearest_to_origin(feet, body.to_crown).length();
        if self.parts.is_empty() || in_sphere < -1.0 {
            return in_sphere;
        }
        let in_part = |planes: &Vec<Vec4>| {
            let faces = planes.iter().filter(|plane| counts(plane.truncate()));
            faces
                .map(|plane| body_gap(plane, feet, body.to_crown))
                .fold(self.radius, f32::min)
        };
        self.parts.iter().map(in_part).fold(f32::MIN, f32::max)
    }

    /// Whether the body was in it at any moment of a straight move to where it is.
    pub(super) fn swept_by(&self, body: Body, moved: Vec3) -> bool {
        let (end, start) = (body.feet - self.centre, body.feet - self.centre - moved);
        let closest = nearest_to_origin(start + body.to_crown / 2.0, moved) - body.to_crown / 2.0;
        if nearest_to_origin(closest, body.to_crown).length() > self.radius {
            return false;
        }
        let crosses = |planes: &Vec<Vec4>| {
            let (enters, leaves) = planes.iter().fold((0f32, 1f32), |(enters, leaves), plane| {
                match [start, end].map(|feet| body_gap(plane, feet, body.to_crown)) {
                    [a, b] if a < 0.0 && b < 0.0 => (f32::MAX, leaves),
                    [a, b] if a < 0.0 => (enters.max(a / (a - b)), leaves),
                    [a, b] if b < 0.0 => (enters, leaves.min(a / (a - b))),
                    _ => (enters, leaves),
                }
            });
            enters <= leaves
        };
        self.parts.is_empty() || self.parts.iter().any(crosses)
    }

    /// `point`, moved inside. It stays on its line to `toward` if that is inside, which keeps the screen's centre.
    pub(super) fn confine(&self, point: Vec3, toward: Vec3) -> Vec3 {
        /// Metres from the border at which the eye starts to slow down.
        const CUSHION: f32 = 0.3;
        let start = self.nearest_inside(toward - self.centre);
        let (way, length) = (point - self.centre - start).normalize_and_length();
        if length <= FLAT {
            return self.centre + start;
        }
        let room = match self.parts.first() {
            None => {
                (start.dot(way).powi(2) - start.length_squared() + self.radius.powi(2))
                    .max(0.0)
                    .sqrt()
                    - start.dot(way)
            }
            Some(planes) => {
                let ahead = planes
                    .iter()
                    .filter(|plane| plane.truncate().dot(way) < 0.0);
                ahead
                    .map(|plane| gap(plane, start).max(0.0) / -plane.truncate().dot(way))
                    .fold(f32::MAX, f32::min)
            }
        };
        let (cushion, free) = (CUSHION.min(room), (room - CUSHION).max(0.0));
        if length <= free {
            return point;
        }
        self.centre + start + way * (free + cushion * ((length - free) / cushion.max(FLAT)).tanh())
    }

    /// Relative to the centre, and a little way in, so that a line along a face isn't stopped by it.
    fn nearest_inside(&self, point: Vec3) -> Vec3 {
        const ROUNDS: usize = 8;
        let inset = 0.05f32.min(self.radius / 10.0);
        let Some(planes) = self.parts.first() else {
            return point.clamp_length_max(self.radius - inset);
        };
        let faces = planes.iter().cycle().take(ROUNDS * planes.len());
        faces.fold(point, |point, plane| {
            point + plane.truncate() * (inset - gap(plane, point)).max(0.0)
        })
    }
}

fn is_finite(point: Vec3) -> bool {
    Pose::new(point, Default::default()).is_valid()
}

fn plane(inward: Vec3, through: Vec3) -> Vec4 {
    inward.extend(-inward.dot(through))
}

fn gap(plane: &Vec4, point: Vec3) -> f32 {
    plane.dot(point.extend(1.0))
}

/// The gap of whichever end of the body is further inside.
fn body_gap(plane: &Vec4, feet: Vec3, to_crown: Vec3) -> f32 {
    gap(plane, feet) + plane.truncate().dot(to_crown).max(0.0)
}

fn nearest_to_origin(start: Vec3, span: Vec3) -> Vec3 {
    let along = -start.dot(span) / span.length_squared();
    if along > 0.0 {
        start + span * along.min(1.0)
    } else {
        start
    }
}

/// The stretch of the line where two planes meet that is inside all of `planes`, which is at most `reach` each way.
fn edge(a: Vec4, b: Vec4, planes: &[Vec4], reach: f32) -> Option<[Vec3; 2]> {
    let along = Some(a.truncate().cross(b.truncate())).filter(|along| along.length() > FLAT)?;
    let point = (b.truncate() * -a.w + a.truncate() * b.w).cross(along) / along.length_squared();
    let along = along.normalize();
    let ends = planes
        .iter()
        .try_fold([-reach, reach], |[low, high], plane| {
            let (rate, room) = (plane.truncate().dot(along), gap(plane, point) + FLAT);
            let ends = match rate {
                FLAT.. => [low.max(-room / rate), high],
                _ if rate < -FLAT => [low, high.min(-room / rate)],
                _ => (room >= 0.0).then_some([low, high])?,
            };
            (ends[1] - ends[0] > 10.0 * FLAT).then_some(ends)
        });
    Some(ends?.map(|distance| point + along * distance))
}
