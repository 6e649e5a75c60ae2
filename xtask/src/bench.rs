//! The benchmarks. Each prints `name value` lines.

use anyhow::Result;

use crate::shell::{cargo, run};

struct Benchmark {
    /// The arguments that make `cargo bench` choose it.
    selector: &'static str,
    /// Whether it can be given levels to measure on.
    takes_levels: bool,
}

const BENCHMARKS: [Benchmark; 5] = [
    Benchmark {
        selector: "--package targeting --bench scaling",
        takes_levels: false,
    },
    Benchmark {
        selector: "--package camera-kit --features gltf,rapier-0-36 --bench director",
        takes_levels: false,
    },
    Benchmark {
        selector: "--package camera-kit --features gltf,rapier-0-36 --bench loading",
        takes_levels: false,
    },
    Benchmark {
        selector: "--package camera-lab --bench audit",
        takes_levels: true,
    },
    Benchmark {
        selector: "--package camera-lab --bench frames",
        takes_levels: true,
    },
];

pub fn measure(levels: &[String]) -> Result<()> {
    // Cargo runs each benchmark in its own crate's folder.
    let levels = levels
        .iter()
        .map(std::path::absolute)
        .collect::<Result<Vec<_>, _>>()?;
    for benchmark in BENCHMARKS {
        let mut bench = cargo(&format!("bench --locked --quiet {} --", benchmark.selector));
        if benchmark.takes_levels {
            bench.args(&levels);
        }
        run(&mut bench)?;
    }
    Ok(())
}
