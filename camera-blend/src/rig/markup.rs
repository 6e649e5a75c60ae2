//! What a rig gets from a level: clips, anchors, sequences and zones.

use std::sync::Arc;

use camera_core::parts::PointOfInterest;
use camera_core::{Clip, Error, Name, Pose, Settings};

use super::Rig;
use crate::authored::{Sequence, Shake, Zone};

impl Rig {
    /// Adds a clip, or under one name several takes for a camera to choose among. A camera plays the clip that has its
    /// own name unless the request names another.
    pub fn add_clip(
        &mut self,
        name: &str,
        takes: impl IntoIterator<Item = Clip>,
    ) -> Result<(), Error> {
        let takes: Vec<_> = takes.into_iter().collect();
        if takes.is_empty() || !takes.iter().all(|take| take.anchor().is_valid()) {
            return Err(Error::invalid(
                name,
                "needs at least one take, each with a finite anchor",
            ));
        }
        self.clips.add(name, self.loading, takes)?;
        Ok(())
    }

    /// The takes of a clip.
    pub fn clip(&self, name: impl Into<Name>) -> Result<&[Clip], Error> {
        self.clips.get(name.into()).map(Vec::as_slice)
    }

    /// Adds a shake that plays a clip: how far it has moved and turned from its first frame, in the camera's own space.
    /// Of the settings that are returned, only `range` and `speed` apply.
    pub fn add_shake_clip(&mut self, name: &str, clip: Clip) -> Result<&mut Settings, Error> {
        let shake = Shake {
            clip: Some(clip),
            ..Shake::default()
        };
        let added = self.shakes.add(name, self.loading, shake)?;
        Ok(&mut added.settings)
    }

    /// Names a place in the level, for actors and cameras to share.
    pub fn add_anchor(&mut self, name: &str, pose: Pose) -> Result<(), Error> {
        if !pose.is_valid() {
            return Err(Error::invalid(
                name,
                "must have a finite position and a unit rotation",
            ));
        }
        self.anchors.add(name, self.loading, pose)?;
        Ok(())
    }

    /// An anchor, in the level's coordinates. [`Manager::anchor`](crate::Manager::anchor) allows for a shifted origin.
    pub fn anchor(&self, name: impl Into<Name>) -> Result<Pose, Error> {
        self.anchors.get(name.into()).copied()
    }

    /// Adds something in the level that draws the view of cameras with the `interest` part.
    pub fn add_interest(&mut self, name: &str, point: PointOfInterest) -> Result<(), Error> {
        if !point.is_valid() {
            let cause = "must have a finite position, a weight from 0 to 1 and a positive range";
            return Err(Error::invalid(name, cause));
        }
        self.interests.add(name, self.loading, point)?;
        Ok(())
    }

    /// Removes a point of interest.
    pub fn remove_interest(&mut self, name: impl Into<Name>) -> Result<(), Error> {
        self.interests.remove(name.into())
    }

    /// The points of interest by name, in the level's coordinates and in the order added.
    pub fn interests(&self) -> impl Iterator<Item = (&str, &PointOfInterest)> {
        self.interests.iter()
    }

    /// Adds a cut-scene. Its cameras and clips must be in the rig.
    pub fn add_sequence(&mut self, name: &str, sequence: Sequence) -> Result<(), Error> {
        self.check_sequence(&sequence)?;
        self.sequences.add(name, self.loading, Arc::new(sequence))?;
        Ok(())
    }

    /// Removes a sequence. If it is playing, it plays to its end.
    pub fn remove_sequence(&mut self, name: impl Into<Name>) -> Result<(), Error> {
        self.sequences.remove(name.into())
    }

    /// The sequence with this name.
    pub fn sequence(&self, name: impl Into<Name>) -> Result<&Sequence, Error> {
        self.sequences.get(name.into()).map(Arc::as_ref)
    }

    /// The sequences by name, in the order added.
    pub fn sequences(&self) -> impl Iterator<Item = (&str, &Sequence)> {
        self.sequences
            .iter()
            .map(|(name, sequence)| (name, sequence.as_ref()))
    }

    /// The piece of the level that a sequence came with, if any.
    pub fn piece_of_sequence(&self, sequence: impl Into<Name>) -> Option<Name> {
        self.sequences.piece_of(sequence.into())
    }

    /// The piece of the level that a zone came with, if any.
    pub fn piece_of_zone(&self, zone: impl Into<Name>) -> Option<Name> {
        self.zones.piece_of(zone.into())
    }

    /// Adds a zone. What it refers to, other zones aside, must be in the rig. Its request and overrides go by its name.
    pub fn add_zone(&mut self, name: &str, zone: Zone) -> Result<(), Error> {
        self.check_zone(&zone)?;
        self.zones.add(name, self.loading, Arc::new(zone))?;
        Ok(())
    }

    /// Removes a zone. If it is in effect, it eases out.
    pub fn remove_zone(&mut self, name: impl Into<Name>) -> Result<(), Error> {
        self.zones.remove(name.into())
    }

    /// The zone with this name.
    pub fn zone(&self, name: impl Into<Name>) -> Result<&Zone, Error> {
        self.zones.get(name.into()).map(Arc::as_ref)
    }

    /// The zones by name, in the order added.
    pub fn zones(&self) -> impl Iterator<Item = (&str, &Zone)> {
        self.zones.iter().map(|(name, zone)| (name, zone.as_ref()))
    }

    /// The whole name of a camera, zone, sequence, clip, shake or anchor. A [`Name`] keeps only its start.
    pub fn name_of(&self, name: Name) -> Option<&str> {
        self.cameras
            .name_of(name)
            .or_else(|| self.expected.name_of(name))
            .or_else(|| self.zones.name_of(name))
            .or_else(|| self.sequences.name_of(name))
            .or_else(|| self.clips.name_of(name))
            .or_else(|| self.shakes.name_of(name))
            .or_else(|| self.anchors.name_of(name))
    }
}
