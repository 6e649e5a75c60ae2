//! What designers have authored: zones and sequences, and how a game's scripts drive them.

use camera_core::glam::Vec3;
use camera_core::{Angles, Blend, Error, Event, Frame, Name, Pose, Request};

use super::Manager;
use crate::sequence::Playing;
use crate::subjects::NOBODY;
use crate::zones::{Change, Strength, Visitor};
use crate::{Override, Persistent};

/// Zones and sequences, by name.
impl Manager {
    /// Sets a zone off, whatever its trigger. It stays in effect for its duration, or else until stopped.
    pub fn fire_zone(&mut self, zone: impl Into<Name>) -> Result<(), Error> {
        let zone = zone.into();
        note!(self, FireZone(zone));
        self.zones.get(zone, &self.rig)?.fired = true;
        Ok(())
    }

    /// Ends a zone that has fired. A continuous one stays in effect while its trigger holds.
    pub fn stop_zone(&mut self, zone: impl Into<Name>) -> Result<(), Error> {
        let zone = zone.into();
        note!(self, StopZone(zone));
        let state = self.zones.get(zone, &self.rig)?;
        (state.fired, state.held_for) = (false, None);
        Ok(())
    }

    /// Switches a zone off altogether, or on again.
    pub fn enable_zone(&mut self, zone: impl Into<Name>, enabled: bool) -> Result<(), Error> {
        let zone = zone.into();
        note!(self, EnableZone(zone, enabled));
        self.zones.get(zone, &self.rig)?.enabled = enabled;
        Ok(())
    }

    /// The zones that are in effect.
    pub fn zones_in_effect(&self) -> impl Iterator<Item = Name> {
        self.zones
            .states
            .iter()
            .filter(|state| state.in_effect)
            .map(|state| state.name)
    }

    /// Gives zones a game value to go by, such as how hard the player is sprinting. It is clamped to between 0 and 1,
    /// and holds until set again.
    pub fn set_value(&mut self, name: impl Into<Name>, value: f32) -> Result<(), Error> {
        let name = name.into();
        note!(self, SetValue(name, value));
        if !value.is_finite() {
            return Err(Error::invalid(name, "must be finite"));
        }
        self.zones.set_value(name, value.clamp(0.0, 1.0));
        Ok(())
    }

    /// Where one of the rig's anchors is in the game's world.
    pub fn anchor(&self, name: impl Into<Name>) -> Result<Pose, Error> {
        let anchor = self.rig.anchor(name)?;
        Ok(Pose::new(anchor.position + self.origin, anchor.rotation))
    }

    /// Starts one of the rig's sequences, in place of any that is playing.
    pub fn play_sequence(&mut self, name: impl Into<Name>) -> Result<(), Error> {
        let name = name.into();
        note!(self, PlaySequence(name));
        let sequence = self.rig.sequences.get(name)?.clone();
        self.sequences_played = self.sequences_played.wrapping_add(1);
        self.sequence = Some(Playing::new(
            name,
            sequence,
            self.angles(),
            self.sequence.as_ref(),
            self.sequences_played,
        ));
        Ok(())
    }

    /// Ends the sequence that is playing, if one is, with a cut.
    pub fn skip_sequence(&mut self) {
        note!(self, SkipSequence);
        if let Some(playing) = &mut self.sequence {
            playing.skipped = true;
        }
    }

    /// The sequence that is playing.
    pub fn sequence(&self) -> Option<Name> {
        self.sequence.as_ref().map(|playing| playing.name)
    }

    /// Lets the zones update the persistent list and the overrides.
    pub(super) fn run_zones(&mut self, frame: &Frame, up: Vec3) {
        let key = self.subjects.track(frame, self.player);
        let visitor = self
            .subjects
            .get(key)
            .filter(|player| player.subject.id != NOBODY)
            .map(|player| Visitor {
                feet: player.subject.feet - self.origin,
                up,
                height: player.subject.height,
                moved: if player.warp.is_some() {
                    Vec3::ZERO
                } else {
                    player.moved
                },
            });
        // The view jumps in these frames anyway, so nothing need ease.
        let at_once = self.placeholder
            || self
                .subjects
                .get(key)
                .is_some_and(|player| player.warp.is_some() || player.respawned);
        visitor
            .iter()
            .for_each(|visitor| self.zones.follow(visitor));
        let mut next = 0;
        while let Some(index) = self.zones.next_awake(next) {
            next = index + 1;
            let (name, change) = (
                self.zones.states[index].name,
                self.zones.update(index, visitor.as_ref(), frame.dt),
            );
            match change {
                Change::Began => self.begin_zone(index),
                Change::Ended => {
                    self.requests.persistent.retain(|known| known.name != name);
                    self.overrides.release(name);
                    self.out.events.push(Event::ZoneEnded(name));
                }
                Change::None => {}
            }
            let state = &self.zones.states[index];
            if state.in_effect && (change == Change::Began || state.zone.strength != Strength::Full)
            {
                let strength = self.zones.strength(&state.zone, visitor.as_ref());
                for change in state
                    .zone
                    .overrides
                    .iter()
                    .filter(|change| self.rig.find(change.camera).is_some())
                {
                    let scaled = Override {
                        weight: change.weight * strength,
                        ..change.clone()
                    };
                    // It was checked when added, and fails only if the camera has since come back as another type.
                    let _ = self.overrides.set(&self.rig, state.name, scaled);
                }
            }
            if at_once {
                self.overrides.settle(name);
            }
        }
        self.zones.ease_confinements(frame.dt, at_once);
    }

    fn begin_zone(&mut self, index: usize) {
        let (name, zone) = (
            self.zones.states[index].name,
            self.zones.states[index].zone.clone(),
        );
        self.out.events.push(Event::ZoneBegan(name));
        self.overrides.raise(name);
        if let Some(request) = zone.request {
            let request = self.in_world(request);
            self.requests.persistent.retain(|known| known.name != name);
            self.requests.persistent.push(Persistent {
                name,
                request,
                enabled: true,
            });
        }
        if let Some(other) = zone.stops.and_then(|other| self.zones.find(other)) {
            other.held_for = None;
        }
        // These may have been unloaded since the zone was added, and then there is nothing to play.
        if let Some((name, shake)) = zone
            .shake
            .and_then(|name| Some((name, self.rig.shakes.find(name)?)))
        {
            self.shakes.add(name, shake, 1.0);
        }
        if let Some(sequence) = zone.sequence {
            let _ = self.play_sequence(sequence);
        }
    }

    /// Makes the playing sequence's request. As it ends, returns the angles to resume at and its blend back to the game.
    pub(super) fn run_sequence(&mut self, dt: f32) -> Option<(Angles, Option<Blend>)> {
        if let Some(request) = self.sequence.as_mut()?.advance(dt) {
            if self.rig.find(request.camera).is_some() {
                self.requests.this_frame.push(self.in_world(request));
                return None;
            }
            // Its piece of the level has been unloaded.
            self.skip_sequence();
        }
        let playing = self.sequence.take()?;
        self.out.events.push(Event::SequenceEnded(playing.name));
        Some(playing.ending(self.angles()))
    }

    /// An authored request, whose anchor is in the level's coordinates.
    fn in_world(&self, mut request: Request) -> Request {
        request.anchor = request
            .anchor
            .map(|anchor| Pose::new(anchor.position + self.origin, anchor.rotation));
        request
    }
}
