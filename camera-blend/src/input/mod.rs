//! The first stage: checks the game's frame, and follows time, subjects and the controls.

mod clock;
mod hit_stop;
mod landing;
mod look;
mod platform;
mod subjects;

use std::ops::RangeInclusive;

use camera_core::glam::{DVec3, Vec3};
use camera_core::{Frame, Horizon, LookInput, Role, Subject, World};

use crate::comfort::ComfortOptions;
use crate::last_frame::LastFrame;
use crate::report::{Fault, Report};
use crate::rig::Rig;
use clock::Clock;
pub(crate) use look::{CameraClock, Controls, Look, RoutedControls};
pub(crate) use platform::DrawnWorld;
use subjects::HorizonChange;
pub(crate) use subjects::{NOBODY, SubjectKey, Subjects, Tracked, shift_subject};

/// The aspect ratios and magnifications that a real viewport can have.
const POSSIBLE_RATIOS: RangeInclusive<f32> = 1e-3..=1e3;

/// What the game has given for one frame, unchecked.
pub(crate) struct Given<'a> {
    pub frame: &'a Frame<'a>,
    pub world: &'a dyn World,
    pub rig: &'a Rig,
    pub comfort: ComfortOptions,
}

/// One good frame, as every later stage sees it.
pub(crate) struct Tick<'a> {
    /// Its times include those of any bad frames since the last good one.
    pub frame: Frame<'a>,
    world: DrawnWorld<'a>,
    pub rig: &'a Rig,
    pub comfort: ComfortOptions,
    pub horizon: Horizon,
    /// Where the level's origin is in the game's world.
    pub origin: Vec3,
    /// What rounding has left out of that.
    pub origin_remainder: Vec3,
    /// The select stage adds those that the winning requests name.
    pub subjects: &'a mut Subjects,
    /// The id of the latest player, or [`NOBODY`].
    pub player_id: u64,
    pub player: SubjectKey,
    look: &'a mut Look,
    last: LastFrame,
}

/// Who gets the player's look input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Focus {
    Stack,
    Mask,
    /// A cut-scene is playing.
    Nobody,
}

impl Tick<'_> {
    /// The level, with the filmed subject's platform where it is drawn.
    pub(crate) fn world(&self) -> &dyn World {
        self.world.get()
    }

    /// This frame's steering. It waits for the select stage to say who has the controls, so that a
    /// cut-scene mutes them from its very first frame. Call it once.
    pub(crate) fn steer(&mut self, focus: Focus) -> RoutedControls {
        let input = match focus {
            Focus::Stack | Focus::Mask => self.frame.look,
            Focus::Nobody => LookInput::default(),
        };
        let mut controls = self.look.update(
            &self.rig.look().read(),
            &self.comfort,
            &input,
            &self.last.lens,
            self.frame.real_dt,
        );
        if focus == Focus::Stack {
            self.look.bridge_hit_stop(&mut controls, &self.frame);
            controls.recoil_to_recover = self.last.recoil_to_recover;
        } else {
            self.look.forget_hit_stop();
        }
        match focus {
            Focus::Mask => controls.for_mask(),
            Focus::Stack | Focus::Nobody => controls.for_stack(),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct InputStage {
    clock: Clock,
    /// `None` until the first good frame.
    pub horizon: Option<Horizon>,
    /// The sum of all shifts of the origin. A game may make millions.
    pub origin: DVec3,
    /// From where the filmed subject's platform is drawn to where its colliders are.
    pub platform_lead: Vec3,
    pub subjects: Subjects,
    pub look: Look,
    player_id: u64,
    player: SubjectKey,
}

impl Default for InputStage {
    fn default() -> Self {
        Self {
            clock: Clock::default(),
            horizon: None,
            origin: DVec3::ZERO,
            platform_lead: Vec3::ZERO,
            subjects: Subjects::default(),
            look: Look::default(),
            player_id: NOBODY,
            player: SubjectKey::default(),
        }
    }
}

impl InputStage {
    /// Returns `None`, and reports why, if the frame is too bad to run. `was_filmed` says which
    /// subjects the cameras were left filming; the rest are forgotten.
    pub(crate) fn update<'a>(
        &'a mut self,
        given: Given<'a>,
        last: &LastFrame,
        was_filmed: impl Fn(SubjectKey) -> bool,
        report: &mut Report,
    ) -> Option<Tick<'a>> {
        if let Some(fault) = fatal_fault(given.frame, last.subject) {
            report.add_fault(fault);
            self.clock.skip(given.frame);
            return None;
        }
        let frame = self.clock.catch_up(given.frame);
        if let Some(spoilt) = frame.subjects.iter().find(|subject| !subject.is_valid()) {
            report.add_fault(Fault::BadSubject(spoilt.id));
        }

        let before = self.horizon.unwrap_or_default();
        let horizon = before.tilted_to(frame.up);
        self.horizon = Some(horizon);

        self.subjects
            .retain(|key| key == self.player || was_filmed(key));
        self.subjects.update(
            &frame,
            given.world,
            HorizonChange {
                before,
                now: horizon,
            },
        );
        if let Some(player) = frame.subjects_in(Role::Player).next() {
            self.player_id = player.id;
        }
        self.player = self
            .subjects
            .track(self.player_id, frame.subject(self.player_id));

        let filmed = self.subjects.latest(last.subject.unwrap_or(self.player_id));
        self.platform_lead = filmed.map_or(Vec3::ZERO, |filmed| {
            platform::platform_lead(&filmed.subject, filmed.drawn_velocity)
        });

        Some(Tick {
            frame,
            world: DrawnWorld {
                world: given.world,
                lead: self.platform_lead,
            },
            rig: given.rig,
            comfort: given.comfort,
            horizon,
            origin: self.origin.as_vec3(),
            origin_remainder: self.origin_remainder(),
            subjects: &mut self.subjects,
            player_id: self.player_id,
            player: self.player,
            look: &mut self.look,
            last: *last,
        })
    }

    pub(crate) fn origin_remainder(&self) -> Vec3 {
        (self.origin - self.origin.as_vec3().as_dvec3()).as_vec3()
    }

    /// Where a point of the level is in the game's world.
    pub(crate) fn in_world(&self, point: Vec3) -> Vec3 {
        (point.as_dvec3() + self.origin).as_vec3()
    }

    pub(crate) fn shift_origin(&mut self, offset: Vec3) {
        self.origin += offset.as_dvec3();
        self.subjects.shift_origin(offset);
    }
}

/// What is wrong with a frame that can't be run at all. `on_screen` is the subject being filmed.
fn fatal_fault(frame: &Frame, on_screen: Option<u64>) -> Option<Fault> {
    let is_time = |seconds: f32| (0.0..=f32::MAX).contains(&seconds);
    if !is_time(frame.dt) || !is_time(frame.real_dt) {
        return Some(Fault::BadTime);
    }
    if !frame.look.is_valid() {
        return Some(Fault::BadInput);
    }
    let has_up = frame.up.try_normalize().is_some();
    let has_viewport =
        POSSIBLE_RATIOS.contains(&frame.aspect) && POSSIBLE_RATIOS.contains(&frame.magnification);
    let has_bad_water = frame.water.is_some_and(|surface| !surface.is_finite());
    if !has_up || !has_viewport || has_bad_water {
        return Some(Fault::BadFrame);
    }

    // Anyone else who is spoilt counts as missing, so that a ragdoll that has blown up doesn't
    // stop the camera.
    let player = frame
        .subjects
        .iter()
        .find(|subject| subject.role == Role::Player)?;
    let is_filmed = on_screen.is_none_or(|id| id == player.id);
    let spoils_player = |subject: &Subject| subject.id == player.id && !subject.is_valid();
    if is_filmed && frame.subjects.iter().any(spoils_player) {
        return Some(Fault::BadSubject(player.id));
    }
    None
}
