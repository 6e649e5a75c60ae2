//! A level that is ready to play in: the part that stands still, and its doors and lifts.
//!
//! A [`Stage`] has no clock. A [`Moment`] is the stage at one time, which the cameras ask through
//! sphere casts and the judge through rays of its own.

mod moment;
mod solid;
mod world;

use anyhow::Result;
use camera_kit::{Level, Mover, Pose};

pub use moment::Moment;
pub use solid::{RayHit, Solid};

use solid::Triangles;

#[derive(Default)]
pub struct Stage {
    /// `None` if every triangle moves.
    pub still: Option<Solid>,
    pub movers: Vec<MovingSolid>,
}

pub struct MovingSolid {
    pub motion: Mover,
    /// Its triangles at rest.
    pub solid: Solid,
}

impl Stage {
    pub fn new(level: Level) -> Result<Self> {
        let mut is_still = vec![true; level.triangles().len()];
        let mut movers = Vec::new();
        for mover in level.movers() {
            is_still[mover.triangles()].fill(false);
            if let Some(solid) = Triangles::copy(&level, mover.triangles()).into_solid()? {
                movers.push(MovingSolid {
                    motion: mover.clone(),
                    solid,
                });
            }
        }
        let still = Triangles::copy(&level, (0..is_still.len()).filter(|&index| is_still[index]));
        // Building the tree takes the most memory, so the level's own copy goes first.
        drop(level);
        Ok(Self {
            still: still.into_solid()?,
            movers,
        })
    }

    /// The stage at a time on the level's clock or, with `None`, at rest.
    pub fn at(&self, seconds: Option<f32>) -> Moment<'_> {
        let displacement = |mover: &MovingSolid| match seconds {
            Some(seconds) => mover.motion.displacement(seconds),
            None => Pose::default(),
        };
        let movers = self
            .movers
            .iter()
            .map(|mover| (&mover.solid, displacement(mover)));
        Moment::new(self.still.as_ref(), movers)
    }

    /// The stage as if its doors and lifts weren't there.
    pub fn without_movers(&self) -> Moment<'_> {
        Moment::new(self.still.as_ref(), [])
    }

    /// Only its doors and lifts, at a time on the level's clock.
    pub fn movers_at(&self, seconds: f32) -> Moment<'_> {
        let movers = self
            .movers
            .iter()
            .map(|mover| (&mover.solid, mover.motion.displacement(seconds)));
        Moment::new(None, movers)
    }
}

impl MovingSolid {
    /// It alone, at a time on the level's clock.
    pub fn at(&self, seconds: f32) -> Moment<'_> {
        Moment::new(None, [(&self.solid, self.motion.displacement(seconds))])
    }
}
