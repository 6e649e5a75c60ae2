//! Levels from glTF files.

mod accessor;
mod scene;

use std::path::Path;

use camera_core::glam::Vec3;

use crate::FileError;
use crate::file_error::read_file;

/// The triangles of a glTF file's default scene, in world space: metres, +Y up.
///
/// Strips, fans and instances are expanded, and Draco, meshopt and quantized meshes decoded. Points, lines, materials
/// and textures are left out.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Level {
    vertices: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
}

impl Level {
    /// Reads a `.glb` file, or a `.gltf` file and the buffers that it names.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, FileError> {
        let path = path.as_ref();
        let folder = path.parent().unwrap_or(Path::new(""));
        read_file(path)
            .and_then(|bytes| scene::read(&bytes, folder).map_err(FileError::new))
            .map_err(|error| error.in_file(path))
    }

    /// The corners of the triangles.
    pub fn vertices(&self) -> &[Vec3] {
        &self.vertices
    }

    /// Indices into [`vertices`](Self::vertices), anticlockwise as seen from the front. There is at least one.
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.triangles
    }
}
