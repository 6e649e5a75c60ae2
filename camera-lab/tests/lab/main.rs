//! The command, as a user runs it.

mod audit;
mod saved_by_people;
mod score;

use std::process::Command;

/// A folder with a level whose one wall is 2 m behind the origin.
struct Lab(tempfile::TempDir);

impl Lab {
    fn new() -> Self {
        let lab = Self(tempfile::tempdir().unwrap());
        lab.write(
            "wall.bin",
            [-50f32, -10., 2., 50., -10., 2., 0., 50., 2.]
                .map(f32::to_le_bytes)
                .concat(),
        );
        lab.write(
            "level.gltf",
            r#"{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [-50, -10, 2], "max": [50, 50, 2]}],
            "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "wall.bin", "byteLength": 36}]}"#,
        );
        lab
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.0.path().join(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// What it prints, or its message if it refuses the input or the level fails its audit.
    fn call(&self, arguments: &str) -> Result<String, String> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_camera-lab"));
        let output = command
            .args(arguments.split_whitespace())
            .current_dir(&self.0)
            .output()
            .unwrap();
        match output.status.code() {
            Some(0) => Ok(String::from_utf8(output.stdout).unwrap()),
            Some(1) => Err(String::from_utf8(output.stdout).unwrap()),
            Some(2) => Err(String::from_utf8(output.stderr).unwrap()),
            _ => panic!("{output:?}"),
        }
    }

    /// The trace's cells, header included.
    fn run(&self, track: &str, options: &str) -> Result<Vec<Vec<String>>, String> {
        self.write("track.csv", track);
        self.call(&format!(
            "run --level level.gltf --track track.csv --out trace.csv {options}"
        ))?;
        Ok(self
            .read("trace.csv")
            .lines()
            .map(|line| line.split(',').map(Into::into).collect())
            .collect())
    }
}

const TRACK: &str = "t,x,y,z,facing,look_x,look_y,request,event,other_x,other_y,other_z
0,0,0,0,0,0,0,,,,,
0.1,0,0,-0.1,0,0.5,0,follow,shake,3,0,-3
0.1,0,0,-0.1,0,0.5,0,aim,,3,0,-3
0.35,0,0,-500,1,0,0,aim,warp,,,
0.4,0,0,-500,1,0,0,fly,,,,
";

#[test]
fn run_writes_a_row_for_each_row() {
    let trace = Lab::new().run(TRACK, "").unwrap();
    let column = |index: usize| {
        trace[1..]
            .iter()
            .map(|row| row[index].as_str())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        trace[0].join(","),
        "t,x,y,z,qx,qy,qz,qw,fov_y,aspect,near,cut,camera"
    );
    assert_eq!(column(0), ["0.0", "0.1", "0.1", "0.35", "0.4"]);
    assert_eq!(column(11), ["1", "0", "0", "1", "1"]);
    assert_eq!(column(12), ["follow", "follow", "aim", "aim", "fly"]);
    assert_eq!(trace[1][8..11], ["60.0", "1.7777778", "0.1"]);
    assert!(
        (1.7..1.85).contains(&column(3)[0].parse::<f32>().unwrap()),
        "the wall holds the eye in"
    );
}

#[test]
fn run_has_no_sight_of_later_rows() {
    let lab = Lab::new();
    let start: Vec<_> = TRACK.lines().take(4).collect();
    assert_eq!(
        lab.run(&start.join("\n"), "").unwrap(),
        lab.run(TRACK, "").unwrap()[..4]
    );
}

#[test]
fn only_time_and_position_are_required_in_any_order() {
    let lab = Lab::new();
    assert_eq!(
        lab.run("\u{feff}Z, X ,y,t,score\r\n\r\n0,0,0,0,9\r\n,,,,\r\n", "")
            .unwrap(),
        lab.run(TRACK, "").unwrap()[..2]
    );
}

#[test]
fn init_prints_the_default_rig_and_an_edit_to_it_takes_effect() {
    let lab = Lab::new();
    let rig = lab.call("init").unwrap();
    lab.write("rig.toml", &rig);
    assert_eq!(lab.run(TRACK, "--rig rig.toml"), lab.run(TRACK, ""));
    lab.write("rig.toml", rig.replace("fov_y = 60.0", "fov_y = 70"));
    assert_eq!(lab.run(TRACK, "--rig rig.toml").unwrap()[1][8], "70.0");
}

#[test]
fn cameras_lists_each_type_with_its_name_first() {
    let listing = Lab::new().call("cameras").unwrap();
    let names: Vec<_> = listing
        .lines()
        .map(|line| line.split(' ').next().unwrap())
        .collect();
    assert!(
        names.iter().copied().eq(camera_kit::stock_registry()
            .iter()
            .map(|known| known.name()))
            && names.contains(&"follow")
    );
}

#[test]
fn bad_input_names_the_file_the_place_and_the_cause_and_leaves_the_output_alone() {
    let lab = Lab::new();
    lab.write("trace.csv", "precious");
    lab.write("rig.toml", "version = 1\n[cameras.follow]\n  distanse = 3");
    let cases = [
        (
            "t,x,y,z\n0,0,0,0\n1,0,zero,0",
            "",
            "track.csv: line 3: `y` must be a finite number, not `zero`",
        ),
        (
            "t,x,y,z\r\n\r\n0,0,0,0\r\n\r\n1,0,NaN,0\r\n",
            "",
            "track.csv: line 5: `y` must be a finite number, not `NaN`",
        ),
        (
            "t,x,y,z\n1,0,0,0\n0.5,0,0,0",
            "",
            "track.csv: line 3: `t` goes back from 1 to 0.5",
        ),
        ("t,x,y,z\n0,0,0", "", "track.csv: line 2: `z` is missing"),
        (
            "t,x,y,z\n0,0,0,0,5",
            "",
            "track.csv: line 2: has 5 cells, and the header has 4",
        ),
        (
            "t,x,y,z,look_x\n0,0,0,0,7",
            "",
            "track.csv: line 2: `look_x` must be from -1 to 1, not 7",
        ),
        (
            "t,x,y,z,other_x\n0,0,0,0,7",
            "",
            "track.csv: line 2: `other_y` is missing",
        ),
        (
            "t,x,y,z,request\n0,0,0,0,folow",
            "",
            "track.csv: line 2: unknown camera `folow`; did you mean `follow`?",
        ),
        (
            "t,x,y,z,event\n0,0,0,0,shaek",
            "",
            "line 2: `event` must be empty, `warp` or a shake: unknown shake `shaek`",
        ),
        (
            "t,x,y\n0,0,0",
            "",
            "track.csv: line 1: the header has no column `z`",
        ),
        (
            "t,x,y,z,x\n0,0,0,0,0",
            "",
            "track.csv: line 1: the header has the column `x` twice",
        ),
        ("t,x,y,z\n", "", "track.csv: has a header and no rows"),
        (
            TRACK,
            "--rig rig.toml",
            "rig.toml, line 3, column 3: unknown setting `distanse`; did you mean `distance`?",
        ),
        (TRACK, "--rig none.toml", "none.toml: can't be read"),
    ];
    for (track, options, message) in cases {
        let error = lab.run(track, options).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
    for (arguments, message) in [
        (
            "--level none.glb --track track.csv --out trace.csv",
            "none.glb: can't be read",
        ),
        (
            "--level rig.toml --track track.csv --out trace.csv",
            "rig.toml: is not a glTF file",
        ),
        (
            "--level level.gltf --track none.csv --out trace.csv",
            "none.csv: can't be read",
        ),
        (
            "--level level.gltf --track track.csv --out none/trace.csv",
            "trace.csv: can't be written",
        ),
        (
            "--level level.gltf --track track.csv --out ./track.csv",
            "would overwrite this input",
        ),
    ] {
        let error = lab.call(&format!("run {arguments}")).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
    assert_eq!(
        (
            lab.read("trace.csv").as_str(),
            lab.read("track.csv").as_str()
        ),
        ("precious", TRACK)
    );
}

#[test]
fn check_validates_each_kind_of_file_and_warns_of_large_shakes() {
    let lab = Lab::new();
    lab.write(
        "rig.toml",
        "version = 1\n[shakes.quake]\ntranslation = [0, 1, 0]",
    );
    lab.write("track.csv", TRACK);
    lab.write(
        "marked.gltf",
        lab.read("level.gltf").replace(
            r#"{"mesh": 0}"#,
            r#"{"name": "Hall", "extras": {"cam": "zone", "cam.shake": "quake"}}"#,
        ),
    );
    assert!(
        lab.call("check rig.toml")
            .unwrap()
            .contains("warning: shake `quake` moves by 1.00 m")
    );
    assert_eq!(
        lab.call("check track.csv").unwrap(),
        "track.csv: a valid track (rows: 5)\n"
    );
    assert_eq!(
        lab.call("check level.gltf --json").unwrap().trim(),
        r#"{"cameras":0,"kind":"level","triangles":1,"warnings":[],"zones":0}"#
    );
    assert!(
        lab.call("check marked.gltf")
            .unwrap_err()
            .contains("marked.gltf: node 0 (`Hall`): unknown shake `quake`")
    );
    assert!(
        lab.call("check marked.gltf --rig rig.toml")
            .unwrap()
            .contains("zones: 1")
    );
    assert!(
        lab.call("check wall.bin")
            .unwrap_err()
            .contains("wall.bin: is not named as a rig")
    );
}

#[test]
fn every_released_command_and_flag_is_still_there() {
    const PLAY: &str = "minutes seed start height radius speed scale up";
    for (command, flags) in [
        ("audit", &*format!("rig camera compare out limit {PLAY}")),
        ("walk", &format!("out style {PLAY}")),
        ("run", "level track rig out scale up"),
        ("score", "level track trace json scale up"),
        ("replay", "out"),
        ("check", "rig json scale up"),
        ("init", "help"),
        ("schema", "help"),
        ("cameras", "help"),
    ] {
        let help = Lab::new().call(&format!("{command} --help")).unwrap();
        for flag in flags.split(' ') {
            assert!(
                help.split_whitespace()
                    .any(|word| word == format!("--{flag}")),
                "{command} --{flag}"
            );
        }
    }
}
