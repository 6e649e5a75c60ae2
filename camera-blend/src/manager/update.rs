//! One frame, from the game's input to the render camera.

use camera_core::{
    Angles, Event, Frame, Horizon, LookInput, RenderCamera, Request, Role, Tier, World,
};

use super::{Fault, Manager};
use crate::comfort::Comfort;
use crate::instance::{Arguments, Scene};
use crate::look::Controls;
use crate::pool::Instances;
use crate::requests::Winner;
use crate::subjects::NOBODY;

/// Seconds. After a longer frame everything has settled anyway, and this keeps products of it finite.
const LONGEST_FRAME: f32 = 60.0;

/// A winning request, with its subjects found.
#[derive(Clone, Copy)]
pub(super) struct Wanted {
    pub request: Request,
    pub arguments: Arguments,
    /// The angles that a sequence hands back.
    pub resume: Option<Angles>,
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
        #[cfg(feature = "record")]
        if self.journal.is_on() {
            return self.update_and_note(frame, world);
        }
        self.out.events.clear();
        self.out.debug.restart(self.show_debug_shapes);
        self.out.fault = self.fatal_fault(frame);
        let elapsed = [
            (frame.dt, self.skipped[0]),
            (frame.real_dt, self.skipped[1]),
        ]
        .map(|(dt, skipped)| {
            (skipped + if dt.is_finite() { dt.max(0.0) } else { 0.0 }).min(LONGEST_FRAME)
        });
        if self.out.fault.is_some() {
            (self.skipped, self.out.render.cut, self.out.gameplay.cut) = (elapsed, false, false);
        } else {
            let mut frame = *frame;
            // The stick wasn't held through the frames that were skipped, for all we know.
            let own_share = if elapsed[1] > 0.0 {
                frame.real_dt.min(LONGEST_FRAME) / elapsed[1]
            } else {
                1.0
            };
            (frame.look.stick, frame.look.filtered_stick) = (
                frame.look.stick * own_share,
                frame.look.filtered_stick * own_share,
            );
            ([frame.dt, frame.real_dt], self.skipped) = (elapsed, [0.0; 2]);
            self.run(&frame, world);
        }
        self.requests.this_frame.clear();
        self.out.render
    }

    fn fatal_fault(&self, frame: &Frame) -> Option<Fault> {
        // Anyone else who is spoilt counts as missing, so that a ragdoll that has blown up doesn't stop the camera.
        let player = frame
            .subjects
            .iter()
            .find(|subject| subject.role == Role::Player)
            .map(|player| player.id);
        let on_screen = self.out.subject.map(|subject| subject.id);
        let filmed =
            |id: u64| Some(id) == player && on_screen.is_none_or(|on_screen| on_screen == id);
        if ![frame.dt, frame.real_dt]
            .iter()
            .all(|dt| (0.0..=f32::MAX).contains(dt))
        {
            Some(Fault::BadTime)
        } else if !frame.look.is_valid() {
            Some(Fault::BadInput)
        } else if frame.up.try_normalize().is_none()
            || ![frame.aspect, frame.magnification]
                .iter()
                .all(|ratio| (1e-3..=1e3).contains(ratio))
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
            let unknown = request
                .subject
                .into_iter()
                .chain(request.target)
                .find(|id| !known(id));
            self.out.fault = self.out.fault.or(unknown.map(Fault::MissingSubject));
            unknown.is_none()
        };
        [
            self.requests.winner(&self.rig, false, &mut possible),
            self.requests.winner(&self.rig, true, &mut possible),
        ]
    }

    fn run(&mut self, frame: &Frame, world: &dyn World) {
        let (yaw_before, horizon_before) = (self.angles().yaw, self.horizon.unwrap_or_default());
        let horizon = *self.horizon.insert(horizon_before.tilted_to(frame.up));
        self.out.fault = frame
            .subjects
            .iter()
            .find(|subject| !subject.is_valid())
            .map(|bad| Fault::BadSubject(bad.id));
        self.subjects
            .update(frame, world, [horizon_before, horizon]);
        self.player = frame
            .subjects_in(Role::Player)
            .next()
            .map_or(self.player, |player| player.id);
        self.run_zones(frame, horizon.up());
        let (resume, blend_out) = self.run_sequence(frame.dt).unzip();
        let [mut winner, mask] = self.winners(frame);
        if let Some(winner) = &mut winner {
            winner.request.blend = blend_out.flatten().or(winner.request.blend);
        }
        let (rig, comfort) = (&self.rig, &self.comfort.read::<Comfort>());
        self.overrides.advance(rig, frame);

        // The controls go to the mask if there is one, and in a cut-scene to nobody.
        let muted = mask.is_none() && winner.is_some_and(|winner| winner.tier == Tier::Cinematic);
        let input = if muted {
            LookInput::default()
        } else {
            frame.look
        };
        let lens = self
            .mask
            .map(|mask| self.instances.all[mask].shot)
            .or(self.stack.shot())
            .unwrap_or_default()
            .lens;
        let controls = self.look.update(
            &self.rig.look().read(),
            comfort,
            &input,
            &lens,
            frame.real_dt,
        );
        let [for_stack, for_mask] = controls.split(mask.is_some());
        if for_stack.is_turning() {
            self.move_stick.let_go();
        }

        let step = Step {
            frame,
            world,
            horizon,
            comfort,
            controls: for_stack,
        };
        let wanted = winner.map(|winner| Wanted {
            resume,
            ..self.find_subjects(frame, winner.request)
        });
        let mask = mask.map(|mask| self.find_subjects(frame, mask.request));
        let (blended, warped) = self.run_stack(step, wanted);
        self.out.fault = self
            .out
            .fault
            .or((self.placeholder && wanted.is_some()).then_some(Fault::NoPlayer));
        let shot = self.for_gameplay(step, blended);
        self.out.gameplay = RenderCamera::new(shot.pose, shot.lens);
        self.out.gameplay.cut = shot.cut;
        if shot.cut {
            self.out.events.push(Event::Cut);
            self.move_stick.cut(yaw_before, warped);
        }
        self.out.render = self.shake_and_guard(
            step,
            &shot,
            wanted.is_some_and(|wanted| wanted.request.avoid_cuts),
        );
        self.run_mask(
            Step {
                controls: for_mask,
                ..step
            },
            mask,
        );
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
        let (subject, target) = (
            self.subjects.track(frame, subject),
            request.target.map(|id| self.subjects.track(frame, id)),
        );
        let Request {
            anchor,
            clip,
            take,
            anchor_moves,
            phase,
            ..
        } = request;
        Wanted {
            request,
            resume: None,
            arguments: Arguments {
                subject,
                target,
                anchor,
                clip,
                take,
                anchor_moves,
                phase,
            },
        }
    }

    /// Lends the instances, and what they need to run.
    pub(super) fn with_scene<R>(
        &mut self,
        step: Step,
        run: impl FnOnce(&mut Instances, &mut Scene) -> R,
    ) -> R {
        let Step {
            frame,
            world,
            horizon,
            comfort,
            controls,
        } = step;
        let (zones, origin, events) = (&self.zones, self.origin, &mut self.out.events);
        let (subjects, rig, overrides, debug) = (
            &self.subjects,
            &self.rig,
            &self.overrides,
            &mut self.out.debug,
        );
        let mut scene = Scene {
            frame,
            world,
            horizon,
            controls,
            subjects,
            rig,
            overrides,
            comfort,
            zones,
            origin,
            debug,
            events,
            failed: None,
        };
        let result = run(&mut self.instances, &mut scene);
        self.out.fault = scene.failed.map(Fault::BadShot).or(self.out.fault);
        result
    }

    /// Lets idle cameras that asked for it see the frame, and forgets the subjects that nobody films.
    fn run_observers(&mut self, step: Step) {
        let player = self.subjects.track(step.frame, self.player);
        for place in 0..self.instances.busy.len() {
            let index = self.instances.busy[place];
            if self.instances.is_observer(index) {
                self.with_scene(step, |instances, scene| {
                    instances.all[index].observe(scene, player)
                });
            }
        }
        self.instances.end_frame();
        let live = || {
            self.instances
                .live()
                .map(|(_, instance)| instance.arguments)
        };
        self.subjects.retain(|key| {
            key == player || live().any(|used| used.subject == key || used.target == Some(key))
        });
    }
}
