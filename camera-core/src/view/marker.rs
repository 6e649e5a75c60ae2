use glam::{Vec2, Vec3};

use crate::RenderCamera;

/// Where a HUD shows something: over it, or on the screen's edge with an arrow toward it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Marker {
    /// From -1 to 1 on both axes, with +X right and +Y up.
    pub position: Vec2,
    /// The unit direction in which to draw the arrow, undistorted by the aspect ratio. It is the shortest way to
    /// turn to the thing, so one that is behind and to the left has it pointing left.
    pub direction: Vec2,
    /// The thing is in view and inside the margin, so the marker is over it.
    pub on_screen: bool,
    /// The thing is behind the eye.
    pub behind: bool,
}

impl RenderCamera {
    /// The marker for a point, kept `margin` half heights inside every edge of the screen. A point that is
    /// straight behind, or isn't finite, is marked at the bottom.
    pub fn marker(&self, point: impl Into<Vec3>, margin: f32) -> Marker {
        /// The least fraction of the screen that a margin leaves.
        const LEAST_ROOM: f32 = 1e-3;
        let point = point.into();
        let local = self.pose.to_local(point);
        // These are in half heights on both axes, so that directions aren't stretched.
        let half_screen = Vec2::new(self.lens.aspect, 1.0);
        let room = (half_screen - margin.max(0.0)).max(half_screen * LEAST_ROOM);
        let seen_at = self.world_to_screen(point).map(|place| place * half_screen);

        // Projecting a point that is behind the eye would mirror it.
        let direction = seen_at
            .unwrap_or(local.truncate())
            .normalize_or(Vec2::NEG_Y);
        let inside = seen_at.filter(|place| place.abs().cmple(room).all());
        let on_edge = direction / (direction.abs() / room).max_element();
        Marker {
            position: inside.unwrap_or(on_edge) / half_screen,
            direction,
            on_screen: inside.is_some(),
            behind: local.z >= 0.0,
        }
    }
}
