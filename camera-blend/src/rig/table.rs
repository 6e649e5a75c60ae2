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

impl<T> Row<T> {
    fn new(name: &str, piece: Option<Name>, item: T) -> Self {
        Self {
            id: name.into(),
            name: name.into(),
            piece,
            item,
        }
    }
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
        let row = self.rows.push_mut(Row::new(name, piece, item));
        Ok(&mut row.item)
    }

    /// [`get`](Self::get) without the cost of an error.
    pub(crate) fn find(&self, id: Name) -> Option<&T> {
        self.row(id).map(|row| &row.item)
    }

    pub(crate) fn get(&self, id: Name) -> Result<&T, Error> {
        let index = self.index(id)?;
        Ok(&self.rows[index].item)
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
        let row = match self.position(name.into()) {
            Some(index) => &mut self.rows[index],
            None => self.rows.push_mut(Row::new(name, piece, make())),
        };
        &mut row.item
    }

    pub(super) fn name_of(&self, id: Name) -> Option<&str> {
        self.row(id).map(|row| row.name.as_str())
    }

    /// Takes over the rows of `old` that came with a piece of the level, unless their names are taken here.
    pub(super) fn keep_pieces_of(&mut self, mut old: Self) {
        old.rows
            .retain(|row| row.piece.is_some() && self.find(row.id).is_none());
        self.rows.append(&mut old.rows);
    }

    pub(super) fn piece_of(&self, id: Name) -> Option<Name> {
        self.row(id)?.piece
    }

    pub(super) fn remove(&mut self, id: Name) -> Result<(), Error> {
        let index = self.index(id)?;
        self.rows.remove(index);
        Ok(())
    }

    /// Removes and returns the item with this name, if it passes the test.
    pub(super) fn take_if(&mut self, id: Name, test: impl FnOnce(&T) -> bool) -> Option<T> {
        let index = self.position(id)?;
        test(&self.rows[index].item).then(|| self.rows.remove(index).item)
    }

    pub(super) fn remove_piece(&mut self, piece: Name) {
        self.rows.retain(|row| row.piece != Some(piece));
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, &T)> {
        self.rows.iter().map(|row| (row.name.as_str(), &row.item))
    }

    fn row(&self, id: Name) -> Option<&Row<T>> {
        self.rows.iter().find(|row| row.id == id)
    }

    fn position(&self, id: Name) -> Option<usize> {
        self.rows.iter().position(|row| row.id == id)
    }

    /// [`position`](Self::position), with an error that suggests a similar name.
    fn index(&self, id: Name) -> Result<usize, Error> {
        self.position(id).ok_or_else(|| {
            let known = self.iter().map(|(name, _)| name);
            Error::unknown(self.kind, id, known)
        })
    }
}
