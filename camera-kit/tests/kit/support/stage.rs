//! A level of boxes, and checks on it that use rapier's rays and none of our sweeps.

use camera_kit::RenderCamera;
use camera_kit::glam::Vec3;
use camera_kit::rapier_0_36::RapierWorld;
use fastrand::Rng;
use rapier3d::prelude::*;

const SEE_THROUGH: Group = Group::GROUP_2;
const CAMERA_BLOCKERS: Group = Group::GROUP_3;

#[derive(Default)]
pub struct Stage {
    physics: PhysicsWorld,
}

impl Stage {
    pub fn world(&self) -> RapierWorld<'_> {
        RapierWorld::new(self.queries())
            .with_see_through(SEE_THROUGH)
            .with_camera_blockers(CAMERA_BLOCKERS)
    }

    pub fn add(&mut self, collider: ColliderBuilder) -> ColliderHandle {
        let handle = self.physics.colliders.insert(collider);
        self.physics.step();
        handle
    }

    /// A solid box between two corners.
    pub fn wall(&mut self, a: impl Into<Vec3>, b: impl Into<Vec3>) -> ColliderHandle {
        self.add(cuboid(a.into(), b.into()))
    }

    pub fn floor(&mut self) {
        self.wall([-200.0, -1.0, -200.0], [200.0, 0.0, 200.0]);
    }

    pub fn camera_blocker(&mut self, a: [f32; 3], b: [f32; 3]) {
        self.add(
            cuboid(a.into(), b.into())
                .collision_groups(InteractionGroups::all().with_memberships(CAMERA_BLOCKERS)),
        );
    }

    /// A character's see-through body.
    pub fn character(&mut self, id: u64, feet: [f32; 3]) -> ColliderHandle {
        let body = ColliderBuilder::capsule_y(0.65, 0.35)
            .translation(Vec3::from(feet) + Vec3::Y)
            .user_data(id.into());
        self.add(body.collision_groups(InteractionGroups::all().with_memberships(SEE_THROUGH)))
    }

    pub fn shift(&mut self, collider: ColliderHandle, by: Vec3) {
        let collider = &mut self.physics.colliders[collider];
        collider.set_translation(collider.translation() + by);
        self.physics.step();
    }

    pub fn shift_all(&mut self, by: Vec3) {
        for handle in self
            .physics
            .colliders
            .iter()
            .map(|(handle, _)| handle)
            .collect::<Vec<_>>()
        {
            self.shift(handle, by);
        }
    }

    /// Whether anything that stops cameras is on the segment.
    pub fn blocked(&self, from: Vec3, to: Vec3) -> bool {
        let ray = Ray::new(from, (to - from).normalize_or(Vec3::X));
        self.physics
            .cast_ray(&ray, from.distance(to), true, Self::stops_cameras())
            .is_some()
    }

    /// Whether anything enters the pyramid between the eye and the near plane.
    pub fn clips(&self, view: &RenderCamera) -> bool {
        let [a, b, c, d, ..] = view.frustum().corners();
        let points = [view.pose.position, a, b, c, d];
        points
            .iter()
            .enumerate()
            .any(|(i, from)| points[..i].iter().any(|to| self.blocked(*from, *to)))
    }

    /// The colliders, for those who ask rapier directly.
    pub fn queries(&self) -> QueryPipeline<'_> {
        self.physics.query_pipeline()
    }

    /// Walls and a ceiling around the origin, and thin walls, beams, poles and boulders, none within `clear` metres of it.
    pub fn clutter(&mut self, random: &mut Rng, half: f32, height: f32, things: usize, clear: f32) {
        self.wall([-half, height, -half], [half, height + 0.1, half]);
        for side in [-half, half] {
            self.wall([side, 0.0, -half], [side + 0.05, height, half]);
            self.wall([-half, 0.0, side], [half, height, side + 0.05]);
        }
        for _ in 0..things {
            let place = Vec3::new(
                between(random, -half, half),
                between(random, 0.0, 3.0),
                between(random, -half, half),
            );
            let size = between(random, 0.3, 2.0);
            let shape = match random.u8(..5) {
                0 => ColliderBuilder::cylinder(4.0, size / 8.0),
                1 => ColliderBuilder::ball(size / 2.0),
                2 => ColliderBuilder::cuboid(size, 0.1, 0.1),
                3 => ColliderBuilder::triangle(
                    Vec3::X * size,
                    Vec3::NEG_X * size,
                    Vec3::new(0.0, size, size),
                ),
                _ => ColliderBuilder::cuboid(size, 4.0, 0.02),
            };
            if place.with_y(0.0).length() > clear {
                self.add(
                    shape
                        .translation(place)
                        .rotation(Vec3::Y * between(random, 0.0, 3.0)),
                );
            }
        }
    }

    /// Whether a 1.8 m character could stand at `feet`.
    pub fn has_room(&self, feet: Vec3) -> bool {
        let body = Capsule::new_y(0.5, 0.35);
        self.physics
            .intersect_shape(
                Pose::from_translation(feet + Vec3::Y * 0.95),
                &body,
                Self::stops_cameras(),
            )
            .next()
            .is_none()
    }

    fn stops_cameras() -> QueryFilter<'static> {
        InteractionGroups::all().with_filter(!SEE_THROUGH).into()
    }
}

pub fn between(random: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * random.f32()
}

fn cuboid(a: Vec3, b: Vec3) -> ColliderBuilder {
    let half = (b - a).abs() / 2.0;
    ColliderBuilder::cuboid(half.x, half.y, half.z).translation(a.midpoint(b))
}
