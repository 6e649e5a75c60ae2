//! Keeping a journal.

use std::sync::Arc;

use camera_core::{Angles, Frame, Name, RenderCamera, World};

use super::Manager;
use crate::journal::{Call, Journal, RecordingWorld, Start, Update};
use crate::rig::image::RigImage;

/// Recording. `camera_kit::Recorder` puts a journal in a file.
impl Manager {
    /// Starts to note every call and every answer of the world.
    ///
    /// The cameras start afresh at the present angles, so the next frame is a cut, and shakes and any sequence end.
    /// Requests, overrides, options and what zones have done are kept.
    pub fn start_journal(&mut self) {
        let start = self.lasting_state();
        let calls = vec![
            Call::Rig(Box::new(RigImage::of(&self.rig))),
            Call::Start(Box::new(start.clone())),
        ];
        self.restart(start);
        self.journal = Journal::starting_with(calls);
    }

    /// Has the journal stop by itself once all that owns `keeper` has dropped it, so that it can't grow with nobody
    /// to take it.
    pub fn keep_journal_while(&mut self, keeper: &Arc<()>) {
        self.journal.keeper = Some(Arc::downgrade(keeper));
    }

    /// What has been noted since this was last called, for a [`Playback`](crate::Playback); `None`
    /// if no journal is being kept.
    pub fn take_journal(&mut self) -> Option<Vec<u8>> {
        self.journal.take()
    }

    /// Stops noting, and drops what has not been taken.
    pub fn stop_journal(&mut self) {
        self.journal = Journal::default();
    }

    pub(super) fn run_stages_and_note(&mut self, frame: &Frame, world: &dyn World) -> RenderCamera {
        let world = RecordingWorld::new(world);
        let view = self.run_stages(frame, &world);
        let update = Update::new(frame, world, view, self.name_on_top());
        self.journal.note_comfort(&self.comfort);
        self.journal.note(|| Call::Update(Box::new(update)));
        view
    }

    /// Starts afresh, with only the rig, the options and what is in `start`.
    pub(crate) fn restart(&mut self, start: Start) {
        self.start_afresh();
        self.journal = Journal::default();
        self.input.origin = start.origin.as_dvec3() + start.origin_remainder.as_dvec3();
        self.input.horizon = start.horizon;
        self.output.shakes.seed = start.seed;
        if start.angles.is_finite() {
            self.blend.angles = start.angles;
        }
        self.limit_angles(start.limits);
        if self.blend.angles != Angles::default() {
            self.input.look.set = Some(self.blend.angles);
        }

        self.select.requests.this_frame = start.this_frame;
        self.select.requests.persistent = start.persistent;
        self.select
            .zones
            .recall(start.zones, &mut self.select.values);
        for (name, change) in start.overrides {
            // One whose camera has left the rig has nothing to act on.
            let _ = self.select.overrides.set(&self.rig, name, change);
            self.select.overrides.settle(name);
        }
    }

    fn lasting_state(&self) -> Start {
        // A zone that has just been unloaded would have ended what it set in the next frame.
        let lasts = |name: Name| !self.select.zones.is_ending(name);
        let persistent = self.persistent().iter().filter(|known| lasts(known.name));
        let overrides = self
            .select
            .overrides
            .held()
            .filter(|(name, _)| lasts(*name));
        let look = &self.input.look;
        Start {
            seed: self.output.shakes.seed,
            origin: self.input.origin.as_vec3(),
            origin_remainder: self.input.origin_remainder(),
            angles: look.set.unwrap_or(self.blend.angles) + look.added,
            limits: look.limits(),
            this_frame: self.select.requests.this_frame.clone(),
            persistent: persistent.copied().collect(),
            overrides: overrides
                .map(|(name, change)| (name, change.clone()))
                .collect(),
            zones: self.select.zones.memory(&self.select.values),
            horizon: self.input.horizon,
        }
    }

    fn name_on_top(&self) -> String {
        let name = self.mask().unwrap_or(self.active());
        match self.rig.find(name) {
            Some(camera) => camera.name().into(),
            None => name.to_string(),
        }
    }
}
