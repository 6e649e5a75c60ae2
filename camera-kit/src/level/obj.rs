//! Wavefront OBJ, which has triangles and nothing else of use here.

use camera_core::glam::{DMat4, DVec3};

use super::accessor::grouped;
use super::limits::{MAX_TRIANGLES, too_many};
use super::mesh::Mesh;

/// All of a file's faces, in world space.
pub(super) fn read(bytes: &[u8], file_to_world: DMat4) -> Result<Mesh, String> {
    let (text, _, _) = encoding_rs::UTF_8.decode(bytes);
    let models = parse(&geometry_only(&text)).map_err(|error| match first_bad_line(&text) {
        Some(line) => format!("is broken at line {line}: {error}"),
        None => format!("is broken: {error}"),
    })?;

    let mut whole = Mesh::default();
    for model in models {
        whole.append(&to_mesh(&model.mesh), file_to_world)?;
    }
    if whole.triangles.is_empty() {
        return Err("has no faces".into());
    }
    if whole.triangles.len() as u64 > MAX_TRIANGLES {
        return Err(too_many("triangles", MAX_TRIANGLES));
    }
    Ok(whole)
}

/// The file cut down to the positions of its vertices and the vertices of its faces. Materials are
/// of no use, so this way no other file is read, and a mistake in a material's name does no harm.
fn geometry_only(text: &str) -> String {
    // A backslash at the end of a line continues it.
    let text = text.replace("\\\r\n", " ").replace("\\\n", " ");
    let mut geometry = String::with_capacity(text.len());
    for line in text.split(['\n', '\r']) {
        let word_count = match line.split_whitespace().next() {
            // `v` and three coordinates, without any weight or colour after them.
            Some("v") => 4,
            Some("f") => usize::MAX,
            _ => continue,
        };
        let words = before(line, &['#']).split_whitespace();
        for word in words.take(word_count) {
            geometry += vertex_of(word);
            geometry += " ";
        }
        geometry += "\n";
    }
    geometry
}

fn parse(geometry: &str) -> Result<Vec<tobj::Model>, tobj::LoadError> {
    let options = tobj::LoadOptions {
        triangulate: true,
        ignore_points: true,
        ignore_lines: true,
        ..Default::default()
    };
    let (models, _materials) = tobj::load_obj_buf(&mut geometry.as_bytes(), &options, |_| {
        Err(tobj::LoadError::OpenFileFailed)
    })?;
    Ok(models)
}

fn to_mesh(mesh: &tobj::Mesh) -> Mesh {
    let points = grouped(&mesh.positions)
        .iter()
        .map(|point| DVec3::from_array(point.map(f64::from)))
        .collect();
    Mesh {
        points,
        triangles: grouped(&mesh.indices).to_vec(),
        edges: Vec::new(),
    }
}

/// Finds the line that the parser failed on, which it doesn't say. Lines count from 1.
fn first_bad_line(text: &str) -> Option<usize> {
    let vertex_count = text.lines().filter(|line| line.starts_with("v ")).count() as u64;
    let index = text.lines().position(|line| is_bad(line, vertex_count))?;
    Some(index + 1)
}

fn is_bad(line: &str, vertex_count: u64) -> bool {
    let mut words = before(line, &['#', '\\']).split_whitespace();
    match words.next() {
        Some("v") => {
            let coordinates = words.take(3).filter(|word| word.parse::<f32>().is_ok());
            coordinates.count() < 3
        }
        Some("f") => !words.all(|corner| names_a_vertex(corner, vertex_count)),
        _ => false,
    }
}

/// Vertices count from 1, or back from -1.
fn names_a_vertex(corner: &str, vertex_count: u64) -> bool {
    let index = vertex_of(corner).parse::<i64>();
    index.is_ok_and(|index| (1..=vertex_count).contains(&index.unsigned_abs()))
}

/// The first part of a face's corner, which is `vertex/texture/normal`.
fn vertex_of(corner: &str) -> &str {
    before(corner, &['/'])
}

/// The text up to the first of `marks`, or all of it if it has none.
fn before<'a>(text: &'a str, marks: &[char]) -> &'a str {
    text.split_once(marks).map_or(text, |(start, _)| start)
}
