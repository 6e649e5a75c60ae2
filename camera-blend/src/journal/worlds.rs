//! A world that records another's answers, and one that replays them.

use std::cell::RefCell;
use std::slice;

use camera_core::glam::Vec3;
use camera_core::{Filter, Hit, Overlap, Sweep, World};
use serde::{Deserialize, Serialize};

/// Most are `None`, which takes one byte.
pub(crate) type Answer = Option<Found>;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Found {
    Hit(Hit),
    Overlap(Overlap),
    /// The queries to spare, where they are limited.
    Spare(usize),
}

pub(crate) struct RecordingWorld<'a> {
    world: &'a dyn World,
    answers: RefCell<Vec<Answer>>,
}

impl<'a> RecordingWorld<'a> {
    pub(crate) fn new(world: &'a dyn World) -> Self {
        Self {
            world,
            answers: RefCell::default(),
        }
    }

    pub(crate) fn into_answers(self) -> Vec<Answer> {
        self.answers.into_inner()
    }

    fn record(&self, answer: Answer) {
        self.answers.borrow_mut().push(answer);
    }
}

impl World for RecordingWorld<'_> {
    fn sweep(&self, sweep: &Sweep, filter: &Filter) -> Option<Hit> {
        let hit = self.world.sweep(sweep, filter);
        self.record(hit.map(Found::Hit));
        hit
    }

    fn overlap(&self, centre: Vec3, radius: f32, filter: &Filter) -> Option<Overlap> {
        let overlap = self.world.overlap(centre, radius, filter);
        self.record(overlap.map(Found::Overlap));
        overlap
    }

    fn sweep_batch(&self, sweeps: &[Sweep], filter: &Filter, hits: &mut [Option<Hit>]) {
        self.world.sweep_batch(sweeps, filter, hits);
        for hit in hits {
            self.record(hit.map(Found::Hit));
        }
    }

    fn spare_queries(&self) -> usize {
        let spare = self.world.spare_queries();
        self.record((spare != usize::MAX).then_some(Found::Spare(spare)));
        spare
    }
}

/// Gives the recorded answers in order, whatever is asked.
pub(crate) struct ReplayWorld<'a> {
    answers: RefCell<slice::Iter<'a, Answer>>,
}

impl<'a> ReplayWorld<'a> {
    pub(crate) fn new(answers: &'a [Answer]) -> Self {
        Self {
            answers: RefCell::new(answers.iter()),
        }
    }

    fn next_answer(&self) -> Answer {
        *self.answers.borrow_mut().next()?
    }
}

impl World for ReplayWorld<'_> {
    fn sweep(&self, _: &Sweep, _: &Filter) -> Option<Hit> {
        match self.next_answer()? {
            Found::Hit(hit) => Some(hit),
            _ => None,
        }
    }

    fn overlap(&self, _: Vec3, _: f32, _: &Filter) -> Option<Overlap> {
        match self.next_answer()? {
            Found::Overlap(overlap) => Some(overlap),
            _ => None,
        }
    }

    fn spare_queries(&self) -> usize {
        match self.next_answer() {
            Some(Found::Spare(spare)) => spare,
            _ => usize::MAX,
        }
    }
}
