//! The fourth stage: mixes the cameras' shots into the gameplay view.
//!
//! `docs/internals/blends.md` has the geometry.

mod around;
mod carried;
mod centre;
mod collapsed;
mod ends;
mod move_stick;
mod plan;
mod recoil;
mod righting;
mod sight;
mod stack;
mod transition;
mod water;

use camera_core::glam::{Quat, Vec3};
use camera_core::{Angles, Event, GuardPolicy, Name, RenderCamera, Shot, Subject, Warp};

use crate::cameras::{CamerasStage, Instance, InstanceId, LiveCameras};
use crate::input::Tick;
use crate::last_frame::LastFrame;
use crate::report::{Fault, Report};
use crate::rig::Rig;
use crate::select::Selection;
use carried::{CollapsedValues, Mixture};
use collapsed::Step;
use move_stick::MoveStick;
use plan::{Asked, Outgoing, Plan};
use recoil::Recoil;
use righting::{Righting, RightingInput};
use sight::SightBoom;
use stack::{Feed, Feeds, Stack};
use water::{WaterInput, WaterSide};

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
    /// That subject's, over its platform.
    pub subject_velocity: Vec3,
    /// The id of its second subject.
    pub target: Option<u64>,
    /// The eye may come toward that subject, as one on a boom may.
    pub is_leashed: bool,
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
    /// Its angles, before recoil and any tilt that a portal has left.
    pub angles: Angles,
    /// False while the view is only there because there was nothing to film yet. The next camera
    /// cuts from such a view.
    has_picture: bool,
    collapsed_values: CollapsedValues,
    sight: SightBoom,
    righting: Righting,
    water: WaterSide,
}

impl Feeds for LiveCameras<'_> {
    fn feed(&self, id: InstanceId) -> Feed<'_> {
        let instance = self.instance(id);
        Feed {
            shot: &instance.shot,
            dt: instance.dt,
            feet: self.feet_of(instance),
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
        self.water.shift_origin(offset);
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
        if self.sight.has_failed() && self.stack.may_cut() {
            self.stack.finish();
            cut = true;
        }
        self.stack.advance(cameras, &step);
        if cameras.running().is_none() || cameras.running() != self.stack.top() {
            self.make_room(cameras, &step);
            cut |= self.push_wanted(tick, cameras, last, report);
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
        if blended.cut && !self.stack.needs_sight() {
            self.sight = SightBoom::default();
        }
        let top = cameras.instance(self.top());
        self.sight
            .update(tick, &self.stack, &*cameras, &mut blended, top.dt);
        if top.steered {
            let pull = selection.controls.stack.against_recoil(top.clock());
            self.recoil.pull_back(pull);
        }
        self.angles = tick.horizon.angles_of(blended.pose.rotation);
        self.adapt_to_place(tick, cameras, &mut blended);
        let shot = self.publish(tick, blended);
        if selection.controls.stack.is_turning() {
            self.move_stick.let_go();
        }
        if let Some(filmed) = filmed {
            self.move_stick
                .turn_with(filmed.subject.platform_turn_rate * tick.frame.dt);
        }
        if shot.cut {
            report.events.push(Event::Cut);
            self.move_stick
                .hold(last.angles.yaw, warp.map_or(0.0, |warp| warp.yaw));
        }

        Gameplay {
            shot,
            blended,
            sway: self.sway(cameras),
            subject: subject_of(top, tick),
            subject_velocity: tick
                .subjects
                .get(top.arguments.subject)
                .map_or(Vec3::ZERO, |top| top.motion.velocity),
            target: top.arguments.target_id,
            is_leashed: top.shot.pivot.is_some() || self.sight.is_in_use(),
            dt: top.dt,
            is_flicked: top.can_be_flicked() && selection.controls.stack.is_flick(),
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
        if self.has_layer_with_no_pivot(cameras) {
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

    /// Puts the wanted camera on top, and returns whether that was a cut.
    fn push_wanted(
        &mut self,
        tick: &Tick,
        cameras: &mut LiveCameras,
        last: &LastFrame,
        report: &mut Report,
    ) -> bool {
        let old_top = cameras.instance(self.top());
        let was_steered = old_top.steered;
        let asked = Asked::between(tick, cameras, old_top.name, cameras.wanted_camera());
        let outgoing = self.view_to_take_over(tick, cameras, &asked);
        let from = outgoing.as_ref().map(|outgoing| &outgoing.shot);
        let incoming = cameras.take_over(from, self.top(), asked.is_cut(tick), report);

        let instance = cameras.instance(incoming.id);
        let films_nobody = instance.needs_subject() && subject_of(instance, tick).is_none();
        self.has_picture = !films_nobody && (self.has_picture || cameras.request().is_some());

        let plan = outgoing
            .and_then(|outgoing| Plan::new(tick, cameras, &outgoing, &incoming, asked, last))
            .unwrap_or_else(Plan::cut);
        self.stack.push(cameras, &tick.horizon, incoming.id, plan);
        if plan.needs_sight {
            self.sight.watch(cameras.wanted_subject());
        }
        report.events.push(Event::Activated(instance.name));
        if plan.is_cut() {
            return true;
        }
        report.events.push(Event::BlendBegan(instance.name));

        // Between two views that the player steers, the heading carries over. In a fight the stick
        // must go by the view, for the player to circle the enemy.
        let keeps_heading = was_steered && instance.steered;
        if !keeps_heading && !instance.arguments.has_target() {
            self.move_stick.hold(last.angles.yaw, 0.0);
        }
        false
    }

    /// This frame's blend so far, unless it is nothing for the wanted camera to start from.
    fn view_to_take_over(
        &self,
        tick: &Tick,
        cameras: &LiveCameras,
        asked: &Asked,
    ) -> Option<Outgoing> {
        if !self.has_picture {
            return None;
        }
        let old_top = cameras.instance(self.top());
        if let Some(wanted) = tick.subjects.get(cameras.wanted_subject()) {
            // After a teleport, only a view that the player was steering has come along.
            let left_behind = wanted.warp.is_some() && !old_top.steered;
            let is_elsewhere = subject_of(old_top, tick)
                .is_some_and(|old| asked.is_too_far(tick, &old, &wanted.subject));
            if wanted.respawned || left_behind || is_elsewhere {
                return None;
            }
        }
        Some(Outgoing {
            shot: self.stack.shot()?,
            subject: old_top.arguments.subject,
            was_waiting: old_top.name == cameras.wanted_camera()
                && subject_of(old_top, tick).is_none(),
            is_steered: old_top.steered,
        })
    }

    fn has_layer_with_no_pivot(&self, cameras: &LiveCameras) -> bool {
        let mut instances = self.stack.layers().filter_map(|layer| layer.instance);
        instances.any(|id| cameras.instance(id).shot.pivot.is_none())
    }

    /// Does what portals and water ask of the blended shot, whatever cameras it is from.
    fn adapt_to_place(&mut self, tick: &Tick, cameras: &LiveCameras, shot: &mut Shot) {
        let top = cameras.instance(self.top());
        let filmed = tick.subjects.get_somebody(top.arguments.subject);
        let up = tick.horizon.up();
        let righting = RightingInput {
            portal: filmed.and_then(|filmed| filmed.portal),
            centre: filmed.map(|filmed| filmed.subject.core(up)),
            dt: top.dt,
        };
        self.righting.apply(shot, &righting);

        let has_water = tick.frame.water.is_some() || self.water.is_holding();
        if let Some(filmed) = filmed.filter(|_| has_water) {
            let water = WaterInput {
                surface: tick.frame.water,
                subject: filmed.subject,
                up,
                weight: self.fraction_that_travels(cameras),
                dt: top.dt,
            };
            self.water.apply(shot, &water);
        }
    }

    /// The fraction of the view that is from guarded shots with a pivot.
    fn fraction_that_travels(&self, cameras: &LiveCameras) -> f32 {
        let mut fraction = 0.0;
        for layer in self.stack.layers() {
            let travels = layer.instance.is_none_or(|id| {
                let shot = &cameras.instance(id).shot;
                shot.pivot.is_some() && shot.guard == GuardPolicy::Guarded
            });
            if travels {
                fraction += layer.fraction;
            }
        }
        fraction
    }

    /// Makes the gameplay view from the blended shot, and returns it as a shot.
    fn publish(&mut self, tick: &Tick, mut shot: Shot) -> Shot {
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
                sway += layer.fraction * cameras.instance(id).common.sway;
            }
        }
        sway
    }
}

fn subject_of(instance: &Instance, tick: &Tick) -> Option<Subject> {
    let tracked = tick.subjects.get_somebody(instance.arguments.subject)?;
    Some(tracked.subject)
}
