//! Settings are declared once; files, overrides, editors and the reference all read that declaration.

mod common;
mod condition;
mod declare;
mod groups;
mod names;
mod setting;
mod value;

use std::any::TypeId;
use std::sync::Arc;

pub use common::CommonSettings;
pub use condition::Condition;
pub use declare::SettingsGroup;
pub use names::Names;
pub use setting::{Interpolation, Setting, Unit};
pub use value::{SettingType, Value};

use crate::{Error, Name, NameKind};

/// The values of one or more groups of settings, each known to be of the right type and in range.
///
/// Tools get and set them by name; a camera reads a whole group at once, as the struct that
/// [`settings!`](crate::settings) declared.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    schema: Arc<Schema>,
    values: Vec<Value>,
}

#[derive(Clone, Debug, Default)]
struct Schema {
    settings: Vec<Setting>,
    groups: Vec<GroupStart>,
}

/// Where a group's settings are among all of them. They are consecutive.
#[derive(Clone, Debug)]
struct GroupStart {
    group: TypeId,
    index: usize,
}

impl PartialEq for Settings {
    fn eq(&self, other: &Self) -> bool {
        self.schema.settings == other.schema.settings && self.values == other.values
    }
}

impl Settings {
    /// One group of settings, whose values here become their defaults.
    pub fn new(defaults: impl SettingsGroup) -> Self {
        Self::default().with(defaults)
    }

    /// With a further group, or with new defaults for one that it has.
    #[must_use]
    pub fn with<G: SettingsGroup>(mut self, defaults: G) -> Self {
        let existing_start = self.start_of::<G>();
        let start = existing_start.unwrap_or(self.values.len());
        let mut declared = defaults.declare();
        // For a new group this range is empty, so splicing appends.
        let replaced = start..(start + declared.len()).min(self.values.len());

        // A type that has renamed a setting keeps its name for it.
        for (new, old) in declared
            .iter_mut()
            .zip(&self.schema.settings[replaced.clone()])
        {
            *new = old.clone().with_default(new.default_value().clone());
        }

        let values = declared.iter().map(Setting::default_value).cloned();
        self.values.splice(replaced.clone(), values);
        let schema = Arc::make_mut(&mut self.schema);
        schema.settings.splice(replaced, declared);
        if existing_start.is_none() {
            schema.groups.push(GroupStart {
                group: TypeId::of::<G>(),
                index: start,
            });
        }
        self
    }

    /// The values of one group; its defaults if it isn't among these.
    #[inline]
    pub fn read<G: SettingsGroup>(&self) -> G {
        self.start_of::<G>()
            .and_then(|start| G::read(&self.values[start..]))
            .unwrap_or_default()
    }

    /// Sets all of one group, unless it isn't among these or a value is out of range.
    pub fn write<G: SettingsGroup>(&mut self, group: &G) -> Result<(), Error> {
        let declared = group.declare();
        let Some(start) = self.start_of::<G>() else {
            return Err(Error::invalid(
                std::any::type_name::<G>(),
                "is not among these settings",
            ));
        };
        for (setting, new) in self.schema.settings[start..].iter().zip(&declared) {
            setting.check(new.default_value())?;
        }
        for (value, new) in self.values[start..].iter_mut().zip(&declared) {
            value.clone_from(new.default_value());
        }
        Ok(())
    }

    /// The value of a setting.
    pub fn get(&self, name: impl Into<Name>) -> Result<&Value, Error> {
        let index = self.index(name.into())?;
        Ok(&self.values[index])
    }

    /// The declaration of a setting.
    pub fn declaration(&self, name: impl Into<Name>) -> Result<&Setting, Error> {
        let index = self.index(name.into())?;
        Ok(&self.schema.settings[index])
    }

    /// Changes a setting, unless the value is of the wrong type or out of range.
    pub fn set(&mut self, name: impl Into<Name>, value: impl Into<Value>) -> Result<(), Error> {
        self.mix(name, &value.into(), 1.0)
    }

    /// Moves a setting `weight` of the way to `value`, in the manner that it was declared with.
    pub fn mix(&mut self, name: impl Into<Name>, value: &Value, weight: f32) -> Result<(), Error> {
        let index = self.index(name.into())?;
        let setting = &self.schema.settings[index];
        setting.check(value)?;
        self.values[index] = setting.mix(&self.values[index], value, weight);
        Ok(())
    }

    /// Becomes a copy of `other`, without allocating if they have as many settings.
    pub fn copy_from(&mut self, other: &Self) {
        if !Arc::ptr_eq(&self.schema, &other.schema) {
            self.schema.clone_from(&other.schema);
        }
        self.values.clone_from(&other.values);
    }

    /// Each declaration with its value, in the order declared.
    pub fn iter(&self) -> impl Iterator<Item = (&Setting, &Value)> {
        self.schema.settings.iter().zip(&self.values)
    }

    /// Finds mistakes in the declarations themselves.
    pub(crate) fn check(&self) -> Result<(), Error> {
        for (index, (setting, value)) in self.iter().enumerate() {
            let first_with_name = self.index(setting.id())?;
            if first_with_name != index {
                return Err(Error::duplicate(NameKind::Setting, setting.name()));
            }
            setting.check(value)?;
        }
        Ok(())
    }

    #[inline]
    fn start_of<G: SettingsGroup>(&self) -> Option<usize> {
        let groups = &self.schema.groups;
        let start = groups
            .iter()
            .find(|start| start.group == TypeId::of::<G>())?;
        Some(start.index)
    }

    fn index(&self, name: Name) -> Result<usize, Error> {
        let settings = &self.schema.settings;
        let unknown =
            || Error::unknown(NameKind::Setting, name, settings.iter().map(Setting::name));
        // A setting's own name comes before another's alias.
        let by_name = settings.iter().position(|setting| setting.id() == name);
        let by_alias = || settings.iter().position(|setting| setting.has_alias(name));
        by_name.or_else(by_alias).ok_or_else(unknown)
    }
}
