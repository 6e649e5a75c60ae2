//! Walks a glTF scene.

use std::path::Path;

use camera_core::glam::DMat4;
use draco_gltf::Import;

use super::animation::Animations;
use super::camera::CameraReader;
use super::import::import;
use super::json::{index, indices};
use super::limits::check_scene;
use super::mesh::Mesh;
use super::node_mesh::read_node_mesh;
use super::object::Object;
use super::transform::local_transform;

/// What a level's file holds.
#[derive(Default)]
pub(super) struct Scene {
    /// The geometry that cameras collide with, in world space.
    pub solid: Mesh,
    /// Every node, depth first in the file's order.
    pub objects: Vec<Object>,
}

impl Scene {
    /// Reads a file's default scene. With no `folder`, no other file is read.
    pub(super) fn from_gltf(
        bytes: &[u8],
        folder: Option<&Path>,
        file_to_world: DMat4,
    ) -> Result<Self, String> {
        let import = import(bytes, folder)?;
        let root = import.document().as_json();
        let default_scene = root.at("scenes").at(index(root.at("scene")).unwrap_or(0));
        check_scene(root, default_scene)?;

        let mut reader = SceneReader {
            import: &import,
            animations: Animations::new(&import),
            file_to_world,
            scene: Self::default(),
        };
        // The last in the list is visited next, so nodes are listed in reverse.
        let mut to_visit: Vec<_> = indices(default_scene.at("nodes"))
            .rev()
            .map(|node| Visit { node, parent: None })
            .collect();
        while let Some(visit) = to_visit.pop() {
            let object = reader.add_node(visit)?;
            let children = root.at("nodes").at(visit.node).at("children");
            to_visit.extend(indices(children).rev().map(|node| Visit {
                node,
                parent: Some(object),
            }));
        }
        Ok(reader.scene)
    }
}

#[derive(Clone, Copy)]
struct Visit {
    /// An index in the file.
    node: usize,
    /// An index among the objects.
    parent: Option<usize>,
}

struct SceneReader<'a> {
    import: &'a Import,
    animations: Animations<'a>,
    file_to_world: DMat4,
    scene: Scene,
}

impl SceneReader<'_> {
    /// Adds a node's object and its solid geometry. Returns its index among the objects.
    fn add_node(&mut self, Visit { node, parent }: Visit) -> Result<usize, String> {
        let json = self.import.document().as_json().at("nodes").at(node);
        let parent_to_world = match parent {
            Some(parent) => self.scene.objects[parent].to_world,
            None => self.file_to_world,
        };
        let to_world = parent_to_world * local_transform(json);
        let mut object = Object::new(node, json, parent, to_world, self.file_to_world);

        let mesh =
            read_node_mesh(self.import, json, to_world).map_err(|cause| object.error(cause))?;
        if object.is_solid() && !mesh.triangles.is_empty() {
            let appended = self.scene.solid.append(&mesh, DMat4::IDENTITY);
            appended.map_err(|cause| object.error(cause))?;
        }
        if object.has_markup() {
            object.mesh = mesh;
        }

        if let Some(camera) = index(json.at("camera")) {
            let reader = CameraReader {
                root: self.import.document().as_json(),
                animations: &self.animations,
                preferred_animation: json.at("extras").at("cam.animation").as_str(),
                file_to_world: self.file_to_world,
            };
            let camera = reader.read(camera, node, &self.ancestors(&object));
            object.camera = Some(camera.map_err(|cause| object.error(cause))?);
        }

        self.scene.objects.push(object);
        Ok(self.scene.objects.len() - 1)
    }

    /// The indices in the file of an object's ancestors, from the top of the scene down.
    fn ancestors(&self, object: &Object) -> Vec<usize> {
        let mut nodes = Vec::new();
        let mut next = object.parent;
        while let Some(index) = next {
            let ancestor = &self.scene.objects[index];
            nodes.push(ancestor.node);
            next = ancestor.parent;
        }
        nodes.reverse();
        nodes
    }
}
