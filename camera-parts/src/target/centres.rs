//! Targets that are between several subjects.

use camera_core::glam::Vec3;
use camera_core::parts::{Ability, Carry, Draft, Part, PartType, Stage};
use camera_core::{Context, Spring, Subject};

use crate::tools::PairSettings;

camera_core::settings! {
    pub(crate) struct GroupSettings {
        /// How far it trails the group.
        group_lag: f32 = 0.25, Seconds, 0.0..=10.0;
    }
}

/// Films the point midway between the subject and the request's target.
pub fn pair() -> PartType {
    let doc = "Films the point midway between the subject and the request's target.";
    PartType::new::<Pair>("pair", doc).with_ability(Ability::FilmsTwo)
}

/// Films the weighted middle of every subject that has a weight.
pub fn group() -> PartType {
    PartType::new::<Group>(
        "group",
        "Films the weighted middle of every subject that has a weight.",
    )
}

/// A damped point. It is kept from the subject's feet, which keeps it precise far from the origin.
#[derive(Clone, Default)]
struct Centre {
    from_feet: Option<Spring<Vec3>>,
}

impl Centre {
    /// `velocity` is the point's own, for the first frame. Returns the damped point in the world.
    fn follow(&mut self, cx: &Context, from_feet: Vec3, velocity: Vec3, lag: f32) -> Vec3 {
        let spring = self
            .from_feet
            .get_or_insert(Spring::trailing(from_feet, velocity, lag));
        spring.shift(-cx.motion.step);
        cx.subject.feet + spring.follow(from_feet, lag, cx.dt)
    }

    fn carry(&mut self, jump: &Carry) {
        if let Some(spring) = &mut self.from_feet {
            spring.transform(|offset| jump.turned(offset));
        }
    }
}

#[derive(Clone, Default)]
struct Pair {
    centre: Centre,
}

impl Part for Pair {
    type Settings = PairSettings;
    const STAGE: Stage = Stage::Target;

    fn update(&mut self, settings: &PairSettings, cx: &mut Context, draft: &mut Draft) {
        let other = cx.target.unwrap_or(cx.subject);
        let height = settings.pair_height * cx.subject.height.midpoint(other.height);
        let middle = (other.feet - cx.subject.feet) / 2.0 + cx.horizon.up() * height;
        draft.retarget(
            self.centre
                .follow(cx, middle, cx.motion.velocity, settings.pair_lag),
        );
    }

    fn carry(&mut self, jump: &Carry) {
        self.centre.carry(jump);
    }
}

#[derive(Clone, Default)]
struct Group {
    centre: Centre,
}

impl Part for Group {
    type Settings = GroupSettings;
    const STAGE: Stage = Stage::Target;

    fn update(&mut self, settings: &GroupSettings, cx: &mut Context, draft: &mut Draft) {
        let total: f32 = members(cx).map(|member| member.weight).sum();
        let weighted = |member: Subject| middle_of(cx, &member) * (member.weight / total);
        let middle = members(cx).map(weighted).sum();
        // Only the camera's own subject has a known velocity.
        let velocity = cx.motion.velocity * (cx.subject.weight / total).min(1.0);
        draft.retarget(self.centre.follow(cx, middle, velocity, settings.group_lag));
    }

    fn carry(&mut self, jump: &Carry) {
        self.centre.carry(jump);
    }
}

/// The subjects that have a weight, or if there are none, the camera's own.
pub(crate) fn members<'a>(cx: &'a Context) -> impl Iterator<Item = Subject> + Clone + 'a {
    let counts = |subject: &Subject| subject.is_valid() && subject.weight > 0.0;
    let mut alone = cx.subject;
    alone.weight = 1.0;
    let fallback = (!cx.frame.subjects.iter().any(counts)).then_some(alone);
    cx.frame
        .subjects
        .iter()
        .copied()
        .filter(counts)
        .chain(fallback)
}

/// The middle of a member's body, from the feet of the camera's own subject.
pub(crate) fn middle_of(cx: &Context, member: &Subject) -> Vec3 {
    member.feet - cx.subject.feet + cx.horizon.up() * (member.height / 2.0)
}
