//! The keys of a glTF file's animations, looked up by what they animate.

use std::collections::{HashMap, HashSet};

use camera_core::{KeyKind, Keys};
use draco_gltf::{Import, JsonRef};

use super::accessor::{grouped, read_accessor};
use super::json::{index, items};

/// Every channel of a file's animations.
pub(super) struct Animations<'a> {
    import: &'a Import,
    names: HashSet<&'a str>,
    /// By the node or the camera that they animate, as a JSON pointer.
    channels: HashMap<String, Vec<Channel<'a>>>,
}

struct Channel<'a> {
    /// The name of the animation that it is in.
    animation: &'a str,
    /// What it animates, as a JSON pointer.
    target: String,
    sampler: JsonRef<'a>,
}

impl<'a> Animations<'a> {
    pub(super) fn new(import: &'a Import) -> Self {
        let mut names = HashSet::new();
        let mut channels = HashMap::<_, Vec<_>>::new();
        for animation in items(import.document().as_json().at("animations")) {
            let own = items(animation.at("channels"))
                .filter_map(|channel| Channel::new(animation, channel));
            for channel in own {
                names.insert(channel.animation);
                channels
                    .entry(owner_of(&channel.target).to_owned())
                    .or_default()
                    .push(channel);
            }
        }
        Self {
            import,
            names,
            channels,
        }
    }

    pub(super) fn contains(&self, animation: &str) -> bool {
        self.names.contains(animation)
    }

    /// Whether any animation moves or turns a node.
    pub(super) fn moves(&self, node: usize) -> bool {
        let mut channels = self
            .channels
            .get(&format!("/nodes/{node}"))
            .into_iter()
            .flatten();
        channels.any(|channel| {
            channel.target.ends_with("/translation") || channel.target.ends_with("/rotation")
        })
    }

    /// The keys that animate `target`, with `N` numbers to a value, each multiplied by `scale`.
    ///
    /// They come from the `named` animation alone. With none, they come from the first that has any, since
    /// exporters split one object's motion among several.
    pub(super) fn keys<const N: usize>(
        &self,
        target: &str,
        named: Option<&str>,
        scale: f64,
    ) -> Result<Option<Keys>, String> {
        let Some(of_owner) = self.channels.get(owner_of(target)) else {
            return Ok(None);
        };
        let is_chosen = |channel: &Channel| named.is_none_or(|name| channel.animation == name);
        let Some(channel) = of_owner
            .iter()
            .find(|channel| channel.target == target && is_chosen(channel))
        else {
            return Ok(None);
        };
        let keys = self
            .read_keys::<N>(channel.sampler, scale)
            .map_err(|cause| format!("animation `{}` of {target}: {cause}", channel.animation))?;
        Ok(Some(keys))
    }

    fn read_keys<const N: usize>(&self, sampler: JsonRef, scale: f64) -> Result<Keys, String> {
        let kind = match sampler.at("interpolation").as_str() {
            Some("STEP") => KeyKind::Step,
            Some("CUBICSPLINE") => KeyKind::Cubic,
            _ => KeyKind::Linear,
        };
        let times = self.read_numbers(sampler, "input", 1.0)?;
        let values = self.read_numbers(sampler, "output", scale)?;
        Keys::new::<N>(kind, &times, grouped(&values)).map_err(|error| error.to_string())
    }

    fn read_numbers(&self, sampler: JsonRef, key: &str, scale: f64) -> Result<Vec<f32>, String> {
        let Some(accessor) = index(sampler.at(key)) else {
            return Err(format!("its sampler has no {key}"));
        };
        let numbers = read_accessor(self.import, accessor)?;
        let scaled = numbers.iter().map(|number| (number * scale) as f32);
        Ok(scaled.collect())
    }
}

impl<'a> Channel<'a> {
    /// `None` if the channel has no target or no sampler.
    fn new(animation: JsonRef<'a>, channel: JsonRef<'a>) -> Option<Self> {
        let sampler = index(channel.at("sampler"))?;
        Some(Self {
            animation: animation.at("name").as_str().unwrap_or_default(),
            target: target_pointer(channel.at("target"))?,
            sampler: animation.at("samplers").at(sampler),
        })
    }
}

/// A channel's target as a JSON pointer, whether the file gives one or a node and a path.
fn target_pointer(target: JsonRef) -> Option<String> {
    let extension = target.at("extensions").at("KHR_animation_pointer");
    if let Some(pointer) = extension.at("pointer").as_str() {
        return Some(pointer.to_owned());
    }
    let node = index(target.at("node"))?;
    let path = target.at("path").as_str()?;
    Some(format!("/nodes/{node}/{path}"))
}

/// The first two parts of a pointer, as in `/nodes/3`.
fn owner_of(pointer: &str) -> &str {
    let third_slash = pointer.match_indices('/').nth(2);
    third_slash.map_or(pointer, |(end, _)| &pointer[..end])
}
