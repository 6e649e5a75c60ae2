//! A level of simple shapes, and checks on it that use rapier's rays and none of our sweeps.
//!
//! The director's benchmark includes this file, so it uses nothing else of the harness.

use camera_kit::RenderCamera;
use camera_kit::glam::{Quat, Vec3};
use camera_kit::rapier_0_36::RapierWorld;
use fastrand::Rng;
use rapier3d::prelude::*;

const SEE_THROUGH: Group = Group::GROUP_2;
const CAMERA_BLOCKERS: Group = Group::GROUP_3;
const PLAYERS_OWN: Group = Group::GROUP_4;

#[derive(Default)]
pub struct Stage {
    physics: PhysicsWorld,
    /// The colliders that have moved since the last frame, each listed once.
    motions: Vec<Motion>,
}

struct Motion {
    collider: ColliderHandle,
    displacement: Vec3,
}

impl Stage {
    pub fn world(&self) -> RapierWorld<'_> {
        RapierWorld::new(self.queries())
            .with_see_through(SEE_THROUGH)
            .with_camera_blockers(CAMERA_BLOCKERS)
    }

    /// The colliders, for those who ask rapier directly.
    pub fn queries(&self) -> QueryPipeline<'_> {
        self.physics.query_pipeline()
    }

    pub fn add(&mut self, collider: ColliderBuilder) -> ColliderHandle {
        let handle = self.physics.colliders.insert(collider);
        // Queries see a change only after a step.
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

    /// A box between two corners that stops cameras and not the aim query.
    pub fn camera_blocker(&mut self, a: [f32; 3], b: [f32; 3]) {
        let groups = InteractionGroups::all().with_memberships(CAMERA_BLOCKERS);
        self.add(cuboid(a.into(), b.into()).collision_groups(groups));
    }

    /// A character's see-through body.
    pub fn character(&mut self, id: u64, feet: [f32; 3]) -> ColliderHandle {
        let groups = InteractionGroups::all().with_memberships(SEE_THROUGH);
        let body = ColliderBuilder::capsule_y(0.65, 0.35)
            .translation(Vec3::from(feet) + Vec3::Y)
            .user_data(id.into())
            .collision_groups(groups);
        self.add(body)
    }

    /// A solid box that belongs to the player, as its rider does. The checks pass through it.
    pub fn body(&mut self, id: u64, a: [f32; 3], b: [f32; 3]) {
        let groups = InteractionGroups::all().with_memberships(PLAYERS_OWN);
        let body = cuboid(a.into(), b.into()).user_data(id.into());
        self.add(body.collision_groups(groups));
    }

    /// Builds walls `half_width` metres from the origin and a ceiling, and scatters up to `things`
    /// obstacles among them, leaving out any within `clear_radius` metres of the origin.
    pub fn clutter(
        &mut self,
        random: &mut Rng,
        half_width: f32,
        height: f32,
        things: usize,
        clear_radius: f32,
    ) {
        self.room(half_width, height);
        for _ in 0..things {
            let x = between(random, -half_width, half_width);
            let y = between(random, 0.0, 3.0);
            let z = between(random, -half_width, half_width);
            let position = Vec3::new(x, y, z);
            let obstacle = random_obstacle(random);
            if position.with_y(0.0).length() > clear_radius {
                let yaw = between(random, 0.0, 3.0);
                self.add(obstacle.translation(position).rotation(Vec3::Y * yaw));
            }
        }
    }

    fn room(&mut self, half: f32, height: f32) {
        self.wall([-half, height, -half], [half, height + 0.1, half]);
        for side in [-half, half] {
            self.wall([side, 0.0, -half], [side + 0.05, height, half]);
            self.wall([-half, 0.0, side], [half, height, side + 0.05]);
        }
    }

    /// Moves a collider, which [`crossed`](Self::crossed) takes to travel in a straight line.
    pub fn shift(&mut self, collider: ColliderHandle, by: Vec3) {
        self.translate(collider, by);
        let mut motions = self.motions.iter_mut();
        match motions.find(|motion| motion.collider == collider) {
            Some(motion) => motion.displacement += by,
            None => self.motions.push(Motion {
                collider,
                displacement: by,
            }),
        }
    }

    /// Has [`crossed`](Self::crossed) take whatever has moved further than this to have jumped there.
    pub fn treat_as_jumps(&mut self, metres: f32) {
        self.motions
            .retain(|motion| motion.displacement.length() <= metres);
    }

    /// Moves every collider, as the parts of one vehicle.
    pub fn move_as_one(&mut self, by: Vec3) {
        for collider in self.handles() {
            self.shift(collider, by);
        }
    }

    /// Turns every collider about the origin. [`crossed`](Self::crossed) takes them to be at rest
    /// where they end up, so keep the step small.
    pub fn turn_as_one(&mut self, rotation: Quat) {
        for handle in self.handles() {
            let collider = &mut self.physics.colliders[handle];
            collider.set_position(Pose::from_rotation(rotation) * *collider.position());
        }
        self.physics.step();
    }

    /// Follows a shift of the origin. Only the coordinates change, so nothing travels.
    pub fn shift_all(&mut self, offset: Vec3) {
        for collider in self.handles() {
            self.translate(collider, offset);
        }
    }

    /// Forgets the colliders' motion, once a frame has been checked against it.
    pub fn end_frame(&mut self) {
        self.motions.clear();
    }

    fn handles(&self) -> Vec<ColliderHandle> {
        let colliders = self.physics.colliders.iter();
        colliders.map(|(handle, _)| handle).collect()
    }

    fn translate(&mut self, collider: ColliderHandle, by: Vec3) {
        let collider = &mut self.physics.colliders[collider];
        collider.set_translation(collider.translation() + by);
        self.physics.step();
    }

    /// Whether anything that stops cameras is on the segment.
    pub fn blocked(&self, from: Vec3, to: Vec3) -> bool {
        self.ray_hits(from, to, stops_cameras())
    }

    /// Whether a point that went from `from` to `to` in this frame crossed anything that stops
    /// cameras.
    ///
    /// Each collider is tested in its own frame of reference. Seen from one that has moved by `d`
    /// and is taken to be at rest where it ended, the point started at `from + d`. So riding a lift
    /// crosses nothing, and a door that passes over a still point does.
    pub fn crossed(&self, from: Vec3, to: Vec3) -> bool {
        let is_still = |handle: ColliderHandle, _: &Collider| {
            self.motions.iter().all(|motion| motion.collider != handle)
        };
        if self.ray_hits(from, to, stops_cameras().predicate(&is_still)) {
            return true;
        }
        self.motions.iter().any(|motion| {
            let is_this_one = |handle: ColliderHandle, _: &Collider| handle == motion.collider;
            let filter = stops_cameras().predicate(&is_this_one);
            self.ray_hits(from + motion.displacement, to, filter)
        })
    }

    /// Whether anything cuts an edge of the pyramid between the eye and the near plane, or a
    /// diagonal of the near plane.
    pub fn clips(&self, view: &RenderCamera) -> bool {
        let [a, b, c, d, ..] = view.frustum().corners();
        let points = [view.pose.position, a, b, c, d];
        for (index, from) in points.iter().enumerate() {
            if points[..index].iter().any(|to| self.blocked(*from, *to)) {
                return true;
            }
        }
        false
    }

    /// Whether a 1.8 m character could stand at `feet`.
    pub fn has_room(&self, feet: Vec3) -> bool {
        let body = Capsule::new_y(0.5, 0.35);
        let pose = Pose::from_translation(feet + Vec3::Y * 0.95);
        let mut overlaps = self.physics.intersect_shape(pose, &body, stops_cameras());
        overlaps.next().is_none()
    }

    fn ray_hits(&self, from: Vec3, to: Vec3, filter: QueryFilter) -> bool {
        let ray = Ray::new(from, (to - from).normalize_or(Vec3::X));
        let hit = self.physics.cast_ray(&ray, from.distance(to), true, filter);
        hit.is_some()
    }
}

/// A number drawn evenly from `low` to `high`.
pub fn between(random: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * random.f32()
}

fn stops_cameras<'a>() -> QueryFilter<'a> {
    InteractionGroups::all()
        .with_filter(!(SEE_THROUGH | PLAYERS_OWN))
        .into()
}

fn cuboid(a: Vec3, b: Vec3) -> ColliderBuilder {
    let half = (b - a).abs() / 2.0;
    ColliderBuilder::cuboid(half.x, half.y, half.z).translation(a.midpoint(b))
}

/// A pole, a boulder, a beam, a sloping triangle or a thin wall.
fn random_obstacle(random: &mut Rng) -> ColliderBuilder {
    let size = between(random, 0.3, 2.0);
    match random.u8(..5) {
        0 => ColliderBuilder::cylinder(4.0, size / 8.0),
        1 => ColliderBuilder::ball(size / 2.0),
        2 => ColliderBuilder::cuboid(size, 0.1, 0.1),
        3 => {
            let apex = Vec3::new(0.0, size, size);
            ColliderBuilder::triangle(Vec3::X * size, Vec3::NEG_X * size, apex)
        }
        _ => ColliderBuilder::cuboid(size, 4.0, 0.02),
    }
}
