//! The parts of a rig that come with a level.

use std::sync::Arc;

use camera_core::{Clip, Error, Name, Pose, Settings};

use super::Rig;
use crate::shake::Shake;
use crate::{Sequence, Zone};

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
        self.clips.add(name, self.loading, takes).map(drop)
    }

    /// The takes of a clip.
    pub fn clip(&self, name: impl Into<Name>) -> Result<&[Clip], Error> {
        self.clips.get(name.into()).map(Vec::as_slice)
    }

    /// Adds a shake that plays a clip: how far it has moved and turned from its first frame, in the camera's own space.
    /// Of the settings that are returned, only `range` and `speed` apply.
    pub fn add_shake_clip(&mut self, name: &str, clip: Clip) -> Result<&mut Settings, Error> {
        Ok(&mut self
            .shakes
            .add(
                name,
                self.loading,
                Shake {
                    clip: Some(clip),
                    ..Shake::default()
                },
            )?
            .settings)
    }

    /// Names a place in the level, for actors and cameras to share.
    pub fn add_anchor(&mut self, name: &str, pose: Pose) -> Result<(), Error> {
        if !pose.is_valid() {
            return Err(Error::invalid(
                name,
                "must have a finite position and a unit rotation",
            ));
        }
        self.anchors.add(name, self.loading, pose).map(drop)
    }

    /// An anchor, in the level's coordinates. [`Manager::anchor`](crate::Manager::anchor) allows for a shifted origin.
    pub fn anchor(&self, name: impl Into<Name>) -> Result<Pose, Error> {
        self.anchors.get(name.into()).copied()
    }

    /// Adds a cut-scene. Its cameras and clips must be in the rig.
    pub fn add_sequence(&mut self, name: &str, sequence: Sequence) -> Result<(), Error> {
        sequence.check(self)?;
        self.sequences
            .add(name, self.loading, Arc::new(sequence))
            .map(drop)
    }

    /// Adds a zone. What it refers to, other zones aside, must be in the rig. Its request and overrides go by its name.
    pub fn add_zone(&mut self, name: &str, zone: Zone) -> Result<(), Error> {
        zone.check(self)?;
        self.zones.add(name, self.loading, Arc::new(zone)).map(drop)
    }

    /// Removes a zone. If it is in effect, it eases out.
    pub fn remove_zone(&mut self, name: impl Into<Name>) -> Result<(), Error> {
        self.zones.remove(name.into())
    }

    /// The zones by name, in the order added.
    pub fn zones(&self) -> impl Iterator<Item = (&str, &Zone)> {
        self.zones.iter().map(|(name, zone)| (name, zone.as_ref()))
    }

    /// Loads a piece of the level, in place of any of that name. The cameras, clips, shakes, anchors, sequences and
    /// zones that `add` adds belong to the piece. If it fails, the rig is as it was.
    pub fn load_piece<E>(
        &mut self,
        name: &str,
        add: impl FnOnce(&mut Self) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut trial = self.clone();
        trial.remove_piece(name.into());
        trial.pieces.get_or_add(name, Some(name.into()), || ());
        trial.loading = Some(name.into());
        add(&mut trial)?;
        trial.apply_tunings(name.into());
        *self = Self {
            loading: self.loading,
            ..trial
        };
        Ok(())
    }

    /// Becomes `new`, as when its file has changed, and keeps the pieces of the level that are loaded. Where one has a name
    /// that `new` has too, `new` wins.
    pub fn reload(&mut self, new: &Self) {
        let old = std::mem::replace(self, new.clone());
        self.cameras.keep_pieces_of(old.cameras);
        self.shakes.keep_pieces_of(old.shakes);
        self.clips.keep_pieces_of(old.clips);
        self.anchors.keep_pieces_of(old.anchors);
        self.sequences.keep_pieces_of(old.sequences);
        self.zones.keep_pieces_of(old.zones);
        old.pieces
            .iter()
            .for_each(|(piece, ())| self.apply_tunings(piece.into()));
        self.pieces.keep_pieces_of(old.pieces);
    }

    /// The whole name of a camera, zone, sequence, clip, shake or anchor. A [`Name`] keeps only its start.
    pub fn name_of(&self, name: Name) -> Option<&str> {
        (self
            .cameras
            .name_of(name)
            .or(self.zones.name_of(name))
            .or(self.sequences.name_of(name)))
        .or(self
            .clips
            .name_of(name)
            .or(self.shakes.name_of(name))
            .or(self.anchors.name_of(name)))
    }

    /// Removes all that came with a piece of the level. Whatever of it is in effect eases out.
    pub fn unload_piece(&mut self, name: impl Into<Name>) -> Result<(), Error> {
        let name = name.into();
        self.pieces.get(name)?;
        self.remove_piece(name);
        Ok(())
    }

    /// What is valid but likely to bother players, a sentence each: shakes that are large or very fast, limits
    /// that are the wrong way round, and tunings that no longer fit their level's camera.
    pub fn warnings(&self) -> Vec<String> {
        let of_shake = |(name, shake): (&str, &Shake)| {
            shake
                .warnings()
                .iter()
                .map(|fault| format!("shake `{name}` {fault}"))
                .collect::<Vec<_>>()
        };
        let crossed = self.cameras().flat_map(|camera| {
            camera.settings().iter().filter_map(|(setting, least)| {
                let what = setting.name().strip_prefix("min_")?;
                let most = camera
                    .settings()
                    .get(&format!("max_{what}"))
                    .ok()?
                    .number()?;
                (least.number()? > most).then(|| {
                    format!(
                        "camera `{}` has a `min_{what}` over its `max_{what}`",
                        camera.name()
                    )
                })
            })
        });
        self.shakes
            .iter()
            .flat_map(of_shake)
            .chain(crossed)
            .chain(self.misfit_tunings())
            .collect()
    }

    fn remove_piece(&mut self, piece: Name) {
        self.cameras.remove_piece(piece);
        self.shakes.remove_piece(piece);
        self.clips.remove_piece(piece);
        self.anchors.remove_piece(piece);
        self.sequences.remove_piece(piece);
        self.zones.remove_piece(piece);
        self.pieces.remove_piece(piece);
    }
}
