use std::any::Any;
use std::sync::Arc;

use crate::ability::Abilities;
use crate::parts::{PartList, Runner};
use crate::{
    Ability, CommonSettings, Error, GameCamera, PartType, Setting, Settings, SettingsGroup, Tier,
    Value,
};

/// A kind of camera that rigs can name: a behaviour, with its settings and their defaults.
///
/// The behaviour is a list of parts, or one whole [`GameCamera`] that parts may follow.
#[derive(Clone)]
pub struct CameraType {
    name: &'static str,
    doc: &'static str,
    /// `None` if it is only parts.
    whole_camera: Option<Arc<dyn GameCamera>>,
    list: Arc<PartList>,
    settings: Settings,
    tier: Tier,
    masks: bool,
    gives_way: bool,
    /// Its own, apart from those that its parts give it.
    abilities: Abilities,
    attachment: Option<Arc<dyn Any + Send + Sync>>,
}

impl CameraType {
    /// The name of a type that is only a list of parts, as a rig file's `parts` makes one. Its
    /// parts are all [added](Self::added_parts).
    pub const LIST: &'static str = "parts";

    /// A type whose instances start as clones of `prototype`. It is in the game tier and has the
    /// lens settings that all types have. `doc` is one sentence.
    pub fn new(
        name: &'static str,
        doc: &'static str,
        prototype: impl GameCamera + 'static,
    ) -> Self {
        Self {
            whole_camera: Some(Arc::new(prototype)),
            ..Self::empty(name, doc)
        }
    }

    /// A type that is made of `parts`, and has the settings of them all.
    ///
    /// It is refused if they don't include exactly one body, a part is there twice, or two parts
    /// have different settings of one name.
    pub fn from_parts(
        name: &'static str,
        doc: &'static str,
        parts: impl IntoIterator<Item = PartType>,
    ) -> Result<Self, Error> {
        let mut camera_type = Self::empty(name, doc).changed(parts, &[])?;
        Arc::make_mut(&mut camera_type.list).added.clear();
        Ok(camera_type)
    }

    /// A type that is made of `parts` and has no name of its own. It is refused as in
    /// [`from_parts`](Self::from_parts).
    pub fn list_of(parts: impl IntoIterator<Item = PartType>) -> Result<Self, Error> {
        Self::empty(Self::LIST, "A list of parts.").changed(parts, &[])
    }

    fn empty(name: &'static str, doc: &'static str) -> Self {
        Self {
            name,
            doc,
            whole_camera: None,
            list: Arc::default(),
            settings: Settings::new(CommonSettings::default()),
            tier: Tier::Game,
            masks: false,
            gives_way: false,
            abilities: Abilities::default(),
            attachment: None,
        }
    }

    /// This type without the parts named in `remove`, and then with those in `add`, each last in
    /// its stage. Settings come and go with their parts. The result is refused as in
    /// [`from_parts`](Self::from_parts).
    ///
    /// A type that is one whole [`GameCamera`] can take any but heading and body parts.
    pub fn changed(
        &self,
        add: impl IntoIterator<Item = PartType>,
        remove: &[&str],
    ) -> Result<Self, Error> {
        let mut list = PartList::clone(&self.list);
        let mut settings = self.settings.clone();
        for name in remove {
            let removed = list.remove(name)?;
            settings.remove_groups(
                removed.settings(),
                list.parts.iter().map(PartType::settings),
            );
        }
        let add: Vec<PartType> = add.into_iter().collect();
        for part in &add {
            list.add(part.clone())?;
        }
        match self.whole_camera {
            Some(_) => list.check_after_body(self.name)?,
            None => list.check_body()?,
        }
        for part in &add {
            if let Err(setting) = settings.add_groups(part.settings()) {
                let cause =
                    format!("has a setting `{setting}`, and the camera has another of that name");
                return Err(Error::invalid(part.name(), cause));
            }
        }
        Ok(Self {
            list: Arc::new(list),
            settings,
            ..self.clone()
        })
    }

    /// With a further group of settings, whose values here become their defaults.
    #[must_use]
    pub fn with_settings(self, defaults: impl SettingsGroup) -> Self {
        Self {
            settings: self.settings.with(defaults),
            ..self
        }
    }

    /// With one setting declared anew: with another default, doc, range or name. It is refused if
    /// there is no such setting, or the new declaration is of another kind or takes a name in use.
    pub fn redeclare(
        mut self,
        setting: &str,
        change: impl FnOnce(Setting) -> Setting,
    ) -> Result<Self, Error> {
        self.settings.redeclare(setting.into(), change)?;
        Ok(self)
    }

    /// With another default for one setting. It is refused if there is no such setting, or the
    /// value doesn't fit it.
    pub fn with_default(self, setting: &str, value: impl Into<Value>) -> Result<Self, Error> {
        self.redeclare(setting, |declared| declared.with_default(value))
    }

    /// With a name of its own for one setting. The old name still works, as an alias.
    pub fn with_name_for(self, setting: &str, name: &'static str) -> Result<Self, Error> {
        self.redeclare(setting, |declared| declared.renamed(name))
    }

    /// With another default tier.
    #[must_use]
    pub fn with_tier(self, tier: Tier) -> Self {
        Self { tier, ..self }
    }

    /// Masking the stack by default, and running on real time, as a debug camera does.
    #[must_use]
    pub fn masking(self) -> Self {
        Self {
            masks: true,
            ..self.on_real_time()
        }
    }

    /// Giving way to any other type of its name in a [`Registry`](crate::Registry). A library adds a
    /// type in this way when its users may have one of that name already.
    #[must_use]
    pub fn giving_way(self) -> Self {
        Self {
            gives_way: true,
            ..self
        }
    }

    /// Running on real time by default, so that it works in a paused game.
    #[must_use]
    pub fn on_real_time(self) -> Self {
        let common = CommonSettings {
            real_time: true,
            ..self.settings.read()
        };
        self.with_settings(common)
    }

    /// Declaring something that it can do.
    #[must_use]
    pub fn with_ability(self, ability: Ability) -> Self {
        Self {
            abilities: self.abilities.with(ability),
            ..self
        }
    }

    /// Carrying a value that tells other code how to use it, as the director's shots do. It
    /// replaces any other.
    #[must_use]
    pub fn with_attachment<T: Any + Send + Sync>(self, value: T) -> Self {
        Self {
            attachment: Some(Arc::new(value)),
            ..self
        }
    }

    /// Its name in the registry and in rig files.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What it does, in one sentence.
    pub fn doc(&self) -> &'static str {
        self.doc
    }

    /// Its settings, at their defaults.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The tier of requests that don't give one.
    #[inline]
    pub fn tier(&self) -> Tier {
        self.tier
    }

    /// Whether requests that don't say mask the stack.
    #[inline]
    pub fn masks(&self) -> bool {
        self.masks
    }

    /// Whether it [gives way](Self::giving_way) to another type of its name.
    pub fn gives_way(&self) -> bool {
        self.gives_way
    }

    /// Whether it, or one of its parts, has declared the ability.
    #[inline]
    pub fn can(&self, ability: Ability) -> bool {
        self.abilities.has(ability) || self.parts().iter().any(|part| part.abilities.has(ability))
    }

    /// What is [attached](Self::with_attachment), if it is of this type.
    pub fn attached<T: Any>(&self) -> Option<&T> {
        self.attachment.as_ref()?.downcast_ref()
    }

    /// Whether it is only parts, with no whole [`GameCamera`] under them.
    pub fn is_made_of_parts(&self) -> bool {
        self.whole_camera.is_none()
    }

    /// Whether it is a list of parts with [no name of its own](Self::list_of).
    pub fn is_list(&self) -> bool {
        self.is_made_of_parts() && self.name == Self::LIST
    }

    /// Its parts, in the order that they run.
    pub fn parts(&self) -> &[PartType] {
        &self.list.parts
    }

    /// The names of the parts that it has [gained](Self::changed) since it was made, in order.
    pub fn added_parts(&self) -> &[&'static str] {
        &self.list.added
    }

    /// The names of those that it has lost.
    pub fn removed_parts(&self) -> &[&'static str] {
        &self.list.removed
    }

    /// Whether an instance of the one can stand in for the other: they have the same name and the
    /// same parts.
    pub fn behaves_as(&self, other: &Self) -> bool {
        let other_parts = other.parts().iter().map(PartType::name);
        self.name == other.name
            && self.gives_way == other.gives_way
            && self.parts().iter().map(PartType::name).eq(other_parts)
    }

    /// A new instance.
    pub fn create(&self) -> Box<dyn GameCamera> {
        let whole_camera = self
            .whole_camera
            .as_ref()
            .map(|camera| camera.clone_camera());
        match whole_camera {
            Some(camera) if self.parts().is_empty() => camera,
            _ => Box::new(Runner::new(
                self.parts(),
                whole_camera,
                self.can(Ability::Steered),
            )),
        }
    }
}

impl std::fmt::Debug for CameraType {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("CameraType")
            .field("name", &self.name)
            .finish_non_exhaustive()
    }
}
