//! A camera node's pose and lens over time.

use camera_core::glam::DMat4;
use camera_core::{Clip, KeyKind, Keys, Property};
use draco_gltf::{Import, JsonRef};

use super::accessor::{array, index, read};
use super::scene::local_transform;

/// The parts of a glTF camera, by their paths within it.
const LENS: [(&str, Property); 6] = [
    ("perspective/yfov", Property::FovY),
    ("perspective/znear", Property::Near),
    ("perspective/zfar", Property::Far),
    ("orthographic/ymag", Property::HalfHeight),
    ("orthographic/znear", Property::Near),
    ("orthographic/zfar", Property::Far),
];
/// glTF cameras have no focus, so these are animated on the node.
const FOCUS: [(&str, Property); 2] = [
    ("cam.focus_distance", Property::FocusDistance),
    ("cam.aperture", Property::Aperture),
];

/// What a file says of one camera node.
#[derive(Clone, Debug, Default)]
pub(super) struct Camera {
    /// Its lens at rest.
    pub lens: Vec<(Property, f32)>,
    /// Its chain of transforms, and the parts of its lens that are animated.
    pub channels: Vec<(Property, Keys)>,
}

impl Camera {
    /// With the whole lens.
    pub(super) fn clip(&self) -> Clip {
        let lens = self
            .lens
            .iter()
            .filter_map(|(property, value)| Some((*property, Keys::constant([*value]).ok()?)));
        Clip::new(lens.chain(self.channels.iter().cloned()))
    }
}

/// Every channel of a file's animations.
pub(super) struct Animations<'a> {
    import: &'a Import,
    /// Each one's animation, its target as a JSON pointer, and its sampler.
    channels: Vec<(&'a str, String, JsonRef<'a>)>,
}

impl<'a> Animations<'a> {
    pub(super) fn new(import: &'a Import) -> Self {
        let list = |json: JsonRef<'a>| json.as_array().into_iter().flatten();
        let channels = list(import.document().as_json().at("animations")).flat_map(|animation| {
            list(animation.at("channels")).filter_map(move |channel| {
                let target = channel.at("target");
                let pointer = match target
                    .at("extensions")
                    .at("KHR_animation_pointer")
                    .at("pointer")
                    .as_str()
                {
                    Some(pointer) => pointer.to_owned(),
                    None => format!(
                        "/nodes/{}/{}",
                        index(target.at("node"))?,
                        target.at("path").as_str()?
                    ),
                };
                let sampler = animation.at("samplers").at(index(channel.at("sampler"))?);
                Some((
                    animation.at("name").as_str().unwrap_or_default(),
                    pointer,
                    sampler,
                ))
            })
        });
        Self {
            import,
            channels: channels.collect(),
        }
    }

    /// `chain` is the camera's node and then its ancestors. Each property takes the `wanted` animation if that has it,
    /// and otherwise the first that does, since exporters give each object an animation of its own.
    pub(super) fn of_camera(
        &self,
        camera: usize,
        chain: &[usize],
        wanted: Option<&str>,
        base: DMat4,
    ) -> Result<Camera, String> {
        let root = self.import.document().as_json();
        if let Some(wanted) =
            wanted.filter(|wanted| self.channels.iter().all(|(name, ..)| name != wanted))
        {
            return Err(format!(
                "`cam.animation` names `{wanted}`, and the file has no such animation"
            ));
        }
        let mut result = Camera::default();
        if base != DMat4::IDENTITY {
            let (scale, rotation, _) = base.as_mat4().to_scale_rotation_translation();
            let keys = [
                (Property::Rotation(0), rotation.to_array()),
                (Property::Scale(0), scale.extend(0.0).into()),
            ];
            result.channels.extend(
                keys.into_iter()
                    .filter_map(|(property, value)| Some((property, Keys::constant(value).ok()?))),
            );
        }
        for (depth, number) in (usize::from(base != DMat4::IDENTITY)..).zip(chain.iter().rev()) {
            let (depth, node) = (
                u8::try_from(depth).map_err(|_| "has too many ancestors")?,
                root.at("nodes").at(*number),
            );
            let (scale, rotation, translation) = local_transform(node)
                .as_mat4()
                .to_scale_rotation_translation();
            // As written if it was, because a negative scale can be factored in more than one way.
            let rest = |name: &str, factored: [f32; 4]| {
                let written = array::<4>(node.at(name))
                    .or(array::<3>(node.at(name)).map(|[x, y, z]| [x, y, z, 0.0]));
                Keys::constant(written.map_or(factored, |written| written.map(|x| x as f32)))
                    .map_err(|_| format!("its {name} is not finite"))
            };
            let pointer = |name: &str| format!("/nodes/{number}/{name}");
            let parts = [
                (
                    Property::Translation(depth),
                    "translation",
                    self.keys::<3>(&pointer("translation"), wanted, 1.0)?,
                    translation.extend(0.0).into(),
                ),
                (
                    Property::Rotation(depth),
                    "rotation",
                    self.keys::<4>(&pointer("rotation"), wanted, 1.0)?,
                    rotation.to_array(),
                ),
                (
                    Property::Scale(depth),
                    "scale",
                    self.keys::<3>(&pointer("scale"), wanted, 1.0)?,
                    scale.extend(0.0).into(),
                ),
            ];
            for (property, name, animated, factored) in parts {
                result
                    .channels
                    .push((property, animated.map_or_else(|| rest(name, factored), Ok)?));
            }
        }
        let lens = LENS.map(|(path, property)| (format!("/cameras/{camera}/{path}"), property));
        let focus =
            FOCUS.map(|(key, property)| (format!("/nodes/{}/extras/{key}", chain[0]), property));
        for (pointer, property) in lens.into_iter().chain(focus) {
            let is_length = matches!(
                property,
                Property::Near | Property::Far | Property::HalfHeight
            );
            let scale = if is_length { base.x_axis.length() } else { 1.0 };
            result.lens.extend(
                root.pointer(&pointer)
                    .and_then(JsonRef::as_f64)
                    .map(|value| (property, (value * scale) as f32)),
            );
            result.channels.extend(
                self.keys::<1>(&pointer, wanted, scale)?
                    .map(|keys| (property, keys)),
            );
        }
        Ok(result)
    }

    fn keys<const N: usize>(
        &self,
        pointer: &str,
        wanted: Option<&str>,
        scale: f64,
    ) -> Result<Option<Keys>, String> {
        let candidates = self
            .channels
            .iter()
            .filter(|(_, target, _)| target == pointer);
        let Some((name, _, sampler)) = candidates.min_by_key(|(name, ..)| Some(*name) != wanted)
        else {
            return Ok(None);
        };
        let numbers = |key: &str, scale: f64| {
            let numbers = read(
                self.import,
                index(sampler.at(key)).ok_or(format!("its sampler has no {key}"))?,
            )?;
            Ok::<Vec<_>, String>(
                numbers
                    .iter()
                    .map(|number| (number * scale) as f32)
                    .collect(),
            )
        };
        let kind = match sampler.at("interpolation").as_str() {
            Some("STEP") => KeyKind::Step,
            Some("CUBICSPLINE") => KeyKind::Cubic,
            _ => KeyKind::Linear,
        };
        let keys = || {
            Keys::new::<N>(
                kind,
                &numbers("input", 1.0)?,
                numbers("output", scale)?.as_chunks().0,
            )
            .map_err(|error| error.to_string())
        };
        keys()
            .map(Some)
            .map_err(|cause| format!("animation `{name}` of {pointer}: {cause}"))
    }
}
