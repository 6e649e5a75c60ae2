//! The fifth stage: from the gameplay view to the view that is drawn.
//!
//! In order: shake, the guard, fades, the mask, the waterline and stereo. None of it reaches the gameplay view.

mod fades;
mod noise;
mod shake;
mod stereo;
mod waterline;

use camera_collision::{Guard, GuardInput, Guarded};
use camera_core::glam::{Quat, Vec3};
use camera_core::{GuardPolicy, Pose, Probe, RenderCamera, Shot, Subject};

use crate::blend::Gameplay;
use crate::cameras::{LiveCameras, Masked};
use crate::input::{Tick, shift_subject};
use crate::report::Report;
use crate::select::Selection;
pub use fades::Fade;
use fades::{Fades, Sight};
use shake::Shakes;
use stereo::Stereo;

#[derive(Clone, Debug, Default)]
pub(crate) struct OutputStage {
    pub shakes: Shakes,
    guard: Guard,
    pub fades: Fades,
    pub stereo: Stereo,
    /// The latest view to draw.
    pub view: RenderCamera,
    /// What the guard did to it; `None` if the shot opted out.
    pub guarded: Option<Guarded>,
    /// Whom it shows.
    pub subject: Option<Subject>,
    /// Its near plane is under the water's surface.
    pub is_under_water: bool,
}

/// The gameplay view's pose with shake on it.
struct Shaken {
    pose: Pose,
    /// How far the shake moved the eye.
    offset: Vec3,
}

impl OutputStage {
    pub(crate) fn update(
        &mut self,
        tick: &Tick,
        selection: &Selection,
        gameplay: &Gameplay,
        cameras: LiveCameras,
        report: &mut Report,
    ) -> RenderCamera {
        self.subject = gameplay.subject;
        let shaken = self.shake(tick, selection, gameplay);
        let view = self.guard(tick, gameplay, &shaken, report);
        self.fade(tick, gameplay, &view);
        self.view = mask(tick, gameplay, view, cameras, report);
        self.is_under_water = tick.frame.water.is_some_and(|surface| {
            waterline::keep_to_one_side(&mut self.view, surface, tick.horizon.up())
        });
        self.stereo.update(self.view.cut, tick.frame.real_dt);
        self.view
    }

    /// Whether the guard knows a clear path from the eye to the subject.
    pub(crate) fn guard_has_path(&self) -> bool {
        self.guard.has_way_to_subject()
    }

    pub(crate) fn shift_origin(&mut self, offset: Vec3) {
        self.shakes.shift_origin(offset);
        self.guard.shift_origin(offset);
        self.view.pose.position += offset;
        if let Some(subject) = &mut self.subject {
            shift_subject(subject, offset);
        }
    }

    fn shake(&mut self, tick: &Tick, selection: &Selection, gameplay: &Gameplay) -> Shaken {
        for name in selection.shakes {
            // It may have been unloaded since its zone was added.
            if let Some(shake) = tick.rig.shakes.find(*name) {
                self.shakes.add(*name, shake, 1.0);
            }
        }
        let pose = gameplay.shot.pose;
        let listener = subject_core(tick, gameplay).unwrap_or(pose.position);
        self.shakes
            .spread_impulses(tick.rig, listener, tick.frame.dt);

        let shake = self.shakes.update(
            &tick.comfort,
            &gameplay.blended.lens,
            gameplay.sway,
            tick.frame.dt,
        );
        let offset = shake.map_or(Vec3::ZERO, |shake| pose.rotation * shake.position);
        let rotation = shake.map_or(pose.rotation, |shake| pose.rotation * shake.rotation);
        Shaken {
            pose: Pose::new(pose.position + offset, rotation),
            offset,
        }
    }

    fn guard(
        &mut self,
        tick: &Tick,
        gameplay: &Gameplay,
        shaken: &Shaken,
        report: &mut Report,
    ) -> RenderCamera {
        let shot = &gameplay.shot;
        let mut view = RenderCamera::new(shaken.pose, shot.lens);
        view.cut = shot.cut;
        if shot.guard != GuardPolicy::Guarded {
            self.guard = Guard::default();
            self.guarded = None;
            return view;
        }

        let core = subject_core(tick, gameplay)
            .or(shot.pivot)
            .unwrap_or(shot.pose.position);
        let mut input = GuardInput::new(shot.pose.position, shot.lens, core, gameplay.dt);
        input.shake = shaken.offset;
        input.cut = shot.cut;
        input.subject_velocity = gameplay.subject_velocity;
        input.is_flicked = gameplay.is_flicked;
        input.avoid_cuts = gameplay.avoid_cuts;
        input.leashed = gameplay.is_leashed && gameplay.subject.is_some();
        if let Some(subject) = &gameplay.subject {
            input.speed_scale = subject.speed_scale();
            input.carried = self.carried_by_platform(tick, subject);
        }
        let ignored = gameplay.subject.map(|subject| subject.ignored_ids());
        let probe = Probe::new(tick.world(), ignored.as_deref().unwrap_or_default());
        let guarded = self.guard.update(&probe, &input);
        self.guard.draw(&mut report.debug);
        self.guarded = Some(guarded);

        view.pose.position = guarded.eye;
        view.lens = guarded.lens;
        view.cut |= guarded.cut;
        view
    }

    /// How far the subject's platform moves the place where the eye was.
    fn carried_by_platform(&self, tick: &Tick, subject: &Subject) -> Vec3 {
        let travel = subject.platform_velocity * tick.frame.dt;
        let turn = subject.platform_turn_rate * tick.frame.dt;
        let Some(last) = self.guarded.filter(|_| turn != 0.0) else {
            return travel;
        };
        let arm = last.eye + travel - subject.feet;
        travel + Quat::from_axis_angle(tick.horizon.up(), turn) * arm - arm
    }

    fn fade(&mut self, tick: &Tick, gameplay: &Gameplay, view: &RenderCamera) {
        let Some(subject) = &gameplay.subject else {
            self.fades = Fades::default();
            return;
        };
        let sight = Sight {
            view,
            subject,
            target: gameplay.target,
            up: tick.horizon.up(),
        };
        self.fades.update(tick.world(), &sight, gameplay.dt);
    }
}

/// The view of the camera that masks the stack, or with none, `view`.
fn mask(
    tick: &Tick,
    gameplay: &Gameplay,
    view: RenderCamera,
    cameras: LiveCameras,
    report: &mut Report,
) -> RenderCamera {
    // A new mask starts where the guard left the eye, with no shake in its rotation.
    let start = Pose::new(view.pose.position, gameplay.shot.pose.rotation);
    let Masked { shot, changed } = cameras.finish(&Shot::new(start, gameplay.blended.lens), report);
    let mut view = shot.map_or(view, |shot| {
        let mut masked = RenderCamera::new(shot.pose, tick.comfort.fit(shot.lens, &tick.frame));
        masked.cut = shot.cut;
        masked
    });
    view.cut |= changed;
    view
}

fn subject_core(tick: &Tick, gameplay: &Gameplay) -> Option<Vec3> {
    gameplay
        .subject
        .map(|subject| subject.core(tick.horizon.up()))
}
