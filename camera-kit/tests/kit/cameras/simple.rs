//! `spring_arm`, `no_clip`, `stick` and `fly`.

use camera_kit::glam::Vec3;

use crate::support::*;

#[test]
fn spring_arm_snaps_in_and_eases_out() {
    let mut play = Play::on_floor("spring_arm");
    play.settle();

    let wall = play.stage.wall([-9.0, 0.0, 1.0], [9.0, 9.0, 9.0]);
    let short_z = 0.8;
    play.step(1.0 / HZ);
    assert_near(play.cameras.gameplay_view().pose.position.z, short_z, 1e-3);
    assert!(play.eye().z < 1.0);
    assert!(play.cameras.layers().all(|layer| layer.obstacle.is_some()));

    // After one time constant, 0.4 s, 1/e of the way back out is left.
    play.stage.shift(wall, Vec3::Z * 50.0);
    play.run(0.4);
    let full_z = 4.0 * 15f32.to_radians().cos();
    let left = (full_z - short_z) / std::f32::consts::E;
    assert_near(play.eye().z, full_z - left, 0.01);
}

#[test]
fn no_clip_is_follow_with_no_walls() {
    let mut follow = Play::new("follow");
    let mut no_clip = Play::new("no_clip");
    no_clip.stage.wall([-9.0, 0.0, 1.0], [9.0, 9.0, 2.0]);

    for play in [&mut follow, &mut no_clip] {
        play.velocity = Vec3::X * 2.0;
        play.player.grounded = Some(true);
        play.run(2.0);
    }
    assert_under(follow.eye().distance(no_clip.eye()), 1e-4);
}

#[test]
fn stick_is_rigid() {
    let mut play = Play::new("stick");
    let offset = play.step(0.0).pose.position;
    for feet in [[1.0, 0.0, 0.0], [1.0, 2.0, -1.0], [-1.0, 0.0, 0.5]] {
        play.player.feet = feet.into();
        play.step(1.0 / HZ);
        assert_under(play.offset().distance(offset), 1e-5);
    }
}

#[test]
fn fly_goes_where_it_looks_and_through_walls() {
    let mut play = Play::on_floor("fly");
    play.stage.wall([-9.0, 0.0, -3.0], [9.0, 9.0, -2.0]);
    let start = play.run(0.1).pose;

    play.look.fly = Vec3::NEG_Z;
    play.run(2.0);
    play.look.fly = Vec3::ZERO;
    play.run(2.0);

    let straight_ahead = start.to_world(Vec3::NEG_Z * 16.0);
    assert_under(play.eye().distance(straight_ahead), 0.01);
}
