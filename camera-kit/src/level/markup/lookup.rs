//! Follows the references from one object to another.

use camera_core::{Angles, Error, Horizon, NameKind, Pose};

use super::error::MarkupError;
use super::kind::Kind;
use crate::level::object::Object;
use crate::level::property::CustomProperty;

/// All of a level's objects.
#[derive(Clone, Copy)]
pub(super) struct Objects<'a> {
    all: &'a [Object],
}

impl<'a> Objects<'a> {
    pub(super) fn new(all: &'a [Object]) -> Self {
        Self { all }
    }

    pub(super) fn of_kind(self, kind: Kind) -> impl Iterator<Item = &'a Object> {
        self.all.iter().filter(move |object| kind.matches(object))
    }

    pub(super) fn children_of(self, parent: &Object) -> Vec<&'a Object> {
        let is_child = |object: &&Object| match object.parent {
            Some(index) => self.all[index].node == parent.node,
            None => false,
        };
        self.all.iter().filter(is_child).collect()
    }

    /// The object that a property names.
    pub(super) fn named_by(self, property: &CustomProperty) -> Result<&'a Object, MarkupError> {
        let name = property.text()?;
        let Some(object) = self.all.iter().find(|object| object.name == name) else {
            let names = self.all.iter().map(|object| &object.name);
            let unknown = Error::unknown(NameKind::Object, name, names);
            return Err(property.error(unknown).into());
        };
        Ok(object)
    }

    /// The object that a property names, which must be of this kind.
    pub(super) fn of_kind_named_by(
        self,
        kind: Kind,
        property: &CustomProperty,
    ) -> Result<&'a Object, MarkupError> {
        let object = self.named_by(property)?;
        if !kind.matches(object) {
            let cause = format!("`{}` needs `cam` set to `{}`", object.name, kind.word());
            return Err(property.error(cause).into());
        }
        Ok(object)
    }

    /// The pose of the anchor that an object's `cam.anchor` names.
    pub(super) fn anchor_of(self, object: &Object) -> Result<Option<Pose>, MarkupError> {
        let Some(property) = object.get("anchor") else {
            return Ok(None);
        };
        let anchor = self.of_kind_named_by(Kind::Anchor, property)?;
        Ok(Some(anchor.pose()))
    }

    /// The angles from an object to the one that its `cam.face` names.
    pub(super) fn facing_of(self, object: &Object) -> Result<Option<Angles>, MarkupError> {
        let Some(property) = object.get("face") else {
            return Ok(None);
        };
        let faced = self.named_by(property)?;
        let offset = faced.pose().position - object.pose().position;
        Ok(Some(Horizon::default().angles_toward(offset)))
    }
}
