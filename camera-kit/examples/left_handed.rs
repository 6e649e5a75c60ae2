//! A left-handed game, with +Y up and +Z ahead. All that passes between it and the cameras is mirrored in Z.

use camera_kit::glam::{Mat4, Quat, Vec3};
use camera_kit::{
    DepthRange, Error, Filter, Frame, Hit, LookInput, Manager, Overlap, Subject, Surface, Sweep,
    World,
};

/// Takes a point or a direction either way.
const MIRROR: Vec3 = Vec3::new(1.0, 1.0, -1.0);

/// The game's own physics, in its own axes: solid wherever z is under this.
struct Wall(f32);

impl Wall {
    fn sphere_cast(&self, origin: Vec3, direction: Vec3, radius: f32) -> (f32, Vec3) {
        let gap = origin.z - radius - self.0;
        (
            if gap < 0.0 {
                gap
            } else {
                gap / (-direction.z).max(0.0)
            },
            Vec3::Z,
        )
    }
}

impl World for Wall {
    fn sweep(&self, sweep: &Sweep, filter: &Filter) -> Option<Hit> {
        let (distance, normal) = self.sphere_cast(
            sweep.origin * MIRROR,
            sweep.direction * MIRROR,
            sweep.radius,
        );
        let hits = distance <= sweep.distance && filter.accepts(0, Surface::Solid);
        hits.then(|| Hit::new(distance, normal * MIRROR, 0, Surface::Solid))
    }

    fn overlap(&self, centre: Vec3, radius: f32, filter: &Filter) -> Option<Overlap> {
        let (gap, normal) = self.sphere_cast(centre * MIRROR, Vec3::ZERO, radius);
        (gap < 0.0 && filter.accepts(0, Surface::Solid))
            .then(|| Overlap::new(normal * -gap * MIRROR, 0))
    }
}

fn main() -> Result<(), Error> {
    let (mut cameras, feet, facing) = (
        Manager::new(camera_kit::default_rig()),
        Vec3::new(0.0, 0.0, 10.0),
        Vec3::Z,
    );
    let subjects = [Subject::new(1, feet * MIRROR).with_facing(facing * MIRROR)];
    for _ in 0..10 {
        cameras.request("follow")?;
        cameras.update(
            &Frame::new(1.0 / 60.0, &subjects).with_look(LookInput::from_stick([1.0, 0.0])),
            &Wall(8.0),
        );
    }

    // For the game's own camera object, which looks along its +Z:
    let (view, [x, y, z, w]) = (cameras.view(), cameras.view().pose.rotation.to_array());
    let (eye, rotation) = (view.pose.position * MIRROR, Quat::from_xyzw(-x, -y, z, w));
    println!(
        "the eye is at {eye:.2}, looking along {:.2}",
        rotation * Vec3::Z
    );
    assert!(
        (8.0..10.0).contains(&eye.z) && (rotation * Vec3::Z).x > 0.3,
        "it has turned right, short of the wall"
    );

    // Or straight to clip space:
    let to_clip = view.projection_matrix(DepthRange::ZeroToOne)
        * view.view_matrix()
        * Mat4::from_scale(MIRROR);
    assert!(
        to_clip
            .project_point3(eye + rotation * Vec3::new(1.0, 0.0, 5.0))
            .x
            > 0.0
    );
    Ok(())
}
