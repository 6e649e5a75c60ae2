//! The blend stack: each camera fades up over the blend of those below it.
//!
//! A fade never stops or reverses. An interruption only pushes another that starts from rest, which
//! is why velocity stays continuous.

use arrayvec::ArrayVec;
use camera_core::glam::Vec3;
use camera_core::{Blend, Horizon, Shot, Warp};

use super::collapsed::{CollapsedBlend, Step};
use super::ends::Ends;
use super::plan::{Governor, Plan};
use super::transition::{self, Scene, Transition};
use crate::cameras::InstanceId;
use crate::shots::{map_points, warp_shot};

/// The most entries. Beyond it the oldest two collapse.
const CAPACITY: usize = 8;

/// An instance's output for this frame.
pub(super) struct Feed<'a> {
    pub shot: &'a Shot,
    /// The frame's seconds on its clock, which its fade runs on too.
    pub dt: f32,
    /// Where its subject is.
    pub feet: Vec3,
}

/// Where the stack gets its shots.
pub(super) trait Feeds {
    fn feed(&self, id: InstanceId) -> Feed<'_>;
}

/// An entry as others see it.
pub(crate) struct StackLayer {
    /// `None` for a collapsed blend.
    pub instance: Option<InstanceId>,
    /// How far it has faded up over those below.
    pub weight: f32,
    /// How much of the whole view is its own.
    pub fraction: f32,
}

/// The stack at a moment to come.
pub(super) struct Preview {
    pub eye: Vec3,
    /// From 0 at the ends of a swing that needs sight to 1 halfway; `None` when all are over.
    pub depth_in_swing: Option<f32>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Stack {
    /// Lowest first. An instance may be in several.
    entries: ArrayVec<Entry, CAPACITY>,
}

#[derive(Clone, Debug)]
struct Entry {
    source: Source,
    blend: Blend,
    /// Seconds into that blend.
    age: f32,
    transition: Transition,
    /// It swings around the subject, and leaves the walls on the way to the sight boom.
    needs_sight: bool,
    /// It may be ended early by a cut.
    may_cut: bool,
    governor: Option<Governor>,
    /// The blend of this entry and those below.
    mixed: Shot,
    /// The same in the last frame.
    mixed_before: Shot,
}

#[derive(Clone, Debug)]
enum Source {
    Instance(InstanceId),
    Collapsed(CollapsedBlend),
}

impl Entry {
    fn instance(&self) -> Option<InstanceId> {
        match self.source {
            Source::Instance(id) => Some(id),
            Source::Collapsed(_) => None,
        }
    }

    /// Whether it hides all that is below it.
    fn is_full(&self) -> bool {
        self.age >= self.blend.time
    }

    /// How fast it ages.
    fn pace(&self) -> f32 {
        let turn = self.transition.turn();
        self.governor.map_or(1.0, |governor| governor.pace(turn))
    }

    fn weight(&self) -> f32 {
        if self.is_full() {
            1.0
        } else {
            self.blend.curve.weight(self.age / self.blend.time)
        }
    }

    fn mix(&mut self, feeds: &impl Feeds, horizon: &Horizon, below: Option<&Shot>) {
        self.mixed_before = self.mixed;
        let own = match &self.source {
            Source::Instance(id) => feeds.feed(*id),
            Source::Collapsed(collapsed) => {
                self.mixed = collapsed.shot;
                return;
            }
        };
        self.mixed = match below {
            Some(from) if !self.is_full() => {
                let weight = self.weight();
                let scene = Scene {
                    horizon,
                    shots: Ends { from, to: own.shot },
                    feet: own.feet,
                };
                self.transition.mix(&scene, weight)
            }
            _ => *own.shot,
        };
    }
}

impl Stack {
    /// The instance on top.
    pub(crate) fn top(&self) -> Option<InstanceId> {
        self.entries.last()?.instance()
    }

    /// The blend of the whole stack.
    pub(crate) fn shot(&self) -> Option<Shot> {
        self.entries.last().map(|entry| entry.mixed)
    }

    /// The entries, from the top down.
    pub(crate) fn layers(&self) -> impl Iterator<Item = StackLayer> {
        let mut uncovered = 1.0;
        self.entries.iter().rev().map(move |entry| {
            let weight = entry.weight();
            let fraction = uncovered * weight;
            uncovered -= fraction;
            StackLayer {
                instance: entry.instance(),
                weight,
                fraction,
            }
        })
    }

    pub(super) fn contains(&self, id: InstanceId) -> bool {
        self.entries
            .iter()
            .any(|entry| entry.instance() == Some(id))
    }

    /// Whether a swing that needs the sight boom is under way.
    pub(super) fn needs_sight(&self) -> bool {
        let mut entries = self.entries.iter();
        entries.any(|entry| entry.needs_sight && !entry.is_full())
    }

    /// The stack in so many seconds, if the subject has `moved` that far and the shots that have a
    /// pivot have gone with it.
    pub(super) fn preview(
        &self,
        feeds: &impl Feeds,
        horizon: &Horizon,
        seconds: f32,
        moved: Vec3,
    ) -> Preview {
        let mut view = Shot::default();
        let mut depth_in_swing = None;
        for entry in &self.entries {
            let feed = entry.instance().map(|id| feeds.feed(id));
            let mut own = feed.as_ref().map_or(entry.mixed, |feed| *feed.shot);
            if own.pivot.is_some() {
                map_points(&mut own, |point| point + moved);
            }
            let age = entry.age + seconds * entry.pace();
            let Some(feed) = feed.filter(|_| age < entry.blend.time) else {
                view = own;
                depth_in_swing = None;
                continue;
            };
            let weight = entry.blend.curve.weight(age / entry.blend.time);
            let scene = Scene {
                horizon,
                shots: Ends {
                    from: &view,
                    to: &own,
                },
                feet: feed.feet + moved,
            };
            let mut transition = entry.transition;
            view = transition.mix(&scene, weight);
            if entry.needs_sight {
                let depth = transition::depth_in_swing(weight);
                depth_in_swing = Some(depth.max(depth_in_swing.unwrap_or(0.0)));
            }
        }
        Preview {
            eye: view.pose.position,
            depth_in_swing,
        }
    }

    /// Moves every fade on, and mixes the instances' new shots.
    pub(super) fn advance(&mut self, feeds: &impl Feeds, step: &Step) {
        let mut below = None;
        for entry in &mut self.entries {
            let pace = entry.pace();
            match &mut entry.source {
                Source::Instance(id) => {
                    entry.age = (entry.age + feeds.feed(*id).dt * pace).min(entry.blend.time);
                }
                Source::Collapsed(collapsed) => collapsed.advance(step),
            }
            entry.mix(feeds, &step.horizon, below);
            below = Some(&entry.mixed);
        }
    }

    /// Whether the top entry's blend may be ended early by a cut.
    pub(super) fn may_cut(&self) -> bool {
        self.entries.last().is_some_and(|top| top.may_cut)
    }

    /// Brings the top entry to its full weight at once.
    pub(super) fn finish(&mut self) {
        if let Some(top) = self.entries.last_mut() {
            top.age = top.blend.time;
        }
    }

    pub(super) fn is_full(&self) -> bool {
        self.entries.is_full()
    }

    /// The instances of the two entries that a full stack would collapse, lowest first, each with
    /// its weight over what is below.
    pub(super) fn oldest_two(&self) -> impl Iterator<Item = (InstanceId, f32)> {
        let oldest = self.entries.iter().take(2);
        oldest.filter_map(|entry| Some((entry.instance()?, entry.weight())))
    }

    /// Makes room for one more entry, after this frame's [`advance`](Self::advance).
    pub(super) fn make_room(&mut self, step: &Step) {
        if !self.entries.is_full() {
            return;
        }
        self.entries.remove(0);
        let oldest = &mut self.entries[0];
        oldest.source = Source::Collapsed(CollapsedBlend::new(
            &oldest.mixed_before,
            &oldest.mixed,
            step,
        ));
        oldest.blend = Blend::CUT;
    }

    /// Starts to fade an instance up, as from the start of this frame.
    pub(super) fn push(
        &mut self,
        feeds: &impl Feeds,
        horizon: &Horizon,
        id: InstanceId,
        plan: Plan,
    ) {
        let feed = feeds.feed(id);
        let top = self.entries.last();
        let view_before = top.map_or(*feed.shot, |top| top.mixed_before);
        let mut entry = Entry {
            source: Source::Instance(id),
            blend: plan.blend,
            age: feed.dt,
            transition: plan.transition,
            needs_sight: plan.needs_sight,
            may_cut: plan.may_cut,
            governor: plan.governor,
            mixed: view_before,
            mixed_before: view_before,
        };
        entry.mix(feeds, horizon, top.map(|top| &top.mixed));
        self.entries.push(entry);
    }

    /// Drops the entries that a full one hides. Returns that one's instance, if its blend has just
    /// ended.
    pub(super) fn prune(&mut self) -> Option<InstanceId> {
        let hidden = self.entries.iter().rposition(Entry::is_full)?;
        if hidden == 0 {
            return None;
        }
        self.entries.drain(..hidden);
        let arrived = &self.entries[0];
        if arrived.blend.time > 0.0 {
            arrived.instance()
        } else {
            None
        }
    }

    /// Carries what is remembered of earlier frames through a teleport or a shift of the origin.
    pub(super) fn warp(&mut self, warp: &Warp) {
        for entry in &mut self.entries {
            entry.transition.turn_with(warp.rotation);
            warp_shot(&mut entry.mixed, warp);
            warp_shot(&mut entry.mixed_before, warp);
            if let Source::Collapsed(collapsed) = &mut entry.source {
                collapsed.warp(warp);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use camera_core::glam::Quat;
    use camera_core::{BlendCurve, BlendPath, Lens, Pose};

    use super::*;

    const DT: f32 = 0.125;

    /// Still cameras along X: number `n` is `n` metres out.
    struct Row {
        shots: Vec<Shot>,
    }

    impl Feeds for Row {
        fn feed(&self, id: InstanceId) -> Feed<'_> {
            let number = (0..).position(|n| InstanceId::numbered(n) == id).unwrap();
            Feed {
                shot: &self.shots[number],
                dt: DT,
                feet: Vec3::ZERO,
            }
        }
    }

    /// Plays a frame in which camera `number` may be pushed, and returns the eye's X.
    fn frame(stack: &mut Stack, push: Option<(usize, Blend)>) -> f32 {
        let shot = |n: u8| {
            Shot::new(
                Pose::new(Vec3::X * f32::from(n), Quat::IDENTITY),
                Lens::default(),
            )
        };
        let row = Row {
            shots: (0..20).map(shot).collect(),
        };
        let step = Step {
            horizon: Horizon::default(),
            carried: Vec3::ZERO,
            dt: DT,
        };
        stack.advance(&row, &step);
        if let Some((number, blend)) = push {
            stack.make_room(&step);
            let to = &row.shots[number];
            let from = &stack.shot().unwrap_or(*to);
            let scene = Scene {
                horizon: &step.horizon,
                shots: Ends { from, to },
                feet: Vec3::ZERO,
            };
            let transition = Transition::new(&scene, BlendPath::Straight, None);
            stack.push(
                &row,
                &step.horizon,
                InstanceId::numbered(number),
                Plan {
                    blend,
                    transition,
                    ..Plan::cut()
                },
            );
        }
        stack.prune();
        stack.shot().unwrap().pose.position.x
    }

    #[test]
    fn a_fade_starts_in_the_frame_of_its_push_and_ends_on_time() {
        let mut stack = Stack::default();
        frame(&mut stack, Some((0, Blend::CUT)));
        let linear = Blend::new(0.5).with_curve(BlendCurve::Linear);
        assert_eq!(frame(&mut stack, Some((4, linear))), 1.0);
        assert_eq!(frame(&mut stack, None), 2.0);
        assert_eq!(frame(&mut stack, None), 3.0);
        assert_eq!(stack.layers().count(), 2);

        assert_eq!(frame(&mut stack, None), 4.0);
        assert_eq!(stack.layers().count(), 1);
    }

    #[test]
    fn a_full_stack_collapses_its_oldest_and_the_fractions_still_add_up() {
        let mut stack = Stack::default();
        frame(&mut stack, Some((0, Blend::CUT)));
        for number in 1..20 {
            frame(&mut stack, Some((number, Blend::new(10.0))));
            let total: f32 = stack.layers().map(|layer| layer.fraction).sum();
            assert!((total - 1.0).abs() < 1e-6);
        }
        assert_eq!(stack.layers().count(), CAPACITY);
        assert_eq!(stack.layers().last().unwrap().instance, None);
    }
}
