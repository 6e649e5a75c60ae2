//! Numbers out of glTF's buffers.

use draco_gltf::Import;

// glTF's component types.
const BYTE: u32 = 5120;
const UNSIGNED_BYTE: u32 = 5121;
const SHORT: u32 = 5122;
const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;

/// Tightly packed numbers of one of glTF's component types. They are decoded as they are asked for,
/// since as doubles a large mesh's would take gigabytes.
pub(super) struct Numbers<B = Vec<u8>> {
    bytes: B,
    width: usize,
    decode: fn(&[u8]) -> f64,
    /// The value that stands for 1, if they are normalized.
    full_scale: Option<f64>,
}

pub(super) fn read_accessor(import: &Import, accessor: usize) -> Result<Numbers, String> {
    let data = import
        .accessor_source()
        .read_accessor(accessor)
        .map_err(|error| format!("accessor {accessor}: {error}"))?;
    Numbers::new(data.bytes, data.component_type, data.normalized)
}

impl<B: AsRef<[u8]>> Numbers<B> {
    pub(super) fn new(bytes: B, component_type: u32, normalized: bool) -> Result<Self, String> {
        let (width, decode, full_scale): (_, fn(&[u8]) -> f64, _) = match component_type {
            BYTE => (
                1,
                |bytes| decode_with(bytes, i8::from_le_bytes),
                Some(i8::MAX.into()),
            ),
            UNSIGNED_BYTE => (
                1,
                |bytes| decode_with(bytes, u8::from_le_bytes),
                Some(u8::MAX.into()),
            ),
            SHORT => (
                2,
                |bytes| decode_with(bytes, i16::from_le_bytes),
                Some(i16::MAX.into()),
            ),
            UNSIGNED_SHORT => (
                2,
                |bytes| decode_with(bytes, u16::from_le_bytes),
                Some(u16::MAX.into()),
            ),
            UNSIGNED_INT => (4, |bytes| decode_with(bytes, u32::from_le_bytes), None),
            FLOAT => (4, |bytes| decode_with(bytes, f32::from_le_bytes), None),
            other => return Err(format!("component type {other} is not in glTF 2.0")),
        };
        Ok(Self {
            bytes,
            width,
            decode,
            full_scale: full_scale.filter(|_| normalized),
        })
    }

    pub(super) fn len(&self) -> usize {
        self.bytes.as_ref().len() / self.width
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = f64> {
        (0..self.len()).map(|index| self.number(index))
    }

    /// One of them, taken as vectors of `N` components.
    pub(super) fn vector<const N: usize>(&self, index: usize) -> Option<[f64; N]> {
        (index < self.len() / N)
            .then(|| std::array::from_fn(|component| self.number(index * N + component)))
    }

    fn number(&self, index: usize) -> f64 {
        let number = (self.decode)(&self.bytes.as_ref()[index * self.width..]);
        // A signed type has one more value below 0 than above, and glTF reads that as -1 too.
        self.full_scale
            .map_or(number, |full| (number / full).max(-1.0))
    }
}

fn decode_with<const N: usize, T: Into<f64>>(bytes: &[u8], read: fn([u8; N]) -> T) -> f64 {
    bytes.first_chunk().map_or(0.0, |chunk| read(*chunk).into())
}

/// A flat list as vectors of `N` components. Any components left over are dropped.
pub(super) fn grouped<const N: usize, T>(components: &[T]) -> &[[T; N]] {
    let (vectors, _) = components.as_chunks();
    vectors
}
