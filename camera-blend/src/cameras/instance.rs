//! One running copy of a camera of the rig.

use camera_collision::lens_that_fits;
use camera_core::glam::{Vec2, Vec3};
use camera_core::parts::{Ability, Memory};
use camera_core::{
    Angles, CameraType, CommonSettings, Context, Event, GameCamera, Handover, Motion, Name, Probe,
    Settings, Shot, Spring, Subject, wrap_angle,
};

use super::centring;
use super::confiner::Confiner;
use super::drivers::{Drivers, Measured};
use super::focus::AutoFocus;
use super::inputs::Inputs;
use super::life::Life;
use super::scene::{Arguments, Scene, Takeover};
use crate::input::{CameraClock, NOBODY};
use crate::report::{Fault, Report};
use crate::rig::{Rig, RigCamera};
use crate::save::SavedCamera;
use crate::shots::map_points;

/// Seconds in which a camera that was fading out turns back to the screen's centre.
const REALIGN_TIME: f32 = 0.06;
/// Radians. A camera that is off the screen's centre by less than this needn't turn back: that
/// much is rounding, or the parallax of its own lag.
const ALIGNED: f32 = 0.005;
/// The most that a subject's motion is scaled by for a camera on real time, so that it stays finite.
const FASTEST_GAME: f32 = 1e3;
/// How far around the subject's core the room is measured, in the subject's radii. That one query
/// usually answers for the lens there, and for the way to the start of an arm.
const ROOM_IN_RADII: f32 = 2.0;

/// A camera of the rig, running or waiting to be reused.
#[derive(Clone)]
pub(crate) struct Instance {
    pub name: Name,
    pub arguments: Arguments,
    /// Driven, and with overrides on top.
    pub settings: Settings,
    /// Those of them that every camera has.
    pub common: CommonSettings,
    /// Its latest good shot.
    pub shot: Shot,
    /// The latest frame's seconds on its clock.
    pub dt: f32,
    /// The player steers it.
    pub steered: bool,
    /// The game's own numbers that it carries.
    pub values: Vec<(Name, f32)>,
    pub(super) drivers: Drivers,
    pub(super) life: Life,
    /// It wants to see the frames in which it is idle.
    pub(super) observes: bool,
    /// Counts up with each activation of any instance.
    pub(super) started: u64,
    behaviour: Box<dyn GameCamera>,
    camera_type: CameraType,
    /// The yaw and pitch that it has yet to be turned by.
    realigning: Spring<Vec2>,
    focus: AutoFocus,
    confiner: Confiner,
    inputs: Inputs,
    /// The revision that `settings` were worked out for.
    settings_revision: Option<u64>,
    /// Its last shot was bad, so its state may be too.
    needs_reset: bool,
    /// It has yet to be activated, and its next update must do that.
    is_unstarted: bool,
}

/// What a camera's first frame came to.
struct FirstShot {
    shot: Shot,
    aim_point: Option<Vec3>,
    steered: bool,
}

impl Instance {
    pub(super) fn new(name: Name, camera_type: &CameraType) -> Self {
        let behaviour = camera_type.create();
        Self {
            name,
            arguments: Arguments::default(),
            settings: camera_type.settings().clone(),
            common: camera_type.settings().read(),
            shot: Shot::default(),
            dt: 0.0,
            steered: false,
            values: Vec::new(),
            drivers: Drivers::default(),
            life: Life::Idle,
            observes: behaviour.observes(),
            started: 0,
            behaviour,
            camera_type: camera_type.clone(),
            realigning: Spring::default(),
            focus: AutoFocus::default(),
            confiner: Confiner::default(),
            inputs: Inputs::default(),
            settings_revision: None,
            needs_reset: false,
            is_unstarted: false,
        }
    }

    /// One that may be updated before it has been activated, as a new input of a running camera is.
    pub(super) fn joining(camera: &RigCamera) -> Self {
        Self {
            is_unstarted: true,
            ..Self::new(camera.id, camera.camera_type())
        }
    }

    /// Whether it stands for this camera of the rig.
    pub(super) fn is_of(&self, camera: Name) -> bool {
        self.name == camera && self.life.is_in_rig()
    }

    pub(super) fn has_type(&self, camera_type: &CameraType) -> bool {
        self.camera_type.behaves_as(camera_type)
    }

    /// Takes what it needs of its camera in the rig, so that it can outlast that. `users` are the
    /// cameras that it is run for, outermost first.
    pub(super) fn match_camera(&mut self, camera: &RigCamera, rig: &Rig, users: &[Name]) {
        self.inputs.match_camera(camera, rig, users);
        self.drivers.match_camera(camera);
        self.values = camera
            .values()
            .map(|(name, value)| (name.into(), value))
            .collect();
    }

    pub(crate) fn can(&self, ability: Ability) -> bool {
        self.camera_type.can(ability)
    }

    /// Whether its shot is worth nothing without a subject.
    pub(crate) fn needs_subject(&self) -> bool {
        self.shot.pivot.is_some() || self.can(Ability::NeedsSubject)
    }

    pub(super) fn save(&self) -> SavedCamera {
        let mut memory = Memory::default();
        self.behaviour.save(&mut memory);
        SavedCamera {
            name: self.name,
            memory,
            inputs: self.inputs.iter().map(Self::save).collect(),
        }
    }

    pub(super) fn restore(&mut self, saved: &SavedCamera) {
        self.behaviour.restore(&saved.memory);
        self.inputs.run(|input| {
            if let Some(saved) = saved.input(input.name) {
                input.restore(saved);
            }
        });
    }

    pub(crate) fn is_turned_by_hand(&self) -> bool {
        self.steered || self.can(Ability::TakesYaw)
    }

    pub(crate) fn can_be_flicked(&self) -> bool {
        self.is_turned_by_hand() || self.can(Ability::LooksAround)
    }

    /// The latest frame, as it had it.
    pub(crate) fn clock(&self) -> CameraClock {
        CameraClock {
            dt: self.dt,
            is_real_time: self.common.real_time,
        }
    }

    pub(crate) fn value(&self, name: Name) -> Option<f32> {
        let (_, value) = self.values.iter().find(|(known, _)| *known == name)?;
        Some(*value)
    }

    /// Starts it, and takes its first shot. Returns the point at the centre of the view that it
    /// takes over.
    pub(super) fn activate(
        &mut self,
        scene: &Scene,
        arguments: Arguments,
        takeover: &Takeover,
        report: &mut Report,
    ) -> Option<Vec3> {
        self.life.start();
        self.is_unstarted = false;
        self.arguments = arguments;
        self.shot = takeover.from.copied().unwrap_or_default();
        self.shot.finished = false;
        self.realigning = Spring::default();
        if self.needs_reset {
            self.behaviour = self.camera_type.create();
        }
        self.follow_teleport(scene);
        self.inputs.run(|input| {
            let saved = takeover.saved.and_then(|saved| saved.input(input.name));
            input.activate(scene, arguments, &Takeover { saved, ..*takeover }, report);
        });
        let last_view = self.shot;
        self.settle_drivers(scene, &last_view);
        if self.drivers.need_shot() {
            // A setting that goes by the camera's own shot can't be settled until there is one.
            let rehearsal = Scene {
                controls: scene.controls.without_zoom(),
                ..*scene
            };
            let trial = self.first_shot(&rehearsal, takeover, report).shot;
            if trial.is_valid() {
                self.settle_drivers(scene, &trial);
            }
        }
        let first = self.first_shot(scene, takeover, report);
        self.steered = first.steered || self.inputs.any_steered();
        if self.accept(first.shot, report) {
            self.confine(scene, true);
        }
        first.aim_point
    }

    fn first_shot(&mut self, scene: &Scene, takeover: &Takeover, report: &mut Report) -> FirstShot {
        let care = centring::care_for_centre(scene);
        let declares_steering = self.camera_type.can(Ability::Steered);
        // A camera that declares nothing may have one, for all we know.
        let has_reticle = takeover.aimed || self.can(Ability::Aims) || !declares_steering;
        self.with_context(scene, true, report, |camera, focus, cx| {
            // It starts settled as of now, so the frame's time and movement are already behind it.
            cx.dt = 0.0;
            cx.motion.step = Vec3::ZERO;
            cx.steering.set = cx.steering.set.or(takeover.resume);
            let handover = takeover.from.map(|from| {
                let is_aim = has_reticle || !centring::is_incidental(from, cx);
                let care = if is_aim { care } else { 0.0 };
                let mut handover = hand_over(camera, cx, from, takeover.steered, care);
                handover.is_cut = takeover.is_cut;
                handover
            });
            camera.activate(cx, handover.as_ref());
            if let Some(saved) = takeover.saved {
                camera.restore(&saved.memory);
            }
            let shot = camera.update(cx);
            *focus = AutoFocus::default();
            FirstShot {
                shot: focus.apply(cx, shot),
                aim_point: handover.map(|handover| handover.aim_point),
                steered: declares_steering || camera.eye_at(cx, &shot, Angles::default()).is_some(),
            }
        })
    }

    fn settle_drivers(&mut self, scene: &Scene, shot: &Shot) {
        if !self.drivers.is_empty() {
            self.drivers.settle(&Measured {
                scene,
                arguments: &self.arguments,
                shot,
            });
            self.settings_revision = None;
        }
    }

    fn advance_drivers(&mut self, scene: &Scene) {
        if self.drivers.is_empty() {
            return;
        }
        let frame = &scene.tick.frame;
        let dt = if self.common.real_time {
            frame.real_dt
        } else {
            frame.dt
        };
        self.drivers.advance(
            &Measured {
                scene,
                arguments: &self.arguments,
                shot: &self.shot,
            },
            dt,
        );
        self.settings_revision = None;
    }

    /// It is wanted again before it has faded out. It still contributes, so it can't start afresh,
    /// but if the view has turned away meanwhile it is steered back. Returns the point at the centre
    /// of that view.
    pub(super) fn realign(
        &mut self,
        scene: &Scene,
        from: &Shot,
        resume: Option<Angles>,
        report: &mut Report,
    ) -> Vec3 {
        self.inputs
            .run(|input| _ = input.realign(scene, from, resume, report));
        // It has had its turn in this frame, so asking it must not move the spring on again.
        let realigning = self.realigning;
        let (aim_point, centred) = self.with_context(scene, false, report, |camera, _, cx| {
            let aim_point = centring::point_at_centre(from, cx);
            (aim_point, centring::angles_for(camera, cx, from, aim_point))
        });
        self.realigning = realigning;

        let pose = self.shot.pose;
        let has_strayed = (aim_point - pose.position).angle_between(pose.forward()) > ALIGNED;
        let wanted = if has_strayed {
            resume.or(centred)
        } else {
            resume
        };
        if let Some(wanted) = wanted {
            let now = scene.tick.horizon.angles_of(pose.rotation);
            self.realigning.value =
                Vec2::new(wrap_angle(wanted.yaw - now.yaw), wanted.pitch - now.pitch);
        }
        aim_point
    }

    /// Takes this frame's shot. It is `wanted` unless it is fading out.
    pub(super) fn update(&mut self, scene: &Scene, wanted: bool, report: &mut Report) {
        if self.needs_reset || self.is_unstarted {
            let last = self.shot;
            let mut takeover = Takeover::of(&last);
            takeover.from = takeover.from.filter(|_| !self.is_unstarted);
            self.activate(scene, self.arguments, &takeover, report);
            return;
        }
        self.follow_teleport(scene);
        self.advance_drivers(scene);
        self.inputs.run(|input| {
            input.arguments = self.arguments;
            input.update(scene, wanted, report);
        });
        let shot = self.with_context(scene, wanted, report, |camera, focus, cx| {
            let shot = camera.update(cx);
            focus.apply(cx, shot)
        });
        if self.accept(shot, report) {
            let tracked = scene.tick.subjects.get(self.arguments.subject);
            let has_jumped = shot.cut || tracked.is_some_and(|tracked| tracked.jumped());
            self.confine(scene, has_jumped || scene.controls.is_flick());
        }
    }

    /// Shows it a frame in which it is idle.
    pub(super) fn observe(&mut self, scene: &Scene, report: &mut Report) {
        self.arguments = Arguments::filming(scene.tick.player);
        self.follow_teleport(scene);
        self.with_context(scene, false, report, |camera, _, cx| camera.observe(cx));
    }

    pub(super) fn shift_origin(&mut self, offset: Vec3) {
        self.behaviour.shift_origin(offset);
        map_points(&mut self.shot, |point| point + offset);
        self.arguments.shift_origin(offset);
        self.inputs.run(|input| input.shift_origin(offset));
    }

    fn follow_teleport(&mut self, scene: &Scene) {
        let tracked = scene.tick.subjects.get(self.arguments.subject);
        if let Some(warp) = tracked.and_then(|tracked| tracked.warp) {
            self.behaviour.warp(&warp);
        }
    }

    /// Keeps a shot, and returns true, if it is good. After a bad one, the last good one stands.
    fn accept(&mut self, shot: Shot, report: &mut Report) -> bool {
        self.needs_reset = !shot.is_valid();
        if self.needs_reset {
            report.add_fault(Fault::BadShot(self.name));
            self.shot.cut = false;
            return false;
        }
        if shot.finished && !self.shot.finished {
            report.events.push(Event::ClipFinished(self.name));
        }
        self.shot = shot;
        true
    }

    /// Brings a new shot's eye within the zones' confinements.
    fn confine(&mut self, scene: &Scene, at_once: bool) {
        // Placed and animated cameras are where their authors want them, and inputs have been
        // confined already.
        let is_confined =
            (self.steered && !self.can(Ability::UsesCameras)) || self.can(Ability::Confined);
        let Some(pivot) = self.shot.pivot.filter(|_| is_confined) else {
            return;
        };
        let origin = scene.tick.origin;
        let in_level = self.shot.pose.position - origin;
        let shift = scene.selection.confine(in_level, pivot - origin) - in_level;
        if at_once {
            self.confiner.snap(&mut self.shot.pose, shift);
        } else {
            self.confiner.follow(&mut self.shot.pose, shift, self.dt);
        }
    }

    fn refresh_settings(&mut self, scene: &Scene) {
        let revision = Some(scene.selection.settings_revision());
        if self.settings_revision == revision || !self.life.is_in_rig() {
            return;
        }
        if let Some(camera) = scene.tick.rig.find(self.name) {
            self.settings.copy_from(camera.settings());
            self.drivers.apply(&mut self.settings);
            scene
                .selection
                .apply_overrides(self.name, &mut self.settings);
            self.common = self.settings.read();
            self.settings_revision = revision;
        }
    }

    /// Gathers what the camera knows in this frame, and calls `run` with it.
    fn with_context<R>(
        &mut self,
        scene: &Scene,
        wanted: bool,
        report: &mut Report,
        run: impl FnOnce(&mut dyn GameCamera, &mut AutoFocus, &mut Context) -> R,
    ) -> R {
        self.refresh_settings(scene);
        let tick = scene.tick;
        let arguments = &self.arguments;
        let tracked = tick.subjects.get(arguments.subject);
        let (subject, motion) = match tracked {
            Some(tracked) => tracked.as_filmed(tick.horizon.up()),
            None => (Subject::new(NOBODY, Vec3::ZERO), Motion::default()),
        };
        let ignore = subject.ignored_ids();
        let probe = Probe::new(tick.world(), &ignore);

        let mut cx = Context::new(
            &tick.frame,
            subject,
            &self.settings,
            probe,
            &mut report.debug,
        );
        cx.horizon = tick.horizon;
        cx.origin = tick.origin;
        cx.origin_remainder = tick.origin_remainder;
        cx.interests = scene.interests;
        cx.bob_scale = tick.comfort.bob_scale;
        cx.target = arguments.target_as_filmed(tick, &subject);
        cx.inputs = self.inputs.shots();
        cx.anchor = arguments.anchor;
        cx.clips = tick
            .rig
            .clips
            .find(arguments.clip.unwrap_or(self.name))
            .map_or(&[], Vec::as_slice);
        // Once nobody gives it a phase, a clip that is fading out plays on by itself.
        cx.phase = if wanted { arguments.phase } else { None };

        cx.screen_lens = tick.comfort.fit(cx.lens, &tick.frame);
        if self.life.is_live() {
            let core = subject.core(tick.horizon.up());
            cx.probe = probe.knowing_room_at(core, ROOM_IN_RADII * subject.radius);
            cx.screen_lens = lens_that_fits(&cx.probe, core, cx.screen_lens);
        }

        cx.motion = motion;
        if cx.dt > 0.0 {
            // On real time, a subject in a slowed game is slow.
            let game_speed = (tick.frame.dt / cx.dt).min(FASTEST_GAME);
            cx.motion.velocity *= game_speed;
            cx.motion.acceleration = cx.motion.acceleration * game_speed * game_speed;
        }

        let left_before = self.realigning.value;
        let realigned = left_before - self.realigning.seek(Vec2::ZERO, REALIGN_TIME, cx.dt);
        self.dt = cx.dt;
        cx.steering = scene.controls.over(self.clock());
        if self.is_turned_by_hand() && cx.steering.set.is_none() {
            cx.steering.turn.yaw += subject.platform_turn_rate * tick.frame.dt;
        }
        cx.steering.turn = cx.steering.turn + Angles::new(realigned.x, realigned.y);
        // A camera that is fading out must not drift from the one that is fading in.
        cx.steering.assists &= wanted;

        run(self.behaviour.as_mut(), &mut self.focus, &mut cx)
    }
}

/// Describes the view `from` to the camera that takes it over. `care` is the weight of holding its
/// centre.
fn hand_over(
    camera: &dyn GameCamera,
    cx: &mut Context,
    from: &Shot,
    steered: bool,
    care: f32,
) -> Handover {
    // That view has this frame's turn in it already, unless the game has set other angles.
    if cx.steering.set.is_none() {
        cx.steering.turn = Angles::default();
    }
    let aim_point = centring::point_at_centre(from, cx);
    let outgoing = cx.horizon.angles_of(from.pose.rotation);
    let centred = centring::angles_for(camera, cx, from, aim_point).unwrap_or(outgoing);
    let parallax = Angles::new(
        wrap_angle(centred.yaw - outgoing.yaw),
        centred.pitch - outgoing.pitch,
    );
    let mut angles = outgoing + parallax * care;
    if !steered {
        angles = centring::with_room(camera, cx, from, angles);
    }
    let mut handover = Handover::new(*from, aim_point, angles);
    handover.steered = steered;
    handover
}
