//! What happens in each scene when its script plays it.

use crate::{Summary, demo};

/// Plays a scene, and checks which cameras were seen, in order, and that each count is in its range.
#[track_caller]
fn play(scene: &str, frames: u32, seen: &str, counts: &[(&str, f32, f32)]) -> Summary {
    let end = Summary::of(
        demo(&format!("--scene {scene} --autoplay --frames {frames}"))
            .output()
            .unwrap(),
    );
    assert!(seen.is_empty() || end.text("seen") == seen, "{}", end.0);
    for (what, least, most) in counts {
        assert!(
            (*least..=*most).contains(&end.number(what)),
            "{what}: {}",
            end.0
        );
    }
    end
}

const MANY: f32 = f32::MAX;

#[test]
fn adventure_has_a_cut_scene_a_ledge_tight_rooms_and_a_rail_and_cuts_only_for_the_first() {
    play(
        "adventure",
        1100,
        "follow,aim,tower_crane,tower_view",
        &[("y", 2.3, 2.5), ("hits", 2.0, 2.0)],
    );
    let end = play("adventure", 3000, "", &[("cuts", 2.0, 3.0)]);
    assert!(
        end.text("seen").contains("tower_view,edge") && end.text("seen").contains("promenade_rail"),
        "{}",
        end.0
    );
    assert!(
        play("adventure", 3400, "", &[])
            .text("seen")
            .ends_with("fly,replay")
    );
}

#[test]
fn combat_has_cover_a_chain_of_barrels_a_lock_a_punch_and_a_death() {
    let counts = [
        ("blasts", 4.0, 4.0),
        ("broken", 6.0, MANY),
        ("punches", 1.0, MANY),
        ("attacks", 9.0, MANY),
        ("deaths", 1.0, 1.0),
    ];
    play(
        "combat",
        2400,
        "follow,cover,aim,lock_on,melee,death",
        &counts,
    );
}

#[test]
fn platformer_raises_a_bridge_crosses_the_wall_section_and_falls_in_the_pit() {
    let counts = [
        ("switches", 1.0, 1.0),
        ("respawns", 1.0, 1.0),
        ("cuts", 1.0, 1.0),
    ];
    play(
        "platformer",
        1300,
        "platformer,isle_lookout_1,isle_wall_1,isle_pit_1",
        &counts,
    );
}

#[test]
fn swing_crosses_the_gorge_and_earns_speed_in_both_persons() {
    let counts = [
        ("z", -290.0, -215.0),
        ("grapples", 8.0, MANY),
        ("top_speed", 18.0, 40.0),
        ("respawns", 0.0, 0.0),
        ("cuts", 0.0, 0.0),
    ];
    play("swing", 1000, "swing,first_person", &counts);
}

#[test]
fn drive_has_traffic_that_stops_crashes_sleeps_and_is_recycled() {
    let counts = [
        ("stops", 1.0, MANY),
        ("wrecks", 1.0, MANY),
        ("slept", 5.0, MANY),
        ("recycled", 5.0, MANY),
        ("x", -90.0, -70.0),
        ("cuts", 0.0, 0.0),
    ];
    play("drive", 2000, "chase,bumper", &counts);
}

#[test]
fn dialogue_goes_through_all_four_situations_and_the_fight_has_no_cut() {
    let all = "establishing,track,point_of_view,over_shoulder,close_shot,gun_fight,close_fight";
    let [talk, fight] =
        [2250, 3000].map(|frames| play("dialogue", frames, "", &[("cuts", 8.0, 12.0)]));
    assert_eq!(
        (talk.text("camera"), fight.text("camera"), talk.text("cuts")),
        ("close_shot", "close_fight", fight.text("cuts"))
    );
    assert_eq!(
        play("dialogue", 3900, all, &[("broken", 1.0, 1.0)]).text("camera"),
        "point_of_view"
    );
}

#[test]
fn strategy_sends_the_squad_up_the_hill() {
    play(
        "strategy",
        800,
        "strategy,isometric,top_down,group",
        &[
            ("orders", 2.0, 2.0),
            ("arrivals", 14.0, 18.0),
            ("y", 1.0, 3.0),
        ],
    );
}

#[test]
fn gallery_shows_all_36_types() {
    let end = play("gallery", 8700, "", &[]);
    let registry = camera_kit::stock_registry();
    assert!(
        end.text("seen")
            .split(',')
            .eq(registry.iter().map(|known| known.name()))
            && registry.iter().count() == 36
    );
}

#[test]
fn studio_reaches_every_kind_of_markup() {
    play(
        "studio",
        2800,
        "follow,cover,aim,melee,edge,Corner,Watcher,Swing,Dolly,Crane,Tracker,orbit,death",
        &[("punches", 1.0, 1.0)],
    );
}
