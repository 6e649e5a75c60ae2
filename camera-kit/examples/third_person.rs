//! A game loop on rapier: the player runs down a corridor, looks about, and raises a weapon.

use camera_kit::glam::Vec3;
use camera_kit::rapier_0_36::RapierWorld;
use camera_kit::{Error, Frame, LookInput, Manager, Subject};
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld};

const PLAYER: u64 = 1;
/// Seconds in a frame.
const DT: f32 = 1.0 / 60.0;
/// Metres a second.
const RUN_SPEED: f32 = 4.0;

/// A floor, and two walls whose faces are 1.5 m to either side of the Z axis.
fn corridor() -> PhysicsWorld {
    let mut physics = PhysicsWorld::new();
    let floor = ColliderBuilder::cuboid(50.0, 0.5, 50.0).translation(Vec3::Y * -0.5);
    physics.colliders.insert(floor);
    for x in [-2.0, 2.0] {
        let wall = ColliderBuilder::cuboid(0.5, 5.0, 50.0).translation(Vec3::X * x);
        physics.colliders.insert(wall);
    }
    physics
}

fn main() -> Result<(), Error> {
    let mut physics = corridor();
    // The capsule's `user_data` is the subject's id, so the camera ignores it.
    let capsule = ColliderBuilder::capsule_y(0.55, 0.35).user_data(PLAYER.into());
    let body = physics.colliders.insert(capsule);
    let mut player = Subject::new(PLAYER, Vec3::ZERO);
    let mut cameras = Manager::new(camera_kit::default_rig());

    for frame_number in 0..300 {
        // The move stick is relative to the view.
        player.feet += cameras.move_direction([0.0, 1.0]) * RUN_SPEED * DT;
        player.feet.x = player.feet.x.clamp(-1.1, 1.1);
        physics.colliders[body].set_translation(player.feet + Vec3::Y * 0.9);
        physics.step();

        // Ask for every camera that applies. The highest priority wins.
        cameras.request("follow")?;
        if frame_number > 200 {
            cameras.request("aim")?;
        }
        let subjects = [player];
        let frame = Frame::new(DT, &subjects).with_look(LookInput::from_stick([0.5, 0.0]));
        let world = RapierWorld::new(physics.query_pipeline());
        let view = cameras.update(&frame, &world);

        // A renderer would take `view.view_matrix()` and `view.projection_matrix(..)` here.
        assert!(view.pose.position.x.abs() < 1.5, "the eye is in a wall");
    }
    let active = cameras.active();
    let eye = cameras.view().pose.position;
    println!("`{active}` is on top, with the eye at {eye:.2}");
    Ok(())
}
