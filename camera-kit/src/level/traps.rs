//! Signs that an exporter has silently dropped markup. Blender's own does, with its usual options.

use draco_gltf::JsonRef;

use super::json::items;
use super::object::Object;
use super::property::{CustomProperty, KIND_KEY};
use crate::file_error::abridged;

/// What Blender's own exporter puts in `asset.generator`, before its version.
const BLENDER: &str = "Khronos glTF Blender I/O";

pub(super) fn export_hints(root: JsonRef, objects: &[Object]) -> Vec<String> {
    let mut hints = markup_on_data(root);
    let generator = root.at("asset").at("generator").as_str();
    if generator.is_some_and(|generator| generator.starts_with(BLENDER)) {
        hints.extend(dropped_by_blender(root, objects));
    }
    hints.into_iter().map(abridged).collect()
}

/// Blender has custom properties under both an object and its data, in tabs that look alike.
fn markup_on_data(root: JsonRef) -> Vec<String> {
    let has_markup = |data: &JsonRef| {
        let mut extras = data.at("extras").as_object().into_iter().flatten();
        extras.any(|(name, value)| CustomProperty::from_extra(name, value).is_some())
    };
    let mut hints = Vec::new();
    for (list, kind) in [("meshes", "mesh"), ("cameras", "camera")] {
        for data in items(root.at(list)).filter(has_markup) {
            let name = data.at("name").as_str().unwrap_or_default();
            hints.push(format!(
                "the {kind} data `{name}` has markup, which is ignored; move those custom properties \
                 from the Data tab to the Object tab"
            ));
        }
    }
    hints
}

fn dropped_by_blender(root: JsonRef, objects: &[Object]) -> Vec<String> {
    let has_extras = |list| items(root.at(list)).any(|item| item.get("extras").is_some());
    let has_properties = ["nodes", "meshes", "cameras", "scenes"]
        .into_iter()
        .any(has_extras);
    // With that option off, it leaves out camera objects altogether, markup and all.
    let has_cameras = items(root.at("cameras")).next().is_some();
    let options = [
        (
            has_properties,
            "custom properties at all, so no markup",
            "Custom Properties",
        ),
        (has_cameras, "cameras", "Cameras"),
    ];
    let mut hints = Vec::new();
    for (_, what, option) in options.into_iter().filter(|(has_it, ..)| !has_it) {
        hints.push(format!(
            "it has no {what}; if it should have, export it with Include > {option} ticked, or with the add-on"
        ));
    }
    hints.extend(dropped_lens_keys(root, objects));
    hints
}

fn dropped_lens_keys(root: JsonRef, objects: &[Object]) -> Option<String> {
    let has_lens = |object: &&Object| {
        object.camera.is_some() && matches!(object.text(KIND_KEY), Ok(Some("camera" | "clip")))
    };
    // A lens whose keys were dropped leaves no trace, so this can only say that they would have been.
    let mut extensions = items(root.at("extensionsUsed")).filter_map(JsonRef::as_str);
    if extensions.any(|name| name == "KHR_animation_pointer") {
        return None;
    }
    Some(format!(
        "it has no animated lenses, which Blender's own exporter drops; if `{}` or another camera zooms or \
         pulls focus, export it with the add-on",
        objects.iter().find(has_lens)?.name
    ))
}
