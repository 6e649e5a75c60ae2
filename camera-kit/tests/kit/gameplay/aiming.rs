//! The aim query, and keeping the player's aim through blends.

use camera_kit::glam::{Vec2, Vec3};
use camera_kit::*;

use crate::support::*;

/// A pixel at 1080p, as a fraction of the screen's half height.
const PIXEL: f32 = 1.0 / 540.0;

fn aim_at(play: &Play, screen: Vec2) -> Aim {
    play.cameras.aim(&play.stage.world(), screen)
}

/// How far a point is from the centre of a 16:9 screen, as a fraction of the screen's half height.
fn off_centre(view: &RenderCamera, point: Vec3) -> f32 {
    let on_screen = view.world_to_screen(point).unwrap();
    (on_screen * Vec2::new(16.0 / 9.0, 1.0)).length()
}

#[test]
fn the_aim_query_skips_what_is_behind_the_subject_and_knows_when_the_muzzle_is_blocked() {
    const BYSTANDER: u64 = 5;
    const ENEMY: u64 = 6;

    let mut play = Play::on_floor("aim");
    play.stage.character(PLAYER, [0.0; 3]);
    play.stage.character(BYSTANDER, [0.55, 0.0, 0.9]);
    play.stage
        .camera_blocker([-9.0, 0.0, -5.0], [9.0, 9.0, -4.0]);
    play.stage.character(ENEMY, [0.55, 0.0, -10.0]);
    play.player.muzzle = Some(Vec3::new(0.1, 1.0, -0.3));
    play.settle();

    let ahead = aim_at(&play, Vec2::ZERO);
    let hit = ahead.hit.unwrap();
    assert_eq!(hit.id, ENEMY);
    assert_eq!(hit.surface, Surface::SeeThrough);
    assert_eq!(ahead.blocked, None);
    assert_near(ahead.ray.origin.z, 0.0, 1e-5);
    assert_near(ahead.point.z, -9.65, 1e-3);

    let low = Vec2::new(0.3, -0.6);
    let at_floor = aim_at(&play, low);
    assert_near(at_floor.point.y, 0.0, 1e-3);
    assert_under(play.on_screen(at_floor.point).distance(low), 1e-4);
    assert_eq!(at_floor.blocked, None);

    let at_sky = aim_at(&play, Vec2::new(0.0, 0.5));
    assert_eq!(at_sky.hit, None);

    // The eye sees over this wall, but the muzzle is below its top.
    play.stage.wall([-9.0, 0.0, -1.2], [9.0, 1.2, -1.0]);
    let over_cover = aim_at(&play, Vec2::ZERO);
    assert_eq!(over_cover.hit, ahead.hit);
    assert_near(over_cover.blocked.unwrap().distance, 0.7, 0.01);
}

/// Blends to and fro between two cameras, facing a wall at `wall_z` with this pitch in degrees.
fn assert_centre_is_held(from: &str, to: &str, wall_z: f32, pitch: f32) {
    let mut play = Play::on_floor(from);
    play.stage
        .wall([-90.0, 0.0, wall_z - 1.0], [90.0, 90.0, wall_z]);
    play.cameras
        .set_angles(Angles::from_degrees(20.0, pitch))
        .unwrap();
    play.settle();
    let mark = aim_at(&play, Vec2::ZERO).point;

    // In, and out before it has arrived. Then in again, and out from rest.
    for seconds in [0.1, 1.0] {
        play.ask(to);
        play.run(seconds);
        play.ask(from);
        play.run(seconds);
    }

    let errors = play.views().map(|view| off_centre(&view, mark));
    let worst = errors.fold(0.0, f32::max);
    assert!(
        worst < PIXEL,
        "{from} to {to}, wall {wall_z}, pitch {pitch}: {} pixels",
        worst / PIXEL
    );
}

#[test]
fn the_point_at_the_centre_stays_there_through_blends_between_steered_cameras() {
    for from in FOLLOWING {
        for to in FOLLOWING {
            assert_centre_is_held(from, to, -2.5, -5.0);
            assert_centre_is_held(from, to, -30.0, 10.0);
            // With no reticle, a point on the ground is nobody's aim.
            if from == "aim" || to == "aim" {
                assert_centre_is_held(from, to, -30.0, -30.0);
            }
        }
    }
}

#[test]
fn it_stays_there_from_follow_through_a_peek_from_cover_to_aim_on_the_same_side() {
    let mut play = Play::on_floor("follow");
    play.stage.wall([-0.3, 0.0, -0.9], [9.0, 1.1, -0.5]);
    play.stage.wall([-90.0, 0.0, -13.0], [90.0, 90.0, -12.0]);
    play.cameras
        .set_angles(Angles::from_degrees(10.0, -4.0))
        .unwrap();
    play.settle();
    let mark = aim_at(&play, Vec2::ZERO).point;

    for camera in ["cover", "aim", "cover", "follow"] {
        play.ask(camera);
        play.run_with(1.0, |play| {
            assert_under(off_centre(&play.view(), mark), PIXEL);
        });
        if camera != "follow" {
            let player_in_view = play.view().pose.to_local(play.player.feet);
            assert!(player_in_view.x > 0.5, "{camera} is on the open side");
        }
    }
}

#[test]
fn it_also_stays_there_between_cameras_that_know_nothing_of_each_other() {
    let statue = [3.0, 2.0, -8.0];
    let mut play = Play::new("near");
    play.place("near", [1.0, 1.0, -5.0], statue);
    play.place("far", [15.0, 9.0, 0.0], statue);
    play.settle();

    play.ask(Request::new("far").with_blend(Blend::new(2.0)));
    play.run_with(2.5, |play| {
        assert_under(play.on_screen(statue).length(), PIXEL);
    });
}

#[test]
fn aiming_again_before_aim_has_faded_out_keeps_the_new_direction() {
    let mut play = Play::new("aim");
    play.settle();

    // `follow` turns quickly to a new facing while `aim` is still on the stack.
    play.ask("follow");
    play.player.facing = Vec3::X;
    play.look.recentre = true;
    play.step(1.0 / HZ);
    play.look.recentre = false;
    play.set("follow", "recentre_time", 0.02);
    play.run(0.3);
    let new_yaw = play.degrees().x;

    play.ask("aim");
    play.run(1.0);
    assert_near(play.degrees().x, new_yaw, 2.0);
}

#[test]
fn the_centre_is_held_when_aim_starts_against_a_wall() {
    let mut play = Play::on_floor("follow");
    play.stage.wall([-9.0, 0.0, 0.8], [9.0, 9.0, 1.0]);
    play.stage.wall([-9.0, 0.0, -4.0], [9.0, 9.0, -3.0]);
    play.settle();
    let mark = aim_at(&play, Vec2::ZERO).point;

    play.ask("aim");
    play.run(1.0);
    assert_under(play.on_screen(mark).length(), 2.0 * PIXEL);
}
