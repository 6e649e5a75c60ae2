//! The command, as a user runs it.

mod audit;
mod commands;
mod fixes;
mod levels;
mod moving_levels;
mod run;
mod saved_by_people;
mod scenery;
mod score;
mod styles;

use std::path::PathBuf;
use std::process::Command;

/// A folder with a level whose one wall is 2 m behind the origin.
struct Lab {
    folder: tempfile::TempDir,
}

impl Lab {
    fn new() -> Self {
        let lab = Self {
            folder: tempfile::tempdir().unwrap(),
        };
        let corners: [[f32; 3]; 3] = [[-50.0, -10.0, 2.0], [50.0, -10.0, 2.0], [0.0, 50.0, 2.0]];
        let bytes = corners.as_flattened().iter().flat_map(|x| x.to_le_bytes());
        lab.write("wall.bin", bytes.collect::<Vec<_>>());
        lab.write(
            "level.gltf",
            r#"{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [-50, -10, 2], "max": [50, 50, 2]}],
            "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "wall.bin", "byteLength": 36}]}"#,
        );
        lab
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// Runs the command in the folder. Returns what it prints, or its message
    /// if it refuses the input or the level fails its audit.
    fn call(&self, arguments: &str) -> Result<String, String> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_camera-lab"));
        let output = command
            .args(arguments.split_whitespace())
            .current_dir(&self.folder)
            .output()
            .unwrap();
        match output.status.code() {
            Some(0) => Ok(String::from_utf8(output.stdout).unwrap()),
            Some(1) => Err(String::from_utf8(output.stdout).unwrap()),
            Some(2) => Err(String::from_utf8(output.stderr).unwrap()),
            _ => panic!("{output:?}"),
        }
    }

    /// Asserts that the command fails, and says `message`.
    #[track_caller]
    fn assert_fails(&self, arguments: &str, message: &str) {
        let error = self.call(arguments).unwrap_err();
        assert!(error.contains(message), "{arguments}: {error}");
    }

    /// Plays `track` through the level, and returns the trace.
    fn trace(&self, track: impl AsRef<[u8]>, options: &str) -> Result<String, String> {
        self.write("track.csv", track);
        self.call(&format!(
            "run --level level.gltf --track track.csv --out trace.csv {options}"
        ))?;
        Ok(self.read("trace.csv"))
    }

    /// The same trace as rows of cells, header included.
    fn run(&self, track: &str, options: &str) -> Result<Vec<Vec<String>>, String> {
        Ok(cells(&self.trace(track, options)?))
    }
}

/// Splits CSV that has no quotes into rows of cells.
fn cells(csv: &str) -> Vec<Vec<String>> {
    csv.lines()
        .map(|line| line.split(',').map(String::from).collect())
        .collect()
}

/// A track with every column, a frame of no time, a shake, a teleport and a debug camera.
const TRACK: &str = "t,x,y,z,facing,look_x,look_y,request,event,other_x,other_y,other_z
0,0,0,0,0,0,0,,,,,
0.1,0,0,-0.1,0,0.5,0,follow,shake,3,0,-3
0.1,0,0,-0.1,0,0.5,0,aim,,3,0,-3
0.35,0,0,-500,1,0,0,aim,warp,,,
0.4,0,0,-500,1,0,0,fly,,,,
";
