//! What a level may ask for. Each is checked from the file's own claims, before anything that large is allocated.

use std::path::Path;

use draco_gltf::{GltfError, JsonRef, ResourceResolver};

use super::accessor::{index, indices};
use crate::file_error::read_file;

/// Bytes of a file, and of all its buffers.
pub(super) const BYTES: u64 = 1 << 30;
pub(super) const TRIANGLES: u64 = 20_000_000;
const VERTICES: u64 = 3 * TRIANGLES;
/// Copies of meshes, as nodes or as instances.
const INSTANCES: u64 = 1_000_000;
/// Of nodes in nodes, and of JSON in JSON.
pub(super) const NESTING: usize = 200;
/// Nothing real is compressed to under this share of its size, give or take a megabyte.
const MOST_COMPRESSION: u64 = 500;

pub(super) fn too_many(what: &str, most: impl std::fmt::Display) -> String {
    format!("has more than {most} {what}, which is the limit")
}

pub(super) fn check_nesting(json: &[u8]) -> Result<(), String> {
    let (mut depth, mut quoted, mut bytes) = (0usize, false, json.iter());
    while let Some(byte) = bytes.next() {
        match byte {
            b'"' => quoted = !quoted,
            b'\\' if quoted => drop(bytes.next()),
            b'[' | b'{' if !quoted => depth += 1,
            b']' | b'}' if !quoted => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth > NESTING {
            return Err(too_many("levels of nesting", NESTING));
        }
    }
    Ok(())
}

fn list<'a>(json: JsonRef<'a>) -> impl Iterator<Item = JsonRef<'a>> {
    json.as_array().into_iter().flatten()
}

/// Refuses buffers and accessors that claim more than `size` bytes of file, with the files that it names, could hold.
pub(super) fn check_claims(root: JsonRef, size: usize) -> Result<(), String> {
    let length = |buffer: JsonRef| buffer.at("byteLength").as_u64().unwrap_or(0);
    let named = list(root.at("buffers"))
        .filter(|buffer| buffer.at("uri").as_str().is_some())
        .map(length);
    let stored = named.fold(size as u64, u64::saturating_add);
    let most = stored
        .saturating_mul(MOST_COMPRESSION)
        .saturating_add(1 << 20)
        .min(BYTES);
    if list(root.at("buffers"))
        .map(length)
        .fold(0, u64::saturating_add)
        > most
    {
        return Err(format!(
            "its buffers claim more than {most} bytes, which is the limit for a file of its size"
        ));
    }
    let counts =
        list(root.at("accessors")).map(|accessor| accessor.at("count").as_u64().unwrap_or(0));
    match counts
        .enumerate()
        .find(|(_, count)| *count > VERTICES.min(most / 4))
    {
        Some((accessor, count)) => Err(format!(
            "accessor {accessor} claims {count} elements, which the file can't hold"
        )),
        None => Ok(()),
    }
}

/// Adds up what a scene's nodes would expand to.
pub(super) fn check_scene(root: JsonRef, scene: JsonRef) -> Result<(), String> {
    let count = |accessor: JsonRef| {
        index(accessor).and_then(|accessor| root.at("accessors").at(accessor).at("count").as_u64())
    };
    let (mut totals, mut seen) = ([0u64; 3], std::collections::HashSet::new());
    let mut waiting: Vec<_> = indices(scene.at("nodes")).map(|node| (node, 1)).collect();
    while let Some((number, depth)) = waiting.pop() {
        let node = root.at("nodes").at(number);
        if !seen.insert(number) {
            return Err(format!(
                "node {number} is in the scene twice, or is its own ancestor"
            ));
        }
        if depth > NESTING {
            return Err(too_many("levels of nodes within nodes", NESTING));
        }
        waiting.extend(indices(node.at("children")).map(|child| (child, depth + 1)));
        let columns = node
            .at("extensions")
            .at("EXT_mesh_gpu_instancing")
            .at("attributes");
        let copies = ["TRANSLATION", "ROTATION", "SCALE"]
            .iter()
            .filter_map(|name| count(columns.at(*name)))
            .fold(1, u64::max);
        for primitive in index(node.at("mesh"))
            .into_iter()
            .flat_map(|mesh| list(root.at("meshes").at(mesh).at("primitives")))
        {
            let vertices = count(primitive.at("attributes").at("POSITION")).unwrap_or(0);
            let corners = count(primitive.at("indices")).unwrap_or(vertices);
            let triangles = if primitive.at("mode").as_u64().is_none_or(|mode| mode == 4) {
                corners / 3
            } else {
                corners
            };
            let limits = [
                ("instances", 1, INSTANCES),
                ("triangles", triangles, TRIANGLES),
                ("vertices", vertices, VERTICES),
            ];
            for (total, (what, each, most)) in totals.iter_mut().zip(limits) {
                *total = total.saturating_add(each.saturating_mul(copies));
                if *total > most {
                    return Err(too_many(what, most));
                }
            }
        }
    }
    Ok(())
}

/// Reads only regular files, by paths relative to the level's folder: never a device, a pipe or another machine.
pub(super) struct Neighbours<'a>(pub Option<&'a Path>);

impl ResourceResolver for Neighbours<'_> {
    fn resolve(&self, uri: &str) -> Result<Vec<u8>, GltfError> {
        let name = percent_encoding::percent_decode_str(uri)
            .decode_utf8_lossy()
            .replace('\\', "/");
        let is_relative = !name.starts_with('/')
            && !name
                .split('/')
                .next()
                .is_some_and(|first| first.contains(':'));
        let folder = self.0.filter(|_| is_relative).ok_or_else(|| {
            GltfError::ExternalResourceDenied(format!(
                "`{uri}` is not a path relative to the level's file"
            ))
        })?;
        // Some exporters write a `%` in a name as it is.
        let path = Some(folder.join(&name)).filter(|path| {
            path.exists() || name != uri.replace('\\', "/") && !folder.join(uri).exists()
        });
        read_file(&path.unwrap_or(folder.join(uri)), BYTES).map_err(|error| {
            GltfError::InvalidGltf(format!("its buffer `{name}` {}", error.cause()))
        })
    }
}
