use arrayvec::ArrayVec;
use camera_core::glam::Vec3;
use camera_core::{Probe, RenderCamera, Subject, Surface, Sweep, World, smoothstep};

/// The most things that are found in the way in one frame.
const MOST_IN_THE_WAY: usize = 8;
/// Seconds to fade out or back in.
const FADE_TIME: f32 = 0.15;
/// The subject starts to fade with the near plane this many metres from its body, and is gone at the second distance.
const SUBJECT_FADE: [f32; 2] = [0.45, 0.05];

/// Something that the renderer should draw see-through, because it is in the camera's way.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fade {
    /// Its id in the [`World`], or the subject's id.
    pub id: u64,
    /// Above 0, which is opaque, and up to 1, which is as faded as the game ever draws things.
    pub amount: f32,
}

/// Finds and eases the [`Fade`]s.
#[derive(Clone, Debug, Default)]
pub(crate) struct Fades {
    /// With room for those still fading back in.
    occluders: ArrayVec<Fade, { 3 * MOST_IN_THE_WAY }>,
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

    pub(crate) fn update(
        &mut self,
        world: &dyn World,
        view: &RenderCamera,
        subject: &Subject,
        target: Option<u64>,
        up: Vec3,
        dt: f32,
    ) {
        let (eye, core) = (view.pose.position, subject.core(up));
        // It ends a body short of the subject, so that someone who stands beside or beyond it stays opaque.
        let mut sweep = Sweep::between(
            eye,
            core,
            subject.radius.min(0.25).max(view.lens.near_radius()),
        );
        sweep.distance = (sweep.distance - subject.radius - sweep.radius).max(0.0);
        let mut found = ArrayVec::<u64, { MOST_IN_THE_WAY + 1 }>::from_iter([subject.id]);
        while !found.is_full() {
            let Some(hit) = Probe::new(world, &found)
                .meeting(&[Surface::SeeThrough])
                .sweep(&sweep)
            else {
                break;
            };
            found.push(hit.id);
        }
        // The shot is composed with its target, as over a shoulder, so that fades only if it truly hides the subject.
        let look = Sweep::between(eye, subject.head_or_default(up), 0.0);
        let hides = |id: u64| {
            let first = Probe::new(world, &[subject.id])
                .meeting(&[Surface::SeeThrough])
                .sweep(&look);
            first.is_some_and(|hit| hit.id == id)
        };
        found.retain(|id| Some(*id) != target || *id == subject.id || hides(*id));
        let in_the_way = &found[1..];
        for id in in_the_way {
            if !self.occluders.iter().any(|fade| fade.id == *id) && !self.occluders.is_full() {
                self.occluders.push(Fade {
                    id: *id,
                    amount: 0.0,
                });
            }
        }
        let step = if view.cut { 1.0 } else { dt / FADE_TIME };
        self.occluders.retain(|fade| {
            let hides = in_the_way.contains(&fade.id);
            fade.amount = (fade.amount + if hides { step } else { -step }).clamp(0.0, 1.0);
            hides || fade.amount > 0.0
        });

        let on_axis = subject.feet
            + up * (eye - subject.feet)
                .dot(up)
                .clamp(0.0, (core - subject.feet).length());
        let gap = eye.distance(on_axis) - subject.radius - view.lens.near;
        self.subject = Some(Fade {
            id: subject.id,
            amount: smoothstep(SUBJECT_FADE[0], SUBJECT_FADE[1], gap),
        });
    }
}
