//! One item's change, which can be made backward, and to a rig that has been reloaded since.

use camera_kit::{Rig, Value};

use super::item::{Content, Item, Kind};

#[derive(Clone, Debug)]
pub(super) struct Change {
    pub item: Item,
    /// `None` where there is no such thing.
    pub from: Option<Content>,
    pub to: Option<Content>,
}

impl Change {
    pub(super) fn has_effect(&self) -> bool {
        self.from != self.to
    }

    pub(super) fn reversed(&self) -> Self {
        Self {
            item: self.item.clone(),
            from: self.to.clone(),
            to: self.from.clone(),
        }
    }

    /// The same change, starting from what the rig has now.
    pub(super) fn rebased(&self, rig: &Rig) -> Self {
        let now = self.item.read(rig);
        let to = match (&now, &self.from, &self.to) {
            (
                Some(Content::Camera(now)),
                Some(Content::Camera(from)),
                Some(Content::Camera(to)),
            ) => Some(Content::Camera(now.with_changes(from, to))),
            _ => self.to.clone(),
        };
        Self {
            item: self.item.clone(),
            from: now,
            to,
        }
    }

    /// Makes the change to the rig, and returns it as it was made. If the rig can't take it, as when a
    /// reload has taken away a camera that it names, the rig is untouched and the error says why.
    pub(super) fn make(&self, rig: &mut Rig) -> Result<Self, String> {
        let item = &self.item;
        match (item, &self.to) {
            (Item::Setting { camera, setting }, Some(Content::Value(value))) => {
                check_setting(rig, camera, setting, value)?;
            }
            (Item::Named(kind, name), _) if kind.is_from_level(rig, name) => {
                return Err(format!(
                    "An edit to {item} is not saved: the level has one of that name"
                ));
            }
            _ => {}
        }
        let made = self.rebased(rig);
        let mut trial = rig.clone();
        item.write(&mut trial, made.to.as_ref())
            .map_err(|error| format!("An edit to {item} is not saved: {error}"))?;
        *rig = trial;
        Ok(made)
    }

    /// Takes the name that the camera now has for its setting, of which the old may be an alias.
    pub(super) fn follow_renaming(&mut self, rig: &Rig) {
        if let Item::Setting { camera, setting } = &mut self.item
            && let Ok(camera) = rig.camera(&*camera)
            && let Ok(declared) = camera.settings().declaration(*setting)
        {
            *setting = declared.name();
        }
    }
}

fn check_setting(rig: &Rig, name: &str, setting: &str, value: &Value) -> Result<(), String> {
    let Ok(camera) = rig.camera(name) else {
        return Err(format!(
            "`{name}` can be saved only while its level is loaded"
        ));
    };
    let cause = match camera.settings().declaration(setting) {
        Err(_) => format!("it no longer has `{setting}`"),
        Ok(declared) if camera.driven().any(|(driven, _)| driven == declared.name()) => {
            format!("`{setting}` is now driven")
        }
        Ok(declared) => match declared.check(value) {
            Ok(()) => return Ok(()),
            Err(error) => error.to_string(),
        },
    };
    Err(format!("An edit to `{name}` is not saved: {cause}"))
}

/// A thing's change of name. To the rig that is one thing removed and another added, but the file
/// is told, so that the thing keeps its comments.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Rename {
    pub kind: Kind,
    pub from: String,
    pub to: String,
}

impl Rename {
    pub(super) fn reversed(&self) -> Self {
        Self {
            kind: self.kind,
            from: self.to.clone(),
            to: self.from.clone(),
        }
    }
}
