//! Opens a glTF file and its buffers, within the limits.

use std::cell::RefCell;
use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

use draco_gltf::{
    Document, GlbBinChunk, GltfContainer, GltfError, Import, ImportOptions, JsonValue,
    ResourceResolver,
};

use super::limits::{MAX_BYTES, MAX_TRIANGLES, check_claims, check_json_size};
use super::prune::{items_mut, prune};
use crate::read_file::read_file;

/// The first bytes of a `.glb` file.
const GLB_MAGIC: &[u8] = b"glTF";
/// With a chunk's index after it, the URI that stands for a chunk of the `.glb` file itself.
const CHUNK_URI: &str = "glb-chunk-\0";

/// Gives a file's bytes, by its path from the level's folder.
type ReadNeighbour<'a> = &'a dyn Fn(&str) -> io::Result<Vec<u8>>;

/// The files beside a level's own.
#[derive(Default)]
pub(super) struct Neighbours<'a> {
    /// With neither this nor `in_memory`, no other file is read.
    pub folder: Option<&'a Path>,
    pub in_memory: Option<ReadNeighbour<'a>>,
    /// Those that have been looked for.
    pub tried: RefCell<Vec<PathBuf>>,
}

pub(super) fn import(bytes: &[u8], neighbours: &Neighbours) -> Result<Import, String> {
    if bytes.starts_with(GLB_MAGIC) {
        return import_within_limits(bytes, neighbours);
    }
    let (text, _, _) = encoding_rs::UTF_8.decode(bytes);
    if !text.trim_start().starts_with('{') {
        return Err("is not a glTF file: it starts with neither a .glb header nor JSON".into());
    }
    import_within_limits(text.as_bytes(), neighbours)
}

fn import_within_limits(bytes: &[u8], neighbours: &Neighbours) -> Result<Import, String> {
    let container = draco_gltf::parse_gltf_container(bytes).map_err(broken)?;
    let json = pruned_json(&container)?;
    check_claims(
        Document::from_json_bytes(&json).map_err(broken)?.as_json(),
        container.json.len(),
    )?;

    let resolver = Buffers {
        chunks: &container.bin_chunks,
        neighbours,
    };
    let mut options = ImportOptions {
        resolver: Some(&resolver),
        ..ImportOptions::default()
    };
    options.limits.max_total_buffer_bytes = Some(MAX_BYTES as usize);
    options.draco_decode_limits.max_faces = MAX_TRIANGLES;
    options.draco_decode_limits.max_points = MAX_TRIANGLES;
    options.draco_decode_limits.max_decoded_bytes = MAX_BYTES;
    draco_gltf::import_slice_with_options(&json, &options).map_err(broken)
}

/// The document as a `.gltf` file of its own, whose buffers name the container's chunks.
fn pruned_json(container: &GltfContainer) -> Result<Vec<u8>, String> {
    check_json_size(container.json)?;
    let mut root =
        JsonValue::parse(container.json).map_err(|error| broken(format!("its JSON: {error}")))?;
    prune(&mut root);
    for (index, buffer) in items_mut(&mut root, "buffers").iter_mut().enumerate() {
        // glTF 2.0 has the first buffer in the chunk after the JSON. Later versions can name any.
        let usual = (index == 0 && container.bin.is_some()).then_some(1);
        if let Some(chunk) = buffer["chunk"].as_u64().or(usual)
            && buffer.get("uri").is_none()
            && let Some(members) = buffer.as_object_mut()
        {
            members.retain(|(key, _)| key != "chunk");
            members.push(("uri".into(), format!("{CHUNK_URI}{chunk}").into()));
        }
    }
    Ok(root.to_vec())
}

fn broken(error: impl Display) -> String {
    format!("is broken: {error}")
}

/// Reads only the file's own chunks, and regular files by paths relative to the level's folder: never a device,
/// a pipe or another machine.
struct Buffers<'a> {
    chunks: &'a [GlbBinChunk<'a>],
    neighbours: &'a Neighbours<'a>,
}

impl ResourceResolver for Buffers<'_> {
    fn resolve(&self, uri: &str) -> Result<Vec<u8>, GltfError> {
        let Some(index) = uri.strip_prefix(CHUNK_URI) else {
            return self.neighbours.read(uri);
        };
        match self
            .chunks
            .iter()
            .find(|chunk| index.parse() == Ok(chunk.index))
        {
            Some(chunk) => Ok(chunk.data.to_vec()),
            None => Err(GltfError::InvalidGlb(format!("it has no chunk {index}"))),
        }
    }
}

impl Neighbours<'_> {
    fn read(&self, uri: &str) -> Result<Vec<u8>, GltfError> {
        let name = percent_encoding::percent_decode_str(uri)
            .decode_utf8_lossy()
            .replace('\\', "/");
        if let Some(read) = self.in_memory.filter(|_| is_relative(&name)) {
            return read(&name).map_err(|error| {
                GltfError::InvalidGltf(format!("its buffer `{name}` can't be read: {error}"))
            });
        }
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
        self.tried.borrow_mut().push(path.clone());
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
