//! The fourth stage: mixes the cameras' shots into the gameplay view.
//!
//! `docs/internals/blends.md` has the geometry.

mod carried;
mod centre;
mod collapsed;
mod ends;
mod move_stick;
mod recoil;
mod stack;
mod transition;

use camera_core::glam::{Quat, Vec3};
use camera_core::{
    Angles, Blend, CommonSettings, Event, Name, Probe, RenderCamera, Shot, Subject, Warp,
};

use crate::cameras::{CamerasStage, Incoming, Instance, InstanceId, LiveCameras};
use crate::input::Tick;
use crate::last_frame::LastFrame;
use crate::report::{Fault, Report};
use crate::rig::Rig;
use crate::select::Selection;
use carried::{CollapsedValues, Mixture};
use collapsed::Step;
use ends::Ends;
use move_stick::MoveStick;
use recoil::Recoil;
use stack::{Feed, Feeds, Stack};
use transition::Transition;

/// The gameplay view, and what the output stage needs to know of how it came about.
pub(crate) struct Gameplay {
    /// Blended, kicked by recoil, and as the player's options have it.
    pub shot: Shot,
    /// The same before recoil and those options.
    pub blended: Shot,
    /// The degrees of hand-held sway, blended as the shots are.
    pub sway: f32,
    /// Whom the camera on top films.
    pub subject: Option<Subject>,
    /// The id of its second subject.
    pub target: Option<u64>,
    /// Its shot is arranged around a point.
    pub has_pivot: bool,
    /// The frame's seconds on its clock.
    pub dt: f32,
    pub avoid_cuts: bool,
    /// The player is flicking its view.
    pub is_flicked: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct BlendStage {
    pub stack: Stack,
    pub recoil: Recoil,
    pub move_stick: MoveStick,
    /// The latest gameplay view.
    pub view: RenderCamera,
    /// Its angles, before recoil.
    pub angles: Angles,
    /// False while the view is only there because there was nothing to film yet. The next camera
    /// cuts from such a view.
    has_picture: bool,
    collapsed_values: CollapsedValues,
}

impl Feeds for LiveCameras<'_> {
    fn feed(&self, id: InstanceId) -> Feed<'_> {
        let instance = self.instance(id);
        Feed {
            shot: &instance.shot,
            dt: instance.dt,
        }
    }
}

impl BlendStage {
    pub(crate) fn has_picture(&self) -> bool {
        self.has_picture
    }

    /// The instance on top of the stack; before the first frame, the safeguard.
    pub(crate) fn top(&self) -> InstanceId {
        self.stack.top().unwrap_or(InstanceId::SAFEGUARD)
    }

    pub(crate) fn reserve(&mut self, rig: &Rig) {
        let values = rig.cameras().map(|camera| camera.values().count());
        self.collapsed_values.reserve(values.sum());
    }

    /// One of the numbers that cameras carry, over the whole stack.
    pub(crate) fn mixture(&self, name: Name, cameras: &CamerasStage) -> Mixture {
        let mut sum = Mixture::default();
        for layer in self.stack.layers() {
            let own = match layer.instance {
                Some(id) => cameras.instance(id).value(name).map(Mixture::of),
                None => self.collapsed_values.get(name),
            };
            sum.add(own.unwrap_or_default(), layer.fraction);
        }
        sum
    }

    pub(crate) fn shift_origin(&mut self, offset: Vec3) {
        self.stack
            .warp(&Warp::new(Vec3::ZERO, offset, Quat::IDENTITY, 0.0));
        self.view.pose.position += offset;
    }

    pub(crate) fn update(
        &mut self,
        tick: &Tick,
        selection: &Selection,
        cameras: &mut LiveCameras,
        last: &LastFrame,
        report: &mut Report,
    ) -> Gameplay {
        let outgoing = cameras.instance(self.top());
        let filmed = tick.subjects.get(outgoing.arguments.subject);
        let warp = filmed.and_then(|filmed| filmed.warp);
        let step = Step {
            horizon: tick.horizon,
            carried: filmed.map_or(Vec3::ZERO, |filmed| filmed.moved),
            dt: outgoing.dt,
        };

        // The stack is mixed before anything is pushed, so that a new camera takes over this
        // frame's view. It is pruned afterwards, so that a cut hides the rest at once.
        let mut cut = self.follow_teleports(warp, cameras);
        self.stack.advance(cameras, &step);
        if cameras.running().is_none() || cameras.running() != self.stack.top() {
            self.make_room(cameras, &step);
            let blend = self.push_wanted(tick, cameras, last, report);
            let is_cut = blend.time == 0.0;
            cut |= is_cut;
        }
        if let Some(arrived) = self.stack.prune() {
            report
                .events
                .push(Event::BlendEnded(cameras.instance(arrived).name));
        }
        cameras.retain(|id| self.stack.contains(id));
        if !self.has_picture && cameras.request().is_some() {
            report.add_fault(Fault::NoPlayer);
        }

        let mut blended = self.stack.shot().unwrap_or_default();
        blended.cut |= cut;
        let shot = self.publish(tick, blended);
        if selection.controls.stack.is_turning() {
            self.move_stick.let_go();
        }
        if shot.cut {
            report.events.push(Event::Cut);
            self.move_stick
                .hold(last.angles.yaw, warp.map_or(0.0, |warp| warp.yaw));
        }

        let top = cameras.instance(self.top());
        let target = top.arguments.target.and_then(|key| tick.subjects.get(key));
        Gameplay {
            shot,
            blended,
            sway: self.sway(cameras),
            subject: subject_of(top, tick),
            target: target.map(|target| target.subject.id),
            has_pivot: top.shot.pivot.is_some(),
            dt: top.dt,
            is_flicked: top.steered && selection.controls.stack.is_flick(),
            avoid_cuts: cameras.request().is_some_and(|request| request.avoid_cuts),
        }
    }

    /// Carries the stack through `warp`, the teleport of the subject on top. Returns whether the
    /// view jumps, as it does if any camera's subject was teleported.
    fn follow_teleports(&mut self, warp: Option<Warp>, cameras: &LiveCameras) -> bool {
        if let Some(warp) = &warp {
            self.stack.warp(warp);
        }
        if !cameras.any_subject_warped() {
            return false;
        }
        // A camera with no pivot stays behind, so a blend with it would cross the level.
        let stays_behind = |id: InstanceId| cameras.instance(id).shot.pivot.is_none();
        if self
            .stack
            .layers()
            .filter_map(|layer| layer.instance)
            .any(stays_behind)
        {
            self.stack.finish();
        }
        true
    }

    /// Collapses the oldest entries of a full stack, with the numbers that their cameras carry.
    fn make_room(&mut self, cameras: &LiveCameras, step: &Step) {
        if self.stack.is_full() {
            for (id, weight) in self.stack.oldest_two() {
                self.collapsed_values
                    .cover(&cameras.instance(id).values, weight);
            }
        }
        self.stack.make_room(step);
    }

    /// Puts the wanted camera on top, and returns the blend that it got.
    fn push_wanted(
        &mut self,
        tick: &Tick,
        cameras: &mut LiveCameras,
        last: &LastFrame,
        report: &mut Report,
    ) -> Blend {
        let outgoing = cameras.instance(self.top());
        let outgoing_name = outgoing.name;
        let steering = outgoing.steered;
        let from = self.view_to_take_over(tick, cameras, steering);
        let incoming = cameras.take_over(from.as_ref(), steering, report);

        let instance = cameras.instance(incoming.id);
        let films_nobody = instance.shot.pivot.is_some() && subject_of(instance, tick).is_none();
        self.has_picture = !films_nobody && (self.has_picture || cameras.request().is_some());

        let asked = asked_blend(tick, cameras, outgoing_name, instance.name);
        let planned = from.and_then(|from| plan(tick, cameras, &from, &incoming, asked, last));
        let blend = if planned.is_some() { asked } else { Blend::CUT };
        let transition = planned.unwrap_or_default();
        self.stack
            .push(cameras, &tick.horizon, incoming.id, blend, transition);

        report.events.push(Event::Activated(instance.name));
        if blend.time > 0.0 {
            report.events.push(Event::BlendBegan(instance.name));
            // Between two views that the player steers, the heading carries over. In a fight the
            // stick must go by the view, for the player to circle the enemy.
            let keeps_heading = steering && instance.steered;
            if !keeps_heading && instance.arguments.target.is_none() {
                self.move_stick.hold(last.angles.yaw, 0.0);
            }
        }
        blend
    }

    /// This frame's blend so far, unless it is nothing for the wanted camera to start from.
    fn view_to_take_over(
        &self,
        tick: &Tick,
        cameras: &LiveCameras,
        steering: bool,
    ) -> Option<Shot> {
        if !self.has_picture {
            return None;
        }
        if let Some(subject) = tick.subjects.get(cameras.wanted_subject()) {
            // After a teleport, only a view that the player was steering has come along.
            let left_behind = subject.warp.is_some() && !steering;
            if subject.respawned || left_behind {
                return None;
            }
        }
        self.stack.shot()
    }

    /// Makes the gameplay view from the blended shot, and returns it as a shot.
    fn publish(&mut self, tick: &Tick, mut shot: Shot) -> Shot {
        self.angles = tick.horizon.angles_of(shot.pose.rotation);
        let look = tick.rig.look().read();
        let kicked = self
            .recoil
            .apply(&look, &tick.horizon, shot.pose.rotation, tick.frame.dt);
        shot.pose.rotation = tick.comfort.limit_roll(&tick.horizon, kicked);
        shot.lens = tick.comfort.fit(shot.lens, &tick.frame);
        self.view = RenderCamera::new(shot.pose, shot.lens);
        self.view.cut = shot.cut;
        shot
    }

    fn sway(&self, cameras: &LiveCameras) -> f32 {
        let mut sway = 0.0;
        for layer in self.stack.layers() {
            if let Some(id) = layer.instance {
                let settings: CommonSettings = cameras.instance(id).settings.read();
                sway += layer.fraction * settings.sway;
            }
        }
        sway
    }
}

fn subject_of(instance: &Instance, tick: &Tick) -> Option<Subject> {
    let tracked = tick.subjects.get_somebody(instance.arguments.subject)?;
    Some(tracked.subject)
}

/// The request's own blend, or else the rig's.
fn asked_blend(tick: &Tick, cameras: &LiveCameras, from: Name, to: Name) -> Blend {
    let own = cameras.request().and_then(|request| request.blend);
    own.unwrap_or_else(|| tick.rig.blend(from, to))
}

/// The path from the view `from` to the incoming camera; `None` if it is to be a cut.
fn plan(
    tick: &Tick,
    cameras: &LiveCameras,
    from: &Shot,
    incoming: &Incoming,
    blend: Blend,
    last: &LastFrame,
) -> Option<Transition> {
    if blend.time == 0.0 || tick.comfort.blends_as_cuts {
        return None;
    }
    let subject = &tick.subjects.get(cameras.wanted_subject())?.subject;
    let ignore = [subject.id];
    let probe = Probe::new(tick.world, &ignore);
    let to = &cameras.instance(incoming.id).shot;
    let ends = Ends { from, to };

    let mut transition = Transition::new(&tick.horizon, ends, blend.path, incoming.aim_point);
    if transition.avoid_obstacles(&probe, &tick.horizon, ends, subject) {
        return Some(transition);
    }
    // Failing a bent path, the guard can take the eye back to the subject and out again.
    let core = subject.core(tick.horizon.up());
    let guard_can_lead =
        last.guard_has_path && (to.pivot.is_some() || probe.is_clear(core, to.pose.position, 0.0));
    let avoids_cuts = cameras.request().is_some_and(|request| request.avoid_cuts);
    (guard_can_lead || avoids_cuts).then_some(transition)
}
