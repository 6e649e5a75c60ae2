//! What the game gives the cameras to steer by, and what it reads back.

mod aiming;
mod steering;

use camera_kit::glam::Vec3;
use camera_kit::*;

use crate::support::*;

#[test]
fn what_the_builders_give_takes_effect() {
    let head = Vec3::new(0.0, 1.2, 0.0);
    let muzzle = Vec3::new(0.3, 1.0, -0.4);
    let mut play = Play::new("first_person");
    play.player = play
        .player
        .with_head(head)
        .with_muzzle(muzzle)
        .with_grounded(true);
    let brief = Zone::new(Trigger::Script).with_duration(0.5);
    play.cameras
        .edit_rig(|rig| rig.add_zone("brief", brief))
        .unwrap();

    play.cameras.fire_zone("brief").unwrap();
    play.run(0.2);
    assert_eq!(play.cameras.zones_in_effect().count(), 1);
    play.run(1.0);
    assert_eq!(play.cameras.zones_in_effect().count(), 0);

    assert_eq!(play.player.grounded, Some(true));
    assert_near(play.eye().y, head.y, 0.02);
    assert_eq!(play.cameras.aim(&EmptyWorld, [0.0, 0.0]).muzzle, muzzle);

    play.look = LookInput::default().with_mouse([100.0, 0.0]);
    play.step(1.0 / HZ);
    assert_near(play.degrees().x, -12.0, 0.01);

    assert_eq!(director::Cue::new("scene"), "scene".into());
}
