//! How a game's scripts drive what designers have authored.

use camera_core::{Error, Name, Pose};

use super::Manager;
use crate::select::ChosenSubject;

/// Zones and sequences, by name.
impl Manager {
    /// Sets a zone off, whatever its trigger. It stays in effect for its duration, or else until stopped.
    pub fn fire_zone(&mut self, zone: impl Into<Name>) -> Result<(), Error> {
        let zone = zone.into();
        note!(self, FireZone(zone));
        self.select.zones.get(zone, &self.rig)?.fire();
        Ok(())
    }

    /// Ends a zone that has fired. A continuous one stays in effect while its trigger holds.
    pub fn stop_zone(&mut self, zone: impl Into<Name>) -> Result<(), Error> {
        let zone = zone.into();
        note!(self, StopZone(zone));
        self.select.zones.get(zone, &self.rig)?.stop();
        Ok(())
    }

    /// Switches a zone off altogether, or on again.
    pub fn enable_zone(&mut self, zone: impl Into<Name>, enabled: bool) -> Result<(), Error> {
        let zone = zone.into();
        note!(self, EnableZone(zone, enabled));
        self.select.zones.get(zone, &self.rig)?.enable(enabled);
        Ok(())
    }

    /// Chooses who sets zones off, such as a vehicle or the player who is being watched. `None` is the player.
    /// While that subject isn't in the frame, nobody is in any zone.
    pub fn set_subject_of_zones(&mut self, subject: Option<u64>) {
        note!(self, SubjectOfZones(subject));
        ChosenSubject::choose(&mut self.select.zones.subject, subject);
    }

    /// Chooses who sets one zone off, such as a boulder or a boss, for as long as that zone is loaded and
    /// unchanged. `None` is whoever sets off the rest.
    pub fn set_subject_of_zone(
        &mut self,
        zone: impl Into<Name>,
        subject: Option<u64>,
    ) -> Result<(), Error> {
        let zone = zone.into();
        note!(self, SubjectOfZone(zone, subject));
        ChosenSubject::choose(
            &mut self.select.zones.get(zone, &self.rig)?.subject,
            subject,
        );
        Ok(())
    }

    /// Carries a zone on something that moves: its volume and its confinement are now relative to `pose`, which is in
    /// the level's coordinates. It holds for as long as that zone is loaded and unchanged.
    pub fn move_zone(&mut self, zone: impl Into<Name>, pose: Pose) -> Result<(), Error> {
        let zone = zone.into();
        note!(self, MoveZone(zone, pose));
        if !pose.is_valid() {
            let cause = "must be moved to a finite position and a unit rotation";
            return Err(Error::invalid(zone, cause));
        }
        self.select.zones.get(zone, &self.rig)?.move_to(pose);
        Ok(())
    }

    /// The zones that are in effect.
    pub fn zones_in_effect(&self) -> impl Iterator<Item = Name> {
        self.select.zones.in_effect()
    }

    /// Gives zones and [driven settings](crate::Driven) a game value to go by, such as how hard the
    /// player is sprinting. It holds until set again. Zones clamp it to between 0 and 1.
    pub fn set_value(&mut self, name: impl Into<Name>, value: f32) -> Result<(), Error> {
        let name = name.into();
        note!(self, SetValue(name, value));
        if !value.is_finite() {
            return Err(Error::invalid(name, "must be finite"));
        }
        self.select.values.set(name, value);
        Ok(())
    }

    /// Each value that the game has [set](Self::set_value), with its name.
    pub fn game_values(&self) -> impl Iterator<Item = (Name, f32)> {
        self.select.values.all.iter().copied()
    }

    /// Where one of the rig's anchors is in the game's world.
    pub fn anchor(&self, name: impl Into<Name>) -> Result<Pose, Error> {
        let anchor = self.rig.anchor(name)?;
        Ok(Pose::new(
            self.input.in_world(anchor.position),
            anchor.rotation,
        ))
    }

    /// Starts one of the rig's sequences, in place of any that is playing.
    pub fn play_sequence(&mut self, name: impl Into<Name>) -> Result<(), Error> {
        let name = name.into();
        note!(self, PlaySequence(name));
        self.select
            .play_sequence(&self.rig, name, self.blend.angles)
    }

    /// Ends the sequence that is playing, if one is, with a cut.
    pub fn skip_sequence(&mut self) {
        note!(self, SkipSequence);
        self.select.sequencer.skip();
    }

    /// The sequence that is playing.
    pub fn sequence(&self) -> Option<Name> {
        self.select.sequencer.playing()
    }
}
