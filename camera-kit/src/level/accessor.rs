//! Numbers out of glTF's buffers.

use draco_gltf::Import;

// glTF's component types.
const BYTE: u32 = 5120;
const UNSIGNED_BYTE: u32 = 5121;
const SHORT: u32 = 5122;
const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;

/// All the numbers of an accessor.
pub(super) fn read_accessor(import: &Import, accessor: usize) -> Result<Vec<f64>, String> {
    let data = import
        .accessor_source()
        .read_accessor(accessor)
        .map_err(|error| format!("accessor {accessor}: {error}"))?;
    decode(&data.bytes, data.component_type, data.normalized)
}

/// Tightly packed numbers of one of glTF's component types.
pub(super) fn decode(
    bytes: &[u8],
    component_type: u32,
    normalized: bool,
) -> Result<Vec<f64>, String> {
    let mut numbers = match component_type {
        BYTE => decode_with(bytes, i8::from_le_bytes),
        UNSIGNED_BYTE => decode_with(bytes, u8::from_le_bytes),
        SHORT => decode_with(bytes, i16::from_le_bytes),
        UNSIGNED_SHORT => decode_with(bytes, u16::from_le_bytes),
        UNSIGNED_INT => decode_with(bytes, u32::from_le_bytes),
        FLOAT => decode_with(bytes, f32::from_le_bytes),
        other => return Err(format!("component type {other} is not in glTF 2.0")),
    };
    if normalized && let Some(full_scale) = full_scale(component_type) {
        for number in &mut numbers {
            // A signed type has one more value below 0 than above, and glTF reads that as -1 too.
            *number = (*number / full_scale).max(-1.0);
        }
    }
    Ok(numbers)
}

fn decode_with<const N: usize, T: Into<f64>>(bytes: &[u8], read: fn([u8; N]) -> T) -> Vec<f64> {
    let (chunks, _) = bytes.as_chunks();
    chunks.iter().map(|chunk| read(*chunk).into()).collect()
}

/// The value that stands for 1, in the component types that can be normalized.
fn full_scale(component_type: u32) -> Option<f64> {
    match component_type {
        BYTE => Some(i8::MAX.into()),
        UNSIGNED_BYTE => Some(u8::MAX.into()),
        SHORT => Some(i16::MAX.into()),
        UNSIGNED_SHORT => Some(u16::MAX.into()),
        _ => None,
    }
}

/// A flat list as vectors of `N` components. Any components left over are dropped.
pub(super) fn grouped<const N: usize, T>(components: &[T]) -> &[[T; N]] {
    let (vectors, _) = components.as_chunks();
    vectors
}
