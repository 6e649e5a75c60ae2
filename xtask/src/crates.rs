//! The library crates, and what each may depend on.

use anyhow::{Context, Result, ensure};

use crate::shell::{cargo, output, root, run};

pub struct Library {
    pub name: &'static str,
    /// Those of ours that it may use directly.
    uses: &'static [&'static str],
    features: &'static [&'static str],
}

const CORE_AND_COLLISION: &[&str] = &["camera-core", "camera-collision"];
const BELOW_KIT: &[&str] = &[
    "camera-core",
    "camera-collision",
    "targeting",
    "camera-blend",
    "camera-parts",
    "camera-aim",
    "camera-rigs",
    "camera-director",
];

pub const LIBRARIES: [Library; 10] = [
    Library {
        name: "camera-core",
        uses: &[],
        features: &["deterministic", "serde"],
    },
    Library {
        name: "camera-collision",
        uses: &["camera-core"],
        features: &["rapier-0-36", "triangle-world"],
    },
    Library {
        name: "targeting",
        uses: &["camera-core"],
        features: &[],
    },
    Library {
        name: "camera-blend",
        uses: CORE_AND_COLLISION,
        features: &["record", "serde"],
    },
    Library {
        name: "camera-parts",
        uses: CORE_AND_COLLISION,
        features: &[],
    },
    Library {
        name: "camera-aim",
        uses: &["camera-core", "camera-collision", "camera-parts"],
        features: &[],
    },
    Library {
        name: "camera-rigs",
        uses: &[
            "camera-core",
            "camera-collision",
            "camera-parts",
            "camera-blend",
        ],
        features: &["zones"],
    },
    Library {
        name: "camera-director",
        uses: CORE_AND_COLLISION,
        features: &[],
    },
    Library {
        name: "camera-kit",
        uses: BELOW_KIT,
        features: &[
            "csv",
            "gltf",
            "rapier-0-36",
            "record",
            "schema",
            "serde",
            "triangle-world",
        ],
    },
    Library {
        name: "camera-editor",
        uses: &["camera-kit"],
        features: &[],
    },
];

/// No library may bring these with it, whatever its features.
const APPLICATION_ONLY: [&str; 5] = ["sdl2", "gl", "glow", "hecs", "anyhow"];
/// Nor these, unless it is asked to.
const PHYSICS: [&str; 2] = ["rapier3d", "parry3d"];

/// Built together, the crates switch on each other's features and hide a missing one, so each is checked alone.
pub fn check_each_alone() -> Result<()> {
    for library in &LIBRARIES {
        library.check_dependencies()?;
        library.lint_with("")?;
        for feature in library.features {
            library.lint_with(feature)?;
        }
    }
    Ok(())
}

fn is_ours(name: &str) -> bool {
    LIBRARIES.iter().any(|library| library.name == name)
}

impl Library {
    fn lint_with(&self, features: &str) -> Result<()> {
        let mut clippy = cargo("clippy --locked");
        // The editor's maths only draws its controls, and needn't be the same on every platform.
        if self.name != "camera-editor" {
            clippy.env("CLIPPY_CONF_DIR", root().join("xtask/libraries"));
        }
        clippy.args(["--package", self.name, "--features", features]);
        run(clippy.args(["--", "--deny", "warnings"]))
    }

    fn check_dependencies(&self) -> Result<()> {
        let breaks_layering = |name: &str| is_ours(name) && !self.uses.contains(&name);
        self.forbid("--all-features --depth 1", breaks_layering)?;
        self.forbid("--all-features", |name| APPLICATION_ONLY.contains(&name))?;

        let mut all_but_physics = String::new();
        for feature in self.features {
            if !feature.starts_with("rapier") {
                all_but_physics += &format!("--features {feature} ");
            }
        }
        self.forbid(&all_but_physics, |name| PHYSICS.contains(&name))
    }

    /// Fails if `cargo tree`, with these options, lists a dependency that is forbidden.
    fn forbid(&self, options: &str, is_forbidden: impl Fn(&str) -> bool) -> Result<()> {
        let arguments = format!(
            "tree --locked --edges normal,build --prefix none --package {} {options}",
            self.name
        );
        let tree = output(&mut cargo(&arguments))
            .with_context(|| format!("`cargo {arguments}` failed"))?;
        // Each line starts with a crate's name, and the first is the library itself.
        let forbidden: Vec<_> = tree
            .lines()
            .skip(1)
            .filter_map(|line| line.split(' ').next())
            .filter(|name| is_forbidden(name))
            .collect();
        ensure!(
            forbidden.is_empty(),
            "with `{options}`, {} depends on {forbidden:?}, which it may not",
            self.name
        );
        Ok(())
    }
}
