use camera_core::{Error, Name, NameKind};

/// Things of one kind, by name, in the order added.
#[derive(Clone, Debug)]
pub(crate) struct Table<T> {
    kind: NameKind,
    rows: Vec<Row<T>>,
}

#[derive(Clone, Debug)]
struct Row<T> {
    id: Name,
    name: String,
    /// The piece of the level that it came with.
    piece: Option<Name>,
    item: T,
}

impl<T> Table<T> {
    pub(super) fn new(kind: NameKind) -> Self {
        Self {
            kind,
            rows: Vec::new(),
        }
    }

    pub(super) fn add(
        &mut self,
        name: &str,
        piece: Option<Name>,
        item: T,
    ) -> Result<&mut T, Error> {
        if self.find(name.into()).is_some() {
            return Err(Error::duplicate(self.kind, name));
        }
        Ok(&mut self
            .rows
            .push_mut(Row {
                id: name.into(),
                name: name.into(),
                piece,
                item,
            })
            .item)
    }

    /// [`get`](Self::get) without the cost of an error.
    pub(crate) fn find(&self, id: Name) -> Option<&T> {
        self.rows
            .iter()
            .find(|row| row.id == id)
            .map(|row| &row.item)
    }

    pub(crate) fn get(&self, id: Name) -> Result<&T, Error> {
        Ok(&self.rows[self.index(id)?].item)
    }

    pub(super) fn get_mut(&mut self, id: Name) -> Result<&mut T, Error> {
        let index = self.index(id)?;
        Ok(&mut self.rows[index].item)
    }

    /// The item with this name, made first if there is none.
    pub(super) fn get_or_add(
        &mut self,
        name: &str,
        piece: Option<Name>,
        make: impl FnOnce() -> T,
    ) -> &mut T {
        let index = self
            .rows
            .iter()
            .position(|row| row.id == name)
            .unwrap_or_else(|| {
                self.rows.push(Row {
                    id: name.into(),
                    name: name.into(),
                    piece,
                    item: make(),
                });
                self.rows.len() - 1
            });
        &mut self.rows[index].item
    }

    pub(super) fn name_of(&self, id: Name) -> Option<&str> {
        self.rows
            .iter()
            .find(|row| row.id == id)
            .map(|row| row.name.as_str())
    }

    pub(super) fn keep_pieces_of(&mut self, mut old: Self) {
        old.rows
            .retain(|row| row.piece.is_some() && self.find(row.id).is_none());
        self.rows.append(&mut old.rows);
    }

    pub(super) fn piece_of(&self, id: Name) -> Option<Name> {
        self.rows.iter().find(|row| row.id == id)?.piece
    }

    pub(super) fn remove(&mut self, id: Name) -> Result<(), Error> {
        self.rows.remove(self.index(id)?);
        Ok(())
    }

    pub(super) fn remove_piece(&mut self, piece: Name) {
        self.rows.retain(|row| row.piece != Some(piece));
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, &T)> {
        self.rows.iter().map(|row| (row.name.as_str(), &row.item))
    }

    fn index(&self, id: Name) -> Result<usize, Error> {
        let unknown = || Error::unknown(self.kind, id, self.iter().map(|(name, _)| name));
        self.rows
            .iter()
            .position(|row| row.id == id)
            .ok_or_else(unknown)
    }
}
