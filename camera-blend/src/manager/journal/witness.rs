//! A world that notes another's answers, and one that gives them again.

use std::cell::RefCell;

use camera_core::glam::Vec3;
use camera_core::{Filter, Hit, Overlap, Sweep, World};
use serde::{Deserialize, Serialize};

/// Most are `None`, which takes one byte.
pub(super) type Answer = Option<Found>;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) enum Found {
    Hit(Hit),
    Overlap(Overlap),
    Spare(usize),
}

pub(super) struct Witness<'a> {
    world: &'a dyn World,
    answers: RefCell<Vec<Answer>>,
}

impl<'a> Witness<'a> {
    pub(super) fn new(world: &'a dyn World) -> Self {
        Self {
            world,
            answers: RefCell::default(),
        }
    }

    pub(super) fn answers(self) -> Vec<Answer> {
        self.answers.into_inner()
    }
}

impl World for Witness<'_> {
    fn sweep(&self, sweep: &Sweep, filter: &Filter) -> Option<Hit> {
        let hit = self.world.sweep(sweep, filter);
        self.answers.borrow_mut().push(hit.map(Found::Hit));
        hit
    }

    fn overlap(&self, centre: Vec3, radius: f32, filter: &Filter) -> Option<Overlap> {
        let overlap = self.world.overlap(centre, radius, filter);
        self.answers.borrow_mut().push(overlap.map(Found::Overlap));
        overlap
    }

    fn sweep_batch(&self, sweeps: &[Sweep], filter: &Filter, hits: &mut [Option<Hit>]) {
        self.world.sweep_batch(sweeps, filter, hits);
        self.answers
            .borrow_mut()
            .extend(hits.iter().map(|hit| hit.map(Found::Hit)));
    }

    fn spare_queries(&self) -> usize {
        let spare = self.world.spare_queries();
        self.answers
            .borrow_mut()
            .push((spare != usize::MAX).then_some(Found::Spare(spare)));
        spare
    }
}

/// Gives the answers in order, whatever is asked.
pub(super) struct Echo<'a>(pub RefCell<std::slice::Iter<'a, Answer>>);

impl World for Echo<'_> {
    fn sweep(&self, _: &Sweep, _: &Filter) -> Option<Hit> {
        if let Some(Found::Hit(hit)) = self.0.borrow_mut().next()? {
            Some(*hit)
        } else {
            None
        }
    }

    fn overlap(&self, _: Vec3, _: f32, _: &Filter) -> Option<Overlap> {
        if let Some(Found::Overlap(overlap)) = self.0.borrow_mut().next()? {
            Some(*overlap)
        } else {
            None
        }
    }

    fn spare_queries(&self) -> usize {
        if let Some(Some(Found::Spare(spare))) = self.0.borrow_mut().next() {
            *spare
        } else {
            usize::MAX
        }
    }
}
