//! The blend stack: each camera fades up over the blend of those below it.
//!
//! A fade never stops or reverses. An interruption only pushes another that starts from rest, which is why velocity
//! stays continuous.

pub(crate) mod centre;
mod ghost;
mod link;

use arrayvec::ArrayVec;
use camera_core::glam::Vec3;
use camera_core::{Blend, Horizon, Shot, Warp};

use crate::pool::Instances;
use ghost::Ghost;
pub(crate) use link::Link;

/// The most entries. Beyond it the oldest two collapse.
const CAPACITY: usize = 8;

#[derive(Clone, Debug, Default)]
pub(crate) struct Stack {
    /// Lowest first. An instance may be in several.
    entries: ArrayVec<Entry, CAPACITY>,
}

#[derive(Clone, Debug)]
struct Entry {
    source: Source,
    blend: Blend,
    age: f32,
    link: Link,
    /// The blend of this entry and those below, in the last frame and in this one.
    mixed: [Shot; 2],
}

#[derive(Clone, Debug)]
enum Source {
    Instance(usize),
    Ghost(Ghost),
}

impl Entry {
    fn instance(&self) -> Option<usize> {
        if let Source::Instance(index) = self.source {
            Some(index)
        } else {
            None
        }
    }

    fn is_full(&self) -> bool {
        self.age >= self.blend.time
    }

    fn weight(&self) -> f32 {
        if self.is_full() {
            1.0
        } else {
            self.blend.curve.weight(self.age / self.blend.time)
        }
    }

    fn mix(&mut self, instances: &Instances, horizon: &Horizon, below: Option<&Shot>) -> Shot {
        let own = match &self.source {
            Source::Instance(index) => &instances.all[*index].shot,
            Source::Ghost(ghost) => &ghost.shot,
        };
        let weight = self.weight();
        let shot = below
            .filter(|_| !self.is_full())
            .map_or(*own, |below| self.link.mix(horizon, [below, own], weight));
        self.mixed = [self.mixed[1], shot];
        shot
    }
}

impl Stack {
    /// The instance on top.
    pub(crate) fn top(&self) -> Option<usize> {
        self.entries.last()?.instance()
    }

    /// The blend of the whole stack.
    pub(crate) fn shot(&self) -> Option<Shot> {
        self.entries.last().map(|entry| entry.mixed[1])
    }

    /// Each entry's instance and its own weight, from the top down. Collapsed entries have no instance.
    pub(crate) fn layers(&self) -> impl Iterator<Item = (Option<usize>, f32)> {
        self.entries
            .iter()
            .rev()
            .map(|entry| (entry.instance(), entry.weight()))
    }

    pub(crate) fn contains(&self, instance: usize) -> bool {
        self.entries
            .iter()
            .any(|entry| entry.instance() == Some(instance))
    }

    /// Moves every fade on, and mixes the instances' new shots. `carried` is how far the subject moved.
    pub(crate) fn advance(
        &mut self,
        instances: &Instances,
        horizon: &Horizon,
        carried: Vec3,
        dt: f32,
    ) {
        let mut below = None;
        for entry in &mut self.entries {
            match &mut entry.source {
                Source::Instance(index) => {
                    entry.age = (entry.age + instances.all[*index].dt).min(entry.blend.time)
                }
                Source::Ghost(ghost) => ghost.advance(horizon, carried, dt),
            }
            below = Some(entry.mix(instances, horizon, below.as_ref()));
        }
    }

    /// Brings the top entry to its full weight at once.
    pub(crate) fn finish(&mut self) {
        if let Some(top) = self.entries.last_mut() {
            top.age = top.blend.time;
        }
    }

    /// Makes room for one more entry, after this frame's [`advance`](Self::advance).
    pub(crate) fn make_room(&mut self, horizon: &Horizon, carried: Vec3, dt: f32) {
        if self.entries.is_full() {
            self.entries.remove(0);
            let oldest = &mut self.entries[0];
            oldest.source = Source::Ghost(Ghost::new(
                horizon,
                &oldest.mixed[0],
                &oldest.mixed[1],
                carried,
                dt,
            ));
            oldest.blend = Blend::CUT;
        }
    }

    /// Starts to fade an instance up, as from the start of this frame.
    pub(crate) fn push(
        &mut self,
        instances: &Instances,
        horizon: &Horizon,
        instance: usize,
        blend: Blend,
        link: Link,
    ) {
        let below = self.shot();
        let before = self
            .entries
            .last()
            .map_or(instances.all[instance].shot, |entry| entry.mixed[0]);
        let (source, age) = (Source::Instance(instance), instances.all[instance].dt);
        let mut entry = Entry {
            source,
            blend,
            age,
            link,
            mixed: [before; 2],
        };
        entry.mix(instances, horizon, below.as_ref());
        self.entries.push(entry);
    }

    /// Drops the entries that a full one hides. Returns that one's instance, if its blend has just ended.
    pub(crate) fn prune(&mut self) -> Option<usize> {
        let hidden = self
            .entries
            .iter()
            .rposition(Entry::is_full)
            .filter(|hidden| *hidden > 0)?;
        self.entries.drain(..hidden);
        self.entries[0]
            .instance()
            .filter(|_| self.entries[0].blend.time > 0.0)
    }

    /// Carries what is remembered of earlier frames through a teleport or a shift of the origin.
    pub(crate) fn warp(&mut self, warp: &Warp) {
        let carry = |shot: &mut Shot| {
            map_points(shot, |point| warp.point(point));
            shot.pose.rotation = warp.rotation * shot.pose.rotation;
        };
        for entry in &mut self.entries {
            entry.link.turn_with(warp.rotation);
            entry.mixed.iter_mut().for_each(carry);
            if let Source::Ghost(ghost) = &mut entry.source {
                carry(&mut ghost.shot);
                ghost.turn_with(warp.rotation);
            }
        }
    }
}

pub(crate) fn map_points(shot: &mut Shot, map: impl Fn(Vec3) -> Vec3) {
    for point in [&mut shot.pose.position]
        .into_iter()
        .chain(&mut shot.pivot)
        .chain(&mut shot.aim_point)
    {
        *point = map(*point);
    }
}
