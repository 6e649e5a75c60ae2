//! Each style of play does what it says, and what goes wrong in it is judged.

use camera_kit::{Track, TrackRow};
use serde_json::Value;

use crate::Lab;
use crate::levels::*;

/// A minute on two terraces, with a ramp between.
fn walk(style: &str) -> Vec<TrackRow> {
    let lab = Lab::new();
    let quads = [
        floor(0.0..20.0, 0.0, 0.0..20.0),
        ramp(0.0..4.0, 0.0..3.0, 12.0..20.0),
        floor(0.0..20.0, 3.0, 20.0..30.0),
    ];
    lab.write("level.obj", obj(&quads));
    lab.call(&format!(
        "walk level.obj --minutes 1 --style {style} --out walk.csv"
    ))
    .unwrap();
    Track::open(lab.path("walk.csv"))
        .unwrap()
        .map(Result::unwrap)
        .collect()
}

/// The greatest of some measure of the subject's velocity, teleports aside.
fn greatest(rows: &[TrackRow], measure: impl Fn(camera_kit::glam::Vec3) -> f32) -> f32 {
    let steps = rows.array_windows().filter(|[_, row]| row.event != "warp");
    steps
        .map(|[last, row]| measure((row.feet - last.feet) / row.dt))
        .fold(0.0, f32::max)
}

#[test]
fn dashes_are_fast_leaps_fall_flicks_turn_and_a_rival_keeps_near() {
    assert!(greatest(&walk("roam"), |velocity| velocity.length()) < 5.5);
    assert!(greatest(&walk("dash"), |velocity| velocity.length()) > 16.0);

    let leaps = walk("drop");
    assert!(greatest(&leaps, |velocity| -velocity.y) > 8.0);
    assert!(leaps.iter().any(|row| row.grounded == Some(false)));

    let fastest_flick = walk("flick")
        .iter()
        .map(|row| 0.12 * row.mouse.x.abs() * 60.0)
        .fold(0.0, f32::max);
    assert!(fastest_flick > 1000.0, "{fastest_flick}°/s");

    for row in walk("duel") {
        let apart = row.other.unwrap().distance(row.feet);
        assert!((0.7..10.0).contains(&apart), "{apart} m");
        assert_eq!(row.request, "lock_on");
    }
}

/// Scores two seconds of a subject at the origin. The view stands 1.5 m behind it and turns by `yaw(time)` radians.
/// `cells(time)` fills the track's `columns`.
fn score(yaw: impl Fn(f32) -> f32, columns: &str, cells: impl Fn(f32) -> String) -> Value {
    let mut track = format!("t,x,y,z,{columns}\n");
    let mut trace = String::from("t,x,y,z,qx,qy,qz,qw,fov_y,aspect,near\n");
    for frame in 0..=120 {
        let time = frame as f32 / 60.0;
        let (sin, cos) = (yaw(time) / 2.0).sin_cos();
        track += &format!("{time},0,0,0,{}\n", cells(time));
        trace += &format!("{time},0,1.65,1.5,0,{sin},0,{cos},60,1.78,0.1\n");
    }
    let lab = Lab::new();
    lab.write("track.csv", track);
    lab.write("trace.csv", trace);
    let printed = lab.call("score --level level.gltf --track track.csv --trace trace.csv --json");
    serde_json::from_str(&printed.unwrap()).unwrap()
}

#[test]
fn a_fast_turn_is_a_whip_unless_the_mouse_made_it() {
    let turn = |time: f32| 500f32.to_radians() * (time - 1.0).clamp(0.0, 0.2);
    let unasked = score(turn, "mouse_x", |_| "0".into());
    assert!(
        (number(&unasked["whip_deg_s"]) - 500.0).abs() < 1.0,
        "{unasked}"
    );
    assert!(number(&unasked["jolts_per_min"]) > 0.0);

    let flicked = score(turn, "mouse_x", |time| {
        if time > 1.0 && time < 1.21 {
            "-70"
        } else {
            "0"
        }
        .into()
    });
    assert_eq!(
        [&flicked["whip_deg_s"], &flicked["jolts_per_min"]],
        [0.0, 0.0]
    );
}

#[test]
fn a_rival_is_lost_only_if_the_character_can_see_it() {
    let lost = |feet: &str| {
        number(&score(|_| 0.0, "other_x,other_y,other_z", |_| feet.into())["rival_hidden_pct"])
    };
    assert_eq!(lost("0,0,-5"), 0.0, "ahead");
    assert_eq!(lost("9,0,0"), 100.0, "off screen");
    assert_eq!(lost("0,0,5"), 0.0, "behind the wall");
}

#[test]
fn a_zone_is_passed_through_from_each_side_and_one_that_turns_the_character_round_fails() {
    let lab = Lab::new();
    lab.write("field.obj", obj(&[floor(-15.0..15.0, 0.0, -15.0..15.0)]));
    let with_zone = |effect: &str| {
        lab.write("rig.toml", format!("version = 1\n[zones.z]\nbox = {{ centre = [0, 1, 0], size = [12, 2, 12] }}\n{effect}"));
        audit(&lab, "field.obj --rig rig.toml").report
    };

    let harmless = with_zone("overrides.follow.distance = 3");
    assert_eq!(harmless["zone_passes"], 4);
    assert!(
        number(&harmless["figures"]["turned_deg"]) < 5.0,
        "{harmless}"
    );

    let turning = with_zone("overrides.follow.preferred_weight = 1");
    assert!(
        turning["verdict"]
            .as_str()
            .unwrap()
            .contains("turned_deg is"),
        "{turning}"
    );
}
