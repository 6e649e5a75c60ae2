use camera_collision::lens_that_fits;
use camera_core::glam::{Vec2, Vec3};
use camera_core::{
    Angles, CameraType, Context, DebugShapes, Event, Frame, GameCamera, Handover, Horizon, Name,
    Pose, Probe, Settings, Shot, Spring, Subject, Value, World,
};

use crate::Rig;
use crate::comfort::Comfort;
use crate::focus::AutoFocus;
use crate::look::Controls;
use crate::overrides::Overrides;
use crate::stack::centre;
use crate::subjects::{Key, NOBODY, Subjects};
use crate::zones::Zones;

/// Seconds in which a camera that was fading out turns back to the screen's centre.
const REALIGN_TIME: f32 = 0.06;

/// What tells two instances of a camera apart.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Arguments {
    pub subject: Key,
    pub target: Option<Key>,
    pub anchor: Option<Pose>,
    pub clip: Option<Name>,
    pub take: u32,
    /// This and the phase don't tell instances apart.
    pub anchor_moves: bool,
    pub phase: Option<f32>,
}

impl Arguments {
    /// Anchors are compared loosely, since a shift of the origin rounds the game's copy and ours differently.
    pub(crate) fn matches(&self, other: &Self) -> bool {
        let near = |a: Pose, b: Pose| {
            a.position.abs_diff_eq(b.position, 0.005) && a.rotation.abs_diff_eq(b.rotation, 1e-4)
        };
        let same_anchor = self
            .anchor
            .zip(other.anchor)
            .map_or(self.anchor == other.anchor, |(a, b)| near(a, b));
        (self.subject, self.target, self.clip, self.take)
            == (other.subject, other.target, other.clip, other.take)
            && (same_anchor || (self.anchor_moves && other.anchor_moves))
    }
}

/// What all cameras share in one frame.
pub(crate) struct Scene<'a> {
    pub frame: &'a Frame<'a>,
    pub world: &'a dyn World,
    pub horizon: Horizon,
    pub controls: Controls,
    pub subjects: &'a Subjects,
    pub rig: &'a Rig,
    pub overrides: &'a Overrides,
    pub comfort: &'a Comfort,
    pub zones: &'a Zones,
    pub origin: Vec3,
    pub debug: &'a mut DebugShapes,
    pub events: &'a mut Vec<Event>,
    /// A camera whose shot could not be used.
    pub failed: Option<Name>,
}

/// A camera of the rig, running or waiting to be reused.
#[derive(Clone)]
pub(crate) struct Instance {
    pub name: Name,
    pub arguments: Arguments,
    pub settings: Settings,
    /// Its latest good shot.
    pub shot: Shot,
    /// The latest frame's seconds on its clock.
    pub dt: f32,
    /// It is in the stack, or is the mask.
    pub live: bool,
    /// Its camera has left the rig. It runs on until it has faded out.
    pub retired: bool,
    pub observes: bool,
    /// The player steers it.
    pub steered: bool,
    /// It has been called in this frame.
    pub ran: bool,
    behaviour: Box<dyn GameCamera>,
    camera_type: CameraType,
    /// Counts up with each activation of any instance.
    pub started: u64,
    /// The yaw and pitch that it has yet to be turned by.
    realigning: Spring<Vec2>,
    focus: AutoFocus,
    revision: Option<u64>,
    /// Its last shot was bad, so its state may be too.
    broken: bool,
}

impl Instance {
    pub(crate) fn new(name: Name, camera_type: &CameraType) -> Self {
        let behaviour = camera_type.create();
        Self {
            name,
            arguments: Arguments::default(),
            settings: camera_type.settings().clone(),
            shot: Shot::default(),
            dt: 0.0,
            live: false,
            retired: false,
            observes: behaviour.observes(),
            ran: false,
            steered: false,
            behaviour,
            camera_type: camera_type.clone(),
            started: 0,
            realigning: Spring::default(),
            focus: AutoFocus::default(),
            revision: None,
            broken: false,
        }
    }

    pub(crate) fn is_free(&self) -> bool {
        !self.live && !self.ran
    }

    pub(crate) fn type_name(&self) -> &'static str {
        self.camera_type.name()
    }

    /// Starts it, and takes its first shot. Returns the point at the centre of the view that it takes over.
    pub(crate) fn activate(
        &mut self,
        scene: &mut Scene,
        arguments: Arguments,
        from: Option<&Shot>,
        resume: Option<Angles>,
    ) -> Option<Vec3> {
        (self.arguments, self.live) = (arguments, true);
        self.shot = from.copied().unwrap_or_default();
        (self.shot.finished, self.focus, self.realigning) = Default::default();
        if std::mem::take(&mut self.broken) {
            self.behaviour = self.camera_type.create();
        }
        let (shot, aim_point, steered) = self.with_context(scene, true, |camera, focus, cx| {
            // It starts settled as of now, so the frame's time, movement and turn are already behind it.
            (cx.dt, cx.motion.step) = (0.0, Vec3::ZERO);
            cx.steering.set = cx.steering.set.or(resume);
            let handover = from.map(|from| {
                if cx.steering.set.is_none() {
                    cx.steering.turn = Angles::default();
                }
                let aim_point = centre::point_of(from, cx);
                Handover::new(
                    *from,
                    aim_point,
                    centre::solve(camera, cx, from, aim_point)
                        .unwrap_or(cx.horizon.angles_of(from.pose.rotation)),
                )
            });
            camera.activate(cx, handover.as_ref());
            let shot = camera.update(cx);
            (
                focus.apply(cx, shot),
                handover.map(|handover| handover.aim_point),
                camera.eye_at(cx, &shot, Angles::default()).is_some(),
            )
        });
        self.steered = steered;
        self.accept(scene, shot);
        aim_point
    }

    /// It is wanted again before it has faded out. It still contributes, so it can't start afresh, but if the view has
    /// turned away meanwhile it is steered back. Returns the point at the centre of that view.
    pub(crate) fn realign(
        &mut self,
        scene: &mut Scene,
        from: &Shot,
        resume: Option<Angles>,
    ) -> Vec3 {
        /// Radians. Less than this is rounding, or the parallax of a camera's own lag.
        const ALIGNED: f32 = 0.005;
        let (realigning, shot) = (self.realigning, self.shot);
        let (aim_point, wanted) = self.with_context(scene, false, |camera, _, cx| {
            let aim_point = centre::point_of(from, cx);
            (aim_point, centre::solve(camera, cx, from, aim_point))
        });
        self.realigning = realigning;
        if let Some(wanted) = resume.or(wanted.filter(|_| {
            (aim_point - shot.pose.position).angle_between(shot.pose.forward()) > ALIGNED
        })) {
            let now = scene.horizon.angles_of(shot.pose.rotation);
            self.realigning.value = Vec2::new(
                camera_core::wrap_angle(wanted.yaw - now.yaw),
                wanted.pitch - now.pitch,
            );
        }
        aim_point
    }

    pub(crate) fn update(&mut self, scene: &mut Scene, on_top: bool) {
        if self.broken {
            let last = self.shot;
            self.activate(scene, self.arguments, Some(&last), None);
        } else {
            let shot = self.with_context(scene, on_top, |camera, focus, cx| {
                let shot = camera.update(cx);
                focus.apply(cx, shot)
            });
            self.accept(scene, shot);
        }
    }

    pub(crate) fn observe(&mut self, scene: &mut Scene, player: Key) {
        self.arguments = Arguments {
            subject: player,
            ..Arguments::default()
        };
        self.with_context(scene, false, |camera, _, cx| camera.observe(cx));
    }

    pub(crate) fn shift_origin(&mut self, offset: Vec3) {
        self.behaviour.shift_origin(offset);
        crate::stack::map_points(&mut self.shot, |point| point + offset);
        if let Some(anchor) = &mut self.arguments.anchor {
            anchor.position += offset;
        }
    }

    fn accept(&mut self, scene: &mut Scene, shot: Shot) {
        self.broken = !shot.is_valid();
        if self.broken {
            (scene.failed, self.shot.cut) = (Some(self.name), false);
        } else {
            if shot.finished && !self.shot.finished {
                scene.events.push(Event::ClipFinished(self.name));
            }
            self.shot = shot;
            // Placed and animated cameras are where their authors want them.
            if let Some(pivot) = shot.pivot.filter(|_| self.steered) {
                let in_level = shot.pose.position - scene.origin;
                self.shot.pose.position +=
                    scene.zones.confine(in_level, pivot - scene.origin) - in_level;
            }
        }
    }

    fn with_context<R>(
        &mut self,
        scene: &mut Scene,
        on_top: bool,
        run: impl FnOnce(&mut dyn GameCamera, &mut AutoFocus, &mut Context) -> R,
    ) -> R {
        if self.revision != Some(scene.overrides.revision)
            && let Some(camera) = scene.rig.find(self.name).filter(|_| !self.retired)
        {
            self.settings.copy_from(camera.settings());
            scene.overrides.apply(self.name, &mut self.settings);
            self.revision = Some(scene.overrides.revision);
        }
        let tracked = scene.subjects.get(self.arguments.subject);
        let first_call = !std::mem::replace(&mut self.ran, true);
        if let Some(warp) = tracked
            .and_then(|tracked| tracked.warp)
            .filter(|_| first_call)
        {
            self.behaviour.warp(&warp);
        }
        let subject = tracked.map_or_else(
            || Subject::new(NOBODY, Vec3::ZERO),
            |tracked| tracked.subject,
        );
        let ignore = [subject.id];
        let mut cx = Context::new(
            scene.frame,
            subject,
            &self.settings,
            Probe::new(scene.world, &ignore),
            scene.debug,
        );
        cx.motion = tracked.map(|tracked| tracked.motion).unwrap_or_default();
        cx.target = self
            .arguments
            .target
            .and_then(|key| scene.subjects.get(key))
            .map(|tracked| tracked.subject);
        (cx.anchor, cx.horizon, cx.steering) = (
            self.arguments.anchor,
            scene.horizon,
            scene.controls.over(cx.dt),
        );
        cx.clips = scene
            .rig
            .clips
            .find(self.arguments.clip.unwrap_or(self.name))
            .map_or(&[], Vec::as_slice);
        // Once nobody gives it a phase, a clip that is fading out plays on by itself.
        cx.phase = self.arguments.phase.filter(|_| on_top);
        (cx.origin, cx.bob_scale, cx.screen_lens) = (
            scene.origin,
            scene.comfort.bob_scale,
            scene.comfort.fit(cx.lens, scene.frame),
        );
        if self.live {
            cx.screen_lens =
                lens_that_fits(&cx.probe, subject.core(scene.horizon.up()), cx.screen_lens);
        }
        if cx.dt > 0.0 {
            // On real time, a subject in a slowed game is slow.
            let pace = (scene.frame.dt / cx.dt).min(1e3);
            (cx.motion.velocity, cx.motion.acceleration) = (
                cx.motion.velocity * pace,
                cx.motion.acceleration * pace * pace,
            );
        }
        let left = self.realigning.value;
        let realigned = left - self.realigning.seek(Vec2::ZERO, REALIGN_TIME, cx.dt);
        cx.steering.turn = cx.steering.turn + Angles::new(realigned.x, realigned.y);
        // A camera that is fading out must not drift from the one that is fading in.
        cx.steering.assists &= on_top;
        self.dt = cx.dt;
        run(self.behaviour.as_mut(), &mut self.focus, &mut cx)
    }
}

/// The frame's seconds on the clock of a camera with these settings.
pub(crate) fn clock(settings: &Settings, frame: &Frame) -> f32 {
    const REAL_TIME: Name = Name::new("real_time");
    if settings.get(REAL_TIME) == Ok(&Value::Flag(true)) {
        frame.real_dt
    } else {
        frame.dt
    }
}
