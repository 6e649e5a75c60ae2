//! A yard with walls, pillars and a low roof.

use camera_kit::glam::Vec3;
use camera_kit::triangle_world::{TriangleMesh, TriangleWorld};
use camera_kit::{Error, Pose, Surface};

/// The id of the level's mesh.
pub const LEVEL: u64 = 0;

/// Opposite corners of each box.
const BOXES: [[[f32; 3]; 2]; 9] = [
    [[-14.0, -1.0, -14.0], [14.0, 0.0, 14.0]],
    [[-12.0, 0.0, -12.0], [-11.5, 5.0, 12.0]],
    [[11.5, 0.0, -12.0], [12.0, 5.0, 12.0]],
    [[-12.0, 0.0, -12.0], [12.0, 5.0, -11.5]],
    [[-12.0, 0.0, 11.5], [12.0, 5.0, 12.0]],
    [[1.5, 0.0, -6.0], [2.0, 3.0, 3.0]],
    [[-3.0, 0.0, -3.0], [-2.2, 4.0, -2.2]],
    [[-7.0, 0.0, 4.0], [-6.75, 4.0, 4.25]],
    [[2.0, 2.5, -9.0], [11.5, 2.8, -4.0]],
];

/// A box's faces. Bits 0, 1 and 2 of a corner's index say whether it is at the high x, y and z.
const FACES: [[u32; 4]; 6] = [
    [0, 2, 3, 1],
    [4, 5, 7, 6],
    [0, 1, 5, 4],
    [2, 6, 7, 3],
    [0, 4, 6, 2],
    [1, 3, 7, 5],
];

/// Its vertices and its triangles.
pub fn mesh() -> (Vec<Vec3>, Vec<[u32; 3]>) {
    let mut vertices = Vec::new();
    let mut triangles = Vec::new();
    for corners in BOXES {
        let first = vertices.len() as u32;
        for face in FACES {
            let [a, b, c, d] = face.map(|corner| first + corner);
            triangles.extend([[a, b, c], [a, c, d]]);
        }
        for corner in 0..8 {
            vertices.push(
                [0, 1, 2]
                    .map(|axis| corners[(corner >> axis) & 1][axis])
                    .into(),
            );
        }
    }
    (vertices, triangles)
}

/// A world with that mesh in it.
pub fn world() -> Result<TriangleWorld, Error> {
    let (vertices, triangles) = mesh();
    let mut world = TriangleWorld::new();
    world.insert(
        LEVEL,
        TriangleMesh::new(vertices, triangles)?,
        Surface::Solid,
        Pose::default(),
    )?;
    Ok(world)
}
