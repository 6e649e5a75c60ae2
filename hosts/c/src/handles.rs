//! Objects that C refers to by number. No number is used twice, so a stale one is never taken for another object.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, PoisonError, RwLock, TryLockError};

use crate::status::{CK_ERROR_BUSY, CK_ERROR_HANDLE, CK_ERROR_PANIC, Failure, Outcome};

/// All tables share it, so that a handle of one kind is none of another.
static NEXT_ID: AtomicU64 = AtomicU64::new(1);

pub(crate) struct Table<T> {
    /// What messages call its objects.
    kind: &'static str,
    objects: RwLock<BTreeMap<u64, Arc<RwLock<T>>>>,
}

impl<T> Table<T> {
    pub(crate) const fn new(kind: &'static str) -> Self {
        Self {
            kind,
            objects: RwLock::new(BTreeMap::new()),
        }
    }

    pub(crate) fn insert(&self, object: T) -> u64 {
        let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
        let mut objects = self.objects.write().unwrap_or_else(PoisonError::into_inner);
        objects.insert(id, Arc::new(RwLock::new(object)));
        id
    }

    /// A call that is using the object keeps it until that returns.
    pub(crate) fn remove(&self, id: u64) -> Outcome {
        let mut objects = self.objects.write().unwrap_or_else(PoisonError::into_inner);
        objects.remove(&id).map(drop).ok_or_else(|| self.unknown())
    }

    pub(crate) fn read<R>(&self, id: u64, body: impl FnOnce(&T) -> Outcome<R>) -> Outcome<R> {
        let object = self.find(id)?;
        let object = object.try_read().map_err(|error| self.refusal(&error))?;
        body(&object)
    }

    pub(crate) fn change<R>(&self, id: u64, body: impl FnOnce(&mut T) -> Outcome<R>) -> Outcome<R> {
        let object = self.find(id)?;
        let mut object = object.try_write().map_err(|error| self.refusal(&error))?;
        body(&mut object)
    }

    fn find(&self, id: u64) -> Outcome<Arc<RwLock<T>>> {
        let objects = self.objects.read().unwrap_or_else(PoisonError::into_inner);
        objects.get(&id).cloned().ok_or_else(|| self.unknown())
    }

    fn unknown(&self) -> Failure {
        let message = format!("the {} handle is zero, or has been destroyed", self.kind);
        Failure::new(CK_ERROR_HANDLE, message)
    }

    /// Waiting for the lock instead would never end if the caller is one of our callbacks.
    fn refusal<Guard>(&self, error: &TryLockError<Guard>) -> Failure {
        let kind = self.kind;
        match error {
            TryLockError::WouldBlock => {
                Failure::new(CK_ERROR_BUSY, format!("the {kind} handle is in use"))
            }
            TryLockError::Poisoned(_) => Failure::new(
                CK_ERROR_PANIC,
                format!("an earlier bug has spoilt this {kind} handle"),
            ),
        }
    }
}
