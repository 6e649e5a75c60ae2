//! The benchmarks. Each prints `name value` lines.

use anyhow::Result;

use crate::shell::{cargo, run};

/// Each with whether it can be given levels.
const BENCHMARKS: [(&str, bool); 4] = [
    ("--package targeting --bench scaling", false),
    (
        "--package camera-kit --features rapier-0-36 --bench director",
        false,
    ),
    ("--package camera-lab --bench audit", true),
    ("--package camera-lab --bench frames", true),
];

pub fn measure(levels: &[String]) -> Result<()> {
    // Cargo runs each benchmark in its own crate's folder.
    let levels = levels
        .iter()
        .map(std::path::absolute)
        .collect::<Result<Vec<_>, _>>()?;
    BENCHMARKS
        .into_iter()
        .try_for_each(|(which, takes_levels)| {
            run(cargo(&format!("bench --locked --quiet {which} --"))
                .args(levels.iter().filter(|_| takes_levels)))
        })
}
