//! The library crates, and what each may depend on.

use anyhow::{Context, Result, ensure};

use crate::shell::{cargo, output, run};

pub struct Library {
    pub name: &'static str,
    /// Those of ours that it may use directly.
    uses: &'static [&'static str],
    features: &'static [&'static str],
}

const PARTS: &[&str] = &["camera-core", "camera-collision"];
const ALL_PARTS: &[&str] = &[
    "camera-core",
    "camera-collision",
    "targeting",
    "camera-blend",
    "camera-aim",
    "camera-rigs",
    "camera-director",
];

pub const LIBRARIES: [Library; 9] = [
    Library {
        name: "camera-core",
        uses: &[],
        features: &["serde"],
    },
    Library {
        name: "camera-collision",
        uses: &["camera-core"],
        features: &["rapier-0-36"],
    },
    Library {
        name: "targeting",
        uses: &["camera-core"],
        features: &[],
    },
    Library {
        name: "camera-blend",
        uses: PARTS,
        features: &["record"],
    },
    Library {
        name: "camera-aim",
        uses: PARTS,
        features: &[],
    },
    Library {
        name: "camera-rigs",
        uses: PARTS,
        features: &[],
    },
    Library {
        name: "camera-director",
        uses: PARTS,
        features: &[],
    },
    Library {
        name: "camera-kit",
        uses: ALL_PARTS,
        features: &["csv", "gltf", "rapier-0-36", "record", "schema"],
    },
    Library {
        name: "camera-editor",
        uses: &["camera-kit"],
        features: &[],
    },
];

/// No library may bring these with it, whatever its features.
const THE_GAME_S_OWN: [&str; 5] = ["sdl2", "gl", "glow", "hecs", "anyhow"];
/// Nor these, unless it is asked to.
const PHYSICS: [&str; 2] = ["rapier3d", "parry3d"];

/// Built together, the crates switch on each other's features and hide a missing one, so each is checked alone.
pub fn check_each_alone() -> Result<()> {
    for library in &LIBRARIES {
        library.check_dependencies()?;
        for feature in [""].iter().chain(library.features) {
            run(cargo("clippy --locked --package").args([
                library.name,
                "--features",
                feature,
                "--",
                "--deny",
                "warnings",
            ]))?;
        }
    }
    Ok(())
}

impl Library {
    fn check_dependencies(&self) -> Result<()> {
        let refuse = |options: &str, is_barred: &dyn Fn(&str) -> bool| {
            let tree = format!(
                "tree --locked --edges normal,build --prefix none --package {} {options}",
                self.name
            );
            let tree =
                output(&mut cargo(&tree)).with_context(|| format!("`cargo {tree}` failed"))?;
            let barred: Vec<_> = tree
                .lines()
                .skip(1)
                .filter_map(|line| line.split(' ').next())
                .filter(|name| is_barred(name))
                .collect();
            ensure!(
                barred.is_empty(),
                "with `{options}`, {} depends on {barred:?}, which it may not",
                self.name
            );
            Ok(())
        };
        let is_ours = |name: &str| LIBRARIES.iter().any(|library| library.name == name);
        refuse("--all-features --depth 1", &|name| {
            is_ours(name) && !self.uses.contains(&name)
        })?;
        refuse("--all-features", &|name| THE_GAME_S_OWN.contains(&name))?;
        let others = self
            .features
            .iter()
            .filter(|feature| !feature.starts_with("rapier"));
        refuse(
            &others
                .map(|feature| format!("--features {feature} "))
                .collect::<String>(),
            &|name| PHYSICS.contains(&name),
        )
    }
}
