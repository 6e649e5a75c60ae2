//! The volume that an object stands for.

use camera_blend::Volume;
use camera_core::Error;
use camera_core::glam::{BVec3, DVec3, Vec3};

use super::error::MarkupError;
use crate::level::mesh::Mesh;
use crate::level::object::Object;

#[derive(Clone, Copy)]
pub(super) enum Shape {
    /// The object's bounding box, along its own axes.
    Box,
    /// A sphere at the centre of that box, as wide as the box's longest side.
    Sphere,
    /// The convex hull of its mesh.
    Convex,
    /// The triangles of its mesh.
    Surface,
}

/// The words for `cam.shape`.
const SHAPES: [(&str, Shape); 3] = [
    ("box", Shape::Box),
    ("sphere", Shape::Sphere),
    ("convex", Shape::Convex),
];

impl Shape {
    /// The shape that an object has unless it says otherwise.
    pub(super) fn default_for(object: &Object) -> Self {
        if object.mesh.triangles.is_empty() {
            Self::Box
        } else {
            Self::Convex
        }
    }
}

/// An object whose `cam` is `volume`: a shape for zones to refer to by name.
pub(super) fn read_named_volume(object: &Object) -> Result<Volume, MarkupError> {
    let shape = object.choice("shape", &SHAPES)?;
    read_volume(object, shape.unwrap_or(Shape::default_for(object)))
}

pub(super) fn read_volume(object: &Object, shape: Shape) -> Result<Volume, MarkupError> {
    let mesh = &object.mesh;
    let has_mesh = !mesh.triangles.is_empty();
    let volume = match shape {
        Shape::Box => bounding_box(object),
        Shape::Sphere => sphere(object),
        Shape::Convex if has_mesh => Volume::convex(mesh.points.iter().copied()),
        Shape::Surface if has_mesh => surface(mesh),
        Shape::Convex => return Err("a convex needs a mesh".into()),
        Shape::Surface => return Err("a surface needs a mesh".into()),
    };
    Ok(volume?)
}

fn bounding_box(object: &Object) -> Result<Volume, Error> {
    let Bounds { low, high } = local_bounds(object);
    // Each bit of a corner's number picks the low or the high side along one axis.
    let corners = (0..8).map(|corner| {
        let is_high = BVec3::new(corner & 1 != 0, corner & 2 != 0, corner & 4 != 0);
        in_world(object, DVec3::select(is_high, high, low))
    });
    Volume::convex(corners)
}

fn sphere(object: &Object) -> Result<Volume, Error> {
    let Bounds { low, high } = local_bounds(object);
    let local_centre = low.midpoint(high);
    let half_size = high - local_centre;
    let centre = in_world(object, local_centre);
    // The object's scale may differ by axis, so each radius is measured in the world.
    let radii = DVec3::AXES.map(|axis| {
        let face_centre = in_world(object, local_centre + axis * half_size);
        centre.distance(face_centre)
    });
    Volume::sphere(centre, Vec3::from(radii).max_element())
}

fn surface(mesh: &Mesh) -> Result<Volume, Error> {
    let triangles: Vec<_> = mesh
        .triangles
        .iter()
        .map(|corners| corners.map(|index| mesh.points[index as usize]))
        .collect();
    Volume::surface(&triangles)
}

struct Bounds {
    low: DVec3,
    high: DVec3,
}

/// The bounds of an object's mesh in its own space. An object with no mesh reaches one unit each
/// way, as Blender draws its cube and sphere empties.
fn local_bounds(object: &Object) -> Bounds {
    let world_to_local = object.to_world.inverse();
    let world_points = object.mesh.points.iter();
    let mut points = world_points.map(|point| world_to_local.transform_point3(point.as_dvec3()));
    let Some(first) = points.next() else {
        return Bounds {
            low: DVec3::NEG_ONE,
            high: DVec3::ONE,
        };
    };
    let mut low = first;
    let mut high = first;
    for point in points {
        low = low.min(point);
        high = high.max(point);
    }
    Bounds { low, high }
}

fn in_world(object: &Object, local_point: DVec3) -> Vec3 {
    object.to_world.transform_point3(local_point).as_vec3()
}
