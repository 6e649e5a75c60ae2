//! A character that is pushed in a direction, and slides along the edges of the floor.

use camera_kit::glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use crate::audit::ground::{Ground, NodeIndex};

#[derive(Clone, Copy)]
pub struct Walker {
    pub node: NodeIndex,
    /// Metres from the node, along X and Z. It is only ever toward a neighbour.
    offset: Vec2,
}

impl Walker {
    pub fn at(node: NodeIndex) -> Self {
        Self {
            node,
            offset: Vec2::ZERO,
        }
    }

    pub fn feet(&self, ground: &Ground) -> Vec3 {
        ground.node(self.node).feet + Vec3::new(self.offset.x, 0.0, self.offset.y)
    }

    /// Where it is after a level move, as far as the floor goes.
    #[must_use]
    pub fn moved(mut self, ground: &Ground, by: Vec3) -> Self {
        self.offset += by.xz();
        while self.cross_into_neighbour(ground, 0) || self.cross_into_neighbour(ground, 1) {}
        self
    }

    /// Stops the offset along one axis if there is no floor that way. Returns whether it was far enough to
    /// make the next node the nearer.
    fn cross_into_neighbour(&mut self, ground: &Ground, axis: usize) -> bool {
        let sign = self.offset[axis].signum();
        let Some(neighbour) = ground
            .node(self.node)
            .neighbour(IVec2::AXES[axis] * sign as i32)
        else {
            self.offset[axis] = 0.0;
            return false;
        };
        let is_nearer = self.offset[axis].abs() > ground.spacing() / 2.0;
        if is_nearer {
            self.node = neighbour;
            self.offset[axis] -= sign * ground.spacing();
        }
        is_nearer
    }
}
