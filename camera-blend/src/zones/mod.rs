//! Triggers, and which zones are in effect. What they then do is in `manager/script.rs`.

#[cfg(feature = "record")]
mod memory;
mod volume;
mod zone;

use std::collections::BTreeMap;
use std::sync::Arc;

use camera_core::glam::Vec3;
use camera_core::{Error, Name, NameKind, smoothstep};

use crate::Rig;
use crate::ease::Ease;
#[cfg(feature = "record")]
pub(crate) use memory::Memory;
use volume::Body;
pub use volume::Volume;
pub use zone::{Firing, Strength, Trigger, Zone};

/// Metres beyond its border that the player must go to leave a volume, so that standing on the border doesn't flicker.
const HYSTERESIS: f32 = 0.25;
/// Seconds over which a confinement takes hold and lets go.
const CONFINE_TIME: f32 = 0.6;

/// The player in one frame, in the level's coordinates.
#[derive(Clone, Copy)]
pub(crate) struct Visitor {
    pub feet: Vec3,
    pub up: Vec3,
    pub height: f32,
    /// The straight way that it came; nothing after a teleport.
    pub moved: Vec3,
}

impl Visitor {
    fn body(&self) -> Body {
        Body {
            feet: self.feet,
            to_crown: self.up * self.height,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Zones {
    /// The largest first, so that of two that begin together the inner one is on top.
    pub states: Vec<State>,
    values: Vec<(Name, f32)>,
    /// Metres that any part of the player has travelled at most, and where it last was.
    odometer: f64,
    last_body: Option<Body>,
}

#[derive(Clone, Debug)]
pub(crate) struct State {
    pub name: Name,
    pub zone: Arc<Zone>,
    pub enabled: bool,
    pub in_effect: bool,
    /// A script has fired it since the last frame.
    pub fired: bool,
    /// Seconds for which it stays in effect whatever its trigger does.
    pub held_for: Option<f32>,
    /// It has left the rig, and stays only to ease out.
    removed: bool,
    triggered: bool,
    spent: bool,
    /// The odometer's reading before which the player can't have reached its volume.
    out_of_reach_until: f64,
    clock: f64,
    confining: Ease,
}

/// What a frame did to a zone.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Change {
    None,
    Began,
    Ended,
}

impl Zones {
    /// A zone that is as it was keeps its state, so reloading a piece of the level doesn't set it off again.
    pub(crate) fn match_rig(&mut self, rig: &Rig) {
        let mut new: BTreeMap<_, _> = rig
            .zones
            .iter()
            .map(|(name, zone)| (Name::new(name).to_bits(), zone))
            .collect();
        for state in self.states.iter_mut().filter(|state| !state.removed) {
            state.removed = new.get(&state.name.to_bits()) != Some(&&state.zone);
            if !state.removed {
                new.remove(&state.name.to_bits());
            }
        }
        let added = rig
            .zones
            .iter()
            .filter(|(name, _)| new.contains_key(&Name::new(name).to_bits()));
        self.states
            .extend(added.map(|(name, zone)| State::new(name.into(), zone.clone())));
        // Removed ones go first, so that they end before a namesake begins.
        let rank = |state: &State| {
            if state.removed {
                f32::MAX
            } else {
                state.zone.volume().map_or(0.0, Volume::size)
            }
        };
        self.states.sort_by(|a, b| rank(b).total_cmp(&rank(a)));
    }

    /// Takes note of where the player is, before the zones are updated.
    pub(crate) fn follow(&mut self, visitor: &Visitor) {
        let (body, last) = (visitor.body(), self.last_body.replace(visitor.body()));
        let moved = last.map_or(0.0, |last| {
            last.feet.distance(body.feet) + last.to_crown.distance(body.to_crown)
        });
        self.odometer += f64::from(moved.max(visitor.moved.length()));
    }

    /// The first zone from `index` on that this frame could change. Most of a level's zones are too far away.
    pub(crate) fn next_awake(&self, index: usize) -> Option<usize> {
        let awake = |state: &State| {
            state.out_of_reach_until <= self.odometer || state.fired || state.in_effect
        };
        self.states
            .get(index..)?
            .iter()
            .position(awake)
            .map(|found| index + found)
    }

    /// There is no `visitor` until the game has given a player.
    pub(crate) fn update(&mut self, index: usize, visitor: Option<&Visitor>, dt: f32) -> Change {
        let state = &mut self.states[index];
        let gap = state
            .zone
            .volume()
            .zip(visitor)
            .map_or(0.0, |(volume, visitor)| volume.least_gap(visitor.body()));
        state.out_of_reach_until = self.odometer + f64::from(gap - 2.0 * HYSTERESIS);
        state.update(visitor, dt)
    }

    pub(crate) fn find(&mut self, name: Name) -> Option<&mut State> {
        self.states
            .iter_mut()
            .find(|state| state.name == name && !state.removed)
    }

    pub(crate) fn get(&mut self, name: Name, rig: &Rig) -> Result<&mut State, Error> {
        self.find(name)
            .ok_or_else(|| Error::unknown(NameKind::Zone, name, rig.zones().map(|(name, _)| name)))
    }

    pub(crate) fn set_value(&mut self, name: Name, value: f32) {
        self.values.retain(|(known, _)| *known != name);
        self.values.push((name, value));
    }

    /// What a zone's overrides are scaled by.
    pub(crate) fn strength(&self, zone: &Zone, visitor: Option<&Visitor>) -> f32 {
        match zone.strength {
            Strength::Full => 1.0,
            Strength::Value(name) => self
                .values
                .iter()
                .find(|(known, _)| *known == name)
                .map_or(0.0, |(_, value)| *value),
            Strength::Depth(full) => zone.volume().zip(visitor).map_or(0.0, |(volume, visitor)| {
                // The floor and the ceiling are always near, and say nothing of how far in the player has come.
                smoothstep(
                    0.0,
                    full,
                    volume.depth(visitor.body(), |normal| normal.dot(visitor.up).abs() < 0.7),
                )
            }),
        }
    }

    /// `eye`, within the confinements that are in effect. All are in the level's coordinates.
    pub(crate) fn confine(&self, eye: Vec3, toward: Vec3) -> Vec3 {
        let confining = self
            .states
            .iter()
            .filter(|state| state.confining.value > 0.0);
        confining.fold(eye, |eye, state| {
            let inside = state
                .zone
                .confinement
                .as_ref()
                .map_or(eye, |volume| volume.confine(eye, toward));
            eye + (inside - eye) * state.confining.value.min(1.0)
        })
    }

    /// `cut` says that the view jumps anyway, so nothing need ease.
    pub(crate) fn ease_confinements(&mut self, dt: f32, cut: bool) {
        self.states.retain_mut(|state| {
            if state.in_effect || state.confining.value != 0.0 {
                state.confining.head_for(
                    f32::from(state.in_effect && state.zone.confinement.is_some()),
                    CONFINE_TIME,
                );
                state.confining.advance(if cut { CONFINE_TIME } else { dt });
            }
            !state.removed || state.confining.value > 0.0
        });
    }
}

impl State {
    fn new(name: Name, zone: Arc<Zone>) -> Self {
        let (
            in_effect,
            fired,
            held_for,
            removed,
            triggered,
            spent,
            out_of_reach_until,
            clock,
            confining,
        ) = Default::default();
        Self {
            name,
            zone,
            enabled: true,
            in_effect,
            fired,
            held_for,
            removed,
            triggered,
            spent,
            out_of_reach_until,
            clock,
            confining,
        }
    }

    fn update(&mut self, visitor: Option<&Visitor>, dt: f32) -> Change {
        let was_in_effect = self.in_effect;
        let fires = if self.enabled && !self.removed {
            self.respond(visitor, dt)
        } else {
            (
                self.in_effect,
                self.fired,
                self.held_for,
                self.triggered,
                self.clock,
            ) = (false, false, None, false, 0.0);
            false
        };
        match (fires, was_in_effect && !self.in_effect) {
            (true, _) => Change::Began,
            (_, true) => Change::Ended,
            _ => Change::None,
        }
    }

    /// Returns whether it fires.
    fn respond(&mut self, visitor: Option<&Visitor>, dt: f32) -> bool {
        let (continuous, by_script) = (self.zone.is_continuous(), std::mem::take(&mut self.fired));
        let by_trigger = self.watch(visitor, dt);
        let fires = (by_trigger || by_script) && !self.spent;
        self.held_for = self
            .held_for
            .map(|left| left - dt)
            .filter(|left| *left > 0.0);
        if fires {
            self.spent = self.zone.firing == Firing::Once;
            self.held_for = self
                .zone
                .duration
                .or((by_script || !continuous).then_some(f32::INFINITY))
                .or(self.held_for);
        }
        self.in_effect = self.held_for.is_some() || (continuous && self.triggered);
        fires
    }

    /// Follows the trigger, and returns whether it has just gone off.
    fn watch(&mut self, visitor: Option<&Visitor>, dt: f32) -> bool {
        let before = self.triggered;
        match (&self.zone.trigger, visitor) {
            (Trigger::Volume(volume), Some(visitor)) => {
                let depth = volume.depth(visitor.body(), |_| true);
                self.triggered = if before {
                    depth > -HYSTERESIS
                } else {
                    depth >= 0.0 || volume.swept_by(visitor.body(), visitor.moved)
                };
            }
            (Trigger::Timer { after, every }, _) => {
                let repeats =
                    |clock: f64| ((clock - f64::from(*after)) / f64::from(*every)).floor();
                let last = repeats(self.clock);
                self.clock += f64::from(dt);
                self.triggered = self.clock >= f64::from(*after);
                if before && *every > 0.0 {
                    return repeats(self.clock) > last;
                }
            }
            _ => {}
        }
        self.triggered && !before
    }
}
