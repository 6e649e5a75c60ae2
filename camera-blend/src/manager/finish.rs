//! From the blend of the stack to the gameplay view, and from that to the view that is drawn.

use camera_collision::GuardInput;
use camera_core::glam::Vec3;
use camera_core::{CommonSettings, GuardPolicy, Pose, Probe, RenderCamera, Shot, ZeroPlane};

use super::Manager;
use super::update::Step;
use crate::subjects::NOBODY;

impl Manager {
    /// The blended shot, kicked by recoil and as the player's options have it.
    pub(super) fn for_gameplay(&mut self, step: Step, mut shot: Shot) -> Shot {
        self.out.angles = step.horizon.angles_of(shot.pose.rotation);
        let kicked = self.recoil.apply(
            &self.rig.look().read(),
            &step.horizon,
            shot.pose.rotation,
            step.frame.dt,
        );
        shot.pose.rotation = step.comfort.limit_roll(&step.horizon, kicked);
        shot.lens = step.comfort.fit(shot.lens, step.frame);
        shot
    }

    /// The degrees of hand-held sway, blended as the stack is.
    fn sway(&self) -> f32 {
        let mut left = 1.0;
        let of_layer = |(index, weight): (Option<usize>, f32)| {
            let share = left * weight;
            left -= share;
            index.map_or(0.0, |index| {
                share
                    * self.instances.all[index]
                        .settings
                        .read::<CommonSettings>()
                        .sway
            })
        };
        self.stack.layers().map(of_layer).sum()
    }

    pub(super) fn shake_and_guard(
        &mut self,
        step: Step,
        shot: &Shot,
        avoid_cuts: bool,
    ) -> RenderCamera {
        let top = &self.instances.all[self.stack.top().unwrap_or_default()];
        let subject = self
            .subjects
            .get(top.arguments.subject)
            .map(|tracked| tracked.subject);
        let subject = subject.filter(|subject| subject.id != NOBODY);
        let (up, ignore) = (
            step.horizon.up(),
            [subject.map_or(NOBODY, |subject| subject.id)],
        );
        self.shakes.spread(
            &self.rig,
            subject.map_or(shot.pose.position, |subject| subject.core(up)),
            step.frame.dt,
        );
        let shake = self.shakes.update(step.comfort, self.sway(), step.frame.dt);
        let moved = shake.map_or(Vec3::ZERO, |shake| shot.pose.rotation * shake.position);
        let rotation = shake.map_or(shot.pose.rotation, |shake| {
            shot.pose.rotation * shake.rotation
        });
        let mut view =
            RenderCamera::new(Pose::new(shot.pose.position + moved, rotation), shot.lens);
        view.cut = shot.cut;

        self.out.guarded = None;
        if shot.guard == GuardPolicy::Guarded {
            let core = subject.map_or(shot.pivot.unwrap_or(shot.pose.position), |subject| {
                subject.core(up)
            });
            let mut input = GuardInput::new(shot.pose.position, shot.lens, core, top.dt);
            (input.shake, input.cut, input.avoid_cuts) = (moved, shot.cut, avoid_cuts);
            input.leashed = top.shot.pivot.is_some() && subject.is_some();
            input.carried = subject.map_or(Vec3::ZERO, |subject| {
                subject.platform_velocity * step.frame.dt
            });
            let guarded = self.guard.update(&Probe::new(step.world, &ignore), &input);
            (view.pose.position, view.lens, view.cut) =
                (guarded.eye, guarded.lens, shot.cut || guarded.cut);
            self.guard.draw(&mut self.out.debug);
            self.out.guarded = Some(guarded);
        } else {
            self.guard = Default::default();
        }
        let target = top
            .arguments
            .target
            .and_then(|key| self.subjects.get(key))
            .map(|tracked| tracked.subject.id);
        match &subject {
            Some(subject) => self
                .fades
                .update(step.world, &view, subject, target, up, top.dt),
            None => self.fades = Default::default(),
        }
        self.out.subject = subject;
        view
    }

    pub(super) fn move_zero_plane(&mut self, dt: f32) {
        if self.out.render.cut {
            // What was read back is of another view, and anything might be near in this one.
            (self.zero_plane, self.nearest_depth) = (ZeroPlane::default(), 0.0);
        }
        self.zero_plane.update(self.nearest_depth, dt);
    }
}
