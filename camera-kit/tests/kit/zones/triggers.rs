//! When zones begin and end.

use camera_kit::glam::Vec3;
use camera_kit::*;

use super::{add_zone, distance, distance_of, slab, stand_at, walk, with_zone};
use crate::support::*;

#[test]
fn a_fast_subject_does_not_skip_a_thin_zone_of_any_shape_but_a_teleport_does() {
    let upright = [[-1.0, 0.0, -10.0], [1.0, 0.0, -10.0], [0.0, 3.0, -10.0]].map(Vec3::from);
    let [a, b, c] = upright;
    let thin_tetrahedron = [a, b, c, Vec3::new(0.0, 1.0, -10.01)];
    let floor_patch = [a, b, Vec3::new(0.0, 0.0, -10.2)];
    let volumes = [
        slab(0.01),
        Volume::sphere([0.0, 1.7, -10.0], 0.05).unwrap(),
        Volume::convex(thin_tetrahedron).unwrap(),
        Volume::surface(&[upright]).unwrap(),
        Volume::surface(&[floor_patch]).unwrap(),
    ];
    for volume in volumes {
        let mut play = with_zone(Zone::new(volume));
        assert_eq!(walk(&mut play, &[-5.0, -15.0, -16.0]), ".+-");

        play.cameras.warp(PLAYER);
        assert_eq!(walk(&mut play, &[-5.0, -5.0]), "..");

        play.player.feet.y = 4.0;
        assert_eq!(walk(&mut play, &[-5.0, -15.0]), "..", "it passes overhead");
    }
}

#[test]
fn standing_on_a_border_does_not_flicker() {
    // The border is at z = -8.
    let mut play = with_zone(Zone::new(slab(4.0)));
    let route = [-7.9, -8.1, -7.9, -8.1, -7.8, -7.7, -7.9];
    assert_eq!(walk(&mut play, &route), ".+...-.");
}

/// The events of a zone that the player is in for a second, leaves, and steps into once more.
fn events_of_two_visits(firing: Firing, duration: Option<f32>) -> String {
    let mut zone = Zone::new(slab(4.0)).with_firing(firing);
    zone.duration = duration;
    let route = [-9.0, -9.0, -9.0, -9.0, -5.0, -9.0, -5.0, -5.0, -5.0];
    walk(&mut with_zone(zone), &route)
}

#[test]
fn zones_fire_continuously_on_each_entry_or_once() {
    assert_eq!(events_of_two_visits(Firing::Continuous, None), "+...-+-..");
    assert_eq!(events_of_two_visits(Firing::Edge, Some(0.5)), "+.-..+.-.");
    assert_eq!(events_of_two_visits(Firing::Edge, None), "+....+...");
    assert_eq!(events_of_two_visits(Firing::Once, Some(0.5)), "+.-......");
}

#[test]
fn a_timer_goes_off_on_game_time_and_repeats() {
    for firing in [Firing::Edge, Firing::Continuous] {
        let timer = Trigger::Timer {
            after: 0.5,
            every: 1.0,
        };
        let mut zone = Zone::new(timer).with_firing(firing);
        zone.duration = Some(0.25);
        assert_eq!(walk(&mut with_zone(zone), &[0.0; 10]), ".+-..+-..+");
    }
}

/// Plays a few frames, and returns the camera that is then active.
fn next_active(play: &mut Play) -> Name {
    play.run(0.1);
    play.cameras.active()
}

#[test]
fn scripts_fire_stop_and_disable_zones_by_name_and_one_zone_can_stop_another() {
    let mut play = with_zone(Zone::new(Trigger::Script).with_request("stick"));
    let mut tripwire = Zone::new(slab(0.1)).with_firing(Firing::Edge);
    tripwire.stops = Some("zone".into());
    add_zone(&mut play, "tripwire", tripwire);

    play.cameras.fire_zone("zone").unwrap();
    assert_eq!(next_active(&mut play), "stick");
    play.cameras.stop_zone("zone").unwrap();
    assert_eq!(next_active(&mut play), "follow");

    play.cameras.fire_zone("zone").unwrap();
    assert_eq!(next_active(&mut play), "stick");
    play.cameras.enable_zone("zone", false).unwrap();
    assert_eq!(next_active(&mut play), "follow");

    play.cameras.enable_zone("zone", true).unwrap();
    play.cameras.fire_zone("zone").unwrap();
    assert_eq!(next_active(&mut play), "stick");
    play.cameras.fire_zone("tripwire").unwrap();
    assert_eq!(next_active(&mut play), "follow");

    assert_eq!(
        play.cameras.fire_zone("zoon").unwrap_err().to_string(),
        "unknown zone `zoon`; did you mean `zone`?"
    );
}

#[test]
fn zones_stay_in_the_level_when_the_origin_shifts() {
    let mut play = with_zone(Zone::new(slab(4.0)));
    play.cameras.shift_origin([0.0, 0.0, 100.0]).unwrap();
    assert_eq!(walk(&mut play, &[100.0, 95.0, 91.0]), "..+");
}

#[test]
fn a_teleport_out_of_a_zone_leaves_its_camera_and_its_overrides_at_once() {
    for seconds_inside in [0.1, 2.0] {
        let mut play = Play::new("follow");
        play.place("corner", [5.0, 5.0, 5.0], [0.0; 3]);
        let usual_offset = play.settle().pose.position;
        let zone = Zone::new(slab(99.0))
            .with_request("corner")
            .with_override(distance_of(9.0));
        add_zone(&mut play, "zone", zone);
        play.run(seconds_inside);

        play.player.feet.x = 500.0;
        play.cameras.warp(PLAYER);

        assert!(play.step(1.0 / HZ).cut);
        assert!(play.sees_player());
        assert_near(play.offset().length(), usual_offset.length(), 0.3);
    }
}

/// A small zone at `z` that, once crossed, asks for a camera and sets the distance of `follow`.
fn tripwire(z: f32, camera: &str, metres: f32) -> Zone {
    Zone::new(Volume::sphere([0.0, 1.0, z], 0.5).unwrap())
        .with_firing(Firing::Edge)
        .with_request(Request::new(camera).with_priority(Tier::Designer, 0))
        .with_override(distance_of(metres))
}

#[test]
fn the_tripwire_that_was_crossed_last_wins() {
    let mut play = Play::new("follow");
    add_zone(&mut play, "a", tripwire(-2.0, "stick", 2.0));
    add_zone(&mut play, "b", tripwire(-6.0, "aim", 7.0));

    let mut assert_at = |z: f32, camera: &str, metres: f32| {
        stand_at(&mut play, z);
        assert_eq!(play.cameras.active(), camera, "at z = {z}");
        assert_eq!(distance(&play), metres, "at z = {z}");
    };
    assert_at(0.0, "follow", 4.0);
    assert_at(-4.0, "stick", 2.0);
    assert_at(-8.0, "aim", 7.0);
    assert_at(-4.0, "aim", 7.0);
    assert_at(0.0, "stick", 2.0);
}
