//! Holds the libraries to the listing of their public API in `api/`.

use std::collections::BTreeSet;
use std::fs;

use anyhow::{Context, Result, ensure};

use crate::crates::LIBRARIES;
use crate::shell::{cargo, root, run};

/// With `add`, new items are written to the listing. One that has gone or changed is an error either way.
pub fn check(add: bool) -> Result<()> {
    let mut rustdoc =
        cargo("doc --locked --quiet --no-deps --all-features --target-dir target/api");
    // rustdoc's JSON is not stable yet.
    rustdoc
        .env("RUSTC_BOOTSTRAP", "1")
        .env("RUSTDOCFLAGS", "-Z unstable-options --output-format json");
    run(rustdoc.args(
        LIBRARIES
            .iter()
            .flat_map(|library| ["--package", library.name]),
    ))?;

    fs::create_dir_all(root().join("api"))?;
    let mut faults = Vec::new();
    for library in &LIBRARIES {
        let (path, items) = (
            root().join(format!("api/{}.txt", library.name)),
            items_of(library.name)?,
        );
        let listed: BTreeSet<_> = fs::read_to_string(&path)
            .unwrap_or_default()
            .lines()
            .map(String::from)
            .collect();
        faults.extend(
            listed
                .difference(&items)
                .map(|item| format!("gone or changed: {item}")),
        );
        if add {
            fs::write(
                &path,
                listed
                    .union(&items)
                    .map(|item| format!("{item}\n"))
                    .collect::<String>(),
            )?;
        } else {
            faults.extend(
                items
                    .difference(&listed)
                    .map(|item| format!("new, so run `cargo xtask api --add`: {item}")),
            );
        }
    }
    ensure!(
        faults.is_empty(),
        "the public API differs from its listing\n{}",
        faults.join("\n")
    );
    Ok(())
}

fn items_of(library: &str) -> Result<BTreeSet<String>> {
    let json = root().join(format!("target/api/doc/{}.json", library.replace('-', "_")));
    let api = public_api::Builder::from_rustdoc_json(json)
        .omit_blanket_impls(true)
        .build();
    let api = api.context("rustdoc's JSON can't be read; the listing is checked with Rust 1.95")?;
    Ok(tidy(api.items().map(ToString::to_string)))
}

/// Leaves out what no program can depend on: private modules in paths, the methods of the standard traits, and the auto
/// traits but for `Send` and `Sync`.
fn tidy(items: impl Iterator<Item = String>) -> BTreeSet<String> {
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
    let without_modules = |path: &str| {
        let parts: Vec<_> = path.split("::").collect();
        match parts
            .iter()
            .position(|part| part.starts_with(char::is_uppercase))
        {
            Some(first_type @ 2..) => [&parts[..1], &parts[first_type..]].concat().join("::"),
            _ => path.into(),
        }
    };
    let ends_a_path = |letter: char| !(letter.is_alphanumeric() || "_:".contains(letter));
    let listed = items.filter(|item| !UNLISTED.iter().any(|part| item.contains(part)));
    listed
        .map(|item| {
            item.split_inclusive(ends_a_path)
                .map(without_modules)
                .collect()
        })
        .collect()
}
