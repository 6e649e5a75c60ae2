//! One frame, from the game's input to the render camera.

use camera_core::glam::Vec3;
use camera_core::{
    Blend, Event, Frame, Horizon, LookInput, Pose, Probe, RenderCamera, Request, Role, Shot, Tier, World,
};

use super::{Fault, Manager};
use crate::comfort::Comfort;
use crate::instance::{Arguments, Instances, Scene};
use crate::look::Controls;
use crate::requests::Winner;
use crate::stack::Link;
use crate::subjects::NOBODY;

/// Seconds. After a longer frame everything has settled anyway, and this keeps products of it finite.
const LONGEST_FRAME: f32 = 60.0;

/// A winning request, with its subjects found.
#[derive(Clone, Copy)]
struct Wanted {
    request: Request,
    arguments: Arguments,
}

/// What the steps of one frame share.
#[derive(Clone, Copy)]
pub(super) struct Step<'a> {
    pub frame: &'a Frame<'a>,
    pub world: &'a dyn World,
    pub horizon: Horizon,
    pub comfort: &'a Comfort,
    controls: Controls,
}

impl Manager {
    /// Runs one frame, and returns the view to draw.
    ///
    /// A frame with bad numbers holds the last good view, and [`fault`](Self::fault) says why.
    pub fn update(&mut self, frame: &Frame, world: &dyn World) -> RenderCamera {
        self.out.events.clear();
        self.out.debug.restart(self.show_debug_shapes);
        self.out.fault = self.fatal_fault(frame);
        let elapsed = [(frame.dt, self.skipped[0]), (frame.real_dt, self.skipped[1])]
            .map(|(dt, skipped)| (skipped + if dt.is_finite() { dt.max(0.0) } else { 0.0 }).min(LONGEST_FRAME));
        if self.out.fault.is_some() {
            (self.skipped, self.out.render.cut, self.out.gameplay.cut) = (elapsed, false, false);
        } else {
            let mut frame = *frame;
            // The stick wasn't held through the frames that were skipped, for all we know.
            let own_share = if elapsed[1] > 0.0 { frame.real_dt.min(LONGEST_FRAME) / elapsed[1] } else { 1.0 };
            (frame.look.stick, frame.look.filtered_stick) =
                (frame.look.stick * own_share, frame.look.filtered_stick * own_share);
            ([frame.dt, frame.real_dt], self.skipped) = (elapsed, [0.0; 2]);
            self.run(&frame, world);
        }
        self.requests.this_frame.clear();
        self.out.render
    }

    fn fatal_fault(&self, frame: &Frame) -> Option<Fault> {
        // Anyone else who is spoilt counts as missing, so that a ragdoll that has blown up doesn't stop the camera.
        let player = frame.subjects.iter().find(|subject| subject.role == Role::Player).map(|player| player.id);
        let on_screen = self.out.subject.map(|subject| subject.id);
        let filmed = |id: u64| Some(id) == player && on_screen.is_none_or(|on_screen| on_screen == id);
        if ![frame.dt, frame.real_dt].iter().all(|dt| (0.0..=f32::MAX).contains(dt)) {
            Some(Fault::BadTime)
        } else if !frame.look.is_valid() {
            Some(Fault::BadInput)
        } else if frame.up.try_normalize().is_none()
            || ![frame.aspect, frame.magnification].iter().all(|ratio| (1e-3..=1e3).contains(ratio))
        {
            Some(Fault::BadFrame)
        } else {
            frame
                .subjects
                .iter()
                .find(|subject| !subject.is_valid() && filmed(subject.id))
                .map(|bad| Fault::BadSubject(bad.id))
        }
    }

    /// The requests that win the stack and the mask.
    fn winners(&mut self, frame: &Frame) -> [Option<Winner>; 2] {
        let mut possible = |request: &Request| {
            let known = |id: &u64| frame.subject(*id).is_some() || self.subjects.is_tracking(*id);
            let unknown = request.subject.into_iter().chain(request.target).find(|id| !known(id));
            self.out.fault = self.out.fault.or(unknown.map(Fault::MissingSubject));
            unknown.is_none()
        };
        [false, true].map(|masks| self.requests.winner(&self.rig, masks, &mut possible))
    }

    fn run(&mut self, frame: &Frame, world: &dyn World) {
        let (yaw_before, horizon_before) = (self.angles().yaw, self.horizon.unwrap_or_default());
        let horizon = *self.horizon.insert(horizon_before.tilted_to(frame.up));
        self.out.fault = frame.subjects.iter().find(|subject| !subject.is_valid()).map(|bad| Fault::BadSubject(bad.id));
        self.subjects.update(frame, world, [horizon_before, horizon]);
        self.player = frame.subjects_in(Role::Player).next().map_or(self.player, |player| player.id);
        self.run_zones(frame, horizon.up());
        let blend_out = self.run_sequence(frame.dt);
        let [mut winner, mask] = self.winners(frame);
        if let Some(winner) = &mut winner {
            winner.request.blend = blend_out.or(winner.request.blend);
        }
        let (rig, comfort) = (&self.rig, &self.comfort.read::<Comfort>());
        self.overrides.advance(rig, frame);

        // The controls go to the mask if there is one, and in a cut-scene to nobody.
        let muted = mask.is_none() && winner.is_some_and(|winner| winner.priority.tier == Tier::Cinematic);
        let input = if muted { LookInput::default() } else { frame.look };
        let lens = self.mask.map(|mask| self.instances.all[mask].shot).or(self.stack.shot()).unwrap_or_default().lens;
        let controls = self.look.update(&self.rig.look().read(), comfort, &input, &lens, frame.real_dt);
        let [for_stack, for_mask] = controls.split(mask.is_some());
        if for_stack.is_turning() {
            self.move_stick.let_go();
        }

        let step = Step { frame, world, horizon, comfort, controls: for_stack };
        let [wanted, mask] =
            [winner, mask].map(|winner| winner.map(|winner| self.find_subjects(frame, winner.request)));
        let (blended, warped) = self.run_stack(step, wanted);
        let shot = self.for_gameplay(step, blended);
        self.out.gameplay = RenderCamera::new(shot.pose, shot.lens);
        self.out.gameplay.cut = shot.cut;
        if shot.cut {
            self.out.events.push(Event::Cut);
            self.move_stick.cut(yaw_before, warped);
        }
        self.out.render = self.shake_and_guard(step, &shot, wanted.is_some_and(|wanted| wanted.request.avoid_cuts));
        self.run_mask(Step { controls: for_mask, ..step }, mask);
        self.move_zero_plane(frame.real_dt);
        self.run_observers(step);
    }

    fn find_subjects(&mut self, frame: &Frame, request: Request) -> Wanted {
        let subject = request.subject.unwrap_or(self.player);
        let missing = [Some(subject), request.target]
            .into_iter()
            .flatten()
            .find(|id| *id != NOBODY && frame.subject(*id).is_none());
        self.out.fault = self.out.fault.or(missing.map(Fault::MissingSubject));
        let (subject, target) =
            (self.subjects.track(frame, subject), request.target.map(|id| self.subjects.track(frame, id)));
        let Request { anchor, clip, take, anchor_moves, phase, .. } = request;
        Wanted { request, arguments: Arguments { subject, target, anchor, clip, take, anchor_moves, phase } }
    }

    /// Lends the instances, and what they need to run.
    fn with_scene<R>(&mut self, step: Step, run: impl FnOnce(&mut Instances, &mut Scene) -> R) -> R {
        let Step { frame, world, horizon, comfort, controls } = step;
        let (origin, events) = (self.origin, &mut self.out.events);
        let (subjects, rig, overrides, debug) = (&self.subjects, &self.rig, &self.overrides, &mut self.out.debug);
        let mut scene = Scene {
            frame,
            world,
            horizon,
            controls,
            subjects,
            rig,
            overrides,
            comfort,
            origin,
            debug,
            events,
            failed: None,
        };
        let result = run(&mut self.instances, &mut scene);
        self.out.fault = scene.failed.map(Fault::BadShot).or(self.out.fault);
        result
    }

    /// The instance in the stack that already does what is wanted.
    fn running(&self, wanted: Option<Wanted>) -> Option<usize> {
        let Some(Wanted { request, arguments }) = wanted else {
            return Some(Instances::SAFEGUARD).filter(|index| self.stack.contains(*index));
        };
        let mut instances = self.instances.of(request.camera);
        instances
            .find(|(index, instance)| instance.arguments.matches(&arguments) && self.stack.contains(*index))
            .map(|(index, _)| index)
    }

    /// Returns the blended shot, and the radians that a teleport turned its subject by.
    fn run_stack(&mut self, step: Step, wanted: Option<Wanted>) -> (Shot, f32) {
        let filmed = self.stack.top().and_then(|top| self.subjects.get(self.instances.all[top].arguments.subject));
        let (warp, carried) = filmed.map_or((None, Vec3::ZERO), |tracked| (tracked.warp, tracked.moved));
        if let Some(warp) = &warp {
            self.stack.warp(warp);
        }
        let (running, mut warped) = (self.running(wanted), false);
        if let Some((index, wanted)) = running.zip(wanted) {
            self.instances.all[index].arguments = wanted.arguments;
        }
        for index in 0..self.instances.all.len() {
            if self.instances.all[index].live && self.mask != Some(index) {
                let tracked = self.subjects.get(self.instances.all[index].arguments.subject);
                warped |= tracked.is_some_and(|tracked| tracked.warp.is_some());
                self.with_scene(step, |instances, scene| instances.all[index].update(scene, running == Some(index)));
            }
        }
        let dt = self.stack.top().map_or(0.0, |top| self.instances.all[top].dt);
        self.stack.advance(&self.instances, &step.horizon, carried, dt);

        let mut cut = warped;
        if running.is_none() || running != self.stack.top() {
            self.stack.make_room(&step.horizon, carried, dt);
            cut |= self.push(step, wanted, running);
        }
        self.prune();
        let mut shot = self.stack.shot().unwrap_or_default();
        shot.cut |= cut;
        (shot, warp.map_or(0.0, |warp| warp.yaw))
    }

    /// Puts what is wanted on top, as the instance that is `running` if there is one. Returns whether it cut.
    fn push(&mut self, step: Step, wanted: Option<Wanted>, running: Option<usize>) -> bool {
        let spare = || wanted.and_then(|wanted| self.instances.spare(wanted.request.camera));
        let index = running.or_else(spare).unwrap_or(Instances::SAFEGUARD);
        let arguments = match wanted {
            Some(wanted) => wanted.arguments,
            None => Arguments { subject: self.subjects.track(step.frame, self.player), ..Arguments::default() },
        };
        let respawned = self.subjects.get(arguments.subject).is_some_and(|tracked| tracked.respawned);
        let from = self.stack.shot().filter(|_| !self.placeholder && !respawned);
        // A brief look through a placed camera shouldn't turn the player's.
        let steered = self.stack.top().is_some_and(|top| self.instances.all[top].steered);
        let aim_point = match running {
            Some(_) => from
                .filter(|_| steered)
                .map(|from| self.with_scene(step, |instances, scene| instances.all[index].realign(scene, &from))),
            None => {
                self.with_scene(step, |instances, scene| instances.all[index].activate(scene, arguments, from.as_ref()))
            }
        };
        let (name, to) = (self.instances.all[index].name, self.instances.all[index].shot);
        let filmed = self.subjects.get(arguments.subject);
        let films_nobody = to.pivot.is_some() && filmed.is_none_or(|tracked| tracked.subject.id == NOBODY);
        self.placeholder = films_nobody || (self.placeholder && wanted.is_none());

        let own_blend = wanted.and_then(|wanted| wanted.request.blend);

        let mut blend = own_blend.unwrap_or_else(|| self.rig.blend(self.active(), name));
        let mut link = Link::default();
        match from.zip(filmed).filter(|_| blend.time > 0.0 && !step.comfort.blends_as_cuts) {
            None => blend = Blend::CUT,
            Some((from, filmed)) => {
                let (subject, ignore) = (&filmed.subject, [filmed.subject.id]);
                let probe = Probe::new(step.world, &ignore);
                link = Link::new(&step.horizon, [&from, &to], blend.path, aim_point);
                // Failing a bent path, the guard can take the eye back to the subject and out again.
                let sees_subject =
                    || to.pivot.is_some() || probe.is_clear(subject.core(step.horizon.up()), to.pose.position, 0.0);
                let has_way = link.avoid_obstacles(&probe, &step.horizon, [&from, &to], subject)
                    || (self.guard.has_way_to_subject() && sees_subject());
                if !has_way && !wanted.is_some_and(|wanted| wanted.request.avoid_cuts) {
                    blend = Blend::CUT;
                }
            }
        }
        self.stack.push(&self.instances, &step.horizon, index, blend, link);
        self.out.events.push(Event::Activated(name));
        if blend.time > 0.0 {
            self.out.events.push(Event::BlendBegan(name));
        }
        blend.time == 0.0
    }

    fn prune(&mut self) {
        if let Some(index) = self.stack.prune() {
            self.out.events.push(Event::BlendEnded(self.instances.all[index].name));
        }
        for (index, instance) in self.instances.all.iter_mut().enumerate().filter(|(_, instance)| instance.live) {
            instance.live = self.stack.contains(index) || self.mask == Some(index);
        }
    }

    fn run_mask(&mut self, step: Step, wanted: Option<Wanted>) {
        let kept = self.mask.zip(wanted).filter(|(index, wanted)| {
            let instance = &self.instances.all[*index];
            instance.name == wanted.request.camera && !instance.retired
        });
        let changed = kept.is_none() && (self.mask.is_some() || wanted.is_some());
        if let Some((index, wanted)) = kept {
            self.instances.all[index].arguments = wanted.arguments;
            self.with_scene(step, |instances, scene| instances.all[index].update(scene, true));
        } else {
            if let Some(old) = self.mask {
                self.instances.all[old].live = false;
            }
            self.mask = wanted.and_then(|wanted| self.instances.spare(wanted.request.camera));
            if let Some((index, wanted)) = self.mask.zip(wanted) {
                let from = Shot::new(
                    Pose::new(self.out.render.pose.position, self.out.gameplay.pose.rotation),
                    self.stack.shot().unwrap_or_default().lens,
                );
                self.with_scene(step, |instances, scene| {
                    instances.all[index].activate(scene, wanted.arguments, Some(&from))
                });
            }
        }
        if let Some(shot) = self.mask.map(|index| self.instances.all[index].shot) {
            self.out.render = RenderCamera::new(shot.pose, step.comfort.fit(shot.lens, step.frame));
            self.out.render.cut = shot.cut;
        }
        self.out.render.cut |= changed;
    }

    /// Lets idle cameras that asked for it see the frame, and forgets the subjects that nobody films.
    fn run_observers(&mut self, step: Step) {
        let player = self.subjects.track(step.frame, self.player);
        for index in 0..self.instances.all.len() {
            let instance = &self.instances.all[index];
            if instance.observes && !instance.ran && self.instances.spare_to_be(instance.name) == Some(index) {
                self.with_scene(step, |instances, scene| instances.all[index].observe(scene, player));
            }
            self.instances.all[index].ran = false;
        }
        let live = || self.instances.all.iter().filter(|instance| instance.live).map(|instance| instance.arguments);
        self.subjects.retain(|key| key == player || live().any(|used| used.subject == key || used.target == Some(key)));
    }
}
