//! Numbers out of glTF's buffers and JSON.

use draco_gltf::{Import, JsonRef};

const BYTE: u32 = 5120;
const UNSIGNED_BYTE: u32 = 5121;
const SHORT: u32 = 5122;
const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;

/// Tightly packed numbers of one of glTF's component types.
pub(super) fn numbers(
    bytes: &[u8],
    component_type: u32,
    normalized: bool,
) -> Result<Vec<f64>, String> {
    fn each<const N: usize, T: Into<f64>>(
        bytes: &[u8],
        read: fn([u8; N]) -> T,
        full: Option<f64>,
    ) -> Vec<f64> {
        let numbers = bytes.as_chunks().0.iter().map(|chunk| read(*chunk).into());
        numbers
            .map(|number| full.map_or(number, |full| (number / full).max(-1.0)))
            .collect()
    }
    let full = |largest: f64| normalized.then_some(largest);
    Ok(match component_type {
        BYTE => each(bytes, i8::from_le_bytes, full(i8::MAX.into())),
        UNSIGNED_BYTE => each(bytes, u8::from_le_bytes, full(u8::MAX.into())),
        SHORT => each(bytes, i16::from_le_bytes, full(i16::MAX.into())),
        UNSIGNED_SHORT => each(bytes, u16::from_le_bytes, full(u16::MAX.into())),
        UNSIGNED_INT => each(bytes, u32::from_le_bytes, None),
        FLOAT => each(bytes, f32::from_le_bytes, None),
        other => return Err(format!("component type {other} is not in glTF 2.0")),
    })
}

/// All the numbers of an accessor.
pub(super) fn read(import: &Import, accessor: usize) -> Result<Vec<f64>, String> {
    let data = import
        .accessor_source()
        .read_accessor(accessor)
        .map_err(|error| format!("accessor {accessor}: {error}"))?;
    numbers(&data.bytes, data.component_type, data.normalized)
}

pub(super) fn array<const N: usize>(json: JsonRef) -> Option<[f64; N]> {
    json.as_array()?
        .iter()
        .map(JsonRef::as_f64)
        .collect::<Option<Vec<_>>>()?
        .try_into()
        .ok()
}

pub(super) fn index(json: JsonRef) -> Option<usize> {
    json.as_u64()?.try_into().ok()
}

pub(super) fn indices(json: JsonRef) -> impl Iterator<Item = usize> {
    json.as_array().into_iter().flatten().filter_map(index)
}
