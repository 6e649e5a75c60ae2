//! Loading and unloading the pieces of a level, each with all that it adds to the rig.

use camera_core::{Error, Name};

use super::Rig;

impl Rig {
    /// Loads a piece of the level, in place of any of that name. The cameras, blend rules, clips, shakes, anchors, sequences and
    /// zones that `add` adds belong to the piece. If it fails, the rig is as it was.
    pub fn load_piece<E>(
        &mut self,
        name: &str,
        add: impl FnOnce(&mut Self) -> Result<(), E>,
    ) -> Result<(), E> {
        let piece = Name::new(name);
        let mut trial = self.clone();
        trial.remove_piece(piece);
        trial.pieces.get_or_add(name, Some(piece), || ());
        trial.loading = Some(piece);
        add(&mut trial)?;
        trial.apply_tunings(piece);
        // `add` of an outer piece may be what is loading this one.
        trial.loading = self.loading;
        *self = trial;
        Ok(())
    }

    /// Becomes `new`, as when its file has changed, and keeps the pieces of the level that are loaded. Where one has a name
    /// that `new` has too, `new` wins, unless its camera gives way.
    pub fn reload(&mut self, new: &Self) {
        let old = std::mem::replace(self, new.clone());
        for camera in old
            .cameras()
            .filter(|camera| old.piece_of(camera.id).is_some())
        {
            self.make_way_for(camera.id, true);
        }
        self.cameras.keep_pieces_of(old.cameras);
        self.blends.keep_pieces_of(old.blends);
        self.shakes.keep_pieces_of(old.shakes);
        self.clips.keep_pieces_of(old.clips);
        self.anchors.keep_pieces_of(old.anchors);
        self.interests.keep_pieces_of(old.interests);
        self.sequences.keep_pieces_of(old.sequences);
        self.zones.keep_pieces_of(old.zones);
        for (piece, ()) in old.pieces.iter() {
            self.apply_tunings(piece.into());
        }
        self.pieces.keep_pieces_of(old.pieces);
    }

    /// Removes all that came with a piece of the level. Whatever of it is in effect eases out.
    pub fn unload_piece(&mut self, name: impl Into<Name>) -> Result<(), Error> {
        let name = name.into();
        self.pieces.get(name)?;
        self.remove_piece(name);
        Ok(())
    }

    fn remove_piece(&mut self, piece: Name) {
        self.cameras.remove_piece(piece);
        self.restore_set_aside();
        self.blends.remove_piece(piece);
        self.shakes.remove_piece(piece);
        self.clips.remove_piece(piece);
        self.anchors.remove_piece(piece);
        self.interests.remove_piece(piece);
        self.sequences.remove_piece(piece);
        self.zones.remove_piece(piece);
        self.pieces.remove_piece(piece);
    }
}
