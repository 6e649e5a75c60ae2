//! Characters that walk up and down to be shot at.

use camera_kit::Role;
use camera_kit::glam::Vec3;
use rapier3d::prelude::PhysicsWorld;

use super::character::{self, Character};

pub struct Target {
    /// It walks to the first, and then they swap.
    ends: [Vec3; 2],
    /// Seconds for which it still reels from a hit.
    pub stunned: f32,
}

pub fn spawn(entities: &mut hecs::World, physics: &mut PhysicsWorld, from: Vec3, to: Vec3) {
    let entity = character::spawn(entities, physics, from, Role::Target);
    // The entity was spawned on the line above, so this can't fail.
    let _ = entities.insert_one(entity, Target { ends: [to, from], stunned: 0.0 });
}

pub fn patrol(entities: &mut hecs::World, dt: f32) {
    /// Its share of running speed.
    const PACE: f32 = 0.25;
    for (target, character) in entities.query_mut::<(&mut Target, &mut Character)>() {
        let way = (target.ends[0] - character.now.feet).with_y(0.0);
        if way.length() < 0.3 {
            target.ends.reverse();
        }
        target.stunned = (target.stunned - dt).max(0.0);
        character.intent.walk =
            if target.stunned > 0.0 || way.length() < 0.3 { Vec3::ZERO } else { way.normalize_or_zero() * PACE };
    }
}
