//! A node of the scene, with its markup.

use std::fmt::Display;

use camera_core::Pose;
use camera_core::glam::DMat4;
use draco_gltf::JsonRef;

use super::camera::NodeCamera;
use super::mesh::Mesh;
use super::property::CustomProperty;

#[derive(Clone, Debug)]
pub(super) struct Object {
    /// Its index in the file.
    pub node: usize,
    /// What the rig calls it. For one of several instances, that is its path in the scene.
    pub name: String,
    /// What the file calls it.
    pub own_name: String,
    /// Its parent's index among the objects.
    pub parent: Option<usize>,
    /// From its own space to world space.
    pub to_world: DMat4,
    /// Turns +Y to the file's up axis.
    y_to_file_up: DMat4,
    pub camera: Option<NodeCamera>,
    /// If that camera is its child's, the child's transform to world space.
    pub lens_to_world: Option<DMat4>,
    /// It or a node above it is hidden by `KHR_node_visibility`.
    pub is_hidden: bool,
    /// In world space. It is kept only if the object has markup.
    pub mesh: Mesh,
    pub properties: Vec<CustomProperty>,
}

impl Object {
    /// An object with the node's name and properties, and as yet no camera or mesh.
    pub(super) fn new(
        node: usize,
        json: JsonRef,
        parent: Option<usize>,
        to_world: DMat4,
        file_to_metres: DMat4,
    ) -> Self {
        let name = match json.at("name").as_str() {
            Some(name) => name.to_owned(),
            None => format!("node {node}"),
        };
        let extras = json.at("extras").as_object().into_iter().flatten();
        let properties = extras
            .filter_map(|(name, value)| CustomProperty::from_extra(name, value))
            .collect();
        Self {
            node,
            own_name: name.clone(),
            name,
            parent,
            to_world,
            // The transpose undoes the rotation. It doesn't undo the scale, but a pose has none.
            y_to_file_up: file_to_metres.transpose(),
            camera: None,
            lens_to_world: None,
            is_hidden: json
                .at("extensions")
                .at("KHR_node_visibility")
                .at("visible")
                .as_bool()
                == Some(false),
            mesh: Mesh::default(),
            properties,
        }
    }

    pub(super) fn error(&self, cause: impl Display) -> String {
        format!("node {} (`{}`): {cause}", self.node, self.name)
    }

    /// Whether it is a camera, a zone or the like. A mesh whose only property is a flag in `cam.solid` isn't.
    pub(super) fn has_markup(&self) -> bool {
        let is_only_solid = self.properties.len() == 1 && matches!(self.flag("solid"), Ok(Some(_)));
        !self.properties.is_empty() && !is_only_solid
    }

    /// Whether its mesh is part of the level. The mesh of markup or of a hidden node isn't, unless `cam.solid` says so.
    pub(super) fn is_solid(&self) -> bool {
        match self.flag("solid") {
            Ok(Some(is_solid)) => is_solid,
            _ => !self.has_markup() && !self.is_hidden,
        }
    }

    /// Its pose in the world, without scale or shear.
    pub(super) fn pose(&self) -> Pose {
        // A camera looks down its -Z in any file. Anything else stands along the file's up axis.
        let correction = if self.camera.is_some() {
            DMat4::IDENTITY
        } else {
            self.y_to_file_up
        };
        let to_world = self.lens_to_world.unwrap_or(self.to_world);
        Pose::from_matrix((to_world * correction).as_mat4())
    }

    /// The property `cam.KEY`.
    pub(super) fn get(&self, key: &str) -> Option<&CustomProperty> {
        self.properties.iter().find(|property| property.key == key)
    }

    pub(super) fn text(&self, key: &str) -> Result<Option<&str>, String> {
        self.get(key).map(CustomProperty::text).transpose()
    }

    pub(super) fn number(&self, key: &str) -> Result<Option<f32>, String> {
        self.get(key).map(CustomProperty::number).transpose()
    }

    pub(super) fn flag(&self, key: &str) -> Result<Option<bool>, String> {
        self.get(key).map(CustomProperty::flag).transpose()
    }

    pub(super) fn choice<T: Copy>(
        &self,
        key: &str,
        choices: &[(&str, T)],
    ) -> Result<Option<T>, String> {
        let property = self.get(key);
        property.map(|given| given.choice(choices)).transpose()
    }
}
