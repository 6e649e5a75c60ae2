//! Walks a glTF scene.

use std::collections::HashMap;

use camera_core::Pose;
use camera_core::glam::DMat4;
use draco_gltf::{Import, JsonRef};

use super::animation::Animations;
use super::camera::CameraReader;
use super::deform::Skin;
use super::instances::{add_prefix, outward, tell_apart};
use super::json::{index, indices, items};
use super::limits::{MAX_NESTING, check_scene};
use super::mesh::Mesh;
use super::mover::Mover;
use super::node_mesh::NodeMesh;
use super::object::Object;
use super::options::LevelOptions;
use super::property::KIND_KEY;
use super::transform::local_transform;
use super::{traps, unread};
use crate::file_error::abridged;

/// What a level's file holds.
#[derive(Default)]
pub(super) struct Scene {
    /// The geometry that cameras collide with, in world space.
    pub solid: Mesh,
    /// Every node, depth first in the file's order.
    pub objects: Vec<Object>,
    pub movers: Vec<Mover>,
    pub warnings: Vec<String>,
    pub export_hints: Vec<String>,
}

impl Scene {
    /// Reads one of a file's scenes.
    pub(super) fn from_gltf(import: &Import, options: &LevelOptions) -> Result<Self, String> {
        let root = import.document().as_json();
        let chosen = chosen_scene(root, options.scene)?;
        let totals = check_scene(root, chosen)?;
        let solid = if options.markup_only {
            Mesh::default()
        } else {
            Mesh::with_capacity(totals.vertices as usize, totals.triangles as usize)
        };

        let mut reader = SceneReader {
            import,
            root,
            animations: Animations::new(import),
            file_to_world: options.file_to_world()?,
            file_to_metres: options.units.file_to_metres()?,
            markup_only: options.markup_only,
            parents: parents_of_nodes(root),
            skins: HashMap::new(),
            scene: Self {
                solid,
                ..Self::default()
            },
        };
        // The last in the list is visited next, so nodes are listed in reverse.
        let mut to_visit: Vec<_> = indices(chosen.at("nodes"))
            .rev()
            .map(|node| (node, None))
            .collect();
        while let Some((node, parent)) = to_visit.pop() {
            let object = reader.add_node(node, parent)?;
            let children = indices(reader.node(node).at("children"));
            to_visit.extend(children.rev().map(|child| (child, Some(object))));
        }
        let mut scene = reader.scene;
        scene
            .warnings
            .extend(unread::warnings(root, &scene.objects));
        scene.export_hints = traps::export_hints(root, &scene.objects);
        tell_apart(&mut scene.objects);
        if let Some(prefix) = &options.prefix {
            add_prefix(&mut scene.objects, prefix);
        }
        Ok(scene)
    }
}

fn chosen_scene(root: JsonRef<'_>, chosen: Option<usize>) -> Result<JsonRef<'_>, String> {
    let scenes = root.at("scenes");
    match chosen {
        Some(number) if number >= items(scenes).count() => Err(format!("has no scene {number}")),
        Some(number) => Ok(scenes.at(number)),
        None => Ok(scenes.at(index(root.at("scene")).unwrap_or(0))),
    }
}

/// By index in the file. A skin's joints needn't be in the scene, so these are of all nodes.
fn parents_of_nodes(root: JsonRef) -> HashMap<usize, usize> {
    let nodes = items(root.at("nodes")).enumerate();
    nodes
        .flat_map(|(parent, node)| indices(node.at("children")).map(move |child| (child, parent)))
        .collect()
}

/// A `node` is an index in the file, and an `object` is one among the scene's objects.
struct SceneReader<'a> {
    import: &'a Import,
    root: JsonRef<'a>,
    animations: Animations<'a>,
    file_to_world: DMat4,
    /// That, without the scene's placement.
    file_to_metres: DMat4,
    markup_only: bool,
    parents: HashMap<usize, usize>,
    /// Those that have been read, by index in the file.
    skins: HashMap<usize, Skin>,
    scene: Scene,
}

impl<'a> SceneReader<'a> {
    /// Adds a node's object, which it returns, and its solid geometry.
    fn add_node(&mut self, node: usize, parent: Option<usize>) -> Result<usize, String> {
        let above = parent.map(|parent| &self.scene.objects[parent]);
        let to_world = above.map_or(self.file_to_world, |above| above.to_world)
            * local_transform(self.node(node));
        let mut new = Object::new(node, self.node(node), parent, to_world, self.file_to_metres);
        new.is_hidden |= above.is_some_and(|above| above.is_hidden);
        let object = self.scene.objects.len();
        self.scene.objects.push(new);

        let added = self.add_mesh(object).and_then(|()| self.add_camera(object));
        added.map_err(|cause| self.scene.objects[object].error(cause))?;
        Ok(object)
    }

    fn add_mesh(&mut self, object: usize) -> Result<(), String> {
        let json = self.node(self.scene.objects[object].node);
        let skin = index(json.at("skin"));
        if let Some(skin) = skin.filter(|skin| !self.skins.contains_key(skin)) {
            let read = Skin::read(self.import, self.root.at("skins").at(skin), |joint| {
                self.node_to_world(joint)
            });
            self.skins.insert(skin, read?);
        }
        let own = &mut self.scene.objects[object];
        let mesh = NodeMesh {
            import: self.import,
            node: json,
            to_world: own.to_world,
            skin: skin.and_then(|skin| self.skins.get(&skin)),
        };
        if own.has_markup() {
            mesh.add_to(&mut own.mesh, true)?;
        }
        let first = self.scene.solid.triangles.len();
        if own.is_solid() && !self.markup_only {
            mesh.add_to(&mut self.scene.solid, false)?;
        }
        if self.scene.solid.triangles.len() > first && skin.is_none() {
            self.add_mover(object, first);
        }
        Ok(())
    }

    /// Notes the triangles from `first` on as a mover, if the object is animated.
    fn add_mover(&mut self, object: usize, first: usize) {
        let chain = self.chain(object);
        if !chain.iter().any(|node| self.animations.moves(*node)) {
            return;
        }
        let own = &self.scene.objects[object];
        match self
            .camera_reader(own.node)
            .read_motion(&chain)
            .map(|motion| motion.clip())
        {
            Ok(motion) if motion.duration() > 0.0 => self.scene.movers.push(Mover {
                name: own.name.clone(),
                triangles: first..self.scene.solid.triangles.len(),
                motion,
                rest: Pose::from_matrix(own.to_world.as_mat4()),
            }),
            Ok(_) => {}
            Err(cause) => self
                .scene
                .warnings
                .push(abridged(own.error(format!("stays at rest: {cause}")))),
        }
    }

    fn add_camera(&mut self, object: usize) -> Result<(), String> {
        let own = &self.scene.objects[object];
        let Some(camera) = index(self.node(own.node).at("camera")) else {
            return Ok(());
        };
        let holder = own
            .parent
            .filter(|parent| !own.has_markup() && self.is_half_a_camera(*parent));
        let marked = self.scene.objects[holder.unwrap_or(object)].node;
        let camera = self
            .camera_reader(marked)
            .read(camera, &self.chain(object), marked)?;
        let to_world = own.to_world;
        if let Some(holder) = holder.map(|holder| &mut self.scene.objects[holder]) {
            // A shake with no animation is one of noise.
            if camera.clip().duration() > 0.0 || holder.text(KIND_KEY) != Ok(Some("shake")) {
                holder.camera = Some(camera.clone());
                holder.lens_to_world = Some(to_world);
            }
        }
        self.scene.objects[object].camera = Some(camera);
        Ok(())
    }

    /// Some exporters split a camera in two: a parent with its name and its properties, and one child with its lens.
    fn is_half_a_camera(&self, object: usize) -> bool {
        let own = &self.scene.objects[object];
        let is_camera = |node: usize| self.node(node).get("camera").is_some();
        let cameras_under =
            || indices(self.node(own.node).at("children")).filter(|child| is_camera(*child));
        matches!(own.text(KIND_KEY), Ok(Some("camera" | "clip" | "shake")))
            && !is_camera(own.node)
            && cameras_under().take(2).count() == 1
    }

    /// `marked` is the node that may name an animation.
    fn camera_reader(&self, marked: usize) -> CameraReader<'_> {
        CameraReader {
            root: self.root,
            animations: &self.animations,
            named_animation: self.node(marked).at("extras").at("cam.animation").as_str(),
            file_to_world: self.file_to_world,
        }
    }

    fn node(&self, node: usize) -> JsonRef<'a> {
        self.root.at("nodes").at(node)
    }

    fn node_to_world(&self, node: usize) -> DMat4 {
        let outward = std::iter::successors(Some(node), |inner| self.parents.get(inner).copied());
        let to_file = outward
            .take(MAX_NESTING)
            .fold(DMat4::IDENTITY, |inner, node| {
                local_transform(self.node(node)) * inner
            });
        self.file_to_world * to_file
    }

    /// The nodes from the top of the scene down to an object's own.
    fn chain(&self, object: usize) -> Vec<usize> {
        let objects = &self.scene.objects;
        let mut nodes: Vec<_> = outward(objects, object)
            .map(|outer| objects[outer].node)
            .collect();
        nodes.reverse();
        nodes
    }
}
