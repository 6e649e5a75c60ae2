//! An instance's driven settings, as they follow their values.

use std::mem;
use std::ops::RangeInclusive;

use camera_core::{Curve, Name, Probe, Settings, Shot, Spring, Sweep};

use super::scene::{Arguments, Scene};
use crate::authored::BuiltIn;
use crate::rig::RigCamera;

/// Metres below the subject within which the ground is looked for.
const HIGHEST: f32 = 1000.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Drivers {
    all: Vec<Driver>,
}

#[derive(Clone, Debug)]
struct Driver {
    setting: Name,
    range: RangeInclusive<f32>,
    is_integer: bool,
    by: Name,
    /// What it goes by while the game has set no value of that name.
    built_in: Option<BuiltIn>,
    curve: Curve,
    lag: f32,
    /// What it went by in the last frame.
    input: f32,
    /// The setting's value; `None` until the first frame, in which it is settled.
    spring: Option<Spring<f32>>,
}

/// What the built-in values are measured on.
pub(super) struct Measured<'a> {
    pub scene: &'a Scene<'a>,
    pub arguments: &'a Arguments,
    /// The camera's latest shot, since this frame's depends on the settings.
    pub shot: &'a Shot,
}

impl Drivers {
    /// Takes the camera's driven settings. Those that were driven before ease on from where they
    /// are.
    pub(super) fn match_camera(&mut self, camera: &RigCamera) {
        let old = mem::take(&mut self.all);
        for (setting, driven) in camera.driven() {
            let Ok(declared) = camera.settings().declaration(setting) else {
                continue;
            };
            let same_setting = old.iter().find(|old| old.setting == setting);
            self.all.push(Driver {
                setting: setting.into(),
                range: declared.range(),
                is_integer: declared.is_integer(),
                by: Name::new(&driven.by),
                built_in: driven.built_in(),
                curve: driven.curve.clone(),
                lag: driven.lag,
                input: same_setting.map_or(0.0, |old| old.input),
                spring: same_setting.and_then(|old| old.spring),
            });
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// Whether any goes by something that is measured on the camera's own shot.
    pub(super) fn need_shot(&self) -> bool {
        let needs_shot = |built_in| !matches!(built_in, BuiltIn::Speed | BuiltIn::Height);
        self.all
            .iter()
            .any(|driver| driver.built_in.is_some_and(needs_shot))
    }

    /// Puts each setting on its curve at once.
    pub(super) fn settle(&mut self, measured: &Measured) {
        for driver in &mut self.all {
            driver.spring = None;
        }
        self.advance(measured, 0.0);
    }

    pub(super) fn advance(&mut self, measured: &Measured, dt: f32) {
        for driver in &mut self.all {
            let from_game = measured.scene.selection.game_value(driver.by);
            let value = from_game.or_else(|| measured.built_in(driver.built_in?));
            driver.input = value.unwrap_or(0.0);
            let wanted = driver.curve.at(driver.input);
            match &mut driver.spring {
                Some(spring) if driver.lag > 0.0 => _ = spring.follow(wanted, driver.lag, dt),
                spring => *spring = Some(Spring::new(wanted)),
            }
        }
    }

    /// The value that a setting last went by, if it is driven.
    pub(super) fn input_of(&self, setting: Name) -> Option<f32> {
        let driver = self.all.iter().find(|driver| driver.setting == setting)?;
        Some(driver.input)
    }

    pub(super) fn apply(&self, settings: &mut Settings) {
        for driver in &self.all {
            let Some(spring) = driver.spring else {
                continue;
            };
            let value = if driver.is_integer {
                spring.value.round()
            } else {
                spring.value
            };
            // A spring that is sent back at speed can overshoot the range. Within it, a number is
            // never refused.
            let _ = settings.set(
                driver.setting,
                value.min(*driver.range.end()).max(*driver.range.start()),
            );
        }
    }
}

impl Measured<'_> {
    fn built_in(&self, built_in: BuiltIn) -> Option<f32> {
        let tick = self.scene.tick;
        let up = tick.horizon.up();
        let tracked = tick.subjects.get(self.arguments.subject)?;
        let subject = &tracked.subject;
        let eye = self.shot.pose.position;
        // The shot is the last frame's. One with a pivot has travelled with the subject since, and
        // must be measured against where that was.
        let core_then = match (self.shot.pivot, tracked.warp) {
            (None, _) => subject.core(up),
            (Some(_), None) => subject.core(up) - tracked.moved,
            (Some(_), Some(warp)) => warp.from + (subject.core(up) - subject.feet),
        };
        Some(match built_in {
            BuiltIn::Speed => tracked.motion.velocity.length(),
            BuiltIn::Pitch => tick
                .horizon
                .angles_of(self.shot.pose.rotation)
                .pitch
                .to_degrees(),
            BuiltIn::Height => {
                // From inside the subject, as feet often rest a little way into the ground.
                let lift = subject.height / 2.0;
                let down = Sweep::new(subject.feet + up * lift, -up, HIGHEST + lift, 0.0);
                let ground = Probe::new(tick.world(), &subject.ignored_ids()).sweep(&down);
                ground.map_or(HIGHEST, |hit| (hit.distance - lift).max(0.0))
            }
            BuiltIn::Distance => eye.distance(core_then),
            BuiltIn::TargetDistance => match self.arguments.target_as_filmed(tick, subject) {
                Some(target) => target.feet.distance(subject.feet),
                None => eye.distance(core_then),
            },
            BuiltIn::BoomLength => self.shot.pivot.map_or(0.0, |pivot| pivot.distance(eye)),
        })
    }
}
