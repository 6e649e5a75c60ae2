//! The keys of a glTF file's animations, looked up by what they animate.

use camera_core::{KeyKind, Keys};
use draco_gltf::{Import, JsonRef};

use super::accessor::{grouped, read_accessor};
use super::json::{index, items};

/// Every channel of a file's animations.
pub(super) struct Animations<'a> {
    import: &'a Import,
    channels: Vec<Channel<'a>>,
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
        let mut channels = Vec::new();
        for animation in items(import.document().as_json().at("animations")) {
            for channel in items(animation.at("channels")) {
                channels.extend(Channel::new(animation, channel));
            }
        }
        Self { import, channels }
    }

    pub(super) fn contains(&self, animation: &str) -> bool {
        self.channels
            .iter()
            .any(|channel| channel.animation == animation)
    }

    /// The keys that animate `target`, with `N` numbers to a value, each multiplied by `scale`.
    ///
    /// They come from the `preferred` animation if that has any, and otherwise from the first that
    /// does, since exporters give each object an animation of its own.
    pub(super) fn keys<const N: usize>(
        &self,
        target: &str,
        preferred: Option<&str>,
        scale: f64,
    ) -> Result<Option<Keys>, String> {
        let mut candidates = self
            .channels
            .iter()
            .filter(|channel| channel.target == target);
        let first = candidates.clone().next();
        let in_preferred = candidates.find(|channel| Some(channel.animation) == preferred);
        let Some(channel) = in_preferred.or(first) else {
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
