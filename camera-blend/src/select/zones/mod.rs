//! Which zones are in effect. The select stage acts on what they then ask for.

#[cfg(feature = "record")]
mod memory;
mod saving;
mod state;
mod visitor;

use std::collections::BTreeMap;

use camera_core::glam::Vec3;
use camera_core::{Error, Name, NameKind, smoothstep};

use super::values::GameValues;
use crate::authored::{Body, Strength, Volume, Zone};
use crate::input::Tick;
use crate::rig::Rig;
use crate::save::SavedZone;
#[cfg(feature = "record")]
pub(crate) use memory::ZonesMemory;
pub(super) use state::Change;
use state::{HYSTERESIS, ZoneState};
pub(crate) use visitor::ChosenSubject;
pub(super) use visitor::Visitor;

/// Seconds over which a confinement takes hold and lets go.
const CONFINE_TIME: f32 = 0.6;
/// Metres outside a confinement up to which the player is only at its door, and from which it is a
/// cage apart from them.
const AT_THE_DOOR: f32 = 0.5;
const APART: f32 = 1.5;
/// Metres that the eye may keep from a player who has walked out, for each metre that they are
/// outside. So an eye that was pressed against the border gets away ahead of them.
const LEAD_RATIO: f32 = 6.0;
/// A face whose normal is this much along up, or more, is a floor or a ceiling: about 45°.
const FLOOR_NORMAL: f32 = 0.7;

#[derive(Clone, Debug, Default)]
pub(crate) struct Zones {
    /// The largest first, so that of two that begin together the inner one is on top.
    states: Vec<ZoneState>,

    /// Metres that any part of the player has travelled at most. A zone that is far away sleeps
    /// until this says that the player could have got there.
    odometer: f64,
    last_body: Option<Body>,
    /// Who sets them off, if not the player.
    pub subject: Option<ChosenSubject>,
    /// What a save game says of zones that have yet to be loaded.
    awaited: Vec<SavedZone>,
}

impl Zones {
    /// The zone that a script names.
    pub(crate) fn get(&mut self, name: Name, rig: &Rig) -> Result<&mut ZoneState, Error> {
        let known = rig.zones().map(|(name, _)| name);
        self.find(name)
            .ok_or_else(|| Error::unknown(NameKind::Zone, name, known))
    }

    pub(crate) fn in_effect(&self) -> impl Iterator<Item = Name> {
        self.states
            .iter()
            .filter(|state| state.in_effect())
            .map(|state| state.name)
    }

    pub(super) fn len(&self) -> usize {
        self.states.len()
    }

    pub(super) fn at(&self, index: usize) -> &ZoneState {
        &self.states[index]
    }

    pub(super) fn find(&mut self, name: Name) -> Option<&mut ZoneState> {
        self.states
            .iter_mut()
            .find(|state| state.name == name && !state.removed)
    }

    /// A zone that is as it was keeps its state, so reloading a piece of the level doesn't set it
    /// off again.
    pub(super) fn match_rig(&mut self, rig: &Rig) {
        let mut unmatched: BTreeMap<_, _> = rig
            .zones
            .iter()
            .map(|(name, zone)| (Name::new(name), zone))
            .collect();
        for state in self.states.iter_mut().filter(|state| !state.removed) {
            if unmatched.get(&state.name) == Some(&&state.zone) {
                unmatched.remove(&state.name);
            } else {
                state.removed = true;
            }
        }
        for (name, zone) in rig.zones.iter() {
            if unmatched.contains_key(&Name::new(name)) {
                self.states.push(ZoneState::new(name.into(), zone.clone()));
            }
        }
        self.restore_awaited();

        // Removed ones go first, so that they end before a namesake begins.
        let rank = |state: &ZoneState| {
            if state.removed {
                f32::MAX
            } else {
                state.zone.volume().map_or(0.0, Volume::size)
            }
        };
        self.states.sort_by(|a, b| rank(b).total_cmp(&rank(a)));
    }

    /// Finds whoever sets the zones off, and notes where they are. Call it before the zones are updated.
    pub(super) fn follow(&mut self, tick: &Tick) -> Option<Visitor> {
        let visitor = match &mut self.subject {
            Some(chosen) => chosen.visit(tick)?,
            None => Visitor::player(tick)?,
        };
        let body = visitor.body;
        let moved = self.last_body.map_or(0.0, |last| {
            last.feet.distance(body.feet) + last.to_crown.distance(body.to_crown)
        });
        self.last_body = Some(body);
        self.odometer += f64::from(moved.max(visitor.moved.length()));
        Some(visitor)
    }

    /// Whoever sets one zone off: its own subject if it has one, and otherwise the `usual` visitor. They are
    /// in the space of its volumes.
    pub(super) fn visitor_of(
        &mut self,
        index: usize,
        tick: &Tick,
        usual: Option<Visitor>,
    ) -> Option<Visitor> {
        let state = &mut self.states[index];
        let visitor = match &mut state.subject {
            Some(chosen) => chosen.visit(tick),
            None => usual,
        };
        visitor.map(|visitor| state.local_visitor(visitor))
    }

    /// The first zone from `index` on that this frame could change. Most of a level's zones are
    /// too far away.
    pub(super) fn next_awake(&self, index: usize) -> Option<usize> {
        let rest = self.states.get(index..)?;
        let found = rest
            .iter()
            .position(|state| state.is_awake(self.odometer))?;
        Some(index + found)
    }

    /// There is no `visitor` until the game has given a player.
    pub(super) fn update(&mut self, index: usize, visitor: Option<&Visitor>, dt: f32) -> Change {
        let state = &mut self.states[index];
        let gap = match state.zone.volume().zip(visitor) {
            // The odometer knows nothing of a zone's own subject.
            Some((volume, visitor)) if state.subject.is_none() => volume.least_gap(visitor.body),
            _ => 0.0,
        };
        state.sleeps_until = self.odometer + f64::from(gap - 2.0 * HYSTERESIS);
        state.update(visitor, dt)
    }

    /// What a zone's overrides are scaled by.
    pub(super) fn strength(zone: &Zone, visitor: Option<&Visitor>, values: &GameValues) -> f32 {
        match zone.strength {
            Strength::Full => 1.0,
            Strength::Value(name) => values.get(name).unwrap_or(0.0).clamp(0.0, 1.0),
            Strength::Depth(full) => {
                let Some((volume, visitor)) = zone.volume().zip(visitor) else {
                    return 0.0;
                };
                // The floor and the ceiling are always near, and say nothing of how far in the
                // player has come.
                let is_side = |normal: Vec3| normal.dot(visitor.up).abs() < FLOOR_NORMAL;
                smoothstep(0.0, full, volume.depth(visitor.body, is_side))
            }
        }
    }

    /// `eye`, within the confinements that are in effect. All are in the level's coordinates.
    pub(super) fn confine(&self, mut eye: Vec3, pivot: Vec3) -> Vec3 {
        for state in self
            .states
            .iter()
            .filter(|state| state.confining.value > 0.0)
        {
            eye += (state.confine(eye, pivot) - eye) * state.confining.value.min(1.0);
        }
        eye
    }

    /// Eases confinements in and out, or if the view jumps anyway, settles them `at_once`. Zones
    /// that have left the rig are dropped when theirs has let go.
    pub(super) fn ease_confinements(&mut self, dt: f32, at_once: bool) {
        let step = if at_once { CONFINE_TIME } else { dt };
        self.states.retain_mut(|state| {
            if state.in_effect() || state.confining.value != 0.0 {
                let volume = state.zone.confinement.as_ref();
                let confines = state.in_effect() && volume.is_some();
                if let Some((volume, body)) = volume.zip(self.last_body) {
                    let outside_by = -volume.depth(state.local_body(body), |_| true);
                    if confines {
                        state.caging = smoothstep(AT_THE_DOOR, APART, outside_by);
                    }
                    state.lead = (LEAD_RATIO * outside_by).max(0.0) * (1.0 - state.caging);
                }
                state.confining.head_for(f32::from(confines), CONFINE_TIME);
                state.confining.advance(step);
            }
            !state.removed || state.confining.value > 0.0
        });
    }
}
