//! Wavefront OBJ, which has triangles and nothing else of use here.

use camera_core::glam::{DMat4, DVec3};

use super::Level;
use super::limits::{TRIANGLES, too_many};
use super::mesh::Mesh;

/// The parser doesn't say where it failed.
fn first_bad_line(text: &str) -> Option<usize> {
    let vertices = text.lines().filter(|line| line.starts_with("v ")).count() as u64;
    let is_bad = |line: &str| {
        let mut words = line
            .split(['#', '\\'])
            .next()
            .unwrap_or_default()
            .split_whitespace();
        let is_vertex = |word: &str| {
            word.split('/')
                .next()
                .and_then(|index| index.parse::<i64>().ok())
                .is_some_and(|index| (1..=vertices).contains(&index.unsigned_abs()))
        };
        match words.next() {
            Some("v") => {
                words
                    .take(3)
                    .filter(|word| word.parse::<f32>().is_ok())
                    .count()
                    < 3
            }
            Some("f") => !words.all(is_vertex),
            _ => false,
        }
    };
    text.lines().position(is_bad).map(|index| index + 1)
}

pub(super) fn read(bytes: &[u8], root: DMat4) -> Result<Level, String> {
    let text = encoding_rs::UTF_8.decode(bytes).0;
    // Materials are of no use, so no other file is read, and whatever is wrong with their names is let be.
    let wanted =
        |line: &&str| ["v", "f"].contains(&line.split_whitespace().next().unwrap_or_default());
    let mut geometry = String::with_capacity(text.len());
    for line in text
        .replace("\\\r\n", " ")
        .replace("\\\n", " ")
        .split(['\n', '\r'])
        .filter(wanted)
    {
        // A face's corner is `vertex/texture/normal`.
        let words = line
            .split('#')
            .next()
            .unwrap_or_default()
            .split_whitespace()
            .filter_map(|word| word.split('/').next());
        geometry.extend(
            words
                .take(if line.trim_start().starts_with('v') {
                    4
                } else {
                    usize::MAX
                })
                .flat_map(|word| [word, " "])
                .chain(["\n"]),
        );
    }
    let options = tobj::LoadOptions {
        triangulate: true,
        ignore_points: true,
        ignore_lines: true,
        ..Default::default()
    };
    let (models, _) = tobj::load_obj_buf(&mut geometry.as_bytes(), &options, |_| {
        Err(tobj::LoadError::OpenFileFailed)
    })
    .map_err(|error| {
        format!(
            "is broken{}: {error}",
            first_bad_line(&text)
                .map(|line| format!(" at line {line}"))
                .unwrap_or_default()
        )
    })?;
    let mut whole = Mesh::default();
    for tobj::Mesh {
        positions, indices, ..
    } in models.into_iter().map(|model| model.mesh)
    {
        let points = positions
            .as_chunks::<3>()
            .0
            .iter()
            .map(|point| DVec3::from(point.map(f64::from)))
            .collect();
        whole.append(
            &Mesh {
                points,
                triangles: indices.as_chunks().0.into(),
                edges: Vec::new(),
            },
            root,
        )?;
    }
    match whole.triangles.len() as u64 {
        0 => Err("has no faces".into()),
        1..=TRIANGLES => Ok(Level::of(whole, Vec::new())),
        _ => Err(too_many("triangles", TRIANGLES)),
    }
}
