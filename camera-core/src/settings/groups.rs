//! Adding, removing and redeclaring settings, as cameras are put together from parts.

use std::ops::Range;
use std::sync::Arc;

use super::{GroupStart, Setting, Settings};
use crate::{Error, Name, NameKind};

impl Settings {
    /// Adds those of `other`'s groups that aren't here yet. If one of their settings has a name
    /// that is in use, that name is the error.
    pub(crate) fn add_groups(&mut self, other: &Self) -> Result<(), &'static str> {
        for (number, start) in other.schema.groups.iter().enumerate() {
            if self.has_group(start) {
                continue;
            }
            let span = other.span_of(number);
            let declared = &other.schema.settings[span.clone()];
            if let Some(clash) = declared
                .iter()
                .find(|setting| self.is_name_taken(setting.id()))
            {
                return Err(clash.name());
            }
            let schema = Arc::make_mut(&mut self.schema);
            schema.groups.push(GroupStart {
                group: start.group,
                index: self.values.len(),
            });
            schema.settings.extend_from_slice(declared);
            self.values.extend_from_slice(&other.values[span]);
        }
        Ok(())
    }

    /// Removes the groups that `other` has, except those that any of `still_needed` has too.
    pub(crate) fn remove_groups<'a>(
        &mut self,
        other: &Self,
        still_needed: impl Iterator<Item = &'a Self> + Clone,
    ) {
        for number in (0..self.schema.groups.len()).rev() {
            let start = &self.schema.groups[number];
            if !other.has_group(start) || still_needed.clone().any(|kept| kept.has_group(start)) {
                continue;
            }
            let span = self.span_of(number);
            let schema = Arc::make_mut(&mut self.schema);
            schema.groups.remove(number);
            for later in &mut schema.groups[number..] {
                later.index -= span.len();
            }
            schema.settings.drain(span.clone());
            self.values.drain(span);
        }
    }

    /// Replaces a setting's declaration, and puts it at its new default.
    pub(crate) fn redeclare(
        &mut self,
        name: Name,
        change: impl FnOnce(Setting) -> Setting,
    ) -> Result<(), Error> {
        let index = self.index(name)?;
        let old = &self.schema.settings[index];
        let new = change(old.clone());
        if new.id() != old.id() && self.is_name_taken(new.id()) {
            return Err(Error::duplicate(NameKind::Setting, new.name()));
        }
        old.check_kind(new.default_value())?;
        new.check(new.default_value())?;
        self.values[index] = new.default_value().clone();
        Arc::make_mut(&mut self.schema).settings[index] = new;
        Ok(())
    }

    /// Takes the values that `other` has for the settings that both have, where they fit.
    pub fn take_values_from(&mut self, other: &Self) {
        for (setting, value) in other.iter() {
            let _ = self.set(setting.id(), value.clone());
        }
    }

    fn is_name_taken(&self, name: Name) -> bool {
        self.schema
            .settings
            .iter()
            .any(|setting| setting.id() == name)
    }

    fn has_group(&self, start: &GroupStart) -> bool {
        self.schema
            .groups
            .iter()
            .any(|known| known.group == start.group)
    }

    /// The indices of the settings in the group with this number.
    fn span_of(&self, number: usize) -> Range<usize> {
        let groups = &self.schema.groups;
        let end = groups
            .get(number + 1)
            .map_or(self.values.len(), |next| next.index);
        groups[number].index..end
    }
}
