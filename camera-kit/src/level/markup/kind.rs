//! What an object's `cam` property says it is.

use super::error::MarkupError;
use crate::choice::words_of;
use crate::level::object::Object;
use crate::level::property::KIND_KEY;

/// The newest version of the markup. An object with no `cam.version` is taken to be in it.
const VERSION: f32 = 1.0;

/// Kinds are added to a rig in this order, so each may refer only to those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Anchor,
    Rail,
    Volume,
    Clip,
    Shake,
    Camera,
    Sequence,
    Zone,
    Interest,
}

const KINDS: [(&str, Kind); 9] = [
    (Kind::Anchor.word(), Kind::Anchor),
    (Kind::Rail.word(), Kind::Rail),
    (Kind::Volume.word(), Kind::Volume),
    (Kind::Clip.word(), Kind::Clip),
    (Kind::Shake.word(), Kind::Shake),
    (Kind::Camera.word(), Kind::Camera),
    (Kind::Sequence.word(), Kind::Sequence),
    (Kind::Zone.word(), Kind::Zone),
    (Kind::Interest.word(), Kind::Interest),
];

impl Kind {
    /// The kind of an object that has markup. This also checks `cam.version` and `cam.solid`, which
    /// every kind can have.
    pub(super) fn of(object: &Object) -> Result<Self, MarkupError> {
        if let Some(version) = object.number("version")?
            && version > VERSION
        {
            let cause = format!(
                "its markup is in version {version}, and this build reads up to {VERSION}; \
                 use a newer build"
            );
            return Err(cause.into());
        }
        let Some(kind) = object.get(KIND_KEY) else {
            let words = words_of(&KINDS).join(", ");
            let cause = format!("has markup but no `cam` to say what it is (one of {words})");
            return Err(cause.into());
        };
        object.flag("solid")?;
        Ok(kind.choice(&KINDS)?)
    }

    /// Whether `object` is of this kind.
    pub(super) fn matches(self, object: &Object) -> bool {
        object.text(KIND_KEY) == Ok(Some(self.word()))
    }

    /// The value of `cam` for this kind.
    pub(super) const fn word(self) -> &'static str {
        match self {
            Self::Anchor => "anchor",
            Self::Rail => "rail",
            Self::Volume => "volume",
            Self::Clip => "clip",
            Self::Shake => "shake",
            Self::Camera => "camera",
            Self::Sequence => "sequence",
            Self::Zone => "zone",
            Self::Interest => "interest",
        }
    }
}
