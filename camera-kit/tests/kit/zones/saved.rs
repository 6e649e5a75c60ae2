//! Zones across a save game.

use super::*;

fn closer(metres: f32) -> Zone {
    let mut zone = Zone::new(slab(4.0));
    zone.overrides
        .push(Override::new("follow", "distance", metres));
    zone
}

fn rig_with(zone: Zone) -> Rig {
    let mut rig = default_rig();
    rig.add_zone("zone", zone).unwrap();
    rig
}

#[test]
fn a_zone_that_fires_once_stays_spent() {
    let once = Zone::new(slab(4.0)).with_firing(Firing::Once);
    let mut play = with_zone(once.clone());
    assert_eq!(walk(&mut play, &[-10.0, 0.0]), "+.");
    play.save_and_load(rig_with(once));
    assert_eq!(walk(&mut play, &[0.0, -10.0]), "..");
    assert!(play.cameras.zones_in_effect().eq([Name::new("zone")]));
}

#[test]
fn it_stays_spent_through_saves_that_are_made_while_it_is_not_loaded() {
    let once = Zone::new(slab(4.0)).with_firing(Firing::Once);
    let mut play = with_zone(once.clone());
    walk(&mut play, &[-10.0, 0.0]);
    for _ in 0..2 {
        play.save_and_load(default_rig());
        walk(&mut play, &[0.0]);
    }
    add_zone(&mut play, "zone", once);
    assert_eq!(walk(&mut play, &[0.0, -10.0]), "..");
}

#[test]
fn a_zone_that_was_in_effect_does_what_it_does_now_and_ends_as_usual() {
    let mut play = with_zone(closer(2.0));
    stand_at(&mut play, -10.0);
    assert!(play.save_and_load(rig_with(closer(3.0))).is_empty());
    assert_eq!(walk(&mut play, &[-10.0]), ".");
    assert_eq!(distance(&play), 3.0);
    assert_eq!(walk(&mut play, &[-5.0, -5.0, -5.0]), "-..");
    assert_eq!(distance(&play), 4.0);
}

#[test]
fn a_zone_that_has_gone_leaves_no_request_or_override_and_resumes_when_it_is_loaded() {
    let mut zone = closer(2.0);
    zone.request = Some("top_down".into());
    let mut play = with_zone(zone.clone());
    stand_at(&mut play, -10.0);
    play.save_and_load(default_rig());
    walk(&mut play, &[-10.0]);
    assert_eq!(play.cameras.active(), "follow");
    assert_eq!(distance(&play), 4.0);

    add_zone(&mut play, "zone", zone);
    assert_eq!(walk(&mut play, &[-10.0; 3]), "...");
    assert_eq!(play.cameras.active(), "top_down");
    assert_eq!(distance(&play), 2.0);
}

#[test]
fn a_player_who_is_loaded_outside_the_zone_has_left_it() {
    let mut play = with_zone(closer(2.0));
    stand_at(&mut play, -10.0);
    play.save_and_load(rig_with(closer(2.0)));
    assert_eq!(walk(&mut play, &[0.0]), "-");
    assert_eq!(distance(&play), 4.0);
}

#[test]
fn of_two_zones_the_one_that_was_entered_later_still_wins() {
    let mut play = Play::new("follow");
    for (name, depth, camera) in [("large", 30.0, "top_down"), ("small", 4.0, "aim")] {
        let mut zone = Zone::new(slab(depth));
        zone.request = Some(Request::new(camera).with_tier(Tier::Designer));
        add_zone(&mut play, name, zone);
    }
    play.cameras.enable_zone("large", false).unwrap();
    stand_at(&mut play, -10.0);
    play.cameras.enable_zone("large", true).unwrap();
    stand_at(&mut play, -10.0);
    assert_eq!(play.cameras.active(), "top_down");

    play.save_and_load(play.cameras.rig().clone());
    stand_at(&mut play, -10.0);
    assert_eq!(play.cameras.active(), "top_down");
}
