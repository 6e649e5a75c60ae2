//! A journal of all that a manager is given. It is MessagePack, in which structs are lists and variants go by name, so
//! a later version may add variants, and fields at the end.

mod playback;
mod witness;

use camera_core::glam::Vec3;
use camera_core::{
    AngleLimits, Angles, Frame, Horizon, LookInput, Mode, Name, RenderCamera, Request, Settings,
    Subject, World,
};
use serde::{Deserialize, Serialize};

use super::Manager;
use crate::rig::image::{RigImage, Values, values_of};
use crate::zones::Memory;
use crate::{Override, Persistent};
pub use playback::{Playback, Played};
use witness::{Answer, Witness};

/// A call that changes a manager.
#[derive(Serialize, Deserialize)]
pub(super) enum Call {
    Start(Box<Start>),
    Rig(Box<RigImage>),
    Comfort(Values),
    Update(Box<Update>),
    Request(Request),
    Persist(Name, Request),
    Enable(Name, bool),
    Abandon(Name),
    Override(Name, Override),
    Release(Name),
    Shake(Name, f32),
    Impulse(Name, Vec3, f32),
    Recoil(Angles),
    NearestDepth(f32),
    Seed(u64),
    SetAngles(Angles),
    AddAngles(Angles),
    LimitAngles(AngleLimits),
    Warp(u64),
    ShiftOrigin(Vec3),
    FireZone(Name),
    StopZone(Name),
    EnableZone(Name, bool),
    SetValue(Name, f32),
    PlaySequence(Name),
    SkipSequence,
}

/// What a manager keeps when a journal starts. Cameras' own state can't be written, so they start afresh.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Start {
    seed: u64,
    origin: Vec3,
    angles: Angles,
    limits: AngleLimits,
    this_frame: Vec<Request>,
    persistent: Vec<Persistent>,
    overrides: Vec<(Name, Override)>,
    zones: Memory,
    horizon: Option<Horizon>,
}

/// A frame, what the world answered in it, and what came of it.
#[derive(Serialize, Deserialize)]
pub(super) struct Update {
    dt: f32,
    real_dt: f32,
    subjects: Vec<Subject>,
    look: LookInput,
    up: Vec3,
    mode: Mode,
    aspect: f32,
    magnification: f32,
    answers: Vec<Answer>,
    view: RenderCamera,
    camera: String,
}

/// It is off in a clone, which goes its own way from then on.
#[derive(Default)]
pub(super) struct Journal(Option<Open>);

struct Open {
    calls: Vec<Call>,
    /// As last noted. The game changes it through a reference, with no call to note.
    comfort: Settings,
}

impl Clone for Journal {
    fn clone(&self) -> Self {
        Self(None)
    }
}

impl Journal {
    pub(super) fn note(&mut self, call: impl FnOnce() -> Call) {
        if let Some(open) = &mut self.0 {
            open.calls.push(call());
        }
    }

    pub(super) fn is_on(&self) -> bool {
        self.0.is_some()
    }
}

/// Recording. `camera_kit::Recorder` puts a journal in a file.
impl Manager {
    /// Starts to note every call and every answer of the world.
    ///
    /// The cameras start afresh at the present angles, so the next frame is a cut, and shakes and any sequence end.
    /// Requests, overrides, options and what zones have done are kept.
    pub fn start_journal(&mut self) {
        // A zone that has just been unloaded would have ended these in the next frame.
        let lasts = |name: Name| !self.zones.is_ending(name);
        let start = Start {
            seed: self.shakes.seed,
            origin: self.origin,
            angles: self.look.set.unwrap_or(self.angles()) + self.look.added,
            limits: self.look.limits(),
            this_frame: self.requests.this_frame.clone(),
            persistent: self
                .requests
                .persistent
                .iter()
                .copied()
                .filter(|known| lasts(known.name))
                .collect(),
            overrides: self
                .overrides
                .held()
                .filter(|(name, _)| lasts(*name))
                .map(|(name, change)| (name, change.clone()))
                .collect(),
            zones: self.zones.memory(),
            horizon: self.horizon,
        };
        let calls = vec![
            Call::Rig(Box::new(RigImage::of(&self.rig))),
            Call::Start(Box::new(start.clone())),
        ];
        self.restart(start);
        self.journal = Journal(Some(Open {
            calls,
            comfort: Settings::default(),
        }));
    }

    /// What has been noted since this was last called, for a [`Playback`]; `None` if no journal is being kept.
    pub fn take_journal(&mut self) -> Option<Vec<u8>> {
        rmp_serde::to_vec(&std::mem::take(&mut self.journal.0.as_mut()?.calls)).ok()
    }

    /// Stops noting, and drops what has not been taken.
    pub fn stop_journal(&mut self) {
        self.journal = Journal(None);
    }

    fn restart(&mut self, start: Start) {
        let old = std::mem::take(self);
        *self = Self {
            comfort: old.comfort,
            show_debug_shapes: old.show_debug_shapes,
            origin: start.origin,
            horizon: start.horizon,
            ..Self::new(old.rig)
        };
        // Until the next frame, the game still reads the view that it had.
        (self.out.render, self.out.gameplay) = (old.out.render, old.out.gameplay);
        (self.shakes.seed, self.out.angles) = (
            start.seed,
            if start.angles.is_finite() {
                start.angles
            } else {
                Angles::default()
            },
        );
        (self.requests.this_frame, self.requests.persistent) = (start.this_frame, start.persistent);
        self.limit_angles(start.limits);
        self.look.set = Some(self.out.angles).filter(|angles| *angles != Angles::default());
        self.zones.recall(start.zones);
        for (name, change) in start.overrides {
            // One whose camera has left the rig has nothing to act on.
            let _ = self.overrides.set(&self.rig, name, change);
            self.overrides.settle(name);
        }
    }

    pub(super) fn update_and_note(&mut self, frame: &Frame, world: &dyn World) -> RenderCamera {
        // What zones do during the frame is not the game's doing, and so is not noted.
        let (mut journal, witness) = (std::mem::take(&mut self.journal), Witness::new(world));
        let view = self.update(frame, &witness);
        if let Some(open) = &mut journal.0 {
            if open.comfort != self.comfort {
                open.comfort.copy_from(&self.comfort);
                open.calls.push(Call::Comfort(values_of(&self.comfort)));
            }
            let Frame {
                dt,
                real_dt,
                look,
                up,
                mode,
                aspect,
                magnification,
                ..
            } = *frame;
            let (subjects, answers, camera) =
                (frame.subjects.into(), witness.answers(), self.name_on_top());
            open.calls.push(Call::Update(Box::new(Update {
                dt,
                real_dt,
                subjects,
                look,
                up,
                mode,
                aspect,
                magnification,
                answers,
                view,
                camera,
            })));
        }
        self.journal = journal;
        view
    }

    fn name_on_top(&self) -> String {
        let name = self.mask().unwrap_or(self.active());
        self.rig
            .find(name)
            .map_or_else(|| name.to_string(), |camera| camera.name().into())
    }
}
