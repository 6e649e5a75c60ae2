//! Follows the references from one object to another.

use std::cell::OnceCell;
use std::collections::HashMap;

use camera_core::{Angles, Error, Horizon, Name, NameKind, Pose};

use super::error::MarkupError;
use super::kind::Kind;
use crate::level::object::Object;
use crate::level::property::CustomProperty;

/// What is looked up among a level's objects, worked out once.
pub(super) struct Index<'a> {
    all: &'a [Object],
    named: HashMap<&'a str, &'a Object>,
    /// By the parent's node.
    children: HashMap<usize, Vec<&'a Object>>,
    takes: HashMap<&'a str, Vec<&'a Object>>,
    /// The rig's cameras that `cam.face` reaches, once a zone has asked.
    pub turned_cameras: OnceCell<Vec<Name>>,
}

/// All of a level's objects.
pub(super) type Objects<'a> = &'a Index<'a>;

impl<'a> Index<'a> {
    pub(super) fn new(all: &'a [Object]) -> Self {
        let mut index = Self {
            all,
            named: HashMap::new(),
            children: HashMap::new(),
            takes: HashMap::new(),
            turned_cameras: OnceCell::new(),
        };
        for object in all {
            // From outside the instances of a collection, its own name means the first.
            index.named.entry(&object.name).or_insert(object);
            index.named.entry(&object.own_name).or_insert(object);
            if let Some(parent) = object.parent {
                index
                    .children
                    .entry(all[parent].node)
                    .or_default()
                    .push(object);
            }
            if Kind::Clip.matches(object)
                && let Ok(name) = move_name(object)
            {
                index.takes.entry(name).or_default().push(object);
            }
        }
        index
    }

    pub(super) fn takes_of(&self, name: &str) -> &[&'a Object] {
        self.takes.get(name).map_or(&[], Vec::as_slice)
    }

    pub(super) fn children_of(&self, parent: &Object) -> Vec<&'a Object> {
        self.children.get(&parent.node).cloned().unwrap_or_default()
    }

    /// The object that a property names.
    pub(super) fn named_by(&self, property: &CustomProperty) -> Result<&'a Object, MarkupError> {
        let name = property.text()?;
        let Some(object) = self.named.get(name) else {
            let names = self.all.iter().map(|object| &object.name);
            let unknown = Error::unknown(NameKind::Object, name, names);
            return Err(property.error(unknown).into());
        };
        Ok(object)
    }

    /// The object that a property names, which must be of this kind.
    pub(super) fn of_kind_named_by(
        &self,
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
    pub(super) fn anchor_of(&self, object: &Object) -> Result<Option<Pose>, MarkupError> {
        let Some(property) = object.get("anchor") else {
            return Ok(None);
        };
        let anchor = self.of_kind_named_by(Kind::Anchor, property)?;
        Ok(Some(anchor.pose()))
    }

    /// The angles from an object to the one that its `cam.face` names.
    pub(super) fn facing_of(&self, object: &Object) -> Result<Option<Angles>, MarkupError> {
        let Some(property) = object.get("face") else {
            return Ok(None);
        };
        let faced = self.named_by(property)?;
        let offset = faced.pose().position - object.pose().position;
        Ok(Some(Horizon::default().angles_toward(offset)))
    }
}

/// A take with no `cam.move` is a move of its own.
pub(super) fn move_name(take: &Object) -> Result<&str, String> {
    Ok(take.text("move")?.unwrap_or(&take.name))
}
