//! `platformer`, `side_scroll` and `pitfall`.

use camera_kit::glam::{Quat, Vec3};
use camera_kit::*;
use rapier3d::prelude::ColliderBuilder;

use super::go;
use crate::support::*;

#[test]
fn platformer_stays_still_while_the_subject_circles_before_it_and_gives_way_when_run_at() {
    let mut play = Play::on_floor("platformer");
    let resting = play.settle().pose.position.with_y(0.0);
    for velocity in [[0.7, 0.0, 1.0], [-1.4, 0.0, 0.6], [0.0, 0.0, -1.0]] {
        go(&mut play, velocity, 1.0);
        assert_under(play.eye().with_y(0.0).distance(resting), 0.15);
    }

    let toward_eye = play.offset().with_y(0.0).normalize();
    play.velocity = toward_eye * 3.0;
    play.run(1.2);
    assert_near(play.offset().with_y(0.0).length(), 3.0, 0.35);
}

#[test]
fn platformer_rises_at_a_wall_can_lock_the_stick_there_and_pressed_further_flips() {
    let mut play = Play::on_floor("platformer");
    play.stage.wall([-50.0, 0.0, 6.0], [50.0, 30.0, 7.0]);
    play.set("platformer", "lock_while_colliding", true);
    play.settle();

    // The player backs the camera against the wall.
    go(&mut play, [0.0, 0.0, 2.0], 2.1);
    let risen = go(&mut play, [0.0; 3], 2.0).pose.position;
    assert!(risen.y > 3.5, "{risen}");
    assert!(risen.z > 5.0, "{risen}");
    assert!(play.sees_player());

    play.stick(1.0, 0.0);
    play.run(0.5);
    assert_near(play.degrees().x, 0.0, 0.01);
    play.stick(0.0, 0.0);

    // The player goes on, almost to the wall.
    go(&mut play, [0.0, 0.0, 2.0], 0.65);
    go(&mut play, [0.0; 3], 3.0);
    assert!(play.offset().z < -2.0, "{}", play.offset());
    assert!(play.sees_player());
    assert_eq!(play.cuts(), 0);
    assert!(play.worst_pop() < POP);
}

#[test]
fn platformer_lifts_off_a_slope() {
    let slope = 0.6f32;
    let mut play = Play::new("platformer");
    let ground = ColliderBuilder::cuboid(50.0, 0.01, 50.0).rotation(Vec3::X * -slope);
    play.stage.add(ground);

    go(&mut play, [0.0, -3.0 * slope.tan(), -3.0], 4.0);

    assert!(!play.stage.blocked(play.eye(), play.eye() - Vec3::Y * 0.6));
    assert!(play.distance() > 4.5);
}

#[test]
fn platformer_limits_manual_pitch() {
    let mut play = Play::new("platformer");
    play.stick(0.0, 1.0);
    assert_near(play.run(2.0).pose.position.y, 0.0, 0.01);

    play.stick(0.0, -1.0);
    play.run(2.0);
    assert_near(play.degrees().y, -80.2, 0.1);
}

#[test]
fn side_scroll_stays_side_on_along_a_curved_wall() {
    let on_path = |angle: f32| Vec3::new(angle.sin(), 0.0, angle.cos()) * 20.0;
    let mut play = Play::on_floor("side_scroll");
    play.stage.add(ColliderBuilder::cylinder(20.0, 19.4));
    let wall = Spline::new((0..=20).map(|i| on_path(i as f32 * 0.15)));
    play.set("side_scroll", "wall", wall.ok());

    let mut angle = 0.2;
    play.run_with(10.0, |play| {
        angle += 0.2 / HZ;
        play.player.feet = on_path(angle);
    });

    // A circle's tangent is parallel to its radius a quarter of a turn further on.
    let tangent = on_path(angle + 1.571).normalize();
    assert!(play.view().pose.right().dot(tangent) > 0.99);
    assert!(play.distance() > 8.0);
    assert!(play.sees_player());
}

/// A lookout, a wall to run along and a pit, in that order on the way to -Z.
fn platformer_level() -> Rig {
    let area = |z: f32| {
        let centre = Pose::new([0.0, -10.0, z], Quat::IDENTITY);
        Volume::cuboid(centre, [9.0, 30.0, 6.0]).unwrap()
    };
    let wall = Spline::new([[0.0; 3], [0.0, 0.0, -30.0]]).unwrap();
    let zones = PlatformerZones::default()
        .with_lookout(area(-6.0), [6.0, 4.0, -6.0])
        .with_pit(area(-22.0))
        .with_wall(area(-14.0), wall);
    let mut rig = default_rig();
    zones.add_to(&mut rig, "w").unwrap();
    rig
}

#[test]
fn the_platformer_preset_moves_among_its_cameras_and_pitfall_stays_above_the_fall() {
    let mut play = Play::with_rig(platformer_level(), "platformer");

    play.velocity = Vec3::NEG_Z * 4.0;
    let mut types = Vec::new();
    play.run_with(4.8, |play| {
        if let Ok(camera) = play.cameras.rig().camera(play.cameras.active()) {
            types.push(camera.camera_type().name());
        }
    });
    types.dedup();
    assert_eq!(
        types,
        [
            "platformer",
            "pan",
            "platformer",
            "side_scroll",
            "platformer",
            "pitfall"
        ]
    );

    let above = go(&mut play, [0.0, -8.0, 0.0], 1.0).pose;
    assert_eq!(play.run(1.0).pose, above);
    assert!(above.forward().y < -0.9999);
    assert!(above.position.y > 6.0);
    assert!(play.sees_player());
}
