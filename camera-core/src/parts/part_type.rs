use std::fmt;

use super::carry::Carry;
use super::draft::Draft;
use super::memory::Memory;
use super::part::{Part, PartSettings, Stage};
use crate::ability::Abilities;
use crate::{Ability, Context, Handover, Settings, SettingsGroup};

/// A [`Part`] with a name, by which lists and rig files refer to it.
#[derive(Clone)]
pub struct PartType {
    name: &'static str,
    doc: &'static str,
    stage: Stage,
    settings: Settings,
    pub(crate) abilities: Abilities,
    create: fn() -> Box<dyn AnyPart>,
}

impl PartType {
    /// Names the part `P`. `doc` is one sentence.
    pub fn new<P: Part>(name: &'static str, doc: &'static str) -> Self {
        Self {
            name,
            doc,
            stage: P::STAGE,
            settings: P::Settings::add_to(Settings::default()),
            abilities: Abilities::default(),
            create: || Box::new(P::default()),
        }
    }

    /// With other defaults for one of its groups of settings.
    #[must_use]
    pub fn with_settings(self, defaults: impl SettingsGroup) -> Self {
        Self {
            settings: self.settings.with(defaults),
            ..self
        }
    }

    /// Giving an ability to any camera that has it.
    #[must_use]
    pub fn with_ability(self, ability: Ability) -> Self {
        Self {
            abilities: self.abilities.with(ability),
            ..self
        }
    }

    /// Its name in lists of parts.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What it does, in one sentence.
    pub fn doc(&self) -> &'static str {
        self.doc
    }

    /// When it runs.
    pub fn stage(&self) -> Stage {
        self.stage
    }

    /// Its settings, at their defaults.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Whether it gives this ability to any camera that has it.
    pub fn gives(&self, ability: Ability) -> bool {
        self.abilities.has(ability)
    }

    pub(super) fn create(&self) -> Box<dyn AnyPart> {
        (self.create)()
    }
}

impl fmt::Debug for PartType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PartType")
            .field("name", &self.name)
            .field("stage", &self.stage)
            .finish_non_exhaustive()
    }
}

/// Whether a pass through the parts is the camera's first.
#[derive(Clone, Copy)]
pub(super) enum Pass<'a> {
    First(Option<&'a Handover>),
    /// The first since a game was loaded, of the camera that was on screen.
    Resumed(Option<&'a Handover>, &'a Memory),
    Later,
}

/// A [`Part`] of any type. `settings` are the whole camera's, of which it picks out its own.
pub(super) trait AnyPart: Send + Sync {
    fn run(&mut self, settings: &Settings, cx: &mut Context, draft: &mut Draft, pass: Pass);

    /// Runs a copy of it, and leaves its own state alone.
    fn preview(&self, settings: &Settings, cx: &mut Context, draft: &mut Draft, pass: Pass);

    fn carry(&mut self, jump: &Carry);

    fn save(&self, memory: &mut Memory);

    fn restore(&mut self, memory: &Memory);

    fn stage(&self) -> Stage;

    fn clone_part(&self) -> Box<dyn AnyPart>;
}

impl<P: Part> AnyPart for P {
    fn run(&mut self, settings: &Settings, cx: &mut Context, draft: &mut Draft, pass: Pass) {
        let own = P::Settings::read_from(settings);
        if let Pass::First(from) | Pass::Resumed(from, _) = pass {
            self.start(&own, cx, draft, from);
        }
        if let Pass::Resumed(_, memory) = pass {
            Part::restore(self, memory);
        }
        self.update(&own, cx, draft);
    }

    fn preview(&self, settings: &Settings, cx: &mut Context, draft: &mut Draft, pass: Pass) {
        self.clone().run(settings, cx, draft, pass);
    }

    fn carry(&mut self, jump: &Carry) {
        Part::carry(self, jump);
    }

    fn save(&self, memory: &mut Memory) {
        Part::save(self, memory);
    }

    fn restore(&mut self, memory: &Memory) {
        Part::restore(self, memory);
    }

    fn stage(&self) -> Stage {
        P::STAGE
    }

    fn clone_part(&self) -> Box<dyn AnyPart> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn AnyPart> {
    fn clone(&self) -> Self {
        (**self).clone_part()
    }
}
