//! Levels from glTF and OBJ files.
//!
//! `import` checks and opens a glTF file, `scene` walks it into a mesh and a list of objects, and
//! `markup` turns those objects into parts of a rig. Inside this module an error is a `String` that
//! says where in the file and why, and [`Level`] adds which file.

mod accessor;
mod animation;
mod camera;
mod deform;
mod hints;
mod import;
mod instances;
mod json;
mod limits;
mod markup;
mod mesh;
mod mover;
mod node_mesh;
mod obj;
mod object;
mod options;
mod property;
mod prune;
mod scene;
mod transform;
mod traps;
mod units;
mod unread;

use std::io;
use std::path::{Path, PathBuf};

use camera_blend::Rig;
use camera_core::glam::Vec3;
use camera_core::{Clip, Registry};

use crate::file_error::FileError;
use crate::read_file::{check_length, read_file};
use import::{Neighbours, import};
pub use mover::Mover;
use object::Object;
pub use options::LevelOptions;
use scene::Scene;
pub use units::Units;

/// A glTF file's default scene: its triangles in world space, its cameras, and its markup. Metres,
/// +Y up.
///
/// Strips, fans and instances are expanded, and Draco, meshopt and quantized meshes decoded.
/// Morph targets and skins are as they are at rest. Points, lines, materials, textures and hidden nodes
/// are left out, as are meshes that only give a zone its shape.
#[derive(Clone, Debug, Default)]
pub struct Level {
    path: Option<PathBuf>,
    vertices: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
    /// Every node, parents first.
    objects: Vec<Object>,
    movers: Vec<Mover>,
    warnings: Vec<String>,
    export_hints: Vec<String>,
}

impl Level {
    /// Reads a `.glb` file, a `.gltf` file and the buffers that it names, or an `.obj` file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, FileError> {
        Self::load_in(path, Units::default())
    }

    /// Reads one that is in other units. Its shapes and cameras are converted, and the numbers in
    /// its markup aren't.
    pub fn load_in(path: impl AsRef<Path>, units: Units) -> Result<Self, FileError> {
        Self::load_noting_buffers(path.as_ref(), units, &mut Vec::new())
    }

    /// Adds the other files that it looks for to `buffers`, whether or not it succeeds.
    pub(crate) fn load_noting_buffers(
        path: &Path,
        units: Units,
        buffers: &mut Vec<PathBuf>,
    ) -> Result<Self, FileError> {
        let bytes = read_file(path, limits::MAX_BYTES).map_err(|error| error.in_file(path))?;
        let neighbours = Neighbours {
            folder: path.parent(),
            ..Neighbours::default()
        };
        let scene = parse_file(bytes, path, units, &neighbours);
        buffers.extend(neighbours.tried.into_inner());
        let scene = scene.map_err(|cause| FileError::new(cause).in_file(path))?;
        Ok(Self::new(scene, Some(path.into())))
    }

    /// Reads a `.glb` file from memory, or a `.gltf` file whose buffers are embedded.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FileError> {
        let import = import(bytes, &Neighbours::default()).map_err(FileError::new)?;
        let scene = Scene::from_gltf(&import, &LevelOptions::default()).map_err(FileError::new)?;
        Ok(Self::new(scene, None))
    }

    /// Reads any `.glb` or `.gltf` file from memory. `buffer` gives the bytes of each other file that it names, by
    /// the path from the level's folder.
    pub fn from_bytes_with(
        bytes: &[u8],
        options: &LevelOptions,
        buffer: impl Fn(&str) -> io::Result<Vec<u8>>,
    ) -> Result<Self, FileError> {
        let neighbours = Neighbours {
            in_memory: Some(&buffer),
            ..Neighbours::default()
        };
        let import = import(bytes, &neighbours).map_err(FileError::new)?;
        let scene = Scene::from_gltf(&import, options).map_err(FileError::new)?;
        Ok(Self::new(scene, None))
    }

    /// Reads an `.obj` file from memory.
    pub fn from_obj_bytes(bytes: &[u8], units: Units) -> Result<Self, FileError> {
        check_length(bytes.len() as u64, limits::MAX_BYTES)?;
        let scene = parse_obj(bytes, units).map_err(FileError::new)?;
        Ok(Self::new(scene, None))
    }

    fn new(scene: Scene, path: Option<PathBuf>) -> Self {
        Self {
            path,
            vertices: scene.solid.points,
            triangles: scene.solid.triangles,
            objects: scene.objects,
            movers: scene.movers,
            warnings: scene.warnings,
            export_hints: scene.export_hints,
        }
    }

    /// The corners of the triangles.
    pub fn vertices(&self) -> &[Vec3] {
        &self.vertices
    }

    /// Indices into [`vertices`](Self::vertices), anticlockwise as seen from the front. A file of
    /// markup alone has none.
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.triangles
    }

    /// Each camera node's name, and its pose and lens over time, whether or not it has markup.
    pub fn cameras(&self) -> impl Iterator<Item = (&str, Clip)> {
        self.objects.iter().filter_map(|object| {
            let camera = object
                .camera
                .as_ref()
                .filter(|_| object.lens_to_world.is_none())?;
            Some((object.own_name.as_str(), camera.clip()))
        })
    }

    /// The meshes that its animations move or turn.
    pub fn movers(&self) -> &[Mover] {
        &self.movers
    }

    /// The level with its movers where they are at some time, as far as its vertices go.
    #[must_use]
    pub fn posed(&self, seconds: f32) -> Self {
        let mut posed = self.clone();
        for mover in std::mem::take(&mut posed.movers) {
            let displacement = mover.displacement(seconds);
            for &vertex in self.triangles[mover.triangles()].as_flattened() {
                posed.vertices[vertex as usize] =
                    displacement.to_world(self.vertices[vertex as usize]);
            }
        }
        posed
    }

    /// What the file has that isn't taken into account, and could change its shapes, a sentence each.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// What looks wrong with its units or its up axis, a sentence each. They are guesses, and
    /// change nothing.
    pub fn hints(&self) -> Vec<String> {
        hints::hints(&self.vertices, &self.triangles)
    }

    /// Markup that its exporter may have dropped, with the option that keeps it, a sentence each. They are guesses
    /// too: a level with no markup may be meant to have none.
    pub fn export_hints(&self) -> &[String] {
        &self.export_hints
    }

    /// Adds the level's markup to a rig as the piece `name`, in place of any piece of that name. If
    /// there is a mistake, the error names the node and the rig is as it was. During play, call it
    /// inside [`Manager::edit_rig`](crate::Manager::edit_rig).
    pub fn add_markup_to(
        &self,
        rig: &mut Rig,
        name: &str,
        registry: &Registry,
    ) -> Result<(), FileError> {
        rig.load_piece(name, |rig| markup::add_all(&self.objects, rig, registry))
            .map_err(|cause| self.error(cause))
    }

    fn error(&self, cause: String) -> FileError {
        FileError::new(cause).in_file_if_any(self.path.as_deref())
    }
}

/// Parses the bytes of the file at `path`: as OBJ if its name says so, and otherwise as glTF.
fn parse_file(
    bytes: Vec<u8>,
    path: &Path,
    units: Units,
    neighbours: &Neighbours,
) -> Result<Scene, String> {
    let extension = path.extension().unwrap_or_default();
    if extension.eq_ignore_ascii_case("obj") {
        return parse_obj(&bytes, units);
    }
    let import = import(&bytes, neighbours)?;
    // It may be a gigabyte, and the import has its own copy.
    drop(bytes);
    Scene::from_gltf(&import, &LevelOptions::in_units(units))
}

fn parse_obj(bytes: &[u8], units: Units) -> Result<Scene, String> {
    let file_to_world = LevelOptions::in_units(units).file_to_world()?;
    Ok(Scene {
        solid: obj::read(bytes, file_to_world)?,
        ..Scene::default()
    })
}
