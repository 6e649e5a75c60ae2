use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

/// As much text as fits beside the hash in 32 bytes.
const MAX_TEXT_BYTES: usize = 22;

/// The id of a camera, setting, shake or request, made from its name.
///
/// It is a 64-bit hash, so it is the same in every run and after any reload, and making or comparing one allocates
/// nothing. Letter case counts.
///
/// Only the first 22 bytes of the text are kept, for messages, so compare names and not what they print. `Rig::name_of`
/// has the whole text.
#[derive(Clone, Copy)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(from = "Stored", into = "Stored")
)]
pub struct Name {
    hash: u64,
    /// The start of the name, as UTF-8 in the first `len` bytes.
    text: [u8; MAX_TEXT_BYTES],
    len: u8,
    /// The name was longer than what `text` holds.
    shortened: bool,
}

impl Name {
    /// The id of `name`.
    pub const fn new(name: &str) -> Self {
        let bytes = name.as_bytes();
        let mut len = if bytes.len() < MAX_TEXT_BYTES {
            bytes.len()
        } else {
            MAX_TEXT_BYTES
        };
        while !name.is_char_boundary(len) {
            len -= 1;
        }
        let mut text = [0; MAX_TEXT_BYTES];
        let mut i = 0;
        while i < len {
            text[i] = bytes[i];
            i += 1;
        }
        Self {
            hash: fnv1a(bytes),
            text,
            len: len as u8,
            shortened: len < bytes.len(),
        }
    }

    /// The id as a number, to seed noise with or to store.
    pub const fn to_bits(self) -> u64 {
        self.hash
    }
}

/// The 64-bit FNV-1a hash, chosen because it can run in a `const`.
const fn fnv1a(bytes: &[u8]) -> u64 {
    const OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
    const PRIME: u64 = 0x0100_0000_01b3;
    let mut hash = OFFSET_BASIS;
    let mut i = 0;
    while i < bytes.len() {
        hash = (hash ^ bytes[i] as u64).wrapping_mul(PRIME);
        i += 1;
    }
    hash
}

impl From<&str> for Name {
    fn from(name: &str) -> Self {
        Self::new(name)
    }
}

impl From<&String> for Name {
    fn from(name: &String) -> Self {
        Self::new(name)
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash
    }
}

impl Eq for Name {}

impl PartialEq<&str> for Name {
    fn eq(&self, other: &&str) -> bool {
        *self == Self::new(other)
    }
}

impl PartialOrd for Name {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Stable, but not alphabetical.
impl Ord for Name {
    fn cmp(&self, other: &Self) -> Ordering {
        self.hash.cmp(&other.hash)
    }
}

impl Hash for Name {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.hash.hash(state);
    }
}

/// Shows the first 22 bytes, and an ellipsis if there were more.
impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = std::str::from_utf8(&self.text[..usize::from(self.len)]).unwrap_or_default();
        if self.shortened {
            write!(f, "{text}…")
        } else {
            f.pad(text)
        }
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{self}`")
    }
}

/// As it is serialised.
#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
struct Stored(u64, String, bool);

#[cfg(feature = "serde")]
impl From<Name> for Stored {
    fn from(value: Name) -> Self {
        let text = String::from_utf8_lossy(&value.text[..value.len.into()]);
        Self(value.hash, text.into(), value.shortened)
    }
}

#[cfg(feature = "serde")]
impl From<Stored> for Name {
    fn from(Stored(hash, text, shortened): Stored) -> Self {
        Self {
            hash,
            shortened,
            ..Self::new(&text)
        }
    }
}
