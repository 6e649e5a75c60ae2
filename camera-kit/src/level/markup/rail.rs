//! An object whose `cam` is `rail`.

use std::collections::BTreeMap;

use camera_core::Spline;
use camera_core::glam::Vec3;

use super::error::MarkupError;
use super::lookup::Objects;
use crate::level::mesh::Mesh;
use crate::level::object::Object;

/// Numbers in names are padded to this many digits for sorting, which any `u64` fits in.
const SORTED_DIGITS: usize = 20;

/// The path along an object's loose edges, or else through its children in the order of their
/// names.
pub(super) fn read_rail(object: &Object, objects: Objects) -> Result<Spline, MarkupError> {
    let mut points = if object.mesh.edges.is_empty() {
        points_of_children(object, objects)
    } else {
        points_along_edges(&object.mesh).ok_or("a rail's edges must make one line with two ends")?
    };
    if object.flag("reverse")? == Some(true) {
        points.reverse();
    }
    Spline::new(points).map_err(|_| {
        "a rail needs at least two distinct points: children, or a line of loose edges".into()
    })
}

fn points_of_children(object: &Object, objects: Objects) -> Vec<Vec3> {
    let mut children = objects.children_of(object);
    children.sort_by_cached_key(|child| natural_sort_key(&child.name));
    children.iter().map(|child| child.pose().position).collect()
}

/// Walks the edges from the end that has the lower index. `None` if they have no end, or the walk
/// doesn't take exactly one step for each vertex.
fn points_along_edges(mesh: &Mesh) -> Option<Vec<Vec3>> {
    let mut neighbours = BTreeMap::<u32, Vec<u32>>::new();
    for &[a, b] in &mesh.edges {
        neighbours.entry(a).or_default().push(b);
        neighbours.entry(b).or_default().push(a);
    }
    let (&end, _) = neighbours.iter().find(|(_, next)| next.len() == 1)?;

    let mut points = vec![mesh.point_as_f32(end)];
    let mut previous = end;
    let mut current = end;
    while let Some(&next) = neighbours[&current].iter().find(|&&next| next != previous) {
        if points.len() == neighbours.len() {
            // The walk has run into a loop.
            return None;
        }
        points.push(mesh.point_as_f32(next));
        previous = current;
        current = next;
    }
    if points.len() < neighbours.len() {
        return None;
    }
    Some(points)
}

/// Sorts as Blender's outliner does: in any letter case, and with 10 after 9.
fn natural_sort_key(name: &str) -> Vec<String> {
    let runs = name
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let mut key = Vec::new();
    for run in runs {
        let text = String::from_utf8_lossy(run);
        if run[0].is_ascii_digit() {
            key.push(format!("{text:0>SORTED_DIGITS$}"));
        } else {
            key.push(text.to_lowercase());
        }
    }
    key
}
