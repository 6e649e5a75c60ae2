use camera_kit::glam::Vec3;
use camera_kit::*;

use crate::support::*;

#[test]
fn a_bad_frame_holds_the_view_and_reports_and_the_next_good_one_recovers() {
    type Spoil = fn(&mut Play, &mut f32, f32);
    let spoilers: [(Spoil, Fault); 11] = [
        (
            |play, _, bad| play.player.feet.x = bad,
            Fault::BadSubject(PLAYER),
        ),
        (
            |play, _, bad| play.player.facing.y = bad,
            Fault::BadSubject(PLAYER),
        ),
        (
            |play, _, bad| play.player.height = bad,
            Fault::BadSubject(PLAYER),
        ),
        (
            |play, _, bad| play.player.velocity = Some(Vec3::splat(bad)),
            Fault::BadSubject(PLAYER),
        ),
        (
            |play, _, _| play.player.feet.z = 1e30,
            Fault::BadSubject(PLAYER),
        ),
        (|_, dt, bad| *dt = bad, Fault::BadTime),
        (|_, dt, _| *dt = -0.01, Fault::BadTime),
        (|play, _, bad| play.look.stick.x = bad, Fault::BadInput),
        (|play, _, bad| play.look.mouse.y = bad, Fault::BadInput),
        (|play, _, bad| play.up.x = bad, Fault::BadFrame),
        (|play, _, bad| play.aspect = bad, Fault::BadFrame),
    ];
    for_each(&EVERY, |camera| {
        let mut play = Play::on_floor(camera);
        play.velocity = Vec3::NEG_Z * 3.0;
        play.settle();
        let steady = play.offset();
        for ((spoil, fault), bad) in spoilers.iter().flat_map(|spoiler| {
            [f32::NAN, f32::INFINITY, f32::NEG_INFINITY].map(|bad| (spoiler, bad))
        }) {
            let (good, before, mut dt) = (
                (play.player, play.look, play.up, play.aspect),
                play.view(),
                0.0,
            );
            spoil(&mut play, &mut dt, bad);
            assert_eq!(
                (play.frame(dt, dt), play.cameras.fault()),
                (before, Some(*fault))
            );
            (play.player, play.look, play.up, play.aspect) = good;
            assert!(!play.step(1.0 / HZ).cut && play.cameras.fault().is_none());
            assert!(!FOLLOWING.contains(&camera) || play.offset().distance(steady) < 0.005);
        }
    });
}

#[test]
fn a_bad_bystander_is_reported_and_does_not_stop_the_camera() {
    let mut play = Play::new("follow");
    play.set("follow", "threat_pull_back", 3.0);
    play.others
        .push(Subject::new(2, Vec3::NAN).with_role(Role::Target));
    play.velocity = Vec3::X;
    play.settle();
    assert!(play.sees_player());
    assert_eq!(play.cameras.fault(), Some(Fault::BadSubject(2)));
}

#[test]
fn bad_arguments_are_refused() {
    let mut cameras = Manager::new(default_rig());
    let results = [
        cameras.request(Request::new("follow").with_blend(Blend::new(f32::NAN))),
        cameras
            .request(Request::new("follow").with_anchor(Pose::new(Vec3::NAN, Default::default()))),
        cameras.request_persistent("zone", Request::new("follow").with_blend(Blend::new(-1.0))),
        cameras.shake("shake", f32::NAN),
        cameras.set_angles(Angles::new(f32::INFINITY, 0.0)),
        cameras.add_angles(Angles::new(0.0, f32::NAN)),
        cameras.shift_origin(Vec3::NAN),
        cameras.set_override("zoom", Override::new("aim", "zoom", f32::NAN)),
        cameras.set_override(
            "zoom",
            Override::new("aim", "zoom", 2.0).with_ease(f32::NAN, 0.0),
        ),
    ];
    assert!(
        results
            .iter()
            .all(|result| matches!(result, Err(Error::Invalid { .. }))),
        "{results:?}"
    );
    assert_eq!(cameras.move_direction([f32::NAN, 1.0]), Vec3::ZERO);
    assert!(cameras.aim(&EmptyWorld, [f32::NAN, 0.0]).point.is_finite());
}

#[test]
fn a_world_that_answers_nonsense_gives_no_nan() {
    struct Nonsense;
    impl World for Nonsense {
        fn sweep(&self, _: &Sweep, _: &Filter) -> Option<Hit> {
            Some(Hit::new(f32::NAN, Vec3::NAN, 9, Surface::Solid))
        }
        fn overlap(&self, _: Vec3, _: f32, _: &Filter) -> Option<Overlap> {
            Some(Overlap::new(Vec3::NAN, 9))
        }
    }
    let mut cameras = Manager::new(default_rig());
    for frame in 0..60 {
        cameras.request(GUARDED[frame / 20]).unwrap();
        let view = cameras.update(
            &Frame::new(0.02, &[Subject::new(PLAYER, Vec3::X * frame as f32 * 0.1)]),
            &Nonsense,
        );
        assert!(view.pose.is_valid() && cameras.guarded().unwrap().no_room);
    }
}

#[test]
fn a_camera_that_proposes_nan_is_held_and_restarted() {
    #[derive(Clone, Default)]
    struct Fragile(f32);
    impl GameCamera for Fragile {
        fn update(&mut self, cx: &mut Context) -> Shot {
            self.0 += 0.0 / cx.subject.feet.x;
            Shot::new(
                Pose::new(cx.subject.feet + self.0, Default::default()),
                cx.lens,
            )
        }
    }
    let mut rig = Rig::default();
    rig.add_camera(
        "fragile",
        &CameraType::new("fragile", "Divides by x.", Fragile::default()),
    )
    .unwrap();
    let mut play = Play::with_rig(rig, "fragile");
    for (x, eye, fault) in [
        (1.0, 1.0, None),
        (0.0, 1.0, Some(Fault::BadShot("fragile".into()))),
        (2.0, 2.0, None),
    ] {
        play.player.feet.x = x;
        assert_eq!(
            (play.step(0.1).pose.position.x, play.cameras.fault()),
            (eye, fault)
        );
    }
}

#[test]
fn a_target_that_stays_nan_does_not_stop_the_camera() {
    let mut play = Play::new("follow");
    play.others
        .push(Subject::new(2, Vec3::X).with_role(Role::Target));
    play.ask(Request::new("follow").with_target(2));
    play.run(1.0);
    (play.others[0].feet, play.velocity) = (Vec3::NAN, Vec3::X * 5.0);
    play.settle();
    assert!(play.sees_player() && play.distance() < 5.0);
}
