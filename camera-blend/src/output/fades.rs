//! Finds what the renderer should draw see-through.

use arrayvec::ArrayVec;
use camera_core::glam::Vec3;
use camera_core::{Probe, RenderCamera, Subject, Surface, Sweep, World, smoothstep};

/// The most things that are found in the way in one frame.
const MOST_IN_THE_WAY: usize = 8;
/// The most that are faded at once, with those still fading back in.
const MOST_FADED: usize = 3 * MOST_IN_THE_WAY;
/// Seconds to fade out or back in.
const FADE_TIME: f32 = 0.15;
/// Metres. The sweep for occluders is as wide as the subject, up to this radius.
const WIDEST_SWEEP: f32 = 0.25;
/// The subject starts to fade with the near plane this many metres from its body.
const SUBJECT_FADE_BEGINS: f32 = 0.45;
/// At this many it is gone.
const SUBJECT_FADE_ENDS: f32 = 0.05;

/// Something that the renderer should draw see-through, because it is in the camera's way.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fade {
    /// Its id in the [`World`], or the subject's id.
    pub id: u64,
    /// Above 0, which is opaque, and up to 1, which is as faded as the game ever draws things.
    pub amount: f32,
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
            .filter(|fade| fade.amount > 0.0)
    }

    pub(super) fn update(&mut self, world: &dyn World, sight: &Sight, dt: f32) {
        let in_the_way = sight.occluders(world);
        for id in &in_the_way {
            let is_known = self.occluders.iter().any(|fade| fade.id == *id);
            if !is_known && !self.occluders.is_full() {
                self.occluders.push(Fade {
                    id: *id,
                    amount: 0.0,
                });
            }
        }

        let step = if sight.view.cut { 1.0 } else { dt / FADE_TIME };
        self.occluders.retain(|fade| {
            let occludes = in_the_way.contains(&fade.id);
            let change = if occludes { step } else { -step };
            fade.amount = (fade.amount + change).clamp(0.0, 1.0);
            occludes || fade.amount > 0.0
        });

        let amount = smoothstep(SUBJECT_FADE_BEGINS, SUBJECT_FADE_ENDS, sight.gap_to_body());
        self.subject = Some(Fade {
            id: sight.subject.id,
            amount,
        });
    }
}

impl Sight<'_> {
    /// The ids of the see-through things between the eye and the subject.
    fn occluders(&self, world: &dyn World) -> ArrayVec<u64, { MOST_IN_THE_WAY + 1 }> {
        let subject = self.subject;
        let radius = subject
            .radius
            .min(WIDEST_SWEEP)
            .max(self.view.lens.near_radius());
        let mut sweep = Sweep::between(self.view.pose.position, subject.core(self.up), radius);
        // It ends a body short of the subject, so that someone who stands beside or beyond it stays
        // opaque.
        sweep.distance = (sweep.distance - subject.radius - radius).max(0.0);

        // Each sweep ignores what the earlier ones found, and the subject.
        let mut found = ArrayVec::from_iter([subject.id]);
        while !found.is_full() {
            match first_see_through(world, &found, &sweep) {
                Some(id) => found.push(id),
                None => break,
            }
        }
        found.remove(0);
        // The shot is composed with its target, as over a shoulder, so that fades only if it truly
        // hides the subject.
        found.retain(|id| Some(*id) != self.target || self.hides_head(world, *id));
        found
    }

    fn hides_head(&self, world: &dyn World, id: u64) -> bool {
        let head = self.subject.head_or_default(self.up);
        let line = Sweep::between(self.view.pose.position, head, 0.0);
        first_see_through(world, &[self.subject.id], &line) == Some(id)
    }

    /// Metres from the near plane to the subject's capsule.
    fn gap_to_body(&self) -> f32 {
        let eye = self.view.pose.position;
        let feet = self.subject.feet;
        let core_height = (self.subject.core(self.up) - feet).length();
        let eye_height = (eye - feet).dot(self.up);
        let on_axis = feet + self.up * eye_height.clamp(0.0, core_height);
        eye.distance(on_axis) - self.subject.radius - self.view.lens.near
    }
}

fn first_see_through(world: &dyn World, ignore: &[u64], sweep: &Sweep) -> Option<u64> {
    let probe = Probe::new(world, ignore).meeting(&[Surface::SeeThrough]);
    probe.sweep(sweep).map(|hit| hit.id)
}
