//! Names that people type in any letter case.

/// The known spelling of `name`: an exact match, or else the first that differs only in letter
/// case. An unknown name is returned as it is.
pub(crate) fn known_spelling<'a>(name: &'a str, known: impl Iterator<Item = &'a str>) -> &'a str {
    let mut other_case = None;
    for candidate in known {
        if candidate == name {
            return candidate;
        }
        if other_case.is_none() && candidate.eq_ignore_ascii_case(name) {
            other_case = Some(candidate);
        }
    }
    other_case.unwrap_or(name)
}
