//! What happens in each scene when its script plays it, and that its view has no fault meanwhile.

use std::ops::RangeBounds;

use crate::{demo, stdout_of};

/// What the game prints as it ends.
struct Summary(String);

/// Plays a scene, and asserts that the judge found no fault in any frame.
#[track_caller]
fn play(scene: &str, frames: u32) -> Summary {
    let arguments = format!("--scene {scene} --autoplay --judge --frames {frames}");
    let summary = Summary(stdout_of(&mut demo(&arguments)));
    summary.assert_count("judged", frames);
    summary.assert_count("faults", 0);
    summary
}

impl Summary {
    /// What never happened is left out, and so is 0.
    fn text(&self, key: &str) -> &str {
        let mut pairs = self
            .0
            .split_whitespace()
            .filter_map(|pair| pair.split_once('='));
        let found = pairs.find(|(name, _)| *name == key);
        found.map_or("0", |(_, value)| value)
    }

    /// Checks which cameras were seen, in order.
    #[track_caller]
    fn assert_seen(&self, cameras: &str) {
        assert_eq!(self.text("seen"), cameras, "{}", self.0);
    }

    #[track_caller]
    fn assert_within(&self, key: &str, range: impl RangeBounds<f32>) {
        let number: f32 = self.text(key).parse().unwrap();
        assert!(range.contains(&number), "{key}: {}", self.0);
    }

    #[track_caller]
    fn assert_count(&self, key: &str, count: u32) {
        assert_eq!(self.text(key), count.to_string(), "{key}: {}", self.0);
    }
}

#[test]
fn adventure_has_a_cut_scene_a_ledge_tight_rooms_and_a_rail_and_cuts_only_for_the_first() {
    let on_the_terrace = play("adventure", 1100);
    on_the_terrace.assert_seen("follow,aim,tower_crane,tower_view");
    on_the_terrace.assert_within("y", 2.3..=2.5);
    on_the_terrace.assert_count("hits", 2);

    let past_the_rail = play("adventure", 3000);
    past_the_rail.assert_within("cuts", 2.0..=3.0);
    let seen = past_the_rail.text("seen");
    assert!(seen.contains("tower_view,edge"), "{seen}");
    assert!(seen.contains("promenade_rail"), "{seen}");

    let end = play("adventure", 3400);
    assert!(end.text("seen").ends_with("fly,replay"));
}

#[test]
fn combat_has_cover_a_chain_of_barrels_a_lock_a_punch_and_a_death() {
    let end = play("combat", 2400);
    end.assert_seen("follow,cover,aim,lock_on,melee,death");
    end.assert_count("blasts", 4);
    end.assert_within("broken", 6.0..);
    end.assert_within("punches", 1.0..);
    end.assert_within("attacks", 9.0..);
    end.assert_count("deaths", 1);
}

#[test]
fn platformer_raises_a_bridge_crosses_the_wall_section_and_falls_in_the_pit() {
    let end = play("platformer", 1300);
    end.assert_seen("platformer,lock_on,isle_lookout_1,isle_wall_1,isle_pit_1");
    end.assert_count("switches", 1);
    end.assert_count("respawns", 1);
    end.assert_count("cuts", 1);
}

#[test]
fn castle_is_climbed_and_jumped_from_with_no_cut() {
    play("castle", 1240).assert_within("y", 17.9..=18.1);
    let end = play("castle", 1440);
    end.assert_seen("castle");
    end.assert_within("y", ..0.1);
    end.assert_count("cuts", 0);
}

#[test]
fn flight_loops_and_rolls_with_no_cut() {
    let end = play("flight", 1260);
    end.assert_seen("flight");
    end.assert_within("steps_inverted", 180.0..);
    end.assert_count("respawns", 0);
    end.assert_count("cuts", 0);
}

#[test]
fn garden_cuts_for_its_portals_and_between_its_watchers_but_not_for_water() {
    let on_the_bottom = play("garden", 400);
    on_the_bottom.assert_within("y", ..-3.0);
    on_the_bottom.assert_count("portals", 2);

    let out_again = play("garden", 1000);
    out_again.assert_within("y", -0.1..);
    out_again.assert_count("cuts", 2);

    let end = play("garden", 2160);
    end.assert_seen("follow,mix,watchers,viewer");
    end.assert_count("cuts", 4);
}

#[test]
fn swing_crosses_the_gorge_and_earns_speed_in_both_persons() {
    let end = play("swing", 1000);
    end.assert_seen("swing,first_person");
    end.assert_within("z", -290.0..=-215.0);
    end.assert_within("grapples", 8.0..);
    end.assert_within("top_speed", 18.0..=40.0);
    end.assert_count("respawns", 0);
    end.assert_count("cuts", 0);
}

#[test]
fn drive_has_traffic_that_stops_crashes_sleeps_and_is_recycled() {
    let end = play("drive", 2000);
    end.assert_seen("chase,bumper");
    end.assert_within("stops", 1.0..);
    end.assert_within("wrecks", 1.0..);
    end.assert_within("slept", 5.0..);
    end.assert_within("recycled", 5.0..);
    end.assert_within("x", -90.0..=-70.0);
    end.assert_count("cuts", 0);
}

#[test]
fn dialogue_goes_through_all_four_situations_and_the_fight_has_no_cut() {
    let talk = play("dialogue", 2250);
    assert_eq!(talk.text("camera"), "power");
    talk.assert_within("cuts", 8.0..=12.0);

    let fight = play("dialogue", 3000);
    assert_eq!(fight.text("camera"), "close_fight");
    assert_eq!(fight.text("cuts"), talk.text("cuts"));

    let end = play("dialogue", 3900);
    assert_eq!(end.text("camera"), "point_of_view");
    end.assert_seen(
        "establishing,track,point_of_view,over_shoulder,intimacy,unease,close_shot,power,\
         gun_fight,close_fight",
    );
    end.assert_count("broken", 1);
}

#[test]
fn strategy_sends_the_squad_up_the_hill() {
    let end = play("strategy", 800);
    end.assert_seen("strategy,isometric,top_down,group");
    end.assert_count("orders", 2);
    end.assert_within("arrivals", 14.0..=18.0);
    end.assert_within("y", 1.0..=3.0);
}

#[test]
fn gallery_shows_all_42_types_and_three_lists_of_parts() {
    let registry = camera_kit::stock_registry();
    let mut names: Vec<_> = registry.iter().map(|known| known.name()).collect();
    assert_eq!(names.len(), 42);
    names.extend(["security", "tram", "vertigo"]);
    play("gallery", 10800).assert_seen(&names.join(","));
}

#[test]
fn studio_reaches_every_kind_of_markup() {
    let end = play("studio", 2800);
    end.assert_seen(
        "follow,cover,aim,melee,edge,Corner,Watcher,Swing,Dolly,Crane,Tracker,photo,death",
    );
    end.assert_count("punches", 1);
}
