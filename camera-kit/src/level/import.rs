//! Opens a glTF file and its buffers, within the limits.

use std::fmt::Display;
use std::path::Path;

use draco_gltf::{Document, GltfError, Import, ImportOptions, ResourceResolver};

use super::limits::{MAX_BYTES, MAX_TRIANGLES, check_claims, check_nesting};
use crate::read_file::read_file;

/// The first bytes of a `.glb` file.
const GLB_MAGIC: &[u8] = b"glTF";

/// Buffers in other files are looked for from `folder`. With no `folder`, no other file is read.
pub(super) fn import(bytes: &[u8], folder: Option<&Path>) -> Result<Import, String> {
    if bytes.starts_with(GLB_MAGIC) {
        return import_within_limits(bytes, folder);
    }
    let (text, _, _) = encoding_rs::UTF_8.decode(bytes);
    if !text.trim_start().starts_with('{') {
        return Err("is not a glTF file: it starts with neither a .glb header nor JSON".into());
    }
    import_within_limits(text.as_bytes(), folder)
}

fn import_within_limits(bytes: &[u8], folder: Option<&Path>) -> Result<Import, String> {
    check_json(bytes)?;
    let resolver = RelativeFiles { folder };
    let mut options = ImportOptions {
        resolver: Some(&resolver),
        ..ImportOptions::default()
    };
    options.limits.max_total_buffer_bytes = Some(MAX_BYTES as usize);
    options.draco_decode_limits.max_faces = MAX_TRIANGLES;
    options.draco_decode_limits.max_points = MAX_TRIANGLES;
    options.draco_decode_limits.max_decoded_bytes = MAX_BYTES;
    draco_gltf::import_slice_with_options(bytes, &options).map_err(broken)
}

/// Checks what can be checked before any buffer is read.
fn check_json(bytes: &[u8]) -> Result<(), String> {
    let container = draco_gltf::parse_gltf_container(bytes).map_err(broken)?;
    check_nesting(container.json)?;
    let document = Document::from_json_bytes(container.json).map_err(broken)?;
    check_claims(document.as_json(), bytes.len())
}

fn broken(error: impl Display) -> String {
    format!("is broken: {error}")
}

/// Reads only regular files, by paths relative to the level's folder: never a device, a pipe or
/// another machine.
struct RelativeFiles<'a> {
    folder: Option<&'a Path>,
}

impl ResourceResolver for RelativeFiles<'_> {
    fn resolve(&self, uri: &str) -> Result<Vec<u8>, GltfError> {
        let name = percent_encoding::percent_decode_str(uri)
            .decode_utf8_lossy()
            .replace('\\', "/");
        let folder = match self.folder {
            Some(folder) if is_relative(&name) => folder,
            _ => {
                let cause = format!("`{uri}` is not a path relative to the level's file");
                return Err(GltfError::ExternalResourceDenied(cause));
            }
        };

        // Some exporters don't escape a `%` in a name, so the URI as it is written is tried next.
        let decoded = folder.join(&name);
        let as_written = folder.join(uri);
        let had_escapes = name != uri.replace('\\', "/");
        let path = if decoded.exists() || (had_escapes && !as_written.exists()) {
            decoded
        } else {
            as_written
        };
        read_file(&path, MAX_BYTES).map_err(|error| {
            GltfError::InvalidGltf(format!("its buffer `{name}` {}", error.cause()))
        })
    }
}

/// Whether a path starts with neither a root, nor a drive or a scheme such as `C:` or `https:`.
fn is_relative(path: &str) -> bool {
    let first_part = path.split('/').next().unwrap_or_default();
    !path.starts_with('/') && !first_part.contains(':')
}
