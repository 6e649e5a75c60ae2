//! Words in a file that each stand for one value, listed as `(word, value)`.

use camera_core::{Error, NameKind};

pub(crate) fn words_of<'a, T>(choices: &[(&'a str, T)]) -> Vec<&'a str> {
    choices.iter().map(|(word, _)| *word).collect()
}

/// The message for a word that is none of the choices.
pub(crate) fn unknown_choice<T>(word: &str, choices: &[(&str, T)]) -> String {
    let words = words_of(choices);
    let unknown = Error::unknown(NameKind::Choice, word, &words);
    format!("{unknown} (one of {})", words.join(", "))
}
