//! `run`, on good input and bad.

use crate::{Lab, TRACK};

#[test]
fn run_writes_a_row_for_each_row() {
    let trace = Lab::new().run(TRACK, "").unwrap();
    let column = |name: &str| -> Vec<&str> {
        let index = trace[0].iter().position(|cell| cell == name).unwrap();
        trace[1..].iter().map(|row| row[index].as_str()).collect()
    };
    assert_eq!(
        trace[0].join(","),
        "t,x,y,z,qx,qy,qz,qw,fov_y,aspect,near,cut,camera"
    );
    assert_eq!(column("t"), ["0.0", "0.1", "0.1", "0.35", "0.4"]);
    assert_eq!(column("cut"), ["1", "0", "0", "1", "1"]);
    assert_eq!(column("camera"), ["follow", "follow", "aim", "aim", "fly"]);
    assert_eq!(column("fov_y")[0], "60.0");
    assert_eq!(column("aspect")[0], "1.7777778");
    assert_eq!(column("near")[0], "0.1");
    let first_z: f32 = column("z")[0].parse().unwrap();
    assert!((1.7..1.85).contains(&first_z), "the wall holds the eye in");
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
    let trace = lab.run(TRACK, "--rig rig.toml").unwrap();
    let fov_y = &trace[1][8];
    assert_eq!(fov_y, "70.0");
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
        lab.assert_fails(&format!("run {arguments}"), message);
    }
    assert_eq!(lab.read("trace.csv"), "precious");
    assert_eq!(lab.read("track.csv"), TRACK);
}
