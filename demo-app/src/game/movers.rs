//! A level's doors and lifts, while a track that has the level's clock is played.

use anyhow::Result;
use camera_kit::Level;
use rapier3d::prelude::{ColliderBuilder, ColliderHandle, PhysicsWorld, Pose};

use super::Game;

/// The level in pieces, in place of its one collider.
pub struct Movers<'a> {
    level: &'a Level,
    still: Option<ColliderHandle>,
    /// One for each of the level's movers that has any triangles.
    moving: Vec<Option<ColliderHandle>>,
    seconds: f32,
}

impl<'a> Movers<'a> {
    pub fn split(level: &'a Level, game: &mut Game) -> Result<Self> {
        let physics = &mut game.sim.physics;
        if let Some(whole) = game.level_collider.take() {
            physics.remove_collider(whole);
        }
        let mut is_still = vec![true; level.triangles().len()];
        let mut moving = Vec::new();
        for mover in level.movers() {
            is_still[mover.triangles()].fill(false);
            moving.push(insert(level, mover.triangles(), physics)?);
        }
        let still = insert(
            level,
            (0..is_still.len()).filter(|&index| is_still[index]),
            physics,
        )?;
        Ok(Self {
            level,
            still,
            moving,
            seconds: 0.0,
        })
    }

    pub fn pose(&mut self, seconds: f32, game: &mut Game) {
        self.seconds = seconds;
        let physics = &mut game.sim.physics;
        for (mover, handle) in self.level.movers().iter().zip(&self.moving) {
            if let Some(handle) = *handle {
                let displacement = mover.displacement(seconds);
                physics.colliders[handle].set_position(Pose::from_parts(
                    displacement.position,
                    displacement.rotation,
                ));
            }
        }
        physics.step();
    }

    /// Makes the level one collider again, as it now stands, and returns that level.
    pub fn join(self, game: &mut Game) -> Result<Level> {
        for handle in self.moving.into_iter().chain([self.still]).flatten() {
            game.sim.physics.remove_collider(handle);
        }
        let posed = self.level.posed(self.seconds);
        game.set_level(&posed)?;
        Ok(posed)
    }
}

/// `None` if no triangle is chosen.
fn insert(
    level: &Level,
    chosen: impl Iterator<Item = usize>,
    physics: &mut PhysicsWorld,
) -> Result<Option<ColliderHandle>> {
    let corners = chosen.flat_map(|triangle| level.triangles()[triangle]);
    let vertices: Vec<_> = corners
        .map(|corner| level.vertices()[corner as usize])
        .collect();
    if vertices.is_empty() {
        return Ok(None);
    }
    let triangles = (0..vertices.len() as u32)
        .step_by(3)
        .map(|first| [first, first + 1, first + 2])
        .collect();
    Ok(Some(
        physics
            .colliders
            .insert(ColliderBuilder::trimesh(vertices, triangles)?),
    ))
}
