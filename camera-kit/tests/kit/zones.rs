use camera_kit::glam::{Quat, Vec3};
use camera_kit::*;

use crate::support::*;

/// A slab across the way, `depth` metres deep and centred on z = -10.
fn slab(depth: f32) -> Volume {
    Volume::cuboid(
        Pose::new([0.0, 1.5, -10.0], Quat::IDENTITY),
        [40.0, 3.0, depth],
    )
    .unwrap()
}

fn with_zone(zone: Zone) -> Play {
    let mut play = Play::new("follow");
    play.cameras
        .edit_rig(|rig| rig.add_zone("zone", zone))
        .unwrap();
    play.step(0.0);
    play
}

/// Steps to each z, and spells out the zone's events: `+` began, `-` ended, `.` neither.
fn walk(play: &mut Play, zs: &[f32]) -> String {
    let step = |z: &f32| {
        play.player.feet.z = *z;
        play.step(0.25);
        let has = |event| play.cameras.events().contains(&event);
        if has(Event::ZoneBegan("zone".into())) {
            '+'
        } else if has(Event::ZoneEnded("zone".into())) {
            '-'
        } else {
            '.'
        }
    };
    zs.iter().map(step).collect()
}

fn distance(play: &Play) -> f32 {
    play.cameras
        .settings("follow")
        .unwrap()
        .get("distance")
        .unwrap()
        .number()
        .unwrap()
}

#[test]
fn a_fast_subject_does_not_skip_a_thin_zone_of_any_shape_but_a_teleport_does() {
    let corners = [
        [-1.0, 0.0, -10.0],
        [1.0, 0.0, -10.0],
        [0.0, 3.0, -10.0],
        [0.0, 1.0, -10.01],
    ]
    .map(Vec3::from);
    let floor_patch = [[-1.0, 0.0, -10.0], [1.0, 0.0, -10.0], [0.0, 0.0, -10.2]].map(Vec3::from);
    let shapes = [
        Ok(slab(0.01)),
        Volume::sphere([0.0, 1.7, -10.0], 0.05),
        Volume::convex(corners),
        Volume::surface(&[[corners[0], corners[1], corners[2]]]),
        Volume::surface(&[floor_patch]),
    ];
    for volume in shapes {
        let mut play = with_zone(Zone::new(volume.unwrap()));
        assert_eq!(walk(&mut play, &[-5.0, -15.0, -16.0]), ".+-");
        play.cameras.warp(PLAYER);
        assert_eq!(walk(&mut play, &[-5.0, -5.0]), "..");
        play.player.feet.y = 4.0;
        assert_eq!(walk(&mut play, &[-5.0, -15.0]), "..", "it passes overhead");
    }
}

#[test]
fn standing_on_a_border_does_not_flicker() {
    assert_eq!(
        walk(
            &mut with_zone(Zone::new(slab(4.0))),
            &[-7.9, -8.1, -7.9, -8.1, -7.8, -7.7, -7.9]
        ),
        ".+...-."
    );
}

#[test]
fn zones_fire_continuously_on_each_entry_or_once() {
    let route = [-9.0, -9.0, -9.0, -9.0, -5.0, -9.0, -5.0, -5.0, -5.0];
    for (firing, duration, expected) in [
        (Firing::Continuous, None, "+...-+-.."),
        (Firing::Edge, Some(0.5), "+.-..+.-."),
        (Firing::Edge, None, "+....+..."),
        (Firing::Once, Some(0.5), "+.-......"),
    ] {
        let mut zone = Zone::new(slab(4.0)).with_firing(firing);
        zone.duration = duration;
        assert_eq!(walk(&mut with_zone(zone), &route), expected);
    }
}

#[test]
fn a_timer_goes_off_on_game_time_and_repeats() {
    for firing in [Firing::Edge, Firing::Continuous] {
        let mut zone = Zone::new(Trigger::Timer {
            after: 0.5,
            every: 1.0,
        })
        .with_firing(firing);
        zone.duration = Some(0.25);
        assert_eq!(walk(&mut with_zone(zone), &[0.0; 10]), ".+-..+-..+");
    }
}

#[test]
fn scripts_fire_stop_and_disable_zones_by_name_and_one_zone_can_stop_another() {
    let mut play = with_zone(Zone::new(Trigger::Script).with_request("stick"));
    let mut tripwire = Zone::new(slab(0.1)).with_firing(Firing::Edge);
    tripwire.stops = Some("zone".into());
    play.cameras
        .edit_rig(|rig| rig.add_zone("tripwire", tripwire))
        .unwrap();
    type Script = fn(&mut Play) -> Result<(), Error>;
    let scripts: [(Script, &str); 6] = [
        (|play| play.cameras.fire_zone("zone"), "stick"),
        (|play| play.cameras.stop_zone("zone"), "follow"),
        (|play| play.cameras.fire_zone("zone"), "stick"),
        (|play| play.cameras.enable_zone("zone", false), "follow"),
        (
            |play| {
                play.cameras
                    .enable_zone("zone", true)
                    .and(play.cameras.fire_zone("zone"))
            },
            "stick",
        ),
        (|play| play.cameras.fire_zone("tripwire"), "follow"),
    ];
    for (script, active) in scripts {
        script(&mut play).unwrap();
        play.run(0.1);
        assert_eq!(play.cameras.active(), active);
    }
    assert_eq!(
        play.cameras.fire_zone("zoon").unwrap_err().to_string(),
        "unknown zone `zoon`; did you mean `zone`?"
    );
}

#[test]
fn nested_overrides_put_the_inner_on_top_and_are_exactly_restored() {
    let mut play =
        with_zone(Zone::new(slab(2.0)).with_override(Override::new("follow", "distance", 2.0)));
    play.cameras
        .edit_rig(|rig| {
            rig.add_zone(
                "outer",
                Zone::new(slab(10.0)).with_override(Override::new("follow", "distance", 7.0)),
            )
        })
        .unwrap();
    for (z, metres) in [(-10.0, 2.0), (-7.0, 7.0), (-10.0, 2.0), (-1.0, 4.0)] {
        walk(&mut play, &[z; 3]);
        assert_eq!(distance(&play), metres);
    }
}

#[test]
fn an_override_can_go_by_depth_or_by_a_game_value() {
    let zone = |trigger: Trigger, strength| {
        let mut zone = Zone::new(trigger).with_override(Override::new("follow", "distance", 16.0));
        zone.strength = strength;
        with_zone(zone)
    };
    let (mut by_depth, mut by_value) = (
        zone(slab(10.0).into(), Strength::Depth(4.0)),
        zone(slab(99.0).into(), Strength::Value("sprint".into())),
    );
    for (z, value, metres) in [
        (-5.0, 0.0, 4.0),
        (-7.0, 0.5, 8.0),
        (-10.0, 1.0, 16.0),
        (-13.0, 0.5, 8.0),
    ] {
        by_value.cameras.set_value("sprint", value).unwrap();
        for play in [&mut by_depth, &mut by_value] {
            walk(play, &[z; 3]);
            assert_near(distance(play), metres, 1e-3);
        }
    }
}

#[test]
fn a_zone_sets_the_preferred_angle() {
    let mut play = with_zone(
        Zone::new(slab(99.0)).with_preferred_angle("follow", Angles::from_degrees(-100.0, 5.0)),
    );
    play.settle();
    assert_under(play.degrees().distance([-100.0, 5.0].into()), 0.1);
}

#[test]
fn a_zone_confines_the_eye_smoothly_and_keeps_the_subject_centred() {
    for room in [slab(4.0), Volume::sphere([0.0, 1.0, -10.0], 3.0).unwrap()] {
        let mut zone = Zone::new(room.clone());
        zone.confinement = Some(room.clone());
        let mut play = with_zone(zone);
        play.velocity = Vec3::NEG_Z * 2.0;
        play.run(5.0);
        play.velocity = Vec3::ZERO;
        play.stick(0.5, 0.0);
        play.run_with(5.0, |play| {
            assert!(room.contains(play.eye()) && play.on_screen([0.0, 1.55, -10.0]).length() < 0.1);
        });
        play.history.drain(..2);
        assert_under(play.worst_pop(), POP / 2.0);
    }
}

#[test]
fn zones_stay_in_the_level_when_the_origin_shifts() {
    let mut play = with_zone(Zone::new(slab(4.0)));
    play.cameras.shift_origin([0.0, 0.0, 100.0]).unwrap();
    assert_eq!(walk(&mut play, &[100.0, 95.0, 91.0]), "..+");
}

#[test]
fn a_piece_is_unloaded_smoothly_and_a_failed_load_changes_nothing() {
    let mut play = Play::new("follow");
    let hall = |rig: &mut Rig| {
        rig.extend_camera("high", "follow")?.set("distance", 9.0)?;
        rig.add_zone(
            "zone",
            Zone::new(slab(99.0))
                .with_request("high")
                .with_override(Override::new("follow", "distance", 2.0)),
        )
    };
    play.cameras
        .edit_rig(|rig| rig.load_piece("hall", hall))
        .unwrap();
    let loaded = play.settle();
    assert_eq!(play.cameras.active(), "high");

    let broken = |rig: &mut Rig| rig.add_zone("zone", Zone::new(slab(1.0)).with_request("nobody"));
    assert!(
        play.cameras
            .edit_rig(|rig| rig.load_piece("hall", broken))
            .is_err()
    );
    play.cameras
        .edit_rig(|rig| rig.load_piece("hall", hall))
        .unwrap();
    assert_eq!(
        (play.step(1.0 / HZ), play.cameras.events()),
        (loaded, &[][..])
    );

    play.cameras
        .edit_rig(|rig| rig.unload_piece("hall"))
        .unwrap();
    play.run(1.0);
    assert!(
        play.cameras.active() == "follow"
            && distance(&play) == 4.0
            && play.cameras.rig().camera("high").is_err()
    );
    assert!(play.cuts() == 0 && play.worst_pop() < 6.0);
}

#[test]
fn a_teleport_out_of_a_zone_leaves_its_camera_and_its_overrides_at_once() {
    for seconds_inside in [0.1, 2.0] {
        let mut play = Play::new("follow");
        play.place("corner", [5.0, 5.0, 5.0], [0.0; 3]);
        let offset = play.settle().pose.position;
        let zone = Zone::new(slab(99.0))
            .with_request("corner")
            .with_override(Override::new("follow", "distance", 9.0));
        play.cameras
            .edit_rig(|rig| rig.add_zone("zone", zone))
            .unwrap();
        play.run(seconds_inside);
        play.player.feet.x = 500.0;
        play.cameras.warp(PLAYER);
        assert!(play.step(1.0 / HZ).cut && play.sees_player());
        assert_near(play.offset().length(), offset.length(), 0.3);
    }
}

#[test]
fn the_tripwire_that_was_crossed_last_wins() {
    let mut play = Play::new("follow");
    for (name, z, camera, metres) in [("a", -2.0, "stick", 2.0), ("b", -6.0, "aim", 7.0)] {
        let wire = Zone::new(Volume::sphere([0.0, 1.0, z], 0.5).unwrap()).with_firing(Firing::Edge);
        let wire = wire.with_request(Request::new(camera).with_priority(Tier::Designer, 0));
        play.cameras
            .edit_rig(|rig| {
                rig.add_zone(
                    name,
                    wire.with_override(Override::new("follow", "distance", metres)),
                )
            })
            .unwrap();
    }
    for (z, camera, metres) in [
        (0.0, "follow", 4.0),
        (-4.0, "stick", 2.0),
        (-8.0, "aim", 7.0),
        (-4.0, "aim", 7.0),
        (0.0, "stick", 2.0),
    ] {
        walk(&mut play, &[z; 3]);
        assert_eq!(
            (play.cameras.active(), distance(&play)),
            (camera.into(), metres)
        );
    }
}

#[test]
fn a_setting_does_not_sag_between_two_zones_that_agree() {
    let wide = |z: f32| {
        Zone::new(Volume::cuboid(Pose::new([0.0, 1.0, z], Quat::IDENTITY), [9.0; 3]).unwrap())
            .with_override(Override::new("follow", "distance", 12.0))
    };
    let mut play = Play::new("follow");
    play.cameras
        .edit_rig(|rig| {
            rig.add_zone("a", wide(0.0))
                .and(rig.add_zone("b", wide(-9.0)))
        })
        .unwrap();
    play.step(0.0);
    play.velocity = Vec3::NEG_Z * 5.0;
    play.run_with(2.0, |play| assert_near(distance(play), 12.0, 1e-4));
}

#[test]
fn confinement_leaves_placed_cameras_alone_and_blends_to_them_smoothly() {
    let mut zone = Zone::new(slab(99.0));
    zone.confinement = Volume::sphere(Vec3::Y, 3.0).ok();
    let mut play = with_zone(zone);
    play.place("outside", [0.0, 5.0, 8.0], [0.0; 3]);
    play.settle();
    play.ask("outside");
    assert_eq!(play.run(1.0).pose.position, Vec3::new(0.0, 5.0, 8.0));
    assert_under(play.worst_pop(), 4.0);
}

fn in_a_zone_of_a_piece(name: &str) -> Play {
    let mut play = Play::new("follow");
    let zone = Zone::new(Volume::sphere(Vec3::ZERO, 3.0).unwrap())
        .with_request("pan")
        .with_override(Override::new("follow", "distance", 2));
    play.cameras
        .edit_rig(|rig| rig.load_piece("harbour", |rig| rig.add_zone(name, zone)))
        .unwrap();
    play.run(1.0);
    play
}

#[test]
fn reloading_the_rig_keeps_the_level_s_zones() {
    let (name, mut new) = ("the warehouse's upper floor", default_rig());
    let mut play = in_a_zone_of_a_piece(name);
    new.settings_mut("pan")
        .unwrap()
        .set("position", [1.0, 2.0, 3.0])
        .unwrap();
    play.cameras.edit_rig(|rig| rig.reload(&new));
    play.run(1.0);
    assert_eq!(
        play.cameras
            .zones_in_effect()
            .map(|zone| play.cameras.rig().name_of(zone))
            .collect::<Vec<_>>(),
        [Some(name)]
    );
    assert_eq!(
        play.cameras.settings("pan").unwrap().get("position"),
        Ok(&Some(Vec3::new(1.0, 2.0, 3.0)).into())
    );
    play.cameras
        .edit_rig(|rig| rig.unload_piece("harbour"))
        .unwrap();
    assert_eq!(play.cameras.rig().zones().count(), 0);
}

#[test]
fn a_zone_that_is_removed_just_before_a_journal_starts_still_ends() {
    let mut play = in_a_zone_of_a_piece("quay");
    play.cameras
        .edit_rig(|rig| rig.remove_zone("quay"))
        .unwrap();
    play.cameras
        .add_angles(Angles::from_degrees(40.0, 0.0))
        .unwrap();
    play.cameras.start_journal();
    play.run(1.0);
    assert!(
        play.cameras.active() == "follow"
            && play.distance() > 3.0
            && (play.degrees().x - 40.0).abs() < 1.0
    );
}
