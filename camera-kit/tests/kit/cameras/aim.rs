//! `aim`.

use camera_kit::glam::Vec3;
use camera_kit::*;

use crate::support::*;

#[test]
fn aim_slides_along_the_line_from_far_to_close() {
    let pivot = Vec3::Y * 0.86 * 1.8;
    let far = Vec3::new(0.55, 0.08, 1.6);
    let close = Vec3::new(0.1, 0.08, 0.1);
    for wall_z in [9.0, 1.4, 0.9, 0.5] {
        let mut play = Play::on_floor("aim");
        play.stage.wall([-9.0, 0.0, wall_z], [9.0, 9.0, 10.0]);
        let view = play.settle();

        let offset = view.pose.position - pivot;
        assert_near(offset.z, f32::min(wall_z - 0.2, far.z), 0.01);
        let fraction = (offset.z - close.z) / (far.z - close.z);
        assert_under(offset.distance(close.lerp(far, fraction)), 1e-4);
        assert_eq!(view.pose.forward(), Vec3::NEG_Z);
    }
}

#[test]
fn aim_swaps_shoulders_and_zooms_without_losing_its_mark() {
    let mut play = Play::on_floor("aim");
    play.stage.wall([-9.0, 0.0, -7.0], [9.0, 9.0, -6.0]);
    play.settle();
    let mark = play.cameras.aim(&play.stage.world(), [0.0, 0.0]).point;

    play.set("aim", "left_shoulder", true);
    let scope = Override::new("aim", "zoom", 2.0);
    play.cameras.set_override("scope", scope).unwrap();
    play.run_with(1.5, |play| {
        assert_under(play.on_screen(mark).length(), 0.002);
    });

    assert!(play.eye().x < -0.5);
    assert_near(play.view().lens.fov_y().to_degrees(), 32.2, 0.01);
}
