//! Which instances are on the stack and over it, and how a new one gets there.

use camera_core::glam::Vec3;
use camera_core::{Blend, Event, Pose, Probe, RenderCamera, Shot};

use super::Manager;
use super::update::{Step, Wanted};
use crate::instance::{Arguments, Instance};
use crate::pool::Instances;
use crate::stack::Link;
use crate::subjects::NOBODY;

impl Manager {
    /// The instance in the stack that already does what is wanted.
    fn running(&self, wanted: Option<Wanted>) -> Option<usize> {
        let Some(Wanted {
            request, arguments, ..
        }) = wanted
        else {
            return Some(Instances::SAFEGUARD).filter(|index| self.stack.contains(*index));
        };
        let fits = |instance: &Instance| {
            instance.name == request.camera
                && !instance.retired
                && instance.arguments.matches(&arguments)
        };
        let mut running = self
            .instances
            .live()
            .filter(|(index, _)| *index != Instances::SAFEGUARD && self.stack.contains(*index));
        running
            .find(|(_, instance)| fits(instance))
            .map(|(index, _)| index)
    }

    /// Returns the blended shot, and the radians that a teleport turned its subject by.
    pub(super) fn run_stack(&mut self, step: Step, wanted: Option<Wanted>) -> (Shot, f32) {
        let filmed = self
            .stack
            .top()
            .and_then(|top| self.subjects.get(self.instances.all[top].arguments.subject));
        let (warp, carried) =
            filmed.map_or((None, Vec3::ZERO), |tracked| (tracked.warp, tracked.moved));
        if let Some(warp) = &warp {
            self.stack.warp(warp);
        }
        let (running, mut warped) = (self.running(wanted), false);
        if let Some((index, wanted)) = running.zip(wanted) {
            self.instances.all[index].arguments = wanted.arguments;
        }
        // The one that is wanted goes first, and so has first call on a budget of queries.
        for place in 0..=self.instances.busy.len() {
            let other = place.checked_sub(1).map(|place| {
                Some(self.instances.busy[place]).filter(|index| Some(*index) != running)
            });
            let Some(index) = other.unwrap_or(running) else {
                continue;
            };
            if self.instances.all[index].live && self.mask != Some(index) {
                let tracked = self
                    .subjects
                    .get(self.instances.all[index].arguments.subject);
                warped |= tracked.is_some_and(|tracked| tracked.warp.is_some());
                self.with_scene(step, |instances, scene| {
                    instances.all[index].update(scene, running == Some(index))
                });
            }
        }
        let left_behind = |(index, _): (Option<usize>, f32)| {
            index.is_some_and(|index| self.instances.all[index].shot.pivot.is_none())
        };
        if warped && self.stack.layers().any(left_behind) {
            self.stack.finish();
        }
        let dt = self
            .stack
            .top()
            .map_or(0.0, |top| self.instances.all[top].dt);
        self.stack
            .advance(&self.instances, &step.horizon, carried, dt);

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
            None => Arguments {
                subject: self.subjects.track(step.frame, self.player),
                ..Arguments::default()
            },
        };
        let (respawned, warped) = self
            .subjects
            .get(arguments.subject)
            .map_or((false, false), |tracked| {
                (tracked.respawned, tracked.warp.is_some())
            });
        let steered = self
            .stack
            .top()
            .is_some_and(|top| self.instances.all[top].steered);
        // After a teleport, only a view that the player was steering is anything to start from.
        let from = self
            .stack
            .shot()
            .filter(|_| !(self.placeholder || respawned || (warped && !steered)));
        let resume = wanted.and_then(|wanted| wanted.resume);
        let aim_point = match running {
            // A brief look through a placed camera shouldn't turn the player's.
            Some(_) => from.filter(|_| steered || resume.is_some()).map(|from| {
                self.with_scene(step, |instances, scene| {
                    instances.all[index].realign(scene, &from, resume)
                })
            }),
            None => self.with_scene(step, |instances, scene| {
                instances.all[index].activate(scene, arguments, from.as_ref(), resume)
            }),
        };
        let (name, to) = (
            self.instances.all[index].name,
            self.instances.all[index].shot,
        );
        let filmed = self.subjects.get(arguments.subject);
        let films_nobody =
            to.pivot.is_some() && filmed.is_none_or(|tracked| tracked.subject.id == NOBODY);
        self.placeholder = films_nobody || (self.placeholder && wanted.is_none());

        let own_blend = wanted.and_then(|wanted| wanted.request.blend);

        let mut blend = own_blend.unwrap_or_else(|| self.rig.blend(self.active(), name));
        let mut link = Link::default();
        match from
            .zip(filmed)
            .filter(|_| blend.time > 0.0 && !step.comfort.blends_as_cuts)
        {
            None => blend = Blend::CUT,
            Some((from, filmed)) => {
                let (subject, ignore) = (&filmed.subject, [filmed.subject.id]);
                let probe = Probe::new(step.world, &ignore);
                link = Link::new(&step.horizon, [&from, &to], blend.path, aim_point);
                // Failing a bent path, the guard can take the eye back to the subject and out again.
                let sees_subject = || {
                    to.pivot.is_some()
                        || probe.is_clear(subject.core(step.horizon.up()), to.pose.position, 0.0)
                };
                let has_way = link.avoid_obstacles(&probe, &step.horizon, [&from, &to], subject)
                    || (self.guard.has_way_to_subject() && sees_subject());
                if !has_way && !wanted.is_some_and(|wanted| wanted.request.avoid_cuts) {
                    blend = Blend::CUT;
                }
            }
        }
        self.stack
            .push(&self.instances, &step.horizon, index, blend, link);
        self.out.events.push(Event::Activated(name));
        if blend.time > 0.0 {
            self.out.events.push(Event::BlendBegan(name));
        }
        blend.time == 0.0
    }

    fn prune(&mut self) {
        if let Some(index) = self.stack.prune() {
            self.out
                .events
                .push(Event::BlendEnded(self.instances.all[index].name));
        }
        for index in &self.instances.busy {
            self.instances.all[*index].live &=
                self.stack.contains(*index) || self.mask == Some(*index);
        }
    }

    pub(super) fn run_mask(&mut self, step: Step, wanted: Option<Wanted>) {
        let kept = self.mask.zip(wanted).filter(|(index, wanted)| {
            let instance = &self.instances.all[*index];
            instance.name == wanted.request.camera && !instance.retired
        });
        let changed = kept.is_none() && (self.mask.is_some() || wanted.is_some());
        if let Some((index, wanted)) = kept {
            self.instances.all[index].arguments = wanted.arguments;
            self.with_scene(step, |instances, scene| {
                instances.all[index].update(scene, true)
            });
        } else {
            if let Some(old) = self.mask {
                self.instances.all[old].live = false;
            }
            self.mask = wanted.and_then(|wanted| self.instances.spare(wanted.request.camera));
            if let Some((index, wanted)) = self.mask.zip(wanted) {
                let from = Shot::new(
                    Pose::new(
                        self.out.render.pose.position,
                        self.out.gameplay.pose.rotation,
                    ),
                    self.stack.shot().unwrap_or_default().lens,
                );
                self.with_scene(step, |instances, scene| {
                    instances.all[index].activate(scene, wanted.arguments, Some(&from), None)
                });
            }
        }
        if let Some(shot) = self.mask.map(|index| self.instances.all[index].shot) {
            self.out.render = RenderCamera::new(shot.pose, step.comfort.fit(shot.lens, step.frame));
            self.out.render.cut = shot.cut;
        }
        self.out.render.cut |= changed;
    }
}
