//! One zone's trigger, and how the zone answers it.

use std::mem;
use std::sync::Arc;

use camera_core::glam::Vec3;
use camera_core::{Name, Pose};

use super::visitor::{ChosenSubject, Visitor};
use crate::authored::{Body, Firing, Trigger, Volume, Zone};
use crate::ease::Ease;

/// Metres beyond its border that the player must go to leave a volume, so that standing on the
/// border doesn't flicker.
pub(super) const HYSTERESIS: f32 = 0.25;

/// What a frame did to a zone.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Change {
    None,
    /// It fired, also if it was in effect already.
    Began,
    /// It was in effect in a save game that has just been loaded, and still is.
    Resumed,
    Ended,
}

/// What a zone has done so far.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Progress {
    pub enabled: bool,
    pub in_effect: bool,
    /// A script has fired it since the last frame.
    pub fired: bool,
    /// Seconds for which it stays in effect whatever its trigger does.
    pub held_for: Option<f32>,
    /// Its trigger holds.
    pub triggered: bool,
    /// It fires only once, and has.
    pub spent: bool,
    /// A timer's seconds.
    pub clock: f64,
}

#[derive(Clone, Debug)]
pub(crate) struct ZoneState {
    pub name: Name,
    pub zone: Arc<Zone>,
    /// Who sets it off, if the game has chosen someone for this zone alone.
    pub subject: Option<ChosenSubject>,
    pub(super) progress: Progress,
    /// What its volumes are relative to, if the game has moved it.
    pub(super) pose: Option<Pose>,
    /// That has changed since its last update.
    has_moved: bool,
    /// Its progress has come from a save game since its last update.
    pub(super) is_restored: bool,
    /// It has left the rig, and stays only to ease out.
    pub(super) removed: bool,
    /// The odometer's reading before which the player can't have reached its volume.
    pub(super) sleeps_until: f64,
    /// The weight of its confinement.
    pub(super) confining: Ease,
    /// 1 if its confinement is a cage apart from the player, and 0 if it is a room around them. It
    /// stays as it was while the confinement lets go.
    pub(super) caging: f32,
    /// Metres that its confinement leaves the eye at least, now that the player is outside.
    pub(super) lead: f32,
}

impl ZoneState {
    pub(super) fn new(name: Name, zone: Arc<Zone>) -> Self {
        Self {
            name,
            zone,
            progress: Progress {
                enabled: true,
                ..Progress::default()
            },
            subject: None,
            pose: None,
            has_moved: false,
            is_restored: false,
            removed: false,
            sleeps_until: 0.0,
            confining: Ease::default(),
            caging: 0.0,
            lead: 0.0,
        }
    }

    pub(crate) fn in_effect(&self) -> bool {
        self.progress.in_effect
    }

    pub(crate) fn enable(&mut self, enabled: bool) {
        self.progress.enabled = enabled;
    }

    /// Sets it off in the next frame, whatever its trigger.
    pub(crate) fn fire(&mut self) {
        self.progress.fired = true;
    }

    /// Takes back a firing, also one that has yet to happen.
    pub(crate) fn stop(&mut self) {
        self.progress.fired = false;
        self.end_hold();
    }

    /// Leaves it in effect only for as long as a continuous trigger holds.
    pub(crate) fn end_hold(&mut self) {
        self.progress.held_for = None;
    }

    pub(crate) fn move_to(&mut self, pose: Pose) {
        if self.pose != Some(pose) {
            self.pose = Some(pose);
            self.has_moved = true;
            self.sleeps_until = 0.0;
        }
    }

    /// A body of the level, in the space of its volumes.
    pub(super) fn local_body(&self, body: Body) -> Body {
        self.pose.map_or(body, |pose| Body {
            feet: pose.to_local(body.feet),
            to_crown: pose.rotation.conjugate() * body.to_crown,
        })
    }

    /// A visitor, likewise. A zone that has just moved wasn't where the visitor's way came from.
    pub(super) fn local_visitor(&self, visitor: Visitor) -> Visitor {
        let Some(pose) = self.pose else {
            return visitor;
        };
        let to_local = pose.rotation.conjugate();
        let moved = if self.has_moved {
            Vec3::ZERO
        } else {
            to_local * visitor.moved
        };
        Visitor {
            body: self.local_body(visitor.body),
            up: to_local * visitor.up,
            moved,
        }
    }

    /// Where its confinement would have the eye, in the level's coordinates.
    pub(super) fn confine(&self, eye: Vec3, pivot: Vec3) -> Vec3 {
        let Some(volume) = &self.zone.confinement else {
            return eye;
        };
        let confine = |eye, pivot| volume.confine(eye, pivot, self.caging, self.lead);
        match self.pose {
            Some(pose) => pose.to_world(confine(pose.to_local(eye), pose.to_local(pivot))),
            None => confine(eye, pivot),
        }
    }

    pub(super) fn is_awake(&self, odometer: f64) -> bool {
        self.sleeps_until <= odometer
            || self.subject.is_some()
            || self.progress.fired
            || self.progress.in_effect
    }

    pub(super) fn update(&mut self, visitor: Option<&Visitor>, dt: f32) -> Change {
        self.has_moved = false;
        let is_restored = mem::take(&mut self.is_restored);
        let was_in_effect = self.progress.in_effect;
        if !self.progress.enabled || self.removed {
            let Progress { enabled, spent, .. } = self.progress;
            self.progress = Progress {
                enabled,
                spent,
                ..Progress::default()
            };
        } else if self.respond(visitor, dt) {
            return Change::Began;
        }
        if was_in_effect && !self.progress.in_effect {
            Change::Ended
        } else if is_restored && self.progress.in_effect {
            Change::Resumed
        } else {
            Change::None
        }
    }

    /// Returns whether it fires.
    fn respond(&mut self, visitor: Option<&Visitor>, dt: f32) -> bool {
        let by_trigger = self.watch_trigger(visitor, dt);
        let progress = &mut self.progress;
        let by_script = mem::take(&mut progress.fired);
        let fires = (by_trigger || by_script) && !progress.spent;
        let continuous = self.zone.is_continuous();

        progress.held_for = progress
            .held_for
            .map(|left| left - dt)
            .filter(|left| *left > 0.0);
        if fires {
            progress.spent = self.zone.firing == Firing::Once;
            if self.zone.duration.is_some() {
                progress.held_for = self.zone.duration;
            } else if by_script || !continuous {
                progress.held_for = Some(f32::INFINITY);
            }
        }
        progress.in_effect = progress.held_for.is_some() || (continuous && progress.triggered);
        fires
    }

    /// Follows the trigger, and returns whether it has just gone off.
    fn watch_trigger(&mut self, visitor: Option<&Visitor>, dt: f32) -> bool {
        let progress = &mut self.progress;
        let was_triggered = progress.triggered;
        match (&self.zone.trigger, visitor) {
            (Trigger::Volume(volume), Some(visitor)) => {
                progress.triggered = is_inside(volume, visitor, was_triggered);
            }
            (Trigger::Volume(_), None) => progress.triggered = false,
            (Trigger::Timer { after, every }, _) => {
                let repeats =
                    |clock: f64| ((clock - f64::from(*after)) / f64::from(*every)).floor();
                let repeats_before = repeats(progress.clock);
                progress.clock += f64::from(dt);
                progress.triggered = progress.clock >= f64::from(*after);
                if was_triggered && *every > 0.0 {
                    return repeats(progress.clock) > repeats_before;
                }
            }
            _ => {}
        }
        progress.triggered && !was_triggered
    }
}

fn is_inside(volume: &Volume, visitor: &Visitor, was_inside: bool) -> bool {
    let depth = volume.depth(visitor.body, |_| true);
    if was_inside {
        depth > -HYSTERESIS
    } else {
        depth >= 0.0 || volume.swept_by(visitor.body, visitor.moved)
    }
}
