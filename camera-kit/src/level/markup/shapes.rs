//! Rails and volumes, from the objects that stand for them.

use std::collections::BTreeMap;

use camera_blend::Volume;
use camera_core::Spline;
use camera_core::glam::{DVec3, Vec3};

use super::{Scene, said};
use crate::level::object::{Object, Property};

/// The path along an object's loose edges, or else through its children in the order of their names.
pub(super) fn rail(scene: &Scene, object: &Object) -> Result<Spline, String> {
    let mut points = if object.mesh.edges.is_empty() {
        let is_child = |other: &&Object| {
            other
                .parent
                .is_some_and(|parent| scene.objects[parent].node == object.node)
        };
        let mut children: Vec<_> = scene.objects.iter().filter(is_child).collect();
        children.sort_by_cached_key(|child| natural_order(&child.name));
        children.iter().map(|child| child.pose().position).collect()
    } else {
        along_edges(object)?
    };
    if object.get("reverse").map(Property::flag).transpose()? == Some(true) {
        points.reverse();
    }
    Spline::new(points).map_err(|_| {
        "a rail needs at least two distinct points: children, or a line of loose edges".into()
    })
}

/// From the end that has the lower index.
fn along_edges(object: &Object) -> Result<Vec<Vec3>, String> {
    let mut neighbours = BTreeMap::<u32, Vec<u32>>::new();
    for (from, to) in object
        .mesh
        .edges
        .iter()
        .flat_map(|&[a, b]| [(a, b), (b, a)])
    {
        neighbours.entry(from).or_default().push(to);
    }
    let first = neighbours
        .iter()
        .find(|(_, next)| next.len() == 1)
        .map(|(end, _)| (*end, *end));
    let steps = std::iter::successors(first, |(last, here)| {
        Some((*here, *neighbours[here].iter().find(|next| *next != last)?))
    });
    let path: Vec<_> = steps
        .take(neighbours.len() + 1)
        .map(|(_, here)| object.mesh.points[here as usize].as_vec3())
        .collect();
    if path.len() == neighbours.len() {
        Ok(path)
    } else {
        Err("a rail's edges must make one line with two ends".into())
    }
}

/// `shape` is `box`, `sphere`, `convex` or `surface`. An object with no mesh reaches one unit each way, as Blender draws
/// its cube and sphere empties.
pub(super) fn volume(object: &Object, shape: &str) -> Result<Volume, String> {
    let (mesh, inverse) = (&object.mesh, object.transform.inverse());
    let local = mesh
        .points
        .iter()
        .map(|point| inverse.transform_point3(*point));
    let (low, high) = local
        .map(|point| (point, point))
        .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
        .unwrap_or((DVec3::NEG_ONE, DVec3::ONE));
    let in_world = |point: DVec3| object.transform.transform_point3(point).as_vec3();
    match shape {
        "sphere" => {
            let centre = low.midpoint(high);
            let radii = DVec3::AXES
                .map(|axis| in_world(centre).distance(in_world(centre + axis * (high - centre))));
            said(Volume::sphere(
                in_world(centre),
                Vec3::from(radii).max_element(),
            ))
        }
        "box" => said(Volume::convex((0..8).map(|i| {
            in_world(DVec3::from(
                [0, 1, 2].map(|axis| [low, high][i >> axis & 1][axis]),
            ))
        }))),
        _ if mesh.triangles.is_empty() => Err(format!("a {shape} needs a mesh")),
        "convex" => said(Volume::convex(
            mesh.points.iter().map(|point| point.as_vec3()),
        )),
        _ => said(Volume::surface(
            &mesh
                .triangles
                .iter()
                .map(|corners| corners.map(|i| mesh.points[i as usize].as_vec3()))
                .collect::<Vec<_>>(),
        )),
    }
}

/// The shape that an object has unless it says otherwise.
pub(super) fn usual_shape(object: &Object) -> &'static str {
    if object.mesh.triangles.is_empty() {
        "box"
    } else {
        "convex"
    }
}

/// An object whose `cam` is `volume`: a shape for zones to refer to.
pub(super) fn standalone(object: &Object) -> Result<Volume, String> {
    let given = object
        .get("shape")
        .map(|_| object.choice("shape", &["box", "sphere", "convex"]));
    volume(object, given.unwrap_or(Ok(usual_shape(object)))?)
}

/// Sorts as Blender's outliner does, with 10 after 9.
fn natural_order(name: &str) -> Vec<String> {
    let runs = name
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit())
        .map(String::from_utf8_lossy);
    runs.map(|run| {
        if run.starts_with(|first: char| first.is_ascii_digit()) {
            format!("{run:0>20}")
        } else {
            run.to_lowercase()
        }
    })
    .collect()
}
