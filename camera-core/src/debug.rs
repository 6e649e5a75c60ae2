use glam::Vec3;

/// What a debug shape shows, so that the host can colour it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DebugRole {
    /// A probe, as far as it was free.
    Free,
    /// Where a probe was stopped.
    Blocked,
    /// A probe of where the camera will soon be.
    Predicted,
    /// A point that the camera turns about or looks at.
    Pivot,
    /// The guard's sphere and its way back to the subject.
    Guard,
}

/// Something for the host to draw, in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum DebugShape {
    /// A straight line.
    Line {
        /// One end.
        from: Vec3,
        /// The other.
        to: Vec3,
    },
    /// A wire sphere.
    Sphere {
        /// Its centre.
        centre: Vec3,
        /// Metres.
        radius: f32,
    },
}

/// The debug shapes of one frame. While it is off, adding to it does nothing.
#[derive(Clone, Debug, Default)]
pub struct DebugShapes {
    enabled: bool,
    shapes: Vec<(DebugShape, DebugRole)>,
}

impl DebugShapes {
    /// Forgets the shapes, and says whether to keep those to come.
    pub fn restart(&mut self, on: bool) {
        self.enabled = on;
        self.shapes.clear();
    }

    /// Whether shapes are kept. While they aren't, there is no need to work any out.
    #[inline]
    pub fn is_on(&self) -> bool {
        self.enabled
    }

    /// Adds a line.
    #[inline]
    pub fn line(&mut self, from: Vec3, to: Vec3, role: DebugRole) {
        self.add(DebugShape::Line { from, to }, role);
    }

    /// Adds a sphere.
    #[inline]
    pub fn sphere(&mut self, centre: Vec3, radius: f32, role: DebugRole) {
        self.add(DebugShape::Sphere { centre, radius }, role);
    }

    /// The shapes, in the order added.
    pub fn iter(&self) -> impl Iterator<Item = (DebugShape, DebugRole)> {
        self.shapes.iter().copied()
    }

    fn add(&mut self, shape: DebugShape, role: DebugRole) {
        if self.enabled {
            self.shapes.push((shape, role));
        }
    }
}
