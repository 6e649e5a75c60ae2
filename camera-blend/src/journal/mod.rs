//! A journal of all that a manager is given. It is MessagePack, in which structs are lists and
//! variants go by name, so a later version may add variants, and fields at the end.

mod worlds;

use std::mem;
use std::sync::Weak;

use camera_core::glam::Vec3;
use camera_core::parts::{NamedPoint, PointOfInterest};
use camera_core::{
    AngleLimits, Angles, Frame, Horizon, LookInput, Mode, Name, Pose, RenderCamera, Request,
    Settings, Subject,
};
use serde::{Deserialize, Serialize};

use crate::authored::Override;
use crate::rig::image::{RigImage, Values, values_of};
use crate::save::SavedCameras;
use crate::select::{Persistent, ZonesMemory};
use worlds::Answer;
pub(crate) use worlds::{RecordingWorld, ReplayWorld};

/// A call that changes a manager.
#[derive(Serialize, Deserialize)]
pub(crate) enum Call {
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
    WarpThrough(u64, Pose, Pose),
    SubjectOfZones(Option<u64>),
    SubjectOfZone(Name, Option<u64>),
    MoveZone(Name, Pose),
    Restore(Box<SavedCameras>),
}

/// What a manager keeps when a journal starts. Cameras' own state can't be written, so they start
/// afresh.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Start {
    pub seed: u64,
    pub origin: Vec3,
    pub angles: Angles,
    pub limits: AngleLimits,
    pub this_frame: Vec<Request>,
    pub persistent: Vec<Persistent>,
    pub overrides: Vec<(Name, Override)>,
    pub zones: ZonesMemory,
    pub horizon: Option<Horizon>,
    #[serde(default)]
    pub origin_remainder: Vec3,
}

/// A frame, what the world answered in it, and what came of it.
#[derive(Serialize, Deserialize)]
pub(crate) struct Update {
    dt: f32,
    real_dt: f32,
    subjects: Vec<Subject>,
    look: LookInput,
    up: Vec3,
    mode: Mode,
    aspect: f32,
    magnification: f32,
    answers: Vec<Answer>,
    pub view: RenderCamera,
    /// The camera on top, or its mask.
    pub camera: String,
    #[serde(default)]
    points: Vec<NamedPoint>,
    #[serde(default)]
    interests: Vec<PointOfInterest>,
    #[serde(default)]
    water: Option<Vec3>,
}

impl Update {
    pub(crate) fn new(
        frame: &Frame,
        world: RecordingWorld,
        view: RenderCamera,
        camera: String,
    ) -> Self {
        Self {
            dt: frame.dt,
            real_dt: frame.real_dt,
            subjects: frame.subjects.into(),
            look: frame.look,
            up: frame.up,
            mode: frame.mode,
            aspect: frame.aspect,
            magnification: frame.magnification,
            answers: world.into_answers(),
            view,
            camera,
            points: frame.points.into(),
            interests: frame.interests.into(),
            water: frame.water,
        }
    }

    pub(crate) fn frame(&self) -> Frame<'_> {
        let mut frame = Frame::new(self.dt, &self.subjects)
            .with_real_dt(self.real_dt)
            .with_look(self.look)
            .with_up(self.up)
            .with_mode(self.mode)
            .with_points(&self.points)
            .with_interests(&self.interests)
            .with_aspect(self.aspect);
        frame.magnification = self.magnification;
        frame.water = self.water;
        frame
    }

    pub(crate) fn world(&self) -> ReplayWorld<'_> {
        ReplayWorld::new(&self.answers)
    }
}

/// It is off in a clone, which goes its own way from then on.
#[derive(Default)]
pub(crate) struct Journal {
    is_on: bool,
    calls: Vec<Call>,
    /// As last noted. The game changes it through a reference, with no call to note.
    comfort: Settings,
    /// It stops once this has gone.
    pub keeper: Option<Weak<()>>,
}

impl Clone for Journal {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Journal {
    pub(crate) fn starting_with(calls: Vec<Call>) -> Self {
        Self {
            is_on: true,
            calls,
            ..Self::default()
        }
    }

    pub(crate) fn is_on(&self) -> bool {
        self.is_on
    }

    pub(crate) fn note(&mut self, call: impl FnOnce() -> Call) {
        self.stop_if_abandoned();
        if self.is_on {
            self.calls.push(call());
        }
    }

    fn stop_if_abandoned(&mut self) {
        if self
            .keeper
            .as_ref()
            .is_some_and(|keeper| keeper.strong_count() == 0)
        {
            *self = Self::default();
        }
    }

    /// Notes the player's options, if they have changed.
    pub(crate) fn note_comfort(&mut self, comfort: &Settings) {
        if self.comfort != *comfort {
            self.comfort.copy_from(comfort);
            self.note(|| Call::Comfort(values_of(comfort)));
        }
    }

    /// What has been noted since this was last called; `None` if it is off.
    pub(crate) fn take(&mut self) -> Option<Vec<u8>> {
        self.stop_if_abandoned();
        if !self.is_on {
            return None;
        }
        rmp_serde::to_vec(&mem::take(&mut self.calls)).ok()
    }
}
