use camera_kit::glam::Vec3;
use camera_kit::*;

use crate::support::*;

/// Stays at a bearing from the subject and looks at it.
#[derive(Clone)]
struct Around(Vec3);

impl GameCamera for Around {
    fn update(&mut self, cx: &mut Context) -> Shot {
        let head = cx.subject.head_or_default(Vec3::Y);
        // The sway makes the shorter way round change sides throughout a blend.
        let eye = head + self.0 + Vec3::X * 0.1 * (cx.subject.feet.x * 4.0).sin();
        Shot::new(Pose::looking_at(eye, head, Vec3::Y), cx.lens).with_pivot(head)
    }
}

/// A velocity is continuous if its change from frame to frame shrinks with the frame.
#[test]
fn interrupted_reversed_and_constantly_switched_blends_stay_continuous() {
    // `fly` masks and `replay` cuts.
    for_each(&all_but(&[&["fly", "replay"]]), |other| {
        for seconds_between_switches in [0.0, 0.02, 0.1, 0.2] {
            let [slow, fast] = [60.0, 960.0].map(|hz| {
                let mut play = Play::new("follow");

                play.velocity = Vec3::new(1.0, 0.0, -2.0);
                play.run_at(hz, 3.0);
                play.history.clear();
                play.run_at(hz, 0.1);
                for switch in 0..(1.5 / f32::max(seconds_between_switches, 1.0 / hz)) as u32 {
                    play.ask([other, "follow", "aim", other, "follow"][switch as usize % 5]);
                    play.run_at(hz, seconds_between_switches.max(1.0 / hz));
                    assert!(play.cameras.layers().count() <= 8);
                    assert_near(
                        play.cameras.layers().map(|layer| layer.share).sum(),
                        1.0,
                        1e-5,
                    );
                }
                play.run_at(hz, 1.0);
                assert_eq!((play.cuts(), play.cameras.layers().count()), (0, 1));
                (play.worst_pop(), play.worst_jolt())
            });

            // Half a second is a hurry for a view that is tens of metres or a quarter turn away.
            let far = [
                &SHOTS[..],
                &["spline", "pitfall", "top_down", "isometric", "strategy"],
            ]
            .concat()
            .contains(&other);
            assert_under(slow.0, if far { 2.5 * POP } else { POP });
            assert_under(fast.0, slow.0 / 3.0);
            assert_under(slow.1, if far { 150.0 } else { 60.0 });
            assert_under(fast.1, (slow.1 / 2.0).max(JOLT / 50.0));
        }
    });
}

#[test]
fn cameras_180_degrees_apart_keep_to_one_side_of_a_moving_subject() {
    let mut rig = default_rig();
    for (name, z) in [("behind", 4.0), ("ahead", -4.0)] {
        rig.add_camera(
            name,
            &CameraType::new("around", "Keeps a bearing.", Around(Vec3::new(0.0, 0.5, z))),
        )
        .unwrap();
    }
    let mut play = Play::with_rig(rig, "behind");
    play.velocity = Vec3::X * 5.0;
    play.settle();
    play.ask(Request::new("ahead").with_blend(Blend::new(1.5)));
    let mut sides = Vec::new();
    play.run_with(1.6, |play| {
        assert_over(play.distance(), 3.9);
        assert_under(
            play.view()
                .world_to_screen(play.player.head_or_default(Vec3::Y))
                .unwrap()
                .length(),
            0.01,
        );
        sides.extend((play.offset().x.abs() > 0.5).then_some(play.offset().x > 0.0));
    });
    sides.dedup();
    assert_eq!(sides.len(), 1);
    assert_near(play.offset().z, -4.0, 1e-3);
    assert_under(play.worst_pop(), 2.0);
}

/// Two rooms, with the player in the doorway between them.
fn two_rooms() -> Play {
    let mut play = Play::on_floor("west");
    play.stage.wall([-0.1, 0.0, 1.0], [0.1, 30.0, 60.0]);
    play.stage.wall([-0.1, 0.0, -60.0], [0.1, 30.0, -1.0]);
    play.place("west", [-4.0, 2.0, 5.0], [0.0, 1.0, 0.0]);
    play.place("east", [4.0, 2.0, 5.0], [0.0, 1.0, 0.0]);
    play
}

#[test]
fn a_blend_between_rooms_goes_around_the_corner() {
    let mut play = two_rooms();
    play.settle();
    play.ask(Request::new("east").with_blend(Blend::new(1.5)));
    assert_eq!(play.run(2.0).pose.position, Vec3::new(4.0, 2.0, 5.0));
    assert_eq!(play.cuts(), 0);
    assert_under(play.worst_pop(), 5.0);
}

#[test]
fn a_bent_blend_that_ends_near_the_subject_does_not_overshoot() {
    let mut play = two_rooms();
    play.place("far", [-12.0, 2.0, 12.0], [0.0, 1.0, 0.0]);
    play.place("door", [0.8, 2.0, 1.6], [0.0, 1.0, 0.0]);
    play.ask("far");
    play.settle();
    play.ask(Request::new("door").with_blend(Blend::new(2.0)));
    play.run_with(2.5, |play| {
        assert!(play.eye().x < 1.3 && play.eye().z > -0.7, "{}", play.eye())
    });
    assert_eq!(play.cuts(), 0);
}

#[test]
fn a_blend_to_a_camera_left_two_rooms_back_follows_the_way_that_the_subject_took() {
    let mut play = two_rooms();
    play.player.feet = Vec3::new(-2.0, 0.0, 0.0);
    play.settle();
    for velocity in [Vec3::X * 5.0, Vec3::Z * 5.0] {
        play.velocity = velocity;
        play.run(1.0);
    }
    play.velocity = Vec3::ZERO;
    assert!(!play.sees_player());
    play.ask("follow");
    play.run(2.0);
    assert!(play.sees_player());
    assert_eq!(play.cuts(), 0);
    assert_under(play.worst_pop(), POP);
}

#[test]
fn a_blend_into_a_sealed_room_cuts_unless_the_request_would_rather_wait() {
    for avoid_cuts in [false, true] {
        let mut play = two_rooms();
        play.stage.wall([-0.1, 0.0, -1.0], [0.1, 30.0, 1.0]);
        play.player.feet.x = -2.0;
        play.settle();
        play.ask(if avoid_cuts {
            Request::new("east").avoiding_cuts()
        } else {
            Request::new("east")
        });
        let first = play.step(1.0 / HZ);
        play.run(3.0);
        assert_eq!(
            (first.cut, play.cuts()),
            (!avoid_cuts, usize::from(!avoid_cuts))
        );
        assert_eq!(play.eye().x < 0.0, avoid_cuts);
    }
}

#[test]
fn a_subject_removed_mid_blend_is_held_and_then_eased_back_to() {
    // `fly` masks and `replay` cuts.
    for_each(&all_but(&[&["fly", "replay"]]), |camera| {
        let mut play = Play::on_floor(if camera == "follow" { "aim" } else { "follow" });
        play.velocity = Vec3::NEG_Z * 5.0;
        play.settle();
        play.ask(camera);
        play.run(0.1);
        play.absent = true;
        let held = play.run(1.5).pose.position;
        assert_eq!(play.cameras.fault(), Some(Fault::MissingSubject(PLAYER)));
        // `orbit` and `death` drift by themselves.
        assert_under(
            play.run(0.1).pose.position.distance(held),
            if ["orbit", "death"].contains(&camera) {
                0.1
            } else {
                0.01
            },
        );

        (play.absent, play.velocity) = (false, Vec3::ZERO);
        play.player.feet.z += 4.0;
        play.run(2.0);
        assert!((ROOTED.contains(&camera) || play.sees_player()) && play.cameras.fault().is_none());
        assert_eq!(play.cuts(), 0);
        assert_under(
            play.worst_pop(),
            if FOLLOWING.contains(&camera) {
                POP / 2.0
            } else {
                POP
            },
        );
    });
}

#[test]
fn a_target_removed_mid_blend_is_held() {
    #[derive(Clone)]
    struct Watch;
    impl GameCamera for Watch {
        fn update(&mut self, cx: &mut Context) -> Shot {
            Shot::new(
                Pose::looking_at([0.0, 3.0, 3.0], cx.target.unwrap().feet, Vec3::Y),
                cx.lens,
            )
        }
    }
    let mut play = Play::new("follow");
    play.cameras
        .edit_rig(|rig| {
            rig.add_camera("watch", &CameraType::new("watch", "Watches.", Watch))
                .map(drop)
        })
        .unwrap();
    play.others
        .push(Subject::new(2, [4.0, 0.0, -6.0]).with_role(Role::Target));
    play.settle();
    play.ask(Request::new("watch").with_target(2));
    play.run(0.2);
    play.others.clear();
    assert_under(
        play.run(1.0)
            .world_to_screen([4.0, 0.0, -6.0])
            .unwrap()
            .length(),
        1e-4,
    );
    assert_eq!(
        (play.cuts(), play.cameras.fault()),
        (0, Some(Fault::MissingSubject(2)))
    );
    assert_under(play.worst_jolt(), 30.0);
}

#[test]
fn a_camera_removed_mid_blend_fades_out_as_if_it_had_stayed() {
    for_each(&all_but(&[&["follow"]]), |camera| {
        let [kept, removed] = [false, true].map(|remove| {
            let mut play = Play::new("follow");
            play.velocity = Vec3::NEG_Z * 5.0;
            play.settle();
            play.cameras.request_persistent("zone", camera).unwrap();
            play.run(0.1);
            if remove {
                play.cameras
                    .edit_rig(|rig| rig.remove_camera(camera))
                    .unwrap();
            } else {
                play.cameras.abandon_request("zone").unwrap();
            }
            play.run(1.0);
            assert_eq!(play.cameras.active(), "follow");
            play.history
        });
        assert_eq!(kept, removed);
    });
}

#[test]
fn a_blend_ends_exactly_on_the_new_camera() {
    let curves = [
        BlendCurve::Smooth,
        BlendCurve::Smoother,
        BlendCurve::Quick,
        BlendCurve::EaseIn,
        BlendCurve::EaseOut,
        BlendCurve::Linear,
    ];
    for curve in curves {
        let [blended, alone] = ["follow", "placed"].map(|first| {
            let mut play = Play::on_floor(first);
            play.place("placed", [3.1, 2.7, -4.3], [0.2, 1.0, 0.1]);
            play.set("placed", "fov_y", 41.3);
            play.set("placed", "focus_distance", 3.3);
            play.settle();
            play.ask(Request::new("placed").with_blend(Blend::new(0.49).with_curve(curve)));
            (play.run(0.4), play.run(0.1))
        });
        assert_ne!(blended.0, alone.0);
        assert_eq!(blended.1, alone.1);
    }
}

#[test]
fn equal_and_extreme_priorities_have_a_stable_order() {
    let at =
        |camera: &str, tier: Tier, number: i32| Request::new(camera).with_priority(tier, number);
    let cases = [
        (
            vec![at("stick", Tier::Game, 0), at("aim", Tier::Game, 0)],
            vec![],
            "aim",
        ),
        (
            vec![at("aim", Tier::Game, 0), at("stick", Tier::Game, 0)],
            vec![],
            "stick",
        ),
        (
            vec![at("aim", Tier::Game, 0)],
            vec![at("stick", Tier::Game, 0)],
            "stick",
        ),
        (
            vec![],
            vec![at("stick", Tier::Game, 0), at("aim", Tier::Game, 0)],
            "aim",
        ),
        (
            vec![
                at("aim", Tier::Game, i32::MAX),
                at("stick", Tier::Game, i32::MIN),
            ],
            vec![],
            "aim",
        ),
        (
            vec![
                at("aim", Tier::Designer, i32::MIN),
                at("stick", Tier::Game, i32::MAX),
            ],
            vec![],
            "aim",
        ),
        (vec![at("aim", Tier::Game, i32::MIN)], vec![], "aim"),
    ];
    for (each_frame, persistent, winner) in cases {
        let mut play = Play::new("follow");
        play.request = None;
        for (i, request) in persistent.into_iter().enumerate() {
            play.cameras
                .request_persistent(&format!("request {i}"), request)
                .unwrap();
        }
        for _ in 0..5 {
            each_frame
                .iter()
                .for_each(|request| play.cameras.request(*request).unwrap());
            play.step(1.0 / HZ);
            assert_eq!(
                (play.cameras.active(), play.cameras.layers().count()),
                (winner.into(), 1)
            );
        }
    }
}
