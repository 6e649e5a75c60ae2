//! From targeting to a camera.

use camera_kit::glam::{Vec2, Vec3};
use camera_kit::targeting::{Candidate, Situation, Targeting};
use camera_kit::*;

use crate::support::*;

const BOSS: u64 = 7;
const CHEST: Vec3 = Vec3::new(0.0, 1.5, 0.0);

/// One frame of a game that locks on.
fn play_locking(play: &mut Play, targeting: &mut Targeting, candidates: &[Candidate]) {
    let situation = Situation::new(1.0 / HZ, *play.cameras.gameplay_view(), CHEST, candidates)
        .with_look(play.look);
    targeting.update(&situation, &play.stage.world());
    play.ask(
        targeting
            .lock()
            .map_or("follow".into(), |lock| lock.request("lock_on")),
    );
    play.step(1.0 / HZ);
}

fn active_targeting() -> Targeting {
    let mut targeting = Targeting::default();
    targeting.activate();
    targeting
}

#[test]
fn lock_on_films_the_chosen_point_and_a_flick_of_the_mouse_moves_it_smoothly_to_another() {
    let limbs = [Vec3::new(0.0, 2.0, -7.0), Vec3::new(5.0, 3.0, -6.0)];
    let mut boss = Candidate::new(BOSS, [2.0, 2.0, -7.0]);
    boss.points = &limbs;
    let mut play = Play::on_floor("follow");
    let mut targeting = active_targeting();
    play.settle();
    let mut places = Vec::new();
    for (point, limb) in limbs.into_iter().enumerate() {
        for frame in 0..240 {
            play.look.mouse.x = if point == 1 && frame < 5 { 30.0 } else { 0.0 };
            play_locking(&mut play, &mut targeting, &[boss]);
        }
        assert_eq!(targeting.lock().unwrap().point, point);
        assert!(play.sees_player());
        places.push(play.on_screen(limb));
    }
    // It frames each as it did the other, though the boss is no subject at all.
    assert_near(places[1].x, places[0].x, 0.03);
    assert_eq!((play.cuts(), play.cameras.fault()), (0, None));
    assert_under(play.worst_pop(), POP);
}

#[test]
fn a_point_that_moves_is_followed_with_no_new_blend() {
    let mut play = Play::on_floor("follow");
    play.settle();
    for frame in 0..300u16 {
        let point = Vec3::new(f32::from(frame) / 20.0, 6.0, -8.0);
        play.ask(Request::new("lock_on").with_target_point(point));
        play.step(1.0 / HZ);
        if frame > 120 {
            assert_eq!(play.cameras.layers().count(), 1);
            assert!(play.view().frustum().contains(point) && play.sees_player());
        }
    }
    assert!(
        play.cameras
            .request(Request::new("lock_on").with_target_point(Vec3::NAN))
            .is_err()
    );
}

#[test]
fn a_flick_of_the_mouse_switches_once_and_drift_never_does_at_any_frame_rate() {
    let row = [-3.0, 0.0, 3.0, 6.0].map(|x: f32| Candidate::new((x + 3.0) as u64, [x, 1.5, -9.0]));
    let view = RenderCamera::new(
        Pose::looking_at([0.0, 1.5, 4.0], CHEST, Vec3::Y),
        Lens::default(),
    );
    for hz in [30.0, 240.0] {
        for (counts_a_second, seconds, expected) in
            [(200.0, 3.0, 3), (2000.0, 0.2, 6), (-2000.0, 0.2, 0)]
        {
            let mut targeting = active_targeting();
            let still = Situation::new(1.0 / hz, view, CHEST, &row);
            targeting.update(&still, &EmptyWorld);
            let moving = still.with_look(LookInput::from_mouse(Vec2::X * counts_a_second / hz));
            for _ in 0..(seconds * hz) as u32 {
                targeting.update(&moving, &EmptyWorld);
            }
            assert_eq!(
                targeting.lock().unwrap().id,
                expected,
                "{counts_a_second} at {hz} Hz"
            );
        }
    }
}

#[test]
fn the_characters_own_collider_never_blocks_sight_and_a_wall_with_the_same_id_does() {
    for (own_id, has_wall) in [(PLAYER, false), (PLAYER, true), (0, false), (0, true)] {
        let mut play = Play::new("stick");
        play.stage.body(own_id, [-0.3, 0.0, -0.3], [0.3, 1.8, 0.3]);
        if has_wall {
            play.stage.wall([-5.0, 0.0, -3.0], [5.0, 5.0, -3.1]);
        }
        play.step(1.0 / HZ);
        let mut targeting = active_targeting();
        play_locking(
            &mut play,
            &mut targeting,
            &[Candidate::new(BOSS, [0.0, 1.2, -6.0])],
        );
        assert_eq!(targeting.lock().is_none(), has_wall);
    }
}

#[test]
fn sight_passes_through_what_the_subject_ignores() {
    const HORSE: u64 = 9;
    let mut play = Play::new("stick");
    play.stage.body(HORSE, [-0.3, 0.0, -1.0], [0.3, 2.0, -0.6]);
    let enemies = [Candidate::new(BOSS, [0.0, 1.2, -6.0])];
    let situation = Situation::new(0.1, play.step(0.1), CHEST, &enemies);
    for (rider, locks) in [(play.player, false), (play.player.ignoring([HORSE]), true)] {
        let mut targeting = active_targeting();
        targeting.update(&situation.with_subject(rider), &play.stage.world());
        assert_eq!(targeting.lock().is_some(), locks);
    }
}
