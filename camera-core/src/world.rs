use glam::Vec3;

/// What a surface is to the camera.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Surface {
    /// Walls and floors: they stop cameras and shots.
    #[default]
    Solid,
    /// Foliage and characters: cameras pass through and report them for fading; shots hit them.
    SeeThrough,
    /// Invisible walls that stop cameras and nothing else.
    CameraBlocker,
}

impl Surface {
    /// Its bit in a [`Filter`]'s mask.
    #[inline]
    fn bit(self) -> u32 {
        1 << self as u32
    }
}

/// Which things a query is about.
#[derive(Clone, Copy, Debug)]
pub struct Filter<'a> {
    ignore: &'a [u64],
    surface_mask: u32,
}

impl<'a> Filter<'a> {
    /// Things with one of these `surfaces`, except those with the ids to `ignore`.
    #[inline]
    pub fn new(surfaces: &[Surface], ignore: &'a [u64]) -> Self {
        let surface_mask = surfaces
            .iter()
            .fold(0, |mask, surface| mask | surface.bit());
        Self {
            ignore,
            surface_mask,
        }
    }

    /// Whether the query is about this thing. A [`World`] acts as if the rest weren't there.
    #[inline]
    pub fn accepts(&self, id: u64, surface: Surface) -> bool {
        (self.surface_mask & surface.bit()) != 0 && !self.ignore.contains(&id)
    }

    /// The ids to ignore, for engines that take such a list.
    pub fn ignored(&self) -> &'a [u64] {
        self.ignore
    }
}

/// A sphere that moves in a straight line.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sweep {
    /// Where its centre starts.
    pub origin: Vec3,
    /// A unit vector.
    pub direction: Vec3,
    /// Metres that it moves; may be 0.
    pub distance: f32,
    /// Metres; 0 for a ray.
    pub radius: f32,
}

impl Sweep {
    /// A sweep of `distance` metres along the unit vector `direction`.
    #[inline]
    pub fn new(
        origin: impl Into<Vec3>,
        direction: impl Into<Vec3>,
        distance: f32,
        radius: f32,
    ) -> Self {
        Self {
            origin: origin.into(),
            direction: direction.into(),
            distance,
            radius,
        }
    }

    /// A sweep from one point to another.
    #[inline]
    pub fn between(from: impl Into<Vec3>, to: impl Into<Vec3>, radius: f32) -> Self {
        let origin = from.into();
        let span = to.into() - origin;
        let (direction, distance) = span.normalize_and_length();
        Self::new(origin, direction, distance, radius)
    }

    /// The centre after `distance` metres.
    #[inline]
    pub fn at(&self, distance: f32) -> Vec3 {
        self.origin + self.direction * distance
    }
}

/// The first thing that a [`Sweep`] touches.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Hit {
    /// Metres that the centre moved first.
    pub distance: f32,
    /// The unit vector from the surface to the centre at that moment.
    pub normal: Vec3,
    /// The sphere overlapped it from the start, and `distance` is 0.
    pub started_inside: bool,
    /// The game's id of the thing.
    pub id: u64,
    /// What the thing is to the camera.
    pub surface: Surface,
}

impl Hit {
    /// A hit after `distance` metres. None, or less, means that the sphere started inside.
    #[inline]
    pub fn new(distance: f32, normal: impl Into<Vec3>, id: u64, surface: Surface) -> Self {
        Self {
            distance: distance.max(0.0),
            normal: normal.into(),
            started_inside: distance <= 0.0,
            id,
            surface,
        }
    }
}

/// The thing that a sphere at rest is deepest in.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Overlap {
    /// The shortest move that frees the sphere from that one thing.
    pub push_out: Vec3,
    /// The game's id of the thing.
    pub id: u64,
}

impl Overlap {
    /// An overlap that `push_out` resolves.
    #[inline]
    pub fn new(push_out: impl Into<Vec3>, id: u64) -> Self {
        Self {
            push_out: push_out.into(),
            id,
        }
    }
}

/// The level, as cameras ask about it. Implement it over any physics engine.
///
/// Triangles are two-sided. Answers should be right to a millimetre or two, and must depend on the question alone.
///
/// ```
/// use camera_core::{Filter, Hit, Overlap, Surface, Sweep, World, glam::Vec3};
///
/// /// Solid ground below y = 0.
/// struct Ground;
///
/// impl World for Ground {
///     fn sweep(&self, sweep: &Sweep, filter: &Filter) -> Option<Hit> {
///         let gap = sweep.origin.y - sweep.radius;
///         let distance = if gap < 0.0 { 0.0 } else { gap / (-sweep.direction.y).max(0.0) };
///         let hits = distance <= sweep.distance && filter.accepts(0, Surface::Solid);
///         hits.then(|| Hit::new(distance, Vec3::Y, 0, Surface::Solid))
///     }
///
///     fn overlap(&self, centre: Vec3, radius: f32, filter: &Filter) -> Option<Overlap> {
///         let depth = radius - centre.y;
///         (depth > 0.0 && filter.accepts(0, Surface::Solid)).then(|| Overlap::new(Vec3::Y * depth, 0))
///     }
/// }
/// ```
pub trait World {
    /// The first thing that the sphere touches. If it overlaps something at the start, that is a hit at distance 0,
    /// whichever way it moves.
    fn sweep(&self, sweep: &Sweep, filter: &Filter) -> Option<Hit>;

    /// The deepest overlap of a sphere, if there is any.
    fn overlap(&self, centre: Vec3, radius: f32, filter: &Filter) -> Option<Overlap>;

    /// Answers each of `sweeps` in the same place of `hits`. Override it if the engine is faster in batches.
    fn sweep_batch(&self, sweeps: &[Sweep], filter: &Filter, hits: &mut [Option<Hit>]) {
        for (sweep, hit) in sweeps.iter().zip(hits) {
            *hit = self.sweep(sweep, filter);
        }
    }

    /// How many more sweeps and overlaps this frame may make as a precaution, such as a boom's fans. Those that keep the
    /// view out of walls are made whatever this says. [`Budget`](crate::Budget) counts it down for any world.
    fn spare_queries(&self) -> usize {
        usize::MAX
    }
}

/// A world with nothing in it.
#[derive(Clone, Copy, Debug, Default)]
pub struct EmptyWorld;

impl World for EmptyWorld {
    fn sweep(&self, _: &Sweep, _: &Filter) -> Option<Hit> {
        None
    }

    fn overlap(&self, _: Vec3, _: f32, _: &Filter) -> Option<Overlap> {
        None
    }
}

/// Makes a pointer to a world a world too.
macro_rules! forward_world {
    ($($pointer:ty),*) => {$(
        impl<W: World + ?Sized> World for $pointer {
            fn sweep(&self, sweep: &Sweep, filter: &Filter) -> Option<Hit> {
                (**self).sweep(sweep, filter)
            }

            fn overlap(&self, centre: Vec3, radius: f32, filter: &Filter) -> Option<Overlap> {
                (**self).overlap(centre, radius, filter)
            }

            fn sweep_batch(&self, sweeps: &[Sweep], filter: &Filter, hits: &mut [Option<Hit>]) {
                (**self).sweep_batch(sweeps, filter, hits);
            }

            fn spare_queries(&self) -> usize {
                (**self).spare_queries()
            }
        }
    )*};
}

forward_world!(&W, Box<W>);
