use std::collections::BTreeMap;
use std::sync::Arc;

use camera_core::{Error, Name, NameKind};

/// Things of one kind, by name, in the order added. Clones share their rows until those change.
#[derive(Clone, Debug)]
pub(crate) struct Table<T> {
    kind: NameKind,
    rows: Vec<Arc<Row<T>>>,
    /// Where each row is, by the bits of its id.
    positions: BTreeMap<u64, usize>,
}

#[derive(Clone, Debug)]
struct Row<T> {
    id: Name,
    name: String,
    /// The piece of the level that it came with.
    piece: Option<Name>,
    item: T,
}

impl<T: Clone> Table<T> {
    pub(super) fn new(kind: NameKind) -> Self {
        Self {
            kind,
            rows: Vec::new(),
            positions: BTreeMap::new(),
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
        Ok(self.get_or_add(name, piece, || item))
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
        Ok(&mut Arc::make_mut(&mut self.rows[index]).item)
    }

    /// The item with this name, made first if there is none.
    pub(super) fn get_or_add(
        &mut self,
        name: &str,
        piece: Option<Name>,
        make: impl FnOnce() -> T,
    ) -> &mut T {
        let id = Name::new(name);
        let index = self.position(id).unwrap_or_else(|| {
            let name = name.to_owned();
            let item = make();
            self.push(Arc::new(Row {
                id,
                name,
                piece,
                item,
            }))
        });
        &mut Arc::make_mut(&mut self.rows[index]).item
    }

    pub(super) fn name_of(&self, id: Name) -> Option<&str> {
        self.row(id).map(|row| row.name.as_str())
    }

    /// Takes over the rows of `old` that came with a piece of the level, unless their names are taken here.
    pub(super) fn keep_pieces_of(&mut self, old: Self) {
        for row in old.rows {
            if row.piece.is_some() && self.find(row.id).is_none() {
                self.push(row);
            }
        }
    }

    pub(super) fn piece_of(&self, id: Name) -> Option<Name> {
        self.row(id)?.piece
    }

    pub(super) fn remove(&mut self, id: Name) -> Result<(), Error> {
        self.index(id)?;
        self.retain(|row| row.id != id);
        Ok(())
    }

    /// Removes and returns the item with this name, if it passes the test.
    pub(super) fn take_if(&mut self, id: Name, test: impl FnOnce(&T) -> bool) -> Option<T> {
        let item = self.find(id).filter(|item| test(item))?.clone();
        self.retain(|row| row.id != id);
        Some(item)
    }

    pub(super) fn remove_piece(&mut self, piece: Name) {
        self.retain(|row| row.piece != Some(piece));
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, &T)> {
        self.rows.iter().map(|row| (row.name.as_str(), &row.item))
    }

    /// Returns its position.
    fn push(&mut self, row: Arc<Row<T>>) -> usize {
        let position = self.rows.len();
        self.positions.insert(row.id.to_bits(), position);
        self.rows.push(row);
        position
    }

    fn retain(&mut self, keeps: impl Fn(&Row<T>) -> bool) {
        self.rows.retain(|row| keeps(row));
        if self.rows.len() != self.positions.len() {
            let ids = self.rows.iter().map(|row| row.id.to_bits());
            self.positions = ids.zip(0..).collect();
        }
    }

    fn row(&self, id: Name) -> Option<&Row<T>> {
        Some(&self.rows[self.position(id)?])
    }

    fn position(&self, id: Name) -> Option<usize> {
        self.positions.get(&id.to_bits()).copied()
    }

    /// [`position`](Self::position), with an error that suggests a similar name.
    fn index(&self, id: Name) -> Result<usize, Error> {
        self.position(id).ok_or_else(|| {
            let known = self.iter().map(|(name, _)| name);
            Error::unknown(self.kind, id, known)
        })
    }
}
