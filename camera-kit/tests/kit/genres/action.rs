//! `first_person` and `swing`.

use camera_kit::glam::Vec3;
use camera_kit::*;

use super::{circle, go};
use crate::support::*;

#[test]
fn first_person_is_at_the_eyes_looks_straight_up_and_can_bob_and_widen() {
    let mut play = Play::on_floor("first_person");
    play.stick(0.0, 1.0);
    let walking = go(&mut play, [0.0, 0.0, -4.0], 2.0);
    assert!(walking.pose.forward().y > 0.99999);
    assert_under(play.offset().distance(Vec3::Y * 1.656), 1e-4);
    assert_eq!(play.cameras.move_direction([0.0, 1.0]), Vec3::NEG_Z);
    assert_eq!(play.cameras.fades().count(), 1);

    play.set("first_person", "bob", 0.05);
    play.set("first_person", "speed_fov", 10.0);
    let sprinting = go(&mut play, [0.0, 0.0, -12.0], 3.0);
    assert_near(sprinting.lens.fov_y().to_degrees(), 70.0, 0.01);
    let heights = play.views().map(|view| view.pose.position.y);
    assert_near(heights.fold(0.0, f32::max), 1.706, 0.002);
}

#[test]
fn swing_leads_pulls_back_widens_and_rolls_into_the_arc() {
    let mut play = Play::new("swing");
    let fast = go(&mut play, [30.0, 0.0, 0.0], 3.0);
    assert!(play.on_screen(play.player.core(Vec3::Y)).x < -0.1);
    assert!(play.offset().z > 7.0);
    assert_near(fast.lens.fov_y().to_degrees(), 75.0, 0.1);

    circle(&mut play, 3.0, |play| {
        let ahead = Horizon::default().angles_toward(play.velocity);
        play.cameras.set_angles(ahead).unwrap();
    });
    assert_over(play.view().pose.right().y, 0.07);
}
