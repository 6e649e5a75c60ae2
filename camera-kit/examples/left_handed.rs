//! A left-handed game, with +Y up and +Z ahead. All that passes between it and the cameras is
//! mirrored in Z.

use camera_kit::glam::{Mat4, Quat, Vec3};
use camera_kit::{
    DepthRange, Error, Filter, Frame, Hit, LookInput, Manager, Overlap, Subject, Surface, Sweep,
    World,
};

/// Multiplying by this converts a point or a direction, either way.
const MIRROR: Vec3 = Vec3::new(1.0, 1.0, -1.0);
const PLAYER: u64 = 1;
const WALL: u64 = 0;

/// The game's own physics, in its own axes: solid wherever z is under `face_z`.
struct Wall {
    face_z: f32,
}

impl Wall {
    const NORMAL: Vec3 = Vec3::Z;

    /// The distance from a sphere to the wall, which is negative if they overlap.
    fn gap(&self, centre: Vec3, radius: f32) -> f32 {
        centre.z - radius - self.face_z
    }

    /// How far a sphere travels before it touches. That is infinite if it doesn't approach.
    fn sphere_cast(&self, origin: Vec3, direction: Vec3, radius: f32) -> f32 {
        let gap = self.gap(origin, radius);
        let approach = (-direction.z).max(0.0);
        if gap < 0.0 { gap } else { gap / approach }
    }
}

impl World for Wall {
    fn sweep(&self, sweep: &Sweep, filter: &Filter) -> Option<Hit> {
        let origin = sweep.origin * MIRROR;
        let direction = sweep.direction * MIRROR;
        let distance = self.sphere_cast(origin, direction, sweep.radius);
        if distance <= sweep.distance && filter.accepts(WALL, Surface::Solid) {
            let normal = Self::NORMAL * MIRROR;
            Some(Hit::new(distance, normal, WALL, Surface::Solid))
        } else {
            None
        }
    }

    fn overlap(&self, centre: Vec3, radius: f32, filter: &Filter) -> Option<Overlap> {
        let gap = self.gap(centre * MIRROR, radius);
        if gap < 0.0 && filter.accepts(WALL, Surface::Solid) {
            let push_out = Self::NORMAL * -gap;
            Some(Overlap::new(push_out * MIRROR, WALL))
        } else {
            None
        }
    }
}

/// Converts a rotation, either way.
fn mirror_rotation(rotation: Quat) -> Quat {
    Quat::from_xyzw(-rotation.x, -rotation.y, rotation.z, rotation.w)
}

fn main() -> Result<(), Error> {
    let mut cameras = Manager::new(camera_kit::default_rig());
    let wall = Wall { face_z: 8.0 };
    let feet = Vec3::new(0.0, 0.0, 10.0);
    let facing = Vec3::Z;

    let subjects = [Subject::new(PLAYER, feet * MIRROR).with_facing(facing * MIRROR)];
    let look_right = LookInput::from_stick([1.0, 0.0]);
    let frame = Frame::new(1.0 / 60.0, &subjects).with_look(look_right);
    for _ in 0..10 {
        cameras.request("follow")?;
        cameras.update(&frame, &wall);
    }
    let view = cameras.view();

    // For the game's own camera object, which looks along its +Z:
    let eye = view.pose.position * MIRROR;
    let rotation = mirror_rotation(view.pose.rotation);
    let forward = rotation * Vec3::Z;
    println!("the eye is at {eye:.2}, looking along {forward:.2}");
    assert!(
        (wall.face_z..feet.z).contains(&eye.z) && forward.x > 0.3,
        "it has turned right, short of the wall"
    );

    // Or straight to clip space:
    let projection = view.projection_matrix(DepthRange::ZeroToOne);
    let to_clip = projection * view.view_matrix() * Mat4::from_scale(MIRROR);
    let ahead_on_the_right = eye + rotation * Vec3::new(1.0, 0.0, 5.0);
    assert!(to_clip.project_point3(ahead_on_the_right).x > 0.0);
    Ok(())
}
