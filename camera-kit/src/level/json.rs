//! Lists, indices and numbers out of glTF's JSON.

use draco_gltf::JsonRef;

/// The items of a list. Anything else has none.
pub(super) fn items<'a>(json: JsonRef<'a>) -> impl DoubleEndedIterator<Item = JsonRef<'a>> {
    json.as_array().into_iter().flatten()
}

pub(super) fn index(json: JsonRef) -> Option<usize> {
    json.as_u64()?.try_into().ok()
}

pub(super) fn indices(json: JsonRef) -> impl DoubleEndedIterator<Item = usize> {
    items(json).filter_map(index)
}

/// A list of exactly `N` numbers.
pub(super) fn numbers<const N: usize>(json: JsonRef) -> Option<[f64; N]> {
    let list = json.as_array()?;
    let numbers: Vec<_> = list.iter().map(JsonRef::as_f64).collect::<Option<_>>()?;
    numbers.try_into().ok()
}

/// The accessors of a node's instances, by `TRANSLATION`, `ROTATION` and `SCALE`.
pub(super) fn instance_attributes(node: JsonRef) -> JsonRef {
    let extension = node.at("extensions").at("EXT_mesh_gpu_instancing");
    extension.at("attributes")
}
