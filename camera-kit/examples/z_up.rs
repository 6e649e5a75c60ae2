//! A right-handed game with +Z up converts nothing. It only says which way is up.

use camera_kit::glam::Vec3;
use camera_kit::{EmptyWorld, Error, Frame, Manager, Subject};

const FRAMES_PER_SECOND: f32 = 60.0;
/// Metres a second.
const RUN_SPEED: f32 = 4.0;

fn main() -> Result<(), Error> {
    let mut cameras = Manager::new(camera_kit::default_rig());
    let mut player = Subject::new(1, Vec3::ZERO).with_facing(Vec3::Y);
    for _ in 0..120 {
        cameras.request("follow")?;
        let subjects = [player];
        let frame = Frame::new(1.0 / FRAMES_PER_SECOND, &subjects).with_up(Vec3::Z);
        cameras.update(&frame, &EmptyWorld);
        player.feet += cameras.move_direction([0.0, 1.0]) * RUN_SPEED / FRAMES_PER_SECOND;
    }

    let feet = player.feet;
    let offset = cameras.view().pose.position - feet;
    println!("the player is at {feet:.1}, and the eye {offset:.1} from there");
    assert!(feet.y > 7.0, "the player has run along +Y");
    assert!(offset.y < -3.0, "the eye is behind the player");
    assert!(offset.z > 2.0, "the eye is above the player");
    Ok(())
}
