//! Wavefront OBJ, which has triangles and nothing else of use here.
//!
//! Only `v` and `f` lines are read, straight into the mesh. OBJ libraries keep every face as an object
//! first, which takes gigabytes for a file that is within the limits.

use std::borrow::Cow;

use camera_core::Polygon;
use camera_core::glam::{DMat4, Vec3};
use earcut::Earcut;

use super::limits::{MAX_TRIANGLES, MAX_VERTICES, too_many};
use super::mesh::Mesh;

/// The time to triangulate a face can grow with the square of its corners.
const MAX_CORNERS: usize = 20_000;
/// Stands for a vertex that no face has used yet.
const UNUSED: u32 = u32::MAX;

/// All of a file's faces, in world space.
pub(super) fn read(bytes: &[u8], file_to_world: DMat4) -> Result<Mesh, String> {
    let (text, _, _) = encoding_rs::UTF_8.decode(bytes);
    let counts = count(&text)?;
    // A face may name a vertex that comes after it.
    let mut points = Vec::with_capacity(counts.vertices);
    for_each_statement(&text, |keyword, words| {
        if keyword == "v" {
            points.push(parse_point(words)?);
        }
        Ok(())
    })?;

    let mut faces = Faces::new(&points, counts.triangles);
    for_each_statement(&text, |keyword, words| match keyword {
        "v" => {
            faces.vertices_so_far += 1;
            Ok(())
        }
        "f" => faces.add(words),
        _ => Ok(()),
    })?;
    if faces.mesh.triangles.is_empty() {
        return Err("has no faces".into());
    }
    faces.mesh.transform(file_to_world)?;
    Ok(faces.mesh)
}

#[derive(Default)]
struct Counts {
    vertices: usize,
    triangles: usize,
}

/// Refuses a file that is over a limit, with nothing allocated.
fn count(text: &str) -> Result<Counts, String> {
    let mut counts = Counts::default();
    for_each_statement(text, |keyword, words| {
        match keyword {
            "v" => counts.vertices += 1,
            "f" => match words.count() {
                corners if corners > MAX_CORNERS => {
                    return Err(too_many("corners in a face", MAX_CORNERS));
                }
                corners => counts.triangles += corners.saturating_sub(2),
            },
            _ => {}
        }
        Ok(())
    })?;
    if counts.triangles as u64 > MAX_TRIANGLES {
        return Err(too_many("triangles", MAX_TRIANGLES));
    }
    if counts.vertices as u64 > MAX_VERTICES {
        return Err(too_many("vertices", MAX_VERTICES));
    }
    Ok(counts)
}

type Words<'a> = std::str::SplitWhitespace<'a>;

/// Shows `visit` each statement's first word and the rest, and adds the line to its error.
fn for_each_statement(
    text: &str,
    mut visit: impl FnMut(&str, Words) -> Result<(), String>,
) -> Result<(), String> {
    let mut lines = text.lines().flat_map(|line| line.split('\r')).zip(1..);
    while let Some((line, number)) = lines.next() {
        let mut statement = Cow::from(line);
        // A backslash at the end of a line continues it.
        while statement.ends_with('\\') {
            let joined = statement.to_mut();
            joined.pop();
            joined.push(' ');
            joined.push_str(lines.next().unwrap_or_default().0);
        }
        let mut words = before(&statement, '#').split_whitespace();
        if let Some(keyword) = words.next() {
            visit(keyword, words)
                .map_err(|cause| format!("is broken at line {number}: {cause}"))?;
        }
    }
    Ok(())
}

/// The first three numbers. A weight or a colour may follow them.
fn parse_point(mut words: Words) -> Result<Vec3, String> {
    let mut coordinates = [0.0; 3];
    for coordinate in &mut coordinates {
        let number = words.next().and_then(|word| word.parse().ok());
        *coordinate = number.ok_or("a vertex needs three numbers")?;
    }
    Ok(coordinates.into())
}

/// Makes a mesh of the vertices that faces use, in the order of their first use.
struct Faces<'a> {
    points: &'a [Vec3],
    /// Each point's index in the mesh.
    indices: Vec<u32>,
    vertices_so_far: usize,
    mesh: Mesh,
}

impl<'a> Faces<'a> {
    fn new(points: &'a [Vec3], triangles: usize) -> Self {
        Self {
            points,
            indices: vec![UNUSED; points.len()],
            vertices_so_far: 0,
            mesh: Mesh::with_capacity(points.len(), triangles),
        }
    }

    fn add(&mut self, words: Words) -> Result<(), String> {
        let corners: Vec<_> = words
            .map(|word| self.vertex(word))
            .collect::<Result<_, _>>()?;
        if let [a, b, c] = corners[..] {
            self.mesh.triangles.push([a, b, c]);
            return Ok(());
        }
        let outline: Vec<_> = corners
            .iter()
            .map(|corner| self.mesh.points[*corner as usize])
            .collect();
        let triangles = triangulate(&outline).into_iter();
        self.mesh
            .triangles
            .extend(triangles.map(|triangle| triangle.map(|corner| corners[corner])));
        Ok(())
    }

    /// A corner is `vertex/texture/normal`. Vertices count from 1, or back from -1.
    fn vertex(&mut self, corner: &str) -> Result<u32, String> {
        let position = match before(corner, '/').parse::<isize>() {
            Ok(back @ ..=-1) => self.vertices_so_far.checked_add_signed(back),
            Ok(number @ 1..) => Some(number as usize - 1),
            _ => None,
        };
        let Some(position) = position.filter(|position| *position < self.points.len()) else {
            return Err(format!(
                "`{corner}` is not one of its {} vertices",
                self.points.len()
            ));
        };
        if self.indices[position] == UNUSED {
            self.indices[position] = self.mesh.points.len() as u32;
            self.mesh.points.push(self.points[position]);
        }
        Ok(self.indices[position])
    }
}

/// The triangles of a face, as indices into its outline, and wound as that is.
fn triangulate(outline: &[Vec3]) -> Vec<[usize; 3]> {
    let fan: Vec<_> = (2..outline.len()).map(|last| [0, last - 1, last]).collect();
    let Some(Polygon { normal, .. }) = Polygon::new(outline) else {
        return fan;
    };
    let is_backward = |[a, b, c]: [usize; 3]| {
        (outline[b] - outline[a])
            .cross(outline[c] - outline[a])
            .dot(normal)
            < 0.0
    };
    // A fan covers just the face unless it folds back on itself.
    if !fan.iter().copied().any(is_backward) {
        return fan;
    }
    let (first_axis, second_axis) = normal.any_orthonormal_pair();
    let flat = outline.iter().map(|corner| {
        [first_axis, second_axis].map(|axis| f64::from(axis.dot(corner - outline[0])))
    });
    let mut corners = Vec::<usize>::new();
    Earcut::new().earcut(flat, &[], &mut corners);
    let (triangles, _) = corners.as_chunks();
    let wound = |&[a, b, c]: &[usize; 3]| {
        if is_backward([a, b, c]) {
            [a, c, b]
        } else {
            [a, b, c]
        }
    };
    triangles.iter().map(wound).collect()
}

/// The text up to the first `mark`, or all of it if it has none.
fn before(text: &str, mark: char) -> &str {
    text.split_once(mark).map_or(text, |(start, _)| start)
}
