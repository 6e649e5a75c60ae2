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
        points_along_edges(&object.mesh)?
    };
    if object.flag("reverse")? == Some(true) {
        points.reverse();
    }
    Spline::new(points).map_err(|_| {
        "a rail needs at least two distinct points: children, or a line of loose edges, which Blender's own \
         exporter keeps only with Data > Mesh > Loose Edges ticked"
            .into()
    })
}

fn points_of_children(object: &Object, objects: Objects) -> Vec<Vec3> {
    let mut children = objects.children_of(object);
    children.sort_by_cached_key(|child| natural_sort_key(&child.own_name));
    children.iter().map(|child| child.pose().position).collect()
}

fn points_along_edges(mesh: &Mesh) -> Result<Vec<Vec3>, MarkupError> {
    let walk = walk_edges(&mesh.edges)
        .ok_or("a rail's edges must make one line with two ends, or one ring")?;
    Ok(walk
        .iter()
        .map(|&index| mesh.points[index as usize])
        .collect())
}

/// The vertices of a line, from the end that has the lower index, or of a ring, from its lowest
/// index and back to it. `None` if the edges branch, or are in several pieces.
fn walk_edges(edges: &[[u32; 2]]) -> Option<Vec<u32>> {
    let mut neighbours = BTreeMap::<u32, Vec<u32>>::new();
    for &[a, b] in edges {
        neighbours.entry(a).or_default().push(b);
        neighbours.entry(b).or_default().push(a);
    }
    let end = neighbours.iter().find(|(_, next)| next.len() == 1);
    let is_ring = neighbours.values().all(|next| next.len() == 2);
    let (&start, _) = if is_ring {
        neighbours.first_key_value()?
    } else {
        end?
    };
    let expected_length = neighbours.len() + usize::from(is_ring);

    let mut walk = vec![start];
    let mut previous = start;
    let mut current = start;
    while let Some(&next) = neighbours[&current].iter().find(|&&next| next != previous) {
        if walk.len() == expected_length {
            // The line has run into a loop.
            return None;
        }
        walk.push(next);
        if next == start {
            break;
        }
        previous = current;
        current = next;
    }
    (walk.len() == expected_length).then_some(walk)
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

#[cfg(test)]
mod tests {
    use super::walk_edges;

    #[test]
    fn a_line_is_walked_from_its_lower_end() {
        let walk = walk_edges(&[[0, 3], [2, 0], [1, 3]]);
        assert_eq!(walk, Some(vec![1, 3, 0, 2]));
    }

    #[test]
    fn a_ring_is_walked_back_to_its_start() {
        let walk = walk_edges(&[[0, 1], [1, 2], [2, 3], [3, 0]]);
        assert_eq!(walk, Some(vec![0, 1, 2, 3, 0]));
    }

    #[test]
    fn branches_and_separate_pieces_are_refused() {
        let fork = [[0, 1], [1, 2], [1, 3]];
        let line_into_ring = [[0, 1], [1, 2], [2, 3], [3, 1]];
        let two_lines = [[0, 1], [2, 3]];
        let two_rings = [[0, 1], [1, 2], [2, 0], [3, 4], [4, 5], [5, 3]];
        for edges in [&fork[..], &line_into_ring, &two_lines, &two_rings] {
            assert_eq!(walk_edges(edges), None, "{edges:?}");
        }
    }
}
