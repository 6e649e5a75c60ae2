//! The things in a rig that can be edited, and reading and writing each as a whole.

use std::fmt;

use camera_kit::editing::Edit;
use camera_kit::{Blend, Error, NameKind, Rig, Sequence, Settings, Value, Zone};

use super::camera_spec::CameraSpec;

/// The kinds of thing that have names. Each can name only those before it, or others of its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Kind {
    Camera,
    Shake,
    Sequence,
    Zone,
}

impl Kind {
    pub(crate) fn name_kind(self) -> NameKind {
        match self {
            Self::Camera => NameKind::Camera,
            Self::Shake => NameKind::Shake,
            Self::Sequence => NameKind::Sequence,
            Self::Zone => NameKind::Zone,
        }
    }

    pub(crate) fn names(self, rig: &Rig) -> Vec<&str> {
        match self {
            Self::Camera => rig.cameras().map(|camera| camera.name()).collect(),
            Self::Shake => rig.shakes().map(|(name, _)| name).collect(),
            Self::Sequence => rig.sequences().map(|(name, _)| name).collect(),
            Self::Zone => rig.zones().map(|(name, _)| name).collect(),
        }
    }

    pub(crate) fn is_in(self, rig: &Rig, name: &str) -> bool {
        self.names(rig).contains(&name)
    }

    /// Whether the one with this name came with the level, whose file the editor can't write.
    pub(crate) fn is_from_level(self, rig: &Rig, name: &str) -> bool {
        let piece = match self {
            Self::Camera => rig.piece_of(name),
            Self::Shake => rig.piece_of_shake(name),
            Self::Sequence => rig.piece_of_sequence(name),
            Self::Zone => rig.piece_of_zone(name),
        };
        piece.is_some()
    }

    pub(crate) fn item(self, name: &str) -> Item {
        Item::Named(self, name.into())
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name_kind().fmt(f)
    }
}

/// The cameras that a rule for blends is between. `None` is any camera.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Ends {
    pub from: Option<String>,
    pub to: Option<String>,
}

impl Ends {
    /// Those of each rule that the rig has of its own, but for the default.
    pub(crate) fn all_in(rig: &Rig) -> Vec<Self> {
        let whole_name = |end: Option<_>| match end {
            Some(camera) => rig.name_of(camera).map(|name| Some(name.to_owned())),
            None => Some(None),
        };
        let rules = rig.blend_rules().filter_map(|rule| {
            let from = whole_name(rule.from)?;
            let to = whole_name(rule.to)?;
            Some(Self { from, to })
        });
        rules.filter(|ends| ends.blend_in(rig).is_some()).collect()
    }

    /// The blend of the rig's own rule, if it has one with these ends.
    pub(crate) fn blend_in(&self, rig: &Rig) -> Option<Blend> {
        rig.own_blend(self.from.as_deref(), self.to.as_deref())
    }
}

impl fmt::Display for Ends {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let from = self.from.as_deref().unwrap_or("any");
        let to = self.to.as_deref().unwrap_or("any");
        write!(f, "{from} to {to}")
    }
}

/// Where in a rig an edit is made. They sort in an order that they can be added in.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Item {
    Named(Kind, String),
    Setting {
        camera: String,
        setting: &'static str,
    },
    Blend(Ends),
}

/// What an [`Item`] holds.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Content {
    Value(Value),
    Camera(CameraSpec),
    Shake(Settings),
    Sequence(Sequence),
    Zone(Box<Zone>),
    Blend(Blend),
}

impl Item {
    /// `None` if the rig has no such thing.
    pub(crate) fn read(&self, rig: &Rig) -> Option<Content> {
        Some(match self {
            Self::Named(Kind::Camera, name) => {
                Content::Camera(CameraSpec::of(rig.camera(name).ok()?))
            }
            Self::Named(Kind::Shake, name) => Content::Shake(rig.shake(name).ok()?.clone()),
            Self::Named(Kind::Sequence, name) => {
                Content::Sequence(rig.sequence(name).ok()?.clone())
            }
            Self::Named(Kind::Zone, name) => Content::Zone(rig.zone(name).ok()?.clone().into()),
            Self::Setting { camera, setting } => {
                let settings = rig.camera(camera).ok()?.settings();
                Content::Value(settings.get(*setting).ok()?.clone())
            }
            Self::Blend(ends) => Content::Blend(ends.blend_in(rig)?),
        })
    }

    /// Adds, replaces or, with `None`, removes it. After an error the rig may be half changed.
    pub(crate) fn write(&self, rig: &mut Rig, content: Option<&Content>) -> Result<(), Error> {
        match (self, content) {
            (Self::Setting { camera, setting }, Some(Content::Value(value))) => {
                rig.settings_mut(camera)?.set(*setting, value.clone())
            }
            (Self::Named(_, name), Some(Content::Camera(spec))) => spec.write(rig, name),
            (Self::Named(_, name), Some(Content::Shake(settings))) => {
                if !Kind::Shake.is_in(rig, name) {
                    rig.add_shake(name)?;
                }
                rig.shake_mut(name)?.copy_from(settings);
                Ok(())
            }
            (Self::Named(_, name), Some(Content::Sequence(sequence))) => {
                self.remove(rig)?;
                rig.add_sequence(name, sequence.clone())
            }
            (Self::Named(_, name), Some(Content::Zone(zone))) => {
                self.remove(rig)?;
                rig.add_zone(name, Zone::clone(zone))
            }
            (Self::Blend(ends), Some(Content::Blend(blend))) => {
                rig.set_blend(ends.from.as_deref(), ends.to.as_deref(), *blend)
            }
            _ => self.remove(rig),
        }
    }

    fn remove(&self, rig: &mut Rig) -> Result<(), Error> {
        match self {
            Self::Named(kind, name) if kind.is_in(rig, name) => match kind {
                Kind::Camera => rig.remove_camera(name),
                Kind::Shake => rig.remove_shake(name),
                Kind::Sequence => rig.remove_sequence(name),
                Kind::Zone => rig.remove_zone(name),
            },
            Self::Blend(ends) => {
                rig.remove_blend(ends.from.as_deref(), ends.to.as_deref());
                Ok(())
            }
            Self::Named(..) | Self::Setting { .. } => Ok(()),
        }
    }

    pub(crate) fn as_edit(&self) -> Edit<'_> {
        match self {
            Self::Named(Kind::Camera, name) => Edit::Camera(name),
            Self::Named(Kind::Shake, name) => Edit::Shake(name),
            Self::Named(Kind::Sequence, name) => Edit::Sequence(name),
            Self::Named(Kind::Zone, name) => Edit::Zone(name),
            Self::Setting { camera, setting } => Edit::Setting { camera, setting },
            Self::Blend(ends) => Edit::Blend {
                from: ends.from.as_deref(),
                to: ends.to.as_deref(),
            },
        }
    }
}

/// As a message names it.
impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Named(kind, name) => write!(f, "the {kind} `{name}`"),
            Self::Setting { camera, .. } => write!(f, "`{camera}`"),
            Self::Blend(ends) => write!(f, "the blend from {ends}"),
        }
    }
}
