use std::sync::Arc;

use crate::{CommonSettings, Error, GameCamera, NameKind, Settings, SettingsGroup, Tier};

/// A kind of camera that rigs can name: a behaviour, with its settings and their defaults.
#[derive(Clone)]
pub struct CameraType {
    name: &'static str,
    doc: &'static str,
    prototype: Arc<dyn GameCamera>,
    settings: Settings,
    tier: Tier,
    masks: bool,
}

impl CameraType {
    /// A type whose instances start as clones of `prototype`. It is in the game tier and has the lens settings that
    /// all types have. `doc` is one sentence.
    pub fn new(
        name: &'static str,
        doc: &'static str,
        prototype: impl GameCamera + 'static,
    ) -> Self {
        let settings = Settings::new(CommonSettings::default());
        Self {
            name,
            doc,
            prototype: Arc::new(prototype),
            settings,
            tier: Tier::Game,
            masks: false,
        }
    }

    /// With a further group of settings, whose values here become their defaults.
    #[must_use]
    pub fn with_settings(self, defaults: impl SettingsGroup) -> Self {
        Self {
            settings: self.settings.with(defaults),
            ..self
        }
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

    /// Running on real time by default, so that it works in a paused game.
    #[must_use]
    pub fn on_real_time(self) -> Self {
        let common = CommonSettings {
            real_time: true,
            ..self.settings.read()
        };
        self.with_settings(common)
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
    pub fn tier(&self) -> Tier {
        self.tier
    }

    /// Whether requests that don't say mask the stack.
    pub fn masks(&self) -> bool {
        self.masks
    }

    /// A new instance.
    pub fn create(&self) -> Box<dyn GameCamera> {
        self.prototype.clone_camera()
    }
}

impl std::fmt::Debug for CameraType {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("CameraType")
            .field("name", &self.name)
            .finish_non_exhaustive()
    }
}

/// The camera types that a rig can use.
#[derive(Clone, Debug, Default)]
pub struct Registry {
    types: Vec<CameraType>,
}

impl Registry {
    /// Adds a type. It is refused if its name is taken, two of its settings share a name or a default is out of range.
    pub fn register(&mut self, camera_type: CameraType) -> Result<(), Error> {
        if self.find(camera_type.name).is_some() {
            return Err(Error::duplicate(NameKind::CameraType, camera_type.name));
        }
        camera_type.settings.check()?;
        self.types.push(camera_type);
        Ok(())
    }

    /// The type with this name.
    pub fn get(&self, name: &str) -> Result<&CameraType, Error> {
        self.find(name).ok_or_else(|| {
            let known = self.iter().map(CameraType::name);
            Error::unknown(NameKind::CameraType, name, known)
        })
    }

    /// The types, in the order registered.
    pub fn iter(&self) -> impl Iterator<Item = &CameraType> {
        self.types.iter()
    }

    fn find(&self, name: &str) -> Option<&CameraType> {
        self.iter().find(|known| known.name == name)
    }
}
