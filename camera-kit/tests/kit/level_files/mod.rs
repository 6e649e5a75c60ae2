//! What glTF and OBJ allow a level's file to say.

mod cameras;
mod shapes;

use std::path::PathBuf;

use camera_kit::{Level, Rig, default_rig, stock_registry};
use serde_json::{Value as Json, json};

/// A glTF file that starts as one triangle of floor, which is node 0.
struct Gltf {
    json: Json,
    buffer: Vec<u8>,
    folder: tempfile::TempDir,
}

impl Gltf {
    fn new() -> Self {
        let mut file = Self {
            json: json!({
                "asset": {"version": "2.0"},
                "scenes": [{"nodes": [0]}],
                "nodes": [{"name": "Floor", "mesh": 0}],
                "cameras": [{"type": "perspective", "perspective": {"yfov": 0.5, "znear": 0.1}}],
            }),
            buffer: Vec::new(),
            folder: tempfile::tempdir().unwrap(),
        };
        let corners = file.floats("VEC3", &[[0.0; 3], [0.0, 0.0, 1.0], [1.0, 0.0, 0.0]]);
        file.json["accessors"][corners]["min"] = json!([0, 0, 0]);
        file.json["accessors"][corners]["max"] = json!([1, 0, 1]);
        file.push(
            "meshes",
            json!({"primitives": [{"attributes": {"POSITION": corners}}]}),
        );
        file
    }

    /// Adds to one of the file's lists, and returns the index.
    fn push(&mut self, list: &str, item: Json) -> usize {
        let mut items = self.json[list].as_array().cloned().unwrap_or_default();
        items.push(item);
        let index = items.len() - 1;
        self.json[list] = items.into();
        index
    }

    fn root_node(&mut self, node: Json) -> usize {
        let index = self.push("nodes", node);
        self.json["scenes"][0]["nodes"]
            .as_array_mut()
            .unwrap()
            .push(index.into());
        index
    }

    fn accessor(&mut self, kind: &str, component_type: u32, count: usize, bytes: &[u8]) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len()});
        let view = self.push("bufferViews", view);
        self.buffer.extend(bytes);
        self.push("accessors", json!({"bufferView": view, "componentType": component_type, "count": count, "type": kind}))
    }

    fn floats<const N: usize>(&mut self, kind: &str, values: &[[f32; N]]) -> usize {
        let bytes: Vec<_> = values
            .as_flattened()
            .iter()
            .flat_map(|x| x.to_le_bytes())
            .collect();
        self.accessor(kind, 5126, values.len(), &bytes)
    }

    /// Adds an animation that takes one part of a node from one value to another in 2 s.
    fn animate<const N: usize>(
        &mut self,
        name: &str,
        node: usize,
        path: &str,
        ends: [[f32; N]; 2],
    ) {
        let input = self.floats("SCALAR", &[[0.0], [2.0]]);
        let output = self.floats(&format!("VEC{N}"), &ends);
        let channel = json!({"sampler": 0, "target": {"node": node, "path": path}});
        self.push("animations", json!({"name": name, "samplers": [{"input": input, "output": output}], "channels": [channel]}));
    }

    fn primitive(&mut self) -> &mut Json {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    fn save_json(&mut self) -> PathBuf {
        self.json["buffers"] = json!([{"uri": "level.bin", "byteLength": self.buffer.len()}]);
        let path = self.folder.path().join("level.gltf");
        std::fs::write(&path, self.json.to_string()).unwrap();
        path
    }

    fn save_buffer(&self) {
        std::fs::write(self.folder.path().join("level.bin"), &self.buffer).unwrap();
    }

    fn load(&mut self) -> Level {
        self.save_buffer();
        Level::load(self.save_json()).unwrap()
    }

    fn rig(&mut self) -> Rig {
        let mut rig = default_rig();
        self.load()
            .add_markup_to(&mut rig, "level", &stock_registry())
            .unwrap();
        rig
    }
}
