//! Finds what the renderer should draw see-through.

use arrayvec::ArrayVec;
use camera_core::glam::Vec3;
use camera_core::{Hit, Probe, RenderCamera, Subject, Surface, Sweep, World, smoothstep};

/// The most things that are found in the way in one frame, besides the subject's own collider.
const MOST_IN_THE_WAY: usize = 8;
/// The most that are faded at once, with those still fading back in.
const MOST_FADED: usize = 3 * MOST_IN_THE_WAY;
/// Seconds to fade out or back in.
const FADE_TIME: f32 = 0.15;
/// Metres. The sweep for occluders is as wide as the subject, up to this radius.
const WIDEST_SWEEP: f32 = 0.25;
/// Metres between the sweep's end and the subject's capsule. Meeting the subject's own collider
/// costs another sweep, and this spares that where the two are of one size.
const BODY_MARGIN: f32 = 0.05;
/// The subject starts to fade with the near plane this many metres from its body.
const SUBJECT_FADE_BEGINS: f32 = 0.45;
/// At this many it is gone.
const SUBJECT_FADE_ENDS: f32 = 0.05;
/// An occluder starts to count as close this many metres from the near plane.
const CLOSENESS_BEGINS: f32 = 2.5;
/// At this many, a bush or the crown of a tree covers half of the picture.
const CLOSENESS_ENDS: f32 = 1.3;

/// Something that the renderer should draw see-through, because it is in the camera's way.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fade {
    /// Its id in the [`World`], or the subject's id.
    pub id: u64,
    /// Above 0, which is opaque, and up to 1, which is as faded as the game ever draws things.
    pub amount: f32,
    /// From 0 to 1, at which it is around the eye or so near that any trace of it would veil the
    /// whole picture.
    pub closeness: f32,
}

impl Fade {
    /// The opacity to draw it with, in a game that leaves faded things an opacity of `faded`. What
    /// is close to the eye goes on to 0.
    pub fn opacity(&self, faded: f32) -> f32 {
        let from_afar = 1.0 - self.amount * (1.0 - faded);
        from_afar.min(1.0 - self.closeness)
    }

    /// Moves toward what `occluder` calls for, or with none toward opaque, by at most `step`.
    fn ease(&mut self, occluder: Option<&Occluder>, step: f32) {
        let change = if occluder.is_some() { step } else { -step };
        self.amount = (self.amount + change).clamp(0.0, 1.0);

        // An eye that backs into a bush gets no warning, and must not show its inside meanwhile.
        if occluder.is_some_and(Occluder::touches_eye) {
            self.closeness = 1.0;
        } else {
            let goal = occluder.map_or(0.0, Occluder::closeness);
            self.closeness += (goal - self.closeness).clamp(-step, step);
        }
    }

    fn has_effect(&self) -> bool {
        self.amount > 0.0 || self.closeness > 0.0
    }
}

/// A see-through thing on the line from the eye to the subject.
struct Occluder {
    id: u64,
    /// Metres from the near plane.
    gap: f32,
}

type Occluders = ArrayVec<Occluder, { MOST_IN_THE_WAY + 1 }>;

impl Occluder {
    fn touches_eye(&self) -> bool {
        self.gap <= 0.0
    }

    fn closeness(&self) -> f32 {
        smoothstep(CLOSENESS_BEGINS, CLOSENESS_ENDS, self.gap)
    }
}

/// A view of a subject.
pub(super) struct Sight<'a> {
    pub view: &'a RenderCamera,
    pub subject: &'a Subject,
    /// The id of the second subject that the shot is composed with.
    pub target: Option<u64>,
    pub up: Vec3,
}

/// Finds and eases the [`Fade`]s.
#[derive(Clone, Debug, Default)]
pub(crate) struct Fades {
    occluders: ArrayVec<Fade, MOST_FADED>,
    subject: Option<Fade>,
}

impl Fades {
    pub(crate) fn iter(&self) -> impl Iterator<Item = Fade> {
        self.subject
            .iter()
            .chain(&self.occluders)
            .copied()
            .filter(Fade::has_effect)
    }

    pub(super) fn update(&mut self, world: &dyn World, sight: &Sight, dt: f32) {
        let mut in_the_way = sight.occluders(world);
        self.subject = Some(sight.subject_fade(&in_the_way));

        in_the_way.retain(|occluder| occluder.id != sight.subject.id);
        let step = if sight.view.cut { 1.0 } else { dt / FADE_TIME };
        self.ease_occluders(&in_the_way, step);
    }

    fn ease_occluders(&mut self, in_the_way: &[Occluder], step: f32) {
        for occluder in in_the_way {
            let is_known = self.occluders.iter().any(|fade| fade.id == occluder.id);
            if !is_known && !self.occluders.is_full() {
                self.occluders.push(Fade {
                    id: occluder.id,
                    amount: 0.0,
                    closeness: 0.0,
                });
            }
        }
        self.occluders.retain(|fade| {
            let occluder = in_the_way.iter().find(|occluder| occluder.id == fade.id);
            fade.ease(occluder, step);
            occluder.is_some() || fade.has_effect()
        });
    }
}

impl Sight<'_> {
    /// The see-through things between the eye and the subject's capsule. The subject's own collider
    /// is among them if it is larger than that, as a car's is.
    fn occluders(&self, world: &dyn World) -> Occluders {
        let sweep = self.sweep_toward_subject();
        let mut found = Occluders::new();
        // Each sweep ignores what the earlier ones found.
        let mut ignore = ArrayVec::<u64, { MOST_IN_THE_WAY + 1 }>::new();
        let is_subject_gone = self.gap_to_capsule() <= SUBJECT_FADE_ENDS;
        if is_subject_gone {
            ignore.push(self.subject.id);
        }
        while !ignore.is_full()
            && let Some(hit) = first_see_through(world, &ignore, &sweep)
        {
            let gap = if hit.started_inside {
                0.0
            } else {
                hit.distance + sweep.radius - self.view.lens.near
            };
            ignore.push(hit.id);
            found.push(Occluder { id: hit.id, gap });
        }
        // The shot is composed with its target, as over a shoulder, so that fades only if it truly
        // hides the subject.
        found.retain(|found| Some(found.id) != self.target || self.hides_head(world, found.id));
        // What rides with the subject is always before it, and fades only if the eye is close.
        let others = &self.subject.ignored_ids()[1..];
        found.retain(|found| !others.contains(&found.id) || found.closeness() > 0.0);
        found
    }

    fn sweep_toward_subject(&self) -> Sweep {
        let subject = self.subject;
        let lens = &self.view.lens;
        // The sphere holds a perspective lens's near plane. An orthographic lens's is as large as
        // the whole picture, so the size that the view already has at the eye is left out.
        let near_radius = lens.near_radius() - lens.half_extents(0.0).length();
        let radius = subject.radius.min(WIDEST_SWEEP).max(near_radius);

        let mut sweep = self.line_of_sight(subject.core(self.up), radius);
        // It ends a body short of the subject, so that someone who stands beside or beyond it stays
        // opaque.
        sweep.distance = (sweep.distance - subject.radius - radius - BODY_MARGIN).max(0.0);
        sweep
    }

    /// A sweep to `point` along the line that it is seen by. Only in a perspective view do all such
    /// lines start at the eye.
    fn line_of_sight(&self, point: Vec3, radius: f32) -> Sweep {
        if self.view.lens.half_extents(0.0).y == 0.0 {
            return Sweep::between(self.view.pose.position, point, radius);
        }
        let start = match self.view.world_to_screen(point) {
            Some(place) => self.view.screen_to_ray(place).origin,
            None => self.view.pose.position,
        };
        Sweep::between(start, point, radius)
    }

    fn hides_head(&self, world: &dyn World, id: u64) -> bool {
        let line = self.line_of_sight(self.subject.head_or_default(self.up), 0.0);
        first_see_through(world, &[self.subject.id], &line).is_some_and(|hit| hit.id == id)
    }

    /// The subject fades as the eye nears its capsule or its own collider, whichever comes first.
    fn subject_fade(&self, in_the_way: &[Occluder]) -> Fade {
        let id = self.subject.id;
        let collider = in_the_way.iter().find(|occluder| occluder.id == id);
        let gap_to_collider = collider.map_or(f32::INFINITY, |collider| collider.gap);
        let gap = self.gap_to_capsule().min(gap_to_collider);
        let amount = smoothstep(SUBJECT_FADE_BEGINS, SUBJECT_FADE_ENDS, gap);
        Fade {
            id,
            amount,
            closeness: amount,
        }
    }

    /// Metres from the near plane to the subject's capsule.
    fn gap_to_capsule(&self) -> f32 {
        let eye = self.view.pose.position;
        let feet = self.subject.feet;
        let core_height = (self.subject.core(self.up) - feet).length();
        let eye_height = (eye - feet).dot(self.up);
        let on_axis = feet + self.up * eye_height.clamp(0.0, core_height);
        eye.distance(on_axis) - self.subject.radius - self.view.lens.near
    }
}

fn first_see_through(world: &dyn World, ignore: &[u64], sweep: &Sweep) -> Option<Hit> {
    let probe = Probe::new(world, ignore).meeting(&[Surface::SeeThrough]);
    probe.sweep(sweep)
}
