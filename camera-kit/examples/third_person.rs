//! A game loop on rapier: the player runs down a corridor, looks about, and raises a weapon.

use camera_kit::glam::Vec3;
use camera_kit::rapier_0_36::RapierWorld;
use camera_kit::{Error, Frame, LookInput, Manager, Subject};
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld};

const PLAYER: u64 = 1;
const DT: f32 = 1.0 / 60.0;

fn main() -> Result<(), Error> {
    let mut physics = PhysicsWorld::new();
    physics
        .colliders
        .insert(ColliderBuilder::cuboid(50.0, 0.5, 50.0).translation(Vec3::Y * -0.5));
    for x in [-2.0, 2.0] {
        physics
            .colliders
            .insert(ColliderBuilder::cuboid(0.5, 5.0, 50.0).translation(Vec3::X * x));
    }
    // Its `user_data` is the subject's id, so the camera ignores it.
    let body = physics
        .colliders
        .insert(ColliderBuilder::capsule_y(0.55, 0.35).user_data(PLAYER.into()));
    let (mut cameras, mut player) = (
        Manager::new(camera_kit::default_rig()),
        Subject::new(PLAYER, Vec3::ZERO),
    );

    for frame in 0..300 {
        // The move stick is relative to the view.
        player.feet += cameras.move_direction([0.0, 1.0]) * 4.0 * DT;
        player.feet.x = player.feet.x.clamp(-1.1, 1.1);
        physics.colliders[body].set_translation(player.feet + Vec3::Y * 0.9);
        physics.step();

        // Ask for every camera that applies. The highest priority wins.
        cameras.request("follow")?;
        if frame > 200 {
            cameras.request("aim")?;
        }
        let (subjects, world) = ([player], RapierWorld::new(physics.query_pipeline()));
        let view = cameras.update(
            &Frame::new(DT, &subjects).with_look(LookInput::from_stick([0.5, 0.0])),
            &world,
        );

        // A renderer would take `view.view_matrix()` and `view.projection_matrix(..)` here.
        assert!(view.pose.position.x.abs() < 1.5, "the eye is in a wall");
    }
    println!(
        "`{}` is on top, with the eye at {:.2}",
        cameras.active(),
        cameras.view().pose.position
    );
    Ok(())
}
