use glam::Vec3;

use crate::{RenderCamera, Spring};

impl RenderCamera {
    /// The left and right eyes, [`Lens::interocular`](crate::Lens::interocular) apart.
    ///
    /// They look the same way, and their frusta lean in to share one window `zero_plane` metres ahead. What is there
    /// appears on the screen, and what is further appears behind it. Nothing is ever higher in one eye than in the
    /// other, as it would be if they turned inward.
    pub fn eyes(&self, zero_plane: f32) -> [Self; 2] {
        let left = self.eye(-0.5 * self.lens.interocular, zero_plane);
        let right = self.eye(0.5 * self.lens.interocular, zero_plane);
        [left, right]
    }

    /// The eye that is `offset` metres to the right. Its skew brings its centre line back by that much at the zero plane.
    fn eye(&self, offset: f32, zero_plane: f32) -> Self {
        let mut eye = *self;
        eye.pose.position = self.pose.to_world(Vec3::X * offset);
        eye.lens.skew = -offset / zero_plane.max(self.lens.near);
        eye.lens.interocular = 0.0;
        eye
    }
}

/// Keeps stereo's zero plane in front of everything in view, so that nothing pops out of the screen. It comes in at
/// once, and goes back out smoothly.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ZeroPlane {
    /// In dioptres, in which parallax changes evenly. `None` until there is a depth.
    closeness: Option<Spring<f32>>,
}

impl ZeroPlane {
    /// It stays at this fraction of the nearest depth, to allow for a reading that is a frame or two old.
    const MARGIN: f32 = 0.9;
    /// Seconds to go back out.
    const RETURN_TIME: f32 = 0.5;
    /// Metres. It keeps the dioptres finite.
    const NEAREST: f32 = 1e-4;
    /// Metres. Any further, and a view of the sky alone would leave it a long way to come in.
    const FURTHEST: f32 = 50.0;

    /// Takes the metres to the nearest thing in the depth buffer. A depth that isn't positive is ignored.
    pub fn update(&mut self, nearest: f32, dt: f32) {
        if nearest > 0.0 {
            let distance = (nearest * Self::MARGIN).clamp(Self::NEAREST, Self::FURTHEST);
            let needed = 1.0 / distance;
            let closeness = self.closeness.get_or_insert(Spring::new(needed));
            closeness.seek(needed, Self::RETURN_TIME, dt);
            if closeness.value < needed {
                *closeness = Spring::new(needed);
            }
        }
    }

    /// Metres from the eye. With no depth yet it is 0, which [`RenderCamera::eyes`] takes as the near plane.
    pub fn distance(&self) -> f32 {
        self.closeness
            .map_or(0.0, |closeness| 1.0 / closeness.value)
    }
}
