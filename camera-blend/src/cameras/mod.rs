//! The third stage: runs every live camera, and gets a shot from each.
//!
//! A camera that is starting takes over a view, which only a later stage can make: the stack's
//! blend of this frame for a new camera, and the guarded view for a mask. So this stage returns
//! [`LiveCameras`], through which those stages start them.

mod centring;
mod confiner;
mod drivers;
mod fly;
mod focus;
mod inputs;
mod instance;
mod life;
mod pool;
mod saving;
mod scene;

use camera_core::glam::Vec3;
use camera_core::parts::{Ability, PointOfInterest};
use camera_core::{Name, Request, Settings, Shot};

use crate::input::{SubjectKey, Tick};
use crate::report::Report;
use crate::rig::Rig;
use crate::select::{Selection, Wanted};
pub(crate) use fly::fly;
pub(crate) use instance::Instance;
pub(crate) use pool::InstanceId;
use pool::Pool;
use saving::Restored;
use scene::{Arguments, Scene, Takeover};

#[derive(Clone, Default)]
pub(crate) struct CamerasStage {
    pool: Pool,
    /// The instance that masks the stack.
    mask: Option<InstanceId>,
    /// The rig's, side by side as a context needs them.
    interests: Vec<PointOfInterest>,
    restored: Option<Restored>,
}

impl CamerasStage {
    pub(crate) fn instance(&self, id: InstanceId) -> &Instance {
        &self.pool[id]
    }

    pub(crate) fn mask(&self) -> Option<&Instance> {
        self.mask.map(|id| &self.pool[id])
    }

    /// Puts a camera's driven settings where its latest instance has them, if one is live.
    pub(crate) fn apply_drivers(&self, camera: Name, settings: &mut Settings) {
        if let Some(latest) = self.latest_of(camera) {
            latest.drivers.apply(settings);
        }
    }

    /// The value that drives a setting in that instance.
    pub(crate) fn driving_value(&self, camera: Name, setting: Name) -> Option<f32> {
        self.latest_of(camera)?.drivers.input_of(setting)
    }

    fn latest_of(&self, camera: Name) -> Option<&Instance> {
        let live = self.pool.live().map(|id| &self.pool[id]);
        let of_camera = live.filter(|instance| instance.is_of(camera));
        of_camera.max_by_key(|instance| instance.started)
    }

    /// Whether a live camera films this subject.
    pub(crate) fn films(&self, key: SubjectKey) -> bool {
        self.pool.live().any(|id| {
            let arguments = &self.pool[id].arguments;
            arguments.subject == key || arguments.target == Some(key)
        })
    }

    pub(crate) fn match_rig(&mut self, rig: &Rig) {
        self.pool.match_rig(rig);
        self.interests = rig.interests().map(|(_, point)| *point).collect();
    }

    pub(crate) fn shift_origin(&mut self, offset: Vec3) {
        self.pool.shift_origin(offset);
        if let Some(restored) = &mut self.restored {
            restored.shift_origin(offset);
        }
    }

    /// Updates every camera that is in the stack.
    pub(crate) fn update<'a>(
        &'a mut self,
        tick: &'a Tick<'a>,
        selection: &'a Selection<'a>,
        report: &mut Report,
    ) -> LiveCameras<'a> {
        let scene = Scene {
            tick,
            selection,
            controls: selection.controls.stack,
            interests: &self.interests,
        };
        let running = self.running(selection.wanted.as_ref());

        // The one that is wanted goes first, and so has first call on a budget of queries.
        if let Some(id) = running {
            if let Some(wanted) = &selection.wanted {
                self.pool[id].arguments = Arguments::of(wanted);
            }
            self.pool[id].update(&scene, true, report);
        }
        for (id, instance) in self.pool.live_mut() {
            if Some(id) != running && Some(id) != self.mask {
                instance.update(&scene, false, report);
            }
        }
        LiveCameras {
            pool: &mut self.pool,
            mask: &mut self.mask,
            restored: &mut self.restored,
            scene,
            running,
        }
    }

    /// The instance in the stack that already does what is wanted.
    fn running(&self, wanted: Option<&Wanted>) -> Option<InstanceId> {
        let Some(wanted) = wanted else {
            return in_stack(&self.pool, self.mask).find(|id| *id == InstanceId::SAFEGUARD);
        };
        let arguments = Arguments::of(wanted);
        in_stack(&self.pool, self.mask).find(|id| {
            let instance = &self.pool[*id];
            *id != InstanceId::SAFEGUARD
                && instance.is_of(wanted.request.camera)
                && instance.arguments.matches(&arguments)
        })
    }
}

/// The cameras, for the rest of a frame in which those in the stack have had their turn.
pub(crate) struct LiveCameras<'a> {
    pool: &'a mut Pool,
    mask: &'a mut Option<InstanceId>,
    restored: &'a mut Option<Restored>,
    scene: Scene<'a>,
    running: Option<InstanceId>,
}

/// A camera that has been made ready to go on top of the stack.
pub(crate) struct Incoming {
    pub id: InstanceId,
    /// The point at the centre of the view that it takes over, if it was turned to that.
    pub aim_point: Option<Vec3>,
}

/// What the mask came to.
pub(crate) struct Masked {
    /// `None` if nothing masks the stack.
    pub shot: Option<Shot>,
    /// A mask has come, gone or been replaced.
    pub changed: bool,
}

impl LiveCameras<'_> {
    pub(crate) fn instance(&self, id: InstanceId) -> &Instance {
        &self.pool[id]
    }

    /// The request that won the stack; `None` for the safeguard.
    pub(crate) fn request(&self) -> Option<&Request> {
        self.scene
            .selection
            .wanted
            .as_ref()
            .map(|wanted| &wanted.request)
    }

    /// The camera that it asks for.
    pub(crate) fn wanted_camera(&self) -> Name {
        self.request()
            .map_or(self.instance(InstanceId::SAFEGUARD).name, |request| {
                request.camera
            })
    }

    /// Where an instance's subject is.
    pub(crate) fn feet_of(&self, instance: &Instance) -> Vec3 {
        let tracked = self.scene.tick.subjects.get(instance.arguments.subject);
        tracked.map_or(Vec3::ZERO, |tracked| {
            tracked.as_filmed(self.scene.tick.horizon.up()).0.feet
        })
    }

    /// Whom that request films.
    pub(crate) fn wanted_subject(&self) -> SubjectKey {
        self.wanted_arguments().subject
    }

    /// The instance in the stack that already does what is wanted.
    pub(crate) fn running(&self) -> Option<InstanceId> {
        self.running
    }

    /// Whether the subject of any camera in the stack was teleported in this frame.
    pub(crate) fn any_subject_warped(&self) -> bool {
        in_stack(self.pool, *self.mask).any(|id| {
            let tracked = self
                .scene
                .tick
                .subjects
                .get(self.instance(id).arguments.subject);
            tracked.is_some_and(|tracked| tracked.warp.is_some())
        })
    }

    /// Readies the wanted camera to take over the view `from`, on top of which is `outgoing`.
    pub(crate) fn take_over(
        &mut self,
        from: Option<&Shot>,
        outgoing: InstanceId,
        is_cut: bool,
        report: &mut Report,
    ) -> Incoming {
        let steering = self.pool[outgoing].steered;
        let aimed = self.pool[outgoing].can(Ability::Aims);
        let resume = self.scene.selection.wanted.and_then(|wanted| wanted.resume);
        if let Some(id) = self.running {
            // A brief look through a placed camera shouldn't turn the player's.
            let aim_point = match from {
                Some(from) if steering || resume.is_some() => {
                    Some(self.pool[id].realign(&self.scene, from, resume, report))
                }
                _ => None,
            };
            return Incoming { id, aim_point };
        }

        let camera: Option<Name> = self.request().map(|request| request.camera);
        let spare = camera.and_then(|camera| self.pool.spare(camera));
        let id = spare.unwrap_or(InstanceId::SAFEGUARD);
        let arguments = self.wanted_arguments();
        if self.restored.is_some() {
            self.resume(id, arguments, report);
            return Incoming {
                id,
                aim_point: None,
            };
        }
        let takeover = Takeover {
            from,
            steered: steering,
            is_cut,
            aimed,
            resume,
            saved: None,
        };
        let aim_point = self.pool[id].activate(&self.scene, arguments, &takeover, report);
        Incoming { id, aim_point }
    }

    /// Starts a camera from the view of a save game. That is kept for the next one if this one isn't
    /// asked for, or is waiting for its subject.
    fn resume(&mut self, id: InstanceId, arguments: Arguments, report: &mut Report) {
        let Some(restored) = self.restored.as_ref() else {
            return;
        };
        let filmed = self.scene.tick.subjects.get_somebody(arguments.subject);
        let shot = restored.shot_for(filmed.map(|filmed| filmed.subject.feet));
        let instance = &mut self.pool[id];
        let takeover = Takeover {
            steered: true,
            is_cut: true,
            saved: restored
                .camera
                .as_ref()
                .filter(|saved| saved.name == instance.name),
            ..Takeover::of(&shot)
        };
        instance.activate(&self.scene, arguments, &takeover, report);

        let is_waiting = instance.needs_subject() && filmed.is_none();
        if self.request().is_some() && !is_waiting {
            *self.restored = None;
        }
    }

    /// Stops the cameras that are no longer `in_stack`.
    pub(crate) fn retain(&mut self, in_stack: impl Fn(InstanceId) -> bool) {
        let mask = *self.mask;
        for (id, instance) in self.pool.live_mut() {
            if !in_stack(id) && Some(id) != mask {
                instance.life.leave_stack();
            }
        }
    }

    /// Ends the cameras' frame: runs the mask, which if it is new starts at `view`, and lets idle
    /// cameras that asked for it see the frame.
    pub(crate) fn finish(mut self, view: &Shot, report: &mut Report) -> Masked {
        let changed = self.run_mask(view, report);
        self.pool
            .for_each_observer(|instance| instance.observe(&self.scene, report));
        self.pool.end_frame();
        Masked {
            shot: self.mask.map(|id| self.pool[id].shot),
            changed,
        }
    }

    /// Returns whether the mask changed.
    fn run_mask(&mut self, view: &Shot, report: &mut Report) -> bool {
        let scene = Scene {
            controls: self.scene.selection.controls.mask,
            ..self.scene
        };
        let wanted = scene.selection.mask.as_ref();
        let Self { pool, mask, .. } = self;

        if let Some((id, wanted)) = mask.zip(wanted)
            && pool[id].is_of(wanted.request.camera)
        {
            pool[id].arguments = Arguments::of(wanted);
            pool[id].update(&scene, true, report);
            return false;
        }

        let old = mask.take();
        if let Some(id) = old {
            pool[id].life.stop();
        }
        if let Some(wanted) = wanted {
            **mask = pool.spare(wanted.request.camera);
            if let Some(id) = **mask {
                pool[id].activate(&scene, Arguments::of(wanted), &Takeover::of(view), report);
            }
        }
        old.is_some() || wanted.is_some()
    }

    fn wanted_arguments(&self) -> Arguments {
        match &self.scene.selection.wanted {
            Some(wanted) => Arguments::of(wanted),
            None => Arguments::filming(self.scene.tick.player),
        }
    }
}

fn in_stack(pool: &Pool, mask: Option<InstanceId>) -> impl Iterator<Item = InstanceId> {
    pool.live().filter(move |id| Some(*id) != mask)
}
