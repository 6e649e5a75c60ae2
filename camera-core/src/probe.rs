use arrayvec::ArrayVec;
use glam::Vec3;

use crate::math::in_range;
use crate::{Filter, Hit, Ray, Surface, Sweep, World};

/// A camera's way of asking the [`World`]: it meets only what stops cameras, leaves out the subject, and mends or
/// drops answers that make no sense.
#[derive(Clone, Copy)]
pub struct Probe<'a> {
    world: &'a dyn World,
    filter: Filter<'a>,
    has_spare_queries: bool,
    /// A capsule that is known to be empty. The world isn't asked about what lies inside it.
    clear_space: Option<Sweep>,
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
            has_spare_queries: true,
            clear_space: None,
        }
    }

    /// This probe, meeting other surfaces.
    #[must_use]
    #[inline]
    pub fn meeting(self, surfaces: &[Surface]) -> Self {
        Self {
            filter: Filter::new(surfaces, self.filter.ignored()),
            clear_space: None,
            ..self
        }
    }

    /// Asks once how much room there is around `centre`, up to `radius`. The probe that is returned answers for
    /// anything within that room by itself, so it is good only until the world changes.
    #[must_use]
    #[inline]
    pub fn knowing_room_at(self, centre: Vec3, radius: f32) -> Self {
        let overlap = self.world.overlap(centre, radius, &self.filter);
        let room = radius - overlap.map_or(0.0, |overlap| overlap.push_out.length());
        Self {
            clear_space: (room > 0.0).then(|| Sweep::new(centre, Vec3::X, 0.0, room)),
            ..self
        }
    }

    /// Makes one wide sweep. If that meets nothing, it returns a probe that answers for anything within it by itself,
    /// and so is good only until the world changes.
    #[inline]
    pub fn knowing_clear(self, wide: &Sweep) -> Option<Self> {
        self.sweep(wide).is_none().then_some(Self {
            clear_space: Some(*wide),
            ..self
        })
    }

    /// Whether a sphere is inside the clear space, by a skin.
    #[inline]
    fn knows_room_for(&self, centre: Vec3, radius: f32) -> bool {
        self.clear_space.is_some_and(|space| {
            let offset = centre - space.origin;
            let along = offset.dot(space.direction).min(space.distance).max(0.0);
            let leeway = space.radius - radius - Self::SKIN;
            leeway > 0.0 && offset.distance_squared(space.direction * along) < leeway * leeway
        })
    }

    /// A capsule is convex, so it holds any sweep whose two ends it holds.
    #[inline]
    fn knows_is_clear(&self, sweep: &Sweep) -> bool {
        self.knows_room_for(sweep.at(sweep.distance), sweep.radius)
            && self.knows_room_for(sweep.origin, sweep.radius)
    }

    /// This probe, for a rough answer: it has no queries to spare for precautions.
    pub(crate) fn with_none_to_spare(self) -> Self {
        Self {
            has_spare_queries: false,
            ..self
        }
    }

    /// The world that it asks.
    pub fn world(&self) -> &'a dyn World {
        self.world
    }

    /// The first thing that the sphere touches.
    #[inline]
    pub fn sweep(&self, sweep: &Sweep) -> Option<Hit> {
        if self.knows_is_clear(sweep) {
            return None;
        }
        let hit = self.world.sweep(sweep, &self.filter)?;
        checked(hit, sweep)
    }

    /// Several sweeps at once, each answered in the same place of `hits`.
    pub fn sweep_batch(&self, sweeps: &[Sweep], hits: &mut [Option<Hit>]) {
        /// The most sweeps that go to the world in one call.
        const BATCH: usize = 24;

        let count = sweeps.len().min(hits.len());
        if !sweeps[..count]
            .iter()
            .any(|sweep| self.knows_is_clear(sweep))
        {
            return self.ask_all(&sweeps[..count], &mut hits[..count]);
        }
        for (sweeps, hits) in sweeps.chunks(BATCH).zip(hits.chunks_mut(BATCH)) {
            let mut questions = ArrayVec::<Sweep, BATCH>::new();
            let mut places = ArrayVec::<usize, BATCH>::new();
            for (place, (sweep, hit)) in sweeps.iter().zip(&mut *hits).enumerate() {
                *hit = None;
                if !self.knows_is_clear(sweep) {
                    questions.push(*sweep);
                    places.push(place);
                }
            }
            // The answers come at the front, and move back to their own places.
            self.ask_all(&questions, &mut hits[..questions.len()]);
            for (front, &place) in places.iter().enumerate().rev() {
                hits.swap(front, place);
            }
        }
    }

    fn ask_all(&self, sweeps: &[Sweep], hits: &mut [Option<Hit>]) {
        if sweeps.is_empty() {
            return;
        }
        self.world.sweep_batch(sweeps, &self.filter, hits);
        for (sweep, hit) in sweeps.iter().zip(hits) {
            if let Some(found) = *hit {
                *hit = checked(found, sweep);
            }
        }
    }

    /// How many more queries this frame may make as a precaution. See [`World::spare_queries`].
    #[inline]
    pub fn spare_queries(&self) -> usize {
        if self.has_spare_queries {
            self.world.spare_queries()
        } else {
            0
        }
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
        /// One each for a face, a crease, and a corner that stops it.
        const MAX_SWEEPS: usize = 3;
        /// Metres of sliding that aren't worth another sweep.
        const SHORTEST_SLIDE: f32 = Probe::SKIN / 10.0;

        let mut position = from;
        let mut goal = to;
        let mut previous_normal = None;
        for _ in 0..MAX_SWEEPS {
            let sweep = Sweep::between(position, goal, radius);
            let Some(hit) = self.sweep(&sweep) else {
                return goal;
            };
            position = stop_short(&sweep, &hit);
            let remaining = goal - position;
            let gap = gap_to_surface(position, &sweep, &hit);
            let slide = deflect(remaining, hit.normal, gap, previous_normal);
            if hit.started_inside || slide.length() < SHORTEST_SLIDE {
                break;
            }
            goal = position + slide;
            previous_normal = Some(hit.normal);
        }
        position
    }

    /// The point to keep at the screen's centre while the eye moves: the first thing that a shot along `ray` would
    /// hit beyond `subject`. It is at least 1.5 m beyond, since holding a nearer one would swing the view about, and
    /// at most 100 m.
    pub fn point_seen(&self, ray: &Ray, subject: Vec3) -> Vec3 {
        /// Metres beyond the subject.
        const NEAREST: f32 = 1.5;
        /// Metres beyond the subject. Further than this, moving the eye hardly turns the line to the point.
        const FURTHEST: f32 = 100.0;

        let beside_subject = ray.at(ray.distance_abreast(subject).max(0.0));
        let sweep = Sweep::new(beside_subject, ray.direction, FURTHEST, 0.0);
        let shot_probe = self.meeting(&[Surface::Solid, Surface::SeeThrough]);
        let distance = match shot_probe.sweep(&sweep) {
            Some(hit) => hit.distance.max(NEAREST),
            None => FURTHEST,
        };
        sweep.at(distance)
    }

    /// The sphere's centre, pushed out of whatever it overlaps; `None` if there is no room nearby.
    pub fn push_out(&self, centre: Vec3, radius: f32) -> Option<Vec3> {
        /// Enough to work out of a corner of 40°.
        const MAX_PUSHES: usize = 12;

        if self.knows_room_for(centre, radius) {
            return Some(centre);
        }
        let mut position = centre;
        for _ in 0..MAX_PUSHES {
            let Some(overlap) = self.world.overlap(position, radius, &self.filter) else {
                return Some(position);
            };
            if !in_range(overlap.push_out) {
                return None;
            }
            let skin = overlap.push_out.normalize_or_zero() * Self::SKIN;
            let pushed = position + overlap.push_out + skin;
            // Squeezed between two things, it must not be pushed out of one and through the other.
            if self.tunnels(position, pushed) {
                return None;
            }
            position = pushed;
        }
        None
    }

    /// Whether a point that moves between two places passes through anything but the thing that it starts in.
    fn tunnels(&self, from: Vec3, to: Vec3) -> bool {
        // The ray is cast backward, since a ray that starts inside something reports only that.
        let Some(crossed) = self.sweep(&Sweep::between(to, from, 0.0)) else {
            return false;
        };
        let started_in = self.sweep(&Sweep::between(from, from, 0.0));
        started_in.is_none_or(|hit| hit.id != crossed.id)
    }
}

/// Metres that a sweep closes on the surface that it hit, for each metre that it moves.
fn closing_rate(sweep: &Sweep, hit: &Hit) -> f32 {
    -sweep.direction.dot(hit.normal)
}

/// The point on the sweep that is a skin's width from the surface, or its start.
fn stop_short(sweep: &Sweep, hit: &Hit) -> Vec3 {
    /// A sweep that grazes a surface backs off no further than one at this rate (about 3°), which is 10 cm.
    const LEAST_CLOSING_RATE: f32 = 0.05;
    let back_off = Probe::SKIN / closing_rate(sweep, hit).max(LEAST_CLOSING_RATE);
    sweep.at((hit.distance - back_off).max(0.0))
}

/// Metres along the normal between the surface and a sphere that has stopped at `position` on the sweep.
fn gap_to_surface(position: Vec3, sweep: &Sweep, hit: &Hit) -> f32 {
    let short_by = hit.distance - position.distance(sweep.origin);
    (short_by * closing_rate(sweep, hit)).max(0.0)
}

/// What is left of a move, turned along a surface that is `gap` metres away, and lifted to a skin's width from it.
/// If that would lead back into the previous surface, it follows the crease between the two.
fn deflect(remaining: Vec3, normal: Vec3, gap: f32, previous_normal: Option<Vec3>) -> Vec3 {
    let lift = normal * (Probe::SKIN - gap).max(0.0);
    let along_face = remaining.reject_from_normalized(normal) + lift;
    if let Some(previous) = previous_normal
        && along_face.dot(previous) < 0.0
    {
        let crease = previous.cross(normal).normalize_or_zero();
        return crease * remaining.dot(crease);
    }
    along_face
}

/// The world's answer with a unit normal and a distance that isn't negative; `None` if it is beyond the sweep's end.
#[inline]
fn checked(mut hit: Hit, sweep: &Sweep) -> Option<Hit> {
    hit.normal = hit.normal.normalize_or(-sweep.direction);
    hit.distance = hit.distance.max(0.0);
    (hit.distance <= sweep.distance).then_some(hit)
}
