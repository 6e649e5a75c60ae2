//! Levels from glTF and OBJ files.

mod accessor;
mod animation;
mod hints;
mod limits;
mod markup;
mod mesh;
mod obj;
mod object;
mod scene;

use std::path::{Path, PathBuf};

use camera_blend::Rig;
use camera_core::glam::{DMat4, DVec3, Vec3};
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

/// The units and the up axis of a level's file, for one that isn't in metres with +Y up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Units {
    /// Metres in one of its units: 0.01 for centimetres.
    pub scale: f32,
    /// It has +Z up, and is turned so that its +Y becomes -Z.
    pub z_up: bool,
}

impl Default for Units {
    fn default() -> Self {
        Self {
            scale: 1.0,
            z_up: false,
        }
    }
}

impl Level {
    /// Reads a `.glb` file, a `.gltf` file and the buffers that it names, or an `.obj` file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, FileError> {
        Self::load_in(path, Units::default())
    }

    /// Reads one that is in other units. Its shapes and cameras are converted, and the numbers in its markup aren't.
    pub fn load_in(path: impl AsRef<Path>, units: Units) -> Result<Self, FileError> {
        let path = path.as_ref();
        let turn = if units.z_up {
            -std::f64::consts::FRAC_PI_2
        } else {
            0.0
        };
        let root =
            DMat4::from_rotation_x(turn) * DMat4::from_scale(DVec3::splat(units.scale.into()));
        let level = read_file(path, limits::BYTES).and_then(|bytes| {
            match path.extension() {
                _ if !(1e-6..=1e6).contains(&units.scale) => {
                    Err(format!("can't be scaled by {}", units.scale))
                }
                Some(extension) if extension.eq_ignore_ascii_case("obj") => obj::read(&bytes, root),
                _ => scene::read(&bytes, path.parent(), root),
            }
            .map_err(FileError::new)
        });
        level
            .map(|level| Self {
                path: Some(path.into()),
                ..level
            })
            .map_err(|error| error.in_file(path))
    }

    /// Reads a `.glb` file from memory, or a `.gltf` file whose buffers are embedded.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FileError> {
        scene::read(bytes, None, DMat4::IDENTITY).map_err(FileError::new)
    }

    fn of(solid: mesh::Mesh, objects: Vec<Object>) -> Self {
        let vertices = solid.points.iter().map(|point| point.as_vec3()).collect();
        Self {
            path: None,
            vertices,
            triangles: solid.triangles,
            objects,
        }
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
        self.objects
            .iter()
            .filter_map(|object| Some((object.name.as_str(), object.camera.as_ref()?.clip())))
    }

    /// Adds the level's markup to a rig as the piece `name`, in place of any piece of that name. If there is a mistake,
    /// the error names the node and the rig is as it was. During play, call it inside
    /// [`Manager::edit_rig`](crate::Manager::edit_rig).
    pub fn add_markup_to(
        &self,
        rig: &mut Rig,
        name: &str,
        registry: &Registry,
    ) -> Result<(), FileError> {
        let error = |cause| {
            self.path
                .iter()
                .fold(FileError::new(cause), |error, path| error.in_file(path))
        };
        rig.load_piece(name, |rig| markup::add(&self.objects, rig, registry))
            .map_err(error)
    }
}
