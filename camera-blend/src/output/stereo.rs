use camera_core::ZeroPlane;

/// Moves stereo's zero plane by what the renderer reads back.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stereo {
    zero_plane: ZeroPlane,
    /// Metres to the nearest thing that the renderer last reported; 0 if that isn't known.
    nearest_depth: f32,
}

impl Stereo {
    pub(crate) fn set_nearest_depth(&mut self, metres: f32) {
        self.nearest_depth = metres;
        self.zero_plane.update(metres, 0.0);
    }

    /// Metres to the zero plane; 0 if no depth is known.
    pub(crate) fn zero_plane(&self) -> f32 {
        self.zero_plane.distance()
    }

    pub(super) fn update(&mut self, cut: bool, dt: f32) {
        if cut {
            // What was read back is of another view, and anything might be near in this one.
            *self = Self::default();
        }
        self.zero_plane.update(self.nearest_depth, dt);
    }
}
