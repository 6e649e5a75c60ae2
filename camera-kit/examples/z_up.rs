//! A right-handed game with +Z up converts nothing. It only says which way is up.

use camera_kit::glam::Vec3;
use camera_kit::{EmptyWorld, Error, Frame, Manager, Subject};

fn main() -> Result<(), Error> {
    let mut cameras = Manager::new(camera_kit::default_rig());
    let mut player = Subject::new(1, Vec3::ZERO).with_facing(Vec3::Y);
    for _ in 0..120 {
        cameras.request("follow")?;
        cameras.update(
            &Frame::new(1.0 / 60.0, &[player]).with_up(Vec3::Z),
            &EmptyWorld,
        );
        player.feet += cameras.move_direction([0.0, 1.0]) * 4.0 / 60.0;
    }
    let offset = cameras.view().pose.position - player.feet;
    println!(
        "the player is at {:.1}, and the eye {offset:.1} from there",
        player.feet
    );
    assert!(player.feet.y > 7.0 && offset.y < -3.0 && offset.z > 2.0);
    Ok(())
}
