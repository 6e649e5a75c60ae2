//! Blends that are interrupted, that lose what they film, and that end.

use camera_kit::glam::Vec3;
use camera_kit::*;

use crate::support::*;

/// The most layers that the stack may hold, however often the camera is switched.
const MOST_LAYERS: usize = 8;
/// Seconds: the default rig's limit on lengthening a blend.
const LONGEST_BLEND: f32 = 2.5;

/// Switches among the trial's camera, `follow` and `aim` for 1.5 s, and lets the last blend end.
/// An `interval` of 0 switches in every frame.
fn keep_switching(trial: &Trial, hz: f32, interval: f32) -> Play {
    let mut play = Play::new("follow");
    play.velocity = Vec3::new(1.0, 0.0, -2.0);
    play.run_at(hz, 3.0);
    play.history.clear();
    play.run_at(hz, 0.1);

    let interval = interval.max(1.0 / hz);
    let switches = (1.5 / interval) as usize;
    let in_turn = [trial.camera, "follow", "aim", trial.camera, "follow"];
    for camera in in_turn.into_iter().cycle().take(switches) {
        play.ask(camera);
        play.run_at(hz, interval);
        trial.expect(
            "bounded stack",
            play.cameras.layers().count() <= MOST_LAYERS,
        );
        let total_weight: f32 = play.cameras.layers().map(|layer| layer.share).sum();
        trial.at_most("error in total weight", total_weight - 1.0, 1e-5);
    }

    play.run_at(hz, LONGEST_BLEND);
    trial.no_cuts(play.cuts());
    trial.expect("ends on one layer", play.cameras.layers().count() == 1);
    play
}

/// A velocity is continuous if its change from frame to frame shrinks with the frame.
#[test]
fn interrupted_reversed_and_constantly_switched_blends_stay_continuous() {
    /// Degrees a second. At 960 Hz a jolt this small needn't shrink any further.
    const NEGLIGIBLE_JOLT: f32 = JOLT / 50.0;
    for_every_type(exemptions::INTERRUPTED_BLENDS, |trial| {
        for interval in [0.0, 0.02, 0.1, 0.2] {
            let slow = keep_switching(trial, 60.0, interval);
            let fast = keep_switching(trial, 960.0, interval);
            trial.at_most("pop", slow.worst_pop(), POP);
            trial.at_most("pop at 960 Hz", fast.worst_pop(), slow.worst_pop() / 3.0);
            trial.at_most("jolt", slow.worst_jolt(), JOLT / 2.0);
            let shrunken_jolt = (slow.worst_jolt() / 2.0).max(NEGLIGIBLE_JOLT);
            trial.at_most("jolt at 960 Hz", fast.worst_jolt(), shrunken_jolt);
        }
    });
}

#[test]
fn a_subject_removed_mid_blend_is_held_and_then_eased_back_to() {
    for_every_type(exemptions::SUBJECT_REMOVED, |trial| {
        let mut play = Play::on_floor(partner_of(trial.camera, "follow", "aim"));
        play.velocity = Vec3::NEG_Z * 5.0;
        play.settle();
        play.ask(trial.camera);
        play.run(0.1);

        play.absent = true;
        let left_at = play.player.feet;
        let held = play.run(LONGEST_BLEND).pose.position;
        let missing = Fault::MissingSubject(PLAYER);
        trial.expect("reports", play.cameras.fault() == Some(missing));
        play.run(0.1);
        trial.at_most("drift while held", play.eye().distance(held), 0.01);

        play.absent = false;
        play.velocity = Vec3::ZERO;
        play.player.feet = left_at + Vec3::NEG_Z * 4.0;
        play.run(LONGEST_BLEND);
        trial.expect("sees the player", play.sees_player());
        trial.expect("no fault afterwards", play.cameras.fault().is_none());
        trial.no_cuts(play.cuts());
        trial.at_most("pop", play.worst_pop(), POP / 2.0);
    });
}

/// Stays in one place and looks at the request's target.
#[derive(Clone)]
struct WatchTarget;

impl GameCamera for WatchTarget {
    fn update(&mut self, cx: &mut Context) -> Shot {
        let target = cx.target.unwrap().feet;
        Shot::new(Pose::looking_at([0.0, 3.0, 3.0], target, Vec3::Y), cx.lens)
    }
}

#[test]
fn a_target_removed_mid_blend_is_held() {
    let mut play = Play::new("follow");
    play.add_of_type("watch", &CameraType::new("watch", "Watches.", WatchTarget));
    let target = Subject::new(2, [4.0, 0.0, -6.0]).with_role(Role::Target);
    play.others.push(target);
    play.settle();
    play.ask(Request::new("watch").with_target(target.id));
    play.run(0.2);

    play.others.clear();
    play.run(1.0);
    assert_under(play.on_screen(target.feet).length(), 1e-4);
    assert_eq!(play.cuts(), 0);
    assert_eq!(play.cameras.fault(), Some(Fault::MissingSubject(target.id)));
    assert_under(play.worst_jolt(), 30.0);
}

#[test]
fn a_camera_removed_mid_blend_fades_out_as_if_it_had_stayed() {
    for_every_type(exemptions::NONE, |trial| {
        let base = partner_of(trial.camera, "follow", "no_clip");
        let history_after = |leave: &dyn Fn(&mut Manager) -> Result<(), Error>| {
            let mut play = Play::new(base);
            play.velocity = Vec3::NEG_Z * 5.0;
            play.settle();
            play.cameras
                .request_persistent("zone", trial.camera)
                .unwrap();
            play.run(0.1);
            leave(&mut play.cameras).unwrap();
            play.run(1.0);
            trial.expect("goes back", play.cameras.active() == base);
            play.history
        };
        let abandoned = history_after(&|cameras| cameras.abandon_request("zone"));
        let removed =
            history_after(&|cameras| cameras.edit_rig(|rig| rig.remove_camera(trial.camera)));
        trial.expect("same views", abandoned == removed);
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
        let start_blend_from = |first: &str| {
            let mut play = Play::on_floor(first);
            play.place("placed", [3.1, 2.7, -4.3], [0.2, 1.0, 0.1]);
            play.set("placed", "fov_y", 41.3);
            play.set("placed", "focus_distance", 3.3);
            play.settle();
            play.ask(Request::new("placed").with_blend(Blend::new(0.49).with_curve(curve)));
            play
        };
        let mut blended = start_blend_from("follow");
        let mut alone = start_blend_from("placed");
        assert_ne!(blended.run(0.4), alone.run(0.4));
        assert_eq!(blended.run(0.1), alone.run(0.1));
    }
}
