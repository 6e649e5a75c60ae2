//! Lists the libraries' public items from rustdoc's JSON, and compares them with the files in `api/`.

use std::collections::BTreeSet;

use anyhow::{Context, Result};

use super::hold;
use crate::crates::LIBRARIES;
use crate::shell::{cargo, root, run};

/// Items with any of this text are left out, as no program can depend on them: the methods of the standard traits, and
/// the auto traits but for `Send` and `Sync`.
const UNLISTED: [&str; 13] = [
    "::hash<",
    "::cmp(",
    "::partial_cmp(",
    "::default(",
    "Freeze for",
    "Unpin for",
    "UnwindSafe for",
    "StructuralPartialEq for",
    "impl !",
    "::fmt(",
    "::clone(",
    "::eq(",
    "erialize<__",
];

pub fn check(add: bool) -> Result<()> {
    write_rustdoc_json()?;
    for library in &LIBRARIES {
        hold(library.name, items_of(library.name)?, add)?;
    }
    Ok(())
}

fn write_rustdoc_json() -> Result<()> {
    let mut rustdoc =
        cargo("doc --locked --quiet --no-deps --all-features --target-dir target/api");
    // rustdoc's JSON is not stable yet.
    rustdoc.env("RUSTC_BOOTSTRAP", "1");
    rustdoc.env("RUSTDOCFLAGS", "-Z unstable-options --output-format json");
    for library in &LIBRARIES {
        rustdoc.args(["--package", library.name]);
    }
    run(&mut rustdoc)
}

/// A library's public items, each as a line of its listing.
fn items_of(library: &str) -> Result<BTreeSet<String>> {
    let json = root().join(format!("target/api/doc/{}.json", library.replace('-', "_")));
    let api = public_api::Builder::from_rustdoc_json(json)
        .omit_blanket_impls(true)
        .build()
        .context("rustdoc's JSON can't be read; the listing is checked with Rust 1.95")?;

    let mut lines = BTreeSet::new();
    for item in api.items() {
        let item = item.to_string();
        if !UNLISTED.iter().any(|text| item.contains(text)) {
            lines.insert(shorten_paths(&item));
        }
    }
    Ok(lines)
}

/// Takes the modules out of every path in an item, since they may be private, and a type is free to move among those.
fn shorten_paths(item: &str) -> String {
    let ends_a_path = |letter: char| !(letter.is_alphanumeric() || "_:".contains(letter));
    item.split_inclusive(ends_a_path)
        .map(without_modules)
        .collect()
}

/// Turns `camera_core::view::lens::Lens::near` into `camera_core::Lens::near`. A path with no type in it stays whole.
fn without_modules(path: &str) -> String {
    let mut segments: Vec<_> = path.split("::").collect();
    let is_type = |segment: &&str| segment.starts_with(char::is_uppercase);
    if let Some(first_type) = segments.iter().position(is_type)
        && first_type > 1
    {
        segments.drain(1..first_type);
    }
    segments.join("::")
}
