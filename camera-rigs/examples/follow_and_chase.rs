//! Two of these cameras under `camera-blend`'s manager, with no other crate.

use camera_blend::{Manager, Rig};
use camera_core::glam::Vec3;
use camera_core::{EmptyWorld, Error, Frame, Registry, Subject};

fn main() -> Result<(), Error> {
    let (mut registry, mut rig) = (Registry::default(), Rig::default());
    camera_rigs::register(&mut registry)?;
    rig.add_camera("on foot", registry.get("follow")?)?
        .set("distance", 3.0)?;
    rig.add_camera("driving", registry.get("chase")?)?;

    let (mut cameras, mut player) = (Manager::new(rig), Subject::new(1, Vec3::ZERO));
    let mut distances = Vec::new();
    for (camera, speed) in [("on foot", 4.0), ("driving", 25.0)] {
        for _ in 0..120 {
            player.feet.z -= speed / 60.0;
            cameras.request(camera)?;
            cameras.update(&Frame::new(1.0 / 60.0, &[player]), &EmptyWorld);
        }
        distances.push(cameras.view().pose.position.distance(player.feet));
    }
    println!("metres from the player on foot, and driving: {distances:.1?}");
    assert!(distances[1] > distances[0]);
    Ok(())
}
