//! Levels from glTF files.

mod accessor;
mod animation;
mod markup;
mod mesh;
mod object;
mod scene;

use std::path::{Path, PathBuf};

use camera_blend::Rig;
use camera_core::glam::Vec3;
use camera_core::{Clip, Registry};

use crate::FileError;
use crate::file_error::read_file;
use object::Object;

/// A glTF file's default scene: its triangles in world space, its cameras, and its markup. Metres, +Y up.
///
/// Strips, fans and instances are expanded, and Draco, meshopt and quantized meshes decoded. Points, lines, materials
/// and textures are left out, as are meshes that only give a zone its shape.
#[derive(Clone, Debug, Default)]
pub struct Level {
    path: Option<PathBuf>,
    vertices: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
    /// Every node, parents first.
    objects: Vec<Object>,
}

impl Level {
    /// Reads a `.glb` file, or a `.gltf` file and the buffers that it names.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, FileError> {
        let path = path.as_ref();
        let level = read_file(path).and_then(|bytes| scene::read(&bytes, path.parent()).map_err(FileError::new));
        level.map(|level| Self { path: Some(path.into()), ..level }).map_err(|error| error.in_file(path))
    }

    /// Reads a `.glb` file from memory, or a `.gltf` file whose buffers are embedded.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FileError> {
        scene::read(bytes, None).map_err(FileError::new)
    }

    /// The corners of the triangles.
    pub fn vertices(&self) -> &[Vec3] {
        &self.vertices
    }

    /// Indices into [`vertices`](Self::vertices), anticlockwise as seen from the front. A file of markup alone has none.
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.triangles
    }

    /// Each camera node's name, and its pose and lens over time, whether or not it has markup.
    pub fn cameras(&self) -> impl Iterator<Item = (&str, Clip)> {
        self.objects.iter().filter_map(|object| Some((object.name.as_str(), object.camera.as_ref()?.clip())))
    }

    /// Adds the level's markup to a rig as the piece `name`, in place of any piece of that name. If there is a mistake,
    /// the error names the node and the rig is as it was. During play, call it inside
    /// [`Manager::edit_rig`](crate::Manager::edit_rig).
    pub fn add_markup_to(&self, rig: &mut Rig, name: &str, registry: &Registry) -> Result<(), FileError> {
        let error = |cause| self.path.iter().fold(FileError::new(cause), |error, path| error.in_file(path));
        rig.load_piece(name, |rig| markup::add(&self.objects, rig, registry)).map_err(error)
    }
}
