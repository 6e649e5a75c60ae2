use std::fmt;

/// Why a name or a value was refused. Whatever was asked for has not happened.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Nothing goes by this name.
    #[error("unknown {kind} `{name}`{}", hint(nearest.as_deref()))]
    #[non_exhaustive]
    Unknown {
        /// What was looked for.
        kind: NameKind,
        /// The name as given.
        name: String,
        /// A known name that it may be a typo for.
        nearest: Option<String>,
    },
    /// The name is taken.
    #[error("the {kind} name `{name}` is taken")]
    #[non_exhaustive]
    Duplicate {
        /// What was being added.
        kind: NameKind,
        /// The name as given.
        name: String,
    },
    /// The value is of the wrong type, out of range or not finite.
    #[error("`{name}` {cause}")]
    #[non_exhaustive]
    Invalid {
        /// The setting or argument.
        name: String,
        /// What is wrong with it, as the rest of a sentence.
        cause: String,
    },
}

impl Error {
    /// An [`Error::Unknown`] that suggests the nearest of the `known` names, if any is near.
    pub fn unknown(
        kind: NameKind,
        name: impl fmt::Display,
        known: impl IntoIterator<Item = impl fmt::Display>,
    ) -> Self {
        let name = name.to_string();
        let nearest = most_similar(&name, known);
        Self::Unknown {
            kind,
            name,
            nearest,
        }
    }

    /// An [`Error::Duplicate`].
    pub fn duplicate(kind: NameKind, name: impl fmt::Display) -> Self {
        Self::Duplicate {
            kind,
            name: name.to_string(),
        }
    }

    /// An [`Error::Invalid`]. `cause` continues a sentence that starts with the name: "must be positive".
    pub fn invalid(name: impl fmt::Display, cause: impl fmt::Display) -> Self {
        Self::Invalid {
            name: name.to_string(),
            cause: cause.to_string(),
        }
    }
}

/// The least similarity, from 0 to 1, at which a name is suggested. It lets through a typo in every second letter, and
/// little that is unrelated.
const LEAST_SIMILARITY: f64 = 0.5;
/// The fewest bytes with which a name is similar to another just by being in it. Shorter ones are in too many.
const SHORTEST_SUBSTRING: usize = 3;
/// Bytes. A longer name is no typo, and would be slow to compare.
const LONGEST_COMPARED: usize = 256;

/// The known name that is most like `name`, if any is like enough. Of equals, it is the first.
fn most_similar(name: &str, known: impl IntoIterator<Item = impl fmt::Display>) -> Option<String> {
    if name.len() > LONGEST_COMPARED {
        return None;
    }
    let mut best = None;
    let mut best_similarity = 0.0;
    for candidate in known {
        let candidate = candidate.to_string();
        let similarity = similarity(name, &candidate);
        if similarity >= LEAST_SIMILARITY && similarity > best_similarity {
            best = Some(candidate);
            best_similarity = similarity;
        }
    }
    best
}

/// From 0 to 1, by edit distance, ignoring letter case.
fn similarity(a: &str, b: &str) -> f64 {
    let a = a.to_lowercase();
    let b = b.to_lowercase();
    let by_edits = strsim::normalized_damerau_levenshtein(&a, &b);
    let are_long_enough = a.len().min(b.len()) >= SHORTEST_SUBSTRING;
    if are_long_enough && (a.contains(&b) || b.contains(&a)) {
        by_edits.max(LEAST_SIMILARITY)
    } else {
        by_edits
    }
}

fn hint(nearest: Option<&str>) -> String {
    nearest
        .map(|name| format!("; did you mean `{name}`?"))
        .unwrap_or_default()
}

/// What a name in an [`Error`] was meant to name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NameKind {
    /// A type in a [`Registry`](crate::Registry).
    CameraType,
    /// A camera in a rig.
    Camera,
    /// One of a set of [`Settings`](crate::Settings), or a key in a file.
    Setting,
    /// One of the words that a setting can be.
    Choice,
    /// A shake in a rig.
    Shake,
    /// A persistent request.
    Request,
    /// A clip in a rig.
    Clip,
    /// An anchor in a rig.
    Anchor,
    /// A zone in a rig.
    Zone,
    /// A sequence in a rig.
    Sequence,
    /// A piece of the level whose markup is in a rig.
    Piece,
    /// A node of a level file.
    Object,
    /// A state of a director's screenplay.
    State,
    /// An event that a screenplay responds to.
    Cue,
    /// A part in a [`Registry`](crate::Registry), or in a camera's list.
    Part,
    /// A point of interest in a rig.
    Interest,
}

impl fmt::Display for NameKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::CameraType => "camera type",
            Self::Camera => "camera",
            Self::Setting => "setting",
            Self::Choice => "choice",
            Self::Shake => "shake",
            Self::Clip => "clip",
            Self::Anchor => "anchor",
            Self::Zone => "zone",
            Self::Sequence => "sequence",
            Self::Piece => "level piece",
            Self::Object => "object",
            Self::State => "state",
            Self::Cue => "cue",
            Self::Part => "part",
            Self::Interest => "point of interest",
            Self::Request => "persistent request",
        })
    }
}
