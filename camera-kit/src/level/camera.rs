//! A camera node's pose and lens over time.

use camera_core::glam::DMat4;
use camera_core::{Clip, Keys, Property};
use draco_gltf::JsonRef;

use super::animation::Animations;
use super::json::numbers;
use super::transform::local_transform;

/// The parts of a glTF camera, by their paths within it.
const LENS: [(&str, Property); 6] = [
    ("perspective/yfov", Property::FovY),
    ("perspective/znear", Property::Near),
    ("perspective/zfar", Property::Far),
    ("orthographic/ymag", Property::HalfHeight),
    ("orthographic/znear", Property::Near),
    ("orthographic/zfar", Property::Far),
];
/// glTF cameras have no focus, so these are in the extras of the camera's node.
const FOCUS: [(&str, Property); 2] = [
    ("cam.focus_distance", Property::FocusDistance),
    ("cam.aperture", Property::Aperture),
];

/// What a file says of one camera node.
#[derive(Clone, Debug, Default)]
pub(super) struct NodeCamera {
    /// Its lens at rest.
    pub lens: Vec<(Property, f32)>,
    /// Its chain of transforms, and the parts of its lens that are animated.
    channels: Vec<(Property, Keys)>,
}

impl NodeCamera {
    /// Its motion and its whole lens.
    pub(super) fn clip(&self) -> Clip {
        let mut channels = Vec::new();
        for &(property, value) in &self.lens {
            if let Ok(keys) = Keys::constant([value]) {
                channels.push((property, keys));
            }
        }
        channels.extend_from_slice(&self.channels);
        Clip::new(channels)
    }

    /// Its motion, and only those parts of its lens that are animated.
    pub(super) fn clip_without_still_lens(&self) -> Clip {
        Clip::new(self.channels.iter().cloned())
    }

    pub(super) fn is_orthographic(&self) -> bool {
        self.lens
            .iter()
            .any(|(property, _)| *property == Property::HalfHeight)
    }
}

/// Reads one camera node.
pub(super) struct CameraReader<'a> {
    /// The file's JSON.
    pub root: JsonRef<'a>,
    pub animations: &'a Animations<'a>,
    /// The name in the node's `cam.animation`.
    pub named_animation: Option<&'a str>,
    pub file_to_world: DMat4,
}

impl CameraReader<'_> {
    /// `camera` is an index in the file. So is each node of the `chain` from the top of the scene down to the
    /// camera's own, and the `marked` one that has its markup.
    pub(super) fn read(
        &self,
        camera: usize,
        chain: &[usize],
        marked: usize,
    ) -> Result<NodeCamera, String> {
        let mut result = self.read_motion(chain)?;
        for (path, property) in LENS {
            let pointer = format!("/cameras/{camera}/{path}");
            self.add_lens_part(&pointer, property, &mut result)?;
        }
        for (key, property) in FOCUS {
            let pointer = format!("/nodes/{marked}/extras/{key}");
            self.add_lens_part(&pointer, property, &mut result)?;
        }
        Ok(result)
    }

    /// The motion of the last node of a `chain`, with no lens.
    pub(super) fn read_motion(&self, chain: &[usize]) -> Result<NodeCamera, String> {
        if let Some(name) = self.named_animation
            && !self.animations.contains(name)
        {
            return Err(format!(
                "`cam.animation` names `{name}`, and the file has no such animation"
            ));
        }
        let mut result = NodeCamera::default();
        // A clip's transforms are a chain, numbered from the top. Units and placement come first.
        let mut first_depth = 0;
        if self.file_to_world != DMat4::IDENTITY {
            self.add_file_to_world(&mut result);
            first_depth = 1;
        }
        for (depth, &link) in (first_depth..).zip(chain) {
            let depth = u8::try_from(depth).map_err(|_| "has too many ancestors")?;
            self.add_transform(link, depth, &mut result)?;
        }
        Ok(result)
    }

    fn add_file_to_world(&self, camera: &mut NodeCamera) {
        let (scale, rotation, translation) =
            self.file_to_world.as_mat4().to_scale_rotation_translation();
        if let Ok(keys) = Keys::constant(translation.extend(0.0).to_array()) {
            camera.channels.push((Property::Translation(0), keys));
        }
        if let Ok(keys) = Keys::constant(rotation.to_array()) {
            camera.channels.push((Property::Rotation(0), keys));
        }
        if let Ok(keys) = Keys::constant(scale.extend(0.0).to_array()) {
            camera.channels.push((Property::Scale(0), keys));
        }
    }

    /// Adds a node's translation, rotation and scale, each either animated or at rest.
    fn add_transform(&self, node: usize, depth: u8, camera: &mut NodeCamera) -> Result<(), String> {
        let translation_keys = self.node_keys::<3>(node, "translation")?;
        let rotation_keys = self.node_keys::<4>(node, "rotation")?;
        let scale_keys = self.node_keys::<3>(node, "scale")?;

        let json = self.root.at("nodes").at(node);
        let matrix = local_transform(json).as_mat4();
        let (scale, rotation, translation) = matrix.to_scale_rotation_translation();
        let or_at_rest = |keys: Option<Keys>, part: &str, factored: [f32; 4]| match keys {
            Some(keys) => Ok(keys),
            None => rest_keys(json, part, factored),
        };
        let translation = or_at_rest(
            translation_keys,
            "translation",
            translation.extend(0.0).into(),
        )?;
        let rotation = or_at_rest(rotation_keys, "rotation", rotation.into())?;
        let scale = or_at_rest(scale_keys, "scale", scale.extend(0.0).into())?;

        camera.channels.extend([
            (Property::Translation(depth), translation),
            (Property::Rotation(depth), rotation),
            (Property::Scale(depth), scale),
        ]);
        Ok(())
    }

    fn node_keys<const N: usize>(&self, node: usize, part: &str) -> Result<Option<Keys>, String> {
        let pointer = format!("/nodes/{node}/{part}");
        self.animations
            .keys::<N>(&pointer, self.named_animation, 1.0)
    }

    /// Adds the value at rest and the keys of one part of the lens, where the file has them.
    fn add_lens_part(
        &self,
        pointer: &str,
        property: Property,
        camera: &mut NodeCamera,
    ) -> Result<(), String> {
        let metres_per_unit = self.file_to_world.x_axis.length();
        let scale = match property {
            Property::Near | Property::Far | Property::HalfHeight => metres_per_unit,
            _ => 1.0,
        };
        if let Some(value) = self.root.pointer(pointer).and_then(JsonRef::as_f64) {
            camera.lens.push((property, (value * scale) as f32));
        }
        let named = self.named_animation;
        if let Some(keys) = self.animations.keys::<1>(pointer, named, scale)? {
            camera.channels.push((property, keys));
        }
        Ok(())
    }
}

/// One part of a node's transform at rest. A part that the file writes out is used in preference to
/// the one `factored` from the matrix, because a negative scale factors in more than one way.
fn rest_keys(node: JsonRef, part: &str, factored: [f32; 4]) -> Result<Keys, String> {
    let value = if let Some(quaternion) = numbers::<4>(node.at(part)) {
        quaternion.map(|component| component as f32)
    } else if let Some([x, y, z]) = numbers::<3>(node.at(part)) {
        [x as f32, y as f32, z as f32, 0.0]
    } else {
        factored
    };
    Keys::constant(value).map_err(|_| format!("its {part} is not finite"))
}
