//! What a level may ask for. Each limit is checked against the file's own claims, before anything
//! that large is allocated.

use std::collections::HashSet;
use std::fmt::Display;

use draco_gltf::JsonRef;

use super::deform::weighted_targets;
use super::json::{index, indices, instance_attributes, items};
use crate::read_file::MIB;

/// The size of a file, and of all its buffers together.
pub(super) const MAX_BYTES: u64 = 1024 * MIB;
pub(super) const MAX_TRIANGLES: u64 = 20_000_000;
pub(super) const MAX_VERTICES: u64 = 3 * MAX_TRIANGLES;
/// Copies of meshes, as nodes or as instances.
const MAX_INSTANCES: u64 = 1_000_000;
/// JSON is held several times over while it is read, and each value takes about a hundred bytes.
const MAX_JSON_BYTES: u64 = 512 * MIB;
const MAX_JSON_VALUES: usize = 16_000_000;
/// Levels of nodes in nodes, and of JSON in JSON.
pub(super) const MAX_NESTING: usize = 200;
/// Decoded bytes over stored bytes. No real file is compressed more, give or take a mebibyte.
const MAX_COMPRESSION_RATIO: u64 = 500;
/// An accessor's element is counted as this many bytes, which is one float or one large index.
const BYTES_PER_ELEMENT: u64 = 4;
/// glTF's `mode` for a plain list of triangles, which is the default.
const TRIANGLE_LIST: u64 = 4;

pub(super) fn too_many(what: &str, limit: impl Display) -> String {
    format!("has more than {limit} {what}, which is the limit")
}

/// Refuses JSON that is too large or nested too deeply, without parsing it.
pub(super) fn check_json_size(json: &[u8]) -> Result<(), String> {
    if json.len() as u64 > MAX_JSON_BYTES {
        return Err(too_many("MiB of JSON", MAX_JSON_BYTES / MIB));
    }
    let mut values = 0;
    let mut depth = 0usize;
    let mut in_string = false;
    let mut bytes = json.iter();
    while let Some(byte) = bytes.next() {
        match byte {
            b'"' => in_string = !in_string,
            b'\\' if in_string => {
                let _escaped = bytes.next();
            }
            b',' if !in_string => values += 1,
            b'[' | b'{' if !in_string => {
                depth += 1;
                values += 1;
            }
            b']' | b'}' if !in_string => depth = depth.saturating_sub(1),
            _ => {}
        }
        if values > MAX_JSON_VALUES {
            return Err(too_many("values in its JSON", MAX_JSON_VALUES));
        }
        if depth > MAX_NESTING {
            return Err(too_many("levels of nesting", MAX_NESTING));
        }
    }
    Ok(())
}

/// Refuses buffers and accessors that claim more than could be decoded from `json_size` bytes of JSON and
/// the files and chunks that it names.
pub(super) fn check_claims(root: JsonRef, json_size: usize) -> Result<(), String> {
    let mut stored_bytes = json_size as u64;
    let mut claimed_bytes = 0u64;
    for buffer in items(root.at("buffers")) {
        let length = buffer.at("byteLength").as_u64().unwrap_or(0);
        claimed_bytes = claimed_bytes.saturating_add(length);
        if buffer.at("uri").as_str().is_some() {
            stored_bytes = stored_bytes.saturating_add(length);
        }
    }
    let max_bytes = stored_bytes
        .saturating_mul(MAX_COMPRESSION_RATIO)
        .saturating_add(MIB)
        .min(MAX_BYTES);
    if claimed_bytes > max_bytes {
        return Err(format!(
            "its buffers claim more than {max_bytes} bytes, \
             which is the limit for a file of its size"
        ));
    }

    let max_elements = MAX_VERTICES.min(max_bytes / BYTES_PER_ELEMENT);
    for (number, accessor) in items(root.at("accessors")).enumerate() {
        let count = accessor.at("count").as_u64().unwrap_or(0);
        if count > max_elements {
            return Err(format!(
                "accessor {number} claims {count} elements, which the file can't hold"
            ));
        }
    }
    Ok(())
}

/// Refuses a scene that isn't a tree, is too deep, or would expand to too much geometry.
pub(super) fn check_scene(root: JsonRef, scene: JsonRef) -> Result<Totals, String> {
    struct Visit {
        node: usize,
        depth: usize,
    }

    let mut totals = Totals::default();
    let mut seen = HashSet::new();
    let mut to_visit: Vec<_> = indices(scene.at("nodes"))
        .map(|node| Visit { node, depth: 1 })
        .collect();
    while let Some(Visit { node, depth }) = to_visit.pop() {
        if !seen.insert(node) {
            return Err(format!(
                "node {node} is in the scene twice, or is its own ancestor"
            ));
        }
        if depth > MAX_NESTING {
            return Err(too_many("levels of nodes within nodes", MAX_NESTING));
        }
        let json = root.at("nodes").at(node);
        for child in indices(json.at("children")) {
            to_visit.push(Visit {
                node: child,
                depth: depth + 1,
            });
        }
        totals.add_node(root, json)?;
    }
    Ok(totals)
}

/// What the nodes of a scene would expand to.
#[derive(Default)]
pub(super) struct Totals {
    instances: u64,
    pub triangles: u64,
    pub vertices: u64,
    /// Vertices, once for each morph target that moves them.
    morphed: u64,
}

impl Totals {
    fn add_node(&mut self, root: JsonRef, node: JsonRef) -> Result<(), String> {
        let Some(mesh) = index(node.at("mesh")) else {
            return Ok(());
        };
        let copies = instance_count(root, node);
        let mesh = root.at("meshes").at(mesh);
        for primitive in items(mesh.at("primitives")) {
            for (target, _) in weighted_targets(node, mesh, primitive) {
                let count = root.at("accessors").at(target).at("count").as_u64();
                self.morphed = self.morphed.saturating_add(count.unwrap_or(0));
            }
            self.add_primitive(root, primitive, copies);
            self.check()?;
        }
        Ok(())
    }

    fn add_primitive(&mut self, root: JsonRef, primitive: JsonRef, copies: u64) {
        let positions = primitive.at("attributes").at("POSITION");
        let vertices = element_count(root, positions).unwrap_or(0);
        let corners = element_count(root, primitive.at("indices")).unwrap_or(vertices);
        let triangles = match primitive.at("mode").as_u64() {
            None | Some(TRIANGLE_LIST) => corners / 3,
            // A strip or a fan has nearly a triangle for each corner.
            Some(_) => corners,
        };
        let with_copies = |total: u64, each: u64| total.saturating_add(each.saturating_mul(copies));
        self.instances = with_copies(self.instances, 1);
        self.triangles = with_copies(self.triangles, triangles);
        self.vertices = with_copies(self.vertices, vertices);
    }

    fn check(&self) -> Result<(), String> {
        if self.instances > MAX_INSTANCES {
            return Err(too_many("instances", MAX_INSTANCES));
        }
        if self.triangles > MAX_TRIANGLES {
            return Err(too_many("triangles", MAX_TRIANGLES));
        }
        if self.vertices.saturating_add(self.morphed) > MAX_VERTICES {
            return Err(too_many("vertices", MAX_VERTICES));
        }
        Ok(())
    }
}

/// How many copies of its mesh a node has: 1, unless it is instanced.
fn instance_count(root: JsonRef, node: JsonRef) -> u64 {
    let attributes = instance_attributes(node);
    ["TRANSLATION", "ROTATION", "SCALE"]
        .into_iter()
        .filter_map(|name| element_count(root, attributes.at(name)))
        .fold(1, u64::max)
}

/// The `count` of the accessor whose index is given.
fn element_count(root: JsonRef, accessor_index: JsonRef) -> Option<u64> {
    let accessor = root.at("accessors").at(index(accessor_index)?);
    accessor.at("count").as_u64()
}
