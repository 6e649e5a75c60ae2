use glam::Vec3;

use crate::frame::in_range;
use crate::{Filter, Hit, Ray, Surface, Sweep, World};

/// A camera's way of asking the [`World`]: it meets only what stops cameras, leaves out the subject, and mends or
/// drops answers that make no sense.
#[derive(Clone, Copy)]
pub struct Probe<'a> {
    world: &'a dyn World,
    filter: Filter<'a>,
}

impl<'a> Probe<'a> {
    /// The gap left between a sphere and what stopped it, in metres. It is ten times the rounding of a position 7 km
    /// from the origin, so that the next sweep starts in the clear.
    pub const SKIN: f32 = 0.005;

    /// A probe that meets solid surfaces and camera blockers, except those with the ids to `ignore`.
    #[inline]
    pub fn new(world: &'a dyn World, ignore: &'a [u64]) -> Self {
        Self {
            world,
            filter: Filter::new(&[Surface::Solid, Surface::CameraBlocker], ignore),
        }
    }

    /// This probe, meeting other surfaces.
    #[must_use]
    #[inline]
    pub fn meeting(self, surfaces: &[Surface]) -> Self {
        Self {
            filter: Filter::new(surfaces, self.filter.ignored()),
            ..self
        }
    }

    /// The first thing that the sphere touches.
    #[inline]
    pub fn sweep(&self, sweep: &Sweep) -> Option<Hit> {
        self.world
            .sweep(sweep, &self.filter)
            .and_then(|hit| checked(hit, sweep))
    }

    /// Several sweeps at once, each answered in the same place of `hits`.
    pub fn sweep_batch(&self, sweeps: &[Sweep], hits: &mut [Option<Hit>]) {
        let count = sweeps.len().min(hits.len());
        if count > 0 {
            self.world
                .sweep_batch(&sweeps[..count], &self.filter, &mut hits[..count]);
        }
        for (sweep, hit) in sweeps.iter().zip(hits) {
            if let Some(found) = *hit {
                *hit = checked(found, sweep);
            }
        }
    }

    /// How many more queries this frame may make as a precaution. See [`World::spare_queries`].
    #[inline]
    pub fn spare_queries(&self) -> usize {
        self.world.spare_queries()
    }

    /// Whether a sphere can go straight from one point to another.
    #[inline]
    pub fn is_clear(&self, from: Vec3, to: Vec3, radius: f32) -> bool {
        self.sweep(&Sweep::between(from, to, radius)).is_none()
    }

    /// How far a sphere gets on the straight way from one point to another.
    pub fn reach(&self, from: Vec3, to: Vec3, radius: f32) -> Vec3 {
        let sweep = Sweep::between(from, to, radius);
        self.sweep(&sweep)
            .map_or(to, |hit| stop_short(&sweep, &hit))
    }

    /// Where a sphere ends up when it heads from one point for another and slides along what it meets.
    pub fn slide(&self, from: Vec3, to: Vec3, radius: f32) -> Vec3 {
        let (mut at, mut goal) = (from, to);
        let mut last_normal = None::<Vec3>;
        // A face, a crease, and a corner that stops it.
        for _ in 0..3 {
            let sweep = Sweep::between(at, goal, radius);
            let Some(hit) = self.sweep(&sweep) else {
                return goal;
            };
            at = stop_short(&sweep, &hit);
            let rest = goal - at;
            let gap = ((hit.distance - at.distance(sweep.origin))
                * -sweep.direction.dot(hit.normal))
            .max(0.0);
            let mut along =
                rest.reject_from_normalized(hit.normal) + hit.normal * (Self::SKIN - gap).max(0.0);
            if let Some(last) = last_normal.filter(|last| along.dot(*last) < 0.0) {
                let crease = last.cross(hit.normal).normalize_or_zero();
                along = crease * rest.dot(crease);
            }
            if hit.started_inside || along.length() < Self::SKIN / 10.0 {
                break;
            }
            (goal, last_normal) = (at + along, Some(hit.normal));
        }
        at
    }

    /// The point to keep at the screen's centre while the eye moves: the first thing that a shot along `ray` would
    /// hit beyond `subject`. It is at least 1.5 m beyond, since holding a nearer one would swing the view about, and
    /// at most 100 m.
    pub fn point_seen(&self, ray: &Ray, subject: Vec3) -> Vec3 {
        const NEAREST: f32 = 1.5;
        const FURTHEST: f32 = 100.0;
        let sweep = Sweep::new(
            ray.at(ray.distance_abreast(subject).max(0.0)),
            ray.direction,
            FURTHEST,
            0.0,
        );
        let hit = self
            .meeting(&[Surface::Solid, Surface::SeeThrough])
            .sweep(&sweep);
        sweep.at(hit.map_or(FURTHEST, |hit| hit.distance.max(NEAREST)))
    }

    /// The sphere's centre, pushed out of whatever it overlaps; `None` if there is no room nearby.
    pub fn push_out(&self, centre: Vec3, radius: f32) -> Option<Vec3> {
        /// Enough to work out of a corner of 40°.
        const PUSHES: usize = 12;
        let mut at = centre;
        for _ in 0..PUSHES {
            let Some(overlap) = self.world.overlap(at, radius, &self.filter) else {
                return Some(at);
            };
            if !in_range(overlap.push_out) {
                return None;
            }
            let next = at + overlap.push_out + overlap.push_out.normalize_or_zero() * Self::SKIN;
            // Squeezed between two things, it must not be pushed out of one and through the other.
            let inside = || self.sweep(&Sweep::between(at, at, 0.0)).map(|hit| hit.id);
            if self
                .sweep(&Sweep::between(next, at, 0.0))
                .is_some_and(|crossed| Some(crossed.id) != inside())
            {
                return None;
            }
            at = next;
        }
        None
    }
}

/// The point on the sweep that is a skin's width from the surface, or its start.
fn stop_short(sweep: &Sweep, hit: &Hit) -> Vec3 {
    let closing = (-sweep.direction.dot(hit.normal)).max(0.05);
    sweep.at((hit.distance - Probe::SKIN / closing).max(0.0))
}

#[inline]
fn checked(mut hit: Hit, sweep: &Sweep) -> Option<Hit> {
    hit.normal = hit.normal.normalize_or(-sweep.direction);
    hit.distance = hit.distance.max(0.0);
    (hit.distance <= sweep.distance).then_some(hit)
}
