//! Levels with an animated door or lift.

use camera_kit::Track;
use serde_json::json;

use crate::levels::*;
use crate::{Lab, cells};

/// Writes `moving.gltf`, in which `moving` goes by `travel` in two seconds.
fn write_level(lab: &Lab, still: &[Quad], moving: &[Quad], travel: Point) {
    let corners = |quads: &[Quad]| -> Vec<f32> {
        quads
            .iter()
            .flat_map(|quad| [0, 1, 2, 0, 2, 3].map(|corner| quad[corner]))
            .flatten()
            .collect()
    };
    let arrays = [
        (corners(still), 3),
        (corners(moving), 3),
        (vec![0.0, 2.0], 1),
        ([[0.0; 3], travel].concat(), 3),
    ];
    let mut bytes = Vec::new();
    let mut accessors = Vec::new();
    for (numbers, width) in arrays {
        accessors.push(json!({
            "bufferView": 0, "byteOffset": bytes.len(), "componentType": 5126, "count": numbers.len() / width,
            "type": if width == 1 { "SCALAR" } else { "VEC3" }, "min": vec![-99; width], "max": vec![99; width],
        }));
        bytes.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
    }
    let mesh = |accessor: usize| json!({"primitives": [{"attributes": {"POSITION": accessor}}]});
    let file = json!({
        "asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1]}],
        "nodes": [{"mesh": 0}, {"mesh": 1, "name": "Mover"}], "meshes": [mesh(0), mesh(1)],
        "animations": [{
            "channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}}],
            "samplers": [{"input": 2, "output": 3}],
        }],
        "accessors": accessors, "bufferViews": [{"buffer": 0, "byteLength": bytes.len()}],
        "buffers": [{"uri": "moving.bin", "byteLength": bytes.len()}],
    });
    lab.write("moving.bin", bytes);
    lab.write("moving.gltf", file.to_string());
}

/// Two rooms either side of z = 0, whose door is shut at rest and slides aside.
fn lab_with_door() -> Lab {
    let lab = Lab::new();
    let rooms = [
        floor(-6.0..6.0, 0.0, -8.0..8.0),
        wall([-6.0, 0.0], [-1.0, 0.0]),
        wall([1.0, 0.0], [6.0, 0.0]),
    ];
    write_level(
        &lab,
        &rooms,
        &[wall([-1.0, 0.0], [1.0, 0.0])],
        [2.0, 0.0, 0.0],
    );
    lab
}

#[test]
fn the_character_goes_through_a_door_only_while_it_is_open() {
    let lab = lab_with_door();
    lab.call("walk moving.gltf --minutes 3 --style roam --out walk.csv")
        .unwrap();
    let level = camera_kit::Level::load(lab.path("moving.gltf")).unwrap();
    let rows = Track::open(lab.path("walk.csv"))
        .unwrap()
        .map(Result::unwrap);
    let in_doorway: Vec<_> = rows.filter(|row| row.feet.z.abs() < 0.1).collect();
    assert!(in_doorway.len() > 20);
    for row in in_doorway {
        let edge = level.movers()[0]
            .displacement(row.level_time.unwrap())
            .position
            .x
            - 1.0;
        assert!(row.feet.x + 0.25 < edge, "{row}");
    }

    let report = audit(&lab, "moving.gltf").report;
    assert_eq!(report["door_routes"], 2);
    assert_eq!(report["figures"]["clip_frames"], 0.0);
    assert_eq!(report["figures"]["tunnel_frames"], 0.0);
}

#[test]
fn run_and_score_meet_the_door_where_the_track_s_clock_puts_it() {
    let lab = lab_with_door();
    let eye_z = |level_time: &str| -> f32 {
        lab.write(
            "track.csv",
            format!("t,x,y,z,level_time\n0,0,0,-2,{level_time}\n1,0,0,-2,{level_time}\n"),
        );
        lab.call("run --level moving.gltf --track track.csv --out trace.csv")
            .unwrap();
        cells(&lab.read("trace.csv"))[2][3].parse().unwrap()
    };
    assert!(eye_z("") < 0.0, "shut at rest");
    assert!(eye_z("2.5") > 0.0, "open");

    // The eye goes through the doorway while it is open, and comes back while it is shut.
    lab.write(
        "track.csv",
        "t,x,y,z,level_time\n0,0,0,-2,2.5\n1,0,0,-2,2.5\n2,0,0,-2,0\n3,0,0,-2,0\n",
    );
    let view = |time: u8, z: f32| format!("{time},0,1.6,{z},0,0,0,1,60,1.78,0.1\n");
    let views = [view(0, -1.0), view(1, 1.0), view(2, 1.0), view(3, -1.0)].concat();
    lab.write(
        "trace.csv",
        format!("t,x,y,z,qx,qy,qz,qw,fov_y,aspect,near\n{views}"),
    );
    let printed = lab.call("score --level moving.gltf --track track.csv --trace trace.csv --json");
    assert!(printed.unwrap().contains("\"tunnel_frames\":1.0"));
}

#[test]
fn a_lift_is_ridden_and_a_camera_with_no_collision_passes_through_its_floor() {
    let lab = Lab::new();
    let ground = [floor(-8.0..8.0, 0.0, -8.0..8.0)];
    write_level(
        &lab,
        &ground,
        &[floor(-1.5..1.5, 0.1, -1.5..1.5)],
        [0.0, 5.0, 0.0],
    );
    let report = audit(&lab, "moving.gltf").report;
    assert_eq!(report["rides"], 1);
    assert_eq!(report["figures"]["tunnel_frames"], 0.0);

    let unguarded = audit(&lab, "moving.gltf --camera no_clip").report;
    assert!(number(&unguarded["figures"]["tunnel_frames"]) > 0.0);
}

#[test]
fn a_level_that_moves_as_a_whole_is_played_at_rest() {
    let lab = Lab::new();
    write_level(
        &lab,
        &[wall([50.0, 0.0], [51.0, 0.0])],
        &[floor(0.0..9.0, 0.0, 0.0..9.0)],
        [0.0, 0.0, 9.0],
    );
    let report = audit(&lab, "moving.gltf").report;
    assert!(report["hints"].to_string().contains("animations stopped"));
    assert!(number(&report["floor_m2"]) > 70.0);
}
